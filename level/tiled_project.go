package level

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
)

// classes are those of the nearest .tiled-project above the file. It is looked for when a class is first met.
type classes struct {
	members  map[string][]classMember
	defaults map[string]Properties
	depth    int
	err      error // the first that stops the reading
}

type classMember struct {
	Name  string          `json:"name"`
	Type  string          `json:"type"`
	Class string          `json:"propertyType"`
	Value json.RawMessage `json:"value"`
}

func (r *reader) readProject() error {
	r.classes.members, r.classes.defaults = map[string][]classMember{}, map[string]Properties{}
	for _, dir := range r.above(r.reading[0]) {
		names := r.list(dir, ".tiled-project")
		if len(names) == 0 {
			continue
		}
		var doc struct {
			Types []struct {
				Name    string        `json:"name"`
				Members []classMember `json:"members"`
			} `json:"propertyTypes"`
			OldTypes string `json:"objectTypesFile"`
		}
		if len(names) > 1 {
			r.unread = append(r.unread, fmt.Sprintf("of the projects %s, only the first was read", quoted(names)))
		}
		return r.goWithout(r.follow("project", names[0], &doc, func(string) error {
			for _, class := range doc.Types {
				r.classes.members[class.Name] = class.Members
			}
			if doc.OldTypes != "" {
				return errors.New("its object types file is not read: save the project with Tiled 1.9 or later")
			}
			return nil
		}))
	}
	return nil
}

func (r *reader) defaultsOf(class string) Properties {
	c := &r.classes
	if class == "" || c.err != nil {
		return nil
	}
	if c.members == nil {
		c.err = r.readProject()
	}
	if all, known := c.defaults[class]; known || len(c.members[class]) == 0 || c.depth == maxNesting {
		return all
	}
	all := Properties{}
	c.defaults[class] = nil // so a class that holds itself ends there
	c.depth++
	for _, member := range c.members[class] {
		var loose any
		c.err = cmp.Or(c.err, r.decodeLoose(member.Value, &loose))
		all[member.Name] = r.filledIn(member.Class, r.jsonValue(member.Type, loose))
	}
	c.depth--
	c.defaults[class] = all
	return all
}

// withDefaults lays some properties over those of a class.
func (r *reader) withDefaults(class string, own Properties) (Properties, error) {
	all, err := r.merge(r.defaultsOf(class), own)
	r.classes.err = cmp.Or(r.classes.err, err)
	return all, r.classes.err
}

func (r *reader) classProperties(class string, source *tiledProperties) (Properties, error) {
	own, err := r.properties(source)
	if err != nil {
		return nil, err
	}
	return r.withDefaults(class, own)
}

// filledIn gives a value of a class the members that it leaves at their defaults.
func (r *reader) filledIn(class string, v Value) Value {
	if v.Members != nil {
		v.Members, _ = r.withDefaults(class, v.Members) // r.classes keeps the error
	}
	return v
}

// tiledWorld places maps by name, and by patterns whose two groups are a column and a row.
type tiledWorld struct {
	Maps     []worldMap `json:"maps"`
	Patterns []struct {
		Regexp                   string
		MultiplierX, MultiplierY float64
		OffsetX, OffsetY         float64
	} `json:"patterns"`
}

type worldMap struct {
	Name string  `json:"fileName"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// mapCost pays for finding a map of a world, and for its palette.
const mapCost = smallGIDs * cellCost

// worldLevels goes without the maps that cannot be read, as long as one can.
func (r *reader) worldLevels(name string, world *tiledWorld) (levels []*Level, err error) {
	if err := r.matchPatterns(name, world); err != nil {
		return nil, err
	}
	if err := r.spend(len(world.Maps), mapCost); err != nil {
		return nil, err
	}
	var first error
	for _, m := range world.Maps {
		var doc document
		r.objects = map[string]**Object{} // each map numbers its own
		err := r.follow("map", beside(name, m.Name), &doc, func(found string) error {
			if !doc.isTiledMap() {
				return errors.New("not a Tiled map")
			}
			l, err := r.tiledLevel(found, &doc.tiledMap)
			if err == nil {
				l.World, l.Origin = path.Base(path.Dir(found)), l.Origin.plus(Point{m.X, m.Y}.over(l.cellSize()))
				levels = append(levels, l)
			}
			return err
		})
		if first = cmp.Or(first, err); r.goWithout(err) != nil {
			return nil, err
		}
	}
	if len(levels) == 0 {
		return nil, cmp.Or(first, errors.New("the world has no maps"))
	}
	return levels, nil
}

func (r *reader) matchPatterns(name string, world *tiledWorld) error {
	const longest = 200
	for _, p := range world.Patterns {
		files := r.list(path.Dir(name), "")
		if err := r.spend(1, 8*mapCost+len(files)*itemCost); err != nil {
			return err
		}
		pattern, err := regexp.Compile(p.Regexp[:min(len(p.Regexp), longest)])
		if err != nil || len(p.Regexp) > longest || pattern.NumSubexp() != 2 {
			return fmt.Errorf("the pattern %.60q is not a short regular expression with two groups", p.Regexp)
		}
		for _, file := range files {
			if found := pattern.FindStringSubmatch(path.Base(file)); found != nil {
				column, _ := strconv.Atoi(found[1]) // Tiled too takes anything else as 0
				row, _ := strconv.Atoi(found[2])
				at := pointOf(column, row).times(Point{p.MultiplierX, p.MultiplierY}).plus(Point{p.OffsetX, p.OffsetY})
				world.Maps = append(world.Maps, worldMap{path.Base(file), at.X, at.Y})
			}
		}
	}
	return nil
}
