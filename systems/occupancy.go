package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// gait is how an obstacle moves, which decides who must plan around it.
type gait uint8

const (
	resting    gait = iota // everyone plans around it
	drifting               // by velocity: a navigator with a horizon foresees it instead
	travelling             // as an agent: other agents give way to it instead
	gaits
)

// body is an entity as it was last rasterized.
type body struct {
	components.BodyData
	entity   donburi.Entity
	at       vec
	velocity vec
	gait     gait
	placed   bool  // it was put where it is, not swept there, so it may be in a wall
	enRoute  bool  // pathing says that it is a navigator on its way
	cells    int32 // its first occupant
	outline  outline
	motion   vec  // over this tick's Move phase
	legs     span // that motion in straight stretches, in movement.legs, if it was not one
	wedged   wedge
	expected vec // where the movement system left it: anywhere else is a surprise
}

// occupancy is the authoritative grid: walls, and who is in each cell.
type occupancy struct {
	space
	journal
	engine     *Engine
	level      *search.Grid
	empty      *search.Grid // no walls either, for finding the way out of one
	views      []*view
	bodies     roster[body]
	occupants  slab[occupant]
	first      []int32 // each cell's first occupant
	wallsBuilt bool    // since collision last pushed bodies out
	behind     bool    // the world may have changed since the last sync
	surprises  []surprise
	scratch    []search.Cell

	positions, velocities *ecs.Column[vec]
	shapes                *ecs.Column[components.BodyData]
}

func newOccupancy(e *Engine) *occupancy {
	level, capacity := e.config.Map.Clone(), e.config.Capacity.Entities
	s := spaceOf(level)
	empty, _ := search.NewGrid(s.width, s.height, level.Topology()) // the size is a grid's already
	return &occupancy{
		space: s, journal: newJournal(s, 16*capacity), engine: e, level: level, empty: empty,
		bodies: newRoster[body](capacity), occupants: newSlab[occupant](16 * capacity),
		first:      make([]int32, s.width*s.height),
		surprises:  make([]surprise, 0, 4*capacity),
		scratch:    make([]search.Cell, 0, 256),
		positions:  ecs.NewColumn(components.Position, capacity),
		velocities: ecs.NewColumn(components.Velocity, capacity),
		shapes:     ecs.NewColumn(components.Body, capacity),
	}
}

func (o *occupancy) beginTick() {
	o.behind = true
	o.forgetOldSurprises()
	for i := range o.bodies.items {
		o.bodies.items[i].motion, o.bodies.items[i].legs = vec{}, span{}
	}
}

// sync compares every body with the world, and redraws only those that differ.
func (o *occupancy) sync() {
	o.behind = false
	for table := range o.engine.world.Tables(components.Position, components.Body) {
		positions, velocities, shapes := o.positions.Of(table), o.velocities.Of(table), o.shapes.Of(table)
		follows := table.Has(components.Follower)
		for row, entity := range table.Entities {
			var velocity vec
			if velocities != nil {
				velocity = *velocities[row]
			}
			o.compare(o.bodies.answer(entity), shapes[row], *positions[row], velocity, follows)
		}
	}
	o.bodies.endCall(o.erase)
}

// notice syncs one entity, so that set-up code sees on the grid what it has just made.
func (o *occupancy) notice(entity donburi.Entity) {
	e := o.engine
	slot, data, at := o.bodies.slot(entity), Get(e, components.Body, entity), Get(e, components.Position, entity)
	if data == nil || at == nil {
		if slot != 0 {
			o.erase(slot)
			o.bodies.drop(slot)
		}
		return
	}
	if slot == 0 {
		slot = o.bodies.enrol(entity)
	}
	var velocity vec
	if v := Get(e, components.Velocity, entity); v != nil {
		velocity = *v
	}
	o.compare(slot, data, *at, velocity, Get(e, components.Follower, entity) != nil)
}

func (o *occupancy) erase(slot int32) {
	o.noteSurprise(&o.bodies.items[slot])
	o.draw(slot, nil)
}

func (o *occupancy) compare(slot int32, now *components.BodyData, at, velocity vec, follows bool) {
	b, data, pace := &o.bodies.items[slot], *now, resting
	data.Layer = cmp.Or(data.Layer, components.DefaultLayer)
	if follows || b.enRoute {
		pace, velocity = travelling, vec{}
	} else if velocity != (vec{}) {
		pace = drifting
	}
	if b.entity == donburi.Null {
		*b = body{entity: o.bodies.members[slot].entity, BodyData: data, at: at, expected: at, gait: pace, placed: true}
	} else if b.at == b.expected && at == b.at && velocity == b.velocity && pace == b.gait && data == b.BodyData {
		return
	}
	o.update(slot, data, at, velocity, pace)
}

func (o *occupancy) update(slot int32, data components.BodyData, at, velocity vec, pace gait) {
	b := &o.bodies.items[slot]
	unforeseen := at != b.expected || velocity != b.velocity || data != b.BodyData
	if unforeseen {
		o.noteSurprise(b)
		b.placed = true
	}
	if at != b.expected && o.engine.schedule.phase == Move {
		b.motion = b.motion.Add(o.delta(b.expected, at))
	}
	if data.Layer != b.Layer || data.Role != b.Role || pace != b.gait {
		o.draw(slot, nil)
	}
	b.BodyData, b.at, b.expected, b.velocity, b.gait = data, at, at, velocity, pace
	o.redraw(slot)
	if unforeseen {
		o.noteSurprise(b)
	}
}

// setEnRoute takes a navigator's body out of the grids that routes are planned on, or
// puts it back. That is how a navigator ignores its own footprint.
func (o *occupancy) setEnRoute(slot int32, enRoute bool) {
	b := &o.bodies.items[slot]
	if b.enRoute == enRoute {
		return
	}
	b.enRoute = enRoute
	pace := resting
	if enRoute {
		pace = travelling
	}
	o.update(slot, b.BodyData, b.at, vec{}, pace)
	o.behind = o.behind || !enRoute // it may have a velocity
}
