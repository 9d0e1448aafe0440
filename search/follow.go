package search

import (
	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Seek returns the next cell of a best way from a cell to a source, and false at
// a source or with no way. From an unreached cell it goes to the best reached
// neighbour. Following it always ends, also over cells of cost 0.
//
// The grid is the one that the field was filled from. It may have changed since:
// Seek never enters a cell where the agent no longer fits, except a source.
//
// Where there are one-way cells or links, lead agents by an Inward field: the next
// cell may then lie across a link, which [Grid.Step] tells. Any other field is
// followed backwards, along the way that came from the source.
func (f *Field) Seek(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.wrapOn(g, from)
	if !ok || f.d.IsSource(from) {
		return from, false
	}
	if next, ok := f.stepDown(g, from); ok {
		return next, true
	}
	here, parent := f.d.At(f.d.Index(from.X, from.Y)), Cell{-1, -1}
	if here != field.Unreached && f.d.Form == field.ExactForm { // over ground of cost 0 only this tells the way
		parent = f.d.Parent(from)
	}
	best, lowest := from, field.Unreached
	for next, step := range f.d.Opts.Mover(&g.m).Around(from, !f.d.Opts.Inward) {
		cost := f.d.At(f.d.Index(next.X, next.Y))
		if nearer := cost < here || next == parent; !nearer || !step.Open && !f.d.IsSource(next) {
			continue
		}
		allowed := true
		if f.d.Opts.ChangesSteps() {
			step.Cost, allowed = f.d.Opts.Reprice(&g.m, from, next, !f.d.Opts.Inward, step)
		}
		if allowed && cost+step.Cost < lowest {
			best, lowest = next, cost+step.Cost
		}
	}
	return best, best != from
}

// stepDown is a short cut for Seek where distances count steps: any open neighbour that is one step nearer is a best one.
func (f *Field) stepDown(g *Grid, from Cell) (Cell, bool) {
	if f.d.Form != field.ShortForm || f.d.Opts.Size != 1 || !f.d.Opts.CountsSteps(&g.m) {
		return from, false
	}
	mark := f.d.Marks[f.d.Index(from.X, from.Y)]
	for d, step := range grid.Steps[:4] {
		next, inside := g.m.Wrap(Cell{from.X + step.X, from.Y + step.Y})
		if i := f.d.Index(next.X, next.Y); inside && f.d.Marks[i] == mark-1 && mark != 0 && g.m.Rows.Has(i) && !g.m.Fences(from).Has(grid.Direction(d)) {
			return next, true
		}
	}
	return from, false
}

// Flee returns the cell farthest from the sources among those that the agent can
// step to or reach by a link, and false if none is farther than from. A cell that
// the field did not reach, such as one past its limit, is the farthest of all.
// The agent obeys [Grid.Exits] even if the field ignored them.
func (f *Field) Flee(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.wrapOn(g, from)
	if !ok {
		return from, false
	}
	best, highest, m := from, f.d.At(f.d.Index(from.X, from.Y)), f.d.Opts.Mover(&g.m)
	m.Ignores.Exits = false
	for next, step := range m.Around(from, false) {
		if cost := f.d.At(f.d.Index(next.X, next.Y)); step.Open && cost > highest {
			if _, allowed := f.d.Opts.Reprice(&g.m, from, next, false, step); allowed {
				best, highest = next, cost
			}
		}
	}
	return best, best != from
}

// Path follows [Field.Seek] from a cell to a source and writes the cells, both
// ends included, into buf[:0]. It is empty if no source is reached.
func (f *Field) Path(buf []Cell, g *Grid, from Cell) []Cell {
	c, more := f.wrapOn(g, from)
	// No way is longer than the map, though a field decoded from bad data may lead in a circle.
	for buf = buf[:0]; more && len(buf) <= f.d.Area(); c, more = f.Seek(g, c) {
		buf = append(buf, c)
	}
	if len(buf) == 0 || !f.d.IsSource(c) {
		return buf[:0]
	}
	return buf
}

// wrapOn is wrap, but false too if g cannot be the field's grid.
func (f *Field) wrapOn(g *Grid, c Cell) (Cell, bool) {
	c, ok := f.d.Wrap(c)
	return c, ok && f.d.Width == g.m.Width && f.d.Height == g.m.Height && f.d.Lattice == g.m.Lattice
}
