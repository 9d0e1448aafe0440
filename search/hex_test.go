package search_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// Paths, fields, regions and single steps on hexes are among the cases of editedTrials.

func hexTrials(t *testing.T, count int, property func(d dice, g *search.Grid) error) {
	t.Helper()
	trials(t, count, func(d dice, g *search.Grid) error {
		for g.Width()*g.Height() > 600 {
			g = d.grid()
		}
		d.makeHexes(g)
		if err := property(d, g); err != nil {
			return fmt.Errorf("%v, topology %d: %w\n%v\nin place of", g.Layout(), g.Topology(), err, g)
		}
		return nil
	})
}

func (d dice) inside(g *search.Grid) cell { return cell{d.IntN(g.Width()), d.IntN(g.Height())} }

func TestHexDistancesAndLines(t *testing.T) {
	for _, l := range hexLayouts {
		for _, from := range near(cell{}, 1) {
			for _, to := range near(from, 9) {
				a, b := centre(l, from), centre(l, to)
				line, back := l.Line(nil, from, to), l.Line(nil, to, from)
				slices.Reverse(back)
				if want := cubeDistance(l, a.to(b)); l.Distance(from, to) != want || len(line) != want+1 || line[0] != from || line[want] != to || !slices.Equal(line, back) {
					t.Fatalf("%v, %v to %v: distance %d, want %d; lines %v and %v", l, from, to, l.Distance(from, to), want, line, back)
				}
				for i, c := range line[1:] {
					if l.Distance(line[i], c) != 1 || !touchesHex(l, a, b, c) {
						t.Fatalf("%v: %v strays from %v", l, c, line)
					}
				}
			}
		}
	}
	if got := fmt.Sprint(search.Square.Line(nil, cell{3, 1}, cell{}), search.Square.Distance(cell{3, 1}, cell{})); got != "[{3 1} {2 1} {2 0} {1 0} {0 0}] 4" {
		t.Errorf("on squares: %s", got)
	}
}

func TestCellsToPixelsAndBack(t *testing.T) {
	for _, l := range append(hexLayouts[:4:4], search.Square) {
		regular := l.Tiling(10)
		for _, tiling := range []search.Tiling{regular, {Layout: l, Width: 14, Height: 12, Side: 6}, {Layout: l, Width: 9, Height: 9, Side: 9}} {
			var width, height float64
			for _, c := range near(cell{}, 2) {
				x, y := tiling.Center(c)
				var corners []point
				for x, y := range tiling.Corners(c) {
					if corners = append(corners, point{x, y}); min(c.X, c.Y) >= 0 {
						width, height = max(width, x), max(height, y)
					}
				}
				neighbours := slices.Collect(l.Neighbours(c))
				if len(neighbours) != len(corners) || l != search.Square && len(corners) != 6 {
					t.Fatalf("%+v: %v has corners %v and neighbours %v", tiling, c, corners, neighbours)
				}
				for i, a := range corners {
					for _, along := range []float64{0.05, 0.5, 0.95} {
						side := a.to(corners[(i+1)%len(corners)])
						out := point{x, y}.to(point{a.x + along*side.x, a.y + along*side.y})
						within, beyond := tiling.CellAt(x+0.99*out.x, y+0.99*out.y), tiling.CellAt(x+1.01*out.x, y+1.01*out.y)
						if within != c || beyond != neighbours[i] {
							t.Fatalf("%+v: side %d of %v parts %v from %v, want %v", tiling, i, c, within, beyond, neighbours[i])
						}
					}
				}
				x0, y0 := tiling.Center(cell{})
				if want := centre(l, cell{}).to(centre(l, c)); tiling == regular && l != search.Square && want.to(point{(x - x0) / 10, (y - y0) / 10}).length() > tiny {
					t.Fatalf("%v: %v is at %v, %v", l, c, x, y)
				}
			}
			if w, h := tiling.Size(3, 3); (point{w, h}).to(point{width, height}).length() > tiny {
				t.Errorf("%+v: the size is %v×%v, want %v×%v", tiling, w, h, width, height)
			}
		}
	}
	if x, y := (search.Tiling{Layout: search.PointyOdd, Width: 14, Height: 12, Side: 6}).Center(cell{2, 1}); x != 42 || y != 15 {
		t.Errorf("Tiled has that centre at 42, 15, not %v, %v", x, y)
	}
}

func TestHexEstimatesGoTheShortWay(t *testing.T) {
	hexTrials(t, 200, func(d dice, g *search.Grid) error {
		l, from, to, want := g.Layout(), d.inside(g), d.inside(g), math.MaxInt
		for _, lap := range near(cell{}, int(g.Topology())) {
			want = min(want, cubeDistance(l, centre(l, from).to(centre(l, cell{to.X + lap.X*g.Width(), to.Y + lap.Y*g.Height()}))))
		}
		if got := g.Estimate(from, to, search.Eight); got != search.Cost(want)*search.Straight {
			return fmt.Errorf("%v to %v: %v, want %d", from, to, got.Float64(), want)
		}
		return nil
	})
}

