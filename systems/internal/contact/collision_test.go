package contact_test

import (
	"strings"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func TestTheNormalPointsAtAWhicheverWasStopped(t *testing.T) {
	s := newTable(t, search.Bounded, "b....p...")
	post := s.Add(s.Mark('p'), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks, Collides: balls})
	ball := s.Add(s.Mark('b'), Vec{X: 8 * One}, BodyData{Shape: Circle(One / 2), Layer: balls, StoppedBy: rocks})
	s.tick()
	Equal(t, "collisions", s.collisions, []Collision{{A: post, B: ball, Time: One / 2, At: s.Mark('p'), Normal: Vec{X: One}, Began: true}})
}

func TestANormalIsOneLongBetweenTheSmallestBodies(t *testing.T) {
	s := newTable(t, search.Bounded, "... .a. ...")
	s.Add(s.Mark('a'), Vec{}, BodyData{Shape: Circle(3), Layer: rocks})
	s.Add(s.Mark('a').Add(Vec{X: 1, Y: 1}), Vec{}, BodyData{Collides: rocks})
	s.tick()
	about(t, "normal", s.collisions[0].Normal, (QuarterTurn / 2).Vec(One))
}

func TestOneThatGoesThereAndBackIsSwept(t *testing.T) {
	s := newTable(t, search.Bounded, "..r...p..")
	s.Add(s.Mark('p'), Vec{}, BodyData{Role: Passive, Collides: rocks})
	rock := s.Add(s.Mark('r'), Vec{X: 12 * One}, BodyData{Shape: Circle(One / 2), Layer: rocks, StoppedBy: Walls, Bounces: true})
	s.tick()
	Equal(t, "motion", s.Map.Find(rock).Motion, Vec{})
	Equal(t, "collisions", len(s.collisions), 1)
}

func TestAFastBodyIsMetAcrossATorusOfAnySize(t *testing.T) {
	mid := func(x, y int) Vec { return Center(search.Cell{X: x, Y: y}) }
	for width := 41; width <= 44; width++ {
		for x := range 4 {
			s := newTable(t, search.Torus, strings.Repeat(strings.Repeat(".", width)+" ", 60))
			for i := range 40 { // enough bodies that the index is used
				s.Add(mid(20, i), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: balls})
			}
			s.Add(mid(x, 30), Vec{}, BodyData{Collides: rocks})
			s.Add(mid(width-2, 20), Vec{Y: 20 * One}, BodyData{Shape: Box(Fixed(2*x+5)*One, One), Layer: rocks})
			s.tick()
			Equal(t, "collisions", len(s.collisions), 1)
		}
	}
}

func TestTouchesComeEarliestFirstAndEachPairOnce(t *testing.T) {
	s := newTable(t, search.Bounded, "a.n.#.f..")
	rock := BodyData{Shape: Box(One, One), Layer: rocks, Collides: balls}
	ball := s.Add(s.Mark('a'), Vec{X: 8 * One}, BodyData{Shape: Circle(One / 2), Layer: balls, Collides: rocks | Walls})
	far, near := s.Add(s.Mark('f'), Vec{}, rock), s.Add(s.Mark('n'), Vec{}, rock)
	s.tick()
	Equal(t, "collisions", len(s.collisions), 3)
	for i, want := range []Collision{{A: ball, B: near, Time: One / 8}, {A: ball, Time: 3 * One / 8}, {A: ball, B: far, Time: 5 * One / 8}} {
		got := s.collisions[i]
		Equal(t, "the pair and its time", Collision{A: got.A, B: got.B, Time: got.Time}, want)
	}
}

func TestALoadedTouchGoesOnOrEndsButDoesNotBeginAgain(t *testing.T) {
	scene := func() (*table, [2]Separation) {
		s := newTable(t, search.Bounded, "a..z")
		zone := s.Add(s.Mark('a'), Vec{}, BodyData{Shape: Box(One, One), Collides: balls})
		return s, [2]Separation{{A: zone, B: s.Add(s.Mark('a'), Vec{}, BodyData{Layer: balls})}, {A: zone, B: s.Add(s.Mark('a'), Vec{}, BodyData{Layer: balls})}}
	}
	s, _ := scene()
	s.tick()
	Equal(t, "they began", s.collisions[0].Began && s.collisions[1].Began, true)
	for leaves := range 2 {
		loaded, pairs := scene()
		loaded.Load(s.Save())
		*loaded.Position(pairs[leaves].B) = loaded.Mark('z')
		loaded.tick()
		Equal(t, "collisions", loaded.collisions, []Collision{{A: pairs[0].A, B: pairs[1-leaves].B, At: s.Mark('a'), Normal: s.collisions[0].Normal}})
		Equal(t, "separations", loaded.separations, []Separation{pairs[leaves]})
	}
}
