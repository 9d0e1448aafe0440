package view

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// square returns a level of one tile over and over, and an engine on it.
func square(tb testing.TB, side int, orientation, sheet string) (*level.Level, *systems.Engine) {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 16, 8)))
	file, err := level.Read(fstest.MapFS{"a.png": {Data: picture.Bytes()}, "a.tmx": {Data: fmt.Appendf(nil,
		`<map orientation=%q width="%d" height="%[2]d" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"><image source=%q/></tileset>
		<layer><data encoding="csv">%s</data></layer></map>`, orientation, side, sheet, strings.Repeat("2,", side*side))}}, "a.tmx")
	if err != nil {
		tb.Fatal(err)
	}
	grid, _ := search.NewGrid(side, side, search.Bounded)
	e, _ := systems.New(systems.Config{Map: grid})
	return file.Levels[0], e
}

func TestSceneryVisitsOnlyWhatIsInView(t *testing.T) {
	lv, e := square(t, 300, "orthogonal", "a.png")
	for zoom, want := range map[float64]int{50: 21 * 13, 2: 0} {
		scenery, err := NewScenery(lv)
		if err != nil {
			t.Fatal(err)
		}
		var camera Camera
		camera.SetMap(300, 300, search.Bounded)
		camera.SetViewport(Rect{W: 1000, H: 600})
		camera.SetZoom(zoom)
		_, hud := begin(1)
		canvas := hud.Through(&camera)
		scenery.Draw(&canvas, e)
		// The batch has been sent, but its buffer still holds it.
		got := 0
		for _, v := range scenery.quads.vertices[:cap(scenery.quads.vertices)] {
			if v.SrcX > 8 {
				got++
			}
		}
		if distant := scenery.layers[0].distant.image != nil; got != 4*want || distant != (want == 0) {
			t.Errorf("at zoom %v: %d tiles, want %d; mean colours: %v", zoom, got/4, want, distant)
		}
	}
}

func TestSceneryNamesWhatItCannotDraw(t *testing.T) {
	for want, args := range map[string][2]string{"a.tmx: image b.png: ": {"orthogonal", "b.png"}, "this one is isometric": {"isometric", "a.png"}} {
		lv, _ := square(t, 1, args[0], args[1])
		if _, err := NewScenery(lv); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
