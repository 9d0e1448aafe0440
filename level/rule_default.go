package level

import (
	"cmp"
	"fmt"
	"slices"
)

// UsualCosts is the part of the default rule that gives costs: the property "cost" of a tile or of its layer.
// It rounds up and stops at 255, with a warning. It leaves objects alone, as their costs are often prices.
func UsualCosts() Rule {
	return Rule{judge: func(t thing) (ruling, error) {
		value, found := t.property("cost")
		if !found || value.Text == "" || t.layer.Kind == ObjectLayer {
			return noRuling, nil
		}
		n, isNumber := value.number()
		r := ruling{verdict: verdict(min(max(-floor(-n), 0), 255)), why: `property "cost"`}
		if !isNumber || n < 0 {
			r.verdict, r.warning = unchanged, fmt.Sprintf("a cost of %.40q is left out, as costs run from 0 to 255", value.Text)
		} else if float64(r.verdict) != n {
			r.warning = fmt.Sprintf("a cost of %.40s became %d, as costs are whole numbers up to 255", value.Text, r.verdict)
		}
		return r, nil
	}}
}

// DefaultRule goes by the names that people usually give to walls, by collision shapes, and by
// the property "cost"; docs/levels.md has the list. Follow it with rules of your own to correct it.
//
// If a layer of walls is for more than collisions, and its walls are named as walls, the other named things on it
// stay open. The rule makes no links.
func DefaultRule() Rule {
	return Rule{apply: func(p *painter) error {
		g := newGuess()
		p.guessed = true
		return p.paint(UsualCosts(), g.unmarkedTiles(p), Rule{judge: g.walls}, Rule{shapes: true, judge: g.shapes})
	}}
}

// guess tells walls by their names and properties, and remembers its answers.
type guess struct {
	layers map[*Layer]string // why all on it is wall, or ""
	mixed  map[*Layer]bool
}

func newGuess() guess { return guess{map[*Layer]string{}, map[*Layer]bool{}} }

func (t thing) sign() sign { return cmp.Or(signOf(t.properties), signOf(t.inherited())) }

// wallName returns which of its names makes it a wall, or "".
func (t thing) wallName() string {
	classes := t.classes()
	switch i := slices.IndexFunc(classes, meansWall); {
	case i == 0 && t.value != 0:
		return fmt.Sprintf("value %.60q", t.class)
	case i > 0 && t.value != 0 && !hasWord(t.class, openWords):
		return fmt.Sprintf("value group %.60q", classes[i])
	case i >= 0 && t.value == 0:
		return fmt.Sprintf("class %.60q", classes[i])
	case meansWall(t.name) && endsIn(t.name, wallWords) && !endsIn(t.class, actorWords):
		return fmt.Sprintf("objects named %q", wordsOf(t.name)[len(wordsOf(t.name))-1])
	}
	return ""
}

func (t thing) label() string { return cmp.Or(t.class, t.name) }

func (t thing) isActor() bool { return endsIn(t.class, actorWords) || endsIn(t.name, actorWords) }

func (g guess) walls(t thing) (ruling, error) {
	if o := t.object; o != nil && (o.Text != "" || o.Size == Point{} && o.Shape != Dot) {
		return noRuling, nil
	}
	r := g.rule(t)
	if r.verdict == wall && t.object != nil && t.tile != nil && len(t.tile.solids) > 0 {
		return noRuling, nil // its shapes say which part of it is solid
	}
	return r, nil
}

// rule goes by the nearest sign: a property, then a name, then the layer. An unchanged ruling is on something that a farther sign calls a wall.
func (g guess) rule(t thing) ruling {
	s, byName, byLayer := t.sign(), t.wallName(), g.byLayer(t.layer)
	if t.layer.Kind == IntGridLayer && t.value == 0 { // its tiles only dress its values
		byLayer = ""
	}
	spared := ruling{verdict: unchanged, why: fmt.Sprintf("%.60q", t.label())}
	switch {
	case s.isWall && s.against != "":
		return ruling{wall, s.why, fmt.Sprintf("%s made walls in spite of %s", s.why, s.against)}
	case s.isWall:
		return ruling{verdict: wall, why: s.why}
	case s.why != "" && cmp.Or(byName, byLayer) != "":
		return ruling{unchanged, s.why, fmt.Sprintf("%s left cells open in spite of %s", s.why, cmp.Or(byName, byLayer))}
	case s.why != "":
		return noRuling
	case byName != "":
		return ruling{verdict: wall, why: byName}
	case byLayer == "":
		return noRuling
	case t.isActor(), t.value != 0 && hasWord(t.class, openWords):
		return spared
	case t.label() != "" && !mayBeSolid(t.label()) && g.isMixed(t.layer):
		spared.warning = fmt.Sprintf("%s was left open in spite of %s, as others there are named as walls", spared.why, byLayer)
		return spared
	}
	return ruling{verdict: wall, why: byLayer}
}

