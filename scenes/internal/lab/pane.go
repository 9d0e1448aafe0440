package lab

import (
	"image/color"
	"math"
	"strconv"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// Cells of at least these many HUD pixels have room for a mark of their cost, and for a number.
const (
	costMarkZoom = 7
	numberZoom   = 30
)

// cellGap is the space between cells, in HUD pixels.
const cellGap = 1.5

// traceSteps is how long a finished search takes to draw its path.
const traceSteps = 30

var labelColors = [...]color.NRGBA{theme.Blue, theme.Magenta, theme.Cyan, theme.Violet, theme.Orange, theme.Green, theme.Red}

// pane shows one search.
type pane struct {
	run      *model.Run
	camera   view.Camera
	layer    view.Layer
	painted  int // the position that the layer shows
	finished int // steps since the playback passed the run's last visit
}

func (p *pane) step(position int) {
	p.finished++
	if position < p.run.Visits() {
		p.finished = 0
	}
}

func (l *Lab) drawMap(hud view.Canvas, p *pane, fraction float64) {
	grid, shown := l.board.Grid, min(l.playback.Position(), p.run.Visits())
	if shown != p.painted {
		p.painted = shown
		p.layer.Invalidate()
	}
	canvas := hud.Through(&p.camera)
	shading := newShading(grid, p.run, shown)
	p.layer.Gap = cellGap
	if scenery := l.scenery(); scenery != nil {
		scenery.Draw(&canvas, nil)
		canvas.GridLines(view.Fade(theme.Background, min(p.camera.Zoom()/60, 0.35)))
		shading.overArt, p.layer.Gap = true, 0
	}
	canvas.Cells(&p.layer, shading.colorAt)
	canvas.Outline(grid.Blocked, view.Stroke{Color: theme.WallEdge, Width: min(1.25, p.camera.Zoom()/8), Glow: min(6, p.camera.Zoom()/2.5)})
	l.drawCellMarks(canvas, p.run, shown)
	l.drawBorders(canvas)
	l.drawPassages(canvas)
	if p.run.Method == model.Hierarchy && !l.board.HasHexes() {
		drawHierarchy(canvas, p.run)
	}

	seconds := (float64(l.steps) + fraction) / screen.StepsPerSecond
	if shown < p.run.Visits() {
		drawFront(canvas, p.run, shown)
	} else if l.playback.Playing {
		drawResult(canvas, p.run, min(1, (float64(p.finished)+fraction)/traceSteps))
	} else {
		drawResult(canvas, p.run, 1)
	}
	if showsJumpPoints(p.run) {
		drawJumpPoints(canvas, p.run, shown)
	}
	l.drawMarkers(canvas, p.run.Method, seconds)

	edge := view.Stroke{Color: theme.Border}
	if l.board.Wraps() {
		edge = view.Stroke{Color: view.Fade(theme.Magenta, 0.7), Glow: 6}
	}
	hud.Box(p.camera.Frame().Inset(-0.5), edge)
}

// drawBareMap is for while a job has the runs.
func (l *Lab) drawBareMap(hud view.Canvas, p *pane) {
	grid := l.board.Grid
	hud.Through(&p.camera).Cells(&p.layer, func(x, y int) color.NRGBA {
		if grid.Blocked(x, y) {
			return theme.Wall
		}
		return groundColor(grid.Cost(x, y))
	})
}

// shading colours the cells of a run that has made some of its visits.
type shading struct {
	grid    *search.Grid
	run     *model.Run
	shown   int
	tail    int // the latest visits, which are still bright
	heat    [256]color.NRGBA
	overArt bool
}

func newShading(grid *search.Grid, run *model.Run, shown int) *shading {
	s := &shading{grid: grid, run: run, shown: shown}
	if shown < run.Visits() {
		s.tail = max(run.Visits()/12, 4)
	}
	for i := range s.heat {
		s.heat[i] = theme.Heat(float64(i) / 255)
	}
	return s
}

// colorAt lets a level's art show through, least where there are walls.
func (s *shading) colorAt(x, y int) color.NRGBA {
	c := s.solidColorAt(x, y)
	switch {
	case !s.overArt:
		return c
	case s.grid.Blocked(x, y):
		return view.Fade(c, 0.8)
	case c == theme.Floor:
		return view.Fade(c, 0.25)
	default:
		return view.Fade(c, 0.55)
	}
}

func (s *shading) solidColorAt(x, y int) color.NRGBA {
	ground, strength := theme.Wall, 0.3
	if !s.grid.Blocked(x, y) {
		ground, strength = groundColor(s.grid.Cost(x, y)), visitedStrength
	}
	rank := s.run.Rank(x, y)
	if rank == 0 || rank > s.shown {
		return ground
	}
	hue := s.heat[255*int64(rank)/int64(s.run.Visits())]
	if value, ok := s.run.Value(x, y); ok && s.run.Method.Labels {
		hue = labelColors[int(value)%len(labelColors)]
	} else if ok {
		hue = s.heat[int(255*value/max(s.run.Highest, 1))]
	} else if s.run.Method.Quantity != "" {
		return ground
	}
	if age := s.shown - rank; age < s.tail {
		fresh := 1 - float64(age)/float64(s.tail)
		return view.Mix(view.Mix(ground, hue, strength+(1-strength)*fresh), theme.White, 0.6*fresh*fresh*fresh)
	}
	return view.Mix(ground, hue, strength)
}

// visitedStrength is how much of its hue a visited cell keeps. The rest is ground, so that the path stands out.
const visitedStrength = 0.55

func groundColor(cost uint8) color.NRGBA {
	switch cost {
	case 0:
		return view.Mix(theme.Floor, theme.Green, 0.2)
	case 1:
		return theme.Floor
	default:
		return view.Mix(theme.Floor, theme.Orange, 0.1+0.03*float64(min(cost, 12)))
	}
}

// drawCellMarks shows what colour alone cannot: costs under a search, and the values themselves when there is room.
func (l *Lab) drawCellMarks(canvas view.Canvas, run *model.Run, shown int) {
	grid, zoom := l.board.Grid, canvas.Camera().Zoom()
	if zoom < costMarkZoom {
		return
	}
	visible := canvas.Camera().Visible()
	for row := range min(visible.Dy(), grid.Height()) {
		for col := range min(visible.Dx(), grid.Width()) {
			c, _ := grid.Wrap(search.Cell{X: visible.Min.X + col, Y: visible.Min.Y + row})
			if grid.Blocked(c.X, c.Y) {
				continue
			}
			at, cost := canvas.Camera().Center(c), grid.Cost(c.X, c.Y)
			ink := theme.Orange
			if cost == 0 {
				ink = theme.Green
			}
			if zoom < numberZoom {
				if cost != 1 {
					canvas.Dot(at, 0.08+0.016*float64(min(cost, 9)), view.Fade(ink, 0.75))
				}
				continue
			}
			if cost != 1 {
				canvas.Text(at.Add(view.Pt(-0.4, -0.3)), strconv.Itoa(int(cost)), view.TextStyle{Color: ink, Size: 9, Bold: true})
			}
			if value, ok := run.Value(c.X, c.Y); ok && run.Rank(c.X, c.Y) <= shown {
				style := view.TextStyle{Color: view.Fade(theme.White, 0.8), Size: 11, Align: view.AlignCenter}
				canvas.Text(at, strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64), style)
			}
		}
	}
}

