package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func about(t testing.TB, what string, got, want Vec, within float64) {
	t.Helper()
	if got.Sub(want).Length().Float64() > within {
		t.Fatalf("%s: got (%.4f, %.4f), want (%.4f, %.4f)", what, got.X.Float64(), got.Y.Float64(), want.X.Float64(), want.Y.Float64())
	}
}

func (s stage) velocity(entity donburi.Entity) *Vec { return systems.Get(s.Engine, Velocity, entity) }

func (s stage) collisions() []systems.Collision { return systems.Events[systems.Collision](s.Engine) }

func (s stage) touched() (others []donburi.Entity) {
	for _, hit := range s.collisions() {
		others = append(others, hit.B)
	}
	return others
}

func TestTwoMoversReboundAndNeitherJumps(t *testing.T) {
	eachSymmetry(t, 40, 5, func(t *testing.T, y symmetry) {
		for _, speed := range []float64{0.03, 0.1, 0.37, 1, 3} {
			for _, gap := range []float64{2, 2.05, 2.13} {
				s := stageOn(t, y.level(t, search.Bounded, nil))
				ball := BodyData{Shape: Circle(One / 4), Layer: rocks, StoppedBy: rocks, Collides: rocks, Bounces: true}
				a, b := s.body(y.at(14.5, 2.5), y.vec(speed, 0), ball), s.body(y.at(14.5+gap, 2.5), y.vec(-speed, 0), ball)
				hits := collect[systems.Collision](s, "hits")
				ticks := int(1/speed) + 2
				s.run(ticks)
				back := speed*float64(ticks) - (gap - 0.5)
				about(t, "first", *s.at(a), y.at(14.5-back, 2.5), 0.002)
				about(t, "second", *s.at(b), y.at(14.5+gap+back, 2.5), 0.002)
				equal(t, "velocities", [2]Vec{*s.velocity(a), *s.velocity(b)}, [2]Vec{y.vec(-speed, 0), y.vec(speed, 0)})
				equal(t, "collisions", len(*hits), 1)
				equal(t, "normal", (*hits)[0].Normal, y.vec(-1, 0))
			}
		}
	})
}

func TestASliderKeepsPaceWithWhatItCatchesUp(t *testing.T) {
	eachSymmetry(t, 30, 3, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		chaser := s.body(y.mid(1, 1), y.vec(0.75, 0), BodyData{Shape: Circle(One / 2), Role: Passive, StoppedBy: walkers})
		s.solidNavigator(y.mid(4, 1), NavigatorData{Goal: To(y.cell(29, 1)), Speed: One / 4}, One/2)
		s.run(20)
		about(t, "place", *s.at(chaser), y.mid(8, 1), 0.002)
		equal(t, "velocity", *s.velocity(chaser), y.vec(0.25, 0))
	})
}

func TestHitsComeInTheOrderThatTheyHappened(t *testing.T) {
	eachSymmetry(t, 8, 3, func(t *testing.T, y symmetry) {
		for _, speed := range []float64{2, 4, 50} {
			s := stageOn(t, y.level(t, search.Bounded, func(x, y int) bool { return x == 5 && y == 1 }))
			enemy := s.rock(y.at(4.5, 1.5), Vec{}, One/4)
			s.body(y.at(3.5, 1.5), y.vec(speed, 0), BodyData{Role: Passive, StoppedBy: Walls, Collides: Walls | rocks})
			s.Tick()
			hits := s.collisions()
			if !slices.Equal(s.touched(), []donburi.Entity{enemy, donburi.Null}) ||
				math.Abs(hits[0].Time.Float64()-0.75/speed) > 1e-4 || math.Abs(hits[1].Time.Float64()-1.5/speed) > 1e-4 {
				t.Fatalf("at speed %v: %+v", speed, hits)
			}
		}
	})
}

