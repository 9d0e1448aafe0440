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
	cells, total      int
	wrongWay          bool // it leaves a cell by a side that is no exit
}

// trace follows a line from the centre of a cell, one cell border at a time.
func (g *Grid) trace(at, line Cell) sighting {
	width, height := max(line.X, -line.X), max(line.Y, -line.Y)
	stepX, stepY := min(max(line.X, -1), 1), min(max(line.Y, -1), 1)
	end := Cell{at.X + line.X, at.Y + line.Y}
	s := sighting{cheapest: math.MaxUint8}
	sideways, upOrDown, oneWay := East<<(2*oneIf(line.X < 0)), South<<(2*oneIf(line.Y < 0)), g.hasOneWay()
	// lead is positive if the line leaves this cell sideways, negative if it
	// leaves up or down, and zero if it leaves exactly through the corner.
	for lead := width - height; at != end; {
		if oneWay {
			barred := ^g.Exits(at.X, at.Y)
			s.wrongWay = s.wrongWay || lead >= 0 && barred&sideways != 0 || lead <= 0 && barred&upOrDown != 0
		}
		switch {
		case lead > 0:
			at.X += stepX
			lead -= 2 * height
		case lead < 0:
			at.Y += stepY
			lead += 2 * width
		case g.Blocked(at.X+stepX, at.Y) || g.Blocked(at.X, at.Y+stepY):
			s.cheapest = min(s.cheapest, g.Cost(at.X+stepX, at.Y+stepY)) // a step may cut the corner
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
		s.cells, s.total = s.cells+1, s.total+int(cost)
	}
	s.clear = true
	return s
}
