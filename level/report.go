package level

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// Report says how a level's grid came about.
type Report struct {
	// Walls are in the order in which they were made. Their cells add up to the grid's walls.
	Walls []Cause
	// NoWalls says that nothing in the grid is in the way.
	NoWalls bool
	// Warnings are lines for the user: signs that conflict, a result that is unlikely, and files that were not read.
	// With NoWalls, the last says so.
	Warnings []string
}

// Cause is something on one layer, and the cells that it accounts for.
type Cause struct {
	// Layer is "" for a rule about the whole level.
	Layer string `json:"layer"`
	// Why names the class, property or rule.
	Why string `json:"why"`
	// Cells leaves out those that an earlier cause has. It is negative for walls that were opened.
	Cells int `json:"cells"`
	// Borders counts the thin walls between cells.
	Borders int `json:"borders,omitzero"`
}

func (m *mark) cause() Cause {
	c := Cause{Why: m.why, Cells: m.walls}
	if m.layer != nil {
		c.Layer = m.layer.Name
	}
	return c
}

func (c Cause) describe() string {
	if c.Layer == "" {
		return c.Why
	}
	return fmt.Sprintf("%s on layer %.60q", c.Why, c.Layer)
}

// Explain is [Level.Grid] with a report. A grid with no walls gets a warning, and no error.
func (l *Level) Explain(rules ...Rule) (*search.Grid, *Report, error) {
	if len(rules) == 0 {
		rules = []Rule{DefaultRule()}
	}
	p, err := l.newPainter()
	if err != nil {
		return nil, nil, err
	}
	spawns := slices.DeleteFunc(l.Objects(), func(o *Object) bool {
		_, inside := p.grid.Wrap(o.Cell)
		return !inside || !endsIn(o.Class, spawnWords) && !endsIn(o.Name, spawnWords) && !hasWord(o.Class+" "+o.Name, []string{"spawn"})
	})
	for _, o := range spawns {
		p.spawns[o.Cell], p.spawnRows[o.Cell.Y] = nil, true
	}
	if err = p.paint(rules...); err == nil {
		err = buildBorders(p.grid, p.borders)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", l.file, err)
	}
	return p.grid, p.report(spawns), nil
}

func (p *painter) report(spawns []*Object) *Report {
	const mostWarnings = 12
	l, r := p.level, &Report{}
	borders := map[*mark]int{}
	for _, m := range p.borders {
		borders[m]++
	}
	warnings := slices.Concat(l.Unread, p.warnings)
	for _, m := range p.order {
		c := m.cause()
		if c.Borders = borders[m]; c.Cells != 0 || c.Borders > 0 {
			r.Walls = append(r.Walls, c)
		}
		if m.used && m.warning != "" {
			warnings = append(warnings, fmt.Sprintf("layer %.60q: %s", c.Layer, m.warning))
		}
	}
	cells := l.Width * l.Height
	walls := cells - p.grid.OpenCells()
	r.NoWalls = walls == 0 && len(p.borders) == 0
	if tooFew := walls <= min(cells/50, 4) && len(p.borders) == 0 && p.guessed; walls > 0 && (tooFew || 50*walls > 49*cells) {
		most := slices.MaxFunc(r.Walls, func(a, b Cause) int { return a.Cells - b.Cells })
		warnings = append(warnings, fmt.Sprintf("walls fill %d of %d cells, which is unlikely: see %s", walls, cells, most.describe()))
	}
	for _, o := range spawns {
		if p.grid.Blocked(o.Cell.X, o.Cell.Y) {
			warnings = append(warnings, fmt.Sprintf("%v is inside a wall, made by %s", o, p.spawns[o.Cell].cause().describe()))
		}
	}
	if extra := len(warnings) - mostWarnings; extra > 1 {
		warnings = append(warnings[:mostWarnings], fmt.Sprintf("and %d more warnings", extra))
	}
	for _, warning := range warnings {
		r.Warnings = append(r.Warnings, l.file+": "+warning)
	}
	if r.NoWalls {
		r.Warnings = append(r.Warnings, l.noWalls().Error())
	}
	return r
}

