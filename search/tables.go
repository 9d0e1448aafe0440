package search

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/landmark"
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
// edits follow: see [Grid.Prepared]. Prepare each view of a map by itself. Hexes stay unprepared.
//
// Only A*, and jump points in eight directions, use the tables. So they gain nothing in four directions on even
// ground.
func (g *Grid) Prepare(opts PrepareOptions) {
	t := new(Tables)
	t.Start(g, opts)
	t.Build(math.MaxInt)
	t.t.DropScratch()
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
//
// Tables change ties and Work. Clones share them, so for rollback start new tables rather than those that a kept copy uses.
type Tables struct{ t landmark.Tables }

// Start copies the map, and makes the tables ready to be built for it. It reuses
// their memory, so the grids that used them do so no longer. The finished tables
// depend only on the map as it is now and on the options. It reports false, and there
// is nothing to build, if those leave too little memory for even one landmark, or the cells are hexes.
func (t *Tables) Start(g *Grid, opts PrepareOptions) bool {
	return t.t.Start(&g.m, landmark.Options(opts))
}

// Build does about so much work on the tables, in the units of [Result.Work], and
// returns how much it did and whether there is no more to do. It reads only its
// own copy of the map, so the grid may be edited between calls.
//
// A call overruns by at most a row of the map or 32 cells.
func (t *Tables) Build(work int) (spent int, done bool) { return t.t.Build(work) }

// SetTables has the grid use tables, or none if they are nil, from when they are
// finished until they are started again. They may have been built on another grid,
// such as the one that this was cloned from. It compares the two maps once.
// [Grid.Clone] and [Grid.CopyFrom] pass the tables on.
func (g *Grid) SetTables(t *Tables) {
	if g.tables = nil; t == nil || t.t.Base.Width != g.m.Width || t.t.Base.Height != g.m.Height {
		return
	}
	g.tables, g.generation, g.shortcuts, g.hasDependents = t, t.t.Generation, t.t.CountShortcuts(&g.m), true
	g.countLinks()
}

// Prepared reports whether paths on the grid can use tables now. Tables stay true
// when cells close or get dearer. While any cell or link is open that was not, or is
// cheaper than it was, searches do without them: prepare again to regain the speed.
func (g *Grid) Prepared() bool {
	return g.tracksTables() && g.tables.t.Ready && g.shortcuts == 0 && g.m.Shape == g.tables.t.Base.Shape
}

func (g *Grid) tracksTables() bool { return g.tables != nil && g.generation == g.tables.t.Generation }
