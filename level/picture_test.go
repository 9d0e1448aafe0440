package level_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/level"
)

func TestAnImageMovesWithTheOriginOfAnInfiniteMap(t *testing.T) {
	l := read(t, "a.tmx", tmx(1, 1, `infinite="1"`, sheet+`<imagelayer offsetx="16"><image source="p.png"/></imagelayer>
		<layer><data encoding="csv"><chunk x="-2" y="3" width="1" height="1">1</chunk></data></layer>`))
	equal(t, "offset", l.Layers[0].Offset, level.Point{X: 3, Y: -3})
}

func TestObjectsAreDrawnInTheLayersOrder(t *testing.T) {
	for order, first := range map[string]string{"index": "1", "topdown": "2"} {
		l := read(t, "a.tmx", tmx(1, 3, "", sheet+`<objectgroup draworder="`+order+`"><object id="1" gid="1" y="32"/><object id="2" gid="1" y="16"/></objectgroup>`))
		equal(t, order, l.Layers[0].TileObjects()[0].ID, first)
	}
}

func TestATilesOffsetGrowsWithItsFittedPicture(t *testing.T) {
	l := read(t, "a.tmx", tmx(9, 9, "", `<tileset firstgid="1" tilewidth="16" tileheight="16" fillmode="preserve-aspect-fit"><tileoffset x="8"/></tileset>
		<objectgroup><object gid="1" y="32" width="64" height="32"/></objectgroup>`))
	equal(t, "corner", l.Objects()[0].Frame()[0], level.Point{X: 2})
}

func TestALargeTileIsInViewWhereItsPivotPutsIt(t *testing.T) {
	l := read(t, "a.ldtk", `{"defs":{"tilesets":[{"uid":1,"tileGridSize":48}],"layers":[{"uid":2,"tilePivotX":1}]},"levels":[{"pxWid":96,"pxHei":16,"layerInstances":[
		{"layerDefUid":2,"__gridSize":16,"__cWid":6,"__cHei":1,"__tilesetDefUid":1,"gridTiles":[{"px":[-32,0]},{"px":[64,0]}]}]}]}`)
	for _, x := range []float64{-4, 2} {
		seen := slices.Collect(l.Layers[0].TilesIn(level.Point{X: x}, level.Point{X: x + 0.5, Y: 1}))
		equal(t, fmt.Sprint("the tile at ", x), slices.ContainsFunc(seen, func(p level.Placement) bool { return p.Corner.X == x }), true)
	}
}

func TestAnEntityIsCroppedAboutItsPivotAndFaded(t *testing.T) {
	picture, err := os.ReadFile("testdata/faults/big.png")
	if err != nil {
		t.Fatal(err)
	}
	o := read(t, "a.ldtk", `{"defs":{"tilesets":[{"uid":1,"relPath":"p.png"}],"entities":[{"uid":2,"tileRenderMode":"FullSizeCropped","tileOpacity":0.25}]},
		"levels":[{"pxWid":16,"pxHei":16,"layerInstances":[{"__type":"Entities","__gridSize":16,"__cWid":1,"__cHei":1,
		"entityInstances":[{"defUid":2,"__pivot":[0.5,1],"width":8,"height":4,"__tile":{"tilesetUid":1,"w":16,"h":16}}]}]}]}`, "p.png", string(picture)).Objects()[0]
	_, part, _ := o.Tile.Picture()
	equal(t, "part and opacity", fmt.Sprint(part, o.Opacity), "(4,12)-(12,16) 0.25")
}
