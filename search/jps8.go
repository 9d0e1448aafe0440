package search

import (
	"cmp"
	"math/bits"
	"slices"
)

// Jump point search is A* that skips the cells where nothing can happen. Of the
// many equally cheap ways across open ground it follows only the one that takes
// its diagonal steps first. Such a way leaves a straight line only to go round
// the end of a wall, so only those cells, the jump points, are queued:
//
//	# # # . .    heading east from a, J is a jump point:
//	a . . J .    the wall beside the line has just ended
//
// On a vast open map a jump could run on to no purpose, so one that has led far
// enough past the goal also ends in a jump point. The cells on the seam of a torus
// are all jump points, and take ordinary steps.

// jump is expand for jump point search.
func (t *tree) jump(c Cell) {
	g, arrival, cost := t.grid, t.origin(c).direction(), t.cost(c)
	if g.onSeam(c) {
		t.expand(c)
		return
	}
	if arrival == nowhere && t.beeline(c) {
		return
	}
	t.slack = 2 + int((cost/t.guide.pull+g.estimate(c, t.guide.goal, Eight))/Straight)
	fits := g.fitsAround(c, 1, Eight)
	for exits := fits & Eight.allowed(fits) & worthTaking(arrival, fits); exits != 0; exits = exits.rest() {
		if d := exits.first(); d.diagonal() {
			t.jumpDiagonally(c, cost, d)
		} else if stride := t.scan(c, d); stride > 0 {
			t.offerJump(c, cost, d, stride)
		}
	}
}

// beeline offers the goal, and reports true, if nothing stands in the way of the shortest route from the start.
func (t *tree) beeline(start Cell) bool {
	g := t.grid
	toward := func(c Cell) direction {
		return direction(slices.Index(steps[:], Cell{cmp.Compare(t.guide.goal.X, c.X), cmp.Compare(t.guide.goal.Y, c.Y)}))
	}
	dx, dy := abs(t.guide.goal.X-start.X), abs(t.guide.goal.Y-start.Y)
	slant, rest := min(dx, dy), abs(dx-dy)
	first, slantCost := toward(start), Cost(slant)*Diagonal
	turn := first.from(start, slant)
	if slantCost+Cost(rest)*Straight != g.estimate(start, t.guide.goal, Eight) || // a torus has a shorter way
		!g.canWalk(start, first, slant) || !g.canWalk(turn, toward(turn), rest) {
		return false
	}
	t.work += (slant + rest) / 2
	if rest == 0 {
		t.offer(turn, slantCost*t.guide.pull, comingBy(first, slant))
	} else {
		t.improve(turn, slantCost*t.guide.pull, first, slant)
		t.offerJump(turn, slantCost*t.guide.pull, toward(turn), rest)
	}
	return true
}

// canWalk reports whether n steps in one direction, all inside the grid, meet no wall and cut no corner.
func (g *Grid) canWalk(from Cell, d direction, n int) bool {
	across, down := steps[d].X, steps[d].Y*g.pitch
	for i := g.index(from.X, from.Y); n > 0; i, n = i+across+down, n-1 {
		if !g.rows.has(i+across) || !g.rows.has(i+down) || !g.rows.has(i+across+down) {
			return false
		}
	}
	return true
}

// worthTaking returns the directions that the cell before this one does not serve as cheaply.
func worthTaking(arrival direction, fits directions) directions {
	if arrival == nowhere {
		return 0xff
	}
	worth := directions(1) << arrival
	if arrival.diagonal() {
		a, b := arrival.sides()
		return worth | 1<<a | 1<<b
	}
	right, behind, left := (arrival+1)&3, (arrival+2)&3, (arrival+3)&3
	if !fits.has(southEast + right) { // a wall on the right has just ended
		worth |= 1<<right | 1<<(southEast+arrival)
	}
	if !fits.has(southEast + behind) { // and on the left
		worth |= 1<<left | 1<<(southEast+left)
	}
	return worth
}

func (t *tree) offerJump(from Cell, cost Cost, d direction, stride int) {
	t.offer(d.from(from, stride), cost+Cost(stride)*Straight*t.guide.pull, comingBy(d, stride))
}

