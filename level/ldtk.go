package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ldtkReader builds the levels of one LDtk project.
type ldtkReader struct {
	*reader
	file     string
	project  string // the file that paths start from
	gridSize int    // for a level with no layers
	models   map[int]Layer
	sets     map[int]*tileset
	entities map[int]ldtkEntityDef
	only     bool // of the project's levels, just the one in file is wanted
}

func (r *reader) ldtkLevels(name string, doc *ldtkProject) (levels []*Level, err error) {
	d := ldtkReader{reader: r, file: name, project: name, models: map[int]Layer{}, sets: map[int]*tileset{}, entities: map[int]ldtkEntityDef{}}
	if doc.Defs == nil {
		if doc, err = d.findProject(doc); err != nil {
			return nil, err
		}
	}
	d.gridSize = cmp.Or(max(doc.GridSize, 0), 16)
	if err := d.define(doc.Defs); err != nil {
		return nil, err
	}
	levels, err = d.world("", doc.Layout, doc.Levels)
	for _, world := range doc.Worlds {
		more, worldErr := d.world(world.Name, world.Layout, world.Levels)
		levels, err = append(levels, more...), cmp.Or(err, worldErr)
	}
	if err == nil && len(levels) == 0 {
		err = errors.New("the project has no levels")
	}
	return levels, err
}

// findProject returns the project of a level that was opened by itself, with that level inside it. LDtk keeps
// the project in the folder above. If none lists the level, it makes up one with no definitions.
func (d *ldtkReader) findProject(alone *ldtkProject) (*ldtkProject, error) {
	folders := d.above(d.file)
	for _, dir := range folders[:min(len(folders), 2)] {
		names := d.list(dir, ".ldtk")
		if i := slices.IndexFunc(names, func(name string) bool { return d.whole(name) == path.Dir(d.whole(d.file))+".ldtk" }); i > 0 {
			names[0], names[i] = names[i], names[0]
		}
		for _, d.project = range names {
			var doc ldtkProject
			if err := d.goWithout(d.follow("project", d.project, &doc, func(string) error { return nil })); err != nil {
				return nil, err
			}
			lists := [][]ldtkLevel{doc.Levels}
			for _, world := range doc.Worlds {
				lists = append(lists, world.Levels)
			}
			for _, list := range lists {
				if i := slices.IndexFunc(list, d.isWanted); i >= 0 && doc.Defs != nil {
					alone.ExternalPath = list[i].ExternalPath
					list[i], d.only = alone.ldtkLevel, true
					return &doc, nil
				}
			}
		}
	}
	d.project = path.Join(path.Dir(d.file), "..", "project")
	d.unread = append(d.unread, "its .ldtk project was not found, so its IntGrid values and tiles have no names")
	return &ldtkProject{Defs: &ldtkDefs{}, GridSize: alone.GridSize, Levels: []ldtkLevel{alone.ldtkLevel}}, nil
}

func (d *ldtkReader) isWanted(source ldtkLevel) bool {
	return source.ExternalPath != "" && strings.EqualFold(d.whole(beside(d.project, source.ExternalPath)), d.whole(d.file))
}

// setting finds the likes of solid=true and "cost": 3 in a tile's custom data, which is free text.
var setting = regexp.MustCompile(`(\w+)"?[ \t]*[:=][ \t]*"?([\w.-]+)`)

