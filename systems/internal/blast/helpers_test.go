package blast_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

const rocks = FirstLayer

// field is blasts on a scene, with all that they have reported.
type field struct {
	*Scene
	*blast.Blasts
	blast.Events
	queue ecs.Queue
}

func newField(t *testing.T, topology search.Topology, picture string) *field {
	t.Helper()
	f := &field{Scene: New(t, topology, picture)}
	f.queue.Reset(Capacity)
	f.Blasts = blast.New(blast.Config{
		World: f.World, Queue: &f.queue, Map: f.Map, Workspace: new(search.Workspace), Random: rand.New(rand.NewPCG(1, 2)),
	})
	return f
}

// Changed hears of the removals, which the next tick's sync finds by itself.
func (*field) Changed(donburi.Entity, bool) {}

func (f *field) run(ticks int) {
	drift := func() {
		for _, b := range f.Map.Bodies() {
			if at := f.Position(b.Entity); at != nil {
				*at = at.Add(b.Velocity)
			}
		}
	}
	for range ticks {
		f.Tick(drift, func() {
			got := f.Run()
			f.Detonations, f.Hits, f.Debris = append(f.Detonations, got.Detonations...), append(f.Hits, got.Hits...), append(f.Debris, got.Debris...)
			f.queue.Apply(f.World, f)
		})
	}
}

// victim makes a body with a health of 100, and returns that.
func (f *field) victim(at Vec, body BodyData) *int {
	health := ecs.Get(f.World, Health, f.Add(at, Vec{}, body, Health))
	*health = 100
	return health
}

func (f *field) bomb(at Vec, shape Shape, data ExplosiveData) donburi.Entity {
	entity := f.Add(at, Vec{}, BodyData{Shape: shape}, Explosive, Health)
	*ecs.Get(f.World, Explosive, entity), *ecs.Get(f.World, Health, entity) = data, 1
	return entity
}
