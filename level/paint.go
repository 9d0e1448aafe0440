package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/hud-asteroids/engine/search"
)

// maxWork bounds the cells and edges of shapes in one grid, as a small file can lay many huge ones on top of each other.
const maxWork = 1 << 27

var errTooMuchWork = errors.New("its shapes cover the map too many times over")

// painter applies rules to a grid.
type painter struct {
	grid      *search.Grid
	isometric bool
	rule      Rule
	work      int // what is left of maxWork

	verdicts  map[*Tile]verdict // on the current layer
	outline   []Point
	crossings []float64
}

func (p *painter) set(x, y int, v verdict) {
	p.grid.SetBlocked(x, y, v == wall)
	if v != wall {
		p.grid.SetCost(x, y, uint8(v))
	}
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
	verdicts, last, v := map[uint32]verdict{}, uint32(0), noVerdict
	for i, value := range l.values {
		if value == 0 {
			continue
		}
		if known := value == last; !known {
			if v, known = verdicts[value]; !known {
				v, err = p.rule.judge(thing{layer: l, class: l.ValueNames[int(value)], value: int(value)})
				verdicts[value] = v
			}
			last = value
		}
		if err == nil && v != noVerdict {
			err = p.paintCell(l, i%l.Width, i/l.Width, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// judgeTile returns the verdict on a tile of the current layer.
func (p *painter) judgeTile(l *Layer, t *Tile) (v verdict, err error) {
	v, known := p.verdicts[t]
	if known {
		return v, nil
	}
	// The tiles of an IntGrid only dress its values, so they count only by tags of their own.
	if v = noVerdict; (!p.rule.shapes || len(t.Shapes) > 0) && (l.Kind != IntGridLayer || len(t.Tags) > 0) {
		if v, err = p.rule.judge(thing{layer: l, class: t.Class, tags: t.Tags, properties: t.Properties}); err != nil {
			return v, fmt.Errorf("tile %d of %.60q: %w", t.ID, t.Tileset, err)
		}
	}
	p.verdicts[t] = v
	return v, nil
}

func (p *painter) paintTiles(l *Layer) (err error) {
	if l.cells == nil && l.stamps == nil {
		return nil
	}
	p.verdicts = map[*Tile]verdict{}
	var last *Tile
	v := noVerdict
	for y := l.area.Min.Y; y < l.area.Max.Y && err == nil; y++ {
		for x := l.area.Min.X; x < l.area.Max.X && err == nil; x++ {
			l.yieldCell(x, y, func(placed Placement) bool {
				if placed.Tile != last {
					last = placed.Tile
					v, err = p.judgeTile(l, last)
				}
				switch {
				case err != nil || v == noVerdict:
				case p.rule.shapes && !p.isometric:
					err = p.paintShapes(last, placed.Flip, placed.Corner, Point{X: placed.Size.X}, Point{Y: placed.Size.Y}, v)
				default:
					err = p.paintCell(l, x, y, v)
				}
				return err == nil
			})
		}
	}
	return err
}

// paintCell paints the level's cells under one of a layer's. The layer's offset counts to the nearest of its cells.
func (p *painter) paintCell(l *Layer, x, y int, v verdict) error {
	if !p.isometric && l.Offset != (Point{}) { // on an isometric level an offset stands for height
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

func (p *painter) fill(cells image.Rectangle, v verdict) error {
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
	if p.rule.shapes && (o.Tile == nil || len(o.Tile.Shapes) == 0 || o.Shape != Rectangle) {
		return nil
	}
	v, err := p.rule.judge(o.thing())
	switch {
	case err != nil || v == noVerdict:
		return err
	case p.rule.shapes && !p.isometric:
		corner := o.Outline[0]
		return p.paintShapes(o.Tile, o.Flip, corner, o.Outline[1].minus(corner), o.Outline[3].minus(corner), v)
	default:
		return p.paintOutline(o.Outline, o.Shape != Polyline, v)
	}
}

// paintShapes paints under the collision shapes of a tile whose picture has a corner, and two sides from there.
func (p *painter) paintShapes(t *Tile, flip Flip, corner, across, down Point, v verdict) error {
	for _, shape := range t.Shapes {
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
