package main

import "testing"

func (w window) wantLeft(want int) {
	w.t.Helper()
	if all, err := w.left.store.List(); err != nil || len(all) != want {
		w.t.Errorf("%d matches were left, want %d: %v", len(all), want, err)
	}
}

func TestAClosedMatchGoesOnAndLeavesTheQuickSave(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	saved := w.play(5)
	w.want(saved, "Save")
	for range 3 {
		left := w.play(5)
		w.Suspend()
		w = newWindow(t)
		w.want(left, "Restart", "Cancel")
		w.wantLeft(1)
	}
	w.want(saved, "Load", "Load")
	w.Suspend()
	w.wantLeft(0)
	w.wantSaves(1)
}

func TestEachClosedWindowsMatchComesBackInTurn(t *testing.T) {
	newUser(t)
	a, b, idle := newWindow(t), newWindow(t), newWindow(t)
	first, second := a.play(5), b.play(9)
	a.Suspend()
	b.Suspend()
	idle.Suspend()
	for _, left := range []uint64{second, first} {
		w := newWindow(t)
		w.want(left)
		matchOf(w.Engine).winner = blue
		w.Suspend()
	}
	a.wantLeft(0)
}

func TestAnotherSeedStartsItsOwnMatch(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	must(t, w.resume(2))
	w.play(5)
	w.Suspend()
	if w = newWindow(t); w.Engine.Ticks() != 0 {
		t.Error("it resumed")
	}
	w.Suspend()
	w.wantLeft(1)
}

func TestATabThatIsHiddenOftenHasLeftOneMatch(t *testing.T) {
	newUser(t)
	w := newWindow(t)
	var last uint64
	for range 3 {
		last = w.play(5)
		w.Suspend()
	}
	w.wantLeft(1)
	newWindow(t).want(last)
}
