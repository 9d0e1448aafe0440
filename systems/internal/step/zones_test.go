package step_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// farZone returns a cluttered map with a small zone, too large for the finder's first flood, and a mover that is kept to that.
func farZone(t *testing.T, seed int) (Random, step.Model) {
	const side, home, hazard = 64, 1, 2
	r := Random{Rand: rand.New(rand.NewPCG(uint64(seed), 2))}
	r.Scene = New(t, search.Topology(seed%2), strings.Repeat(strings.Repeat(".", side)+" ", side))
	Must(t, r.Map.SetClass(OnFoot, search.Class{Within: home, Avoids: hazard, Tags: 1, Costs: map[uint8]int{Lake: search.Forbidden}}, nil))
	m, level := r.View(OnFoot).Model(search.Four, 1+seed%5/4), r.Map.Level()
	clutter := []func(search.Cell){
		func(c search.Cell) { level.SetBlocked(c.X, c.Y, true) },
		func(c search.Cell) { level.SetCost(c.X, c.Y, Lake) },
		func(c search.Cell) { level.SetZones(c.X, c.Y, hazard) },
		func(c search.Cell) { Must(t, level.SetDoor(c.X, c.Y, search.Door{Bars: 1})) },
		func(c search.Cell) { r.Build(c) },
		func(c search.Cell) { level.SetExits(c.X, c.Y, search.Sides(r.IntN(16))) },
		func(c search.Cell) { Must(t, level.SetBorder(c.X, c.Y, search.Sides(r.IntN(16)), search.Fence)) },
	}
	for range 200 {
		clutter[r.IntN(len(clutter))](r.AnyCell())
	}
	middle := r.AnyCell()
	for c := range m.Cells(geom.Square(middle, 7)) {
		if away := m.Apart(c, middle); away <= 1 {
			level.SetZones(c.X, c.Y, home)
		} else if seed%3 == 0 && !m.Contains(geom.Square(middle, 5), c) {
			clutter[r.IntN(5)](c) // a ring that only a link can pass
		}
	}
	for range r.IntN(4) {
		_ = level.SetLink(search.Link{From: r.AnyCell(), To: []search.Cell{middle, r.AnyCell()}[r.IntN(2)], Cost: 1, Only: uint32(r.IntN(3))}) // unless the ends are one
	}
	return r, m
}

// canGetBack floods by the model's own rule, step by step.
func canGetBack(m step.Model, from search.Cell) bool {
	seen := map[search.Cell]bool{from: true}
	for queue := []search.Cell{from}; len(queue) > 0; queue = queue[1:] {
		if m.Fits(queue[0]) {
			return true
		}
		around := geom.Around(queue[0])
		nexts := around[:]
		for link := range m.Grid.Links() {
			nexts = append(nexts, link.To)
		}
		for _, next := range nexts {
			if next, inside := m.Cell(next.X, next.Y); inside && !seen[next] && m.CanEscape(queue[0], next) {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return false
}

func TestTheWayBackToAFarZoneIsLegalAndIsFoundIfThereIsOne(t *testing.T) {
	finder, outcomes := step.NewFinder(), map[bool]int{}
	for seed := range 60 {
		r, m := farZone(t, seed)
		from := r.AnyCell()
		if m.Fits(from) {
			continue
		}
		what, exits := fmt.Sprint("seed ", seed, ": "), finder.Exits(m, from, noEstimate)
		outcomes[len(exits) > 0]++
		Equal(t, what+"there is a way back", len(exits) > 0, canGetBack(m, from))
		for _, exit := range exits {
			way := finder.AppendWayTo(nil, exit)
			Equal(t, what+"it leads from the start to a free cell", way[0].Cell() == from && m.Fits(way[len(way)-1].Cell()), true)
			for i := 1; i < len(way); i++ {
				Equal(t, what+"the model allows a step", m.CanEscape(way[i-1].Cell(), way[i].Cell()), true)
			}
		}
		Equal(t, what+"the allocations", testing.AllocsPerRun(1, func() { finder.Exits(m, from, noEstimate) }), 0)
	}
	if outcomes[true] < 10 || outcomes[false] < 10 {
		t.Errorf("the scenes are one-sided: %v", outcomes)
	}
}
