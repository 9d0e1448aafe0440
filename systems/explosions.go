package systems

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// Detonation is the event of a blast beginning.
type Detonation struct {
	Blast components.BlastID
	// Owner is what blew up, or donburi.Null. It is removed at the end of the tick.
	Owner donburi.Entity
	At    components.Vec
	Kind  int
}

// BlastHit is the event of a wave reaching a body, which happens once per blast. The
// damage has been taken from its Health, if it has any.
type BlastHit struct {
	Blast        components.BlastID
	Entity       donburi.Entity
	Ring, Damage int
	Kind         int
}

// Debris is the event of a blast picking a free cell for a fragment. Spawn one there,
// with components.Fragment set to Blast so that the rest of the wave spares it.
type Debris struct {
	Blast components.BlastID
	Cell  search.Cell
	// From is where the blast began.
	From components.Vec
	Kind int
}

// Detonate sets off an entity's components.Explosive, and removes the entity, the next
// time that the explosions system runs.
func (e *Engine) Detonate(entity donburi.Entity) {
	if e.Alive(entity) {
		e.explosions.fuses = append(e.explosions.fuses, fuse{owner: entity})
	}
}

// Explode sets off a blast at a point, the next time that the explosions system runs.
func (e *Engine) Explode(at components.Vec, blast components.ExplosiveData) {
	e.explosions.fuses = append(e.explosions.fuses, fuse{at: at, ExplosiveData: blast})
}

// fuse is a blast waiting to begin.
type fuse struct {
	components.ExplosiveData
	owner donburi.Entity
	at    vec
}

// explosions freezes each blast's rings with one search, and releases them over time.
type explosions struct {
	engine *Engine
	occ    *occupancy
	fuses  []fuse
	live   []blast
	lastID components.BlastID

	rings   search.Rings
	cells   pool[packed]
	victims pool[donburi.Entity]
	struck  []uint32 // by body slot, the release that last knew it to be hit
	release uint32
	scratch []search.Cell
	landed  []search.Cell // this tick's debris

	health *ecs.Column[int]
}

func newExplosions(e *Engine) *explosions {
	capacity := e.config.Capacity
	x := &explosions{
		engine: e, occ: e.occupancy,
		fuses: make([]fuse, 0, capacity.Events), live: make([]blast, 0, capacity.Events),
		cells: newPool[packed](capacity.RingCells), victims: newPool[donburi.Entity](capacity.RingCells / 4),
		struck:  make([]uint32, 0, capacity.Entities+1),
		scratch: make([]search.Cell, 0, 1024), landed: make([]search.Cell, 0, capacity.Events),
		health: ecs.NewColumn(components.Health, capacity.Entities),
	}
	if e.explosions != nil && e.config.World != nil {
		x.lastID = e.explosions.lastID // fragments in a kept world remember their blasts
	}
	e.Grid(0) // made now, so that the first blast does not allocate
	x.rings.Reserve(min(capacity.RingCells, x.occ.width*x.occ.height))
	return x
}

// run never recurses: what a wave destroys is found here on the next tick.
func (x *explosions) run() {
	for table := range x.engine.world.Tables(components.Explosive, components.Health) {
		for row, health := range x.health.Of(table) {
			if *health <= 0 {
				x.engine.Detonate(table.Entities[row])
			}
		}
	}
	x.live = slices.DeleteFunc(x.live, x.retire)
	for _, f := range x.fuses {
		x.ignite(f)
	}
	x.fuses, x.landed = x.fuses[:0], x.landed[:0]
	for i := range x.live {
		b := &x.live[i]
		if b.age++; b.age%b.TicksPerRing == 0 && b.age/b.TicksPerRing < b.rings {
			x.releaseRing(b, b.age/b.TicksPerRing)
		}
	}
}

func (x *explosions) retire(b blast) bool {
	if b.age+1 < b.rings*b.TicksPerRing {
		return false
	}
	x.cells.give(b.cells)
	x.victims.give(b.victims)
	return true
}

