package systems_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	infantry = iota + 1
	boats
	fliers
)

const mud, water = 4, 9

func someClasses() map[uint8]systems.Class {
	return map[uint8]systems.Class{
		infantry: {Class: search.Class{Costs: map[uint8]int{mud: 4, water: search.Forbidden}, Others: 1, Tags: 1}, Speeds: map[uint8]Fixed{mud: One / 4}},
		boats:    {Class: search.Class{Costs: map[uint8]int{water: 1}, Others: search.Forbidden}},
		fliers:   {Class: search.Class{Others: 1, IgnoreWalls: true, IgnoreExits: true}},
	}
}

func classedStage(t *testing.T, level *search.Grid) stage {
	t.Helper()
	return newStage(t, systems.Config{Map: level, ImproveEvery: 1, Classes: someClasses()})
}

// eachKindOfNavigator runs a test for a bodiless navigator, a unit, one with a horizon and one that walks lines.
func eachKindOfNavigator(t *testing.T, test func(t *testing.T, create func(stage, Vec, NavigatorData) donburi.Entity)) {
	for kind := range 6 {
		t.Run(fmt.Sprint("kind", kind), func(t *testing.T) {
			test(t, func(s stage, at Vec, nav NavigatorData) donburi.Entity {
				nav.Horizon, nav.AnyAngle = 8*(kind/2%2), kind >= 4
				if kind%2 == 1 {
					return s.unit(at, nav)
				}
				return s.navigator(at, nav)
			})
		})
	}
}

func TestEachClassTakesItsOwnWay(t *testing.T) {
	s := classedStage(t, drawn(t, "..#../.999./.9#9./....."))
	for _, c := range []struct {
		class    uint8
		from, to search.Cell
		cost     search.Cost
	}{{0, cell(0, 0), cell(4, 0), 10}, {infantry, cell(0, 1), cell(4, 1), 8}, {boats, cell(1, 2), cell(3, 2), 4}, {fliers, cell(0, 0), cell(4, 0), 4}} {
		agent := s.navigator(Center(c.from), NavigatorData{Goal: To(c.to), Class: c.class})
		s.Tick()
		equal(t, fmt.Sprint("the cost for class ", c.class), s.route(agent).Cost, c.cost*search.Straight)
		equal(t, "and on its grid", s.Workspace().Path(nil, s.ClassGrid(c.class, 0), c.from, c.to, search.PathOptions{}).Cost, c.cost*search.Straight)
	}
}

func TestWithSpeedsTheCheapestRouteIsTheQuickest(t *testing.T) {
	for _, solid := range []bool{false, true} {
		s := classedStage(t, drawn(t, "..44.4.."))
		nav := NavigatorData{Goal: To(cell(7, 0)), Speed: One / 4, Class: infantry}
		agent := map[bool]func(Vec, NavigatorData) donburi.Entity{false: s.navigator, true: s.unit}[solid](mid(0, 0), nav)
		s.run(4*16 - 1)
		equal(t, "there a tick early", *s.at(agent) == mid(7, 0), false)
		s.Tick()
		equal(t, "place", *s.at(agent), mid(7, 0))
	}
}

