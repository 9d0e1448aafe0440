package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/scenes"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

type playFlags struct {
	window  scenes.Options
	mapFile inputFile
}

func playCommand(opts Options) *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Open the game's window",
		Example: examples(opts,
			"play --scene lab",
			"play --scene lab --map arena.map --mute",
			"play --scene lab --size 200x120 --seed 7"),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("play takes no argument, but got %q: give a map with --map", args[0])
			}
			if cmd.Flags().Changed("map") && cmd.Flags().Changed("size") {
				return errors.New("--size cannot be used with --map, which has a size of its own")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.Func("scene", "open on this screen: `lab`", into(&f.window.Scene, parseScene))
	flags.Var(&f.mapFile, "map", "play on a .map, .txt or .png map")
	flags.Func("size", "size of a generated map, as `WxH`", func(text string) (err error) {
		f.window.Width, f.window.Height, err = parseMapSize(text)
		return err
	})
	f.window.Seed = 1
	flags.Func("seed", "the same seed `N` gives the same game (default 1)", into(&f.window.Seed, parseSeed))
	flags.BoolVar(&f.window.Mute, "mute", false, "start with the sound off")
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command) error {
	window := f.window
	window.Log = cmd.ErrOrStderr()
	if path := f.mapFile.path; path != "" {
		grid, err := mapfile.Load(path)
		if err != nil {
			return err
		}
		window.Map, window.MapName = grid, filepath.Base(path)
	}
	if err := scenes.Run(cmd.Context(), window); err != nil {
		return err
	}
	return cmd.Context().Err()
}

func parseScene(text string) (scenes.Scene, error) {
	if scene := scenes.Scene(strings.ToLower(text)); scene == scenes.Lab {
		return scene, nil
	}
	return "", errors.New("want lab")
}

func parseMapSize(text string) (width, height int, err error) {
	widthText, heightText, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	side := wholeNumber(1, search.MaxSide)
	width, widthErr := side(strings.TrimSpace(widthText))
	height, heightErr := side(strings.TrimSpace(heightText))
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("want WxH, such as 40x30, with sides from 1 to %d", search.MaxSide)
	}
	return width, height, nil
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("want a whole number from 0 to 18446744073709551615")
	}
	return seed, nil
}
