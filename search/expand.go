package search

// expand offers every neighbour of the batch that next returned.
func (t *tree) expand(batch []uint32) {
	g := t.grid
	t.work += len(batch) * workPerNode * oneIf(t.Moves != Four)
	if rows, pitch, table := g.rows, uint(g.pitch), &exitsFrom[t.Moves]; t.Size == 1 {
		for k, i := range batch {
			t.exits[k&(maxBatch-1)] = table[rows.square(uint(i), pitch)%512]
		}
	} else {
		for k, i := range batch {
			t.exits[k] = g.exits(g.cellAt(i), t.Size, t.Moves)
		}
	}
	if passages := t.links || t.oneWay; passages || g.topology == Torus {
		for k, i := range batch {
			if c := g.cellAt(i); g.onSeam(c) || passages && (g.passages.marks[i] != 0 || t.oneWay && t.Inward) {
				t.expandWithCare(c, false)
				t.exits[k] = 0
			}
		}
	}
	t.enqueue(t.relax(batch))
}

// relax lowers the costs of a batch's neighbours, lists those that gain, and counts them.
// It has no branch for each, because whether one gains is too hard for the processor to guess.
func (t *tree) relax(batch []uint32) (n uint) {
	terrain, pitch := t.grid.terrain, uint(t.grid.pitch)
	costs := t.costs[:len(terrain)]
	leave := func(i uint, length Cost) inverted { return costs[i] - inverted(length)*inverted(t.leaving[terrain[i]]) }
	step := func(here inverted, exits directions, d direction, length Cost, to uint) {
		known, offered := costs[to], (here-inverted(length)*inverted(t.entering[terrain[to]]))&inverted(exits.mask(d))
		costs[to], t.gained[uint8(n)], t.arrivals[uint8(n)] = max(known, offered), uint32(to), d
		n += uint(oneIf(offered > known))
	}
	for k, at := range batch {
		i, exits := uint(at), t.exits[k&(maxBatch-1)]
		here := leave(i, Straight)
		step(here, exits, east, Straight, i+1)
		step(here, exits, south, Straight, i+pitch)
		step(here, exits, west, Straight, i-1)
		step(here, exits, north, Straight, i-pitch)
	}
	if t.Moves == Four {
		return n
	}
	for k, at := range batch {
		i, exits := uint(at), t.exits[k&(maxBatch-1)]
		here := leave(i, Diagonal)
		step(here, exits, southEast, Diagonal, i+pitch+1)
		step(here, exits, southWest, Diagonal, i+pitch-1)
		step(here, exits, northWest, Diagonal, i-pitch-1)
		step(here, exits, northEast, Diagonal, i-pitch+1)
	}
	return n
}

// enqueue queues the first n cells that have gained.
func (t *tree) enqueue(n uint) {
	origins, touched, count := t.origins, t.touched[:cap(t.touched)], len(t.touched)
	for k, i := range t.gained[:n] {
		touched[count] = i
		count += oneIf(origins[i] == 0)
		origins[i] = comingBy(t.arrivals[uint8(k)], 1) | queued
	}
	t.touched = touched[:count]
	t.file(t.gained[:n])
}

// expandWithCare is the plain way to expand a cell, which allows for seams, links and
// one-way cells. If even is set, it takes every neighbour for the cheapest and every way for open.
func (t *tree) expandWithCare(c Cell, even bool) {
	g := t.grid
	here, exits := t.cost(c), g.exits(c, t.Size, t.Moves)
	switch {
	case even || !t.oneWay:
	case t.Inward:
		exits = g.waysIn(c, exits)
	default:
		exits &= g.waysOut(c)
	}
	for ; exits != 0; exits = exits.rest() {
		d := exits.first()
		next, _ := g.wrap(d.from(c, 1))
		cost := t.stepCost(c, next, d)
		if even {
			cost = d.length() * Cost(g.lowest)
		}
		t.offer(next, here+cost, comingBy(d, 1))
	}
	if t.links {
		t.takeLinks(c)
	}
}

func (t *tree) takeLinks(c Cell) {
	g := t.grid
	links, first := g.linksAt(c, t.Inward)
	for k := range links {
		if _, far := links[k].ends(t.Inward); g.canTake(&links[k]) && g.Fits(far.X, far.Y, t.Size) {
			t.offer(far, t.cost(c)+links[k].price(), comingBy(byLink, first+k))
		}
	}
}
