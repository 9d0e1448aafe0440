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

func (d dice) navigator() NavigatorData {
	nav := NavigatorData{
		Goal: To(d.cell()), Speed: d.upTo(One) * Fixed(d.IntN(3)) / 4, Size: []int{1, 1, 1, 2, 3}[d.IntN(5)],
		Diagonal: d.IntN(2) == 0, Partial: d.IntN(3) == 0, Ignores: []Layers{0, 0, rocks, Walls}[d.IntN(4)],
	}
	if d.IntN(4) == 0 {
		nav.Goal = ToNearest(food)
	}
	return nav
}

// turmoil fills a stage with navigators and keeps changing everything that a route depends on.
func turmoil(s stage, d dice, costs bool) {
	var agents, targets []donburi.Entity
	for range 6 {
		agents = append(agents, s.navigator(d.place(), d.navigator()))
	}
	for range d.IntN(4) {
		s.rock(d.place(), d.vec(One/4), d.upTo(One))
		targets = append(targets, s.body(d.place(), Vec{}, BodyData{Role: Target, Layer: food, Shape: d.shape(One)}))
	}
	s.system("turmoil", systems.Phase(d.IntN(2))*systems.Resolve, func(e *systems.Engine) {
		switch c, agent, what := d.cell(), agents[d.IntN(len(agents))], d.IntN(24); {
		case what < 10:
			e.SetWall(c.X, c.Y, what < 3)
		case what < 16 && costs:
			e.SetCost(c.X, c.Y, []uint8{1, 1, 2, 3, 9, 1, 4, 0}[d.IntN(7+e.Ticks()/100%2)])
		case what == 16:
			*systems.Get(e, Navigator, agent) = d.navigator()
		case what == 17:
			*s.at(agent) = d.place()
		case what == 18 && len(targets) > 0:
			*s.at(targets[d.IntN(len(targets))]) = d.place()
		}
	})
}

func auditRoutes(s stage, seed int, fresh bool) {
	var auditor audit.Auditor
	must(s.t, s.Add(systems.System{Name: "audit", After: systems.PathingSystem, Run: func(e *systems.Engine) {
		if err := auditor.Routes(e, fresh); err != nil {
			s.t.Fatalf("seed %d, tick %d, %v: %v", seed, e.Ticks(), e.Map().Topology(), err)
		}
	}}))
}

func TestEveryCachedRouteIsAsShortAsAFreshSearch(t *testing.T) {
	t.Parallel()
	var total systems.Stats
	for seed := range seeds(120) {
		d := roll(t, seed, 4+seed%8)
		s := stageOn(t, d.level)
		turmoil(s, d, seed%2 == 0)
		auditRoutes(s, seed, true)
		s.run(150)
		total.CacheHits += s.Stats().CacheHits
		for reason, n := range s.Stats().ByReason {
			total.ByReason[reason] += n
			total.Searches += n
		}
	}
	for reason := systems.GoalChanged; reason <= systems.Opened; reason++ {
		if total.ByReason[reason] == 0 && reason != systems.ForecastChanged {
			t.Errorf("no search was for the reason %v", reason)
		}
	}
	if total.CacheHits < 5*total.Searches {
		t.Errorf("%d cache hits to %d searches", total.CacheHits, total.Searches)
	}
}

func TestABudgetNeverLetsAnAgentStepIntoABlockedCell(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 6)
		s := newStage(t, systems.Config{Map: d.level, Budget: 20})
		turmoil(s, d, false)
		auditRoutes(s, seed, false)
		// Where each agent that has solid ground under it stood, and the grid, when Decide ran.
		stood, grids := map[donburi.Entity]search.Cell{}, map[Layers]*search.Grid{}
		s.system("before", systems.Decide, func(e *systems.Engine) {
			clear(stood)
			for entity, nav := range systems.All(e, Navigator) {
				grids[nav.Ignores] = e.Grid(nav.Ignores).Clone()
				if c := s.at(entity).Cell(); nav.Size == 1 && !grids[nav.Ignores].Blocked(c.X, c.Y) {
					stood[entity] = c
				}
			}
		})
		s.system("after", systems.Move, func(e *systems.Engine) {
			for entity := range stood {
				if c := s.at(entity).Cell(); grids[systems.Get(e, Navigator, entity).Ignores].Blocked(c.X, c.Y) {
					t.Fatalf("seed %d, tick %d: stepped from %v into %v", seed, e.Ticks(), stood[entity], c)
				}
			}
		})
		s.run(200)
	}
}

