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
	paneGap      = 24
	shortestRace = 120
	tallestRace  = 280
)

// areas are the parts of the screen:
//
//	sidebar  toolbar
//	         header   header
//	         map      map
//	         legend   legend
//	         race
//	         transport
type areas struct {
	sidebar, toolbar, race, transport view.Rect
	headers, maps, legends            [2]view.Rect
}

func (l *Lab) layOut() (a areas) {
	rest, panes := l.host.Bounds.Inset(margin), len(l.shown())
	a.sidebar = cutLeft(&rest, sidebarWidth, margin)
	a.toolbar = cutTop(&rest, barHeight, 0)
	a.transport = view.Rect{X: rest.X, Y: rest.Y + rest.H - barHeight, W: rest.W, H: barHeight}
	rest.H -= barHeight
	if l.sideBySide {
		// The race takes the room that two wide maps leave.
		fitted := column(rest, 0, panes, paneGap).W * float64(l.board.Grid.Height()) / float64(l.board.Grid.Width())
		height := max(shortestRace, min(rest.H-headerHeight-legendHeight-fitted, tallestRace))
		rest.H -= height
		a.race = view.Rect{X: rest.X, Y: rest.Y + rest.H, W: rest.W, H: height - margin}
	}
	for i := range panes {
		pane := column(rest, i, panes, paneGap)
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
