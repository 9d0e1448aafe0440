package search

import (
	"math"
	"math/bits"
	"slices"
)

// Smooth reduces a path, in place, to waypoints that a point can join by
// straight lines, and returns them. Both ends stay. Every new line has
// [Grid.LineOfSight], and enters no cell dearer than the cheapest that it
// bypasses, so the result is never longer or dearer. On a torus each line goes
// the short way round.
//
// No line leaves a cell against its [Grid.Exits]. Both ends of a link stay, and no
// new line joins two cells that an open link joins, so [Grid.Step] tells which
// pairs of waypoints are links.
func (g *Grid) Smooth(path []Cell) []Cell { return g.smooth(path, aPoint) }

// SmoothFor is [Grid.Smooth] for a body size cells wide, where 0 means 1:
// [Grid.Line] allows every new line.
func (g *Grid) SmoothFor(path []Cell, size int) []Cell { return g.smooth(path, g.boundSize(size)) }

// Line reports whether a square body size cells wide, where 0 means 1, can slide
// straight from one cell to another. It may graze a wall but not overlap one, and its
// centre obeys [Grid.Exits]. The cost is the line's length times the mean cost of
// the cells that its centre enters. On a torus the line goes the short way round,
// and is refused where both ways are as short.
func (g *Grid) Line(from, to Cell, size int) (Cost, bool) {
	from, fromInside := g.wrap(from)
	to, toInside := g.wrap(to)
	if !fromInside || !toInside || !g.Fits(from.X, from.Y, size) {
		return 0, false
	}
	line := g.sightLine(from, to)
	over, ok := g.slide(from, line, g.boundSize(size))
	if !ok || over.cells == 0 {
		return 0, ok
	}
	high, low := bits.Mul64(uint64(length(line)), uint64(over.total))
	cost, _ := bits.Div64(high, low, uint64(over.cells))
	return Cost(cost), true
}

// length returns the Euclidean length of an offset. A square root rounds alike on every processor.
func length(line Cell) Cost {
	if abs(line.X) == abs(line.Y) {
		return Cost(abs(line.X)) * Diagonal
	}
	return Cost(math.Sqrt(float64(line.X*line.X+line.Y*line.Y)) * float64(Straight))
}

// aPoint is the size of an agent that has no body.
const aPoint = 0

// smooth draws each line as far along the path as it can. It doubles its reach
// until a line fails, and then halves the gap, so a line of n cells costs n log n.
func (g *Grid) smooth(path []Cell, size int) []Cell {
	kept := min(1, len(path))
	for anchor := 0; anchor < len(path)-1; kept++ {
		good, bad := anchor+1, len(path)
		for good+1 < bad {
			try := min(2*good-anchor, (good+bad)/2)
			if g.canReplace(path[anchor:try+1], size) {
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
func (g *Grid) canReplace(stretch []Cell, size int) bool {
	from, inside := g.wrap(stretch[0])
	to, toInside := g.wrap(stretch[len(stretch)-1])
	if _, linked := g.openLink(from, to); linked || !inside || !toInside {
		return false
	}
	line := g.sightLine(from, to)
	over, ok := g.slide(from, line, size)
	if !ok {
		return false
	}
	if g.lowest == g.highest && g.openLinks == 0 {
		return true
	}
	cheapest, straight, sum := uint8(math.MaxUint8), true, Cell{}
	for i, c := range stretch[1:] {
		if _, linked := g.openLink(stretch[i], c); linked {
			return false
		}
		step := g.sightLine(stretch[i], c)
		bypassed := sighting{cheapest: g.Cost(c.X, c.Y)}
		if max(abs(step.X), abs(step.Y)) > 1 { // the path has lines already
			g.trace(stretch[i], step, &bypassed)
		}
		cheapest = min(cheapest, bypassed.cheapest)
		straight = straight && step.X*line.Y == step.Y*line.X && step.X*line.X+step.Y*line.Y >= 0
		sum = Cell{sum.X + step.X, sum.Y + step.Y}
	}
	return over.dearest <= cheapest || straight && sum == line
}

// sighting is the costs of the cells that a line enters.
type sighting struct {
	cheapest, dearest uint8
	cells, total      int
}

// step adds a step of the line, and reports whether the exits allow it.
func (s *sighting) step(g *Grid, from, to Cell) bool {
	cost := g.Cost(to.X, to.Y)
	s.cheapest, s.dearest, s.cells, s.total = min(s.cheapest, cost), max(s.dearest, cost), s.cells+1, s.total+int(cost)
	return !g.hasOneWay() || g.waysOut(from).has(direction(slices.Index(steps[:], Cell{to.X - from.X, to.Y - from.Y})))
}

// slide is trace for an agent, which has a body and obeys exits.
func (g *Grid) slide(from, line Cell, size int) (over sighting, ok bool) {
	// Whoever follows the waypoints could not tell which way round a tied line goes.
	tiedX, tiedY := g.halfwayRound(line)
	ok = !tiedX && !tiedY && (size == aPoint || g.fitsAlong(from, line, size)) && g.trace(from, line, &over)
	return over, ok
}

// fitsAlong reports whether a body clears the walls all along a line. Between cells
// it covers what it would on each of the up to four around it, so it must fit on
// every cell that the line passes at less than one cell's distance on both axes:
//
//	a x x . .
//	x x x x x    the cells for a line from a to b
//	. . x x b
func (g *Grid) fitsAlong(from, line Cell, size int) bool {
	width, height := abs(line.X), abs(line.Y)
	stepX, stepY := 1-2*oneIf(line.X < 0), 1-2*oneIf(line.Y < 0)
	for row := range height + 1 {
		first, last := 0, width
		if height > 0 { // the x of the line at the rows before and after, rounded outwards
			first, last = max(row-1, 0)*width/height, min(((row+1)*width+height-1)/height, width)
		}
		left := from.X + min(first*stepX, last*stepX) - (size-1)/2
		if !g.isOpen(left, from.Y+row*stepY-(size-1)/2, last-first+size, size) {
			return false
		}
	}
	return true
}
