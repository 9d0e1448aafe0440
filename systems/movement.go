package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// movement drifts things by their velocity and walks navigators along their routes.
type movement struct {
	engine  *Engine
	occ     *occupancy
	traffic traffic
	// stops is the touches of drifting bodies with what stopped them, for collision to report.
	stops     []Collision
	stopsTick int
	// legs is the straight stretches of the bodies that passed a waypoint, for collision to sweep.
	legs []vec

	positions, velocities *ecs.Column[vec]
	navigators            *ecs.Column[components.NavigatorData]
}

func newMovement(e *Engine) *movement {
	capacity := e.config.Capacity
	return &movement{
		engine: e, occ: e.occupancy, traffic: traffic{pathing: e.pathing},
		legs:       make([]vec, 0, 4*capacity.Entities),
		stops:      make([]Collision, 0, capacity.Events),
		positions:  ecs.NewColumn(components.Position, capacity.Entities),
		velocities: ecs.NewColumn(components.Velocity, capacity.Entities),
		navigators: ecs.NewColumn(components.Navigator, capacity.Entities),
	}
}

func (m *movement) run() {
	m.stops, m.legs, m.stopsTick, m.occ.behind = m.stops[:0], m.legs[:0], m.engine.tick, true
	routes := &m.engine.pathing.routes
	for table := range m.engine.world.Tables(components.Position, components.Velocity) {
		positions, velocities, navigators := m.positions.Of(table), m.velocities.Of(table), m.navigators.Of(table)
		for row, entity := range table.Entities {
			if navigators == nil || navigators[row].Goal.Kind == components.NoGoal {
				m.drift(entity, positions[row], velocities[row])
			}
		}
	}
	m.traffic.claimPlaces()
	for table := range m.engine.world.Tables(components.Position, components.Navigator) {
		positions, navigators := m.positions.Of(table), m.navigators.Of(table)
		for row, entity := range table.Entities {
			if r := routes.find(entity); r != nil && navigators[row].Goal.Kind != components.NoGoal {
				m.navigate(r, positions[row], navigators[row].Speed)
			}
		}
	}
}

func (m *movement) navigate(r *route, position *vec, speed fixed) {
	r.motion = vec{}
	if *position != r.position {
		// A system has moved it since pathing. If that was to another cell, it waits for the next.
		if now, _ := m.occ.standingIn(*position, r.size); now != r.here {
			return
		}
		r.position = *position
	}
	if r.cells.length == 0 || speed <= 0 {
		return
	}
	first := len(m.legs)
	if r.timed() {
		m.walkInTime(r)
	} else {
		m.walk(r, speed)
	}
	*position = r.position
	if b := m.occ.bodies.find(r.entity); b != nil && len(m.legs) > first+1 {
		b.legs = span{int32(first), int32(len(m.legs) - first)}
	} else {
		m.legs = m.legs[:first]
	}
}

func (m *movement) drift(entity donburi.Entity, position, velocity *vec) {
	b := m.occ.bodies.find(entity)
	if b == nil {
		*position = m.occ.wrap(position.Add(*velocity))
		return
	}
	motion, after, hit := m.occ.slide(b, *position, *velocity, obstruction{b.StoppedBy, entity})
	if hit.layer&b.Collides != 0 {
		m.stops = append(m.stops, Collision{A: entity, B: hit.entity, Time: hit.time, At: m.occ.wrap(position.Add(velocity.Scale(hit.time - 1)))})
	} else if other := m.occ.bodies.find(hit.entity); other != nil && other.Collides&b.Layer != 0 {
		m.stops = append(m.stops, Collision{A: hit.entity, B: entity, Time: hit.time, At: other.at})
	}
	if hit.entity == donburi.Null && b.gait == drifting {
		b.velocity = after // a forecast knows about walls, so this is no surprise
	}
	*position, *velocity = m.occ.wrap(position.Add(motion)), after
	b.motion, b.expected = b.motion.Add(motion), *position
}

// walk spends a tick's travel going from waypoint to waypoint.
func (m *movement) walk(r *route, travel fixed) {
	p := m.engine.pathing
	if r.queue == &p.standing || r.status == search.OutOfBounds {
		return
	}
	for travel > 0 && r.next < r.cells.length {
		cells := p.cells.of(r.cells)
		if r.halted = r.next > r.at && !r.stepClear(cells, r.next); r.halted || r.next > r.at && !m.traffic.mayStep(r) {
			break
		}
		var reached bool
		if travel, reached = m.approach(r, r.waypoint(cells, r.next), travel); reached {
			r.advanceTo(cells, r.next)
			r.next, r.stepping = r.next+1, false
		}
	}
}

// walkInTime takes one tick of a timed step, which lasts as long whether it moves or waits.
func (m *movement) walkInTime(r *route) {
	if r.stepTick == 0 && r.queue != nil || !r.hasStepsLeft() {
		return
	}
	cells := m.engine.pathing.cells.of(r.cells)
	m.approach(r, r.waypoint(cells, r.at+1), (one+fixed(r.stepTicks)-1)/fixed(r.stepTicks))
	if r.stepTick++; r.stepTick == r.stepTicks {
		r.advanceTo(cells, r.at+1)
		r.stepTick = 0
	}
}

// approach moves an agent toward a waypoint, and returns the travel left over.
func (m *movement) approach(r *route, to vec, travel fixed) (left fixed, reached bool) {
	step := m.occ.delta(r.position, to)
	if distance := step.Length(); distance <= travel {
		left, reached = travel-distance, true
	} else {
		step = step.WithLength(travel)
	}
	r.position, r.motion = m.occ.wrap(r.position.Add(step)), r.motion.Add(step)
	m.legs = append(m.legs, step)
	return left, reached
}

// Motion returns how far an entity moved in the latest Move phase. To draw it smoothly
// a fraction of the way to the next tick, take (1 − fraction) × Motion off its Position.
func (e *Engine) Motion(entity donburi.Entity) components.Vec {
	if b := e.occupancy.bodies.find(entity); b != nil {
		return b.motion
	}
	if r := e.pathing.routes.find(entity); r != nil {
		return r.motion
	}
	if a := e.crowds.find(entity); a != nil && Get(e, components.Follower, entity) != nil {
		return a.motion
	}
	if velocity := Get(e, components.Velocity, entity); velocity != nil {
		return *velocity
	}
	return vec{}
}
