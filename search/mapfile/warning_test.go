package mapfile_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestAUselessMapComesWithAWarning(t *testing.T) {
	picture := func(pixels ...color.Color) []byte {
		return encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 2, 1)), pixels...)
	}
	for _, c := range []struct {
		name    string
		content []byte
		want    string
	}{
		{"a.txt", []byte("010\n000\n"), "a.txt: it holds only 0s and 1s"},
		{"a.txt", []byte("010\n020\n"), ""},
		{"a.txt", []byte("0#1\n"), ""},
		{"a.txt", []byte("000\nstart 0,0\n"), ""},
		{"a.txt", []byte("...\n"), ""},
		{"a.png", picture(color.Black, color.Gray{Y: 100}), "a.png: every cell is a wall"},
		{"a.png", picture(color.Transparent, color.Gray{Y: 140}), "a.png: it has no walls"},
		{"a.png", picture(color.Black, color.White), ""},
	} {
		got, err := mapfile.ReadTerrain(c.name, bytes.NewReader(c.content))
		if err != nil || !strings.HasPrefix(got.Warning, c.want) || (got.Warning == "") != (c.want == "") {
			t.Errorf("%q: got %q, %v; want %q", c.content, got.Warning, err, c.want)
		}
	}
}

func TestLowerCaseCells(t *testing.T) {
	got, err := mapfile.ReadTerrain("a.map", strings.NewReader("height 1\nwidth 5\nmap\ngsotw\n"))
	if err != nil || got.Land.String() != "..###" || got.Water.String() != "####." {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestVersion0HasNoSizes(t *testing.T) {
	for line, head := range map[int]string{1: "", 2: "version 0\n", 3: "\nVersion 0.0\n"} {
		got, err := mapfile.ReadScenario("a.scen", strings.NewReader(head+"3 maps/a.map 0 5 2 1 4.83\n"))
		want := []mapfile.Query{{Line: line, Bucket: 3, Map: "a.map", From: search.Cell{Y: 5}, To: search.Cell{X: 2, Y: 1}, Length: 4.83}}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", head, err, diff)
		}
	}
}
