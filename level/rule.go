package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

// Match picks tiles, IntGrid values and objects, on hidden layers too. All the
// fields that are set must hold. Names match in any case.
//
// A property may also come from a class, a terrain, a tileset, a layer or a group.
type Match struct {
	// Layer is the name or class of a layer, or the name of a group that holds it.
	Layer string
	// Class is a tile's or object's class or one of its tags, or the name of an IntGrid value.
	Class string
	// Name is a Layer, a Class, an object's name or a Property, for a name that someone typed.
	Name string
	// Property is the name of a property that is true, or "name=value", where the value may be a range such as 3-9.
	// What lacks it takes that of its terrain, its tileset or its layer. "tileset", "value" and "tile" are built in.
	// The last is an id, perhaps after a tileset's name, as in "tile=cave:8-11".
	Property string
	// Value is an IntGrid value.
	Value int
	// Shapes picks the cells under tiles' collision shapes, in place of the tiles' own cells.
	Shapes bool
}

// Rule says what some cells are, or how they are linked. Make one with a method of [Match].
type Rule struct {
	layer  string // must exist
	name   string // if it matches nothing, that gets a warning
	shapes bool
	// judge returns what a thing makes of its cells.
	judge func(thing) (ruling, error)
	// link adds the links of an object, in place of judging it.
	link func(*search.Grid, *Object) error
	// apply does the work of a rule that is made of others.
	apply func(*painter) error
}

// verdict is a terrain from 0 to 255, or one of these.
type verdict int16

const (
	noVerdict verdict = -1 - iota
	wall
	open      // at the cost that it has
	unchanged // but the ruling's warning is given
)

// ruling is a verdict with its reason, and perhaps a warning.
type ruling struct {
	verdict
	why, warning string
}

var noRuling = ruling{verdict: noVerdict}

// thing is a tile, an IntGrid value or an object, as a rule sees it.
type thing struct {
	layer       *Layer
	name, class string
	tags        []string
	properties  Properties
	value       int
	tile        *Tile
	object      *Object
}

func (o *Object) thing() thing {
	return thing{layer: o.Layer, name: o.Name, class: o.Class, tags: o.Tags, properties: o.Properties, tile: o.Tile, object: o}
}

func (l *Layer) tileThing(t *Tile) thing {
	return thing{layer: l, class: t.Class, tags: t.Tags, properties: t.Properties, tile: t}
}

func (l *Layer) valueThing(value int) thing {
	t := thing{layer: l, class: l.ValueNames[value], value: value}
	if group := l.valueGroups[value]; group != "" {
		t.tags = []string{group}
	}
	return t
}

// classes returns its class, and then the wider ones that it belongs to.
func (t thing) classes() []string {
	all := append([]string{t.class}, t.tags...)
	if t.hasNumberedTile() {
		all = append(all, t.tile.set.class)
	}
	return all
}

// hasNumberedTile is false for LDtk's entities, whose pictures are any part of a sheet.
func (t thing) hasNumberedTile() bool { return t.tile != nil && t.tile.set != nil }

func (t thing) inherited() Properties {
	if t.tile == nil {
		return nil
	}
	return t.tile.inherited
}

func (t thing) property(name string) (Value, bool) {
	for _, properties := range [...]Properties{t.properties, t.inherited(), t.layer.Properties} {
		if value, found := properties.find(name); found {
			return value, true
		}
	}
	switch {
	case name == "tile" && t.hasNumberedTile():
		return Value{Text: strconv.Itoa(t.tile.ID)}, true
	case name == "tileset" && t.tile != nil:
		return Value{Text: t.tile.Tileset}, true
	case name == "value" && t.value != 0:
		return Value{Text: strconv.Itoa(t.value)}, true
	}
	return Value{}, false
}

// Wall makes walls of the cells that match.
func (m Match) Wall() Rule { return m.always(wall) }

// Open takes the walls off the cells that match, and leaves their costs.
func (m Match) Open() Rule { return m.always(open) }

// Terrain opens the cells that match, and gives them a byte: their cost, or their terrain for movement classes.
func (m Match) Terrain(terrain uint8) Rule { return m.always(verdict(terrain)) }

func (m Match) always(v verdict) Rule { return m.rule(func(thing) (verdict, error) { return v, nil }) }

// OnlyWalkable makes a wall of every cell that none of the matches picks, empty cells too. It opens no wall.
func OnlyWalkable(matches ...Match) Rule {
	return Rule{apply: func(p *painter) error {
		picked, err := p.level.newPainter()
		var names []string
		for _, m := range matches {
			if err != nil {
				break
			}
			err, names = picked.paint(m.Wall()), append(names, m.describe())
		}
		if err != nil {
			return err
		}
		p.warnings = append(p.warnings, picked.warnings...)
		outside := p.mark(nil, ruling{verdict: wall, why: "all but " + strings.Join(names, " and ")})
		for y := range p.level.Height {
			for x := range p.level.Width {
				if !picked.grid.Blocked(x, y) {
					p.set(x, y, outside)
				}
			}
		}
		return nil
	}}
}

