package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
)

// A seeker of the nearest target pays for what is near it, not for how many targets there are.

// fewTargets is how many it is quicker to list than to look for cell by cell.
const fewTargets = 32

func (rs *Routes) seeksAmongMany(n *Navigator) bool {
	return n.goal.Kind == components.TargetGoal && rs.occ.CountTargets(n.goal.Targets) > fewTargets
}

// isOwnTarget reports whether a seeker's own body is on the layers that it seeks.
func (rs *Routes) isOwnTarget(n *Navigator) bool {
	b := rs.occ.Body(n.body)
	return b.Role == components.Target && b.Layer&n.goal.Targets != 0
}

func (rs *Routes) findAmongMany(w *parallel.Worker, j *job, grid *search.Grid, start search.Cell) search.Result {
	n := rs.At(j.slot)
	j.flooded = rs.occ.AnyTargetCell(n.goal.Targets, n.entity, func(c search.Cell) bool { return grid.Fits(c.X, c.Y, n.size) })
	if !j.flooded {
		return search.Result{Status: search.Unreachable, Path: w.Path[:0]}
	}
	sources := [1]search.Cell{start}
	isTarget := func(c search.Cell) bool { return rs.occ.HasTarget(c, n.goal.Targets, n.entity) }
	return w.Workspace.NearestFunc(w.Path, grid, sources[:], isTarget, search.FieldOptions{Moves: n.moves, Size: n.size})
}

// anyGoal reports whether a cell of a navigator's goal will do.
func (rs *Routes) anyGoal(n *Navigator, willDo func(search.Cell) bool) bool {
	if n.goal.Kind == components.TargetGoal {
		return rs.occ.AnyTargetCell(n.goal.Targets, n.entity, willDo)
	}
	return slices.ContainsFunc(rs.goalCells(n), willDo)
}

// reachFrom returns the square that holds every cell within a cost of one, and its side.
// It is false if distance bounds nothing.
func (rs *Routes) reachFrom(n *Navigator, c search.Cell, cost search.Cost) (area geom.Area, side int, bounded bool) {
	lowest, _ := rs.Grid(n).CostRange()
	side = 2*int(min(cost/search.Straight, search.MaxSide)) + 1
	return geom.Square(c, side), side, lowest > 0 && !rs.hasLinks()
}

// anyGoalWithin is anyGoal for a test that only cells within a cost of c can pass.
func (rs *Routes) anyGoalWithin(n *Navigator, c search.Cell, cost search.Cost, willDo func(search.Cell) bool) bool {
	area, side, bounded := rs.reachFrom(n, c, cost)
	if !bounded || n.goal.Kind != components.TargetGoal || side*side > 8*rs.occ.CountTargets(n.goal.Targets) {
		return rs.anyGoal(n, willDo)
	}
	for goal := range rs.occ.Cells(area) {
		if rs.occ.HasTarget(goal, n.goal.Targets, n.entity) && willDo(goal) {
			return true
		}
	}
	return false
}

// newTargetsNear returns the cells that have just gained a target, or at least those that
// could be nearer than a navigator's own. They are good until the next call.
func (rs *Routes) newTargetsNear(n *Navigator) []occupancy.Change {
	x := &rs.indexes[n.view]
	if len(x.targetsIn) <= 4 || n.fallsShort() {
		return x.targetsIn
	}
	area, side, bounded := rs.reachFrom(n, rs.origin(n), n.remaining)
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
