package level

import (
	"math"

	"github.com/hud-asteroids/engine/search"
)

// border is the north or the west side of a cell.
type border struct {
	x, y int
	west bool
}

// paintBorders makes or opens thin walls along a line, if it follows the borders of cells, and reports whether it does.
func (p *painter) paintBorders(a, b Point, v *mark) bool {
	const borderWork = 128
	west, length, breadth := math.Abs(a.Y-b.Y) > math.Abs(a.X-b.X), p.level.Width, p.level.Height
	if west {
		a, b, length, breadth = Point{a.Y, a.X}, Point{b.Y, b.X}, breadth, length
	}
	line, first, last := floor(a.Y+0.5), floor(min(a.X, b.X)+slack), -floor(slack-max(a.X, b.X))-1
	if max(math.Abs(a.Y-float64(line)), math.Abs(b.Y-float64(line))) > slack || math.Abs(a.X-b.X) <= 2*slack {
		return false
	}
	v.used, p.matched = true, true
	for i := max(first, 0); i <= min(last, length-1) && line > 0 && line < breadth && p.work >= 0; i++ {
		at := border{i, line, west}
		if p.work -= borderWork; west {
			at.x, at.y = line, i
		}
		if p.borders[at] = v; v.verdict != wall {
			delete(p.borders, at)
		}
	}
	return true
}

// buildBorders puts the thin walls on a grid.
func buildBorders(g *search.Grid, borders map[border]*mark) error {
	for at := range borders {
		side := search.North
		if at.west {
			side = search.West
		}
		if err := g.SetBorder(at.x, at.y, side, search.ThinWall); err != nil {
			return err
		}
	}
	return nil
}
