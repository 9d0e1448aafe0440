package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Followers moves followers down their flows, in passes: find each one's cell, count who is
// where, let those near the goal settle, and step them all. The last only reads what the
// others wrote, so workers can share it.
type Followers struct {
	world              *ecs.World
	clock              *store.Clock
	occ                *occupancy.Map
	workers            *parallel.Workers
	flows              *Flows
	capacity, entities int

	agents     []agent  // by entity id
	moving     []uint32 // the ids of this tick's followers
	staleHints []uint32 // those of them whose hint is out of date
	near       []uint32 // those that may settle
	arrivals   []donburi.Entity

	tallies []tally // by cell
	taken   []bool  // by cell: a follower has settled there

	positions *ecs.Column[vec]
	followers *ecs.Column[components.FollowerData]
}

// agent is the engine's record of a follower.
type agent struct {
	entity   donburi.Entity
	position *vec // good for this tick
	motion   vec
	speed    fixed
	within   int32
	cell     int32
	flow     int32
	// hint is the flow's for the cell. It is read again only when the cell or the flow's
	// edition changes, as it is a cache miss.
	edition          uint32
	hint             hint
	restsAt          uint8 // its hint's distance when it was last in the goal's area
	share            tally // what it adds to its cell's
	way              heading
	mode             mode
	arrived, settled bool
}

type mode uint8

const (
	flowing  mode = iota
	escaping      // from under an obstacle
	parking       // in the middle of the cell that it has taken
)

// tally sums up the followers in a cell, so that one addition counts one in. Places are
// in 16ths of the cell.
//
//	31          20 19           8 7      0
//	| sum of y's  | sum of x's   | count  |
type tally uint32

const fullCell = 255

func tallyOf(at vec) tally { return 1 | tally(at.X>>12&15)<<8 | tally(at.Y>>12&15)<<20 }

func (t tally) count() int32 { return int32(t & 0xff) }
func (t tally) x() int32     { return int32(t >> 8 & 0xfff) }
func (t tally) y() int32     { return int32(t >> 20) }

const (
	crowdPiece   = 4096
	maxFlowSpeed = one / 2
)

// NewFollowers returns the crowds of a world, with room for so many followers among so many entities in all.
func NewFollowers(world *ecs.World, flows *Flows, capacity, entities int) *Followers {
	return &Followers{world: world, clock: flows.clock, occ: flows.occ, workers: flows.workers, flows: flows, capacity: capacity, entities: entities}
}

// reserve waits for the first follower, so that a game with none does not pay for the map.
func (cr *Followers) reserve() {
	cells := cr.occ.Size()
	cr.tallies, cr.taken = make([]tally, cells), make([]bool, cells)
	cr.agents = make([]agent, 0, cr.entities)
	cr.arrivals = make([]donburi.Entity, 0, cr.capacity)
	for _, ids := range []*[]uint32{&cr.moving, &cr.staleHints, &cr.near} {
		*ids = make([]uint32, 0, cr.capacity)
	}
	cr.positions = ecs.NewColumn(components.Position, cr.capacity)
	cr.followers = ecs.NewColumn(components.Follower, cr.capacity)
}

// Motion returns how far a follower moved in the latest Run, if the entity was one.
func (cr *Followers) Motion(entity donburi.Entity) (vec, bool) {
	if id := int(entity.Id()); id < len(cr.agents) && cr.agents[id].entity == entity {
		return cr.agents[id].motion, true
	}
	return vec{}, false
}

// Run moves every follower, and returns those who have arrived. That is good until the next Run.
func (cr *Followers) Run() []donburi.Entity {
	cr.arrivals = cr.arrivals[:0]
	cr.clearCells()
	for table := range cr.world.Tables(components.Position, components.Follower) {
		if cr.tallies == nil {
			cr.reserve()
		}
		positions, followers := cr.positions.Of(table), cr.followers.Of(table)
		for row, entity := range table.Entities {
			cr.locate(entity, positions[row], followers[row])
		}
		if table.Has(components.Body) {
			cr.occ.MarkStale()
		}
	}
	cr.readHints()
	cr.count()
	cr.settle()
	cr.workers.Run(cr, (len(cr.moving)+crowdPiece-1)/crowdPiece)
	return cr.arrivals
}

