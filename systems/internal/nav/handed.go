package nav

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Tend is Run with no searches, for the navigators that have had a route.
func (rs *Routes) Tend() { rs.tend(false) }

// Set gives a navigator a route that the game planned, or with no cells the answer that there is none.
func (rs *Routes) Set(entity donburi.Entity, cells []search.Cell) error {
	data, position := ecs.Get(rs.world, components.Navigator, entity), ecs.Get(rs.world, components.Position, entity)
	switch {
	case data == nil || position == nil || data.Goal.Kind == components.NoGoal:
		return errors.New("it needs a Position, and a Navigator with a Goal")
	case !rs.occ.Defines(data.Class):
		return fmt.Errorf("its class %d is not defined", data.Class)
	case data.Horizon > 0:
		return errors.New("a navigator with a Horizon plans for itself")
	}
	slot := rs.table.Slot(entity)
	if slot == 0 {
		slot = rs.table.Add(entity)
	}
	n, b := rs.At(slot), rs.occ.Find(entity)
	motion := n.motion // the latest tick may still be drawn
	rs.read(slot, data, *position, b)
	n.motion = motion
	if b != nil {
		rs.occ.SetStance(b, occupancy.EnRoute, 0) // so that one that has arrived is not in its own way
		defer rs.takeStance(n)
	}
	found, err := rs.check(n, cells)
	if err != nil {
		return err
	}
	rs.dequeue(n)
	if !n.AtRest() || len(cells) > 1 {
		n.announced = false
		n.resume()
	}
	rs.occ.Since(&n.handedAt)
	n.due = cmp.Or(n.due, LeftRoute)
	rs.install(n, rs.planners[0].found, found)
	return nil
}

// knewOf reports whether the route was handed over after the changes up to a bookmark.
func (p *path) knewOf(changes occupancy.Bookmark) bool { return p.handedAt >= changes }

// check packs a route into the first planner, and says where it leads and at what cost.
func (rs *Routes) check(n *Navigator, cells []search.Cell) (outcome, error) {
	p, found := &rs.planners[0], outcome{status: search.Unreachable, end: n.here}
	if !rs.occ.Has(n.here) {
		return found, errors.New("it is off the map")
	}
	p.found = append(p.found[:0], geom.Pack(n.here))
	if len(cells) == 0 {
		return found, nil
	}
	if first, _ := rs.occ.Cell(cells[0].X, cells[0].Y); first != n.here {
		return found, fmt.Errorf("the route starts on %v, but it stands in %v", cells[0], n.here)
	}
	m, covered := rs.Model(n), !rs.fits(n, n.here)
	for i := 1; i < len(cells); i++ {
		from := found.end
		to, _ := rs.occ.Cell(cells[i].X, cells[i].Y)
		_, linked := rs.Grid(n).Link(from, to)
		if !linked && (rs.occ.Apart(from, to) != 1 || n.moves == search.Four && from.X != to.X && from.Y != to.Y) {
			return found, fmt.Errorf("%v is not one of its steps from %v", cells[i], cells[i-1])
		}
		if covered && rs.occ.Has(to) && m.CanEscape(from, to) {
			found.escape, covered = int32(i), !m.Fits(to)
		} else if step := m.Step(from, to); step.Open {
			found.cost += step.Cost
		} else {
			return found, fmt.Errorf("the step to %v is blocked", cells[i])
		}
		found.end, p.found = to, append(p.found, geom.Pack(to))
	}
	found.status, found.toward = search.Partial, found.end
	for _, goal := range rs.goalCells(n) {
		if found.toward, _ = rs.occ.Cell(goal.X, goal.Y); found.toward == found.end {
			found.status = search.Found
			break
		}
	}
	return found, nil
}
