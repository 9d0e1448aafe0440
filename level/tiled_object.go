package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// template is an object as Tiled gives it, before it has a place. An instance starts as a copy of its template.
type template struct {
	name, class, text string
	shape             Shape
	size              Point // pixels
	points            []Point
	rotation, opacity float64
	hidden            bool
	tile              *Tile
	flip              Flip
	properties        Properties
}

func (t *tiledReader) fillObjects(layer *Layer, source *tiledLayer) error {
	view := projection{unit: t.level.cellSize(), shift: layer.Offset.minus(t.corner)}
	if t.level.Orientation == Isometric {
		view.isometric, view.shift = true, Point{}.minus(t.level.Origin)
	}
	layer.SortByY = source.DrawOrder != "index"
	for i := range source.Objects {
		o, err := t.object(t.level.file, &source.Objects[i], t.palette, view)
		if err != nil {
			return err
		}
		o.Level, o.Layer, o.Cell = t.level, layer, t.level.CellAt(o.Center)
		layer.Objects = append(layer.Objects, o)
		t.register(o)
	}
	return nil
}

func (r *reader) object(from string, source *tiledObject, tiles *palette, view projection) (*Object, error) {
	t, err := r.applyTemplate(from, source, tiles)
	if err != nil {
		return nil, fmt.Errorf("object %d: %w", source.ID, err)
	}
	o := &Object{
		ID: strconv.Itoa(source.ID), Name: t.name, Class: t.class, Shape: t.shape, Rotation: t.rotation,
		Tile: t.tile, Flip: t.flip, Text: t.text, Hidden: t.hidden, Properties: t.properties, Opacity: t.opacity, sortY: source.Y,
	}
	if t.tile != nil {
		t.size = Point{cmp.Or(t.size.X, float64(t.tile.Width)), cmp.Or(t.size.Y, float64(t.tile.Height))}
		o.Class = cmp.Or(o.Class, t.tile.Class)
		if o.Properties, err = r.merge(t.tile.own, o.Properties); err != nil {
			return nil, err
		}
	}
	if o.Properties, err = r.withDefaults(o.Class, o.Properties); err != nil {
		return nil, err
	}
	view.lay(o, Point{source.X, source.Y}, t)
	for _, p := range o.Outline {
		if !(math.Abs(p.X) < far && math.Abs(p.Y) < far) {
			return nil, fmt.Errorf("object %d: its position or size is out of range", source.ID)
		}
	}
	return o, r.spend(len(o.Outline), pointCost/2)
}

func (r *reader) merge(under, over Properties) (Properties, error) {
	if err := r.spend(weightOf(under), propertyCost); err != nil {
		return nil, err
	}
	return merged(under, over), nil
}

func weightOf(p Properties) int {
	n := len(p)
	for _, value := range p {
		n += weightOf(value.Members)
	}
	return n
}

// applyTemplate lays what an object says over what its template says.
func (r *reader) applyTemplate(from string, source *tiledObject, tiles *palette) (t template, err error) {
	t.shape, t.opacity = Rectangle, 1
	if source.Template != "" {
		if t, err = r.template(beside(from, source.Template)); err != nil {
			return t, err
		}
	}
	t.name, t.class = or(source.Name, t.name), cmp.Or(source.Class, source.Type, t.class)
	t.size = Point{or(source.Width, t.size.X), or(source.Height, t.size.Y)}
	t.rotation, t.hidden = or(source.Rotation, t.rotation), !or(source.Visible, !t.hidden)
	t.opacity = or(source.Opacity, t.opacity)
	switch {
	case source.GID&gidMask != 0:
		t.shape, t.flip = Rectangle, flipOf(source.GID)
		t.tile, err = tiles.tile(source.GID)
	case source.Polygon != nil:
		t.shape = Polygon
		t.points, err = source.Polygon.parse(&r.budget)
	case source.Polyline != nil:
		t.shape = Polyline
		t.points, err = source.Polyline.parse(&r.budget)
	case source.Text != nil:
		t.text = source.Text.Text
	case bool(source.Ellipse):
		t.shape = Ellipse
	case bool(source.Capsule):
		t.shape = Capsule
	case bool(source.Point):
		t.shape = Dot
	}
	own, propertyErr := r.properties(&source.tiledProperties)
	if err = cmp.Or(err, propertyErr); err == nil {
		t.properties, err = r.merge(t.properties, own)
	}
	return t, err
}

