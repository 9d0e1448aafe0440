package level_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	gids := []uint32{1, 0, 0x80000002, 0x70000003, 0x80000000, 0xffffff}
	const csv = "1,0,2147483650,\r\n1879048195,2147483648,16777215\n"
	inJSON := func(layer string) string {
		return `{"type":"map","width":3,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1}],"layers":[{"type":"tilelayer",` + layer + `}]}`
	}
	plain := tmx(3, 2, "", sheet+csvLayer("", csv))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
	forms := []string{plain, "\ufeff\n" + plain, utf16, inJSON(`"data":[` + csv + `]`), tmx(3, 2, "", sheet+
		`<layer><data><tile gid="1"/> <tile/><tile gid="2147483650"/><tile gid="1879048195"/><tile gid="2147483648"/><tile gid="16777215"/></data></layer>`)}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := pack(compression, gids...)
		forms = append(forms,
			tmx(3, 2, "", fmt.Sprintf("%s<layer><data encoding='base64' compression='%s'>\n  %s\n  %s\n </data></layer>", sheet, compression, data[:8], data[8:])),
			inJSON(fmt.Sprintf(`"encoding":"base64","compression":%q,"data":"%s"`, compression, strings.ReplaceAll(data, "/", `\/`))),
			inJSON(fmt.Sprintf(`"encoding":"base64","compression":%q,"data":"%s"`, compression, strings.ReplaceAll(data, "A", `\u0041`))))
	}
	for _, form := range forms {
		layer := read(t, "a.json", form).Layers[0]
		equal(t, form, tileRows(layer), "0 . 1x / 2yd . 16777214")
		equal(t, "filled cells", layer.Filled(), 4)
	}
}

func TestAnInfiniteMapStartsAtItsFirstChunk(t *testing.T) {
	l := read(t, "a.tmx", tmx(50, 50, `infinite="1"`, sheet+
		csvLayer("", `<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="0" y="0" width="1" height="2">3,4</chunk>`)+
		csvLayer("", "")+csvLayer("", `<chunk x="1" y="0" width="1" height="1">5</chunk>`)+
		`<objectgroup><object x="-8" y="8"><point/></object></objectgroup>`))
	equal(t, "origin", l.Origin, level.Point{X: -2, Y: -1})
	equal(t, "first", tileRows(l.Layers[0]), "0 1 . . / . . 2 . / . . 3 .")
	equal(t, "empty", l.Layers[1].Filled(), 0)
	equal(t, "last", tileRows(l.Layers[2]), ". . . . / . . . 4 / . . . .")
	equal(t, "object", l.Objects()[0].Center, level.Point{X: 1.5, Y: 1.5})
}

func TestGroupsAreFlattenedInOrder(t *testing.T) {
	l := read(t, "a.tmx", tmx(1, 1, "", `<objectgroup name="a"/><group name="g" visible="0" opacity="0.5" offsetx="8" tintcolor="#ff0000" parallaxx="2">
		<group name="h" offsetx="4">`+csvLayer(`name="b" opacity="0.5" offsety="16" tintcolor="#80ffffff"`, "0")+`</group><imagelayer name="c"/></group>`+csvLayer(`name="d"`, "0")))
	var got []string
	for _, layer := range l.Layers {
		got = append(got, fmt.Sprint(layer.Name, layer.Groups, layer.Hidden, layer.Opacity, layer.Offset, layer.Tint, layer.Parallax))
	}
	equal(t, "layers", got, []string{
		"a[] false 1 {0 0} {255 255 255 255} {1 1}", "b[g h] true 0.25 {0.75 1} {255 0 0 128} {2 1}",
		"c[g] true 0.5 {0.5 0} {255 0 0 255} {2 1}", "d[] false 1 {0 0} {255 255 255 255} {1 1}",
	})
}

