package systems_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAFastBulletDoesNotTunnel(t *testing.T) {
	s := stageOn(t, blank(t, 16, 4, search.Bounded))
	rock := s.rock(Vec{X: 5 * One, Y: 2 * One}, Vec{}, One)
	bullet := s.body(Vec{Y: 2 * One}, Vec{X: 10 * One}, BodyData{Role: Passive, Collides: rocks})
	s.Tick()
	hits := systems.Events[systems.Collision](s.Engine)
	if len(hits) != 1 || hits[0].A != bullet || hits[0].B != rock ||
		math.Abs(hits[0].Time.Float64()-0.4) > 1e-4 || math.Abs(hits[0].At.X.Float64()-4) > 1e-3 {
		t.Fatalf("got %+v", hits)
	}
}

// closest returns the least distance from the origin of a point moving from p by v.
func closest(px, py, vx, vy float64) float64 {
	when := 0.0
	if speed := vx*vx + vy*vy; speed > 0 {
		when = min(max(-(px*vx+py*vy)/speed, 0), 1)
	}
	return math.Hypot(px+when*vx, py+when*vy)
}

func TestCollisionsAreThoseOfEveryPairTestedInFloats(t *testing.T) {
	type ball struct {
		entity       donburi.Entity
		at, velocity Vec
		BodyData
	}
	touching := 0
	for seed := range seeds(150) {
		d := roll(t, seed, 1000)
		_ = d.level.SetTopology(search.Torus)
		s := stageOn(t, d.level)
		balls := make([]ball, 12)
		for i := range balls {
			b := ball{at: d.place(), velocity: d.vec(Fixed(d.IntN(4)) * One)}
			b.BodyData = BodyData{Shape: Circle(1 + d.upTo(One)), Role: Role(d.IntN(3)), Layer: rocks << d.IntN(2), Collides: rocks << d.IntN(3)}
			b.entity = s.body(b.at, b.velocity, b.BodyData)
			balls[i] = b
		}
		s.Tick()
		hits := systems.Events[systems.Collision](s.Engine)
		if !slices.IsSortedFunc(hits, func(a, b systems.Collision) int { return cmp.Compare(a.Time, b.Time) }) {
			t.Fatalf("seed %d: out of order: %v", seed, hits)
		}
		for i, a := range balls {
			for _, b := range balls[:i] {
				gap, v, least := a.at.Sub(b.at), a.velocity.Sub(b.velocity), math.Inf(1)
				for lap := range 19 * 5 {
					x, y := gap.X.Float64()+float64((lap%19-9)*d.level.Width()), gap.Y.Float64()+float64((lap/19-2)*d.level.Height())
					least = min(least, closest(x, y, v.X.Float64(), v.Y.Float64()))
				}
				depth := (a.Shape.Radius + b.Shape.Radius).Float64() - least
				want, got := 0, 0
				if depth > 0 && a.Collides&b.Layer|b.Collides&a.Layer != 0 {
					want = 1
				}
				for _, hit := range hits {
					if hit.A == a.entity && hit.B == b.entity && a.Collides&b.Layer != 0 || hit.A == b.entity && hit.B == a.entity && b.Collides&a.Layer != 0 {
						got++
					}
				}
				if touching += want; got != want && math.Abs(depth) > 1e-3 {
					t.Fatalf("seed %d: %+v and %+v are reported %d times, want %d", seed, a, b, got, want)
				}
			}
		}
	}
	if touching < share(100) {
		t.Errorf("only %d pairs touched", touching)
	}
}

func TestWallsStopSlideAndBounce(t *testing.T) {
	s := stageOn(t, drawn(t, "....#../....#../....#../....#.."))
	fast := Vec{X: 9 * One, Y: One}
	slider := s.body(mid(0, 0), fast, BodyData{Shape: Circle(One / 2), Role: Passive, StoppedBy: Walls, Collides: AllLayers &^ DefaultLayer})
	bouncer := s.body(mid(0, 2), fast, BodyData{Shape: Circle(One / 2), Role: Passive, StoppedBy: Walls, Bounces: true})
	s.rock(mid(6, 1), Vec{}, One/2) // sheltered
	s.Tick()
	equal(t, "slider's cell", s.at(slider).Cell(), cell(3, 1))
	equal(t, "slider's velocity", *systems.Get(s.Engine, Velocity, slider), Vec{Y: One})
	equal(t, "bouncer's velocity", *systems.Get(s.Engine, Velocity, bouncer), Vec{X: -9 * One, Y: One})
	if hits := systems.Events[systems.Collision](s.Engine); len(hits) != 1 || hits[0].A != slider || hits[0].B != donburi.Null {
		t.Errorf("got %+v", hits)
	}
}

