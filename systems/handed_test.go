package systems_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// steps returns the cells of a walk, given as the digits of a numeric keypad: 6 is to the right.
func steps(from search.Cell, keys string) []search.Cell {
	cells := []search.Cell{from}
	for _, key := range keys {
		from = cell(from.X+int(key-'1')%3-1, from.Y+1-int(key-'1')/3)
		cells = append(cells, from)
	}
	return cells
}

func TestAHandedRouteIsWalkedAsGiven(t *testing.T) {
	for _, keys := range []string{"226688", "662488662", "3388"} {
		for _, solid := range []bool{false, true} {
			s := field(t, 6, 4)
			want := steps(cell(0, 1), keys)
			walker := s.navigator(mid(0, 1), NavigatorData{Goal: To(want[len(want)-1]), Speed: One / 4, Diagonal: true})
			if solid {
				s.Attach(walker, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 4)}))
			}
			must(t, s.SetRoute(walker, want))
			got := want[:1:1]
			for len(systems.Events[systems.Arrival](s.Engine)) == 0 && s.Ticks() < 200 {
				s.Tick()
				if here := s.AppendRoute(nil, walker)[0]; here != got[len(got)-1] {
					got = append(got, here)
				}
			}
			if !slices.Equal(got, want) || s.Stats().Searches != 0 || !s.route(walker).Arrived {
				t.Errorf("%s: it walked %v, with %d searches: %+v", keys, got, s.Stats().Searches, s.route(walker))
			}
		}
	}
}

func TestAHandedRouteSaysWhereItLeads(t *testing.T) {
	s := stageOn(t, blank(t, 5, 3, search.Torus))
	s.SetCost(4, 0, 7)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: s.GoalSet(cell(-2, 1)), Diagonal: true})
	for _, c := range []struct {
		cells  []search.Cell
		status search.Status
		cost   search.Cost
	}{
		{steps(cell(0, 0), "41"), search.Found, 7*search.Straight + search.Diagonal},
		{steps(cell(0, 0), "6"), search.Partial, search.Straight},
		{nil, search.Unreachable, 0},
	} {
		must(t, s.SetRoute(walker, c.cells))
		s.run(2)
		route := s.route(walker)
		equal(t, "status", route.Status, c.status)
		equal(t, "cost", route.Cost, c.cost)
	}
}

func TestARouteThatCannotBeWalkedIsRefused(t *testing.T) {
	s := stageOn(t, drawn(t, "..#./..../...."))
	s.rock(mid(0, 1), Vec{}, 0)
	data := NavigatorData{Goal: To(cell(3, 0))}
	walker := s.navigator(mid(1, 0), data)
	good := steps(cell(1, 0), "2668")
	must(t, s.SetRoute(walker, good))
	refused := func(cells []search.Cell, why string) {
		t.Helper()
		contains(t, fmt.Sprint(s.SetRoute(walker, cells)), why)
	}
	refused(steps(cell(0, 0), "6"), "stands in {1 0}")
	refused(steps(cell(1, 0), "66"), "{2 0} is blocked")
	refused(steps(cell(1, 0), "42"), "{0 1} is blocked")
	refused(steps(cell(1, 0), "8"), "{1 -1} is blocked")
	refused(steps(cell(1, 0), "23"), "not one of its steps")
	refused(steps(cell(1, 0), "5"), "not one of its steps")
	refused([]search.Cell{cell(1, 0), cell(1, 2)}, "not one of its steps")
	equal(t, "the old route is kept", slices.Equal(s.AppendRoute(nil, walker), good), true)

	navigator := systems.Get(s.Engine, Navigator, walker)
	navigator.Diagonal = true
	refused(steps(cell(1, 0), "3"), "{2 1} is blocked")
	navigator.Horizon = 4
	refused(good, "Horizon")
	*navigator = NavigatorData{}
	refused(good, "Goal")
	*navigator, *s.at(walker) = data, mid(-3, 0)
	refused(nil, "off the map")
	s.Remove(walker)
	refused(good, "Position")
}

func TestAHandedRouteLeadsOutFromUnderThings(t *testing.T) {
	s := stageOn(t, drawn(t, "##..../..#..."))
	s.body(Vec{X: 3 * One, Y: One / 2}, Vec{}, BodyData{Shape: Box(2*One, One)})
	walled := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(5, 0)), Speed: One / 4})
	must(t, s.SetRoute(walled, steps(cell(0, 0), "66666")))
	covered := s.navigator(mid(2, 0), NavigatorData{Goal: To(cell(1, 1)), Diagonal: true})
	contains(t, fmt.Sprint(s.SetRoute(covered, steps(cell(2, 0), "1"))), "blocked")
	s.Remove(covered)
	s.run(30)
	equal(t, "arrived", s.route(walled).Arrived, true)
	equal(t, "searches", s.Stats().Searches, 0)
}

