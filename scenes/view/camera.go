package view

import (
	"image"
	"iter"
	"math"

	"github.com/hud-asteroids/engine/search"
)

// maxZoom is the closest view, in HUD pixels a cell, unless the map is so small that fitting it needs more.
const maxZoom = 96

// Camera shows a map in a rectangle of the screen. Call [Camera.SetMap] and [Camera.SetViewport] before using it;
// both are cheap enough for every frame. It shows the whole map until it is zoomed in.
//
// On a bounded map it stops at the edges. On a torus it scrolls for ever, but never shows a place twice.
// A copy is an independent camera, so a copy with another viewport shows the same place beside the original.
type Camera struct {
	viewport Rect
	cells    image.Point
	hexes    search.Tiling // or zero
	size     Point         // of the map
	wraps    bool
	center   Point
	zoom     float64
	zoomedIn bool // otherwise zoom follows the viewport, to keep the map fitted
	// loose lets a bounded map's edges come as far into the viewport as they do when it is fitted. A map of another
	// shape than the viewport could not otherwise stay put under the cursor.
	loose bool
}

// SetMap gives the camera the shape of its map. A new shape is fitted; the same one leaves the view alone.
func (c *Camera) SetMap(width, height int, topology search.Topology) {
	c.cells, c.wraps = image.Pt(width, height), topology == search.Torus
	c.measure()
}

func (c *Camera) measure() {
	size := Point{float64(c.cells.X), float64(c.cells.Y)}
	if c.showsHexes() && c.wraps {
		size = Point{size.X * c.hexStep().X, size.Y * c.hexStep().Y}
	} else if c.showsHexes() {
		size = Pt(c.hexes.Size(c.cells.X, c.cells.Y))
	}
	if size != c.size {
		c.size = size
		c.Fit()
	}
	c.settle()
}

// SetViewport sets the part of the screen that the camera may fill, in HUD pixels.
func (c *Camera) SetViewport(viewport Rect) {
	c.viewport = viewport
	c.settle()
}

// Frame returns the part of the viewport that the map covers.
func (c *Camera) Frame() Rect {
	w, h := min(c.viewport.W, c.size.X*c.zoom), min(c.viewport.H, c.size.Y*c.zoom)
	if c.loose && !c.wraps {
		v, low, high := c.viewport, c.ToPixel(Point{}), c.ToPixel(c.size)
		x, y := max(low.X, v.X), max(low.Y, v.Y)
		return Rect{x, y, min(high.X, v.X+v.W) - x, min(high.Y, v.Y+v.H) - y}
	}
	middle := c.viewport.Center()
	return Rect{middle.X - w/2, middle.Y - h/2, w, h}
}

// Fit shows the whole map, and keeps doing so when the viewport changes.
func (c *Camera) Fit() {
	c.center, c.zoomedIn, c.loose = c.size.Mul(0.5), false, false
	c.settle()
}

// Zoom returns the side of a cell in HUD pixels.
func (c *Camera) Zoom() float64 { return c.zoom }

// SetZoom sets the side of a cell in HUD pixels. The camera goes no farther out than shows the whole map.
func (c *Camera) SetZoom(zoom float64) {
	c.zoom, c.zoomedIn = zoom, zoom > c.fittingZoom()
	c.settle()
}

// ZoomAt multiplies the zoom by a factor, keeping the place under a pixel where it is. On the way out, a
// bounded map slides back to where it is when fitted.
func (c *Camera) ZoomAt(pixel Point, factor float64) {
	before := c.ToCell(pixel)
	c.loose = true
	c.SetZoom(c.zoom * factor)
	c.center = c.center.Add(before.Sub(c.ToCell(pixel)))
	c.settle()
}

// Pan drags the map by an offset in HUD pixels.
func (c *Camera) Pan(by Point) {
	c.center = c.center.Sub(by.Mul(1 / c.zoom))
	c.settle()
}

// Follow moves the middle of the view a share of the way to a target: 1 jumps there, and a small share on every
// frame trails it. Along an axis that is wholly in view the camera stays still.
func (c *Camera) Follow(target Point, share float64) {
	step := c.Nearest(target, c.center).Sub(c.center).Mul(share)
	const slack = 1e-6 // a fitted side may miss the viewport's by a rounding error
	if c.size.X*c.zoom > c.viewport.W+slack {
		c.center.X += step.X
	}
	if c.size.Y*c.zoom > c.viewport.H+slack {
		c.center.Y += step.Y
	}
	c.loose = false
	c.settle()
}

// Nearest returns the image of p that is closest to another point: on a torus, p moved by whole laps of the map.
// Use it to interpolate or to aim across a wrapping edge.
func (c *Camera) Nearest(p, to Point) Point {
	if !c.wraps {
		return p
	}
	return Point{
		p.X - c.size.X*math.Round((p.X-to.X)/c.size.X),
		p.Y - c.size.Y*math.Round((p.Y-to.Y)/c.size.Y),
	}
}

