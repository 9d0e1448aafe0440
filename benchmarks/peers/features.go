package main

import (
	"fmt"
	"slices"

	"codeberg.org/anaseto/gruid"

	"github.com/hud-asteroids/engine/benchmarks/internal/terrain"
	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
)

// Paths over terrain take milliseconds, so they get fewer rows.
const terrainRows = 20

func withTerrain(m movingai.Map) movingai.Map {
	return movingai.Map{Name: m.Name, Grid: terrain.Over(m.Grid, 1), Queries: movingai.Sample(m.Queries, terrainRows)}
}

func prepared(m movingai.Map, moves search.Moves) movingai.Map {
	m.Grid = m.Grid.Clone()
	m.Grid.Prepare(search.PrepareOptions{Moves: moves})
	return m
}

func plainTerrain(m movingai.Map) race    { return terrainRace(withTerrain(m)) }
func preparedTerrain(m movingai.Map) race { return terrainRace(prepared(withTerrain(m), search.Four)) }

func terrainRace(m movingai.Map) race {
	var ours search.Result
	var path []gruid.Point
	r, theirs := pathRace(m, search.PathOptions{}, &ours), newGruidMap(m.Grid)
	r.rivals = []func(int){func(i int) { path = theirs.AstarPath(theirs, point(m.Queries[i].From), point(m.Queries[i].To)) }}
	r.agree = func(int) error { return sameCost(ours, path, theirs.Cost) }
	return r
}

func sameCost(ours search.Result, theirs []gruid.Point, price func(from, to gruid.Point) int) error {
	cost := search.Cost(0)
	for i := 1; i < len(theirs); i++ {
		cost += search.Cost(price(theirs[i-1], theirs[i])) * search.Straight
	}
	if cost != ours.Cost {
		return fmt.Errorf("we found cost %v, and A* %v", ours.Cost.Float64(), cost.Float64())
	}
	return nil
}

// variant is a search with some feature, to be timed against one without.
type variant struct {
	movingai.Map
	opts search.PathOptions
}

// feature returns a job that times what a change to a map or its options costs. The
// answers differ from the plain ones, so one in ten is held to Dijkstra's instead.
func feature(moves search.Moves, change func(with, without *variant)) func(movingai.Map) race {
	return func(m movingai.Map) race {
		with, without := variant{m, search.PathOptions{Moves: moves}}, variant{m, search.PathOptions{Moves: moves}}
		with.Grid, with.Queries = m.Grid.Clone(), movingai.Sample(m.Queries, 50)
		change(&with, &without)
		without.Queries = with.Queries
		var ours, plain, slow search.Result
		r := pathRace(with.Map, with.opts, &ours)
		r.rivals = []func(int){pathRace(without.Map, without.opts, &plain).ours}
		with.opts.Algorithm = search.Dijkstra
		dijkstra := pathRace(with.Map, with.opts, &slow).ours
		r.agree = func(i int) error {
			if i%10 != 0 {
				return nil
			}
			if dijkstra(i); ours.Cost != slow.Cost {
				return fmt.Errorf("we found cost %v, and Dijkstra %v", ours.Cost.Float64(), slow.Cost.Float64())
			}
			return nil
		}
		return r
	}
}

func someOpenCells(g *search.Grid, n int) (cells []search.Cell) {
	random, open := seeded(), slices.Collect(openCells(g))
	for _, i := range random.Perm(len(open))[:n] {
		cells = append(cells, open[i])
	}
	return cells
}

func twentyLinks(with, _ *variant) {
	ends := someOpenCells(with.Grid, 40)
	for i := range 20 {
		if err := with.Grid.SetLink(search.Link{From: ends[i], To: ends[20+i], Cost: 1 + i/2}); err != nil {
			panic(err)
		}
	}
}

// evenClass crosses terrain at one cost, which gives it the costs of the bare map.
func evenClass(with, _ *variant) {
	view, err := terrain.Over(with.Grid, 1).View(search.Class{Others: 1})
	if err != nil {
		panic(err)
	}
	with.Grid = view
}

func dearerCell(with, _ *variant) {
	c := someOpenCells(with.Grid, 1)[0]
	with.Grid.SetCost(c.X, c.Y, 5)
}

func twentyPuddles(with, _ *variant) {
	for _, c := range someOpenCells(with.Grid, 20) {
		for i := range 25 {
			with.Grid.SetCost(c.X+i%5-2, c.Y+i/5-2, 4)
		}
	}
}

func cutCorners(with, _ *variant) { with.opts.Moves = search.EightCutCorners }

func tables(with, _ *variant) { with.Map = prepared(with.Map, with.opts.Moves) }

func tablesOverTerrain(with, without *variant) {
	without.Map = withTerrain(with.Map)
	with.Map = prepared(without.Map, with.opts.Moves)
}

// wide keeps the rows that an agent of that size can travel, which on some maps are none.
func wide(size int) func(with, _ *variant) {
	return func(with, _ *variant) {
		var regions search.Regions
		new(search.Workspace).Regions(&regions, with.Grid, size)
		rows := with.Queries
		with.opts.Size, with.Queries = size, nil
		for _, q := range rows {
			if regions.Connected(q.From, q.To) {
				with.Queries = append(with.Queries, q)
			}
		}
	}
}