func TestHexRingsAndClearance(t *testing.T) {
	var w search.Workspace
	var rings search.Rings
	var clearance search.Clearance
	hexTrials(t, 150, func(d dice, g *search.Grid) (err error) {
		sources, o := d.cells(g), search.RingOptions{Limit: oneOf(d, 0, 0, 1, 4), Obstacles: d.IntN(2) == 0}
		w.Rings(&rings, g, sources, o)
		want := plainBFS(g, sources, o)
		for i := range rings.Len() {
			for _, c := range rings.Ring(i) {
				if ring, reached := want[c]; !reached || ring != i {
					return fmt.Errorf("from %v with %+v: %v is in ring %d", sources, o, c, i)
				}
				delete(want, c)
			}
		}
		if len(want) > 0 {
			return fmt.Errorf("from %v with %+v: the rings lack %v", sources, o, want)
		}
		w.Clearance(&clearance, g)
		for range 10 {
			c := d.inside(g)
			fits := func(size int) bool {
				return !slices.ContainsFunc(body(g.Layout(), c, size), func(part cell) bool { return g.Blocked(part.X, part.Y) })
			}
			size := clearance.At(c.X, c.Y)
			if g.OpenCells() == g.Width()*g.Height() && g.Topology() == search.Torus && size == search.MaxClearance {
				continue
			}
			if size > 0 && (!fits(size) || !g.Fits(c.X, c.Y, size)) || size < search.MaxClearance && (fits(size+1) || g.Fits(c.X, c.Y, size+1)) {
				return fmt.Errorf("the clearance of %v is %d", c, size)
			}
		}
		return nil
	})
}

func TestHexSightMatchesTheDrawing(t *testing.T) {
	var w search.Workspace
	hexTrials(t, 250, func(d dice, g *search.Grid) (err error) {
		eye, radius := d.inside(g), oneOf(d, 0, 1, 3, 6, 1000, math.MaxInt)
		cells := w.FieldOfView(nil, g, eye, radius)
		seen := viewSet(t, cells)
		eachCell(g, func(c cell) {
			inSight, inRange := plainHexSight(g, eye, c), int(g.Estimate(eye, c, search.Four)/search.Straight) <= radius
			if g.LineOfSight(eye, c) != inSight || g.LineOfSight(c, eye) != inSight {
				err = fmt.Errorf("from %v, %v should be in sight: %v", eye, c, inSight)
			}
			// Light may fall on a wall whose centre is hidden.
			if want := inSight && inRange; seen[c] != want && (want || !inRange || !g.Blocked(c.X, c.Y)) {
				err = fmt.Errorf("from %v to %d, %v should be seen: %v", eye, radius, c, want)
			}
		})
		return err
	})
}

func TestAHexRoomShowsItsWallsAndNoMore(t *testing.T) {
	var w search.Workspace
	for _, l := range hexLayouts {
		g, middle := newGrid(15, 15, search.Bounded), cell{7, 7}
		_ = must(0, g.SetLayout(l))
		eachCell(g, func(c cell) { g.SetBlocked(c.X, c.Y, l.Distance(middle, c) > 4) })
		for _, eye := range near(middle, 2) {
			seen := w.FieldOfView(nil, g, eye, 99)
			if len(seen) != 91 || slices.ContainsFunc(seen, func(c cell) bool { return l.Distance(middle, c) > 5 }) {
				t.Errorf("%v: from %v, %d cells are seen, want the 91 within 5 of the middle", l, eye, len(seen))
			}
		}
	}
}

func TestHexMazesAndCaves(t *testing.T) {
	var w search.Workspace
	hexTrials(t, 60, func(d dice, g *search.Grid) error {
		l, area := g.Layout(), g.Width()*g.Height()
		g.SetExits(0, 0, 0)
		w.Maze(g, d.Uint64())
		ends := 0
		eachCell(g, func(c cell) {
			plainSteps(g, c, search.FieldOptions{}, func(next cell, _ search.Cost) {
				if next != c && !g.Blocked(c.X, c.Y) && !g.Blocked(next.X, next.Y) {
					ends++
				}
			})
		})
		if open := g.OpenCells(); ends != 2*(open-1) || len(plainBFS(g, []cell{{}}, search.RingOptions{})) != open || min(g.Width(), g.Height()) > 3 && 3*open < area {
			return fmt.Errorf("the maze has %d cells and %d sides between them", open, ends/2)
		}
		w.Cave(g, d.Uint64())
		var first cell
		eachCell(g, func(c cell) {
			if !g.Blocked(c.X, c.Y) {
				first = c
			}
		})
		if open := g.OpenCells(); g.Layout() != l || 5*open < 2*area || len(plainBFS(g, []cell{first}, search.RingOptions{})) != open {
			return fmt.Errorf("the cave of %d cells is too small, or in pieces", open)
		}
		return nil
	})
}

