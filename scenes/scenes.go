// Package scenes is the demo's window and its screens: everything drawn, heard or pressed.
package scenes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/lab"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/search"
)

// ErrNoDisplay is what [Run] returns when there is no display to open a window on.
var ErrNoDisplay = errors.New("no display to open a window on")

// Scene names a screen that the window can open on.
type Scene string

// The scenes.
const (
	Lab Scene = "lab" // the search lab
)

// Options say what the window opens on. The zero value is ready.
type Options struct {
	Scene Scene
	// Map is the map to play on, or nil for the scene's own. MapName is what to call it, such as its file's name.
	Map     *search.Grid
	MapName string
	// Width and Height are the size in cells of a map that the scene makes itself; 0 leaves it to the scene.
	Width, Height int
	Seed          uint64
	// Mute starts silent, without changing the saved setting.
	Mute bool
	// Log receives the warnings that the window shows. Nil means standard error.
	Log io.Writer
}

// Run opens the window, and returns nil once it is closed or the context is done.
// Call it at most once, from the main goroutine.
func Run(ctx context.Context, opts Options) error {
	if ebiten.Monitor() == nil {
		return ErrNoDisplay
	}
	if opts.Log == nil {
		opts.Log = os.Stderr
	}
	saved, unreadable := store.Open()
	host := screen.NewHost(saved, opts.Log)
	first, err := firstScreen(host, opts)
	if err != nil {
		return err
	}
	host.Show(first)
	host.Warn(unreadable)
	host.Sound.SetMuted(opts.Mute || saved.Settings().Muted)
	return runWindow(ctx, host)
}

func firstScreen(host *screen.Host, opts Options) (screen.Screen, error) {
	switch opts.Scene {
	case Lab, "":
		return lab.New(host, lab.Options{
			Map: opts.Map, MapName: opts.MapName, Width: opts.Width, Height: opts.Height, Seed: opts.Seed,
		})
	default:
		return nil, fmt.Errorf("unknown scene %q", opts.Scene)
	}
}
