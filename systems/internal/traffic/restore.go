package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Restored leads each cell to its claims again, once the state has been restored.
func (t *Traffic) Restored() {
	c := &t.claims
	if c.entries == nil {
		c.heads = nil // it waits for the first solid navigator again
		return
	}
	if c.heads == nil {
		agents, entries, moves := t.agents, c.entries, t.moves
		t.reserve()
		t.agents, c.entries, t.moves = append(t.agents, agents...), append(c.entries[:0], entries...), append(t.moves, moves...)
	}
	clear(c.heads)
	for i := 1; i < len(c.entries); i++ {
		c.heads[c.entries[i].cell] = int32(i)
	}
}

// Valid reports whether state from a file is safe to use, as far as [Traffic.Save] does not show it.
func (t *Traffic) Valid() bool {
	known := func(slots ...int32) bool {
		return !slices.ContainsFunc(slots, func(slot int32) bool { return !store.In(slot, t.agents) })
	}
	for i, e := range t.claims.entries {
		if i > 0 && (e.next < 0 || int(e.next) >= i || e.cell < 0 || int(e.cell) >= t.occ.Size() || e.kind != reserved && !known(e.slot)) {
			return false
		}
	}
	for slot := range t.agents {
		a := &t.agents[slot]
		if !t.routes.HasSlot(int32(slot)) || a.slot != 0 && int(a.slot) != slot || !a.area.Plausible() || !a.rest.Plausible() ||
			!known(a.yieldsTo, a.step.partner) {
			return false
		}
	}
	return !slices.ContainsFunc(t.moves, func(m move) bool { return !known(m.slot, m.leader) || !t.occ.Holds(m.to) }) &&
		t.meter.Valid() && t.occ.Reached(t.bookmark) && known(t.present...) && (len(t.claims.entries) > 0 || t.claims.entries == nil && len(t.agents) == 0)
}
