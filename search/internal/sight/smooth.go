package sight

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Line returns the cost of a straight line, and whether a body can slide along it.
func Line(g *grid.Map, from, to layout.Cell, size int) (grid.Cost, bool) {
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	if !fromInside || !toInside || !g.Fits(from.X, from.Y, size) {
		return 0, false
	}
	line := sightLine(g, from, to)
	over, ok := slide(g, from, line, g.BoundSize(size))
	if !ok || over.cells == 0 {
		return 0, ok
	}
	high, low := bits.Mul64(uint64(length(line)), uint64(over.total))
	cost, _ := bits.Div64(high, low, uint64(over.cells))
	return grid.Cost(cost), true
}

// length returns the Euclidean length of an offset. A square root rounds alike on every processor.
func length(line layout.Cell) grid.Cost {
	if hot.Abs(line.X) == hot.Abs(line.Y) {
		return grid.Cost(hot.Abs(line.X)) * grid.Diagonal
	}
	return grid.Cost(math.Sqrt(float64(line.X*line.X+line.Y*line.Y)) * float64(grid.Straight))
}

// APoint is the size of an agent that has no body.
const APoint = 0

// Smooth draws each line as far along the path as it can. It doubles its reach
// until a line fails, and then halves the gap, so a line of n cells costs n log n.
func Smooth(g *grid.Map, path []layout.Cell, size int) []layout.Cell {
	kept := min(1, len(path))
	for anchor := 0; anchor < len(path)-1; kept++ {
		good, bad := anchor+1, len(path)
		for good+1 < bad {
			try := min(2*good-anchor, (good+bad)/2)
			if canReplace(g, path[anchor:try+1], size) {
				good = try
			} else {
				bad = try
			}
		}
		anchor, path[kept] = good, path[good]
	}
	return path[:kept]
}

// canReplace reports whether one line can stand for a stretch of a path.
func canReplace(g *grid.Map, stretch []layout.Cell, size int) bool {
	from, inside := g.Wrap(stretch[0])
	to, toInside := g.Wrap(stretch[len(stretch)-1])
	if g.OpenLink(from, to) != nil || !inside || !toInside {
		return false
	}
	line := sightLine(g, from, to)
	over, ok := slide(g, from, line, size)
	if !ok {
		return false
	}
	if g.Lowest == g.Highest && g.OpenLinks == 0 {
		return true
	}
	cheapest, straight, sum := uint8(math.MaxUint8), true, layout.Cell{}
	for i, c := range stretch[1:] {
		if g.OpenLink(stretch[i], c) != nil {
			return false
		}
		step := sightLine(g, stretch[i], c)
		bypassed := lineCosts{cheapest: g.CostOf(c.X, c.Y)}
		if max(hot.Abs(step.X), hot.Abs(step.Y)) > 1 { // the path has lines already
			new(Solid(g)).trace(stretch[i], step, &bypassed)
		}
		cheapest = min(cheapest, bypassed.cheapest)
		straight = straight && step.X*line.Y == step.Y*line.X && step.X*line.X+step.Y*line.Y >= 0
		sum = layout.Cell{sum.X + step.X, sum.Y + step.Y}
	}
	return over.dearest <= cheapest || straight && sum == line
}

// lineCosts is the costs of the cells that a line enters.
type lineCosts struct {
	cheapest, dearest uint8
	cells, total      int
}

// step adds a step of the line, and reports whether the exits allow it.
func (s *lineCosts) step(g *grid.Map, from, to layout.Cell) bool {
	cost := g.CostOf(to.X, to.Y)
	s.cheapest, s.dearest, s.cells, s.total = min(s.cheapest, cost), max(s.dearest, cost), s.cells+1, s.total+int(cost)
	return !g.HasOneWay() || g.WaysOut(from).Has(grid.Direction(slices.Index(grid.Steps[:], layout.Cell{to.X - from.X, to.Y - from.Y})))
}

// slide is trace for an agent, which has a body and obeys exits.
func slide(g *grid.Map, from, line layout.Cell, size int) (over lineCosts, ok bool) {
	// Whoever follows the waypoints could not tell which way round a tied line goes.
	tiedX, tiedY := halfwayRound(g, line)
	ok = !tiedX && !tiedY && (size == APoint || fitsAlong(g, from, line, size) && !meetsFence(g, from, line, size)) && new(Solid(g)).trace(from, line, &over)
	return over, ok
}

// fitsAlong reports whether a body clears the walls all along a line. Between cells
// it covers what it would on each of the up to four around it, so it must fit on
// every cell that the line passes at less than one cell's distance on both axes:
//
//	a x x . .
//	x x x x x    the cells for a line from a to b
//	. . x x b
func fitsAlong(g *grid.Map, from, line layout.Cell, size int) bool {
	width, height := hot.Abs(line.X), hot.Abs(line.Y)
	stepX, stepY := 1-2*hot.OneIf(line.X < 0), 1-2*hot.OneIf(line.Y < 0)
	for row := range height + 1 {
		first, last := 0, width
		if height > 0 { // the x of the line at the rows before and after, rounded outwards
			first, last = max(row-1, 0)*width/height, min(((row+1)*width+height-1)/height, width)
		}
		left := from.X + min(first*stepX, last*stepX) - (size-1)/2
		if !g.IsOpen(left, from.Y+row*stepY-(size-1)/2, last-first+size, size) {
			return false
		}
	}
	return true
}

// meetsFence reports whether a body overlaps a fence anywhere along a line. On its way from one row to
// the next it covers the rectangle round all the cells between which it then is.
func meetsFence(g *grid.Map, from, line layout.Cell, size int) bool {
	width, height := hot.Abs(line.X), hot.Abs(line.Y)
	stepX, stepY := hot.Clamp(line.X, -1, 1), hot.Clamp(line.Y, -1, 1)
	for row, rows := 0, max(height, 1); row < rows && g.HasFences(); row++ {
		first, last := row*width/rows, ((row+1)*width+rows-1)/rows
		left, top := from.X+min(first*stepX, last*stepX), from.Y+min(row*stepY, (row+1)*stepY)
		if g.FenceWithin(left-(size-1)/2, top-(size-1)/2, last-first+size, hot.Abs(stepY)+size) {
			return true
		}
	}
	return false
}
