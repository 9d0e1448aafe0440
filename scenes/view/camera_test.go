package view

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
)

// arcade shows a 40×30 map at 20 pixels a cell, with 100 pixels to spare on each side.
func arcade(topology search.Topology) *Camera {
	var c Camera
	c.SetMap(40, 30, topology)
	c.SetViewport(Rect{W: 1000, H: 600})
	return &c
}

func near(p, q Point) bool { return p.Sub(q).Len() < 1e-6 }

func TestAFittedMapIsCentredAndStaysFitted(t *testing.T) {
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		c := arcade(topology)
		c.Follow(Pt(3, 3), 1)
		if c.Frame() != (Rect{100, 0, 800, 600}) || c.ToPixel(Pt(1, 2)) != Pt(120, 40) || c.Visible() != image.Rect(0, 0, 40, 30) {
			t.Errorf("%v: frame %v, cells %v", topology, c.Frame(), c.Visible())
		}
		if cell, ok := c.CellAt(Pt(99, 10)); ok {
			t.Errorf("%v: cell %v is beside the map", topology, cell)
		}
		c.SetViewport(Rect{W: 400, H: 600})
		if c.Zoom() != 10 {
			t.Errorf("%v: zoom %v in a narrow viewport, want 10", topology, c.Zoom())
		}
	}
}

func TestZoomKeepsThePlaceUnderTheCursor(t *testing.T) {
	c, cursor := arcade(search.Bounded), Pt(400, 200)
	want := c.ToCell(cursor)
	c.ZoomAt(cursor, 3)
	if got := c.ToCell(cursor); !near(got, want) || c.Zoom() != 60 {
		t.Errorf("%v is under the cursor at zoom %v, want %v at 60", got, c.Zoom(), want)
	}
}

func TestFollowTakesTheShortWayRound(t *testing.T) {
	c := arcade(search.Torus)
	c.SetZoom(50)
	c.Follow(Pt(39, 15), 1)
	c.Follow(Pt(3, 15), 0.5)
	if got := c.ToCell(Pt(500, 300)); !near(got, Pt(1, 15)) {
		t.Errorf("the middle is at %v, want (1, 15)", got)
	}
}

func TestImagesNearAWrappingEdge(t *testing.T) {
	for _, test := range []struct {
		topology search.Topology
		at       Point
		want     []Point
	}{
		{search.Torus, Pt(20, 15), []Point{{20, 15}}},
		{search.Torus, Pt(39.5, 15), []Point{{-0.5, 15}, {39.5, 15}}},
		{search.Torus, Pt(0.5, 0.5), []Point{{0.5, 0.5}, {40.5, 0.5}, {0.5, 30.5}, {40.5, 30.5}}},
		{search.Torus, Pt(250, -15), []Point{{10, 15}}},
		{search.Bounded, Pt(39.5, 15), []Point{{39.5, 15}}},
		{search.Bounded, Pt(42, 15), nil},
	} {
		if got := slices.Collect(arcade(test.topology).Images(test.at, 1)); !slices.Equal(got, test.want) {
			t.Errorf("%v on %v: got %v, want %v", test.at, test.topology, got, test.want)
		}
	}
}

func TestAnyCameraAgreesWithItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "number")) }
		width, height, wraps := int(number(1, 2000)), int(number(1, 2000)), rapid.Bool().Draw(t, "wraps")
		var c Camera
		c.SetMap(width, height, map[bool]search.Topology{true: search.Torus}[wraps])
		c.SetViewport(Rect{number(0, 99), number(0, 99), number(1, 1500), number(1, 900)})
		for range 3 {
			c.ZoomAt(Pt(number(0, 1500), number(0, 900)), number(1, 80)/8)
			c.Pan(Pt(number(-5000, 5000), number(-5000, 5000)))
		}

		if cells := c.Visible(); cells.Dx() > width+1 || cells.Dy() > height+1 || !wraps && !cells.In(image.Rect(0, 0, width, height)) {
			t.Fatalf("cells %v are visible", cells)
		}
		frame := c.Frame()
		pixel := Pt(frame.X+frame.W*number(1, 99)/100, frame.Y+frame.H*number(1, 99)/100)
		cell, ok := c.CellAt(pixel)
		covers := func(p Point) bool {
			d := c.ToPixel(p).Sub(pixel)
			return max(math.Abs(d.X), math.Abs(d.Y)) <= c.Zoom()/2+1e-6
		}
		if !ok || !slices.ContainsFunc(slices.Collect(c.Images(Center(cell), 0.5)), covers) {
			t.Fatalf("no image of cell %v (%v) covers pixel %v", cell, ok, pixel)
		}
	})
}
