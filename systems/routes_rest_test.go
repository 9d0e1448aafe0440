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

// settle ticks until nothing has moved, searched or been announced for five seconds, and returns the stalls on the way.
func (s stage) settle(within int) (stalls []systems.Stall) {
	s.t.Helper()
	const quiet = 300
	last, work, still := s.Ticks(), s.Stats().Work, s.quietFor(0)
	s.runApart(within+quiet, func() bool {
		news := systems.Events[systems.Stall](s.Engine)
		stalls = append(stalls, news...)
		if !still() || s.Stats().Work != work || len(news)+len(systems.Events[systems.Arrival](s.Engine)) > 0 {
			last, work = s.Ticks(), s.Stats().Work
		}
		return s.Ticks()-last >= quiet
	})
	return stalls
}

func sameStalls(t testing.TB, got []systems.Stall, want ...systems.Stall) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("stalls: got %v, want %v", got, want)
	}
}

// eachTimed is eachTurnAndSpeed for navigators with a horizon.
func eachTimed(t *testing.T, width, height int, wall func(x, y int) bool, test func(s stage, y symmetry, nav NavigatorData)) {
	t.Helper()
	t.Parallel()
	eachTurnAndSpeed(t, width, height, wall, func(s stage, y symmetry, nav NavigatorData) {
		nav.Horizon = 6
		test(s, y, nav)
	})
}

func TestTheSecondHorizonToOneGoalSaysSoOnceAndRests(t *testing.T) {
	eachTimed(t, 6, 3, nil, func(s stage, y symmetry, nav NavigatorData) {
		first, second := s.unit(y.mid(3, 1), y.to(nav, 5, 1)), s.unit(y.mid(0, 1), y.to(nav, 5, 1))
		sameStalls(s.t, s.settle(250), systems.Stall{Entity: second, Cause: systems.GoalTaken})
		s.orders(first).Goal = To(y.cell(5, 0))
		sameStalls(s.t, s.settle(60))
		equal(s.t, "both have arrived", s.allArrived(first, second)(), true)

		s.orders(second).Goal = To(y.cell(5, 0))
		sameStalls(s.t, s.settle(250), systems.Stall{Entity: second, Cause: systems.GoalTaken})
	})
}

func TestAHorizonThatSettlesForLessDoesSoBesideWhoHasItsGoal(t *testing.T) {
	eachTimed(t, 6, 3, nil, func(s stage, y symmetry, nav NavigatorData) {
		short := collect[systems.PartialArrival](s, "short")
		nav.Partial = true
		s.unit(y.mid(5, 1), y.to(nav, 5, 1))
		second := s.unit(y.mid(0, 1), y.to(nav, 5, 1))
		sameStalls(s.t, s.settle(250))
		equal(s.t, "partial arrivals", len(*short), 1)
		equal(s.t, "its gap", s.Map().Estimate(s.cellOf(second), y.cell(5, 1), search.Four), search.Straight)
	})
}

func TestHorizonsHeadOnInACorridorBothStall(t *testing.T) {
	eachTimed(t, 9, 1, nil, func(s stage, y symmetry, nav NavigatorData) {
		a, b := s.unit(y.mid(0, 0), y.to(nav, 8, 0)), s.unit(y.mid(8, 0), y.to(nav, 0, 0))
		stalls := s.settle(300)
		slices.SortFunc(stalls, func(x, y systems.Stall) int { return int(x.Entity.Id()) - int(y.Entity.Id()) })
		sameStalls(s.t, stalls, systems.Stall{Entity: a, Cause: systems.HeldUp}, systems.Stall{Entity: b, Cause: systems.HeldUp})
	})
}

// twoDoors is a wall across a map of 7 by 18, with a door at each end.
func twoDoors(x, y int) bool { return x >= 2 && x <= 4 && y != 0 && y != 17 }

func TestAHorizonGoesRoundOneThatStandsInADoor(t *testing.T) {
	eachTimed(t, 7, 18, twoDoors, func(s stage, y symmetry, nav NavigatorData) {
		s.unit(y.mid(3, 0), y.to(nav, 3, 0))
		passer := s.unit(y.mid(0, 0), y.to(nav, 6, 0))
		sameStalls(s.t, s.settle(600))
		equal(s.t, "it has arrived", s.route(passer).Arrived, true)
	})
}

