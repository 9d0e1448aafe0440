package step

import "github.com/hud-asteroids/engine/search"

// Gather lists places to settle round some sources. It visits each cell on which the mover fits, nearest first in
// straight steps over the ground, whatever the costs, links and one-way cells, until visit has had enough.
// A source on which the mover does not fit is spread from, but not visited.
//
// The result's Path is the caller's buffer: the way to the last cell visited, or empty if the cells ran out.
func (m Model) Gather(w *search.Workspace, path, sources []search.Cell, visit func(search.Cell) (enough bool)) search.Result {
	return w.NearestFunc(path, m.Grid, sources, func(c search.Cell) bool { return m.Fits(c) && visit(c) },
		search.FieldOptions{Size: m.Size, IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true})
}
