package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

func (rs *Routes) readWorld(admit bool) {
	rs.active, rs.widestSeeker = rs.active[:0], 0
	for table := range rs.world.Tables(components.Position, components.Navigator) {
		positions, navigators, velocities := rs.positions.Of(table), rs.navigators.Of(table), rs.velocities.Of(table)
		hasBodies := table.Has(components.Body)
		for row, entity := range table.Entities {
			data := navigators[row]
			var b *occupancy.Body
			if hasBodies {
				b = rs.occ.Find(entity)
			}
			if data.Goal.Kind == components.NoGoal && (!isUnit(b) && !rs.occ.HeedsZones(data.Class) || velocities != nil && *velocities[row] != vec{}) {
				if rs.facings.Slot(entity) != 0 {
					rs.facings.Mark(entity)
				}
				continue
			}
			if admit || rs.table.Slot(entity) != 0 {
				slot := rs.table.Mark(entity)
				rs.read(slot, data, *positions[row], b)
				rs.active = append(rs.active, slot)
				if data.Goal.Kind == components.TargetGoal {
					rs.widestSeeker = max(rs.widestSeeker, rs.At(slot).size)
				}
			}
		}
	}
	rs.facings.Sweep(func(int32) {})
	rs.table.Sweep(func(slot int32) {
		n := rs.At(slot)
		rs.dequeue(n)
		rs.forget(n)
		if n.Crossing() {
			rs.CallOffCrossing(n)
		}
		*rs.facings.At(rs.facings.Add(n.entity)) = n.facing
		if b := rs.occ.Find(n.entity); b != nil {
			rs.occ.SetStance(b, occupancy.Loose, 0)
		}
	})
}

// isUnit reports whether a navigator's body, if any, makes it part of the traffic, even with no goal.
func isUnit(b *occupancy.Body) bool { return b != nil && b.Role == components.Obstacle }

// read brings a navigator's request and progress up to date with its components.
func (rs *Routes) read(slot int32, data *components.NavigatorData, position vec, b *occupancy.Body) {
	n := rs.At(slot)
	if n.slot == 0 {
		n.facing = *rs.facings.At(rs.facings.Slot(rs.table.Entity(slot)))
	}
	moved, wasIdle := position != n.position, n.idle
	if moved {
		n.noteCarried(position)
	}
	n.entity, n.slot, n.body = rs.table.Entity(slot), slot, 0
	n.position, n.speed, n.motion = position, rs.speedOf(data), vec{}
	n.idle, n.hold = data.Goal.Kind == components.NoGoal, data.Hold
	var body *components.BodyData
	if b != nil {
		n.body, body = b.Slot, &b.BodyData
	}
	var want rules
	want.read(data, body)
	wasIn := n.here
	n.here, _ = rs.occ.StandingIn(position, want.size)
	switch {
	case n.idle && (!wasIdle || moved || !n.equals(&want)):
		rs.retarget(n, components.To(n.here), want)
		rs.stayHere(n)
	case !n.idle && (wasIdle || !n.equals(&want) || !occupancy.SameGoal(&n.goal, &data.Goal)):
		rs.retarget(n, data.Goal, want)
	}
	if moved {
		n.stepping, n.onLine = false, false
	}
	if n.Planned() {
		rs.follow(n, moved, n.here != wasIn)
	}
	if b != nil {
		rs.takeStance(n)
	}
}

// stayHere makes the cell that an idle navigator is in its home, or the nearest free one if that is built over or out of its zone.
func (rs *Routes) stayHere(n *Navigator) {
	rs.dequeue(n)
	here := n.here
	if !rs.occ.Has(here) {
		here = search.Cell{}
	}
	found, putOff := outcome{status: search.Found, end: n.here}, false
	if rs.repair.Begin(rs.Model(n), here); rs.builtOver(n) {
		found.status = search.StartBlocked
		// A zone may be far off, and one stroke of the brush may put a whole herd outside it.
		putOff = rs.occ.HeedsZones(n.class) && rs.meter.Limited() && rs.repair.Work() > rs.meter.PerTick/2
		if !putOff && rs.repair.Leave(here) {
			found = outcome{status: search.Found, end: rs.repair.End(), escape: rs.repair.Escape}
			n.resume()
		}
	}
	n.goal.Cell, n.due = found.end, GoalChanged
	if rs.install(n, rs.repair.Cells, found); putOff {
		n.invalidate(Covered)
	}
}

