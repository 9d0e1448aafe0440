package app

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/asteroids"
	"github.com/hud-asteroids/engine/systems/swarm"
)

const maxWorkers = 256

// gameFlags say what to run, for both play and sim.
type gameFlags struct {
	levelFlags
	scene           string
	seed            uint64
	mapFile         inputFile
	width, height   int // 0 without --size
	agents, workers int // 0 leaves them to the scene
	pilot           asteroids.Pilot
	hasOwnMap       bool
	savedMap        *search.Grid // that of a snapshot to be restored
}

// add gives a command the flags, with the scene and the pilot in f as the defaults.
func (f *gameFlags) add(cmd *cobra.Command, opts Options, scenes []string, pilots ...asteroids.Pilot) {
	f.seed, f.hasOwnMap = 1, opts.Game.Map != ""
	flags := cmd.Flags()
	flags.Func("seed", "the same seed `N` gives the same game (default 1)", into(&f.seed, parseUnsigned))
	flags.Var(&f.mapFile, "map", "use a map: .map, .txt, .png, Tiled or LDtk")
	flags.Func("size", "use an empty wrapping map of `WxH` cells", f.setSize)
	flags.Func("workers", "share searches and crowds among `N` goroutines (default 1)", into(&f.workers, wholeNumber(1, maxWorkers)))
	if opts.ownGame() {
		return
	}
	flags.Func("scene", choiceUsage("what to run", scenes, f.scene), into(&f.scene, oneOf(scenes)))
	flags.Func("agents", "the swarm has `N` agents (default 10000)", into(&f.agents, wholeNumber(1, swarm.MaxAgents)))
	flags.Func("pilot", choiceUsage("who flies the ship", pilots, f.pilot), into(&f.pilot, oneOf(pilots)))
}

// check is the command's Args.
func (f *gameFlags) check(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no argument, but got %q: give a map with --map", cmd.Name(), args[0])
	}
	if f.mapFile.path != "" && f.width > 0 {
		return errors.New("--size cannot be used with --map, which has a size of its own")
	}
	if !f.readsFile() && f.given != "" {
		return fmt.Errorf("%s needs a Tiled or LDtk file: give one with --map", f.given)
	}
	return nil
}

// readsFile reports whether the map will come from a file.
func (f *gameFlags) readsFile() bool { return f.mapFile.path != "" || f.hasOwnMap && f.width == 0 }

// checkLevel is check for a command that has no stock levels to choose from.
func (f *gameFlags) checkLevel(cmd *cobra.Command, args []string) error {
	if f.level != "" && !f.readsFile() {
		return errors.New("--level needs a Tiled or LDtk file: give one with --map")
	}
	return f.check(cmd, args)
}

// grid returns the map that --map or --size asks for, or nil for the scene's own.
func (f *gameFlags) grid(cmd *cobra.Command) (*search.Grid, error) {
	m, err := f.chosenMap(cmd, Game{})
	return m.Grid, err
}

func (f *gameFlags) setSize(text string) error {
	widthText, heightText, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	side := wholeNumber(1, search.MaxSide)
	if into(&f.width, side)(widthText) != nil || into(&f.height, side)(heightText) != nil {
		return fmt.Errorf("want WxH, such as 40x30, with sides from 1 to %d", search.MaxSide)
	}
	return nil
}

func parseUnsigned(text string) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("want a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return n, nil
}

// oneOf returns a parser of the choices' names, in any case.
func oneOf[T any](choices []T) func(string) (T, error) {
	return func(text string) (none T, _ error) {
		for _, choice := range choices {
			if strings.EqualFold(text, fmt.Sprint(choice)) {
				return choice, nil
			}
		}
		return none, errors.New("want " + joinNames(choices, " or "))
	}
}

func choiceUsage[T any](what string, choices []T, preset T) string {
	usage := fmt.Sprintf("%s: `%s`", what, joinNames(choices, "|"))
	if name := fmt.Sprint(preset); name != "" {
		usage += " (default " + name + ")"
	}
	return usage
}

func joinNames[T any](choices []T, separator string) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = fmt.Sprint(choice)
	}
	return strings.Join(names, separator)
}
