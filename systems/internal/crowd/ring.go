package crowd

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Chasers whose quarries lead back to themselves could go round a pillar for ever. So one follower of such a ring, its anchor,
// stands once it has long gained nothing, until the rest have come up to it. Then it goes on, unless that too has gained nothing.
const (
	// fruitlessMoves is how often the anchor's quarry may move, with nothing gained, before a wait.
	fruitlessMoves = 12
	// A ring has come up once none of it has moved for quietTicks. After restTicks only something from outside can stir it.
	quietTicks, restTicks = store.TicksPerSecond / 2, 2 * stallTicks
	// A seeker of the nearest target looks for a ring every so many ticks.
	ringLookEvery = 30
	// targetDrift is how many cells a target may have gone since a field was filled, and still be known as the one that it leads to.
	targetDrift = 8
)

// ring is an anchor's progress.
type ring struct {
	nearest         uint16 // the fewest steps that its quarry has been away, plus 1
	fruitless       uint8
	retried, gaveUp bool   // since it was that near
	rested          bool   // it had arrived or given up on the last tick
	goalSum, places uint32 // digests of where its quarry was last seen, and the whole ring
	quiet           int32  // ticks since any of them moved
}

// ringOf returns the anchor of the ring that an entity is in, if any, and a digest of where all of that ring are.
func (fs *Flows) ringOf(first donburi.Entity) (anchor donburi.Entity, places uint32) {
	visit := func(entity donburi.Entity) bool {
		at := ecs.Get(fs.world, components.Position, entity)
		if at == nil {
			return false
		}
		if fs.canAnchor(entity) && (anchor == donburi.Null || entity.Id() < anchor.Id()) {
			anchor = entity
		}
		places = store.Scramble(store.Scramble(places+uint32(at.X)) + uint32(at.Y))
		return true
	}
	if !visit(first) || !fs.occ.InRing(first, visit) {
		return donburi.Null, 0
	}
	return anchor, places
}

// canAnchor leaves out the seekers that have no body, as a whole swarm of them would have to be watched.
func (fs *Flows) canAnchor(entity donburi.Entity) bool {
	follower := ecs.Get(fs.world, components.Follower, entity)
	return follower != nil && (follower.Goal.Kind == components.EntityGoal || fs.occ.Find(entity) != nil)
}

// TargetOf returns the target that a follower's field leads it to, if any.
func (cr *Followers) TargetOf(seeker donburi.Entity) donburi.Entity {
	a := cr.agents.Find(seeker)
	if a == nil || a.mode == idle || cr.flows.all[a.flow].grade == missing {
		return donburi.Null
	}
	f := &cr.flows.all[a.flow]
	if cr.descent = f.field.Path(cr.descent, f.Grid, a.cell.Cell()); len(cr.descent) == 0 {
		return donburi.Null
	}
	return cr.occ.TargetNear(cr.descent[len(cr.descent)-1], targetDrift, f.goal.Targets, seeker)
}

// mayBeAnchor reports whether a follower could be the anchor of a ring. Seekers that share a flow may each be in another.
func (cr *Followers) mayBeAnchor(v *visit, f *flow, r *ring) bool {
	if f.goal.Kind != components.TargetGoal {
		return f.anchor == v.entity
	}
	return r.nearest != 0 || f.chasers != 0 && (cr.clock.Now()+int(v.slot))%ringLookEvery == 0
}

// waitsForRing reports whether an anchor is to stand on this tick.
func (cr *Followers) waitsForRing(v *visit, a *agent, f *flow, r *ring) bool {
	anchor, places := cr.flows.ringOf(v.entity)
	if anchor != v.entity {
		*r = ring{}
		return false
	}
	steps, goalSum := min(a.hint.steps, farAway-1)+1, f.goalSum
	if f.goal.Kind == components.TargetGoal { // the flow's digest changes with every target on the map
		_, at, _ := cr.occ.PlaceOf(cr.TargetOf(v.entity))
		goalSum = uint32(cellOf(at))
	}
	if r.nearest == 0 || r.rested && (cr.groundChanged || places != r.places && r.quiet == restTicks || steps < r.nearest) {
		*r = ring{nearest: steps, goalSum: goalSum}
	}
	if r.quiet = min(r.quiet+1, restTicks); places != r.places {
		r.places, r.quiet = places, 0
	}
	if steps < r.nearest {
		r.nearest, r.retried = steps, false
		r.fruitless *= store.Bit(r.fruitless == fruitlessMoves) // a wait goes on
	}
	switch {
	case goalSum != r.goalSum:
		r.goalSum, r.fruitless = goalSum, min(r.fruitless, fruitlessMoves-1)+1
	case r.fruitless < fruitlessMoves || r.quiet < quietTicks:
	case r.retried:
		r.gaveUp = true
	default:
		r.retried, r.fruitless = true, 0
	}
	r.rested = r.gaveUp || a.rests()
	return r.fruitless == fruitlessMoves
}
