package scenes

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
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
