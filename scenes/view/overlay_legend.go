package view

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

// The legend's measures, in HUD pixels.
const (
	legendWidth, legendPadding = 780, 6
	legendRow                  = 19
)

// What a target may do that no key does.
const (
	noKey ebiten.Key = -1 - iota
	figuresKey
)

// target is a part of the overlay that takes a press, and the key that it stands for.
type target struct {
	area Rect
	key  ebiten.Key
}

// Reserve puts the overlay's panels in an area, and returns the part that the legend leaves for the map: all of it
// while the overlay is off.
func (o *Overlay) Reserve(area Rect) Rect {
	if o.reserved = area; o.On {
		o.cutLegend(&area)
	}
	return area
}

// Claim takes the presses that land on the overlay's panels, and acts on them. Call it before the game's own input.
func (o *Overlay) Claim(p *Pointer) {
	if o.pointer = p; !o.On {
		o.targets = o.targets[:0]
	}
	for _, t := range o.targets {
		if p.Clicked(t.area) {
			o.Press(t.key)
		}
	}
}

// usesButtons reports whether the legend has buttons in place of the list of keys.
func (o *Overlay) usesButtons(area Rect) bool {
	return area.W < legendWidth || o.pointer != nil && o.pointer.Touch
}

func (o *Overlay) cutLegend(area *Rect) Rect {
	height := 2.0 * (legendRow + legendPadding)
	if o.usesButtons(*area) {
		height += FingerSize + 2 - legendRow
	}
	for _, narrow := range [...]float64{legendWidth, legendWidth * 0.7} {
		if area.W < narrow {
			height += legendRow
		}
	}
	strip := area.CutBottom(height+panelMargin, 0)
	width := min(strip.W, legendWidth)
	return Rect{strip.X + (strip.W-width)/2, strip.Y + panelMargin/2, width, height}
}

func (o *Overlay) drawLegend(c Canvas, panel Rect) {
	c.panel(panel)
	area := panel.Inset(legendPadding)
	if o.usesButtons(panel) {
		o.drawButtons(c, area.CutTop(FingerSize, 2))
	} else {
		o.drawKeys(newLine(c, area.CutTop(legendRow, 0)))
	}
	if o.paused && o.history.err != nil {
		newLine(c, area).text("cannot step back: "+o.history.err.Error(), quietText, 0)
	} else {
		o.drawColors(newLine(c, area))
	}
	o.targets = append(o.targets, target{panel, noKey})
}

func (o *Overlay) drawButtons(c Canvas, row Rect) {
	button := func(area Rect, label string, key ebiten.Key, lit bool) {
		c.Button(o.pointer, area, label, lit)
		o.targets = append(o.targets, target{area, key})
	}
	const gap = 3
	button(row.CutLeft(row.W/4, gap), lensNames[o.lens]+" ›", ebiten.KeyDigit1+ebiten.Key((o.lens+1)%lenses), false)
	button(row.Tile(0, 6, 1, gap), "agent", ebiten.KeyTab, false)
	button(row.Tile(1, 6, 1, gap), "freeze", ebiten.KeyK, o.paused)
	button(row.Tile(2, 6, 1, gap), "back", ebiten.KeyComma, false)
	button(row.Tile(3, 6, 1, gap), "step", ebiten.KeyPeriod, false)
	button(row.Tile(4, 6, 1, gap), "times", figuresKey, o.tabled)
	button(row.Tile(5, 6, 1, gap), "close", ebiten.KeyD, false)
}

func (o *Overlay) drawKeys(l *line) {
	hint := func(key ebiten.Key, name, does string, chosen bool) {
		style := quietText
		if chosen {
			style = TextStyle{Color: loudInk, Size: 11, Bold: true}
		}
		area := Rect{l.at.X - 5, l.at.Y - 9, l.canvas.TextWidth(name+does, style) + 13, 18}
		if chosen {
			l.canvas.Fill(area, 3, Fade(accent, 0.25))
		}
		o.targets = append(o.targets, target{area, key})
		l.text(name, TextStyle{Color: accent, Size: 11, Bold: true}, 4)
		l.text(does, style, 9.5)
	}
	for i, name := range lensNames {
		hint(ebiten.KeyDigit1+ebiten.Key(i), fmt.Sprint(i+1), name, lens(i) == o.lens)
	}
	hint(ebiten.KeyTab, "Tab", "agent", false)
	hint(ebiten.KeyK, "K", "pause", o.paused)
	hint(ebiten.KeyComma, ",", "back", false)
	hint(ebiten.KeyPeriod, ".", "step", false)
	hint(ebiten.KeyD, "D", "close", false)
}

func (o *Overlay) drawColors(l *line) {
	l.swatch(obstacleRed, "obstacle")
	l.swatch(targetYellow, "target")
	l.swatch(routeGreen, "start, route")
	l.swatch(flashOrange, "invalidated")
	l.at.X += 14
	legend := o.survey.legend(o.lens)
	if legend.ramp != nil {
		const blocks, block = 24, 4
		l.makeRoom(l.canvas.TextWidth(legend.low+legend.high, loudText) + blocks*block + 10)
		l.text(legend.low, loudText, 5)
		for i := range blocks {
			shade := legend.ramp.at(i, blocks-1)
			shade.A = 255
			l.block(block, shade)
		}
		l.at.X += 5
		l.text(legend.high, loudText, 5)
	}
	l.makeRoom(l.canvas.TextWidth(legend.remark, quietText))
	l.text(legend.remark, quietText, 0)
}

// line lays out things from left to right.
type line struct {
	canvas Canvas
	area   Rect
	at     Point
}

const lineIndent = 6

func newLine(c Canvas, area Rect) *line {
	return &line{c, area, Point{area.X + lineIndent, area.Y + legendRow/2.0}}
}

// makeRoom goes on to the next row if something of a width would not fit on this one.
func (l *line) makeRoom(width float64) {
	if l.at.X+width > l.area.X+l.area.W && l.at.Y+legendRow < l.area.Y+l.area.H {
		l.at = Point{l.area.X + lineIndent, l.at.Y + legendRow}
	}
}

func (l *line) text(words string, style TextStyle, gap float64) {
	l.canvas.Text(l.at, words, style)
	l.at.X += l.canvas.TextWidth(words, style) + gap
}

func (l *line) block(width float64, fill color.NRGBA) {
	l.canvas.Fill(Rect{l.at.X, l.at.Y - 4, width, 8}, 0, fill)
	l.at.X += width
}

func (l *line) swatch(fill color.NRGBA, means string) {
	l.makeRoom(12 + l.canvas.TextWidth(means, quietText))
	l.block(8, fill)
	l.at.X += 4
	l.text(means, quietText, 10)
}
