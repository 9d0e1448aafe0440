package systems

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// blast is a wave under way.
type blast struct {
	fuse
	id    components.BlastID
	age   int // ticks since ring 0 was released
	rings int
	// cells is where each ring starts within it, where the last one ends, and then the rings.
	cells   span
	victims span
}

func (b *blast) freeze(store *pool[packed], rings *search.Rings) {
	b.rings = min(rings.Len(), b.Radius+1)
	length := b.rings + 1
	for i := range b.rings {
		length += len(rings.Ring(i))
	}
	b.cells = store.take(length)
	frozen, next := store.of(b.cells), b.rings+1
	for i := range b.rings {
		frozen[i] = packed(next)
		for _, c := range rings.Ring(i) {
			frozen[next] = pack(c)
			next++
		}
	}
	frozen[b.rings] = packed(next)
}

func (b *blast) ring(store *pool[packed], i int) []packed {
	frozen := store.of(b.cells)
	return frozen[frozen[i]:frozen[i+1]]
}

// Wave is a blast under way, as [Engine.Waves] shows it. It is good until the
// explosions system next runs.
type Wave struct {
	Blast components.BlastID
	At    components.Vec
	Kind  int
	// Ring is the latest ring released, of Rings in all.
	Ring, Rings int

	source *blast
	store  *pool[packed]
}

// AppendRing appends the cells of a ring, the obstacles that stop the wave included.
func (w Wave) AppendRing(buf []search.Cell, ring int) []search.Cell {
	if ring >= 0 && ring < w.Rings {
		for _, c := range w.source.ring(w.store, ring) {
			buf = append(buf, c.cell())
		}
	}
	return buf
}

// Waves yields the blasts under way, oldest first.
func (e *Engine) Waves() iter.Seq[Wave] {
	return func(yield func(Wave) bool) {
		for i := range e.explosions.live {
			b := &e.explosions.live[i]
			if !yield(Wave{b.id, b.at, b.Kind, b.age / b.TicksPerRing, b.rings, b, &e.explosions.cells}) {
				return
			}
		}
	}
}
