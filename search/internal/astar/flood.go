package astar

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// These serve hexes, where package wave cannot.

// OfferSides offers the cells that share a side with c, at one step more than c, if a test passes them.
func (t *Tree) OfferSides(c layout.Cell, enters func(layout.Cell) bool) {
	g, cost := t.Grid, t.Cost(c)+grid.Straight
	for sides := grid.Sides[g.Lattice]; sides != 0; sides = sides.Rest() {
		if next, inside := g.Wrap(grid.Neighbour(g.Lattice, c, sides.First())); inside && enters(next) {
			t.Offer(next, cost, ComingBy(sides.First(), 1))
		}
	}
}

// LabelRegions numbers the connected regions from 1, in labels by index, and counts them.
func (t *Tree) LabelRegions(m grid.Mover, labels []int32, watch func(layout.Cell)) (count int) {
	g := m.Grid
	t.Start(g, grid.Rules{}, AnyOrder, watch)
	join := func(c layout.Cell) {
		if i := g.Index(c.X, c.Y); labels[i] == 0 {
			labels[i] = int32(count)
			t.OfferAt(i, 0, ComingBy(grid.Nowhere, 0))
		}
	}
	m.Ignores.Exits = true
	for i := range g.Area() {
		if first := (layout.Cell{i % g.Width, i / g.Width}); labels[g.Index(first.X, first.Y)] == 0 && m.Fits(first) {
			count++
			join(first)
		}
		for batch := t.Next(); len(batch) > 0; batch = t.Next() {
			for _, index := range batch {
				for far, step := range m.Around(g.CellAt(index), false) {
					if step.Open {
						join(far)
					}
				}
				for mouth, crossing := range m.Crossings(g.CellAt(index), true) {
					if crossing.Open {
						join(mouth)
					}
				}
			}
		}
	}
	return count
}