func TestABodyIsSweptAndDrawnAlongItsLegs(t *testing.T) {
	eachSymmetry(t, 12, 7, func(t *testing.T, y symmetry) {
		for _, speed := range []float64{3, 4, 8} {
			s := stageOn(t, y.level(t, search.Bounded, func(_, y int) bool { return y == 5 }))
			pickup := BodyData{Shape: Circle(One / 8), Role: Target, Layer: food}
			onTheWay := s.body(y.at(3.5, 4.5), Vec{}, pickup)
			s.body(y.at(4.5, 4), Vec{}, pickup)
			slider := s.body(y.at(2.5, 3.5), y.vec(speed, speed), BodyData{Shape: Circle(One / 8), StoppedBy: Walls, Collides: food})
			s.Tick()
			if !slices.Equal(s.touched(), []donburi.Entity{onTheWay}) {
				t.Fatalf("at speed %v: %+v", speed, s.collisions())
			}
			about(t, "half way", s.at(slider).Sub(s.MotionAfter(slider, One/2)), y.at(2.5+speed/2, 4.875), 0.001)
			equal(t, "all of it", s.MotionAfter(slider, 0), s.Motion(slider))
			equal(t, "none of it", s.MotionAfter(slider, One), Vec{})
		}
	})
}

func TestANavigatorThatStopsShortStandsForTheRestOfTheTick(t *testing.T) {
	eachSymmetry(t, 9, 9, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		walker := s.solidNavigator(y.mid(2, 4), NavigatorData{Goal: To(y.cell(4, 4)), Speed: 8 * One}, One/4)
		s.body(y.mid(4, 0), y.vec(0, 8), BodyData{Role: Passive})
		s.Tick()
		equal(t, "collisions", len(s.collisions()), 1)
		about(t, "where it was hit", s.collisions()[0].At, y.mid(4, 4), 0.001)
		about(t, "an eighth of the way", s.MotionAfter(walker, One/8), y.vec(1, 0), 0.001)
	})
}

func TestACornerAnswersWithItsTrueNormal(t *testing.T) {
	eachSymmetry(t, 16, 16, func(t *testing.T, y symmetry) {
		for _, speed := range []float64{0.1, 0.33, 2.5} {
			for _, bounces := range []bool{true, false} {
				s := stageOn(t, y.level(t, search.Bounded, func(x, y int) bool { return x >= 8 && y >= 8 }))
				ball := s.body(y.at(5.53, 7.61), y.vec(speed, 0), BodyData{Shape: Circle(decimal(0.4)), StoppedBy: Walls, Bounces: bounces})
				s.run(int(3/speed) + 1)
				tangent := math.Acos(0.39 / 0.4) // 12.8°, and twice that for a bounce
				want := y.vec(speed*math.Cos(2*tangent), -speed*math.Sin(2*tangent))
				if !bounces {
					want = y.vec(speed*math.Cos(tangent)*math.Cos(tangent), -speed*math.Cos(tangent)*math.Sin(tangent))
				}
				about(t, "velocity", *s.velocity(ball), want, speed/200)
			}
		}
	})
}

func TestNoSeamCatchesABodyPressedToAWall(t *testing.T) {
	t.Parallel()
	eachSymmetry(t, 40, 4, func(t *testing.T, y symmetry) {
		for _, shape := range []Shape{{}, Circle(One / 2), Circle(One / 7), y.box(1, 1), y.box(2.5, 0.5)} {
			for _, speed := range []float64{0.125, 0.3, 0.5, 1, 2.7} {
				for _, ofCrates := range []bool{false, true} {
					s := stageOn(t, y.level(t, search.Bounded, func(_, y int) bool { return y == 3 && !ofCrates }))
					for x := 0; x < 40 && ofCrates; x++ {
						s.body(y.mid(x, 3), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks})
					}
					slider := s.body(y.at(2, 2), Vec{}, BodyData{Shape: shape, StoppedBy: Walls | rocks})
					for range 12 {
						*s.velocity(slider) = y.vec(speed, speed)
						s.Tick()
					}
					along := s.at(slider).Sub(y.at(2+12*speed, 2))
					if lost := along.X.Mul(y.vec(1, 0).X) + along.Y.Mul(y.vec(1, 0).Y); lost.Abs() > One/500 {
						t.Fatalf("%+v at %v, crates %t: lost %.4f cells", shape, speed, ofCrates, lost.Float64())
					}
				}
			}
		}
	})
}

func TestABouncerGetsAlongACorridorThatItFitsExactly(t *testing.T) {
	eachSymmetry(t, 20, 1, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		ball := s.rock(y.mid(0, 0), y.vec(0.5, 0.25), One/2)
		s.run(10)
		about(t, "place", *s.at(ball), y.mid(5, 0), 0.002)
	})
}

