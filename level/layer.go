package level

import (
	"image"
	"image/color"
	"iter"
)

// Kind says what a layer holds.
type Kind string

// The kinds of layer.
const (
	TileLayer    Kind = "tiles"
	IntGridLayer Kind = "intgrid" // values, and the tiles that LDtk's rules made of them
	ObjectLayer  Kind = "objects"
	ImageLayer   Kind = "image"
)

// Layer is one sheet of a level. What its groups do to it is already applied.
type Layer struct {
	Name, Class string
	Kind        Kind
	// Groups names the groups that hold it, from the outermost.
	Groups []string
	Hidden bool
	// Opacity is from 0 to 1, and Tint multiplies the layer's colours.
	Opacity float64
	Tint    color.NRGBA
	// Offset is already part of the positions of its objects and placements.
	Offset Point
	// Parallax is 1,1 for a layer that scrolls with the level.
	Parallax   Point
	Properties Properties
	// Width and Height count the layer's own cells, each Scale cells of the level
	// wide. Scale is 1 but for an LDtk layer with a grid size of its own.
	Width, Height int
	Scale         float64
	// Objects are those of an ObjectLayer, in the file's order.
	Objects []*Object
	// SortByY says that the editor draws them from the top of the level down, and not in that order.
	SortByY bool
	// Image is the picture of an ImageLayer, or nil. Its top left corner is at Offset.
	Image *Tile
	// ValueNames has the names of an IntGridLayer's values.
	ValueNames map[int]string

	level  *Level
	area   image.Rectangle // the cells that are stored, row by row
	values []uint32

	// Tiled has one tile a cell: an index into the palette, under its flips.
	cells   []uint32
	palette *palette
	// LDtk has any number: those of cell i are stamps[firstStamp[i]:firstStamp[i+1]].
	stamps     []stamp
	firstStamp []int32

	overhang         float64 // the farthest that a picture reaches out of its cell
	leftward, upward bool    // the order of drawing
	automatic        bool    // LDtk painted it from another layer
}

// stamp is one of LDtk's tiles.
type stamp struct {
	tile    *Tile
	x, y    int32 // pixels
	opacity float32
	flip    Flip
}

// Flip says how a tile is mirrored. SwapXY applies first.
type Flip uint8

// The flips.
const (
	SwapXY Flip = 1 << iota
	FlipY
	FlipX
)

// Apply returns where a point of a tile's picture lands. Both run from 0,0 to 1,1.
func (f Flip) Apply(p Point) Point {
	if f&SwapXY != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if f&FlipX != 0 {
		p.X = 1 - p.X
	}
	if f&FlipY != 0 {
		p.Y = 1 - p.Y
	}
	return p
}

// Placement is a tile where it lies.
type Placement struct {
	Tile *Tile
	Flip Flip
	// Corner and Size are the box that the flipped picture fills, on an orthogonal or hexagonal level.
	Corner, Size Point
	// Rotation then turns a hex's picture about its middle, in degrees clockwise.
	Rotation float64
	// Opacity multiplies the layer's.
	Opacity float64
}

func (l *Layer) index(x, y int) (int, bool) {
	return (y-l.area.Min.Y)*l.area.Dx() + x - l.area.Min.X, image.Pt(x, y).In(l.area)
}

// Value returns the IntGrid value in one of the layer's cells, or 0.
func (l *Layer) Value(x, y int) int {
	if i, ok := l.index(x, y); ok && l.values != nil {
		return int(l.values[i])
	}
	return 0
}

// Filled returns how many of the layer's cells hold a tile, or for an IntGrid a value.
func (l *Layer) Filled() (n int) {
	numbers := l.cells
	if l.Kind == IntGridLayer {
		numbers = l.values
	} else {
		for i := 1; i < len(l.firstStamp); i++ {
			n += min(int(l.firstStamp[i]-l.firstStamp[i-1]), 1)
		}
	}
	for _, number := range numbers {
		n += int(min(number, 1))
	}
	return n
}