func TestAHorizonGoesRoundAllOfAWideSquareThatHasASmallBody(t *testing.T) {
	eachTimed(t, 7, 7, nil, func(s stage, y symmetry, nav NavigatorData) {
		wide := nav
		wide.Size = 3
		s.unit(y.mid(3, 3), y.to(wide, 3, 3))
		passer := s.unit(y.mid(0, 3), y.to(nav, 6, 3))
		sameStalls(s.t, s.settle(400))
		equal(s.t, "it has arrived", s.route(passer).Arrived, true)
		equal(s.t, "the cells that bodies leave open", s.Grid(0).OpenCells(), 7*7-2)
	})
}

func TestOfTwoHorizonsThatMeetInADoorOnlyOneTurnsBack(t *testing.T) {
	eachTimed(t, 7, 18, twoDoors, func(s stage, y symmetry, nav NavigatorData) {
		s.run(y.number)
		a, b := s.unit(y.mid(0, 0), y.to(nav, 6, 1)), s.unit(y.mid(6, 0), y.to(nav, 0, 1))
		s.runApart(900, s.allArrived(a, b))
	})
}

func TestAHorizonThatHasGotPastAnotherTrustsAgain(t *testing.T) {
	s, nav := field(t, 60, 3), NavigatorData{Speed: One / 4, Horizon: 6, Goal: To(cell(1, 1))}
	s.unit(mid(1, 1), nav)
	for x := 4; x < 60; x += 4 { // these stand beside its way
		s.unit(mid(x, 0), NavigatorData{Speed: One / 4, Horizon: 6, Goal: To(cell(x, 0))})
	}
	nav.Goal = To(cell(59, 2))
	passer := s.unit(mid(0, 1), nav)
	s.SetWall(0, 2, true)
	s.run(60)
	searches := s.Stats().Searches
	s.runApart(300, s.allArrived(passer))
	equal(t, "searches on the rest of its way", s.Stats().Searches-searches, 0)
}

func TestAHorizonWalksItsWayOutOnOnePlan(t *testing.T) {
	s := field(t, 12, 1)
	s.body(mid(3, 0), Vec{}, BodyData{Shape: Box(7*One, One), Layer: rocks})
	s.runApart(100, s.allArrived(s.navigator(mid(2, 0), NavigatorData{Speed: One / 4, Horizon: 6, Goal: To(cell(11, 0))})))
	equal(t, "searches", s.Stats().Searches, 2)
}

func TestAHorizonKeepsOutOfASolidFollower(t *testing.T) {
	s := field(t, 7, 1)
	s.solidFollower(mid(3, 0), FollowerData{Team: 2})
	walker := s.unit(mid(0, 0), NavigatorData{Speed: One / 4, Horizon: 6, Goal: To(cell(6, 0))})
	sameStalls(t, s.settle(250), systems.Stall{Entity: walker, Cause: systems.HeldUp})
	equal(t, "its cell", s.cellOf(walker), cell(2, 0))
}

func TestAHorizonTakesAnotherWayOutIfOneIsTaken(t *testing.T) {
	eachTimed(t, 5, 3, nil, func(s stage, y symmetry, nav NavigatorData) {
		s.unit(y.mid(2, 1), y.to(nav, 2, 1))
		s.body(y.mid(1, 1), Vec{}, BodyData{Shape: Circle(One / 4), Layer: rocks})
		buried := s.unit(y.mid(1, 1), y.to(nav, 4, 1))
		s.settle(400)
		equal(s.t, "it has arrived", s.route(buried).Arrived, true)
	})
}

func TestAHorizonWhoseOnlyWayIsTakenStalls(t *testing.T) {
	for name, rows := range map[string]string{"a link": ".#..", "a way out": "#..."} {
		t.Run(name, func(t *testing.T) {
			s, nav := stageOn(t, drawn(t, rows)), NavigatorData{Speed: One / 4, Horizon: 6, Goal: To(cell(1, 0))}
			if name == "a link" {
				nav.Goal = To(cell(2, 0))
				must(t, s.SetLink(search.Link{From: cell(0, 0), To: cell(2, 0)}))
			}
			s.unit(Center(nav.Goal.Cell), nav)
			nav.Goal = To(cell(3, 0))
			second := s.unit(mid(0, 0), nav)
			sameStalls(t, s.settle(400), systems.Stall{Entity: second, Cause: systems.HeldUp})
		})
	}
}

