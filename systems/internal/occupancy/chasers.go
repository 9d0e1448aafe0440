package occupancy

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// A chaser is a navigator or a follower whose goal is an entity, or the nearest target. That entity or target is its quarry.

// Seekers is a part whose movers may seek the nearest target.
type Seekers interface {
	// TargetOf returns the target that a mover is making for, or donburi.Null if it has none or is not one of this part's.
	TargetOf(seeker donburi.Entity) donburi.Entity
}

// AddSeekers lets the map follow a chain of chasers through the movers of a part.
func (m *Map) AddSeekers(part Seekers) { m.seekers = append(m.seekers, part) }

func (m *Map) goalOf(entity donburi.Entity) components.Goal {
	if follower := ecs.Get(m.world, components.Follower, entity); follower != nil && follower.Goal.Kind != components.NoGoal {
		return follower.Goal
	}
	if navigator := ecs.Get(m.world, components.Navigator, entity); navigator != nil {
		return navigator.Goal
	}
	return components.Goal{}
}

// HasGoal reports whether an entity has a goal, as a follower or as a navigator.
func (m *Map) HasGoal(entity donburi.Entity) bool { return m.goalOf(entity).Kind != components.NoGoal }

func (m *Map) chases(entity donburi.Entity) bool {
	kind := m.goalOf(entity).Kind
	return kind == components.EntityGoal || kind == components.TargetGoal
}

// quarryOf returns donburi.Null for an entity that is after nobody.
func (m *Map) quarryOf(entity donburi.Entity) donburi.Entity {
	goal := m.goalOf(entity)
	if goal.Kind == components.EntityGoal {
		return goal.Entity
	}
	for i := 0; goal.Kind == components.TargetGoal && i < len(m.seekers); i++ {
		if b := m.Find(m.seekers[i].TargetOf(entity)); b != nil && b.IsTarget(goal.Targets, entity) {
			return b.Entity
		}
	}
	return donburi.Null
}

// InRing reports whether a chain of quarries leads back to its first chaser, and all the others in it pass a test.
func (m *Map) InRing(first donburi.Entity, passes func(donburi.Entity) bool) bool {
	// The chain may lead into a ring of others, which Brent's method notices.
	for at, mark, count := m.quarryOf(first), donburi.Null, 1; at != first; at, count = m.quarryOf(at), count+1 {
		if at == donburi.Null || at == mark || !passes(at) {
			return false
		}
		if count&(count-1) == 0 {
			mark = at
		}
	}
	return true
}

// TargetNear returns a target of a seeker's that is about the nearest to a cell and within so many of it, or donburi.Null.
func (m *Map) TargetNear(c search.Cell, within int, wanted layers, seeker donburi.Entity) (target donburi.Entity) {
	for radius := 0; target == donburi.Null && radius <= within; radius++ {
		for near := range m.Cells(geom.Square(c, 2*radius+1)) {
			for b := range m.BodiesIn(near) {
				// The order of bodies follows from their history, which must not break ties.
				if b.IsTarget(wanted, seeker) && (target == donburi.Null || b.Entity.Id() < target.Id()) {
					target = b.Entity
				}
			}
		}
	}
	return target
}

// HasTargetThatChasesNobody reports whether a cell holds a target on some layers that is no chaser.
func (m *Map) HasTargetThatChasesNobody(c search.Cell, wanted layers) bool {
	return m.anyTarget(geom.Square(c, 1), wanted, donburi.Null, func(target donburi.Entity) bool { return !m.chases(target) })
}

// HasTargetWithGoal reports whether an area holds a target of a seeker's that has a goal of its own.
func (m *Map) HasTargetWithGoal(area geom.Area, wanted layers, seeker donburi.Entity) bool {
	return m.anyTarget(area, wanted, seeker, m.HasGoal)
}

func (m *Map) anyTarget(area geom.Area, wanted layers, seeker donburi.Entity, passes func(donburi.Entity) bool) bool {
	for c := range m.Cells(area) {
		for b := range m.BodiesIn(c) {
			if b.IsTarget(wanted, seeker) && passes(b.Entity) {
				return true
			}
		}
	}
	return false
}

// ChasersIn returns a digest of those entities of a goal that are themselves after an entity or a target, or 0 for none.
func (m *Map) ChasersIn(goal components.Goal) (digest uint32) {
	add := func(entity donburi.Entity) {
		if m.chases(entity) {
			digest += store.Scramble(uint32(entity.Id()) + 1)
		}
	}
	if goal.Kind == components.EntityGoal {
		add(goal.Entity)
	}
	for _, list := range m.targets {
		for i := 0; goal.Kind == components.TargetGoal && list.layer&goal.Targets != 0 && i < len(list.slots); i++ {
			add(m.Body(list.slots[i]).Entity)
		}
	}
	return digest
}

// MeetsMover reports whether an area overlaps an entity that has a goal.
func (m *Map) MeetsMover(area geom.Area, entity donburi.Entity) bool {
	place, _, exists := m.PlaceOf(entity)
	return exists && m.Meet(area, place) && m.HasGoal(entity)
}
