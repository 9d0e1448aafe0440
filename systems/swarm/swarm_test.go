package swarm_test

import (
	"testing"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/swarm"
)

func start(t *testing.T, agents, workers int) *swarm.Swarm {
	t.Helper()
	cave, _ := search.NewGrid(96, 72, search.Bounded)
	new(search.Workspace).Cave(cave, 4)
	s, err := swarm.New(swarm.Config{Map: cave, Seed: 4, Agents: agents, Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(s *swarm.Swarm, ticks int) (arrivals int) {
	for range ticks {
		s.Engine().Tick()
		arrivals += len(systems.Events[systems.Arrival](s.Engine()))
	}
	return arrivals
}

// See TestGoldenHashOfALongGame. There are enough agents here for workers to share.
func TestGoldenHashForAnyNumberOfWorkers(t *testing.T) {
	const want uint64 = 0xa885f4944591cc15
	for _, workers := range []int{1, 3} {
		s := start(t, 9000, workers)
		run(s, 90)
		if got := s.Engine().Hash(); got != want {
			t.Errorf("%d workers: hash %#x, want %#x", workers, got, want)
		}
	}
}

func TestAgentsStreamOutsideWallsWithNoAllocation(t *testing.T) {
	s := start(t, 1000, 1)
	run(s, 120)
	arrivals := 0
	if n := testing.AllocsPerRun(1, func() { arrivals = run(s, 400) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if blasts := s.Engine().Stats().Explosions; arrivals < 500 || blasts == 0 {
		t.Errorf("%d arrivals and %d blasts", arrivals, blasts)
	}
	if err := new(audit.Auditor).Walls(s.Engine()); err != nil {
		t.Error(err)
	}
}

func TestGatherAndDisperse(t *testing.T) {
	s := start(t, 300, 1)
	e, goal := s.Engine(), s.Goals()[0]
	near := func(cells components.Fixed) (agents int) {
		for agent := range systems.All(e, components.Follower) {
			if systems.Get(e, components.Position, agent).Sub(components.Center(goal)).Length() < cells*components.One {
				agents++
			}
		}
		return agents
	}
	s.Gather(goal)
	if run(s, 1500); near(25) < 285 {
		t.Errorf("%d of 300 gathered", near(25))
	}
	packed := near(8) // a wider circle may hold other goals
	s.Disperse()
	if run(s, 600); 2*near(8) > packed {
		t.Errorf("%d of %d stayed", near(8), packed)
	}
}
