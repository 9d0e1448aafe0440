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
	cells := 0
	for v.Start(g, f.Opts.Size, watch, sources...); v.Spreading(); v.AdvanceWithin(f.Opts.Limit) {
		if cells > most {
			return false
		}
		if f.CutShort = v.Distance > 0 && f.Opts.Spent(v.Work+cells); f.CutShort {
			break
		}
		mark, laps := f.MarkFor(v.Distance)
		for c := range v.FrontCells() {
			i := f.Index(c.X, c.Y)
			f.Marks[i] = mark
			f.note(i)
			if laps > 0 {
				f.Laps[i] = laps
			}
			cells++
		}
	}
	return true
}

// FillByTree is FillByWave for any rules.
func (f *Distances) FillByTree(t *astar.Tree, g *grid.Map, sources []layout.Cell, watch func(layout.Cell), most int) bool {
	f.Empty()
	t.Start(g, f.Opts, astar.AnyOrder, watch, sources...)
	return f.FollowTree(t, most)
}

// FollowTree is FillByTree for an empty field, and a tree that has its sources.
func (f *Distances) FollowTree(t *astar.Tree, most int) bool {
	f.Form = ExactForm
	for spent, batch := false, t.Next(); len(batch) > 0; spent, batch = f.Opts.Spent(t.Work), t.Next() {
		if most -= len(batch); most < 0 {
			return false
		}
		if f.CutShort = spent; spent {
			break
		}
		for _, i := range batch {
			cost, way := t.Reached(i)
			f.Marks[i], f.Costs[i] = uint16(way)+1, cost
			if way == grid.ByLink {
				f.markLink(t, i)
			}
			f.note(int(i))
		}
		t.Expand(batch)
	}
	return true
}

// markLink records the mouth of the link by which a tree reached the cell at an index.
func (f *Distances) markLink(t *astar.Tree, i uint32) {
	mouth := t.Parent(f.CellAt(i))
	f.Marks[i], f.Laps[i] = LinkMark+uint16(mouth.Y), uint16(mouth.X)
}
