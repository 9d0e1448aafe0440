package systems_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func nothing(*systems.Engine) {}

func TestSystemsRunInTheOrderAskedFor(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "."), Only: []string{systems.PathingSystem}})
	var order []string
	for _, system := range []systems.System{
		{Name: "resolve", Phase: systems.Resolve}, {Name: "decide", Phase: systems.Decide}, {Name: "input"},
		{Name: "early", Before: systems.PathingSystem}, {Name: "late", After: systems.PathingSystem}, {Name: "off"},
	} {
		system.Run = func(*systems.Engine) { order = append(order, system.Name) }
		must(t, s.Add(system))
	}
	must(t, s.Replace(systems.PathingSystem, func(*systems.Engine) { order = append(order, "pathing") }))
	must(t, s.Enable("off", false))
	s.Tick()
	const want = "input early pathing late decide resolve"
	equal(t, "order", strings.Join(order, " "), want)
	order = nil
	for _, timing := range s.Timings(nil) {
		order = append(order, timing.Name)
	}
	equal(t, "timings", strings.Join(order, " "), strings.Replace(want, "early", "occupancy early", 1)+" spawning")
}

func TestMistakesAreNamed(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	configured := func(config systems.Config) error {
		_, err := systems.New(config)
		return err
	}
	for want, err := range map[string]error{
		`already a system named "pathing"`:   s.Add(systems.System{Name: "pathing", Run: nothing}),
		`named "paths"; there are occupancy`: s.Add(systems.System{Name: "a", After: "paths", Run: nothing}),
		`both Before and After`:              s.Add(systems.System{Name: "a", Before: "pathing", After: "flows", Run: nothing}),
		`needs a Name`:                       s.Add(systems.System{Run: nothing}),
		`"a" has no Run`:                     s.Add(systems.System{Name: "a"}),
		`unknown phase 9`:                    s.Add(systems.System{Name: "a", Phase: 9, Run: nothing}),
		`named "b"`:                          s.Replace("b", nothing),
		`named "c"`:                          s.Enable("c", false),
		`named "d"`:                          configured(systems.Config{Map: s.Map(), Only: []string{"d"}}),
		`Config.Map is nil`:                  configured(systems.Config{}),
		`Config.Budget is -1`:                configured(systems.Config{Map: s.Map(), Budget: -1}),
		`the limit is 256`:                   configured(systems.Config{Map: s.Map(), Workers: 999}),
		`it holds a float64`:                 s.Register(systems.Component("speeds", donburi.NewComponentType[struct{ speeds []float64 }]())),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPanicNamesTheSystemAndTheTick(t *testing.T) {
	s := stageOn(t, drawn(t, "."))
	s.system("mines", systems.Move, func(e *systems.Engine) {
		if e.Ticks() == 7 {
			panic(io.ErrShortWrite)
		}
	})
	defer func() {
		err, _ := recover().(error)
		if !errors.Is(err, io.ErrShortWrite) {
			t.Fatalf("got %v", err)
		}
		contains(t, err.Error(), `"mines"`, "tick 7")
	}()
	s.run(10)
}

func TestMisuseInATickPanicsWithARemedy(t *testing.T) {
	for remedy, misuse := range map[string]func(*systems.Engine){
		"use Spawn":      func(e *systems.Engine) { e.Create(systems.With(e, Health, 1)) },
		"calls Tick":     func(e *systems.Engine) { e.Reset(nil, 0) },
		"its own engine": (*systems.Engine).Tick,
		"afresh":         func(e *systems.Engine) { e.Spawn(systems.Part{}) },
	} {
		s := stageOn(t, drawn(t, "."))
		s.system("misuse", systems.Input, misuse)
		contains(t, panicOf(s.Tick), remedy)
	}
}

func TestEverySystemSeesEachEventOnce(t *testing.T) {
	type ping int
	s := stageOn(t, drawn(t, "."))
	var before, self, after []ping
	s.system("before", systems.Input, func(e *systems.Engine) { before = append(before, systems.Events[ping](e)...) })
	s.system("self", systems.Decide, func(e *systems.Engine) {
		systems.Emit(e, ping(e.Ticks()))
		self = append(self, systems.Events[ping](e)...)
	})
	s.system("after", systems.Resolve, func(e *systems.Engine) { after = append(after, systems.Events[ping](e)...) })
	s.run(2)
	systems.Emit(s.Engine, ping(99))
	s.run(2)
	for name, c := range map[string][2][]ping{
		"before": {before, {0, 1, 99, 2}}, "self": {self, {0, 1, 99, 2}}, "after": {after, {0, 1, 99, 2, 3}},
		"between ticks": {systems.Events[ping](s.Engine), {3}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestAResetEngineIsAsGoodAsNew(t *testing.T) {
	play := func(s stage) uint64 {
		d := dice{s.Rand(), s.Map()}
		for range 9 {
			s.rock(d.place(), d.vec(One/4), One)
			s.navigator(d.place(), d.navigator())
			s.follower(d.place(), FollowerData{Goal: To(d.cell()), Speed: One / 4})
		}
		s.SetWall(1, 1, true)
		s.Explode(d.place(), ExplosiveData{Radius: 9, TicksPerRing: 9, Debris: 3})
		s.run(40)
		return s.Hash()
	}
	level := blank(t, 20, 30, search.Torus)
	want := play(newStage(t, systems.Config{Map: level, Seed: 5}))
	s := newStage(t, systems.Config{Map: blank(t, 64, 9, search.Bounded)})
	play(s)
	s.Reset(level, 5)
	equal(t, "on another level", play(s), want)
	s.Reset(nil, 5)
	equal(t, "on the same level", play(s), want)
	s.Reset(nil, 6)
	equal(t, "with another seed", play(s) == want, false)
}

func TestAUsersComponentJoinsTheHash(t *testing.T) {
	type cargo struct {
		name  string
		loads []int
	}
	hold := donburi.NewComponentType[cargo]()
	s := stageOn(t, drawn(t, "."))
	load := systems.Get(s.Engine, hold, s.Create(systems.With(s.Engine, hold, cargo{"ore", []int{1}})))
	changesHash := func() bool {
		before := s.Hash()
		load.loads[0]++
		return s.Hash() != before
	}
	equal(t, "before joining", changesHash(), false)
	must(t, s.Register(systems.Component("hold", hold)))
	equal(t, "after", changesHash(), true)
}

func TestPathingCatchesUpAfterBeingOff(t *testing.T) {
	s := stageOn(t, drawn(t, "S.G/..."))
	agent := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0))})
	s.Tick()
	must(t, s.Enable(systems.PathingSystem, false))
	s.SetWall(1, 0, true)
	s.run(5)
	must(t, s.Enable(systems.PathingSystem, true))
	s.Tick()
	equal(t, "steps", s.route(agent).Steps, 4)
}

func TestResetEqualsNew(t *testing.T) {
	play := func(s stage) uint64 {
		s.navigator(mid(0, 0), NavigatorData{Goal: s.GoalSet(cell(4, 4)), Speed: One / 4})
		s.run(5)
		return s.Hash()
	}
	used := field(t, 5, 5)
	used.GoalSet(cell(1, 1))
	used.Reset(nil, 0)
	equal(t, "hash", play(used), play(field(t, 5, 5)))
}

func TestAfterKeepsOrder(t *testing.T) {
	s := field(t, 1, 1)
	var order []string
	for _, name := range []string{"a", "b"} {
		must(t, s.Add(systems.System{Name: name, After: systems.CollisionSystem, Run: func(*systems.Engine) { order = append(order, name) }}))
	}
	s.run(1)
	if !slices.Equal(order, []string{"a", "b"}) {
		t.Fatal(order)
	}
}
