package sight

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// FieldOfView refills buf with the cells that can be seen from a cell, by shadow casting.
func (m Medium) FieldOfView(buf []layout.Cell, from layout.Cell, radius int, cone Cone, watch func(layout.Cell)) []layout.Cell {
	g := m.Map
	from, inside := g.Wrap(from)
	if !inside || radius < 0 {
		return buf[:0]
	}
	radius = min(radius, 2*layout.MaxSide)
	v := viewer{Medium: m, eye: from, radiusSquared: radius * radius, cone: cone, watch: watch}
	v.plain = g.Topology != layout.Torus && watch == nil && cone.isWhole()
	seen := v.see(buf[:0], 0, 0)
	if g.Lattice != layout.Square {
		return v.castOverHexes(seen, radius)
	}
	v.origin, v.wraps = g.Index(from.X, from.Y), g.Topology == layout.Torus && (!g.Contains(from.X-radius-1, from.Y-radius-1) || !g.Contains(from.X+radius+1, from.Y+radius+1))
	for _, v.facing = range [...]layout.Cell{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		v.down = v.facing.Y * g.Pitch
		v.reach = layout.Cell{v.reachAlong(from.X, v.facing.X, g.Width), v.reachAlong(from.Y, v.facing.Y, g.Height)}
		low, high, curtains := bearing{-1, 2}, bearing{3, 2}, v.curtains(v.at(0, 0))
		if curtains&pastX != 0 {
			low = bearing{1, 2}
		}
		if curtains&pastY != 0 {
			high = bearing{1, 2}
		}
		if curtains == 0 {
			seen = v.seeCorner(seen, 0, 0)
		}
		if low.less(high) {
			seen = v.cast(seen, 1, low, high)
		}
	}
	return seen
}

// viewer casts light over one quadrant at a time, in which x and y count away
// from the eye. It sweeps the diagonals x+y = depth:
//
//	@ 1 2 3     A ray's bearing is y/depth. Seen from the eye, a square cell is
//	1 2 3       exactly as wide as its own stretch of the diagonal: it covers
//	2 3         the bearings from (y-½)/depth to (y+½)/depth. So shadows are
//	3           exact, and no cell is wide enough for two beams to strike it.
//
// The far corner of a cell lies on the next diagonal, at (y+½)/(depth+1). That splits its
// bearings between its two far sides, so the shadows of curtains are exact too.
type viewer struct {
	Medium
	cone          Cone
	plain         bool // every cell in the light is simply listed
	eye           layout.Cell
	radiusSquared int
	watch         func(layout.Cell)
	facing        layout.Cell // the signs of the quadrant's axes
	origin, down  int         // the index of the eye, and what y adds to it
	wraps         bool        // the view may cross a seam
	reach         layout.Cell // the greatest x and y in the quadrant
	split         bool        // a curtain has cast a shadow, which may be so thin that beams on both sides strike one wall
	tied          int         // the first cells of the result lie halfway round a torus
}

// bearing is the fraction y/depth.
type bearing struct{ y, depth int }

func (v *viewer) reachAlong(eye, facing, side int) int {
	switch {
	case v.Topology == layout.Torus:
		return side / 2
	case facing < 0:
		return eye
	default:
		return side - 1 - eye
	}
}

// cast follows the beam strictly between two bearings, from depth outwards.
func (v *viewer) cast(seen []layout.Cell, depth int, low, high bearing) []layout.Cell {
	for ; ; depth++ {
		// The cells that the beam overlaps: round each edge to the nearest, inwards on a tie.
		first := max((2*depth*low.y+low.depth)/(2*low.depth), 0)
		last := min((2*depth*high.y+high.depth-1)/(2*high.depth), depth)
		lit := false // whether light passes the previous cell
		for y := first; y <= last; y++ {
			x := depth - y
			inRange, i := v.inRange(x, y), v.origin+x*v.facing.X+y*v.down
			if v.wraps {
				i = v.at(x, y)
			}
			centreLit := y*low.depth > low.y*depth && y*high.depth < high.y*depth
			if inRange && !v.stops(i) {
				if centreLit {
					seen = v.seeOwn(seen, x, y)
				}
				if lit = true; i < len(v.marks) && v.marks[i] != 0 && v.curtains(i) != 0 {
					seen, low, lit = v.castPastCurtains(seen, bearing{y, depth}, v.curtains(i), low, high)
				} else if centreLit && (v.wraps || v.stops(i+v.facing.X)) { // which spares most calls
					seen = v.seeCorner(seen, x, y)
				}
				continue
			}
			if inRange && (centreLit || v.isWall(i)) && (!v.split || y > first || !v.hasSeen(seen, x, y)) {
				seen = v.seeOwn(seen, x, y)
			}
			if lit {
				seen = v.cast(seen, depth+1, low, bearing{2*y - 1, 2 * depth})
			}
			lit, low = false, bearing{2*y + 1, 2 * depth}
		}
		if !lit {
			return seen
		}
	}
}

