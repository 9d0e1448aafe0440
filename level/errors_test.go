package level_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/level"
)

var parts = []string{
	"loop.tsx", `<tileset source="loop.tsx"/>`, "a.tx", `<template><object template="b.tx"/></template>`, "b.tx", `<template><object template="a.tx"/></template>`,
	"ring.tsx", `<tileset><tile><objectgroup><object template="ring.tx"/></objectgroup></tile></tileset>`,
	"ring.tx", `<template><tileset firstgid="1" source="ring.tsx"/><object gid="1"/></template>`,
	"loop.ldtkl", `{"externalRelPath":"loop.ldtkl"}`, "w/two.ldtkl", external, "ground.tsx", ground,
	"room.tmx", tmx(1, 1, "", ""), "p.tiled-project", `{"propertyTypes":[{"name":"Rock","members":[{"name":"solid","value":true}]}]}`,
}

func readBeside(content string) (*level.File, error) {
	return level.Read(files(append([]string{"a", content}, parts...)...), "a")
}

func packed(compression, data string) string {
	return fmt.Sprintf(`<layer name="L"><data encoding="base64" compression="%s">%s</data></layer>`, compression, data)
}

var broken = map[string]string{
	"":                           "the file is empty",
	"hello":                      "not a Tiled map or an LDtk project",
	`{"name":"x"}`:               "not a Tiled map or an LDtk project",
	`{"uniqueIdentifer":"x"}`:    "simplified export",
	"<\x00m\x00":                 "not text",
	"<map>\n<layer>":             "line 2: the file is cut off",
	"<map>\n\n</layer>":          "line 3: bad XML",
	"{\n\"type\":\"map\",":       "line 2: the file is cut off",
	"{\n\"type\" 1}":             "line 2: bad JSON",
	`{"type":"map","width":"9"}`: `"width" cannot be this string`,
	`<map width="wide"/>`:        `line 1: "wide" is not a value`,
	tmx(1, 1, `orientation="hexagonal" hexsidelength="17"`, ""): "a hexsidelength of 17 does not fit a tile of 16x16",
	tmx(1, 1, `orientation="hexagonal" staggeraxis="z"`, ""):    `unknown staggeraxis "z"`,
	tmx(1, 1, `orientation="hexagonal" staggerindex="1"`, ""):   `unknown staggerindex "1"`,
	tmx(1, 1, `orientation="staggered"`, ""):                    "staggered maps are not supported",
	tmx(1, 1, `tilewidth="0"`, ""):                              "tilewidth and tileheight are 0 and 16",
	tmx(0, 9000, "", ""):                                        "0x9000 cells, but each side must be from 1 to 8192",

	tmx(2, 1, "", sheet+csvLayer(`name="L"`, "1")):            `layer "L": the data has 1 cells, but the size calls for 2`,
	tmx(2, 1, "", sheet+csvLayer("", "1,1,1")):                "more than the 2 cells",
	tmx(2, 1, "", sheet+csvLayer("", "1,,1")):                 `has ",1" after 1 cells`,
	tmx(2, 1, "", sheet+csvLayer("", "1,4294967296")):         "too large for a cell",
	tmx(2, 1, "", csvLayer("", "0,5")):                        "cell 1,0: tile 5 is in no tileset",
	tmx(2, 1, "", packed("", "!")):                            "not base64",
	tmx(2, 1, "", packed("zlib", pack("gzip", 0, 0))):         "the zlib data is damaged",
	tmx(2, 1, "", packed("lzma", "")):                         `unknown compression "lzma"`,
	tmx(2, 1, "", packed("zstd", pack("zstd", 0))):            "the data has 1 cells",
	tmx(1, 1, "", `<tileset source="gone.tsx"/>`):             "tileset gone.tsx: file does not exist",
	tmx(1, 1, "", `<tileset source="../up.tsx"/>`):            "tileset ../up.tsx: it lies outside the folder",
	tmx(1, 1, "", `<tileset source="C:\art\t.tsx"/>`):         "tileset C:/art/t.tsx: ",
	tmx(1, 1, "", `<tileset source="a.tx"/>`):                 "not a Tiled tileset",
	tmx(1, 1, "", `<tileset source="w"/>`):                    "not a plain file",
	tmx(1, 1, "", `<tileset source="loop.tsx"/>`):             "in a loop",
	tmx(1, 1, "", `<tileset source="ring.tsx"/>`):             "in a loop",
	tmx(1, 1, "", objects(`<object template="a.tx"/>`)):       "template a.tx: template b.tx: template a.tx: the files refer to each other in a loop",
	tmx(1, 1, "", objects(`<object id="4" x="NaN"/>`)):        "object 4: its position or size is out of range",
	`{"defs":{},"levels":[{"externalRelPath":"loop.ldtkl"}]}`: "in a loop",
	`{"defs":{},"levels":[{"externalRelPath":"gone.ldtkl"}]}`: "file gone.ldtkl: file does not exist",
	`{"defs":{}}`: "has no levels",
}

