package search

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// MaxSide is the greatest width or height of a [Grid].
const MaxSide = layout.MaxSide // 8192

// Cell is a position on a grid. X grows to the right and Y downwards.
type Cell = struct{ X, Y int }

// Topology says what lies past the edge of a grid.
type Topology = layout.Topology

const (
	// Bounded grids are walled in: outside cells read as blocked and ignore writes.
	Bounded Topology = layout.Bounded
	// Torus grids join opposite edges: every coordinate is wrapped.
	Torus Topology = layout.Torus
)

// Moves says which steps an agent may take. The plain numbers 4 and 8 mean
// [Four] and [Eight], and any other unnamed value means Eight. On hexes all mean the six sides.
type Moves = grid.Moves

const (
	// Four allows steps along the axes.
	Four Moves = grid.Four
	// Eight adds diagonal steps that have both cells beside them open.
	Eight Moves = grid.Eight
	// EightCutCorners adds diagonal steps past one wall, but never between two.
	EightCutCorners Moves = grid.EightCutCorners
)
