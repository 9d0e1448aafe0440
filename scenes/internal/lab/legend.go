package lab

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// symbol is one entry of a legend: a picture of some width, with words after it and perhaps before.
type symbol struct {
	before, after string
	width         float64
	draw          func(canvas view.Canvas, area view.Rect)
}

func iconSymbol(name string, draw func(canvas view.Canvas, at view.Point)) symbol {
	return symbol{after: name, width: 12, draw: func(canvas view.Canvas, area view.Rect) { draw(canvas, area.Center()) }}
}

func markerSymbol(name string, marker int) symbol {
	return iconSymbol(name, func(canvas view.Canvas, at view.Point) { drawMarker(canvas, marker, at, 4.5, 0.9) })
}

func lineSymbol(name string, stroke view.Stroke) symbol {
	return iconSymbol(name, func(canvas view.Canvas, at view.Point) {
		canvas.Line(at.Sub(view.Pt(5, 0)), at.Add(view.Pt(5, 0)), stroke)
	})
}

func cellSymbol(name string, fill, edge color.NRGBA) symbol {
	return iconSymbol(name, func(canvas view.Canvas, at view.Point) {
		square := view.Rect{X: at.X, Y: at.Y}.Inset(-5)
		canvas.Fill(square, 0, fill)
		canvas.Box(square, view.Stroke{Color: edge})
	})
}

func rampSymbol(low, high string, colorAt func(share float64) color.NRGBA) symbol {
	const blocks, block = 21, 3
	return symbol{low, high, blocks * block, func(canvas view.Canvas, area view.Rect) {
		for i := range blocks {
			shade := view.Mix(theme.Floor, colorAt(float64(i)/(blocks-1)), 0.8)
			canvas.Fill(view.Rect{X: area.X + float64(i*block), Y: area.Center().Y - 4, W: block, H: 8}, 0, shade)
		}
	}}
}

// legendOf lists what a pane draws, and nothing else.
func (l *Lab) legendOf(p *pane) []symbol {
	run, grid := p.run, l.board.Grid
	symbols := []symbol{markerSymbol("start", model.Start), markerSymbol("goal", model.Goal)}
	add := func(drawn bool, s symbol) {
		if drawn {
			symbols = append(symbols, s)
		}
	}
	add(len(l.board.Markers) > model.FirstSource, markerSymbol("source", model.FirstSource))
	route, lines := view.Stroke{Color: theme.Green, Width: 2, Glow: 5}, len(run.Waypoints) > 0
	if run.Failed && lines {
		route.Color = theme.Red
	}
	add(len(run.Path) > 0 && !lines, lineSymbol("path", route))
	add(len(run.Path) > 0 && lines, lineSymbol("path", unsmoothed))
	add(len(run.Path) > 0 && lines, lineSymbol("smoothed", route))
	add(len(run.Path) == 0 && lines, lineSymbol("line", route))
	add(showsJumpPoints(run), iconSymbol("jump point", func(canvas view.Canvas, at view.Point) { drawJumpPoint(canvas, at, 2) }))
	if run.Method == model.Hierarchy && !l.board.HasHexes() {
		add(len(run.Path) > 0, lineSymbol("unrefined, cost "+decimal(run.Unrefined.Cost.Float64()), unsmoothed))
		add(true, lineSymbol("chunk", view.Stroke{Color: chunkInk}))
		add(true, iconSymbol("portal", func(canvas view.Canvas, at view.Point) { canvas.Dot(at, 3, portalInk) }))
	}

	lowest, highest := grid.CostRange()
	add(grid.OpenCells() < grid.Width()*grid.Height(), cellSymbol("wall", theme.Wall, theme.WallEdge))
	add(highest > 1, cellSymbol("dear", groundColor(highest), theme.Orange))
	add(lowest == 0, cellSymbol("free", groundColor(0), theme.Green))

	symbols = append(symbols, borderSymbols(grid)...)
	add(l.board.HasLinks(), lineSymbol("link", linkStroke))
	add(l.board.HasArrows(), iconSymbol("one-way", func(canvas view.Canvas, at view.Point) { drawChevron(canvas, at, view.Pt(4, 0), arrowStroke) }))

	switch m := run.Method; {
	case run.Visits() == 0:
	case m.Labels:
		add(true, rampSymbol("a colour for each "+m.Quantity, "", func(share float64) color.NRGBA {
			return labelColors[min(int(share*float64(len(labelColors))), len(labelColors)-1)]
		}))
	case m.Quantity != "":
		add(true, rampSymbol(m.Quantity+" 0", decimal(math.Round(run.Highest)), theme.Heat))
	default:
		add(true, rampSymbol("visited first", "last", theme.Heat))
	}
	return symbols
}

// drawLegend sets symbols out in as many rows as they need and the area has.
func drawLegend(canvas view.Canvas, symbols []symbol, area view.Rect) {
	style := view.TextStyle{Color: theme.Dim, Size: 11}
	area.CutTop(spacing, 0)
	var row view.Rect
	for _, s := range symbols {
		before, after := canvas.TextWidth(s.before, style), canvas.TextWidth(s.after, style)
		if before+s.width+after+2*spacing > row.W {
			if area.H < legendRow {
				return
			}
			row = area.CutTop(legendRow, 0)
		}
		if s.before != "" {
			canvas.Text(leftOf(row.CutLeft(before, spacing)), s.before, style)
		}
		s.draw(canvas, row.CutLeft(s.width, spacing))
		canvas.Text(leftOf(row.CutLeft(after, margin)), s.after, style)
	}
}
