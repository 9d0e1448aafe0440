package blast_test

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func TestRingsGoRoundWallsAndEndInThem(t *testing.T) {
	f := newField(t, search.Bounded, `
		..#...
		o.#...
		......`)
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 5})
	f.run(1)
	got := []byte(strings.Repeat("...... ", 3))
	_, _, rings := f.Progress(0)
	for ring := range rings {
		for _, c := range f.Ring(0, ring) {
			got[7*c.Cell().Y+c.Cell().X] = byte('0' + ring)
		}
	}
	Equal(t, "rings", strings.Fields(string(got)), strings.Fields(`
		123...
		0125..
		12345.`))
}

func TestAWaveKeepsItsPaceAndThenEnds(t *testing.T) {
	f := newField(t, search.Bounded, "o...")
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 2, TicksPerRing: 2})
	var fronts []int
	for f.run(1); f.Len() > 0 && len(fronts) < 20; f.run(1) {
		_, ring, _ := f.Progress(0)
		fronts = append(fronts, ring)
	}
	Equal(t, "the front on each tick", fronts, []int{0, 0, 1, 1, 2, 2})
}

func TestDamageFallsEvenlyAndIsRoundedUp(t *testing.T) {
	f := newField(t, search.Bounded, "abcd")
	victim := func(letter rune) *int { return f.victim(f.Mark(letter), BodyData{Role: Passive}) }
	a, b, c, d := victim('a'), victim('b'), victim('c'), victim('d')
	f.Explode(f.Mark('a'), ExplosiveData{Radius: 2, Damage: 10})
	f.run(5)
	Equal(t, "health", [4]int{*a, *b, *c, *d}, [4]int{90, 93, 96, 100})
}

func TestABlastPassesWhatItIgnores(t *testing.T) {
	// With Walls ignored the bomb leans into the wall too, which puts the leaning body in ring 0.
	for ignores, want := range map[Layers][3]int{0: {100, 100, 100}, Walls: {100, 93, 90}, rocks: {93, 100, 100}} {
		f := newField(t, search.Bounded, "..ar..#..b.")
		f.Add(f.Mark('r'), Vec{}, BodyData{Layer: rocks})
		behindRock, behindWall := f.victim(f.Mark('a'), BodyData{}), f.victim(f.Mark('b'), BodyData{})
		leaning := f.victim(Vec{X: 7*One + One/8, Y: One / 2}, BodyData{Shape: Circle(One / 4), Role: Passive})
		f.Detonate(f.bomb(Vec{X: 6*One - One/8, Y: One / 2}, Circle(One/4), ExplosiveData{Radius: 9, Damage: 10, Ignores: ignores}))
		f.run(12)
		Equal(t, "health", [3]int{*behindRock, *behindWall, *leaning}, want)
	}
}

func TestABlastOffTheEdge(t *testing.T) {
	for topology, want := range map[search.Topology][2]int{search.Bounded: {100, 100}, search.Torus: {95, 90}} {
		f := newField(t, topology, "a......z")
		first, last := f.victim(f.Mark('a'), BodyData{}), f.victim(f.Mark('z'), BodyData{Role: Passive})
		f.Explode(Vec{X: -1, Y: One / 2}, ExplosiveData{Radius: 1, Damage: 10})
		f.run(3)
		Equal(t, "health", [2]int{*first, *last}, want)
	}
}

func TestAWaveSparesItsOwnFragmentsAndTheLayersNamed(t *testing.T) {
	f := newField(t, search.Bounded, "oabc")
	own, others := f.Add(f.Mark('a'), Vec{}, BodyData{Role: Passive}, Fragment), f.Add(f.Mark('b'), Vec{}, BodyData{Role: Passive}, Fragment)
	*ecs.Get(f.World, Fragment, own), *ecs.Get(f.World, Fragment, others) = 1, 7
	f.Add(f.Mark('c'), Vec{}, BodyData{Layer: rocks})
	f.Explode(f.Mark('o'), ExplosiveData{Radius: 3, Damage: 4, Spares: rocks, Kind: 9})
	f.run(5)
	Equal(t, "hits", f.Hits, []BlastHit{{Blast: 1, Entity: others, Ring: 2, Damage: 2, Kind: 9}})
}

func TestWhatAWaveDestroysBlowsUpOnTheNextTick(t *testing.T) {
	f := newField(t, search.Bounded, "ab")
	first := f.bomb(f.Mark('a'), Shape{}, ExplosiveData{Radius: 1, Damage: 1, Kind: 3})
	second := f.bomb(f.Mark('b'), Shape{}, ExplosiveData{Kind: 4})
	f.Detonate(first)
	f.Detonate(first)
	want := []Detonation{{Blast: 1, Owner: first, At: f.Mark('a'), Kind: 3}, {Blast: 2, Owner: second, At: f.Mark('b'), Kind: 4}}
	f.run(2)
	Equal(t, "when the wave arrives", f.Detonations, want[:1])
	f.run(1)
	Equal(t, "a tick later", f.Detonations, want)
	Equal(t, "entities left", f.World.Len(), 0)
}

func TestDetonateNullDoesNothing(t *testing.T) {
	f := newField(t, search.Bounded, "...")
	f.Detonate(donburi.Null) // as in Detonate(hit.B) for a wall
	f.run(1)
	Equal(t, "explosions", f.Begun(), 0)
}

func TestTwoBlastsNeverLandDebrisInOneCell(t *testing.T) {
	f := newField(t, search.Bounded, "axb")
	for round := 1; round <= 2; round++ {
		f.Explode(f.Mark('a'), ExplosiveData{Radius: 1, Debris: 1})
		f.Explode(f.Mark('b'), ExplosiveData{Radius: 1, Debris: 1})
		f.run(3)
		Equal(t, "debris", len(f.Debris), round)
	}
	Equal(t, "the first", f.Debris[0], Debris{Blast: 1, Cell: f.Mark('x').Cell(), From: f.Mark('a')})
}
