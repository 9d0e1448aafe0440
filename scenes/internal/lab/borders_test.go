package lab

import (
	"maps"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// trace presses at one place on the map, and lets go at another.
func (u user) trace(from, to view.Point) {
	from, to = u.camera().ToPixel(from), u.camera().ToPixel(to)
	for _, at := range []view.Point{from, to} {
		u.frame(at, input.Click)
	}
	u.frame(to)
}

func TestAThinWallIsDrawnChangedErasedAndUndone(t *testing.T) {
	u := newUser(t)
	run, count := u.panes[0].run, func() int { return len(maps.Collect(u.board.Grid.Borders())) }
	u.press(ebiten.KeyDigit7)
	if u.trace(view.Pt(7.2, 0.1), view.Pt(8.8, 99)); !run.Failed || count() != u.board.Grid.Height()+2 {
		t.Errorf("a slanted stroke drew %d borders, and the search says %s", count(), run.Status)
	}
	for _, want := range []search.Border{search.Fence, search.Curtain, search.NoBorder, search.ThinWall} {
		if u.trace(view.Pt(6.9, 0.5), view.Pt(6.9, 0.5)); u.board.Grid.Border(7, 0, search.West) != want || run.Failed != (want&search.Fence != 0) {
			t.Errorf("a click made a %v, want a %v; the search says %s", u.board.Grid.Border(7, 0, search.West), want, run.Status)
		}
	}
	if u.press(ebiten.KeyG); u.board.HasHexes() {
		t.Error("a map with thin walls became hexes")
	}
	u.press(ebiten.KeyDigit3)
	if u.drag(0, search.Cell{X: 7}, search.Cell{X: 7}); run.Failed {
		t.Error("erasing a cell left its thin wall")
	}
	if u.press(ebiten.KeyZ); !run.Failed {
		t.Error("undo did not bring the thin wall back")
	}
}
