package app

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"

	"github.com/hud-asteroids/engine/search"
)

// The inks of a route's picture. From inkNear on they fade from blue to red.
const (
	inkUnreached uint8 = iota
	inkWall
	inkRoute
	inkStart
	inkGoal
	inkNear
	inkFar = 255
)

func routePalette() color.Palette {
	palette := color.Palette{
		inkUnreached: color.RGBA{0, 0, 0, 255},
		inkWall:      color.RGBA{58, 60, 68, 255},
		inkRoute:     color.RGBA{80, 255, 80, 255},
		inkStart:     color.RGBA{0, 200, 90, 255},
		inkGoal:      color.RGBA{255, 220, 0, 255},
	}
	const shades = int(inkFar - inkNear)
	for i := range shades + 1 {
		mix := func(near, far int) uint8 { return uint8(near + (far-near)*i/shades) }
		palette = append(palette, color.RGBA{mix(30, 235), mix(90, 40), mix(255, 40), 255})
	}
	return palette
}

// gridPicture is a map at scale pixels a cell. With a byte a pixel, even the
// largest map takes little memory.
type gridPicture struct {
	*image.Paletted
	scale  int
	tiling search.Tiling
}

// newGridPicture returns a blank picture about 1,000 pixels across.
func newGridPicture(g *search.Grid) gridPicture {
	scale := min(max(1024/max(g.Width(), g.Height()), 1), 32)
	tiling := g.Layout().Tiling(float64(scale))
	if scale < 3 { // as bricks, so that no hex falls between the pixels
		tiling.Width, tiling.Height, tiling.Side = float64(scale), float64(scale), float64(scale)
	}
	width, height := tiling.Size(g.Width(), g.Height())
	return gridPicture{image.NewPaletted(image.Rect(0, 0, int(math.Ceil(width)), int(math.Ceil(height))), routePalette()), scale, tiling}
}

// drawRoute draws a route over a distance field.
func drawRoute(g *search.Grid, field *search.Field, from, to search.Cell, route []search.Cell, opts search.PathOptions) *image.Paletted {
	p := newGridPicture(g)
	p.drawField(g, field)

	stroke := max(p.scale/8, max(g.Width(), g.Height())/1024, 1)
	for i := 1; i < len(route); i++ {
		if g.Step(route[i-1], route[i], opts.Moves, opts.Size).Link {
			p.drawLink(route[i-1], route[i], stroke)
			continue
		}
		p.drawHalfStep(route[i-1], route[i], stroke)
		p.drawHalfStep(route[i], route[i-1], stroke)
	}
	for i, end := range []search.Cell{from, to} {
		if c, inside := g.Wrap(end); inside {
			radius := max(p.scale/3, 5*stroke/2, 6)
			p.drawSquare(p.centre(c), radius+1, inkUnreached)
			p.drawSquare(p.centre(c), radius, inkStart+uint8(i))
		}
	}
	return p.Paletted
}

func (p gridPicture) drawField(g *search.Grid, field *search.Field) {
	farthest := int64(1)
	for y := range g.Height() {
		for x := range g.Width() {
			farthest = max(farthest, int64(field.Distance(x, y)))
		}
	}
	p.drawCells(g, func(x, y int) uint8 {
		if distance := field.Distance(x, y); distance != search.Unreached {
			return inkNear + uint8(int64(distance)*int64(inkFar-inkNear)/farthest)
		}
		return inkUnreached
	})
}

// drawCells draws the walls, thin ones too, and each open cell in an ink of its own.
func (p gridPicture) drawCells(g *search.Grid, inkOf func(x, y int) uint8) {
	for y := range p.Rect.Dy() {
		last, ink := search.Cell{X: -1}, inkUnreached
		for x := range p.Rect.Dx() {
			switch c := p.tiling.CellAt(float64(x)+0.25, float64(y)+0.25); {
			case c == last:
			case !image.Point(c).In(image.Rect(0, 0, g.Width(), g.Height())):
				last, ink = c, inkUnreached
			case g.Blocked(c.X, c.Y):
				last, ink = c, inkWall
			default:
				last, ink = c, inkOf(c.X, c.Y)
			}
			p.SetColorIndex(x, y, ink)
		}
	}
	for at, border := range g.Borders() {
		line := image.Rect(at.Cell.X*p.scale, at.Cell.Y*p.scale, (at.Cell.X+1)*p.scale, (at.Cell.Y+1)*p.scale)
		if at.Side == search.East {
			line.Min.X = line.Max.X
		} else {
			line.Min.Y = line.Max.Y
		}
		if border&search.Fence != 0 {
			p.fill(line.Inset(-1-p.scale/16), inkWall)
		}
	}
}

// drawHalfStep draws from a cell's centre to its border with the next, so a
// step across a wrapping edge leaves on one side and comes in on the other.
func (p gridPicture) drawHalfStep(c, next search.Cell, radius int) {
	beside := func(from, to int) int {
		if d := to - from; d < -1 || d > 1 {
			return from - min(max(d, -1), 1)
		}
		return to
	}
	span := p.centre(search.Cell{X: beside(c.X, next.X), Y: beside(c.Y, next.Y)}).Sub(p.centre(c))
	for i := range p.scale/2 + 1 {
		p.drawSquare(p.centre(c).Add(span.Mul(i).Div(p.scale)), radius, inkRoute)
	}
}

// drawLink draws a dotted line between two cells.
func (p gridPicture) drawLink(from, to search.Cell, radius int) {
	start, span := p.centre(from), p.centre(to).Sub(p.centre(from))
	dots := max(max(span.X, -span.X, span.Y, -span.Y)/(4*radius), 1)
	for i := range dots + 1 {
		p.drawSquare(start.Add(span.Mul(i).Div(dots)), radius, inkRoute)
	}
}

func (p gridPicture) centre(c search.Cell) image.Point {
	x, y := p.tiling.Center(c)
	return image.Pt(int(x), int(y))
}

func (p gridPicture) drawSquare(centre image.Point, radius int, ink uint8) {
	p.fill(image.Rectangle{Min: centre, Max: centre}.Inset(-radius), ink)
}

func (p gridPicture) fill(area image.Rectangle, ink uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p.SetColorIndex(x, y, ink)
		}
	}
}

func savePNG(path string, picture image.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