func TestNothingEndsATickInAWall(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 12)
		if d.level.Width() < 7 {
			continue
		}
		s := stageOn(t, d.level)
		for range 8 {
			s.body(d.place().Add(d.vec(2*One)), d.vec(2*One), BodyData{Shape: d.shape(One / 2), StoppedBy: Walls | rocks, Layer: rocks, Bounces: d.IntN(2) == 0})
			s.follower(d.place(), FollowerData{Goal: To(d.cell()), Speed: d.upTo(One)})
		}
		var auditor audit.Auditor
		for range 100 {
			c := d.cell()
			s.SetWall(c.X, c.Y, d.IntN(8) == 0)
			s.Tick()
			if err := auditor.Walls(s.Engine); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, s.Ticks(), err)
			}
		}
	}
}

func TestPushOutTakesTheNearestFreePlace(t *testing.T) {
	s := stageOn(t, drawn(t, "#########./#########./..#######."))
	deep := s.body(mid(7, 1), Vec{}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls})
	s.rock(mid(0, 2), Vec{}, One/2)
	under := s.body(mid(0, 2), Vec{}, BodyData{Role: Passive, StoppedBy: Walls | rocks})
	s.Tick()
	equal(t, "from deep in a wall", *s.at(deep), mid(9, 1))
	equal(t, "from under a rock", *s.at(under), Vec{X: One + 1, Y: 5 * One / 2})
}

func TestASpawnIsPushedOutOnItsFirstTick(t *testing.T) {
	s := stageOn(t, drawn(t, "#."))
	s.system("spawn", systems.Input, func(e *systems.Engine) {
		e.Spawn(systems.With(e, Position, mid(0, 0)), systems.With(e, Body, BodyData{StoppedBy: Walls}))
	})
	s.Tick()
	_, at := systems.First(s.Engine, Position)
	equal(t, "place", *at, Vec{X: One + 1, Y: One / 2})
}

func TestFreeSpotKeepsItsDistanceFromDanger(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, ".........."), DangerLayers: rocks})
	s.rock(mid(2, 0), Vec{}, One/2)
	s.Tick()
	spot, ok := s.FreeSpot(Circle(One/2), mid(1, 0), 3, donburi.Null)
	equal(t, "found", ok, true)
	equal(t, "spot", spot, mid(6, 0))
	_, ok = s.FreeSpot(Circle(One), mid(1, 0), 0, donburi.Null)
	equal(t, "found for a shape wider than the map", ok, false)
}

func TestBodyThatFitsNowhereDoesNotFlood(t *testing.T) {
	level := blank(t, 129, 129, search.Bounded)
	new(search.Workspace).Maze(level, 1)
	s := stageOn(t, level)
	s.rock(mid(65, 65), Vec{}, 2*One)
	s.run(5)
	visits := 0
	s.Workspace().Watch(func(search.Cell) { visits++ })
	s.run(10)
	equal(t, "cells visited in 10 still ticks", visits, 0)
}

func TestStoppedBodyTouchesWhatWatchesForIt(t *testing.T) {
	s := field(t, 9, 1)
	hits := collect[systems.Collision](s, "c")
	s.body(mid(5, 0), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks, Collides: walkers})
	s.body(mid(0, 0), Vec{X: One / 3}, BodyData{Shape: Circle(One / 3), Layer: walkers, StoppedBy: rocks, Bounces: true})
	s.run(30)
	equal(t, "collisions", len(*hits), 1)
}

func TestPointsAtOnePlaceTouch(t *testing.T) {
	s := field(t, 9, 1)
	hits := collect[systems.Collision](s, "c")
	s.body(mid(5, 0), Vec{}, BodyData{Role: Target, Layer: food})
	n := s.navigator(mid(0, 0), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
	s.Attach(n, systems.With(s.Engine, Body, BodyData{Collides: food}))
	s.run(40)
	equal(t, "touched", len(*hits) > 0, true)
}
