package systems

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// occupant is one body in one cell. It is on a list of the cell's and a list of the body's.
type occupant struct {
	cell                   packed
	body                   int32
	nextInCell, nextOfBody int32
	kept                   bool
}

func (o *occupancy) redraw(slot int32) {
	b := &o.bodies.items[slot]
	o.scratch = o.footprint(o.scratch[:0], b.Shape, b.at)
	// A slow body moves on every tick, but seldom changes cells.
	if now := outlineOf(o.scratch); now.cells == 0 || now != b.outline {
		o.draw(slot, o.scratch)
		b.outline = now
	}
}

// outline is a small footprint in a form that is quick to compare: a bit for each cell of
// the 8×8 square that has the first near its top middle. For any other, cells is 0.
type outline struct {
	first packed
	cells uint64
}

func outlineOf(footprint []search.Cell) (o outline) {
	for _, c := range footprint {
		x, y := uint(c.X-footprint[0].X+2), uint(c.Y-footprint[0].Y)
		if x|y >= 8 {
			return outline{}
		}
		o = outline{pack(footprint[0]), o.cells | 1<<(y*8+x)}
	}
	return o
}

// draw makes cells a body's footprint, touching only those that it enters or leaves.
func (o *occupancy) draw(slot int32, cells []search.Cell) {
	b := &o.bodies.items[slot]
	b.outline = outline{}
	for _, c := range cells {
		i := o.first[o.index(c)]
		for i != 0 && o.occupants.items[i].body != slot {
			i = o.occupants.items[i].nextInCell
		}
		if i == 0 {
			i = o.enter(slot, c)
		}
		o.occupants.items[i].kept = true
	}
	for link := &b.cells; *link != 0; {
		i := *link
		if node := &o.occupants.items[i]; node.kept {
			node.kept, link = false, &node.nextOfBody
		} else {
			*link = node.nextOfBody
			o.leave(i)
		}
	}
}

func (o *occupancy) enter(slot int32, c search.Cell) int32 {
	b, head := &o.bodies.items[slot], &o.first[o.index(c)]
	i := o.occupants.take(occupant{cell: pack(c), body: slot, nextInCell: *head, nextOfBody: b.cells})
	b.cells = i
	o.relink(c, b, head, i)
	return i
}

func (o *occupancy) leave(i int32) {
	node := o.occupants.items[i]
	c := node.cell.cell()
	link := &o.first[o.index(c)]
	for *link != i {
		link = &o.occupants.items[*link].nextInCell
	}
	o.relink(c, &o.bodies.items[node.body], link, node.nextInCell)
	o.occupants.give(i)
}

// relink edits a cell's list for a body, and keeps the journal and the views in step.
func (o *occupancy) relink(c search.Cell, b *body, link *int32, to int32) {
	if b.Role == components.Passive {
		*link = to
		return
	}
	o.willChange(c)
	*link = to
	o.refreshViews(c)
}

// bodiesIn yields the bodies in a cell of the map.
func (o *occupancy) bodiesIn(c search.Cell) func(yield func(*body) bool) {
	return func(yield func(*body) bool) {
		for i := o.first[o.index(c)]; i != 0; i = o.occupants.items[i].nextInCell {
			if !yield(&o.bodies.items[o.occupants.items[i].body]) {
				return
			}
		}
	}
}

// appendCells appends the footprints of the bodies that match.
func (o *occupancy) appendCells(buf []search.Cell, match func(*body) bool) []search.Cell {
	for slot := range o.bodies.items {
		if b := &o.bodies.items[slot]; b.cells != 0 && match(b) {
			for i := b.cells; i != 0; i = o.occupants.items[i].nextOfBody {
				buf = append(buf, o.occupants.items[i].cell.cell())
			}
		}
	}
	return buf
}
