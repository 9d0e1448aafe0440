package main

import (
	"slices"
	"testing"
	"time"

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
	return reopen(t)
}

// reopen returns another window of the same user.
func reopen(t *testing.T) *screen {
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

// order uses a tool on one cell.
func (s *screen) order(tool string, x, y int) {
	s.press(tool)
	at := s.Camera.ToPixel(view.Center(search.Cell{X: x, Y: y}))
	s.drag(at, at)
}

func TestLoadAsksBeforeItLosesAnOrder(t *testing.T) {
	s := open(t)
	s.press("Save")
	s.order("Wall", 12, 12)
	for _, label := range []string{"Load", "Dig", "Load", "Dig"} {
		if s.press(label); s.jobs() != 1 {
			t.Fatalf("%s has lost the order", label)
		}
	}
	load := map[int]view.Point{0: s.place(len(buttons) - 1).Center()}
	for _, fingers := range []map[int]view.Point{load, nil, load, nil} {
		s.Pointer.Feed(view.Reading{Fingers: fingers, Time: time.Unix(1, 0)})
		_ = s.input()
	}
	if s.jobs() != 1 {
		t.Fatal("a double tap has lost the order")
	}
	if s.press("Load"); s.jobs() != 0 || s.note != "Loaded." {
		t.Errorf("%d jobs, and the note %q", s.jobs(), s.note)
	}
}

func TestAColonyThatIsLeftIsKeptBesideItsSave(t *testing.T) {
	s := open(t)
	s.order("Wall", 12, 12)
	s.press("Save")
	for x := 13; x < 15; x++ {
		s.order("Wall", x, 12)
		s.Suspend()
	}
	reopen(t).Suspend() // with nothing to keep

	s = reopen(t)
	for _, want := range []int{3, 1, 3} {
		if s.press("Load"); s.jobs() != want {
			t.Errorf("%q has %d jobs, want %d", s.note, s.jobs(), want)
		}
	}
	s.order("Wall", 15, 12)
	s.Suspend()
	s.press("Save")
	if all, err := storedSaves(); len(all) != 2 {
		t.Errorf("%d saves, want the two made by Save: %v", len(all), err)
	}
}

func TestWhatPawnsHaveDoneSinceASaveIsKept(t *testing.T) {
	s := open(t)
	s.order("Wall", 12, 12)
	s.press("Save")
	s.Suspend()
	if all, err := storedSaves(); len(all) != 1 {
		t.Errorf("%d saves with nothing done since Save: %v", len(all), err)
	}
	for range 2000 {
		s.Engine.Tick()
	}
	s.Suspend()
	s = reopen(t)
	for _, built := range []bool{true, false} {
		if s.press("Load"); s.Engine.Map().Blocked(12, 12) != built {
			t.Errorf("%q: want the wall built: %v", s.note, built)
		}
	}
}

func TestThePlayerIsToldWhyNothingHappens(t *testing.T) {
	s := open(t)
	if s.order("Dig", 12, 12); s.message() != buttons[0].hint {
		t.Errorf("digging open ground says %q", s.message())
	}
	s.colony.Stone = 0
	if s.order("Wall", 12, 12); s.message() != "Out of stone. Dig some more." {
		t.Errorf("building with no stone says %q", s.message())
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