func TestAnArrivedNavigatorCanBeSentOnALap(t *testing.T) {
	s := field(t, 6, 6)
	walker := s.solidNavigator(Vec{X: 2 * One, Y: 2 * One}, NavigatorData{Goal: To(cell(1, 1)), Speed: One / 2}, One)
	arrivals := collect[systems.Arrival](s, "arrivals")
	s.run(3)
	must(t, s.SetRoute(walker, steps(cell(1, 1), "66224488")))
	s.run(10)
	equal(t, "arrivals half way", len(*arrivals), 1)
	s.run(10)
	equal(t, "arrivals", len(*arrivals), 2)
	equal(t, "searches", s.Stats().Searches, 1)
}

func TestSetRouteLeavesTheLatestMotionToBeDrawn(t *testing.T) {
	s := field(t, 6, 1)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(5, 0)), Speed: One / 4})
	s.Tick()
	must(t, s.SetRoute(walker, steps(cell(0, 0), "666")))
	equal(t, "motion", s.Motion(walker), Vec{X: One / 4})
}

func TestTheStockSystemMendsAHandedRoute(t *testing.T) {
	s := field(t, 5, 3)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
	must(t, s.SetRoute(walker, steps(cell(0, 0), "22666688")))
	s.run(2)
	s.SetWall(2, 2, true)
	s.run(30)
	route := s.route(walker)
	equal(t, "reason", route.Reason, systems.Blocked)
	equal(t, "arrived", route.Arrived, true)
}

// A planner that searches as the engine does must keep every route as good as the engine's.
func TestAReplacedPlannerIsAskedWheneverARouteNeedsIt(t *testing.T) {
	plans, checks := 0, 0
	for seed := range seeds(60) {
		d := roll(t, seed, 5)
		s := stageOn(t, d.level)
		for range 5 {
			s.navigator(Center(d.cell()), NavigatorData{Goal: To(d.cell()), Speed: d.upTo(One / 4), Diagonal: d.IntN(2) == 0})
		}
		s.system("edits", systems.Input, func(e *systems.Engine) {
			if c := d.cell(); d.IntN(3) == 0 {
				e.SetCost(c.X, c.Y, uint8(1+d.IntN(4)))
			} else {
				e.SetWall(c.X, c.Y, d.IntN(4) == 0)
			}
		})
		must(t, s.Replace(systems.PathingSystem, func(e *systems.Engine) {
			for walker, data := range systems.All(e, Navigator) {
				from, options := s.at(walker).Cell(), search.PathOptions{}
				route, ok := e.Route(walker)
				if data.Diagonal {
					options.Moves = search.Eight
				}
				if ok && !route.Waiting {
					from = e.AppendRoute(nil, walker)[0]
				}
				best := e.Workspace().Path(nil, e.Map(), from, data.Goal.Cell, options)
				if !ok || route.Waiting {
					plans++
					must(t, e.SetRoute(walker, best.Path))
				} else if checks++; (route.Status == search.Found) != (best.Status == search.Found) || route.Status == search.Found && route.Cost > best.Cost+4*search.Diagonal {
					t.Fatalf("seed %d, tick %d: it keeps %+v, and a search gives %v at %v", seed, e.Ticks(), route, best.Status, best.Cost)
				}
			}
		}))
		s.run(120)
		equal(t, "the engine's searches", s.Stats().Searches, 0)
	}
	if plans > checks/2 {
		t.Errorf("%d plans to %d routes kept", plans, checks)
	}
}

func TestAReplacedPlannerReadsEachArrivalOnce(t *testing.T) {
	s := field(t, 4, 1)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(3, 0)), Speed: One})
	arrivals := 0
	must(t, s.Replace(systems.PathingSystem, func(e *systems.Engine) {
		route, ok := e.Route(walker)
		if !ok {
			must(t, e.SetRoute(walker, steps(cell(0, 0), "666")))
		}
		arrivals += len(systems.Events[systems.Arrival](e))
		equal(t, "the event comes with the state", arrivals == 1, route.Arrived)
	}))
	s.run(9)
	equal(t, "arrivals", arrivals, 1)
}

func TestEditsMadeBeforeARouteIsHandedOverDoNotSpoilIt(t *testing.T) {
	for _, keys := range []string{"22666688", "226"} {
		s := stageOn(t, drawn(t, "..#../...../....."))
		walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0))})
		s.Tick()
		s.SetWall(2, 0, false)
		s.SetCost(0, 1, 9)
		s.SetCost(3, 1, 0)
		must(t, s.SetRoute(walker, steps(cell(0, 0), keys)))
		s.run(3)
		equal(t, "steps", s.route(walker).Steps, len(keys))
		s.SetCost(0, 2, 9)
		s.Tick()
		equal(t, "after a later edit", s.route(walker).Reason, systems.Dearer)
	}
}
