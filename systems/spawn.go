package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
)

// Part is a component with its value, from [With], for [Engine.Spawn], [Engine.Create]
// or [Engine.Attach]. It may be used any number of times. One made during a tick is good
// until that tick ends, and one made between ticks for ever.
type Part ecs.Part

// With pairs a component with a value. The value waits in a buffer of the engine's,
// so nothing is boxed, and a warm tick allocates nothing.
func With[T any](e *Engine, c *donburi.ComponentType[T], value T) Part {
	if e.inTick() {
		return Part(ecs.BriefPart(&e.pending.Queue, c, value))
	}
	return Part(ecs.LastingPart(&e.pending.Queue, c, value))
}

// Spawn makes an entity: at the end of the tick, or at once between ticks. There, a call
// from a donburi callback waits until the callbacks have returned.
func (e *Engine) Spawn(parts ...Part) {
	mustMakeAnEntity(parts)
	e.pending.Spawn(e.pending.unwrap(parts))
	e.flushBetweenTicks()
}

// Create is Spawn for setting up between ticks, when it can return the entity.
func (e *Engine) Create(parts ...Part) donburi.Entity {
	e.mustBeBetweenTicks("Create", "use Spawn, which waits for the end of the tick")
	if e.pending.Applying() {
		panic("systems: Create inside a donburi callback: use Spawn, which waits its turn")
	}
	mustMakeAnEntity(parts)
	e.pending.Apply(e.world, changeObserver{e}) // changes that wait go first
	e.pending.Spawn(e.pending.unwrap(parts))
	return e.pending.Apply(e.world, changeObserver{e})
}

// Attach adds or overwrites components, when Spawn would.
func (e *Engine) Attach(entity donburi.Entity, parts ...Part) {
	e.pending.Attach(entity, e.pending.unwrap(parts))
	e.flushBetweenTicks()
}

// Detach takes a component off, when Spawn would. An entity left with none is removed.
func (e *Engine) Detach(entity donburi.Entity, c donburi.IComponentType) {
	e.pending.Detach(entity, c)
	e.flushBetweenTicks()
}

// Remove removes an entity, when Spawn would. From now on it is not [Engine.Alive],
// and [All] skips it. Removing one that is gone does nothing.
func (e *Engine) Remove(entity donburi.Entity) {
	if e.Alive(entity) {
		e.pending.Remove(entity)
		e.flushBetweenTicks()
	}
}

func mustMakeAnEntity(parts []Part) {
	if len(parts) == 0 {
		panic("systems: an entity needs at least one component")
	}
}

// pending is the structural changes that wait, and the entities that [All] has yet to visit.
type pending struct {
	ecs.Queue
	unwrapped []ecs.Part
	visiting  []donburi.Entity
	// spawnedBody is set by the spawn of a body. Any other, which may be cosmetic, must set nothing off.
	spawnedBody bool
}

func (p *pending) reset(entities int) {
	p.Reset(entities)
	p.unwrapped = make([]ecs.Part, 0, 32)
	p.visiting = slices.Grow(p.visiting, entities)
}

// unwrap checks Parts and returns them as the queue takes them. The next call reuses the slice.
func (p *pending) unwrap(parts []Part) []ecs.Part {
	p.unwrapped = p.unwrapped[:0]
	for _, part := range parts {
		if !ecs.Usable(ecs.Part(part)) {
			panic("systems: a Part is empty, or was kept from an earlier tick: make it afresh with With")
		}
		p.unwrapped = append(p.unwrapped, ecs.Part(part))
	}
	return p.unwrapped
}

func (e *Engine) flushBetweenTicks() {
	if !e.inTick() {
		e.pending.Flush(e.world, changeObserver{e})
	}
}

// applyPending carries out a tick's changes, at its end.
func (e *Engine) applyPending() {
	e.pending.Apply(e.world, changeObserver{e})
	e.pending.Recycle()
}

// changeObserver keeps the counters and the grid in step with structural changes.
type changeObserver struct{ engine *Engine }

func (o changeObserver) Changed(entity donburi.Entity, spawned bool) {
	e := o.engine
	if spawned {
		e.spawns++
		e.pending.spawnedBody = e.pending.spawnedBody || Get(e, components.Body, entity) != nil
	}
	e.occupancy.MarkStale()
	if !e.inTick() && e.schedule.occupancy.runsStock() {
		e.occupancy.SyncOne(entity)
	}
}
