package search

import (
	"iter"
	"math"
)

// Mover is one kind of agent on one map. It says which single steps that agent may take and
// what they cost, and every search agrees with it. Use it to check a route of your own, or
// to write a search.
type Mover struct {
	// Grid is the map as the agent's [Class] sees it.
	Grid  *Grid
	Moves Moves
	// Size is the agent's width in cells, as in [Grid.Fits]; 0 means 1.
	Size int
}

// Step describes one move of a path, or of [Field.Seek].
type Step struct {
	// Cost is what the move adds to a path.
	Cost Cost
	// Link says that the move crosses a link. Between neighbours it does so only if walking is dearer or not allowed.
	Link bool
	// Open says that the agent can make the move now. If it is false only because
	// the agent does not fit on the far cell, Cost and Link still describe the move.
	Open bool
}

// Fits reports whether the agent can stand on a cell.
func (m Mover) Fits(c Cell) bool {
	if m.Size <= 1 {
		return !m.Grid.Blocked(c.X, c.Y)
	}
	return m.Grid.Fits(c.X, c.Y, m.Size)
}

// Step returns the cheapest single move from one cell to another, or the zero Step if there is none.
func (m Mover) Step(from, to Cell) Step {
	g := m.Grid
	from, fromInside := g.wrap(from)
	to, toInside := g.wrap(to)
	if !fromInside || !toInside {
		return Step{}
	}
	step := Step{Cost: math.MaxInt64, Open: m.Fits(to)}
	for ways := g.directionsBetween(from, to) & g.waysOut(from); ways != 0; ways = ways.rest() {
		if d := ways.first(); !d.diagonal() || m.clearsCorners(from, d) {
			step.Cost = d.length() * Cost(g.entryCost(to))
			break
		}
	}
	if links, _ := g.linksAt(from, false); len(links) > 0 {
		if link, ok := g.openLink(from, to); ok && link.price() < step.Cost {
			step.Cost, step.Link = link.price(), true
		}
	}
	if step.Cost == math.MaxInt64 {
		return Step{}
	}
	return step
}

// clearsCorners reports whether the cells beside a diagonal step allow it.
func (m Mover) clearsCorners(from Cell, d direction) bool {
	across, down := Cell{from.X + steps[d].X, from.Y}, Cell{from.X, from.Y + steps[d].Y}
	switch m.Moves.named() {
	case Four:
		return false
	case EightCutCorners:
		return m.Fits(across) || m.Fits(down)
	default:
		return m.Fits(across) && m.Fits(down)
	}
}

// entryCost is Cost for a wrapped cell. It spares the cache miss where all costs are alike.
func (g *Grid) entryCost(c Cell) uint8 {
	if g.lowest == g.highest {
		return g.lowest
	}
	return g.costAt(g.index(c.X, c.Y))
}

// directionsBetween returns the directions in which one wrapped cell is next to another.
// Only round a narrow torus is there more than one.
func (s *shape) directionsBetween(from, to Cell) (ways directions) {
	if !s.onSeam(from) {
		if x, y := uint(to.X-from.X+1), uint(to.Y-from.Y+1); x < 3 && y < 3 {
			return aroundCentre[1<<(x+3*y)]
		}
		return 0
	}
	for d := east; d < nowhere; d++ {
		next, _ := s.wrap(d.from(from, 1))
		ways |= directions(oneIf(next == to)) << d
	}
	return ways
}

// StepsFrom yields each other cell that the agent can step to from c, once, with that step.
func (m Mover) StepsFrom(c Cell) iter.Seq2[Cell, Step] {
	return func(yield func(Cell, Step) bool) { m.eachStep(c, false, yield) }
}

// StepsInto yields each other cell on which the agent fits and from which it can step to c, once, with that step.
func (m Mover) StepsInto(c Cell) iter.Seq2[Cell, Step] {
	return func(yield func(Cell, Step) bool) { m.eachStep(c, true, yield) }
}

func (m Mover) eachStep(c Cell, backwards bool, yield func(Cell, Step) bool) {
	g := m.Grid
	c, ok := g.wrap(c)
	if !ok {
		return
	}
	offer := func(other Cell) bool {
		step := m.Step(c, other)
		if backwards {
			step = m.Step(other, c)
		}
		return other == c || !step.Open || backwards && !m.Fits(other) || yield(other, step)
	}
	for d := east; d < nowhere; d++ {
		if other, ok := g.wrap(d.from(c, 1)); ok && g.directionsBetween(c, other).first() == d && !offer(other) {
			return
		}
	}
	links, _ := g.linksAt(c, backwards)
	for i := range links {
		if _, far := links[i].ends(backwards); g.directionsBetween(c, far) == 0 && !offer(far) {
			return
		}
	}
}

// LowerBound is [Grid.LowerBound] for the agent's moves.
func (m Mover) LowerBound(from, to Cell) Cost { return m.Grid.LowerBound(from, to, m.Moves) }

// Step is [Mover.Step] for an agent size cells wide, where 0 means 1.
func (g *Grid) Step(from, to Cell, moves Moves, size int) Step {
	return Mover{g, moves, size}.Step(from, to)
}

// Directed reports whether the grid has, at present, a one-way cell or a link that its [Class] heeds.
// If not, every step is to a neighbour and can be taken back.
func (g *Grid) Directed() bool { return g.hasOneWay() || g.openLinks > 0 }