// TilesAt yields the tiles in one of the layer's cells, from the bottom. Only LDtk stacks them.
func (l *Layer) TilesAt(x, y int) iter.Seq[Placement] {
	return func(yield func(Placement) bool) { l.yieldCell(x, y, yield) }
}

// TilesIn yields, in the order of drawing, every tile whose picture reaches into
// the box between two corners, and some that lie near. Its cost follows the box.
func (l *Layer) TilesIn(topLeft, bottomRight Point) iter.Seq[Placement] {
	return func(yield func(Placement) bool) {
		reach, scale := Point{l.overhang, l.overhang}, Point{l.Scale, l.Scale}
		if l.level.Orientation == Hexagonal {
			l.yieldHexes(l.level.cellsIn(topLeft.minus(l.Offset).minus(reach), bottomRight.minus(l.Offset).plus(reach)).Intersect(l.area), yield)
			return
		}
		first := topLeft.minus(l.Offset).minus(reach).over(scale).Cell()
		last := bottomRight.minus(l.Offset).plus(reach).over(scale).Cell()
		box := image.Rect(first.X, first.Y, last.X+1, last.Y+1).Intersect(l.area)
		for row := range box.Dy() {
			y := box.Min.Y + row
			if l.upward {
				y = box.Max.Y - 1 - row
			}
			for column := range box.Dx() {
				x := box.Min.X + column
				if l.leftward {
					x = box.Max.X - 1 - column
				}
				if !l.yieldCell(x, y, yield) {
					return
				}
			}
		}
	}
}

func (l *Layer) yieldCell(x, y int, yield func(Placement) bool) bool {
	i, ok := l.index(x, y)
	switch {
	case ok && l.cells != nil && l.cells[i] != 0:
		return yield(l.placeCell(x, y, l.cells[i]))
	case ok && l.stamps != nil:
		cell := l.level.cellSize()
		for _, s := range l.stamps[l.firstStamp[i]:l.firstStamp[i+1]] {
			corner := pointOf(int(s.x), int(s.y)).over(cell).plus(l.Offset)
			if !yield(Placement{Tile: s.tile, Flip: s.flip, Corner: corner, Size: s.tile.size().over(cell), Opacity: float64(s.opacity)}) {
				return false
			}
		}
	}
	return true
}

func (l *Layer) placeCell(x, y int, cell uint32) Placement {
	flip, corner, turns := flipOf(cell), pointOf(x, y), uint32(0)
	if l.level.Orientation == Hexagonal {
		flip, turns = flip&^SwapXY, cell>>flipShift&1+cell>>(flipShift-1)&1*2
		corner = l.level.centerOf(x, y).minus(l.level.cellBox().scaled(0.5))
	}
	p := l.place(l.palette.tiles[cell&gidMask], flip)
	p.Corner, p.Rotation = p.Corner.plus(corner).plus(l.Offset), float64(60*turns)
	return p
}

// place stands one of Tiled's tiles on the bottom left corner of a cell's box.
func (l *Layer) place(t *Tile, flip Flip) Placement {
	cell, box := l.level.cellSize(), l.level.cellBox()
	size, offset := t.size().over(cell), t.offset.over(cell)
	if flip&SwapXY != 0 {
		size = pointOf(t.Height, t.Width).over(cell)
	}
	switch t.fit {
	case stretched:
		size = box
	case shrunk:
		size = size.scaled(1 / max(size.X/box.X, size.Y/box.Y))
		offset = offset.plus(Point{box.X - size.X, size.Y - box.Y}.scaled(0.5))
	}
	return Placement{Tile: t, Flip: flip, Corner: offset.plus(Point{0, box.Y - size.Y}), Size: size, Opacity: 1}
}

// cellSize returns the pixels in a length of 1, across and down.
func (l *Level) cellSize() Point {
	switch {
	case l.Orientation != Hexagonal:
		return pointOf(l.CellWidth, l.CellHeight)
	case l.hexes.Layout.Flat():
		return pointOf(l.CellHeight, l.CellHeight)
	default:
		return pointOf(l.CellWidth, l.CellWidth)
	}
}