// ToPixel turns cell coordinates into HUD pixels. It does not wrap: see [Camera.Images].
func (c *Camera) ToPixel(p Point) Point {
	return p.Sub(c.center).Mul(c.zoom).Add(c.viewport.Center())
}

// ToCell is the inverse of [Camera.ToPixel].
func (c *Camera) ToCell(pixel Point) Point {
	return pixel.Sub(c.viewport.Center()).Mul(1 / c.zoom).Add(c.center)
}

// CellAt returns the cell shown at a pixel, wrapped on a torus, or false if the pixel is outside the frame or the map.
func (c *Camera) CellAt(pixel Point) (search.Cell, bool) {
	if !c.Frame().Contains(pixel) {
		return search.Cell{}, false
	}
	p := c.ToCell(pixel)
	if c.showsHexes() {
		hex := c.hexes.CellAt(p.X, p.Y)
		return c.wrap(hex.X, hex.Y), c.wraps || image.Point(hex).In(image.Rectangle{Max: c.cells})
	}
	if !c.wraps {
		p = Point{clamp(p.X, 0, c.size.X-1), clamp(p.Y, 0, c.size.Y-1)}
	}
	return c.wrap(int(math.Floor(p.X)), int(math.Floor(p.Y))), true
}

// Visible returns the range of cells in view. On a torus it may run past the edges of the map.
func (c *Camera) Visible() image.Rectangle {
	if c.showsHexes() {
		return c.visibleHexes()
	}
	seen := c.seen()
	const slack = 1e-6 // so that a rounding error does not add a row
	return image.Rect(
		int(math.Floor(seen.X+slack)), int(math.Floor(seen.Y+slack)),
		int(math.Ceil(seen.X+seen.W-slack)), int(math.Ceil(seen.Y+seen.H-slack)))
}

// Images yields, in cell coordinates, every place where a thing of some radius at p is in view: none if it is off
// screen, and up to four near the corner of a torus. A [Canvas] does this itself for all that it draws.
func (c *Camera) Images(p Point, radius float64) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		laps := lapsInView(around(p, radius), c.seen(), c.period())
		for y := laps.Min.Y; y < laps.Max.Y; y++ {
			for x := laps.Min.X; x < laps.Max.X; x++ {
				if !yield(Point{p.X + float64(x)*c.size.X, p.Y + float64(y)*c.size.Y}) {
					return
				}
			}
		}
	}
}

// lapsInView returns the numbers of periods by which a box can be moved to overlap what is seen.
// With no period that is zero laps, or none at all.
func lapsInView(box, seen Rect, period Point) image.Rectangle {
	lowX, highX := seen.X-box.X-box.W, seen.X+seen.W-box.X
	lowY, highY := seen.Y-box.Y-box.H, seen.Y+seen.H-box.Y
	if period.X == 0 {
		if lowX <= 0 && highX >= 0 && lowY <= 0 && highY >= 0 {
			return image.Rectangle{Max: image.Pt(1, 1)}
		}
		return image.Rectangle{}
	}
	return image.Rectangle{
		Min: image.Pt(int(math.Ceil(lowX/period.X)), int(math.Ceil(lowY/period.Y))),
		Max: image.Pt(int(math.Floor(highX/period.X))+1, int(math.Floor(highY/period.Y))+1),
	}
}

// period is the distance after which the map repeats, or zero if it does not.
func (c *Camera) period() Point {
	if c.wraps {
		return c.size
	}
	return Point{}
}

// seen is the frame in cell coordinates.
func (c *Camera) seen() Rect {
	frame := c.Frame()
	corner := c.ToCell(Point{frame.X, frame.Y})
	return Rect{corner.X, corner.Y, frame.W / c.zoom, frame.H / c.zoom}
}

func (c *Camera) wrap(x, y int) search.Cell {
	return search.Cell{X: wrapIndex(x, c.cells.X), Y: wrapIndex(y, c.cells.Y)}
}

func (c *Camera) fittingZoom() float64 {
	return min(max(c.viewport.W, 1)/max(c.size.X, 1), max(c.viewport.H, 1)/max(c.size.Y, 1))
}

// settle brings the zoom and the centre back within their limits.
func (c *Camera) settle() {
	fitting := c.fittingZoom()
	if c.zoomedIn {
		c.zoom = clamp(c.zoom, fitting, maxZoom)
	} else {
		c.zoom = fitting
	}
	if c.wraps {
		c.center = Point{floorMod(c.center.X, c.size.X), floorMod(c.center.Y, c.size.Y)}
		return
	}
	covered := c.size.Mul(fitting)
	if !c.loose {
		frame := c.Frame()
		covered = Point{frame.W, frame.H}
	}
	half := covered.Mul(0.5 / c.zoom)
	c.center = Point{clamp(c.center.X, half.X, c.size.X-half.X), clamp(c.center.Y, half.Y, c.size.Y-half.Y)}
}
