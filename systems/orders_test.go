package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func (s stage) block(y symmetry, left, top, width, height int, nav NavigatorData) (units []donburi.Entity) {
	for i := range width * height {
		units = append(units, s.unit(y.mid(left+i%width, top+i/width), nav))
	}
	return units
}

func TestAGroupKeepsItsShapeWhereThereIsRoom(t *testing.T) {
	eachTurnAndSpeed(t, 40, 24, nil, func(s stage, y symmetry, nav NavigatorData) {
		units := s.block(y, 2, 3, 5, 3, nav)
		s.SendGroup(units, systems.GroupOrder{To: y.cell(30, 15)})
		s.runApart(int(42*One/nav.Speed)+10, s.allArrived(units...))
		for i, unit := range units {
			equal(s.t, "place", *s.at(unit), y.mid(28+i%5, 14+i/5))
		}
	})
}

func TestAGroupGetsThroughADoorAndStaysOnTheGoalsSide(t *testing.T) {
	t.Parallel()
	wall := func(x, y int) bool { return x == 20 && y != 2 }
	eachTurnAndSpeed(t, 40, 24, wall, func(s stage, y symmetry, nav NavigatorData) {
		units := s.block(y, 5, 5, 7, 7, nav)
		units = append(units, units[0], donburi.Null, s.snack(0, 0))
		s.SendGroup(units, systems.GroupOrder{To: y.cell(21, 15)})
		units = units[:49]
		s.runApart(int(200*One/nav.Speed)+200, s.allArrived(units...))
		for _, unit := range units {
			if offset := s.at(unit).Sub(y.mid(20, 15)); offset.X.Mul(y.vec(1, 0).X)+offset.Y.Mul(y.vec(1, 0).Y) <= 0 || offset.Length() > 8*One {
				s.t.Fatalf("one is behind the wall, or far off:\n%s", s.picture())
			}
		}
	})
}

func TestGroupsOfAnyMixGetSpotsOfTheirOwn(t *testing.T) {
	for seed := range seeds(30) {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 2)), blank(t, 36, 30, search.Topology(seed%2))}
		for range 12 {
			c := d.cell()
			d.level.SetBlocked(c.X, c.Y, true)
		}
		s := stageOn(t, d.level)
		units, to := d.army(s, 24, 1, 2), d.cell()
		s.SendGroup(units, systems.GroupOrder{To: to})
		s.runApart(3000, s.allArrived(units...))
		for _, unit := range units {
			if s.Delta(*s.at(unit), Center(to)).Length() > 24*One {
				t.Fatalf("seed %d: one is far from %v:\n%s", seed, to, s.picture())
			}
		}
	}
}

func TestAGroupsPathsDoNotCross(t *testing.T) {
	s := stageOn(t, drawn(t, "......########/......########/............../......########/......########"))
	var units []donburi.Entity
	for _, x := range []int{2, 0, 4, 1, 3} {
		units = append(units, s.unit(mid(x, 2), NavigatorData{Speed: One / 4}))
	}
	s.SendGroup(units, systems.GroupOrder{To: cell(13, 2)})
	for _, unit := range units {
		equal(t, "goal", s.orders(unit).Goal.Cell, cell(s.at(unit).Cell().X+9, 2))
	}
}

func TestAMarchKeepsToTheSlowestUntilTheNextOrder(t *testing.T) {
	s := field(t, 40, 5)
	fast, slow := s.unit(mid(1, 1), NavigatorData{Speed: One / 2}), s.unit(mid(1, 3), NavigatorData{Speed: One / 8})
	s.SendGroup([]donburi.Entity{fast, slow}, systems.GroupOrder{To: cell(38, 2), March: true})
	s.run(80)
	equal(t, "abreast", [2]Fixed{s.at(fast).X, s.at(slow).X}, [2]Fixed{mid(11, 0).X, mid(11, 0).X})
	s.orders(fast).Goal = To(cell(38, 1))
	s.run(2)
	equal(t, "its own speed", s.Motion(fast), Vec{X: One / 2})
}

