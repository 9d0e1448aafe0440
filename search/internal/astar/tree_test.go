package astar

import (
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

func TestATreeSurvivesAFullQueue(t *testing.T) {
	g := new(grid.Map)
	g.Reset(40, 40, layout.Bounded)
	for i := range 40 * 40 {
		g.Terrain[g.Index(i%40, i/40)] = uint8(1+i*i%7) ^ 1
		g.Exchange(layout.Cell{i % 40, i / 40}, 0, uint8(1+i*i%7)^1)
	}
	var trees [2]Tree
	for k := range trees {
		tr := &trees[k]
		tr.Reserve(&g.Shape)
		tr.Start(g, grid.Rules{Moves: grid.Eight, Size: 1}, AnyOrder, nil, layout.Cell{})
		for batch := tr.Next(); len(batch) > 0; batch = tr.Next() {
			for k == 1 && tr.Queue.Spare() > 0 { // stale entries, of a cell that is not queued
				tr.Queue.Push(uint32(g.Index(0, 0)), 0)
			}
			tr.Expand(batch)
		}
	}
	if !slices.Equal(trees[0].costs, trees[1].costs) || len(trees[1].touched) != 40*40 {
		t.Error("the costs differ")
	}
}