func TestAnEditSearchesOnlyForTheClassesThatItConcerns(t *testing.T) {
	s := classedStage(t, blank(t, 9, 3, search.Bounded))
	walker := s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(8, 1)), Class: infantry})
	flier := s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(8, 1)), Class: fliers})
	expect := func(what string, want [2]bool) {
		t.Helper()
		s.Tick()
		equal(t, what, [2]bool{s.route(walker).Tick == s.Ticks()-1, s.route(flier).Tick == s.Ticks()-1}, want)
	}
	expect("at first", [2]bool{true, true})
	s.SetCost(4, 1, 2)
	expect("a terrain that both take as any other", [2]bool{})
	s.SetCost(4, 1, water)
	expect("water", [2]bool{true, false})
	s.SetExits(0, 1, search.North)
	s.SetExits(0, 0, search.East)
	s.SetWall(1, 1, true)
	expect("a wall and lanes", [2]bool{true, false})
	must(t, s.SetLink(search.Link{From: cell(1, 0), To: cell(8, 0), Cost: 1, Only: 1}))
	expect("a link for infantry", [2]bool{true, false})

	upgraded := someClasses()[infantry]
	upgraded.Costs[77], upgraded.Speeds[1] = 9, 2*One
	must(t, s.SetClass(infantry, upgraded))
	expect("a change of speed, and of a terrain that is nowhere", [2]bool{})
	upgraded.Tags = 0
	must(t, s.SetClass(infantry, upgraded))
	expect("the loss of a tag", [2]bool{true, false})

	s.Reset(nil, 0)
	equal(t, "after a Reset, the class may take the link", s.ClassGrid(infantry, 0).CanTake(search.Link{Only: 1}), true)
}

func TestNonsenseIsRefusedAndChangesNothing(t *testing.T) {
	s := classedStage(t, drawn(t, "..9.."))
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Class: infantry})
	s.Tick()
	before := s.Hash()
	_, configured := systems.New(systems.Config{Map: s.Map(), Classes: map[uint8]systems.Class{7: {Class: search.Class{Others: 300}}}})
	for want, err := range map[string]error{
		"number yours from 1":   s.SetClass(0, systems.Class{}),
		"forbids every terrain": s.SetClass(infantry, systems.Class{Class: search.Class{Others: search.Forbidden}}),
		"speed on terrain 3":    s.SetClass(infantry, systems.Class{Speeds: map[uint8]Fixed{3: 0}}),
		"outside the grid":      s.SetLink(search.Link{To: cell(5, 0)}),
		"takes -1 ticks":        s.SetLink(search.Link{To: cell(4, 0), Ticks: -1}),
		"class 7":               configured,
	} {
		contains(t, fmt.Sprint(err), want)
	}
	equal(t, "hash", s.Hash(), before)
	equal(t, "the water is still forbidden", s.ClassGrid(infantry, 0).Blocked(2, 0), true)
}

func TestALinkIsCrossedInItsTicksUnswept(t *testing.T) {
	eachKindOfNavigator(t, func(t *testing.T, create func(stage, Vec, NavigatorData) donburi.Entity) {
		for _, drifting := range []Vec{{}, {X: 1}} {
			s := stageOn(t, drawn(t, "...#.#.../###...###"))
			s.SetWall(4, 1, true)
			s.body(mid(4, 0), drifting, BodyData{Shape: Circle(One / 4), Collides: AllLayers})
			must(t, s.SetLink(search.Link{From: cell(2, 0), To: cell(6, 0), Cost: 1, Ticks: 10}))
			agent := create(s, mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4})
			crossings, touches := collect[systems.Crossing](s, "crossings"), collect[systems.Collision](s, "touches")
			s.runApart(40, func() bool { return len(*crossings) > 0 })
			equal(t, "event", (*crossings)[0], systems.Crossing{Entity: agent, From: cell(2, 0), To: cell(6, 0), Ticks: 10})
			s.run(9)
			equal(t, "place meanwhile", *s.at(agent), mid(2, 0))
			s.Tick()
			equal(t, "place and motion after", [2]Vec{*s.at(agent), s.Motion(agent)}, [2]Vec{mid(6, 0), {}})
			s.runApart(40, s.allArrived(agent))
			equal(t, "events", [2]int{len(*crossings), len(*touches)}, [2]int{2, 0})
			equal(t, "event", (*crossings)[1], systems.Crossing{Entity: agent, From: cell(2, 0), To: cell(6, 0), Done: true})
		}
	})
}

