package mapfile_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/color/palette"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// fuzzMap holds a reader to this: a one-line error that names the file, or a
// grid and a setup that survive being written and read again.
func fuzzMap(f *testing.F, name string, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		read, err := mapfile.ReadTerrain(name, bytes.NewReader(content))
		if err != nil {
			wantError(t, err, name+":")
		} else if err := textReadsBack(read.Land, read.Setup); err != nil {
			t.Error(err)
		}
	})
}

func FuzzMap(f *testing.F) {
	fuzzMap(f, "a.map", []byte(cleanMap), []byte("\ufeffWIDTH 1\r\nheight 1\rmap\nW"))
}

func FuzzText(f *testing.F) {
	fuzzMap(f, "a.txt", []byte(cleanText), []byte(fullText), []byte("\xff\xfe.\x00#\x00\r\x00\n\x00"))
}

func FuzzPNG(f *testing.F) {
	size := image.Rect(0, 0, 3, 2)
	fuzzMap(f, "a.png",
		encodePNG(f, image.NewNRGBA(size), color.Black),
		encodePNG(f, image.NewPaletted(size, palette.WebSafe[:2])))
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte(cleanScenario))
	f.Add([]byte("0 a.map 0 0 1 1 1.41\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		queries, err := mapfile.ReadScenario("a.scen", bytes.NewReader(content))
		if err != nil {
			wantError(t, err, "a.scen:")
		}
		for _, q := range queries {
			size := image.Rect(0, 0, cmp.Or(q.Width, search.MaxSide), cmp.Or(q.Height, search.MaxSide))
			if !image.Point(q.From).In(size) || !image.Point(q.To).In(size) || !(q.Length >= 0) || q.Map == "" {
				t.Errorf("accepted %+v", q)
			}
		}
	})
}
