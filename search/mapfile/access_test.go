package mapfile_test

import (
	"bytes"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

func TestATextFileHoldsDoorsAndZonesAndAMapFileRefusesThem(t *testing.T) {
	for _, furnish := range []func(*search.Grid){
		func(g *search.Grid) {
			for x := range 3 {
				_ = g.SetDoor(x, 1, search.Door{Bars: uint32(x) << 30, State: search.DoorState(x), Ticks: 7 * x})
			}
		},
		func(g *search.Grid) {
			for i := range 1200 {
				g.SetZones(i%600, i/600, search.Zones(i%401)<<23)
			}
		},
	} {
		g, _ := search.NewGrid(600, 2, search.Torus)
		furnish(g)
		var file bytes.Buffer
		if err := mapfile.Write("a.txt", &file, g); err != nil {
			t.Fatal(err)
		}
		read, err := mapfile.Read("a.txt", &file)
		if err != nil || !maps.Equal(maps.Collect(read.Doors()), maps.Collect(g.Doors())) || !maps.Equal(maps.Collect(read.ZonedCells()), maps.Collect(g.ZonedCells())) {
			t.Errorf("it came back otherwise: %v", err)
		}
		if err := mapfile.Write("a.map", io.Discard, g); err == nil || !strings.Contains(err.Error(), "save it as .txt") {
			t.Errorf("a .map file gave %v", err)
		}
	}
}

func TestSenselessDoorsAndZonesAreNamed(t *testing.T) {
	for lines, want := range map[string]string{
		"door 1,0 locked": "unknown state", "door 1,0": "expected a line like", "door 1,0 shut ticks 1 ticks 2": "expected a line like",
		"door 1,0 shut bars -1": `"bars" must be`, "door 1,0 open\ndoor 1,0 shut": "twice",
		"zones 1,0 1 1 1": "past the right edge", "zones 0,0 1 1\nzones 1,0 2": "twice", "zones 0,0 x": "whole number",
	} {
		if _, err := mapfile.Read("a.txt", strings.NewReader("...\n"+lines)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", lines, err, want)
		}
	}
}