func TestACrossingIsCalledOffWhenItsLinkShuts(t *testing.T) {
	eachKindOfNavigator(t, func(t *testing.T, create func(stage, Vec, NavigatorData) donburi.Entity) {
		s := stageOn(t, drawn(t, "..#.."))
		link := search.Link{From: cell(1, 0), To: cell(3, 0), Ticks: 20}
		must(t, s.SetLink(link))
		agent := create(s, mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
		crossings := collect[systems.Crossing](s, "crossings")
		s.run(12)
		link.Shut = true
		must(t, s.SetLink(link))
		s.run(60)
		equal(t, "last event", (*crossings)[len(*crossings)-1], systems.Crossing{Entity: agent, From: cell(1, 0), To: cell(1, 0), Done: true})
		equal(t, "place", *s.at(agent), mid(1, 0))
		link.Shut = false
		must(t, s.SetLink(link))
		s.runApart(60, s.allArrived(agent))
	})
}

func TestUnitsThatMeetOnStairsAllGetThrough(t *testing.T) {
	for variant := range 16 {
		s := stageOn(t, drawn(t, "......#....../......#....../......#....../......#....../......#......"))
		must(t, s.SetLink(search.Link{From: cell(5, 2), To: cell(7, 2), Ticks: 1 + variant}))
		must(t, s.SetLink(search.Link{From: cell(7, 2), To: cell(5, 2), Ticks: 3}))
		var units []donburi.Entity
		for i := range 1 + variant/2 {
			x, y, nav := i/5, (i+2)%5, NavigatorData{Speed: unitSpeeds[(i+variant)%4], Diagonal: variant%3 == 0}
			nav.Goal = To(cell(12-x, y))
			units = append(units, s.unit(mid(x, y), nav))
			nav.Goal, nav.Team = To(cell(x, y)), uint8(1+variant%2*(1-min(variant/2, 1)))
			units = append(units, s.unit(mid(12-x, y), nav))
		}
		s.runApart(1500, s.allArrived(units...))
	}
}

func TestAFriendOnTheFarEndMakesWayAndAnEnemyIsWaitedFor(t *testing.T) {
	for team := uint8(1); team <= 2; team++ {
		s := stageOn(t, drawn(t, "..#../..#.."))
		must(t, s.SetLink(search.Link{From: cell(1, 0), To: cell(3, 0), Ticks: 5}))
		other := s.unit(mid(3, 0), NavigatorData{Speed: One / 8, Team: team})
		agent := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
		s.runApart(200, nil)
		equal(t, "arrived", s.route(agent).Arrived, team == 1)
		equal(t, "the other's place", *s.at(other), mid(3, 0))
		s.Remove(other)
		s.runApart(50, s.allArrived(agent))
	}
}

func TestBlastsAndDangerUseNoLinksAndIgnoreExits(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "...#..."), DangerLayers: rocks})
	must(t, s.SetLink(search.Link{From: cell(1, 0), To: cell(5, 0)}))
	s.SetExits(0, 0, search.West)
	s.rock(mid(0, 0), Vec{}, One/4)
	near, far := s.snack(2, 0), s.snack(5, 0)
	hits := collect[systems.BlastHit](s, "hits")
	s.Explode(mid(1, 0), ExplosiveData{Radius: 6, Spares: rocks})
	s.run(10)
	equal(t, "hits", len(*hits) == 1 && (*hits)[0].Entity == near && s.Alive(far), true)
	equal(t, "danger", [2]int{s.Danger().Distance(2, 0), s.Danger().Distance(5, 0)}, [2]int{2, search.Unreached})
}

