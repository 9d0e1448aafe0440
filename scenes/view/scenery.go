package view

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// minTilePixels is the side of a cell, in device pixels, below which a tile is drawn as its mean colour.
const minTilePixels = 4

// Scenery draws an orthogonal or hexagonal level as its editor does: its tile layers, image layers and tile objects. Animations
// follow the engine's ticks. The cost follows what is in view, and far out it follows the pixels.
//
// For hexes, give the camera the level's Tiling. The engine may be nil, and then nothing is animated.
//
// It reads Hidden, Opacity and Tint on every frame. So hide a roof when the player walks under it, and hide an
// object that has become an entity.
//
// It draws tile layers, image layers and tile objects in the editor's order, with their flips, pivots, scaling and
// blending, but never the editor's own aids, such as shapes and IntGrid colours. It visits only the tiles in view.
// Below four pixels a cell, each tile shows as its mean colour, and blended tile layers are left out.
type Scenery struct {
	level  *level.Level
	layers []*sceneryLayer
	art    gallery
	quads  quads
}

type sceneryLayer struct {
	*level.Layer
	pictured []*level.Object // in the order of drawing
	distant  Layer
	ink      color.NRGBA // that distant was made with
}

// NewScenery reads the images of a level. If one cannot be read, the error names it, and the scenery draws the rest.
// An isometric or oblique level gives only an error.
func NewScenery(lv *level.Level) (*Scenery, error) {
	if lv.Orientation != level.Orthogonal && lv.Orientation != level.Hexagonal {
		return nil, fmt.Errorf("%s: only orthogonal and hexagonal levels can be drawn, and this one is %s", lv.Name, lv.Orientation)
	}
	s := &Scenery{level: lv}
	everywhere := level.Point{X: math.Inf(1), Y: math.Inf(1)}
	for _, source := range lv.Layers {
		layer := &sceneryLayer{Layer: source, distant: Layer{Still: true}}
		for placed := range source.TilesIn(level.Point{X: -everywhere.X, Y: -everywhere.Y}, everywhere) {
			s.art.of(placed.Tile)
		}
		s.art.of(source.Image)
		layer.pictured = slices.DeleteFunc(source.TileObjects(), func(o *level.Object) bool { return s.art.of(o.Tile) == nil })
		s.layers = append(s.layers, layer)
	}
	return s, s.art.err
}

// Draw is a [Renderer] of the whole level, over its background colour.
func (s *Scenery) Draw(c *Canvas, e *systems.Engine) { s.draw(c, e, s.layers) }

// Split returns two renderers: one of the layers below the one with a name, and one of that layer and those above it.
// Entities drawn between them pass under roofs and treetops. With no such layer, the second draws nothing.
func (s *Scenery) Split(name string) (below, above Renderer) {
	i := slices.IndexFunc(s.layers, func(l *sceneryLayer) bool { return strings.EqualFold(l.Name, name) })
	if i < 0 {
		i = len(s.layers)
	}
	return func(c *Canvas, e *systems.Engine) { s.draw(c, e, s.layers[:i]) },
		func(c *Canvas, e *systems.Engine) { s.drawLayers(c, e, s.layers[i:]) }
}

// Sprite returns the look of a tile object, for the entity that it becomes. Its Image is nil if the object has none.
func (s *Scenery) Sprite(o *level.Object) Sprite {
	sprite := Sprite{Size: Point(o.Size), Rotation: o.Rotation * math.Pi / 180, Flip: o.Flip}
	if art := s.art.of(o.Tile); art != nil {
		sprite.Image = art.image()
		if frame := o.Frame(); o.Rotation == 0 && len(o.Outline) == len(frame) && frame != [4]level.Point(o.Outline) {
			sprite.Size = Point(frame[2]).Sub(Point(frame[0]))
			sprite.Offset = Point(frame[0]).Add(sprite.Size.Mul(0.5)).Sub(Point(o.Center))
		}
	}
	return sprite
}

func (s *Scenery) extent() (r Rect) {
	r.W, r.H = s.level.Tiling().Size(s.level.Width, s.level.Height)
	return r
}

func (s *Scenery) draw(c *Canvas, e *systems.Engine, layers []*sceneryLayer) {
	if s.level.Background.A > 0 {
		c.Fill(s.extent(), 0, s.level.Background)
	}
	s.drawLayers(c, e, layers)
}

