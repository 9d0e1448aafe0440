package search_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// allocations counts what run allocates the very first time, which testing.AllocsPerRun leaves out.
// Other goroutines can add to a count, so it takes the least of a few tries, each set up afresh.
func allocations(setUp func() (run func())) (count, bytes uint64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for try := range 3 {
		run := setUp()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run()
		runtime.ReadMemStats(&after)
		if n := after.Mallocs - before.Mallocs; try == 0 || n < count {
			count, bytes = n, after.TotalAlloc-before.TotalAlloc
		}
		if count == 0 {
			break
		}
	}
	return count, bytes
}

func TestReservedSearchesDoNotAllocate(t *testing.T) {
	for seed := range uint64(150) {
		d := dice{rand.New(rand.NewPCG(seed, 2))}
		g := d.grid()
		width, height, area := g.Width()+oneOf(d, 0, 0, 9), g.Height()+oneOf(d, 0, 0, 9), g.Width()*g.Height()
		from, to, sources, fieldOpts, pathOpts := d.cell(g), d.cell(g), d.cells(g), d.fieldOptions(), d.pathOptions()
		pathOpts.Algorithm = oneOf(d, search.Algorithms()...)
		pathKind, fieldKind := search.KindWeighted, search.KindWeighted
		lowest, highest := g.CostRange()
		treeNamed := slices.Contains([]search.Algorithm{search.ZeroOne, search.Dijkstra, search.AStar}, pathOpts.Algorithm)
		if pathOpts.Moves == search.Four && lowest == highest && lowest > 0 && !treeNamed {
			pathKind = search.KindPath
		}
		if fieldOpts.Moves == search.Four && (fieldOpts.IgnoreCosts || lowest == 1 && highest == 1) {
			fieldKind = search.KindField
		}
		count, _ := allocations(func() func() {
			var paths, fields, others search.Workspace
			var f search.Field
			var rings search.Rings
			var regions search.Regions
			var clearance search.Clearance
			paths.Reserve(width, height, pathKind)
			fields.Reserve(width, height, fieldKind)
			others.Reserve(width, height, search.KindField)
			f.Reserve(width, height, fieldKind)
			rings.Reserve(area)
			regions.Reserve(width, height)
			clearance.Reserve(width, height)
			buf, copied := make([]cell, area+1), g.Clone()
			return func() {
				asked := 0
				paths.Path(buf, g, from, to, pathOpts)
				fields.Field(&f, g, sources, fieldOpts)
				fields.Field(&f, g, []cell{from}, fieldOpts)
				f.Path(buf, g, to)
				f.Flee(g, to)
				fields.Nearest(buf, g, from, []cell{to, to}, fieldOpts)
				fields.NearestFunc(buf, g, []cell{from}, func(cell) bool { asked++; return asked == 50 }, fieldOpts)
				others.Rings(&rings, g, []cell{from}, search.RingOptions{Obstacles: true})
				others.Flood(buf, g, from)
				others.Regions(&regions, g, fieldOpts.Size)
				others.Clearance(&clearance, g)
				copied.CopyFrom(g)
			}
		})
		if count != 0 {
			t.Fatalf("seed %d, %+v, %+v: %d allocations on\n%v", seed, pathOpts, fieldOpts, count, g)
		}
	}
}

// The limits are the figures in docs/search.md.
func TestMemoryForEachCell(t *testing.T) {
	const side = 512
	workspace := func(kinds search.Kind) func() { return func() { new(search.Workspace).Reserve(side, side, kinds) } }
	field := func(kinds search.Kind) func() { return func() { new(search.Field).Reserve(side, side, kinds) } }
	for _, c := range []struct {
		name  string
		make  func()
		bytes float64
	}{
		{"KindPath", workspace(search.KindPath), 5.7},
		{"KindField", workspace(search.KindField), 6.1},
		{"KindPath|KindField", workspace(search.KindPath | search.KindField), 8.8},
		{"KindWeighted", workspace(search.KindWeighted), 55.3},
		{"KindAll", workspace(search.KindAll), 55.3},
		{"Grid", func() { newGrid(side, side, search.Bounded) }, 1.8},
		{"Field", field(search.KindField), 4.5},
		{"weighted Field", field(search.KindWeighted), 13.1},
		{"Regions", func() { new(search.Regions).Reserve(side, side) }, 4.2},
		{"Clearance", func() { new(search.Clearance).Reserve(side, side) }, 1.2},
	} {
		_, bytes := allocations(func() func() { return c.make })
		if got := float64(bytes) / side / side; got > c.bytes || got < c.bytes-0.5 {
			t.Errorf("%s takes %.2f bytes a cell, want just under %v", c.name, got, c.bytes)
		}
	}
}

