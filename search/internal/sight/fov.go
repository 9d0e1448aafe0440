package sight

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// FieldOfView refills buf with the cells that can be seen from a cell, by shadow casting.
func FieldOfView(buf []layout.Cell, g *grid.Map, from layout.Cell, radius int, watch func(layout.Cell)) []layout.Cell {
	from, inside := g.Wrap(from)
	if !inside || radius < 0 {
		return buf[:0]
	}
	radius = min(radius, 2*layout.MaxSide)
	v := viewer{grid: g, eye: from, radiusSquared: radius * radius, watch: watch}
	seen := v.see(buf[:0], 0, 0)
	if g.Lattice != layout.Square {
		return v.castOverHexes(seen, radius)
	}
	for _, v.facing = range [...]layout.Cell{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		v.reach = layout.Cell{v.reachAlong(from.X, v.facing.X, g.Width), v.reachAlong(from.Y, v.facing.Y, g.Height)}
		seen = v.seeCorner(seen, 0, 0)
		seen = v.cast(seen, 1, bearing{-1, 2}, bearing{3, 2})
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
type viewer struct {
	grid          *grid.Map
	eye           layout.Cell
	radiusSquared int
	watch         func(layout.Cell)
	facing        layout.Cell // the signs of the quadrant's axes
	reach         layout.Cell // the greatest x and y in the quadrant
	tied          int         // the first cells of the result lie halfway round a torus
}

// bearing is the fraction y/depth.
type bearing struct{ y, depth int }

func (v *viewer) reachAlong(eye, facing, side int) int {
	switch {
	case v.grid.Topology == layout.Torus:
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
			inRange := v.inRange(x, y)
			if inRange && !v.blocked(x, y) {
				lit = true
				if y*low.depth > low.y*depth && y*high.depth < high.y*depth {
					seen = v.seeCorner(v.seeOwn(seen, x, y), x, y)
				}
				continue
			}
			if inRange {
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

func (v *viewer) blocked(x, y int) bool {
	return v.grid.Blocked(v.eye.X+x*v.facing.X, v.eye.Y+y*v.facing.Y)
}

// seeCorner adds the wall diagonally behind a cell, if two more shut all light out of it.
func (v *viewer) seeCorner(seen []layout.Cell, x, y int) []layout.Cell {
	if v.blocked(x+1, y) && v.blocked(x, y+1) && v.inRange(x+1, y+1) && v.blocked(x+1, y+1) {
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
	c, _ := v.grid.Wrap(layout.Cell{v.eye.X + x*v.facing.X, v.eye.Y + y*v.facing.Y})
	if v.grid.Topology != layout.Torus && v.watch == nil { // spares a call
		return append(seen, c)
	}
	return v.add(seen, c, layout.Cell{x, y})
}

// add lists the cell that is seen at some offset from the eye.
func (v *viewer) add(seen []layout.Cell, c, offset layout.Cell) []layout.Cell {
	if tiedX, tiedY := halfwayRound(v.grid, offset); tiedX || tiedY {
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
