package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// space is the size and topology of the map.
type space struct {
	width, height int
	torus         bool
}

func spaceOf(g *search.Grid) space { return space{g.Width(), g.Height(), g.Topology() == search.Torus} }

// modulo is a remainder that is never negative.
func modulo[T ~int | ~int32](n, size T) T {
	if n >= 0 && n < size {
		return n
	}
	return (n%size + size) % size
}

// shortest returns the offset nearest zero that equals n on a ring.
func shortest[T ~int | ~int32](n, size T) T { return modulo(n+size/2, size) - size/2 }

func (s space) wrap(v vec) vec {
	if s.torus {
		return vec{X: modulo(v.X, fixed(s.width)*one), Y: modulo(v.Y, fixed(s.height)*one)}
	}
	return v
}

func (s space) delta(from, to vec) vec {
	d := to.Sub(from)
	if s.torus {
		return vec{X: shortest(d.X, fixed(s.width)*one), Y: shortest(d.Y, fixed(s.height)*one)}
	}
	return d
}

// offset is delta for cells.
func (s space) offset(from, to search.Cell) (dx, dy int) {
	dx, dy = to.X-from.X, to.Y-from.Y
	if s.torus {
		return shortest(dx, s.width), shortest(dy, s.height)
	}
	return dx, dy
}

// apart returns how many cells lie between two along their farther axis.
func (s space) apart(a, b search.Cell) int {
	dx, dy := s.offset(a, b)
	return max(dx, -dx, dy, -dy)
}

// cell wraps (x, y), and reports whether it is on the map.
func (s space) cell(x, y int) (search.Cell, bool) {
	if uint(x) < uint(s.width) && uint(y) < uint(s.height) {
		return search.Cell{X: x, Y: y}, true
	}
	return s.outside(x, y)
}

func (s space) outside(x, y int) (search.Cell, bool) {
	if s.torus {
		return search.Cell{X: modulo(x, s.width), Y: modulo(y, s.height)}, true
	}
	return search.Cell{X: x, Y: y}, false
}

func (s space) has(c search.Cell) bool {
	_, ok := s.cell(c.X, c.Y)
	return ok
}

func (s space) index(c search.Cell) int { return c.Y*s.width + c.X }

// area is a rectangle of cells, both ends included and not yet wrapped.
type area struct{ left, top, right, bottom int }

// stretched returns the cells that an area passes over as it moves by an offset.
func (a area) stretched(dx, dy int) area {
	return area{a.left + min(dx, 0), a.top + min(dy, 0), a.right + max(dx, 0), a.bottom + max(dy, 0)}
}

// clip cuts an area down to a bounded map plus a margin, or to one lap of a torus.
func (s space) clip(a area, margin int) area {
	if s.torus {
		return area{a.left, a.top, min(a.right, a.left+s.width-1), min(a.bottom, a.top+s.height-1)}
	}
	return area{max(a.left, -margin), max(a.top, -margin), min(a.right, s.width-1+margin), min(a.bottom, s.height-1+margin)}
}

// cells yields the wrapped cells of an area that are on the map, each once.
func (s space) cells(a area) func(yield func(search.Cell) bool) {
	return func(yield func(search.Cell) bool) {
		a := s.clip(a, 0)
		for y := a.top; y <= a.bottom; y++ {
			for x := a.left; x <= a.right; x++ {
				if c, _ := s.cell(x, y); !yield(c) {
					return
				}
			}
		}
	}
}

// Wrap returns a position moved onto a torus, by any number of laps. On a bounded
// map it returns the position as it is.
func (e *Engine) Wrap(position components.Vec) components.Vec { return e.occupancy.wrap(position) }

// Delta returns the offset from one position to another, the short way round a torus.
func (e *Engine) Delta(from, to components.Vec) components.Vec { return e.occupancy.delta(from, to) }
