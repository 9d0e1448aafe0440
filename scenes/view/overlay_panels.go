package view

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hud-asteroids/engine/systems"
)

// graphTicks is how far back the graphs go.
const graphTicks = 2 * systems.TicksPerSecond

// times is the recent history of each system's time.
type times struct {
	systems []series
	tick    series
	timings []systems.Timing
}

type series struct {
	name    string
	samples []time.Duration // oldest first
}

func (s *series) add(sample time.Duration) {
	if len(s.samples) == graphTicks {
		s.samples = slices.Delete(s.samples, 0, 1)
	}
	s.samples = append(s.samples, sample)
}

func (s *series) mean() (sum time.Duration) {
	for _, sample := range s.samples {
		sum += sample
	}
	return sum / time.Duration(max(len(s.samples), 1))
}

func (t *times) record(e *systems.Engine) {
	t.timings = e.Timings(t.timings[:0])
	if !slices.EqualFunc(t.systems, t.timings, func(s series, timing systems.Timing) bool { return s.name == timing.Name }) {
		t.systems = make([]series, len(t.timings))
	}
	var total time.Duration
	for i, timing := range t.timings {
		t.systems[i].name = timing.Name
		t.systems[i].add(timing.Last)
		total += timing.Last
	}
	t.tick.name = "whole tick"
	t.tick.add(total)
}

// The panels' measures, in HUD pixels.
const (
	panelMargin, panelPadding = 8, 10
	figuresWidth, rowHeight   = 224, 15
)

var (
	loudText    = TextStyle{Color: loudInk, Size: 11}
	quietText   = TextStyle{Color: quietInk, Size: 11}
	figureText  = TextStyle{Color: loudInk, Size: 11, Align: AlignRight}
	headingText = TextStyle{Color: accent, Size: 10, Spacing: 2, Bold: true}
)

func (c Canvas) panel(r Rect) {
	c.Fill(r, 3, Fade(plate, 0.9))
	c.Box(r.Inset(0.5), Stroke{Color: rule})
}

// figure is one row of the panel: a heading, a plain value, or a time with its graph.
type figure struct {
	label, value string
	style        TextStyle
	graph        *series
}

func (o *Overlay) figures(e *systems.Engine) []figure {
	state := "TICK"
	if o.paused {
		state = "PAUSED AT"
	}
	rows := []figure{{state, fmt.Sprint(e.Ticks()), headingText, nil}}
	timed := func(s *series, style TextStyle) { rows = append(rows, figure{s.name, shortTime(s.mean()), style, s}) }
	counted := func(label string, n int, style TextStyle) {
		rows = append(rows, figure{label, fmt.Sprint(n), style, nil})
	}
	for i := range o.times.systems {
		timed(&o.times.systems[i], quietText)
	}
	if len(o.times.systems) > 0 {
		timed(&o.times.tick, loudText)
	}

	stats := e.Stats()
	rows = append(rows, figure{}, figure{label: "ROUTES", style: headingText})
	if asked := stats.CacheHits + stats.Searches; asked > 0 {
		rows = append(rows, figure{"cache hit rate", fmt.Sprintf("%.1f%%", 100*float64(stats.CacheHits)/float64(asked)), loudText, nil})
	}
	if stats.FlowRefreshes > 0 {
		counted("flow refreshes", stats.FlowRefreshes, loudText)
	}
	counted("searches", stats.Searches, loudText)
	for reason, searches := range stats.ByReason {
		if searches > 0 {
			counted("   "+systems.Reason(reason).String(), searches, quietText)
		}
	}
	return rows
}

func shortTime(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%.1f µs", float64(d)/float64(time.Microsecond))
	}
	return fmt.Sprintf("%.2f ms", float64(d)/float64(time.Millisecond))
}

func (o *Overlay) drawFigures(c Canvas, e *systems.Engine, within Rect) {
	const tightestRow = 12
	rows, room := o.figures(e), within.H-2*panelMargin-2*panelPadding
	// Many systems or a low window make tighter rows, and then more columns.
	columns := int(clamp(math.Ceil(float64(len(rows))*tightestRow/max(room, 1)), 1, within.W/(figuresWidth+panelMargin)))
	perColumn := (len(rows) + columns - 1) / columns
	pitch := min(rowHeight, room/float64(perColumn))
	for column := range slices.Chunk(rows, perColumn) {
		within.CutLeft(panelMargin, 0)
		area := within.CutLeft(figuresWidth, 0)
		area.Y, area.H = area.Y+panelMargin, pitch*float64(len(column))+2*panelPadding
		c.panel(area)
		o.targets = append(o.targets, target{area, noKey})
		o.drawRows(c, column, area.Inset(panelPadding), pitch)
	}
}

func (o *Overlay) drawRows(c Canvas, rows []figure, area Rect, pitch float64) {
	// Shapes first and text after, as every switch between them is a draw call.
	whole := float64(max(o.times.tick.mean(), 1))
	for i, row := range rows {
		if row.graph != nil {
			y := area.Y + float64(i)*pitch
			c.Fill(Rect{area.X - 3, y + 1, 74 * float64(row.graph.mean()) / whole, pitch - 2}, 0, Fade(accent, 0.2))
			c.graph(Rect{area.X + 76, y + 2, area.W - 130, pitch - 4}, row.graph.samples)
		}
	}
	for i, row := range rows {
		y := area.Y + (float64(i)+0.5)*pitch
		c.Text(Point{area.X, y}, row.label, row.style)
		c.Text(Point{area.X + area.W, y}, row.value, figureText)
	}
}

// graph draws samples with the newest at the right, and the highest at the top.
func (c Canvas) graph(r Rect, samples []time.Duration) {
	// The floor keeps the jitter of the clock from looking like spikes.
	top := float64(max(slices.Max(samples), 10*time.Microsecond))
	points := make([]Point, len(samples))
	for i, sample := range samples {
		points[i] = Point{r.X + r.W*float64(graphTicks-len(samples)+i)/graphTicks, r.Y + r.H*(1-float64(sample)/top)}
	}
	c.Polyline(points, Stroke{Color: Fade(accent, 0.85)})
}