func (d *ldtkReader) define(defs *ldtkDefs) error {
	for _, def := range defs.Entities {
		d.entities[def.UID] = def
	}
	for _, def := range defs.Layers {
		model := Layer{Parallax: Point{1 - def.ParallaxX, 1 - def.ParallaxY}, ValueNames: map[int]string{}, valueGroups: map[int]string{}}
		model.pivot = Point{def.PivotX, def.PivotY}
		groups := map[int]string{}
		for _, group := range def.Groups {
			groups[group.UID] = group.Name
		}
		for i, value := range def.Values {
			model.ValueNames[cmp.Or(value.Value, i+1)] = value.Name // the oldest files do not number them
			model.valueGroups[cmp.Or(value.Value, i+1)] = groups[value.Group]
		}
		d.models[def.UID] = model
	}
	for _, def := range defs.Tilesets {
		set := d.newTileset(def)
		for _, tag := range def.Tags {
			for _, id := range tag.Tiles {
				set.tile(id).Tags = append(set.tile(id).Tags, tag.Name)
			}
		}
		for _, custom := range def.CustomData {
			const mostSettings = 64
			properties := Properties{}
			for _, pair := range setting.FindAllStringSubmatch(custom.Data, mostSettings) {
				properties[pair[1]] = Value{Text: pair[2]}
			}
			properties["data"] = Value{Text: custom.Data}
			set.tile(custom.Tile).Properties = properties
			if err := d.spend(len(properties), propertyCost); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *ldtkReader) newTileset(def ldtkTileset) *tileset {
	size := max(int(def.TileSize), 1)
	d.sets[def.UID] = &tileset{tiles: map[int]*Tile{}, model: Tile{Tileset: def.Name, Width: size, Height: size, sheet: d.sheet(d.project, def.Path, "")}}
	return d.sets[def.UID]
}

func (d *ldtkReader) world(name, layout string, sources []ldtkLevel) (levels []*Level, err error) {
	var next image.Point // in a linear layout, each level follows the one before
	for i := range sources {
		source := &sources[i]
		corner := next
		switch layout {
		case "LinearHorizontal":
			next.X += int(source.PixelWidth)
		case "LinearVertical":
			next.Y += int(source.PixelHeight)
		default:
			corner = image.Pt(source.WorldX, source.WorldY)
		}
		if d.only && !d.isWanted(*source) {
			continue
		}
		l, err := d.inlineOrExternal(source)
		if err != nil {
			return nil, fmt.Errorf("level %.60q: %w", source.Identifier, err)
		}
		l.World, l.Origin = name, pointOf(corner.X, corner.Y).over(l.cellSize())
		levels = append(levels, l)
	}
	return levels, nil
}

func (d *ldtkReader) inlineOrExternal(source *ldtkLevel) (l *Level, err error) {
	switch {
	case source.LayerInstances != nil:
		return d.level(source)
	case source.ExternalPath == "":
		return nil, errors.New("it has no layerInstances, and names no file that holds them")
	}
	var external ldtkLevel
	err = d.follow("file", beside(d.project, source.ExternalPath), &external, func(string) (err error) {
		l, err = d.inlineOrExternal(&external)
		return err
	})
	return l, err
}

func (d *ldtkReader) level(source *ldtkLevel) (_ *Level, err error) {
	size := cmp.Or(commonestGridSize(source.LayerInstances), d.gridSize)
	l := &Level{
		Name: source.Identifier, Orientation: Orthogonal, Background: parseColor(source.BgColor), file: d.file,
		Width: cellsIn(source.PixelWidth, size), Height: cellsIn(source.PixelHeight, size), CellWidth: size, CellHeight: size,
	}
	if err := checkSize(l.Width, l.Height); err != nil {
		return nil, err
	}
	if l.Properties, err = d.fields(source.Fields, &Layer{Scale: 1}); err != nil {
		return nil, err
	}
	if source.BgPath != "" && source.BgPlace != nil {
		l.Layers = append(l.Layers, d.background(l, source))
	}
	for i := range slices.Backward(source.LayerInstances) {
		layer, err := d.layer(l, &source.LayerInstances[i])
		if err != nil {
			return nil, inLayer(source.LayerInstances[i].Name, err)
		}
		l.Layers = append(l.Layers, layer)
		l.leaveUndrawn(!layer.Hidden && layer.Parallax != Point{1, 1}, "parallax")
		l.leaveUndrawn(len(layer.stamps) > 0 && strings.HasPrefix(path.Ext(source.LayerInstances[i].TilesetPath), ".ase"), "Aseprite images")
	}
	return l, nil
}

// background makes a layer of a level's background picture.
func (d *ldtkReader) background(l *Level, source *ldtkLevel) *Layer {
	place, repeats := source.BgPlace, source.BgMode == "Repeat"
	tile := &Tile{Width: floor(place.Crop[2]), Height: floor(place.Crop[3]), sheet: d.sheet(d.project, source.BgPath, "")}
	if !repeats {
		tile.part = image.Rect(0, 0, tile.Width, tile.Height).Add(image.Pt(floor(place.Crop[0]), floor(place.Crop[1])))
	}
	return &Layer{
		Name: "Background image", Kind: ImageLayer, Opacity: 1, Tint: white, Parallax: Point{1, 1}, Scale: 1, Width: l.Width, Height: l.Height,
		Image: tile, Offset: Point{place.Corner[0], place.Corner[1]}.over(l.cellSize()),
		level: l, imageScale: Point{place.Scale[0], place.Scale[1]}, repeatX: repeats, repeatY: repeats,
	}
}

func cellsIn(pixels int32, size int) int { return (int(pixels)-1)/size + min(max(int(pixels), 0), 1) }

// commonestGridSize goes by the IntGrid layers, which hold the walls, or by all if there are none.
func commonestGridSize(layers []ldtkLayer) (best int) {
	hasIntGrid := slices.ContainsFunc(layers, func(l ldtkLayer) bool { return l.Type == "IntGrid" })
	votes := map[int]int{}
	for _, l := range layers {
		if l.Type == "IntGrid" || !hasIntGrid {
			votes[int(l.GridSize)]++
		}
	}
	most := 0
	for _, size := range slices.Sorted(maps.Keys(votes)) {
		if votes[size] > most {
			best, most = size, votes[size]
		}
	}
	return best
}

func (d *ldtkReader) layer(l *Level, source *ldtkLayer) (*Layer, error) {
	if source.GridSize == 0 {
		return nil, errors.New("its __gridSize must be above 0")
	}
	if err := checkSize(source.Width, source.Height); err != nil {
		return nil, err
	}
	layer, defined := d.models[source.DefUID]
	if !defined {
		layer.Parallax = Point{1, 1}
	}
	layer.Name, layer.Kind, layer.level, layer.automatic = source.Name, TileLayer, l, source.Type == "AutoLayer"
	layer.Hidden, layer.Opacity, layer.Tint = !or(source.Visible, true), or(source.Opacity, 1), white
	layer.Width, layer.Height, layer.area = source.Width, source.Height, image.Rect(0, 0, source.Width, source.Height)
	layer.Scale, layer.Offset = float64(source.GridSize)/float64(l.CellWidth), Point{source.OffsetX, source.OffsetY}.over(l.cellSize())
	switch source.Type {
	case "Entities":
		layer.Kind = ObjectLayer
		return &layer, d.fillEntities(&layer, source)
	case "IntGrid":
		layer.Kind = IntGridLayer
		if err := d.fillValues(&layer, source); err != nil {
			return nil, err
		}
	}
	return &layer, d.fillStamps(&layer, source)
}

func (d *ldtkReader) fillValues(layer *Layer, source *ldtkLayer) error {
	if err := d.spend(layer.Width*layer.Height, cellCost); err != nil {
		return err
	}
	layer.values = make([]uint32, layer.Width*layer.Height)
	if source.Values != nil {
		return parseNumbers(layer.values, source.Values)
	}
	for _, pair := range source.OldValues {
		if pair.Index < 0 || pair.Index >= len(layer.values) {
			return fmt.Errorf("coordId %d is outside the layer", pair.Index)
		}
		layer.values[pair.Index] = pair.Value + 1
	}
	return nil
}

// fillStamps sorts the layer's tiles by cell, and keeps their order within each.
func (d *ldtkReader) fillStamps(layer *Layer, source *ldtkLayer) error {
	tiles := source.GridTiles
	if len(tiles) == 0 {
		tiles = source.AutoTiles
	}
	if len(tiles) == 0 {
		return nil
	}
	if err := d.spend(layer.Width*layer.Height, cellCost); err != nil {
		return err
	}
	set := d.sets[source.TilesetUID]
	if set == nil {
		set = d.newTileset(ldtkTileset{UID: source.TilesetUID, Path: source.TilesetPath, TileSize: source.GridSize})
	}
	size := int(source.GridSize)
	cellOf := func(t *ldtkTile) (x, y int) {
		return min(max(int(t.Position[0])/size, 0), layer.Width-1), min(max(int(t.Position[1])/size, 0), layer.Height-1)
	}
	first, stray := make([]int32, layer.Width*layer.Height+2), 0
	for i := range tiles {
		x, y := cellOf(&tiles[i])
		first[y*layer.Width+x+2]++
		dx, dy := int(tiles[i].Position[0])-x*size, int(tiles[i].Position[1])-y*size
		stray = max(stray, -dx, -dy, max(dx, dy)+set.model.Width-size)
	}
	if layer.pivot != (Point{}) {
		stray += max(set.model.Width-size, 0)
	}
	for i := 1; i < len(first); i++ {
		first[i] += first[i-1]
	}
	layer.stamps = make([]stamp, len(tiles))
	for i := range tiles {
		t := &tiles[i]
		tile := set.tile(int(t.ID))
		if tile.part.Empty() {
			if err := d.spend(1, itemCost); err != nil {
				return err
			}
			tile.part = image.Rect(0, 0, tile.Width, tile.Height).Add(image.Pt(int(t.Source[0]), int(t.Source[1])))
		}
		x, y := cellOf(t)
		next := &first[y*layer.Width+x+1] // it moves from the cell's start to its end, which is the next cell's start
		layer.stamps[*next] = stamp{tile, t.Position[0], t.Position[1], int32(i), or(t.Opacity, 1), Flip(t.Flip&1)*FlipX | Flip(t.Flip>>1&1)*FlipY}
		*next++
	}
	layer.firstStamp, layer.overhang = first[:len(first)-1], float64(stray)/float64(layer.level.CellWidth)
	return nil
}
