package app_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/systems"
)

type simResult struct {
	Ticks, Allocs, Spawns, Searches, Explosions, Hits, Pickups int
	Hash                                                       string
	CacheHits                                                  int   `json:"cache_hits"`
	P50                                                        int64 `json:"tick_p50_ns"`
	P99                                                        int64 `json:"tick_p99_ns"`
	Systems                                                    []simSystem
	Worst                                                      time.Duration `json:"tick_worst_ns"`
	WorstTick                                                  int           `json:"worst_tick"`
	WorstSystems                                               []simSystem   `json:"worst_tick_systems"`
}

type simSystem struct {
	Name  string
	Total time.Duration `json:"total_ns"`
}

func sim(t *testing.T, opts app.Options, flags string, more ...string) (result simResult) {
	t.Helper()
	got := runWith(t, opts, append(strings.Fields("sim --json "+flags), more...)...)
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.code != 0 || got.stderr != "" {
		t.Fatalf("sim %s: %v in %+v", flags, err, got)
	}
	return result
}

// adding extends the game with one system.
func adding(run func(*systems.Engine)) app.Options {
	return app.Options{Setup: func(e *systems.Engine) error { return e.Add(systems.System{Name: "mine", Run: run}) }}
}

func TestSimPrintsEveryKeyForBothScenes(t *testing.T) {
	for _, flags := range []string{"--ticks 0", "--ticks 130", "--ticks 130 --scene swarm --size 30x20 --agents 50"} {
		got := run(t, "sim --json "+flags)
		for key := range strings.FieldsSeq("ticks hash allocs spawns searches cache_hits explosions hits pickups tick_p50_ns tick_p99_ns systems name total_ns tick_worst_ns worst_tick worst_tick_systems") {
			if got.code != 0 || !strings.Contains(got.stdout, `"`+key+`":`) {
				t.Errorf("sim %s lacks %s: %+v", flags, key, got)
			}
		}
	}
	words := regexp.MustCompile(`(?s)^130 ticks, hash [0-9a-f]{16}\n.*median tick.*\n  pathing +[\d.]+ µs a tick +[\d.]+%\n`)
	if got := run(t, "sim --ticks 130"); !words.MatchString(got.stdout) {
		t.Errorf("got %+v", got)
	}
}

func TestSimPlaysARealMapTheSameTwice(t *testing.T) {
	folder := os.Getenv("MOVINGAI_DIR")
	if folder == "" {
		t.Skip("set MOVINGAI_DIR to a folder with lak303d.map, from movingai.com/benchmarks")
	}
	lake := filepath.Join(folder, "lak303d.map")
	first, second := sim(t, app.Options{}, "--ticks 3600 --map", lake), sim(t, app.Options{}, "--ticks 3600 --map", lake)
	if min(first.Searches, first.CacheHits, first.Explosions, first.Pickups) == 0 || first.P50 <= 0 || first.P99 < first.P50 {
		t.Errorf("too little happened: %+v", first)
	}
	if first.Hash != second.Hash {
		t.Errorf("hash %s, then %s", first.Hash, second.Hash)
	}
}

func TestWhichFlagsChangeTheHash(t *testing.T) {
	const game, crowd = "--ticks 400 ", "--scene swarm --size 64x48 --agents 5000 --ticks 60 "
	for _, c := range []struct {
		base, flag string
		same       bool
	}{
		{game, "--seed 1 --pilot Forecast --scene asteroids --size 40x30 --workers 2", true},
		{game, "--seed 2", false},
		{game, "--pilot static", false},
		{game, "--size 41x30", false},
		{crowd, "--workers 2", true},
		{crowd, "--workers 7", true},
		{crowd, "--agents 4999", false},
		{crowd, "--seed 2", false},
	} {
		if same := sim(t, app.Options{}, c.base).Hash == sim(t, app.Options{}, c.base+c.flag).Hash; same != c.same {
			t.Errorf("%s: the same hash with %s is %v", c.base, c.flag, same)
		}
	}
}

func TestSimMeasuresOnlyTheTicksAfterTheWarmUp(t *testing.T) {
	var kept *[64]byte
	opts := app.Options{Setup: func(e *systems.Engine) error {
		for _, system := range e.Timings(nil) {
			_ = e.Enable(system.Name, false) // "spawning" is not in the schedule
		}
		return e.Add(systems.System{Name: "mine", Run: func(e *systems.Engine) {
			if e.Ticks() == 119 {
				time.Sleep(300 * time.Millisecond)
			}
			if e.Ticks() < 1120 {
				kept = new([64]byte)
			}
		}})
	}}
	got := sim(t, opts, "--ticks 20000")
	// The slack is for the runtime's own goroutines.
	if kept == nil || got.Allocs < 1000 || got.Allocs > 1050 || got.Spawns != 0 {
		t.Errorf("want the 1,000 allocations of the system, and none of the loop's: %+v", got)
	}
	if mine := got.Systems[0]; mine.Name != "mine" || mine.Total >= 300*time.Millisecond {
		t.Errorf("the warm-up is in %+v", mine)
	}
}