// LeftOpen returns what might be solid, such as water, trees or unnamed IntGrid values, but lies on open cells of the level's grid.
func (l *Level) LeftOpen(g *search.Grid) ([]Cause, error) {
	p, err := l.newPainter()
	if err != nil {
		return nil, err
	}
	p.grid = g.Clone()
	guess := newGuess()
	doubt := func(t thing) (ruling, error) { return guess.doubt(t), nil }
	shapes := func(thing) (ruling, error) { return ruling{verdict: wall, why: collisionShapes}, nil }
	if err := p.paint(Rule{judge: doubt}, Rule{shapes: true, judge: shapes}); err != nil {
		return nil, fmt.Errorf("%s: %w", l.file, err)
	}
	var causes []Cause
	for _, m := range p.order {
		if m.walls > 0 {
			causes = append(causes, m.cause())
		}
	}
	return causes, nil
}

// doubt calls a wall whatever might be one.
func (g guess) doubt(t thing) ruling {
	r, classes, labels := g.rule(t), t.classes(), t.labels()
	switch i, label := slices.IndexFunc(classes, mayBeSolid), slices.IndexFunc(labels, mayBeSolid); {
	case r.verdict != noVerdict:
	case t.sign().why != "":
		return noRuling
	case t.value != 0 && t.class == "":
		r.why = fmt.Sprintf("value=%d", t.value)
	case t.value != 0 && !hasWord(t.class, openWords):
		r.why = fmt.Sprintf("value %.60q", t.class)
	case i >= 0:
		r.why = fmt.Sprintf("class %.60q", classes[i])
	case label >= 0:
		r.why = fmt.Sprintf("property %.60q", labels[label])
	case mayBeSolid(t.name):
		r.why = fmt.Sprintf("objects named %.60q", t.name)
	case t.layer.Kind != IntGridLayer && slices.ContainsFunc(t.layer.names(), mayBeSolid):
		r.why = "the layer's name"
	case t.object == nil && t.tile != nil && t.layer.cells != nil && hasWord(t.tile.Tileset, wallWords):
		r.why = fmt.Sprintf("tileset=%.60s", printable(t.tile.Tileset))
	default:
		return noRuling
	}
	return ruling{verdict: wall, why: r.why}
}

// Names returns names for [Match.Name]: the layers that are not pictures, and then the classes, terrains, values and true properties in use.
func (l *Level) Names() []string {
	var names []string
	seen := map[string]bool{"": true}
	add := func(more ...string) {
		for _, name := range more {
			if !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	for _, layer := range l.Layers {
		if layer.Kind != ImageLayer {
			add(layer.Name)
		}
	}
	for _, layer := range l.Layers {
		for _, t := range layer.things() {
			if add(t.classes()...); t.value != 0 && t.class == "" {
				add(fmt.Sprint("value=", t.value))
			}
			add(t.labels()...)
		}
	}
	return names
}

// Tiles returns the tiles that rules see on the level's layers, by tileset and id.
func (l *Level) Tiles() []*Tile {
	used := map[*Tile]bool{}
	for _, layer := range l.Layers {
		for _, t := range layer.things() {
			if t.hasNumberedTile() {
				used[t.tile] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(used), compareTiles)
}

func compareTiles(a, b *Tile) int { return cmp.Or(cmp.Compare(a.Tileset, b.Tileset), a.ID-b.ID) }

// things returns the layer's values, tiles and objects, each once.
func (l *Layer) things() (all []thing) {
	values, last := map[uint32]bool{}, uint32(0)
	for _, value := range l.values {
		if value != last && value != 0 {
			values[value], last = true, value
		}
	}
	for _, value := range slices.Sorted(maps.Keys(values)) {
		all = append(all, l.valueThing(int(value)))
	}
	for _, tile := range slices.SortedFunc(maps.Keys(l.tileCounts()), compareTiles) {
		if l.counts(tile) {
			all = append(all, l.tileThing(tile))
		}
	}
	for _, o := range l.Objects {
		all = append(all, o.thing())
	}
	return all
}

func (l *Layer) tileCounts() map[*Tile]int {
	counts := map[*Tile]int{}
	for _, s := range l.stamps {
		counts[s.tile]++
	}
	for i := 0; i < len(l.cells); {
		start, number := i, l.cells[i]&gidMask
		for i < len(l.cells) && l.cells[i]&gidMask == number {
			i++
		}
		if number != 0 {
			counts[l.palette.tiles[number]] += i - start
		}
	}
	return counts
}
