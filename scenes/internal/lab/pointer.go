package lab

import (
	"math"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// tool is what the left button does on the map, away from the markers.
type tool uint8

const (
	wallTool tool = iota
	costTool
	eraseTool
	sourceTool
)

var toolNames = [...]string{wallTool: "Wall", costTool: "Cost", eraseTool: "Erase", sourceTool: "Source"}

var toolInks = [...]model.Ink{wallTool: model.Wall, costTool: model.Cost, eraseTool: model.Eraser}

// gesture is a drag that began on a map.
type gesture struct {
	kind   gestureKind
	marker int
	brush  model.Brush
	last   search.Cell // not wrapped, so that a stroke over an edge carries on
}

type gestureKind uint8

const (
	idle gestureKind = iota
	painting
	moving
	panning
)

const zoomPerNotch = 1.25

// hovered returns the pane and the cell under the cursor.
func (l *Lab) hovered() (pane int, cell search.Cell, ok bool) {
	for i, p := range l.shown() {
		if cell, ok := p.camera.CellAt(l.host.Input.Cursor); ok {
			return i, cell, true
		}
	}
	return 0, search.Cell{}, false
}

func (l *Lab) updatePointer() {
	in := l.host.Input
	if pane, cell, ok := l.hovered(); ok && l.gesture.kind == idle {
		switch {
		case in.Pressed(input.RightClick) || in.Pressed(input.MiddleClick):
			l.active, l.gesture.kind = pane, panning
			return
		case in.Pressed(input.Click):
			l.active = pane
			l.beginEdit(cell)
		case in.Wheel != 0:
			camera := &l.panes[pane].camera
			camera.ZoomAt(in.Cursor, math.Pow(zoomPerNotch, in.Wheel))
			*l.camera() = *camera
		}
	}

	// The frame of the release counts too, or the end of a quick drag would be lost.
	held := in.Held(input.Click)
	switch g := &l.gesture; g.kind {
	case idle:
	case panning:
		l.camera().Pan(in.Moved)
		held = in.Held(input.RightClick) || in.Held(input.MiddleClick)
	case moving:
		if cell, ok := l.camera().CellAt(in.Cursor); ok {
			l.board.Move(g.marker, cell)
		}
	case painting:
		to := l.cursorCell()
		l.board.Paint(g.last, to, g.brush)
		g.last = to
	}
	if !held {
		l.gesture = gesture{}
	}
}

// cursorCell returns the cell of the active pane that is nearest to the cursor, not wrapped.
func (l *Lab) cursorCell() search.Cell {
	p, visible := l.camera().ToCell(l.host.Input.Cursor), l.camera().Visible()
	return search.Cell{
		X: max(visible.Min.X, min(int(math.Floor(p.X)), visible.Max.X-1)),
		Y: max(visible.Min.Y, min(int(math.Floor(p.Y)), visible.Max.Y-1)),
	}
}

func (l *Lab) beginEdit(cell search.Cell) {
	l.board.Checkpoint()
	l.playback.Seek(l.playback.Length()) // an edit shows its result at once
	marker, onMarker := l.markerUnderCursor(l.camera())
	switch {
	case onMarker && l.tool == eraseTool && marker >= model.FirstSource:
		l.board.RemoveSource(marker)
	case onMarker:
		l.gesture = gesture{kind: moving, marker: marker}
	case l.tool == sourceTool:
		l.gesture = gesture{kind: moving, marker: l.board.AddSource(cell)}
	default:
		brush := model.Brush{Ink: toolInks[l.tool], Cost: l.paintCost, Size: l.brushSize}
		l.gesture = gesture{kind: painting, brush: brush, last: l.cursorCell()}
	}
}

// markerUnderCursor goes by the markers' size on screen, which on a large map covers many cells.
func (l *Lab) markerUnderCursor(camera *view.Camera) (marker int, ok bool) {
	cursor, reach := camera.ToCell(l.host.Input.Cursor), 1.3*markerRadius(camera)
	for i, cell := range l.board.Markers {
		if d := camera.Nearest(view.Center(cell), cursor).Sub(cursor).Len(); d < reach {
			marker, reach, ok = i, d, true
		}
	}
	return marker, ok
}
