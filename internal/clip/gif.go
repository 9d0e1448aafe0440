// Package clip writes the recordings in the manual.
package clip

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"math"
	"slices"
)

const (
	// unchanged is the index of a pixel that lets the frame before show through.
	unchanged = 0
	colors    = 255
	// tolerance is the squared error below which a pixel is not worth sending again.
	tolerance = 140
)

// WriteGIF writes a looping animation whose frames hold only the pixels that changed. The delay is in 1/100 s.
func WriteGIF(w io.Writer, frames []*image.RGBA, delay int) error {
	inks := choosePalette(frames)
	palette := append(color.Palette{unchanged: color.Transparent}, inks...)
	indexes := map[color.RGBA]uint8{}
	shown := make([]color.RGBA, len(frames[0].Pix)/4)

	clip := gif.GIF{Config: image.Config{ColorModel: palette, Width: frames[0].Rect.Dx(), Height: frames[0].Rect.Dy()}}
	for n, frame := range frames {
		changes := image.NewPaletted(frame.Rect, palette)
		for i := range shown {
			want := pixel(frame, i)
			index, known := indexes[want]
			if !known {
				index = uint8(1 + inks.Index(want))
				indexes[want] = index
			}
			if ink := palette[index].(color.RGBA); n == 0 || distance(want, shown[i]) > distance(want, ink)+tolerance {
				changes.Pix[i], shown[i] = index, ink
			}
		}
		clip.Image, clip.Delay = append(clip.Image, changes), append(clip.Delay, delay)
		clip.Disposal = append(clip.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, &clip)
}

func pixel(frame *image.RGBA, i int) color.RGBA {
	return color.RGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 255}
}

func distance(a, b color.RGBA) int {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return r*r + g*g + bl*bl
}

// choosePalette takes, again and again, the colour that those taken so far serve worst. Counting pixels by their cube root
// keeps the dark floor from crowding out the thin bright lines.
func choosePalette(frames []*image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for _, frame := range frames {
		for i := 0; i < len(frame.Pix)/4; i += 7 {
			c := pixel(frame, i)
			counts[color.RGBA{c.R&^3 | 2, c.G&^3 | 2, c.B&^3 | 2, 255}]++
		}
	}
	seen := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	harm := slices.Repeat([]float64{math.Inf(1)}, len(seen))
	var palette color.Palette
	for range min(colors, len(seen)) {
		ink := seen[slices.Index(harm, slices.Max(harm))]
		palette = append(palette, ink)
		for i, c := range seen {
			harm[i] = min(harm[i], float64(distance(c, ink))*math.Cbrt(float64(counts[c])))
		}
	}
	return palette
}
