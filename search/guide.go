package search

import (
	"math"
	"math/bits"
)

// guide gives A* its estimate: a cost that no way from a cell to the goal can be under.
//
// On open ground that is a cone, with its tip on the goal. A link can beat it, so
// the mouth of each useful link is the tip of another cone, raised by the least
// that the rest of the way can cost. The estimate is the lowest of them:
//
//	\       /\
//	 \     /  \   /\        G is the goal, and a link
//	  \   /    \ /  \       leads from L to near it
//	   \ /      L
//	    G
type guide struct {
	grid  *Grid
	moves Moves
	goal  Cell
	pull  Cost // the lowest cost of a cell
	gap   Cost // how far short of the goal the search may stop, by Grid.Estimate

	survey     survey // if it has tables
	evenGround *Field // or the steps to the goal, if hope has measured them

	cones     [maxCones]cone // those of links, lowest first
	coneCount int
	roof      Cost // no link that has no cone leads to the goal for less
	nearby    [256]blockCones
}

type cone struct {
	tip    Cell
	height Cost
}

const maxCones = 32

// blockCones remembers which cones are the lowest somewhere in a block of 16×16 cells.
type blockCones struct{ block, cones uint32 }

func (u *guide) start(q *query) {
	u.grid, u.moves, u.goal, u.gap = q.grid, q.Moves, q.to, q.gap
	u.pull, u.coneCount, u.roof = Cost(q.grid.lowest), 0, math.MaxInt64
	if t := q.tablesFor(); t != nil && q.goalCount <= maxGoals {
		u.survey.start(t, q.goals[:q.goalCount])
	}
	if u.evenGround = q.evenGround; len(q.links) > 0 {
		u.raiseCones(q.links)
		clear(u.nearby[:])
	}
}

func (u *guide) walk(from, to Cell) Cost { return u.pull * u.grid.estimate(from, to, u.moves) }

// raiseCones is Dijkstra's algorithm backwards from the goal, over the links
// alone and with no walls. Each round takes the lowest cone, and keeps it if it dips below the others.
func (u *guide) raiseCones(links []crossable) {
	for k := range links {
		links[k].rest, links[k].cone = links[k].price()+u.walk(links[k].To, u.goal), false
	}
	for round, newest := 0, (cone{u.goal, 0}); ; round++ {
		var next *crossable
		u.roof = math.MaxInt64
		for k := range links {
			if l := &links[k]; !l.cone {
				l.rest = min(l.rest, l.price()+u.walk(l.To, newest.tip)+newest.height)
				if l.rest < u.roof {
					next, u.roof = l, l.rest
				}
			}
		}
		if next == nil || u.coneCount == maxCones || round == fewLinks {
			return
		}
		if next.cone, newest = true, (cone{next.From, next.rest}); next.rest < u.lowestAt(next.From) {
			u.cones[u.coneCount] = newest
			u.coneCount++
		}
	}
}

func (u *guide) lowestAt(c Cell) Cost {
	lowest := u.walk(c, u.goal)
	for k := 0; k < u.coneCount && u.cones[k].height < lowest; k++ {
		lowest = min(lowest, u.cones[k].height+u.walk(c, u.cones[k].tip))
	}
	return lowest
}

// estimateAll finds the estimates of some cells, by index.
func (u *guide) estimateAll(cells []uint32, estimates []Cost) {
	g, tables := u.grid, u.survey.tables != nil
	estimates = estimates[:len(cells)]
	if tables {
		u.survey.estimateAll(g, cells, estimates)
	} else {
		clear(estimates)
	}
	switch gap := u.gap * u.pull; {
	case u.evenGround != nil:
		marks, beyond := u.evenGround.marks, uint16(u.evenGround.opts.Limit)
		for k, i := range cells {
			estimates[k] = Cost(min(marks[i]-1, beyond)) * Straight * u.pull
		}
	case u.coneCount > 0 || u.roof < math.MaxInt64 || g.topology == Torus:
		for k, i := range cells {
			estimates[k] = max(estimates[k], u.lowestNear(g.cellAt(i))-gap)
		}
	case !tables || u.survey.tables.base.highest <= g.lowest: // over terrain the tables all but always say more
		straight, slant := Straight*u.pull, (Diagonal-Straight)*u.pull
		if u.moves == Four {
			slant = straight
		}
		pitch, column, row := uint32(g.pitch), u.goal.X, u.goal.Y+1
		for k, i := range cells {
			dx, dy := abs(int((i-margin)%pitch)-column), abs(int((i-margin)/pitch)-row)
			estimates[k] = max(estimates[k], Cost(max(dx, dy))*straight+Cost(min(dx, dy))*slant-gap)
		}
	}
}

// lowestNear is lowestAt, by only the cones that matter there, and with the roof.
func (u *guide) lowestNear(c Cell) Cost {
	lowest := u.walk(c, u.goal)
	if u.coneCount == 0 {
		return min(lowest, u.roof)
	}
	for cones := u.conesNear(c); cones != 0; cones &= cones - 1 {
		k := &u.cones[bits.TrailingZeros32(cones)%maxCones]
		lowest = min(lowest, k.height+u.walk(c, k.tip))
	}
	return min(lowest, u.roof)
}

// conesNear returns a bit for each cone that may be the lowest at c.
func (u *guide) conesNear(c Cell) uint32 {
	x, y := c.X>>4, c.Y>>4
	slot, block := &u.nearby[y&15<<4|x&15], uint32(1+x+y*MaxSide)
	if slot.block != block {
		centre := Cell{min(x<<4+8, u.grid.width-1), min(y<<4+8, u.grid.height-1)}
		// From the centre to a corner one cone can fall, and another rise, by 16 steps.
		beaten := u.lowestAt(centre) + 32*Straight*u.pull
		*slot = blockCones{block: block}
		for k, cone := range u.cones[:u.coneCount] {
			slot.cones |= uint32(oneIf(cone.height+u.walk(centre, cone.tip) <= beaten)) << k
		}
	}
	return slot.cones
}

func (u *guide) wipe() { u.grid, u.survey.tables, u.evenGround = nil, nil, nil }
