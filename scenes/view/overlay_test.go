package view

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
	"github.com/hud-asteroids/engine/systems/swarm"
)

// debugging returns a game whose overlay is on, and a function that draws a frame of it.
func debugging(e *systems.Engine) (*Overlay, func()) {
	g := &Game{Engine: e, Overlay: Overlay{On: true}}
	screen := ebiten.NewImage(g.Layout(320, 180))
	return &g.Overlay, func() {
		g.Layout(320, 180)
		g.Draw(screen)
	}
}

// walker returns an engine with a navigator in the top left corner, on its way to the top right one.
func walker(rows ...string) (*systems.Engine, donburi.Entity) {
	level := must(search.ParseGrid(search.Bounded, rows...))
	e := must(systems.New(systems.Config{Map: level}))
	return e, e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{})),
		systems.With(e, components.Navigator, components.NavigatorData{
			Goal: components.To(search.Cell{X: level.Width() - 1}), Speed: components.One / 8,
		}))
}

func (o *Overlay) colorOf(x, y int) color.NRGBA {
	p := o.layer.pixels[4*(y*o.layer.sampled.size().X+x):]
	return color.NRGBA{p[0], p[1], p[2], p[3]}
}

func TestTheOverlayNeverChangesTheState(t *testing.T) {
	game := func(pilot asteroids.Pilot) func() *systems.Engine {
		return func() *systems.Engine {
			return must(asteroids.New(asteroids.Config{Map: asteroids.Levels()[1].Map, Pilot: pilot, Seed: 5})).Engine()
		}
	}
	for name, build := range map[string]func() *systems.Engine{
		"manual": game(asteroids.Manual), "static": game(asteroids.Static), "forecast": game(asteroids.Forecast),
		"swarm": func() *systems.Engine {
			return must(swarm.New(swarm.Config{Map: asteroids.Levels()[1].Map, Agents: 300})).Engine()
		},
		"empty": func() *systems.Engine {
			return must(systems.New(systems.Config{Map: must(search.NewGrid(1, 1, search.Torus))}))
		},
	} {
		plain, watched := build(), build()
		o, draw := debugging(watched)
		for tick := range 420 {
			if tick%15 == 0 {
				o.Press(ebiten.KeyDigit1 + ebiten.Key(tick/15%int(lenses)))
				o.Press(ebiten.KeyTab)
				draw()
			}
			plain.Tick()
			o.Tick(watched)
		}
		if plain.Hash() != watched.Hash() || plain.Stats() != watched.Stats() {
			t.Errorf("%s: the overlay made %+v of %+v", name, watched.Stats(), plain.Stats())
		}
	}
}

func TestPauseAndSingleStep(t *testing.T) {
	e, _ := walker("...")
	var o Overlay
	for i, step := range []struct {
		key  ebiten.Key
		want int // ticks run, of 3
	}{
		{ebiten.KeyK, 3}, {ebiten.KeyPeriod, 3}, // it is off
		{ebiten.KeyD, 3}, {ebiten.KeyK, 0}, {ebiten.KeyPeriod, 1}, {ebiten.KeyK, 3}, {ebiten.KeyPeriod, 1},
		{ebiten.KeyD, 3}, {ebiten.KeyD, 3},
	} {
		o.Press(step.key)
		before, reported := e.Ticks(), 0
		for range 3 {
			if o.Tick(e) {
				reported++
			}
		}
		if ran := e.Ticks() - before; ran != step.want || reported != ran || o.Paused() != (ran < 3) {
			t.Errorf("key %d, %v: ran %d ticks and reported %d, want %d", i, step.key, ran, reported, step.want)
		}
	}
}

func TestTheColoursOfCells(t *testing.T) {
	e, _ := walker(
		"........",
		"..#..###",
		".....#..")
	for x, role := range []components.Role{components.Obstacle, components.Target} {
		e.Create(
			systems.With(e, components.Position, components.Center(search.Cell{X: x, Y: 2})),
			systems.With(e, components.Body, components.BodyData{Role: role}))
	}
	o, draw := debugging(e)
	o.Tick(e)
	blue := func(c color.NRGBA) bool { return c.B > 100 && c.R < 60 }
	red := func(c color.NRGBA) bool { return c.R > 100 && c.G < 60 && c.B < 60 }
	yellow := func(c color.NRGBA) bool { return c.R > 180 && c.G > 180 && c.B < 90 }
	dark := func(c color.NRGBA) bool { return max(c.R, c.G, c.B) == 0 && c.A > 200 }
	for _, c := range []struct {
		what string
		view ebiten.Key
		x, y int
		is   func(color.NRGBA) bool
	}{
		{"near", ebiten.KeyDigit1, 1, 0, blue}, {"far", ebiten.KeyDigit1, 7, 0, red}, {"unreached", ebiten.KeyDigit1, 7, 2, dark},
		{"wall", ebiten.KeyDigit1, 2, 1, func(c color.NRGBA) bool { return c.R > 3*max(c.G, c.B) }}, {"obstacle", ebiten.KeyDigit1, 0, 2, red}, {"target", ebiten.KeyDigit1, 1, 2, yellow},
		{"flow at the goal", ebiten.KeyDigit5, 7, 0, blue}, {"flow far away", ebiten.KeyDigit5, 0, 1, red},
	} {
		o.Press(c.view)
		draw()
		if got := o.colorOf(c.x, c.y); !c.is(got) {
			t.Errorf("%s is %v", c.what, got)
		}
	}
	o.Press(ebiten.KeyDigit6)
	draw()
	if main := o.colorOf(0, 0); main != o.colorOf(7, 0) || main == o.colorOf(7, 2) {
		t.Error("regions do not have a colour each")
	}
}