func TestHexesWrapOnlyWhereTheirEdgesMesh(t *testing.T) {
	for _, l := range hexLayouts {
		odd, even := newGrid(4, 3, search.Torus), newGrid(3, 4, search.Torus)
		if l.Flat() {
			odd, even = even, odd
		}
		if err := odd.SetLayout(l); err == nil || odd.Layout() != search.Square || even.SetLayout(l) != nil {
			t.Errorf("%v on a torus: %v", l, err)
		}
		_ = must(0, odd.SetTopology(search.Bounded))
		_ = must(0, odd.SetLayout(l))
		if err := odd.SetTopology(search.Torus); err == nil || !strings.Contains(err.Error(), "has 3") || odd.Topology() != search.Bounded {
			t.Errorf("%v was given a torus: %v", l, err)
		}
	}
}

func TestALayoutReachesViewsCopiesAndObservers(t *testing.T) {
	g, other := newGrid(40, 40, search.Bounded), newGrid(40, 40, search.Bounded)
	g.Prepare(search.PrepareOptions{})
	view, otherView, heard := must(g.View(search.Class{Others: 2})), must(other.View(search.Class{})), 0
	var w search.Workspace
	var square search.Field
	w.Field(&square, g, []cell{{}}, search.FieldOptions{})
	for _, m := range []*search.Grid{g, other} {
		m.OnEdit(func(e search.Edit) { heard += int(e.Kind) })
	}
	_ = must(0, view.SetLayout(search.FlatEven))
	other.CopyFrom(g)
	for i, m := range []*search.Grid{g, view, view.Clone(), other, otherView} {
		if steps := w.Path(nil, m, cell{}, cell{39, 19}, search.PathOptions{}).Steps(); m.Layout() != search.FlatEven || m.Prepared() || steps != 39 {
			t.Errorf("grid %d is %v, with a path of %d steps", i, m.Layout(), steps)
		}
	}
	if _, follows := square.Seek(g, cell{5, 5}); follows || heard != 4*int(search.GridEdit) {
		t.Errorf("a field of squares is followed: %v; the observers heard %d", follows, heard)
	}
}

func TestWhatNeedsSquaresRefusesHexes(t *testing.T) {
	g, to := newGrid(40, 40, search.Bounded), cell{3, 0}
	early := search.NewHierarchy(g, search.Four, 1)
	_ = must(0, g.SetLayout(search.PointyOdd))
	var w search.Workspace
	var forecast search.Forecast
	forecast.Reset(g, cell{}, 5, 1)
	path, squares := w.Path(nil, g, cell{}, to, search.PathOptions{}).Path, newGrid(9, 9, search.Bounded)
	for name, r := range map[string]search.Result{
		"Hierarchy":           search.NewHierarchy(g, search.Eight, 1).Path(nil, cell{}, to, search.HierarchyOptions{}),
		"an older Hierarchy":  early.PathFrom(nil, cell{}, search.HierarchyOptions{}),
		"TimedPath":           w.TimedPath(nil, g, &forecast, path),
		"LocalPath":           w.LocalPath(nil, g, cell{}, to, search.PathOptions{}, new(search.Around)),
		"Refine":              w.Refine(path, g, search.PathOptions{}),
		"LocalPath by a rule": w.LocalPath(nil, squares, cell{}, to, search.PathOptions{Rule: dice{rand.New(rand.NewPCG(1, 1))}.rule()}, nil),
		"Refine by diagonals": w.Refine(path, squares, search.PathOptions{Moves: search.Eight, Diagonals: search.DiagonalOne}),
	} {
		if r.Status.String() != "unsupported" || len(r.Path) > 0 {
			t.Errorf("%s gave %+v", name, r)
		}
	}
	if g.Prepare(search.PrepareOptions{}); g.Prepared() || new(search.Tables).Start(g, search.PrepareOptions{}) {
		t.Error("hexes were prepared")
	}
	for name, call := range map[string]func(){
		"Smooth": func() { g.Smooth(path) }, "SmoothFor": func() { g.SmoothFor(path, 1) }, "Line": func() { g.Line(cell{}, to, 1) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, name+" needs square cells") {
					t.Errorf("%s: %s", name, got)
				}
			}()
			call()
		}()
	}
}

func TestAHugeAgentCoversAWholeTorusOfHexes(t *testing.T) {
	for _, l := range hexLayouts {
		g := newGrid(12, 12, search.Torus)
		_ = must(0, g.SetLayout(l))
		g.SetBlocked(0, 0, true)
		eachCell(g, func(c cell) {
			if g.Fits(c.X, c.Y, math.MaxInt) {
				t.Errorf("%v: it fits on %v", l, c)
			}
		})
	}
}

func TestAnUnnamedLayoutIsSquare(t *testing.T) {
	g := newGrid(3, 3, search.Bounded)
	for _, l := range []search.Layout{search.FlatEven + 1, math.MaxUint8} {
		if err := g.SetLayout(l); err != nil || g.Layout() != search.Square || l.String() != "square" || l.Distance(cell{}, cell{1, 2}) != 3 {
			t.Errorf("layout %d gives %d: %v", l, g.Layout(), err)
		}
	}
}
