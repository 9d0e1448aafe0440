package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hud-asteroids/engine/search"
)

// into joins a parser to its variable, for [pflag.FlagSet.Func]. The parser's
// error need only say what is wanted: pflag adds the flag and the value.
func into[T any](variable *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*variable, err = parse(strings.TrimSpace(text))
		return err
	}
}

func parseCell(text string) (search.Cell, error) {
	xText, yText, _ := strings.Cut(text, ",")
	x, xErr := strconv.ParseInt(strings.TrimSpace(xText), 10, 32)
	y, yErr := strconv.ParseInt(strings.TrimSpace(yText), 10, 32)
	if xErr != nil || yErr != nil {
		return search.Cell{}, errors.New("want a cell as X,Y, such as 12,7")
	}
	return search.Cell{X: int(x), Y: int(y)}, nil
}

// wholeNumber returns a parser of the numbers in a range.
func wholeNumber(lowest, highest int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < lowest || n > highest {
			return 0, fmt.Errorf("want a whole number from %d to %d", lowest, highest)
		}
		return n, nil
	}
}

// parseSwitch also takes the words that people put in a link, as in ?debug=yes.
func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "yes", "y", "on", "true", "t", "1":
		return true, nil
	case "no", "n", "off", "false", "f", "0":
		return false, nil
	default:
		return false, errors.New("want yes or no")
	}
}

func parseMoves(text string) (search.Moves, error) {
	switch text {
	case "4":
		return search.Four, nil
	case "8":
		return search.Eight, nil
	default:
		return 0, errors.New("want 4 or 8")
	}
}

// addSearchFlags adds --moves and --algo, with the moves in opts as the default.
func addSearchFlags(flags *pflag.FlagSet, opts *search.PathOptions) {
	directions := 8
	if opts.Moves == search.Four {
		directions = 4
	}
	flags.Func("moves", fmt.Sprintf("directions of movement: `4|8` (default %d)", directions), into(&opts.Moves, parseMoves))

	var names []string
	for _, algorithm := range search.Algorithms() {
		names = append(names, algorithm.String())
	}
	flags.TextVar(&opts.Algorithm, "algo", search.Auto, "search by algorithm `NAME`: "+strings.Join(names, ", "))
}

// noteAlgorithm tells the user if another algorithm ran than the one they named.
func noteAlgorithm(cmd *cobra.Command, named, ran search.Algorithm) {
	if named != search.Auto && ran != search.Auto && ran != named {
		cmd.PrintErrf("--algo %v does not suit this map and these options, so %v ran\n", named, ran)
	}
}

// inputFile and outputFile are the values of flags that name files. Their types
// let checkOutputs keep one from overwriting another.
type (
	inputFile  struct{ fileFlag }
	outputFile struct{ fileFlag }
	fileFlag   struct{ path string }
)

func (f *fileFlag) String() string { return f.path }
func (f *fileFlag) Type() string   { return "FILE" }

func (f *fileFlag) Set(path string) error {
	// A forgotten name would otherwise swallow the next flag.
	if path == "" || strings.HasPrefix(path, "-") {
		return errors.New("want a file name")
	}
	f.path = path
	return nil
}

// checkOutputs refuses to write over a file that the command also reads or writes.
func checkOutputs(cmd *cobra.Command, args []string) (err error) {
	inUse := append([]string{}, args...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if input, ok := flag.Value.(*inputFile); ok {
			inUse = append(inUse, input.path)
		}
	})
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		output, ok := flag.Value.(*outputFile)
		if !ok {
			return
		}
		for _, path := range inUse {
			// A snapshot is read whole and replaced at once, so a run may go on in place.
			resumes := flag.Name == "save" && path == cmd.Flags().Lookup("load").Value.String()
			if sameFile(output.path, path) && !resumes {
				err = fmt.Errorf("--%s would overwrite %s, which this command also uses", flag.Name, path)
			}
		}
		inUse = append(inUse, output.path)
	})
	return err
}

func sameFile(a, b string) bool {
	aInfo, aErr := os.Stat(a)
	bInfo, bErr := os.Stat(b)
	if aErr != nil || bErr != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return aInfo.Mode().IsRegular() && os.SameFile(aInfo, bInfo)
}
