package stage

import (
	"image"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// walls draws a map's walls by marching squares, which bevels their corners and turns stairs into slopes.
//
// A square has the middles of four cells for corners. Corners and sides are both numbered clockwise:
//
//	0 —0— 1
//	3     1
//	3 —2— 2
type walls struct {
	level   *search.Grid
	squares image.Rectangle // each named by the cell at its corner 0
	entered []uint8         // the sides of each square that an outline has come in by
	points  []view.Point
}

var (
	corners = [4]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	beyond  = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} // the square across each side
)

func (w *walls) draw(c view.Canvas, level *search.Grid) {
	squares := c.Camera().Visible()
	squares.Min = squares.Min.Sub(image.Pt(1, 1))
	if level.Topology() == search.Torus { // the canvas repeats them
		squares.Max = image.Pt(min(squares.Max.X, squares.Min.X+level.Width()), min(squares.Max.Y, squares.Min.Y+level.Height()))
	}
	w.level, w.squares = level, squares
	w.fill(c)
	pen := view.Stroke{Color: view.Mix(theme.WallEdge, theme.Cyan, 0.15), Width: 1.8, Glow: 9}
	c.Borders(level, theme.BorderStroke)
	w.eachOutline(func(points []view.Point, closed bool) {
		if closed {
			c.Polygon(points, pen)
		} else {
			c.Polyline(points, pen)
		}
	})
}

func (w *walls) solid(square image.Point, corner int) bool {
	cell := square.Add(corners[corner%4])
	return w.level.Blocked(cell.X, cell.Y)
}

func cornerAt(square image.Point, corner int) view.Point {
	return view.Center(search.Cell(square.Add(corners[corner%4])))
}

func sideAt(square image.Point, side int) view.Point {
	return cornerAt(square, side).Add(cornerAt(square, side+1)).Mul(0.5)
}

func (w *walls) each(visit func(square image.Point)) {
	for y := w.squares.Min.Y; y < w.squares.Max.Y; y++ {
		for x := w.squares.Min.X; x < w.squares.Max.X; x++ {
			visit(image.Pt(x, y))
		}
	}
}

// fill paints the walls' bodies, hatched along their diagonals.
func (w *walls) fill(c view.Canvas) {
	body := view.Mix(theme.Panel, theme.Wall, 0.45)
	w.each(func(square image.Point) {
		w.points = w.points[:0]
		for i := range 4 {
			if w.solid(square, i) {
				w.points = append(w.points, cornerAt(square, i))
			}
			if w.solid(square, i) != w.solid(square, i+1) {
				w.points = append(w.points, sideAt(square, i))
			}
		}
		c.FillPolygon(w.points, body)
	})
	hatch := view.Stroke{Color: view.Mix(theme.Wall, theme.WallEdge, 0.35)}
	w.each(func(square image.Point) {
		if w.solid(square, 0) {
			middle := cornerAt(square, 0)
			c.Line(middle.Add(view.Pt(-0.14, 0.14)), middle.Add(view.Pt(0.14, -0.14)), hatch)
		}
	})
}

// eachOutline yields the border of the walls in pieces as long as can be, because glows would show every joint.
func (w *walls) eachOutline(yield func(points []view.Point, closed bool)) {
	area := w.squares.Dx() * w.squares.Dy()
	w.entered = slices.Grow(w.entered[:0], area)[:area]
	clear(w.entered)
	// Once those that come in from outside are done, only loops are left.
	for _, closed := range [...]bool{false, true} {
		w.each(func(square image.Point) {
			for side := range 4 {
				if (closed || !square.Add(beyond[side]).In(w.squares)) && w.enter(square, side) {
					yield(w.follow(square, side), closed)
				}
			}
		})
	}
}

// enter reports whether an outline not yet followed comes into a square by a side, and notes that it now is.
func (w *walls) enter(square image.Point, side int) bool {
	if !square.In(w.squares) || !w.solid(square, side) || w.solid(square, side+1) {
		return false
	}
	at := square.Sub(w.squares.Min)
	entered := &w.entered[at.Y*w.squares.Dx()+at.X]
	fresh := *entered&(1<<side) == 0
	*entered |= 1 << side
	return fresh
}

// follow returns the bends of an outline, until it leaves the view or meets itself.
func (w *walls) follow(square image.Point, side int) []view.Point {
	points := append(w.points[:0], sideAt(square, side))
	var heading view.Point
	for more := true; more; more = w.enter(square, side) {
		exit := side + 1
		for !w.solid(square, exit+1) {
			exit++
		}
		to := sideAt(square, exit)
		step := to.Sub(sideAt(square, side))
		if step == heading {
			points = points[:len(points)-1]
		}
		points, heading = append(points, to), step
		square, side = square.Add(beyond[exit%4]), (exit+2)%4
	}
	w.points = points
	return points
}
