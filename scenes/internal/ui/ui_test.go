package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/view"
)

// newUI returns controls, and a function that begins a frame of them.
func newUI() (*UI, func(cursor view.Point, held ...input.Action)) {
	var surface view.Surface
	u, screen := New(&input.State{}, &sound.Player{}), ebiten.NewImage(400, 400)
	return u, func(cursor view.Point, held ...input.Action) {
		u.input.Simulate(time.Millisecond, cursor, held...)
		u.Claim()
		u.Begin(surface.Begin(screen, 1))
	}
}

func TestAMenuFollowsKeysAndAMovingMouse(t *testing.T) {
	u, frame := newUI()
	m := Menu{Items: []string{"a", "b", "c"}}
	onSecond := view.Pt(200, 1.5*MenuRow)
	for i, step := range []struct {
		held     input.Action
		selected int
		chosen   bool
	}{
		{selected: 1},
		{held: input.Down, selected: 2},
		{selected: 2},
		{held: input.Down, selected: 0},
		{held: input.Up, selected: 2},
		{held: input.Confirm, selected: 2, chosen: true},
		{held: input.Click, selected: 2},
		{selected: 1, chosen: true},
	} {
		frame(onSecond, step.held)
		if chosen := u.Menu(&m, view.Pt(200, 0), 100); chosen != step.chosen || m.Selected != step.selected {
			t.Fatalf("step %d: item %d, chosen %v", i, m.Selected, chosen)
		}
	}
}

func TestASliderHoldsOnUntilItIsReleased(t *testing.T) {
	u, frame := newUI()
	track := view.Rect{W: 110, H: 20}
	frame(view.Pt(55, 10), input.Click)
	if share, dragged := u.Slider(track, "s", 0); share != 0.5 || !dragged {
		t.Errorf("pressed: %v, %v", share, dragged)
	}
	frame(view.Pt(300, 300), input.Click)
	if share, dragged := u.Slider(track, "s", 0); share != 1 || !dragged {
		t.Errorf("dragged past the end: %v, %v", share, dragged)
	}
	frame(view.Pt(55, 10))
	frame(view.Pt(55, 10))
	if share, dragged := u.Slider(track, "s", 0.2); share != 0.2 || dragged {
		t.Errorf("released: %v, %v", share, dragged)
	}
}

func TestAnInertButtonIgnoresClicks(t *testing.T) {
	u, frame := newUI()
	area := view.Rect{W: 50, H: 20}
	frame(area.Center(), input.Click)
	u.Button(area, "b")
	frame(area.Center())
	live := u.Button(area, "b")
	u.Inert = true
	if !live || u.Button(area, "b") {
		t.Error("only the live button should be clicked")
	}
}

func TestAPressOnAPanelDoesNotReachTheMap(t *testing.T) {
	u, frame := newUI()
	for at, want := range map[view.Point]bool{{X: 10, Y: 10}: false, {X: 200, Y: 10}: true} {
		frame(at)
		u.Panel(view.Rect{W: 50, H: 50})
		frame(at, input.Click)
		if _, reached := u.input.Press(); reached != want {
			t.Errorf("a press at %v reached the map: %v", at, reached)
		}
	}
}

func TestWrapKeepsAnyTextWithinItsWidth(t *testing.T) {
	u, frame := newUI()
	frame(view.Point{})
	for _, text := range []string{"a few short words that need more than one line", strings.Repeat("längé", 50) + ".txt: no such map"} {
		lines, widest := Wrap(u.canvas, text, Body, 120)
		if widest > 120 || widest < 80 || strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("%v wide: %q", widest, lines)
		}
	}
}

func TestGroupedPutsCommasBetweenThousands(t *testing.T) {
	for n, want := range map[float64]string{0: "0.00", 999: "999.00", -100: "-100.00", -1000: "-1,000.00", 1234567.891: "1,234,567.89"} {
		if got := Grouped(n, 2); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
