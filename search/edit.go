package search

// Edit says where a map is changing: see [Grid.OnEdit].
type Edit struct {
	Kind EditKind
	// Cell is the cell that changes, or the one that a link leads from. To is the link's far end.
	Cell, To Cell
	// Done is false just before the change, and true just after it.
	Done bool
}

// EditKind is what an [Edit] changes.
type EditKind uint8

const (
	// CellEdit changes a cell's wall, terrain or exits.
	CellEdit EditKind = iota
	// LinkEdit adds, changes or removes a link.
	LinkEdit
	// GridEdit may change everything: it is [Grid.SetTopology], [Workspace.Maze] or [Workspace.Cave],
	// or [Grid.CopyFrom] or [Grid.SetClass] on the map itself.
	GridEdit
)

// OnEdit has the map call observe before and after each edit that changes it, be that through g
// or through a view. Use it to keep something of your own in step. Observe may read the map but
// not edit it. It replaces any earlier one, nil ends the calls, and clones do not inherit it.
func (g *Grid) OnEdit(observe func(Edit)) {
	m := g.origin()
	m.observe, m.hasDependents = observe, m.hasDependents || observe != nil
}

func (g *Grid) announce(kind EditKind, c, to Cell, done bool) {
	if observe := g.origin().observe; observe != nil {
		observe(Edit{kind, c, to, done})
	}
}

// announceWhole tells of a GridEdit. To a view alone, that is no edit of the map.
func (g *Grid) announceWhole(done bool) {
	if g.observe != nil {
		g.observe(Edit{Kind: GridEdit, Done: done})
	}
}
