package occupancy

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Danger measures how far each cell is from harm, in one search from all of it.
type Danger struct {
	occ       *Map              `state:"given"`
	workspace *search.Workspace `state:"given"`
	harmful   layers            `state:"given"`
	limit     int               `state:"given"`

	field    search.Field
	bookmark Bookmark
	sources  []search.Cell `state:"scratch"`
}

// NewDanger returns the distances, up to a limit, from the obstacles on some layers.
func NewDanger(occ *Map, workspace *search.Workspace, harmful layers, limit, capacity int) *Danger {
	d := &Danger{occ: occ, workspace: workspace, harmful: harmful, limit: limit}
	if harmful != 0 {
		d.field.Reserve(occ.Width, occ.Height, search.KindField)
		d.sources = make([]search.Cell, 0, 16*capacity)
	}
	return d
}

// Field returns the distances as of the last Refresh.
func (d *Danger) Field() *search.Field { return &d.field }

// Refresh measures again, if a wall or a harmful obstacle has changed cells.
func (d *Danger) Refresh() {
	if d.harmful == 0 {
		return
	}
	changes, whole := d.occ.Since(&d.bookmark)
	affected := !whole
	for i := 0; !affected && i < len(changes); i++ {
		affected = (changes[i].Before.Obstacles()^changes[i].After.Obstacles())&(d.harmful|components.Walls) != 0
	}
	if affected {
		d.Measure()
	}
}

// Valid reports whether state from a file suits the map.
func (d *Danger) Valid() bool { return d.occ.Reached(d.bookmark) && d.occ.Suits(&d.field) }

// Measure fills the field from the map as it is.
func (d *Danger) Measure() {
	if d.harmful == 0 {
		return
	}
	d.sources = d.occ.AppendCells(d.sources[:0], func(b *Body) bool { return b.Role == components.Obstacle && b.Layer&d.harmful != 0 })
	d.workspace.Field(&d.field, d.occ.level, d.sources, search.FieldOptions{Limit: d.limit, IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true})
}
