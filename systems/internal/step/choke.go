package step

import (
	"cmp"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

const (
	// chokeWidth is the widest gap that counts as a choke.
	chokeWidth = 4
	// barrierLength is how long each side of it must be. A gap between two lone rocks is easily walked round.
	barrierLength = 3
)

// InChoke reports whether a cell lies in a door, on a bridge or in a corridor.
func (m Model) InChoke(c search.Cell) bool {
	return m.inGap(c, 1, 0) || m.inGap(c, 0, 1) || m.atFenceGap(c)
}

// NearChoke reports whether a mover that stood in a cell would be in a choke, or within a margin of one.
func (m Model) NearChoke(c search.Cell, margin int) bool {
	for near := range m.Cells(geom.Square(c, m.Size).Grown(margin)) {
		if !m.Ground.Blocked(near.X, near.Y) && m.InChoke(near) {
			return true
		}
	}
	return false
}

// OnOneSide reports whether the straight line between two cells crosses no bad ground, and no choke unless the second is in one.
func (m Model) OnOneSide(a, b search.Cell) bool {
	if !m.Ground.LineOfFire(a, b) {
		return false
	}
	dx, dy := m.Offset(a, b)
	steps := m.Apart(a, b)
	for i := range steps {
		if c := (search.Cell{X: a.X + (2*dx*i+cmp.Compare(dx, 0)*steps)/(2*steps), Y: a.Y + (2*dy*i+cmp.Compare(dy, 0)*steps)/(2*steps)}); m.InChoke(c) {
			return m.InChoke(b)
		}
	}
	return true
}

func (m Model) inGap(c search.Cell, dx, dy int) bool {
	after := m.run(c, dx, dy, false, chokeWidth)
	if after == chokeWidth {
		return false
	}
	before := m.run(c, -dx, -dy, false, chokeWidth-after)
	return before+after < chokeWidth &&
		m.inBarrier(search.Cell{X: c.X + dx*(after+1), Y: c.Y + dy*(after+1)}) && m.inBarrier(search.Cell{X: c.X - dx*(before+1), Y: c.Y - dy*(before+1)})
}

func (m Model) inBarrier(c search.Cell) bool {
	length := func(dx, dy int) int {
		return 1 + m.run(c, dx, dy, true, barrierLength) + m.run(c, -dx, -dy, true, barrierLength)
	}
	return length(1, 0) >= barrierLength || length(0, 1) >= barrierLength
}

// run counts the cells in a row beyond c whose ground is blocked, or is not, up to a limit.
func (m Model) run(c search.Cell, dx, dy int, blocked bool, most int) (cells int) {
	for cells < most && m.Ground.Blocked(c.X+dx*(cells+1), c.Y+dy*(cells+1)) == blocked {
		cells++
	}
	return cells
}
