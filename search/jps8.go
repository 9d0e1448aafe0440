package search

import (
	"cmp"
	"math/bits"
)

// jumper is jump point search in eight directions: A* that skips the cells where
// nothing can happen. Of the many equally cheap ways across open ground it follows
// only the one that takes its diagonal steps first. Such a way leaves a straight
// line only to go round the end of a wall, so only those cells, the jump points, are queued:
//
//	# # # . .    heading east from a, J is a jump point: the wall beside the line
//	a . j J .    has just ended. An agent that cuts corners turns sooner, at j.
//
// Each jump point sends out a fan for each diagonal that is worth taking from it. To
// make any other cell a jump point does no harm, and that settles the special cases.
// On a vast open map a fan could run on to no purpose, so it ends in jump points some
// way past the goal. It does so too at the cells that take ordinary steps: those on the
// seam of a torus, and the stops. A stop is a box of rough ground (see rough.go), a link's
// mouth, or a cell on which the search may end.
type jumper struct {
	*tree
	rows, columns plane
	fan           fan
	pull          Cost // the cost of every cell
	stepShift     uint // turns a cost into roughly as many steps

	stops            [maxRough + maxGoals + fewLinks]box
	rough, stopCount int // the rough ones come first
}

func (j *jumper) reserve(s *shape) {
	j.rows.reserve(s)
	j.columns.reserve(new(newShape(s.height, s.width, Bounded)))
}

func (j *jumper) start(t *tree, q *query) {
	g := q.grid
	j.tree, j.fan.skip, j.pull = t, oneIf(q.Moves == EightCutCorners), Cost(g.lowest)
	j.stepShift = wholeStep + uint(bits.Len8(g.lowest))
	if j.rows.grid == nil { // beeline may have begun them
		j.rows.start(g, q.Size, false)
	}
	j.columns.start(g, q.Size, true)
	j.fan.rows.open, j.fan.rows.pitch = j.rows.open, j.rows.pitch
	j.fan.columns.open, j.fan.columns.pitch = j.columns.open, j.columns.pitch
	stops := append(j.stops[:0], q.rough...)
	for _, goal := range q.goals[:q.goalCount] {
		stops = append(stops, box{goal, goal})
	}
	for _, link := range q.links {
		stops = append(stops, box{link.From, link.From})
	}
	j.rough, j.stopCount = len(q.rough), len(stops)
}

func (j *jumper) wipe() {
	if j.rows.grid != nil {
		j.tree, j.rows.grid, j.rows.open, j.columns.grid, j.columns.open = nil, nil, nil, nil, nil
		j.fan.rows.open, j.fan.columns.open = nil, nil
	}
}

// jump is expand for jump point search, from the cell at index i.
func (j *jumper) jump(i uint32) {
	g := j.grid
	c, arrival, cost := g.cellAt(i), j.origins[i].direction(), j.costs[i].cost()
	stop := 0
	for stop < j.stopCount && !j.stops[stop].has(c) {
		stop++
	}
	if stop < j.stopCount || g.onSeam(c) {
		j.expandWithCare(c, stop >= j.rough)
		return
	}
	if j.Size > 1 {
		j.rows.cover(c.Y, c.Y)
		j.columns.cover(c.X, c.X)
	}
	fans := worthFanning[j.fan.skip][arrival][j.rows.open.square(uint(i), uint(g.pitch))]
	if fans == 0 {
		j.goStraightOn(c, cost, arrival)
	}
	for ; fans != 0; fans = fans.rest() {
		j.spread(c, int(i), cost, fans.first())
	}
}

// goStraightOn resumes a scan that ended where no wall did. It keeps one line of a fan:
// the rest would end in more such cells, and they in more, until every cell was a jump point.
func (j *jumper) goStraightOn(from Cell, cost Cost, d direction) {
	f := &j.fan
	j.aimFan(from, steps[southEast+d])
	f.most = 1
	_, hits, _ := f.spread()
	j.work += 2 * workPerScan
	for _, h := range f.hits[:hits] {
		if stride := max(int(h.stride)-f.skip, 1); direction(h.column) == d&1 {
			j.offer(d.from(from, stride), cost+Cost(stride)*Straight*j.pull, comingBy(d, stride))
		}
	}
}

