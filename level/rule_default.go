package level

import (
	"regexp"
	"slices"
	"strings"
)

var (
	wallWords = strings.Fields("wall walls collision collisions collider colliders collide collides collidable " +
		"solid solids blocked blocking obstacle obstacles impassable unwalkable")
	// A name with one of these is about walls without being one, as in "Wall_shadows".
	sceneryWords = strings.Fields("no non not bg background shadow shadows top tops deco decor decoration decorations")
	// These stay open in an IntGrid whose name alone makes it one of walls.
	openWords = strings.Fields("ladder ladders stairs floor")

	word        = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	capitalized = regexp.MustCompile(`[A-Z][a-z]`)
)

func hasWord(name string, words []string) bool {
	spaced := capitalized.ReplaceAllString(name[:min(len(name), 100)], " $0")
	return slices.ContainsFunc(word.FindAllString(spaced, -1), func(w string) bool {
		return slices.Contains(words, strings.ToLower(w))
	})
}

// UsualCosts is the part of the default rule that gives costs: the property "cost" of a
// tile or of its layer. It leaves objects alone, and any value that is no byte, as those are often prices.
func UsualCosts() Rule {
	strict := Match{}.TerrainFrom("cost")
	return Rule{judge: func(t thing) (verdict, error) {
		if t.layer.Kind == ObjectLayer {
			return noVerdict, nil
		}
		v, _ := strict.judge(t) // it gives no verdict with an error
		return v, nil
	}}
}

func defaultRules() []Rule {
	g := guess{names: map[string]bool{}, layers: map[*Layer]bool{}}
	walls := Rule{judge: func(t thing) (verdict, error) {
		if g.isWall(t) {
			return wall, nil
		}
		return noVerdict, nil
	}}
	return []Rule{UsualCosts(), walls, Match{Shapes: true}.Wall()}
}

// guess tells walls by their names, and remembers its answers.
type guess struct {
	names  map[string]bool
	layers map[*Layer]bool
}

func (g guess) meansWall(name string) bool {
	means, known := g.names[name]
	if !known {
		means = hasWord(name, wallWords) && !hasWord(name, sceneryWords)
		g.names[name] = means
	}
	return means
}

func (g guess) isWall(t thing) bool {
	if says, said := g.byProperties(t.properties); said {
		return says
	}
	if g.meansWall(t.class) || slices.ContainsFunc(t.tags, g.meansWall) {
		return true
	}
	if _, known := g.layers[t.layer]; !known {
		g.layers[t.layer] = g.isAllWall(t.layer)
	}
	if t.layer.Kind == IntGridLayer { // its tiles only dress its values
		return g.layers[t.layer] && t.value != 0 && !hasWord(t.class, openWords)
	}
	return g.layers[t.layer]
}

func (g guess) isAllWall(l *Layer) bool {
	if says, said := g.byProperties(l.Properties); said {
		return says
	}
	for _, name := range l.ValueNames {
		if g.meansWall(name) {
			return false // then the other values are something else
		}
	}
	return !l.automatic && !hasWord(l.Name, sceneryWords) && slices.ContainsFunc(l.names(), g.meansWall)
}

// byProperties reads the likes of solid=true and walkable=false. Where they disagree, it is a wall.
func (g guess) byProperties(p Properties) (isWall, said bool) {
	for name, value := range p {
		switch name = strings.ToLower(name); {
		case name == "walkable" || name == "passable":
			isWall, said = isWall || !value.Bool(), true
		case slices.Contains(wallWords, strings.TrimPrefix(strings.TrimPrefix(name, "is"), "_")):
			isWall, said = isWall || value.Bool(), true
		}
	}
	return isWall, said
}
