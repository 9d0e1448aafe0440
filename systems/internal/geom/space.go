// Package geom is the engine's arithmetic of places: wrapping, rectangles of cells, and
// the one rule of when two shapes overlap. It holds no state.
package geom

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

type (
	fixed = components.Fixed
	vec   = components.Vec
	shape = components.Shape
)

const one = components.One

// Space is the size and topology of a map.
type Space struct {
	Width, Height int
	Torus         bool
}

// SpaceOf returns the space of a grid.
func SpaceOf(g *search.Grid) Space { return Space{g.Width(), g.Height(), g.Topology() == search.Torus} }

// modulo is a remainder that is never negative.
func modulo[T ~int | ~int32](n, size T) T {
	if n >= 0 && n < size {
		return n
	}
	return (n%size + size) % size
}

// shortest returns the offset nearest zero that equals n on a ring.
func shortest[T ~int | ~int32](n, size T) T { return modulo(n+size/2, size) - size/2 }

// Wrap moves a position onto a torus, and leaves it alone on a bounded map.
func (s Space) Wrap(v vec) vec {
	if s.Torus {
		return vec{X: modulo(v.X, fixed(s.Width)*one), Y: modulo(v.Y, fixed(s.Height)*one)}
	}
	return v
}

// Delta returns the offset between two positions, the short way round a torus.
func (s Space) Delta(from, to vec) vec {
	d := to.Sub(from)
	if s.Torus {
		return vec{X: shortest(d.X, fixed(s.Width)*one), Y: shortest(d.Y, fixed(s.Height)*one)}
	}
	return d
}

// Offset is Delta for cells.
func (s Space) Offset(from, to search.Cell) (dx, dy int) {
	dx, dy = to.X-from.X, to.Y-from.Y
	if s.Torus {
		return shortest(dx, s.Width), shortest(dy, s.Height)
	}
	return dx, dy
}

// Apart returns how many cells lie between two along their farther axis.
func (s Space) Apart(a, b search.Cell) int {
	dx, dy := s.Offset(a, b)
	return max(dx, -dx, dy, -dy)
}

// Cell wraps (x, y), and reports whether it is on the map.
func (s Space) Cell(x, y int) (search.Cell, bool) {
	if uint(x) < uint(s.Width) && uint(y) < uint(s.Height) {
		return search.Cell{X: x, Y: y}, true
	}
	return s.outside(x, y)
}

func (s Space) outside(x, y int) (search.Cell, bool) {
	if s.Torus {
		return search.Cell{X: modulo(x, s.Width), Y: modulo(y, s.Height)}, true
	}
	return search.Cell{X: x, Y: y}, false
}

// Has reports whether a cell is on the map.
func (s Space) Has(c search.Cell) bool {
	_, ok := s.Cell(c.X, c.Y)
	return ok
}

// Holds reports whether a packed cell is one of the map's, with no wrapping.
func (s Space) Holds(p Packed) bool { return p.Cell().X < s.Width && p.Cell().Y < s.Height }

// Index numbers a wrapped cell, row by row.
func (s Space) Index(c search.Cell) int { return c.Y*s.Width + c.X }

// Size returns the number of cells.
func (s Space) Size() int { return s.Width * s.Height }

// All returns the area of the whole map.
func (s Space) All() Area { return Area{0, 0, s.Width - 1, s.Height - 1} }

// Area is a rectangle of cells, both ends included and not yet wrapped.
type Area struct{ Left, Top, Right, Bottom int }

// Stretched returns the cells that an area passes over as it moves by an offset.
func (a Area) Stretched(dx, dy int) Area {
	return Area{a.Left + min(dx, 0), a.Top + min(dy, 0), a.Right + max(dx, 0), a.Bottom + max(dy, 0)}
}

// Union returns the smallest area that holds both.
func (a Area) Union(b Area) Area {
	return Area{min(a.Left, b.Left), min(a.Top, b.Top), max(a.Right, b.Right), max(a.Bottom, b.Bottom)}
}

