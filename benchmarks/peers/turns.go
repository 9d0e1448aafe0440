package main

import (
	"fmt"
	"slices"

	"codeberg.org/anaseto/gruid"

	"github.com/hud-asteroids/engine/benchmarks/internal/terrain"
	"github.com/hud-asteroids/engine/search"
)

// turnJobs are the paths of turn-based games, between random cells of a generated map.
func turnJobs() (jobs []job) {
	for _, side := range []int{40, 512} {
		for _, c := range []struct {
			name, title string
			turnMap
		}{
			{"hex", "hex path among rocks", turnMap{layout: search.PointyOdd}},
			{"hex-terrain", "hex path over terrain", turnMap{layout: search.PointyOdd, terrain: true}},
			{"rule", "4-direction path with a rule of height", turnMap{terrain: true, hills: true}},
			{"hex-rule", "hex path with that rule", turnMap{layout: search.PointyOdd, terrain: true, hills: true}},
		} {
			jobs = append(jobs, job{
				name: fmt.Sprint("turns-", c.name, side), title: fmt.Sprintf("%s, %d×%[2]d", c.title, side),
				rival: "gruid's A*", target: "2×", alone: func() race { return c.race(side) },
			})
		}
	}
	return jobs
}

type turnMap struct {
	layout         search.Layout
	terrain, hills bool
}

func (t turnMap) race(side int) race {
	g, random := mustGrid(side, side), seeded()
	for c := range openCells(g) {
		g.SetBlocked(c.X, c.Y, random.IntN(5) == 0)
	}
	if t.terrain {
		g = terrain.Over(g, 1)
	}
	if err := g.SetLayout(t.layout); err != nil {
		panic(err)
	}
	theirs, opts := &gruidTurns{gruidMap: newGruidMap(g), steps: squareSteps}, search.PathOptions{}
	if t.layout != search.Square {
		theirs.steps, theirs.hexes = hexSteps, true
	}
	lowest, _ := g.CostRange()
	if theirs.lowest = int(lowest); t.hills {
		ground := terrain.Over(g, 2)
		theirs.heights = make([]int8, len(theirs.costs))
		for c := range openCells(g) {
			theirs.heights[theirs.index(point(c))] = int8(ground.Cost(c.X, c.Y)/2) + int8(random.IntN(3))
		}
		opts.Rule = search.RuleFunc(func(from, to search.Cell, cost int) (int, bool) {
			climb := theirs.climb(point(from), point(to))
			return cost + climb, climb <= steepest
		})
	}

	var w search.Workspace
	var ours search.Result
	var path []gruid.Point
	var ends [][2]search.Cell
	for open := slices.Collect(openCells(g)); len(ends) < 20_000/side; {
		if from, to := open[random.IntN(len(open))], open[random.IntN(len(open))]; w.Path(nil, g, from, to, opts).Status == search.Found {
			ends = append(ends, [2]search.Cell{from, to})
		}
	}
	return race{
		cases:  len(ends),
		ours:   func(i int) { ours = w.Path(ours.Path, g, ends[i][0], ends[i][1], opts) },
		rivals: []func(int){func(i int) { path = theirs.AstarPath(theirs, point(ends[i][0]), point(ends[i][1])) }},
		agree:  func(int) error { return sameCost(ours, path, theirs.Cost) },
	}
}

// steepest is the most that one step can climb. Each level costs 1 more.
const steepest = 2

// The steps from a cell in an even row and in an odd one.
var (
	squareSteps = [2][]gruid.Point{{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}, {{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}}
	hexSteps    = [2][]gruid.Point{append(squareSteps[0], gruid.Point{X: -1, Y: -1}, gruid.Point{X: -1, Y: 1}), append(squareSteps[1], gruid.Point{X: 1, Y: -1}, gruid.Point{X: 1, Y: 1})}
)

// gruidTurns is gruidMap for hexes and heights. The rule is compiled into it, so it pays for no second callback.
type gruidTurns struct {
	*gruidMap
	steps      [2][]gruid.Point
	hexes      bool
	heights    []int8 // or nil
	lowest     int
	neighbours [6]gruid.Point
}

func (m *gruidTurns) climb(from, to gruid.Point) int {
	if m.heights == nil {
		return 0
	}
	return int(max(m.heights[m.index(to)]-m.heights[m.index(from)], 0))
}

func (m *gruidTurns) Neighbors(p gruid.Point) []gruid.Point {
	found := m.neighbours[:0]
	for _, step := range m.steps[p.Y&1] {
		if next := p.Add(step); m.passable(next) && m.climb(p, next) <= steepest {
			found = append(found, next)
		}
	}
	return found
}

func (m *gruidTurns) Cost(from, to gruid.Point) int {
	return m.gruidMap.Cost(from, to) + m.climb(from, to)
}

func (m *gruidTurns) Estimation(from, to gruid.Point) int {
	if !m.hexes {
		return m.lowest * m.gruidMap.Estimation(from, to)
	}
	across, down := 2*(to.X-from.X)+to.Y&1-from.Y&1, max(to.Y-from.Y, from.Y-to.Y)
	return m.lowest * max(down, (max(across, -across)+down)/2)
}
