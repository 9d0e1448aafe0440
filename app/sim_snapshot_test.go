package app_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/swarm"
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
	for _, scene := range []string{"asteroids", "swarm"} {
		if got := run(t, "sim --ticks 200 --load testdata/version1-"+scene+".snapshot"); got.code != 0 || !strings.Contains(got.stdout, "200 ticks") {
			t.Errorf("%s: got %+v", scene, got)
		}
	}
	if got := run(t, "sim --ticks 0 --load testdata/version1-asteroids.snapshot"); !strings.Contains(got.stdout, "score 1280, pickups 4, hits 0") {
		t.Errorf("got %+v", got)
	}

	crowd, err := swarm.New(swarm.Config{Agents: 1})
	if err != nil {
		t.Fatal(err)
	}
	saved, err := systems.ReadSnapshotFile("testdata/version1-swarm.snapshot")
	if err == nil {
		err = crowd.Engine().Restore(saved)
	}
	bound := 0
	for _, agent := range systems.All(crowd.Engine(), components.Follower) {
		if slices.Contains(crowd.Goals(), agent.Goal.Cell) {
			bound++
		}
	}
	if e := crowd.Engine(); err != nil || bound != 12 || e.Ticks() != 31 || e.Map().Width() != 16 {
		t.Errorf("%d agents are bound for its goals on tick %d: %v", bound, e.Ticks(), err)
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
