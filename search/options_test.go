package search_test

import (
	"math"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestPlainNumbersOfMovesMeanWhatTheySay(t *testing.T) {
	g, err := search.NewGrid(4, 4, search.Bounded)
	if err != nil {
		t.Fatal(err)
	}
	var w search.Workspace
	from, to := search.Cell{}, search.Cell{X: 3, Y: 3}
	for moves, want := range map[search.Moves]search.Cost{4: 6 * search.Straight, 8: 3 * search.Diagonal} {
		opts := search.FieldOptions{Moves: moves}
		var field search.Field
		w.Field(&field, g, []search.Cell{from}, opts)
		fieldCost, _ := field.Cost(to.X, to.Y)
		for call, got := range map[string]search.Cost{
			"Path":        w.Path(nil, g, from, to, search.PathOptions{Moves: moves}).Cost,
			"Nearest":     w.Nearest(nil, g, from, []search.Cell{to}, opts).Cost,
			"NearestFunc": w.NearestFunc(nil, g, []search.Cell{from}, func(c search.Cell) bool { return c == to }, opts).Cost,
			"Field":       fieldCost,
			"Estimate":    g.Estimate(from, to, moves),
		} {
			if got != want {
				t.Errorf("%s with Moves %d costs %v, want %v", call, moves, got.Float64(), want.Float64())
			}
		}
	}
}

func TestForecastForAnAgentWiderThanTheMap(t *testing.T) {
	for topology, want := range map[search.Topology]search.Status{search.Bounded: search.StartBlocked, search.Torus: search.Partial} {
		g, err := search.NewGrid(5, 3, topology)
		if err != nil {
			t.Fatal(err)
		}
		var w search.Workspace
		var f search.Forecast
		f.Reset(g, search.Cell{}, 5, math.MaxInt)
		f.Block(2, 1, 1)
		if got := w.TimedPath(nil, g, &f, nil).Status; got != want {
			t.Errorf("topology %d: %v, want %v", topology, got, want)
		}
	}
}
