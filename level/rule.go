package level

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

// Match picks tiles, IntGrid values and objects, on hidden layers too. All the
// fields that are set must hold. Names match in any case.
type Match struct {
	// Layer is the name or class of a layer, or the name of a group that holds it.
	Layer string
	// Class is a tile's or object's class or one of its tags, or the name of an IntGrid value.
	Class string
	// Name is a Layer or a Class, for a name that someone typed.
	Name string
	// Property is the name of a property that is true, or "name=value". A layer's
	// property stands for everything on it that lacks its own.
	Property string
	// Value is an IntGrid value.
	Value int
	// Shapes picks the cells under tiles' collision shapes, in place of the tiles' own cells.
	Shapes bool
}

// Rule says what some cells are, or how they are linked. Make one with a method of [Match].
type Rule struct {
	layer  string // must exist
	shapes bool
	// judge returns what a thing makes of its cells.
	judge func(thing) (verdict, error)
	// link adds the links of an object, in place of judging it.
	link func(*search.Grid, *Object) error
}

// verdict is a terrain from 0 to 255, or one of these.
type verdict int16

const (
	noVerdict verdict = -1
	wall      verdict = -2
)

// thing is a tile, an IntGrid value or an object, as a rule sees it.
type thing struct {
	layer      *Layer
	class      string
	tags       []string
	properties Properties
	value      int
}

func (o *Object) thing() thing {
	return thing{layer: o.Layer, class: o.Class, tags: o.Tags, properties: o.Properties}
}

func (t thing) property(name string) (Value, bool) {
	if value, found := t.properties.find(name); found {
		return value, true
	}
	return t.layer.Properties.find(name)
}

// Wall makes walls of the cells that match.
func (m Match) Wall() Rule { return m.rule(func(thing) (verdict, error) { return wall, nil }) }

// Terrain opens the cells that match, and gives them a byte: their cost, or their terrain for movement classes.
func (m Match) Terrain(terrain uint8) Rule {
	return m.rule(func(thing) (verdict, error) { return verdict(terrain), nil })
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
	return Rule{layer: m.Layer, shapes: m.Shapes, judge: func(t thing) (verdict, error) {
		if !m.holds(t) {
			return noVerdict, nil
		}
		return judge(t)
	}}
}

func (m Match) holds(t thing) bool {
	switch {
	case m.Value != 0 && m.Value != t.value,
		m.Class != "" && !t.isA(m.Class),
		m.Name != "" && !t.isA(m.Name) && !t.layer.isCalled(m.Name):
		return false
	case m.Property == "":
		return true
	}
	name, want, hasWant := strings.Cut(m.Property, "=")
	value, found := t.property(name)
	if hasWant {
		return found && strings.EqualFold(value.Text, want)
	}
	return value.Bool()
}

func (l *Layer) names() []string { return append([]string{l.Name, l.Class}, l.Groups...) }

func (l *Layer) isCalled(name string) bool { return containsFold(l.names(), name) }

func (t thing) isA(class string) bool {
	return strings.EqualFold(t.class, class) || containsFold(t.tags, class)
}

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
// With no rules it goes by the names that people usually give to walls, by
// collision shapes, and by the property "cost"; docs/levels.md has the list. If
// that finds no walls, the grid comes with an error that wraps [ErrNoWalls] and
// lists the layers.
func (l *Level) Grid(rules ...Rule) (*search.Grid, error) {
	guessing := len(rules) == 0
	if guessing {
		rules = defaultRules()
	}
	g, err := search.NewGrid(l.Width, l.Height, search.Bounded)
	if err != nil {
		return nil, err
	}
	if err := g.SetLayout(l.hexes.Layout); err != nil {
		return nil, err
	}
	p := painter{grid: g, level: l, skewed: l.Orientation == Isometric || l.Orientation == Hexagonal, work: maxWork}
	for _, p.rule = range rules {
		if p.rule.judge == nil && p.rule.link == nil {
			return nil, errors.New("a rule is empty: make it with a method of level.Match")
		}
		if p.rule.layer != "" && !slices.ContainsFunc(l.Layers, p.rule.covers) {
			return nil, fmt.Errorf("%s: there is no layer %q: the layers are %s", l.file, p.rule.layer, l.layerNames())
		}
		for _, layer := range l.Layers {
			if err := p.paintLayer(layer); err != nil {
				return nil, fmt.Errorf("%s: %w", l.file, inLayer(layer.Name, err))
			}
		}
	}
	if guessing && g.OpenCells() == l.Width*l.Height {
		return g, l.noWalls()
	}
	return g, nil
}

func (l *Level) noWalls() error {
	return fmt.Errorf("%s: %w, so every cell is open: the layers are %s", l.file, ErrNoWalls, l.layerNames())
}
