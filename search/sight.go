package search

import "math"

// LineOfSight reports whether the straight line between the centres of two
// cells touches no wall, not even at a corner. The ends themselves may be
// walls, and their order does not matter. On a torus the line goes the short
// way round, or either way where both are equally short.
func (g *Grid) LineOfSight(from, to Cell) bool {
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	if !fromInside || !toInside {
		return false
	}
	line := g.sightLine(from, to)
	tiedX, tiedY := g.halfwayRound(line)
	return g.trace(from, line).clear ||
		tiedX && g.trace(from, Cell{-line.X, line.Y}).clear ||
		tiedY && g.trace(from, Cell{line.X, -line.Y}).clear ||
		tiedX && tiedY && g.trace(from, Cell{-line.X, -line.Y}).clear
}

// Smooth reduces a path, in place, to waypoints that a point can join by
// straight lines, and returns them. Both ends stay. Every new line has
// [Grid.LineOfSight], and enters no cell dearer than the cheapest that it
// bypasses, so the result is never longer or dearer. On a torus each line goes
// the short way round.
func (g *Grid) Smooth(path []Cell) []Cell {
	if len(path) < 3 {
		return path
	}
	kept := 1
	anchor := path[0]
	soFar := g.sightLine(anchor, path[1])
	cheapest := g.trace(anchor, soFar).cheapest
	for i := 1; i < len(path)-1; i++ {
		step, shortcut := g.sightLine(path[i], path[i+1]), g.sightLine(anchor, path[i+1])
		stepCost := g.trace(path[i], step).cheapest
		cheapest = min(cheapest, stepCost)

		// Whoever follows the waypoints could not tell which way round a tied line goes.
		tiedX, tiedY := g.halfwayRound(shortcut)
		over := g.trace(anchor, shortcut)
		if over.clear && !tiedX && !tiedY && (over.dearest <= cheapest || extendsLine(soFar, step, shortcut)) {
			soFar = shortcut
			continue
		}
		anchor, soFar, cheapest = path[i], step, stepCost
		path[kept] = anchor
		kept++
	}
	path[kept] = path[len(path)-1]
	return path[:kept+1]
}

// extendsLine reports whether whole is first, then second in the same direction.
func extendsLine(first, second, whole Cell) bool {
	return whole == Cell{first.X + second.X, first.Y + second.Y} &&
		first.X*second.Y == first.Y*second.X && first.X*second.X+first.Y*second.Y >= 0
}

// sightLine returns the shortest offset that leads from one cell to another.
func (g *Grid) sightLine(from, to Cell) Cell {
	line := Cell{to.X - from.X, to.Y - from.Y}
	if g.Topology() == Torus {
		line, _ = g.Wrap(line)
		if 2*line.X > g.Width() {
			line.X -= g.Width()
		}
		if 2*line.Y > g.Height() {
			line.Y -= g.Height()
		}
	}
	return line
}

// halfwayRound reports, for each axis, whether the opposite offset leads to the same place.
func (g *Grid) halfwayRound(offset Cell) (x, y bool) {
	if g.Topology() != Torus {
		return false, false
	}
	return 2*max(offset.X, -offset.X) == g.Width(), 2*max(offset.Y, -offset.Y) == g.Height()
}

// sighting is what lies along a line.
type sighting struct {
	clear bool
	// The costs of the cells that the line enters, as far as it is clear.
	cheapest, dearest uint8
}

// trace follows a line from the centre of a cell, one cell border at a time.
func (g *Grid) trace(at, line Cell) sighting {
	width, height := max(line.X, -line.X), max(line.Y, -line.Y)
	stepX, stepY := min(max(line.X, -1), 1), min(max(line.Y, -1), 1)
	end := Cell{at.X + line.X, at.Y + line.Y}
	s := sighting{cheapest: math.MaxUint8}
	// lead is positive if the line leaves this cell sideways, negative if it
	// leaves up or down, and zero if it leaves exactly through the corner.
	for lead := width - height; at != end; {
		switch {
		case lead > 0:
			at.X += stepX
			lead -= 2 * height
		case lead < 0:
			at.Y += stepY
			lead += 2 * width
		case g.Blocked(at.X+stepX, at.Y) || g.Blocked(at.X, at.Y+stepY):
			return s
		default:
			at = Cell{at.X + stepX, at.Y + stepY}
			lead += 2 * (width - height)
		}
		if at != end && g.Blocked(at.X, at.Y) {
			return s
		}
		cost := g.Cost(at.X, at.Y)
		s.cheapest, s.dearest = min(s.cheapest, cost), max(s.dearest, cost)
	}
	s.clear = true
	return s
}
