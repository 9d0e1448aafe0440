package traffic

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// SavedAgent is a solid navigator as a snapshot file holds it for good. The names of the fields, here and below, are its keys.
type SavedAgent struct {
	Entity donburi.Entity
	Claim  geom.Area
	// Since is its priority: the tick on which it last stood at its goal.
	Since    int
	YieldsTo donburi.Entity
	// NewOrders is set if it has been given a goal since it last moved.
	NewOrders bool
	Step      SavedStep
	Spot      SavedSpot
	Progress  Progress
	Moves     []SavedMove
}

// SavedStep is its latest step.
type SavedStep struct {
	To      vec
	Order   uint64
	Since   int
	Partner donburi.Entity
}

// SavedSpot is the place that it has taken, and returns to.
type SavedSpot struct {
	Cell  search.Cell
	Held  bool
	Retry Retry
}

// SavedMove is a step that a plan has yet to take, with its place among all such.
type SavedMove struct {
	Place  int
	Plan   uint64
	Leader donburi.Entity
	To     search.Cell
}

// Save describes the agents of some routes. It reads only state, so it works on a snapshot's copy.
func (t *Traffic) Save(routes *nav.Routes) (saved []SavedAgent) {
	moves := map[int32][]SavedMove{}
	for i, m := range t.moves {
		if m.plan != 0 {
			moves[m.slot] = append(moves[m.slot], SavedMove{i, m.plan, t.agents[m.leader].entity, m.to.Cell()})
		}
	}
	for _, slot := range t.present {
		a := &t.agents[slot]
		saved = append(saved, SavedAgent{
			Entity: a.entity, Claim: a.area, Since: a.since, YieldsTo: t.agents[a.yieldsTo].entity, NewOrders: a.orders != routes.At(slot).Orders(),
			Step: SavedStep{a.step.to, a.step.order, a.step.since, t.agents[a.step.partner].entity},
			Spot: SavedSpot{a.spot.cell, a.spot.held, a.spot.retry}, Progress: a.Progress, Moves: moves[slot],
		})
	}
	return saved
}

// Load adds agents to traffic that has none, once the routes have their navigators.
func (t *Traffic) Load(saved []SavedAgent, survey Survey) {
	if len(saved) > 0 {
		t.reserve()
	}
	slotOf := func(entity donburi.Entity) (slot int32) {
		if n := t.routes.Find(entity); n != nil {
			slot = n.Slot()
		}
		t.agents = store.Extend(t.agents, int(slot)+1)
		return slot
	}
	moves := map[int]move{}
	for _, s := range saved {
		slot := slotOf(s.Entity)
		if slot == 0 || t.agents[slot].slot != 0 || !s.Claim.Plausible() {
			continue
		}
		a := agent{
			entity: s.Entity, orders: t.routes.At(slot).Orders() - uint32(store.Bit(s.NewOrders)), since: s.Since, Progress: s.Progress,
			yieldsTo: slotOf(s.YieldsTo), turn: turn{slot: slot, area: s.Claim, rest: s.Claim},
			step: grantedStep{s.Step.To, s.Step.Order, s.Step.Since, slotOf(s.Step.Partner)}, spot: spot{s.Spot.Cell, s.Spot.Held, s.Spot.Retry},
		}
		a.end, _ = t.routes.At(slot).Ends()
		for _, m := range s.Moves {
			if to, onMap := t.occ.Cell(m.To.X, m.To.Y); onMap {
				moves[m.Place], a.plan = move{m.Plan, slot, slotOf(m.Leader), geom.Pack(to)}, m.Plan
			}
		}
		t.agents[slot], t.present, t.steps = a, append(t.present, slot), max(t.steps, s.Step.Order, a.plan)
		t.list(&t.agents[slot], s.Claim)
	}
	for _, place := range slices.Sorted(maps.Keys(moves)) {
		t.moves = append(t.moves, moves[place])
	}
	t.bookmark, t.Survey = t.occ.Latest(), survey
}
