package lab

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/search"
)

func TestALinkIsDraggedOutTakenErasedAndUndone(t *testing.T) {
	u, from, to := newUser(t), search.Cell{X: 4, Y: 6}, search.Cell{X: 12, Y: 2}
	run := u.panes[0].run
	u.press(ebiten.KeyDigit1)
	u.drag(0, search.Cell{X: 8}, search.Cell{X: 8, Y: 7})
	u.press(ebiten.KeyDigit5)
	if u.drag(0, to, from); !run.Failed {
		t.Error("a link was taken backwards")
	}
	u.drag(0, from, to)
	if _, crossed := run.Link(from, to); !crossed || run.Cost != 2+5+2 {
		t.Errorf("got %+v", run.Outcome)
	}
	u.press(ebiten.KeyDigit3)
	if u.drag(0, to, to); !run.Failed || u.board.HasLinks() {
		t.Error("erasing an end left a link")
	}
	if u.press(ebiten.KeyZ); run.Failed {
		t.Error("undo did not bring the links back")
	}
}

func TestArrowsFollowTheStrokeAndTurnAtAClick(t *testing.T) {
	u, gap := newUser(t), search.Cell{X: 8, Y: 7}
	run := u.panes[0].run
	u.press(ebiten.KeyDigit1)
	u.drag(0, search.Cell{X: 8}, search.Cell{X: 8, Y: 6})
	u.press(ebiten.KeyDigit6)
	u.drag(0, gap, search.Cell{X: 7, Y: 7})
	if got := u.board.Grid.Exits(8, 7); got != search.West || !run.Failed {
		t.Errorf("the gap leads %v, and the search says %s", got, run.Status)
	}
	for _, want := range []search.Sides{search.North, search.AllSides, search.East} {
		if u.drag(0, gap, gap); u.board.Grid.Exits(8, 7) != want {
			t.Errorf("the gap leads %v, want %v", u.board.Grid.Exits(8, 7), want)
		}
	}
}

func TestALinkMayBeginAndEndOnAMarker(t *testing.T) {
	u := newUser(t)
	start, goal := u.board.Markers[model.Start], u.board.Markers[model.Goal]
	u.press(ebiten.KeyDigit5)
	u.drag(0, start, goal)
	if _, crossed := u.panes[0].run.Link(start, goal); !crossed || u.board.Markers[model.Start] != start {
		t.Errorf("the markers are at %v, and the path is %v", u.board.Markers, u.panes[0].run.Path)
	}
}
