package field

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/wave"
)

// FillByWave fills a field in which every step costs 1. It gives up, and reports false, after reaching more than most cells.
func (f *Distances) FillByWave(v *wave.Wave, g *grid.Map, sources []layout.Cell, watch func(layout.Cell), most int) bool {
	f.Empty()
	v.Wipe()
	for v.Start(g, f.Opts.Size, watch, sources...); v.Spreading(); v.AdvanceWithin(f.Opts.Limit) {
		if most < 0 {
			return false
		}
		mark, laps := f.MarkFor(v.Distance)
		for c := range v.FrontCells() {
			i := f.Index(c.X, c.Y)
			f.Marks[i] = mark
			f.note(i)
			if laps > 0 {
				f.Laps[i] = laps
			}
			most--
		}
	}
	return true
}

// FillByTree is FillByWave for any rules.
func (f *Distances) FillByTree(t *astar.Tree, g *grid.Map, sources []layout.Cell, watch func(layout.Cell), most int) bool {
	f.Empty()
	t.Start(g, f.Opts, astar.AnyOrder, watch, sources...)
	f.Form = ExactForm
	for batch := t.Next(); len(batch) > 0; batch = t.Next() {
		if most -= len(batch); most < 0 {
			return false
		}
		for _, i := range batch {
			cost, way := t.Reached(i)
			f.Marks[i], f.Costs[i] = uint16(way)+1, cost
			if way == grid.ByLink {
				parent := t.LinkMouth(i)
				f.Marks[i], f.Laps[i] = LinkMark+uint16(parent.Y), uint16(parent.X)
			}
			f.note(int(i))
		}
		t.Expand(batch)
	}
	return true
}
