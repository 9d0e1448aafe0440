package astar

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// Expand offers every neighbour of the batch that Next returned.
func (t *Tree) Expand(batch []uint32) {
	g := t.Grid
	t.Work += len(batch) * query.WorkPerNode * hot.OneIf(t.Moves != grid.Four || !t.plain)
	if !t.plain {
		t.expandCustom(batch)
		return
	}
	if rows, pitch, table := g.Rows, uint(g.Pitch), &grid.ExitsFrom[t.Moves]; t.Size == 1 {
		for k, i := range batch {
			t.exits[k&(queue.MaxBatch-1)] = table[rows.Square(uint(i), pitch)%512]
		}
	} else {
		for k, i := range batch {
			t.exits[k] = g.Exits(g.CellAt(i), t.Size, t.Moves)
		}
	}
	if t.closed != nil {
		t.heedFences(batch)
	}
	if t.links || t.oneWay || g.Topology == layout.Torus {
		for k, i := range batch {
			if c := g.CellAt(i); t.isSpecial(c, i) {
				t.ExpandSlowly(c, false)
				t.exits[k] = 0
			}
		}
	}
	t.enqueue(t.relax(batch))
}

// heedFences takes the steps that fences close from the exits of a batch.
func (t *Tree) heedFences(batch []uint32) {
	for k, i := range batch {
		closed := grid.Directions(t.closed[i])
		if t.Size > 1 {
			t.exits[k], closed = t.Grid.AllowForFences(t.Grid.CellAt(i), t.Size, t.exits[k])
		}
		t.exits[k] &^= closed
	}
}

// isSpecial reports whether a seam, a link or a one-way cell may bear on the steps from a cell, whose index is i.
func (t *Tree) isSpecial(c layout.Cell, i uint32) bool {
	return t.Grid.OnSeam(c) || (t.links || t.oneWay) && (t.Grid.Passages.Marks[i] != 0 || t.oneWay && t.Inward && t.mayAdjoinOneWay(i))
}

// mayAdjoinOneWay reports whether a step into a cell that is on no seam could be from a one-way cell.
func (t *Tree) mayAdjoinOneWay(i uint32) bool {
	marks, pitch := t.Grid.Passages.Marks, uint32(t.Grid.Pitch)
	around := func(i uint32) uint8 { return marks[i-1] | marks[i] | marks[i+1] }
	return (around(i-pitch)|around(i)|around(i+pitch))&grid.BarredSides != 0
}

// relax lowers the costs of a batch's neighbours, lists those that gain, and counts them.
// It has no branch for each, because whether one gains is too hard for the processor to guess.
func (t *Tree) relax(batch []uint32) (n uint) {
	terrain, pitch := t.Grid.Terrain, uint(t.Grid.Pitch)
	costs := t.costs[:len(terrain)]
	leave := func(i uint, length grid.Cost) inverted {
		return costs[i] - inverted(length)*inverted(t.leaving[terrain[i]])
	}
	step := func(here inverted, exits grid.Directions, d grid.Direction, length grid.Cost, to uint) {
		known, offered := costs[to], (here-inverted(length)*inverted(t.entering[terrain[to]]))&inverted(exits.Mask(d))
		costs[to], t.gained[uint8(n)], t.arrivals[uint8(n)] = max(known, offered), uint32(to), d
		n += uint(hot.OneIf(offered > known))
	}
	for k, at := range batch {
		i, exits := uint(at), t.exits[k&(queue.MaxBatch-1)]
		here := leave(i, grid.Straight)
		step(here, exits, grid.East, grid.Straight, i+1)
		step(here, exits, grid.South, grid.Straight, i+pitch)
		step(here, exits, grid.West, grid.Straight, i-1)
		step(here, exits, grid.North, grid.Straight, i-pitch)
	}
	if t.Moves == grid.Four {
		return n
	}
	for k, at := range batch {
		i, exits := uint(at), t.exits[k&(queue.MaxBatch-1)]
		here := leave(i, grid.Diagonal)
		step(here, exits, grid.SouthEast, grid.Diagonal, i+pitch+1)
		step(here, exits, grid.SouthWest, grid.Diagonal, i+pitch-1)
		step(here, exits, grid.NorthWest, grid.Diagonal, i-pitch-1)
		step(here, exits, grid.NorthEast, grid.Diagonal, i-pitch+1)
	}
	return n
}

// enqueue queues the first n cells that have gained.
func (t *Tree) enqueue(n uint) {
	origins, touched, count := t.origins, t.touched[:cap(t.touched)], len(t.touched)
	for k, i := range t.gained[:n] {
		touched[count] = i
		count += hot.OneIf(origins[i] == 0)
		origins[i] = ComingBy(t.arrivals[uint8(k)], 1) | queued
	}
	t.touched = touched[:count]
	t.file(t.gained[:n])
}

// ExpandSlowly is the plain way to expand a cell, which allows for seams, links and one-way
// cells. If uniform is set, it takes every neighbour for the cheapest and every exit and border for open.
func (t *Tree) ExpandSlowly(c layout.Cell, uniform bool) {
	here, m := t.Cost(c), t.Mover(t.Grid)
	m.Ignores.Exits, m.Ignores.Fences = m.Ignores.Exits || uniform, uniform
	for next, step := range m.Around(c, t.Inward) {
		if step.Open && !t.plain {
			step.Cost, step.Open = t.Reprice(t.Grid, c, next, t.Inward, step)
		}
		switch {
		case !step.Open:
		case step.Way == grid.ByLink:
			t.Offer(next, t.Add(here, step.Cost), ComingBy(grid.ByLink, int(step.Place)))
		case uniform:
			t.Offer(next, here+step.Way.Length()*t.heuristic.lowest, ComingBy(step.Way, 1))
		default:
			t.Offer(next, t.Add(here, step.Cost), ComingBy(step.Way, 1))
		}
	}
}