func TestPushOutIsTheLeastMoveOnTheRightSide(t *testing.T) {
	eachSymmetry(t, 12, 9, func(t *testing.T, y symmetry) {
		ball := BodyData{Shape: Circle(One / 4), Role: Passive, StoppedBy: Walls | rocks}
		scene := func() stage {
			return stageOn(t, y.level(t, search.Bounded, func(x, y int) bool { return x == 6 || y == 8 }))
		}
		s := scene()
		leaning, cornered, deep := s.body(y.at(5.9, 1.2), Vec{}, ball), s.body(y.at(5.8, 7.9), Vec{}, ball), s.body(y.at(6.6, 3.3), Vec{}, ball)
		s.Tick()
		about(t, "leaning into a wall", *s.at(leaning), y.at(5.75, 1.2), 0)
		about(t, "in a corner", *s.at(cornered), y.at(5.75, 7.75), 0)
		about(t, "deep in a wall", *s.at(deep), y.at(7.25, 3.3), 0)

		s = scene()
		s.body(y.at(5, 4), Vec{}, BodyData{Shape: y.box(1.8, 6), Layer: rocks})
		squeezed := s.body(y.at(5.7, 4.2), Vec{}, ball)
		s.Tick()
		about(t, "with the nearest room beyond a wall", *s.at(squeezed), y.at(3.85, 4.2), 0.001)

		for _, speed := range []float64{0.4, 1.3, 1.5} {
			s = scene()
			s.body(y.at(0.5, 4), y.vec(speed, 0), BodyData{Shape: y.box(1, 5), Layer: rocks})
			overrun := s.body(y.at(1.3, 4.2), Vec{}, ball)
			s.Tick()
			about(t, "run over", *s.at(overrun), y.at(1.25+speed, 4.2), 0.001)
		}

		s = scene()
		shoved := s.body(y.at(5.5, 4), Vec{}, ball)
		s.system("shove", systems.Move, func(*systems.Engine) { *s.at(shoved) = y.at(6.8, 4) })
		s.Tick()
		about(t, "moved most of the way through a wall", *s.at(shoved), y.at(5.75, 4), 0)
	})
}

func TestATouchBeginsAndEnds(t *testing.T) {
	s := field(t, 12, 1)
	zone := s.body(mid(4, 0), Vec{}, BodyData{Shape: Box(3*One, One), Role: Passive, Collides: walkers})
	visitor := BodyData{Layer: walkers}
	passing, resident := s.body(mid(0, 0), Vec{X: One}, visitor), s.body(mid(4, 0), Vec{}, visitor)
	type change struct {
		tick  int
		who   donburi.Entity
		began bool
	}
	var changes []change
	var heir donburi.Entity
	for tick := range 10 {
		if tick == 8 { // the same slot, with another owner
			s.World().Remove(resident)
			heir = s.body(mid(4, 0), Vec{}, visitor)
		}
		s.Tick()
		for _, hit := range s.collisions() {
			if hit.Began {
				changes = append(changes, change{tick, hit.B, true})
			}
		}
		for _, parted := range systems.Events[systems.Separation](s.Engine) {
			equal(t, "A", parted.A, zone)
			changes = append(changes, change{tick, parted.B, false})
		}
	}
	want := []change{{0, resident, true}, {2, passing, true}, {6, passing, false}, {8, heir, true}, {8, resident, false}}
	if !slices.Equal(changes, want) {
		t.Errorf("got %v, want %v", changes, want)
	}
}

func TestATeleportIsNotSwept(t *testing.T) {
	eachSymmetry(t, 60, 40, func(t *testing.T, y symmetry) {
		for phase := systems.Input; phase <= systems.Move; phase++ {
			s := stageOn(t, y.level(t, search.Bounded, nil))
			between, there := s.rock(y.mid(30, 20), Vec{}, 3*One), s.rock(y.mid(58, 38), Vec{}, One)
			jumper := s.body(y.mid(1, 1), y.vec(0.25, 0), BodyData{Collides: rocks, Role: Passive})
			s.system("jump", phase, func(e *systems.Engine) {
				e.Teleport(jumper, y.mid(58, 38))
				equal(t, "on the grid at once", len(e.Occupants(nil, y.cell(58, 38).X, y.cell(58, 38).Y)), 2)
			})
			s.Tick()
			if !slices.Equal(s.touched(), []donburi.Entity{there}) || s.Motion(jumper).Length() > One/4 {
				t.Fatalf("phase %v: touched %v, with %v between, and moved %v", phase, s.touched(), between, s.Motion(jumper))
			}
		}
	})
}

