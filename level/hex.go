package level

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/hud-asteroids/engine/search"
)

// Tiling says where the cells lie among the level's points. Squares are 1 by 1. Hexes keep the
// proportions that they have in the editor, and neighbours in a row of pointy ones, or a column of flat ones, are 1 apart.
func (l *Level) Tiling() search.Tiling { return cmp.Or(l.hexes, search.Square.Tiling(1)) }

// CellAt returns the cell that holds a point, which may be off the map.
func (l *Level) CellAt(p Point) search.Cell {
	if l.Orientation != Hexagonal || !(math.Abs(p.X) < far && math.Abs(p.Y) < far) {
		return p.Cell()
	}
	return l.hexes.CellAt(p.X, p.Y)
}

func (l *Level) centerOf(x, y int) (p Point) {
	p.X, p.Y = l.Tiling().Center(search.Cell{X: x, Y: y})
	return p
}

// cellBox returns the size of the box round a cell.
func (l *Level) cellBox() Point { return Point{l.Tiling().Width, l.Tiling().Height} }

// measureHexes rounds a hex's size as Tiled does, so that its halves and its tips are whole pixels.
func (t *tiledReader) measureHexes() error {
	l, doc := t.level, t.doc
	layout, across, along := search.PointyOdd, &l.CellWidth, &l.CellHeight
	if doc.StaggerAxis == "x" {
		layout, across, along = search.FlatOdd, along, across
	}
	switch {
	case doc.StaggerAxis != "" && doc.StaggerAxis != "x" && doc.StaggerAxis != "y":
		return fmt.Errorf("unknown staggeraxis %.40q: x and y are known", doc.StaggerAxis)
	case doc.StaggerIndex != "" && doc.StaggerIndex != "odd" && doc.StaggerIndex != "even":
		return fmt.Errorf("unknown staggerindex %.40q: odd and even are known", doc.StaggerIndex)
	case min(*across, *along) < 2 || doc.HexSide < 0 || doc.HexSide > *along:
		return fmt.Errorf("a hexsidelength of %d does not fit a tile of %dx%d", doc.HexSide, l.CellWidth, l.CellHeight)
	case doc.StaggerIndex == "even":
		layout = restaggered(layout)
	}
	*across, *along = *across&^1, doc.HexSide+(*along-doc.HexSide)&^1
	unit := float64(*across)
	l.hexes = search.Tiling{Layout: layout, Width: float64(l.CellWidth) / unit, Height: float64(l.CellHeight) / unit, Side: float64(doc.HexSide) / unit}
	return nil
}

func restaggered(l search.Layout) search.Layout {
	return [...]search.Layout{
		search.PointyOdd: search.PointyEven, search.PointyEven: search.PointyOdd, search.FlatOdd: search.FlatEven, search.FlatEven: search.FlatOdd,
	}[l]
}

// moveOrigin makes some cell of an infinite map the first. If its row of hexes is odd, the staggered rows become the others.
func (t *tiledReader) moveOrigin(first image.Point) {
	l := t.level
	step := l.centerOf(2, 2).minus(l.centerOf(0, 0)).scaled(0.5)
	l.Origin = pointOf(first.X, first.Y)
	t.corner = l.Origin.times(step)
	if flat := l.hexes.Layout.Flat(); flat && first.X&1 != 0 || !flat && first.Y&1 != 0 {
		l.hexes.Layout = restaggered(l.hexes.Layout)
	}
}

// yieldHexes yields the tiles in a box of cells row by row. Within a row of flat hexes, the higher columns come first.
func (l *Layer) yieldHexes(box image.Rectangle, yield func(Placement) bool) {
	firsts, stride := []int{box.Min.X}, 1
	if l.level.hexes.Layout.Flat() {
		firsts, stride = []int{box.Min.X, box.Min.X + 1}, 2
		if l.level.centerOf(firsts[0], 0).Y > l.level.centerOf(firsts[1], 0).Y {
			firsts[0], firsts[1] = firsts[1], firsts[0]
		}
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, first := range firsts {
			for x := first; x < box.Max.X; x += stride {
				if !l.yieldCell(x, y, yield) {
					return
				}
			}
		}
	}
}

// paintHexes paints the hexes whose centres a shape covers. A line, or a shape that is too
// thin or small for that, takes the hexes along it, so that it leaves no gap.
func (p *painter) paintHexes(outline []Point, closed bool, v *mark) error {
	const thinnest, samples = 0.4, 16 // in cells; and for each cell along a line
	sides := len(outline)
	if !closed {
		sides = max(sides-1, 1)
	}
	side := func(i int) (a, b Point) { return outline[i], outline[(i+1)%len(outline)] }
	doubleArea, perimeter, took := 0.0, 0.0, false
	for i := range sides {
		a, b := side(i)
		doubleArea, perimeter = doubleArea+float64(a.X*b.Y)-float64(a.Y*b.X), perimeter+b.minus(a).length()
	}
	low, high := bounds(outline)
	for box, i := p.level.cellsIn(low, high).Intersect(image.Rect(0, 0, p.level.Width, p.level.Height)), 0; closed && i < box.Dx()*box.Dy(); i++ {
		if p.work -= sides; p.work < 0 {
			return errTooMuchWork
		}
		x, y, inside := box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx(), false
		for center, k := p.level.centerOf(x, y), 0; k < sides; k++ {
			a, b := side(k)
			inside = inside != (a.Y > center.Y != (b.Y > center.Y) && crossing(a, b, center.Y) > center.X)
		}
		if inside {
			took = true
			p.set(x, y, v)
		}
	}
	if took && math.Abs(doubleArea) >= thinnest*perimeter {
		return nil
	}
	for i := range sides {
		a, b := side(i)
		count := floor(samples*b.minus(a).length()) + 1
		if p.work -= count; p.work < 0 {
			return errTooMuchWork
		}
		for k := range count + 1 {
			c := p.level.CellAt(a.plus(b.minus(a).scaled(float64(k) / float64(count))))
			p.set(c.X, c.Y, v)
		}
	}
	return nil
}

// cellsIn returns a range of hexes that covers the box between two points.
func (l *Level) cellsIn(topLeft, bottomRight Point) image.Rectangle {
	return image.Rectangle{Min: image.Point(l.CellAt(topLeft)), Max: image.Point(l.CellAt(bottomRight)).Add(image.Pt(1, 1))}.Inset(-1)
}
