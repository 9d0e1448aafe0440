package app

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
	"github.com/hud-asteroids/engine/systems/swarm"
)

const (
	defaultTicks = 60 * systems.TicksPerSecond
	// warmUpTicks fill the pools and the caches, so they count only toward the worst tick.
	warmUpTicks = 120
)

type simFlags struct {
	gameFlags
	ticks int
	json  bool

	saveFile outputFile
	loadFile inputFile
}

// simulation is an engine with all of its systems, and its game if that is the asteroids.
type simulation struct {
	engine *systems.Engine
	game   *asteroids.Game
}

type simReport struct {
	Ticks         int            `json:"ticks"`
	Hash          string         `json:"hash"`
	Allocs        uint64         `json:"allocs"`
	Spawns        int            `json:"spawns"`
	Searches      int            `json:"searches"`
	Reasons       map[string]int `json:"searches_by_reason"`
	CacheHits     int            `json:"cache_hits"`
	FlowRefreshes int            `json:"flow_refreshes"`
	Explosions    int            `json:"explosions"`
	Hits          int            `json:"hits"`
	Pickups       int            `json:"pickups"`
	Score         int            `json:"score"`
	TickP50       time.Duration  `json:"tick_p50_ns"`
	TickP99       time.Duration  `json:"tick_p99_ns"`
	Systems       []systemReport `json:"systems"`
	TickWorst     time.Duration  `json:"tick_worst_ns"`
	WorstTick     int            `json:"worst_tick"`
	WorstSystems  []systemReport `json:"worst_tick_systems"`
}

type systemReport struct {
	Name  string        `json:"name"`
	Total time.Duration `json:"total_ns"`
}

func simCommand(opts Options) *cobra.Command {
	f := simFlags{gameFlags: gameFlags{scene: "asteroids", pilot: asteroids.Forecast}, ticks: defaultTicks}
	cmd := &cobra.Command{
		Use:   "sim",
		Short: "Run a game with no window, and time it",
		Long: "Run a game with no window, as fast as it goes. The autopilot flies, with unlimited lives.\n" +
			fmt.Sprintf("Times, allocations and spawns cover the ticks after the first %d. The worst tick is of them all.", warmUpTicks),
		Example: examples(opts,
			"sim --seed 7 --ticks 7200 --pilot static",
			"sim --map arena.map --json --cpuprofile cpu.prof",
			"sim --load run.snapshot --ticks 600 --save run.snapshot",
			"sim --scene swarm --agents 100000 --workers 2 --ticks 600"),
		Args: f.checkLevel,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd, opts) },
	}
	if opts.ownGame() {
		cmd.Long = strings.Replace(cmd.Long, " The autopilot flies, with unlimited lives.", "", 1)
		cmd.Example = examples(opts, "sim --seed 7 --ticks 7200", "sim --map island.tmx --json --cpuprofile cpu.prof")
	}
	f.add(cmd, opts, []string{"asteroids", "swarm"}, asteroids.Static, asteroids.Forecast)
	f.levelFlags.add(cmd, opts, levelUsage)
	cmd.Flags().Func("ticks", fmt.Sprintf("run for `N` ticks, 60 to a second of play (default %d)", defaultTicks),
		into(&f.ticks, wholeNumber(0, math.MaxInt32)))
	cmd.Flags().Var(&f.saveFile, "save", "write a snapshot after the last tick")
	cmd.Flags().Var(&f.loadFile, "load", "go on from a snapshot, in whichever scene it holds")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *simFlags) run(cmd *cobra.Command, opts Options) error {
	sim, err := f.start(cmd, opts)
	if err == nil {
		err = f.checkSave(sim.engine, opts)
	}
	if err != nil {
		return err
	}
	engine, game := sim.engine, sim.game
	idleFlag := "pilot"
	if game != nil {
		idleFlag = "agents"
	}
	if cmd.Flags().Changed(idleFlag) && f.loadFile.path == "" {
		cmd.PrintErrf("--%s has no effect on --scene %s\n", idleFlag, f.scene)
	}

	report := simulate(cmd.Context(), engine, f.ticks)
	if err := engine.Err(); err != nil {
		cmd.PrintErrln(err)
	}
	if err := f.save(engine, opts); err != nil {
		return err
	}
	if game != nil {
		state := game.State()
		report.Hits, report.Pickups, report.Score = state.Hits, state.Pickups, state.Score
	}
	if f.json {
		err = printJSON(cmd, report)
	} else {
		err = printSim(cmd.OutOrStdout(), report, game != nil)
	}
	if err == nil && report.Ticks < f.ticks {
		return cmd.Context().Err()
	}
	return err
}

