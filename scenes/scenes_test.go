package scenes

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestEachSceneOpensAndLeadsHomeWithOneSetup(t *testing.T) {
	for scene, want := range map[Scene]string{Title: "title", Asteroids: "asteroids", Lab: "lab", Swarm: "swarm"} {
		var setups, ticks int
		host := screen.NewHost(&store.Store{}, io.Discard)
		first, err := firstScreen(host, Options{Scene: scene, Level: "Bastion", Agents: 10, Setup: func(e *systems.Engine) error {
			setups++
			return e.Add(systems.System{Name: "count", Run: func(*systems.Engine) { ticks++ }})
		}})
		if err != nil {
			t.Fatal(err)
		}
		host.Show(first)
		host.Update(0, 0)
		if got, _ := host.Current().Report(); got != want {
			t.Errorf("scene %q opens on %q", scene, got)
		}
		host.GoHome()
		host.Update(0, 3)
		if setups != 1 || ticks != 3 {
			t.Errorf("scene %q: %d setups and %d ticks at the title, want 1 and 3", scene, setups, ticks)
		}
	}
}

func TestASceneThatCannotOpenSaysWhy(t *testing.T) {
	solid, err := search.ParseGrid(search.Bounded, "##")
	if err != nil {
		t.Fatal(err)
	}
	for want, opts := range map[string]Options{
		`unknown scene "moon"`: {Scene: "moon"},
		`unknown level "moon"`: {Level: "moon"},
		"solid.txt: the map":   {Scene: Asteroids, Map: solid, MapName: "solid.txt"},
		"rock.txt: the map":    {Scene: Swarm, Map: solid, MapName: "rock.txt"},
		"no mines":             {Setup: func(*systems.Engine) error { return errors.New("no mines") }},
	} {
		if _, err := firstScreen(screen.NewHost(&store.Store{}, io.Discard), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyTheStockGameSharesTheDemosScores(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	for i, run := range []struct {
		opts   Options
		scores int
	}{
		{Options{}, 1},
		{Options{Name: "mines"}, 1},
		{Options{Setup: func(*systems.Engine) error { return nil }}, 1},
		{Options{Renderers: make([]view.Renderer, 1)}, 2}, // the same main package
		{Options{Level: "Bastion"}, 2},
	} {
		saved, err := run.opts.openStore()
		if err == nil {
			err = saved.AddScore(store.Score{Points: 1, Game: store.NewID()}, store.Score{})
		}
		if got := len(saved.Scores()); err != nil || got != run.scores {
			t.Errorf("run %d has %d scores, want %d: %v", i, got, run.scores, err)
		}
	}
}