func TestTheScaleFitsTheCellsInView(t *testing.T) {
	e, _ := walker(strings.Repeat(".", 500))
	g := &Game{Engine: e, Overlay: Overlay{On: true}}
	screen := ebiten.NewImage(g.Layout(1280, 720))
	g.Draw(screen)
	g.Camera.SetZoom(64)
	g.Draw(screen)
	if got := g.Overlay.survey.legend(distanceLens); got.low != "240" || got.high != "259 steps" {
		t.Errorf("the 20 cells in the middle go from %s to %s", got.low, got.high)
	}
}

func TestAnInvalidatedRouteIsKeptWithItsReason(t *testing.T) {
	e, _ := walker(".....", ".....")
	o, _ := debugging(e)
	o.Tick(e)
	closed := search.Cell{X: 3}
	e.SetWall(closed.X, closed.Y, true)
	o.Tick(e)
	o.Tick(e)
	if got := o.routes.shown[0]; got.route.Reason != systems.Blocked || !slices.Contains(got.stale, closed) || slices.Contains(got.cells, closed) {
		t.Errorf("got %+v", got)
	}
	if want := (figure{"cache hit rate", "33.3%", loudText, nil}); !slices.Contains(o.figures(e), want) {
		t.Errorf("one hit and two searches gave %+v", o.figures(e))
	}
}

func TestThePortalsViewDrawsWhatIsInViewAndAllocatesNothing(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat("1213", 128)}, 512)
	for y := range 100 { // a long way round, which is dear to search exactly
		rows[y] = rows[y][:256] + "#" + rows[y][257:]
	}
	e, _ := walker(rows...)
	o, draw := debugging(e)
	o.Press(ebiten.KeyDigit8)
	if draw(); !strings.HasPrefix(o.survey.legend(o.lens).remark, "no portals") {
		t.Error("there are portals before any route")
	}
	for range 60 {
		o.Tick(e)
	}
	if !o.survey.refresh(e, o.lens, true) || len(o.survey.portals) == 0 {
		t.Fatal("a long route left no portals")
	}
	var camera Camera
	camera.SetMap(512, 512, search.Bounded)
	camera.SetViewport(Rect{W: 320, H: 180})
	camera.SetZoom(8)
	_, hud := begin(1)
	verticesAt := func(middle Point) int {
		camera.Follow(middle, 1)
		c := hud.Through(&camera)
		c.surface.vertices, c.surface.indices = c.surface.vertices[:0], c.surface.indices[:0]
		o.survey.annotate(&c, e, o.lens)
		return len(c.surface.vertices)
	}
	const borders = 4 * (40/search.ChunkSide + 24/search.ChunkSide + 4) // at most
	if near, far := verticesAt(Pt(256, 100)), verticesAt(Pt(256, 500)); near <= borders || far == 0 || far > borders {
		t.Errorf("%d vertices by the route, and %d far from it", near, far)
	}
	if allocs := testing.AllocsPerRun(10, func() { verticesAt(Pt(256, 100)) }); allocs != 0 {
		t.Errorf("%v allocations a frame", allocs)
	}
}

func TestAUsersSystemGetsAGraph(t *testing.T) {
	e, _ := walker("...")
	o, _ := debugging(e)
	o.Tick(e)
	if err := e.Add(systems.System{Name: "mine", Run: func(*systems.Engine) {}}); err != nil {
		t.Fatal(err)
	}
	for range 3 * graphTicks {
		o.Tick(e)
	}
	if !slices.ContainsFunc(o.figures(e), func(f figure) bool { return f.label == "mine" && len(f.graph.samples) == graphTicks }) {
		t.Errorf("got %+v", o.figures(e))
	}
}

func TestTheOverlayFollowsAResetToAnotherMap(t *testing.T) {
	e, _ := walker("...")
	o, draw := debugging(e)
	o.Tick(e)
	draw()
	e.Reset(must(search.ParseGrid(search.Torus, "....#", ".....")), 0)
	draw()
	if len(o.routes.shown) != 0 || o.survey.agent.entity != donburi.Null || o.colorOf(4, 0) != wallRed {
		t.Errorf("left over: %+v and %+v", o.routes.shown, o.survey.agent)
	}
}

func TestPositionIsInterpolatedOnEveryDerivedCanvas(t *testing.T) {
	e, entity := walker("...")
	e.Tick()
	_, canvas := begin(1)
	var camera Camera
	camera.SetMap(3, 1, search.Bounded)
	if got := canvas.Position(e, entity); got != Pt(0.625, 0.5) {
		t.Errorf("with no fraction: %v", got)
	}
	if got := canvas.Interpolated(0.25).Through(&camera).HUD().Position(e, entity); got != Pt(0.53125, 0.5) {
		t.Errorf("a quarter of the way: %v", got)
	}
}