func TestAFasterChaserAlwaysCatchesItsPrey(t *testing.T) {
	eachSymmetry(t, 200, 200, func(t *testing.T, y symmetry) {
		for variant := range 16 {
			s := stageOn(t, y.level(t, search.Bounded, nil))
			arrivals := collect[systems.Arrival](s, "arrivals")
			flight := []Vec{y.vec(0.0707, 0.0707), y.vec(0.1, 0), y.vec(0.09, 0.04), y.vec(0.1, 0.1)}[variant%4]
			prey := s.body(y.at(8.8, 6.3), flight, BodyData{Shape: Circle(One / 4), Role: Target, Layer: food})
			nav := NavigatorData{Goal: ToNearest(food), Speed: One / 5, Diagonal: true}
			if variant&4 != 0 {
				nav.Goal = ToEntity(prey, 0)
				systems.Get(s.Engine, Body, prey).Role = Obstacle
			}
			if variant&8 != 0 {
				s.unit(y.mid(2, 2), nav)
			} else {
				s.navigator(y.mid(2, 2), nav)
			}
			for len(*arrivals) == 0 && s.Ticks() < 250 {
				s.Tick()
			}
			if len(*arrivals) == 0 {
				t.Errorf("variant %d never caught it", variant)
			}
		}
	})
}

func TestAnEntityIsReachedBetweenFootprints(t *testing.T) {
	eachSymmetry(t, 30, 11, func(t *testing.T, y symmetry) {
		for size := 1; size <= 3; size++ {
			for within := range 4 {
				s := stageOn(t, y.level(t, search.Bounded, nil))
				fort := s.body(y.at(24, 5.5), Vec{}, BodyData{Shape: y.box(4, 9)})
				half := float64(size) / 2
				attacker := s.sizedUnit(y.at(1+half, 4+half), NavigatorData{Goal: ToEntity(fort, within), Speed: One / 4}, decimal(half-0.1))
				arrivals := collect[systems.Arrival](s, "arrivals")
				s.runApart(200, s.quietFor(20))
				equal(t, "place", *s.at(attacker), y.at(22-float64(within)-half, 4+half))
				equal(t, "arrivals", len(*arrivals), 1)
				equal(t, "arrived", s.route(attacker).Arrived, true)

				s.Remove(fort)
				s.Tick()
				equal(t, "status once it is gone", s.route(attacker).Status, search.Unreachable)
				equal(t, "arrived then", s.route(attacker).Arrived, false)
			}
		}
	})
}

func TestRangeReachesOverAWallUnlessSightIsNeeded(t *testing.T) {
	for _, inSight := range []bool{false, true} {
		s := stageOn(t, drawn(t, "......#...../......#...../......#...../......#...../......#...../............"))
		target := s.Create(systems.With(s.Engine, Position, mid(8, 0)))
		goal := ToEntity(target, 3)
		goal.InSight = inSight
		archer := s.unit(mid(0, 0), NavigatorData{Goal: goal, Speed: One / 4})
		s.runApart(200, s.allArrived(archer))
		s.run(5)
		equal(t, "place", s.at(archer).Cell(), map[bool]search.Cell{false: cell(4, 0), true: cell(7, 4)}[inSight])
	}
}

func TestAttackersSurroundTheirTarget(t *testing.T) {
	eachTurnAndSpeed(t, 30, 15, nil, func(s stage, y symmetry, nav NavigatorData) {
		enemy := s.unit(y.mid(22, 7), NavigatorData{Team: 2, Speed: One / 4})
		nav.Goal = ToEntity(enemy, 0)
		units := s.block(y, 2, 6, 4, 2, nav)
		s.runApart(int(50*One/nav.Speed)+200, s.allArrived(units...))
		s.runApart(100, s.quietFor(50))
	})
}

func TestPartialWorksWithEveryKindOfGoal(t *testing.T) {
	for kind := range 4 {
		s := stageOn(t, drawn(t, "......#.../......#.../......#..."))
		snack := s.snack(8, 1)
		arrivals, short := collect[systems.Arrival](s, "arrivals"), collect[systems.PartialArrival](s, "short")
		goal := []Goal{To(cell(8, 1)), ToNearest(food), s.GoalSet(cell(8, 1), cell(9, 2)), ToEntity(snack, 0)}[kind]
		agent := s.navigator(mid(0, 0), NavigatorData{Goal: goal, Speed: One / 4, Partial: true})
		s.run(100)
		equal(t, "place", *s.at(agent), mid(5, 1))
		equal(t, "status", s.route(agent).Status, search.Partial)
		equal(t, "events and searches", [3]int{len(*arrivals), len(*short), s.Stats().Searches}, [3]int{0, 1, 1})
		s.SetWall(6, 2, false)
		s.run(100)
		equal(t, "events once a way opens", [2]int{len(*arrivals), len(*short)}, [2]int{1, 1})
	}
}