// drawFront lights the latest visits.
func drawFront(canvas view.Canvas, run *model.Run, shown int) {
	latest := min(shown, 48)
	radius := max(2, 7/canvas.Camera().Zoom())
	for age := range latest {
		canvas.Glow(canvas.Camera().Center(run.Visit(shown-age)), radius, view.Fade(theme.Cyan, 0.3*(1-float64(age)/float64(latest))))
	}
}

// showsJumpPoints is for visits that are too scattered to read as an area, unless there are so many that they do.
func showsJumpPoints(run *model.Run) bool {
	return run.Leaps && run.Visits() > 0 && run.Visits() <= 2000
}

func drawJumpPoints(canvas view.Canvas, run *model.Run, shown int) {
	for i := range shown {
		drawJumpPoint(canvas, canvas.Camera().Center(run.Visit(i+1)), max(0.22, 2/canvas.Camera().Zoom()))
	}
}

func drawJumpPoint(canvas view.Canvas, at view.Point, radius float64) {
	canvas.Glow(at, 5*radius, theme.Magenta)
	canvas.Dot(at, radius, theme.White)
}

var chunkInk, portalInk = view.Fade(theme.Cyan, 0.55), theme.Cyan

func drawHierarchy(canvas view.Canvas, run *model.Run) {
	canvas.ChunkLines(chunkInk)
	for from, to := range run.Portals {
		canvas.Portal(from, to, portalInk)
	}
	drawPath(canvas, run, run.Unrefined.Path, 1, unsmoothed)
}

// drawPath draws a share of a path, with an arc wherever it crosses a link.
func drawPath(canvas view.Canvas, run *model.Run, whole []search.Cell, share float64, stroke view.Stroke) {
	path, walked := whole[:int(share*float64(len(whole)))], 0
	for i := 1; i < len(path); i++ {
		if link, crossed := run.Link(path[i-1], path[i]); crossed {
			canvas.Route(path[walked:i], stroke)
			drawLink(canvas, link.From, link.To, stroke)
			walked = i
		}
	}
	canvas.Route(path[walked:], stroke)
}

var unsmoothed = view.Stroke{Color: view.Fade(theme.White, 0.7), Width: 1.25}

// drawResult draws a share of the path, and once that is whole, the waypoints.
func drawResult(canvas view.Canvas, run *model.Run, share float64) {
	zoom := canvas.Camera().Zoom()
	route := view.Stroke{Color: theme.Green, Width: max(1.75, min(zoom/4.5, 5)), Glow: max(6, min(zoom, 16))}
	if len(run.Waypoints) == 0 {
		drawPath(canvas, run, run.Path, share, route)
		return
	}
	drawPath(canvas, run, run.Path, share, unsmoothed)
	if share < 1 && len(run.Path) > 0 {
		return
	}
	if run.Failed {
		route.Color = theme.Red
	}
	for i, c := range run.Waypoints[1:] {
		if link, crossed := run.Link(run.Waypoints[i], c); crossed {
			drawLink(canvas, link.From, link.To, route)
		} else {
			canvas.Line(canvas.Camera().Center(run.Waypoints[i]), canvas.Camera().Center(c), route)
		}
	}
	for _, c := range run.Waypoints {
		canvas.Dot(canvas.Camera().Center(c), 1.3*route.Width/zoom, theme.White)
	}
}