// builtOver reports whether an idle navigator that is free to move is on forbidden ground, or has a wall or a building on top of it.
func (rs *Routes) builtOver(n *Navigator) bool {
	if n.hold || n.speed <= 0 || rs.fits(n, n.here) || !rs.occ.Has(n.here) {
		return false
	}
	if !rs.Model(n).Ground.Fits(n.here.X, n.here.Y, n.size) {
		return true
	}
	for c := range rs.occ.Cells(geom.Square(n.here, n.size)) {
		for b := range rs.occ.BodiesIn(c) {
			if b.Mobility == occupancy.Resting && rs.occ.View(n.view).Shows(b) && ecs.Get(rs.world, components.Navigator, b.Entity) == nil {
				return true
			}
		}
	}
	return false
}

// takeStance tells the occupancy who must plan around a navigator's body.
func (rs *Routes) takeStance(n *Navigator) {
	stance, parkedFor := occupancy.EnRoute, occupancy.Team(0)
	stands := n.AtRest() || n.stalled
	switch {
	case n.Timed() || n.stepping:
	case n.Escaping() || n.status == search.StartBlocked: // it may be under another unit, and the two would take turns to drive each other off
	case rs.occ.Body(n.body).Stance == occupancy.EnRoute && stands && rs.onTopOfAnother(n):
	case stands && rs.onTopOfQuarry(n):
		// Parked, it would drive its quarry off, and then go after it again.
	case n.team != 0 && stands:
		// Its own team's view leaves a parked unit out, so it is never in its own way.
		stance, parkedFor = occupancy.Standing, n.team
		if (n.state == arrived || n.lostQuarry()) && n.due == noReason && !n.MakesWay() {
			parkedFor = 0
		}
	case n.state == arrived && n.due == noReason:
		stance = occupancy.Standing
	}
	rs.occ.SetStance(rs.occ.Body(n.body), stance, parkedFor)
}

// onTopOfAnother reports whether the middle of another unit that it minds is in a unit's square. To park there would shut that one in.
func (rs *Routes) onTopOfAnother(n *Navigator) bool {
	square := geom.Square(n.here, n.size)
	for c := range rs.occ.Cells(square) {
		for b := range rs.occ.BodiesIn(c) {
			if b.Slot != n.body && b.Stance != occupancy.Loose && isUnit(b) && b.Layer&^n.ignores != 0 && rs.occ.Contains(square, b.At.Cell()) {
				return true
			}
		}
	}
	return false
}

// lostQuarry reports whether a navigator has stopped because the entity of its goal is gone, which no search can mend.
func (n *Navigator) lostQuarry() bool {
	return n.state == stopped && n.goal.Kind == components.EntityGoal && !n.quarry.exists
}

// follow works out where on its route an agent is, and whether something is on top of it.
func (rs *Routes) follow(n *Navigator, moved, changedCell bool) {
	if (moved || changedCell) && !rs.track(n, moved) {
		rs.forget(n)
		n.invalidate(LeftRoute)
		n.depart()
		return
	}
	if moved && n.state != arrived && !n.Timed() {
		n.Next = min(n.Next, n.Last()) // it may have been nudged off the last waypoint
	}
	if n.Escaping() {
		// A bad cell that gets worse neither opens nor closes, so no watch would notice.
		r, exit := rs.route(n), n.FirstFree
		if n.improvable = r.ShortenEscape() || n.improvable; !r.StretchOpen(0, exit) {
			n.invalidate(Blocked)
		}
	}
	if !n.Escaping() && n.status != search.StartBlocked && n.status != search.OutOfBounds && rs.covered(n) {
		n.invalidate(Covered)
		n.depart()
	}
}

func (rs *Routes) covered(n *Navigator) bool {
	if n.idle {
		return rs.builtOver(n)
	}
	if rs.fits(n, n.here) {
		return false
	}
	if n.body == 0 || rs.occ.Body(n.body).Stance != occupancy.Standing || !rs.Model(n).Ground.Fits(n.here.X, n.here.Y, n.size) {
		return true
	}
	// Standing, it may be on the grid itself.
	for c := range rs.occ.Cells(geom.Square(n.here, n.size)) {
		for b := range rs.occ.BodiesIn(c) {
			if b.Slot != n.body && rs.occ.View(n.view).Shows(b) {
				return true
			}
		}
	}
	return false
}
