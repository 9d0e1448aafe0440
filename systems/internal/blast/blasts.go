// Package blast owns explosions: it freezes each blast's rings with one search, releases
// them over time, and works out hits, debris and chains.
//
// It reads Explosive, Health and Fragment from the world, and bodies from occupancy. It
// hands on damage, removals, [Events], and the rings still to come for forecasts.
package blast

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Detonate sets off an entity on the next Run.
func (x *Blasts) Detonate(entity donburi.Entity) {
	if x.queue.Alive(x.world, entity) {
		x.fuses = append(x.fuses, fuse{owner: entity})
	}
}

// Explode sets off a blast at a point on the next Run.
func (x *Blasts) Explode(at components.Vec, data components.ExplosiveData) {
	x.fuses = append(x.fuses, fuse{at: at, ExplosiveData: data})
}

// fuse is a blast waiting to begin.
type fuse struct {
	components.ExplosiveData
	owner donburi.Entity
	at    components.Vec
}

// Config is what blasts work with.
type Config struct {
	World     *ecs.World
	Queue     *ecs.Queue // takes the removals
	Map       *occupancy.Map
	Workspace *search.Workspace
	Random    *rand.Rand
	// LastID is the number that the first blast comes after.
	LastID components.BlastID
	// Bodies, Events and RingCells are how many of each to make room for.
	Bodies, Events, RingCells int
}

// Blasts is the blasts under way and about to begin.
type Blasts struct {
	world     *ecs.World        `state:"given"`
	queue     *ecs.Queue        `state:"given"`
	occ       *occupancy.Map    `state:"given"`
	workspace *search.Workspace `state:"given"`
	random    *rand.Rand        `state:"given"`

	fuses   []fuse
	live    []wave
	lastID  components.BlastID
	begun   int
	cells   store.Pool[geom.Packed]
	victims store.Pool[donburi.Entity]

	// Scratch.
	events    Events           `state:"scratch"`
	rings     search.Rings     `state:"scratch"`
	struck    []uint32         `state:"scratch"` // by body slot, the turn that last knew it to be hit
	turn      uint32           `state:"scratch"`
	scratch   []search.Cell    `state:"scratch"`
	landed    store.Multimap   `state:"scratch"` // the cells of this tick's debris
	fronts    store.Multimap   `state:"scratch"` // from a cell to the waves whose latest ring it is in
	crossings []crossing       `state:"scratch"`
	health    *ecs.Column[int] `state:"scratch"`
}

// New returns no blasts yet.
func New(c Config) *Blasts {
	x := &Blasts{
		world: c.World, queue: c.Queue, occ: c.Map, workspace: c.Workspace, random: c.Random, lastID: c.LastID,
		fuses: make([]fuse, 0, c.Events), live: make([]wave, 0, c.Events),
		cells: store.NewPool[geom.Packed](c.RingCells), victims: store.NewPool[donburi.Entity](c.RingCells / 4),
		events: Events{
			make([]components.Detonation, 0, c.Events), make([]components.BlastHit, 0, c.Events), make([]components.Debris, 0, c.Events),
		},
		struck:  make([]uint32, 0, c.Bodies+1),
		scratch: make([]search.Cell, 0, 1024), landed: store.NewMultimap(c.Events),
		fronts: store.NewMultimap(c.RingCells / 8), crossings: make([]crossing, 0, c.Events),
		health: ecs.NewColumn(components.Health, c.Bodies),
	}
	x.occ.Grid(0) // made now, so that the first blast does not allocate
	x.rings.Reserve(min(c.RingCells, x.occ.Size()))
	return x
}

// LastID returns the number of the latest blast.
func (x *Blasts) LastID() components.BlastID { return x.lastID }

// Begun returns how many blasts have begun.
func (x *Blasts) Begun() int { return x.begun }

// Events is what one Run did.
type Events struct {
	Detonations []components.Detonation
	Hits        []components.BlastHit
	Debris      []components.Debris
}

// Run begins the blasts that are due and moves every wave on. It never recurses: what a wave
// destroys is found here on the next tick. The events are good until then.
func (x *Blasts) Run() Events {
	x.events = Events{x.events.Detonations[:0], x.events.Hits[:0], x.events.Debris[:0]}
	for table := range x.world.Tables(components.Explosive, components.Health) {
		for row, health := range x.health.Of(table) {
			if *health <= 0 {
				x.Detonate(table.Entities[row])
			}
		}
	}
	x.live = slices.DeleteFunc(x.live, x.retire)
	for _, f := range x.fuses {
		x.ignite(f)
	}
	x.fuses = x.fuses[:0]
	x.landed.Clear()
	crossings := x.findCrossings()
	for i := range x.live {
		mine := 0
		for mine < len(crossings) && crossings[mine].wave == int32(i) {
			mine++
		}
		x.advance(&x.live[i], crossings[:mine])
		crossings = crossings[mine:]
	}
	return x.events
}

