package traffic

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// maxOptions is the eight neighbours, and the middle of the agent's own cell.
const maxOptions = 9

var directions = [maxOptions]search.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}, {}}

// option is a step that an agent might take.
type option struct {
	to     vec
	along  bool // it is to the route's next waypoint
	gains  bool // it is better than staying
	slants bool
	rank   search.Cost
	tie    uint32
}

// options is the cost by way of each neighbouring cell. It is kept while an agent stands,
// so that one that is held up does not search on every tick.
type options struct {
	from    search.Cell
	edition uint32
	madeAt  int
	asked   uint16 // a bit for each of them
	onward  search.Around
}

const (
	unknown search.Cost = 1 << 60
	// optionsLast is the ticks after which the map may have changed too much for the costs to be trusted.
	optionsLast = 2 * store.TicksPerSecond
)

// offCentre reports whether an agent stands anywhere but on a waypoint.
func (t *Traffic) offCentre(a *agent) bool {
	n := t.navigator(a)
	return geom.Waypoint(geom.CellOf(n.Position(), n.Size()), n.Size()) != n.Position()
}

// optionTo returns the step to a waypoint.
func (t *Traffic) optionTo(a *agent, to vec) option {
	next, wants := t.routes.NextWaypoint(t.navigator(a))
	return option{to: to, along: wants && next == to}
}

// optionsOf appends the steps that an agent can take on the map, best first.
func (t *Traffic) optionsOf(a, asker *agent, buf []option) []option {
	n := t.navigator(a)
	here, _ := t.occ.StandingIn(n.Position(), n.Size())
	known := &a.options
	if known.from != here || known.edition != n.Edition() || t.ShiftedAt > known.madeAt && t.clock.Now()-known.madeAt > optionsLast {
		*known = options{from: here, edition: n.Edition(), madeAt: t.clock.Now()}
	}
	_, wants := t.routes.NextWaypoint(n)
	_, atLink := t.routes.NextLink(n)
	offCentre, best := t.offCentre(a), unknown
	// Wedged between others, it may have no way out but by a corner.
	maySlant := n.Diagonal() && !offCentre || offCentre && t.clock.Now()-a.HeldSince > t.stepTicks(a)
	var onward [maxOptions]search.Cost
	for _, d := range directions {
		c, onMap := t.occ.Cell(here.X+d.X, here.Y+d.Y)
		if !onMap || d.X != 0 && d.Y != 0 && !maySlant || c == here && (!offCentre || d != search.Cell{}) {
			continue
		}
		cost, open := t.routes.Model(n).Walk(here, c)
		o := t.optionTo(a, t.occ.Wrap(geom.Waypoint(c, n.Size())))
		if !open && c != here || offCentre && c != here && !o.along && !t.clearOfWalls(a, o.to) {
			continue
		}
		further := t.onward(a, d)
		if further == unknown && !o.along && c != here && t.routes.Grid(n).Directed() {
			if _, back := t.routes.Model(n).Walk(c, here); !back {
				continue // over a ledge
			}
		}
		o.rank, o.tie, o.slants = cost+further, t.tieBreak(a, asker, c, d), d.X != 0 && d.Y != 0
		onward[len(buf)], best = further, min(best, o.rank)
		buf = append(buf, o)
	}
	for i := range buf {
		o := &buf[i]
		o.gains = wants && !atLink && (o.along || onward[i] < best && best < unknown)
		if o.along {
			o.rank = min(o.rank, best) // it may be a detour, which is dearer on purpose
		}
	}
	slices.SortFunc(buf, func(x, y option) int {
		return cmp.Or(cmp.Compare(store.Bit(y.gains), store.Bit(x.gains)), cmp.Compare(x.rank, y.rank), cmp.Compare(x.tie, y.tie))
	})
	return buf
}

// onward returns the cost onward from the cell that lies a way from an agent's, or unknown if there is no way.
func (t *Traffic) onward(a *agent, way search.Cell) search.Cost {
	known, i := &a.options, (way.Y+1)*3+way.X+1
	if known.asked>>i&1 == 0 {
		known.asked |= t.routes.Onward(t.navigator(a), known.from, i, &known.onward)
	}
	if known.onward[i] == search.Unreached {
		return unknown
	}
	return known.onward[i] + 1
}

// tieBreak orders equal options: off the asker's route, then by how few stand in a row that
// way, then by chance, which keeps two from mirroring each other for ever.
func (t *Traffic) tieBreak(a, asker *agent, c, way search.Cell) uint32 {
	const longestRow = 15
	size := t.navigator(a).Size()
	onRoute := asker != nil && t.needs(asker, geom.Square(c, size), 4+size)
	chance := store.Scramble(store.Scramble(uint32(t.clock.Now())<<12+uint32(a.slot)) + uint32(geom.Pack(c)))
	row := uint32(0)
	for ; row < longestRow; row++ {
		square := geom.Square(c, size)
		if row > 0 && t.routes.Grid(t.navigator(a)).Blocked(c.X, c.Y) {
			row = longestRow - 1
		} else if t.others(a, square, func(other *agent) bool { return !t.occ.Meet(square, other.rest) }) {
			break
		}
		c = search.Cell{X: c.X + way.X, Y: c.Y + way.Y}
	}
	return uint32(store.Bit(onRoute))<<31 | row<<27 | chance>>5
}

// needs reports whether an agent's next so many steps cover any of an area.
func (t *Traffic) needs(a *agent, area geom.Area, steps int) bool {
	n := t.navigator(a)
	ahead := t.routes.Ahead(n)
	for i, c := range ahead[:min(len(ahead), steps+1)] {
		needed := geom.Square(c.Cell(), n.Size())
		if dx, dy := t.occ.Offset(c.Cell(), ahead[max(i-1, 0)].Cell()); dx*dx == 1 && dy*dy == 1 {
			needed = needed.Stretched(dx, dy)
		}
		if t.occ.Meet(needed, area) {
			return true
		}
	}
	return false
}

// clearOfWalls reports whether an agent that is off its waypoint can go straight to another.
func (t *Traffic) clearOfWalls(a *agent, to vec) bool {
	area, _ := t.sweepTo(a, to)
	for c := range t.occ.Cells(area) {
		if t.routes.Grid(t.navigator(a)).Blocked(c.X, c.Y) {
			return false
		}
	}
	return !geom.FenceIn(t.routes.Grid(t.navigator(a)), area)
}
