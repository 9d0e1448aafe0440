package app

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

const mismatchesShown = 20

type scenFlags struct {
	mapFile inputFile
	search  search.PathOptions
	prepare bool
	json    bool
}

type scenReport struct {
	Rows        int           `json:"rows"`
	Mismatches  int           `json:"mismatches"`
	Skipped     int           `json:"skipped"`
	SearchTime  time.Duration `json:"search_ns"`
	PrepareTime time.Duration `json:"prepare_ns"`
	Costs       []*float64    `json:"costs"` // nil for no path, or a skipped row
}

func scenCommand(opts Options) *cobra.Command {
	var s scenRun
	s.search.Moves = search.Eight
	cmd := &cobra.Command{
		Use:   "scen FILE",
		Short: "Check and time the searches of a Moving AI scenario",
		Long: "Run every row of a Moving AI scenario, and compare each cost with the file's.\n" +
			"With --moves 4 the costs are listed, not compared. The exit code is 1 if any differs, or if every row is skipped.",
		Example: examples(opts,
			"scen arena.map.scen",
			"scen arena.map.scen --map maps/arena.map --algo astar",
			"scen arena.map.scen --moves 4 --json"),
		Args: cobra.MatchAll(oneFile("scenario"), s.load),
		RunE: func(*cobra.Command, []string) error { return s.run() },
	}
	flags := cmd.Flags()
	flags.Var(&s.mapFile, "map", "the map (default: the one that each row names, beside the scenario)")
	addSearchFlags(flags, &s.search)
	flags.BoolVar(&s.prepare, "prepare", false, "build each map's tables first, and time that apart from the searches")
	flags.BoolVar(&s.json, "json", false, "print the result as JSON")
	return cmd
}

// scenRun is one run of a scenario file.
type scenRun struct {
	scenFlags
	cmd       *cobra.Command
	file      string
	queries   []mapfile.Query
	workspace search.Workspace
	prepared  map[*search.Grid]bool // the land and the water of this map, once a row has needed them
	path      []search.Cell
	report    scenReport
	problems  []string         // the first mismatches, held back until the progress bar is gone
	ran       search.Algorithm // in the last search that had a way to go
}

// load reads the scenario before any profile starts, so that none overwrites a map that its rows name.
func (s *scenRun) load(cmd *cobra.Command, args []string) (err error) {
	s.cmd, s.file = cmd, args[0]
	if s.queries, err = mapfile.LoadScenario(s.file); err != nil {
		return err
	}
	named := map[string]bool{}
	for _, q := range s.queries {
		named[strings.ToLower(q.Map)] = true
	}
	var inUse []string
	folder := filepath.Dir(s.file)
	entries, _ := os.ReadDir(folder) // opening a map reports any trouble
	for _, entry := range entries {
		if named[strings.ToLower(entry.Name())] {
			inUse = append(inUse, filepath.Join(folder, entry.Name()))
		}
	}
	return checkOutputs(cmd, inUse)
}

func (s *scenRun) run() (err error) {
	s.report = scenReport{Rows: len(s.queries), Costs: make([]*float64, len(s.queries))}
	if err := s.searchAll(); err != nil {
		return err
	}
	noteAlgorithm(s.cmd, s.search.Algorithm, s.ran)
	for _, problem := range s.problems {
		s.cmd.PrintErrln(problem)
	}
	if s.json {
		err = printJSON(s.cmd, s.report)
	} else {
		err = s.print()
	}
	if err == nil && s.report.Skipped == s.report.Rows {
		s.cmd.PrintErrf("%s: nothing was searched, as every row starts on a blocking cell: is it the right map?\n", s.file)
		return errNegative
	}
	if err == nil && s.report.Mismatches > 0 {
		return errNegative
	}
	return err
}

// searchAll goes map by map, so that only one is in memory.
func (s *scenRun) searchAll() error {
	rowsByMap := map[string][]int{}
	for row, q := range s.queries {
		if s.mapFile.path != "" {
			q.Map = ""
		}
		rowsByMap[q.Map] = append(rowsByMap[q.Map], row)
	}
	bar := newProgressBar(s.cmd.ErrOrStderr(), len(s.queries))
	defer func() { _ = bar.Finish() }() // a broken bar spoils no result
	for _, name := range slices.Sorted(maps.Keys(rowsByMap)) {
		terrain, err := s.loadMap(rowsByMap[name])
		if err != nil {
			return err
		}
		s.reserve(terrain.Land)
		s.prepared = map[*search.Grid]bool{}
		for _, row := range rowsByMap[name] {
			if err := s.cmd.Context().Err(); err != nil {
				return err
			}
			s.searchRow(terrain, row)
			_ = bar.Add(1)
		}
	}
	return nil
}