func objects(list string) string { return `<objectgroup name="walls">` + list + `</objectgroup>` }

func TestABrokenFileGetsItsNameAndTheCause(t *testing.T) {
	for content, want := range broken {
		_, err := readBeside(content)
		if wantError(t, err, want); err != nil && !strings.HasPrefix(err.Error(), "a: ") {
			t.Errorf("no name in %v", err)
		}
	}
}

func TestBombsTakeLittleMemory(t *testing.T) {
	zeros := make([]uint32, 8<<20)
	const farApart = `<chunk x="0" y="0" width="1" height="1">0</chunk><chunk x="2000000000" y="0" width="1" height="1">0</chunk>`
	const bigIntGrid = `{"__type":"IntGrid","__gridSize":1,"__cWid":90000,"__cHei":90000}`
	for content, want := range map[string]string{
		tmx(2, 2, "", packed("gzip", pack("gzip", zeros...))):                                                      "more than the 4 cells",
		tmx(2, 2, "", packed("zlib", pack("zlib", zeros...))):                                                      "more than the 4 cells",
		tmx(2, 2, "", packed("zstd", pack("zstd", zeros...))):                                                      "more than the 4 cells",
		tmx(8192, 8192, "", strings.Repeat(packed("zlib", ""), 9)):                                                 "too large",
		tmx(1, 1, "", csvLayer(`width="4000000000" height="4000000000"`, "0")):                                     "each side must be",
		tmx(1, 1, `infinite="1"`, csvLayer("", farApart)):                                                          "2000000001x1 cells",
		tmx(1, 1, "", strings.Repeat("<group>", 100_000)):                                                          "nested more than 200 deep",
		`{"layers":` + strings.Repeat(`[{"layers":`, 100_000):                                                      "nested more than 200 deep",
		`<map ` + strings.Repeat(`a="" `, 1<<20) + "/>":                                                            "too large",
		`{"type":"map","tilewidth":1,"tileheight":1,"properties":{"data":[` + strings.Repeat("0,", 2<<20) + "0]}}": "too large",
		`{"layers":[` + strings.Repeat("0,", 2<<20) + "0]}":                                                        "too large",
		`{"pxWid":1,"pxHei":1,"layerInstances":[` + bigIntGrid + `]}`:                                              "each side must be",
		`<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><map class="&b;"/>`:                          "bad XML",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readBeside(content)
		runtime.ReadMemStats(&after)
		wantError(t, err, want)
		if used := after.TotalAlloc - before.TotalAlloc; used > 24<<20 {
			t.Errorf("%.80s took %d MiB", content, used>>20)
		}
	}
}

// FuzzLevel holds the readers to this: one line that names the file, or levels that can be used.
func FuzzLevel(f *testing.F) {
	for content := range broken {
		f.Add(content)
	}
	f.Add(project)
	f.Add(`{"type":"world","maps":[{"fileName":"room.tmx","x":9}],"patterns":[{"regexp":"(r)o(o)m"}]}`)
	f.Add(tmx(3, 3, `class="Rock"`, objects(`<object type="Rock" name="player"/><object><polyline points="0,16 16,16 16,48 40,30"/></object>`)))
	f.Add(tmx(2, 1, "", `<tileset firstgid="1" source="ground.tsx"/>`+csvLayer(`name="walls"`, "9,5")+packed("zstd", pack("zstd", 1, 2))+
		objects(`<object gid="9" rotation="30"/><object width="9" height="9"><ellipse/></object><object><polygon points="0,0 9,1 3,30"/></object>`)))
	f.Add(`{"type":"map","infinite":true,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tiles":[{"id":0,"properties":[{"name":"a","value":[{}]}]}]}],
		"layers":[{"type":"tilelayer","chunks":[{"x":-1,"width":1,"height":1,"data":[1]}]},{"type":"objectgroup","objects":[{"polyline":[{"x":1}]}]}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		file, err := readBeside(content)
		if err != nil {
			wantError(t, err, "a: ")
			return
		}
		for _, l := range file.Levels {
			if l.Width*l.Height > 1<<16 {
				continue
			}
			if g, err := l.Grid(); g == nil {
				wantError(t, err, "a: ")
			} else if _, err := l.LeftOpen(g); err != nil {
				wantError(t, err, "a: ")
			}
			for _, layer := range l.Layers {
				for p := range layer.TilesIn(level.Point{}, level.Point{X: 9, Y: 9}) {
					_, _, _ = p.Tile.At(1).Picture()
				}
			}
		}
	})
}
