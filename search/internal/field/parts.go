package field

import (
	"github.com/hud-asteroids/engine/search/internal/astar"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Begin starts a field that Extend fills, and appends its sources to the front.
func (f *Distances) Begin(g *grid.Map, o grid.Rules, front, sources []layout.Cell) []layout.Cell {
	f.ReserveShort(&g.Shape)
	f.Empty()
	f.NoteEverything()
	f.Shape, f.Opts = g.Shape, o
	if !CanSweepCosts(g, &o) {
		f.Form = ExactForm
	}
	f.reserveForm()
	for _, source := range sources {
		if c, ok := g.Wrap(source); ok && f.Marks[g.Index(c.X, c.Y)] == 0 {
			f.set(g.Index(c.X, c.Y), 0, grid.Nowhere)
			front = append(front, c)
		}
	}
	return front
}

// reserveForm makes room for any distance, but for costs only if the form keeps them, as they take most.
func (f *Distances) reserveForm() {
	if f.Laps = hot.AtLeast(f.Laps, len(f.Marks)); f.Form == ExactForm {
		f.Costs = hot.AtLeast(f.Costs, len(f.Marks))
	}
}

// Extend is Dijkstra's algorithm with its distances kept in the field, and its queue in the front. The
// tree knows nothing of earlier calls, so what it finds counts only where that betters the field.
func (f *Distances) Extend(t *astar.Tree, g *grid.Map, front []layout.Cell, cells int) []layout.Cell {
	f.reserveForm()
	t.Start(g, f.Opts, astar.AnyOrder, nil)
	for _, c := range front {
		if g.Contains(c.X, c.Y) && f.Marks[g.Index(c.X, c.Y)] != 0 {
			t.Offer(c, f.At(g.Index(c.X, c.Y)), astar.ComingBy(grid.Nowhere, 0))
		}
	}
	for batch := t.Next(); len(batch) > 0; batch = t.Next() {
		kept := batch[:0]
		for _, i := range batch {
			if f.adopt(t, i) {
				kept = append(kept, i)
			}
		}
		t.Expand(kept)
		if cells -= len(kept); cells <= 0 {
			break
		}
	}
	front = front[:0]
	for i := range t.Queued {
		if f.adopt(t, i) {
			front = append(front, g.CellAt(i))
		}
	}
	return front
}

// adopt takes the tree's way to a cell if it is the better, and reports whether the cell is to be spread from.
func (f *Distances) adopt(t *astar.Tree, i uint32) bool {
	cost, way := t.Reached(i)
	if cost >= f.At(int(i)) {
		return way == grid.Nowhere
	}
	if f.set(int(i), cost, way); f.Form == ExactForm && way == grid.ByLink {
		f.markLink(t, i)
	}
	return true
}

func (f *Distances) set(i int, cost grid.Cost, way grid.Direction) {
	if f.Form == ExactForm {
		f.Marks[i], f.Costs[i] = uint16(way)+1, cost
		return
	}
	mark, laps := f.MarkFor(int(cost / grid.Straight))
	if f.Marks[i] = mark; f.Form == longForm {
		f.Laps[i] = laps
	}
}
