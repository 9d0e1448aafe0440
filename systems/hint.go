package systems

import "github.com/hud-asteroids/engine/search"

// heading is one of eight directions, clockwise from the right, or none.
type heading uint8

const noHeading heading = 8

var headings = [16]search.Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// hint is all that a follower needs of its cell, in one small load. Zero is not yet known.
//
//	15        8 7      4 3         0
//	| distance | walls  | heading+1 |
//
// The distance stops at farAway, and walls has a bit for each side, in the order of around.
type hint uint16

const farAway = 255

func (h hint) heading() heading        { return heading(h&15) - 1 }
func (h hint) wallAt(side int) bool    { return h>>(4+side)&1 != 0 }
func (h hint) distance() int           { return int(h >> 8) }
func (h hint) toward(way heading) hint { return h&^15 | hint(way+1) }

func (fs *flows) hintFor(f *flow, c search.Cell) hint {
	distance := f.field.Distance(c.X, c.Y)
	h := hint(min(uint(distance), farAway) << 8)
	for side, next := range around(c) {
		if f.view.walls.Blocked(next.X, next.Y) {
			h |= 1 << (4 + side)
		}
	}
	return h.toward(fs.downhill(f, c, distance))
}

// downhill returns the way to the goal. The field has four directions, so where two
// sides both lead down, so does the corner between them, and that looks more natural.
func (fs *flows) downhill(f *flow, c search.Cell, distance int) heading {
	next, ok := f.field.Seek(f.view.grid, c)
	if !ok {
		return noHeading
	}
	dx, dy := fs.occ.offset(c, next)
	way := heading(0)
	for way < noHeading && headings[way] != (search.Cell{X: dx, Y: dy}) {
		way += 2
	}
	if way == noHeading {
		return way
	}
	onward := f.field.Distance(next.X, next.Y)
	for _, turn := range [2]heading{1, 7} {
		corner, side := headings[(way+turn)%8], headings[(way+2*turn)%8]
		beyond := f.field.Distance(c.X+corner.X, c.Y+corner.Y)
		if onward < distance && f.field.Distance(c.X+side.X, c.Y+side.Y) == onward && beyond != search.Unreached && beyond < onward {
			return (way + turn) % 8
		}
	}
	return way
}

// escapeRange is how far a covered follower looks for a way out.
const escapeRange = 32

// escape returns the shortest straight way out from under an obstacle. Obstacles move
// between refreshes and can cover thousands of followers, so it neither caches nor searches.
func escape(v *view, c search.Cell) heading {
	var walled uint8
	for reach := 1; reach <= escapeRange; reach++ {
		for way := heading(0); way < noHeading; way += 2 {
			x, y := c.X+reach*headings[way].X, c.Y+reach*headings[way].Y
			if v.walls.Blocked(x, y) {
				walled |= 1 << way
			} else if walled>>way&1 == 0 && !v.grid.Blocked(x, y) {
				return way
			}
		}
	}
	return noHeading
}
