package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestNudgeOnTheLastTick(t *testing.T) {
	s := field(t, 5, 1)
	n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One / 4})
	s.run(8)
	equal(t, "place", *s.at(n), mid(2, 0))
	s.at(n).X += One / 16
	s.run(600)
	equal(t, "arrived", s.route(n).Arrived, true)
}

func TestChaserSteeredInDecide(t *testing.T) {
	s := field(t, 200, 3)
	n := s.navigator(mid(0, 0), NavigatorData{Speed: One / 4})
	s.system("chase", systems.Decide, func(e *systems.Engine) {
		systems.Get(e, Navigator, n).Goal = To(cell(50+e.Ticks(), 0))
	})
	s.run(100)
	if x := s.at(n).Cell().X; x < 20 {
		t.Fatalf("got to x=%d in 100 ticks at a quarter of a cell a tick", x)
	}
}

func TestBreezeInDecide(t *testing.T) {
	s := field(t, 30, 3)
	n := s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(20, 1)), Speed: One / 4})
	s.system("breeze", systems.Decide, func(*systems.Engine) { s.at(n).X++ })
	s.run(200)
	equal(t, "cell", s.at(n).Cell(), cell(20, 1))
}

func TestArrivedNavigatorIgnoresItsOwnBody(t *testing.T) {
	for _, x := range []int{0, 12} {
		s := field(t, 13, 1)
		first := s.snack(6, 0)
		s.snack(x, 0)
		n := s.solidNavigator(mid(5, 0), NavigatorData{Goal: ToNearest(food), Speed: One / 4}, One/3)
		s.run(20)
		s.Remove(first)
		s.run(1)
		if r := s.route(n); r.Status != search.Found || r.Steps != 6 {
			t.Errorf("next target at x=%d: %+v %v", x, r, s.AppendRoute(nil, n))
		}
	}
}

func TestNavigatorIsNotItsOwnTarget(t *testing.T) {
	s := field(t, 12, 1)
	s.snack(9, 0)
	n := s.snack(0, 0)
	s.Attach(n, systems.With(s.Engine, Navigator, NavigatorData{Goal: ToNearest(food), Speed: One / 4}))
	s.run(100)
	equal(t, "cell", s.at(n).Cell(), cell(9, 0))
}

func TestCorneringNeverCollides(t *testing.T) {
	for _, c := range []struct {
		shape Shape
		speed Fixed
	}{{Box(One, One), One * 3 / 10}, {Box(One*9/10, One*9/10), One * 3 / 10}, {Circle(One / 2), One * 8 / 10}, {Circle(One / 4), 3 * One / 2}} {
		s := stageOn(t, drawn(t, ".../##./##./##."))
		hits := collect[systems.Collision](s, "c")
		n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 3)), Speed: c.speed})
		s.Attach(n, systems.With(s.Engine, Body, BodyData{Shape: c.shape, Collides: AllLayers}))
		s.run(60)
		if len(*hits) > 0 {
			t.Errorf("%+v: %+v", c, *hits)
		}
	}
}

func TestSealedGoalIsNotFloodedAgain(t *testing.T) {
	// Timed plans are renewed, ten agents every eight ticks, but each is far cheaper than a flood.
	allowed := map[string]int64{"horizon": 10 * 600 / 8 * 300}
	for name, nav := range map[string]NavigatorData{"plain": {}, "partial": {Partial: true}, "horizon": {Horizon: 8}} {
		level := blank(t, 128, 128, search.Bounded)
		for i := range 21 {
			for _, c := range []search.Cell{cell(100+i, 100), cell(100+i, 120), cell(100, 100+i), cell(120, 100+i)} {
				level.SetBlocked(c.X, c.Y, true)
			}
		}
		s := newStage(t, systems.Config{Map: level})
		s.rock(mid(105, 105), Vec{X: One / 8}, One) // sealed in too
		nav.Goal, nav.Speed = To(cell(110, 110)), One/2
		for i := range 10 {
			s.navigator(mid(90, 90+i), nav)
		}
		s.run(100)
		before := s.Stats()
		s.run(600)
		if after := s.Stats(); after.Work-before.Work > allowed[name] {
			t.Errorf("%s: %d more searches, work %d then %d more", name, after.Searches-before.Searches, before.Work, after.Work-before.Work)
		}
	}
}

func TestMotionStops(t *testing.T) {
	s := field(t, 50, 1)
	f := s.follower(mid(0, 0), FollowerData{Goal: To(cell(49, 0)), Speed: One / 4})
	n := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(49, 0)), Speed: One / 4})
	s.run(3)
	s.Detach(f, Follower)
	must(t, s.Enable(systems.PathingSystem, false))
	s.run(20)
	if s.Motion(f) != (Vec{}) || s.Motion(n).X > One/4 {
		t.Fatalf("former follower %v; navigator with pathing off %.2f cells", s.Motion(f), s.Motion(n).X.Float64())
	}
}