// jumpDiagonally walks from c, whose first step is known to be open, and offers
// the jump points in line with each cell on the way.
func (t *tree) jumpDiagonally(c Cell, cost Cost, d direction) {
	g := t.grid
	a, b := d.sides()
	longest := max(0, min((t.guide.goal.X-c.X)*steps[d].X, (t.guide.goal.Y-c.Y)*steps[d].Y)) + 1 + t.slack/32
	for stride := 1; ; stride++ {
		c, cost = d.from(c, 1), cost+Diagonal*t.guide.pull
		if c == t.guide.goal || stride == longest || g.onSeam(c) {
			t.offer(c, cost, comingBy(d, stride))
			return
		}
		if alongA, alongB := t.scan(c, a), t.scan(c, b); alongA|alongB != 0 {
			if !t.improve(c, cost, d, stride) {
				return
			}
			if alongA > 0 {
				t.offerJump(c, cost, a, alongA)
			}
			if alongB > 0 {
				t.offerJump(c, cost, b, alongB)
			}
		}
		if !g.canWalk(c, d, 1) {
			return
		}
	}
}

// scan returns how many steps from c the next jump point lies in a straight
// direction, or 0 if a wall comes first.
func (t *tree) scan(c Cell, d direction) int {
	t.work += workPerScan
	g, goal := t.grid, t.guide.goal
	open, layout := g.rows, &g.shape
	if d == south || d == north { // a column is a row of the transposed grid
		open, layout, c, goal = g.columns, &g.transposed, Cell{c.Y, c.X}, Cell{goal.Y, goal.X}
	}
	var stride, toGoal, toEdge int
	var wall bool
	if i := layout.index(c.X, c.Y); d == east || d == south {
		toGoal, toEdge = goal.X-c.X, layout.width-1-c.X
		stride, wall = open.scanUp(i, layout.pitch, max(toGoal, 0)+t.slack)
	} else {
		toGoal, toEdge = c.X-goal.X, c.X
		stride, wall = open.scanDown(i, layout.pitch, max(toGoal, 0)+t.slack)
	}
	switch {
	case goal.Y == c.Y && 0 < toGoal && toGoal < stride:
		return toGoal
	case g.topology == Torus && stride > toEdge:
		return toEdge
	case wall:
		return 0
	}
	return stride
}

// scanUp returns the distance from index i up to the first wall, or the first
// cell beside which a wall has just ended. It examines 56 cells at a time, and
// returns longest once it has passed that many.
func (b bitmap) scanUp(i, pitch, longest int) (stride int, wall bool) {
	ahead := ^uint64(1) << (i & 7)
	for at := i >> 3; at<<3 < i+longest; at, ahead = at+windowCells/8, ^firstRow {
		above, line, below := b.word(at-pitch>>3), b.word(at), b.word(at+pitch>>3)
		if stops := (above&^(above<<1) | below&^(below<<1) | ^line) & ahead; stops != 0 {
			bit := bits.TrailingZeros64(stops)
			return at<<3 + bit - i, line>>(bit&63)&1 == 0
		}
	}
	return longest, false
}

// scanDown is scanUp in a mirror.
func (b bitmap) scanDown(i, pitch, longest int) (stride int, wall bool) {
	ahead := lowBits(windowCells + i&7)
	for at := (i - windowCells) >> 3; at<<3+windowCells+8 > i-longest; at, ahead = at-windowCells/8, lowBits(windowCells) {
		above, line, below := b.word(at-pitch>>3), b.word(at), b.word(at+pitch>>3)
		if stops := (above&^(above>>1) | below&^(below>>1) | ^line) & ahead; stops != 0 {
			bit := bits.Len64(stops) - 1
			return i - at<<3 - bit, line>>(bit&63)&1 == 0
		}
	}
	return longest, false
}

// withoutLoops cuts the loops out of a path, in place, and returns its new cost.
// Only the way to the goal is sure to be cheapest: the way to another jump point
// can run past it and turn back. This ends the search, as it reuses the nodes.
func (t *tree) withoutLoops(path []Cell) ([]Cell, Cost) {
	for i, c := range path {
		t.origins[t.grid.index(c.X, c.Y)] = origin(i) // the last visit
	}
	kept, cost := path[:1], Cost(0)
	for i := int(t.origin(path[0])) + 1; i < len(path); i = int(t.origin(path[i])) + 1 {
		cost += t.guide.pull * t.grid.estimate(kept[len(kept)-1], path[i], Eight)
		kept = append(kept, path[i])
	}
	return kept, cost
}

// improve records a way to a cell that a jump passes, and reports whether it is the cheapest yet.
func (t *tree) improve(c Cell, cost Cost, d direction, stride int) bool {
	i := t.grid.index(c.X, c.Y)
	if invert(cost) <= t.costs[i] {
		return false
	}
	t.record(i, cost, comingBy(d, stride))
	return true
}
