package systems_test

import (
	"context"
	"fmt"
	"runtime/pprof"
	"strings"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

func (s stage) systemsOn() string {
	var names []string
	for _, timing := range s.Timings(nil) {
		names = append(names, timing.Name)
	}
	return strings.Join(names[:len(names)-1], " ")
}

func TestASystemsNeedsComeOnWithIt(t *testing.T) {
	only := func(names ...string) stage {
		return newStage(t, systems.Config{Map: drawn(t, "......"), Only: append([]string{}, names...)})
	}
	equal(t, "for crowds", only(systems.CrowdsSystem).systemsOn(), "occupancy flows crowds")
	equal(t, "for none", only().systemsOn(), "")

	s := only(systems.CollisionSystem, systems.MovementSystem)
	s.body(mid(0, 0), Vec{X: One}, BodyData{Shape: Circle(One / 4), Collides: rocks})
	s.rock(mid(1, 0), Vec{}, One/4)
	s.Tick()
	equal(t, "collisions", len(systems.Events[systems.Collision](s.Engine)), 1)

	s = only()
	must(t, s.Enable(systems.FlowsSystem, false))
	must(t, s.Enable(systems.CrowdsSystem, true))
	equal(t, "with flows held off", s.systemsOn(), "occupancy crowds")
	must(t, s.Enable(systems.FlowsSystem, true))
	equal(t, "and let go", s.systemsOn(), "occupancy flows crowds")
}

func TestCallingEveryOriginalChangesNothing(t *testing.T) {
	for seed := range seeds(12) {
		var hashes [2]uint64
		for wrapped := range hashes {
			d := roll(t, seed, 6)
			s := stageOn(t, d.level)
			turmoil(s, d, true)
			s.follower(d.place(), FollowerData{Goal: ToNearest(food), Speed: One / 4})
			s.Explode(d.place(), ExplosiveData{Radius: 5, TicksPerRing: 3})
			for _, name := range strings.Fields(s.systemsOn()) {
				for range 2 * wrapped {
					must(t, s.Around(name, func(e *systems.Engine, original func(*systems.Engine)) { original(e) }))
				}
			}
			s.run(80)
			hashes[wrapped] = s.Hash()
		}
		equal(t, fmt.Sprint("hash for seed ", seed), hashes[1], hashes[0])
	}
}

func TestTheOriginalRunsAsOftenAsItIsCalled(t *testing.T) {
	for calls := range 3 {
		s := field(t, 20, 3)
		rock := s.rock(mid(0, 0), Vec{X: One / 2}, One/4)
		walker := s.navigator(mid(0, 2), NavigatorData{Goal: To(cell(19, 2)), Speed: One / 2})
		must(t, s.Around(systems.MovementSystem, func(e *systems.Engine, original func(*systems.Engine)) {
			for range calls {
				original(e)
			}
		}))
		s.run(8)
		equal(t, "places", [2]Vec{*s.at(rock), *s.at(walker)}, [2]Vec{mid(4*calls, 0), mid(4*calls, 2)})
	}
}

func TestTheOriginalSeesWhatWasDoneAroundIt(t *testing.T) {
	s := field(t, 9, 3)
	rock := s.rock(mid(4, 2), Vec{}, 0)
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0))})
	var order string
	for _, name := range []string{"inner", "outer"} {
		must(t, s.Around(systems.PathingSystem, func(e *systems.Engine, original func(*systems.Engine)) {
			order += name + " "
			*s.at(rock) = mid(4, 0)
			original(e)
			*s.at(rock) = mid(4, 1)
		}))
	}
	s.Tick()
	equal(t, "order", order, "outer inner ")
	equal(t, "steps round the rock", s.route(walker).Steps, 10)
	equal(t, "where it was left", s.At(4, 1).Obstacles, rocks)
	contains(t, fmt.Sprint(s.Around("pathng", nil)), `"pathng"`, "pathing")
	contains(t, fmt.Sprint(s.Around(systems.PathingSystem, nil)), "nil")
}

// goroutineLabels returns a profile that lists the pprof labels of every goroutine.
func goroutineLabels(t *testing.T) string {
	t.Helper()
	var profile strings.Builder
	must(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	return profile.String()
}

func TestTickContextKeepsTheCallersLabels(t *testing.T) {
	s := field(t, 4, 4)
	defer pprof.SetGoroutineLabels(context.Background())
	for _, room := range []string{"cellar", "attic"} {
		ctx := pprof.WithLabels(t.Context(), pprof.Labels("room", room))
		s.TickContext(ctx)
		equal(t, "allocations", testing.AllocsPerRun(5, func() { s.TickContext(ctx) }), 0)

		var during string
		s.system(room, systems.Decide, func(*systems.Engine) { during = goroutineLabels(t) })
		s.TickContext(ctx)
		contains(t, during, fmt.Sprintf(`{"room":%q, "system":%[1]q}`, room))
		contains(t, goroutineLabels(t), fmt.Sprintf(`{"room":%q}`, room))
		must(t, s.Enable(room, false))
	}
	s.system("fault", systems.Move, func(*systems.Engine) { panic("fault") })
	contains(t, panicOf(func() { s.TickContext(pprof.WithLabels(t.Context(), pprof.Labels("room", "hall"))) }), "fault")
	contains(t, goroutineLabels(t), `{"room":"hall"}`)

	var during string
	must(t, s.Replace("fault", func(*systems.Engine) { during = goroutineLabels(t) }))
	s.Tick()
	contains(t, during, `{"system":"fault"}`)
}
