package lab

import "github.com/hud-asteroids/engine/scenes/view"

// Lengths in HUD pixels.
const (
	margin       = 12
	spacing      = 5
	sidebarWidth = 236
	barHeight    = 40
	headerHeight = 54
	legendHeight = 30
	rowHeight    = 24
)

// areas are the parts of the screen:
//
//	sidebar  toolbar
//	         header   header
//	         map      map
//	         legend   legend
//	         transport
type areas struct {
	sidebar, toolbar, transport view.Rect
	headers, maps, legends      [2]view.Rect
}

func layOut(bounds view.Rect, panes int) (a areas) {
	rest := bounds.Inset(margin)
	a.sidebar = cutLeft(&rest, sidebarWidth, margin)
	a.toolbar = cutTop(&rest, barHeight, 0)
	a.transport = view.Rect{X: rest.X, Y: rest.Y + rest.H - barHeight, W: rest.W, H: barHeight}
	rest.H -= barHeight
	for i := range panes {
		pane := column(rest, i, panes, margin)
		a.headers[i] = cutTop(&pane, headerHeight, 0)
		a.maps[i] = cutTop(&pane, pane.H-legendHeight, 0)
		a.legends[i] = pane
	}
	return a
}

// cutTop takes a strip, and a gap after it, off a rectangle.
func cutTop(r *view.Rect, height, gap float64) view.Rect {
	strip := view.Rect{X: r.X, Y: r.Y, W: r.W, H: height}
	r.Y, r.H = r.Y+height+gap, r.H-height-gap
	return strip
}

func cutLeft(r *view.Rect, width, gap float64) view.Rect {
	strip := view.Rect{X: r.X, Y: r.Y, W: width, H: r.H}
	r.X, r.W = r.X+width+gap, r.W-width-gap
	return strip
}

func cutRight(r *view.Rect, width, gap float64) view.Rect {
	r.W -= width + gap
	return view.Rect{X: r.X + r.W + gap, Y: r.Y, W: width, H: r.H}
}

// column returns one of n equal columns.
func column(r view.Rect, i, n int, gap float64) view.Rect {
	width := (r.W - gap*float64(n-1)) / float64(n)
	return view.Rect{X: r.X + float64(i)*(width+gap), Y: r.Y, W: width, H: r.H}
}

func leftOf(r view.Rect) view.Point  { return view.Pt(r.X, r.Center().Y) }
func rightOf(r view.Rect) view.Point { return view.Pt(r.X+r.W, r.Center().Y) }
