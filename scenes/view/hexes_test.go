package view

import (
	"image"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestACameraFindsEveryHexWhereItShowsIt(t *testing.T) {
	for l := search.PointyOdd; l <= search.FlatEven; l++ {
		for _, topology := range []search.Topology{search.Bounded, search.Torus} {
			var c Camera
			c.SetTiling(l.Tiling(1))
			c.SetMap(6, 4, topology)
			c.SetViewport(Rect{10, 20, 300, 300})
			c.Pan(Pt(77, 33))
			for i := range 24 {
				hex, found := search.Cell{X: i % 6, Y: i / 6}, false
				for at := range c.Images(c.Center(hex).Add(Pt(0.2, -0.4)), 0) {
					got, ok := c.CellAt(c.ToPixel(at))
					found = ok && got == hex && image.Point(c.hexes.CellAt(at.X, at.Y)).In(c.Visible())
				}
				if !found {
					t.Errorf("%v, topology %d: %v is not found", l, topology, hex)
				}
			}
			frame := c.Frame()
			if _, ok := c.CellAt(Pt(frame.X+1, frame.Y+1)); ok != (topology == search.Torus) {
				t.Errorf("%v, topology %d: a cell in the frame's corner: %v", l, topology, ok)
			}
		}
	}
}
