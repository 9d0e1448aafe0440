package search

import "github.com/hud-asteroids/engine/search/internal/region"

// Reach says whether there is a way between two cells, with no search, on a map that keeps changing.
//
// Its first answer reads the whole map, and takes 5 bytes a cell. From then on it follows the grid's edits by itself,
// each at a cost in proportion to the smaller side of what it cuts or joins. A question counts as a write to the Reach.
type Reach struct {
	index
	parts region.Reach
}

// NewReach returns the Reach of a kind of agent. The call counts as a write to its grid.
func NewReach(m Mover) *Reach {
	r := new(Reach)
	r.index = index{edited: r.parts.Edited, reset: func() { r.parts.Reset(m.Grid.m.NewMover(m.Moves, m.Size)) }}
	m.Grid.addIndex(&r.index)
	return r
}

// Connects reports whether [Workspace.Path] would find a way from one cell to another. It takes constant time where the
// agent can walk there and back. Otherwise it looks at the links and one-way cells, once for each start and edit.
func (r *Reach) Connects(from, to Cell) bool { return r.parts.Connects(from, to) }
