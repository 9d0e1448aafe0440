package level

import (
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

// Link makes a link from each object that matches to every object that one of
// its properties refers to, or to an LDtk point. The links are copies of like,
// with their ends filled in. Each leads one way, so a pair of teleporters refer to each other.
//
// It passes over an object whose property is missing or empty, and a reference
// to another level. A reference to nothing, or an end off the map, is an error.
func (m Match) Link(property string, like search.Link) Rule {
	return Rule{layer: m.Layer, link: func(g *search.Grid, o *Object) error {
		value, _ := o.Properties.find(property)
		if !m.holds(o.thing()) {
			return nil
		}
		for _, end := range append([]Value{value}, value.Items...) {
			link := like
			switch to := end.Object(); {
			case to != nil && to.Level == o.Level:
				link.From, link.To = o.Cell, to.Cell
			case end.Point != Point{}:
				link.From, link.To = o.Cell, end.Point.Cell()
			case to == nil && end.Text != "" && end.Text != "0":
				return fmt.Errorf("its property %q is %.40q, which refers to no object", property, end.Text)
			default:
				continue
			}
			if err := g.SetLink(link); err != nil {
				return err
			}
		}
		return nil
	}}
}
