package view

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/level"
)

// gallery keeps the pictures of tiles on the graphics card.
type gallery struct {
	sheets map[image.Image]*ebiten.Image
	tiles  map[*level.Tile]*tileArt
	err    error // the first

	last    *level.Tile // tiles come in runs
	lastArt *tileArt
}

type tileArt struct {
	source image.Image
	sheet  *ebiten.Image
	part   image.Rectangle
	mean   *color.NRGBA
}

// of returns the picture of a tile, or nil if it has none.
func (g *gallery) of(t *level.Tile) *tileArt {
	if t != g.last {
		art, known := g.tiles[t]
		if !known && t != nil {
			art = g.load(t)
			for _, frame := range t.Frames {
				if _, known := g.tiles[frame.Tile]; !known {
					g.load(frame.Tile)
				}
			}
		}
		g.last, g.lastArt = t, art
	}
	return g.lastArt
}

func (g *gallery) load(t *level.Tile) (art *tileArt) {
	if g.tiles == nil {
		g.sheets, g.tiles = map[image.Image]*ebiten.Image{}, map[*level.Tile]*tileArt{}
	}
	source, part, err := t.Picture()
	if g.err = cmp.Or(g.err, err); !part.Empty() {
		if g.sheets[source] == nil {
			g.sheets[source] = ebiten.NewImageFromImageWithOptions(source, &ebiten.NewImageFromImageOptions{PreserveBounds: true})
		}
		art = &tileArt{source: source, sheet: g.sheets[source], part: part}
	}
	g.tiles[t] = art
	return art
}

func (a *tileArt) image() *ebiten.Image { return a.sheet.SubImage(a.part).(*ebiten.Image) }

func (a *tileArt) meanColor() color.NRGBA {
	if a.mean == nil {
		const samples = 8 // a side
		var sum [4]uint32
		for i := range samples * samples {
			at := image.Pt((2*(i%samples)+1)*a.part.Dx(), (2*(i/samples)+1)*a.part.Dy()).Div(2 * samples).Add(a.part.Min)
			red, green, blue, alpha := a.source.At(at.X, at.Y).RGBA()
			sum = [4]uint32{sum[0] + red, sum[1] + green, sum[2] + blue, sum[3] + alpha}
		}
		mean := func(i int) uint16 { return uint16(sum[i] / (samples * samples)) }
		a.mean = new(color.NRGBAModel.Convert(color.RGBA64{mean(0), mean(1), mean(2), mean(3)}).(color.NRGBA))
	}
	return *a.mean
}

// quads batches the tiles that follow each other from one sheet.
type quads struct {
	screen   *ebiten.Image
	sheet    *ebiten.Image
	blend    ebiten.Blend
	vertices []ebiten.Vertex
	indices  []uint32
}

func (q *quads) begin(c *Canvas, mode level.Blend) {
	q.screen, _ = c.Image()
	switch q.blend = ebiten.BlendSourceOver; mode {
	case level.Add:
		q.blend.BlendFactorDestinationRGB = ebiten.BlendFactorOne
	case level.Multiply:
		q.blend.BlendFactorSourceRGB = ebiten.BlendFactorDestinationColor
	case level.Screen:
		q.blend.BlendFactorDestinationRGB = ebiten.BlendFactorOneMinusSourceColor
	}
}

// unitCorners run clockwise from the top left.
var unitCorners = [4]level.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}

// add fills four corners, which run like unitCorners, with a flipped picture.
func (q *quads) add(art *tileArt, corners [4]Point, flip level.Flip, ink color.NRGBA) {
	if art == nil {
		return
	}
	if art.sheet != q.sheet || len(q.vertices) >= batchVertices {
		q.flush()
		q.sheet = art.sheet
	}
	const margin = 1.0 / 64 // of a texel, which keeps the neighbouring tile out
	first, v := uint32(len(q.vertices)), shape(ink, Point{}, 0, 0)
	for _, from := range unitCorners {
		to := flip.Apply(from)
		x, y := int(to.X), int(to.Y)
		texel := Point{
			float64(art.part.Min.X) + margin + from.X*(float64(art.part.Dx())-2*margin),
			float64(art.part.Min.Y) + margin + from.Y*(float64(art.part.Dy())-2*margin),
		}
		q.vertices = append(q.vertices, placed(v, corners[2*y+(x^y)], texel))
	}
	q.indices = append(q.indices, first, first+1, first+2, first, first+2, first+3)
}

func (q *quads) flush() {
	if len(q.indices) > 0 {
		q.screen.DrawTriangles32(q.vertices, q.indices, q.sheet, &ebiten.DrawTrianglesOptions{Blend: q.blend, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
	}
	q.vertices, q.indices = q.vertices[:0], q.indices[:0]
}
