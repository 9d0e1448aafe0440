package main

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

const (
	captureTicks = 3 * second
	captureRange = 2 * one
	mostTroops   = 30
)

type army struct {
	base  donburi.Entity
	home  components.Vec
	gold  int
	queue []int // the kinds that are paid for
}

type flagData struct {
	owner, taker uint8
	progress     int
}

// takeFlags gives a flag to the side whose infantry has it to itself for long enough.
func takeFlags(e *systems.Engine) {
	var buf [16]donburi.Entity
	for entity, f := range systems.All(e, flag) {
		taker := uint8(nobody) // the sides' numbers are bits, so both make a third
		for _, near := range e.Overlapping(buf[:0], components.Circle(captureRange), placeOf(e, entity), systems.Filter{}) {
			if u := systems.Get(e, unit, near); u.kind == infantry {
				taker |= u.side
			}
		}
		if taker != f.taker || taker == f.owner || taker != blue && taker != red {
			f.taker, f.progress = taker, 0
		} else if f.progress++; f.progress == captureTicks {
			*f = flagData{owner: taker}
		}
	}
}

// income is a side's gold each second. Red's grows with every attack.
func income(e *systems.Engine, side uint8) int {
	gold := 3
	if side == red {
		gold = 2 + matchOf(e).waves/2
	}
	for _, f := range systems.All(e, flag) {
		if f.owner == side {
			gold += 2
		}
	}
	return gold
}

func buy(e *systems.Engine, side uint8, of int) error {
	a := &matchOf(e).armies[side]
	switch {
	case matchOf(e).winner != nobody:
		return errors.New("the match is over")
	case a.gold < kinds[of].price:
		return errors.New("not enough gold: take more flags")
	case len(troops(e, side))+len(a.queue) >= mostTroops:
		return errors.New("the army is at full strength")
	}
	a.gold, a.queue = a.gold-kinds[of].price, append(a.queue, of)
	return nil
}

// produce pays each side, and brings out what it has bought: before its base, or on the nearest water.
func produce(e *systems.Engine) {
	m := matchOf(e)
	for side := uint8(blue); side <= red; side++ {
		a := &m.armies[side]
		if e.Ticks()%second == 0 {
			a.gold += income(e, side)
		}
		if len(a.queue) > 0 && e.Ticks()%(second/2) == int(side) {
			of, yard := a.queue[0], a.home.Add(m.armies[blue+red-side].home.Sub(a.home).WithLength(4*one))
			if at, ok := e.RoomFor(navigator(of, side), kinds[of].shape(), yard); ok {
				e.Spawn(parts(e, of, side, at)...)
			} else {
				a.gold += kinds[of].price
			}
			a.queue = slices.Delete(a.queue, 0, 1)
		}
	}
}
