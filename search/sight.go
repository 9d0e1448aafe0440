package search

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
	sees := func(line Cell) bool { return g.trace(from, line, nil) }
	return sees(line) || tiedX && sees(Cell{-line.X, line.Y}) || tiedY && sees(Cell{line.X, -line.Y}) ||
		tiedX && tiedY && sees(Cell{-line.X, -line.Y})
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

// trace follows a line from the centre of a cell, one cell border at a time, and reports
// whether it touches no wall between its ends. It tells each step to a sighting, if there is one.
func (g *Grid) trace(at, line Cell, s *sighting) bool {
	width, height := max(line.X, -line.X), max(line.Y, -line.Y)
	stepX, stepY := min(max(line.X, -1), 1), min(max(line.Y, -1), 1)
	end := Cell{at.X + line.X, at.Y + line.Y}
	// lead is positive if the line leaves this cell sideways, negative if it
	// leaves up or down, and zero if it leaves exactly through the corner.
	for lead := width - height; at != end; {
		left := at
		switch {
		case lead > 0:
			at.X += stepX
			lead -= 2 * height
		case lead < 0:
			at.Y += stepY
			lead += 2 * width
		case g.Blocked(at.X+stepX, at.Y) || g.Blocked(at.X, at.Y+stepY):
			return false
		default:
			at = Cell{at.X + stepX, at.Y + stepY}
			lead += 2 * (width - height)
		}
		if at != end && g.Blocked(at.X, at.Y) || s != nil && !s.step(g, left, at) {
			return false
		}
	}
	return true
}
