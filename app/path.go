package app

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

type pathFlags struct {
	levelFlags
	from, to   search.Cell
	search     search.PathOptions
	wrap, json bool
	png        outputFile
}

type pathReport struct {
	Status    search.Status `json:"status"`
	Steps     int           `json:"steps"`
	Cost      float64       `json:"cost"`
	Algorithm string        `json:"algorithm"`
	Path      [][2]int      `json:"path"`
}

func pathCommand(opts Options) *cobra.Command {
	var f pathFlags
	cmd := &cobra.Command{
		Use:   "path MAP [--from X,Y] [--to X,Y]",
		Short: "Find the cheapest path on a map",
		Long: "Find the cheapest path between two cells of a map: .map, .txt, .png, Tiled or LDtk.\n" +
			"A .txt file may give the start, the goal and the rules itself, as the lab's do. Flags override it.\n" +
			"Cell 0,0 is at the top left, and on hexes each of the six steps counts 1. The exit code is 1 if there is no path.",
		Example: examples(opts,
			"path level.txt --from 0,0 --to 12,7",
			"path arena.map --from 1,11 --to 47,40 --moves 8 --algo jps --json",
			"path level.txt --from 0,0 --to 12,7 --wrap --png route.png",
			"path lab-1.txt"),
		Args: oneFile("map"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.Func("from", "the start, as `X,Y`", into(&f.from, parseCell))
	flags.Func("to", "the goal, as `X,Y`", into(&f.to, parseCell))
	f.add(cmd, opts, levelUsage)
	addSearchFlags(flags, &f.search)
	flags.Func("agent-size", "the traveller is `N` cells wide (default 1)", into(&f.search.Size, wholeNumber(1, search.MaxSide)))
	flags.BoolVar(&f.search.Partial, "partial", false, "if there is no path, go as near as possible")
	flags.BoolVar(&f.wrap, "wrap", false, "join the map's opposite edges")
	flags.Var(&f.png, "png", "draw the route over the distances from the start")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *pathFlags) run(cmd *cobra.Command, mapPath string) error {
	m, err := f.load(cmd, mapPath)
	if err != nil {
		return err
	}
	if err := f.takeDefaults(cmd, m.Setup); err != nil {
		return err
	}
	g := m.Grid
	if g.Layout() != search.Square && cmd.Flags().Changed("moves") {
		return fmt.Errorf("--moves has no meaning on %s, whose hexes have six directions", mapPath)
	}
	if topology := search.Bounded; cmd.Flags().Changed("wrap") {
		if f.wrap {
			topology = search.Torus
		}
		if err := g.SetTopology(topology); err != nil {
			return fmt.Errorf("--wrap: %w", err)
		}
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	var w search.Workspace
	result := w.Path(nil, g, f.from, f.to, f.search)
	if len(result.Path) > 1 {
		noteAlgorithm(cmd, f.search.Algorithm, result.Algorithm)
	}

	if f.png.path != "" {
		var field search.Field
		w.Field(&field, g, []search.Cell{f.from}, search.FieldOptions{Moves: f.search.Moves, Size: f.search.Size})
		if err := savePNG(f.png.path, drawRoute(g, &field, f.from, f.to, result.Path, f.search)); err != nil {
			return fmt.Errorf("--png: %w", err)
		}
	}
	if f.json {
		err = printJSON(cmd, newPathReport(result))
	} else {
		err = printPath(cmd.OutOrStdout(), g, result)
	}
	if err == nil && result.Status != search.Found {
		return errNegative
	}
	return err
}

// takeDefaults fills in, from the map's file, what the flags leave out.
func (f *pathFlags) takeDefaults(cmd *cobra.Command, setup *mapfile.Setup) error {
	setup, given := cmp.Or(setup, &mapfile.Setup{}), cmd.Flags().Changed
	if !given("moves") {
		f.search.Moves = setup.Moves
	}
	if !given("agent-size") {
		f.search.Size = setup.Size
	}
	if !given("partial") {
		f.search.Partial = setup.Partial
	}
	var needed []string
	end := func(flag string, cell, inFile *search.Cell) {
		if inFile == nil {
			needed = append(needed, flag)
		} else if !given(flag) {
			*cell = *inFile
		}
	}
	end("from", &f.from, setup.Start)
	end("to", &f.to, setup.Goal)
	return required(needed...)(cmd, nil)
}

func newPathReport(r search.Result) pathReport {
	cells := make([][2]int, len(r.Path))
	for i, c := range r.Path {
		cells[i] = [2]int{c.X, c.Y}
	}
	return pathReport{Status: r.Status, Steps: r.Steps(), Cost: r.Cost.Float64(), Algorithm: r.Algorithm.String(), Path: cells}
}

func printPath(stdout io.Writer, g *search.Grid, r search.Result) error {
	out := bufio.NewWriter(stdout)
	fmt.Fprint(out, r.Status)
	if r.Status == search.OutOfBounds {
		fmt.Fprintf(out, ": the map runs from 0,0 to %d,%d", g.Width()-1, g.Height()-1)
	}
	if len(r.Path) > 0 {
		fmt.Fprintf(out, ": %s, cost %.10g", count(r.Steps(), "step", "steps"), r.Cost.Float64())
	}
	separator := '\n'
	for _, c := range r.Path {
		fmt.Fprintf(out, "%c%d,%d", separator, c.X, c.Y)
		separator = ' '
	}
	fmt.Fprintln(out)
	return out.Flush()
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
