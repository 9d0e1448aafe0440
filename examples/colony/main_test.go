package main

import (
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// open returns the game on a phone, with a config folder of its own.
func open(t *testing.T) *screen {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	colony, err := rules.New(systems.Config{Seed: 1}, side, pawns)
	if err != nil {
		t.Fatal(err)
	}
	s := newScreen(&view.Game{Engine: colony.Engine}, colony)
	s.Layout(390, 800)
	return s
}

// drag moves a finger from one place to another, and lifts it.
func (s *screen) drag(from, to view.Point) {
	for _, fingers := range []map[int]view.Point{{0: from}, {0: to}, nil, nil} {
		s.Pointer.Feed(view.Reading{Fingers: fingers})
		_ = s.input() // it never fails
	}
}

func (s *screen) press(label string) {
	at := s.place(slices.IndexFunc(buttons, func(b button) bool { return b.label == label })).Center()
	s.drag(at, at)
}

func (s *screen) jobs() (count int) {
	for range systems.All(s.Engine, rules.Job) {
		count++
	}
	return count
}

func TestAFingerOrdersWallsRoundWhatItDragsOver(t *testing.T) {
	s := open(t)
	s.press("Wall")
	s.drag(s.Camera.ToPixel(view.Center(search.Cell{X: 15, Y: 15})), s.Camera.ToPixel(view.Center(search.Cell{X: 11, Y: 11})))
	if s.jobs() != 16 {
		t.Errorf("%d jobs, want 16", s.jobs())
	}
}

func TestThereAreThreeSpeeds(t *testing.T) {
	s := open(t)
	for _, want := range []int{2, 3, 1} {
		before := s.Engine.Ticks()
		s.press("Speed")
		if err := s.Update(); err != nil || s.Engine.Ticks()-before != want {
			t.Errorf("an update ran %d ticks, want %d: %v", s.Engine.Ticks()-before, want, err)
		}
	}
}

func TestLoadAsksTwice(t *testing.T) {
	s := open(t)
	s.press("Save")
	s.colony.Mark(rules.Wall, search.Cell{X: 12, Y: 12})
	for _, label := range []string{"Load", "Dig", "Load"} {
		if s.press(label); s.jobs() != 1 {
			t.Fatalf("%s has lost the order", label)
		}
	}
	if s.press("Load"); s.jobs() != 0 || s.note != "Loaded." {
		t.Errorf("%d jobs, and the note %q", s.jobs(), s.note)
	}
}

func TestAPhoneStartsCloseToTheCamp(t *testing.T) {
	s := open(t)
	s.press("Dig")
	if camp, ok := s.Camera.CellAt(s.Camera.ToPixel(view.Center(s.colony.Stores[0]))); !ok || camp != s.colony.Stores[0] || s.Camera.Zoom() < smallestCell {
		t.Errorf("cells are %.1f pixels wide, and the camp is in view: %t", s.Camera.Zoom(), ok)
	}
}

func TestThePlayerCanSeeWhereTheStairsLead(t *testing.T) {
	e := open(t).Engine
	e.Tick()
	for link := range e.Map().Links() {
		if e.Visibility(0, link.To) != search.Visible {
			t.Errorf("%v is dark", link.To)
		}
	}
}
