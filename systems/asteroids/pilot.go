package asteroids

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// Pilot is who flies the ship. The two autopilots have the same speed, gunner and errands.
type Pilot uint8

const (
	// Manual is the player, with momentum.
	Manual Pilot = iota
	// Static routes round asteroids where they are, and runs when one comes close.
	Static
	// Forecast routes round asteroids where they will be.
	Forecast
)

// String returns "manual", "static" or "forecast".
func (p Pilot) String() string {
	if p > Forecast {
		return "unknown"
	}
	return [...]string{"manual", "static", "forecast"}[p]
}

const (
	pilotSpeed   = one / 8
	pilotHorizon = 16
	// The static pilot runs from a cell so near an asteroid, to one beyond safeSteps.
	alarmSteps, safeSteps = 2, 4
	// A firing position is this near an asteroid.
	firingSteps = 6
	// restless is how long with nothing in its sights before a pilot goes looking.
	restless = 3 * second
)

type errand uint8

const (
	collecting errand = iota
	stalking
	ordered
)

var autopilot = donburi.NewComponentType[autopilotData]()

type autopilotData struct {
	Errand  errand
	Cell    search.Cell // where stalking or an order leads
	Fleeing bool
	Refuge  search.Cell
	Unarmed int // ticks with nothing in the sights
	Pickups int // as last seen
}

// fly chooses the ship's goal. The engine does the rest, as for any navigator.
func (g *Game) fly(e *systems.Engine) {
	ship, at := g.shipAt()
	if ship == nil {
		return
	}
	mind, nav := systems.Get(e, autopilot, g.ship), systems.Get(e, components.Navigator, g.ship)
	g.chooseErrand(mind, nav.Goal, ship, at.Cell())

	*nav = components.NavigatorData{Speed: pilotSpeed, Partial: mind.Errand == ordered}
	switch {
	case mind.Errand != collecting:
		nav.Goal = components.To(mind.Cell)
	case g.state.Pilot != Manual:
		nav.Goal = components.ToNearest(Pickups)
	}
	if g.state.Pilot != Static {
		nav.Horizon = pilotHorizon
	} else if g.keepSafe(mind, at.Cell()) {
		nav.Goal = components.To(mind.Refuge)
	}
}

func (g *Game) chooseErrand(mind *autopilotData, pursued components.Goal, ship *ShipData, here search.Cell) {
	route, planned := g.engine.Route(g.ship)
	finished := planned && pursued == components.To(mind.Cell) &&
		(route.Arrived || route.Status != search.Found && (route.Status != search.Partial || route.Cost == 0))
	if mind.Unarmed++; ship.Locked != donburi.Null {
		mind.Unarmed = 0
	}
	justCollected := g.state.Pickups != mind.Pickups
	mind.Pickups = g.state.Pickups

	switch {
	case mind.Errand != collecting:
		if finished || mind.Errand == stalking && mind.Unarmed == 0 {
			mind.Errand, mind.Unarmed = collecting, 0
		}
	case g.state.Pilot == Manual || mind.Unarmed < restless:
	case justCollected || planned && route.Status != search.Found:
		mind.Unarmed = 1
		if cell, ok := g.nearest(here, func(steps int) bool { return steps > safeSteps && steps <= firingSteps }); ok {
			mind.Errand, mind.Cell = stalking, cell
		}
	}
}

// keepSafe reports whether the static pilot should be running for mind.Refuge.
func (g *Game) keepSafe(mind *autopilotData, here search.Cell) bool {
	safe := func(steps int) bool { return steps > safeSteps }
	if mind.Fleeing && safe(g.stepsFromDanger(here)) {
		mind.Fleeing = false
	}
	if mind.Fleeing && !safe(g.stepsFromDanger(mind.Refuge)) || !mind.Fleeing && g.stepsFromDanger(here) <= alarmSteps {
		mind.Refuge, mind.Fleeing = g.nearest(here, safe)
	}
	return mind.Fleeing
}

// stepsFromDanger is the distance to the nearest asteroid, or to what a harmful wave has covered.
func (g *Game) stepsFromDanger(c search.Cell) int {
	steps := g.engine.Danger().Distance(c.X, c.Y)
	if steps == search.Unreached {
		steps = DangerRange + 1
	}
	for wave := range g.engine.Waves() {
		if wave.Kind != VolatileBlast {
			continue
		}
		ring := int(g.engine.Map().Estimate(wave.At.Cell(), c, search.Four)/search.Straight) - Medium.radius().Floor()
		steps = min(steps, max(ring-wave.Ring-1, 0))
	}
	return steps
}

// nearest returns the nearest free cell whose steps from danger will do.
func (g *Game) nearest(from search.Cell, willDo func(steps int) bool) (search.Cell, bool) {
	sources := [1]search.Cell{from}
	found := g.engine.Workspace().NearestFunc(g.cells, g.engine.Grid(0), sources[:],
		func(c search.Cell) bool { return willDo(g.stepsFromDanger(c)) }, search.FieldOptions{IgnoreCosts: true})
	if g.cells = found.Path; found.Status != search.Found {
		return from, false
	}
	return found.Path[found.Steps()], true
}
