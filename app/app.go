// Package app is the command line of the game: its commands, flags, exit codes
// and profiling. A program's own main gets all of them by calling [Main].
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

// Options adapts the command line to a program. The zero value is the stock game.
type Options struct {
	// Name is the program's name in help and messages, and keeps its scores and saved games apart
	// from those of other programs. If you change it, move the folder hud-asteroids/programs/NAME too.
	// The default is "game".
	Name string
	// Version is what --version prints. The default is the main module's version.
	Version string
	// Setup extends the asteroids game, in a window or headless. It is called once on
	// each engine, before the first tick. A restart keeps the systems that it adds but
	// not the entities, so spawn those from a system.
	Setup func(*systems.Engine) error
	// Renderers draw over the asteroids game in the window, in order, under its HUD.
	Renderers []view.Renderer
	// Game, if it has a Build, takes the place of the asteroids game. Setup and Renderers then apply to it.
	Game Game
}

const defaultName = "game"

const (
	exitOK          = 0
	exitNegative    = 1 // no path, or a mismatch
	exitBadInput    = 2
	exitInterrupted = 130
)

// errNegative ends a command that ran well, and has reported that its answer is no.
var errNegative = errors.New("the answer is no")

// Main runs the command given by the program's arguments, and exits. Call it
// from the main goroutine. Ctrl-C stops the command and completes its profiles.
func Main(opts Options) {
	cobra.MousetrapHelpText = "" // a double click on Windows should start the game

	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C kills a stuck program, but not at once: wrappers such as
	// timeout deliver one signal twice.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, restoreSignals) })
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr, opts))
}

// Run runs the command given by args, which leave out the program's name, on
// the calling goroutine. Results go to stdout and messages to stderr. It
// returns the exit code: 0 on success, 1 for no path or a mismatch, 2 for bad
// usage or input, and 130 if ctx was cancelled before the command was done.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, opts Options) int {
	opts.Name = cmp.Or(opts.Name, defaultName)
	opts.Version = cmp.Or(opts.Version, moduleVersion())

	var profiles profiler
	root := rootCommand(opts, &profiles)
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args if this is nil
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)

	code := report(stderr, opts.Name, err)
	return max(code, report(stderr, opts.Name, profiles.stop()))
}

// report prints an error as one line, and returns its exit code.
func report(stderr io.Writer, program string, err error) int {
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errNegative):
		return exitNegative
	case errors.Is(err, context.Canceled):
		fmt.Fprintf(stderr, "%s: interrupted\n", program)
		return exitInterrupted
	default:
		fmt.Fprintf(stderr, "%s: %s\n", program, strings.ReplaceAll(err.Error(), "\n", "; "))
		return exitBadInput
	}
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
