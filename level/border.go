package level

import (
	"cmp"
	"maps"
	"math"
	"slices"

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

// closeBorders stands in for thin walls, which a grid lacks, by closing the exits on both sides of each border.
//
// A diagonal step asks only the cell that it leaves, so it could still pass from a to d through the tip of a corner.
// There a loses its exit to b as well, and a link gives that one step back.
//
//	a   b
//	  ┌───
//	c │ d
func closeBorders(g *search.Grid, borders map[border]*mark) error {
	shut := func(c search.Cell, side search.Sides) { g.SetExits(c.X, c.Y, g.Exits(c.X, c.Y)&^side) }
	sorted := slices.SortedFunc(maps.Keys(borders), func(a, b border) int { return cmp.Or(a.y-b.y, a.x-b.x) })
	for _, at := range sorted {
		before, toward, back := search.Cell{X: at.x, Y: at.y - 1}, search.South, search.North
		if at.west {
			before, toward, back = search.Cell{X: at.x - 1, Y: at.y}, search.East, search.West
		}
		shut(before, toward)
		shut(search.Cell{X: at.x, Y: at.y}, back)
	}
	for _, at := range sorted {
		for corner := 0; corner < 4 && !at.west; corner++ {
			east, south := corner&1, corner>>1 // whether a lies to that side of d
			a, b := search.Cell{X: at.x + 2*east - 1, Y: at.y - 1 + south}, search.Cell{X: at.x, Y: at.y - 1 + south}
			dy, toB := at.y-south, [...]search.Sides{search.East, search.West}[east]
			if borders[border{at.x + east, dy, true}] == nil || borders[border{at.x + east, a.Y, true}] != nil || borders[border{a.X, at.y, false}] != nil {
				continue
			}
			shut(a, toB)
			if err := g.SetLink(search.Link{From: a, To: b, Cost: int(g.Cost(b.X, b.Y))}); err != nil {
				return err
			}
		}
	}
	return nil
}
