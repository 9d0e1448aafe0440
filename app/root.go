package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// inBrowser is a constant, so that what needs files or a terminal is left out of the download.
const inBrowser = runtime.GOOS == "js"

// commands lists the subcommands. Each one writes to cmd.OutOrStdout and
// cmd.ErrOrStderr, returns cmd.Context().Err() once that is set, and leaves
// printing errors, exit codes and the profiling flags to [Run].
func commands(opts Options) []*cobra.Command {
	if inBrowser {
		return []*cobra.Command{playCommand(opts)}
	}
	return []*cobra.Command{
		playCommand(opts),
		simCommand(opts),
		pathCommand(opts),
		scenCommand(opts),
		mapCommand(opts),
	}
}

func rootCommand(opts Options, profiles *profiler) *cobra.Command {
	root := &cobra.Command{
		Use:   opts.Name,
		Short: "A grid game on the HUD-Asteroids engine, with tools for maps and profiling",
		Long: "A grid game on the HUD-Asteroids engine, with tools for maps and profiling.\n" +
			"With no command it runs play, or sim if there is no display.",
		Version: opts.Version,
		Example: examples(opts,
			"play --level bastion",
			"sim --ticks 7200 --json",
			"path level.txt --from 0,0 --to 12,7",
			"scen arena.map.scen --cpuprofile cpu.prof"),
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			if err := checkOutputs(cmd, args); err != nil {
				return err
			}
			return profiles.start(cmd.ErrOrStderr())
		},
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		CompletionOptions:          cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	if opts.ownGame() {
		root.Example = strings.Replace(root.Example, "--level bastion", "--debug", 1)
	}
	root.SetFlagErrorFunc(explainDashes)
	playWhenBare(root, opts)
	profiles.addFlags(root.PersistentFlags())
	root.AddCommand(commands(opts)...)
	for _, cmd := range root.Commands() {
		// In a browser the flags come from a link, to which others add parameters of their own.
		cmd.FParseErrWhitelist.UnknownFlags = inBrowser
	}
	return root
}

// examples lays out command lines for a command's help.
func examples(opts Options, lines ...string) string {
	prefix := "  " + opts.Name + " "
	return prefix + strings.Join(lines, "\n"+prefix)
}

// explainDashes words the error for a flag typed with one dash, as Go's own tools take them.
func explainDashes(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("-%s needs two dashes: --%s", name, name)
		}
	}
	return err
}

func noCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
		return fmt.Errorf("unknown command %q: did you mean %q?", args[0], similar[0])
	}
	return fmt.Errorf("unknown command %q: %s --help lists the commands", args[0], cmd.Name())
}

// oneFile accepts exactly one argument.
func oneFile(kind string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch len(args) {
		case 0:
			return fmt.Errorf("%s needs a %s file: see %s --help", cmd.Name(), kind, cmd.CommandPath())
		case 1:
			return nil
		default:
			return fmt.Errorf("%s takes one %s file, but got %q", cmd.Name(), kind, args)
		}
	}
}

// required insists on flags before any profile starts, which cobra's own check does not.
func required(flags ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error {
		for _, name := range flags {
			if !cmd.Flags().Changed(name) {
				return fmt.Errorf("%s needs --%s: see %s --help", cmd.Name(), name, cmd.CommandPath())
			}
		}
		return nil
	}
}

// printJSON writes a command's result for --json, on one line.
func printJSON(cmd *cobra.Command, result any) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
}
