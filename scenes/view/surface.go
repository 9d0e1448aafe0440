package view

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	//go:embed shape.kage
	shapeSource []byte
	//go:embed cells.kage
	cellsSource []byte
	//go:embed hexes.kage
	hexesSource []byte

	shapeShader = sync.OnceValue(func() *ebiten.Shader { return must(ebiten.NewShader(shapeSource)) })
	cellsShader = sync.OnceValue(func() *ebiten.Shader { return must(ebiten.NewShader(cellsSource)) })
	hexesShader = sync.OnceValue(func() *ebiten.Shader { return must(ebiten.NewShader(hexesSource)) })
)

// must is for what is compiled into the program, and so cannot be the user's mistake.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// batchVertices is the size at which a batch is sent off, which keeps it in the CPU's cache.
const batchVertices = 1 << 13

// Surface owns the buffers behind a [Canvas]. Keep one for as long as the window is open; its zero value is ready.
// Renderers are handed a Canvas and need no Surface.
type Surface struct {
	screen   *ebiten.Image
	scale    float64
	clip     image.Rectangle // of the batch, in device pixels
	vertices []ebiten.Vertex
	indices  []uint32

	points, pixels []Point // scratch for one shape
	typesetter     typesetter
}

// Begin starts a frame on a screen with scale device pixels to a HUD pixel, and returns its HUD canvas.
func (s *Surface) Begin(screen *ebiten.Image, scale float64) Canvas {
	s.screen, s.scale = screen, scale
	return Canvas{surface: s}.HUD()
}

// End draws what is still batched. Call it at the end of a frame.
func (s *Surface) End() { s.flush() }

func (s *Surface) flush() {
	if len(s.indices) > 0 {
		s.target().DrawTrianglesShader32(s.vertices, s.indices, shapeShader(), nil)
	}
	s.vertices, s.indices = s.vertices[:0], s.indices[:0]
}

func (s *Surface) target() *ebiten.Image {
	return s.screen.SubImage(s.clip).(*ebiten.Image)
}

// prepare readies the batch for a shape that is cut off at clip.
func (s *Surface) prepare(clip image.Rectangle) {
	if clip != s.clip || len(s.vertices) >= batchVertices {
		s.flush()
		s.clip = clip
	}
}

func (s *Surface) devicePixels(r Rect) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * s.scale)) }
	return image.Rect(round(r.X), round(r.Y), round(r.X+r.W), round(r.Y+r.H))
}

// shape returns a vertex that carries all that shape.kage needs but a position. Lengths are in device pixels.
func shape(c color.NRGBA, half Point, radius, glow float64) ebiten.Vertex {
	alpha := float32(c.A) / 255
	k := alpha / 255
	return ebiten.Vertex{
		ColorR: float32(c.R) * k, ColorG: float32(c.G) * k, ColorB: float32(c.B) * k, ColorA: alpha,
		Custom0: float32(half.X), Custom1: float32(half.Y), Custom2: float32(radius), Custom3: float32(glow),
	}
}

func placed(v ebiten.Vertex, at, local Point) ebiten.Vertex {
	v.DstX, v.DstY, v.SrcX, v.SrcY = float32(at.X), float32(at.Y), float32(local.X), float32(local.Y)
	return v
}

// box adds an upright shape around a point.
func (s *Surface) box(v ebiten.Vertex, middle Point) {
	margin := v.Custom2 + v.Custom3 + 0.5
	w, h := v.Custom0+margin, v.Custom1+margin
	x, y := float32(middle.X), float32(middle.Y)
	first := uint32(len(s.vertices))
	s.vertices = append(s.vertices, v, v, v, v)
	for i, corner := range [4][2]float32{{-w, -h}, {w, -h}, {w, h}, {-w, h}} {
		v := &s.vertices[int(first)+i]
		v.DstX, v.DstY, v.SrcX, v.SrcY = x+corner[0], y+corner[1], corner[0], corner[1]
	}
	s.indices = append(s.indices, first, first+1, first+2, first, first+2, first+3)
}

// fan joins the vertices from first onward into triangles that all share the first.
func (s *Surface) fan(first int) {
	for i := first + 2; i < len(s.vertices); i++ {
		s.indices = append(s.indices, uint32(first), uint32(i-1), uint32(i))
	}
}
