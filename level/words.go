package level

import (
	"fmt"
	"slices"
	"strings"
)

// The words by which the default rule knows things.
var (
	collisionWords = strings.Fields("collision collisions collider colliders collide collides collidable " +
		"solid solids blocked blocking blocker blockers impassable unwalkable")
	wallWords = slices.Concat(collisionWords, strings.Fields("wall walls obstacle obstacles"))
	// A layer with one of these in its name lies over the ground, and says nothing about it.
	overlayWords = strings.Fields("shadow shadows top tops deco decor decoration decorations")
	// A name with one of these is about walls without being one, as in "Wall_shadows".
	sceneryWords = slices.Concat(overlayWords, strings.Fields("no non not bg background"))
	// These stay open in an IntGrid whose name alone makes it one of walls.
	openWords  = strings.Fields("ladder ladders stairs floor")
	spawnWords = strings.Fields("player hero spawn spawnpoint start")
	// A name that ends in one of these is of something that moves, is collected or is walked into.
	actorWords = slices.Concat(spawnWords, strings.Fields("enemy enemies npc monster mob boss spawner coin item pickup powerup "+
		"trigger sensor checkpoint goal exit torch switch lever hitbox hurtbox"))
	// These are solid in some games and not in others.
	solidWords = strings.Fields("water sea ocean lake river lava pit hole tree trees rock rocks stone boulder cliff cliffs mountain mountains fence fences " +
		"hedge building buildings house houses brick bricks block blocks crate barrel box pillar door doors gate platform platforms " +
		"bounds boundary boundaries border barrier furniture")

	walkableWords = strings.Fields("walkable passable traversable")
	// A property with one of these names says what something is, as a class does.
	kindWords  = strings.Fields("type kind class terrain tiletype data")
	falseWords = strings.Fields("false no n f none off null nil never open empty disabled passable walkable trigger sensor")
)

// wordsOf splits the likes of "HUDStone_wall2" into lower-case words.
func wordsOf(name string) (words []string) {
	name = name[:min(len(name), 100)]
	lower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	upper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	start := 0
	for i := range len(name) + 1 {
		letter := lower(i) || upper(i)
		if letter && (i == start || lower(i) || !lower(i-1) && !lower(i+1)) {
			continue
		}
		if i > start {
			words = append(words, strings.ToLower(name[start:i]))
		}
		if start = i; !letter {
			start++
		}
	}
	return words
}

func hasWord(name string, words []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(w string) bool { return slices.Contains(words, w) })
}

// endsIn goes by the last word, which in English says what a thing is: a "north wall" is a wall, and a "wall torch" is not.
func endsIn(name string, words []string) bool {
	all := wordsOf(name)
	return len(all) > 0 && slices.Contains(words, all[len(all)-1])
}

func meansWall(name string) bool {
	return hasWord(name, wallWords) && !hasWord(name, sceneryWords) && !endsIn(name, actorWords)
}

// mayBeSolid is true of the names of walls, and of what is a wall in some games.
func mayBeSolid(name string) bool {
	return (hasWord(name, solidWords) || hasWord(name, wallWords)) && !hasWord(name, []string{"shadow", "shadows"})
}

// labels returns what its properties call a thing, in order: the names of those that are true, and the likes of type=water.
func (t thing) labels() (all []string) {
	for _, properties := range [...]Properties{t.properties, t.inherited()} {
		for name, value := range properties {
			if strings.EqualFold(value.Text, "true") {
				all = append(all, name)
			} else if containsFold(kindWords, name) && value.Text != "" && !strings.ContainsAny(value.Text, ":=\n") {
				all = append(all, name+"="+value.Text)
			}
		}
	}
	slices.Sort(all)
	return all
}

// sign is what some properties say. With no why, they say nothing.
type sign struct {
	why      string
	isWall   bool
	walkable bool   // it was said in those words
	against  string // a property that disagrees
}

// signOf reads the likes of solid=true, collision=full, walkable=false and type=wall, in the members of classes too.
// Where they disagree, it is a wall.
func signOf(p Properties) (s sign) {
	var forWall, forOpen sign
	for name, value := range p {
		one := signOf(value.Members)
		if value.Members == nil {
			one = signOfOne(name, value)
		}
		first := &forOpen // by name, as a map has no order
		if one.isWall {
			first = &forWall
		}
		if one.why != "" && (first.why == "" || one.why < first.why) {
			*first = one
		}
	}
	if forWall.why == "" {
		return forOpen
	}
	forWall.against = forOpen.why
	return forWall
}

func signOfOne(name string, value Value) (s sign) {
	text := strings.ToLower(strings.TrimSpace(value.Text))
	n, isNumber := value.number()
	holds := isNumber && n != 0 || !isNumber && !slices.Contains(falseWords, text)
	key := strings.ToLower(name)
	key = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(key, "is"), "has"), "_- ")
	switch {
	case text == "":
		return s
	case slices.Contains(walkableWords, key):
		s.isWall, s.walkable = !holds && !slices.Contains(walkableWords, text), true
	case slices.Contains(wallWords, key):
		s.isWall = holds
	case key == "sensor" && holds:
	case slices.Contains(kindWords, key) && !strings.ContainsAny(text, ":=") && meansWall(value.Text):
		s.isWall = true
	default:
		return s
	}
	s.why = fmt.Sprintf("property %.60q", name+"="+value.Text)
	return s
}

// isSolidShape tells a tile's collision shapes from its anchors, its triggers and stray clicks.
func isSolidShape(o *Object) bool {
	if s := signOf(o.Properties); o.Size == (Point{}) || s.why != "" {
		return s.isWall && o.Size != Point{}
	}
	return !slices.ContainsFunc([]string{o.Class, o.Name}, func(name string) bool { return endsIn(name, actorWords) || endsIn(name, openWords) })
}
