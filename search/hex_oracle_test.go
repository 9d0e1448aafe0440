package search_test

import (
	"math"

	"github.com/hud-asteroids/engine/search"
)

// The hexes of the tests are worked out from where they are drawn, with neighbours 1 apart.

var hexLayouts = []search.Layout{search.PointyOdd, search.PointyEven, search.FlatOdd, search.FlatEven}

type point struct{ x, y float64 }

const tiny = 1e-9

func centre(l search.Layout, c cell) point {
	x, y, rows := float64(c.X), float64(c.Y), math.Sqrt(3)/2
	switch {
	case l == search.PointyOdd && c.Y%2 != 0, l == search.PointyEven && c.Y%2 == 0:
		x += 0.5
	case l == search.FlatOdd && c.X%2 != 0, l == search.FlatEven && c.X%2 == 0:
		y += 0.5
	}
	if l == search.FlatOdd || l == search.FlatEven {
		return point{x * rows, y}
	}
	return point{x, y * rows}
}

func (p point) to(q point) point { return point{q.x - p.x, q.y - p.y} }
func (p point) length() float64  { return math.Hypot(p.x, p.y) }

// cube returns an offset's cube coordinates.
func cube(l search.Layout, p point) (q, r, s int) {
	if l == search.FlatOdd || l == search.FlatEven {
		p = point{p.y, p.x}
	}
	r = int(math.Round(p.y * 2 / math.Sqrt(3)))
	q = int(math.Round(p.x - float64(r)/2))
	return q, r, -q - r
}

func cubeDistance(l search.Layout, offset point) int {
	q, r, s := cube(l, offset)
	return max(q, -q, r, -r, s, -s)
}

func near(c cell, reach int) (cells []cell) {
	for y := c.Y - reach; y <= c.Y+reach; y++ {
		for x := c.X - reach; x <= c.X+reach; x++ {
			cells = append(cells, cell{x, y})
		}
	}
	return cells
}

type hexSide struct {
	to    cell // not wrapped
	exits search.Sides
}

// hexSides is empty for squares.
func hexSides(l search.Layout, c cell) (sides []hexSide) {
	if l == search.Square {
		return nil
	}
	sign := func(v float64) int { return int(math.Round(v * 1.2)) }
	for _, next := range near(c, 1) {
		if way := centre(l, c).to(centre(l, next)); math.Abs(way.length()-1) < tiny {
			sides = append(sides, hexSide{next, sidesOf(cell{sign(way.x), sign(way.y)})})
		}
	}
	return sides
}

// body returns the cells that an agent covers, not wrapped.
func body(l search.Layout, c cell, size int) (cells []cell) {
	low, high := -(size-1)/2, size/2
	for _, part := range near(c, size/2) {
		a, b, sum := part.X-c.X, part.Y-c.Y, 0
		if l != search.Square {
			a, b, _ = cube(l, centre(l, c).to(centre(l, part)))
			sum = a + b
		}
		if min(a, b, sum) >= low && max(a, b, sum) <= high {
			cells = append(cells, part)
		}
	}
	return cells
}

// makeHexes gives a grid a layout, and edges unless it can wrap.
func (d dice) makeHexes(g *search.Grid) {
	if l := oneOf(d, hexLayouts...); g.SetLayout(l) != nil {
		_ = must(0, g.SetTopology(search.Bounded))
		_ = must(0, g.SetLayout(l))
	}
}

// shortWays returns the images of a hex that are nearest another, of which a torus may have several.
func shortWays(g *search.Grid, from, to cell) (images []cell) {
	least := math.Inf(1)
	for _, lap := range near(cell{}, int(g.Topology())) {
		image := cell{to.X + lap.X*g.Width(), to.Y + lap.Y*g.Height()}
		length := centre(g.Layout(), from).to(centre(g.Layout(), image)).length()
		if length < least-tiny {
			images, least = nil, length
		}
		if length < least+tiny {
			images = append(images, image)
		}
	}
	return images
}

// touchesHex reports whether a segment meets a hex, by clipping it to the three strips that make that.
func touchesHex(l search.Layout, from, to point, hex cell) bool {
	middle, enters, leaves := centre(l, hex), 0.0, 1.0
	for _, side := range hexSides(l, hex) {
		out, start, way := middle.to(centre(l, side.to)), middle.to(from), from.to(to)
		room, speed := 0.5+tiny-(start.x*out.x+start.y*out.y), way.x*out.x+way.y*out.y
		switch {
		case speed > tiny:
			leaves = min(leaves, room/speed)
		case speed < -tiny:
			enters = max(enters, room/speed)
		case room < 0:
			return false
		}
	}
	return enters <= leaves
}

// plainHexSight tries every wall near the line.
func plainHexSight(g *search.Grid, from, to cell) bool {
	l := g.Layout()
	for _, end := range shortWays(g, from, to) {
		isClear := true
		for y := min(from.Y, end.Y) - 1; y <= max(from.Y, end.Y)+1; y++ {
			for x := min(from.X, end.X) - 1; x <= max(from.X, end.X)+1 && isClear; x++ {
				_, inside := g.Wrap(cell{x, y})
				isClear = !inside || !g.Blocked(x, y) || (cell{x, y}) == from || (cell{x, y}) == end || !touchesHex(l, centre(l, from), centre(l, end), cell{x, y})
			}
		}
		if isClear {
			return true
		}
	}
	return false
}
