package ui

import (
	"image/color"
	"sort"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// The styles of text that screens share.
var (
	Title   = view.TextStyle{Color: theme.White, Size: 22, Spacing: 4, Bold: true}
	Heading = view.TextStyle{Color: theme.Dim, Size: 10, Spacing: 2, Bold: true}
	Body    = view.TextStyle{Color: theme.Text, Size: 13}
	Note    = view.TextStyle{Color: theme.Dim, Size: 12}
)

// Tinted returns a style in another colour.
func Tinted(style view.TextStyle, c color.NRGBA) view.TextStyle {
	style.Color = c
	return style
}

// Aligned returns a style with another alignment.
func Aligned(style view.TextStyle, align view.Align) view.TextStyle {
	style.Align = align
	return style
}

// Shorten cuts a text down to so many letters, the last an ellipsis, if it has more.
func Shorten(text string, letters int) string {
	if runes := []rune(text); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return text
}

// Write draws a line of text in the middle of an area's height, shortened if it is too wide for it.
func Write(canvas view.Canvas, r view.Rect, text string, style view.TextStyle) {
	if canvas.TextWidth(text, style) > r.W {
		text = Shorten(text, lettersWithin(canvas, text, style, r.W-canvas.TextWidth("…", style))+1)
	}
	canvas.Text(view.Pt(r.X+r.W*float64(style.Align)/2, r.Center().Y), text, style)
}

// Wrap breaks a text into lines that fit a width, and returns that of the widest. A word that is too long is cut.
func Wrap(canvas view.Canvas, text string, style view.TextStyle, width float64) (lines []string, widest float64) {
	for rest := strings.Join(strings.Fields(strings.ToValidUTF8(text, "?")), " "); rest != ""; {
		line := string([]rune(rest)[:max(1, lettersWithin(canvas, rest, style, width))])
		if space := strings.LastIndex(line, " "); space > 0 && line != rest {
			line = line[:space]
		}
		lines, widest = append(lines, line), max(widest, canvas.TextWidth(line, style))
		rest = strings.TrimPrefix(rest[len(line):], " ")
	}
	return lines, widest
}

// lettersWithin returns how many of a text's first letters fit a width.
func lettersWithin(canvas view.Canvas, text string, style view.TextStyle, width float64) int {
	letters := []rune(text)
	return sort.Search(len(letters), func(i int) bool { return canvas.TextWidth(string(letters[:i+1]), style) > width })
}

// Grouped prints a number with so many decimals, and commas between the thousands. Package x/text/message would add
// the tables of every language to a browser's download.
func Grouped[N int | float64](n N, decimals int) string {
	text := strconv.FormatFloat(float64(n), 'f', decimals, 64)
	whole, _, _ := strings.Cut(text, ".")
	for i := len(whole) - 3; i > 0 && whole[i-1] >= '0' && whole[i-1] <= '9'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
