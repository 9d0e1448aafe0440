package level

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"slices"
	"sync"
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

// Blend says how a layer's colours combine with those below it.
type Blend string

// The blend modes that are drawn.
const (
	Normal   Blend = ""
	Add      Blend = "add"
	Multiply Blend = "multiply"
	Screen   Blend = "screen"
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
	Blend   Blend
	// Offset is already part of the positions of its objects and placements.
	Offset Point
	// Parallax is 1,1 for a layer that scrolls with the level.
	Parallax Point
	// Properties include those of its class and its groups.
	Properties Properties
	// Width and Height count the layer's own cells, each Scale cells of the level
	// wide. Scale is 1 but for an LDtk layer with a grid size of its own.
	Width, Height int
	Scale         float64
	// Objects are those of an ObjectLayer, in the file's order.
	Objects []*Object
	// SortByY says that the editor draws them from the top of the level down, and not in that order.
	SortByY bool
	// Image is the picture of an ImageLayer, or nil. Its top left corner is at Offset; see [Layer.ImagesIn].
	Image *Tile
	// ValueNames has the names of an IntGridLayer's values.
	ValueNames map[int]string

	groupClasses     []string
	valueGroups      map[int]string // LDtk's groups of IntGrid values
	imageScale       Point
	repeatX, repeatY bool

	level  *Level
	area   image.Rectangle // the cells that are stored, row by row
	values []uint32

	// Tiled has one tile a cell: an index into the palette, under its flips.
	cells   []uint32
	palette *palette
	// LDtk has any number: those of cell i are stamps[firstStamp[i]:firstStamp[i+1]].
	stamps     []stamp
	firstStamp []int32
	pivot      Point // where in its cell a tile of another size lies

	overhang         float64 // the farthest that a picture reaches out of its cell
	leftward, upward bool    // the order of drawing
	automatic        bool    // LDtk painted it from another layer
}

// stamp is one of LDtk's tiles.
type stamp struct {
	tile    *Tile
	x, y    int32 // pixels
	order   int32 // in the file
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

// Frame returns the corners of its box after the Rotation, clockwise from what was the top left.
func (p Placement) Frame() [4]Point {
	corners := [4]Point(boxAt(p.Corner, p.Size))
	for i, middle := 0, p.Corner.plus(p.Size.scaled(0.5)); i < len(corners) && p.Rotation != 0; i++ {
		corners[i] = middle.plus(corners[i].minus(middle).turned(direction(p.Rotation)))
	}
	return corners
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
		if l.stamps != nil && l.overhang > 0 {
			l.yieldOverlapping(box, yield)
			return
		}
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
		for _, s := range l.stamps[l.firstStamp[i]:l.firstStamp[i+1]] {
			if !yield(l.placeStamp(s)) {
				return false
			}
		}
	}
	return true
}

var stampLists = sync.Pool{New: func() any { return new([]stamp) }}

// yieldOverlapping yields the tiles of some cells in the file's order, which shows once they leave their cells.
func (l *Layer) yieldOverlapping(box image.Rectangle, yield func(Placement) bool) {
	list := stampLists.Get().(*[]stamp)
	defer stampLists.Put(list)
	*list = (*list)[:0]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		first, _ := l.index(box.Min.X, y)
		*list = append(*list, l.stamps[l.firstStamp[first]:l.firstStamp[first+box.Dx()]]...)
	}
	slices.SortFunc(*list, func(a, b stamp) int { return cmp.Compare(a.order, b.order) })
	for _, s := range *list {
		if !yield(l.placeStamp(s)) {
			return
		}
	}
}

func (l *Layer) placeStamp(s stamp) Placement {
	cell := l.level.cellSize()
	size := s.tile.size().over(cell)
	corner := pointOf(int(s.x), int(s.y)).over(cell).plus(l.Offset).plus(l.pivot.times(Point{l.Scale, l.Scale}.minus(size)))
	return Placement{Tile: s.tile, Flip: s.flip, Corner: corner, Size: size, Opacity: float64(s.opacity)}
}

// ImagesIn yields the picture of an ImageLayer. If it repeats, that is each copy on the level between two corners.
// It reads the image, for its size.
func (l *Layer) ImagesIn(topLeft, bottomRight Point) iter.Seq[Placement] {
	return func(yield func(Placement) bool) {
		if l.Image == nil {
			return
		}
		_, part, _ := l.Image.Picture() // whoever draws it meets the error
		size := pointOf(part.Dx(), part.Dy()).times(l.imageScale).over(l.level.cellSize())
		copies := func(repeats bool, from, to, side float64) (first, last int) {
			const most = 512
			if repeats {
				first = floor(from / side)
				last = min(floor(to/side-hair), first+most)
			}
			return first, last
		}
		width, height := l.level.Tiling().Size(l.level.Width, l.level.Height)
		left, right := copies(l.repeatX, max(topLeft.X, 0)-l.Offset.X, min(bottomRight.X, width)-l.Offset.X, size.X)
		top, bottom := copies(l.repeatY, max(topLeft.Y, 0)-l.Offset.Y, min(bottomRight.Y, height)-l.Offset.Y, size.Y)
		for y := top; y <= bottom && !part.Empty(); y++ {
			for x := left; x <= right; x++ {
				if !yield(Placement{Tile: l.Image, Corner: l.Offset.plus(pointOf(x, y).times(size)), Size: size, Opacity: 1}) {
					return
				}
			}
		}
	}
}

// TileObjects returns the layer's objects that have a picture, in the order of drawing.
func (l *Layer) TileObjects() []*Object {
	list := slices.DeleteFunc(slices.Clone(l.Objects), func(o *Object) bool { return o.Tile == nil || o.Shape != Rectangle })
	if l.SortByY {
		slices.SortStableFunc(list, func(a, b *Object) int { return cmp.Compare(a.sortY, b.sortY) })
	}
	return list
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
	room := t.size()
	if t.fillsCell {
		room = box.times(cell)
	}
	size, offset := t.fitted(room)
	if flip&SwapXY != 0 {
		room, size = Point{room.Y, room.X}, Point{size.Y, size.X}
	}
	corner := offset.plus(room.minus(size).scaled(0.5)).minus(Point{Y: room.Y})
	return Placement{Tile: t, Flip: flip, Corner: corner.over(cell).plus(Point{Y: box.Y}), Size: size.over(cell), Opacity: 1}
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
