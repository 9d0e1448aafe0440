package app_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func buildPatrol(start app.Start) (*systems.Engine, error) {
	e, err := systems.New(start.Config)
	if err != nil || start.Level == nil {
		return e, err
	}
	return e, start.Level.Spawn(func(o *level.Object) error {
		if post := o.Properties["guards"].Object(); post != nil {
			o.Hidden = true // the entity is drawn instead
			e.Spawn(
				systems.With(e, components.Position, components.Center(o.Cell)),
				systems.With(e, components.Navigator, components.NavigatorData{Goal: components.To(post.Cell), Speed: components.One / 16}))
		}
		return nil
	})
}

func drawPatrol(w *view.Game, start app.Start) error {
	if start.Level == nil {
		return errors.New("this game needs a Tiled or LDtk level")
	}
	scenery, err := view.NewScenery(start.Level)
	if err != nil {
		return err
	}
	scout := scenery.Sprite(start.Level.Objects()[0])
	ground, roofs := scenery.Split("Roofs")
	w.Renderers = []view.Renderer{ground, view.Sprites(func(*systems.Engine, donburi.Entity) view.Sprite { return scout }), roofs}
	return nil
}

func TestAGameOfOnesOwnStartsFromItsLevel(t *testing.T) {
	var engine *systems.Engine
	opts := app.Options{
		Game:  app.Game{Build: buildPatrol, Window: drawPatrol, Map: "../level/testdata/ford.tmx", Rules: []level.Rule{level.Match{Class: "forest"}.Terrain(4)}},
		Setup: func(e *systems.Engine) error { engine = e; return nil },
	}
	if got := runWith(t, opts, "sim", "--ticks", "400"); got.code != 0 || got.stderr != "" || strings.Contains(got.stdout, "pickups") {
		t.Fatalf("got %+v", got)
	}
	if _, at := systems.First(engine, components.Position); at.Cell() != (search.Cell{X: 6}) || engine.Map().Cost(1, 0) != 4 {
		t.Errorf("the scout is on %v of\n%v", at.Cell(), engine.Map())
	}
	if got := runWith(t, opts, "map", opts.Game.Map); !strings.Contains(got.stdout, "0 walls, costs 1 to 4") || got.stderr != "" {
		t.Errorf("map does not go by the game's rules: %+v", got)
	}
}

func TestFlagsReachAGameOfOnesOwn(t *testing.T) {
	inFolder(t, levelFiles)
	var start app.Start
	opts := app.Options{Name: "mine", Game: app.Game{
		Build: func(s app.Start) (*systems.Engine, error) { start = s; return systems.New(s.Config) },
		Files: fstest.MapFS{"own.ldtk": {Data: []byte(levelFiles["w.ldtk"])}}, Map: "own.ldtk",
	}}
	for flags, want := range map[string]string{
		"": ".", "--level cave": ".#.\n...", "--map a.txt": ".#\n3.", "--size 2x1": "..", "--map a.tmx --walls Ground": "###\n###",
	} {
		got := runWith(t, opts, strings.Fields("sim --ticks 1 --seed 7 --workers 2 "+flags)...)
		if config := start.Config; got.code != 0 || config.Map.String() != want || config.Seed != 7 || config.Workers != 2 {
			t.Errorf("%s: got %+v from %+v", flags, got, config)
		}
	}
	for line, want := range map[string]string{
		"sim --pilot static": "unknown flag", "play --scene lab": "unknown flag", "play --level bastion": `the levels are "Hall", "Cave"`,
		"sim --size 2x2 --level cave": "--level needs",
	} {
		if got := runWith(t, opts, strings.Fields(line)...); got.code != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
	for _, line := range []string{"--help", "play --help", "sim --help"} {
		help := runWith(t, opts, strings.Fields(line)...).stdout
		if strings.Contains(help, "pilot") || strings.Contains(help, "bastion") || strings.Contains(help, "swarm") {
			t.Errorf("%s speaks of the stock game:\n%s", line, help)
		}
	}
}

func TestAFailedBuildIsReported(t *testing.T) {
	for want, err := range map[string]error{"game: no gate\n": errors.New("no gate"), "game: the game's Build returned no engine\n": nil} {
		got := runWith(t, app.Options{Game: app.Game{Build: func(app.Start) (*systems.Engine, error) { return nil, err }}}, "sim")
		if got != (outcome{code: 2, stderr: want}) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
