package main

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

const waveTicks = 30 * second

// redBuys is what the enemy picks from. It adds the later ones as its attacks go on.
var redBuys = []int{infantry, infantry, infantry, tank, flier, infantry, boat, tank, flier}

// commandRed saves up for one unit after another. At each attack all its troops go for the nearest flag that it lacks,
// and at every third for the blue base. Until the first of those, the guards of its flags stay where they are.
func commandRed(e *systems.Engine) {
	m := matchOf(e)
	if m.armies[red].gold >= kinds[tank].price {
		_ = buy(e, red, redBuys[e.Rand().IntN(min(4+m.waves, len(redBuys)))]) // at full strength it waits
	}
	if m.next--; m.next > 0 {
		return
	}
	m.waves, m.next = m.waves+1, waveTicks
	home, goal := m.armies[red].home, m.armies[blue].home
	for entity, f := range systems.All(e, flag) {
		if at := placeOf(e, entity); !m.storming() && f.owner != red && at.Sub(home).Length() < goal.Sub(home).Length() {
			goal = at
		}
	}
	wave := slices.DeleteFunc(troops(e, red), func(entity donburi.Entity) bool { return m.waves < 3 && guards(e, entity) })
	move(e, wave, goal.Cell(), sweeping)
}

func (m *matchData) storming() bool { return m.waves%3 == 0 }

func guards(e *systems.Engine, guard donburi.Entity) bool {
	for entity := range systems.All(e, flag) {
		if e.Delta(placeOf(e, entity), components.Center(systems.Get(e, unit, guard).order.Cell)).Length() < 3*one {
			return true
		}
	}
	return false
}
