package lab

import (
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

type report struct {
	Map, Busy        string
	Width, Height    int
	OpenCells        int
	Wraps            bool
	Markers          []search.Cell
	Playing          bool
	Position, Length int
	Panes            []paneReport
}

type paneReport struct {
	Method string
	model.Outcome
	Visited int
	Origin  view.Point // the HUD pixel of the map's top left corner
	Zoom    float64
}

// Report gives the lab's state to end-to-end tests.
func (l *Lab) Report() (name string, state any) {
	b := l.board
	r := report{
		Map: b.Name, Width: b.Grid.Width(), Height: b.Grid.Height(), OpenCells: b.Grid.OpenCells(), Wraps: b.Wraps(),
		Markers: b.Markers, Playing: l.playback.Playing, Position: l.playback.Position(), Length: l.playback.Length(),
	}
	if l.job != nil {
		r.Busy = l.job.doing
		return "lab", r
	}
	for _, p := range l.shown() {
		r.Panes = append(r.Panes, paneReport{
			Method: p.run.Method.Name, Outcome: p.run.Outcome, Visited: p.run.Visits(),
			Origin: p.camera.ToPixel(view.Point{}), Zoom: p.camera.Zoom(),
		})
	}
	return "lab", r
}
