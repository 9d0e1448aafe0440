package crowd

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// heading is one of eight directions, clockwise from the right, or none.
type heading uint8

const noHeading heading = 8

var headings = [16]search.Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// hint is all that a follower needs of its cell, in one small load. Zero is not yet known.
//
//	15        8 7      4 3         0
//	| distance | walls  | heading+1 |
//
// The distance stops at farAway, and walls has a bit for each side, in the order of geom.Around.
type hint uint16

const farAway = 255

func (h hint) heading() heading     { return heading(h&15) - 1 }
func (h hint) byWall() bool         { return h&0xf0 != 0 }
func (h hint) wallAt(side int) bool { return h>>(4+side)&1 != 0 }
func (h hint) distance() int        { return int(h >> 8) }

func (fs *Flows) hintFor(f *flow, c search.Cell) hint {
	field, grid := f.field, fs.viewOf(f).Grid()
	distance := field.Distance(c.X, c.Y)
	h := hint(min(uint(distance), farAway) << 8)
	if distance == search.Unreached {
		// Cut off, perhaps only by something drifting by, so go and wait next to it.
		field, grid = fs.lasting(f)
		distance = field.Distance(c.X, c.Y)
	}
	var sides [4]int
	for side, next := range geom.Around(c) {
		if sides[side] = field.Distance(next.X, next.Y); sides[side] == search.Unreached && fs.viewOf(f).Walls().Blocked(next.X, next.Y) {
			h |= 1 << (4 + side)
		}
	}
	side := slices.Index(sides[:], distance-1)
	if side < 0 || distance <= 0 || f.weighted {
		next, ok := field.Seek(grid, c)
		if !ok {
			return h | hint(noHeading+1)
		}
		side = int(fs.headingTo(c, next) / 2)
	}
	return h | hint(cutAcross(field, c, distance, side, &sides)+1)
}

// cutAcross returns the heading for leaving a cell by a side. The field has four
// directions, so where two sides lead down alike so does the corner between them, and
// that looks more natural.
func cutAcross(field *search.Field, c search.Cell, distance, side int, sides *[4]int) heading {
	way, onward := heading(2*side), sides[side]
	for _, turn := range [2]heading{1, 7} {
		if onward < distance && sides[(way+2*turn)%8/2] == onward {
			corner := headings[(way+turn)%8]
			if beyond := field.Distance(c.X+corner.X, c.Y+corner.Y); beyond != search.Unreached && beyond < onward {
				return (way + turn) % 8
			}
		}
	}
	return way
}

// escapeRange is how far a covered follower looks for a way out.
const escapeRange = 32

// escape returns the way out from under an obstacle. Obstacles move between refreshes
// and can cover thousands of followers, so it searches only if no straight way will do.
func (fs *Flows) escape(v *occupancy.View, c search.Cell) heading {
	var walled uint8
	for reach := 1; reach <= escapeRange; reach++ {
		for way := heading(0); way < noHeading; way += 2 {
			x, y := c.X+reach*headings[way].X, c.Y+reach*headings[way].Y
			if v.Walls().Blocked(x, y) {
				walled |= 1 << way
			} else if walled>>way&1 == 0 && !v.Grid().Blocked(x, y) {
				return way
			}
		}
	}
	w, sources := fs.workers.Main(), [1]search.Cell{c}
	way := w.Workspace.NearestFunc(w.Path, v.Walls(), sources[:], func(c search.Cell) bool { return !v.Grid().Blocked(c.X, c.Y) },
		search.FieldOptions{Limit: escapeRange, IgnoreCosts: true})
	if way.Status != search.Found {
		return noHeading
	}
	return fs.headingTo(c, way.Path[1])
}

func (fs *Flows) headingTo(from, neighbour search.Cell) heading {
	dx, dy := fs.occ.Offset(from, neighbour)
	return heading(slices.Index(headings[:], search.Cell{X: dx, Y: dy}))
}
