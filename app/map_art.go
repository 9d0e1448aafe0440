package app

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

// artPicture is a level's art, drawn with no window.
type artPicture struct {
	*image.RGBA
	level  *level.Level
	unit   level.Point // the pixels in a length of 1
	sheets map[image.Image]*image.NRGBA
	work   int   // the pixels that may still be drawn
	err    error // the first
}

// drawArt returns nil if the level has no art that can be drawn. With an error, it may have drawn the rest.
func drawArt(l *level.Level) (*artPicture, error) {
	const smallest, largest, mostWork = 1024, 4096, 1 << 29
	tiling := l.Tiling()
	width, height := tiling.Size(l.Width, l.Height)
	unit := level.Point{X: float64(l.CellWidth) / tiling.Width, Y: float64(l.CellHeight) / tiling.Height}
	longest := max(width*unit.X, height*unit.Y)
	zoom := min(max(math.Floor(min(smallest/longest, 32/unit.X)), 1), largest/longest)
	unit = level.Point{X: unit.X * zoom, Y: unit.Y * zoom}
	if l.Orientation != level.Orthogonal && l.Orientation != level.Hexagonal || min(unit.X, unit.Y) < 2 {
		return nil, nil
	}
	p := &artPicture{
		RGBA:  image.NewRGBA(image.Rect(0, 0, int(math.Round(width*unit.X)), int(math.Round(height*unit.Y)))),
		level: l, unit: unit, sheets: map[image.Image]*image.NRGBA{}, work: mostWork,
	}
	draw.Draw(p, p.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(p, p.Rect, image.NewUniform(l.Background), image.Point{}, draw.Over)
	for _, layer := range l.Layers {
		if !layer.Hidden {
			p.drawLayer(layer, level.Point{X: width, Y: height})
		}
	}
	if len(p.sheets) == 0 {
		return nil, p.err
	}
	return p, p.err
}

func (p *artPicture) drawLayer(layer *level.Layer, extent level.Point) {
	place := func(at level.Placement) bool {
		p.drawTile(layer, at.Tile, at.Frame(), at.Flip, at.Opacity)
		return p.work >= 0
	}
	layer.TilesIn(level.Point{}, extent)(place)
	if layer.Image != nil {
		_, _, err := layer.Image.Picture()
		p.err = cmp.Or(p.err, err)
		layer.ImagesIn(level.Point{}, extent)(place)
	}
	for _, o := range layer.TileObjects() {
		if !o.Hidden {
			p.drawTile(layer, o.Tile, o.Frame(), o.Flip, o.Opacity)
		}
	}
}

// drawTile fills a parallelogram with the nearest texels of a flipped picture.
func (p *artPicture) drawTile(layer *level.Layer, t *level.Tile, frame [4]level.Point, flip level.Flip, opacity float64) {
	whole, part, err := t.At(0).Picture()
	if p.err = cmp.Or(p.err, err); part.Empty() {
		return
	}
	if p.sheets[whole] == nil {
		p.sheets[whole] = image.NewNRGBA(whole.Bounds())
		draw.Draw(p.sheets[whole], whole.Bounds(), whole, whole.Bounds().Min, draw.Src)
	}
	var box image.Rectangle
	for i, c := range frame {
		frame[i] = level.Point{X: c.X * p.unit.X, Y: c.Y * p.unit.Y}
		box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Point(frame[i].Cell())))
	}
	box = box.Intersect(p.Rect)
	if p.work -= 64 + box.Dx()*box.Dy(); p.work < 0 {
		p.err = cmp.Or(p.err, errors.New("too many pictures overlap to draw them all"))
		return
	}
	corner := func(x, y float64) level.Point { // where a corner of the picture lands
		to := flip.Apply(level.Point{X: x, Y: y})
		return frame[2*int(to.Y)+(int(to.X)^int(to.Y))]
	}
	sheet, origin, right, below := p.sheets[whole], corner(0, 0), corner(1, 0), corner(0, 1)
	ax, ay, bx, by := right.X-origin.X, right.Y-origin.Y, below.X-origin.X, below.Y-origin.Y
	area := ax*by - ay*bx
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			const middle = 0.5 - 1.0/1024 // so that a common edge goes to one of two tiles
			dx, dy := float64(x)+middle-origin.X, float64(y)+middle-origin.Y
			if u, v := (dx*by-dy*bx)/area, (dy*ax-dx*ay)/area; u >= 0 && u < 1 && v >= 0 && v < 1 {
				texel := sheet.NRGBAAt(part.Min.X+int(u*float64(part.Dx())), part.Min.Y+int(v*float64(part.Dy())))
				p.blend(x, y, texel, layer.Tint, layer.Opacity*opacity, layer.Blend)
			}
		}
	}
}