func TestObjectsAreInCells(t *testing.T) {
	const centred = `<tileset firstgid="9" tilewidth="16" tileheight="16" objectalignment="center"/>`
	const iso = `orientation="isometric" tilewidth="32"`
	for _, c := range []struct {
		head, object string
		center, size level.Point
	}{
		{"", `x="16" y="32" width="32" height="16">`, level.Point{X: 2, Y: 2.5}, level.Point{X: 2, Y: 1}},
		{"", `x="16" y="32" width="32" height="16" rotation="90">`, level.Point{X: 0.5, Y: 3}, level.Point{X: 2, Y: 1}},
		{"", `x="16" y="32" width="32" height="16"><ellipse/>`, level.Point{X: 2, Y: 2.5}, level.Point{X: 2, Y: 1}},
		{"", `x="16" y="32" width="32" height="16"><capsule/>`, level.Point{X: 2, Y: 2.5}, level.Point{X: 2, Y: 1}},
		{"", `x="16" y="32"><polygon points="0,0 -16,0 0,32"/>`, level.Point{X: 0.5, Y: 3}, level.Point{X: 1, Y: 2}},
		{"", `x="16" y="32" gid="2147483649">`, level.Point{X: 1.5, Y: 1.5}, level.Point{X: 1, Y: 1}},
		{"", `x="16" y="32" gid="1" width="32" height="32" rotation="180">`, level.Point{X: 0, Y: 3}, level.Point{X: 2, Y: 2}},
		{"", `x="16" y="32" gid="9">`, level.Point{X: 1, Y: 2}, level.Point{X: 1, Y: 1}},
		{iso, `x="16" y="32" width="32" height="16">`, level.Point{X: 2, Y: 2.5}, level.Point{X: 2, Y: 1}},
		{iso, `x="48" y="32" gid="1" width="32" height="64">`, level.Point{X: 2.5, Y: 1.5}, level.Point{X: 1, Y: 1}},
	} {
		o := read(t, "a.tmx", tmx(4, 4, c.head, sheet+centred+"<objectgroup><object "+c.object+"</object></objectgroup>")).Objects()[0]
		equal(t, c.head+c.object, []level.Point{o.Center, o.Size}, []level.Point{c.center, c.size})
		equal(t, "cell", o.Cell, c.center.Cell())
	}
}

func TestAnInstanceWinsOverItsTemplateAndItsTile(t *testing.T) {
	l := read(t,
		"maps/a.tmx", tmx(4, 4, "", sheet+`<objectgroup><object id="1" template="..\Parts\ORC.tx" x="0" y="32"/>
			<object id="2" template="../parts/orc.tx" name="" class="boss" width="64" rotation="0" visible="1" x="0" y="32">
			<properties><property name="hp" type="int" value="9"/></properties></object></objectgroup>`),
		"parts/orc.tx", `<template><tileset firstgid="1" source="units.tsj"/><object name="Grok" gid="3" width="32" height="32" rotation="90" visible="0">
			<properties><property name="hp" type="int" value="5"/></properties></object></template>`,
		"parts/units.tsj", `{"name":"units","tilewidth":16,"tileheight":16,"tiles":[{"id":2,"type":"orc","properties":[
			{"name":"hp","type":"int","value":1},{"name":"speed","type":"float","value":0.5}]}]}`)
	var got []string
	for _, o := range l.Objects() {
		got = append(got, fmt.Sprintln(o.Name, o.Class, o.Tile.Tileset, o.Tile.ID, o.Size, o.Rotation, o.Hidden, o.Properties["hp"].Int(), o.Properties["speed"].Float()))
	}
	equal(t, "objects", got, []string{"Grok orc units 2 {2 2} 90 true 5 0.5\n", " boss units 2 {4 2} 0 false 9 0.5\n"})
}

