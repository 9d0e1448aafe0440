package search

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
	if !ok || f.isSource(from) {
		return from, false
	}
	if next, ok := f.stepDown(g, from); ok {
		return next, true
	}
	here, parent := f.at(f.index(from.X, from.Y)), Cell{-1, -1}
	if here != unreached && f.form == exactForm { // over ground of cost 0 only this tells the way
		parent = f.parent(from)
	}
	best, lowest := from, unreached
	// onward returns the cost from a cell, and whether the agent may go there and is then nearer a source.
	onward := func(next Cell, fits bool) (Cost, bool) {
		cost := f.at(f.index(next.X, next.Y))
		return cost, (cost < here || next == parent) && (fits || f.isSource(next))
	}
	fits := g.fitsAround(from, f.opts.Size, f.opts.Moves)
	ways := f.opts.Moves.allowed(fits)
	if oneWay := f.opts.usesExits(g); oneWay && f.opts.Inward {
		ways &= g.waysOut(from)
	} else if oneWay {
		ways = g.waysIn(from, ways)
	}
	for ; ways != 0; ways = ways.rest() {
		d := ways.first()
		next, _ := f.wrap(d.from(from, 1))
		if cost, ok := onward(next, fits.has(d)); ok {
			if cost += f.opts.stepCost(g, next, from, d); cost < lowest {
				best, lowest = next, cost
			}
		}
	}
	if !f.opts.usesLinks(g) {
		return best, best != from
	}
	links, _ := g.linksAt(from, !f.opts.Inward)
	for _, link := range links {
		_, next := link.ends(!f.opts.Inward)
		if cost, ok := onward(next, g.Fits(next.X, next.Y, f.opts.Size)); ok && g.canTake(&link) && cost+link.price() < lowest {
			best, lowest = next, cost+link.price()
		}
	}
	return best, best != from
}

// parent returns the cell from which an exact field reached one that is no source.
func (f *Field) parent(c Cell) Cell {
	i := f.index(c.X, c.Y)
	if mark := f.marks[i]; mark >= linkMark {
		return Cell{int(f.laps[i]), int(mark - linkMark)}
	}
	c, _ = f.wrap(direction(f.marks[i]-1).from(c, -1))
	return c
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

// Flee returns the cell farthest from the sources among those that the agent can
// step to or reach by a link, and false if none is farther than from. A cell that
// the field did not reach, such as one past its limit, is the farthest of all.
// The agent obeys [Grid.Exits] even if the field ignored them.
func (f *Field) Flee(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.wrapOn(g, from)
	highest, reached := f.Cost(from.X, from.Y)
	if !ok || !reached {
		return from, false
	}
	best := from
	exits := g.exits(from, f.opts.Size, f.opts.Moves)
	if g.hasOneWay() {
		exits &= g.waysOut(from)
	}
	consider := func(next Cell) {
		if cost := f.at(f.index(next.X, next.Y)); cost > highest {
			best, highest = next, cost
		}
	}
	for ; exits != 0; exits = exits.rest() {
		if next, inside := f.wrap(exits.first().from(from, 1)); inside { // the grid may have become a torus
			consider(next)
		}
	}
	if f.opts.usesLinks(g) {
		links, _ := g.linksAt(from, false)
		for _, link := range links {
			if g.canTake(&link) && g.Fits(link.To.X, link.To.Y, f.opts.Size) {
				consider(link.To)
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
	for buf = buf[:0]; more && len(buf) <= f.area(); c, more = f.Seek(g, c) {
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
