package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// maxWork bounds the cells and edges of shapes in one grid, as a small file can lay many huge ones on top of each other.
const maxWork = 1 << 27

var errTooMuchWork = errors.New("too much is laid over the same cells to make a grid in good time")

// painter applies rules to a grid.
type painter struct {
	grid   *search.Grid
	level  *Level
	skewed bool // collision shapes cannot be laid over its cells, so a tile that has any takes its own
	rule   Rule
	work   int // what is left of maxWork

	guessed   bool // by the default rule
	matched   bool // the rule has had something to say
	marks     map[markKey]*mark
	order     []*mark
	warnings  []string
	borders   map[border]*mark
	spawns    map[search.Cell]*mark // what last made a wall there
	spawnRows []bool

	verdicts  map[*Tile]*mark // on the current layer
	outline   []Point
	crossings []float64
}

// mark is a ruling on one layer, with a tally of what it has done. Nil is no ruling.
type mark struct {
	markKey
	used  bool
	walls int // made, less those opened
}

type markKey struct {
	layer *Layer
	ruling
}

func (l *Level) newPainter() (*painter, error) {
	g, err := search.NewGrid(l.Width, l.Height, search.Bounded)
	if err != nil {
		return nil, err
	}
	return &painter{
		grid: g, level: l, skewed: l.Orientation == Isometric || l.Orientation == Hexagonal, work: maxWork,
		marks: map[markKey]*mark{}, borders: map[border]*mark{}, spawns: map[search.Cell]*mark{}, spawnRows: make([]bool, l.Height),
	}, g.SetLayout(l.hexes.Layout)
}

func (p *painter) mark(l *Layer, r ruling) *mark {
	key := markKey{l, r}
	if p.marks[key] == nil && r.verdict != noVerdict {
		p.marks[key] = &mark{markKey: key}
		p.order = append(p.order, p.marks[key])
	}
	return p.marks[key]
}

func (p *painter) judge(t thing) (*mark, error) {
	const propertyWork = 4
	if p.work -= propertyWork * (weightOf(t.properties) + weightOf(t.inherited()) + weightOf(t.layer.Properties) + len(t.tags)); p.work < 0 {
		return nil, errTooMuchWork
	}
	r, err := p.rule.judge(t)
	return p.mark(t.layer, r), err
}

func (p *painter) set(x, y int, v *mark) {
	v.used, p.matched = true, true
	if v.verdict == unchanged || uint(x) >= uint(p.level.Width) || uint(y) >= uint(p.level.Height) {
		return
	}
	if v.verdict >= 0 {
		p.grid.SetCost(x, y, uint8(v.verdict))
	}
	isWall := v.verdict == wall
	if isWall == p.grid.Blocked(x, y) {
		return
	}
	p.grid.SetBlocked(x, y, isWall)
	if !isWall {
		v.walls--
		return
	}
	v.walls++
	if at := (search.Cell{X: x, Y: y}); p.spawnRows[y] {
		if _, watched := p.spawns[at]; watched {
			p.spawns[at] = v
		}
	}
}

func (p *painter) paint(rules ...Rule) error {
	for _, rule := range rules {
		switch l := p.level; {
		case rule.apply != nil:
			if err := rule.apply(p); err != nil {
				return err
			}
			continue
		case rule.judge == nil && rule.link == nil:
			return errors.New("a rule is empty: make it with a method of level.Match")
		case rule.layer != "" && !slices.ContainsFunc(l.Layers, rule.covers):
			return fmt.Errorf("there is no layer %q: the layers are %s", rule.layer, l.layerNames())
		}
		p.rule, p.matched = rule, false
		for _, layer := range p.level.Layers {
			if err := p.paintLayer(layer); err != nil {
				return inLayer(layer.Name, err)
			}
		}
		if rule.name != "" && !p.matched {
			p.warnings = append(p.warnings, fmt.Sprintf("nothing has the name %.60q: the names are %s", rule.name, quoted(p.level.Names())))
		}
	}
	return nil
}

func (p *painter) paintLayer(l *Layer) error {
	if !p.rule.covers(l) {
		return nil
	}
	if p.rule.judge != nil {
		if err := cmp.Or(p.paintValues(l), p.paintTiles(l)); err != nil {
			return err
		}
	}
	for _, o := range l.Objects {
		if err := p.paintObject(o); err != nil {
			return fmt.Errorf("%v: %w", o, err)
		}
	}
	return nil
}

