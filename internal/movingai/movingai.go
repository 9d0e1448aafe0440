// Package movingai finds the Moving AI benchmark maps for tests and benchmarks.
// They are not part of the project: they are read from the folder $MOVINGAI_DIR.
package movingai

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// SpeedSet names the maps on which speeds are stated: games, cities, mazes, noise, rooms and a warehouse.
var SpeedSet = []string{
	"den520d", "brc202d", "lak303d", "Berlin_0_256", "Paris_1_512", "maze512-1-0", "maze512-8-0",
	"random512-10-0", "random512-25-0", "random512-40-0", "8room_000", "64room_000", "warehouse-20-40-10-2-2",
}

// Dir returns the folder of maps, or an error that says where to get them.
func Dir() (string, error) {
	dir := os.Getenv("MOVINGAI_DIR")
	if dir == "" {
		return "", errors.New("set MOVINGAI_DIR to a folder of .map and .scen files from https://movingai.com/benchmarks")
	}
	return dir, nil
}

// DirOrSkip returns the folder of maps, and skips the test if there is none.
func DirOrSkip(tb testing.TB) string {
	tb.Helper()
	dir, err := Dir()
	if err != nil {
		tb.Skip(err)
	}
	return dir
}

// Map is a benchmark map and some of its scenario.
type Map struct {
	Name    string
	Grid    *search.Grid
	Queries []mapfile.Query
}

// Load reads a map, named without its extension, and up to so many evenly spaced rows of its scenario.
func Load(dir, name string, rows int) (Map, error) {
	grid, err := mapfile.Load(filepath.Join(dir, name+".map"))
	if err != nil {
		return Map{}, err
	}
	all, err := mapfile.LoadScenario(filepath.Join(dir, name+".map.scen"))
	if errors.Is(err, os.ErrNotExist) { // the name that the multi-agent sets use
		all, err = mapfile.LoadScenario(filepath.Join(dir, name+"-random-1.scen"))
	}
	if err != nil {
		return Map{}, fmt.Errorf("the scenario of %s: %w", name, err)
	}
	return Map{name, grid, Sample(all, rows)}, nil
}

// Sample returns up to n evenly spaced queries.
func Sample(all []mapfile.Query, n int) []mapfile.Query {
	sample := make([]mapfile.Query, min(n, len(all)))
	for i := range sample {
		sample[i] = all[i*len(all)/len(sample)]
	}
	return sample
}
