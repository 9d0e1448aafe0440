// Package neon writes in glowing strokes, as a vector monitor does.
package neon

import (
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hud-asteroids/engine/scenes/view"
)

// A glyph is strokes parted by |, each a list of points whose two digits are x and y on this grid.
const gridWidth, gridHeight, gap = 6, 8, 2.8

var glyphs = parse(map[rune]string{
	'A': "08 02 20 40 62 68|05 65", 'B': "08 00 40 51 53 44 54 65 67 58 08|04 44", 'C': "60 10 01 07 18 68",
	'D': "00 40 62 66 48 08 00", 'E': "60 00 08 68|04 44", 'F': "60 00 08|04 44",
	'G': "60 10 01 07 18 68 64 34", 'H': "00 08|60 68|04 64", 'I': "10 50|30 38|18 58",
	'J': "60 67 58 18 07 06", 'K': "00 08|60 24 68|04 24", 'L': "00 08 68",
	'M': "08 00 34 60 68", 'N': "08 00 68 60", 'O': "10 50 61 67 58 18 07 01 10",
	'P': "08 00 50 61 64 55 05", 'Q': "10 50 61 66 48 18 07 01 10|35 68", 'R': "08 00 50 61 63 54 04|24 68",
	'S': "60 10 01 03 14 54 65 67 58 08", 'T': "00 60|30 38", 'U': "00 07 18 58 67 60",
	'V': "00 38 60", 'W': "00 08 34 68 60", 'X': "00 68|60 08", 'Y': "00 34 60|34 38", 'Z': "00 60 08 68",
	'0': "10 50 61 67 58 18 07 01 10", '1': "12 30 38|18 58", '2': "00 50 61 63 54 14 05 08 68",
	'3': "00 50 61 63 54 65 67 58 08|24 54", '4': "00 04 15 65|50 58", '5': "60 00 04 54 65 67 58 08",
	'6': "50 10 01 07 18 58 67 65 54 04", '7': "00 60 62 35 38",
	'8': "10 50 61 63 54 65 67 58 18 07 05 14 03 01 10|14 54", '9': "18 58 67 61 50 10 01 03 14 64",
	'-': "14 54", '+': "14 54|32 36",
})

func parse(sources map[rune]string) map[rune][][]view.Point {
	parsed := map[rune][][]view.Point{}
	for letter, source := range sources {
		for stroke := range strings.SplitSeq(source, "|") {
			var points []view.Point
			for xy := range strings.FieldsSeq(stroke) {
				points = append(points, view.Pt(float64(xy[0]-'0'), float64(xy[1]-'0')-gridHeight/2))
			}
			parsed[letter] = append(parsed[letter], points)
		}
	}
	return parsed
}

// Style is the look of a text.
type Style struct {
	Color  color.NRGBA
	Height float64 // in HUD pixels
	Align  view.Align
	Slant  float64 // how far a letter leans, as a share of its height
}

// Width returns the width of a text in HUD pixels.
func (s Style) Width(text string) float64 {
	return (float64(utf8.RuneCountInString(text))*(gridWidth+gap) - gap) * s.Height / gridHeight
}

// Write draws one line on a HUD canvas, with its middle level with a point. It has only capitals, digits, + and -, and
// leaves a space for anything else.
func (s Style) Write(canvas view.Canvas, at view.Point, text string) {
	unit := s.Height / gridHeight
	pen := view.Stroke{Color: s.Color, Width: 1 + s.Height/22, Glow: 3 + s.Height/3.5}
	at.X -= s.Width(text) * float64(s.Align) / 2
	points := make([]view.Point, 0, 16)
	for _, letter := range text {
		for _, stroke := range glyphs[unicode.ToUpper(letter)] {
			points = points[:0]
			for _, p := range stroke {
				points = append(points, at.Add(view.Pt(p.X-p.Y*s.Slant, p.Y).Mul(unit)))
			}
			if last := len(stroke) - 1; stroke[0] == stroke[last] {
				canvas.Polygon(points[:last], pen)
			} else {
				canvas.Polyline(points, pen)
			}
		}
		at.X += (gridWidth + gap) * unit
	}
}
