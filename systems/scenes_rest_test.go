package systems_test

import (
	"errors"
	"fmt"
	"slices"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	// A scene is at rest once nothing has moved, searched or been announced for restTicks. That is over any wait of the engine's.
	restTicks = 250
	// It must begin to rest within restWithin of its last event.
	restWithin = 30 * systems.TicksPerSecond
)

// word is the latest that the game has heard of a mover.
type word struct {
	arrived, endedShort bool
	stall               systems.StallCause
	// stalledAgain is set if a stall came with no motion or change since one of the same cause.
	stalledAgain bool
	stalledAt    int
}

// listen follows what goes on in a tick.
func (tr *trial) listen(before systems.Stats) {
	busy := func(with string) { tr.busyAt, tr.busyWith = tr.Ticks(), with }
	if after := tr.Stats(); after.Work != before.Work || after.Searches != before.Searches || after.CrowdWork != before.CrowdWork {
		busy("searches")
	}
	if len(systems.Events[systems.Crossing](tr.Engine)) > 0 {
		busy("crossings")
	}
	if tr.doorsSwing() {
		busy("doors")
	}
	for _, p := range tr.players {
		if slices.Contains(systems.Events[systems.Arrival](tr.Engine), systems.Arrival{Entity: p.entity}) {
			p.word = word{arrived: true}
			busy("arrivals")
		}
		if slices.Contains(systems.Events[systems.PartialArrival](tr.Engine), systems.PartialArrival{Entity: p.entity}) {
			p.word = word{endedShort: true}
			busy("partial arrivals")
		}
		for _, stall := range systems.Events[systems.Stall](tr.Engine) {
			if stall.Entity == p.entity {
				p.word = word{stall: stall.Cause, stalledAt: tr.Ticks(), stalledAgain: p.stall == stall.Cause && max(p.movedAt, tr.editedAt+1) < p.stalledAt}
				busy("stalls")
			}
		}
		if route, ok := tr.Route(p.entity); (route.Waiting || !ok && p.kind == aNavigator && p.goal.kind != NoGoal) && tr.config.Budget != 0 {
			busy("a search that waits for the budget")
		}
		if p.now != p.was {
			busy(fmt.Sprintf("%c, who is at %s", p.name, inCells(p.now)))
		}
	}
}

// unfinished reports whether the scene needs more ticks to come to rest, and may have them.
func (tr *trial) unfinished() bool {
	return tr.Ticks() < max(tr.busyAt, tr.editedAt)+restTicks && tr.busyAt <= tr.editedAt+restWithin
}

func isAtRest(tr *trial) error {
	if tr.busyAt > tr.editedAt+restWithin {
		return errors.New("it is still busy with " + tr.busyWith)
	}
	return nil
}

func stallsOnce(_ *trial, p *player) error {
	if p.stalledAgain {
		return fmt.Errorf("stalls again: %v", p.stall)
	}
	return nil
}

func (tr *trial) hasArrived(p *player) bool {
	if p.kind == aFollower {
		return p.arrived
	}
	route, _ := tr.Route(p.entity)
	return route.Arrived
}

func hasArrivedOrSaidWhyNot(tr *trial, p *player) error {
	if p.goal.kind != NoGoal && !tr.hasArrived(p) && !p.endedShort && p.stall == 0 {
		route, _ := tr.Route(p.entity)
		return fmt.Errorf("says nothing, with %+v", route)
	}
	return nil
}

// hasNoFreeWay looks for a way to a mover's goal with every other solid mover as a wall.
func hasNoFreeWay(tr *trial, p *player) error {
	if p.goal.kind == NoGoal || tr.hasArrived(p) {
		return nil
	}
	rules := *tr.rulesOf(p)
	rules.ground.Grid = rules.ground.Grid.Clone()
	for _, other := range tr.players {
		if other != p && other.solid && p.ignores&walkers == 0 {
			for _, c := range squareAt(other.now, other.size) {
				rules.ground.Grid.SetBlocked(c.X, c.Y, true)
			}
		}
	}
	here, _ := tr.cellOf(p)
	if way := rules.way(here, func(c search.Cell) bool { return tr.surelyAtGoal(p, c) }); way != nil && rules.clears(p.now, p.size) {
		route, _ := tr.Route(p.entity)
		return fmt.Errorf("has %+v and %+v, and could go by %v", p.word, route, way)
	}
	return nil
}
