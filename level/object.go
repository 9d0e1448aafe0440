package level

import (
	"cmp"
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

// Shape is the form of an object.
type Shape string

// The shapes. Tile objects, texts and LDtk's entities are rectangles.
const (
	Rectangle Shape = "rectangle"
	Ellipse   Shape = "ellipse"
	Capsule   Shape = "capsule"
	Dot       Shape = "point"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
)

// Object is one of Tiled's objects, with its template applied, or one of LDtk's entities.
//
// Its place allows for pivots, alignment, rotation, offsets and the isometric projection.
type Object struct {
	// ID is Tiled's id or LDtk's iid.
	ID   string
	Name string
	// Class is the object's class, or else its tile's. For LDtk it is the entity's identifier.
	Class string
	// Tags are those of an LDtk entity.
	Tags []string
	// Level and Layer hold it. They are nil for a tile's collision shape.
	Level *Level
	Layer *Layer
	// Cell is where it stands, which may be off the map: the cell of its centre, or of its pivot in LDtk.
	Cell  search.Cell
	Shape Shape
	// Center is the middle of its shape, whichever corner the editor counts from.
	Center Point
	// Size is as it was before its Rotation, which is in degrees clockwise.
	Size     Point
	Rotation float64
	// Outline is its shape where it lies, with curves made of short sides.
	// A rectangle runs clockwise from what was its top left corner.
	Outline []Point
	// Tile is its picture, or nil. Flipped, it fills [Object.Frame].
	Tile *Tile
	Flip Flip
	// Opacity is that of its picture, and multiplies the layer's.
	Opacity float64
	// Text is that of a text object.
	Text   string
	Hidden bool
	// Properties include those of its template, its tile and its class.
	Properties Properties

	frame []Point // if that is not the Outline
	sortY float64
}

// Frame returns the corners of a tile object's picture, clockwise from what was its top left.
// They are the Outline, unless LDtk fits the picture to the entity in another way.
func (o *Object) Frame() (corners [4]Point) {
	copy(corners[:], o.Outline)
	copy(corners[:], o.frame)
	return corners
}

// String names the object, for messages.
func (o *Object) String() string {
	return fmt.Sprintf("object %.60q at %d,%d", cmp.Or(o.Name, o.Class, o.ID), o.Cell.X, o.Cell.Y)
}

func boxAt(corner, size Point) []Point {
	return []Point{corner, corner.plus(Point{X: size.X}), corner.plus(size), corner.plus(Point{Y: size.Y})}
}

// outlineOf returns the outline of a shape that fills the box from 0,0 to size.
func outlineOf(shape Shape, size Point) []Point {
	radius := size.scaled(0.5)
	switch shape {
	case Dot:
		return []Point{{}}
	case Capsule:
		radius = Point{min(radius.X, radius.Y), min(radius.X, radius.Y)}
	case Ellipse:
	default:
		return boxAt(Point{}, size)
	}
	const stepsPerCorner = 6
	var outline []Point
	hubs := [...]Point{radius, {size.X - radius.X, radius.Y}, size.minus(radius), {radius.X, size.Y - radius.Y}}
	for corner, hub := range hubs {
		for step := range stepsPerCorner + 1 {
			outline = append(outline, hub.plus(direction(float64(180+90*corner+90*step/stepsPerCorner)).times(radius)))
		}
	}
	return outline
}
