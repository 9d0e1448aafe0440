package search

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// FieldOptions adjusts [Workspace.Field] and the searches for a nearest cell.
// The zero value spreads without limit in four directions, one cell wide.
type FieldOptions struct {
	Moves Moves
	// Size is the agent's width in cells, as in [Grid.Fits]; 0 means 1.
	Size int
	// Limit is the greatest cost reached, in straight steps of cost 1; 0 is no limit. For a unit's move, see [Workspace.Range].
	Limit int
	// Inward measures the cost of going to the nearest source, which is what a
	// seeker pays, and not of coming from it. They differ only where costs do,
	// and where there are one-way cells or links.
	Inward bool
	// IgnoreCosts treats every cell as costing 1. A link keeps its own cost.
	IgnoreCosts bool
	// IgnoreLinks and IgnoreExits leave out links and one-way cells, for what
	// spreads over the ground and takes no route, such as danger or scent.
	IgnoreLinks, IgnoreExits bool
	// MaxWork caps the work, in the units of [Result.Work]; 0 is no cap. A search for a nearest cell that reaches it
	// gives the status [Partial] and no path. A field keeps the nearest cells, and is not [Field.Complete].
	MaxWork int
	// Diagonals and Rule are as in [PathOptions]. A field keeps its rule, for [Field.Seek] and [Field.Flee].
	Diagonals Diagonals
	Rule      Rule
}

// Unreached is the distance of a cell that a field did not reach.
const Unreached = -1

// Field holds every cell's distance from the nearest of some sources, until
// [Workspace.Field] fills it again. The zero value is an empty field. Many
// goroutines may read one at once.
type Field struct {
	d field.Distances `was:"*"`
}

// Reserve makes room for these kinds of field on grids up to this size.
// Growing a field empties it.
func (f *Field) Reserve(width, height int, kinds Kind) {
	s := layout.ShapeToReserve(width, height)
	f.d.Reserve(&s, kinds&KindWeighted != 0)
}

// Distance returns the cell's distance in straight steps of cost 1, rounded down, or [Unreached].
// It is never otherwise negative: where sources have negative values, it counts up from the lowest.
func (f *Field) Distance(x, y int) int {
	if f.d.Form == field.ShortForm && f.d.Contains(x, y) {
		return int(f.d.Marks[f.d.Index(x, y)]) - 1
	}
	if cost, ok := f.Cost(x, y); ok {
		return int(min((cost-Cost(f.d.Base))/Straight, math.MaxInt))
	}
	return Unreached
}

// Cost returns the cell's exact distance plus the value of its source, and whether it was reached.
func (f *Field) Cost(x, y int) (Cost, bool) {
	c, ok := f.d.Wrap(Cell{x, y})
	if !ok {
		return 0, false
	}
	if cost := f.d.At(f.d.Index(c.X, c.Y)); cost != field.Unreached {
		return Cost(cost + f.d.Base), true
	}
	return 0, false
}

// Complete is false if the field reached its MaxWork. The cells that it has are exact even so.
func (f *Field) Complete() bool { return !f.d.CutShort }

// Around writes the [Field.Distance] of a cell and of its eight neighbours, row by row
// from the top left, for steering of your own. It is quicker than nine calls. On hexes
// two of the eight are no neighbours, so use [Layout.Neighbours].
func (f *Field) Around(distances *[9]int, x, y int) {
	if f.d.Form != field.ShortForm || x < 1 || y < 1 || x >= f.d.Width-1 || y >= f.d.Height-1 {
		f.aroundSlowly(distances, x, y)
		return
	}
	i := f.d.Index(x-1, y)
	above, level, below := f.d.Marks[i-f.d.Pitch:][:3], f.d.Marks[i:][:3], f.d.Marks[i+f.d.Pitch:][:3]
	distances[0], distances[1], distances[2] = int(above[0])-1, int(above[1])-1, int(above[2])-1
	distances[3], distances[4], distances[5] = int(level[0])-1, int(level[1])-1, int(level[2])-1
	distances[6], distances[7], distances[8] = int(below[0])-1, int(below[1])-1, int(below[2])-1
}

func (f *Field) aroundSlowly(distances *[9]int, x, y int) {
	for i := range distances {
		distances[i] = f.Distance(x+i%3-1, y+i/3-1)
	}
}
