package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// danger measures how far each cell is from harm, in one search from all of it.
type danger struct {
	engine   *Engine
	field    search.Field
	sources  []search.Cell
	bookmark int
}

func newDanger(e *Engine) *danger {
	d := &danger{engine: e}
	if e.config.DangerLayers != 0 {
		d.field.Reserve(e.occupancy.width, e.occupancy.height, search.KindField)
		d.sources = make([]search.Cell, 0, 16*e.config.Capacity.Entities)
	}
	return d
}

func (d *danger) run() {
	e, harmful := d.engine, d.engine.config.DangerLayers
	if harmful == 0 {
		return
	}
	changes, whole := e.occupancy.since(&d.bookmark)
	affected := !whole
	for i := 0; !affected && i < len(changes); i++ {
		affected = (changes[i].before.anyObstacles()^changes[i].after.anyObstacles())&(harmful|components.Walls) != 0
	}
	if !affected {
		return
	}
	d.sources = e.occupancy.appendCells(d.sources[:0], func(b *body) bool {
		return b.Role == components.Obstacle && b.Layer&harmful != 0
	})
	e.Workspace().Field(&d.field, e.Map(), d.sources, search.FieldOptions{Limit: e.config.DangerRange, IgnoreCosts: true})
}

// Danger returns each cell's steps, round walls, from the nearest obstacle on
// [Config.DangerLayers], as of the last Decide phase. Cells beyond [Config.DangerRange]
// are search.Unreached.
func (e *Engine) Danger() *search.Field { return &e.danger.field }