func TestProperties(t *testing.T) {
	for name, content := range map[string]string{
		"a.tmx": tmx(1, 1, "", `<properties><property name="text">two
lines</property><property name="on" type="bool" value="true"/><property name="tint" type="color" value="#80010203"/>
			<property name="none" type="object" value="0"/><property name="list" type="list"><item type="object" value="7"/></property>
			<property name="stats" type="class"><properties><property name="foe" type="object" value="7"/></properties></property>
			</properties><objectgroup><object id="7"/></objectgroup>`),
		"a.tmj": `{"type":"map","width":1,"height":1,"tilewidth":1,"tileheight":1,"properties":[{"name":"text","value":"two\nlines"},
			{"name":"on","type":"bool","value":true},{"name":"tint","type":"color","value":"#80010203"},{"name":"none","type":"object","value":0},
			{"name":"list","type":"list","value":[{"type":"object","value":7}]},{"name":"stats","type":"class","value":{"foe":7}}],
			"layers":[{"type":"objectgroup","objects":[{"id":7}]}]}`,
	} {
		l := read(t, name, content)
		p, seven := l.Properties, l.Objects()[0]
		if p["text"].Text != "two\nlines" || !p["on"].Bool() || p["tint"].Color() != (color.NRGBA{1, 2, 3, 128}) || p["none"].Object() != nil ||
			p["list"].Items[0].Object() != seven || p["stats"].Members["foe"].Object() != seven || p["missing"].Int() != 0 {
			t.Errorf("%s: %+v", name, p)
		}
	}
}

func TestJSONBeforeTiled12(t *testing.T) {
	l := read(t, "a.json", `{"version":1,"orientation":"orthogonal","width":3,"height":1,"tilewidth":8,"tileheight":8,"properties":{"gravity":9},
		"tilesets":[{"firstgid":1,"tiles":{"0":{"type":"wall"}},"tileproperties":{"0":{"x":1},"1":{"cost":"4"}}}],
		"layers":[{"type":"tilelayer","data":[1,2,3]}]}`)
	equal(t, "gravity", l.Properties["gravity"].Int(), 9)
	wantGrid(t, l, nil, "#4.")
}

func TestLargeTilesStandOnTheirCellAndAreFoundFromAfar(t *testing.T) {
	l := read(t, "a.tmx", tmx(1, 4, "", `<tileset firstgid="1" tilewidth="16" tileheight="48"><tileoffset x="4" y="0"/>
		<tile id="0"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="50"/></animation></tile></tileset>`+csvLayer("", "0,0,0,1")))
	found := slices.Collect(l.Layers[0].TilesIn(level.Point{X: 0.5, Y: 1.1}, level.Point{X: 0.6, Y: 1.2}))
	if len(found) != 1 {
		t.Fatalf("found %v", found)
	}
	equal(t, "box", []level.Point{found[0].Corner, found[0].Size}, []level.Point{{X: 0.25, Y: 1}, {X: 1, Y: 3}})
	for ms, id := range map[time.Duration]int{0: 5, 99: 5, 100: 6, 150: 5, -1: 6} {
		equal(t, "frame", found[0].Tile.At(ms*time.Millisecond).ID, id)
	}
}

func TestATilesetBuiltIntoTiledNeedsNoFile(t *testing.T) {
	const tilesets = `<tileset firstgid="1"/><tileset firstgid="5" source=":/automap-tiles.tsx"/>`
	l := read(t, "m/a.tmx", tmx(3, 1, "", tilesets+csvLayer(`name="Walls"`, "0,1,0")+`<objectgroup><object gid="6"/></objectgroup>`))
	wantGrid(t, l, nil, ".#.")
	equal(t, "the object's tileset", l.Objects()[0].Tile.Tileset, "automap-tiles.tsx")
}

func TestAMissingImageMattersOnlyWhenDrawing(t *testing.T) {
	l := read(t, "m/a.tmx", tmx(1, 1, "", `<tileset firstgid="1"><image source="../art/x.png"/></tileset><objectgroup><object gid="1"/></objectgroup>`))
	_, _, err := l.Objects()[0].Tile.Picture()
	wantError(t, err, "m/a.tmx: image art/x.png: file does not exist")
}

func TestSpawnNamesTheObjectThatFailed(t *testing.T) {
	l := read(t, "a.tmx", tmx(4, 4, "", `<objectgroup><object type="orc"/><object type="elf" x="40" y="20"/><object/></objectgroup>`))
	var cells []search.Cell
	err := l.Spawn(func(o *level.Object) error {
		if cells = append(cells, o.Cell); o.Class == "elf" {
			return fmt.Errorf("no such unit")
		}
		return nil
	})
	wantError(t, err, `a.tmx: object "elf" at 2,1: no such unit`)
	equal(t, "calls", len(cells), 2)
}
