package occupancy

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// occupant is one body in one cell. It is on a list of the cell's and a list of the body's.
type occupant struct {
	cell                   geom.Packed
	body                   int32
	nextInCell, nextOfBody int32
	kept                   bool
}

// redraw moves a body's footprint. A slow body moves on every tick but seldom changes
// cells, so the outlines say which of them, if any, need looking at.
func (m *Map) redraw(b *Body) {
	if thin, ok := thinOutline(geom.Bounds(b.Shape, b.At)); ok && thin == b.outline {
		return
	}
	m.scratch = m.Footprint(m.scratch[:0], b.Shape, b.At)
	was, now := b.outline, outlineOf(m.scratch)
	if was.cells == 0 || now.cells == 0 || len(m.scratch) != bits.OnesCount64(now.cells) {
		m.draw(b, m.scratch)
	} else if now != was {
		for _, c := range m.scratch {
			if !was.has(c) {
				m.enter(b, c)
			}
		}
		m.leaveUnless(b, func(node *occupant) bool { return now.has(node.cell.Cell()) })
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

// thinOutline is outlineOf for a shape whose bounds are one cell or two, all of which it
// must then fill. That is how a small agent spends most of its time.
func thinOutline(box geom.Area) (outline, bool) {
	wider, taller := box.Right-box.Left, box.Bottom-box.Top
	return outline{int32(box.Left - 2), int32(box.Top), uint64(1|wider<<1|taller<<8) << 2}, wider+taller <= 1
}

// draw makes any cells a body's footprint, changing only those that it enters or leaves.
func (m *Map) draw(b *Body, cells []search.Cell) {
	b.outline = outline{}
	for _, c := range cells {
		i := m.first[m.Index(c)]
		for i != 0 && m.occupants.At(i).body != b.Slot {
			i = m.occupants.At(i).nextInCell
		}
		if i == 0 {
			i = m.enter(b, c)
		}
		m.occupants.At(i).kept = true
	}
	m.leaveUnless(b, func(node *occupant) (kept bool) {
		kept, node.kept = node.kept, false
		return kept
	})
}

func (m *Map) leaveUnless(b *Body, stays func(*occupant) bool) {
	for link := &b.cells; *link != 0; {
		i := *link
		if node := m.occupants.At(i); stays(node) {
			link = &node.nextOfBody
		} else {
			*link = node.nextOfBody
			m.leave(i)
		}
	}
}

func (m *Map) enter(b *Body, c search.Cell) int32 {
	head := &m.first[m.Index(c)]
	i := m.occupants.Take(occupant{cell: geom.Pack(c), body: b.Slot, nextInCell: *head, nextOfBody: b.cells})
	b.cells = i
	m.relink(c, b, head, i)
	return i
}

func (m *Map) leave(i int32) {
	node := *m.occupants.At(i)
	c := node.cell.Cell()
	link := &m.first[m.Index(c)]
	for *link != i {
		link = &m.occupants.At(*link).nextInCell
	}
	m.relink(c, m.Body(node.body), link, node.nextInCell)
	m.occupants.Give(i)
}

// relink edits a cell's list for a body, and keeps the journal and the views in step.
func (m *Map) relink(c search.Cell, b *Body, link *int32, to int32) {
	if b.Role == components.Passive {
		*link = to
		return
	}
	m.willChange(c)
	*link = to
	m.refreshViews(c)
}

// BodiesIn yields the bodies in a cell of the map.
func (m *Map) BodiesIn(c search.Cell) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for i := m.first[m.Index(c)]; i != 0; i = m.occupants.At(i).nextInCell {
			if !yield(m.Body(m.occupants.At(i).body)) {
				return
			}
		}
	}
}

// SlotsIn fills buf with the slot of each body in each cell of an area, or reports that there
// are more than a limit. It reads all the cells and then all their lists, so that on a large map
// the waits for memory overlap.
func (m *Map) SlotsIn(buf []int32, area geom.Area, limit int) (slots []int32, whole bool) {
	area, buf = m.Clip(area, 0), buf[:0]
	for y := area.Top; y <= area.Bottom; y++ {
		for x := area.Left; x <= area.Right; {
			c, _ := m.Cell(x, y)
			row, n := m.first[m.Index(c):][:min(area.Right-x+1, m.Width-c.X)], len(buf)
			buf = slices.Grow(buf, len(row))[:n+len(row)]
			for _, head := range row {
				buf[n] = head
				n += int(store.Bit(head != 0))
			}
			buf, x = buf[:n], x+len(row)
		}
	}
	for i := 0; i < len(buf) && len(buf) <= limit; i++ {
		node := m.occupants.At(buf[i])
		if buf[i] = node.body; node.nextInCell != 0 {
			buf = append(buf, node.nextInCell)
		}
	}
	return buf, len(buf) <= limit
}

// AppendCells appends the footprints of the bodies that match.
func (m *Map) AppendCells(buf []search.Cell, match func(*Body) bool) []search.Cell {
	bodies := m.Bodies()
	for slot := range bodies {
		if b := &bodies[slot]; b.cells != 0 && match(b) {
			for i := b.cells; i != 0; i = m.occupants.At(i).nextOfBody {
				buf = append(buf, m.occupants.At(i).cell.Cell())
			}
		}
	}
	return buf
}
