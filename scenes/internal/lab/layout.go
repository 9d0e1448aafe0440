package lab

import (
	"math"

	"github.com/hud-asteroids/engine/scenes/view"
)

// Lengths in HUD pixels.
const (
	margin       = 12
	spacing      = 5
	sidebarWidth = 236
	paneGap      = 24
	shortestRace = 120
	tallestRace  = 280

	wideHeader  = 600 // has its figures beside its name, not below
	wholeLegend = 760 // the width of the longest
	legendRow   = 17
	sheetWidth  = 348
)

// areas are the parts of the screen. A compact one has tabs in place of the sidebar and the toolbar, and a sheet of
// controls while one is open. It stacks its panes when upright, and has no room for the race on its side.
//
//	sidebar  toolbar               tabs         tabs  header     sheet
//	         header   header       header             map
//	         map      map          map                legend
//	         legend   legend       legend             transport
//	         race                  race
//	         transport             transport
//	                               sheet
type areas struct {
	sidebar, toolbar, tabs, sheet view.Rect
	race, transport               view.Rect
	headers, maps, legends        [2]view.Rect
}

func (l *Lab) layOut() (a areas) {
	rest, columns, rows, gap := l.host.Bounds, len(l.shown()), 1, float64(spacing)
	upright := l.host.Compact && l.host.Upright()
	switch {
	case !l.host.Compact:
		rest, gap = rest.Inset(margin), paneGap
		a.sidebar = rest.CutLeft(sidebarWidth, margin)
		a.toolbar, a.transport = rest.CutTop(40, 0), rest.CutBottom(40, 0)
	case upright:
		rest, columns, rows = rest.Inset(spacing), 1, columns
		a.tabs = rest.CutTop(view.FingerSize, 0)
		if l.sheet != nil {
			a.sheet = rest.CutBottom(l.sheet.height(), spacing)
		} else {
			a.transport = rest.CutBottom(view.FingerSize, spacing)
		}
	default:
		rest, gap = rest.Inset(spacing), margin
		a.tabs = rest.CutLeft(60, 2*spacing)
		if l.sheet != nil {
			a.sheet = rest.CutRight(sheetWidth, 2*spacing)
		} else {
			a.transport = rest.CutBottom(view.FingerSize, spacing)
		}
	}

	// Beside a sheet there is room for just the pane that it changes.
	pane := rest.Tile(0, columns, 1, gap)
	if a.sheet.W > 0 {
		pane = rest
	}
	header, legend := 54.0, legendRow*math.Ceil(wholeLegend/max(pane.W, wholeLegend/3))+10
	if pane.W < wideHeader {
		header = 66
	}
	if l.host.Compact && (a.sheet.W > 0 || l.sideBySide && rest.H < 640) {
		legend = 0
	}
	if l.sideBySide && a.sheet.W == 0 && rest.H > 560 {
		// The race takes the room that two wide maps leave.
		fitted := pane.W * float64(l.board.Grid.Height()) / float64(l.board.Grid.Width())
		a.race = rest.CutBottom(max(shortestRace, min(rest.H-float64(rows)*(header+legend+fitted), tallestRace)), 0)
		a.race.H -= min(gap, margin)
	}
	for i := range l.shown() {
		if a.sheet.W == 0 {
			pane = rest.Tile(i, columns, rows, gap)
		} else if i != l.active {
			continue
		}
		a.headers[i], a.legends[i] = pane.CutTop(header, 0), pane.CutBottom(legend, 0)
		a.maps[i] = pane
	}
	return a
}

func leftOf(r view.Rect) view.Point  { return view.Pt(r.X, r.Center().Y) }
func rightOf(r view.Rect) view.Point { return view.Pt(r.X+r.W, r.Center().Y) }
