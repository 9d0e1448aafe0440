package crowd

import (
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// open returns the screen on a map, and a function that runs one frame of one tick with some input.
func open(t *testing.T, topology search.Topology, rows ...string) (*Crowd, func(cursor search.Cell, held ...input.Action)) {
	t.Helper()
	level, err := search.ParseGrid(topology, rows...)
	if err != nil {
		t.Fatal(err)
	}
	host := screen.NewHost(&store.Store{}, io.Discard)
	c, err := New(host, Options{Map: level, Agents: 40})
	if err != nil {
		t.Fatal(err)
	}
	host.Show(c)
	host.Update(0, 0)
	var surface view.Surface
	target := ebiten.NewImage(screen.Width, screen.Height)
	return c, func(cursor search.Cell, held ...input.Action) {
		host.Input.Simulate(time.Second/60, c.camera.ToPixel(view.Center(cursor)), held...)
		host.Update(time.Second/60, 1)
		host.Draw(surface.Begin(target, 1), 0.5)
		surface.End()
	}
}

// yard has a sealed cell at (7, 0).
var yard = []string{
	"......#.",
	"......##",
	"......##",
	"......##",
}

func TestAClickInASealedYardGathersAsNearAsCanBeReached(t *testing.T) {
	c, frame := open(t, search.Bounded, yard...)
	frame(search.Cell{X: 7}, input.Click)
	frame(search.Cell{X: 7})
	rally, gathered := c.swarm.Gathered()
	if want := (search.Cell{X: 5}); !gathered || rally != want {
		t.Errorf("gathered %v at %v, want %v", gathered, rally, want)
	}
	frame(search.Cell{}, disperseKey)
	streaming := 0
	for _, agents := range c.agents.byGoal {
		streaming += agents
	}
	if _, gathered = c.swarm.Gathered(); gathered || streaming != 40 {
		t.Errorf("gathered %v, with %d agents streaming", gathered, streaming)
	}
}

func TestSteppingBackTakesTheMarkerBack(t *testing.T) {
	c, frame := open(t, search.Bounded, yard...)
	c.overlay.On = true
	marker := func() report {
		_, state := c.Report()
		return report{Gathered: state.(report).Gathered, Rally: state.(report).Rally}
	}
	frame(search.Cell{})
	var before []report // each tick
	for _, cell := range []search.Cell{{X: 2, Y: 1}, {X: 4, Y: 2}} {
		frame(cell, input.Click)
		before = append(before, marker())
		frame(cell)
		before = append(before, marker())
	}
	if before[0].Gathered || before[1].Rally == before[3].Rally {
		t.Fatalf("the markers were %+v", before)
	}
	for i := len(before) - 1; i >= 0; i-- {
		c.overlay.Press(ebiten.KeyComma)
		if frame(search.Cell{}); marker() != before[i] {
			t.Errorf("on tick %d the marker is %+v, want %+v", c.engine.Ticks(), marker(), before[i])
		}
	}
}

func TestFogHidesWhatIsBehindAWallAndRemembersGround(t *testing.T) {
	c, frame := open(t, search.Bounded, yard...)
	sealed := search.Cell{X: 7}
	frame(search.Cell{}, fogKey)
	if !c.fog.shows(0, 0) || *c.fog.at(sealed) != 0 {
		t.Error("want the cursor's cell in sight, and the sealed one never seen")
	}
	frame(sealed)
	frame(search.Cell{})
	if c.fog.shows(sealed.X, sealed.Y) || *c.fog.at(sealed) != remembered {
		t.Error("want the sealed cell remembered once the cursor has left it")
	}
}

func TestTheOverlayAndTheScreenShareOnePause(t *testing.T) {
	c, frame := open(t, search.Bounded, yard...)
	for i, step := range []struct {
		key   ebiten.Key
		ticks int // of 2
	}{
		{ebiten.KeyP, 0}, {ebiten.KeyD, 0}, {ebiten.KeyPeriod, 1}, {ebiten.KeyP, 2},
		{ebiten.KeyK, 0}, {ebiten.KeyP, 2}, {ebiten.KeyP, 0}, {ebiten.KeyD, 0}, {ebiten.KeyP, 2},
	} {
		before := c.engine.Ticks()
		frame(search.Cell{}, input.Keys(step.key))
		if frame(search.Cell{}); c.engine.Ticks()-before != step.ticks {
			t.Errorf("key %d, %v: %d ticks, want %d", i, step.key, c.engine.Ticks()-before, step.ticks)
		}
	}
}

func TestLookingChangesNothing(t *testing.T) {
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		looked, frame := open(t, topology, yard...)
		plain, _ := open(t, topology, yard...)
		looked.overlay.On = true
		for _, held := range []input.Action{fogKey, zoomInKey, input.Left, input.Up, fitKey} {
			for range 8 {
				frame(search.Cell{X: 2, Y: 2}, held)
				plain.engine.Tick()
			}
		}
		if looked.engine.Hash() != plain.engine.Hash() {
			t.Errorf("drawing changed the state with topology %v", topology)
		}
	}
}

func TestFadeScalesEachByteByItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for k := range 257 {
		var before [16]byte
		for i := range before {
			before[i] = byte(random.Uint32())
		}
		after := before
		fade(after[:], float64(k)/256)
		for i := range after {
			if want := byte(int(before[i]) * k / 256); after[i] != want {
				t.Fatalf("%d/256 of %d is %d, want %d", k, before[i], after[i], want)
			}
		}
	}
}