func (f *simFlags) build(cmd *cobra.Command, opts Options) (simulation, error) {
	if opts.ownGame() {
		engine, _, err := f.buildOwn(cmd, opts)
		return simulation{engine: engine}, err
	}
	grid, err := f.grid(cmd)
	if err != nil {
		return simulation{}, err
	}
	if f.scene == "swarm" {
		crowd, err := swarm.New(swarm.Config{Map: grid, Seed: f.seed, Agents: f.agents, Workers: f.workers})
		if err != nil {
			return simulation{}, f.blameMap(err)
		}
		return simulation{engine: crowd.Engine()}, nil
	}
	game, err := asteroids.New(asteroids.Config{Map: grid, Seed: f.seed, Pilot: f.pilot, Workers: f.workers})
	if err != nil {
		return simulation{}, f.blameMap(err)
	}
	if opts.Setup != nil {
		err = opts.Setup(game.Engine())
	}
	return simulation{game.Engine(), game}, err
}

// blameMap names the map in a scene's refusal to start, as every other flag has been checked by then.
func (f *gameFlags) blameMap(err error) error {
	if f.mapFile.path == "" {
		return err
	}
	return fmt.Errorf("%s: %w", f.mapFile.path, err)
}

// simulate runs some ticks, or fewer if the context ends.
func simulate(ctx context.Context, e *systems.Engine, ticks int) simReport {
	ran, worst := 0, worstTick{}
	for ; ran < min(ticks, warmUpTicks) && ctx.Err() == nil; ran++ {
		worst.timeTick(e, ran+1)
	}
	warmSpawns, warmTimes := e.Stats().Spawns, map[string]time.Duration{}
	for _, timing := range e.Timings(nil) {
		warmTimes[timing.Name] = timing.Total
	}
	times := new(histogram)
	var before, after runtime.MemStats
	runtime.GC() // or the garbage of setting up is collected at a tick's expense

	runtime.ReadMemStats(&before)
	for ; ran < ticks && ctx.Err() == nil; ran++ {
		times.add(worst.timeTick(e, ran+1))
	}
	runtime.ReadMemStats(&after)

	stats := e.Stats()
	report := simReport{
		Ticks: ran, Hash: fmt.Sprintf("%016x", e.Hash()), Allocs: after.Mallocs - before.Mallocs, Spawns: stats.Spawns - warmSpawns,
		Searches: stats.Searches, Reasons: map[string]int{}, CacheHits: stats.CacheHits, FlowRefreshes: stats.FlowRefreshes,
		Explosions: stats.Explosions, TickP50: times.percentile(50), TickP99: times.percentile(99),
		TickWorst: worst.took, WorstTick: worst.number, WorstSystems: worst.systems(),
	}
	for reason, searches := range stats.ByReason {
		if searches > 0 {
			report.Reasons[systems.Reason(reason).String()] = searches
		}
	}
	for _, timing := range e.Timings(nil) {
		report.Systems = append(report.Systems, systemReport{timing.Name, timing.Total - warmTimes[timing.Name]})
	}
	return report
}

func printSim(stdout io.Writer, r simReport, hasShip bool) error {
	out := bufio.NewWriter(stdout)
	fmt.Fprintf(out, "%s, hash %s\n", count(r.Ticks, "tick", "ticks"), r.Hash)
	if hasShip {
		fmt.Fprintf(out, "score %d, pickups %d, hits %d\n", r.Score, r.Pickups, r.Hits)
	}
	fmt.Fprintf(out, "searches %d, cache hits %d, flow refreshes %d, explosions %d\n", r.Searches, r.CacheHits, r.FlowRefreshes, r.Explosions)
	if measured := r.Ticks - warmUpTicks; measured > 0 {
		fmt.Fprintf(out, "\nafter tick %d: median tick %.1f µs, p99 %.1f µs, allocations %d, spawns %d\n",
			warmUpTicks, micros(r.TickP50), micros(r.TickP99), r.Allocs, r.Spawns)
		printSystems(out, r.Systems, measured, "µs a tick")
	}
	if r.WorstTick > 0 {
		fmt.Fprintf(out, "\nworst tick %.1f µs, at tick %d\n", micros(r.TickWorst), r.WorstTick)
		printSystems(out, r.WorstSystems, 1, "µs")
	}
	return out.Flush()
}
