package asteroids_test

import (
	"sync"
	"testing"

	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// The hash must be this on every platform. A deliberate change to the rules, or to how a
// search breaks ties, changes it: take the new value from the failure.
func TestGoldenHashOfALongGame(t *testing.T) {
	const want uint64 = 0xc6939cb5c9788bfa
	g := start(t, asteroids.Config{Map: asteroids.Levels()[1].Map, Seed: 2026})
	for turn := range 30 {
		g.SetPilot(asteroids.Pilot(turn % 3))
		g.Steer(asteroids.Controls{Turn: 1 - turn%4, Thrust: turn%2 == 0, Fire: turn%3 == 0, Bomb: turn%5 == 0})
		g.run(10 * systems.TicksPerSecond)
	}
	if got := g.e.Hash(); got != want || g.State().Wave < 3 {
		t.Errorf("hash %#x, want %#x; %+v", got, want, g.State())
	}
}

func TestEightEnginesRunAtOnce(t *testing.T) {
	var hashes [8]uint64
	var done sync.WaitGroup
	for i := range hashes {
		done.Go(func() {
			game, err := asteroids.New(asteroids.Config{Seed: uint64(i % 2), Pilot: asteroids.Forecast})
			if err != nil {
				t.Error(err)
				return
			}
			for range 600 {
				game.Engine().Tick()
			}
			hashes[i] = game.Engine().Hash()
		})
	}
	done.Wait()
	for i := 2; i < len(hashes); i++ {
		if hashes[i] != hashes[i-2] || hashes[i] == hashes[i-1] {
			t.Fatalf("hashes by seed 0, 1, 0, …: %x", hashes)
		}
	}
}
