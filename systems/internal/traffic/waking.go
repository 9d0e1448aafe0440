package traffic

import (
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Agents that have stalled have spent their setbacks on things as they were. They get them back when the game edits
// the map, or adds, removes, moves or sends a unit. Traffic does none of that, so it still ends.

const (
	// wakeRange is from how many cells away a change gives a knot a fresh start.
	wakeRange = 16
	// After mostWakings the rest grows no longer. It is then half an hour.
	mostWakings = 5
)

// changes bounds what the game has changed for this tick.
type changes struct {
	area geom.Area
	some bool
}

func (c *changes) add(area geom.Area) {
	if c.some {
		area = area.Union(c.area)
	}
	*c = changes{area, true}
}

// noteEdits adds the edits of the map since the last tick.
func (t *Traffic) noteEdits() {
	edits, whole := t.occ.Since(&t.bookmark)
	for i := range edits {
		if edit := &edits[i]; edit.OfTheMap() {
			t.changes.add(geom.Square(edit.At.Cell(), 1))
			whole = whole && edit.Kind != occupancy.ClassChange
		}
	}
	if !whole {
		t.changes.add(t.occ.All())
	}
}

// spreadChanges tells the agents that are in trouble of this tick's changes. So many were present on the last tick.
func (t *Traffic) spreadChanges(were int) {
	if !t.changes.some && len(t.present) == were {
		return
	}
	for i := 1; i < len(t.agents); i++ {
		if a := &t.agents[i]; a.slot != 0 && a.seenAt == t.clock.Now()-1 {
			t.changes.add(a.area) // it has left
		}
	}
	for _, slot := range t.present {
		if a := &t.agents[slot]; t.changes.some && (a.Setbacks >= pushSetbacks || a.Told) && t.occ.Meet(a.area.Grown(wakeRange), t.changes.area) {
			a.Disturbed = true
		}
	}
	t.changes = changes{}
}

// wake gives an agent a fresh start after a change nearby. The game has heard that it is held up, and does not hear so again.
func (t *Traffic) wake(a *agent) {
	if a.Disturbed && t.hasRested(a) {
		a.Disturbed, a.Returning, a.Setbacks, a.HeldSince, a.Retries = false, false, 0, t.clock.Now(), Retries{}
		a.Wakings = min(a.Wakings, mostWakings) + 1
	}
}

// hasRested reports whether an agent has stalled, and has stood for long enough. That is four times as long
// after each waking that gained nothing, so a busy game soon leaves a hopeless knot alone.
func (t *Traffic) hasRested(a *agent) bool {
	return t.navigator(a).Stalled() && t.clock.Now()-a.HeldSince >= patienceTicks<<(2*min(a.Wakings, mostWakings))
}

// asleep reports whether an agent has stalled, and has not just been woken.
func (t *Traffic) asleep(a *agent) bool {
	return a.Told && t.navigator(a).Stalled() && t.clock.Now()-a.HeldSince >= patienceTicks
}