// rework makes one random edit of terrain, walls, lanes, links or classes.
func (d dice) rework(s stage, classes map[uint8]systems.Class) {
	c, to := d.cell(), d.cell()
	switch links := slices.Collect(s.Map().Links()); d.IntN(7) {
	case 0:
		s.SetWall(c.X, c.Y, d.IntN(2) == 0 && len(s.Occupants(nil, c.X, c.Y)) == 0)
	case 1, 2:
		s.SetCost(c.X, c.Y, []uint8{1, 2, mud, water}[d.IntN(4)])
	case 3:
		s.SetExits(c.X, c.Y, search.Sides(d.IntN(16)|d.IntN(16)))
	case 4:
		if c != to {
			must(s.t, s.SetLink(search.Link{From: c, To: to, Cost: d.IntN(6), Only: uint32(d.IntN(2)), Ticks: d.IntN(5)}))
		}
	case 5:
		if len(links) > 0 {
			link := links[d.IntN(len(links))]
			link.Shut, link.Cost = d.IntN(2) == 0, d.IntN(9)
			if must(s.t, s.SetLink(link)); d.IntN(3) == 0 {
				s.RemoveLink(link.From, link.To)
			}
		}
	default:
		class := classes[infantry]
		class.Costs[[]uint8{2, mud, water}[d.IntN(3)]], class.Tags = []int{search.Forbidden, 1, 3, 7}[d.IntN(4)], uint32(d.IntN(2))
		class.IgnoreWalls = d.IntN(8) == 0
		classes[infantry] = class
		must(s.t, s.SetClass(infantry, class))
	}
}

// plainCost is Dijkstra over an explicit graph, for an agent one cell wide. It is -1 where there is no way.
func plainCost(level *search.Grid, class search.Class, diagonal bool, from search.Cell, goals ...search.Cell) search.Cost {
	price := func(c search.Cell) search.Cost {
		terrain := level.Terrain(c.X, c.Y)
		cost, listed := class.Costs[terrain]
		if !listed {
			cost = cmp.Or(class.Others, int(terrain))
		}
		if _, on := level.Wrap(c); !on || level.Blocked(c.X, c.Y) && !class.IgnoreWalls {
			return search.Forbidden
		}
		return search.Cost(cost)
	}
	best, open := map[search.Cell]search.Cost{from: 0}, []search.Cell{from}
	for len(open) > 0 {
		c := slices.MinFunc(open, func(a, b search.Cell) int { return cmp.Compare(best[a], best[b]) })
		if slices.Contains(goals, c) {
			return best[c]
		}
		open = slices.DeleteFunc(open, func(other search.Cell) bool { return other == c })
		reach := func(to search.Cell, cost search.Cost) {
			if known, ok := best[to]; price(to) >= 0 && (!ok || best[c]+cost < known) {
				best[to], open = best[c]+cost, append(open, to)
			}
		}
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			sides := []search.Sides{search.West, 0, search.East}[dx+1] | []search.Sides{search.North, 0, search.South}[dy+1]
			to, _ := level.Wrap(cell(c.X+dx, c.Y+dy))
			switch {
			case sides == 0 || sides&^level.Exits(c.X, c.Y) != 0 && !class.IgnoreExits:
			case dx == 0 || dy == 0:
				reach(to, search.Straight*price(to))
			case diagonal && price(cell(c.X+dx, c.Y)) >= 0 && price(cell(c.X, c.Y+dy)) >= 0:
				reach(to, search.Diagonal*price(to))
			}
		}
		for link := range level.Links() {
			if link.From == c && !link.Shut && (link.Only == 0 || link.Only&class.Tags != 0) {
				reach(link.To, search.Cost(link.Cost)*search.Straight)
			}
		}
	}
	return -1
}

