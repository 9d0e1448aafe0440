package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestABodySpawnedInAWallsFaceGoesAlongButNotThrough(t *testing.T) {
	eachSymmetry(t, 12, 9, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, func(_, y int) bool { return y == 5 }))
		slider := s.body(y.at(1.5, 4.8), y.vec(4, 3), BodyData{Shape: Circle(One / 2), StoppedBy: Walls})
		s.Tick()
		about(t, "place", *s.at(slider), y.at(5.5, 4.5), 0.001)
	})
}

func TestAMoverMeetsOneThatHasJustTurned(t *testing.T) {
	eachSymmetry(t, 30, 30, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		// The rock comes back off the left edge into the way of one ball, and out of the way of the other.
		s.body(y.at(2.5, 5.5), y.vec(-8, 0), BodyData{Shape: Box(One, One), Layer: rocks, StoppedBy: Walls | food, Bounces: true})
		s.snack(29, 29)
		ball := BodyData{Shape: Box(One, One), Role: Passive, StoppedBy: rocks}
		stopped, spared := s.body(y.at(4.5, 10.5), y.vec(0, -16.0/3), ball), s.body(y.at(-1.5, 10.5), y.vec(0, -8), ball)
		s.Tick()
		about(t, "stopped", *s.at(stopped), y.at(4.5, 6.5), 0.001)
		about(t, "spared", *s.at(spared), y.at(-1.5, 2.5), 0.001)
	})
}

func TestAMoverPassesWhereAnotherWouldHaveBeen(t *testing.T) {
	eachSymmetry(t, 30, 30, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, func(x, _ int) bool { return x == 10 }))
		s.body(y.at(13.5, 5.5), y.vec(-12, 0), BodyData{Shape: Box(One, One), Layer: rocks, StoppedBy: Walls | rocks})
		// Unturned, the box would reach this ball through the wall.
		ball := s.body(y.at(7.5, 10.5), y.vec(0, -8), BodyData{Shape: Box(One, One), StoppedBy: rocks})
		s.Tick()
		about(t, "place", *s.at(ball), y.at(7.5, 2.5), 0)
	})
}

func TestWhatLeavesTheMapIsHitOnItsWayOut(t *testing.T) {
	eachSymmetry(t, 9, 9, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		s.body(y.at(0.3, 4.5), Vec{}, BodyData{Shape: Circle(One / 8), Collides: rocks})
		leaving := s.body(y.at(0.6, 4.5), y.vec(-0.9, 0), BodyData{Layer: rocks})
		s.Tick()
		equal(t, "touched", slices.Equal(s.touched(), []donburi.Entity{leaving}), true)
	})
}

func TestWhatASystemAddsToAMoveIsSpreadOverItsLegs(t *testing.T) {
	s := field(t, 9, 9)
	rock := s.rock(mid(6, 1), Vec{X: 4 * One}, One/2)
	s.system("conveyor", systems.Move, func(*systems.Engine) { s.at(rock).Y += 4 * One })
	s.Tick()
	about(t, "at the bounce", s.at(rock).Sub(s.MotionAfter(rock, One/2)), mid(8, 3), 0.001)
}

func TestAPushIsNoPartOfThePathThatBlastsSee(t *testing.T) {
	s := field(t, 20, 1)
	s.Explode(mid(0, 0), ExplosiveData{Radius: 9, TicksPerRing: 2})
	s.run(7) // ring 3 is the front
	s.body(mid(7, 0), Vec{}, BodyData{Shape: Box(5*One, One), Layer: rocks})
	runner := s.body(mid(4, 0), Vec{X: 2 * One}, BodyData{Role: Passive})
	s.system("harden", systems.Move, func(*systems.Engine) { systems.Get(s.Engine, Body, runner).StoppedBy = rocks })
	s.Tick()
	equal(t, "place", s.at(runner).Cell(), cell(4, 0))
	equal(t, "hits on one pushed back, that never was in the ring", len(systems.Events[systems.BlastHit](s.Engine)), 0)
}

func TestARockTurnedByAnotherChangesTheForecast(t *testing.T) {
	s := field(t, 40, 20)
	s.body(mid(14, 18), Vec{}, BodyData{Shape: Box(One, One), Layer: food})
	s.body(mid(10, 18), Vec{X: One / 4}, BodyData{Shape: Circle(One / 2), Layer: rocks, StoppedBy: food, Bounces: true})
	s.navigator(mid(0, 2), NavigatorData{Goal: To(cell(39, 2)), Speed: One / 8, Horizon: 24})
	s.run(10)
	equal(t, "searches", s.Stats().Searches, 1)
	s.run(10)
	equal(t, "searches after the bounce", s.Stats().Searches, 2)
}

func TestAShapeThatLapsATorusFillsItsNearestCells(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 1000)
		_ = d.level.SetTopology(search.Torus)
		shape, at := Circle(d.upTo(12*One)+1), d.place()
		got := stageOn(t, d.level).Footprint(nil, shape, at)
		want := 0
		for i := range d.level.Width() * d.level.Height() {
			c := cell(i%d.level.Width(), i/d.level.Width())
			if _, in := overlap(shape, Box(One, One), apart(d.level, finely(at), finely(Center(c))), 0); in {
				want++
				equal(t, "it has the cell", slices.Contains(got, c), true)
			}
		}
		equal(t, "cells", len(got), want)
	}
}

func TestOnlyObstaclesBlockAGridWithoutABody(t *testing.T) {
	s := field(t, 3, 1)
	rock := s.rock(mid(1, 0), Vec{}, One/4)
	s.snack(1, 0)
	s.GridWithout(rock, 0, func(g *search.Grid) { equal(t, "blocked", g.Blocked(1, 0), false) })
}

func TestASlowBodyIsMetInTheCellThatItLeft(t *testing.T) {
	eachSymmetry(t, 9, 9, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		s.body(y.at(4.5, 4.5), Vec{}, BodyData{Shape: Circle(One / 16), Collides: rocks})
		s.body(y.at(4.3, 4.5), y.vec(0.9, 0), BodyData{Layer: rocks})
		s.Tick()
		equal(t, "collisions", len(s.collisions()), 1)
	})
}

func TestNobodyIsThrownOutOfAJam(t *testing.T) {
	for _, shape := range []Shape{Circle(2 * One / 5), Box(4*One/5, 3*One/5)} {
		level := blank(t, 8, 30, search.Bounded)
		s, d := stageOn(t, level), dice{roll(t, 1, 9).Rand, level}
		was := map[donburi.Entity]Vec{}
		for i := range 80 {
			was[s.body(mid(i%8, 18+i/8), d.vec(One/8), BodyData{Shape: shape, Layer: rocks, StoppedBy: Walls | rocks})] = mid(i%8, 18+i/8)
		}
		var auditor audit.Auditor
		for range 200 {
			for _, velocity := range systems.All(s.Engine, Velocity) {
				velocity.Y += One / 200
			}
			s.Tick()
			must(t, auditor.Walls(s.Engine))
			for entity, at := range systems.All(s.Engine, Position) {
				about(t, "the push", at.Sub(was[entity]), s.Motion(entity), 0.02)
				was[entity] = *at
			}
		}
	}
}

func TestAStackOnOneSpotIsParted(t *testing.T) {
	s := field(t, 30, 30)
	for i := range 200 {
		s.body(mid(15, 15), Angle(i*300).Vec(One/8), BodyData{Shape: Circle(2 * One / 5), Layer: rocks, StoppedBy: Walls | rocks})
	}
	s.Tick()
	must(t, new(audit.Auditor).Bodies(s.Engine))
}
