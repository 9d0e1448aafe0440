package crowd

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
	"github.com/hud-asteroids/engine/systems/internal/traffic"
)

// Followers moves followers down their flows. A tick has four stages:
//
//  1. Workers move the followers that are cruising, and list the rest as visits.
//  2. The visits are seen to in order: new goals, escapes, arrivals, waits and settling.
//  3. Workers move those too, but for the solid ones, who then move in order.
//  4. The tallies catch up with everyone who has moved far enough.
type Followers struct {
	world              *ecs.World        `state:"given"`
	clock              *store.Clock      `state:"given"`
	occ                *occupancy.Map    `state:"given"`
	workers            *parallel.Workers `state:"given"`
	flows              *Flows            `state:"given"`
	traffic            *traffic.Traffic  `state:"given"`
	capacity, entities int               `state:"given"`

	// What lasts from tick to tick. The tallies are the sum of the agents' shares.
	agents    store.Table[agent]
	crossings store.Table[step.Crossing]
	solids    store.Table[solid]
	waits     store.Table[wait]
	tallies   tallies `state:"derived"`
	stirs     uint32  // counts the ticks on which the map or the bodies in a cell have changed
	holders   int     // how many had a cell of their own on the latest tick
	bookmark  occupancy.Bookmark
	started   bool // there has been a follower

	// Scratch.
	thinkEvery    uint8            `state:"scratch"`
	groundChanged bool             `state:"scratch"` // a wall, a cost or a rule has, since the last tick
	stirred       bool             `state:"scratch"` // or the bodies in a cell have
	pieces        []piece          `state:"scratch"`
	blocks        []*block         `state:"scratch"` // by worker
	visits        []visit          `state:"scratch"` // the room that pieces list theirs in
	recounts      []recount        `state:"scratch"`
	near          []*visit         `state:"scratch"` // those that may settle
	taken         []holder         `state:"scratch"` // by cell
	takenCells    []int32          `state:"scratch"`
	crossed       step.Crossings   `state:"scratch"`
	arrivals      []donburi.Entity `state:"scratch"`
	stalls        []step.Stall     `state:"scratch"`
	way           []packed         `state:"scratch"`
	descent       []search.Cell    `state:"scratch"`
}

// piece is some rows of a table, as work for one worker.
type piece struct {
	table     ecs.Table
	hasBodies bool
	mayCruise bool
	visits    []visit
	recounts  []recount
}

func (p *piece) visit(entity donburi.Entity, slot int32, position *vec, data *components.FollowerData) {
	p.visits = append(p.visits, visit{entity: entity, position: position, data: data, slot: slot})
}

const pieceSize = 32 * blockSize

// visit is a follower that is not cruising.
type visit struct {
	entity   donburi.Entity
	position *vec
	data     *components.FollowerData
	slot     int32
	solid    int32 // its slot among the solids, or 0
	gait     gait
}

// gait is how a visited follower is to move on this tick.
type gait uint8

const (
	steers  gait = iota // by its way and the crowd
	centres             // in its cell
	stands
	detours
)

// speedOf returns a follower's speed in a cell.
func (cr *Followers) speedOf(data *components.FollowerData, cell packed) fixed {
	if cr.occ.HasDoors() && cr.occ.Delays(data.Class, data.Ignores, cell.Cell()) {
		return 0
	}
	speed := int64(max(data.Speed, 0)) * int64(cr.occ.SpeedFactor(data.Class, cell.Cell())) / int64(one)
	return fixed(min(speed, int64(maxFlowSpeed)))
}

// NewFollowers returns the crowds that follow some flows, with room for so many followers among so many entities in all.
func NewFollowers(flows *Flows, traffic *traffic.Traffic, capacity, entities int) *Followers {
	cr := &Followers{
		world: flows.world, clock: flows.clock, occ: flows.occ, workers: flows.workers, flows: flows, capacity: capacity, entities: entities,
		agents: store.NewTable[agent](0), solids: store.NewTable[solid](0), traffic: traffic,
		crossings: store.NewTable[step.Crossing](0), waits: store.NewTable[wait](0),
	}
	cr.occ.AddSeekers(cr)
	return cr
}

