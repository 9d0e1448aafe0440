package benchmarks_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/benchmarks/internal/terrain"
	"github.com/hud-asteroids/engine/benchmarks/internal/textbook"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
)

// These benchmarks are for profiling a search and for comparing two commits.
// The ratios that the docs state come from the command in the folder peers.

func onSpeedSet(b *testing.B, run func(*testing.B, movingai.Map)) {
	dir := movingai.DirOrSkip(b)
	for _, name := range movingai.SpeedSet {
		b.Run(name, func(b *testing.B) {
			m, err := movingai.Load(dir, name, 200)
			if err != nil {
				b.Fatal(err)
			}
			run(b, m)
		})
	}
}

// BenchmarkPath times 200 rows of a scenario as one operation.
func BenchmarkPath(b *testing.B) {
	for _, c := range []struct {
		name string
		opts search.PathOptions
	}{
		{"4", search.PathOptions{}},
		{"4/contour", search.PathOptions{Algorithm: search.Contour}},
		{"4/astar", search.PathOptions{Algorithm: search.AStar}},
		{"8", search.PathOptions{Moves: search.Eight}},
		{"8/astar", search.PathOptions{Moves: search.Eight, Algorithm: search.AStar}},
	} {
		b.Run(c.name, func(b *testing.B) {
			onSpeedSet(b, func(b *testing.B, m movingai.Map) {
				var w search.Workspace
				var r search.Result
				work := 0
				for b.Loop() {
					for _, q := range m.Queries {
						r = w.Path(r.Path, m.Grid, q.From, q.To, c.opts)
						work += r.Work
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
			})
		})
	}
}

// BenchmarkTerrain times 20 rows of a scenario over patchy ground as one operation.
func BenchmarkTerrain(b *testing.B) {
	for name, moves := range map[string]search.Moves{"4": search.Four, "8": search.Eight} {
		for _, prepared := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/prepared=%v", name, prepared), func(b *testing.B) {
				onSpeedSet(b, func(b *testing.B, m movingai.Map) {
					var w search.Workspace
					var r search.Result
					g := terrain.Over(m.Grid, 1)
					if prepared {
						g.Prepare(search.PrepareOptions{Moves: moves})
					}
					rows, work := movingai.Sample(m.Queries, 20), 0
					for b.Loop() {
						for _, q := range rows {
							r = w.Path(r.Path, g, q.From, q.To, search.PathOptions{Moves: moves})
							work += r.Work
						}
					}
					b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
				})
			})
		}
	}
}

func BenchmarkPrepare(b *testing.B) {
	onSpeedSet(b, func(b *testing.B, m movingai.Map) {
		var tables search.Tables
		g, work := terrain.Over(m.Grid, 1), 0
		for b.Loop() {
			tables.Start(g, search.PrepareOptions{})
			spent, _ := tables.Build(math.MaxInt)
			work += spent
		}
		b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
	})
}

func BenchmarkTextbookAStar(b *testing.B) {
	onSpeedSet(b, func(b *testing.B, m movingai.Map) {
		astar := textbook.NewAStar(m.Grid)
		var path []search.Cell
		for b.Loop() {
			for _, q := range m.Queries {
				path, _ = astar.Path(path, q.From, q.To)
			}
		}
	})
}

func BenchmarkField(b *testing.B) {
	onSpeedSet(b, func(b *testing.B, m movingai.Map) {
		var w search.Workspace
		var f search.Field
		for i := 0; b.Loop(); i++ {
			w.Field(&f, m.Grid, []search.Cell{m.Queries[i%len(m.Queries)].From}, search.FieldOptions{})
		}
	})
}

// rubble returns a grid that is a tenth walls, and one open cell in 80 of it.
func rubble(b *testing.B, width, height int, topology search.Topology) (g *search.Grid, some []search.Cell) {
	g = openGrid(b, width, height, topology)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range width * height {
		if c := (search.Cell{X: i % width, Y: i / width}); random.IntN(10) == 0 {
			g.SetBlocked(c.X, c.Y, true)
		} else if random.IntN(80) == 0 {
			some = append(some, c)
		}
	}
	return g, some
}

func openGrid(b *testing.B, width, height int, topology search.Topology) *search.Grid {
	g, err := search.NewGrid(width, height, topology)
	if err != nil {
		b.Fatal(err)
	}
	return g
}

func BenchmarkTenSteps(b *testing.B) {
	for name, moves := range map[string]search.Moves{"4": search.Four, "8": search.Eight} {
		for _, side := range []int{64, 4096} {
			b.Run(fmt.Sprintf("%s/side=%d", name, side), func(b *testing.B) {
				g := openGrid(b, side, side, search.Bounded)
				var w search.Workspace
				var r search.Result
				w.Reserve(side, side, search.KindAll)
				for b.Loop() {
					r = w.Path(r.Path, g, search.Cell{X: 28, Y: 28}, search.Cell{X: 34 + 4*int(moves), Y: 32}, search.PathOptions{Moves: moves})
				}
			})
		}
	}
}

// BenchmarkCalls times what a game calls every tick, on a small torus and a large bounded map.
func BenchmarkCalls(b *testing.B) {
	for name, size := range map[string][3]int{"torus": {40, 30, int(search.Torus)}, "large": {512, 512, int(search.Bounded)}} {
		g, some := rubble(b, size[0], size[1], search.Topology(size[2]))
		var w search.Workspace
		var f search.Field
		var rings search.Rings
		var regions search.Regions
		var clearance search.Clearance
		var path []search.Cell
		far := func(c search.Cell) bool { return c.X%8 == 0 && c.Y%8 == 0 }
		i := 0
		next := func() []search.Cell { i = (i + 7) % len(some); return some[i : i+1] }
		for _, c := range []struct {
			name    string
			vectors bool
			call    func()
		}{
			{"path", false, func() { path = w.Path(path, g, next()[0], some[len(some)/2], search.PathOptions{}).Path }},
			{"wide-path", false, func() { path = w.Path(path, g, next()[0], next()[0], search.PathOptions{Size: 2, Partial: true}).Path }},
			{"danger", true, func() { w.Field(&f, g, some, search.FieldOptions{Limit: 4}) }},
			{"field", true, func() { w.Field(&f, g, next(), search.FieldOptions{Inward: true}) }},
			{"seek", false, func() { f.Seek(g, next()[0]) }},
			{"rings", false, func() { w.Rings(&rings, g, next(), search.RingOptions{Limit: 6, Obstacles: true}) }},
			{"nearest", false, func() { path = w.NearestFunc(path, g, next(), far, search.FieldOptions{}).Path }},
			{"regions", false, func() { w.Regions(&regions, g, 1) }},
			{"clearance", true, func() { w.Clearance(&clearance, g) }},
			{"edit", false, func() { g.SetBlocked(3, 3, true); g.SetBlocked(3, 3, false) }},
			{"blocked", false, func() { g.Blocked(5, 5) }},
			{"fits", false, func() { g.Fits(5, 5, 3) }},
		} {
			loop := func(b *testing.B) {
				for b.Loop() {
					c.call()
				}
			}
			b.Run(name+"/"+c.name, loop)
			if c.vectors && cpu.X86.HasAVX2 {
				cpu.X86.HasAVX2 = false
				b.Run(name+"/"+c.name+"-portable", loop)
				cpu.X86.HasAVX2 = true
			}
		}
	}
}
