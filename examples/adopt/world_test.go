package main

import (
	"testing"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

var goal = search.Cell{X: columns - 2, Y: rows - 2}

func start(t *testing.T) *warehouse {
	t.Helper()
	w, err := newWarehouse()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// walk runs the game for some steps of the robot, and returns where it is.
func walk(t *testing.T, w *warehouse, steps int) (at search.Cell) {
	t.Helper()
	for range steps * framesPerStep {
		w.step()
		if at = components.Position.Get(w.world.Entry(w.robot)).Cell(); w.engine.At(at.X, at.Y).Obstacles != 0 {
			t.Fatalf("the robot is in the crate at %v", at)
		}
	}
	return at
}

func TestTheRobotGoesRoundTheCratesOnOneSearch(t *testing.T) {
	const shortest = 21 + 11 + 9 + 11 // across, then down, up and down again
	w := start(t)
	if at := walk(t, w, shortest-1); at == goal {
		t.Error("it took a short cut")
	}
	if at := walk(t, w, 1); at != goal || w.engine.Stats().Searches != 1 {
		t.Errorf("it is at %v after %d searches", at, w.engine.Stats().Searches)
	}
}

func TestCratesMadeAndRemovedWithDonburiChangeTheRoute(t *testing.T) {
	w := start(t)
	walk(t, w, 2)
	for y := range 4 {
		w.toggleCrate(search.Cell{X: 16, Y: y})
	}
	walk(t, w, 1)
	if route, _ := w.engine.Route(w.robot); route.Status != search.Unreachable {
		t.Errorf("behind a full row of crates the route is %+v", route)
	}
	w.toggleCrate(search.Cell{X: 16, Y: 12})
	if at := walk(t, w, 40); at != goal {
		t.Errorf("with a gap it got to %v", at)
	}
}