func TestAPositionWrittenInTheMovePhaseIsSwept(t *testing.T) {
	s := field(t, 60, 40)
	between := s.rock(mid(30, 20), Vec{}, 3*One)
	runner := s.body(mid(1, 1), Vec{}, BodyData{Collides: rocks})
	s.system("run", systems.Move, func(*systems.Engine) { *s.at(runner) = mid(58, 38) })
	s.Tick()
	if !slices.Equal(s.touched(), []donburi.Entity{between}) {
		t.Errorf("touched %v", s.touched())
	}
}

func TestWhatLeavesABoundedMapNeverComesRound(t *testing.T) {
	eachSymmetry(t, 40, 30, func(t *testing.T, y symmetry) {
		for _, speed := range []float64{8, 1000, 32767} {
			s := stageOn(t, y.level(t, search.Bounded, nil))
			s.rock(y.mid(5, 5), Vec{}, One)
			bullet := s.body(y.mid(20, 5), y.vec(speed, 0), BodyData{Collides: rocks})
			bare := s.Create(systems.With(s.Engine, Position, y.mid(20, 5)), systems.With(s.Engine, Velocity, y.vec(speed, 0)))
			hits := collect[systems.Collision](s, "hits")
			s.run(int(66000/speed) + 4)
			equal(t, "hits", len(*hits), 0)
			equal(t, "without a body", *s.at(bare), *s.at(bullet))
			if far := s.at(bullet).X.Floor() + s.at(bullet).Y.Floor(); far < -4096 || far > 12288+30 || far > -4000 && far < 12000 {
				t.Fatalf("it is at %v", s.at(bullet).Cell())
			}
		}
	})
}

func TestExtremeValuesSaturate(t *testing.T) {
	extremes := []Fixed{math.MinInt32, -One, 0, 4000 * One, math.MaxInt32}
	for seed := range seeds(30) {
		d := roll(t, seed, 30)
		some := func() Fixed { return extremes[d.IntN(len(extremes))] }
		s := stageOn(t, d.level)
		giant := s.body(d.place(), Vec{}, BodyData{Shape: Circle(math.MaxInt32), Role: Passive, Collides: food})
		snack := s.snack(0, 0)
		for range 3 {
			s.body(Vec{X: some(), Y: some()}, Vec{X: some(), Y: some()}, BodyData{
				Shape: Shape{Half: Vec{X: some(), Y: some()}, Radius: some()}, Collides: Walls | DefaultLayer, StoppedBy: Layers(d.IntN(4)), Bounces: true,
			})
		}
		s.Explode(Vec{X: some(), Y: some()}, ExplosiveData{Radius: 3})
		s.run(2)
		if !slices.ContainsFunc(s.collisions(), func(c systems.Collision) bool { return c.A == giant && c.B == snack }) {
			t.Fatalf("seed %d: the giant does not cover the map", seed)
		}
		equal(t, "its cells", len(s.Footprint(nil, Circle(math.MaxInt32), d.place())), d.level.Width()*d.level.Height())
		s.Cast(Circle(some()), Vec{X: some(), Y: some()}, Vec{X: some(), Y: some()}, systems.Filter{})
		s.Nearest(nil, Vec{X: some(), Y: some()}, systems.Filter{}, systems.NearestOptions{Within: some(), HiddenBy: Walls})
	}
}

func TestPairsTouchRoundANarrowTorus(t *testing.T) {
	for width := 1; width <= 2; width++ {
		eachSymmetry(t, width, 9, func(t *testing.T, y symmetry) {
			for _, speed := range []float64{0, 0.9, 7.3} {
				s := stageOn(t, y.level(t, search.Torus, nil))
				s.rock(y.at(0.05, 4.5), Vec{}, One/8)
				s.body(y.at(float64(width)-0.05-min(speed, 0.4), 4.6), y.vec(speed, 0), BodyData{Shape: Circle(One / 8), Collides: rocks})
				s.Tick()
				equal(t, "collisions", len(s.collisions()), 1)
			}
		})
	}
}