func TestWorkDoesNotGrowWithTheMap(t *testing.T) {
	var w search.Workspace
	small, huge := newGrid(64, 64, search.Bounded), newGrid(1024, 1024, search.Bounded)
	for _, moves := range []search.Moves{search.Four, search.Eight} {
		for _, a := range search.Algorithms() {
			opts := search.PathOptions{Moves: moves, Algorithm: a}
			got, want := w.Path(nil, huge, cell{20, 20}, cell{26, 24}, opts), w.Path(nil, small, cell{20, 20}, cell{26, 24}, opts)
			if got.Work > 2*want.Work {
				t.Errorf("%+v: work %d on a huge map, but %d on a small one", opts, got.Work, want.Work)
			}
		}
	}
}

func TestNestedSearchPanicsWithAdviceAndDoesNoHarm(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S..../.###./....G")
	var w search.Workspace
	nested := func(cell) { w.Flood(nil, g, from) }
	outers := []func(){
		func() {
			w.NearestFunc(nil, g, []cell{from}, func(c cell) bool { nested(c); return false }, search.FieldOptions{})
		},
		func() { w.Field(new(search.Field), g, []cell{from}, search.FieldOptions{}) },
		func() { w.Rings(new(search.Rings), g, []cell{from, {0, 2}}, search.RingOptions{}) },
		func() { w.Regions(new(search.Regions), g, 1) },
	}
	for _, a := range search.Algorithms() {
		outers = append(outers, func() { w.Path(nil, g, from, to, search.PathOptions{Algorithm: a}) })
	}
	for i, outer := range outers {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "use a second Workspace") {
					t.Errorf("search %d: got %s", i, message)
				}
			}()
			if i > 0 {
				w.Watch(nested)
			}
			outer()
		}()
		w.Watch(nil)
		for _, a := range search.Algorithms() {
			if r := w.Path(nil, g, to, from, search.PathOptions{Algorithm: a}); r.Steps() != 6 {
				t.Errorf("after search %d panicked, %v gave %+v", i, a, r)
			}
		}
	}
}

// Under the race detector this shows that searches write to neither the grid nor a filled field.
func TestGoroutinesShareAGridAndAField(t *testing.T) {
	g := newGrid(90, 70, search.Torus)
	new(search.Workspace).Maze(g, 1)
	var shared search.Field
	new(search.Workspace).Field(&shared, g, []cell{{}}, search.FieldOptions{})
	var group sync.WaitGroup
	for _, a := range search.Algorithms() {
		group.Go(func() {
			r := new(search.Workspace).Path(nil, g, cell{}, cell{44, 34}, search.PathOptions{Algorithm: a})
			if want := shared.Path(nil, g, cell{44, 34}); len(r.Path) != len(want) || len(want) == 0 {
				t.Errorf("%v found %d cells, the field %d", a, len(r.Path), len(want))
			}
		})
	}
	group.Wait()
}

func TestALongDetourOnOpenGroundStillJumps(t *testing.T) {
	const side = 512
	g := newGrid(side, side, search.Bounded)
	for y := range side - 3 {
		g.SetBlocked(side/2, y, true)
	}
	for _, moves := range []search.Moves{search.Eight, search.EightCutCorners} {
		r := new(search.Workspace).Path(nil, g, cell{side/2 - 10, 20}, cell{side/2 + 10, 25}, search.PathOptions{Moves: moves})
		if r.Status != search.Found || r.Work > 16*side {
			t.Errorf("moves %d: %v after %d work", moves, r.Status, r.Work)
		}
	}
}
