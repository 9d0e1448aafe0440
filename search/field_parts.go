package search

// BeginField is [Workspace.Field] for a field that is too dear to fill at once. It leaves only the sources in f,
// and writes them into buf[:0] as the front to give to [Workspace.ExtendField]. MaxWork plays no part.
func (w *Workspace) BeginField(f *Field, g *Grid, buf, sources []Cell, opts FieldOptions) (front []Cell) {
	w.begin()
	defer w.end()
	return f.d.Begin(&g.m, w.spreadRules(g, opts), buf[:0], sources)
}

// ExtendField spreads a field from its front over about so many more cells, nearest first. It returns the
// new front in the same buffer, and the field is whole once that is empty. The field and its front are all
// the state, so the workspace is free in between. If the grid is edited meanwhile, each part of the
// field shows it as it was when that part was filled.
func (w *Workspace) ExtendField(f *Field, g *Grid, front []Cell, cells int) []Cell {
	w.begin()
	defer w.end()
	if _, ok := f.wrapOn(g, Cell{}); !ok {
		return front[:0]
	}
	w.reserve(&g.m.Shape, KindWeighted)
	return f.d.Extend(&w.tree, &g.m, front, max(cells, 1))
}