func TestAChaserThatCanNeverGetThereRests(t *testing.T) {
	t.Run("buried with its quarry", func(t *testing.T) {
		s := stageOn(t, drawn(t, "../.."))
		s.body(mid(0, 0), Vec{}, BodyData{Shape: Box(4*One, 4*One), Layer: rocks})
		s.navigator(mid(1, 0), NavigatorData{Speed: One / 4, Goal: ToEntity(s.snack(0, 0), 0)})
		s.settle(10)
	})
	t.Run("its quarry hidden from everywhere", func(t *testing.T) {
		s := stageOn(t, drawn(t, "....#"))
		goal := ToEntity(s.snack(4, 0), 1)
		goal.InSight = true
		s.navigator(mid(0, 0), NavigatorData{Speed: One / 4, Goal: goal, Partial: true, Ignores: Walls})
		short := collect[systems.PartialArrival](s, "short")
		s.settle(60)
		equal(t, "partial arrivals", len(*short), 1)
	})
}

// ring returns a corridor round a block, with three chasers a third of it apart who each go for the next.
func ring(t *testing.T, oneWay bool, horizon int) (stage, []donburi.Entity) {
	s := stageOn(t, drawn(t, "......../.######./.######./.######./.######./.######./.######./........"))
	for i := 0; oneWay && i < 7; i++ {
		s.SetExits(i, 0, search.East)
		s.SetExits(7, i, search.South)
		s.SetExits(7-i, 7, search.West)
		s.SetExits(0, 7-i, search.North)
	}
	var all []donburi.Entity
	for _, at := range []Vec{mid(0, 0), mid(7, 2), mid(2, 7)} {
		all = append(all, s.navigator(at, NavigatorData{Speed: One / 4, Horizon: horizon}))
	}
	for i, chaser := range all {
		s.orders(chaser).Goal = ToEntity(all[(i+1)%3], 0)
	}
	return s, all
}

func TestChasersInACircleCatchEachOther(t *testing.T) {
	for _, horizon := range []int{0, 6} {
		s, all := ring(t, false, horizon)
		for range 5 { // each time, they have all their patience again
			sameStalls(t, s.settle(400))
			equal(t, "all have arrived", s.allArrived(all...)(), true)
			for i, at := range []Vec{mid(0, 0), mid(7, 2), mid(2, 7)} {
				s.Teleport(all[i], at)
			}
		}
	}
}

func TestOneOfACircleThatCannotCloseStalls(t *testing.T) {
	s, all := ring(t, true, 0)
	stalls := s.settle(1500)
	equal(t, "stalls", len(stalls), 1)
	equal(t, "the others have arrived", s.allArrived(slices.DeleteFunc(slices.Clone(all), func(e donburi.Entity) bool { return e == stalls[0].Entity })...)(), true)

	s.orders(s.orders(stalls[0].Entity).Goal.Entity).Goal = Goal{}
	sameStalls(t, s.settle(400))
	equal(t, "it has arrived, now that its quarry stays", s.route(stalls[0].Entity).Arrived, true)
}

func TestOneOfACircleThatHasStalledGoesOnWhenAWayOpens(t *testing.T) {
	s, all := ring(t, true, 0)
	s.settle(1500)
	for i := range 8 * 8 {
		s.SetExits(i%8, i/8, search.AllSides)
	}
	sameStalls(t, s.settle(400))
	equal(t, "all have arrived", s.allArrived(all...)(), true)
}

// preyLayer is the layer on which one of a ring is a target.
func preyLayer(i int) Layers { return 1 << (16 + i) }

// seekEachOther has each of a ring seek the next as the nearest target.
func seekEachOther(s stage, all []donburi.Entity) {
	for i, entity := range all {
		s.Attach(entity, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: preyLayer(i)}))
		if goal := ToNearest(preyLayer((i + 1) % len(all))); s.orders(entity) != nil {
			s.orders(entity).Goal = goal
		} else {
			systems.Get(s.Engine, Follower, entity).Goal = goal
		}
	}
}