func (v *viewer) inRange(x, y int) bool {
	return x <= v.reach.X && y <= v.reach.Y && x*x+y*y <= v.radiusSquared
}

// at returns the index of a cell that is in range, or next to one.
func (v *viewer) at(x, y int) int {
	if v.wraps {
		return v.index(v.eye.X+x*v.facing.X, v.eye.Y+y*v.facing.Y)
	}
	return v.origin + x*v.facing.X + y*v.down
}

// The far sides of a cell: toward greater x, and greater y.
const pastX, pastY = 1, 2

// curtains returns the far sides that stop light, of the cell at an index.
func (v *viewer) curtains(i int) int {
	if v.marks == nil {
		return 0
	}
	return pastX*hot.OneIf(v.marks[i]&sidesToward(v.facing.X, 0) != 0) | pastY*hot.OneIf(v.marks[i]&sidesToward(0, v.facing.Y) != 0)
}

// castPastCurtains follows the part of a beam that lies before the shadow of a cell's curtains. It
// returns where the rest of the beam begins, and whether any of that passes the cell.
func (v *viewer) castPastCurtains(seen []layout.Cell, cell bearing, curtains int, low, high bearing) (_ []layout.Cell, rest bearing, lit bool) {
	from, to, corner := bearing{2*cell.y - 1, 2 * cell.depth}, bearing{2*cell.y + 1, 2 * cell.depth}, bearing{2*cell.y + 1, 2*cell.depth + 2}
	switch curtains {
	case pastX:
		to = corner
	case pastY:
		from = corner
	}
	if !low.less(to) || !from.less(high) {
		return seen, low, true
	}
	if v.split = true; from.y > 0 && low.less(from) {
		seen = v.cast(seen, cell.depth+1, low, from)
	}
	return seen, to, curtains == pastX && to.less(high)
}

func (v *viewer) hasSeen(seen []layout.Cell, x, y int) bool {
	c, _ := v.Wrap(layout.Cell{v.eye.X + x*v.facing.X, v.eye.Y + y*v.facing.Y})
	return slices.Contains(seen, c)
}

// seeCorner adds the wall diagonally behind a cell, if two more shut all light out of it.
func (v *viewer) seeCorner(seen []layout.Cell, x, y int) []layout.Cell {
	if v.stops(v.at(x+1, y)) && v.stops(v.at(x, y+1)) && v.inRange(x+1, y+1) && v.isWall(v.at(x+1, y+1)) {
		return v.see(seen, x+1, y+1)
	}
	return seen
}

// seeOwn is see, but leaves a cell on an axis to one of the two quadrants that share it.
func (v *viewer) seeOwn(seen []layout.Cell, x, y int) []layout.Cell {
	if x == 0 && v.facing.X < 0 || y == 0 && v.facing.Y < 0 {
		return seen
	}
	return v.see(seen, x, y)
}

func (v *viewer) see(seen []layout.Cell, x, y int) []layout.Cell {
	offset := layout.Cell{x * v.facing.X, y * v.facing.Y}
	c, _ := v.Wrap(layout.Cell{v.eye.X + offset.X, v.eye.Y + offset.Y})
	if v.plain { // spares a call
		return append(seen, c)
	}
	return v.add(seen, c, offset)
}

// add lists the cell that is seen at some offset from the eye, if that is in the cone.
func (v *viewer) add(seen []layout.Cell, c, offset layout.Cell) []layout.Cell {
	if !v.cone.isWhole() && !v.cone.has(offset) {
		return seen
	}
	if tiedX, tiedY := halfwayRound(v.Map, offset); tiedX || tiedY {
		// Only these can be seen from both sides. Kept together, they are quick to search.
		if slices.Contains(seen[:v.tied], c) {
			return seen
		}
		seen = append(seen, seen[v.tied])
		seen[v.tied] = c
		v.tied++
	} else {
		seen = append(seen, c)
	}
	if v.watch != nil {
		v.watch(c)
	}
	return seen
}
