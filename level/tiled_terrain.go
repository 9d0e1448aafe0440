package level

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// terrain is one of the colours that Tiled marks on the corners and edges of tiles.
type terrain struct {
	tags       []string
	properties Properties
}

func (r *reader) tagTerrains(set *tileset, source *tiledTileset) error {
	tooOld := false
	for _, wang := range source.WangSets {
		shared, err := r.classProperties(wang.Class, &wang.tiledProperties)
		terrains, terrainErr := r.terrains(wang.Colors, shared)
		if err = cmp.Or(err, terrainErr); err != nil {
			return err
		}
		for _, tile := range wang.Tiles {
			// Edges and corners take turns. Before Tiled 1.5 they were one hexadecimal number, which is left out.
			tooOld = tooOld || strings.HasPrefix(tile.Text, "0x")
			var marks [8]int
			copy(marks[:], tile.Colors)
			parseMarks(marks[:], tile.Text, 0)
			places := 4
			if wang.Type == "mixed" || marks[0]|marks[2]|marks[4]|marks[6] != 0 && marks[1]|marks[3]|marks[5]|marks[7] != 0 {
				places = 8
			}
			if err := r.tag(set.tile(tile.ID), terrains, marks[:], places); err != nil {
				return err
			}
		}
	}
	if tooOld {
		_ = r.goWithout(fmt.Errorf("tileset %.60q: its terrain sets are not read: save it with Tiled 1.5 or later", source.Name))
	}
	terrains, err := r.terrains(source.Terrains, nil) // the older form counts from 0
	for i := 0; i < len(source.Tiles) && err == nil; i++ {
		tile := &source.Tiles[i]
		var marks [4]int
		for corner, mark := range tile.Terrain {
			marks[corner] = or(mark, -1) + 1
		}
		parseMarks(marks[:], tile.TerrainText, 1)
		err = r.tag(set.tile(tile.ID), terrains, marks[:], len(marks))
	}
	return err
}

func parseMarks(marks []int, list string, added int) {
	for i, text := range strings.SplitN(list, ",", len(marks)) {
		if mark, err := strconv.Atoi(text); err == nil {
			marks[i] = mark + added
		}
	}
}

func (r *reader) terrains(sources []tiledTerrain, shared Properties) (all []terrain, err error) {
	for _, source := range sources {
		t := terrain{tags: slices.DeleteFunc([]string{source.Name, source.Class}, func(name string) bool { return name == "" })}
		if t.properties, err = r.classProperties(source.Class, &source.tiledProperties); err != nil {
			return nil, err
		}
		if t.properties, err = r.merge(shared, t.properties); err != nil {
			return nil, err
		}
		all = append(all, t)
	}
	return all, nil
}

// tag gives a tile the terrains, counted from 1, that hold at least half of its places.
func (r *reader) tag(t *Tile, terrains []terrain, marks []int, places int) error {
	counts := map[int]int{}
	for _, mark := range marks {
		if counts[mark]++; mark < 1 || mark > len(terrains) || counts[mark] != places/2 {
			continue
		}
		held := terrains[mark-1]
		if err := r.spend(weightOf(held.properties)+weightOf(t.inherited), propertyCost); err != nil {
			return err
		}
		t.Tags, t.inherited = append(t.Tags, held.tags...), merged(t.inherited, held.properties)
	}
	return nil
}
