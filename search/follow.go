package search

import "math"

// Seek returns the next cell of a best way from a cell to a source, and false at
// a source or with no way. From an unreached cell it goes to the best reached
// neighbour. Following it always ends, also over cells of cost 0.
//
// The grid is the one that the field was filled from. It may have changed since:
// Seek never enters a cell where the agent no longer fits, except a source.
func (f *Field) Seek(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.wrapOn(g, from)
	if !ok || f.isSource(from) {
		return from, false
	}
	if next, ok := f.stepDown(g, from); ok {
		return next, true
	}
	here, reached := f.Cost(from.X, from.Y)
	if !reached {
		here = math.MaxInt64
	}
	parent := nowhere // known only to exact fields, where it leads over ground of cost 0
	if reached && f.form == exactForm {
		parent = direction(f.marks[f.index(from.X, from.Y)] - 1).opposite()
	}
	best, lowest := from, Cost(math.MaxInt64)
	fits := g.fitsAround(from, f.opts.Size, f.opts.Moves)
	for ways := f.opts.Moves.allowed(fits); ways != 0; ways = ways.rest() {
		d := ways.first()
		next, _ := f.wrap(d.from(from, 1))
		cost, ok := f.Cost(next.X, next.Y)
		if !ok || cost >= here && d != parent || !fits.has(d) && !f.isSource(next) {
			continue
		}
		if cost += f.opts.stepCost(g, next, from, d); cost < lowest {
			best, lowest = next, cost
		}
	}
	return best, best != from
}

// stepDown is a short cut for Seek where distances count steps: any open neighbour that is one step nearer is a best one.
func (f *Field) stepDown(g *Grid, from Cell) (Cell, bool) {
	if f.form != shortForm || f.opts.Size != 1 || !f.opts.countsSteps(g) || f.onSeam(from) {
		return from, false
	}
	i := f.index(from.X, from.Y)
	for d, beside := range [...]int{east: i + 1, south: i + f.pitch, west: i - 1, north: i - f.pitch} {
		if f.marks[beside] == f.marks[i]-1 && f.marks[i] != 0 && g.rows.has(beside) {
			return direction(d).from(from, 1), true
		}
	}
	return from, false
}

// Flee returns the neighbour farthest from the sources among those that the agent
// can step to, and false if none is farther than from. A cell that the field did
// not reach, such as one past its limit, is the farthest of all.
func (f *Field) Flee(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.wrapOn(g, from)
	highest, reached := f.Cost(from.X, from.Y)
	if !ok || !reached {
		return from, false
	}
	best := from
	for exits := g.exits(from, f.opts.Size, f.opts.Moves); exits != 0; exits = exits.rest() {
		next, _ := f.wrap(exits.first().from(from, 1))
		cost, reached := f.Cost(next.X, next.Y)
		if !reached {
			return next, true
		}
		if cost > highest {
			best, highest = next, cost
		}
	}
	return best, best != from
}

// Path follows [Field.Seek] from a cell to a source and writes the cells, both
// ends included, into buf[:0]. It is empty if no source is reached.
func (f *Field) Path(buf []Cell, g *Grid, from Cell) []Cell {
	c, more := f.wrapOn(g, from)
	for buf = buf[:0]; more; c, more = f.Seek(g, c) {
		buf = append(buf, c)
	}
	if len(buf) == 0 || !f.isSource(c) {
		return buf[:0]
	}
	return buf
}

// wrapOn is wrap, but false too if g cannot be the field's grid.
func (f *Field) wrapOn(g *Grid, c Cell) (Cell, bool) {
	c, ok := f.wrap(c)
	return c, ok && f.width == g.width && f.height == g.height
}

func (f *Field) isSource(c Cell) bool {
	i := f.index(c.X, c.Y)
	if f.form == exactForm {
		return f.marks[i] == uint16(nowhere)+1
	}
	return f.marks[i] == 1 && (f.form == shortForm || f.laps[i] == 0)
}
