package search_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// scatterBorders gives a map none, a few or many, of every kind.
func (d dice) scatterBorders(g *search.Grid) {
	for range oneOf(d, 0, 0, 1, 4, g.Width()*g.Height()/20, g.Width()*g.Height()/3) {
		c := d.cell(g)
		_ = g.SetBorder(c.X, c.Y, 1<<d.IntN(4), search.Border(d.IntN(4))) // some are outside, and hexes refuse all
	}
}

func (d dice) scatterOpacities(g *search.Grid) {
	for range oneOf(d, 0, 3, g.Width()*g.Height()/5) {
		c := d.cell(g)
		_ = g.SetOpacity(c.X, c.Y, search.Opacity(d.IntN(3))) // some are outside
	}
}

func TestBordersReadBackFromBothSidesInEveryView(t *testing.T) {
	editedTrials(t, 100, func(_ dice, m *model, k kind) error {
		got := map[search.CellSide]bool{}
		for at, b := range k.grid.Borders() {
			other, want := across(at), at.Side
			if b&search.Fence == 0 || k.class.IgnoreWalls {
				want = 0
			}
			if k.grid.Border(other.X, other.Y, at.Side<<2) != b || k.grid.Fences(at.Cell.X, at.Cell.Y)&at.Side != want {
				return fmt.Errorf("%v reads back wrongly", at)
			}
			got[at] = b&search.Fence != 0
		}
		want := maps.Clone(m.fences)
		for _, set := range [...]map[search.CellSide]bool{got, want} {
			maps.DeleteFunc(set, func(_ search.CellSide, fence bool) bool { return !fence })
		}
		if !maps.Equal(got, want) || k.grid.Fenced() != (len(want) > 0 && !k.class.IgnoreWalls) {
			return fmt.Errorf("the fences are %v, want %v", got, want)
		}
		return nil
	})
}

