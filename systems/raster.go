package systems

import (
	"math/bits"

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

// redraw moves a body's footprint. A slow body moves on every tick but seldom changes
// cells, so the outlines say which of them, if any, need looking at.
func (o *occupancy) redraw(slot int32) {
	b := &o.bodies.items[slot]
	o.scratch = o.footprint(o.scratch[:0], b.Shape, b.at)
	was, now := b.outline, outlineOf(o.scratch)
	if was.cells == 0 || now.cells == 0 || len(o.scratch) != bits.OnesCount64(now.cells) {
		o.draw(slot, o.scratch)
	} else if now != was {
		for _, c := range o.scratch {
			if !was.has(c) {
				o.enter(slot, c)
			}
		}
		o.leaveUnless(b, func(node *occupant) bool { return now.has(node.cell.cell()) })
	}
	b.outline = now
}

// outline is a small footprint as a bit for each cell of an 8×8 square. For one that is
// too large, or split by the edge of a torus, cells is 0.
type outline struct {
	left, top int32
	cells     uint64
}

func (o outline) bit(c search.Cell) uint64 {
	if x, y := uint32(int32(c.X)-o.left), uint32(int32(c.Y)-o.top); x|y < 8 {
		return 1 << (y*8 + x)
	}
	return 0
}

func (o outline) has(c search.Cell) bool { return o.cells&o.bit(c) != 0 }

func outlineOf(footprint []search.Cell) (o outline) {
	if len(footprint) > 0 {
		o.left, o.top = int32(footprint[0].X-2), int32(footprint[0].Y) // a circle's top row starts a little way in
	}
	for _, c := range footprint {
		bit := o.bit(c)
		if bit == 0 {
			return outline{}
		}
		o.cells |= bit
	}
	return o
}

// draw makes any cells a body's footprint, changing only those that it enters or leaves.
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
	o.leaveUnless(b, func(node *occupant) (kept bool) {
		kept, node.kept = node.kept, false
		return kept
	})
}

func (o *occupancy) leaveUnless(b *body, stays func(*occupant) bool) {
	for link := &b.cells; *link != 0; {
		i := *link
		if node := &o.occupants.items[i]; stays(node) {
			link = &node.nextOfBody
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