// TerrainFrom is [Match.Terrain] with the byte that a property holds. It passes over whatever lacks the property.
func (m Match) TerrainFrom(property string) Rule {
	return m.rule(func(t thing) (verdict, error) {
		value, found := t.property(property)
		if !found {
			return noVerdict, nil
		}
		n, isNumber := value.number()
		if !isNumber || n != float64(floor(n)) || n < 0 || n > 255 {
			return noVerdict, fmt.Errorf("the property %q is %.40q, but must be a whole number from 0 to 255", property, value.Text)
		}
		return verdict(n), nil
	})
}

func (m Match) rule(judge func(thing) (verdict, error)) Rule {
	why := m.describe()
	return Rule{layer: m.Layer, name: m.Name, shapes: m.Shapes, judge: func(t thing) (ruling, error) {
		if !m.holds(t) {
			return noRuling, nil
		}
		v, err := judge(t)
		return ruling{verdict: v, why: why}, err
	}}
}

const collisionShapes = "collision shapes"

func (m Match) describe() string {
	var parts []string
	for _, field := range [...][2]string{{"the name", m.Name}, {"layer", m.Layer}, {"class", m.Class}, {"property", m.Property}} {
		if field[1] != "" {
			parts = append(parts, fmt.Sprintf("%s %.60q", field[0], field[1]))
		}
	}
	if m.Value != 0 {
		parts = append(parts, fmt.Sprint("value ", m.Value))
	}
	if m.Shapes {
		parts = append(parts, collisionShapes)
	}
	return cmp.Or(strings.Join(parts, ", "), "everything")
}

func (m Match) holds(t thing) bool {
	return (m.Value == 0 || m.Value == t.value) &&
		(m.Class == "" || t.isA(m.Class)) &&
		(m.Property == "" || t.has(m.Property)) &&
		(m.Name == "" || t.isA(m.Name) || t.layer.isCalled(m.Name) || strings.EqualFold(t.name, m.Name) || t.has(m.Name))
}

func (t thing) has(property string) bool {
	name, want, hasWant := strings.Cut(property, "=")
	value, found := t.property(name)
	if !hasWant || !found {
		return value.Bool()
	}
	if i := strings.LastIndexByte(want, ':'); name == "tile" && i >= 0 && t.tile != nil && strings.EqualFold(want[:i], t.tile.Tileset) {
		want = want[i+1:]
	}
	lowText, highText, _ := strings.Cut(want, "-")
	low, isLow := Value{Text: lowText}.number()
	high, isHigh := Value{Text: highText}.number()
	n, isNumber := value.number()
	return strings.EqualFold(value.Text, want) || isLow && isHigh && isNumber && low <= n && n <= high
}

func (l *Layer) names() []string {
	return slices.Concat([]string{l.Name, l.Class}, l.Groups, l.groupClasses)
}

func (l *Layer) isCalled(name string) bool { return containsFold(l.names(), name) }

func (t thing) isA(class string) bool { return containsFold(t.classes(), class) }

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (r Rule) covers(l *Layer) bool { return r.layer == "" || l.isCalled(r.layer) }

// ErrNoWalls says that the default rule found no walls.
var ErrNoWalls = errors.New("no walls found")

// Grid returns the level as a bounded grid, of hexes if it is Hexagonal. Cells start open at cost 1. The
// rules apply in order, each from the bottom layer up, and the last word stands:
// so a rule for bridges goes after the one for water. A rule that names a layer
// which the level lacks is an error.
//
// With no rules it goes by [DefaultRule]. If that finds no walls, the grid comes
// with an error that wraps [ErrNoWalls] and lists the layers.
//
// A shape takes the cells that it reaches more than an eighth into. A line or a thinner shape takes every cell
// that it crosses, but a line along cell borders takes none, and becomes a thin wall. On hexes a shape takes those
// whose centres it covers, and a line those along it.
//
// A tile layer's offset counts to the nearest cell. Isometric maps ignore offsets, and there a tile with shapes
// takes its own cell. Where LDtk's layers differ in grid size, the level has the size of most IntGrid layers, or
// the finer one in a tie.
func (l *Level) Grid(rules ...Rule) (*search.Grid, error) {
	g, report, err := l.Explain(rules...)
	if err == nil && len(rules) == 0 && report.NoWalls {
		err = l.noWalls()
	}
	return g, err
}

func (l *Level) noWalls() error {
	return fmt.Errorf("%s: %w, so every cell is open: the layers are %s", l.file, ErrNoWalls, l.layerNames())
}
