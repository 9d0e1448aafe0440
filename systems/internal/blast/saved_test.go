package blast_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func TestASavedWaveGoesOnAndHitsNobodyTwice(t *testing.T) {
	scene := func() (f *field, wide, far *int) {
		f = newField(t, search.Bounded, "o.w.f")
		return f, f.victim(f.Mark('w'), BodyData{Shape: Box(3*One, One), Role: Passive}), f.victim(f.Mark('f'), BodyData{})
	}
	f, _, _ := scene()
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 4, Damage: 10})
	f.run(2) // ring 1 has hit the wide body
	f.Explode(f.Mark('o'), ExplosiveData{Kind: 6})
	saved := f.Save()
	loaded, wide, far := scene()
	loaded.Load(&saved)
	Equal(t, "valid", loaded.Valid(), true)
	loaded.run(3)
	Equal(t, "health", [2]int{*wide, *far}, [2]int{100, 98})
	Equal(t, "the blast that was waiting", loaded.Detonations, []Detonation{{Blast: 2, At: f.Mark('o'), Kind: 6}})
}

func TestAWaveThatCouldNotBeUnderWayIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*blast.SavedBlast){
		"nothing":          func(*blast.SavedBlast) {},
		"no pace":          func(b *blast.SavedBlast) { b.Explosive.TicksPerRing = 0 },
		"too many rings":   func(b *blast.SavedBlast) { b.Explosive.Radius-- },
		"a negative age":   func(b *blast.SavedBlast) { b.Age = -1 },
		"too old":          func(b *blast.SavedBlast) { b.Age = 4 },
		"a cell off a map": func(b *blast.SavedBlast) { b.Rings[2][0].X = 3 },
	} {
		f := newField(t, search.Bounded, "o..")
		f.Explode(f.Mark('o'), ExplosiveData{Radius: 2})
		f.run(1)
		saved := f.Save()
		spoil(&saved.Live[0])
		Equal(t, name+": accepted", saved.Check(f.Map.Space) == nil, name == "nothing")
	}
}
