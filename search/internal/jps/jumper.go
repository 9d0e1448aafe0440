// Package jps is jump point search over ground of uniform cost: [Jumper] in eight directions, and [Runs] in four.
package jps

import (
	"cmp"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// Jumper is jump point search in eight directions: A* that skips the cells where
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
// seam of a torus, and the stops. A stop is a box in which real costs are paid, a link's
// mouth, or a cell on which the search may end.
type Jumper struct {
	*astar.Tree
	rows, columns plane
	fan           fan
	goal          layout.Cell
	cellCost      grid.Cost // the cost of every cell
	stepShift     uint      // turns a cost into roughly as many steps

	stops               [MaxBoxes + query.MaxGoals + query.FewLinks]layout.Box
	boxCount, stopCount int // the boxes of real costs come first
}

// Reserve makes room for a grid.
func (j *Jumper) Reserve(s *layout.Shape) {
	j.rows.reserve(s)
	j.columns.reserve(new(layout.NewShape(s.Height, s.Width, layout.Bounded)))
}

func (j *Jumper) start(t *astar.Tree, q *query.Query, boxes []layout.Box) {
	g := q.Grid
	j.goal = q.To
	j.Tree, j.fan.skip, j.cellCost = t, hot.OneIf(q.Moves == grid.EightCutCorners), grid.Cost(q.Lowest)
	j.stepShift = queue.WholeStep + uint(bits.Len8(q.Lowest))
	if j.rows.grid == nil { // straightLine may have begun them
		j.rows.start(g, q.Size, false)
	}
	j.columns.start(g, q.Size, true)
	j.fan.rows.open, j.fan.rows.pitch = j.rows.open, j.rows.Pitch
	j.fan.columns.open, j.fan.columns.pitch = j.columns.open, j.columns.Pitch
	stops := append(j.stops[:0], boxes...)
	for _, goal := range q.Goals[:q.GoalCount] {
		stops = append(stops, layout.Box{Low: goal, High: goal})
	}
	for _, link := range q.Links {
		stops = append(stops, layout.Box{Low: link.From, High: link.From})
	}
	j.boxCount, j.stopCount = len(boxes), len(stops)
}

// Wipe forgets the last search, and lets go of the map.
func (j *Jumper) Wipe() {
	if j.rows.grid != nil {
		j.Tree, j.rows.grid, j.rows.open, j.columns.grid, j.columns.open = nil, nil, nil, nil, nil
		j.fan.rows.open, j.fan.columns.open = nil, nil
	}
}

// MaxBoxes is the most boxes that a search takes. Past that A* is the better bet.
const MaxBoxes = 24

// Path answers a query as if every cell had the lowest cost, every exit and no fence, except within some boxes.
func (j *Jumper) Path(q *query.Query, a *query.Answer, t *astar.Tree, h *astar.Hints, boxes []layout.Box) {
	if len(boxes) == 0 && j.straightLine(q, a) {
		return
	}
	t.Aim(q, h)
	j.start(t, q, boxes)
	best, how := t.Search(q, q.Budget(a), j.jump)
	if !q.Conclude(a, how, best.Cell, t.Work) {
		return
	}
	a.Path, _ = t.AppendPath(a.Path, best.Cell)
	if a.Cost = t.Cost(best.Cell); how != query.Arrived {
		a.Path = t.WithoutLoops(a.Path)
		_, a.Cost = q.Walkable(a.Path)
	}
}

// jump is expand for jump point search, from the cell at index i.
func (j *Jumper) jump(i uint32) {
	g := j.Grid
	c := g.CellAt(i)
	cost, arrival := j.Reached(i)
	stop := 0
	for stop < j.stopCount && !j.stops[stop].Has(c) {
		stop++
	}
	if stop < j.stopCount || g.OnSeam(c) {
		j.ExpandSlowly(c, stop >= j.boxCount)
		return
	}
	if j.Size > 1 {
		j.rows.cover(c.Y, c.Y)
		j.columns.cover(c.X, c.X)
	}
	fans := worthFanning[j.fan.skip][arrival][j.rows.open.Square(uint(i), uint(g.Pitch))]
	if fans == 0 {
		j.goStraightOn(c, cost, arrival)
	}
	for ; fans != 0; fans = fans.Rest() {
		j.spread(c, int(i), cost, fans.First())
	}
}

// goStraightOn resumes a scan that ended where no wall did. It keeps one line of a fan:
// the rest would end in more such cells, and they in more, until every cell was a jump point.
func (j *Jumper) goStraightOn(from layout.Cell, cost grid.Cost, d grid.Direction) {
	f := &j.fan
	j.aimFan(from, grid.Steps[grid.SouthEast+d])
	f.most = 1
	_, hits, _ := f.spread()
	j.Work += 2 * query.WorkPerScan
	for _, h := range f.hits[:hits] {
		if stride := max(int(h.stride)-f.skip, 1); grid.Direction(h.column) == d&1 {
			j.Offer(d.From(from, stride), cost+grid.Cost(stride)*grid.Straight*j.cellCost, astar.ComingBy(d, stride))
		}
	}
}

// straightLine answers a query, and reports true, if nothing stands in the way of
// the shortest route: its diagonal steps, and then its straight ones.
func (j *Jumper) straightLine(q *query.Query, a *query.Answer) bool {
	g, c, goal := q.Grid, q.From, q.To
	dx, dy := hot.Abs(goal.X-c.X), hot.Abs(goal.Y-c.Y)
	length, cost := max(dx, dy), grid.Cost(min(dx, dy))*grid.Diagonal+grid.Cost(hot.Abs(dx-dy))*grid.Straight
	shorterRound := cost != g.Estimate(c, goal, grid.Eight) // over the seam of a torus
	if !q.GoalOpen || len(q.Links) > 0 || shorterRound || length/4 >= q.Budget(a) {
		return false
	}
	j.rows.start(g, q.Size, false)
	path := append(a.Path[:0], c)
	for open := j.rows.open; c != goal; {
		step := layout.Cell{cmp.Compare(goal.X, c.X), cmp.Compare(goal.Y, c.Y)}
		j.rows.cover(c.Y, c.Y)
		if i, down := g.Index(c.X, c.Y), step.Y*g.Pitch; !open.Has(i+step.X) || !open.Has(i+down) || !open.Has(i+step.X+down) {
			a.Path = path[:0]
			return false
		}
		c = layout.Cell{c.X + step.X, c.Y + step.Y}
		path = append(path, c)
	}
	q.Conclude(a, query.Arrived, goal, 1+length/4)
	if a.Path, a.Cost = path, cost*grid.Cost(q.Lowest); q.Watch != nil {
		q.Watch(q.From)
		q.Watch(goal)
	}
	return true
}

// worthFanning is by whether the agent cuts corners, how a cell was reached, and the
// 3×3 cells around it: the diagonals that lead where the cell before does not lead as cheaply.
var worthFanning = func() (table [2][grid.ByLink + 1][512]grid.Directions) {
	for square, fits := range grid.AroundCentre {
		for arrival := range grid.ByLink + 1 {
			table[0][arrival][square], table[1][arrival][square] = fansAfter(arrival, fits, false), fansAfter(arrival, fits, true)
		}
	}
	return table
}()

func fansAfter(arrival grid.Direction, fits grid.Directions, cuts bool) (fans grid.Directions) {
	// round adds a diagonal if it leads round the end of a wall, to an open cell.
	round := func(wall, open, diagonal grid.Direction) {
		fans |= grid.Directions(hot.OneIf(!fits.Has(wall) && fits.Has(open))) << diagonal
	}
	ahead, right, behind, left := arrival&3, (arrival+1)&3, (arrival+2)&3, (arrival+3)&3
	switch {
	case arrival >= grid.Nowhere:
		return 0xf0
	case arrival.Diagonal(): // it lies between ahead and right
		if fans = 1 << arrival; cuts { // it may have passed a wall
			round(behind, grid.SouthEast+right, grid.SouthEast+right)
			round(left, grid.SouthEast+left, grid.SouthEast+left)
		}
	case cuts: // a wall beside it may be about to end
		round(right, grid.SouthEast+ahead, grid.SouthEast+ahead)
		round(left, grid.SouthEast+left, grid.SouthEast+left)
	default: // a wall beside it may have just ended
		round(grid.SouthEast+right, right, grid.SouthEast+ahead)
		round(grid.SouthEast+behind, left, grid.SouthEast+left)
	}
	return fans
}

// spread offers the jump points of the fan from a cell, whose index is i.
func (j *Jumper) spread(from layout.Cell, i int, cost grid.Cost, d grid.Direction) {
	g, f, step := j.Grid, &j.fan, grid.Steps[d]
	j.aimFan(from, step)
	cells, hits, open := f.spread()
	j.Work += 2 * cells * query.WorkPerScan
	straight, diagonal, along := grid.Straight*j.cellCost, grid.Diagonal*j.cellCost, [2]int{step.X, step.Y * g.Pitch}
	ways, turned := [2]grid.Direction{grid.East + grid.Direction(1-step.X), grid.South + grid.Direction(1-step.Y)}, 0
	for _, h := range f.hits[:hits] {
		slant, stride := int(h.slant), max(int(h.stride)-f.skip, 1)
		turn, cost := i+slant*f.rows.next, cost+grid.Cost(slant)*diagonal
		if slant > turned && !j.Record(turn, cost, astar.ComingBy(d, slant)) {
			return // a way as cheap has been there
		}
		turned = slant
		j.OfferAt(turn+stride*along[h.column&1], cost+grid.Cost(stride)*straight, astar.ComingBy(ways[h.column&1], stride))
	}
	if last := i + (cells-1)*f.rows.next; open || f.skip != 0 && grid.ExitsFrom[grid.EightCutCorners][f.rows.open.Square(uint(last), uint(g.Pitch))].Has(d) {
		j.OfferAt(last+f.rows.next, cost+grid.Cost(cells)*grid.Diagonal*j.cellCost, astar.ComingBy(d, cells))
	}
}

// aimFan sets where the fan starts, and how far it may go.
func (j *Jumper) aimFan(from, step layout.Cell) {
	g, f := j.Grid, &j.fan
	toGoal := layout.Cell{(j.goal.X - from.X) * step.X, (j.goal.Y - from.Y) * step.Y}
	slack := 2 + int(j.Queue.Level()>>(j.stepShift&63)) // about the length of the path
	most := min(max(min(toGoal.X, toGoal.Y), 0)+2+slack>>3, longestFan)
	rows, columns := &f.rows, &f.columns
	rows.limit, columns.limit = min(max(toGoal.X, most)+slack, layout.MaxSide), min(max(toGoal.Y, most)+slack, layout.MaxSide)
	for k := range j.stops[:j.stopCount] {
		// How many steps ahead the near and the far side of the stop are.
		stop := &j.stops[k]
		x0, x1, y0, y1 := (stop.Low.X-from.X)*step.X, (stop.High.X-from.X)*step.X, (stop.Low.Y-from.Y)*step.Y, (stop.High.Y-from.Y)*step.Y
		near, far := layout.Cell{min(x0, x1), min(y0, y1)}, layout.Cell{max(x0, x1), max(y0, y1)}
		switch {
		case far.X|far.Y|(most-1-min(near.X, near.Y)) < 0: // behind or beyond the fan, in one branch that is easy to guess
		case near.Y <= 0:
			rows.limit, most = min(rows.limit, near.X), min(most, near.X, far.Y+1)
		case near.X <= 0:
			columns.limit, most = min(columns.limit, near.Y), min(most, near.Y, far.X+1)
		default:
			most = min(near.X, near.Y)
		}
	}
	if g.Topology == layout.Torus {
		rows.limit, columns.limit = min(rows.limit, toEdge(from.X, step.X, g.Width)), min(columns.limit, toEdge(from.Y, step.Y, g.Height))
		most = min(most, rows.limit, columns.limit)
	}
	f.most = most
	rows.first, rows.next, rows.step = j.rows.Index(from.X, from.Y), step.X+step.Y*rows.pitch, step.X
	columns.first, columns.next, columns.step = j.columns.Index(from.Y, from.X), step.Y+step.X*columns.pitch, step.Y
	if j.Size > 1 {
		far := layout.Cell{from.X + most*step.X, from.Y + most*step.Y}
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
