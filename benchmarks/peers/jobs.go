package main

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"codeberg.org/anaseto/gruid"
	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/benchmarks/internal/textbook"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
)

// job is a row of the summary. Its figure is the rival's time over ours.
type job struct {
	name, title, rival, target string
	// Exactly one of these is set.
	onMap func(movingai.Map) race
	alone func() race
	brief bool // it is left out of the table by map
}

var jobs = append([]job{
	{name: "path4", title: "4-direction path", rival: "the faster of gruid's A* and JPS", target: "25×", onMap: path4},
	{name: "terrain", title: "the same over terrain", rival: "gruid's A*", onMap: plainTerrain},
	{name: "prepared", title: "the same, prepared", rival: "the same", onMap: preparedTerrain},
	{name: "field", title: "full field, one source", rival: "gruid's BreadthFirstMap", target: "12×", onMap: oneSourceField},
	{name: "many", title: "full field, 1 cell in 80 a source", rival: "the same", target: "15×", onMap: manySourceField},
	{name: "small", title: "the same on 40×30", rival: "the same", target: "25×", alone: smallField},
	{name: "weighted", title: "weighted field, costs 1–9", rival: "gruid's DijkstraMap", target: "8×", onMap: weightedField},
	{name: "path8", title: "8-direction path", rival: "textbook heap A*", target: "10×", onMap: path8},
	{name: "short", title: "a 10-step path on 64×64", rival: "the same path on 4096×4096", target: "at most 1.5×", alone: shortPath},
	{name: "danger", title: "field to 8 steps, 1 cell in 80 a source", rival: "the same without AVX2", target: "1.5×", onMap: dangerField},
	{name: "clearance", title: "clearance", rival: "the same without AVX2", target: "1.5×", onMap: clearance},
	{name: "tables8", title: "8-direction path, prepared", rival: "the same, not prepared", onMap: feature(search.Eight, tables), brief: true},
	{name: "tables8-terrain", title: "the same over terrain", rival: "the same, not prepared", onMap: feature(search.Eight, tablesOverTerrain), brief: true},
	{name: "cut", title: "a path that cuts corners", rival: "one that does not", target: "0.5×", onMap: feature(search.Eight, cutCorners), brief: true},
}, append(featureJobs(), turnJobs()...)...)

// featureJobs time each feature against the plain path, in four directions and in eight.
func featureJobs() (jobs []job) {
	for _, f := range []struct {
		name, title, target string
		change              func(with, without *variant)
	}{
		{"class", "a class whose terrains cost the same", "0.33×", evenClass},
		{"links", "20 links", "0.33×", twentyLinks},
		{"dearer", "one dearer cell", "0.5×", dearerCell},
		{"puddles", "twenty puddles of 5×5", "", twentyPuddles},
		{"size2-", "size 2", "0.5×", wide(2)},
		{"size3-", "size 3", "0.5×", wide(3)},
	} {
		for i, moves := range []search.Moves{search.Four, search.Eight} {
			jobs = append(jobs, job{
				name: fmt.Sprint(f.name, 4+4*i), title: fmt.Sprintf("%s, %d directions", f.title, 4+4*i),
				rival: "the plain path", target: f.target, onMap: feature(moves, f.change), brief: true,
			})
		}
	}
	return jobs
}

// fieldCases is how many different fields are timed on each map.
const fieldCases = 8

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func openCells(g *search.Grid) iter.Seq[search.Cell] {
	return func(yield func(search.Cell) bool) {
		for i := range g.Width() * g.Height() {
			if c := (search.Cell{X: i % g.Width(), Y: i / g.Width()}); !g.Blocked(c.X, c.Y) && !yield(c) {
				return
			}
		}
	}
}

// scatter returns sets of sources, each of one open cell in 80.
func scatter(g *search.Grid, sets int) (sources [][]search.Cell) {
	random, open := seeded(), slices.Collect(openCells(g))
	for range sets {
		random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
		sources = append(sources, slices.Clone(open[:len(open)/80]))
	}
	return sources
}

func starts(m movingai.Map) (sources [][]search.Cell) {
	for _, q := range movingai.Sample(m.Queries, fieldCases) {
		sources = append(sources, []search.Cell{q.From})
	}
	return sources
}

// pathRace is our side of a race of paths; the last answer is left in result.
func pathRace(m movingai.Map, opts search.PathOptions, result *search.Result) race {
	var w search.Workspace
	return race{cases: len(m.Queries), ours: func(i int) {
		*result = w.Path(result.Path, m.Grid, m.Queries[i].From, m.Queries[i].To, opts)
	}}
}

func path4(m movingai.Map) race {
	var ours search.Result
	var byAStar, byJPS []gruid.Point
	r, theirs := pathRace(m, search.PathOptions{}, &ours), newGruidMap(m.Grid)
	passable := theirs.passable
	r.rivals = []func(int){
		func(i int) { byAStar = theirs.AstarPath(theirs, point(m.Queries[i].From), point(m.Queries[i].To)) },
		func(i int) {
			byJPS = theirs.JPSPath(byJPS[:0], point(m.Queries[i].From), point(m.Queries[i].To), passable, false)
		},
	}
	r.agree = func(int) error {
		if len(ours.Path) != len(byAStar) || len(ours.Path) != len(byJPS) {
			return fmt.Errorf("we found %d cells, A* %d and JPS %d", len(ours.Path), len(byAStar), len(byJPS))
		}
		return nil
	}
	return r
}

