package astar

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/landmark"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// heuristic gives A* its estimate: a cost that no way from a cell to the goal can be under.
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
type heuristic struct {
	grid      *grid.Map
	moves     grid.Moves
	diagonals grid.Diagonals
	goal      layout.Cell
	lowest    grid.Cost // the lowest cost of a cell
	gap       grid.Cost // how far short of the goal the search may stop, by Grid.Estimate

	landmarks  landmark.Bound // if it has tables
	evenTables bool           // they know of no dear ground
	steps      []uint16       // or these, as in Hints
	beyond     uint16

	cones     [maxCones]cone // those of links, lowest first
	coneCount int
	unconed   grid.Cost // no link that has no cone leads to the goal for less
	nearby    [256]blockCones
	rests     []grid.Cost // by link: see LinkBounds
	coned     []bool      // by link: raiseCones has dealt with it
}

type cone struct {
	tip    layout.Cell
	height grid.Cost
}

const maxCones = 32

// blockCones remembers which cones are the lowest somewhere in a block of 16×16 cells.
type blockCones struct{ block, cones uint32 }

func (u *heuristic) start(q *query.Query, h *Hints) {
	u.grid, u.moves, u.diagonals, u.goal, u.gap = q.Grid, q.Moves, q.Diagonals, q.To, q.Gap
	u.lowest, u.coneCount, u.unconed = grid.Cost(q.Lowest), 0, math.MaxInt64
	if h.Tables != nil && q.GoalCount <= query.MaxGoals {
		u.landmarks.Start(h.Tables, q.Goals[:q.GoalCount])
		u.evenTables = h.Tables.Base.Ground().Highest <= q.Lowest
	}
	if u.steps, u.beyond = h.Steps, h.Beyond; len(q.Links) > 0 {
		u.raiseCones(q.Links)
		clear(u.nearby[:])
	}
}

func (u *heuristic) walk(from, to layout.Cell) grid.Cost {
	return u.lowest * u.grid.EstimateWith(from, to, u.moves, u.diagonals)
}

// raiseCones is Dijkstra's algorithm backwards from the goal, over the links
// alone and with no walls. Each round takes the lowest cone, and keeps it if it dips below the others.
func (u *heuristic) raiseCones(links []*grid.Link) {
	u.rests, u.coned = u.rests[:0], u.coned[:0]
	for _, l := range links {
		u.rests, u.coned = append(u.rests, l.Price()+u.walk(l.To, u.goal)), append(u.coned, false)
	}
	for round, newest := 0, (cone{u.goal, 0}); ; round++ {
		next := -1
		u.unconed = math.MaxInt64
		for k, l := range links {
			if !u.coned[k] {
				u.rests[k] = min(u.rests[k], l.Price()+u.walk(l.To, newest.tip)+newest.height)
				if u.rests[k] < u.unconed {
					next, u.unconed = k, u.rests[k]
				}
			}
		}
		if next < 0 || u.coneCount == maxCones || round == query.FewLinks {
			return
		}
		if u.coned[next], newest = true, (cone{links[next].From, u.unconed}); newest.height < u.lowestAt(newest.tip) {
			u.cones[u.coneCount] = newest
			u.coneCount++
		}
	}
}

func (u *heuristic) lowestAt(c layout.Cell) grid.Cost {
	lowest := u.walk(c, u.goal)
	for k := 0; k < u.coneCount && u.cones[k].height < lowest; k++ {
		lowest = min(lowest, u.cones[k].height+u.walk(c, u.cones[k].tip))
	}
	return lowest
}

// isOneCone reports whether the estimate has no link and no seam to allow for.
func (u *heuristic) isOneCone() bool {
	return u.coneCount == 0 && u.unconed == math.MaxInt64 && u.grid.Topology != layout.Torus
}

// estimateAll finds the estimates of some cells, by index.
func (u *heuristic) estimateAll(cells []uint32, estimates []grid.Cost) {
	g, tables := u.grid, u.landmarks.Tables != nil
	estimates = estimates[:len(cells)]
	if tables {
		u.landmarks.EstimateAll(g, cells, estimates)
	} else {
		clear(estimates)
	}
	switch gap := u.gap * u.lowest; {
	case u.steps != nil:
		marks, beyond := u.steps, u.beyond
		for k, i := range cells {
			estimates[k] = grid.Cost(min(marks[i]-1, beyond)) * grid.Straight * u.lowest
		}
	case !u.isOneCone() || g.Lattice != layout.Square || u.diagonals != grid.RootTwo:
		for k, i := range cells {
			estimates[k] = max(estimates[k], u.lowestNear(g.CellAt(i))-gap)
		}
	case !tables || u.evenTables: // over terrain the tables all but always say more
		straight, slant := grid.Straight*u.lowest, (grid.Diagonal-grid.Straight)*u.lowest
		if u.moves == grid.Four {
			slant = straight
		}
		pitch, column, row := uint32(g.Pitch), u.goal.X, u.goal.Y+1
		for k, i := range cells {
			dx, dy := hot.Abs(int((i-layout.Margin)%pitch)-column), hot.Abs(int((i-layout.Margin)/pitch)-row)
			estimates[k] = max(estimates[k], grid.Cost(max(dx, dy))*straight+grid.Cost(min(dx, dy))*slant-gap)
		}
	}
}

// lowestNear is lowestAt, by only the cones that matter there, and capped by the links that have none.
func (u *heuristic) lowestNear(c layout.Cell) grid.Cost {
	lowest := u.walk(c, u.goal)
	if u.coneCount == 0 {
		return min(lowest, u.unconed)
	}
	for cones := u.conesNear(c); cones != 0; cones &= cones - 1 {
		k := &u.cones[bits.TrailingZeros32(cones)%maxCones]
		lowest = min(lowest, k.height+u.walk(c, k.tip))
	}
	return min(lowest, u.unconed)
}

// conesNear returns a bit for each cone that may be the lowest at c.
func (u *heuristic) conesNear(c layout.Cell) uint32 {
	x, y := c.X>>4, c.Y>>4
	slot, block := &u.nearby[y&15<<4|x&15], uint32(1+x+y*layout.MaxSide)
	if slot.block != block {
		centre := layout.Cell{min(x<<4+8, u.grid.Width-1), min(y<<4+8, u.grid.Height-1)}
		// From the centre to a corner one cone can fall, and another rise, by 16 steps.
		beaten := u.lowestAt(centre) + 32*grid.Straight*u.lowest
		*slot = blockCones{block: block}
		for k, cone := range u.cones[:u.coneCount] {
			slot.cones |= uint32(hot.OneIf(cone.height+u.walk(centre, cone.tip) <= beaten)) << k
		}
	}
	return slot.cones
}