func TestAChangeIsNoticedOnThatTick(t *testing.T) {
	for _, c := range []struct {
		name, rows string
		goal       search.Cell
		diagonal   bool
		change     func(stage)
		status     search.Status
		cost       search.Cost
		reason     systems.Reason
	}{
		{"distant block", "................................................................", cell(63, 0), false,
			func(s stage) { s.SetWall(60, 0, true) }, search.Unreachable, 0, systems.Blocked},
		{"removal", "S#G", cell(2, 0), false, func(s stage) { s.SetWall(1, 0, false) }, search.Found, 2 * search.Straight, systems.Opened},
		{"opened corner", "S#/.G", cell(1, 1), true, func(s stage) { s.SetWall(1, 0, false) }, search.Found, search.Diagonal, systems.Improvable},
		{"closed corner", "S./.G", cell(1, 1), true, func(s stage) { s.SetWall(1, 0, true) }, search.Found, 2 * search.Straight, systems.Blocked},
		{"cost rises", "S.G/...", cell(2, 0), false, func(s stage) { s.SetCost(1, 0, 9) }, search.Found, 4 * search.Straight, systems.Dearer},
		{"cost falls", "S9G/...", cell(2, 0), false, func(s stage) { s.SetCost(1, 0, 2) }, search.Found, 3 * search.Straight, systems.Improvable},
		{"goal covered", "S.G", cell(2, 0), false, func(s stage) { s.rock(mid(2, 0), Vec{}, 0) }, search.GoalBlocked, 0, systems.Blocked},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := stageOn(t, drawn(t, c.rows))
			agent := s.navigator(mid(0, 0), NavigatorData{Goal: To(c.goal), Diagonal: c.diagonal})
			s.run(2)
			c.change(s)
			s.Tick()
			got := s.route(agent)
			equal(t, "route", got, systems.Route{Status: c.status, Cost: c.cost, Reason: c.reason, Tick: 2, Steps: got.Steps})
			equal(t, "searches", s.Stats().Searches, 2)
			equal(t, "cache hits", s.Stats().CacheHits, 1)
		})
	}
}

func TestAChangeThatCannotAffectARouteCausesNoSearch(t *testing.T) {
	s := stageOn(t, drawn(t, ""+
		"S...#...G......./"+
		"................/"+
		"................/"+
		"..............#./"+
		"................"))
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4})
	s.navigator(mid(0, 2), NavigatorData{Goal: ToNearest(food)})
	s.solidNavigator(mid(15, 4), NavigatorData{Goal: To(cell(11, 4)), Speed: One / 4}, One/2)
	s.body(mid(2, 2), Vec{}, BodyData{Role: Target, Layer: food})
	s.run(10)
	for i, change := range []func(){
		func() { s.SetWall(3, 4, true) },
		func() { s.SetWall(0, 0, true) }, // behind the walker
		func() { s.SetWall(14, 3, false) },
		func() { s.SetCost(5, 3, 9) },
		func() { s.SetWall(7, 1, true); s.SetWall(7, 1, false) },
		func() { s.body(mid(12, 1), Vec{}, BodyData{Role: Target, Layer: food}) },
		func() { s.body(mid(8, 0), Vec{}, BodyData{Role: Passive}) },
	} {
		change()
		s.run(2)
		if s.Stats().Searches != 3 {
			t.Fatalf("change %d: %+v", i, s.Stats())
		}
	}
}