func TestAnyAngleWalksAlongTheLine(t *testing.T) {
	eachTurnAndSpeed(t, 45, 25, nil, func(s stage, y symmetry, nav NavigatorData) {
		nav.AnyAngle = true
		from, along := y.mid(2, 2), y.vec(40, 20)
		for _, agent := range []donburi.Entity{s.navigator(from, y.to(nav, 42, 22)), s.unit(from, y.to(nav, 42, 22))} {
			*s.at(agent) = from
			s.runApart(int(along.Length()/nav.Speed)+4, func() bool {
				gone := s.at(agent).Sub(from)
				if off := (gone.X.Mul(along.Y) - gone.Y.Mul(along.X)).Abs() / 44; off > One/100 {
					s.t.Fatalf("%.2f cells off the line", off.Float64())
				}
				if turn := int16(s.Facing(agent) - along.Angle()); gone != (Vec{}) && max(turn, -turn) > 200 {
					s.t.Fatalf("it faces %d off the line", turn)
				}
				return s.allArrived(agent)()
			})
		}
		equal(s.t, "searches", s.Stats().Searches <= 4, true)
	})
}

func TestAnyAngleClearsWallsAndIsNeverSlower(t *testing.T) {
	for seed := range seeds(150) {
		d := roll(t, seed, 14)
		size, from, to, changing := 1+seed%3, d.cell(), d.cell(), seed%4 == 0
		if !d.level.Fits(from.X, from.Y, size) || 2*size >= min(d.level.Width(), d.level.Height()) {
			continue
		}
		var ticks [2]int
		for i := range ticks {
			s := stageOn(t, d.level)
			at := s.Wrap(Center(from).Add(Vec{X: Fixed(1-size%2) * One / 2, Y: Fixed(1-size%2) * One / 2}))
			agent := s.navigator(at, NavigatorData{Goal: To(to), Speed: One / 4, Diagonal: seed%2 == 0, AnyAngle: i == 1})
			side := Fixed(size)*One - One/64
			s.Attach(agent, systems.With(s.Engine, Body, BodyData{Shape: Box(side, side), Role: Role(seed % 5 % 2 * 2)}))
			for ticks[i] = 0; ticks[i] < 400 && !s.allArrived(agent)(); ticks[i]++ {
				if c := d.cell(); changing && s.Delta(Center(c), *s.at(agent)).Length() > Fixed(size+2)*One && s.Ticks()%4 == 0 {
					s.SetWall(c.X, c.Y, true)
				}
				s.Tick()
				for _, c := range s.Footprint(nil, Box(side, side), *s.at(agent)) {
					if s.Map().Blocked(c.X, c.Y) {
						t.Fatalf("seed %d, run %d: in the wall at %v on tick %d", seed, i, c, s.Ticks())
					}
				}
			}
		}
		if !changing && ticks[1] > ticks[0]+1 {
			t.Fatalf("seed %d: %d ticks along lines, and %d from cell to cell", seed, ticks[1], ticks[0])
		}
	}
}

func TestAnyAngleKeepsToARoadThroughASwamp(t *testing.T) {
	s := stageOn(t, drawn(t, "......../9999999./9999999./9999999./9999999."))
	agent := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(7, 4)), Speed: One / 4, AnyAngle: true})
	s.runApart(60, func() bool {
		c := s.at(agent).Cell()
		equal(t, "cost underfoot", s.Map().Cost(c.X, c.Y), 1)
		return s.allArrived(agent)()
	})
}

func TestFacingLastsAtRest(t *testing.T) {
	s := field(t, 9, 9)
	walker := s.unit(mid(1, 1), NavigatorData{Goal: To(cell(1, 7)), Speed: One / 4})
	rock := s.body(mid(5, 5), Vec{X: -One / 64}, BodyData{})
	s.run(100)
	equal(t, "facings", [2]Angle{s.Facing(walker), s.Facing(rock)}, [2]Angle{QuarterTurn, 2 * QuarterTurn})
	s.orders(walker).Goal, s.orders(walker).Team = Goal{}, 0
	s.run(3)
	equal(t, "with no goal", s.Facing(walker), QuarterTurn)
}

func TestAFormationKeepsToItsLines(t *testing.T) {
	eachSymmetry(t, 48, 24, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		units := s.block(y, 2, 2, 3, 3, NavigatorData{Speed: One / 8, AnyAngle: true})
		s.SendGroup(units, systems.GroupOrder{To: y.cell(43, 15)})
		s.runApart(8*44, s.allArrived(units...))
		equal(t, "pushes", s.Stats().Pushes, 0)
	})
}
