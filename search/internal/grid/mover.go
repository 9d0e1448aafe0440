package grid

import (
	"iter"

	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Mover is the one model of a step: which moves an agent may make, and what they cost.
// The word-parallel kernels apply the same rules to many cells at once, and are tested against it.
type Mover struct {
	Grid    *Map
	Size    int // at least 1
	Moves   Moves
	Ignores Ignored
}

// Ignored is the rules of the map that a mover disregards.
type Ignored struct{ costs, links, Exits, Fences bool }

// Move is one step between two cells.
type Move struct {
	Cost  Cost
	Way   Direction // or ByLink
	Open  bool      // the agent fits on the far cell
	Place int32     // of the link, for LinkOf
}

// NewMover returns a mover, given moves and a size that nobody has checked. On hexes it has Four: no step crosses a corner.
func (g *Map) NewMover(moves Moves, size int) Mover {
	if g.Lattice != layout.Square {
		moves = Four
	}
	return Mover{Grid: g, Size: g.BoundSize(size), Moves: Named(moves)}
}

// Fits reports whether the agent can stand on a cell.
func (m Mover) Fits(c layout.Cell) bool { return m.Grid.Fits(c.X, c.Y, m.Size) }

// walkCost returns the cost of a step in some direction into a wrapped cell.
func (m Mover) walkCost(d Direction, into layout.Cell) Cost {
	switch g := m.Grid; {
	case m.Ignores.costs:
		return g.Length(d)
	case g.Lowest == g.Highest: // spares a cache miss
		return g.Length(d) * Cost(g.Lowest)
	default:
		return g.Length(d) * Cost(g.CostAt(g.Index(into.X, into.Y)))
	}
}

// Between returns the cheapest move from one cell to another, and whether there is one. A walk wins a tie with a link.
func (m Mover) Between(from, to layout.Cell) (best Move, found bool) {
	g := m.Grid
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	if !fromInside || !toInside {
		return best, false
	}
	ways := g.directionsBetween(from, to)
	if g.HasOneWay() && !m.Ignores.Exits {
		ways &= g.WaysOut(from)
	}
	if g.HasFences() && !m.Ignores.Fences {
		_, closed := g.AllowForFences(from, m.Size, 0)
		ways &^= closed
	}
	for ; ways != 0 && !found; ways = ways.Rest() {
		if d := ways.First(); !g.IsDiagonal(d) || m.clearsCorners(from, d) {
			best, found = Move{Cost: m.walkCost(d, to), Way: d}, true
		}
	}
	if g.OpenLinks > 0 {
		for far, crossing := range m.Crossings(from, false) {
			if far == to && (!found || crossing.Cost < best.Cost) {
				return crossing, true
			}
		}
	}
	best.Open = found && (m.Size == 1 && g.Rows.Has(g.Index(to.X, to.Y)) || m.Size > 1 && m.Fits(to))
	return best, found
}

// clearsCorners reports whether the cells beside a diagonal step allow it.
func (m Mover) clearsCorners(from layout.Cell, d Direction) bool {
	return m.Moves.allowed(m.Grid.fitsAround(from, m.Size, m.Moves)).Has(d)
}

// Around yields the moves from a wrapped cell, or backwards those into it, with their far ends: first the walks
// that corners, fences and exits allow, and then the crossings. Two of them may lead to one cell.
func (m Mover) Around(c layout.Cell, backwards bool) iter.Seq2[layout.Cell, Move] {
	return func(yield func(layout.Cell, Move) bool) {
		fits, ways := m.walks(c, backwards)
		for steps := StepsAt(m.Grid.Lattice, c); ways != 0; ways = ways.Rest() {
			d := ways.First()
			far, inside := m.Grid.Wrap(layout.Cell{c.X + steps[d].X, c.Y + steps[d].Y})
			entered := far
			if backwards {
				entered = c
			}
			if inside && !yield(far, Move{Cost: m.walkCost(d, entered), Way: d, Open: fits.Has(d)}) {
				return
			}
		}
		if m.Grid.OpenLinks > 0 {
			m.Crossings(c, backwards)(yield)
		}
	}
}

// Walks returns the directions in which the agent can walk from a wrapped cell, or backwards those from which it can walk there.
func (m Mover) Walks(c layout.Cell, backwards bool) Directions {
	fits, ways := m.walks(c, backwards)
	return fits & ways
}

// walks returns the neighbours on which the agent fits, and those that corners, fences and exits allow.
func (m Mover) walks(c layout.Cell, backwards bool) (fits, ways Directions) {
	g := m.Grid
	fits = g.fitsAround(c, m.Size, m.Moves)
	ways = g.allowed(m.Moves, fits)
	if g.HasFences() && !m.Ignores.Fences {
		var closed Directions
		fits, closed = g.AllowForFences(c, m.Size, fits)
		ways &^= closed
	}
	switch {
	case !g.HasOneWay() || m.Ignores.Exits:
		return fits, ways
	case backwards:
		return fits, g.WaysIn(c, ways)
	default:
		return fits, ways & g.WaysOut(c)
	}
}

// Crossings is Around for only the links that the agent may take.
func (m Mover) Crossings(c layout.Cell, backwards bool) iter.Seq2[layout.Cell, Move] {
	return func(yield func(layout.Cell, Move) bool) {
		links, first := m.Grid.LinksAt(c, backwards)
		for k := 0; k < len(links) && !m.Ignores.links; k++ {
			l := &links[k]
			if _, far := l.Ends(backwards); m.Grid.CanTake(l) && !yield(far, Move{l.Price(), ByLink, m.Fits(far), int32(first + k)}) {
				return
			}
		}
	}
}

// Walkable returns as much of a path as can be walked, and its cost.
func (m Mover) Walkable(path []layout.Cell) (walked []layout.Cell, total Cost) {
	for i := 1; i < len(path); i++ {
		step, _ := m.Between(path[i-1], path[i])
		if !step.Open {
			return path[:i], total
		}
		total += step.Cost
	}
	return path, total
}

// LeastWalk returns a cost that no way without links between two wrapped cells can be under.
func (m Mover) LeastWalk(from, to layout.Cell) Cost {
	return Cost(m.Grid.Lowest) * m.Grid.Estimate(from, to, m.Moves)
}

// LowerBound is LeastWalk for any cells and any way.
func (m Mover) LowerBound(from, to layout.Cell) Cost {
	from, _ = m.Grid.Wrap(from)
	to, _ = m.Grid.Wrap(to)
	// A path with links walks to a first one, and takes a last one and walks from that.
	direct := m.LeastWalk(from, to)
	toFirst, fromLast := direct, direct
	for l := range m.Grid.EachOpenLink {
		toFirst, fromLast = min(toFirst, m.LeastWalk(from, l.From)), min(fromLast, l.Price()+m.LeastWalk(l.To, to))
	}
	return min(direct, toFirst+fromLast)
}