// loadMap loads the map that some rows share, and checks that they are meant for it.
func (s *scenRun) loadMap(rows []int) (mapfile.Terrain, error) {
	first, path := s.queries[rows[0]], s.mapFile.path
	if path == "" {
		path = findBeside(s.file, first.Map)
	}
	terrain, err := mapfile.LoadTerrain(path)
	if errors.Is(err, fs.ErrNotExist) && s.mapFile.path == "" {
		err = fmt.Errorf("%s:%d: the map %q is not beside the scenario: put it there, or give --map", s.file, first.Line, first.Map)
	}
	if err != nil {
		return terrain, err
	}
	if terrain.Land.Layout() != search.Square {
		return terrain, fmt.Errorf("%s is a map of hexes, but a scenario needs square cells", path)
	}
	warn(s.cmd, terrain.Warning)
	for _, row := range rows {
		switch q, g := s.queries[row], terrain.Land; {
		case q.Width > 0 && (q.Width != g.Width() || q.Height != g.Height()):
			return terrain, fmt.Errorf("%s:%d: the row is for a map of %dx%d, but %s is %dx%d",
				s.file, q.Line, q.Width, q.Height, path, g.Width(), g.Height())
		case max(q.From.X, q.To.X) >= g.Width() || max(q.From.Y, q.To.Y) >= g.Height():
			return terrain, fmt.Errorf("%s:%d: the row goes outside %s, which is %dx%d", s.file, q.Line, path, g.Width(), g.Height())
		}
	}
	return terrain, nil
}

// findBeside returns the path of a file's neighbour. Scenarios travel between
// file systems, so the name may be in another case.
func findBeside(file, name string) string {
	folder := filepath.Dir(file)
	entries, _ := os.ReadDir(folder) // opening the result reports any trouble
	found := name
	for _, entry := range entries {
		if entry.Name() == name {
			return filepath.Join(folder, name)
		}
		if strings.EqualFold(entry.Name(), name) {
			found = entry.Name()
		}
	}
	return filepath.Join(folder, found)
}

// reserve keeps the workspace's allocation out of the time of the searches.
func (s *scenRun) reserve(g *search.Grid) {
	kind := search.KindPath
	if lowest, highest := g.CostRange(); s.search.Moves != search.Four || lowest != highest {
		kind = search.KindWeighted
	}
	s.workspace.Reserve(g.Width(), g.Height(), kind)
}

func (s *scenRun) searchRow(terrain mapfile.Terrain, row int) {
	q := s.queries[row]
	g := terrain.From(q.From)
	if g == nil {
		s.report.Skipped++
		return
	}
	if s.prepare && !s.prepared[g] {
		start := time.Now()
		g.Prepare(search.PrepareOptions{Moves: s.search.Moves, Size: s.search.Size})
		s.report.PrepareTime += time.Since(start)
		s.prepared[g] = true
	}
	start := time.Now()
	result := s.workspace.Path(s.path, g, q.From, q.To, s.search)
	s.report.SearchTime += time.Since(start)
	s.path = result.Path

	if result.Status == search.Found {
		s.report.Costs[row] = new(result.Cost.Float64())
	}
	if result.Steps() > 0 {
		s.ran = result.Algorithm
	}
	if s.search.Moves == search.Eight && !q.Matches(result) {
		if s.report.Mismatches++; s.report.Mismatches <= mismatchesShown {
			s.problems = append(s.problems, fmt.Sprintf("%s:%d: %s, but the file says %v", s.file, q.Line, s.describe(row), q.Length))
		}
	}
}

func (s *scenRun) describe(row int) string {
	q, outcome := s.queries[row], "has no path"
	if cost := s.report.Costs[row]; cost != nil {
		outcome = fmt.Sprintf("costs %.10g", *cost)
	}
	return fmt.Sprintf("%d,%d to %d,%d %s", q.From.X, q.From.Y, q.To.X, q.To.Y, outcome)
}

func (s *scenRun) print() error {
	out := bufio.NewWriter(s.cmd.OutOrStdout())
	verdict := count(s.report.Mismatches, "mismatch", "mismatches")
	if s.search.Moves == search.Four {
		verdict = "not compared"
		for row := range s.queries {
			fmt.Fprintln(out, s.describe(row))
		}
	}
	fmt.Fprintf(out, "%s, %s, %d skipped; the searches took %v",
		count(s.report.Rows, "row", "rows"), verdict, s.report.Skipped, s.report.SearchTime.Round(time.Microsecond))
	if s.prepare {
		fmt.Fprintf(out, ", and preparing %v", s.report.PrepareTime.Round(time.Microsecond))
	}
	fmt.Fprintln(out)
	return out.Flush()
}
