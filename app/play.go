package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hud-asteroids/engine/scenes"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

type playFlags struct {
	gameFlags
	stockLevel  string
	debug, mute bool
	own         bool // the program has a game of its own
}

func playCommand(opts Options) *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Open the game's window",
		Long:  "Open the game's window on its title screen. --scene, --map, --size, --level and --pilot skip the title.",
		Example: examples(opts,
			"play",
			"play --level bastion --pilot forecast --debug",
			"play --map arena.map --mute",
			"play --scene lab --size 200x120 --seed 7",
			"play --scene swarm --agents 100000 --workers 2"),
		Args: f.check,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd, opts) },
	}
	if opts.ownGame() {
		cmd.Long, cmd.Example = "", examples(opts, "play", "play --map island.tmx --seed 7 --debug")
	}
	f.add(cmd, opts)
	return cmd
}

// playWhenBare makes the program's name alone mean play, or sim where there is no display.
func playWhenBare(root *cobra.Command, opts Options) {
	var f playFlags
	f.add(root, opts)
	root.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true }) // play --help lists them
	root.Args = cobra.MatchAll(noCommand, f.check)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		err := f.run(cmd, opts)
		if inBrowser || !errors.Is(err, scenes.ErrNoDisplay) || f.scene == string(scenes.Lab) || f.stockLevel != "" {
			return err
		}
		cmd.PrintErrf("%s: %v, so running %s sim instead\n", opts.Name, err, opts.Name)
		sim := simFlags{gameFlags: f.gameFlags, ticks: defaultTicks}
		sim.scene, sim.pilot = cmp.Or(f.scene, string(scenes.Asteroids)), cmp.Or(f.pilot, asteroids.Forecast)
		return sim.run(cmd, opts)
	}
}

func (f *playFlags) add(cmd *cobra.Command, opts Options) {
	f.gameFlags.add(cmd, opts, []string{string(scenes.Asteroids), string(scenes.Lab), string(scenes.Swarm)},
		asteroids.Manual, asteroids.Static, asteroids.Forecast)
	flags := cmd.Flags()
	flags.BoolFunc("debug", "start with the debug overlay on", into(&f.debug, parseSwitch))
	if f.own = opts.ownGame(); f.own {
		f.levelFlags.add(cmd, opts, levelUsage)
		return
	}
	f.levelFlags.add(cmd, opts, "use the level `NAME`: one of --map's, or else "+strings.Join(stockLevels(), ", "))
	flags.BoolFunc("mute", "start with the sound off", into(&f.mute, parseSwitch))
}

func hyphenate(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") }

func stockLevels() (words []string) {
	for _, stock := range asteroids.Levels() {
		words = append(words, hyphenate(stock.Name))
	}
	return words
}

func (f *playFlags) check(cmd *cobra.Command, args []string) error {
	if f.own {
		return f.checkLevel(cmd, args)
	}
	if f.level != "" && f.width > 0 {
		return errors.New("--level cannot be used with --size, which gives a map of its own")
	}
	if cmd.Flags().Changed("level") && f.mapFile.path == "" {
		word, err := oneOf(stockLevels())(hyphenate(f.level))
		if err != nil {
			return fmt.Errorf(`invalid argument %q for "--level" flag: %w`, f.level, err)
		}
		f.stockLevel = asteroids.Levels()[slices.Index(stockLevels(), word)].Name
	}
	return f.gameFlags.check(cmd, args)
}

func (f *playFlags) run(cmd *cobra.Command, opts Options) error {
	if f.own {
		return f.runOwn(cmd, opts)
	}
	window := scenes.Options{
		Scene: scenes.Scene(f.scene), Level: f.stockLevel, Width: f.width, Height: f.height, Seed: f.seed, Pilot: f.pilot,
		Agents: f.agents, Workers: f.workers, Debug: f.debug, Mute: f.mute,
		Setup: opts.Setup, Renderers: opts.Renderers, Log: cmd.ErrOrStderr(),
	}
	if opts.Name != defaultName {
		window.Name = opts.Name
	}
	if window.Scene == scenes.Title && slices.ContainsFunc([]string{"map", "size", "level", "pilot"}, cmd.Flags().Changed) {
		window.Scene = scenes.Asteroids
	}
	if f.mapFile.path != "" {
		m, err := f.load(cmd, f.mapFile.path)
		if err != nil {
			return err
		}
		window.Map, window.MapName, window.MapSetup = m.Grid, filepath.Base(f.mapFile.path), m.Setup
		window.MapFile, window.MapRules = m, f.allRules()
	}
	if err := scenes.Run(cmd.Context(), window); err != nil {
		return err
	}
	return cmd.Context().Err()
}
