package systems

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
)

// Detonation is the event of a blast beginning.
type Detonation struct {
	Blast components.BlastID
	// Owner is what blew up, or donburi.Null. It is removed at the end of the tick.
	Owner donburi.Entity
	At    components.Vec
	Kind  int
}

// BlastHit is the event of a wave reaching a body, which happens once per blast. The
// damage has been taken from its Health, if it has any.
type BlastHit struct {
	Blast        components.BlastID
	Entity       donburi.Entity
	Ring, Damage int
	Kind         int
}

// Debris is the event of a blast picking a free cell for a fragment. Spawn one there,
// with components.Fragment set to Blast so that the rest of the wave spares it.
type Debris struct {
	Blast components.BlastID
	Cell  search.Cell
	// From is where the blast began.
	From components.Vec
	Kind int
}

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
			if p := e.blasts.Progress(i); !yield(Wave{p.Blast, p.At, p.Kind, p.Ring, p.Rings, e.blasts, i}) {
				return
			}
		}
	}
}

func (e *Engine) runExplosions() {
	happened := e.blasts.Run()
	for _, event := range happened.Detonations {
		Emit(e, Detonation(event))
	}
	for _, event := range happened.Hits {
		Emit(e, BlastHit(event))
	}
	for _, event := range happened.Debris {
		Emit(e, Debris(event))
	}
}
