package mapfile

import (
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

const (
	maxScenarioRows = 500_000
	maxMapNameBytes = 255
	scenarioColumns = 9
	unsizedColumns  = 7 // version 0 leaves out the map's size
)

// Query is one row of a Moving AI scenario: a search and its right answer.
type Query struct {
	// Line is the row's line in its file, from 1.
	Line int
	// Bucket groups queries of similar length.
	Bucket int
	// Map is the base name of the map's file. Look for it beside the scenario:
	// the folders that scenarios give are unreliable.
	Map string
	// Width and Height are the size of the map that the row was made for.
	// They are 0 in a scenario of version 0.
	Width, Height int
	// From and To are the start and the goal.
	From, To search.Cell
	// Length is the best cost with [search.Eight], rounded. It is 0 if the start
	// is the goal, and also if there is no path.
	Length float64
}

// Matches reports whether the result of a search with [search.Eight] is the
// row's answer, allowing for the rounding in published files.
func (q Query) Matches(r search.Result) bool {
	if r.Status != search.Found {
		return q.Length == 0 && q.From != q.To
	}
	// Files carry as few as 2 decimals, or 6 significant digits.
	return math.Abs(r.Cost.Float64()-q.Length) <= 0.0051+0.000005*q.Length
}

// LoadScenario reads a Moving AI scenario (.scen) from a file. It returns from
// 1 to 500,000 rows, or an error.
func LoadScenario(path string) ([]Query, error) {
	return load(path, ReadScenario)
}

// ReadScenario is [LoadScenario] for a stream. The name goes into errors.
func ReadScenario(name string, r io.Reader) ([]Query, error) {
	l := newLines(name, r)
	columns, isRow, err := readVersion(l)
	if err != nil {
		return nil, err
	}
	var queries []Query
	for more := isRow || l.nextFilled(); more; more = l.nextFilled() {
		if len(queries) == maxScenarioRows {
			return nil, l.errorf("the scenario is too large: the limit is %d rows", maxScenarioRows)
		}
		q, err := readQuery(l, columns)
		if err != nil {
			return nil, err
		}
		queries = append(queries, q)
	}
	if l.err != nil || len(queries) == 0 {
		return nil, l.endedEarly("it has no rows")
	}
	return queries, nil
}

// readVersion returns how many columns the rows have. Version 0 may have no version line, and then the line is a row.
func readVersion(l *lines) (columns int, isRow bool, err error) {
	if !l.nextFilled() {
		return 0, false, l.endedEarly("it has no version line")
	}
	words := strings.Fields(string(l.text))
	if len(words) != 2 || !strings.EqualFold(words[0], "version") {
		if _, err := readQuery(l, unsizedColumns); err == nil {
			return unsizedColumns, true, nil
		}
		return 0, false, l.errorf(`a scenario starts with "version 1", but this file with %.40q`, l.text)
	}
	switch version, err := strconv.ParseFloat(words[1], 64); {
	case err == nil && version == 0:
		return unsizedColumns, false, nil
	case err == nil && version == 1:
		return scenarioColumns, false, nil
	default:
		return 0, false, l.errorf("scenario version %.40q is not supported: only 0 and 1 are", words[1])
	}
}

func readQuery(l *lines, want int) (Query, error) {
	columns := splitColumns(string(l.text), want)
	if len(columns) != want {
		size := "width, height, "
		if want == unsizedColumns {
			size = ""
		}
		return Query{}, l.errorf("the row has %d columns, but needs %d, apart by tabs or spaces: "+
			"bucket, map, %sstart x and y, goal x and y, length", len(columns), want, size)
	}
	q := Query{Line: l.number, Map: columns[1][strings.LastIndexAny(columns[1], `/\`)+1:]}
	if q.Map == "" || len(q.Map) > maxMapNameBytes {
		return Query{}, l.errorf("map is %.40q, but must name a file", columns[1])
	}

	var err error // the first one
	integer := func(what string, column, lowest, highest int) (n int) {
		if err == nil {
			n, err = l.integer(what, columns[column], lowest, highest)
		}
		return n
	}
	q.Bucket = integer("bucket", 0, 0, math.MaxInt32)
	width, height := search.MaxSide, search.MaxSide
	if want == scenarioColumns {
		width, height = integer("width", 2, 1, search.MaxSide), integer("height", 3, 1, search.MaxSide)
		q.Width, q.Height, columns = width, height, columns[2:]
	}
	q.From = search.Cell{X: integer("start x", 2, 0, width-1), Y: integer("start y", 3, 0, height-1)}
	q.To = search.Cell{X: integer("goal x", 4, 0, width-1), Y: integer("goal y", 5, 0, height-1)}
	if err != nil {
		return Query{}, err
	}

	q.Length, err = strconv.ParseFloat(columns[6], 64)
	if err != nil || q.Length < 0 || math.IsNaN(q.Length) || math.IsInf(q.Length, 0) {
		return Query{}, l.errorf("length is %.40q, but must be a number such as 12.5, and not negative", columns[6])
	}
	return q, nil
}

// splitColumns prefers tabs, between which a map's name may hold spaces.
func splitColumns(row string, want int) []string {
	columns := strings.Split(strings.TrimSpace(row), "\t")
	if len(columns) != want {
		return strings.Fields(row)
	}
	for i := range columns {
		columns[i] = strings.TrimSpace(columns[i])
	}
	return columns
}