func TestSeekersInACircleCatchEachOther(t *testing.T) {
	for _, horizon := range []int{0, 6} {
		s, all := ring(t, false, horizon)
		seekEachOther(s, all)
		for range 5 {
			s.run(70)
			must(t, s.load(withoutCache(t, s.file())))
			sameStalls(t, s.settle(400))
			equal(t, "all have arrived", s.allArrived(all...)(), true)
			for i, at := range []Vec{mid(0, 0), mid(7, 2), mid(2, 7)} {
				s.Teleport(all[i], at)
			}
		}
	}
}

func TestASeekerThatWaitsInACircleArrivesOnlyOnATarget(t *testing.T) {
	s, all := ring(t, false, 0)
	seekEachOther(s, all)
	for range 400 {
		s.Tick()
		for i, seeker := range all {
			if route, _ := s.Route(seeker); route.Arrived && s.at(seeker).Sub(*s.at(all[(i+1)%3])).Length() > 2*One {
				t.Fatalf("tick %d: seeker %d has arrived at %v, far from its target", s.Ticks(), i, *s.at(seeker))
			}
		}
	}
}

func TestASeekerThatWaitsInACircleTakesATargetThatStaysPut(t *testing.T) {
	s, all := ring(t, false, 0)
	seekEachOther(s, all)
	waiter := -1
	s.runApart(200, func() bool {
		waiter = slices.IndexFunc(all, func(seeker donburi.Entity) bool { return s.Ticks() > 5 && s.Motion(seeker) == Vec{} })
		return waiter >= 0
	})
	here := s.cellOf(all[waiter])
	near := cell(here.X, here.Y+1-here.Y/7*2)
	if s.Map().Blocked(near.X, near.Y) {
		near = cell(here.X+1, here.Y)
	}
	s.body(Center(near), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: preyLayer((waiter + 1) % 3)})
	s.run(6)
	equal(t, "its cell", s.cellOf(all[waiter]), near)
	equal(t, "it has arrived", s.route(all[waiter]).Arrived, true)
}

func TestAQuarryWalksOnFromUnderAChaserThatKeepsParkingOnIt(t *testing.T) {
	s := stageOn(t, drawn(t, "..../...."))
	prey := s.navigator(mid(2, 0), NavigatorData{Speed: One / 8, Goal: ToEntity(s.navigator(mid(0, 0), NavigatorData{}), 0)})
	s.Attach(prey, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: food}))
	s.unit(mid(0, 0), NavigatorData{Speed: One / 4, Goal: ToNearest(food)})
	sameStalls(t, s.settle(60))
	equal(t, "it has arrived", s.route(prey).Arrived, true)
}

func TestASeekerWhoseTargetHasGoneStartsItsNextChaseAfresh(t *testing.T) {
	s := stageOn(t, blank(t, 60, 1, search.Bounded))
	pair := []donburi.Entity{s.navigator(mid(0, 0), NavigatorData{Speed: One / 8}), s.navigator(mid(59, 0), NavigatorData{Speed: One / 8})}
	seekEachOther(s, pair)
	first := s.body(mid(2, 0), Vec{X: One / 16}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: preyLayer(1)})
	s.run(30)
	s.Remove(first)
	for s.run(8); s.at(pair[1]).X-s.at(pair[0]).X > 3*One; s.Tick() {
		if planned := s.route(pair[0]).Tick; s.Ticks()-planned > 16 {
			t.Fatalf("it has stopped following its target since tick %d, though it gains all the time", planned)
		}
	}
}

func TestAUnitParksOnATargetThatHasNoGoal(t *testing.T) {
	s := stageOn(t, blank(t, 5, 3, search.Bounded))
	s.snack(2, 1)
	s.unit(mid(2, 0), NavigatorData{Speed: One / 4, Goal: ToNearest(food)})
	s.run(10)
	passer := s.navigator(mid(0, 1), NavigatorData{Speed: One / 4, Goal: To(cell(4, 1))})
	s.run(1)
	equal(t, "the steps round it", s.route(passer).Steps, 6)
}

