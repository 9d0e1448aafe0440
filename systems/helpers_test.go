package systems_test

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	rocks = FirstLayer << iota
	walkers
	food
)

// stage is an engine with shorthands for setting a scene.
type stage struct {
	*systems.Engine
	t testing.TB
}

// drawn makes a bounded map from rows separated by slashes.
func drawn(t testing.TB, rows string) *search.Grid {
	t.Helper()
	g, err := search.ParseGrid(search.Bounded, strings.Split(rows, "/")...)
	must(t, err)
	return g
}

func blank(t testing.TB, width, height int, topology search.Topology) *search.Grid {
	t.Helper()
	g, err := search.NewGrid(width, height, topology)
	must(t, err)
	return g
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func newStage(t testing.TB, config systems.Config) stage {
	t.Helper()
	e, err := systems.New(config)
	must(t, err)
	return stage{e, t}
}

func stageOn(t testing.TB, level *search.Grid) stage {
	t.Helper()
	return newStage(t, systems.Config{Map: level, ImproveEvery: 1, Capacity: pools()})
}

// pools returns the default Capacity, or in a quick run a small one, as making the default takes longer than many a test.
func pools() systems.Capacity {
	if seedsTimes() > 0 {
		return systems.Capacity{}
	}
	return systems.Capacity{Entities: 32, Followers: 32, RouteCells: 512, RingCells: 256, Events: 32}
}

func cell(x, y int) search.Cell { return search.Cell{X: x, Y: y} }
func mid(x, y int) Vec          { return Center(cell(x, y)) }

func (s stage) run(ticks int) {
	for range ticks {
		s.Tick()
	}
}

func (s stage) system(name string, phase systems.Phase, run func(*systems.Engine)) {
	s.t.Helper()
	must(s.t, s.Add(systems.System{Name: name, Phase: phase, Run: run}))
}

func (s stage) body(at, velocity Vec, body BodyData) donburi.Entity {
	e := s.Engine
	return e.Create(systems.With(e, Position, at), systems.With(e, Velocity, velocity), systems.With(e, Body, body))
}

func (s stage) rock(at, velocity Vec, radius Fixed) donburi.Entity {
	return s.body(at, velocity, BodyData{Shape: Circle(radius), Layer: rocks, StoppedBy: Walls, Bounces: true})
}

func (s stage) navigator(at Vec, nav NavigatorData) donburi.Entity {
	return s.Create(systems.With(s.Engine, Position, at), systems.With(s.Engine, Navigator, nav))
}

func (s stage) solidNavigator(at Vec, nav NavigatorData, radius Fixed) donburi.Entity {
	entity := s.navigator(at, nav)
	s.Attach(entity, systems.With(s.Engine, Body, BodyData{Shape: Circle(radius), Layer: walkers, Collides: AllLayers}))
	return entity
}

func (s stage) follower(at Vec, follower FollowerData) donburi.Entity {
	return s.Create(systems.With(s.Engine, Position, at), systems.With(s.Engine, Follower, follower))
}

func (s stage) at(entity donburi.Entity) *Vec { return systems.Get(s.Engine, Position, entity) }

func (s stage) route(entity donburi.Entity) systems.Route {
	s.t.Helper()
	route, ok := s.Route(entity)
	if !ok {
		s.t.Fatalf("%v has no route on tick %d", entity, s.Ticks())
	}
	return route
}

// collect gathers every event of a type from now on.
func collect[T any](s stage, name string) *[]T {
	var all []T
	s.system(name, systems.Resolve, func(e *systems.Engine) { all = append(all, systems.Events[T](e)...) })
	return &all
}

// dice makes the random parts of a property test.
type dice struct {
	*rand.Rand
	level *search.Grid
}

// roll makes a map of any small size and either topology, with one cell in wallOdds a wall.
func roll(t testing.TB, seed, wallOdds int) dice {
	t.Helper()
	d := dice{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
	sides := []int{1, 2, 3, 7, 8, 9, 13, 16, 17, 24, 33, 40}
	d.level = blank(t, sides[d.IntN(len(sides))], sides[3+d.IntN(len(sides)-3)], search.Topology(d.IntN(2)))
	for range d.level.Width() * d.level.Height() / wallOdds {
		c := d.cell()
		d.level.SetBlocked(c.X, c.Y, true)
	}
	return d
}

func (d dice) cell() search.Cell     { return cell(d.IntN(d.level.Width()), d.IntN(d.level.Height())) }
func (d dice) upTo(most Fixed) Fixed { return Fixed(d.Int32N(int32(most) + 1)) }
func (d dice) vec(most Fixed) Vec {
	return Vec{X: d.upTo(2*most) - most, Y: d.upTo(2*most) - most}
}
func (d dice) place() Vec { return Center(d.cell()).Add(d.vec(One / 2)) }

func (d dice) shape(most Fixed) Shape {
	return []Shape{Circle(d.upTo(most)), Box(d.upTo(2*most), d.upTo(2*most)), {}, Circle(One / 2)}[d.IntN(4)]
}

func panicOf(run func()) (message string) {
	defer func() {
		switch cause := recover().(type) {
		case error:
			message = cause.Error()
		case string:
			message = cause
		}
	}()
	run()
	return ""
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q lacks %q", text, part)
		}
	}
}

// seedsTimes is SEEDS_TIMES: 1 for the full run that CI makes, more for a long hunt, and 0 if it is not set.
func seedsTimes() int {
	times, _ := strconv.Atoi(os.Getenv("SEEDS_TIMES"))
	return max(times, 0)
}

// seeds is how many seeds a property test tries, given those of a full run. A quick run tries a fifth.
func seeds(full int) int {
	if times := seedsTimes(); times > 0 {
		return full * times
	}
	return (full + 4) / 5
}

// share is how many cases a run must meet to prove anything, given those that a full run must.
func share(full int) int { return min(seeds(full), full) }

func (s stage) snack(x, y int) donburi.Entity {
	return s.body(mid(x, y), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: food})
}

func field(t *testing.T, w, h int) stage {
	return newStage(t, systems.Config{Map: blank(t, w, h, search.Bounded), Capacity: pools()})
}