func (r *reader) template(name string) (template, error) {
	var doc tiledTemplate
	if r.templates[name] != nil {
		return *r.templates[name], nil
	}
	var t template
	err := r.follow("template", name, &doc, func(found string) (err error) {
		if doc.Object == nil {
			return errors.New("not a Tiled template")
		}
		tiles := &palette{} // its gid counts from its own tileset, whatever the map calls that
		if doc.Tileset != nil {
			if tiles, err = r.newPalette(found, []tiledTileset{*doc.Tileset}); err != nil {
				return err
			}
		}
		t, err = r.applyTemplate(found, doc.Object, tiles)
		return err
	})
	if err == nil { // a world goes on to its next map
		r.templates[name] = &t
	}
	return t, err
}

func (p *tiledPoints) parse(b *budget) ([]Point, error) {
	if err := b.spend(strings.Count(p.Text, ","), pointCost); err != nil {
		return nil, err
	}
	points := p.points
	for pair := range strings.FieldsSeq(p.Text) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, xErr := strconv.ParseFloat(xText, 64)
		y, yErr := strconv.ParseFloat(yText, 64)
		if xErr != nil || yErr != nil {
			return nil, fmt.Errorf("the point %.40q is not X,Y", pair)
		}
		points = append(points, Point{x, y})
	}
	if len(points) == 0 {
		return []Point{{}}, nil
	}
	return points, nil
}

// projection takes Tiled's pixels to cells.
type projection struct {
	unit      Point // the pixels of a cell on screen
	shift     Point
	isometric bool
}

// cells converts an object's own coordinates. On an isometric map both count in a tile's height.
func (v projection) cells(p Point) Point {
	if v.isometric {
		return p.over(Point{v.unit.Y, v.unit.Y})
	}
	return p.over(v.unit)
}

func (v projection) toScreen(p Point) Point {
	if v.isometric {
		p = Point{p.X - p.Y, p.X + p.Y}.scaled(0.5)
	}
	return p.times(v.unit)
}

func (v projection) fromScreen(p Point) Point {
	if p = p.over(v.unit); v.isometric {
		return Point{p.Y + p.X, p.Y - p.X}
	}
	return p
}

// lay gives an object its outline, centre and size. It turns about its position, as seen on screen.
func (v projection) lay(o *Object, position Point, t template) {
	var outline []Point
	switch {
	case t.shape == Polygon || t.shape == Polyline:
		outline = slices.Clone(t.points)
	case t.tile == nil || t.shape != Rectangle:
		outline = outlineOf(t.shape, t.size)
	default:
		outline = v.tileOutline(t.tile, t.size)
	}
	for i, p := range outline {
		outline[i] = v.cells(p)
	}
	turn := direction(t.rotation)
	place := func(p Point) Point {
		if t.rotation != 0 {
			p = v.fromScreen(v.toScreen(p).turned(turn))
		}
		return p.plus(v.cells(position)).plus(v.shift)
	}
	low, high := bounds(outline)
	o.Size, o.Center = high.minus(low), place(middle(outline))
	for i, p := range outline {
		outline[i] = place(p)
	}
	o.Outline, o.Cell = outline, o.Center.Cell()
}

// tileOutline returns the ground that a tile object covers, in the object's own coordinates.
func (v projection) tileOutline(tile *Tile, room Point) []Point {
	size, offset := tile.fitted(room)
	corner := offset.plus(room.minus(size).scaled(0.5)).minus(anchorOf(tile.anchor, v.isometric).times(room))
	if v.isometric {
		// The picture stands upright on a diamond as wide as itself.
		foot := v.fromScreen(corner.plus(size.times(Point{0.5, 1}))).scaled(v.unit.Y)
		side := size.X * v.unit.Y / v.unit.X
		size = Point{side, side}
		corner = foot.minus(size)
	}
	return boxAt(corner, size)
}

// anchorOf returns the point of a picture, from 0,0 to 1,1, that a tile object's position names.
func anchorOf(alignment string, isometric bool) Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if isometric {
			alignment = "bottom"
		}
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return 1
		default:
			return 0.5
		}
	}
	return Point{along("left", "right"), along("top", "bottom")}
}