func TestImprovementsAreRationed(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "S#G/...")})
	agent := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0))})
	s.Tick()
	s.SetWall(1, 0, false)
	s.run(29)
	equal(t, "steps before tick 30", s.route(agent).Steps, 4)
	s.Tick()
	equal(t, "steps after", s.route(agent).Steps, 2)
}

func TestASealedGoalIsFloodedOnce(t *testing.T) {
	level := blank(t, 256, 256, search.Bounded)
	for i := range 9 {
		level.SetBlocked(127+i%3, 127+i/3, i != 4)
	}
	s := newStage(t, systems.Config{Map: level, Budget: systems.Unlimited})
	d := dice{roll(t, 1, 9).Rand, level}
	for i := range 100 {
		s.navigator(mid(2*i, 3), NavigatorData{Goal: To(cell(128, 128)), Speed: One / 8})
		s.rock(mid(2*i+9, 60+d.IntN(130)), d.vec(One/16), d.upTo(2*One))
	}
	s.run(600)
	equal(t, "searches while sealed", s.Stats().Searches, 1)
	for rock := range systems.All(s.Engine, Body) {
		s.Remove(rock)
	}
	s.SetWall(128, 127, false)
	s.Tick()
	equal(t, "searches once open", s.Stats().ByReason[systems.Opened], 100)
}

func TestAWideAgentNeedsAWideDoor(t *testing.T) {
	for rows, want := range map[string]search.Status{
		"...#.../......./......./...#.../...#...": search.Unreachable,
		"...#.../......./......./......./...#...": search.Found,
	} {
		s := stageOn(t, drawn(t, rows))
		agent := s.solidNavigator(mid(1, 2), NavigatorData{Goal: To(cell(5, 2))}, 3*One/2)
		s.Tick()
		equal(t, rows, s.route(agent).Status, want)
	}
}

func TestAnAgentOnItsRouteNeverCollides(t *testing.T) {
	arrived := 0
	for seed := range seeds(150) {
		d := roll(t, seed, 40)
		s := stageOn(t, d.level)
		for range 3 {
			s.body(d.place(), Vec{}, BodyData{Shape: d.shape(One)})
		}
		s.Tick()
		radius := []Fixed{One / 2, One, 3 * One / 2, d.upTo(2 * One)}[d.IntN(4)]
		size, start := max(1, (2*radius+One-1).Floor()), d.cell()
		if !s.Grid(0).Fits(start.X, start.Y, size) {
			continue
		}
		shift := One / 2 * Fixed(1-size%2)
		nav := NavigatorData{Goal: To(d.cell()), Speed: One/8 + d.upTo(One/4), Diagonal: seed%2 == 0, Partial: true}
		agent := s.solidNavigator(s.Wrap(Center(start).Add(Vec{X: shift, Y: shift})), nav, radius)
		collisions := collect[systems.Collision](s, "collisions")
		s.run(40)
		systems.Get(s.Engine, Navigator, agent).Goal = To(d.cell()) // in mid-step
		s.run(700)
		if len(*collisions) > 0 {
			t.Fatalf("seed %d, radius %v: %+v", seed, radius.Float64(), (*collisions)[0])
		}
		equal(t, "steps left", s.route(agent).Steps, 0)
		if s.route(agent).Arrived {
			arrived++
		}
	}
	if arrived < share(20) {
		t.Errorf("only %d agents had a way to go", arrived)
	}
}

func TestACoveredNavigatorLeavesByTheNearestFreeCell(t *testing.T) {
	s := stageOn(t, blank(t, 12, 9, search.Bounded))
	agent := s.navigator(mid(4, 4), NavigatorData{Goal: To(cell(11, 4)), Speed: One / 4})
	arrivals := collect[systems.Arrival](s, "arrivals")
	s.Tick()
	s.body(mid(5, 4), Vec{}, BodyData{Shape: Box(5*One, 7*One)})
	s.Tick()
	equal(t, "reason", s.route(agent).Reason, systems.Covered)
	equal(t, "first free cell", slices.Index(s.AppendRoute(nil, agent), cell(2, 4)), 2)
	s.run(120)
	equal(t, "place", *s.at(agent), mid(11, 4))
	equal(t, "arrivals", len(*arrivals), 1)
	equal(t, "searches", s.Stats().Searches, 2)
}

