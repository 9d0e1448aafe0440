package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"
)

// tiledReader builds the level of one Tiled map.
type tiledReader struct {
	*reader
	doc     *tiledMap
	level   *Level
	palette *palette
	sources []*tiledLayer // of each of the level's layers
	corner  Point         // where the editor has the level's top left corner
}

var white = color.NRGBA{255, 255, 255, 255}

func (r *reader) tiledLevel(name string, doc *tiledMap) (_ *Level, err error) {
	l := &Level{
		Name: strings.TrimSuffix(path.Base(name), path.Ext(name)), Class: doc.Class, file: name,
		Orientation: cmp.Or(Orientation(doc.Orientation), Orthogonal), Background: parseColor(doc.Background),
		CellWidth: doc.TileWidth, CellHeight: doc.TileHeight,
	}
	switch l.Orientation {
	case Orthogonal, Isometric, Oblique, Hexagonal:
	case "staggered":
		return nil, errors.New("staggered maps are not supported, as their cells are neither a square grid nor hexes")
	default:
		return nil, fmt.Errorf("unknown orientation %.40q", l.Orientation)
	}
	if l.CellWidth < 1 || l.CellHeight < 1 {
		return nil, fmt.Errorf("tilewidth and tileheight are %d and %d, but must be above 0", l.CellWidth, l.CellHeight)
	}
	t := tiledReader{reader: r, doc: doc, level: l}
	if l.Orientation == Hexagonal {
		if err := t.measureHexes(); err != nil {
			return nil, err
		}
	}
	if l.Properties, err = r.classProperties(doc.Class, &doc.tiledProperties); err != nil {
		return nil, err
	}
	if err := t.flatten(doc.Layers, Layer{Opacity: 1, Tint: white, Parallax: Point{1, 1}}); err != nil {
		return nil, err
	}
	if err := t.measure(); err != nil {
		return nil, err
	}
	if t.palette, err = r.newPalette(name, doc.Tilesets); err != nil {
		return nil, err
	}
	for i, layer := range l.Layers {
		if err := t.fill(layer, t.sources[i]); err != nil {
			return nil, inLayer(layer.Name, err)
		}
	}
	t.findOverhang()
	t.palette.low, t.palette.high = nil, nil
	t.noteUndrawn()
	return l, nil
}

func inLayer(name string, err error) error { return fmt.Errorf("layer %.60q: %w", name, err) }

var tiledKinds = map[string]Kind{
	"layer": TileLayer, "tilelayer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": groupKind,
}

const groupKind Kind = "group"

// flatten adds the layers of a group to the level, still empty, with all that they inherit.
func (t *tiledReader) flatten(sources []tiledLayer, group Layer) error {
	for i := range sources {
		source := &sources[i]
		kind := tiledKinds[source.XMLName.Local+source.Type]
		if kind == "" {
			continue
		}
		if source.XMLData != nil {
			source.tiledData = source.XMLData.tiledData
		}
		properties, err := t.classProperties(source.Class, &source.tiledProperties)
		if err == nil {
			properties, err = t.merge(group.Properties, properties)
		}
		if err != nil {
			return inLayer(source.Name, err)
		}
		layer := Layer{
			Name: source.Name, Class: source.Class, Kind: kind, Groups: group.Groups, Properties: properties, Scale: 1,
			Hidden:   group.Hidden || !or(source.Visible, true),
			Opacity:  group.Opacity * or(source.Opacity, 1),
			Tint:     tinted(group.Tint, source.Tint),
			Offset:   group.Offset.plus(Point{source.OffsetX, source.OffsetY}.over(t.level.cellSize())),
			Parallax: group.Parallax.times(Point{or(source.ParallaxX, 1), or(source.ParallaxY, 1)}),
			level:    t.level, groupClasses: group.groupClasses, imageScale: Point{1, 1}, repeatX: source.RepeatX, repeatY: source.RepeatY,
			leftward: strings.HasPrefix(t.doc.RenderOrder, "left"), upward: strings.HasSuffix(t.doc.RenderOrder, "up"),
		}
		switch mode := Blend(source.Mode); mode {
		case Add, Multiply, Screen:
			layer.Blend = mode
		default:
			t.level.leaveUndrawn(mode != Normal && mode != "normal", "blend modes other than add, multiply and screen")
		}
		if kind != groupKind {
			t.level.Layers, t.sources = append(t.level.Layers, &layer), append(t.sources, source)
			continue
		}
		layer.Groups = append(slices.Clip(group.Groups), source.Name)
		layer.groupClasses = append(slices.Clip(group.groupClasses), source.Class)
		if err := cmp.Or(t.spend(len(layer.Groups), pointCost), t.flatten(source.Layers, layer)); err != nil {
			return err
		}
	}
	return nil
}

func tinted(c color.NRGBA, tint string) color.NRGBA {
	if tint == "" {
		return c
	}
	by := parseColor(tint)
	mix := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	return color.NRGBA{mix(c.R, by.R), mix(c.G, by.G), mix(c.B, by.B), mix(c.A, by.A)}
}

