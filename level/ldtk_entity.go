package level

import (
	"fmt"
	"image"
)

func (d *ldtkReader) fillEntities(layer *Layer, source *ldtkLayer) (err error) {
	cell := layer.level.cellSize()
	for _, entity := range source.Entities {
		size := pointOf(int(entity.Width), int(entity.Height)).over(cell)
		pivot := pointOf(int(entity.Position[0]), int(entity.Position[1])).over(cell).plus(layer.Offset)
		corner := pivot.minus(Point{entity.Pivot[0], entity.Pivot[1]}.times(size))
		def := d.entities[entity.DefUID]
		o := &Object{
			ID: entity.IID, Class: entity.Class, Tags: entity.Tags, Level: layer.level, Layer: layer,
			Shape: Rectangle, Size: size, Center: corner.plus(size.scaled(0.5)), Outline: boxAt(corner, size), Opacity: or(def.Opacity, 1),
		}
		if o.Tags == nil { // old files have them only in the definition
			o.Tags = def.Tags
		}
		o.Cell = o.Center.Cell()
		if entity.Cell != nil {
			o.Cell = layer.middleOf(pointOf(int(entity.Cell[0]), int(entity.Cell[1]))).Cell()
		}
		if t := entity.Tile; t != nil && d.sets[t.Tileset] != nil && t.W > 0 && t.H > 0 {
			tile := d.sets[t.Tileset].model
			tile.Width, tile.Height = int(t.W), int(t.H)
			tile.part = image.Rect(0, 0, tile.Width, tile.Height).Add(image.Pt(int(t.X), int(t.Y)))
			o.Tile = &tile
			o.fitPicture(def.Fit, Point{entity.Pivot[0], entity.Pivot[1]})
		}
		if o.Properties, err = d.fields(entity.Fields, layer); err != nil {
			return fmt.Errorf("%v: %w", o, err)
		}
		layer.Objects = append(layer.Objects, o)
		d.register(o)
	}
	return nil
}

// fitPicture scales and crops an entity's tile by one of LDtk's render modes. The pivots of the two stay together.
func (o *Object) fitPicture(mode string, pivot Point) {
	cell, tile := o.Level.cellSize(), o.Tile
	room, scale := o.Size.times(cell), 1.0
	switch ratio := room.over(tile.size()); mode {
	case "FitInside":
		scale = min(ratio.X, ratio.Y)
	case "Cover":
		scale = max(ratio.X, ratio.Y)
	case "FullSizeCropped", "FullSizeUncropped":
	default:
		o.Level.leaveUndrawn((mode == "Repeat" || mode == "NineSlice") && ratio != Point{1, 1}, "the repeats and nine slices of entities")
		return
	}
	if (mode == "Cover" || mode == "FullSizeCropped") && scale > 0 {
		width, height := min(tile.Width, max(floor(room.X/scale+0.5), 1)), min(tile.Height, max(floor(room.Y/scale+0.5), 1))
		skipped := tile.size().minus(pointOf(width, height)).times(pivot).Cell()
		tile.Width, tile.Height, tile.part = width, height, image.Rect(0, 0, width, height).Add(tile.part.Min).Add(image.Point(skipped))
	}
	size := tile.size().scaled(scale).over(cell)
	o.frame = boxAt(o.Outline[0].plus(o.Size.minus(size).times(pivot)), size)
}

// middleOf returns the middle of one of the layer's own cells.
func (l *Layer) middleOf(cell Point) Point {
	return cell.plus(Point{0.5, 0.5}).scaled(l.Scale).plus(l.Offset)
}

// fields converts the fields of something on a layer, in whose cells its points count. A null field is left out.
func (d *ldtkReader) fields(sources []ldtkField, layer *Layer) (Properties, error) {
	all := Properties{}
	for _, field := range sources {
		var loose any
		if err := d.decodeLoose(field.Value, &loose); err != nil {
			return nil, err
		}
		if loose != nil {
			all[field.Name] = d.value(loose, layer)
		}
	}
	return all, nil
}

func (d *ldtkReader) value(loose any, layer *Layer) (v Value) {
	switch loose := loose.(type) {
	case []any:
		for _, item := range loose {
			v.Items = append(v.Items, d.value(item, layer))
		}
	case map[string]any:
		v.Members = Properties{}
		for name, member := range loose {
			v.Members[name] = d.value(member, layer)
		}
		if iid := v.Members["entityIid"].Text; iid != "" {
			v.Text, v.target = iid, d.slot(iid)
		} else if x, isPoint := v.Members["cx"]; isPoint {
			v.Point = layer.middleOf(Point{x.Float(), v.Members["cy"].Float()})
		}
	default:
		v.Text = textOf(loose)
	}
	return v
}
