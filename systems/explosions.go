package systems

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
)

// Detonation is the event of a blast beginning. [components.Detonation] describes its fields.
type Detonation = components.Detonation

// BlastHit is the event of a wave reaching a body. [components.BlastHit] describes its fields.
type BlastHit = components.BlastHit

// Debris is the event of a blast picking a cell for a fragment. [components.Debris] describes its fields.
type Debris = components.Debris

// Detonate sets off an entity's components.Explosive, and removes the entity, the next
// time that the explosions system runs.
func (e *Engine) Detonate(entity donburi.Entity) { e.blasts.Detonate(entity) }

// Explode sets off a blast at a point, the next time that the explosions system runs.
func (e *Engine) Explode(at components.Vec, blast components.ExplosiveData) {
	e.blasts.Explode(at, blast)
}

// Wave is a blast under way, as [Engine.Waves] shows it. It is good until the
// explosions system next runs.
type Wave struct {
	Blast components.BlastID
	At    components.Vec
	Kind  int
	// Ring is the latest ring released, of Rings in all.
	Ring, Rings int

	blasts *blast.Blasts
	index  int
}

// AppendRing appends the cells of a ring, the obstacles that stop the wave included.
func (w Wave) AppendRing(buf []search.Cell, ring int) []search.Cell {
	if ring < 0 || ring >= w.Rings {
		return buf
	}
	return appendCells(buf, w.blasts.Ring(w.index, ring))
}

// Waves yields the blasts under way, oldest first.
func (e *Engine) Waves() iter.Seq[Wave] {
	return func(yield func(Wave) bool) {
		for i := range e.blasts.Len() {
			began, ring, rings := e.blasts.Progress(i)
			if !yield(Wave{began.Blast, began.At, began.Kind, ring, rings, e.blasts, i}) {
				return
			}
		}
	}
}

func (e *Engine) runExplosions() {
	happened := e.blasts.Run()
	for _, event := range happened.Detonations {
		Emit(e, event)
	}
	for _, event := range happened.Hits {
		Emit(e, event)
	}
	for _, event := range happened.Debris {
		Emit(e, event)
	}
}
