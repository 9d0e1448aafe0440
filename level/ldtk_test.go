package level_test

import (
	"testing"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

const (
	project = `{"defs":{"tilesets":[{"uid":5,"tileGridSize":16,"enumTags":[{"enumValueId":"Mud","tileIds":[2]}]}],
		"layers":[{"uid":1,"intGridValues":[{"value":3,"identifier":"walls"},{"value":1,"identifier":"water"}]}]},"levels":[],
		"worlds":[{"identifier":"Up","worldLayout":"LinearHorizontal","levels":[
			{"identifier":"One","pxWid":40,"pxHei":32,"layerInstances":[
				{"__identifier":"Things","__type":"Entities","__gridSize":8,"__cWid":5,"__cHei":4,"entityInstances":[
					{"__identifier":"Door","iid":"a","__grid":[2,3],"__pivot":[0.5,1],"px":[20,32],"width":8,"height":32,"fieldInstances":[
						{"__identifier":"to","__value":{"entityIid":"b"}},{"__identifier":"key","__value":null},
						{"__identifier":"patrol","__value":[null,{"cx":1,"cy":0}]}]}]},
				{"__identifier":"Dirt","__type":"Tiles","__gridSize":16,"__cWid":3,"__cHei":2,"__tilesetDefUid":5,"gridTiles":[
					{"px":[32,16],"t":1,"f":1},{"px":[0,0],"t":7,"f":2},{"px":[32,16],"t":2}]},
				{"__identifier":"Collisions","__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":3,"__cHei":2,"intGridCsv":[3,1,0,0,0,0]},
				{"__identifier":"Fine","__type":"IntGrid","__gridSize":8,"__cWid":5,"__cHei":4,"__pxTotalOffsetY":16,"intGrid":[{"coordId":3,"v":1}]},
				{"__identifier":"Plain","__type":"IntGrid","__gridSize":16,"__cWid":3,"__cHei":2,"intGridCsv":[0,0,0,0,0,0]}]},
			{"identifier":"Two","pxWid":16,"layerInstances":null,"externalRelPath":"w/two.ldtkl"}]},
		{"identifier":"Down","levels":[{"identifier":"One","pxWid":16,"pxHei":16,"worldX":-32,"layerInstances":[]}]}]}`
	external = `{"identifier":"Two","pxWid":16,"pxHei":16,"layerInstances":[{"__type":"Entities","__gridSize":16,"__cWid":1,"__cHei":1,
		"entityInstances":[{"__identifier":"Exit","iid":"b"}]}]}`
)

func TestLDtkLayers(t *testing.T) {
	l := read(t, "w.ldtk", project, "w/two.ldtkl", external)
	equal(t, "size", []int{l.Width, l.Height, l.CellWidth}, []int{3, 2, 16})
	equal(t, "bottom layer", l.Layers[0].Name, "Plain")
	equal(t, "stacks", tileRows(l.Layer("dirt")), "7y . . / . . 1x2")
	equal(t, "filled", []int{l.Layer("Dirt").Filled(), l.Layer("Collisions").Filled()}, []int{2, 2})
	equal(t, "an old pair", l.Layer("Fine").Value(3, 0), 2)
	wantGrid(t, l, nil, "#..", "...")
	wantGrid(t, l, []level.Rule{level.Match{Class: "water"}.Terrain(5), level.Match{Class: "mud"}.Terrain(3), level.Match{Layer: "Fine", Value: 2}.Wall()},
		".5.", ".#3")
}

func TestLDtkWorldsAndEntities(t *testing.T) {
	file, err := level.Read(files("w.ldtk", project, "w/two.ldtkl", external), "w.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	door := file.Levels[0].Objects()[0]
	equal(t, "box", []level.Point{door.Center, door.Size}, []level.Point{{X: 1.25, Y: 1}, {X: 0.5, Y: 2}})
	equal(t, "cell", door.Cell, search.Cell{X: 1, Y: 1})
	equal(t, "point", door.Properties["patrol"].Items[1].Point, level.Point{X: 0.75, Y: 0.25})
	if to := door.Properties["to"].Object(); to == nil || to.Level != file.Levels[1] {
		t.Errorf("the door leads to %v", to)
	}
	for name, origin := range map[string]float64{"": 0, "one": 0, "Two": 2.5, "down/one": -2} {
		if l, err := file.Level(name); err != nil || l.Origin.X != origin {
			t.Errorf("%q: %+v, %v", name, l, err)
		}
	}
	_, err = file.Level("Three")
	wantError(t, err, `w.ldtk: there is no level "Three": the levels are "One", "Two", "One"`)
}
