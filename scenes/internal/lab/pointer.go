package lab

import (
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// tool is what the left button or a finger does on the map. On a marker, all but the link tool move that.
type tool uint8

const (
	wallTool tool = iota
	costTool
	eraseTool
	sourceTool
	linkTool
	arrowTool
	borderTool
)

var toolNames = [...]string{wallTool: "Wall", costTool: "Cost", eraseTool: "Erase", sourceTool: "Source", linkTool: "Link", arrowTool: "One-way", borderTool: "Thin wall"}

var toolInks = [...]model.Ink{wallTool: model.Wall, costTool: model.Cost, eraseTool: model.Eraser, arrowTool: model.Arrow}

// gesture is a drag that began on a map.
type gesture struct {
	kind        gestureKind
	marker      int
	brush       model.Brush
	began       int          // the board's revision
	first, last search.Cell  // not wrapped, so that a stroke over an edge carries on
	corner      model.Corner // the last that a thin wall has reached
}

type gestureKind uint8

const (
	idle gestureKind = iota
	painting
	moving
	linking
	tracing
	spent // it has done all that it does
)

// cellAt returns the pane and the cell at a pixel.
func (l *Lab) cellAt(pixel view.Point) (pane int, cell search.Cell, ok bool) {
	for i, p := range l.shown() {
		if cell, ok := p.camera.CellAt(pixel); ok {
			return i, cell, true
		}
	}
	return 0, search.Cell{}, false
}

func (l *Lab) updatePointer() {
	in := l.host.Input
	for _, p := range l.shown() {
		if p.camera.Steer(&in.Pointer, false) {
			*l.camera() = p.camera
			break
		}
	}
	press, pressing := in.Press()
	if l.refreshCameras(); !pressing {
		if l.gesture.kind != idle && l.board.Revision() != l.gesture.began && in.Touch {
			l.board.Cancel() // it was the first finger of a pinch
		}
		l.gesture = gesture{}
		return
	}
	// A finger waits until it is plain that no second one is coming.
	if l.gesture.kind == idle && (!in.Touch && press.Began || in.Touch && (press.Dragged || press.Ended)) {
		if pane, cell, ok := l.cellAt(press.From); ok {
			l.active = pane
			l.beginEdit(press.From, cell)
		}
	}

	// The frame of the release counts too, or the end of a quick drag would be lost.
	switch g := &l.gesture; g.kind {
	case idle, spent:
	case moving:
		if cell, ok := l.camera().CellAt(press.At); ok && (press.Dragged || !in.Touch) {
			l.board.Move(g.marker, cell)
		}
	case painting:
		to := l.nearestCell(press.At)
		l.board.Paint(g.last, to, g.brush)
		if press.Ended && g.brush.Ink == model.Arrow && to == g.first && l.board.Revision() == g.began {
			l.board.TurnArrow(to)
		}
		g.last = to
	case tracing:
		l.traceBorders(press)
	case linking:
		if g.last = l.nearestCell(press.At); press.Ended && g.last == g.first {
			l.host.Toast("Drag from where the link begins to where it ends")
		} else if press.Ended {
			l.host.Warn(l.board.AddLink(g.first, g.last, int(l.paintCost)))
		}
	}
	if press.Ended {
		l.gesture = gesture{}
	}
}

// nearestCell returns the cell of the active pane that is nearest to a pixel, not wrapped.
func (l *Lab) nearestCell(pixel view.Point) search.Cell {
	p, visible := l.camera().ToCell(pixel), l.camera().Visible()
	c := l.tiling().CellAt(p.X, p.Y)
	return search.Cell{X: max(visible.Min.X, min(c.X, visible.Max.X-1)), Y: max(visible.Min.Y, min(c.Y, visible.Max.Y-1))}
}

func (l *Lab) beginEdit(pixel view.Point, cell search.Cell) {
	l.board.Checkpoint()
	l.playback.Seek(l.playback.Length()) // an edit shows its result at once
	g := &l.gesture
	g.began = l.board.Revision()
	g.first = l.nearestCell(pixel)
	g.last = g.first
	marker, onMarker := l.markerAt(l.camera(), pixel)
	switch {
	case onMarker && l.tool == eraseTool && marker >= model.FirstSource:
		l.board.RemoveSource(marker)
		g.kind = spent
	case l.tool == linkTool:
		g.kind = linking
	case onMarker:
		g.kind, g.marker = moving, marker
	case l.tool == borderTool:
		at := l.placeNear(pixel)
		g.kind, g.corner = tracing, model.CornerNear(at.X, at.Y)
	case l.tool == sourceTool:
		g.kind, g.marker = moving, l.board.AddSource(cell)
	default:
		g.kind = painting
		g.brush = model.Brush{Ink: toolInks[l.tool], Cost: l.paintCost, Size: l.brushSize}
	}
}

// markerAt goes by the markers' size on screen, which on a large map covers many cells, or by a finger's.
func (l *Lab) markerAt(camera *view.Camera, pixel view.Point) (marker int, ok bool) {
	place, reach := camera.ToCell(pixel), 1.3*markerRadius(camera)
	if l.host.Input.Touch {
		reach = max(reach, view.FingerSize/2/camera.Zoom())
	}
	for i, cell := range l.board.Markers {
		if d := camera.Nearest(camera.Center(cell), place).Sub(place).Len(); d < reach {
			marker, reach, ok = i, d, true
		}
	}
	return marker, ok
}
