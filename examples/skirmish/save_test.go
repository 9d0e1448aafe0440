package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
)

// newUser gives the test an empty config folder, and returns the path of the newest save.
func newUser(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	config, err := os.UserConfigDir()
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(config, "hud-asteroids"), 0o700))
	return filepath.Join(config, "hud-asteroids", "skirmish.snapshot")
}

type window struct {
	*screen
	t *testing.T
}

func newWindow(t *testing.T) window {
	t.Helper()
	start, err := startOf(1)
	must(t, err)
	s, err := newScreen(&view.Game{Engine: begin(t, 1)}, start)
	must(t, err)
	must(t, s.resume(1))
	return window{s, t}
}

func (w window) play(ticks int) (hash uint64) {
	for range ticks {
		w.Engine.Tick()
	}
	return w.Engine.Hash()
}

// try presses a button, which must be an answer if there is a question.
func (w window) try(label string) error {
	w.t.Helper()
	buttons := w.buttons
	if w.question != nil {
		buttons = w.question.answers[:]
	}
	i := slices.IndexFunc(buttons, func(b button) bool { return b.label == label })
	if i < 0 {
		w.t.Fatalf("there is no %s to press; the question is %v", label, w.question)
	}
	return buttons[i].press()
}

// want presses buttons, and expects them to lead to a state with no question open.
func (w window) want(hash uint64, labels ...string) {
	w.t.Helper()
	for _, label := range labels {
		must(w.t, w.try(label))
	}
	if w.question != nil || w.Engine.Hash() != hash {
		w.t.Fatalf("%q led to another state, on tick %d with the question %v", labels, w.Engine.Ticks(), w.question)
	}
}

func (w window) wantSaves(want int) {
	w.t.Helper()
	if all, _, err := w.storedSaves(); err != nil || len(all) != want {
		w.t.Errorf("%d saves, want %d: %v", len(all), want, err)
	}
}

func TestRestartAndLoadAskBeforeTheyLoseAMatch(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	w.Paused = false
	if w.want(w.play(10), "Restart", "Cancel"); w.Paused {
		t.Error("the match did not go on")
	}
	saved := w.play(10)
	w.want(saved, "Save")
	w.want(w.play(10), "Restart", "Cancel", "Load", "Cancel")
	w.want(saved, "Load", "Load")
	if must(t, w.try("Restart")); w.Engine.Ticks() != 0 {
		t.Error("a saved match did not restart at once")
	}
	w.want(w.play(1), "Save")
	w.wantSaves(2)
}

func TestSaveOnTheFirstOrLastCardKeepsTheSave(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	saved := w.play(10)
	w.want(saved, "Save")
	matchOf(w.Engine).winner = red
	if w.try("Save") == nil || newWindow(t).try("Save") == nil {
		t.Error("it saved")
	}
	w.want(saved, "Load")
	w.wantSaves(1)
}

func TestTwoWindowsKeepTheirOwnMatches(t *testing.T) {
	newUser(t)
	a, b := newWindow(t), newWindow(t)
	a.want(a.play(5), "Save")
	first, second := a.play(5), b.play(20)
	a.want(first, "Save")
	b.want(second, "Save")
	a.wantSaves(2)
	must(t, a.try("Restart"))
	a.want(first, "Load")

	later := newWindow(t)
	later.want(second, "Load")
	later.want(first, "Load")
	later.want(later.play(1), "Save")
	a.want(first, "Restart", "Cancel") // its save has been replaced
}

func TestSaveAsksBeforeItReplacesTheOldestMatch(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	var hashes []uint64
	for range mostSaves {
		must(t, w.try("Restart"))
		hashes = append(hashes, w.play(1+len(hashes)))
		must(t, w.try("Save"))
	}
	w.want(w.play(1), "Save")
	must(t, w.try("Restart"))
	w.want(w.play(30), "Save", "Cancel", "Save", "Replace")
	w.wantSaves(mostSaves)
	w.want(hashes[1], slices.Repeat([]string{"Load"}, mostSaves)...)
}

func TestASaveThatCannotBeOpenedIsReportedAndKept(t *testing.T) {
	path := newUser(t)
	must(t, os.WriteFile(path, []byte("damaged"), 0o600))
	w := newWindow(t)
	if w.try("Load") == nil {
		t.Error("it was not reported")
	}
	saved := w.play(5)
	w.want(saved, "Save", "Load", "Load")
	w.wantSaves(2)
}

func TestEachLevelKeepsItsOwnSaves(t *testing.T) {
	newUser(t)
	river, lake := newWindow(t), newWindow(t)
	lake.level = "lake"
	saved := river.play(5)
	river.want(saved, "Save")
	if lake.try("Load") == nil {
		t.Error("it loaded another level's match")
	}
	lake.want(lake.play(9), "Save")
	newWindow(t).want(saved, "Load")
}

// The file must never be written again.
func TestAVersion1SaveLoads(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.snapshot")
	must(t, err)
	must(t, os.WriteFile(newUser(t), file, 0o600))
	w := newWindow(t)
	must(t, w.try("Load"))
	if e := w.Engine; e.Ticks() != 300 || matchOf(e).armies[blue].gold != 119 || len(troops(e, blue)) != 8 {
		t.Errorf("tick %d, with %d gold and %d troops", e.Ticks(), matchOf(e).armies[blue].gold, len(troops(e, blue)))
	}
}
