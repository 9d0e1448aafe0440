package traffic

import (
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
	Since             int
	YieldsTo, DrawnBy donburi.Entity
	// NewOrders is set if it has been given a goal since it last moved.
	NewOrders bool
	Step      SavedStep
	Spot      SavedSpot
	Aside     SavedAside
	Patience  Patience
}

// SavedStep is its latest step.
type SavedStep struct {
	To             vec
	Order          uint64
	Squeezing      bool
	Partner, Draws donburi.Entity
}

// SavedSpot is the place that it has taken, and returns to.
type SavedSpot struct {
	Cell    search.Cell
	Held    bool
	RetryAt int
}

// SavedAside is its trip to a passing place, if it is on one For somebody.
type SavedAside struct {
	For         donburi.Entity
	Place, Left search.Cell
	Until       int
	// Outdated is set if a new route has come since it set out.
	Outdated bool
}

// Save describes the agents of some routes. It reads only state, so it works on a snapshot's copy.
func (t *Traffic) Save(routes *nav.Routes) (saved []SavedAgent) {
	entity := func(slot int32) donburi.Entity { return t.agents[slot].entity }
	for _, slot := range t.present {
		a, n := &t.agents[slot], routes.At(slot)
		s := SavedAgent{
			Entity: a.entity, Claim: a.area, Since: a.since, YieldsTo: entity(a.yieldsTo), DrawnBy: entity(a.drawnBy), NewOrders: a.orders != n.Orders(),
			Step: SavedStep{a.step.to, a.step.order, a.step.squeezing, entity(a.step.partner), entity(a.step.draws)},
			Spot: SavedSpot{a.spot.cell, a.spot.held, a.spot.retryAt}, Patience: a.Patience,
		}
		if aside := &a.aside; aside.of != 0 {
			s.Aside = SavedAside{aside.entity, aside.place, aside.left, aside.until, aside.edition != n.Edition()}
		}
		saved = append(saved, s)
	}
	return saved
}

// Load adds agents to traffic that has none, once the routes have their navigators.
func (t *Traffic) Load(saved []SavedAgent) {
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
	for _, s := range saved {
		slot := slotOf(s.Entity)
		if slot == 0 || t.agents[slot].slot != 0 || !s.Claim.Plausible() || s.Patience.Rests < 0 {
			continue
		}
		n := t.routes.At(slot)
		a := agent{
			entity: s.Entity, orders: n.Orders() - uint32(store.Bit(s.NewOrders)), since: s.Since, Patience: s.Patience,
			yieldsTo: slotOf(s.YieldsTo), drawnBy: slotOf(s.DrawnBy), turn: turn{slot: slot, area: s.Claim, rest: s.Claim},
			step:  step{s.Step.To, s.Step.Order, s.Step.Squeezing, slotOf(s.Step.Partner), slotOf(s.Step.Draws)},
			spot:  spot{s.Spot.Cell, s.Spot.Held, s.Spot.RetryAt},
			aside: aside{slotOf(s.Aside.For), s.Aside.For, s.Aside.Place, s.Aside.Left, n.Edition() - uint32(store.Bit(s.Aside.Outdated)), s.Aside.Until},
		}
		t.agents[slot], t.present, t.steps = a, append(t.present, slot), max(t.steps, s.Step.Order)
		t.list(&t.agents[slot], s.Claim)
	}
}
