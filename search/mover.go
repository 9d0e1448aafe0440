package search

import (
	"iter"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Mover is one kind of agent on one map. It says which single steps that agent may take and
// what they cost, and every search agrees with it, unless given [Diagonals] or a [Rule]. Use it to check a route of your own, or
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
func (m Mover) Fits(c Cell) bool { return m.Grid.m.Fits(c.X, c.Y, m.Size) }

// Step returns the cheapest single move from one cell to another, or the zero Step if there is none.
func (m Mover) Step(from, to Cell) Step {
	step, _ := m.Grid.m.NewMover(m.Moves, m.Size).Between(from, to)
	return stepOf(step)
}

func stepOf(m grid.Move) Step { return Step{Cost(m.Cost), m.Way == grid.ByLink, m.Open} }

// StepsFrom yields each other cell that the agent can step to from c, once, with that step.
func (m Mover) StepsFrom(c Cell) iter.Seq2[Cell, Step] {
	return func(yield func(Cell, Step) bool) { m.eachStep(c, false, yield) }
}

// StepsInto yields each other cell on which the agent fits and from which it can step to c, once, with that step.
func (m Mover) StepsInto(c Cell) iter.Seq2[Cell, Step] {
	return func(yield func(Cell, Step) bool) { m.eachStep(c, true, yield) }
}

func (m Mover) eachStep(c Cell, backwards bool, yield func(Cell, Step) bool) {
	model := m.Grid.m.NewMover(m.Moves, m.Size)
	c, ok := m.Grid.m.Wrap(c)
	if !ok || backwards && !model.Fits(c) {
		return
	}
	// Only round a torus, or by a link, can two moves lead to one cell.
	links, _ := m.Grid.m.LinksAt(c, backwards)
	mayRepeat, walked := len(links) > 0 || m.Grid.m.OnSeam(c), make([]Cell, 0, 8)
	for far, step := range model.Around(c, backwards) {
		if !step.Open || far == c || slices.Contains(walked, far) {
			continue
		}
		if mayRepeat && step.Way != grid.ByLink {
			walked = walked[:len(walked)+1]
			walked[len(walked)-1] = far
			if backwards {
				step, _ = model.Between(far, c)
			} else {
				step, _ = model.Between(c, far)
			}
		}
		if !yield(far, stepOf(step)) {
			return
		}
	}
}

// LowerBound is [Grid.LowerBound] for the agent's moves.
func (m Mover) LowerBound(from, to Cell) Cost {
	return Cost(m.Grid.m.NewMover(m.Moves, m.Size).LowerBound(from, to))
}

// Step is [Mover.Step] for an agent size cells wide, where 0 means 1.
func (g *Grid) Step(from, to Cell, moves Moves, size int) Step {
	return Mover{g, moves, size}.Step(from, to)
}

// Directed reports whether the grid has, at present, a one-way cell or a link that its [Class] heeds.
// If not, every step is to a neighbour and can be taken back.
func (g *Grid) Directed() bool { return g.m.HasOneWay() || g.m.OpenLinks > 0 }
