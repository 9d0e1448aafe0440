package search_test

import (
	"fmt"
	"iter"
	"maps"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// steps returns the cheapest step to each other cell that an edge from c leads to.
func (all graph) steps(c cell) map[cell]search.Step {
	steps := map[cell]search.Step{}
	for _, e := range all[c] {
		if e.to != c {
			steps[e.to] = all.step(c, e.to)
		}
	}
	return steps
}

func checkSteps(steps iter.Seq2[cell, search.Step], want map[cell]search.Step) error {
	got, count := map[cell]search.Step{}, 0
	for c, step := range steps {
		got[c], count = step, count+1
	}
	for range steps {
		break // the runtime panics if the iterator goes on
	}
	if count != len(want) || !maps.Equal(got, want) {
		return fmt.Errorf("%d steps %v, want %v", count, got, want)
	}
	return nil
}

func TestAMoverTakesTheStepsOfTheGraph(t *testing.T) {
	editedTrials(t, 100, func(d dice, m *model, k kind) error {
		o := d.pathOptions()
		mover := search.Mover{Grid: k.grid, Moves: o.Moves, Size: o.Size}
		all := m.graph(&k.class, search.FieldOptions{Moves: o.Moves, Size: o.Size})
		into := map[cell]map[cell]search.Step{}
		for from := range all {
			for to, step := range all.steps(from) {
				if into[to] == nil {
					into[to] = map[cell]search.Step{}
				}
				into[to][from] = step
			}
		}
		for range 60 {
			named := d.cell(k.grid) // on a torus, not always in its wrapped form
			c, _ := k.grid.Wrap(named)
			_, fits := all[c]
			if mover.Fits(named) != fits {
				return fmt.Errorf("with %+v, Fits(%v) is %v", o, named, !fits)
			}
			if err := checkSteps(mover.StepsInto(named), into[c]); err != nil {
				return fmt.Errorf("with %+v, into %v: %w", o, named, err)
			}
			if !fits {
				continue
			}
			from := all.steps(c)
			if err := checkSteps(mover.StepsFrom(named), from); err != nil {
				return fmt.Errorf("with %+v, from %v: %w", o, named, err)
			}
			for to, want := range from {
				if got := mover.Step(named, to); got != want {
					return fmt.Errorf("with %+v, %v to %v is %+v, want %+v", o, named, to, got, want)
				}
			}
			near := cell{c.X + d.IntN(5) - 2, c.Y + d.IntN(5) - 2}
			if to, _ := k.grid.Wrap(near); to != c && mover.Step(named, near).Open != from[to].Open {
				return fmt.Errorf("with %+v, %v to %v is %+v, want %+v", o, named, near, mover.Step(named, near), from[to])
			}
		}
		return nil
	})
}

func TestNoPathIsUnderAMoversLowerBound(t *testing.T) {
	editedTrials(t, 60, func(d dice, m *model, k kind) error {
		o := d.pathOptions()
		mover := search.Mover{Grid: k.grid, Moves: o.Moves, Size: o.Size}
		all := m.graph(&k.class, search.FieldOptions{Moves: o.Moves, Size: o.Size})
		if len(all) == 0 {
			return nil
		}
		from := oneOf(d, all.places()...)
		for to, cost := range all.dijkstra(0, from) {
			if bound := mover.LowerBound(from, to); bound > cost {
				return fmt.Errorf("with %+v, %v to %v costs %d, under the bound of %d", o, from, to, cost, bound)
			}
		}
		return nil
	})
}

func TestAMoverStepsOutOfAWallButNotIntoOne(t *testing.T) {
	g, _, _ := drawn(search.Bounded, "3##")
	g.SetCost(1, 0, 5)
	mover, open, wall := search.Mover{Grid: g}, cell{0, 0}, cell{1, 0}
	if err := checkSteps(mover.StepsFrom(wall), map[cell]search.Step{open: {Cost: 3 * search.Straight, Open: true}}); err != nil {
		t.Errorf("out of the wall: %v", err)
	}
	if got, want := mover.Step(open, wall), (search.Step{Cost: 5 * search.Straight}); got != want {
		t.Errorf("into the wall: got %+v, want %+v", got, want)
	}
	if err := checkSteps(mover.StepsFrom(cell{-1, 0}), nil); err != nil {
		t.Errorf("from outside: %v", err)
	}
}

func TestDirectedMatchesTheModel(t *testing.T) {
	editedTrials(t, 150, func(_ dice, m *model, k kind) error {
		want := false
		for _, sides := range m.barred {
			want = want || sides != 0 && !k.class.IgnoreExits
		}
		for _, l := range m.links {
			want = want || !l.Shut && (l.Only == 0 || l.Only&k.class.Tags != 0)
		}
		if k.grid.Directed() != want {
			return fmt.Errorf("Directed is %v", !want)
		}
		return nil
	})
}

func ExampleMover() {
	grid := level(
		"S3.",
		".#.",
	)
	scout := search.Mover{Grid: grid, Moves: search.Eight}
	for next, step := range scout.StepsFrom(search.Cell{}) {
		fmt.Println(next, step.Cost.Float64())
	}
	fmt.Println(scout.Step(search.Cell{X: 1}, search.Cell{X: 2, Y: 1}).Open) // it would cut a corner
	// Output:
	// {1 0} 3
	// {0 1} 1
	// false
}

func ExampleGrid_Directed() {
	grid := level("...")
	grid.SetExits(1, 0, search.East)
	fmt.Println(grid.Directed())
	grid.SetExits(1, 0, search.AllSides)
	fmt.Println(grid.Directed())
	// Output:
	// true
	// false
}
