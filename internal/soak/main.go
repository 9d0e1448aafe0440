// Command soak plays the game for a long time on random input, and checks on every tick
// that occupancy equals a rebuild, no route is stale, nothing is inside what stops it,
// nothing has outrun its speed and no two units overlap, and throughout that the heap is flat.
// At random ticks it restores the game into a fresh engine through a file, and compares the two from then on.
package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"

	"github.com/hud-asteroids/engine/systems/asteroids"
)

func main() {
	ticks := flag.Int("ticks", 5_000_000, "ticks in all, shared among the levels")
	seed := flag.Uint64("seed", 1, "seed of the game and its input")
	flag.Parse()
	if err := soak(os.Stdout, *ticks, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

const (
	checkpoints = 10
	// heapSlack allows for pools and donburi's tables growing to fit a later, busier wave.
	heapSlack = 256 << 10
)

// soak plays one unbroken game on each level, as a restart would hide a leak.
func soak(out io.Writer, ticks int, seed uint64) error {
	levels, saves := asteroids.Levels(), rand.New(rand.NewPCG(seed, 2))
	for _, level := range levels {
		p, err := newPlayer(level.Map, seed, 1)
		if err != nil {
			return err
		}
		if err := p.warmUp(); err != nil {
			return err
		}
		e := p.game.Engine()
		var first, most uint64
		for checkpoint := range checkpoints {
			if err := p.play(ticks/len(levels)/checkpoints, saves); err != nil {
				return fmt.Errorf("%s, tick %d: %w", level.Name, e.Ticks()-1, err)
			}
			if most = max(most, liveHeap()); checkpoint == 0 {
				first = most
			}
			if most > first+heapSlack {
				return fmt.Errorf("%s, tick %d: the heap has grown from %d to %d bytes", level.Name, e.Ticks(), first, most)
			}
		}
		stats := e.Stats()
		fmt.Fprintf(out, "%-10s %d ticks, %d searches, %d explosions, %d spawns, heap %d KB then at most %d KB\n",
			level.Name, e.Ticks(), stats.Searches, stats.Explosions, stats.Spawns, first>>10, most>>10)
	}
	return nil
}

func liveHeap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
