package astar

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// custom is what a tree needs for steps that are not plain: those between hexes, and those that a game prices itself.
type custom struct {
	offsets       [2][8]int32 // what each direction adds to an index: in an even row or column of hexes, and in an odd one
	doubleLengths [8]grid.Cost
	leastStep     grid.Cost
	cone          plainCone
	customKeys    [queue.MaxGains]grid.Cost // of the cells that have gained
}

func (t *Tree) startCustom() {
	g, least := t.Grid, int(t.Grid.Lowest)
	if t.IgnoreCosts {
		least = 1
	} else if t.Rule != nil {
		least = grid.LeastPrice(least)
	}
	t.leastStep, t.cone = grid.Cost(least)*grid.Straight, plainCone{}
	even, odd := grid.StepsAt(g.Lattice, layout.Cell{}), grid.StepsAt(g.Lattice, layout.Cell{1, 1})
	for d := range grid.Nowhere {
		t.offsets[0][d], t.offsets[1][d] = int32(even[d].X+even[d].Y*g.Pitch), int32(odd[d].X+odd[d].Y*g.Pitch)
		t.doubleLengths[d] = t.DoubleLength(g, d)
	}
}

// expandCustom is Expand for such steps. Turn-based maps are small, so their batches are, and
// it is quicker to finish with each cell than to do each job for them all.
func (t *Tree) expandCustom(batch []uint32) {
	g, n := t.Grid, 0
	terrain := g.Terrain
	costs, origins := t.costs[:len(terrain)], t.origins[:len(terrain)]
	slow := t.links || t.oneWay || g.Topology == layout.Torus || t.Size > 1 || t.closed != nil
	slants := t.Moves != grid.Four || g.Lattice != layout.Square
	for _, i := range batch {
		c := g.CellAt(i)
		if slow && (t.Size > 1 || t.isSpecial(c, i) || t.closed != nil && t.closed[i] != 0) {
			t.ExpandSlowly(c, false)
			continue
		}
		here, offsets := costs[i].cost(), &t.offsets[g.Lattice.AsPointy(c).Y&1]
		// Most neighbours have a way that no step from here can beat, and the rule need not be asked about those.
		best := invert(here + t.leastStep)
		mayGain := func(d grid.Direction) grid.Directions {
			return grid.Directions(hot.OneIf(best > costs[int32(i)+offsets[d]])) << d
		}
		exits := g.ExitsAmong(c, g.Rows.Square(uint(i), uint(g.Pitch)), t.Moves)
		hopeful := mayGain(0) | mayGain(1) | mayGain(2) | mayGain(3)
		if slants {
			hopeful |= mayGain(4) | mayGain(5) | mayGain(6) | mayGain(7)
		}
		exits &= hopeful
		place, moves := g.Lattice.Doubled(c), &grid.DoubledSteps[g.Lattice]
		x, y := place.X-t.cone.goal.X, place.Y-t.cone.goal.Y
		for steps, leaving := grid.StepsAt(g.Lattice, c), t.leaving[terrain[i]]; exits != 0; exits = exits.Rest() {
			d := exits.First() & 7
			to := int32(i) + offsets[d]
			price, allowed := int(leaving+t.entering[terrain[to]]), true
			if t.Rule != nil {
				price, allowed = t.Ask(c, layout.Cell{c.X + steps[d].X, c.Y + steps[d].Y}, t.Inward, price, grid.LeastPrice(price))
			}
			cost, known := t.Add(here, grid.Cost(price)*t.doubleLengths[d]>>1), costs[to]
			if invert(cost)&-inverted(hot.OneIf(allowed)) <= known {
				continue
			}
			touched := t.touched[:len(t.touched)+1]
			touched[len(t.touched)] = uint32(to)
			t.touched = touched[:len(t.touched)+hot.OneIf(known == 0)]
			costs[to], origins[to] = invert(cost), ComingBy(d, 1)|queued
			t.gained[uint8(n)], t.customKeys[uint8(n)] = uint32(to), cost+t.cone.at(x+moves[d].X, y+moves[d].Y)
			n++
		}
	}
	if t.straightFirst {
		slices.Reverse(t.gained[:n])
		slices.Reverse(t.customKeys[:n])
	}
	if t.aimed && !t.heuristic.isOneCone() || t.Queue.Spare() < n {
		t.file(t.gained[:n])
	} else {
		t.Queue.PushAll(t.gained[:n], t.customKeys[:n])
	}
}

// plainCone is the estimate where there is no seam and no link to allow for. Every kind of distance is the
// greater of two sums, of how far a cell is across and down. The zero value is 0 everywhere.
type plainCone struct {
	goal          layout.Cell                      // as Lattice.Doubled gives it
	first, second struct{ across, down grid.Cost } // doubled
	gap           grid.Cost
}

func (p *plainCone) start(t *Tree) {
	u := &t.heuristic
	step, slant := 2*grid.Straight*u.lowest, t.doubleLengths[grid.SouthEast]*u.lowest
	p.goal, p.gap = u.grid.Lattice.Doubled(u.goal), u.gap*u.lowest
	switch {
	case u.grid.Lattice != layout.Square:
		p.first.across, p.first.down, p.second.down = step/2, step/2, step
	case u.moves == grid.Four:
		p.first.across, p.first.down = step, step
	default:
		p.first.across, p.first.down, p.second.across, p.second.down = step, slant-step, slant-step, step
	}
}

// at takes a cell's offset from the goal, and rounds as Map.EstimateWith does.
func (p *plainCone) at(x, y int) grid.Cost {
	across, down := grid.Cost(max(x, -x)), grid.Cost(max(y, -y))
	return max((max(p.first.across*across+p.first.down*down, p.second.across*across+p.second.down*down)+1)>>1-p.gap, 0)
}

// appendCustomPath is AppendPath for such steps.
func (t *Tree) appendCustomPath(path []layout.Cell, end layout.Cell) ([]layout.Cell, grid.Cost) {
	first := len(path)
	path = append(path, end)
	for c, parent := end, t.Parent(end); parent != c; c, parent = parent, t.Parent(parent) {
		path = append(path, parent)
	}
	slices.Reverse(path[first:])
	return path, t.Cost(end)
}

// reprice sums the steps of a path of the tree's. If the search is unfinished that may be less than its
// end has on record, as the way to a cell may have got cheaper since the next was reached.
func (t *Tree) reprice(path []layout.Cell) (total grid.Cost) {
	for i, c := range path[1:] {
		step := grid.Move{Way: t.origin(c).direction()}
		if step.Way == grid.ByLink {
			step.Cost = t.Grid.LinkOf(t.origin(c).number(), t.Inward).Price()
		} else {
			step.Cost = t.stepCost(path[i], c, step.Way)
		}
		cost, _ := t.Reprice(t.Grid, path[i], c, t.Inward, step)
		total = t.Add(total, cost)
	}
	return total
}