// reserve waits for the first follower, so that a game with none does not pay for the map.
func (cr *Followers) reserve() {
	if cr.started = true; cr.blocks != nil {
		return
	}
	cr.agents.Reserve(cr.entities)
	cr.waits.Reserve(cr.entities)
	cr.stalls, cr.way = make([]step.Stall, 0, cr.capacity), make([]packed, 0, 256)
	cr.tallies = tallies{cr.occ.Space, make([]tally, cr.occ.Size())}
	cr.taken = make([]holder, cr.occ.Size())
	cr.pieces = make([]piece, 0, cr.capacity/pieceSize+16)
	cr.visits, cr.recounts = make([]visit, 0, cr.capacity), make([]recount, 0, cr.capacity)
	cr.near, cr.arrivals = make([]*visit, 0, cr.capacity), make([]donburi.Entity, 0, cr.capacity)
	cr.takenCells = make([]int32, 0, cr.capacity)
	for range cr.workers.Len() {
		cr.blocks = append(cr.blocks, &block{
			positions: ecs.NewColumn(components.Position, blockSize), followers: ecs.NewColumn(components.Follower, blockSize),
		})
	}
}

// Motion returns how far a follower moved in the latest Run, if the entity was one.
func (cr *Followers) Motion(entity donburi.Entity) (vec, bool) {
	slot := cr.agents.Slot(entity)
	return cr.agents.At(slot).motion, slot != 0
}

// Facing returns the direction, one cell long, that a follower last walked in. It ignores
// jostling, and lasts at rest. It is false for one that has never set out.
func (cr *Followers) Facing(entity donburi.Entity) (vec, bool) {
	to := cr.agents.At(cr.agents.Slot(entity)).facing
	if to == (facing{}) {
		return vec{}, false
	}
	return vec{X: fixed(to.x) * one, Y: fixed(to.y) * one}.WithLength(one), true
}

// Run moves every follower, and returns those who have arrived. That is good until the next Run.
func (cr *Followers) Run() []donburi.Entity {
	cr.arrivals, cr.stalls, cr.crossed.Events, cr.near = cr.arrivals[:0], cr.stalls[:0], cr.crossed.Events[:0], cr.near[:0]
	total := cr.cutPieces()
	if !cr.started {
		return nil
	}
	cr.thinkEvery = uint8(min(1+total/thinkersATick, longestCoast))
	cr.noteChanges()
	if cr.flows.review() && cr.crossed.Events == nil {
		cr.crossings.Reserve(cr.entities)
		cr.crossed.Events = make([]components.Crossing, 0, cr.capacity)
	}
	cr.workers.Run((*cruising)(cr), len(cr.pieces))

	visits := 0
	for i := range cr.pieces {
		p := &cr.pieces[i]
		for j := range p.visits {
			cr.seeTo(&p.visits[j], p)
		}
		visits += len(p.visits)
	}
	cr.agents.SweepKept(total, func(slot int32) { cr.retire(cr.agents.At(slot)) })
	cr.solids.Sweep(func(int32) {})
	cr.waits.Sweep(func(int32) {})
	cr.crossings.Sweep(func(int32) {})
	cr.flows.keepFollowed()
	cr.settle()
	if visits > 0 {
		cr.workers.Run((*visiting)(cr), len(cr.pieces))
	}
	for i := range cr.pieces {
		if p := &cr.pieces[i]; p.hasBodies {
			cr.moveSolids(p)
		}
	}
	for i := range cr.pieces {
		cr.tallies.apply(cr.pieces[i].recounts)
	}
	if cr.occ.HasDoors() {
		cr.knock()
	}
	return cr.arrivals
}

// Stalls returns who found that they cannot get on in the latest Run.
func (cr *Followers) Stalls() []step.Stall { return cr.stalls }

func (cr *Followers) noteChanges() {
	changes, whole := cr.occ.Since(&cr.bookmark)
	cr.groundChanged = !whole || slices.ContainsFunc(changes, func(c occupancy.Change) bool { return c.OfTheMap() })
	cr.stirred = cr.groundChanged || len(changes) > 0
	cr.stirs += uint32(store.Bit(cr.stirred))
}

// cutPieces shares out the followers, and returns how many there are.
func (cr *Followers) cutPieces() (total int) {
	cr.pieces = cr.pieces[:0]
	for table := range cr.world.Tables(components.Position, components.Follower) {
		cr.reserve()
		hasBodies := table.Has(components.Body)
		if hasBodies {
			cr.occ.MarkStale()
			if len(cr.solids.Records()) == 1 {
				cr.solids.Reserve(cr.entities)
			}
		}
		for first := 0; first < len(table.Entities); first += pieceSize {
			cr.pieces = append(cr.pieces, piece{table: table.Rows(first, pieceSize), hasBodies: hasBodies})
		}
		total += len(table.Entities)
	}
	cr.visits, cr.recounts = slices.Grow(cr.visits, total), slices.Grow(cr.recounts, total)
	start := 0
	for i := range cr.pieces {
		p := &cr.pieces[i]
		p.mayCruise = !p.hasBodies && total > thinkersATick
		end := start + len(p.table.Entities)
		p.visits, p.recounts, start = cr.visits[start:start:end], cr.recounts[start:start:end], end
	}
	return total
}
