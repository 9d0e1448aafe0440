package sight

import (
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// sextant is the hexes between two neighbouring directions from the eye. A hex lies so many steps
// away, its depth, of which y are in the second direction:
//
//	@ 0 0 0     A ray's bearing is y/depth. A wall hides exactly the deeper
//	 1 1 1      centres whose bearings lie between those of its corners,
//	  2 2       and no centre at its own depth.
type sextant struct{ first, second layout.Cell }

func sextantAt(i int) sextant { return sextant{layout.HexSteps[i], layout.HexSteps[(i+1)%6]} }

// offset returns where a hex lies from the eye, in doubled coordinates.
func (s sextant) offset(y, depth int) layout.Cell {
	return layout.Cell{(depth-y)*s.first.X + y*s.second.X, (depth-y)*s.first.Y + y*s.second.Y}
}

func (b bearing) less(other bearing) bool { return b.y*other.depth < other.y*b.depth }

// shadow returns the bearings of a hex's outermost corners. Corners lie at thirds of a step.
func shadow(y, depth int) (low, high bearing) {
	low, high = bearing{3*y - 2, 3*depth - 1}, bearing{3*y + 2, 3*depth + 1}
	if other := (bearing{3*y - 1, 3*depth + 1}); other.less(low) {
		low = other
	}
	if other := (bearing{3*y + 1, 3*depth - 1}); high.less(other) {
		high = other
	}
	return low, high
}

// traceHexes is trace for an offset in doubled coordinates. The edge of a bounded map is
// jagged, so a line along it passes outside cells, and those hide nothing.
func (m *Medium) traceHexes(from, line layout.Cell) bool {
	cross := func(a, b layout.Cell) int { return (a.X*b.Y - a.Y*b.X) / 2 }
	s := sextantAt(0)
	for i := 1; cross(line, s.second) < 0 || cross(s.first, line) < 0; i++ {
		s = sextantAt(i)
	}
	ray := bearing{cross(s.first, line), layout.HexLength(line)}
	for depth := 1; depth < ray.depth; depth++ {
		before := depth * ray.y / ray.depth
		for y := before; y <= before+1; y++ {
			c, inside := m.Wrap(m.Lattice.Moved(from, s.offset(y, depth)))
			if low, high := shadow(y, depth); inside && m.stops(m.Index(c.X, c.Y)) && !ray.less(low) && !high.less(ray) {
				return false
			}
		}
	}
	return true
}

// hexViewer casts light over one sextant at a time.
type hexViewer struct {
	viewer
	sextant
	radius int
	within layout.Box // the offsets that light can reach, in doubled coordinates
}

func (v *viewer) castOverHexes(seen []layout.Cell, radius int) []layout.Cell {
	period, eye := v.Period(), v.Lattice.Doubled(v.eye)
	h := hexViewer{viewer: *v, radius: radius}
	h.within = layout.Box{Low: layout.Cell{-1 - eye.X, -eye.Y}, High: layout.Cell{period.X - eye.X, period.Y - 1 - eye.Y}}
	if v.Topology == layout.Torus {
		h.within = layout.Box{Low: layout.Cell{-period.X / 2, -period.Y / 2}, High: layout.Cell{period.X / 2, period.Y / 2}}
	}
	for i := range layout.HexSteps {
		h.sextant = sextantAt(i)
		seen = h.cast(seen, 1, bearing{-1, 2}, bearing{3, 2})
	}
	return seen
}

// cast follows the beam strictly between two bearings, from depth outwards.
func (v *hexViewer) cast(seen []layout.Cell, depth int, low, high bearing) []layout.Cell {
	g := v.Map
	for ; depth <= v.radius && low.less(high) && high.y > 0 && low.y < low.depth; depth++ {
		rest := low // where the last shadow at this depth ends
		for y := max(depth*low.y/low.depth, 0); y <= min(depth*high.y/high.depth+1, depth); y++ {
			from, to := shadow(y, depth)
			if !low.less(to) || !from.less(high) {
				continue
			}
			offset, centre := v.offset(y, depth), bearing{y, depth}
			c, inside := g.Wrap(g.Lattice.Moved(v.eye, offset))
			inRange, stops := v.within.Has(offset), inside && v.stops(g.Index(c.X, c.Y))
			// The next sextant has the cells on their common axis.
			if inRange && inside && y < depth && (stops && v.isWall(g.Index(c.X, c.Y)) || low.less(centre) && centre.less(high)) {
				seen = v.add(seen, c, offset)
			}
			if stops || !inRange {
				seen, rest = v.cast(seen, depth+1, rest, from), to
			}
		}
		low = rest
	}
	return seen
}
