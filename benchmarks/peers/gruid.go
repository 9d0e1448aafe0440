package main

import (
	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/hud-asteroids/engine/search"
)

// gruidMap is a grid as gruid runs fastest on it: one reused PathRange, costs in
// a flat array inside a border of walls, and neighbours listed by hand. Its own
// paths.Neighbors helper calls a function for each one, and is slower.
type gruidMap struct {
	*paths.PathRange
	pitch int
	costs []uint8 // 0 is a wall
	found [4]gruid.Point
}

// noLimit is the greatest cost that gruid's fields are asked for.
const noLimit = 1 << 30

func newGruidMap(g *search.Grid) *gruidMap {
	m := &gruidMap{PathRange: paths.NewPathRange(gruid.NewRange(0, 0, g.Width(), g.Height())), pitch: g.Width() + 2}
	m.costs = make([]uint8, m.pitch*(g.Height()+2))
	for c := range openCells(g) {
		m.costs[m.index(point(c))] = g.Cost(c.X, c.Y)
	}
	return m
}

func point(c search.Cell) gruid.Point { return gruid.Point{X: c.X, Y: c.Y} }

func (m *gruidMap) index(p gruid.Point) int { return (p.Y+1)*m.pitch + p.X + 1 }

func (m *gruidMap) passable(p gruid.Point) bool { return m.costs[m.index(p)] != 0 }

func (m *gruidMap) Neighbors(p gruid.Point) []gruid.Point {
	i, found := m.index(p), m.found[:0]
	if m.costs[i-1] != 0 {
		found = append(found, p.Shift(-1, 0))
	}
	if m.costs[i+1] != 0 {
		found = append(found, p.Shift(1, 0))
	}
	if m.costs[i-m.pitch] != 0 {
		found = append(found, p.Shift(0, -1))
	}
	if m.costs[i+m.pitch] != 0 {
		found = append(found, p.Shift(0, 1))
	}
	return found
}

func (m *gruidMap) Cost(_, to gruid.Point) int { return int(m.costs[m.index(to)]) }

func (m *gruidMap) Estimation(from, to gruid.Point) int { return paths.DistanceManhattan(from, to) }