// Contains reports whether a wrapped cell is in an area.
func (s Space) Contains(a Area, c search.Cell) bool {
	x, y := c.X-a.Left, c.Y-a.Top
	if s.Torus {
		x, y = modulo(x, s.Width), modulo(y, s.Height)
	}
	return uint(x) <= uint(a.Right-a.Left) && uint(y) <= uint(a.Bottom-a.Top)
}

// Gap returns how many columns and rows lie between two areas, the short way round a
// torus. Either is negative where they overlap along that axis.
func (s Space) Gap(a, b Area) (columns, rows int) {
	// Twice the offset between their middles.
	dx, dy := b.Left+b.Right-a.Left-a.Right, b.Top+b.Bottom-a.Top-a.Bottom
	if s.Torus {
		dx, dy = shortest(dx, 2*s.Width), shortest(dy, 2*s.Height)
	}
	return (max(dx, -dx)-(a.Right-a.Left)-(b.Right-b.Left))/2 - 1, (max(dy, -dy)-(a.Bottom-a.Top)-(b.Bottom-b.Top))/2 - 1
}

// Meet reports whether two areas share a cell.
func (s Space) Meet(a, b Area) bool {
	columns, rows := s.Gap(a, b)
	return columns < 0 && rows < 0
}

// Grown returns an area with a margin all round.
func (a Area) Grown(margin int) Area {
	return Area{a.Left - margin, a.Top - margin, a.Right + margin, a.Bottom + margin}
}

// FenceIn reports whether a fence of a grid stands between two cells of an area.
func FenceIn(g *search.Grid, a Area) bool {
	return g.Fenced() && g.FenceWithin(search.Cell{X: a.Left, Y: a.Top}, search.Cell{X: a.Right, Y: a.Bottom})
}

// Clip cuts an area down to a bounded map plus a margin, or to one lap of a torus.
func (s Space) Clip(a Area, margin int) Area {
	if s.Torus {
		return Area{a.Left, a.Top, min(a.Right, a.Left+s.Width-1), min(a.Bottom, a.Top+s.Height-1)}
	}
	return Area{max(a.Left, -margin), max(a.Top, -margin), min(a.Right, s.Width-1+margin), min(a.Bottom, s.Height-1+margin)}
}

// Cells yields the wrapped cells of an area that are on the map, each once.
func (s Space) Cells(a Area) iter.Seq[search.Cell] {
	return func(yield func(search.Cell) bool) {
		a := s.Clip(a, 0)
		for y := a.Top; y <= a.Bottom; y++ {
			for x := a.Left; x <= a.Right; x++ {
				if c, _ := s.Cell(x, y); !yield(c) {
					return
				}
			}
		}
	}
}

// Tile numbers the square of so many cells a side that holds a wrapped cell.
func (s Space) Tile(c search.Cell, side int) int { return c.Y/side*s.Width + c.X/side }

// AppendTiles appends the tiles that hold an area. One may come twice, round a torus.
func (s Space) AppendTiles(buf []int, a Area, side int) []int {
	a = s.Clip(a, 0)
	for y := a.Top; y <= a.Bottom && a.Left <= a.Right; {
		var c search.Cell
		for x := a.Left; x <= a.Right; x += min(side-c.X%side, s.Width-c.X) {
			c, _ = s.Cell(x, y)
			buf = append(buf, s.Tile(c, side))
		}
		y += min(side-c.Y%side, s.Height-c.Y)
	}
	return buf
}

// Around returns the cells right, below, left and above, unwrapped.
func Around(c search.Cell) [4]search.Cell {
	return [4]search.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}, {X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}}
}

// Packed is a cell of the map in four bytes.
type Packed uint32

// Pack packs a cell that is on the map.
func Pack(c search.Cell) Packed { return Packed(c.Y<<16 | c.X) }

// Cell unpacks p.
func (p Packed) Cell() search.Cell { return search.Cell{X: int(p & 0xffff), Y: int(p >> 16)} }
