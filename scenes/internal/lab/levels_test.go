package lab

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestPickingWallsAndLevels(t *testing.T) {
	room := func(rocks string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil, `<map width="4" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1"/>
			<layer name="Rocks"><data encoding="csv">%s</data></layer><layer name="Walls"><data encoding="csv">0,0,0,1</data></layer></map>`, rocks)}
	}
	u := newUser(t)
	want := func(grid string) {
		t.Helper()
		if u.finishJobs(); u.board.Grid.String() != grid {
			t.Fatalf("the map is %v, want %s", u.board.Grid, grid)
		}
	}
	u.open(fstest.MapFS{"a.tmx": room("1,0,0,0"), "more/b.tmx": room("1,1,0,0"), "notes.json": {}})
	want("...#")
	if u.press(ebiten.KeyL); !u.panel.open || u.scenery() == nil || len(u.board.Source.Places) != 2 {
		t.Fatalf("the panel is %+v for %+v", u.panel, u.board.Source)
	}
	u.repick(u.board.Source.Toggled("Rocks"))
	want("#..#")
	layout, _, err := u.board.Visit(u.board.Source.Places[1])
	u.showMap(layout, err)
	want("##.#")
	picks := u.board.Source.Picks
	picks.SkipUsual = true
	u.repick(picks)
	want("##..")
	picks.OnlyWalkable = true
	u.repick(picks)
	want("..##")
	u.press(ebiten.KeyZ, ebiten.KeyZ)
	u.repick(u.board.Source.Toggled("Rocks"))
	want("...#")
	if u.press(ebiten.KeyN); u.panel.open || u.scenery() != nil {
		t.Error("the level outlasted its map")
	}
}
