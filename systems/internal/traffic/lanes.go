package traffic

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// An agent looks detourSteps along its route for a way round others, which may lead detourRadius from it.
const detourSteps, detourRadius = 10, 15

// changeLane looks for a better way close by for an agent whose next step is taken, and takes that if it is free.
func (t *Traffic) changeLane(a *agent, _ vec) bool {
	n := t.navigator(a)
	ahead := t.routes.Ahead(n)
	if ahead = ahead[:min(len(ahead), int(n.RepairLimit()-n.At)+1)]; len(ahead) < 3 || a.Returning || n.Stalled() || n.Escaping() || !t.due(a, a.Lane) || t.offCentre(a) || !t.maySearch(2) {
		return false
	}
	// The way round ends on the first cell, far enough on, where nobody stands for good.
	steps := min(detourSteps, len(ahead)-1)
	for steps < min(detourRadius, len(ahead)-1) && t.delay(a, ahead[steps].Cell(), steps) == unknown {
		steps++
	}
	var current search.Cost
	for i := 1; i <= steps; i++ {
		cost, open := t.routes.Model(n).Walk(ahead[i-1].Cell(), ahead[i].Cell())
		if !open { // a link, or a block that pathing will see to
			steps = i - 1
			break
		}
		current = min(current+cost+t.delay(a, ahead[i].Cell(), i), unknown)
	}
	if steps < 2 || t.delay(a, ahead[1].Cell(), 1) == 0 && current < unknown {
		return false
	}
	start := ahead[0].Cell()
	clear(t.delays[:])
	if !t.routes.Detour(n, steps, func(from, to search.Cell) (search.Cost, bool) { return t.toll(a, start, from, to) }, current) {
		t.failed(a, &a.Lane)
		return false
	}
	a.Lane = Retry{t.clock.Now(), 1}
	to, wants := t.routes.Steer(n)
	return wants && t.try(a, option{to: to, along: true}, none, 0)
}

// delay returns what the others in a cell so many steps away would cost an agent, or unknown if they bar it.
func (t *Traffic) delay(a *agent, c search.Cell, steps int) (delay search.Cost) {
	n := t.navigator(a)
	square := geom.Square(c, n.Size())
	for under := range t.occ.Cells(square) {
		if t.followerIn(a, under) != nil {
			delay = 6 * search.Straight
		}
	}
	t.others(a, square, func(other *agent) bool {
		o := t.navigator(other)
		var halves search.Cost
		switch {
		case t.moving(other) && o.Speed() < n.Speed()-n.Speed()/8:
			halves = 8
		case t.alignment(a, other) < 0 && t.obliges(a, other): // to keep out of its lane spares them both a push
			halves = 4
		case t.moving(other) && (!t.occ.Meet(square, other.rest) || steps > 2):
		case t.moving(other):
			halves = 2
		case !t.obliges(a, other) && (o.AtRest() || !o.MakesWay() || steps <= 3):
			delay = unknown
		case o.AtRest():
			halves = 5
		default:
			halves = 3
		}
		delay = max(delay, halves*search.Straight/2)
		return delay != unknown
	})
	return delay
}

// toll returns what others would cost an agent on a step of a detour from a cell, or false if they bar it.
func (t *Traffic) toll(a *agent, start, from, to search.Cell) (search.Cost, bool) {
	toll := t.delayNear(a, start, to)
	if from.X != to.X && from.Y != to.Y {
		toll += max(t.delayNear(a, start, search.Cell{X: from.X, Y: to.Y}), t.delayNear(a, start, search.Cell{X: to.X, Y: from.Y}))
	}
	return toll, toll < unknown
}

// delays is one more than the delay of each cell round the start of a detour, or 0 until that is known.
type delays [(2*detourRadius + 1) * (2*detourRadius + 1)]search.Cost

// delayNear is delay for the search of a detour, which asks about each cell many times. Any beyond its reach is barred.
func (t *Traffic) delayNear(a *agent, start, c search.Cell) search.Cost {
	dx, dy := t.occ.Offset(start, c)
	steps := max(dx, -dx, dy, -dy)
	if steps > detourRadius {
		return unknown
	}
	known := &t.delays[(dy+detourRadius)*(2*detourRadius+1)+dx+detourRadius]
	if *known == 0 {
		*known = 1 + t.delay(a, c, steps)
	}
	return *known - 1
}

// alignment is positive if the next few steps of two agents lead the same way, and negative if they lead against each other.
func (t *Traffic) alignment(a, other *agent) int {
	const steps = 6
	heading := func(a *agent) (dx, dy int) {
		if ahead := t.routes.Ahead(t.navigator(a)); len(ahead) > 1 {
			return t.occ.Offset(ahead[0].Cell(), ahead[min(len(ahead)-1, steps)].Cell())
		}
		return 0, 0
	}
	ax, ay := heading(a)
	bx, by := heading(other)
	return ax*bx + ay*by
}
