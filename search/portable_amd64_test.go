package search_test

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/search"
)

// Without AVX2 other kernels are chosen. This test is not parallel, so no other sees the switch.
func TestFieldsAndClearanceWithoutAVX2(t *testing.T) {
	defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
	cpu.X86.HasAVX2 = false
	var w search.Workspace
	var f search.Field
	var clearance search.Clearance
	for seed := range uint64(300) {
		d := dice{rand.New(rand.NewPCG(seed, 3))}
		g := d.grid()
		sources, o := d.cells(g), search.FieldOptions{Limit: d.fieldOptions().Limit, IgnoreCosts: true}
		if seed == 0 { // a front too long for the queue, from too few sources for blocks
			g, sources, o.Limit = newGrid(200, 200, search.Bounded), make([]cell, 70), 0
			for i := range sources {
				sources[i] = d.cell(g)
			}
		}
		w.Field(&f, g, sources, o)
		w.Clearance(&clearance, g)
		for _, err := range []error{checkField(g, &f, plainDijkstra(g, sources, o)), checkClearance(g, &clearance, d.cell(g))} {
			if err != nil {
				t.Fatalf("seed %d: %v\n%v", seed, err, g)
			}
		}
	}
}