// beeline answers a query, and reports true, if nothing stands in the way of
// the shortest route: its diagonal steps, and then its straight ones.
func (j *jumper) beeline(q *query) bool {
	g, c, goal := q.grid, q.from, q.to
	dx, dy := abs(goal.X-c.X), abs(goal.Y-c.Y)
	length, cost := max(dx, dy), Cost(min(dx, dy))*Diagonal+Cost(abs(dx-dy))*Straight
	shorterRound := cost != g.estimate(c, goal, Eight) // over the seam of a torus
	if !q.goalOpen || len(q.links)+len(q.rough) > 0 || shorterRound || length/4 >= q.budget() {
		return false
	}
	j.rows.start(g, q.Size, false)
	path := append(q.result.Path[:0], c)
	for open := j.rows.open; c != goal; {
		step := Cell{cmp.Compare(goal.X, c.X), cmp.Compare(goal.Y, c.Y)}
		j.rows.cover(c.Y, c.Y)
		if i, down := g.index(c.X, c.Y), step.Y*g.pitch; !open.has(i+step.X) || !open.has(i+down) || !open.has(i+step.X+down) {
			q.result.Path = path[:0]
			return false
		}
		c = Cell{c.X + step.X, c.Y + step.Y}
		path = append(path, c)
	}
	q.result.Path, q.result.Cost = path, cost*Cost(g.lowest)
	if q.conclude(arrived, 1+length/4); q.watch != nil {
		q.watch(q.from)
		q.watch(goal)
	}
	return true
}

// worthFanning is by whether the agent cuts corners, how a cell was reached, and the
// 3×3 cells around it: the diagonals that lead where the cell before does not lead as cheaply.
var worthFanning = func() (table [2][byLink + 1][512]directions) {
	for square, fits := range aroundCentre {
		for arrival := range byLink + 1 {
			table[0][arrival][square], table[1][arrival][square] = fansAfter(arrival, fits, false), fansAfter(arrival, fits, true)
		}
	}
	return table
}()

func fansAfter(arrival direction, fits directions, cuts bool) (fans directions) {
	// round adds a diagonal if it leads round the end of a wall, to an open cell.
	round := func(wall, open, diagonal direction) {
		fans |= directions(oneIf(!fits.has(wall) && fits.has(open))) << diagonal
	}
	ahead, right, behind, left := arrival&3, (arrival+1)&3, (arrival+2)&3, (arrival+3)&3
	switch {
	case arrival >= nowhere:
		return 0xf0
	case arrival.diagonal(): // it lies between ahead and right
		if fans = 1 << arrival; cuts { // it may have passed a wall
			round(behind, southEast+right, southEast+right)
			round(left, southEast+left, southEast+left)
		}
	case cuts: // a wall beside it may be about to end
		round(right, southEast+ahead, southEast+ahead)
		round(left, southEast+left, southEast+left)
	default: // a wall beside it may have just ended
		round(southEast+right, right, southEast+ahead)
		round(southEast+behind, left, southEast+left)
	}
	return fans
}

