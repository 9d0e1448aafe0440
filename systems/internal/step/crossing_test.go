package step_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

const mover donburi.Entity = 7

func TestACrossingTakesItsTicksAndAtLeastOne(t *testing.T) {
	for ticks, takes := range map[int]int{0: 1, 3: 3} {
		var all step.Crossings
		var c step.Crossing
		link := search.Link{From: At(1, 0), To: At(5, 2), Ticks: ticks}
		all.Begin(&c, mover, link, 0)
		Equal(t, "due a tick early", all.Review(&c, mover, link, true, takes-1), false)
		Equal(t, "due on time", all.Review(&c, mover, link, true, takes), true)
		Equal(t, "where it lands", all.Land(&c, mover), link.To)
		all.CallOff(&c, mover) // too late, so there is no event
		Equal(t, "the events", all.Events, []Crossing{
			{Entity: mover, From: link.From, To: link.To, Ticks: takes}, {Entity: mover, From: link.From, To: link.To, Done: true},
		})
	}
}

func TestACrossingIsCalledOffUnlessJustItsLinkIsWanted(t *testing.T) {
	link := search.Link{From: At(1, 0), To: At(5, 2)}
	for _, now := range []search.Link{link, {From: link.From, To: At(5, 3)}, {From: At(1, 1), To: link.To}} {
		var all step.Crossings
		var c step.Crossing
		all.Begin(&c, mover, link, 0)
		Equal(t, "due", all.Review(&c, mover, now, now != link, 9), false)
		Equal(t, "the end", all.Events[1:], []Crossing{{Entity: mover, From: link.From, To: link.From, Done: true}})
	}
}
