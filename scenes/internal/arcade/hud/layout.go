package hud

import "github.com/hud-asteroids/engine/scenes/view"

// The room that a full HUD's instruments take beside the field, and above and below it.
const (
	sideRoom, barRoom = 240, 60
	gutter, padding   = 16, 16
)

// FullCellPixels is [Layout.CellPixels] on a full HUD.
const FullCellPixels = 20

// Layout is the parts of a game's screen.
type Layout struct {
	// Brief says that there are only the chief instruments, for lack of room or to leave it to the thumbs.
	Brief bool
	// Field is for the world, in which a cell's side is at least CellPixels. A map that would need less scrolls.
	Field      view.Rect
	CellPixels float64

	Sound, Pause view.Rect
	// The controls for the thumbs, if there are any.
	Stick, Fire, Bomb, Auto view.Rect

	bar, radar, gauges view.Rect
}

// LayOut divides a screen. A full HUD has a field of 800×600 or more. A brief one is either of these:
//
//	bar              bar
//	field            radar  field  gauges
//	radar  gauges    stick         buttons
//	stick  buttons
func LayOut(screen view.Screen, thumbs bool) Layout {
	window := screen.Bounds
	if !screen.Compact && !thumbs {
		return Layout{
			Field:      view.Rect{X: sideRoom, Y: barRoom, W: window.W - 2*sideRoom, H: window.H - 2*barRoom},
			CellPixels: FullCellPixels,
			Sound:      view.Rect{X: window.W - gutter - 86, Y: window.H - 43, W: 40, H: 28},
			Pause:      view.Rect{X: window.W - gutter - 40, Y: window.H - 43, W: 40, H: 28},
		}
	}
	const gap, thumbRoom, gaugeRoom = 6, 150, 92
	l, rest := Layout{Brief: true, CellPixels: 15}, window.Inset(gap)
	l.bar = rest.CutTop(view.FingerSize, gap)
	l.Pause = l.bar.CutRight(view.FingerSize, gap)
	l.Sound = l.bar.CutRight(view.FingerSize, 2*gap)
	var buttons view.Rect
	if screen.Upright() {
		if thumbs {
			row := rest.CutBottom(thumbRoom, 2*gap)
			l.Stick, buttons = row.CutLeft(thumbRoom+20, 0), row.CutRight(thumbRoom+10, 0)
		}
		l.gauges = rest.CutBottom(gaugeRoom, 2*gap)
		l.radar = l.gauges.CutLeft(thumbRoom+20, 0)
		l.gauges = l.gauges.CutRight(thumbRoom+10, 0)
	} else {
		left, right := rest.CutLeft(thumbRoom, gap), rest.CutRight(thumbRoom, gap+2)
		if thumbs {
			l.Stick, buttons = left.CutBottom(thumbRoom, gap), right.CutBottom(thumbRoom, gap)
		}
		l.radar, l.gauges = left.CutTop(thumbRoom-20, 0), right.CutTop(gaugeRoom, 0)
	}
	if thumbs {
		row := buttons.CutTop(view.FingerSize+4, gap)
		l.Auto, l.Bomb, l.Fire = row.Tile(0, 2, 1, gap), row.Tile(1, 2, 1, gap), buttons
	}
	l.Field = rest
	return l
}