// spread offers the jump points of the fan from a cell, whose index is i.
func (j *jumper) spread(from Cell, i int, cost Cost, d direction) {
	g, f, step := j.grid, &j.fan, steps[d]
	j.aimFan(from, step)
	cells, hits, open := f.spread()
	j.work += 2 * cells * workPerScan
	straight, diagonal, along := Straight*j.pull, Diagonal*j.pull, [2]int{step.X, step.Y * g.pitch}
	ways, turned := [2]direction{east + direction(1-step.X), south + direction(1-step.Y)}, 0
	for _, h := range f.hits[:hits] {
		slant, stride := int(h.slant), max(int(h.stride)-f.skip, 1)
		turn, cost := i+slant*f.rows.next, cost+Cost(slant)*diagonal
		if slant > turned && !j.record(turn, cost, comingBy(d, slant)) {
			return // a way as cheap has been there
		}
		turned = slant
		j.offerAt(turn+stride*along[h.column&1], cost+Cost(stride)*straight, comingBy(ways[h.column&1], stride))
	}
	if last := i + (cells-1)*f.rows.next; open || f.skip != 0 && exitsFrom[EightCutCorners][f.rows.open.square(uint(last), uint(g.pitch))].has(d) {
		j.offerAt(last+f.rows.next, cost+Cost(cells)*Diagonal*j.pull, comingBy(d, cells))
	}
}

// aimFan sets where the fan starts, and how far it may go.
func (j *jumper) aimFan(from, step Cell) {
	g, f := j.grid, &j.fan
	toGoal := Cell{(j.guide.goal.X - from.X) * step.X, (j.guide.goal.Y - from.Y) * step.Y}
	slack := 2 + int(j.queue.level()>>(j.stepShift&63)) // about the length of the path
	most := min(max(min(toGoal.X, toGoal.Y), 0)+2+slack>>3, longestFan)
	rows, columns := &f.rows, &f.columns
	rows.limit, columns.limit = min(max(toGoal.X, most)+slack, MaxSide), min(max(toGoal.Y, most)+slack, MaxSide)
	for k := range j.stops[:j.stopCount] {
		// How many steps ahead the near and the far side of the stop are.
		stop := &j.stops[k]
		x0, x1, y0, y1 := (stop.low.X-from.X)*step.X, (stop.high.X-from.X)*step.X, (stop.low.Y-from.Y)*step.Y, (stop.high.Y-from.Y)*step.Y
		near, far := Cell{min(x0, x1), min(y0, y1)}, Cell{max(x0, x1), max(y0, y1)}
		switch {
		case far.X|far.Y < 0 || min(near.X, near.Y) >= most:
		case near.Y <= 0:
			rows.limit, most = min(rows.limit, near.X), min(most, near.X, far.Y+1)
		case near.X <= 0:
			columns.limit, most = min(columns.limit, near.Y), min(most, near.Y, far.X+1)
		default:
			most = min(near.X, near.Y)
		}
	}
	if g.topology == Torus {
		rows.limit, columns.limit = min(rows.limit, toEdge(from.X, step.X, g.width)), min(columns.limit, toEdge(from.Y, step.Y, g.height))
		most = min(most, rows.limit, columns.limit)
	}
	f.most = most
	rows.first, rows.next, rows.step = j.rows.index(from.X, from.Y), step.X+step.Y*rows.pitch, step.X
	columns.first, columns.next, columns.step = j.columns.index(from.Y, from.X), step.Y+step.X*columns.pitch, step.Y
	if j.Size > 1 {
		far := Cell{from.X + most*step.X, from.Y + most*step.Y}
		j.rows.cover(min(from.Y, far.Y), max(from.Y, far.Y))
		j.columns.cover(min(from.X, far.X), max(from.X, far.X))
	}
}

func toEdge(at, step, side int) int {
	if step > 0 {
		return side - 1 - at
	}
	return at
}

// withoutLoops cuts the loops out of a path, in place. Only the way to the goal is sure
// to be cheapest: the way to another jump point can run past it and turn back.
// This ends the search, as it reuses the tree's memory.
func (t *tree) withoutLoops(path []Cell) []Cell {
	lastVisit := func(c Cell) *origin { return &t.origins[t.grid.index(c.X, c.Y)] }
	for i, c := range path {
		t.record(t.grid.index(c.X, c.Y), 0, 0) // so that it is wiped
		*lastVisit(c) = origin(i)
	}
	kept := path[:0]
	for i := 0; i < len(path); i++ {
		i = int(*lastVisit(path[i]))
		kept = append(kept, path[i])
	}
	return kept
}
