// Package sight follows straight lines: line of sight, field of view and path smoothing.
package sight

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// IsClear reports whether the line between the centres of two cells touches nothing that stops it.
func (m *Medium) IsClear(from, to layout.Cell) bool {
	g := m.Map
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	if !fromInside || !toInside {
		return false
	}
	line, sees := sightLine(g, from, to), func(line layout.Cell) bool {
		if g.Lattice != layout.Square {
			return m.traceHexes(from, line)
		}
		return m.trace(from, line, nil)
	}
	tiedX, tiedY := halfwayRound(g, line)
	return sees(line) || tiedX && sees(layout.Cell{-line.X, line.Y}) || tiedY && sees(layout.Cell{line.X, -line.Y}) ||
		tiedX && tiedY && sees(layout.Cell{-line.X, -line.Y})
}

// sightLine returns the shortest offset that leads from one cell to another. On hexes it is in doubled coordinates.
func sightLine(g *grid.Map, from, to layout.Cell) layout.Cell {
	from, to = g.Lattice.Doubled(from), g.Lattice.Doubled(to)
	line := layout.Cell{to.X - from.X, to.Y - from.Y}
	if period := g.Period(); g.Topology == layout.Torus {
		line = layout.Cell{hot.Modulo(line.X, period.X), hot.Modulo(line.Y, period.Y)}
		if 2*line.X > period.X {
			line.X -= period.X
		}
		if 2*line.Y > period.Y {
			line.Y -= period.Y
		}
	}
	return line
}

// halfwayRound reports, for each axis, whether the opposite of such an offset leads to the same place.
func halfwayRound(g *grid.Map, offset layout.Cell) (x, y bool) {
	if g.Topology != layout.Torus {
		return false, false
	}
	period := g.Period()
	return 2*hot.Abs(offset.X) == period.X, 2*hot.Abs(offset.Y) == period.Y
}

// trace follows a line from the centre of a cell, one cell border at a time, and reports
// whether it touches nothing between its ends. It tells each step to a sighting, if there is one.
func (m *Medium) trace(at, line layout.Cell, s *lineCosts) bool {
	width, height := hot.Abs(line.X), hot.Abs(line.Y)
	stepX, stepY := hot.Clamp(line.X, -1, 1), hot.Clamp(line.Y, -1, 1)
	end := layout.Cell{at.X + line.X, at.Y + line.Y}
	if s == nil && m.Contains(at.X, at.Y) && m.Contains(end.X, end.Y) {
		if isClear, known := m.skim(m.Index(at.X, at.Y), stepX, stepY*m.Pitch, width, height); known {
			return isClear
		}
	}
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
		case m.stops(m.index(at.X+stepX, at.Y)) || m.stops(m.index(at.X, at.Y+stepY)):
			return false
		default:
			at = layout.Cell{at.X + stepX, at.Y + stepY}
			lead += 2 * (width - height)
		}
		if at != end && m.stops(m.index(at.X, at.Y)) || m.marks != nil && m.parts(left, at) || s != nil && !s.step(m.Map, left, at) {
			return false
		}
	}
	return true
}

// skim is trace by index alone, for a line that crosses no seam. It gives up on meeting a cell that has a mark.
func (m *Medium) skim(i, across, down, width, height int) (isClear, known bool) {
	floor, marks, end := m.floor, m.marks, i+across*width+down*height
	marked := func(i int) bool { return i < len(marks) && marks[i] != 0 }
	if marked(i) {
		return false, false
	}
	for lead := width - height; i != end; {
		switch {
		case lead > 0:
			i, lead = i+across, lead-2*height
		case lead < 0:
			i, lead = i+down, lead+2*width
		case m.stops(i+across) || m.stops(i+down):
			return false, true
		default:
			i, lead = i+across+down, lead+2*(width-height)
		}
		if marked(i) {
			return false, false
		}
		if !floor.Has(i) {
			return i == end, true
		}
	}
	return true, true
}
