package main

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

// drillWindow shows a level with only its flags and bases.
func drillWindow(t *testing.T, width, height int) (window, drill) {
	t.Helper()
	newUser(t)
	w, d := newWindow(t), newDrill(t)
	w.Engine = d.Engine
	w.Layout(width, height)
	must(t, w.input())
	return w, d
}

func (w window) rightClick(at view.Point) {
	for _, r := range []view.Reading{{Cursor: at, Pan: true}, {Cursor: at}, {Cursor: at}} {
		w.Pointer.Feed(r)
		must(w.t, w.input())
	}
}

func TestARightClickOnTheMinimapOrdersToThePlaceThatItShows(t *testing.T) {
	w, d := drillWindow(t, 844, 390)
	w.selected = d.add(flier, blue, 12, 11)
	l := layOut(w.Screen)
	want, _ := w.minimap.CellAt(l.minimap.Center())
	w.rightClick(l.minimap.Center())
	if got := systems.Get(d.Engine, components.Navigator, w.selected[0]).Goal; got.Cell != want {
		t.Errorf("the goal is %v, want %v", got, want)
	}
	if must(t, w.try("None")); len(w.selected) > 0 {
		t.Error("None left a selection")
	}
}

func TestAnAttackThatCannotBeMadeSaysWhy(t *testing.T) {
	for _, c := range []struct {
		of, x, y, foe int
		want          string
	}{
		{tank, 9, 11, flier, "can hit a flier"},
		{boat, 16, 20, infantry, "no way to get within range"},
		{-1, 0, 0, infantry, "select some units"},
		{infantry, 9, 11, flier, ""},
	} {
		w, d := drillWindow(t, 1280, 720)
		var group []donburi.Entity
		if c.of >= 0 {
			group = d.add(c.of, blue, c.x, c.y)
		}
		foe := d.add(c.foe, red, 40, 11)[0]
		d.Tick()
		w.selected = group
		w.rightClick(w.Camera.ToPixel(view.PointOf(placeOf(d.Engine, foe))))
		for range 10 {
			d.Tick()
			must(t, w.input())
		}
		if !strings.Contains(w.note, c.want) || c.want == "" && w.note != "" {
			t.Errorf("%+v: it says %q", c, w.note)
		}
	}
}

func TestBuyingShowsAQueueAndEndsWithTheMatch(t *testing.T) {
	w, d := drillWindow(t, 1280, 720)
	must(t, w.try("Infantry"))
	must(t, w.try("Infantry"))
	if got := armyCount(d.Engine); got != "Army 0+2/30" || queued(d.Engine, infantry) != 2 || queued(d.Engine, tank) != 0 {
		t.Errorf("%s, with %d infantry queued", got, queued(d.Engine, infantry))
	}
	if d.run(2); armyCount(d.Engine) != "Army 2/30" {
		t.Errorf("later: %s", armyCount(d.Engine))
	}
	m := matchOf(d.Engine)
	gold := m.armies[blue].gold
	if m.winner = red; w.try("Infantry") == nil || m.armies[blue].gold != gold {
		t.Errorf("after defeat, the gold went from %d to %d", gold, m.armies[blue].gold)
	}
}
