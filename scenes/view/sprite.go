package view

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/systems"
)

// Sprite is a picture, and how to draw it round a point. Only Image is needed.
type Sprite struct {
	// Image may be a part of a sheet, from SubImage. Nil draws nothing.
	Image *ebiten.Image
	// Size is in the canvas's units. Zero is a width of 1, and a height in proportion.
	Size Point
	// Offset moves its middle away from the point, as for a tall figure that stands there.
	Offset Point
	// Rotation turns it clockwise about its middle, in radians, after the Flip.
	Rotation float64
	Flip     level.Flip
	// Tint multiplies its colours. Zero leaves them alone.
	Tint color.NRGBA
	// Depth is for [Sprites]: a higher one is drawn over a lower one, wherever they stand.
	Depth int
}

func (s *Sprite) size() Point {
	if s.Size != (Point{}) {
		return s.Size
	}
	return Point{1, float64(s.Image.Bounds().Dy()) / float64(s.Image.Bounds().Dx())}
}

// Sprite draws a picture round a point.
func (c Canvas) Sprite(at Point, s Sprite) {
	c.eachSprite(at, &s, func(pixel Point) {
		screen, _ := c.Image()
		s.draw(screen, pixel, c.unit)
	})
}

// eachSprite calls draw with the device pixel of the point, for each image of a sprite that is in view.
func (c *Canvas) eachSprite(at Point, s *Sprite, draw func(pixel Point)) {
	if s.Image != nil && !s.Image.Bounds().Empty() {
		c.eachImage(around(at.Add(s.Offset), s.size().Len()/2), 0, func(origin Point) { draw(origin.Add(at.Mul(c.unit))) })
	}
}

// geometry takes the pixels of the image to those of the device.
func (s *Sprite) geometry(pixel Point, unit float64) (m ebiten.GeoM) {
	texels, size := s.Image.Bounds().Size(), s.size().Mul(unit)
	corner := Point(s.Flip.Apply(level.Point{}))
	across := Point(s.Flip.Apply(level.Point{X: 1})).Sub(corner).Mul(1 / float64(texels.X))
	down := Point(s.Flip.Apply(level.Point{Y: 1})).Sub(corner).Mul(1 / float64(texels.Y))
	for column, p := range [...]Point{across, down, corner.Sub(Point{0.5, 0.5})} {
		m.SetElement(0, column, p.X*size.X)
		m.SetElement(1, column, p.Y*size.Y)
	}
	m.Rotate(s.Rotation)
	m.Translate(pixel.X+s.Offset.X*unit, pixel.Y+s.Offset.Y*unit)
	return m
}

func (s *Sprite) draw(screen *ebiten.Image, pixel Point, unit float64) {
	options := ebiten.DrawImageOptions{GeoM: s.geometry(pixel, unit), Filter: ebiten.FilterPixelated}
	if s.size().X*unit < float64(s.Image.Bounds().Dx()) {
		options.Filter = ebiten.FilterLinear
	}
	if s.Tint != (color.NRGBA{}) {
		v := shape(s.Tint, Point{}, 0, 0)
		options.ColorScale.Scale(v.ColorR, v.ColorG, v.ColorB, v.ColorA)
	}
	screen.DrawImage(s.Image, &options)
}

// Sprites returns a [Renderer] of every entity that has a position, as look says that it looks. They move smoothly,
// as [Canvas.Position] does. Within a Depth, one that stands lower on the screen is in front, across a torus's seam too.
func Sprites(look func(*systems.Engine, donburi.Entity) Sprite) Renderer {
	var list spriteList
	return func(c *Canvas, e *systems.Engine) {
		list.collect(c, e, look)
		screen, _ := c.Image()
		for _, s := range list.places {
			list.sprites[s.sprite].draw(screen, s.pixel, c.unit)
		}
	}
}

// spriteList is what is in view in one frame.
type spriteList struct {
	sprites []Sprite
	places  []spritePlace // from the back to the front
}

type spritePlace struct {
	pixel         Point
	depth, sprite int
}

func (l *spriteList) collect(c *Canvas, e *systems.Engine, look func(*systems.Engine, donburi.Entity) Sprite) {
	l.sprites, l.places = l.sprites[:0], l.places[:0]
	for entity := range systems.All(e, components.Position) {
		sprite, before := look(e, entity), len(l.places)
		c.eachSprite(c.Position(e, entity), &sprite, func(pixel Point) {
			l.places = append(l.places, spritePlace{pixel, sprite.Depth, len(l.sprites)})
		})
		if len(l.places) > before {
			l.sprites = append(l.sprites, sprite)
		}
	}
	slices.SortFunc(l.places, func(a, b spritePlace) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.pixel.Y, b.pixel.Y), cmp.Compare(a.pixel.X, b.pixel.X), a.sprite-b.sprite)
	})
}
