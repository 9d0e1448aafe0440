package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

type timedCell struct {
	search.Cell
	step int
}

// timedCase is a space-time problem, with its hazards also in a plain set.
type timedCase struct {
	grid          *search.Grid
	forecast      search.Forecast
	hazards       map[timedCell]bool
	from          search.Cell
	horizon, size int
}

func (c *timedCase) clear(at search.Cell, step int) bool {
	for i := range c.size * c.size {
		part, _ := c.grid.Wrap(search.Cell{X: at.X - (c.size-1)/2 + i%c.size, Y: at.Y - (c.size-1)/2 + i/c.size})
		if c.grid.Blocked(part.X, part.Y) || c.hazards[timedCell{part, step}] {
			return false
		}
	}
	return true
}

func (c *timedCase) moves(from search.Cell, step int) (to []search.Cell) {
	for _, d := range []search.Cell{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		next, _ := c.grid.Wrap(search.Cell{X: from.X + d.X, Y: from.Y + d.Y})
		side := sidesOf(d)
		if (step == 0 || c.clear(from, step)) && c.clear(next, step) && side&^c.grid.Exits(from.X, from.Y) == 0 {
			to = append(to, next)
		}
	}
	return to
}

// survival tries every move, and fills in the last step that each state can live to.
func (c *timedCase) survival(at timedCell, known map[timedCell]int) int {
	if last, ok := known[at]; ok {
		return last
	}
	last := at.step
	if at.step < c.horizon {
		for _, next := range c.moves(at.Cell, at.step) {
			last = max(last, c.survival(timedCell{next, at.step + 1}, known))
		}
	}
	known[at] = last
	return last
}

func TestTimedPathAgreesWithBruteForce(t *testing.T) {
	var w search.Workspace
	var c timedCase
	statuses := map[search.Status]int{}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 3))
		sides := []int{1, 2, 5, 8, 9, 13, 70}
		width, height := sides[random.IntN(7)], sides[random.IntN(6)]
		anywhere := func() search.Cell { return search.Cell{X: random.IntN(width), Y: random.IntN(height)} }
		c.grid, _ = search.NewGrid(width, height, search.Topology(seed%2))
		for range width * height / 12 {
			wall := anywhere()
			c.grid.SetBlocked(wall.X, wall.Y, true)
			if ledge := anywhere(); seed%3 == 0 {
				c.grid.SetExits(ledge.X, ledge.Y, search.Sides(random.IntN(16)))
			}
		}
		c.from, c.horizon, c.size, c.hazards = anywhere(), 1+random.IntN(search.MaxHorizon), 1+random.IntN(5)/3+random.IntN(8)/7, map[timedCell]bool{}
		c.forecast.Reset(c.grid, c.from, c.horizon, c.size)
		for range width * height * c.horizon / (2 + random.IntN(12)) / c.size {
			hazard := timedCell{anywhere(), random.IntN(c.horizon)}
			c.hazards[hazard] = true
			c.forecast.Block(hazard.X, hazard.Y, hazard.step)
		}
		guide := []search.Cell{anywhere(), anywhere(), anywhere()}
		got := w.TimedPath(nil, c.grid, &c.forecast, guide)
		statuses[got.Status]++
		if err := c.judge(got, guide); err != nil {
			t.Fatalf("seed %d: %v: %+v", seed, err, got)
		}
	}
	if statuses[search.Found] < 40 || statuses[search.Partial] < 40 {
		t.Errorf("lopsided cases: %v", statuses)
	}
}

func (c *timedCase) judge(got search.Result, guide []search.Cell) error {
	known := map[timedCell]int{}
	last, want := c.survival(timedCell{c.from, 0}, known), search.Partial
	if !c.grid.Fits(c.from.X, c.from.Y, c.size) {
		last, want = -1, search.StartBlocked
	} else if last == c.horizon {
		want = search.Found
	}
	if got.Status != want || len(got.Path) != last+1 || last >= 0 && got.Path[0] != c.from {
		return fmt.Errorf("want %v for %d steps from %v", want, last, c.from)
	}
	for step := range last {
		if !slices.Contains(c.moves(got.Path[step], step), got.Path[step+1]) {
			return fmt.Errorf("step %d is not safe", step)
		}
	}
	for _, goal := range slices.Backward(guide) {
		for step := 0; step <= last; step++ {
			if lives, ok := known[timedCell{goal, step}]; ok && lives == last {
				if got.Path[step] != goal {
					return fmt.Errorf("it could be at %v after %d steps", goal, step)
				}
				return nil
			}
		}
	}
	return nil
}

func TestTimedPathAllocatesNothing(t *testing.T) {
	g, _ := search.NewGrid(40, 30, search.Torus)
	var w search.Workspace
	var f search.Forecast
	buf, guide := make([]search.Cell, 0, search.MaxHorizon+1), []search.Cell{{X: 9, Y: 9}}
	if n := testing.AllocsPerRun(10, func() {
		f.Reset(g, search.Cell{}, search.MaxHorizon, 1)
		f.Block(1, 0, 0)
		w.TimedPath(buf, g, &f, guide)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// A rock comes down a corridor the other way. The agent cannot swap places with it, so
// it waits in the niche.
func ExampleWorkspace_TimedPath() {
	g, _ := search.ParseGrid(search.Bounded,
		"S.....",
		"#.####")
	var forecast search.Forecast
	forecast.Reset(g, search.Cell{}, 9, 1)
	for step := range forecast.Horizon() {
		forecast.Block(5-step, 0, step) // where the rock starts the step
		forecast.Block(4-step, 0, step) // and where it ends it
	}
	var w search.Workspace
	plan := w.TimedPath(nil, g, &forecast, []search.Cell{{X: 4}})
	fmt.Println(plan.Status, plan.Path)
	// Output: found [{0 0} {1 0} {1 1} {1 1} {1 1} {1 1} {1 0} {2 0} {3 0} {4 0}]
}
