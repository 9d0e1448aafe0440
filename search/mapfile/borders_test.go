package mapfile_test

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestBordersAndOpacitiesSurviveATextFileAndAreRefusedByAMapFile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g, _ := search.NewGrid(1+r.IntN(5), 1+r.IntN(5), search.Topology(r.IntN(2)))
		for range r.IntN(3) {
			_ = g.SetBorder(r.IntN(g.Width()), r.IntN(g.Height()), search.Sides(r.IntN(16)), search.Border(r.IntN(4)))
		}
		for range r.IntN(2) {
			_ = g.SetOpacity(r.IntN(g.Width()), r.IntN(g.Height()), search.Opacity(r.IntN(3)))
		}
		borders, opacities := maps.Collect(g.Borders()), maps.Collect(g.Opacities())
		var text, walls bytes.Buffer
		err := mapfile.Write("a.txt", &text, g)
		back, readErr := mapfile.Read("a.txt", strings.NewReader(text.String()))
		if err = errors.Join(err, readErr); err != nil || !maps.Equal(maps.Collect(back.Borders()), borders) || !maps.Equal(maps.Collect(back.Opacities()), opacities) {
			t.Fatalf("%v and %v came back otherwise, with %v, from\n%s", borders, opacities, err, &text)
		}
		if err := mapfile.Write("a.map", &walls, g); (err != nil) != (len(borders)+len(opacities) > 0) {
			t.Fatalf("a .map file of %v and %v gives %v", borders, opacities, err)
		}
	}
}

func TestBadBordersAreNamed(t *testing.T) {
	for lines, want := range map[string]string{
		"border 0,0 up wall":                          `unknown side "up"`,
		"border 0,0 none wall":                        `unknown side "none"`,
		"border 0,0 east hedge":                       `unknown border "hedge"`,
		"border 0,0 east":                             "expected a line like",
		"border 0,0 east wall\nborder 1,0 west fence": "twice",
		"border 0,0 north wall\nwrap":                 "edge of the map",
		"layout flat-odd\nborder 0,0 east wall":       "need square cells",
		"border 0,0 east wall\nlayout flat-odd":       "need square cells",
		"opaque 1,1\ntransparent 1,1":                 "twice",
	} {
		if _, err := mapfile.Read("a.txt", strings.NewReader("..\n..\n\n"+lines)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", lines, err, want)
		}
	}
}
