package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const troopRadius = 2 * One / 5

func (s stage) solidFollower(at Vec, data FollowerData) donburi.Entity {
	follower := s.follower(at, data)
	s.Attach(follower, systems.With(s.Engine, Body, BodyData{Shape: Circle(troopRadius), Layer: food}))
	return follower
}

// runMixed ticks, and fails if a follower and a navigator ever overlap.
func (s stage) runMixed(ticks int, followers, navigators []donburi.Entity) {
	s.t.Helper()
	for range ticks {
		s.Tick()
		for _, f := range followers {
			for _, n := range navigators {
				if s.Delta(*s.at(f), *s.at(n)).Length() < 2*troopRadius-2 {
					s.t.Fatalf("tick %d: a follower at %v overlaps a navigator at %v", s.Ticks(), *s.at(f), *s.at(n))
				}
			}
		}
	}
}

func TestASolidFollowerAndAUnitPassApart(t *testing.T) {
	eachSymmetry(t, 21, 9, func(t *testing.T, y symmetry) {
		for i, speeds := range [][2]Fixed{{One / 10, One / 10}, {One / 2, One / 20}, {One / 16, One / 2}, {One / 5, 0}} {
			for _, offset := range []float64{0, 0.3} {
				s := stageOn(t, y.level(t, search.Bounded, nil))
				follower := s.solidFollower(y.at(2.5, 4.5+offset), FollowerData{Goal: To(y.cell(19, 4)), Speed: speeds[0], Team: uint8(i % 3)})
				unit := s.solidNavigator(y.mid(16, 4), NavigatorData{Goal: To(y.cell(1, 4)), Speed: speeds[1], Team: 1, Diagonal: i == 1}, troopRadius)
				s.runMixed(450, []donburi.Entity{follower}, []donburi.Entity{unit})
				equal(t, "the follower's cell", s.at(follower).Cell(), y.cell(19, 4))
				equal(t, "the unit has arrived", s.route(unit).Arrived, speeds[1] > 0)
			}
		}
	})
}

func TestAFollowerInADoorMakesWayOnlyForItsTeam(t *testing.T) {
	eachSymmetry(t, 15, 7, func(t *testing.T, y symmetry) {
		for _, goal := range []Goal{To(y.cell(6, 3)), {}} {
			for team := range uint8(3) {
				s := stageOn(t, y.level(t, search.Bounded, func(x, y int) bool { return x >= 6 && x <= 8 && y != 3 }))
				follower := s.solidFollower(y.mid(6, 3), FollowerData{Goal: goal, Speed: One / 8, Team: team})
				unit := s.solidNavigator(y.mid(2, 3), NavigatorData{Goal: To(y.cell(13, 3)), Speed: One / 5, Team: 1}, troopRadius)
				arrivals := collect[systems.Arrival](s, "arrivals")
				s.runMixed(400, []donburi.Entity{follower}, []donburi.Entity{unit})
				equal(t, "the unit got through", s.route(unit).Arrived, team == 1)
				equal(t, "the follower's place", *s.at(follower), y.mid(6, 3))
				if team == 1 && goal.Kind != NoGoal {
					equal(t, "arrivals", len(*arrivals), 2)
				}
			}
		}
	})
}

func TestAFollowerHeedsOnlyTheClaimsThatItShould(t *testing.T) {
	for name, c := range map[string]struct {
		ignores Layers
		role    Role
		passes  bool
	}{"solid": {0, Obstacle, false}, "ignoring": {walkers, Obstacle, true}, "passive": {0, Passive, true}} {
		s := stageOn(t, drawn(t, "........."))
		s.solidNavigator(mid(4, 0), NavigatorData{Goal: To(cell(0, 0)), Team: 1}, troopRadius)
		follower := s.solidFollower(mid(0, 0), FollowerData{Goal: To(cell(8, 0)), Speed: One / 4, Ignores: c.ignores})
		systems.Get(s.Engine, Body, follower).Role = c.role
		s.run(90)
		equal(t, name+" passes", s.at(follower).Cell() == cell(8, 0), c.passes)
		equal(t, name+" is still", s.Motion(follower), Vec{})
	}
}

func TestMixedCrowdsKeepApartAndGetThere(t *testing.T) {
	for seed := range seeds(24) {
		d := dice{roll(t, seed, 9).Rand, blank(t, 24, 18, search.Topology(seed%2))}
		// Everything starts and ends on cells with even coordinates, so nothing is ever sealed in.
		spots := d.Perm(12 * 9)
		spot := func() (c search.Cell) {
			c, spots = cell(spots[0]%12*2, spots[0]/12*2), spots[1:]
			return c
		}
		for range 20 {
			c := spot()
			d.level.SetBlocked(c.X, c.Y, true)
		}
		s := newStage(t, systems.Config{Map: d.level, Workers: 1 + seed%2})
		var followers, units []donburi.Entity
		for range 12 {
			followers = append(followers, s.solidFollower(Center(spot()), FollowerData{Goal: To(spot()), Speed: One/10 + d.upTo(One/3), Team: 1}))
			units = append(units, s.solidNavigator(Center(spot()), NavigatorData{Goal: To(spot()), Speed: One/10 + d.upTo(One/3), Team: 1, Diagonal: d.IntN(2) == 0}, troopRadius))
		}
		arrivals := collect[systems.Arrival](s, "arrivals")
		s.runMixed(900, followers, units)
		arrived := map[donburi.Entity]bool{}
		for _, arrival := range *arrivals {
			arrived[arrival.Entity] = true
		}
		for _, entity := range append(followers, units...) {
			if !arrived[entity] {
				t.Errorf("seed %d: %v is stuck at %v (a follower: %v)", seed, entity, s.at(entity).Cell(), systems.Get(s.Engine, Follower, entity) != nil)
			}
		}
	}
}
