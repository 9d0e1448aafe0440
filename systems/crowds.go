package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// crowds moves followers down their flows, in three passes. The first finds each one's
// cell and counts who is where. The second lets those near the goal settle. The third
// steps them all; it only reads what the others wrote, so workers can share it.
type crowds struct {
	engine *Engine
	occ    *occupancy
	agents []agent // by entity id
	moving []mover
	near   []int32 // the movers that may settle

	// By cell: how many followers are there, the sum of their places in it, and whether one
	// has settled there.
	counts []uint8
	sums   []placeSum
	taken  []bool

	positions *ecs.Column[vec]
	followers *ecs.Column[components.FollowerData]
}

// agent is what the engine remembers of a follower from tick to tick.
type agent struct {
	entity  donburi.Entity
	motion  vec
	flow    int32
	arrived bool
	settled bool
}

// mover is a follower as the first pass found it.
type mover struct {
	position *vec
	id       uint32
	cell     int32
	speed    fixed
	hint     hint
	manner   manner
}

type manner uint8

const (
	flowing  manner = iota
	escaping        // from under an obstacle
	parking         // in the middle of the cell that it has taken
)

// placeSum adds up places within a cell, in 256ths.
type placeSum struct{ x, y uint16 }

const (
	fullCell     = 255
	crowdPiece   = 4096
	maxFlowSpeed = one / 2
	// wanderTicks is how long a follower that is looking for a free cell keeps one heading.
	wanderTicks = 64
)

func newCrowds(e *Engine) *crowds {
	return &crowds{engine: e, occ: e.occupancy}
}

// reserve waits for the first follower, so that a game with none does not pay for the map.
func (cr *crowds) reserve() {
	cells, capacity := cr.occ.width*cr.occ.height, cr.engine.config.Capacity.Followers
	cr.agents = make([]agent, 0, capacity+cr.engine.config.Capacity.Entities)
	cr.counts, cr.sums, cr.taken = make([]uint8, cells), make([]placeSum, cells), make([]bool, cells)
	cr.moving, cr.near = make([]mover, 0, capacity), make([]int32, 0, capacity)
	cr.positions, cr.followers = ecs.NewColumn(components.Position, capacity), ecs.NewColumn(components.Follower, capacity)
}

func (cr *crowds) find(entity donburi.Entity) *agent {
	if id := int(entity.Id()); id < len(cr.agents) && cr.agents[id].entity == entity {
		return &cr.agents[id]
	}
	return nil
}

func (cr *crowds) run() {
	cr.clearCells()
	for table := range cr.engine.world.Tables(components.Position, components.Follower) {
		if cr.counts == nil {
			cr.reserve()
		}
		positions, followers := cr.positions.Of(table), cr.followers.Of(table)
		for row, entity := range table.Entities {
			cr.locate(entity, positions[row], followers[row])
		}
		cr.occ.behind = cr.occ.behind || table.Has(components.Body)
	}
	cr.settle()
	cr.engine.workers.run(cr, (len(cr.moving)+crowdPiece-1)/crowdPiece)
}

func (cr *crowds) clearCells() {
	for _, i := range cr.near {
		cr.taken[cr.moving[i].cell] = false
	}
	if len(cr.moving) > len(cr.counts)/16 {
		clear(cr.counts)
	} else {
		for i := range cr.moving {
			cr.counts[cr.moving[i].cell] = 0
		}
	}
	cr.moving, cr.near = cr.moving[:0], cr.near[:0]
}