func path8(m movingai.Map) race {
	var ours, theirs search.Result
	r, astar := pathRace(m, search.PathOptions{Moves: search.Eight}, &ours), textbook.NewAStar(m.Grid)
	r.rivals = []func(int){func(i int) { theirs.Path, theirs.Cost = astar.Path(theirs.Path, m.Queries[i].From, m.Queries[i].To) }}
	r.agree = func(i int) error {
		if ours.Cost != theirs.Cost || len(ours.Path) != len(theirs.Path) || !m.Queries[i].Matches(ours) {
			return fmt.Errorf("we found cost %v, A* %v and the scenario %v", ours.Cost.Float64(), theirs.Cost.Float64(), m.Queries[i].Length)
		}
		return nil
	}
	return r
}

func oneSourceField(m movingai.Map) race  { return fieldRace(m.Grid, starts(m)) }
func manySourceField(m movingai.Map) race { return fieldRace(m.Grid, scatter(m.Grid, fieldCases)) }

// smallField is the demo's arena, with a tenth of it walls.
func smallField() race {
	g := mustGrid(40, 30)
	random := seeded()
	for c := range openCells(g) {
		g.SetBlocked(c.X, c.Y, random.IntN(10) == 0)
	}
	return fieldRace(g, scatter(g, 2000))
}

func weightedField(m movingai.Map) race {
	g, random := m.Grid.Clone(), seeded()
	for c := range openCells(g) {
		g.SetCost(c.X, c.Y, uint8(1+random.IntN(9)))
	}
	return fieldRace(g, starts(m))
}

func fieldRace(g *search.Grid, sources [][]search.Cell) race {
	var w search.Workspace
	var field search.Field
	theirs, points := newGruidMap(g), make([][]gruid.Point, len(sources))
	for i, cells := range sources {
		for _, c := range cells {
			points[i] = append(points[i], point(c))
		}
	}
	fill, distance := func(i int) { theirs.BreadthFirstMap(theirs, points[i], noLimit) }, theirs.BreadthFirstMapAt
	if _, highest := g.CostRange(); highest > 1 {
		fill, distance = func(i int) { theirs.DijkstraMap(theirs, points[i], noLimit) }, theirs.DijkstraMapAt
	}
	return race{
		cases:  len(sources),
		ours:   func(i int) { w.Field(&field, g, sources[i], search.FieldOptions{}) },
		rivals: []func(int){fill},
		agree: func(int) error {
			return sameEverywhere(g, field.Distance, func(x, y int) int {
				if d := distance(gruid.Point{X: x, Y: y}); d <= noLimit {
					return d
				}
				return search.Unreached
			})
		},
	}
}

func sameEverywhere(g *search.Grid, ours, theirs func(x, y int) int) error {
	for c := range openCells(g) {
		if a, b := ours(c.X, c.Y), theirs(c.X, c.Y); a != b {
			return fmt.Errorf("at %v we have %d and the rival %d", c, a, b)
		}
	}
	return nil
}

func mustGrid(width, height int) *search.Grid {
	g, err := search.NewGrid(width, height, search.Bounded)
	if err != nil {
		panic(err)
	}
	return g
}

func shortPath() race {
	var results [2]search.Result
	on := func(side int, result *search.Result) func(int) {
		var w search.Workspace
		g := mustGrid(side, side)
		return func(i int) {
			from := search.Cell{X: 20 + i%16, Y: 20 + i/16%16}
			*result = w.Path(result.Path, g, from, search.Cell{X: from.X + 6, Y: from.Y + 4}, search.PathOptions{})
		}
	}
	return race{cases: 20000, ours: on(64, &results[0]), rivals: []func(int){on(4096, &results[1])}, agree: func(int) error {
		if results[0].Steps() != 10 || !slices.Equal(results[0].Path, results[1].Path) {
			return fmt.Errorf("the paths are %v and %v", results[0].Path, results[1].Path)
		}
		return nil
	}}
}

// vectorRace runs a job as side 0, and as side 1 with AVX2 switched off.
func vectorRace(g *search.Grid, run func(side, i int), ours, theirs func(x, y int) int) race {
	portable := func(i int) {
		defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
		cpu.X86.HasAVX2 = false
		run(1, i)
	}
	return race{
		cases: fieldCases, ours: func(i int) { run(0, i) }, rivals: []func(int){portable},
		agree: func(int) error { return sameEverywhere(g, ours, theirs) },
	}
}

func dangerField(m movingai.Map) race {
	var w search.Workspace
	var fields [2]search.Field
	sources := scatter(m.Grid, fieldCases)
	run := func(side, i int) { w.Field(&fields[side], m.Grid, sources[i], search.FieldOptions{Limit: 8}) }
	return vectorRace(m.Grid, run, fields[0].Distance, fields[1].Distance)
}

func clearance(m movingai.Map) race {
	var w search.Workspace
	var sizes [2]search.Clearance
	return vectorRace(m.Grid, func(side, _ int) { w.Clearance(&sizes[side], m.Grid) }, sizes[0].At, sizes[1].At)
}
