package view

import (
	"slices"

	"github.com/hud-asteroids/engine/systems"
)

const (
	historyTicks = 10 * systems.TicksPerSecond
	// historyBytes is about the most that the snapshots take. A game too large for one a tick gets fewer.
	historyBytes = 256 << 20
)

// history is the states that the overlay can step back to.
type history struct {
	past  []*systems.Snapshot // oldest first
	spare []*systems.Snapshot
	due   int   // the tick of the next one
	err   error // why there are none
}

// record keeps the state before a tick.
func (h *history) record(e *systems.Engine) {
	now := e.Ticks()
	if now < h.due {
		return
	}
	for len(h.past) > 1 && now-h.past[1].Ticks() >= historyTicks-1 {
		h.spare, h.past = append(h.spare, h.past[0]), slices.Delete(h.past, 0, 1)
	}
	if len(h.spare) == 0 {
		h.spare = append(h.spare, new(systems.Snapshot))
	}
	s := h.spare[len(h.spare)-1]
	if h.err = e.Snapshot(s); h.err != nil {
		h.past, h.due = nil, now+historyTicks
		return
	}
	h.past, h.spare = append(h.past, s), h.spare[:len(h.spare)-1]
	h.due = now + 1 + int(int64(s.Size())*historyTicks/historyBytes)
}

// stepBack restores the latest state kept, and reports whether there was one.
func (h *history) stepBack(e *systems.Engine) bool {
	if len(h.past) == 0 {
		return false
	}
	s := h.past[len(h.past)-1]
	h.past, h.spare, h.due = h.past[:len(h.past)-1], append(h.spare, s), 0
	h.err = e.Restore(s)
	return true
}
