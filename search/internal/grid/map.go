// Package grid holds the [Map] that every search reads, and the [Mover] that says which steps it allows.
package grid

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Map is a map as one class of agent sees it: all that a search reads.
type Map struct {
	layout.Shape
	openSet

	Terrain []uint8 // each cell's byte xor 1, so that a new grid is all zeroes
	costTable

	Class    Class
	Passages *Passages // views share these, and terrain
	linkCounts
}

// openSet is the open cells, a bit each, in the orders that searches read them.
type openSet struct {
	Transposed layout.Shape
	Rows       layout.Bitmap  // indexed by Shape
	Columns    layout.Bitmap  // indexed by Transposed
	Tiles      []uint64       // 8×8 cells a word
	Lanes      []layout.Lanes // 16×16 cells a vector
	blockPitch int

	OpenCells  int
	openOf     [256]int32 // by terrain
	rowTerrain []moments
	openRuns   int // stretches of open cells along the rows
}

// Class is a search.Class, checked, and laid out by what Map.Terrain holds.
// The zero value is that of the zero Class.
type Class struct {
	Surcharge                  [256]uint8 // the cost less the terrain's byte, modulo 256
	Forbids                    [256]bool
	IgnoresWalls, IgnoresExits bool
	ChangesOpen                bool // the open cells may be others than those that are not walls
	Tags, Within, Avoids       uint32
}

// Reset makes a map whose cells are all open and cost 1.
func (g *Map) Reset(width, height int, topology layout.Topology) {
	*g = Map{Shape: layout.NewShape(width, height, topology), Passages: new(Passages)}
	g.Transposed, g.OpenCells, g.openRuns = layout.NewShape(height, width, layout.Bounded), width*height, height
	g.Rows, g.Columns, g.Tiles = g.FilledBitmap(), g.Transposed.FilledBitmap(), g.FilledTiles()
	g.Lanes, g.blockPitch = g.FilledLanes(), g.BlockLayout().Pitch
	g.Terrain = make([]uint8, g.Indexes())
	g.cellsOf[0], g.openOf[0] = int32(g.Area()), int32(g.Area())
	g.rowTerrain = slices.Repeat([]moments{{count: int32(width)}}, height)
	g.Reprice(&g.Class)
}

// Blocked reports whether a cell is closed to the class, or outside a bounded map.
func (g *Map) Blocked(x, y int) bool {
	// Written out without helpers, so that the compiler will inline this and its public wrapper too.
	s := &g.Shape
	if uint(x) >= uint(s.Width) || uint(y) >= uint(s.Height) {
		if s.Topology != layout.Torus {
			return true
		}
		x, y = (x%s.Width+s.Width)%s.Width, (y%s.Height+s.Height)%s.Height
	}
	x += layout.Margin + (y+1)*s.Pitch
	return g.Rows[x>>3]>>(x&7)&1 == 0
}

// SetOpen opens or closes a cell, in every layout.
func (g *Map) SetOpen(c layout.Cell, open bool) {
	c, ok := g.Wrap(c)
	i, rows := g.Index(c.X, c.Y), g.Rows
	if !ok || rows.Has(i) == open {
		return
	}
	opened := 2*hot.OneIf(open) - 1
	g.OpenCells += opened
	g.countOpen(c.Y, g.Terrain[i], int32(opened))
	g.openRuns += opened * (1 - hot.OneIf(rows.Has(i-1)) - hot.OneIf(rows.Has(i+1)))
	rows.Flip(i)
	g.Columns.Flip(g.Transposed.Index(c.Y, c.X))
	g.Tiles[g.TileIndex(c)] ^= layout.TileBit(c)
	g.Lanes[(c.Y>>4+1)*g.blockPitch+c.X>>4].Flip(c)
}

// Reopen works out the open cells from the class and the floor, eight at a time.
func (g *Map) Reopen(floor layout.Bitmap) {
	access := &g.Passages.Access
	heedsAccess := g.Class.Within != 0 || g.Class.Avoids != 0 && access.zonedCells > 0 || g.Class.Tags != 0 && len(access.Doors) > 0
	for y := range g.Height {
		for x := 0; x < g.Width; x += 8 {
			i := g.Index(x, y)
			open := uint8(hot.LowBits(min(g.Width-x, 8)))
			if !g.Class.IgnoresWalls {
				open = floor[i/8]
			}
			for bit, terrain := range g.Terrain[i : i+8] {
				open &^= uint8(hot.OneIf(g.Class.Forbids[terrain] || heedsAccess && g.Denies(i+bit))) << bit
			}
			for changed := open ^ g.Rows[i/8]; changed != 0; changed &= changed - 1 {
				bit := bits.TrailingZeros8(changed)
				g.SetOpen(layout.Cell{x + bit, y}, open>>bit&1 != 0)
			}
		}
	}
}

// MeanRun returns the mean length of a run of open cells, in quarters of a cell: how roomy the map is.
func (g *Map) MeanRun() int { return 4 * g.OpenCells / max(g.openRuns, 1) }

// CostOf returns the cost of entering a cell, or 1 outside a bounded map.
func (g *Map) CostOf(x, y int) uint8 {
	c, ok := g.Wrap(layout.Cell{x, y})
	if !ok {
		return 1
	}
	return g.CostAt(g.Index(c.X, c.Y))
}

// CostAt is CostOf by index.
func (g *Map) CostAt(index int) uint8 { return g.Prices[g.Terrain[index]] }

// CopyFrom makes g equal to src, in memory of its own.
func (g *Map) CopyFrom(src *Map) {
	g.Shape, g.costTable, g.Class, g.linkCounts = src.Shape, src.costTable, src.Class, src.linkCounts
	g.copyOpen(&src.openSet)
	g.Terrain = append(g.Terrain[:0], src.Terrain...)
	if g.Passages == nil {
		g.Passages = new(Passages)
	}
	p, from := g.Passages, src.Passages
	p.Marks, p.oneWayCells = append(p.Marks[:0], from.Marks...), from.oneWayCells
	p.copyBorders(&from.Borders)
	p.Leaving, p.arriving = append(p.Leaving[:0], from.Leaving...), append(p.arriving[:0], from.arriving...)
	p.Access.copyFrom(&from.Access)
}

// Share makes g a view of src, with its open cells for a start.
func (g *Map) Share(src *Map) {
	g.Shape, g.Terrain, g.cellsOf, g.Passages = src.Shape, src.Terrain, src.cellsOf, src.Passages
	g.copyOpen(&src.openSet)
}

// Equal reports whether two maps have the same class, terrain, borders, exits and links. It leaves out the walls.
func (g *Map) Equal(other *Map) bool {
	p, o := g.Passages, other.Passages
	return g.Shape == other.Shape && g.Class == other.Class && bytes.Equal(g.Terrain, other.Terrain) && p.sameBorders(&o.Borders) && p.Access.equal(&o.Access) &&
		slices.Equal(p.Leaving, o.Leaving) && p.oneWayCells == o.oneWayCells && (p.oneWayCells == 0 || bytes.Equal(p.Marks, o.Marks))
}

func (s *openSet) copyOpen(src *openSet) {
	rows, columns := append(s.Rows[:0], src.Rows...), append(s.Columns[:0], src.Columns...)
	tiles, lanes := append(s.Tiles[:0], src.Tiles...), append(s.Lanes[:0], src.Lanes...)
	rowTerrain := append(s.rowTerrain[:0], src.rowTerrain...)
	*s = *src
	s.Rows, s.Columns, s.Tiles, s.Lanes, s.rowTerrain = rows, columns, tiles, lanes, rowTerrain
}
