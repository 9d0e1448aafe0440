package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/level"
)

func TestWhereAResultBecomesUnlikely(t *testing.T) {
	for _, c := range []struct {
		walls   int
		rules   []level.Rule
		warning string
	}{
		{2, nil, "2 of 100"}, {3, nil, ""}, {98, nil, ""}, {99, nil, "99 of 100"},
		{1, []level.Rule{level.Match{Layer: "Walls"}.Wall()}, ""}, // the author has asked for it
	} {
		cells := strings.Repeat("1,", c.walls) + strings.Repeat("0,", 99-c.walls) + "0"
		m := readMap(t, c.rules, "a.tmx", tmx(100, 1, "", sheet+csvLayer(`name="Walls"`, cells)))
		wantMap(t, fmt.Sprint(c.walls, " walls"), m, strings.Repeat("#", c.walls)+strings.Repeat(".", 100-c.walls), c.warning)
	}
}

func TestSpawnsInsideWalls(t *testing.T) {
	for attributes, warning := range map[string]string{`name="spawn_left"`: "inside a wall", `type="Hero"`: "inside a wall", `name="sign"`: ""} {
		body := sheet + csvLayer(`name="Walls"`, "1,0") + `<objectgroup><object x="8" y="8" ` + attributes + `/></objectgroup>`
		wantMap(t, attributes, readMap(t, nil, "a.tmx", tmx(2, 1, "", body)), "#.", warning)
	}
}

func TestWhatSaysThatItIsOpenIsNotDoubted(t *testing.T) {
	set := `<tileset firstgid="1"><tile id="0" type="Water">` + property("solid", "false") + `</tile><tile id="1" type="Tree"/></tileset>`
	m := readMap(t, nil, "a.tmx", tmx(2, 1, "", set+csvLayer(`name="L"`, "1,2")))
	open, _ := m.Level.LeftOpen(m.Grid)
	equal(t, "left open", open, []level.Cause{{Layer: "L", Why: `class "Tree"`, Cells: 1}})
}

func TestSignsThatAreEasilyMisread(t *testing.T) {
	set := func(inside string) string { return `<tileset firstgid="1">` + inside + `</tileset>` }
	row := csvLayer("", "1,2,0")
	for what, c := range map[string]struct{ body, want string }{
		"tiles classed by their looks": {set(`<tile id="0" type="Wall"/><tile id="1" type="Ivy"/>`) + csvLayer(`name="Walls"`, "1,2,0"), "##."},
		"a shadow on walkable ground":  {set(`<tile id="1">`+property("walkable", "true")+`</tile>`) + row + csvLayer(`name="Shadows"`, "0,3,0"), "#.."},
		"a value that repeats its key": {set(`<tile id="1">`+property("passable", "Passable")+`</tile>`) + row, "#.."},
		"a terrain set's property": {
			set(`<wangsets><wangset>`+property("solid", "true")+`<wangcolor/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`) + row, ".#.",
		},
	} {
		wantMap(t, what, readMap(t, nil, "a.tmx", tmx(3, 1, "", c.body)), c.want, "")
	}
	const grouped = `{"defs":{"layers":[{"uid":1,"intGridValuesGroups":[{"uid":7,"identifier":"walls"}],
		"intGridValues":[{"value":1,"identifier":"dirt","groupUid":7},{"value":2,"identifier":"ladder","groupUid":7}]}]},
		"levels":[{"pxWid":2,"pxHei":1,"layerInstances":[{"__type":"IntGrid","layerDefUid":1,"__gridSize":1,"__cWid":2,"__cHei":1,"intGridCsv":[1,2]}]}]}`
	wantMap(t, "a ladder among walls", readMap(t, nil, "a.ldtk", grouped), "#.", "")
}

func TestAProjectsObjectTypesFileIsWarnedOf(t *testing.T) {
	content := tmx(2, 1, "", objects(`<object type="Rock" width="16" height="16"/>`))
	m := readMap(t, nil, "a.tmx", content, "p.tiled-project", `{"objectTypesFile":"types.xml","propertyTypes":[{"name":"Colour","values":["red"]}]}`)
	wantMap(t, "beside other types", m, "#.", "object types file is not read")
}

func TestObjectsThatAreNeitherWallsNorCosts(t *testing.T) {
	const box = ` width="16" height="16">`
	body := `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object` + box + `</object></objectgroup></tile></tileset>` +
		objects(`<object`+box+`</object><object x="16"`+box+`<text>Keep out</text></object>`) +
		`<objectgroup><object x="32"` + box + property("cost", "5") + `</object>` +
		`<object gid="1" x="48" y="16"` + box + property("solid", "false") + `</object></objectgroup>`
	wantMap(t, "a text, a price and an open gate", readMap(t, nil, "a.tmx", tmx(4, 1, "", body)), "#...", "")
}

func TestLDtkLayersThatOnlyDressWalls(t *testing.T) {
	ldtk := func(layers string) level.Map {
		return readMap(t, nil, "a.ldtk", `{"defs":{"tilesets":[{"uid":1,"tileGridSize":1,"enumTags":[{"enumValueId":"Moss","tileIds":[0]}]}]},
			"levels":[{"pxWid":4,"pxHei":1,"layerInstances":[`+layers+`]}]}`)
	}
	const row = `"__gridSize":1,"__cWid":4,"__cHei":1,`
	const dressed = row + `"__identifier":"Walls","__tilesetDefUid":1,"autoLayerTiles":[{"px":[3,0]}]`
	wantMap(t, "an auto layer", ldtk(`{"__type":"AutoLayer",`+dressed+`}`), "....", "no walls")
	wantMap(t, "an IntGrid's tagged tile", ldtk(`{"__type":"IntGrid","intGridCsv":[1,0,0,0],`+dressed+`}`), "#...", "")

	m := ldtk(`{"__identifier":"Odd","__type":"IntGrid",` + row + `"intGridCsv":[7,0,0,0]},
		{"__identifier":"Walls","__type":"IntGrid","__gridSize":2,"__cWid":2,"__cHei":1,"__pxTotalOffsetX":2,"intGridCsv":[1,0]}`)
	wantMap(t, "a coarse layer with an offset", m, "..##", "")
	open, _ := m.Level.LeftOpen(m.Grid)
	equal(t, "an unnamed value", open, []level.Cause{{Layer: "Odd", Why: "value=7", Cells: 1}})
}

func TestAMisspeltWalkableNameIsWarnedOf(t *testing.T) {
	rules := []level.Rule{level.OnlyWalkable(level.Match{Name: "Grass"}, level.Match{Name: "Raod"})}
	wantMap(t, "a road", readMap(t, rules, "a.tmx", tmx(2, 1, "", sheet+csvLayer(`name="Grass"`, "1,0"))), ".#", `nothing has the name "Raod"`)
}

func TestTerrainsAndClassDefaultsInJSON(t *testing.T) {
	const content = `{"type":"map","width":3,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","data":[1,2,3]}],
		"tilesets":[{"firstgid":1,"terrains":[{"name":"Wall"}],"tiles":[{"id":0,"terrain":[0,0,-1,-1]},{"id":1,"terrain":[0,-1,-1,-1]},
		{"id":2,"properties":[{"name":"body","type":"class","propertytype":"Body","value":{}}]}]}]}`
	m := readMap(t, nil, "a.tmj", content, "p.tiled-project", `{"propertyTypes":[{"name":"Body","members":[{"name":"solid","value":true}]}]}`)
	wantMap(t, "an old terrain, and a member left at its default", m, "#.#", "")
}
