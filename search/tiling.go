package search

import (
	"iter"
	"math"

	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Tiling turns cells into pixels and back, for drawing and for the pointer. The picture
// of a map has its top left corner at 0, 0. Its results have the same bits on every platform.
type Tiling struct {
	Layout Layout
	// Width and Height are those of the box round one cell. They must be above 0.
	Width, Height float64
	// Side is the length of a hex's two upright sides if it is pointy, and of its top and bottom if it is flat.
	Side float64
}

// Tiling returns that of regular cells whose neighbours' centres are some distance away.
func (l Layout) Tiling(distance float64) Tiling {
	if l.lattice() == layout.Square {
		return Tiling{Width: distance, Height: distance}
	}
	t := Tiling{Layout: l, Side: distance / math.Sqrt(3)}
	t.Width, t.Height = t.asPointy(distance, 2*t.Side)
	return t
}

// asPointy exchanges x and y on flat hexes. It undoes itself.
func (t Tiling) asPointy(x, y float64) (float64, float64) {
	if t.Layout.Flat() {
		return y, x
	}
	return x, y
}

// measures returns the width of a pointy hex, the distance between rows, and how far one row's tips reach into the next.
func (t Tiling) measures() (width, row, tip float64) {
	width, height := t.asPointy(t.Width, t.Height)
	if t.Layout.lattice() != layout.Square {
		tip = float64((height - t.Side) / 2)
	}
	return width, height - tip, tip
}

// shift returns how far a row is moved on, in cells.
func (t Tiling) shift(row int) float64 {
	if l := t.Layout.lattice(); l == layout.Square || l.Shift(row) == 0 {
		return 0
	}
	return 0.5
}

// Center returns the middle of a cell.
func (t Tiling) Center(c Cell) (x, y float64) {
	width, row, tip := t.measures()
	c = t.Layout.lattice().AsPointy(c)
	// Converting each product stops arm64 from fusing it with a sum, and rounding differently.
	return t.asPointy(float64((float64(c.X)+t.shift(c.Y)+0.5)*width), float64(float64(c.Y)*row)+float64((row+tip)/2))
}

// CellAt returns the cell that covers a point. It may be outside a map: ask [Grid.Wrap].
func (t Tiling) CellAt(x, y float64) Cell {
	width, row, tip := t.measures()
	x, y = t.asPointy(x, y)
	top := math.Floor(y / row)
	c := Cell{Y: int(top)}
	_, across := math.Modf(math.Abs(x/width - t.shift(c.Y)))
	if tip > 0 && y-float64(top*row) < tip*math.Abs(across+across-1) { // above the zigzag of this row's tips
		c.Y--
	}
	c.X = int(math.Floor(x/width - t.shift(c.Y)))
	return t.Layout.lattice().AsPointy(c)
}

// Corners yields the corners of a cell, clockwise. The side from each to the next is shared with one of the
// [Layout.Neighbours], in the same order.
func (t Tiling) Corners(c Cell) iter.Seq2[float64, float64] {
	return func(yield func(x, y float64) bool) {
		x, y := t.Center(c)
		w, h, s := float64(t.Width/2), float64(t.Height/2), float64(t.Side/2)
		corners := [][2]float64{{w, -h}, {w, h}, {-w, h}, {-w, -h}}
		if t.Layout.Flat() {
			corners = [][2]float64{{w, 0}, {s, h}, {-s, h}, {-w, 0}, {-s, -h}, {s, -h}}
		} else if t.Layout.lattice() != layout.Square {
			corners = [][2]float64{{w, -s}, {w, s}, {0, h}, {-w, s}, {-w, -s}, {0, -h}}
		}
		for _, corner := range corners {
			if !yield(x+corner[0], y+corner[1]) {
				return
			}
		}
	}
}

// Size returns the width and height of the picture of a map.
func (t Tiling) Size(columns, rows int) (width, height float64) {
	cell, row, tip := t.measures()
	cells := t.Layout.lattice().AsPointy(Cell{columns, rows})
	return t.asPointy((float64(cells.X)+t.shift(0)+t.shift(1))*cell, float64(float64(cells.Y)*row)+tip)
}
