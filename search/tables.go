package search

import (
	"bytes"
	"math"
	"math/bits"
)

// PrepareOptions says which paths to prepare a map for. The zero value is four
// directions, one cell wide, and 64 bytes a cell.
type PrepareOptions struct {
	// Moves and Size are those of the paths to come. The tables also serve, less
	// well, wider agents and fewer moves: those for [Eight] serve [Four].
	Moves Moves
	Size  int
	// BytesPerCell caps the memory, during building too, beside 64 KB; 0 means 64.
	// Less builds sooner and gains less, and under about 14 nothing is prepared.
	BytesPerCell int
}

// Prepare builds [Tables] for the grid as it stands and has it use them, which
// makes long paths several times as fast. It changes no cost and no status, whatever
// edits follow: see [Grid.Prepared]. Prepare each view of a map by itself.
func (g *Grid) Prepare(opts PrepareOptions) {
	t := new(Tables)
	t.Start(g, opts)
	t.Build(math.MaxInt)
	t.builder = nil
	g.SetTables(t)
}

// Tables hold the distance from a few landmarks to every cell of a map, which gives
// A* a far better estimate than a straight line (ALT: Goldberg and Harrelson, 2005).
// If a landmark is 90 from the goal and 20 from a cell, that cell is at least 70
// from the goal, or there would be a shorter way from the landmark:
//
//	L ──20── c ╌╌╌╌╌╌╌╌╌╌ goal
//	└─────────90───────────┘
//
// [Grid.Prepare] does all that most programs need. Use Tables to build them a slice at
// a time, or to share them among grids. Finished tables are only read, by any number of
// searches at once; Start and Build count as writes to every grid that uses them.
type Tables struct {
	base       Grid // the map as it was measured
	opts       PrepareOptions
	generation int // how often Start has been called
	ready      bool

	landmarks int
	measured  int      // how many of them are done
	distances []uint16 // a row of landmarks for each index, in units
	unitShift uint     // a unit is 1<<unitShift ticks
	slack     int      // in ticks, the most by which the tables can overstate a distance
	builder   *builder
}

// maxLandmarks fills three vectors of eight.
const maxLandmarks = 24

// SetTables has the grid use tables, or none if they are nil, from when they are
// finished until they are started again. They may have been built on another grid,
// such as the one that this was cloned from. It compares the two maps once.
// [Grid.Clone] and [Grid.CopyFrom] pass the tables on.
func (g *Grid) SetTables(t *Tables) {
	if g.tables = nil; t == nil || t.base.width != g.width || t.base.height != g.height {
		return
	}
	g.tables, g.generation, g.shortcuts, g.tied = t, t.generation, 0, true
	base := &t.base
	samePrices := g.prices == base.prices
	for y := range g.height {
		first := g.index(0, y)
		if end := first + g.pitch; samePrices && bytes.Equal(g.terrain[first:end], base.terrain[first:end]) {
			for at := first / 8; at < end/8; at++ {
				g.shortcuts += bits.OnesCount8(g.rows[at] &^ base.rows[at])
			}
			continue
		}
		for i := first; i < first+g.width; i++ {
			g.shortcuts += g.isShortcut(i, g.terrain[i])
		}
	}
	g.countLinks()
}

// Prepared reports whether paths on the grid can use tables now. Tables stay true
// when cells close or get dearer. While any cell or link is open that was not, or is
// cheaper than it was, searches do without them: prepare again to regain the speed.
func (g *Grid) Prepared() bool {
	return g.tracksTables() && g.tables.ready && g.shortcuts == 0 && g.topology == g.tables.base.topology
}

// PreparedFor returns the options that the grid's tables were built with, and whether it is [Grid.Prepared].
func (g *Grid) PreparedFor() (PrepareOptions, bool) {
	if !g.Prepared() {
		return PrepareOptions{}, false
	}
	return g.tables.opts, true
}

func (g *Grid) tracksTables() bool { return g.tables != nil && g.generation == g.tables.generation }

// isShortcut returns 1 if the cell at index i, given its terrain, is better than the tables take it for.
func (g *Grid) isShortcut(i int, terrain uint8) int {
	base := &g.tables.base
	return oneIf(g.rows.has(i) && (!base.rows.has(i) || g.prices[terrain] < base.costAt(i)))
}

// tablesFor returns the tables that serve a query, or nil.
func (q *query) tablesFor() *Tables {
	g := q.grid
	if !g.Prepared() || g.tables.measured == 0 || q.Moves > g.tables.opts.Moves || q.Size < g.tables.opts.Size {
		return nil
	}
	if !q.hopeful || g.tables.base.highest <= g.lowest {
		return g.tables
	}
	return nil
}

// span is the least and greatest distance of any goal from each landmark.
type span struct{ least, most [maxLandmarks]uint16 }

// survey is what the tables say of the goals of one search.
type survey struct {
	tables *Tables
	span   span
	offset int // in ticks: the cost of a goal cell, less the slack
}

func (s *survey) start(t *Tables, goals []Cell) {
	s.tables, s.offset = t, math.MaxInt
	for k := range maxLandmarks {
		s.span.least[k], s.span.most[k] = 0, math.MaxUint16
		if k < t.measured {
			s.span.least[k], s.span.most[k] = math.MaxUint16, 0
		}
	}
	for _, goal := range goals {
		for k, distance := range t.distances[t.base.index(goal.X, goal.Y)*t.landmarks:][:t.measured] {
			s.span.least[k], s.span.most[k] = min(s.span.least[k], distance), max(s.span.most[k], distance)
		}
		s.offset = min(s.offset, int(t.base.Cost(goal.X, goal.Y))*halfStep-t.slack)
	}
}

// estimateAll finds for each cell, by index, a cost that no way to a goal can be under.
// The tables charge half of each end cell, and a path all of its last and none of its first.
func (s *survey) estimateAll(g *Grid, cells []uint32, estimates []Cost) {
	farthestOutside(estimates, cells, s.tables.distances, s.tables.landmarks, &s.span)
	shift, offset := s.tables.unitShift&63, s.offset
	for k, i := range cells {
		ticks := estimates[k]<<shift + Cost(offset-int(g.costAt(int(i)))*halfStep)
		estimates[k] = Cost(uint64(max(ticks, 0)*Straight) / (2 * halfStep))
	}
}