func (x *explosions) ignite(f fuse) {
	e := x.engine
	var outline shape
	if f.owner != donburi.Null {
		explosive, at := Get(e, components.Explosive, f.owner), Get(e, components.Position, f.owner)
		if explosive == nil || at == nil || !e.Alive(f.owner) {
			return
		}
		f.ExplosiveData, f.at = *explosive, *at
		if b := Get(e, components.Body, f.owner); b != nil {
			outline = b.Shape
		}
		e.Remove(f.owner)
	}
	const most = 1 << 30 // so that math.MaxInt works as "all of it" without overflowing
	f.Radius, f.Damage, f.TicksPerRing = min(max(f.Radius, 0), most), min(max(f.Damage, -most), most), min(max(f.TicksPerRing, 1), 1<<16)

	x.scratch = x.occ.footprint(x.scratch[:0], outline, f.at)
	// A limit of 0 would be none, so a blast of radius 0 searches one ring more than it keeps.
	e.Workspace().Rings(&x.rings, e.Grid(f.Ignores), x.scratch, search.RingOptions{Limit: max(f.Radius, 1), Obstacles: true})
	x.lastID++
	b := blast{fuse: f, id: x.lastID, age: -1}
	b.freeze(&x.cells, &x.rings)
	x.live = append(x.live, b)
	x.occ.addSurprise(surprise{cell: f.at.Cell(), layer: components.AllLayers, extent: sizeOf(outline) + b.rings})
	e.stats.Explosions++
	Emit(e, Detonation{b.id, f.owner, f.at, f.Kind})
}

func (x *explosions) releaseRing(b *blast, ring int) {
	e := x.engine
	x.release++
	x.struck = extend(x.struck, len(x.occ.bodies.items))
	for _, entity := range x.victims.of(b.victims) {
		x.struck[x.occ.bodies.slot(entity)] = x.release
	}
	// The share left falls by equal parts, and is rounded up.
	parts := int64(b.Radius) + 1
	damage := int((int64(b.Damage)*(parts-int64(ring)) + parts - 1) / parts)
	for _, c := range b.ring(&x.cells, ring) {
		for target := range x.occ.bodiesIn(c.cell()) {
			slot := x.occ.bodies.slot(target.entity)
			if x.struck[slot] == x.release || !x.hits(b, target) {
				continue
			}
			x.struck[slot], b.victims = x.release, x.victims.push(b.victims, target.entity)
			if health := Get(e, components.Health, target.entity); health != nil {
				*health -= damage
			}
			Emit(e, BlastHit{b.id, target.entity, ring, damage, b.Kind})
		}
	}
	if b.Debris > 0 && (ring > 0 || b.rings == 1) {
		x.scatter(b, ring)
	}
}

func (x *explosions) hits(b *blast, target *body) bool {
	parent := Get(x.engine, components.Fragment, target.entity)
	return target.Layer&^b.Spares != 0 && x.engine.Alive(target.entity) && (parent == nil || *parent != b.id)
}

// scatter lands what debris it can in a ring's free cells. The rest waits for the next ring.
func (x *explosions) scatter(b *blast, ring int) {
	grid, free := x.engine.Grid(0), x.scratch[:0]
	for _, c := range b.ring(&x.cells, ring) {
		if c := c.cell(); !grid.Blocked(c.X, c.Y) && !slices.Contains(x.landed, c) {
			free = append(free, c)
		}
	}
	x.scratch = free
	for ; b.Debris > 0 && len(free) > 0; b.Debris-- {
		pick, last := x.engine.Rand().IntN(len(free)), len(free)-1
		x.landed = append(x.landed, free[pick])
		Emit(x.engine, Debris{b.id, free[pick], b.at, b.Kind})
		free[pick], free = free[last], free[:last]
	}
}

// foresee adds the rings yet to be released that would hit a body, and reports whether there are any.
func (x *explosions) foresee(f *search.Forecast, target *body, stepTicks int) (pending bool) {
	for i := range x.live {
		b := &x.live[i]
		for ring := b.age/b.TicksPerRing + 1; ring < b.rings && target.Layer&^b.Spares != 0; ring++ {
			pending = true
			for _, c := range b.ring(&x.cells, ring) {
				f.Block(c.cell().X, c.cell().Y, (ring*b.TicksPerRing-b.age-1)/stepTicks)
			}
		}
	}
	return pending
}

func (x *explosions) hash(d *digest) {
	d.addValue(reflect.ValueOf(x.fuses))
	for i := range x.live {
		b := &x.live[i]
		d.addValue(reflect.ValueOf(b.fuse))
		d.add(int(b.id), b.age, int(b.victims.length))
		for _, c := range x.cells.of(b.cells) {
			d.add(int(c))
		}
	}
}
