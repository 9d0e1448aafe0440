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