func TestRoutesAreThoseOfAPlainDijkstraThroughAnyEdits(t *testing.T) {
	for seed := range seeds(40) {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 3)), blank(t, 7+seed%5, 6+seed%7, search.Topology(seed%2))}
		for range 25 {
			c := d.cell()
			d.level.SetBlocked(c.X, c.Y, true)
		}
		s, classes := classedStage(t, d.level), someClasses()
		sets := map[donburi.Entity][]search.Cell{}
		for i := range 6 {
			goals := []search.Cell{d.cell(), d.cell()}[:1+i%2]
			nav := NavigatorData{Goal: s.GoalSet(goals...), Speed: d.upTo(One / 8), Class: []uint8{0, infantry, fliers}[i%3], Diagonal: d.IntN(2) == 0}
			if len(goals) == 1 {
				nav.Goal = To(goals[0])
			}
			sets[s.navigator(Center(d.cell()), nav)] = goals
		}
		s.system("edits", systems.Input, func(*systems.Engine) { d.rework(s, classes) })
		must(t, s.Add(systems.System{Name: "check", After: systems.PathingSystem, Run: func(e *systems.Engine) {
			for entity, nav := range systems.All(e, Navigator) {
				route, here := s.route(entity), e.AppendRoute(nil, entity)[0]
				if e.ClassGrid(nav.Class, 0).Blocked(here.X, here.Y) || route.Reason == systems.Covered {
					continue
				}
				got := route.Cost
				if route.Status != search.Found {
					got = -1
				}
				if want := plainCost(e.Map(), classes[nav.Class].Class, nav.Diagonal, here, sets[entity]...); got != want {
					t.Fatalf("seed %d, tick %d: class %d has %+v by %v, and Dijkstra %.2f\n%v", seed, e.Ticks(), nav.Class, route, e.AppendRoute(nil, entity), want.Float64(), e.Map())
				}
			}
		}}))
		s.run(80)
	}
}

func TestUnitsNeverOverlapAmongClassesLanesAndLinks(t *testing.T) {
	t.Parallel()
	for seed := range seeds(30) {
		d := roll(t, seed, 12)
		s, classes := classedStage(t, d.level), someClasses()
		units := d.army(s, min(d.level.OpenCells()/5, 40), 2, 2)
		for _, unit := range units {
			s.orders(unit).Class = []uint8{0, infantry, fliers}[d.IntN(3)]
		}
		crossings := collect[systems.Crossing](s, "crossings")
		s.system("turmoil", systems.Input, func(*systems.Engine) {
			if d.rework(s, classes); len(units) > 0 {
				d.meddle(s, units)
			}
		})
		s.runApart(300, nil)
		onLink := map[donburi.Entity]bool{}
		for _, c := range *crossings {
			equal(t, fmt.Sprint("seed ", seed, ": it was on a link"), onLink[c.Entity], c.Done)
			onLink[c.Entity] = !c.Done
		}
	}
}

func TestAGroupOfBoatsAndInfantryGoesEachToItsOwnGround(t *testing.T) {
	s := classedStage(t, drawn(t, "............/............/999999999999/999999999999"))
	var units []donburi.Entity
	for i := range 8 {
		units = append(units, s.unit(mid(i%2, i/2), NavigatorData{Speed: One / 4, Class: uint8(infantry + i/4)}))
	}
	s.SendGroup(units, systems.GroupOrder{To: cell(9, 0)})
	s.runApart(200, s.allArrived(units...))
	for i, unit := range units {
		c := s.at(unit).Cell()
		equal(t, "near, and on water", [2]bool{c.X > 6, c.Y >= 2}, [2]bool{true, i >= 4})
	}
}

func TestEightClassesAddAtMostFourBytesACellEach(t *testing.T) {
	const side = 1024
	held := func(classes int) int {
		s := field(t, side, side)
		s.SetCost(9, 9, 2)
		must(t, s.SetLink(search.Link{To: cell(5, 5)}))
		for class := range classes + 1 {
			if class > 0 {
				must(t, s.SetClass(uint8(class), systems.Class{Class: search.Class{Costs: map[uint8]int{2: search.Forbidden, 3: class}}}))
			}
			s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(20, 20)), Speed: One / 4, Class: uint8(class)})
		}
		s.run(2)
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		runtime.KeepAlive(s.Engine)
		return int(stats.HeapAlloc)
	}
	each := float64(held(8)-held(0)) / 8 / side / side
	if t.Logf("%.2f bytes a cell", each); each > 4 {
		t.Error("that is too many")
	}
}
