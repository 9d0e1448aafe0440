package search

import "slices"

// Edit says where a map is changing: see [Grid.OnEdit].
type Edit struct {
	Kind EditKind
	// Cell is the cell that changes, or the one that a link leads from. To is the link's far end, or the cell across a border.
	Cell, To Cell
	// Done is false just before the change, and true just after it.
	Done bool
}

// EditKind is what an [Edit] changes.
type EditKind uint8

const (
	// CellEdit changes a cell's wall, terrain, exits, zones or door.
	CellEdit EditKind = iota
	// LinkEdit adds, changes or removes a link.
	LinkEdit
	// GridEdit may change everything: it is [Grid.SetTopology], [Grid.SetLayout], [Workspace.Maze] or [Workspace.Cave],
	// or [Grid.CopyFrom] or [Grid.SetClass] on the map itself.
	GridEdit
	// BorderEdit changes the [Border] between Cell and To.
	BorderEdit
	// SightEdit changes a cell's [Opacity], or swings its [Door] between shut and ajar.
	SightEdit
)

// OnEdit has the map call observe before and after each edit that changes it, be that through g
// or through a view. Use it to keep something of your own in step. Observe may read the map but
// not edit it. Observers are called in the order in which they were added, each until its stop
// is called. Clones do not inherit them.
func (g *Grid) OnEdit(observe func(Edit)) (stop func()) {
	m := g.origin()
	if observe != nil {
		m.observers, m.hasDependents = append(m.observers, &observe), true
	}
	return func() {
		// Cloned, as an edit may be going through the list.
		m.observers = slices.DeleteFunc(slices.Clone(m.observers), func(o *func(Edit)) bool { return o == &observe })
	}
}

func (g *Grid) announce(kind EditKind, c, to Cell, done bool) {
	if done && kind != GridEdit && kind != SightEdit {
		g.editIndexes(c, to)
	}
	g.tellObservers(Edit{kind, c, to, done})
}

func (g *Grid) tellObservers(e Edit) {
	for _, observe := range g.origin().observers {
		(*observe)(e)
	}
}

// announceWhole tells of a GridEdit. To a view alone, that is no edit of the map.
func (g *Grid) announceWhole(done bool) {
	if done {
		g.resetIndexes()
	}
	if g.source == nil {
		g.announce(GridEdit, Cell{}, Cell{}, done)
	}
}