func (g guess) shapes(t thing) (ruling, error) {
	r := ruling{verdict: wall, why: collisionShapes}
	switch s := t.sign(); {
	case s.isWall:
	case t.object != nil && (t.isActor() || s.why != ""): // a figure's shape is its body
		return noRuling, nil
	case s.why != "":
		r.warning = "collision shapes made walls in spite of " + s.why
	}
	return r, nil
}

func (g guess) byLayer(l *Layer) string {
	why, known := g.layers[l]
	if !known {
		why = l.whyAllWall()
		g.layers[l] = why
	}
	return why
}

func (l *Layer) whyAllWall() string {
	if s := signOf(l.Properties); s.isWall {
		return "the layer's " + s.why
	} else if s.why != "" || l.automatic || hasWord(l.Name, sceneryWords) {
		return ""
	}
	for value, name := range l.ValueNames {
		if meansWall(name) || meansWall(l.valueGroups[value]) {
			return "" // then the other values are something else
		}
	}
	switch i := slices.IndexFunc(l.names(), meansWall); i {
	case -1:
		return ""
	case 0:
		return "the layer's name"
	case 1:
		return fmt.Sprintf("the layer's class %.60q", l.Class)
	default:
		return fmt.Sprintf("the group %.60q", l.names()[i])
	}
}

// isMixed reports whether a layer of walls names its walls, and so holds other things too. Tiles are often classed
// by their looks, and so are the shapes on a layer called "Collisions", so there it also takes an actor to show that.
func (g guess) isMixed(l *Layer) bool {
	mixed, known := g.mixed[l]
	if !known {
		things := l.things()
		mixed = slices.ContainsFunc(things, func(t thing) bool { return t.wallName() != "" }) &&
			(l.Kind == ObjectLayer && !hasWord(l.Name, collisionWords) || slices.ContainsFunc(things, thing.isActor))
		g.mixed[l] = mixed
	}
	return mixed
}

// unmarkedTiles is for a tileset that says only which tiles are walkable. The topmost of its tiles in a cell then
// decides. If the marks cover under a tenth of the level they may be exceptions, such as bridges, and it only warns.
func (g guess) unmarkedTiles(p *painter) Rule {
	marksOnlyWalkable, covered := map[*tileset]bool{}, map[*tileset]int{}
	isGround := func(l *Layer) bool { return l.cells != nil && g.byLayer(l) == "" && !hasWord(l.Name, overlayWords) }
	for _, l := range p.level.Layers {
		if !isGround(l) {
			continue
		}
		anyMarks := false
		for _, o := range l.palette.owners {
			if _, known := marksOnlyWalkable[o.tileset]; !known {
				marksOnlyWalkable[o.tileset] = o.marksOnlyWalkable()
			}
			anyMarks = anyMarks || marksOnlyWalkable[o.tileset]
		}
		if !anyMarks {
			break // the layers share one palette
		}
		for tile, cells := range l.tileCounts() {
			if marksOnlyWalkable[tile.set] && l.tileThing(tile).sign().walkable {
				covered[tile.set] += cells
			}
		}
	}
	return Rule{judge: func(t thing) (ruling, error) {
		if t.tile == nil || covered[t.tile.set] == 0 || !isGround(t.layer) {
			return noRuling, nil
		}
		why := fmt.Sprintf("tiles of %.60q that are not marked walkable", t.tile.Tileset)
		isMarked := cmp.Or(t.sign(), signOf(t.layer.Properties)).why != ""
		switch trusted := 10*covered[t.tile.set] >= p.level.Width*p.level.Height; {
		case trusted && isMarked:
			return ruling{verdict: open, why: "tiles marked walkable"}, nil
		case trusted:
			return ruling{verdict: wall, why: why}, nil
		case isMarked:
			return noRuling, nil
		}
		return ruling{verdict: unchanged, warning: why + " were left open, as so few are marked"}, nil
	}}
}

func (s *tileset) marksOnlyWalkable() (marks bool) {
	for _, tile := range s.tiles {
		said := cmp.Or(signOf(tile.Properties), signOf(tile.inherited))
		if said.isWall {
			return false
		}
		marks = marks || said.walkable
	}
	return marks
}
