package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// A seeker of the nearest target pays for what is near it, not for how many targets there are.

// fewTargets is how many it is quicker to list than to look for cell by cell.
const fewTargets = 32

func (rs *Routes) findsByTest(n *Navigator) bool {
	return n.goal.Kind == components.TargetGoal && (n.size > 1 || rs.occ.CountTargets(n.goal.Targets) > fewTargets)
}

// onTarget reports whether a seeker that stood in a cell would have arrived. A wide one
// need only cover a target on which there is no room for it to stand.
func (rs *Routes) onTarget(n *Navigator, c search.Cell) bool {
	if n.size == 1 {
		return rs.occ.HasTarget(c, n.goal.Targets, n.entity)
	}
	for under := range rs.occ.Cells(geom.Square(c, n.size)) {
		if rs.occ.HasTarget(under, n.goal.Targets, n.entity) && (under == c || !rs.fits(n, under)) {
			return true
		}
	}
	return false
}

// anyStandFor reports whether a cell will do from which a seeker has a target.
func (rs *Routes) anyStandFor(n *Navigator, target search.Cell, willDo func(search.Cell) bool) bool {
	if n.size == 1 || rs.fits(n, target) {
		return willDo(target)
	}
	for stand := range rs.occ.Cells(geom.StandsCovering(target, n.size)) {
		if willDo(stand) {
			return true
		}
	}
	return false
}

// isOwnTarget reports whether a seeker's own body is on the layers that it seeks.
func (rs *Routes) isOwnTarget(n *Navigator) bool {
	b := rs.occ.Body(n.body)
	return b.Role == components.Target && b.Layer&n.goal.Targets != 0
}

// anyGoal reports whether a cell of a navigator's goal will do.
func (rs *Routes) anyGoal(n *Navigator, willDo func(search.Cell) bool) bool {
	if n.goal.Kind == components.TargetGoal {
		return rs.occ.AnyTargetCell(n.goal.Targets, n.entity, func(target search.Cell) bool { return rs.anyStandFor(n, target, willDo) })
	}
	return slices.ContainsFunc(rs.goalCells(n), willDo)
}

// reachFrom returns the square that holds every cell within a cost of one, and its side.
// It is false if distance bounds nothing.
func (rs *Routes) reachFrom(n *Navigator, c search.Cell, cost search.Cost) (area geom.Area, side int, bounded bool) {
	side = 2*int(min(cost/search.Straight, search.MaxSide)) + 2*n.size - 1
	return geom.Square(c, side), side, rs.distanceBounds(n, c, cost)
}

// anyGoalWithin is anyGoal for a test that only cells within a cost of c can pass.
func (rs *Routes) anyGoalWithin(n *Navigator, c search.Cell, cost search.Cost, willDo func(search.Cell) bool) bool {
	area, side, bounded := rs.reachFrom(n, c, cost)
	if !bounded || n.goal.Kind != components.TargetGoal || side*side > 8*rs.occ.CountTargets(n.goal.Targets) {
		return rs.anyGoal(n, willDo)
	}
	for goal := range rs.occ.Cells(area) {
		if rs.occ.HasTarget(goal, n.goal.Targets, n.entity) && rs.anyStandFor(n, goal, willDo) {
			return true
		}
	}
	return false
}

// newTargetsNear returns the cells that have just gained a target, or at least those that
// could be nearer than a navigator's own. They are good until the next call.
func (rs *Routes) newTargetsNear(n *Navigator) []gain {
	x := &rs.indexes[n.view]
	if len(x.targetsIn) <= 4 || n.fallsShort() {
		return x.targetsIn
	}
	area, side, bounded := rs.reachFrom(n, rs.origin(n), n.Remaining)
	if across := side>>tileShift + 2; !bounded || across*across > len(x.targetsIn) {
		return x.targetsIn
	}
	x.tiles, x.nearby = rs.occ.AppendTiles(x.tiles[:0], area, 1<<tileShift), x.nearby[:0]
	for _, tile := range x.tiles {
		for i := range x.targetTiles.Values(tile) {
			x.nearby = append(x.nearby, x.targetsIn[i])
		}
	}
	return x.nearby
}

// gain is a cell whose targets may be nearer than they were.
type gain struct {
	at packed
	// was is the layers that were as good before.
	was, is layers
}

// noteTargets lists the targets that a change has brought, or uncovered, or left a wide seeker no room to stand on.
func (rs *Routes) noteTargets(c *change) {
	x, view := &rs.indexes[c.view], rs.occ.View(c.view)
	add := func(g gain) {
		x.targetTiles.Add(rs.occ.Tile(g.at.Cell(), 1<<tileShift), int32(len(x.targetsIn)))
		x.targetsIn = append(x.targetsIn, g)
	}
	if c.effect&occupancy.Closes != 0 && rs.widestSeeker > 1 {
		for near := range rs.occ.Cells(geom.Square(c.At.Cell(), rs.widestSeeker|1)) {
			if targets := rs.occ.ContentsOf(near).Targets; targets != 0 {
				add(gain{at: geom.Pack(near), is: targets})
			}
		}
	}
	if c.After.Targets == 0 || view.Blocks(c.After) {
		return
	}
	g := gain{c.At, c.Before.Targets, c.After.Targets}
	if view.Blocks(c.Before) {
		g.was = 0 // a target under an obstacle is as good as none
	}
	if g.is&^g.was != 0 || c.After.OtherTargets(c.Before) {
		add(g)
	}
}

// reviewTargets invalidates a route if its target has gone, or a new one may be nearer.
func (rs *Routes) reviewTargets(n *Navigator) {
	wanted, waits := n.goal.Targets, rs.seekerWaits(n)
	if !waits && (n.status == search.Found && !rs.onTarget(n, n.wanted) ||
		n.status == search.Partial && !rs.occ.HasTarget(n.toward, wanted, n.entity)) {
		n.invalidate(TargetsChanged)
		n.depart()
	}
	for _, c := range rs.newTargetsNear(n) {
		cell := c.at.Cell()
		if c.is&wanted == 0 || c.was&wanted != 0 && !rs.isOwnTarget(n) || n.knewOf(rs.bookmark) || !rs.occ.HasTarget(cell, wanted, n.entity) ||
			waits && !rs.occ.HasTargetThatChasesNobody(cell, wanted) {
			continue
		}
		if rs.anyStandFor(n, cell, func(stand search.Cell) bool {
			return waits || n.fallsShort() || rs.lowerBound(n, rs.origin(n), stand) < n.Remaining
		}) {
			n.invalidate(TargetsChanged)
		}
	}
}
