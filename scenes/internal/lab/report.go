package lab

import (
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

type report struct {
	Map, Busy        string
	Width, Height    int
	OpenCells        int
	Wraps            bool
	Layout           search.Layout
	Markers          []search.Cell
	Links            []search.Link
	OneWayCells      []search.Cell
	HighestCost      uint8
	Rules            model.Rules
	Stored           bool // nothing waits to be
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
		Map: b.Name, Width: b.Grid.Width(), Height: b.Grid.Height(), OpenCells: b.Grid.OpenCells(), Wraps: b.Wraps(), Layout: b.Grid.Layout(),
		Markers: b.Markers, Playing: l.playback.Playing, Position: l.playback.Position(), Length: l.playback.Length(),
	}
	r.Links, r.Rules, r.Stored = slices.Collect(b.Grid.Links()), b.Rules, l.keeper.Pending() == 0
	_, r.HighestCost = b.Grid.CostRange()
	for c := range b.Grid.OneWayCells() {
		r.OneWayCells = append(r.OneWayCells, c)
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
