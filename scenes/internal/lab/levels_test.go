package lab

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/view"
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

// click presses a control by its label, and lets go.
func (u user) click(t *testing.T, label string) {
	t.Helper()
	var surface view.Surface
	draw := func() { u.host.Draw(surface.Begin(ebiten.NewImage(screen.Width, screen.Height), 1), 0) }
	draw()
	area, shown := u.host.UI.Controls()[label]
	if !shown {
		t.Fatalf("there is no %q among %v", label, u.host.UI.Controls())
	}
	u.frame(area.Center(), input.Click)
	draw()
	u.frame(area.Center())
	draw()
	u.frame(view.Point{})
}

func TestPickingTilesOnALevelWithNoNames(t *testing.T) {
	var cells []string
	for gid := range 200 {
		cells = append(cells, fmt.Sprint(gid+1))
	}
	content := `<map width="200" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="a"/><tileset firstgid="3" name="b"/>
		<layer><data encoding="csv">` + strings.Join(cells, ",") + `</data></layer></map>`
	m, err := level.ReadMap(fstest.MapFS{"a.tmx": {Data: []byte(content)}}, "a.tmx", level.MapOptions{})
	if err != nil {
		t.Fatal(err)
	}
	u := openLab(t, Options{Map: m.Grid, MapSource: model.NewSource(m, nil)})
	if !strings.Contains(u.host.Message(), "pick them under Level") {
		t.Errorf("the lab opened with %q", u.host.Message())
	}
	u.press(ebiten.KeyW)
	for _, label := range []string{"Level", "Tiles", "tile=b:1", "Previous", "tile=b:197", "Done"} {
		u.click(t, label)
	}
	if want := "...#" + strings.Repeat(".", 195) + "#"; u.board.Grid.String() != want || !u.board.Wraps() || u.panel.open {
		t.Errorf("the map is %v, wraps %v, and the panel is %+v", u.board.Grid, u.board.Wraps(), u.panel)
	}
}
