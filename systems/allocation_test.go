package systems_test

import (
	"runtime"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAWarmTickAllocatesNothing(t *testing.T) {
	type ping struct{ at Vec }
	for topology := range search.Topology(2) {
		level := blank(t, 60, 45, topology)
		d := dice{roll(t, 3, 9).Rand, level}
		for range 200 {
			c := d.cell()
			level.SetBlocked(c.X, c.Y, true)
		}
		s := newStage(t, systems.Config{Map: level, DangerLayers: rocks, FlowEvery: 5})
		s.body(d.place(), d.vec(One/8), BodyData{Role: Target, Layer: food})
		for i := range 24 {
			s.rock(d.place(), d.vec(One/6), d.upTo(2*One))
			s.follower(d.place(), FollowerData{Goal: To(cell(i%2*30, 9)), Speed: One / 4})
			s.solidNavigator(d.place(), NavigatorData{
				Goal: ToNearest(food), Speed: One / 5, Diagonal: i%2 == 0, Partial: i%3 == 0, Horizon: i % 4 / 3 * 12,
			}, One/2+Fixed(i%8/7)*One/2)
		}
		s.system("user", systems.Input, func(e *systems.Engine) {
			for entity, nav := range systems.All(e, Navigator) {
				if d.IntN(200) == 0 {
					nav.Goal = To(d.cell())
					systems.Emit(e, ping{*s.at(entity)})
				}
			}
			for _, p := range systems.Events[ping](e) {
				e.Explode(p.at, ExplosiveData{Radius: 9, Damage: 1, TicksPerRing: 3, Debris: 2})
			}
			c := d.cell()
			e.SetWall(c.X, c.Y, d.IntN(12) == 0)
			e.SetCost(c.X, c.Y, uint8(1+int(topology)*d.IntN(3)))
		})
		s.run(120)
		var before systems.Stats
		// One run of many ticks, as AllocsPerRun rounds its average down.
		allocations := testing.AllocsPerRun(1, func() {
			before = s.Stats()
			s.run(300)
		})
		equal(t, "allocations", allocations, 0)
		after := s.Stats()
		if after.Searches == before.Searches || after.Explosions == before.Explosions || after.FlowRefreshes == before.FlowRefreshes {
			t.Errorf("too little happened: %+v, then %+v", before, after)
		}
	}
}

func TestASpawnCostsNoMoreThanCreate(t *testing.T) {
	s := stageOn(t, drawn(t, "..."))
	direct := testing.AllocsPerRun(100, func() { s.World().Remove(s.World().Create(Position, Body, Health)) })
	s.system("churn", systems.Input, func(e *systems.Engine) {
		old, _ := systems.First(e, Health)
		e.Remove(old)
		e.Spawn(systems.With(e, Position, mid(1, 0)), systems.With(e, Body, BodyData{}), systems.With(e, Health, 1))
	})
	if queued := testing.AllocsPerRun(100, s.Tick); queued > direct {
		t.Errorf("a spawn allocates %v times, and Create %v", queued, direct)
	}
}

func TestTheFirstOfAKindAllocatesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // as AllocsPerRun does, which would use the first run up
	for name, act := range map[string]func(stage){
		"blast":       func(s stage) { s.Explode(mid(9, 9), ExplosiveData{Radius: 3}) },
		"unreachable": func(s stage) { s.SetWall(254, 255, true); s.SetWall(255, 254, true) },
	} {
		s := field(t, 256, 256)
		s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(255, 255)), Speed: One / 4})
		s.run(200)
		act(s)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s.Tick()
		runtime.ReadMemStats(&after)
		if n := after.Mallocs - before.Mallocs; n > 0 {
			t.Errorf("%s: %d allocations, %d bytes", name, n, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestAWarmTickOfUnitsAllocatesNothing(t *testing.T) {
	d := dice{roll(t, 3, 9).Rand, blank(t, 40, 30, search.Torus)}
	s := classedStage(t, d.level)
	for range 90 {
		c, to := d.cell(), d.cell()
		s.SetWall(c.X, c.Y, true)
		s.SetCost(to.X, to.Y, mud)
	}
	must(t, s.SetLink(search.Link{From: cell(2, 2), To: cell(22, 17), Ticks: 3}))
	units := d.army(s, 150, 2, 2)
	crossings := 0
	s.system("orders", systems.Input, func(e *systems.Engine) {
		i := d.IntN(len(units))
		nav := s.orders(units[i])
		nav.Goal, nav.Partial, nav.Class = To(d.cell()), true, uint8(i%2*infantry)
		if i%8 == 0 {
			nav.Goal = ToEntity(units[d.IntN(len(units))], 2)
		}
		crossings += len(systems.Events[systems.Crossing](e))
	})
	s.run(400)
	pushes := s.Stats().Pushes
	equal(t, "allocations", testing.AllocsPerRun(1, func() { s.run(200) }), 0)
	equal(t, "there were pushes and crossings", s.Stats().Pushes > pushes && crossings > 0, true)
}
