package level_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

func fault(t *testing.T, name string) level.Map {
	t.Helper()
	m, err := level.LoadMap("testdata/faults/"+name, level.MapOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func wantMap(t *testing.T, what string, m level.Map, grid, warning string) {
	t.Helper()
	if m.Grid.String() != grid || !strings.Contains(m.Warning, warning) || (warning == "") != (m.Warning == "") {
		t.Errorf("%s:\ngot %v, %q\nwant %s, %q", what, m.Grid, m.Warning, grid, warning)
	}
	walls := 0
	for _, cause := range m.Report.Walls {
		walls += cause.Cells
	}
	equal(t, what+": the causes' cells", walls, strings.Count(grid, "#"))
}

func readMap(t *testing.T, rules []level.Rule, pairs ...string) level.Map {
	t.Helper()
	m, err := level.ReadMap(files(pairs...), pairs[0], level.MapOptions{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestWallsAndCostsOfSavedFiles(t *testing.T) {
	for name, want := range map[string][2]string{
		"strprop.tmx": {"..#.#"}, "objname.tmx": {"..#.#"}, "classdef.tmx": {"..#.#"}, "fit.tmx": {"..#.."}, "automap.tmx": {"..#.."},
		"groups.ldtk": {"#.#.."}, "groups2.ldtk": {"#.#.."}, "point.tmx": {".....", "no walls"}, "wang.tmx": {".....", "no walls"},
		"line.tmx": {".....\n....."}, "fcost.tmx": {".3+9#", "a cost of 2.5 became 3"},
	} {
		wantMap(t, name, fault(t, name), want[0], want[1])
	}
	equal(t, "1000", fault(t, "fcost.tmx").Grid.Cost(2, 0), 255)
	equal(t, "origin", fault(t, "inf.tmx").Level.Origin.X, -16)
	equal(t, "causes", fault(t, "line.tmx").Report.Walls, []level.Cause{{Layer: "Collisions", Why: "the layer's name", Borders: 5}})
	m := fault(t, "groups.ldtk")
	open, _ := m.Level.LeftOpen(m.Grid)
	equal(t, "left open", open, []level.Cause{{Layer: "Terrain", Why: `value "water"`, Cells: 1}})
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

func TestSignsWhereverAnEditorPutsThem(t *testing.T) {
	solid, row := property("solid", "true"), csvLayer(`name="L"`, "1,2,0")
	set := func(inside string) string {
		return `<tileset firstgid="1" tilewidth="16" tileheight="16">` + inside + `</tileset>`
	}
	tile := func(inside string) string { return set(`<tile id="1">`+inside+`</tile>`) + row }
	box := func(column int, attributes string) string {
		return fmt.Sprintf(`<object x="%d" width="16" height="16" %s/>`, 16*column, attributes)
	}
	for body, want := range map[string][2]string{
		set(solid) + row: {"##."},
		sheet + "<group>" + solid + row + "</group>":       {"##."},
		sheet + `<group class="Walls">` + row + "</group>": {"##."},
		`<tileset firstgid="1" class="Solid"/>` + row:      {"##."},
		set(`<wangsets><wangset><wangcolor>`+solid+`</wangcolor><wangtile tileid="1" wangid="0,1,0,1,0,0,0,0"/></wangset></wangsets>`) + row:      {".#."},
		set(`<wangsets><wangset type="mixed"><wangcolor name="wall"/><wangtile tileid="1" wangid="0,1,0,1,0,0,0,0"/></wangset></wangsets>`) + row: {"...", "no walls"},
		set(`<terraintypes><terrain name="Wall"/></terraintypes><tile id="0" terrain=",,,0"/><tile id="1" terrain="0,0,,"/>`) + row:               {".#."},
		tile(`<properties><property name="body" type="class">` + solid + `</property></properties>`):                                              {".#."},
		tile(property("type", "StoneWall")):                                                                                        {".#."},
		tile(property("collision", "none")):                                                                                        {"...", "no walls"},
		tile(`<objectgroup offsetx="16">` + box(0, "") + `</objectgroup>`):                                                         {"..#"},
		tile(`<objectgroup><object x="3" y="3"/>` + box(0, `type="Trigger"`) + `</objectgroup>`):                                   {"...", "no walls"},
		tile(`<objectgroup>` + property("isSensor", "true") + box(0, "") + `</objectgroup>`):                                       {"...", "no walls"},
		tile(property("solid", "false") + `<objectgroup>` + box(0, "") + `</objectgroup>`):                                         {".#.", `in spite of property "solid=false"`},
		tile(property("walkable", "true")):                                                                                         {"#.."},
		tile(property("walkable", "true")) + csvLayer("", "2,1,0"):                                                                 {".#."},
		set(`<tile id="1">`+property("walkable", "true")+`</tile><tile id="2">`+solid+`</tile>`) + csvLayer("", "1,2,3"):           {"..#"},
		set(`<tile id="1">`+property("solid", "0")+`</tile>`) + csvLayer(`name="Walls"`, "1,2,0"):                                  {"#..", "left cells open in spite of the layer's name"},
		`<objectgroup>` + box(0, `name="north wall"`) + box(1, `name="wall lamp"`) + box(2, `type="WallTorch"`) + `</objectgroup>`: {"#.."},
		objects(box(0, "") + box(1, `name="Player"`) + box(2, `type="Goblin"`)):                                                    {"#.#"},
		objects(box(0, `name="Wall"`) + box(1, `type="Goblin"`) + box(2, `type="Rock"`)):                                           {"#.#", `"Goblin" was left open`},
		objects(box(0, "") + box(0, `name="player start"`)):                                                                        {"#..", `object "player start" at 0,0 is inside a wall, made by the layer's name on layer "walls"`},
		`<tileset firstgid="1" tilewidth="16" tileheight="16" tilerendersize="grid"><tileoffset x="32"/><tile id="0"><image source="a" width="32" height="32"/>` +
			`<objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>` + row: {".#."},
	} {
		wantMap(t, body, readMap(t, nil, "a.tmx", tmx(3, 1, "", body)), want[0], want[1])
	}
	const tagged = `{"defs":{"tilesets":[{"uid":1,"customData":[{"tileId":1,"data":"{\"solid\": true}"},{"tileId":2,"data":"wall"},{"tileId":3,"data":"solid=false\ncost=4"}]}]},
		"levels":[{"pxWid":3,"pxHei":1,"layerInstances":[{"__gridSize":1,"__cWid":3,"__cHei":1,"__tilesetDefUid":1,"gridTiles":[{"t":1},{"px":[1,0],"t":2},{"px":[2,0],"t":3}]}]}]}`
	wantMap(t, "custom data", readMap(t, nil, "a.ldtk", tagged), "##4", "")
}

func TestUnlikelyResultsAreWarnedOf(t *testing.T) {
	rest, dots := strings.Repeat(",1", 59), strings.Repeat(".", 59)
	wantMap(t, "one wall", readMap(t, nil, "a.tmx", tmx(60, 1, "", ground+csvLayer(`name="L"`, "4"+rest))), "#"+dots, `1 of 60 cells, which is unlikely: see class "StoneWall" on layer "L"`)
	wantMap(t, "all wall", readMap(t, nil, "a.tmx", tmx(2, 1, "", sheet+csvLayer(`name="Walls"`, "1,1"))), "##", "2 of 2 cells")
	bridge := `<tileset firstgid="1"><tile id="1">` + property("passable", "true") + `</tile></tileset>`
	wantMap(t, "one bridge", readMap(t, nil, "a.tmx", tmx(60, 1, "", bridge+csvLayer("", "2"+rest))), "."+dots, "as so few are marked")
}

func TestCorrections(t *testing.T) {
	content := tmx(5, 1, "", ground+csvLayer(`name="Ground"`, "4,7,2,4,0"))
	rules := []level.Rule{level.DefaultRule(), level.OnlyWalkable(level.Match{Name: "tile=3-5"}, level.Match{Class: "water"}), level.Match{Name: "kind=mud"}.Open()}
	wantMap(t, "rules", readMap(t, rules, "a.tmx", content), "#7.##", "")
}

// The oracle labels the regions of random cells, with lines along every border between labels.
func TestNoStepCrossesALineAlongBorders(t *testing.T) {
	const side = 5
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		var label [side][side]bool
		lines := ""
		for i := range side * side {
			x, y := i%side, i/side
			if label[x][y] = random.IntN(3) == 0; x > 0 && label[x][y] != label[x-1][y] {
				lines += fmt.Sprintf(`<object x="%d" y="%d"><polyline points="1,16 0,-1"/></object>`, 16*x, 16*y)
			}
			if y > 0 && label[x][y] != label[x][y-1] {
				lines += fmt.Sprintf(`<object x="%d" y="%d" width="16"/>`, 16*x, 16*y)
			}
		}
		g := readMap(t, nil, "a.tmx", tmx(side, side, "", objects(lines))).Grid
		for i := range side * side * 9 {
			from := search.Cell{X: i % side, Y: i / side % side}
			to, inside := g.Wrap(search.Cell{X: from.X + i/(side*side)%3 - 1, Y: from.Y + i/(side*side*3) - 1})
			if !inside || to == from {
				continue
			}
			same := func(x, y int) bool { return label[x][y] == label[from.X][from.Y] }
			free, step := same(to.X, to.Y) && same(from.X, to.Y) && same(to.X, from.Y), g.Step(from, to, search.EightCutCorners, 1)
			if g.Blocked(from.X, from.Y) || step.Open != free || g.LineOfSight(from, to) != free || g.Directed() {
				t.Fatalf("%v to %v is %+v among %v", from, to, step, label)
			}
		}
	}
}

func TestAProjectGivesItsClassesDefaults(t *testing.T) {
	const classes = `{"propertyTypes":[{"name":"Body","members":[{"name":"mass","value":2},{"name":"drag","value":1},{"name":"self","propertyType":"Body","value":{}}]},
		{"name":"Crate","members":[{"name":"health","value":5},{"name":"size","value":1},{"name":"body","propertyType":"Body","value":{"drag":3}}]}]}`
	content := tmx(1, 1, "", `<objectgroup><object type="Crate"><properties><property name="size" value="9"/>
		<property name="lid" type="class" propertytype="Body"/></properties></object></objectgroup>`)
	got := read(t, "maps/deep/a.tmx", content, "maps/p.tiled-project", classes, "far.tiled-project", "{}").Objects()[0].Properties
	equal(t, "values", []int{got["health"].Int(), got["size"].Int(), got["body"].Members["mass"].Int(), got["body"].Members["drag"].Int(), got["lid"].Members["drag"].Int()}, []int{5, 9, 2, 3, 1})
	wantMap(t, "a broken project", readMap(t, nil, "a.tmx", content, "p.tiled-project", "{"), ".", "project p.tiled-project: line 1: the file is cut off")

	bomb := `{"name":"C60"}`
	for i := range 60 {
		bomb += fmt.Sprintf(`,{"name":"C%d","members":[{"name":"a","propertyType":"C%d","value":{}},{"name":"b","propertyType":"C%[2]d","value":{}}]}`, i, i+1)
	}
	_, err := level.Read(files("a.tmx", tmx(1, 1, `class="C0"`, ""), "p.tiled-project", `{"propertyTypes":[`+bomb+"]}"), "a.tmx")
	wantError(t, err, "too large")
}

func TestALevelIsReadThroughItsProject(t *testing.T) {
	const alone = `{"identifier":"Two","pxWid":32,"pxHei":16,"layerInstances":[
		{"__identifier":"Collisions","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":2,"__cHei":1,"intGridCsv":[3,1]}]}`
	wantMap(t, "alone", readMap(t, nil, "w/two.ldtkl", alone), "##", "project was not found")
	m := readMap(t, nil, "w/two.ldtkl", alone, "a.ldtk", `{"defs":{}}`, "renamed.ldtk", project)
	wantMap(t, "beside it", m, "#.", "")
	equal(t, "place", fmt.Sprint(len(m.File.Levels), m.Level.World, m.Level.Origin.X), "1Up2.5")

	dir := t.TempDir()
	if err := os.CopyFS(dir, files("w/two.ldtkl", alone, "w.ldtk", project)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "w"))
	m, _ = level.LoadMap("two.ldtkl", level.MapOptions{})
	wantMap(t, "from its own folder", m, "#.", "")
}

func TestAWorldIsAListOfLevels(t *testing.T) {
	room := tmx(1, 1, "", objects(`<object id="1"><properties><property name="to" type="object" value="1"/></properties></object>`))
	fsys := files("m/a.tmx", room, "r-2-1.tmx", room, "big.world", `{"maps":[`+strings.Repeat(`{"fileName":"m/a.tmx"},`, 5000)+`{}]}`, "loop.world", `{"maps":[{"fileName":"loop.world"}]}`,
		"w.world", `{"maps":[{"fileName":"m\\a.tmx","x":32},{"fileName":"gone.tmx"}],"patterns":[{"regexp":"r-(\\d+)-(\\d+)","multiplierX":16,"multiplierY":48,"offsetX":16}]}`)
	file, err := level.Read(fsys, "w.world")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, l := range file.Levels {
		got = append(got, fmt.Sprint(l.Name, l.Origin, l.Objects()[0].Properties["to"].Object().Level == l, l.Unread))
	}
	equal(t, "levels", got, []string{"a{2 0} true [map gone.tmx: file does not exist]", "r-2-1{3 3} true [map gone.tmx: file does not exist]"})
	for name, want := range map[string]string{"big.world": "too large", "loop.world": "in a loop"} {
		_, err = level.Read(fsys, name)
		wantError(t, err, want)
	}
}

func TestPicturesLieAsInTheEditors(t *testing.T) {
	placed := func(name string) []level.Placement {
		return slices.Collect(fault(t, name).Level.Layers[0].TilesIn(level.Point{}, level.Point{X: 1.5, Y: 1.5}))
	}
	equal(t, "LDtk's order", placed("order.ldtk")[1].Tile.ID, 1)
	equal(t, "pivot", placed("pivot.ldtk")[0].Corner, level.Point{X: 1, Y: 1})
	equal(t, "Tiled's order", fault(t, "order.tmx").Level.Layers[0].TileObjects()[1].ID, "2")
	faint := fault(t, "opacity.tmx").Level
	equal(t, "opacity and mode", fmt.Sprint(faint.Objects()[0].Opacity, faint.Layer("shade").Blend), "0multiply")

	for mode, want := range map[string]string{
		"Stretch": "{0 0} {2 1} 16", "FitInside": "{1 0} {2 1} 16", "Cover": "{0 0} {2 1} 8", "FullSizeUncropped": "{1 0} {2 1} 16", "NineSlice": "{0 0} {2 1} 16",
	} {
		l := read(t, "a.ldtk", `{"defs":{"tilesets":[{"uid":1}],"entities":[{"uid":2,"tileRenderMode":"`+mode+`"}]},"levels":[{"pxWid":32,"pxHei":16,"layerInstances":[
			{"__type":"Entities","__gridSize":16,"__cWid":2,"__cHei":1,"entityInstances":[{"defUid":2,"px":[32,16],"__pivot":[1,1],"width":32,"height":16,"__tile":{"tilesetUid":1,"w":16,"h":16}}]}]}]}`)
		o := l.Objects()[0]
		equal(t, mode, fmt.Sprint(o.Frame()[0], o.Frame()[2], o.Tile.Height), want)
		equal(t, mode+" is undrawn", len(l.Undrawn) == 1, mode == "NineSlice")
	}
	picture, _ := os.ReadFile("testdata/faults/big.png")
	sky := read(t, "a.tmx", tmx(5, 5, "", `<imagelayer repeatx="1" offsetx="16" parallaxx="0.5"><image source="p.png"/></imagelayer>`), "p.png", string(picture))
	copies := slices.Collect(sky.Layers[0].ImagesIn(level.Point{X: -99}, level.Point{X: 99, Y: 99}))
	equal(t, "repeats", fmt.Sprint(len(copies), copies[0].Corner, sky.Undrawn), "2 {-3 0} [parallax]")
}

func TestLinesThatFollowBordersInPart(t *testing.T) {
	line := func(points string) string {
		return objects(`<object name="fence"><polyline points="` + points + `"/></object>`)
	}
	m := readMap(t, nil, "a.tmx", tmx(3, 2, "", line("8,8 16,16 48,16")))
	wantMap(t, "slanted, then along", m, "#..\n.#.", "")
	corner := tmx(2, 2, "", line("32,16 16,16 16,32"))
	equal(t, "round a corner", maps.Collect(readMap(t, nil, "a.tmx", corner).Grid.Borders()), map[search.CellSide]search.Border{
		{Cell: search.Cell{X: 1}, Side: search.South}: search.ThinWall, {Cell: search.Cell{Y: 1}, Side: search.East}: search.ThinWall,
	})
	m = readMap(t, []level.Rule{level.DefaultRule(), level.Match{Name: "fence"}.Open()}, "a.tmx", corner)
	equal(t, "opened", m.Grid.Fenced(), false)
}

func TestSignsOnTileObjectsAndOddProperties(t *testing.T) {
	const tree = `<tileset firstgid="1" tilewidth="48" tileheight="16"><tile id="0"><objectgroup><object x="16" width="16" height="16"/></objectgroup></tile>
		<tile id="1" type="Rock"/></tileset>`
	const both = `<properties><property name="solid" value="true"/><property name="walkable" value="true"/></properties>`
	for body, want := range map[string][2]string{
		tree + objects(`<object gid="1" y="16"/>`):                                                                          {".#."},
		tree + `<objectgroup><object gid="1" y="16" type="Enemy"/></objectgroup>`:                                           {"...", "no walls"},
		tree + `<objectgroup><object gid="2" y="16" width="16"/><object gid="2" x="16" y="16" type="Ghost"/></objectgroup>`: {"#.."},
		`<objectgroup><object width="16" height="16">` + both + `</object></objectgroup>`:                                   {"#..", `in spite of property "walkable=true"`},
		`<tileset firstgid="1">` + property("cost", "-1") + `</tileset>` + csvLayer("", "1,0,0"):                            {"...", `a cost of "-1" is left out`},
	} {
		wantMap(t, body, readMap(t, nil, append([]string{"a.tmx", tmx(3, 1, "", body)}, parts...)...), want[0], want[1])
	}
}

func TestLDtkBackgroundPicture(t *testing.T) {
	picture, _ := os.ReadFile("testdata/faults/big.png")
	l := read(t, "a.ldtk", `{"defs":{},"levels":[{"pxWid":64,"pxHei":64,"layerInstances":[],"bgRelPath":"p.png",
		"__bgPos":{"topLeftPx":[16,0],"scale":[2,3],"cropRect":[8,0,16,16]}}]}`, "p.png", string(picture))
	at := slices.Collect(l.Layers[0].ImagesIn(level.Point{}, level.Point{X: 4, Y: 4}))[0]
	_, part, _ := at.Tile.Picture()
	equal(t, "place", fmt.Sprint(at.Corner, at.Size, part), "{1 0} {2 3} (8,0)-(24,16)")
}

func TestNamedShapesOnALayerOfWalls(t *testing.T) {
	layer := func(name string, things ...string) string {
		body := ""
		for i, thing := range things {
			body += fmt.Sprintf(`<object x="%d" width="16" height="16" name=%q/>`, 16*i, thing)
		}
		return fmt.Sprintf(`<objectgroup name=%q>%s</objectgroup>`, name, body)
	}
	for body, want := range map[string][2]string{
		layer("Obstacles", "wall", "wall left", "wall top"): {"###."},
		layer("Obstacles", "wall", "Mario"):                 {"#...", `"Mario" was left open`},
		layer("Collisions", "wall", "table", "bed"):         {"###."},
		layer("Collisions", "wall", "Goomba", "player"):     {"#...", `"Goomba" was left open`},
	} {
		wantMap(t, body, readMap(t, nil, "a.tmx", tmx(4, 1, "", body)), want[0], want[1])
	}
}

func TestPropertiesThatMayMeanWallsAreListedAndCanBePicked(t *testing.T) {
	set := `<tileset firstgid="1"><tile id="0">` + property("ge_collide", "true") + `</tile><tile id="1">` + property("type", "water") +
		`</tile><tile id="2">` + property("blocks", "false") + `</tile></tileset>`
	content := tmx(4, 1, "", set+csvLayer(`name="Wall shadows"`, "1,2,3,4"))
	m := readMap(t, nil, "a.tmx", content)
	open, _ := m.Level.LeftOpen(m.Grid)
	equal(t, "left open", open, []level.Cause{
		{Layer: "Wall shadows", Why: `property "ge_collide"`, Cells: 1}, {Layer: "Wall shadows", Why: `property "type=water"`, Cells: 1},
	})
	equal(t, "names", m.Level.Names(), []string{"Wall shadows", "ge_collide", "type=water"})
	wantGrid(t, m.Level, []level.Rule{level.Match{Name: "ge_collide"}.Wall(), level.Match{Name: "type=water"}.Terrain(5)}, "#5..")
}

func TestTilesArePickedByTilesetAndID(t *testing.T) {
	l := read(t, "a.tmx", tmx(5, 1, "", `<tileset firstgid="1" name="z:1"/><tileset firstgid="9" name="Cave"/>`+csvLayer("", "2,10,11,12,10")))
	for name, want := range map[string]string{"tile=1": "##..#", "tile=cave:1-2": ".##.#", "tile=z:1:1": "#....", "tile=other:1": "....."} {
		wantGrid(t, l, []level.Rule{level.Match{Name: name}.Wall()}, want)
	}
	var tiles []string
	for _, tile := range l.Tiles() {
		tiles = append(tiles, fmt.Sprint(tile.Tileset, tile.ID))
	}
	equal(t, "tiles", tiles, []string{"Cave1", "Cave2", "Cave3", "z:11"})

	l = read(t, "a.ldtk", `{"defs":{"tilesets":[{"uid":1}]},"levels":[{"pxWid":1,"pxHei":1,"layerInstances":[{"__type":"Entities","__gridSize":1,"__cWid":1,"__cHei":1,
		"entityInstances":[{"width":1,"height":1,"__tile":{"tilesetUid":1,"x":32,"w":16,"h":16}}]}]}]}`)
	wantGrid(t, l, []level.Rule{level.Match{Name: "tile=0"}.Wall()}, ".")
	equal(t, "an entity's picture", len(l.Tiles()), 0)
}

func TestNoMapOfAWorldLoadsWithoutItsTemplate(t *testing.T) {
	lacking := tmx(1, 1, "", objects(`<object template="gone.tx"/>`))
	file, err := level.Read(files("w.world", `{"maps":[{"fileName":"a.tmx"},{"fileName":"b.tmx"},{"fileName":"c.tmx"}]}`,
		"a.tmx", lacking, "b.tmx", lacking, "c.tmx", tmx(1, 1, "", "")), "w.world")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the first level, and those left out", fmt.Sprint(file.Levels[0].Name, len(file.Levels[0].Unread)), "c2")
}