func (cr *Followers) clearCells() {
	for _, id := range cr.near {
		cr.taken[cr.agents[id].cell] = false
	}
	if len(cr.moving) > len(cr.tallies)/16 {
		clear(cr.tallies)
	} else {
		for _, id := range cr.moving {
			cr.tallies[cr.agents[id].cell] = 0
		}
	}
	cr.moving, cr.staleHints, cr.near = cr.moving[:0], cr.staleHints[:0], cr.near[:0]
}

func (cr *Followers) locate(entity donburi.Entity, position *vec, data *components.FollowerData) {
	id, flows := uint32(entity.Id()), cr.flows
	if int(id) >= len(cr.agents) {
		cr.agents = store.Extend(cr.agents, int(id)+1)
	}
	a := &cr.agents[id]
	if data.Goal.Kind == components.NoGoal {
		*a = agent{}
		return
	}
	if a.entity != entity || !flows.all[a.flow].serves(data) {
		*a = agent{entity: entity, flow: flows.acquire(flowKey{data.Goal, data.Ignores})}
	}
	f := &flows.all[a.flow]
	if f.usedAt != cr.clock.Now() {
		flows.acquire(f.flowKey)
	}

	a.position, a.speed, a.within, a.mode = position, min(max(data.Speed, 0), maxFlowSpeed), data.Within, flowing
	c := position.Cell()
	if uint(c.X) >= uint(cr.occ.Width) || uint(c.Y) >= uint(cr.occ.Height) || flows.viewOf(f).Grid().Blocked(c.X, c.Y) {
		var ok bool
		if c, ok = cr.free(flows.viewOf(f), position); !ok {
			a.motion = vec{}
			return
		}
		if flows.viewOf(f).Grid().Blocked(c.X, c.Y) {
			a.mode, a.settled = escaping, false
		}
	}
	// One in five has changed cell, at random, so push always and keep by arithmetic.
	cell, stale := int32(cr.occ.Index(c)), len(cr.staleHints)
	cr.staleHints = append(cr.staleHints, id)[:stale+int(store.Bit(uint32(cell^a.cell)|(a.edition^f.edition) != 0))]
	a.cell, a.edition, a.share = cell, f.edition, tallyOf(*position)
	cr.moving = append(cr.moving, id)
}

func (cr *Followers) readHints() {
	flows := cr.flows
	// This loop does nothing with what it loads, so that its cache misses overlap.
	for _, id := range cr.staleHints {
		a := &cr.agents[id]
		a.hint = flows.all[a.flow].hints[a.cell]
	}
	for _, id := range cr.staleHints {
		if a := &cr.agents[id]; a.hint == 0 {
			f := &flows.all[a.flow]
			if f.hints[a.cell] == 0 {
				f.hints[a.cell] = flows.hintFor(f, a.position.Cell())
			}
			a.hint = f.hints[a.cell]
		}
	}
}

// count tallies the followers in each cell, and gives each its heading.
func (cr *Followers) count() {
	flows := cr.flows.all
	for _, id := range cr.moving {
		a := &cr.agents[id]
		if cr.tallies[a.cell].count() < fullCell {
			cr.tallies[a.cell] += a.share
		}
		a.way = a.hint.heading()
		if f := &flows[a.flow]; a.mode == escaping {
			a.way = cr.flows.escape(cr.flows.viewOf(f), a.position.Cell())
		} else if a.arrived || a.hint.distance() <= max(f.radius, int(a.within)) {
			cr.approach(a, f)
		}
	}
}

// free brings a follower that has been put off the map or in a wall back to open ground.
func (cr *Followers) free(v *occupancy.View, position *vec) (search.Cell, bool) {
	*position = cr.occ.Wrap(*position)
	c, ok := position.Cell(), true
	if v.Walls().Blocked(c.X, c.Y) {
		*position, ok = cr.occ.NearestSpot(cr.workers.Main(), v.Walls(), *position, 1, func(c search.Cell) bool { return !v.Walls().Blocked(c.X, c.Y) })
	}
	return position.Cell(), ok
}