func (p *artPicture) blend(x, y int, c, tint color.NRGBA, opacity float64, mode level.Blend) {
	alpha, pixel := int(float64(c.A)*float64(tint.A)/255*min(max(opacity, 0), 1)+0.5), p.Pix[p.PixOffset(x, y):]
	for i, over := range [...]int{int(c.R) * int(tint.R) / 255, int(c.G) * int(tint.G) / 255, int(c.B) * int(tint.B) / 255} {
		under := int(pixel[i])
		switch mode {
		case level.Add:
			over += under
		case level.Multiply:
			over = over * under / 255
		case level.Screen:
			over += under - over*under/255
		}
		pixel[i] = uint8(min(under+(over-under)*alpha/255, 255))
	}
}

// drawGrid lays red walls, orange costs and yellow objects over the art. A solid line edges each wall, thin ones too.
func (p *artPicture) drawGrid(g *search.Grid) {
	red, orange, yellow, plain := color.NRGBA{255, 30, 60, 255}, color.NRGBA{255, 150, 0, 255}, color.NRGBA{255, 220, 0, 255}, color.NRGBA{255, 255, 255, 255}
	cellAt := func(x, y int) search.Cell {
		return p.level.CellAt(level.Point{X: (float64(x) + 0.5) / p.unit.X, Y: (float64(y) + 0.5) / p.unit.Y})
	}
	stroke := int(min(p.unit.X, p.unit.Y))/16 + 1
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			c, inside := g.Wrap(cellAt(x, y))
			isWall, isEdge := g.Blocked(c.X, c.Y), false
			if !inside {
				continue
			}
			for i, d := range [...]image.Point{{stroke, 0}, {0, stroke}, {-stroke, 0}, {0, -stroke}} { // in the order of search.Sides
				if !isWall && g.Fences(c.X, c.Y) == 0 {
					break
				}
				next := cellAt(x+d.X, y+d.Y)
				isEdge = isEdge || isWall && !g.Blocked(next.X, next.Y) || next != c && g.Fences(c.X, c.Y)>>i&1 != 0
			}
			switch {
			case isEdge:
				p.blend(x, y, red, plain, 1, level.Normal)
			case isWall && (x+y)%(6*stroke) < stroke: // stripes, as the art may be red itself
				p.blend(x, y, plain, plain, 0.5, level.Normal)
			case isWall:
				p.blend(x, y, red, plain, 0.45, level.Normal)
			case g.Cost(c.X, c.Y) > 1:
				p.blend(x, y, orange, plain, 0.15+0.03*float64(min(g.Cost(c.X, c.Y), 10)), level.Normal)
			}
		}
	}
	for _, o := range p.level.Objects() {
		x, y := p.level.Tiling().Center(o.Cell)
		at := image.Pt(int(x*p.unit.X), int(y*p.unit.Y))
		dot := image.Rectangle{Min: at, Max: at}.Inset(-stroke - 1)
		draw.Draw(p, dot.Inset(-1), image.Black, image.Point{}, draw.Src)
		draw.Draw(p, dot, image.NewUniform(yellow), image.Point{}, draw.Src)
	}
}
