package grid

import (
	"bytes"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Borders is what stands between square cells, and what blocks sight other than walls. Both cells of a
// border record it, and a fence also closes the diagonals that pass its ends:
//
//	a   b
//	c | d      closed both ways: c-d, and a-d, b-c, c-f and d-e
//	e   f
type Borders struct {
	Closed      []uint8 // by index, once there is a fence: the Directions that fences close
	FenceTiles  FenceTiles
	FencedCells int // those with a fence on a side

	Sight      []uint8 // by index, once there are any: the sides with a curtain, and the marks below
	SightCells int     // those whose byte is not 0
}

// The marks of a cell in Borders.Sight. The four sides come first, as the bits of their directions.
const (
	AllSides    uint8 = 15
	Opaque      uint8 = 16
	Transparent uint8 = 32
	ShutDoor    uint8 = 64 // blocks sight, whatever the other two say
)

// FenceTiles holds, for each tile and each straight direction, the cells with a fence on that side.
type FenceTiles [][4]uint64

// HasFences reports whether there is a fence that the class heeds.
func (g *Map) HasFences() bool { return g.Passages.FencedCells > 0 && !g.Class.IgnoresWalls }

// Fences returns the steps from a wrapped cell that fences close to the class.
func (g *Map) Fences(c layout.Cell) Directions {
	if !g.HasFences() {
		return 0
	}
	return Directions(g.Passages.Closed[g.Index(c.X, c.Y)])
}

// HeededTiles returns the fences that the class heeds, or nil if there are none.
func (g *Map) HeededTiles() FenceTiles {
	if !g.HasFences() {
		return nil
	}
	return g.Passages.FenceTiles
}

// BordersOf returns the sides of a wrapped cell that have a fence and those that have a curtain, whatever the class.
func (g *Map) BordersOf(c layout.Cell) (fences, curtains uint8) {
	if g.Passages.FencedCells > 0 {
		fences = g.Passages.Closed[g.Index(c.X, c.Y)] & AllSides
	}
	return fences, g.SightMarks(c) & AllSides
}

// SightMarks returns those of a wrapped cell.
func (g *Map) SightMarks(c layout.Cell) uint8 {
	if g.Passages.SightCells == 0 {
		return 0
	}
	return g.Passages.Sight[g.Index(c.X, c.Y)]
}

// MarkSight replaces those of a wrapped cell's marks that are in a mask.
func (g *Map) MarkSight(c layout.Cell, mask, marks uint8) {
	p, was := g.Passages, g.SightMarks(c)
	if is := was&^mask | marks; is != was {
		p.Sight = zeroedOnce(p.Sight, g.Indexes())
		p.Sight[g.Index(c.X, c.Y)] = is
		p.SightCells += hot.OneIf(is != 0) - hot.OneIf(was != 0)
	}
}

func zeroedOnce[T any](s []T, n int) []T {
	if len(s) == 0 {
		s = hot.WithRoom(s, n)[:n]
		clear(s)
	}
	return s
}

// SetBorder sets what stands between a wrapped cell and its neighbour in a straight direction, which must exist.
func (g *Map) SetBorder(c layout.Cell, d Direction, fence, curtain bool) {
	other, _ := g.Wrap(d.From(c, 1))
	g.MarkSight(c, 1<<d, uint8(hot.OneIf(curtain))<<d)
	g.MarkSight(other, 1<<d.Opposite(), uint8(hot.OneIf(curtain))<<d.Opposite())
	if fences, _ := g.BordersOf(c); Directions(fences).Has(d) == fence {
		return
	}
	p := g.Passages
	p.Closed, p.FenceTiles = zeroedOnce(p.Closed, g.Indexes()), zeroedOnce(p.FenceTiles, g.TileCount())
	g.flipFence(c, d)
	g.flipFence(other, d.Opposite())
	for along := -1; along <= 1; along++ {
		g.closeDiagonals(((d + 1) & 3).From(c, along))
		g.closeDiagonals(((d + 1) & 3).From(other, along))
	}
}

func (g *Map) flipFence(c layout.Cell, d Direction) {
	p := g.Passages
	closed := &p.Closed[g.Index(c.X, c.Y)]
	p.FencedCells -= hot.OneIf(*closed&AllSides != 0)
	*closed ^= 1 << d
	p.FencedCells += hot.OneIf(*closed&AllSides != 0)
	p.FenceTiles[g.TileIndex(c)][d] ^= layout.TileBit(c)
}

// closeDiagonals works out a cell's diagonals from the four borders that meet at each of its corners.
// It wraps whatever the topology, so that the result need not change with that.
func (g *Map) closeDiagonals(c layout.Cell) {
	at := func(c layout.Cell) *uint8 {
		return &g.Passages.Closed[g.Index(hot.Modulo(c.X, g.Width), hot.Modulo(c.Y, g.Height))]
	}
	closed := *at(c) & AllSides
	for d := range Direction(4) {
		next, diagonal := (d+1)&3, SouthEast+d
		if closed&(1<<d|1<<next) != 0 || *at(diagonal.From(c, 1))&(1<<d.Opposite()|1<<next.Opposite()) != 0 {
			closed |= 1 << diagonal
		}
	}
	*at(c) = closed
}

// EachMarked yields, row by row, the cells that have a fence or a mark of sight.
func (g *Map) EachMarked(yield func(layout.Cell) bool) {
	p := g.Passages
	for i := 0; i < g.Indexes() && p.FencedCells+p.SightCells > 0; i += 8 {
		var eight uint64
		if p.FencedCells > 0 {
			eight = layout.Bitmap(p.Closed).Word(i) & (layout.FirstColumn * uint64(AllSides))
		}
		if p.SightCells > 0 {
			eight |= layout.Bitmap(p.Sight).Word(i)
		}
		for k := i; eight != 0; k, eight = k+1, eight>>8 {
			if uint8(eight) != 0 && !yield(g.CellAt(uint32(k))) {
				return
			}
		}
	}
}

// Any returns the cells of a tile that have a fence on any side.
func (t FenceTiles) Any(i int) uint64 {
	sides := &t[i]
	return sides[0] | sides[1] | sides[2] | sides[3]
}

// Within reports whether a fence stands between two cells of a rectangle.
func (t FenceTiles) Within(s *layout.Shape, left, top, width, height int) bool {
	if uint(width-1) < 8 && uint(height-1) < 8 && s.Contains(left, top) && s.Contains(left+width-1, top+height-1) { // as most are
		i, across, down := s.TileIndex(layout.Cell{left, top}), (left&7+width-1)>>3, (top&7+height-1)>>3*s.TilePitch()
		if t.Any(i)|t.Any(i+across)|t.Any(i+down)|t.Any(i+down+across) == 0 {
			return false
		}
	}
	return t.has(s, East, left, top, width-1, height) || t.has(s, South, left, top, width, height-1)
}

// has reports whether any cell of a rectangle has a fence on one side.
func (t FenceTiles) has(s *layout.Shape, d Direction, left, top, width, height int) bool {
	right, bottom := left+min(width, s.Width), top+min(height, s.Height)
	if s.Topology != layout.Torus {
		left, top, right, bottom = max(left, 0), max(top, 0), min(left+width, s.Width), min(top+height, s.Height)
	}
	for y, rows := top, 0; y < bottom && left < right; y += rows {
		for x, columns := left, 0; x < right; x += columns {
			c, _ := s.Wrap(layout.Cell{x, y})
			columns, rows = min(right-x, 8-c.X&7, s.Width-c.X), min(bottom-y, 8-c.Y&7, s.Height-c.Y)
			if cells := t[s.TileIndex(c)][d]; cells != 0 && cells>>(c.Y&7*8+c.X&7)&layout.FirstColumns(columns)&layout.FirstRows(rows) != 0 {
				return true
			}
		}
	}
	return false
}

// Straddles reports whether an agent on a cell would have a fence under it.
func (g *Map) Straddles(c layout.Cell, size int) bool {
	return g.FenceWithin(c.X-(size-1)/2, c.Y-(size-1)/2, size, size)
}

// FenceWithin is FenceTiles.Within for the fences that the class heeds.
func (g *Map) FenceWithin(left, top, width, height int) bool {
	return g.HasFences() && g.Passages.FenceTiles.Within(&g.Shape, left, top, width, height)
}

// TouchesFence reports whether an agent on a wrapped cell covers a cell that has a fence. Every step that a fence closes begins or ends so.
func (g *Map) TouchesFence(c layout.Cell, size int) bool {
	if size == 1 || !g.HasFences() {
		return uint8(g.Fences(c))&AllSides != 0
	}
	left, top, t := c.X-(size-1)/2, c.Y-(size-1)/2, g.Passages.FenceTiles
	return t.has(&g.Shape, East, left-1, top, size+1, size) || t.has(&g.Shape, South, left, top-1, size, size+1)
}

// AllowForFences narrows the neighbours of a wrapped cell on which an agent fits, and returns the steps
// that fences close besides. Its own cell crosses no fence, and it cuts no corner of one.
func (g *Map) AllowForFences(c layout.Cell, size int, fits Directions) (_, closed Directions) {
	closed = g.Fences(c)
	if size == 1 || !g.Straddles(c, size+2) {
		return fits, closed
	}
	var astride Directions
	for d := range Nowhere {
		astride |= Directions(hot.OneIf(g.Straddles(d.From(c, 1), size))) << d
	}
	return fits &^ astride, closed | ^Eight.allowed(^astride)
}

// ClearBorders takes away all that there is, and keeps the memory.
func (b *Borders) ClearBorders() { b.copyBorders(&Borders{}) }

func (b *Borders) copyBorders(src *Borders) {
	b.FencedCells, b.SightCells = src.FencedCells, src.SightCells
	b.Closed, b.FenceTiles, b.Sight = b.Closed[:0], b.FenceTiles[:0], b.Sight[:0]
	if src.FencedCells > 0 {
		b.Closed, b.FenceTiles = append(b.Closed, src.Closed...), append(b.FenceTiles, src.FenceTiles...)
	}
	if src.SightCells > 0 {
		b.Sight = append(b.Sight, src.Sight...)
	}
}

func (b *Borders) sameBorders(o *Borders) bool {
	return b.FencedCells == o.FencedCells && b.SightCells == o.SightCells &&
		(b.FencedCells == 0 || slices.Equal(b.FenceTiles, o.FenceTiles)) && (b.SightCells == 0 || bytes.Equal(b.Sight, o.Sight))
}