func (p *painter) paintValues(l *Layer) (err error) {
	if p.rule.shapes {
		return nil
	}
	var v *mark
	verdicts, last := map[uint32]*mark{}, uint32(0)
	for i, value := range l.values {
		if value == 0 {
			continue
		}
		if known := value == last; !known {
			if v, known = verdicts[value]; !known {
				v, err = p.judge(l.valueThing(int(value)))
				verdicts[value] = v
			}
			last = value
		}
		if err == nil && v != nil {
			err = p.paintCell(l, i%l.Width, i/l.Width, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// counts reports whether rules see a tile. Those of an IntGrid only dress its values, so they count only by tags of their own.
func (l *Layer) counts(t *Tile) bool { return l.Kind != IntGridLayer || len(t.Tags) > 0 }

// judgeTile returns the verdict on a tile of the current layer.
func (p *painter) judgeTile(l *Layer, t *Tile) (v *mark, err error) {
	v, known := p.verdicts[t]
	if known {
		return v, nil
	}
	if (!p.rule.shapes || len(t.solids) > 0) && l.counts(t) {
		if v, err = p.judge(l.tileThing(t)); err != nil {
			return v, fmt.Errorf("tile %d of %.60q: %w", t.ID, t.Tileset, err)
		}
	}
	p.verdicts[t] = v
	return v, nil
}

func (p *painter) paintTiles(l *Layer) error {
	p.verdicts = map[*Tile]*mark{}
	switch {
	case l.cells != nil:
		return p.paintTiledCells(l)
	case l.stamps != nil:
		return p.paintStamps(l)
	default:
		return nil
	}
}

// paintTiledCells judges the palette first, as most rules have nothing to say about most layers.
func (p *painter) paintTiledCells(l *Layer) error {
	const judgingWork = 64
	if p.work -= judgingWork * len(l.palette.tiles); p.work < 0 {
		return errTooMuchWork
	}
	verdicts, errs := []*mark{nil}, []error{nil}
	for _, t := range l.palette.tiles[1:] {
		v, err := p.judgeTile(l, t)
		if err != nil {
			v = &mark{} // it is an error only if the tile is on this layer
		}
		verdicts, errs = append(verdicts, v), append(errs, err)
	}
	if !slices.ContainsFunc(verdicts, func(v *mark) bool { return v != nil }) {
		return nil
	}
	cells := l.cells
	for y := l.area.Min.Y; y < l.area.Max.Y; y++ {
		for i, cell := range cells[:l.area.Dx()] {
			v, x := verdicts[cell&gidMask], l.area.Min.X+i
			if v == nil {
				continue
			}
			err := errs[cell&gidMask]
			if err == nil && p.rule.shapes && !p.skewed {
				at := l.placeCell(x, y, cell)
				err = p.paintShapes(at.Tile, at.Flip, at.Corner, Point{X: at.Size.X}, Point{Y: at.Size.Y}, v)
			} else if err == nil {
				err = p.paintCell(l, x, y, v)
			}
			if err != nil {
				return err
			}
		}
		cells = cells[l.area.Dx():]
	}
	return nil
}

func (p *painter) paintStamps(l *Layer) error {
	for i := range l.Width * l.Height {
		for _, s := range l.stamps[l.firstStamp[i]:l.firstStamp[i+1]] {
			v, err := p.judgeTile(l, s.tile)
			if err == nil && v != nil {
				err = p.paintCell(l, i%l.Width, i/l.Width, v)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// paintCell paints the level's cells under one of a layer's. The layer's offset counts to the nearest of its cells.
func (p *painter) paintCell(l *Layer, x, y int, v *mark) error {
	switch {
	case p.level.Orientation == Isometric || l.Offset == Point{}: // on an isometric level an offset stands for height
	case p.level.Orientation == Hexagonal:
		moved := p.level.CellAt(p.level.centerOf(x, y).plus(l.Offset))
		x, y = moved.X, moved.Y
	default:
		nearest := func(cells float64) int { return floor(math.Copysign(math.Ceil(math.Abs(cells)-0.5), cells)) }
		x, y = x+nearest(l.Offset.X/l.Scale), y+nearest(l.Offset.Y/l.Scale)
	}
	if l.Scale == 1 {
		p.set(x, y, v)
		return nil
	}
	first := pointOf(x, y).scaled(l.Scale).plus(Point{hair, hair}).Cell()
	last := pointOf(x+1, y+1).scaled(l.Scale).minus(Point{hair, hair}).Cell()
	return p.fill(image.Rect(first.X, first.Y, last.X+1, last.Y+1), v)
}

func (p *painter) fill(cells image.Rectangle, v *mark) error {
	cells = cells.Intersect(image.Rect(0, 0, p.grid.Width(), p.grid.Height()))
	if p.work -= cells.Dx() * cells.Dy(); p.work < 0 {
		return errTooMuchWork
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			p.set(x, y, v)
		}
	}
	return nil
}

func (p *painter) paintObject(o *Object) error {
	if p.rule.link != nil {
		return p.rule.link(p.grid, o)
	}
	if p.rule.shapes && (o.Tile == nil || len(o.Tile.solids) == 0 || o.Shape != Rectangle) {
		return nil
	}
	v, err := p.judge(o.thing())
	switch {
	case err != nil || v == nil:
		return err
	case p.rule.shapes && !p.skewed:
		corner := o.Outline[0]
		return p.paintShapes(o.Tile, o.Flip, corner, o.Outline[1].minus(corner), o.Outline[3].minus(corner), v)
	default:
		return p.paintOutline(o.Outline, o.Shape != Polyline, v)
	}
}

// paintShapes paints under the collision shapes of a tile whose picture has a corner, and two sides from there.
func (p *painter) paintShapes(t *Tile, flip Flip, corner, across, down Point, v *mark) error {
	for _, shape := range t.solids {
		p.outline = p.outline[:0]
		for _, point := range shape.Outline {
			point = flip.Apply(point)
			p.outline = append(p.outline, corner.plus(across.scaled(point.X)).plus(down.scaled(point.Y)))
		}
		if err := p.paintOutline(p.outline, shape.Shape != Polyline, v); err != nil {
			return err
		}
	}
	return nil
}
