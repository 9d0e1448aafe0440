package app_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/systems"
)

func TestASavedSimGoesOnAsIfUnbroken(t *testing.T) {
	own := app.Options{Game: app.Game{Build: buildPatrol, Map: "../level/testdata/ford.tmx"}}
	for flags, opts := range map[string]app.Options{"--seed 5": {}, "--scene swarm --size 50x40 --agents 300": {}, "": own} {
		file := filepath.Join(t.TempDir(), "run.snapshot")
		sim(t, opts, flags+" --ticks 40 --save", file)
		sim(t, opts, "--ticks 200 --workers 2 --load", file, "--save", file)
		if got, want := sim(t, opts, "--ticks 60 --load", file), sim(t, opts, flags+" --ticks 300"); got.Hash != want.Hash || got.Ticks != 60 {
			t.Errorf("%q: got %+v, want the hash %s", flags, got, want.Hash)
		}
	}
}

// These files must never be written again.
func TestSimOpensVersion1Files(t *testing.T) {
	for file, want := range map[string]string{"asteroids": "score 1280, pickups 4, hits 0", "swarm": "0 ticks"} {
		for ticks, want := range map[string]string{"0": want, "200": "200 ticks"} {
			if got := run(t, "sim --ticks "+ticks+" --load testdata/version1-"+file+".snapshot"); got.code != 0 || !strings.Contains(got.stdout, want) {
				t.Errorf("%s: got %+v, want %q", file, got, want)
			}
		}
	}
}

func TestSimSaysWhyItCannotSaveOrLoad(t *testing.T) {
	type alarm struct{}
	file := filepath.Join(t.TempDir(), "run.snapshot")
	unregistered := adding(func(e *systems.Engine) { systems.Emit(e, alarm{}) })
	for _, c := range []struct {
		opts        app.Options
		flags, want string
	}{
		{unregistered, "--ticks 1 --save " + file, "would lose the event app_test.alarm"},
		{app.Options{}, "--load sim.go", "sim.go: this is not a snapshot file"},
		{app.Options{}, "--load ../systems/testdata/version1.snapshot", "another game"},
		{app.Options{Game: app.Game{Build: buildPatrol}}, "--load testdata/version1-asteroids.snapshot", "has not registered"},
	} {
		if got := runWith(t, c.opts, strings.Fields("sim "+c.flags)...); got.code == 0 || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%s: got %+v, want %q", c.flags, got, c.want)
		}
	}
}
