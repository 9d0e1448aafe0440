package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func (s stage) sees(from Vec, entity donburi.Entity) bool {
	near := s.Nearest(nil, from, systems.Filter{}, systems.NearestOptions{HiddenBy: Walls})
	return slices.ContainsFunc(near, func(n systems.Neighbor) bool { return n.Entity == entity })
}

func TestSightGoesEitherWayHalfwayRoundATorus(t *testing.T) {
	for _, to := range []search.Cell{cell(3, 0), cell(0, 4), cell(3, 4)} {
		for smoke := range 16 { // a bit for each quarter of the map
			s := stageOn(t, blank(t, 6, 8, search.Torus))
			for i, c := range []search.Cell{cell(1, 1), cell(5, 1), cell(1, 7), cell(5, 7)} {
				if to.X == 0 || to.Y == 0 {
					c = []search.Cell{cell(1, 0), cell(5, 0), cell(0, 1), cell(0, 7)}[i]
				}
				must(t, s.SetOpacity(c.X, c.Y, search.Opaque*search.Opacity(smoke>>i&1)))
			}
			snack := s.snack(to.X, to.Y)
			s.Tick()
			equal(t, fmt.Sprintf("sight of %v through smoke %04b", to, smoke), s.sees(mid(0, 0), snack), s.Map().LineOfSight(cell(0, 0), to))
		}
	}
}

func TestAnObstacleOnTheLayerOfWallsHides(t *testing.T) {
	s := stageOn(t, blank(t, 7, 1, search.Bounded))
	s.SetWall(1, 0, true)
	must(t, s.SetOpacity(1, 0, search.Transparent))
	before, behind := s.snack(2, 0), s.snack(6, 0)
	s.body(mid(4, 0), Vec{}, BodyData{Shape: Box(One, One), Layer: Walls})
	s.Tick()
	equal(t, "seen before it and behind it", [2]bool{s.sees(mid(0, 0), before), s.sees(mid(0, 0), behind)}, [2]bool{true, false})
}

func TestOnlyLightNearItsQuarryWakesAChaser(t *testing.T) {
	s := stageOn(t, blank(t, 30, 1, search.Bounded))
	s.partition(2, search.ThinWall)
	goal := ToEntity(s.snack(5, 0), 2)
	goal.InSight = true
	chaser := s.navigator(mid(0, 0), NavigatorData{Speed: One / 4, Goal: goal})
	s.partition(20, search.Curtain)
	s.run(5)
	before := s.Stats().Searches
	s.partition(20, search.NoBorder)
	s.run(60)
	equal(t, "searches after a far curtain has gone", s.Stats().Searches, before)
	s.partition(2, search.Fence)
	s.run(60)
	equal(t, "where it sees from", s.at(chaser).Cell(), cell(2, 0))
}

func TestAWallBuiltInAPenPutsNobodyOverTheFence(t *testing.T) {
	for depth := 1; depth <= 3; depth++ {
		for name, add := range map[string]func(stage, Vec) donburi.Entity{
			"a body":     func(s stage, at Vec) donburi.Entity { return s.rock(at, Vec{}, One/3) },
			"a point":    func(s stage, at Vec) donburi.Entity { return s.rock(at, Vec{}, 0) },
			"a follower": func(s stage, at Vec) donburi.Entity { return s.walker(false, at, To(cell(9, 4))) },
			"a navigator": func(s stage, at Vec) donburi.Entity {
				return s.navigator(at, NavigatorData{Speed: One / 4, Goal: To(cell(9, 4))})
			},
		} {
			s := stageOn(t, blank(t, 12, 9, search.Bounded))
			s.partition(4, search.Fence)
			entity := add(s, mid(5, 4).Add(Vec{X: -One / 8}))
			for i := range 9 * depth {
				s.SetWall(5+i/9, i%9, true)
			}
			s.run(30)
			if c := s.at(entity).Cell(); c.X < 5+depth {
				t.Errorf("under %d columns of wall, %s ends on %v", depth, name, c)
			}
		}
	}
}

func TestAFenceSheltersALargeBodyThatLeansOverIt(t *testing.T) {
	for _, drift := range []Vec{{}, {Y: One / 16}} {
		s := stageOn(t, blank(t, 14, 9, search.Bounded))
		s.partition(5, search.Fence)
		s.body(Vec{X: 7*One + 3*One/4, Y: 4 * One}, drift, BodyData{Shape: Circle(2 * One)})
		struck := collect[systems.BlastHit](s, "hits")
		bomb := s.bomb(mid(3, 4), Shape{}, ExplosiveData{Radius: 9, Damage: 9, TicksPerRing: 2})
		s.Tick()
		s.Detonate(bomb)
		s.run(25)
		equal(t, "hits", len(*struck), 0)
	}
}

func TestABodyThatFliesOverAFenceIsHitByTheFrontThatItLeaves(t *testing.T) {
	s := stageOn(t, blank(t, 9, 1, search.Bounded))
	s.partition(5, search.Fence)
	flier := s.body(mid(4, 0), Vec{}, BodyData{Shape: Circle(One / 4), Role: Passive})
	struck := collect[systems.BlastHit](s, "hits")
	bomb := s.bomb(mid(5, 0), Shape{}, ExplosiveData{Radius: 3, Damage: 9, TicksPerRing: 20})
	s.Tick()
	s.Detonate(bomb)
	s.run(3)
	equal(t, "hits before it moves", len(*struck), 0)
	*s.velocity(flier) = Vec{X: 2 * One}
	s.Tick()
	equal(t, "hits", len(*struck), 1)
}

func TestABlockedSpotMovesByWhatIsSolidAndNotByWhatIsSeen(t *testing.T) {
	movedTo := func(b search.Border) search.Cell {
		s := stageOn(t, blank(t, 12, 3, search.Bounded))
		unit := s.unit(mid(0, 1), NavigatorData{Speed: One / 8})
		s.SendGroup([]donburi.Entity{unit}, systems.GroupOrder{To: cell(6, 1), Patrol: true})
		s.Tick()
		s.SetWall(6, 1, true)
		s.partition(5, b, 0)
		s.run(3)
		return s.orders(unit).Goal.Cell
	}
	equal(t, "with a curtain", movedTo(search.Curtain), cell(5, 1))
	if c := movedTo(search.Fence); c.X < 6 {
		t.Errorf("the spot has moved over a fence, to %v", c)
	}
}

func TestNoSpotOfALargeGroupIsBehindTheFence(t *testing.T) {
	s := stageOn(t, blank(t, 20, 16, search.Bounded))
	s.partition(9, search.Fence, 6)
	var group []donburi.Entity
	for i := range 70 {
		group = append(group, s.unit(mid(i%5, 1+i/5), NavigatorData{Speed: One / 4}))
	}
	s.SendGroup(group, systems.GroupOrder{To: cell(11, 6)})
	for _, goal := range s.goals(group) {
		if goal.Cell.X <= 9 {
			t.Fatalf("a spot is on %v", goal.Cell)
		}
	}
}
