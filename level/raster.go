package level

import (
	"cmp"
	"image"
	"slices"
)

const (
	// slack is how far a shape may stray into a cell without taking it. Shapes drawn by hand overshoot.
	slack = 1.0 / 8
	// hair absorbs rounding.
	hair = 1.0 / (1 << 20)
)

// paintOutline paints the cells that a shape reaches well into. A line, or a shape
// too thin for that, takes every cell that it crosses, so that it leaves no gap.
func (p *painter) paintOutline(outline []Point, closed bool, v *mark) error {
	if p.level.Orientation == Hexagonal {
		return p.paintHexes(outline, closed, v)
	}
	if low, high := bounds(outline); !closed || high.X-low.X < hair || high.Y-low.Y < hair {
		return p.paintLines(outline, v)
	}
	return p.paintCells(outline, closed, v)
}

// paintLines paints an open outline. Where it runs along the borders of cells, it makes or opens thin walls and takes no cell.
func (p *painter) paintLines(points []Point, v *mark) error {
	from := 0 // of the run that is not yet painted
	for i := 1; i < len(points) && (v.verdict == wall || v.verdict == open); i++ {
		if !p.paintBorders(points[i-1], points[i], v) {
			continue
		}
		if err := p.paintRun(points[from:i], v); err != nil {
			return err
		}
		from = i
	}
	if from == 0 {
		return p.paintCells(points, false, v)
	}
	return p.paintRun(points[from:], v)
}

// paintRun paints a line that meets a thin wall, unless it is only a slip of the hand.
func (p *painter) paintRun(points []Point, v *mark) error {
	if p.work < 0 {
		return errTooMuchWork
	}
	if low, high := bounds(points); max(high.X-low.X, high.Y-low.Y) <= 2*slack {
		return nil
	}
	return p.paintCells(points, false, v)
}

func (p *painter) paintCells(outline []Point, closed bool, v *mark) error {
	if low, high := bounds(outline); closed && high.X-low.X > 2*slack && high.Y-low.Y > 2*slack {
		if took, err := p.scan(outline, closed, Point{slack, slack}, Point{1 - slack, 1 - slack}, v); took || err != nil {
			return err
		}
	}
	// On a border between cells, a line belongs to the later one and a shape to the one that it is in.
	from, to := Point{-hair, -hair}, Point{1 - 2*hair, 1 - 2*hair}
	if low, high := bounds(outline); closed {
		if high.X-low.X > 2*hair {
			from.X = hair
		}
		if high.Y-low.Y > 2*hair {
			from.Y = hair
		}
	}
	_, err := p.scan(outline, closed, from, to, v)
	return err
}

// scan paints each cell whose core meets the shape, a row at a time. The core of cell 0,0
// runs between two points. It meets the shape if an edge enters it, or else if it is wholly inside.
func (p *painter) scan(outline []Point, closed bool, from, to Point, v *mark) (took bool, err error) {
	span := func(y int, left, right float64) {
		first, last := -floor(to.X-left), floor(right-from.X)
		if first <= last {
			took, err = true, cmp.Or(err, p.fill(image.Rect(first, y, last+1, y+1), v))
		}
	}
	low, high := bounds(outline)
	took = low.Y < -1 || high.Y > float64(p.grid.Height()+1) // in rows that are off the map
	for y := max(floor(low.Y), 0); y <= min(floor(high.Y+1), p.grid.Height()-1) && err == nil; y++ {
		if p.work -= len(outline); p.work < 0 {
			return took, errTooMuchWork
		}
		top, bottom := float64(y)+from.Y, float64(y)+to.Y
		p.crossings = p.crossings[:0]
		for i, a := range outline {
			b := outline[(i+1)%len(outline)]
			if !closed && i == len(outline)-1 {
				b = a
			}
			if a.Y > b.Y {
				a, b = b, a
			}
			if b.Y < top || a.Y > bottom {
				continue
			}
			enters, leaves := a.X, b.X
			if a.Y < top {
				enters = crossing(a, b, top)
			}
			if b.Y > bottom {
				leaves = crossing(a, b, bottom)
			}
			span(y, min(enters, leaves), max(enters, leaves))
			if closed && a.Y < top {
				p.crossings = append(p.crossings, enters)
			}
		}
		slices.Sort(p.crossings)
		for i := 0; i+1 < len(p.crossings); i += 2 {
			span(y, p.crossings[i], p.crossings[i+1])
		}
	}
	return took, err
}

// crossing returns where the line through two points has some y.
func crossing(a, b Point, y float64) float64 {
	return a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y)))
}