func TestNonsenseBordersAreRefusedAndChangeNothing(t *testing.T) {
	g, hexes := newGrid(4, 4, search.Bounded), newGrid(4, 4, search.Bounded)
	_ = must(0, errors.Join(hexes.SetLayout(search.PointyOdd), g.SetBorder(1, 1, search.East, search.Curtain)))
	for _, m := range []*search.Grid{g, hexes} {
		m.OnEdit(func(e search.Edit) { t.Errorf("announced %+v", e) })
	}
	for want, err := range map[string]error{
		"outside the map":   g.SetBorder(4, 0, search.West, search.Fence),
		"no set of sides":   g.SetBorder(1, 1, 17, search.Fence),
		"is no border":      g.SetBorder(1, 1, search.East, 4),
		"need square cells": hexes.SetBorder(1, 1, search.East, search.Fence),
		"cell (1, 1) has":   g.SetLayout(search.FlatOdd),
		"is no opacity":     g.SetOpacity(1, 1, 3),
		"(0, -1) is outs":   g.SetOpacity(0, -1, search.Opaque),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyATorusHasBordersOnItsRim(t *testing.T) {
	g := newGrid(3, 3, search.Torus)
	_ = g.SetBorder(0, 0, search.AllSides, search.ThinWall)
	if n := len(maps.Collect(g.Borders())); n != 4 {
		t.Errorf("the torus has %d borders", n)
	}
	for _, side := range []search.Sides{search.West, search.North} {
		_ = errors.Join(g.SetBorder(0, 0, search.AllSides, search.ThinWall), g.SetBorder(0, 0, side, search.NoBorder))
		if g.SetTopology(search.Bounded) == nil || g.Topology() != search.Torus {
			t.Error("it was made bounded with a border on a seam")
		}
	}
	_ = must(0, errors.Join(g.SetBorder(0, 0, search.West, search.NoBorder), g.SetTopology(search.Bounded), g.SetBorder(0, 0, search.AllSides, search.ThinWall)))
	if n := len(maps.Collect(g.Borders())); n != 2 {
		t.Errorf("the bounded map has %d", n)
	}
}

func TestGeneratorsClearBorders(t *testing.T) {
	g := newGrid(9, 9, search.Bounded)
	_ = g.SetBorder(0, 0, search.AllSides, search.ThinWall)
	if new(search.Workspace).Maze(g, 1); g.Border(0, 0, search.AllSides) != search.NoBorder {
		t.Error("the maze has a border")
	}
}

// Fields over much of a large map are filled by kernels that small maps never reach.
func TestLargeFieldsRingsAndClearanceHeedFences(t *testing.T) {
	var (
		w          search.Workspace
		f          search.Field
		rings      search.Rings
		clearances search.Clearance
	)
	trials(t, 60, func(d dice, small *search.Grid) (err error) {
		g := d.tiled(small)
		d.scatterBorders(g)
		d.edit(g)
		from, o := cell{d.IntN(g.Width()), d.IntN(g.Height())}, search.FieldOptions{IgnoreCosts: d.IntN(3) > 0, Inward: true, IgnoreLinks: true, IgnoreExits: true}
		m := &model{grid: g, walls: map[cell]bool{}, terrain: map[cell]uint8{}, fences: map[search.CellSide]bool{}}
		g.SetBlocked(from.X, from.Y, false)
		eachCell(g, func(c cell) { m.walls[c], m.terrain[c] = g.Blocked(c.X, c.Y), g.Cost(c.X, c.Y) })
		for at, b := range g.Borders() {
			m.fences[at] = b&search.Fence != 0
		}
		want := m.graph(&search.Class{}, o).reversed().dijkstra(0, from)
		w.Field(&f, g, []cell{from}, o)
		w.Rings(&rings, g, []cell{from}, search.RingOptions{})
		for i := 0; o.IgnoreCosts && i < rings.Len(); i++ {
			if len(rings.Cells()) != len(want) || slices.ContainsFunc(rings.Ring(i), func(c cell) bool { return want[c] != search.Cost(i)*search.Straight }) {
				return fmt.Errorf("ring %d from %v is wrong", i, from)
			}
		}
		w.Clearance(&clearances, g)
		eachCell(g, func(c cell) {
			if size := clearances.At(c.X, c.Y); size > 0 && !g.Fits(c.X, c.Y, size) || size < search.MaxClearance && g.Fits(c.X, c.Y, size+1) {
				err = fmt.Errorf("the clearance of %v is %d", c, size)
			}
		})
		return errors.Join(err, checkField(g, &f, want))
	})
}

func TestTimedPathsHeedFences(t *testing.T) {
	var w search.Workspace
	var f search.Forecast
	trials(t, 200, func(d dice, g *search.Grid) error {
		d.scatterBorders(g)
		m := search.Mover{Grid: g, Size: oneOf(d, 1, 1, 2, 3)}
		from, to := d.cell(g), d.cell(g)
		eachCell(g, func(c cell) { g.SetCost(c.X, c.Y, 1) })
		want := w.Path(nil, g, from, to, search.PathOptions{Size: m.Size})
		if want.Status != search.Found || want.Steps() > 12 {
			return nil
		}
		f.Reset(g, want.Path[0], 12, m.Size)
		got := slices.Compact(w.TimedPath(nil, g, &f, want.Path[want.Steps():]).Path)
		if cost, err := walkCost(m, got); err != nil || cost != want.Cost {
			return errors.Join(err, fmt.Errorf("size %d: the plan is %v, and the best path %v", m.Size, got, want.Path))
		}
		return nil
	})
}

func TestATimedPathTakesNoWideAgentAstrideAFence(t *testing.T) {
	g := newGrid(6, 2, search.Bounded)
	_ = g.SetBorder(2, 1, search.East, search.Fence)
	var f search.Forecast
	f.Reset(g, cell{}, 6, 2)
	if got := new(search.Workspace).TimedPath(nil, g, &f, []cell{{1, 0}, {4, 0}}).Path; got[len(got)-1] != (cell{1, 0}) {
		t.Errorf("the plan is %v", got)
	}
}

func TestTablesServeWhileFencesComeAndGo(t *testing.T) {
	var w search.Workspace
	trials(t, 60, func(d dice, g *search.Grid) error {
		o := d.pathOptions()
		d.scatterBorders(g)
		g.Prepare(search.PrepareOptions{Moves: o.Moves, Size: o.Size})
		prepared := g.Prepared()
		for at := range g.Clone().Borders() {
			_ = g.SetBorder(at.Cell.X, at.Cell.Y, at.Side, search.NoBorder)
		}
		d.scatterBorders(g)
		for range 8 {
			from, to := d.cell(g), d.cell(g)
			got, want := w.Path(nil, g, from, to, o), w.Path(nil, g, from, to, search.PathOptions{Moves: o.Moves, Size: o.Size, Partial: o.Partial, Algorithm: search.Dijkstra})
			if g.Prepared() != prepared || got.Status != want.Status || got.Cost != want.Cost {
				return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, o, got, want)
			}
		}
		return nil
	})
}

// eachBorderNear visits the ends of each border of some kind near the line from a cell by an offset, in half cells from that cell's centre.
func eachBorderNear(g *search.Grid, from, line cell, margin int, kind search.Border, visit func(a, b cell)) {
	for y := min(line.Y, 0) - margin; y <= max(line.Y, 0)+margin; y++ {
		for x := min(line.X, 0) - margin; x <= max(line.X, 0)+margin; x++ {
			if g.Border(from.X+x, from.Y+y, search.East)&kind != 0 {
				visit(cell{2*x + 1, 2*y - 1}, cell{2*x + 1, 2*y + 1})
			}
			if g.Border(from.X+x, from.Y+y, search.South)&kind != 0 {
				visit(cell{2*x - 1, 2*y + 1}, cell{2*x + 1, 2*y + 1})
			}
		}
	}
}

// lineIsClear reports whether a line touches no cell that stops it, and no border of some kind.
func lineIsClear(g *search.Grid, from, to cell, stops func(x, y int) bool, kind search.Border) bool {
	return slices.ContainsFunc(sightOffsets(g, from, to), func(end cell) bool {
		open := true
		sightTouched(end, func(c cell, _ bool) { open = open && (c == end || !stops(from.X+c.X, from.Y+c.Y)) })
		eachBorderNear(g, from, end, 1, kind, func(a, b cell) {
			inBox := a.X <= 2*max(end.X, 0) && b.X >= 2*min(end.X, 0) && a.Y <= 2*max(end.Y, 0) && b.Y >= 2*min(end.Y, 0)
			open = open && (!inBox || (a.X*end.Y-a.Y*end.X)*(b.X*end.Y-b.Y*end.X) > 0)
		})
		return open
	})
}

func blocksSight(g *search.Grid) func(x, y int) bool {
	return func(x, y int) bool {
		return g.Opacity(x, y) == search.Opaque || g.Blocked(x, y) && g.Opacity(x, y) != search.Transparent
	}
}

func TestEveryQuestionAboutSightHasOneAnswer(t *testing.T) {
	var w search.Workspace
	trials(t, 1200, func(d dice, _ *search.Grid) error {
		g := sightGrid(d.Rand)
		if d.IntN(5) == 0 {
			d.makeHexes(g)
		}
		d.scatterBorders(g)
		d.scatterOpacities(g)
		plain, stops := g.Clone(), blocksSight(g) // for hexes: the same sight, by walls alone
		eachCell(g, func(c cell) {
			g.SetCost(c.X, c.Y, uint8(d.IntN(4)))
			plain.SetBlocked(c.X, c.Y, stops(c.X, c.Y))
		})
		view, eye := must(g.View(d.class())), sightCell(d.Rand, g)
		seen := viewSet(t, w.FieldOfView(nil, view, eye, 99))
		for _, c := range sightCells(g) {
			want := plain.LineOfFire(eye, c)
			if g.Layout() == search.Square {
				want = lineIsClear(g, eye, c, stops, search.Curtain)
				if g.LineOfFire(eye, c) != lineIsClear(g, eye, c, g.Blocked, search.Fence) {
					return fmt.Errorf("the line of fire from %v to %v is wrong", eye, c)
				}
			}
			partlyLit := seen[c] && g.Blocked(c.X, c.Y) && stops(c.X, c.Y)
			if g.LineOfSight(eye, c) != want || view.LineOfSight(c, eye) != want || seen[c] != want && !partlyLit {
				return fmt.Errorf("from %v to %v: want %t, and the field of view says %t, with %v", eye, c, want, seen[c], maps.Collect(g.Borders()))
			}
		}
		return nil
	})
}

func TestARoomOfCurtainsShowsNoWallOutside(t *testing.T) {
	g := must(search.ParseGrid(search.Bounded, "#####", "#...#", "#...#", "#####"))
	for i := range 3 {
		_ = errors.Join(g.SetBorder(1+i, 1, search.North, search.Curtain), g.SetBorder(1+i, 2, search.South, search.Curtain),
			g.SetBorder(1, i, search.West, search.Curtain), g.SetBorder(3, i, search.East, search.Curtain))
	}
	for i := range 6 {
		if seen := new(search.Workspace).FieldOfView(nil, g, cell{1 + i%3, 1 + i/3}, 9); len(seen) != 6 {
			t.Errorf("sees %v", seen)
		}
	}
}

func TestABodySlidesUnlessItOverlapsAFence(t *testing.T) {
	trials(t, 400, func(d dice, _ *search.Grid) error {
		g, size := newGrid(3+d.IntN(14), 3+d.IntN(14), search.Topology(d.IntN(2))), 1+d.IntN(3)
		bare := g.Clone()
		d.scatterBorders(g)
		for range 20 {
			from, to := sightCell(d.Rand, g), sightCell(d.Rand, g)
			line := sightOffsets(g, from, to)[0]
			_, want := bare.Line(from, to, size)
			eachBorderNear(g, from, line, size, search.Fence, func(a, b cell) {
				for n, i := 1000, 0; i <= n; i++ { // the body's centre, in half cells times n
					x, y := 2*line.X*i+n*(1-size%2), 2*line.Y*i+n*(1-size%2)
					want = want && (a.X*n >= x+size*n || b.X*n <= x-size*n || a.Y*n >= y+size*n || b.Y*n <= y-size*n)
				}
			})
			if _, got := g.Line(from, to, size); got != want {
				return fmt.Errorf("size %d from %v to %v: want %t with %v", size, from, to, want, maps.Collect(g.Borders()))
			}
			path := g.Smooth(new(search.Workspace).Path(nil, g, from, to, search.PathOptions{Moves: search.Eight}).Path)
			for i := 1; i < len(path); i++ {
				if !g.LineOfFire(path[i-1], path[i]) {
					return fmt.Errorf("the smooth path %v crosses a fence", path)
				}
			}
		}
		return nil
	})
}

func TestAConeIsThePartOfTheViewWithinItsAngle(t *testing.T) {
	var w search.Workspace
	trials(t, 600, func(d dice, _ *search.Grid) error {
		g := sightGrid(d.Rand)
		if _ = g.SetTopology(search.Bounded); d.IntN(3) == 0 {
			d.makeHexes(g)
		}
		eye := search.Eye{Cell: sightCell(d.Rand, g), Radius: d.IntN(20), Facing: cell{d.IntN(7) - 3, d.IntN(7) - 3}, Degrees: oneOf(d, 60, 90, 120, 180, 270, d.IntN(361))}
		bearing := func(c cell) float64 {
			a, b := hexCentre(g.Layout(), eye.Cell), hexCentre(g.Layout(), c)
			return math.Atan2(b[1]-a[1], b[0]-a[0]) * 180 / math.Pi
		}
		got := viewSet(t, w.Look(nil, g, eye))
		for _, c := range w.FieldOfView(nil, g, eye.Cell, eye.Radius) {
			past := math.Abs(math.Remainder(bearing(c)-bearing(cell{eye.Cell.X + eye.Facing.X, eye.Cell.Y + eye.Facing.Y}), 360)) - float64(eye.Degrees)/2
			want := past < 1e-9 || c == eye.Cell || eye.Degrees == 0 || eye.Facing == cell{}
			exact := eye.Degrees%60 == 0 || eye.Degrees%90 == 0 // other cosines are rounded
			if got[c] != want && (exact || math.Abs(past) > 0.05) {
				return fmt.Errorf("%+v on %v: %v is %f° past the edge", eye, g.Layout(), c, past)
			}
			delete(got, c)
		}
		if len(got) > 0 {
			return fmt.Errorf("%+v sees %v too", eye, got)
		}
		return nil
	})
}

func hexCentre(l search.Layout, c cell) [2]float64 {
	x, y, rows := float64(c.X), float64(c.Y), math.Sqrt(3)/2
	switch l {
	case search.PointyOdd, search.PointyEven:
		return [2]float64{x + float64((c.Y+int(l-search.PointyOdd))&1)/2, y * rows}
	case search.FlatOdd, search.FlatEven:
		return [2]float64{x * rows, y + float64((c.X+int(l-search.FlatOdd))&1)/2}
	}
	return [2]float64{x, y}
}