func (cr *crowds) locate(entity donburi.Entity, position *vec, data *components.FollowerData) {
	id, flows := uint32(entity.Id()), cr.engine.flows
	cr.agents = extend(cr.agents, int(id)+1)
	a, key := &cr.agents[id], flowKey{data.Goal, data.Ignores}
	if key.goal.Kind == components.NoGoal {
		*a = agent{}
		return
	}
	if a.entity != entity || flows.all[a.flow].flowKey != key {
		*a = agent{entity: entity, flow: flows.acquire(key)}
	}
	f := flows.all[a.flow]
	if f.usedAt != cr.engine.tick {
		flows.acquire(key)
	}

	m := mover{position: position, id: id, speed: min(max(data.Speed, 0), maxFlowSpeed)}
	c := position.Cell()
	if uint(c.X) >= uint(cr.occ.width) || uint(c.Y) >= uint(cr.occ.height) || f.view.grid.Blocked(c.X, c.Y) {
		var ok bool
		if c, ok = cr.free(f.view, position); !ok {
			a.motion = vec{}
			return
		}
		if f.view.grid.Blocked(c.X, c.Y) {
			m.manner, a.settled = escaping, false
		}
	}
	m.cell = int32(cr.occ.index(c))
	if m.hint = f.hints[m.cell]; m.hint == 0 {
		m.hint = flows.hintFor(f, c)
		f.hints[m.cell] = m.hint
	}
	if m.manner == escaping {
		m.hint = m.hint.toward(escape(f.view, c))
	} else if a.settled || m.hint.distance() <= max(f.radius, int(data.Within)) {
		cr.approach(a, f, c, int(data.Within))
	}
	cr.count(m.cell, *position)
	cr.moving = append(cr.moving, m)
}

// free brings a follower that has been put off the map or in a wall back to open ground.
func (cr *crowds) free(v *view, position *vec) (search.Cell, bool) {
	*position = cr.occ.wrap(*position)
	c, ok := position.Cell(), true
	if v.walls.Blocked(c.X, c.Y) {
		*position, ok = cr.occ.nearestSpot(shape{}, *position, obstruction{layers: components.Walls &^ v.ignores}, func(search.Cell) bool { return true })
	}
	return position.Cell(), ok
}

func (cr *crowds) count(cell int32, at vec) {
	place := placeSum{uint16(at.X) >> 8, uint16(at.Y) >> 8}
	n := cr.counts[cell]
	if n == fullCell {
		return
	}
	if sum := cr.sums[cell]; n > 0 {
		place = placeSum{place.x + sum.x, place.y + sum.y}
	}
	cr.counts[cell], cr.sums[cell] = n+1, place
}

// settleSlack is how far outside the settling area a settled follower may find itself, as
// the field changes, before it moves in again.
const settleSlack = 2

// approach handles a follower that is in or near the goal's area, and will be the next mover.
func (cr *crowds) approach(a *agent, f *flow, c search.Cell, within int) {
	distance := f.field.Distance(c.X, c.Y)
	if distance == search.Unreached {
		a.settled = false
		return
	}
	if !a.arrived && distance <= max(f.radius, within) {
		a.arrived = true
		Emit(cr.engine, Arrival{a.entity})
	}
	if a.settled = a.settled && distance <= f.radius+settleSlack; a.settled || distance <= f.radius {
		cr.near = append(cr.near, int32(len(cr.moving)))
	}
}

// settle gives each cell near a goal to one follower: whoever had it, or else the first
// to come. The others roam the area until they find a free one.
func (cr *crowds) settle() {
	flows := cr.engine.flows
	for _, f := range flows.all {
		f.settled = 0
	}
	for _, holders := range [2]bool{true, false} {
		for _, i := range cr.near {
			m := &cr.moving[i]
			a := &cr.agents[m.id]
			if m.manner == parking || holders && !a.settled {
				continue
			}
			if a.settled = !cr.taken[m.cell]; a.settled {
				cr.taken[m.cell], m.manner = true, parking
				flows.all[a.flow].settled++
			} else {
				m.hint = m.hint.toward(heading(scramble(m.id+scramble((uint32(cr.engine.tick)+m.id)/wanderTicks)) % 8))
			}
		}
	}
	for _, f := range flows.all {
		if f.usedAt == cr.engine.tick {
			flows.makeRoom(f)
		}
	}
}

// scramble is a cheap hash, for choices that must not depend on the order of followers.
func scramble(n uint32) uint32 {
	n = (n ^ n>>15) * 0x9e3779b1
	return n ^ n>>13
}
