package blast

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Saved is the blasts as a snapshot file holds them for good. The names of the fields are its keys.
type Saved struct {
	LastID components.BlastID
	// Waiting have yet to begin, and Live are under way.
	Waiting, Live []SavedBlast
}

// SavedBlast is one blast. One that is waiting has only the first three fields.
type SavedBlast struct {
	Explosive components.ExplosiveData
	Owner     donburi.Entity
	At        components.Vec
	ID        components.BlastID
	Age       int
	Rings     [][]search.Cell
	Victims   []donburi.Entity
}

// Save describes the blasts.
func (x *Blasts) Save() Saved {
	s := Saved{LastID: x.lastID}
	for _, f := range x.fuses {
		s.Waiting = append(s.Waiting, SavedBlast{Explosive: f.ExplosiveData, Owner: f.owner, At: f.at})
	}
	for _, b := range x.live {
		rings := make([][]search.Cell, b.rings)
		for i := range rings {
			for _, c := range b.ring(&x.cells, i) {
				rings[i] = append(rings[i], c.Cell())
			}
		}
		s.Live = append(s.Live, SavedBlast{b.ExplosiveData, b.owner, b.at, b.id, b.age, rings, slices.Clone(x.victims.Of(b.victims))})
	}
	return s
}

// Load adds blasts that have passed [Saved.Check].
func (x *Blasts) Load(s *Saved) {
	x.lastID = s.LastID
	for _, b := range s.Waiting {
		x.fuses = append(x.fuses, fuse{b.Explosive, b.Owner, b.At})
	}
	for _, saved := range s.Live {
		b := wave{fuse: fuse{saved.Explosive, saved.Owner, saved.At}, id: saved.ID, age: saved.Age}
		b.freeze(&x.cells, len(saved.Rings), func(i int) []search.Cell { return saved.Rings[i] })
		for _, victim := range saved.Victims {
			b.victims = x.victims.Push(b.victims, victim)
		}
		x.live = append(x.live, b)
	}
}

// Check returns an error for blasts that could not be under way on a map.
func (s *Saved) Check(space geom.Space) error {
	offMap := func(c search.Cell) bool { return c.X < 0 || c.Y < 0 || c.X >= space.Width || c.Y >= space.Height }
	for _, b := range s.Live {
		data := b.Explosive
		if data != limit(data) || len(b.Rings) > data.Radius+1 || b.Age < 0 || b.Age > len(b.Rings)*data.TicksPerRing ||
			slices.ContainsFunc(b.Rings, func(ring []search.Cell) bool { return slices.ContainsFunc(ring, offMap) }) {
			return errors.New("a blast under way is out of range")
		}
	}
	return nil
}

// Valid reports whether the waves from a file's cache lie apart in their pools, and their rings within them.
func (x *Blasts) Valid() bool {
	var cells, victims []store.Span
	for _, b := range x.live {
		cells, victims = append(cells, b.cells), append(victims, b.victims)
	}
	return x.cells.Holds(cells) && x.victims.Holds(victims) && !slices.ContainsFunc(x.live, func(b wave) bool {
		frozen := x.cells.Of(b.cells)
		return !store.In(b.rings, frozen) || !slices.IsSorted(frozen[:b.rings+1]) || int64(frozen[b.rings]) > int64(len(frozen))
	})
}
