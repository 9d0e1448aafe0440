package level

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

// File is a Tiled map, which holds one level, a Tiled world, or an LDtk project.
type File struct {
	// Levels are in the file's order, world by world. There is at least one.
	Levels []*Level

	name string
}

// Level returns the level with a name, in any case, or the first for "".
// Where worlds share a name, "World/Level" tells them apart.
func (f *File) Level(name string) (*Level, error) {
	var names []string
	for _, l := range f.Levels {
		if name == "" || strings.EqualFold(name, l.Name) || strings.EqualFold(name, l.World+"/"+l.Name) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return nil, fmt.Errorf("%s: there is no level %q: the levels are %s", f.name, name, quoted(names))
}

// Orientation says how an editor shows a level. Its cells are a square grid unless it is Hexagonal.
type Orientation string

// The orientations that load. Staggered isometric maps are refused.
const (
	Orthogonal Orientation = "orthogonal"
	Isometric  Orientation = "isometric"
	Oblique    Orientation = "oblique"
	Hexagonal  Orientation = "hexagonal"
)

// Level is one map: a stack of layers over a grid of cells.
type Level struct {
	// Name is LDtk's identifier, or a Tiled map's file name without its extension.
	Name string
	// World is the name of its world, in an LDtk project that has several. In a Tiled world it is the map's folder.
	World string
	// Class is the class of a Tiled map.
	Class       string
	Orientation Orientation
	// Width and Height are in cells.
	Width, Height int
	// CellWidth and CellHeight are in pixels. Where LDtk's layers differ, a cell
	// has the size that most IntGrid layers have, and the finer one in a tie.
	CellWidth, CellHeight int
	// Origin is where the editor has this level's top left corner: among the
	// chunks of an infinite Tiled map, or in a world.
	Origin Point
	// Background is transparent if the level has none.
	Background color.NRGBA
	Properties Properties
	// Layers run from the bottom to the top, with groups flattened.
	Layers []*Layer
	// Unread has a line for each file that belongs with the level but could not be used, such as its project.
	Unread []string
	// Undrawn names what the level uses that its pictures leave out, such as parallax.
	Undrawn []string

	file  string
	hexes search.Tiling // of a hexagonal level
}

// Layer returns the lowest layer with a name, in any case, or nil.
func (l *Level) Layer(name string) *Layer {
	for _, layer := range l.Layers {
		if strings.EqualFold(layer.Name, name) {
			return layer
		}
	}
	return nil
}

// Objects returns the objects of every layer, hidden ones too, from the bottom layer up.
func (l *Level) Objects() []*Object {
	var all []*Object
	for _, layer := range l.Layers {
		all = append(all, layer.Objects...)
	}
	return all
}

// Spawn calls a function, which usually makes an entity, for each of
// [Level.Objects]. It stops at an error, and adds which object caused it.
func (l *Level) Spawn(spawn func(*Object) error) error {
	for _, o := range l.Objects() {
		if err := spawn(o); err != nil {
			return fmt.Errorf("%s: %v: %w", l.file, o, err)
		}
	}
	return nil
}

func (l *Level) leaveUndrawn(used bool, what string) {
	if used && !slices.Contains(l.Undrawn, what) {
		l.Undrawn = append(l.Undrawn, what)
	}
}

func (l *Level) layerNames() string {
	var names []string
	for _, layer := range l.Layers {
		names = append(names, layer.Name)
	}
	return quoted(names)
}

// quoted lists names for a message of one line.
func quoted(names []string) string {
	const shown = 30
	if len(names) == 0 {
		return "none"
	}
	var list []string
	for _, name := range names[:min(len(names), shown)] {
		list = append(list, fmt.Sprintf("%.60q", name))
	}
	if len(names) > shown {
		list = append(list, fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(list, ", ")
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > search.MaxSide || height > search.MaxSide {
		return fmt.Errorf("the size is %dx%d cells, but each side must be from 1 to %d", width, height, search.MaxSide)
	}
	return nil
}
