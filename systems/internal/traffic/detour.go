package traffic

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

const (
	// detourSteps is how far along its route an agent looks for a way round others.
	detourSteps = 10
	// detourRadius is how far from the agent that way may lead, and detourCells how many cells it may try.
	detourRadius, detourCells = 15, 400
	detourSide                = 2*detourRadius + 1
)

// detourSearch is A* in a window round an agent. Unlike a search of a grid, it prices each
// cell by who is in it now.
type detourSearch struct {
	cost   [detourSide * detourSide]search.Cost // 0 where not reached
	from   [detourSide * detourSide]uint8       // the direction by which a cell was entered
	seen   []int16
	open   []opening
	result []search.Cell
}

type opening struct {
	estimate, cost search.Cost
	node           int16
}

// detour looks for a better way for an agent whose next step is taken, and reports whether it found one.
func (t *Traffic) detour(a *agent) bool {
	n, now := t.navigator(a), t.clock.Now()
	ahead := t.routes.Ahead(n)
	if len(ahead) < 3 || now < a.DetourAt || t.offCentre(a) {
		return false
	}
	// The way round ends on the first cell, far enough on, where nobody stands for good.
	steps := min(detourSteps, len(ahead)-1)
	for steps < min(detourRadius, len(ahead)-1) && t.delay(a, ahead[steps].Cell(), steps) == unknown {
		steps++
	}
	var current search.Cost
	for i := 1; i <= steps; i++ {
		cost, open := t.routes.StepCost(n, ahead[i-1].Cell(), ahead[i].Cell())
		if !open { // a link, or a block that pathing will see to
			steps = i - 1
			break
		}
		current = min(current+cost+t.delay(a, ahead[i].Cell(), i), unknown)
	}
	if steps < 2 || t.delay(a, ahead[1].Cell(), 1) == 0 && current < unknown {
		return false
	}
	way := t.findDetour(a, ahead[0].Cell(), ahead[steps].Cell(), current)
	if len(way) < 2 {
		a.DetourWait = min(2*a.DetourWait+t.stepTicks(a)/2+1, 4*patienceTicks)
		a.DetourAt = now + a.DetourWait
		return false
	}
	t.routes.Detour(n, way, steps)
	a.DetourAt = now + 1
	return true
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

// findDetour returns the cheapest way between two cells with delays counted, if that is under a limit.
func (t *Traffic) findDetour(a *agent, start, goal search.Cell, limit search.Cost) []search.Cell {
	d, n := t.detours, t.navigator(a)
	for _, node := range d.seen {
		d.cost[node] = 0
	}
	grid, moves, ways := t.routes.Grid(n), search.Four, directions[:4]
	if n.Diagonal() {
		moves, ways = search.Eight, directions[:8]
	}
	lowest, _ := grid.CostRange()
	const middle = detourRadius*detourSide + detourRadius
	cellOf := func(node int16) search.Cell {
		c, _ := t.occ.Cell(start.X+int(node%detourSide)-detourRadius, start.Y+int(node/detourSide)-detourRadius)
		return c
	}
	d.cost[middle], d.seen, d.open = 1, append(d.seen[:0], middle), append(d.open[:0], opening{cost: 1, node: middle})
	for tried := 0; len(d.open) > 0 && tried < detourCells; tried++ {
		at := d.open[len(d.open)-1]
		d.open = d.open[:len(d.open)-1]
		c, x, y := cellOf(at.node), int(at.node%detourSide), int(at.node/detourSide)
		if at.cost > d.cost[at.node] {
			continue
		}
		if c == goal {
			d.result = d.result[:0]
			for node := at.node; node != middle; node -= offsetOf(ways[d.from[node]]) {
				d.result = append(d.result, cellOf(node))
			}
			d.result = append(d.result, start)
			slices.Reverse(d.result)
			return d.result
		}
		for i, way := range ways {
			if uint(x+way.X) >= detourSide || uint(y+way.Y) >= detourSide {
				continue
			}
			node := at.node + offsetOf(way)
			next := cellOf(node)
			cost, open := t.routes.StepCost(n, c, next)
			if cost += at.cost; !open || d.cost[node] != 0 && cost >= d.cost[node] {
				continue
			}
			steps := t.occ.Apart(start, next)
			cost += t.delay(a, next, steps)
			if way.X != 0 && way.Y != 0 {
				cost += min(max(t.delay(a, search.Cell{X: c.X, Y: next.Y}, steps), t.delay(a, search.Cell{X: next.X, Y: c.Y}, steps)), unknown)
			}
			estimate := cost + grid.Estimate(next, goal, moves)*search.Cost(lowest)
			if estimate < limit && (d.cost[node] == 0 || cost < d.cost[node]) {
				d.reach(opening{estimate, cost, node}, uint8(i))
			}
		}
	}
	return nil
}

func offsetOf(way search.Cell) int16 { return int16(way.Y*detourSide + way.X) }

// reach queues a cell. The list is short, so it is simply kept sorted, with the best last.
func (d *detourSearch) reach(o opening, from uint8) {
	if d.cost[o.node] == 0 {
		d.seen = append(d.seen, o.node)
	}
	d.cost[o.node], d.from[o.node] = o.cost, from
	i := len(d.open)
	for i > 0 && d.open[i-1].estimate < o.estimate {
		i--
	}
	d.open = slices.Insert(d.open, i, o)
}

func newDetourSearch() *detourSearch {
	const cells = detourSide * detourSide
	return &detourSearch{seen: make([]int16, 0, cells), open: make([]opening, 0, 8*detourCells), result: make([]search.Cell, 0, cells)}
}