func TestALongChaseThatIsNoCircleGoesOn(t *testing.T) {
	s, all := ring(t, true, 0)
	s.orders(all[2]).Goal = To(cell(0, 0))
	s.system("laps", systems.Input, func(*systems.Engine) {
		if s.cellOf(all[2]) == cell(0, 1) || s.cellOf(all[2]) == cell(7, 6) {
			s.orders(all[2]).Goal = To(cell(7-s.cellOf(all[2]).X, 7-s.cellOf(all[2]).X))
		}
	})
	still := 0
	for range 1500 {
		if s.Tick(); s.Motion(all[1]) == (Vec{}) {
			still++
		}
	}
	if still > 50 {
		t.Errorf("it stood still for %d ticks", still)
	}
}

// shuttle returns a wall with a door at each end, of which an edit spoils now one and now the other.
func shuttle(t *testing.T, period int, spoil func(s stage, y int, spoilt bool)) stage {
	level := blank(t, 9, 41, search.Bounded)
	for y := 1; y < 40; y++ {
		level.SetBlocked(4, y, true)
	}
	s := stageOn(t, level)
	s.system("doors", systems.Input, func(e *systems.Engine) {
		spoil(s, 0, e.Ticks()/period%2 == 0)
		spoil(s, 40, e.Ticks()/period%2 == 1)
	})
	return s
}

func shut(s stage, y int, shut bool) { s.SetWall(4, y, shut) }

func TestNoKindOfNavigatorPacesBetweenTwoDoors(t *testing.T) {
	t.Parallel()
	spoilers := map[string]func(s stage, y int, spoilt bool){
		"shut":                  shut,
		"dear":                  func(s stage, y int, dear bool) { s.SetCost(4, y, map[bool]uint8{false: 1, true: 200}[dear]) },
		"one door":              func(s stage, y int, spoilt bool) { s.SetWall(4, y, spoilt || y == 0) },
		"both shut for a while": func(s stage, y int, spoilt bool) { s.SetWall(4, y, spoilt || s.Ticks()%20 > 15) },
	}
	for name, spoil := range spoilers {
		for kind, nav := range map[string]NavigatorData{"plain": {}, "partial": {Partial: true}, "timed": {Horizon: 8}, "timed among rocks": {Horizon: 8, Partial: true}} {
			t.Run(fmt.Sprint(name, ", ", kind), func(t *testing.T) {
				s := shuttle(t, 40, spoil)
				if kind == "timed among rocks" {
					s.rock(mid(8, 3), Vec{X: One / 1024}, One/4)
				}
				nav.Speed, nav.Goal = One/4, To(cell(5, 20))
				s.runApart(1000, s.allArrived(s.navigator(mid(3, 20), nav)))
			})
		}
	}
}

func TestOneThatHasCommittedTakesAnotherWayOnceTheMapStaysPut(t *testing.T) {
	for _, horizon := range []int{0, 8} {
		s := shuttle(t, 40, func(s stage, y int, spoilt bool) {
			if s.Ticks() <= 240 {
				shut(s, y, spoilt)
			}
		})
		walker := s.navigator(mid(3, 20), NavigatorData{Speed: One / 4, Goal: To(cell(5, 20)), Horizon: horizon})
		s.runApart(720, s.allArrived(walker))
	}
}

func TestACommitmentLapsesOnceNothingTurnsANavigatorBack(t *testing.T) {
	s := shuttle(t, 10, func(s stage, y int, spoilt bool) {
		if s.Ticks() <= 220 {
			shut(s, y, spoilt)
		}
	})
	walker := s.navigator(mid(3, 20), NavigatorData{Speed: One / 64, Goal: To(cell(5, 20))})
	s.run(400)
	s.SetWall(4, 20, false)
	s.run(2)
	equal(t, "it takes a short cut", s.route(walker).Steps < 10, true)
}

func TestNobodyCommitsWhereTheCheapestRouteIsAskedFor(t *testing.T) {
	s := newStage(t, systems.Config{Map: shuttle(t, 1, shut).Map(), Budget: systems.Unlimited, ImproveEvery: 1})
	s.navigator(mid(3, 20), NavigatorData{Speed: One / 4, Goal: To(cell(5, 20))})
	auditRoutes(s, 0, true)
	for tick := range 600 {
		shut(s, 0, tick/40%2 == 0)
		shut(s, 40, tick/40%2 == 1)
		s.Tick()
	}
}