func TestSimReportsTheWorstTickEvenInTheWarmUp(t *testing.T) {
	const stall = 300 * time.Millisecond
	for _, slow := range []int{1, 125} {
		opts := adding(func(e *systems.Engine) {
			switch e.Ticks() + 1 {
			case slow:
				time.Sleep(stall)
			case 50: // must not be added to the worst tick's figures
				time.Sleep(stall / 10)
			}
		})
		got, all := sim(t, opts, "--ticks 130"), time.Duration(0)
		for _, system := range got.WorstSystems {
			all += system.Total
		}
		blamed := slices.ContainsFunc(got.WorstSystems, func(s simSystem) bool { return s.Name == "mine" && s.Total >= stall })
		if got.WorstTick != slow || !blamed || all > got.Worst {
			t.Errorf("tick %d stalled: %+v", slow, got)
		}
	}
	words := regexp.MustCompile(`(?s)\nworst tick [\d.]+ µs, at tick 1\n.*\n  pathing +[\d.]+ µs +[\d.]+%\n`)
	if one, none := run(t, "sim --ticks 1"), run(t, "sim --ticks 0"); !words.MatchString(one.stdout) || strings.Contains(none.stdout, "worst") {
		t.Errorf("got %+v and %+v", one, none)
	}
}

func TestSetupIsForTheAsteroidsGame(t *testing.T) {
	ticks := 0
	opts := adding(func(*systems.Engine) { ticks++ })
	got := sim(t, opts, "--ticks 5")
	sim(t, opts, "--ticks 5 --scene swarm --size 20x20 --agents 9")
	if ticks != 5 || !slices.ContainsFunc(got.Systems, func(s simSystem) bool { return s.Name == "mine" }) {
		t.Errorf("the system ran %d times: %+v", ticks, got)
	}
	failed := runWith(t, app.Options{Setup: func(*systems.Engine) error { return errors.New("no luck") }}, "sim")
	if want := (outcome{code: 2, stderr: "game: no luck\n"}); failed != want {
		t.Errorf("got %+v, want %+v", failed, want)
	}
}

func TestAnInterruptedSimReportsItsTicksAndLabelsItsProfile(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "cpu.prof")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	opts := adding(func(e *systems.Engine) {
		if e.Ticks() == 199 {
			for start := time.Now(); time.Since(start) < 400*time.Millisecond; {
				interrupt()
			}
		}
	})
	var stdout, stderr strings.Builder
	code := app.Run(ctx, []string{"sim", "--ticks", "2000000000", "--cpuprofile", profile}, &stdout, &stderr, opts)
	if code != 130 || !strings.HasPrefix(stdout.String(), "200 ticks") || stderr.String() != "game: interrupted\n" {
		t.Errorf("code %d after %q and %q", code, &stdout, &stderr)
	}
	tags, err := exec.Command("go", "tool", "pprof", "-tags", profile).CombinedOutput()
	if err != nil || !regexp.MustCompile(`(?s)system: Total.*\): mine\n`).Match(tags) {
		t.Errorf("no samples labelled system=mine: %v\n%s", err, tags)
	}
}

func TestSimRefusesBadInput(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": "..\n", "solid.txt": "##\n"})
	for line, want := range map[string]string{
		"sim a.txt":                         "give a map with --map",
		"sim --scene lab":                   `"--scene" flag: want asteroids or swarm`,
		"sim --pilot manual":                `"--pilot" flag: want static or forecast`,
		"sim --ticks -1":                    `"--ticks" flag: want a whole number`,
		"sim --ticks 1e3":                   `"--ticks" flag: want a whole number`,
		"sim --seed -1":                     `"--seed" flag: want a whole number`,
		"sim --agents 0":                    `"--agents" flag: want a whole number from 1 to 2000000`,
		"sim --workers 0":                   `"--workers" flag: want a whole number from 1`,
		"sim --size 40":                     "want WxH",
		"sim --size 8193x30":                "8192",
		"sim --map none.map":                "none.map",
		"sim --map solid.txt":               "solid.txt: the map has no open cell",
		"sim --map solid.txt --scene swarm": "solid.txt: the map has no open cell",
		"sim --map a.txt --size 4x4":        "--size cannot be used with --map",
		"sim --map a.txt --trace a.txt":     "--trace would overwrite a.txt",
	} {
		wantRefusal(t, line, want)
	}
	if got := run(t, "sim --ticks 1 --agents 5"); got.code != 0 || got.stderr != "--agents has no effect on --scene asteroids\n" {
		t.Errorf("got %+v", got)
	}
}

func TestSimRunsOnTinyMaps(t *testing.T) {
	for _, size := range []string{"1x1", "1x9", "2x2", "5x3"} {
		for _, scene := range []string{"--pilot static", "--pilot forecast", "--scene swarm --agents 20"} {
			if got := sim(t, app.Options{}, "--ticks 300 --size "+size+" "+scene); got.Ticks != 300 {
				t.Errorf("%s %s: %+v", size, scene, got)
			}
		}
	}
}
