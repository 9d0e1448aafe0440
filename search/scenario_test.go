package search_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/hud-asteroids/engine/internal/movingai"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

var scenarioRows = flag.Int("rows", 12, "rows to run from each scenario")

func TestMovingAIScenarios(t *testing.T) {
	dir := movingai.DirOrSkip(t)
	files, err := filepath.Glob(filepath.Join(dir, "*.scen"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no scenarios in %s: %v", dir, err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			queries, err := mapfile.LoadScenario(file)
			if err != nil {
				t.Fatal(err)
			}
			terrain, err := mapfile.LoadTerrain(filepath.Join(dir, queries[0].Map))
			if err != nil {
				t.Fatal(err)
			}
			var w search.Workspace
			var f search.Field
			var r search.Result
			for _, q := range movingai.Sample(queries, *scenarioRows) {
				g := terrain.From(q.From)
				if g == nil {
					continue
				}
				if r = w.Path(r.Path, g, q.From, q.To, search.PathOptions{Moves: search.Eight}); !q.Matches(r) {
					t.Errorf("line %d: %v at cost %v, want %v", q.Line, r.Status, r.Cost.Float64(), q.Length)
				}
				// The files give no lengths for four directions, so two unrelated kernels must agree.
				w.Field(&f, g, []cell{q.From}, search.FieldOptions{})
				if r = w.Path(r.Path, g, q.From, q.To, search.PathOptions{}); len(r.Path)-1 != f.Distance(q.To.X, q.To.Y) {
					t.Errorf("line %d: %d steps, but the field says %d", q.Line, r.Steps(), f.Distance(q.To.X, q.To.Y))
				}
			}
		})
	}
}