func TestAHorizonThatIsHeldUpFromANewGoalGoesOnWhenTheWayClears(t *testing.T) {
	s := stageOn(t, drawn(t, "........."))
	guard := s.solidFollower(mid(4, 0), FollowerData{Speed: One / 4, Team: 1})
	unit := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4, Horizon: 6}, troopRadius)
	sameStalls(t, s.settle(400), systems.Stall{Entity: unit, Cause: systems.HeldUp})
	s.orders(unit).Goal = To(cell(7, 0))
	sameStalls(t, s.settle(400), systems.Stall{Entity: unit, Cause: systems.HeldUp})
	s.Remove(guard)
	sameStalls(t, s.settle(400))
	equal(t, "it has arrived", s.route(unit).Arrived, true)
}

func TestAChaserStopsOutsideAllOfAWideNavigator(t *testing.T) {
	for _, solid := range []bool{false, true} {
		s := stageOn(t, blank(t, 9, 5, search.Bounded))
		quarry := s.navigator(mid(6, 2), NavigatorData{Goal: To(cell(6, 2)), Speed: One / 8, Size: 3})
		if solid {
			s.Attach(quarry, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 4)}))
		}
		chaser := s.unit(mid(0, 2), NavigatorData{Goal: ToEntity(quarry, 0), Speed: One / 4})
		sameStalls(t, s.settle(100))
		equal(t, "places", [2]Vec{*s.at(chaser), *s.at(quarry)}, [2]Vec{mid(4, 2), mid(6, 2)})
	}
}

func TestACircleInWhichEachArrivesInTurnComesToRest(t *testing.T) {
	sc := scene{rows: slices.Repeat([]string{".."}, 11), topology: search.Torus, pieces: []piece{
		{at: cell(1, 3), speed: One / 5, goal: aim{within: 1}},
		{at: cell(0, 0), speed: One / 4, size: 2, horizon: 6},
		{at: cell(1, 6), speed: One / 8},
		{at: cell(0, 1), speed: One / 4, goal: aim{within: 1}},
		{at: cell(0, 1), speed: One / 4},
		{at: cell(0, 8), speed: One / 8, goal: aim{within: 1}, solid: true},
	}}
	for i := range sc.pieces {
		p := &sc.pieces[i]
		p.name, p.kind, p.size, p.goal.kind, p.goal.whom = 'a'+byte(i), aNavigator, max(p.size, 1), EntityGoal, 'a'+byte((i+1)%len(sc.pieces))
	}
	if b := sc.play(t); b != nil {
		t.Error(b)
	}
}

func TestAStalledHorizonSeldomSearchesWhileOthersMove(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "........./#########/........."), ImproveEvery: 50})
	s.solidFollower(mid(4, 0), FollowerData{Speed: One / 4, Team: 1})
	unit := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4, Horizon: 6}, troopRadius)
	other := s.solidFollower(mid(0, 2), FollowerData{})
	sameStalls(t, s.settle(400), systems.Stall{Entity: unit, Cause: systems.HeldUp})
	before := s.Stats().Searches
	for tick := range 200 {
		s.Teleport(other, mid(tick%9, 2))
		s.Tick()
	}
	equal(t, "searches", s.Stats().Searches-before, 4)
}

func TestANavigatorDoesNotCommitWithinThreeSeconds(t *testing.T) {
	s := stageOn(t, drawn(t, "...................../.###################./....................."))
	unit := s.navigator(mid(10, 0), NavigatorData{Goal: To(cell(10, 2)), Speed: One / 4})
	for turn := range 6 {
		s.SetWall(0, 1, turn%2 == 0)
		s.SetWall(20, 1, turn%2 == 1)
		s.run(6 + 18*min(turn, 1))
		equal(t, "the way that it goes", clampSign(s.Motion(unit).X), Fixed(1-2*(turn%2)))
	}
}

func TestASeekerWhoseTargetIsTakenGoesForANewOne(t *testing.T) {
	s := stageOn(t, blank(t, 40, 20, search.Bounded))
	s.snack(2, 1)
	s.unit(mid(1, 1), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
	late := s.unit(mid(5, 1), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
	sameStalls(t, s.settle(200), systems.Stall{Entity: late, Cause: systems.GoalTaken})
	s.run(700)
	s.snack(39, 1)
	sameStalls(t, s.settle(300))
	equal(t, "its place", *s.at(late), mid(39, 1))
}