func TestAGoalSetLeadsToItsNearestCell(t *testing.T) {
	s := stageOn(t, drawn(t, ".#S..../......."))
	goal := s.GoalSet(cell(0, 0), cell(5, 0))
	equal(t, "the same set", s.GoalSet(cell(0, 0), cell(5, 0)), goal)
	agent := s.navigator(mid(2, 0), NavigatorData{Goal: goal, Speed: One})
	s.run(5)
	equal(t, "place", *s.at(agent), mid(5, 0))
}

func TestAnAgentOffTheMapWaitsToBePutOnIt(t *testing.T) {
	s := stageOn(t, drawn(t, "..."))
	lost := s.navigator(mid(-4, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One})
	astray := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(9, 0)), Speed: One})
	s.run(5)
	equal(t, "off the map", s.route(lost).Status, search.OutOfBounds)
	equal(t, "goal off the map", s.route(astray).Status, search.OutOfBounds)
	equal(t, "searches", s.Stats().Searches, 2)
	*s.at(lost) = mid(0, 0)
	s.run(3)
	equal(t, "arrived", s.route(lost).Arrived, true)
}

func TestTheQueueIsFairAndKeepsToTheBudget(t *testing.T) {
	const budget, ticks = 400, 400
	s := newStage(t, systems.Config{Map: blank(t, 64, 64, search.Bounded), Budget: budget})
	var agents []donburi.Entity
	for i := range 60 {
		agents = append(agents, s.navigator(mid(i, 0), NavigatorData{Goal: To(cell(63-i, 63))}))
	}
	s.run(100)
	// Half of them now pester the queue on every tick. The rest need one search, in no hurry.
	s.system("pester", systems.Input, func(e *systems.Engine) {
		for _, agent := range agents[:30] {
			systems.Get(e, Navigator, agent).Goal = To(cell(e.Ticks()%64, 63))
		}
	})
	for x := range 64 {
		s.SetCost(x, 30, 2)
	}
	s.Tick()
	equal(t, "the last is waiting", s.route(agents[59]).Waiting, true)
	before := s.Stats()
	for s.route(agents[59]).Waiting && s.Ticks() < 100*ticks {
		s.Tick()
	}
	stats := s.Stats()
	if searches := stats.Searches - before.Searches; s.route(agents[59]).Waiting || searches > 4*30 {
		t.Errorf("the last waited through %d searches", searches)
	}
	const largestSearch = 64 * 64 * 8
	if allowed := int64(budget * s.Ticks()); stats.Work > allowed+largestSearch {
		t.Errorf("did %d work on a budget of %d", stats.Work, allowed)
	}
	if stats.LongestWait == 0 {
		t.Error("nobody waited")
	}
}

func TestTheStateIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	for seed := range seeds(24) {
		play := func(workers int) (uint64, systems.Stats) {
			d := roll(t, seed, 5)
			s := newStage(t, systems.Config{Map: d.level, Workers: workers, Budget: seed % 3 * 300, FlowEvery: seed % 4})
			turmoil(s, d, seed%2 == 0)
			for i := range 40 {
				nav := d.navigator()
				nav.Horizon = i % 5 / 4 * 6
				s.navigator(d.place(), nav)
				s.follower(d.place(), FollowerData{Goal: To(cell(0, i%3)), Speed: One / 4})
			}
			s.run(60)
			return s.Hash(), s.Stats()
		}
		hash, stats := play(1)
		for _, workers := range []int{2, 5} {
			otherHash, otherStats := play(workers)
			equal(t, "stats", otherStats, stats)
			equal(t, "hash", otherHash, hash)
		}
	}
}
