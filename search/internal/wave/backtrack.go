package wave

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// backtrack appends the way to end, which was seen in the given round and is
// length steps from a seed. It needs no parent pointers: neighbouring cells are
// seen at most one round apart, so their phases tell which came first.
//
// Every step of a wave takes a round, and its goal is nil. In contours only a
// step away from the goal does.
func (b *board) backtrack(path []layout.Cell, end layout.Cell, round, length int, goal *layout.Cell) []layout.Cell {
	path = slices.Grow(path, length+1)[:len(path)+length+1]
	way := path[len(path)-length-1:]
	phase, left := round%3, length
	way[left] = end
	for d := grid.East; left > 0; d = (d + 1) & 3 {
		if b.fences == nil {
			left, phase = b.retrace(way, left, phase, grid.Steps[d], goal)
		} else {
			left, phase = b.retraceToFence(way, left, phase, d, goal)
		}
	}
	return path
}

// retraceToFence is retrace, given each time only as much of the way as is sure to cross no fence.
func (b *board) retraceToFence(way []layout.Cell, at, phase int, d grid.Direction, goal *layout.Cell) (int, int) {
	for first := at; at == first && at > 0 && !b.grid.Fences(way[at]).Has(d); {
		c, steps := way[at], 1
		if b.fences[b.grid.TileIndex(c)][d] == 0 { // as far as the tile's edge, or the map's
			steps += [4]int{min(c.X|7, b.grid.Width-1) - c.X, min(c.Y|7, b.grid.Height-1) - c.Y, c.X & 7, c.Y & 7}[d]
		}
		first = max(at-steps, 0)
		at, phase = b.retrace(way[first:], at-first, phase, grid.Steps[d], goal)
		at += first
	}
	return at, phase
}

// retrace fills way backwards from way[at] by one step repeated, for as long as
// that leads to where the search came from. It returns the new place and phase.
func (b *board) retrace(way []layout.Cell, at, phase int, step layout.Cell, goal *layout.Cell) (int, int) {
	g, c := b.grid, way[at]
	for at > 0 {
		// Walking back away from the goal undoes steps toward it, which kept the round.
		// Any other step leads back to the round before.
		run, wanted := 0, phase
		if goal != nil {
			run = stepsAway(&g.Shape, c, step, *goal)
		}
		if run == 0 {
			run, wanted = 1, (phase+2)%3
		}
		for stop := max(at-run, 0); at > stop; {
			c.X, c.Y = c.X+step.X, c.Y+step.Y
			if g.Topology == layout.Torus {
				c, _ = g.Wrap(c)
			}
			if b.tiles[(c.Y>>3+1)*b.pitch+c.X>>3+1].phase[wanted]&layout.TileBit(c) == 0 {
				return at, phase
			}
			at--
			way[at] = c
		}
		phase = wanted
	}
	return at, phase
}

// stepsAway returns how many times in a row a straight step takes c farther from the goal.
func stepsAway(s *layout.Shape, c, step, goal layout.Cell) int {
	past := (c.X-goal.X)*step.X + (c.Y-goal.Y)*step.Y
	if s.Topology == layout.Torus {
		side := s.Width*step.X*step.X + s.Height*step.Y*step.Y
		return max(side/2-hot.Modulo(past, side), 0)
	}
	return layout.MaxSide * hot.OneIf(past >= 0)
}
