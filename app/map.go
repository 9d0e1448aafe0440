package app

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

type mapFlags struct {
	levelFlags
	png  outputFile
	json bool
}

type mapReport struct {
	Width   int           `json:"width"`
	Height  int           `json:"height"`
	Levels  []string      `json:"levels"`
	Objects int           `json:"objects"`
	Layers  []layerReport `json:"layers"`
	Walls   int           `json:"walls"`

	Layout      search.Layout `json:"layout,omitzero"`
	Wraps       bool          `json:"wraps,omitzero"`
	Links       int           `json:"links,omitzero"`
	OneWayCells int           `json:"one_way_cells,omitzero"`
	Borders     int           `json:"borders,omitzero"`
	Start       *[2]int       `json:"start,omitzero"`
	Goal        *[2]int       `json:"goal,omitzero"`
	Sources     int           `json:"sources,omitzero"`

	Origin   [2]float64    `json:"origin,omitzero"`
	Causes   []level.Cause `json:"causes,omitempty"`
	LeftOpen []level.Cause `json:"left_open,omitempty"`
	Undrawn  []string      `json:"not_drawn,omitempty"`
}

type layerReport struct {
	Name  string `json:"name"`
	Cells int    `json:"cells"`
}

func mapCommand(opts Options) *cobra.Command {
	var f mapFlags
	cmd := &cobra.Command{
		Use:   "map FILE",
		Short: "Describe a map or a level, and draw its grid",
		Long:  "Describe a map (.map, .txt or .png) or a level (Tiled or LDtk): its size, layers and objects, and what made its walls.",
		Example: examples(opts,
			"map island.tmx",
			"map world.ldtk --level Cave --json",
			"map island.tmx --walls Cliffs --walls water --png grid.png",
			"map island.tmx --walkable Grass --open Bridges --terrain swamp=5"),
		Args: oneFile("map"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.add(cmd, opts, levelUsage)
	cmd.Flags().Var(&f.png, "png", "draw the walls, costs and objects, over a level's art")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *mapFlags) run(cmd *cobra.Command, path string) error {
	m, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	if f.png.path != "" {
		if err := savePNG(f.png.path, pictureOf(cmd, m)); err != nil {
			return fmt.Errorf("--png: %w", err)
		}
	}
	r := newMapReport(m)
	if m.Level != nil {
		if r.LeftOpen, err = m.Level.LeftOpen(m.Grid); err != nil {
			warn(cmd, err.Error())
		}
	}
	if f.json {
		return printJSON(cmd, r)
	}
	return printMap(cmd.OutOrStdout(), filepath.Base(path), m, r)
}

// pictureOf draws the grid over the level's art, or by itself if there is none.
func pictureOf(cmd *cobra.Command, m level.Map) image.Image {
	if m.Level == nil {
		return drawMap(m)
	}
	if len(m.Level.Undrawn) > 0 {
		warn(cmd, "the picture leaves out "+strings.Join(m.Level.Undrawn, "; "))
	}
	art, err := drawArt(m.Level)
	if err != nil {
		warn(cmd, err.Error())
	}
	if art == nil {
		return drawMap(m)
	}
	art.drawGrid(m.Grid)
	return art.RGBA
}

func newMapReport(m level.Map) mapReport {
	r := mapReport{Width: m.Grid.Width(), Height: m.Grid.Height(), Levels: []string{}, Layers: []layerReport{}}
	r.Walls = r.Width*r.Height - m.Grid.OpenCells()
	r.Layout, r.Wraps = m.Grid.Layout(), m.Grid.Topology() == search.Torus
	for range m.Grid.Links() {
		r.Links++
	}
	for range m.Grid.OneWayCells() {
		r.OneWayCells++
	}
	for range m.Grid.Borders() {
		r.Borders++
	}
	if m.Setup != nil {
		r.Start, r.Goal, r.Sources = pair(m.Setup.Start), pair(m.Setup.Goal), len(m.Setup.Sources)
	}
	if m.Level == nil {
		return r
	}
	r.Origin, r.Causes, r.Undrawn = [2]float64{m.Level.Origin.X, m.Level.Origin.Y}, m.Report.Walls, m.Level.Undrawn
	for _, l := range m.File.Levels {
		r.Levels = append(r.Levels, l.Name)
	}
	for _, layer := range m.Level.Layers {
		r.Objects += len(layer.Objects)
		if layer.Kind == level.TileLayer || layer.Kind == level.IntGridLayer {
			r.Layers = append(r.Layers, layerReport{layer.Name, layer.Filled()})
		}
	}
	return r
}

func pair(c *search.Cell) *[2]int {
	if c == nil {
		return nil
	}
	return &[2]int{c.X, c.Y}
}

// printExtras continues a map's line with what few maps have.
func printExtras(out io.Writer, r mapReport) {
	if r.Layout != search.Square {
		fmt.Fprintf(out, ", %v hexes", r.Layout)
	}
	if r.Wraps {
		fmt.Fprint(out, ", wraps")
	}
	counted := func(n int, thing string) {
		if n > 0 {
			fmt.Fprint(out, ", ", count(n, thing, thing+"s"))
		}
	}
	marker := func(name string, at *[2]int) {
		if at != nil {
			fmt.Fprintf(out, ", %s %d,%d", name, at[0], at[1])
		}
	}
	counted(r.Links, "link")
	counted(r.OneWayCells, "one-way cell")
	counted(r.Borders, "border")
	marker("start", r.Start)
	marker("goal", r.Goal)
	counted(r.Sources, "source")
}

func printMap(stdout io.Writer, name string, m level.Map, r mapReport) error {
	out := bufio.NewWriter(stdout)
	if len(r.Levels) > 1 {
		name += fmt.Sprintf(", level %q", m.Level.Name)
	}
	fmt.Fprintf(out, "%s: %dx%d cells, %s", name, r.Width, r.Height, count(r.Walls, "wall", "walls"))
	if lowest, highest := m.Grid.CostRange(); lowest != 1 || highest != 1 {
		fmt.Fprintf(out, ", costs %d to %d", lowest, highest)
	}
	printExtras(out, r)
	if m.Level != nil {
		fmt.Fprintf(out, ", %s", count(r.Objects, "object", "objects"))
		if r.Origin != [2]float64{} {
			fmt.Fprintf(out, ", origin %g,%g in the editor", r.Origin[0], r.Origin[1])
		}
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, layer := range m.Level.Layers {
			fmt.Fprintf(table, "\n  %q\t%s\t%s", layer.Name, layer.Kind, describeLayer(layer))
		}
		_ = table.Flush() // out keeps the error
		printCauses(out, "walls", r.Causes)
		printCauses(out, "left open, but perhaps solid", r.LeftOpen)
		if len(r.Undrawn) > 0 {
			fmt.Fprint(out, "\nnot drawn: ", strings.Join(r.Undrawn, "; "))
		}
	}
	if len(r.Levels) > 1 {
		fmt.Fprintf(out, "\nlevels: %s", strings.Trim(fmt.Sprintf("%q", r.Levels), "[]"))
	}
	fmt.Fprintln(out)
	return out.Flush()
}

func printCauses(out io.Writer, title string, causes []level.Cause) {
	if len(causes) > 0 {
		fmt.Fprintf(out, "\n%s:", title)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, c := range causes {
		var amounts []string
		if c.Cells < 0 {
			amounts = append(amounts, fmt.Sprint(-c.Cells, " opened"))
		} else if c.Cells > 0 {
			amounts = append(amounts, count(c.Cells, "cell", "cells"))
		}
		if c.Borders > 0 {
			amounts = append(amounts, count(c.Borders, "thin wall", "thin walls"))
		}
		where := strconv.Quote(c.Layer)
		if c.Layer == "" {
			where = "-"
		}
		fmt.Fprintf(table, "\n  %s\t%s\t%s", where, strings.Join(amounts, ", "), c.Why)
	}
	_ = table.Flush() // out keeps the error
}

func describeLayer(layer *level.Layer) string {
	var facts []string
	switch layer.Kind {
	case level.ObjectLayer:
		facts = append(facts, count(len(layer.Objects), "object", "objects"))
	case level.TileLayer, level.IntGridLayer:
		facts = append(facts, count(layer.Filled(), "cell", "cells"))
	}
	if layer.Hidden {
		facts = append(facts, "hidden")
	}
	return strings.Join(facts, ", ")
}

// drawMap draws a grid in the inks of a route's picture, with a mark on each object.
func drawMap(m level.Map) *image.Paletted {
	p := newGridPicture(m.Grid)
	lowest, highest := m.Grid.CostRange()
	p.drawCells(m.Grid, func(x, y int) uint8 {
		return inkNear + uint8(int(m.Grid.Cost(x, y)-lowest)*int(inkFar-inkNear)/max(int(highest-lowest), 1))
	})
	if m.Level != nil {
		for _, o := range m.Level.Objects() {
			if c, inside := m.Grid.Wrap(o.Cell); inside {
				p.drawSquare(p.centre(c), max(p.scale/4, 2), inkGoal)
			}
		}
	}
	return p.Paletted
}
