package view

import (
	"bytes"
	"image/color"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
)

// Align says which part of a text is at the point where it is drawn.
type Align uint8

// The alignments.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// TextStyle is the look of a text. Its lengths are in HUD pixels. Digits are all as wide, so numbers do not jitter.
type TextStyle struct {
	Color   color.NRGBA
	Size    float64 // 0 means 14
	Spacing float64 // added between letters
	Align   Align
	Bold    bool
}

var regularFont, boldFont = lazyFont(gomedium.TTF), lazyFont(gobold.TTF)

func lazyFont(ttf []byte) func() *text.GoTextFaceSource {
	return sync.OnceValue(func() *text.GoTextFaceSource { return must(text.NewGoTextFaceSource(bytes.NewReader(ttf))) })
}

// capHeight is the height of the Go fonts' capitals, as a share of the size.
const capHeight = 0.72

type typesetter struct {
	face   text.GoTextFace
	glyphs []text.Glyph
}

// measure selects a style, and returns the width of a line in it in device pixels.
func (t *typesetter) measure(line string, style TextStyle, scale float64) float64 {
	if style.Size == 0 {
		style.Size = 14
	}
	// Glyphs are cached by size, so a window being resized must not ask for a new one on every frame.
	t.face.Source, t.face.Size = regularFont(), math.Round(style.Size*scale*2)/2
	if style.Bold {
		t.face.Source = boldFont()
	}
	gaps := max(utf8.RuneCountInString(line)-1, 0)
	return text.AdvanceAt(line, len(line), &t.face) + float64(gaps)*math.Round(style.Spacing*scale)
}

// TextWidth returns the width of one line of text in HUD pixels.
func (c Canvas) TextWidth(line string, style TextStyle) float64 {
	return c.surface.typesetter.measure(line, style, c.surface.scale) / c.surface.scale
}

// Text draws one line of text, with the middle of its capitals level with a point.
func (c Canvas) Text(at Point, line string, style TextStyle) {
	s, t := c.surface, &c.surface.typesetter
	width := t.measure(line, style, s.scale)
	spacing := math.Round(style.Spacing * s.scale)
	offset := Point{-width * float64(style.Align) / 2, t.face.Size * capHeight / 2}
	c.eachImage(around(at, 0), width+t.face.Size, func(origin Point) {
		screen, _ := c.Image()
		start := rounded(origin.Add(at.Mul(c.unit)).Add(offset))
		t.glyphs = text.AppendGlyphs(t.glyphs[:0], line, &t.face, nil)
		var options ebiten.DrawImageOptions
		options.ColorScale.ScaleWithColor(style.Color)
		for i, glyph := range t.glyphs {
			if glyph.Image == nil {
				continue
			}
			options.GeoM.Reset()
			options.GeoM.Translate(start.X+glyph.X+float64(i)*spacing, start.Y+glyph.Y-math.Floor(glyph.OriginY))
			screen.DrawImage(glyph.Image, &options)
		}
	})
}
