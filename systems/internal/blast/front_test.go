package blast_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func TestCrossingAWaveCostsTheDamageOfItsFront(t *testing.T) {
	f := newField(t, search.Bounded, "o..............r....")
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 9, Damage: 10})
	f.run(4)
	runner := f.Add(f.Mark('r'), Vec{X: -15 * One}, BodyData{})
	f.run(1)
	Equal(t, "hits", f.Hits, []BlastHit{{Blast: 1, Entity: runner, Ring: 3, Damage: 7}})
}

func TestAWaveHitsBetweenItsRings(t *testing.T) {
	f := newField(t, search.Bounded, "o....r..............")
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 9, TicksPerRing: 4})
	f.run(10)
	f.Add(f.Mark('r'), Vec{X: -5 * One}, BodyData{})
	f.run(1)
	Equal(t, "hits", len(f.Hits), 1)
}

func TestAMoverLeaningIntoAWallIsNotHitThroughIt(t *testing.T) {
	f := newField(t, search.Bounded, `
		..#..
		.o#..
		..#..`)
	f.Add(Vec{X: 3*One + One/8, Y: One}, Vec{Y: One / 16}, BodyData{Shape: Circle(One / 2)})
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 3, TicksPerRing: 3})
	f.run(12)
	Equal(t, "hits", len(f.Hits), 0)
}
