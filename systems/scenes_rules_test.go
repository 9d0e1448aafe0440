package systems_test

import (
	"slices"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// stepRules is where one piece may go at one time. It is built from the scene alone, and not from
// the engine's grids. Its Movers have no links, so that each of their steps is walked.
type stepRules struct {
	ground search.Mover // walls, forbidden terrain and buildings are blocked
	walls  search.Mover // only walls are
	exits  search.Mover // nothing is, and the size is 1, as beyond the map's edge is only more wall
	links  []search.Link
	faults map[search.Cell]int
}

func (tr *trial) rulesOf(p *player) *stepRules {
	if p.rules != nil {
		return p.rules
	}
	class := tr.classes[p.class].Class
	seen := tr.level.Clone()
	must(tr.t, seen.SetClass(class))
	mover := func(blocked func(x, y int) bool) search.Mover {
		g := blank(tr.t, seen.Width(), seen.Height(), seen.Topology())
		for y := range g.Height() {
			for x := range g.Width() {
				if g.SetBlocked(x, y, blocked(x, y)); !class.IgnoreExits {
					g.SetExits(x, y, tr.level.Exits(x, y))
				}
			}
		}
		for at, b := range tr.level.Borders() {
			if !class.IgnoreWalls {
				must(tr.t, g.SetBorder(at.Cell.X, at.Cell.Y, at.Side, b))
			}
		}
		if p.diagonal && p.horizon == 0 {
			return search.Mover{Grid: g, Moves: search.Eight, Size: p.size}
		}
		return search.Mover{Grid: g, Moves: search.Four, Size: p.size}
	}
	p.rules = &stepRules{
		ground: mover(seen.Blocked),
		walls:  mover(func(x, y int) bool { return tr.level.Blocked(x, y) && !class.IgnoreWalls }),
		exits:  mover(func(int, int) bool { return false }),
		links:  slices.DeleteFunc(slices.Collect(seen.Links()), func(l search.Link) bool { return !seen.CanTake(l) }),
	}
	p.rules.exits.Size = 1
	var buildings []search.Cell
	for _, b := range tr.players {
		if b.kind == aBuilding && p.ignores&rocks == 0 {
			for _, c := range squareAt(b.now, b.size) {
				p.rules.ground.Grid.SetBlocked(c.X, c.Y, true)
				buildings = append(buildings, c)
			}
		}
	}
	if tr.config.Rooms {
		p.rules.faults = tr.faultsOf(class, buildings)
	}
	return p.rules
}

// allows reports whether a piece may walk to a neighbour: by a step, or on its way out of a bad
// cell. Covered says that another mover is on top of it, which makes its cell a bad one.
func (r *stepRules) allows(from, to search.Cell, covered bool) bool {
	switch {
	case !r.walls.Fits(from):
		return r.exits.Step(from, to).Open && (r.walls.Grid.Blocked(from.X, from.Y) || !r.walls.Grid.Blocked(to.X, to.Y))
	case covered || !r.ground.Fits(from):
		return r.walls.Step(from, to).Open && r.getsNoWorse(from, to, covered)
	}
	return r.ground.Step(from, to).Open
}

// walksFrom lists the neighbours that the rules allow.
func (r *stepRules) walksFrom(from search.Cell, covered bool) (next []search.Cell) {
	for i := range 9 {
		if to, ok := r.exits.Grid.Wrap(cell(from.X+i%3-1, from.Y+i/3-1)); ok && to != from && r.allows(from, to, covered) {
			next = append(next, to)
		}
	}
	return next
}

// walksWithin reports whether so many steps lead from one cell to another.
func (r *stepRules) walksWithin(from, to search.Cell, steps int, covered bool) bool {
	seen := []search.Cell{from}
	for done := 0; steps > 0 && done < len(seen); steps-- {
		ring := seen[done:]
		done = len(seen)
		for _, c := range ring {
			seen = append(seen, slices.DeleteFunc(r.walksFrom(c, covered), func(next search.Cell) bool { return slices.Contains(seen, next) })...)
		}
	}
	return slices.Contains(seen, to)
}

// way returns the fewest cells that lead to good ground that is wanted, links included, or nil.
func (r *stepRules) way(from search.Cell, wanted func(search.Cell) bool) []search.Cell {
	ways := map[search.Cell][]search.Cell{from: {from}}
	for queue := []search.Cell{from}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if wanted(here) && r.ground.Fits(here) {
			return ways[here]
		}
		next := slices.DeleteFunc(r.walksFrom(here, false), func(c search.Cell) bool {
			return !r.walls.Fits(here) && c.X != here.X && c.Y != here.Y // nobody need squeeze between the corners of two walls
		})
		for _, link := range r.links {
			if link.From == here && r.ground.Fits(here) && r.ground.Fits(link.To) {
				next = append(next, link.To)
			}
		}
		for _, c := range next {
			if ways[c] == nil {
				ways[c], queue = append(slices.Clone(ways[here]), c), append(queue, c)
			}
		}
	}
	return nil
}

// cornerShift leads from the middle of a cell to where a piece stands: an even size is on a corner.
func cornerShift(size int) Vec {
	half := Fixed(1-size%2) * One / 2
	return Vec{X: half, Y: half}
}

func standOn(c search.Cell, size int) Vec    { return Center(c).Add(cornerShift(size)) }
func cellUnder(at Vec, size int) search.Cell { return at.Sub(cornerShift(size)).Cell() }

// hair is more than all the rounding in a position.
const hair = One / 128

// squareAt lists the cells, unwrapped, that a square overlaps by more than a hair.
func squareAt(at Vec, size int) (cells []search.Cell) {
	half := Fixed(size)*One/2 - hair
	for y := (at.Y - half).Floor(); y <= (at.Y + half).Floor(); y++ {
		for x := (at.X - half).Floor(); x <= (at.X + half).Floor(); x++ {
			cells = append(cells, cell(x, y))
		}
	}
	return cells
}

func (r *stepRules) clears(at Vec, size int) bool {
	cells, g := squareAt(at, size), r.ground.Grid
	// Round a torus two cells across, two sides lead to one neighbour, and a navigator is drawn going the same way whichever is open.
	twoWays := g.Topology() == search.Torus && (g.Width() == 2 || g.Height() == 2)
	return !slices.ContainsFunc(cells, func(c search.Cell) bool { return g.Blocked(c.X, c.Y) }) && (twoWays || !g.FenceWithin(cells[0], cells[len(cells)-1]))
}
