package systems_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func (s stage) victim(at Vec, body BodyData) *int {
	entity := s.body(at, Vec{}, body)
	s.Attach(entity, systems.With(s.Engine, Health, 100))
	return systems.Get(s.Engine, Health, entity)
}

func (s stage) bomb(at Vec, shape Shape, blast ExplosiveData) donburi.Entity {
	e := s.Engine
	return e.Create(systems.With(e, Position, at), systems.With(e, Body, BodyData{Shape: shape}),
		systems.With(e, Explosive, blast), systems.With(e, Health, 1))
}

func TestABlastHasNoFavouriteSide(t *testing.T) {
	for symmetry := range 8 {
		turn := func(x, y int) (int, int) {
			if x, y = x*(1-symmetry&1*2), y*(1-symmetry&2); symmetry&4 != 0 {
				x, y = y, x
			}
			return 7 + x, 7 + y
		}
		s := stageOn(t, blank(t, 15, 15, search.Bounded))
		for y := -1; y <= 2; y++ {
			x, y := turn(2, y)
			s.SetWall(x, y, true)
		}
		health := s.victim(mid(turn(3, 0)), BodyData{})
		s.Detonate(s.bomb(mid(7, 7), Circle(One), ExplosiveData{Radius: 9, Damage: 50}))
		s.run(12)
		equal(t, "health after ring 5, round the wall", *health, 75)
	}
}

func TestRingsAreFrozenAndHitWhoeverIsThereThen(t *testing.T) {
	s := stageOn(t, blank(t, 12, 1, search.Bounded))
	shield, sheltered := s.victim(mid(2, 0), BodyData{}), s.victim(mid(1, 0), BodyData{})
	wide := s.victim(mid(7, 0), BodyData{Shape: Box(3*One, One), Role: Passive})
	spared := s.victim(mid(5, 0), BodyData{Role: Passive, Layer: food})
	hits := collect[systems.BlastHit](s, "hits")
	s.Explode(mid(4, 0), ExplosiveData{Radius: 9, Damage: 10, TicksPerRing: 3, Spares: food})
	s.run(6)
	equal(t, "hits before ring 2", len(*hits), 0)
	latecomer, beyond := s.victim(mid(9, 0), BodyData{}), s.victim(mid(10, 0), BodyData{})
	s.Tick()
	equal(t, "hits with ring 2", len(*hits), 2)
	s.run(30)
	equal(t, "health", [6]int{*shield, *sheltered, *wide, *spared, *latecomer, *beyond}, [6]int{92, 100, 92, 100, 95, 96})
	for range s.Waves() {
		t.Error("the wave has not ended")
	}
}

func TestDebrisLandsInReachedFreeCellsAndIsSpared(t *testing.T) {
	s := stageOn(t, drawn(t, "..#......"))
	landed := map[search.Cell]*int{}
	s.system("fragments", systems.Resolve, func(e *systems.Engine) {
		for _, debris := range systems.Events[systems.Debris](e) {
			landed[debris.Cell] = nil
			e.Spawn(systems.With(e, Position, Center(debris.Cell)), systems.With(e, Fragment, debris.Blast),
				systems.With(e, Body, BodyData{Shape: Box(3*One, One), Role: Passive}))
		}
	})
	hits := collect[systems.BlastHit](s, "hits")
	s.Detonate(s.bomb(mid(3, 0), Shape{}, ExplosiveData{Radius: 3, Debris: 9}))
	s.Tick()
	intruder := s.rock(mid(5, 0), Vec{}, 0)
	s.run(6)
	_, first := landed[cell(4, 0)]
	_, third := landed[cell(6, 0)]
	if len(landed) != 2 || !first || !third {
		t.Errorf("debris in %v", landed)
	}
	if len(*hits) != 1 || (*hits)[0].Entity != intruder {
		t.Errorf("hits: %+v", *hits)
	}
}

func TestAChainOfTenThousandCompletes(t *testing.T) {
	t.Parallel()
	s := stageOn(t, blank(t, 200, 200, search.Bounded))
	var last donburi.Entity
	for i := range 10_000 {
		last = s.bomb(mid(i%100*2, i/100*2), Shape{}, ExplosiveData{Radius: 2, Damage: 3})
	}
	s.Detonate(last)
	s.Detonate(last)
	for s.World().Len() > 0 && s.Ticks() < 1000 {
		s.Tick()
	}
	equal(t, "explosions", s.Stats().Explosions, 10_000)
	equal(t, "entities left", s.World().Len(), 0)
}

func TestBlastAtAWallHitStaysOnItsSide(t *testing.T) {
	for _, side := range []int{1, -1} {
		s := stageOn(t, drawn(t, "....#...."))
		hits := collect[systems.BlastHit](s, "b")
		s.body(mid(4+2*side, 0), Vec{}, BodyData{Layer: food})
		rocket := s.body(mid(4-3*side, 0), Vec{X: Fixed(side) * One / 3}, BodyData{Role: Passive, Collides: Walls, StoppedBy: Walls})
		s.system("boom", systems.Resolve, func(e *systems.Engine) {
			for _, hit := range systems.Events[systems.Collision](e) {
				e.Explode(hit.At, ExplosiveData{Radius: 4, Damage: 5})
				e.Remove(rocket)
			}
		})
		s.run(30)
		if len(*hits) > 0 {
			t.Errorf("side %d: hit through the wall: %+v", side, *hits)
		}
	}
}

func TestHugeValues(t *testing.T) {
	for _, blast := range []ExplosiveData{{Radius: 3, Damage: math.MaxInt}, {Radius: math.MaxInt, Damage: 10}} {
		s := field(t, 5, 1)
		victim := s.body(mid(1, 0), Vec{}, BodyData{})
		s.Attach(victim, systems.With(s.Engine, Health, 5))
		s.Explode(mid(0, 0), blast)
		s.run(5)
		if health := *systems.Get(s.Engine, Health, victim); health > 0 {
			t.Errorf("%+v: health 5 became %d", blast, health)
		}
	}
	s := newStage(t, systems.Config{Map: blank(t, 5, 1, search.Bounded), Budget: math.MaxInt})
	s.run(1)
	n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0))})
	s.run(1)
	if _, ok := s.Route(n); !ok {
		t.Error("Budget MaxInt: no search")
	}
}

func TestHashSeesBlasts(t *testing.T) {
	a, b := field(t, 9, 9), field(t, 9, 9)
	a.Explode(mid(4, 4), ExplosiveData{Radius: 4, Damage: 5})
	if a.Hash() == b.Hash() {
		t.Error("a lit fuse is not in the hash")
	}
	b.Explode(mid(4, 4), ExplosiveData{Radius: 4, Damage: 5, TicksPerRing: 9, Spares: AllLayers, Kind: 3})
	a.run(2)
	b.run(2)
	if a.Hash() == b.Hash() {
		t.Error("a wave's pace, Spares and Kind are not in the hash")
	}
}

func TestFragmentAfterResetOnAKeptWorld(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 5, 1, search.Bounded), World: donburi.NewWorld()})
	s.Explode(mid(4, 0), ExplosiveData{})
	s.run(1)
	rock := s.body(mid(1, 0), Vec{}, BodyData{})
	s.Attach(rock, systems.With(s.Engine, Health, 5), systems.With(s.Engine, Fragment, systems.Events[systems.Detonation](s.Engine)[0].Blast))
	s.Reset(nil, 0)
	s.Explode(mid(1, 0), ExplosiveData{Damage: 5})
	s.run(2)
	equal(t, "health", *systems.Get(s.Engine, Health, rock), 0)
}