func (s *Scenery) drawLayers(c *Canvas, e *systems.Engine, layers []*sceneryLayer) {
	if c.clip.Empty() {
		return
	}
	const overhang = 16 // cells; on a torus, a picture that juts farther out of the level is cut short at the seam
	var elapsed time.Duration
	if e != nil {
		elapsed = time.Duration(e.Ticks()) * time.Second / systems.TicksPerSecond
	}
	for _, layer := range layers {
		ink := Fade(layer.Tint, layer.Opacity)
		if layer.Hidden || ink.A == 0 {
			continue
		}
		hasTiles := layer.Kind == level.TileLayer || layer.Kind == level.IntGridLayer
		if hasTiles && c.camera != nil && c.unit*layer.Scale < minTilePixels {
			if layer.Blend == level.Normal { // a layer of light or shade would hide the rest
				s.drawDistant(c, layer, ink)
			}
			continue
		}
		s.quads.begin(c, layer.Blend)
		c.eachImage(s.extent().Inset(-overhang), 0, func(origin Point) {
			lap := lap{origin: origin, unit: c.unit, seen: c.seen, elapsed: elapsed}
			shift := origin.Sub(c.origin).Mul(1 / c.unit)
			lap.seen.X, lap.seen.Y = c.seen.X-shift.X, c.seen.Y-shift.Y
			s.drawTiles(layer, lap, ink)
			s.drawPictures(layer, lap, ink)
		})
		s.quads.flush()
	}
}

// lap is one image of the level on the screen. A torus may show up to four.
type lap struct {
	origin  Point
	unit    float64
	seen    Rect // in the level's cells
	elapsed time.Duration
}

func (l lap) pixel(p level.Point) Point { return l.origin.Add(Point(p).Mul(l.unit)) }

func (l lap) pixels(frame [4]level.Point) [4]Point {
	return [4]Point{l.pixel(frame[0]), l.pixel(frame[1]), l.pixel(frame[2]), l.pixel(frame[3])}
}

func (l lap) inView() (topLeft, bottomRight level.Point) {
	return level.Point{X: l.seen.X, Y: l.seen.Y}, level.Point{X: l.seen.X + l.seen.W, Y: l.seen.Y + l.seen.H}
}

// box returns the corners of an upright box, clockwise. Whole pixels leave no seam between tiles.
func (l lap) box(corner, size level.Point) [4]Point {
	const nudge = 1.0 / 1024 // so that two tiles do not round their common edge apart
	low := rounded(l.pixel(corner).Add(Point{nudge, nudge}))
	high := rounded(l.pixel(level.Point{X: corner.X + size.X, Y: corner.Y + size.Y}).Add(Point{nudge, nudge}))
	return [4]Point{low, {high.X, low.Y}, high, {low.X, high.Y}}
}

func (s *Scenery) drawTiles(layer *sceneryLayer, l lap, ink color.NRGBA) {
	for placed := range layer.TilesIn(l.inView()) {
		corners := l.box(placed.Corner, placed.Size)
		if placed.Rotation != 0 {
			corners = l.pixels(placed.Frame())
		}
		s.quads.add(s.art.of(placed.Tile.At(l.elapsed)), corners, placed.Flip, Fade(ink, placed.Opacity))
	}
}

func (s *Scenery) drawPictures(layer *sceneryLayer, l lap, ink color.NRGBA) {
	for placed := range layer.ImagesIn(l.inView()) {
		s.quads.add(s.art.of(placed.Tile), l.box(placed.Corner, placed.Size), 0, ink)
	}
	for _, o := range layer.pictured {
		frame := o.Frame()
		diagonal := Point(frame[2]).Sub(Point(frame[0]))
		if !o.Hidden && !lapsInView(around(Point(frame[0]), 2*diagonal.Len()), l.seen, Point{}).Empty() {
			s.quads.add(s.art.of(o.Tile.At(l.elapsed)), l.pixels(frame), o.Flip, Fade(ink, o.Opacity))
		}
	}
}

func (s *Scenery) drawDistant(c *Canvas, layer *sceneryLayer, ink color.NRGBA) {
	if ink != layer.ink {
		layer.ink = ink
		layer.distant.Invalidate()
	}
	c.Cells(&layer.distant, func(x, y int) (mean color.NRGBA) {
		own := s.level.CellAt(level.Point(c.camera.Center(search.Cell{X: x, Y: y}).Sub(Point(layer.Offset)).Mul(1 / layer.Scale)))
		for placed := range layer.TilesAt(own.X, own.Y) {
			if art := s.art.of(placed.Tile); art != nil && (mean.A == 0 || art.meanColor().A > 127) {
				mean = Fade(art.meanColor(), placed.Opacity)
			}
		}
		tint := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
		return color.NRGBA{tint(mean.R, ink.R), tint(mean.G, ink.G), tint(mean.B, ink.B), tint(mean.A, ink.A)}
	})
}