func TestWideRouteWithASmallBodyLeavesACorner(t *testing.T) {
	s := field(t, 8, 8)
	n := s.navigator(mid(7, 7), NavigatorData{Goal: To(cell(1, 1)), Speed: One / 4, Size: 2})
	s.Attach(n, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 2), StoppedBy: Walls}))
	s.run(600)
	equal(t, "cell", s.at(n).Cell(), cell(2, 2))
}

// Anything goes for a while; then the map is cleared of moving things, and everyone who can arrive must, unless other bodies hold it up.
func TestAfterChaosEveryoneWhoCanArriveDoes(t *testing.T) {
	t.Parallel()
	failures := 0
	// The first three have wide agents squeezing out between walls.
	cases := []int{733, 1387, 1560}
	for seed := range seeds(80) {
		cases = append(cases, seed)
	}
	for _, seed := range cases {
		if failures >= 8 {
			return
		}
		var hashes [2]uint64
		for run, workers := range []int{1, 3} {
			d := roll(t, seed, 8)
			s := newStage(t, systems.Config{Map: d.level, Workers: workers, Budget: d.IntN(2) * 300, DangerLayers: rocks})
			var navs, junk []donburi.Entity
			newNav := func() NavigatorData {
				return NavigatorData{Goal: To(d.cell()), Speed: One/8 + d.upTo(One), Size: d.IntN(5) / 2, Horizon: d.IntN(3) / 2 * (1 + d.IntN(12)), Diagonal: d.IntN(2) == 0, Partial: d.IntN(2) == 0}
			}
			for range 5 {
				n := s.navigator(d.place(), newNav())
				if d.IntN(2) == 0 {
					s.Attach(n, systems.With(s.Engine, Body, BodyData{Shape: d.shape(One), Layer: walkers, StoppedBy: Layers(d.IntN(2))}))
				}
				navs = append(navs, n)
				junk = append(junk, s.rock(d.place(), d.vec(One/4), d.upTo(One)), s.follower(d.place(), FollowerData{Goal: To(d.cell()), Speed: One / 2}))
			}
			busy, stalls := true, collect[systems.Stall](s, "stalls")
			s.system("chaos", systems.Phase(d.IntN(5)), func(e *systems.Engine) {
				if !busy {
					return
				}
				c, n := d.cell(), navs[d.IntN(len(navs))]
				switch d.IntN(12) {
				case 0, 1:
					e.SetWall(c.X, c.Y, d.IntN(3) == 0)
				case 2:
					e.SetCost(c.X, c.Y, uint8(d.IntN(4)))
				case 3:
					*systems.Get(e, Navigator, n) = newNav()
				case 4:
					*s.at(n) = d.place()
				case 5:
					e.Explode(d.place(), ExplosiveData{Radius: 3, Debris: 1})
				case 6:
					systems.Get(e, Navigator, n).Goal = To(c)
				}
			})
			message := panicOf(func() {
				s.run(100)
				busy = false
				for _, j := range junk {
					s.Remove(j)
				}
				hashes[run] = s.Hash()
				if run == 0 {
					s.run(1200)
				}
			})
			if message != "" {
				failures++
				t.Errorf("seed %d: %s", seed, message)
				break
			}
			for _, n := range navs {
				r, ok := s.Route(n)
				nav := systems.Get(s.Engine, Navigator, n)
				onGoal := func(other donburi.Entity) bool { return other != n && s.at(other).Cell() == nav.Goal.Cell }
				excused := slices.Contains(*stalls, systems.Stall{Entity: n, Cause: systems.HeldUp}) ||
					slices.Contains(*stalls, systems.Stall{Entity: n, Cause: systems.GoalTaken}) && slices.ContainsFunc(navs, onGoal)
				if run == 0 && (!ok || r.Status == search.Found && !r.Arrived && !excused) {
					failures++
					t.Errorf("seed %d %dx%d topo %d: stuck at %v %v %+v %+v body %+v route %v", seed, d.level.Width(), d.level.Height(), d.level.Topology(), s.at(n).Cell(), *s.at(n), r, *nav, systems.Get(s.Engine, Body, n), s.AppendRoute(nil, n))
					for _, o := range navs {
						if r, _ := s.Route(o); o != n && s.Delta(*s.at(n), *s.at(o)).Length() < 5*One {
							t.Logf("   near: %v %+v %+v %v", s.at(o).Cell(), r, *systems.Get(s.Engine, Navigator, o), s.AppendRoute(nil, o))
						}
					}
				}
			}
		}
		if hashes[0] != hashes[1] {
			failures++
			t.Errorf("seed %d: workers change the hash", seed)
		}
	}
}