// measure finds the size of the level and of each layer, and pays for all their cells before any is decoded.
func (t *tiledReader) measure() error {
	var extent image.Rectangle
	chunked := false
	for i, layer := range t.level.Layers {
		source := t.sources[i]
		if layer.Kind != TileLayer {
			continue
		}
		if len(source.Chunks) > 0 {
			chunked = true
		} else if !t.doc.Infinite || !source.isEmpty() {
			width, height := cmp.Or(source.Width, t.doc.Width), cmp.Or(source.Height, t.doc.Height)
			source.Chunks = []tiledChunk{{Width: width, Height: height, tiledData: source.tiledData}}
		}
		if err := t.measureLayer(layer, source.Chunks); err != nil {
			return inLayer(layer.Name, err)
		}
		extent = extent.Union(layer.area)
	}
	if !chunked {
		extent = image.Rectangle{Max: image.Pt(t.doc.Width, t.doc.Height)}
	}
	t.level.Width, t.level.Height = extent.Dx(), extent.Dy()
	t.moveOrigin(extent.Min)
	for _, layer := range t.level.Layers {
		layer.Width, layer.Height, layer.area = extent.Dx(), extent.Dy(), layer.area.Sub(extent.Min)
	}
	return checkSize(extent.Dx(), extent.Dy())
}

func (t *tiledReader) measureLayer(layer *Layer, chunks []tiledChunk) error {
	decoded := 0 // more than the area, if chunks overlap
	for _, chunk := range chunks {
		if err := checkSize(chunk.Width, chunk.Height); err != nil {
			return err
		}
		layer.area = layer.area.Union(chunk.area())
		decoded += chunk.Width * chunk.Height
	}
	if len(chunks) == 0 {
		return nil
	}
	return cmp.Or(checkSize(layer.area.Dx(), layer.area.Dy()), t.spend(max(decoded, layer.area.Dx()*layer.area.Dy()), cellCost))
}

func (c *tiledChunk) area() image.Rectangle {
	return image.Rect(0, 0, c.Width, c.Height).Add(image.Pt(int(c.X), int(c.Y)))
}

func (t *tiledReader) fill(layer *Layer, source *tiledLayer) error {
	switch layer.Kind {
	case TileLayer:
		return t.fillCells(layer, source)
	case ObjectLayer:
		return t.fillObjects(layer, source)
	}
	if picture := source.image(); picture.Source != "" {
		layer.Image = &Tile{Width: int(picture.Width), Height: int(picture.Height), sheet: t.sheet(t.level.file, picture.Source, picture.ColorKey)}
	}
	if source.OffsetX == 0 && source.OffsetY == 0 {
		layer.Offset = layer.Offset.plus(Point{source.X, source.Y}.over(t.level.cellSize()))
	}
	layer.Offset = layer.Offset.minus(t.corner)
	t.level.leaveUndrawn(bool(source.image().Embedded), embeddedImages)
	return nil
}

func (t *tiledReader) fillCells(layer *Layer, source *tiledLayer) error {
	layer.palette, layer.cells = t.palette, make([]uint32, layer.area.Dx()*layer.area.Dy())
	unpacker := unpacker{encoding: source.Encoding, compression: source.Compression}
	defer unpacker.close()
	origin := image.Point(t.level.Origin.Cell())
	var scratch []uint32
	for i := range source.Chunks {
		chunk := &source.Chunks[i]
		area, cells := chunk.area().Sub(origin), layer.cells
		if area != layer.area {
			scratch = slices.Grow(scratch[:0], chunk.Width*chunk.Height)[:chunk.Width*chunk.Height]
			cells = scratch
		}
		if err := unpacker.unpack(cells, &chunk.tiledData); err != nil {
			return err
		}
		if bad, err := t.palette.index(cells); err != nil {
			return fmt.Errorf("cell %d,%d: %w", int(chunk.X)+bad%chunk.Width, int(chunk.Y)+bad/chunk.Width, err)
		}
		for y := 0; y < chunk.Height && area != layer.area; y++ {
			start, _ := layer.index(area.Min.X, area.Min.Y+y)
			copy(layer.cells[start:], cells[y*chunk.Width:][:chunk.Width])
		}
	}
	return nil
}

func (t *tiledReader) findOverhang() {
	overhang, measure := 0.0, Layer{level: t.level}
	for _, tile := range t.palette.tiles[1:] {
		for _, flip := range [...]Flip{0, SwapXY} {
			p := measure.place(tile, flip)
			beyond := p.Corner.plus(p.Size).minus(t.level.cellBox())
			overhang = max(overhang, -p.Corner.X, -p.Corner.Y, beyond.X, beyond.Y)
			if t.level.Orientation == Hexagonal { // it may be turned
				overhang = max(overhang, p.Size.length()+p.Corner.length())
			}
		}
	}
	for _, layer := range t.level.Layers {
		layer.overhang = overhang
	}
}

const embeddedImages = "images inside a file"

func (t *tiledReader) noteUndrawn() {
	l := t.level
	l.leaveUndrawn(l.Orientation == Isometric || l.Orientation == Oblique, "the art of isometric and oblique maps")
	l.leaveUndrawn(slices.ContainsFunc(t.palette.owners, func(o owner) bool { return o.embedded }), embeddedImages)
	for _, layer := range l.Layers {
		l.leaveUndrawn(!layer.Hidden && layer.Parallax != Point{1, 1}, "parallax")
		l.leaveUndrawn(!layer.Hidden && slices.ContainsFunc(layer.Objects, func(o *Object) bool { return o.Text != "" }), "text objects")
	}
}