func (x *Blasts) retire(b wave) bool {
	if b.age+1 < b.rings*b.TicksPerRing {
		return false
	}
	x.cells.Give(b.cells)
	x.victims.Give(b.victims)
	return true
}

func (x *Blasts) ignite(f fuse) {
	var outline components.Shape
	if f.owner != donburi.Null {
		explosive, at := ecs.Get(x.world, components.Explosive, f.owner), ecs.Get(x.world, components.Position, f.owner)
		if explosive == nil || at == nil || !x.queue.Alive(x.world, f.owner) {
			return
		}
		f.ExplosiveData, f.at = *explosive, *at
		if b := ecs.Get(x.world, components.Body, f.owner); b != nil {
			outline = b.Shape
		}
		x.queue.Remove(f.owner)
	}
	f.ExplosiveData = limit(f.ExplosiveData)
	f.at, outline = x.occ.Confine(f.at), geom.LimitShape(outline)
	x.scratch = x.sources(x.scratch[:0], outline, f.at, x.occ.Walls(f.Ignores))
	// A limit of 0 would be none, so a blast of radius 0 searches one ring more than it keeps.
	x.workspace.Rings(&x.rings, x.occ.Grid(f.Ignores), x.scratch, search.RingOptions{Limit: max(f.Radius, 1), Obstacles: true})
	x.lastID++
	b := wave{fuse: f, id: x.lastID, age: -1}
	b.freeze(&x.cells, min(x.rings.Len(), b.Radius+1), x.rings.Ring)
	x.live = append(x.live, b)
	x.occ.AddForecastChange(occupancy.ForecastChange{Cell: f.at.Cell(), Layer: components.AllLayers, Extent: geom.SizeOf(outline) + b.rings})
	x.begun++
	x.events.Detonations = append(x.events.Detonations, b.detonation())
}

func limit(d components.ExplosiveData) components.ExplosiveData {
	const most = 1 << 30 // so that math.MaxInt works as "all of it" without overflowing
	d.Radius, d.Damage, d.TicksPerRing = min(max(d.Radius, 0), most), min(max(d.Damage, -most), most), min(max(d.TicksPerRing, 1), 1<<16)
	return d
}

// sources appends the cells of an owner's footprint that are on its side of the walls and fences.
func (x *Blasts) sources(buf []search.Cell, outline components.Shape, at components.Vec, walls *search.Grid) []search.Cell {
	buf = x.occ.Footprint(buf, outline, at)
	isWall := func(c search.Cell) bool { return walls.Blocked(c.X, c.Y) }
	if !slices.ContainsFunc(buf, isWall) && !geom.FenceIn(walls, geom.Bounds(outline, at)) {
		return buf
	}
	// An owner whose middle is in a wall is on the side of the open cell nearest that.
	heart, least := at.Cell(), int64(math.MaxInt64)
	for _, c := range buf {
		if offset := x.occ.Delta(at, components.Center(c)); !isWall(c) && geom.Dot(offset, offset) < least {
			heart, least = c, geom.Dot(offset, offset)
		}
	}
	if isWall(heart) {
		return buf
	}
	return slices.DeleteFunc(buf, func(c search.Cell) bool { return isWall(c) || !walls.LineOfFire(heart, c) })
}

// scatter lands what debris it can in a ring's free cells. The rest waits for the next ring.
func (x *Blasts) scatter(b *wave, ring int) {
	grid, free := x.occ.Grid(0), x.scratch[:0]
	for _, c := range b.ring(&x.cells, ring) {
		if c := c.Cell(); !grid.Blocked(c.X, c.Y) && !x.landed.Has(x.occ.Index(c)) {
			free = append(free, c)
		}
	}
	x.scratch = free
	for ; b.Debris > 0 && len(free) > 0; b.Debris-- {
		pick, last := x.random.IntN(len(free)), len(free)-1
		x.landed.Add(x.occ.Index(free[pick]), 0)
		x.events.Debris = append(x.events.Debris, components.Debris{Blast: b.id, Cell: free[pick], From: b.at, Kind: b.Kind})
		free[pick], free = free[last], free[:last]
	}
}

// Foresee adds the rings that would yet hit a layer, each for as long as it is the front,
// and reports whether there are any.
func (x *Blasts) Foresee(f *search.Forecast, layer components.Layers, stepTicks int) (pending bool) {
	for i := range x.live {
		b := &x.live[i]
		lastTick := b.rings*b.TicksPerRing - b.age - 2 // counted from the coming tick, as 0
		for ring := b.age / b.TicksPerRing; ring < b.rings && lastTick >= 0 && layer&^b.Spares != 0; ring++ {
			pending = true
			released := ring*b.TicksPerRing - b.age - 1
			last := min(min(released+b.TicksPerRing, lastTick)/stepTicks, search.MaxHorizon)
			for step := max(released, 0) / stepTicks; step <= last; step++ {
				for _, c := range b.ring(&x.cells, ring) {
					f.Block(c.Cell().X, c.Cell().Y, step)
				}
			}
		}
	}
	return pending
}
