package blast

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// wave is a blast under way.
type wave struct {
	fuse
	id    components.BlastID
	age   int // ticks since ring 0 was released
	rings int
	// cells is where each ring starts within it, where the last one ends, and then the rings.
	cells   store.Span
	victims store.Span
}

func (b *wave) freeze(pool *store.Pool[geom.Packed], rings int, ring func(int) []search.Cell) {
	b.rings = rings
	length := b.rings + 1
	for i := range b.rings {
		length += len(ring(i))
	}
	b.cells = pool.Take(length)
	frozen, next := pool.Of(b.cells), b.rings+1
	for i := range b.rings {
		frozen[i] = geom.Packed(next)
		for _, c := range ring(i) {
			frozen[next] = geom.Pack(c)
			next++
		}
	}
	frozen[b.rings] = geom.Packed(next)
}

func (b *wave) ring(pool *store.Pool[geom.Packed], i int) []geom.Packed {
	frozen := pool.Of(b.cells)
	return frozen[frozen[i]:frozen[i+1]]
}

func (b *wave) detonation() components.Detonation {
	return components.Detonation{Blast: b.id, Owner: b.owner, At: b.at, Kind: b.Kind}
}

// Len returns how many blasts are under way. They are numbered from 0, oldest first, until the next Run.
func (x *Blasts) Len() int { return len(x.live) }

// Progress returns how a blast under way began, its latest ring, and how many it has in all.
func (x *Blasts) Progress(i int) (began components.Detonation, ring, rings int) {
	b := &x.live[i]
	return b.detonation(), b.age / b.TicksPerRing, b.rings
}

// Ring returns the cells of one ring of a blast under way.
func (x *Blasts) Ring(i, ring int) []geom.Packed { return x.live[i].ring(&x.cells, ring) }
