package view

import (
	"fmt"
	"image/color"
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
	keysWidth, keysHeight     = 740, 50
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
	rows := o.figures(e)
	// A game with very many systems gets tighter rows.
	pitch := min(rowHeight, (within.H-keysHeight-3*panelMargin-2*panelPadding)/float64(len(rows)))
	area := Rect{within.X + panelMargin, within.Y + panelMargin, figuresWidth, pitch*float64(len(rows)) + 2*panelPadding}
	c.panel(area)
	area = area.Inset(panelPadding)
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

// line lays out things from left to right.
type line struct {
	canvas Canvas
	at     Point
}

func (l *line) text(words string, style TextStyle, gap float64) {
	l.canvas.Text(l.at, words, style)
	l.at.X += l.canvas.TextWidth(words, style) + gap
}

func (l *line) key(key, does string, chosen bool) {
	style := quietText
	if chosen {
		style = TextStyle{Color: loudInk, Size: 11, Bold: true}
		l.canvas.Fill(Rect{l.at.X - 5, l.at.Y - 9, l.canvas.TextWidth(key+does, style) + 14, 18}, 3, Fade(accent, 0.25))
	}
	l.text(key, TextStyle{Color: accent, Size: 11, Bold: true}, 4)
	l.text(does, style, 13)
}

func (l *line) block(width float64, fill color.NRGBA) {
	l.canvas.Fill(Rect{l.at.X, l.at.Y - 4, width, 8}, 0, fill)
	l.at.X += width
}

func (l *line) swatch(fill color.NRGBA, means string) {
	l.block(8, fill)
	l.at.X += 4
	l.text(means, quietText, 10)
}

func (o *Overlay) drawKeys(c Canvas, within Rect) {
	left := within.X + max((within.W-keysWidth)/2, 0)
	area := Rect{left, within.Y + within.H - keysHeight - panelMargin, keysWidth, keysHeight}
	c.panel(area)

	keys := line{c, Point{area.X + 14, area.Y + 15}}
	for i, name := range lensNames {
		keys.key(fmt.Sprint(i+1), name, lens(i) == o.lens)
	}
	keys.key("Tab", "agent", false)
	keys.key("K", "pause", o.paused)
	keys.key(".", "step", false)
	keys.key("D", "close", false)

	colors, legend := line{c, Point{area.X + 14, area.Y + 36}}, o.survey.legend(o.lens)
	colors.swatch(obstacleRed, "obstacle")
	colors.swatch(targetYellow, "target")
	colors.swatch(routeGreen, "start, route")
	colors.swatch(flashOrange, "invalidated")
	colors.at.X += 14
	if legend.ramp != nil {
		colors.text(legend.low, loudText, 5)
		const blocks = 24
		for i := range blocks {
			shade := legend.ramp.at(i, blocks-1)
			shade.A = 255
			colors.block(4, shade)
		}
		colors.at.X += 5
		colors.text(legend.high, loudText, 5)
	}
	colors.text(legend.remark, quietText, 0)
}
