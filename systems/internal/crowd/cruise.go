package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// In a large crowd, a follower cruises while it has no body, and is where the engine left it, on free ground
// and far from the same goal. That needs nothing that another follower writes in this tick.
// It notices a wall built on it at once, and a body that covers it when it next thinks.
//
// Cruising goes a block at a time: all step, and then those that are due think. Their list
// is kept by arithmetic, as who is on it is too random to predict. The loops that miss the
// cache do nothing with what they load, so that their misses overlap.
const blockSize = 128

// block is a worker's scratch.
type block struct {
	positions *ecs.Column[vec]
	followers *ecs.Column[components.FollowerData]
	thinkers  [blockSize]thinker
	lookers   [blockSize]uint8 // of thinkers
	contours  [blockSize]contour
	crowds    [blockSize]surroundings
}

type thinker struct {
	*agent
	position *vec
	slot     int32
	speed    fixed
}

// cruising is the first batch of a tick. A piece writes to its own followers and lists.
type cruising Followers

func (c *cruising) Do(w *parallel.Worker, number int) {
	cr := (*Followers)(c)
	p, b := cr.pieces[number], cr.blocks[w.Number] // a copy, as pieces share cache lines
	for first := 0; first < len(p.table.Entities); first += blockSize {
		cr.thinkAll(&p, b, cr.stepAll(&p, b, p.table.Rows(first, blockSize)))
	}
	cr.pieces[number] = p
}

// stepAll moves the rows that are cruising, and returns those of them that are due to think.
func (cr *Followers) stepAll(p *piece, b *block, rows ecs.Table) []thinker {
	positions, followers := b.positions.Of(rows)[:len(rows.Entities)], b.followers.Of(rows)[:len(rows.Entities)]
	flows, listed := cr.flows.all, 0
	for row, entity := range rows.Entities {
		slot, position, data := cr.agents.Keep(entity), positions[row], followers[row]
		a, from := cr.agents.At(slot), *position
		if !a.cruises || cellOf(from) != a.cell || !p.mayCruise {
			p.visit(entity, slot, position, data)
			continue
		}
		f := &flows[a.flow]
		if !f.serves(data) || int32(a.hint.steps) <= f.area(data) || cr.groundChanged && f.unsettles(a) {
			p.visit(entity, slot, position, data)
			continue
		}
		speed := min(max(data.Speed, 0), maxFlowSpeed)
		if data.Class != 0 || cr.occ.HasDoors() {
			speed = cr.speedOf(data, a.cell)
		}
		t := &b.thinkers[listed%blockSize]
		t.agent, t.position, t.slot, t.speed = a, position, slot, speed

		x, y := stride(from.X, a.course.x, speed, a.hint.walls), stride(from.Y, a.course.y, speed, a.hint.walls>>2)
		a.motion.X, a.motion.Y, position.X, position.Y = x, y, from.X+x, from.Y+y
		a.age++
		crossed := uint32((from.X^(from.X+x))|(from.Y^(from.Y+y))) >= uint32(one)
		listed += int(store.Bit(crossed) | store.Bit(a.age >= cr.thinkEvery) | store.Bit(a.edition != f.edition))
	}
	return b.thinkers[:listed]
}

// unsettles reports whether a change of the ground may have made a follower's next step wrong.
func (f *flow) unsettles(a *agent) bool {
	c := a.cell.Cell()
	return f.Grid.Blocked(c.X, c.Y) || f.directed && a.edition != f.edition
}

func (cr *Followers) thinkAll(p *piece, b *block, thinkers []thinker) {
	flows, listed := cr.flows.all, 0
	for i := range thinkers {
		t := &thinkers[i]
		f, from, to := &flows[t.flow], t.cell.Cell(), t.position.Cell()
		if uint(to.X) >= uint(f.Grid.Width()) || uint(to.Y) >= uint(f.Grid.Height()) || f.Grid.Blocked(to.X, to.Y) || f.Grid.Blocked(to.X, from.Y) ||
			f.directed && to.X != from.X && to.Y != from.Y || f.Grid.Fenced() && f.Parted(from, to) {
			cr.backUp(t)
			t.edition = 0
		}
		// The hint that led across a corner also serves for the cell beside that corner.
		moved := uint8((to.X - from.X + 1 + 3*(to.Y-from.Y+1)) & 15)
		serves := store.Bit(moved == middle) | store.Bit(t.beside>>moved&1 != 0)
		t.beside, t.hint.walls = 0, t.hint.walls*sides(store.Bit(moved == middle))
		b.lookers[listed%blockSize] = uint8(i)
		listed += int(serves&store.Bit(t.edition == f.edition) ^ 1)
	}
	cr.lookAll(b, thinkers, b.lookers[:listed])
	for i := range thinkers {
		b.crowds[i].read(&cr.tallies, thinkers[i].cell.Cell())
	}
	for i := range thinkers {
		t := &thinkers[i]
		t.think(t.slot, &b.crowds[i], t.speed)
		cr.recount(p, t.agent, *t.position)
	}
}

// lookAll reads hints. One that the field does not reach stops cruising, to be given a hint on its visit.
func (cr *Followers) lookAll(b *block, thinkers []thinker, lookers []uint8) {
	flows, now := cr.flows.all, cr.clock.Now()
	for _, i := range lookers {
		b.contours[i].read(flows[thinkers[i].flow].field, thinkers[i].position.Cell())
	}
	for _, i := range lookers {
		t, k := &thinkers[i], &b.contours[i]
		if f := &flows[t.flow]; k.reached() {
			cr.flows.readHint(&t.hint, f, k, t.position.Cell())
			t.way, t.edition, t.beside = t.hint.way, f.edition, besides[t.hint.way&15]*store.Bit(!f.weighted && !f.directed)
			t.cruises = t.cruises && t.way != byLink
			if f.refreshedAt == now {
				t.heedRefresh(f)
			}
		} else {
			t.cruises, t.edition = false, 0
		}
	}
}

// heedRefresh stops a follower cruising if the new field calls for a wait.
func (a *agent) heedRefresh(f *flow) {
	if a.balks(f) {
		a.mode, a.way, a.course = balking, noHeading, force{}
	}
	a.cruises = a.cruises && a.mode == flowing && f.anchor == donburi.Null
}

// besides gives the squares that a diagonal way passes through, as a bit for each.
var besides = [16]uint8{1: 1<<east | 1<<south, 3: 1<<south | 1<<west, 5: 1<<west | 1<<north, 7: 1<<north | 1<<east}

// backUp mends a step that has met an obstacle or the edge of the map.
func (cr *Followers) backUp(t *thinker) {
	f, from := &cr.flows.all[t.flow], t.position.Sub(t.motion)
	t.motion = f.Slide(from, t.motion)
	*t.position = cr.occ.Wrap(from.Add(t.motion))
	if in := t.position.Cell(); f.Grid.Blocked(in.X, in.Y) {
		t.cruises = false
	}
}
