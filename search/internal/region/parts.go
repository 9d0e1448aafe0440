package region

import (
	"cmp"
	"slices"
)

// Part is a set of cells that are joined.
type Part struct {
	ID, Size int
	// First is its first cell, row by row. Min and Max are the corners of its bounds.
	First, Min, Max cell

	loose bool // it has lost a cell on its bounds, which may now be too wide, and First wrong
}

// Change is one thing that an edit did. The public search.RoomChange explains it.
type Change struct {
	Kind      Kind
	ID, Other int
}

// Kind is what a Change is.
type Kind uint8

// The kinds of change.
const (
	Made Kind = iota
	Split
	Merged
	Gone
)

func (p *Part) add(c cell) {
	if p.Size++; p.Size == 1 {
		p.First, p.Min, p.Max = c, c, c
	}
	if c.Y < p.First.Y || c.Y == p.First.Y && c.X < p.First.X {
		p.First = c
	}
	p.Min, p.Max = cell{min(p.Min.X, c.X), min(p.Min.Y, c.Y)}, cell{max(p.Max.X, c.X), max(p.Max.Y, c.Y)}
}

func (p *Part) remove(c cell) {
	p.Size--
	p.loose = p.loose || c.X == p.Min.X || c.X == p.Max.X || c.Y == p.Min.Y || c.Y == p.Max.Y
}

// parts keeps each part in a slot, from 1.
type parts struct {
	all    []Part
	free   []int32
	byID   []int32 // the slots in use
	lastID int
}

func (ps *parts) reset() {
	ps.all, ps.free, ps.byID = append(ps.all[:0], Part{}), ps.free[:0], ps.byID[:0]
}

// open returns the slot of a new part.
func (ps *parts) open() int32 {
	slot := int32(len(ps.all))
	if last := len(ps.free) - 1; last >= 0 {
		slot, ps.free = ps.free[last], ps.free[:last]
	} else {
		ps.all = append(ps.all, Part{})
	}
	ps.lastID++
	ps.all[slot], ps.byID = Part{ID: ps.lastID}, append(ps.byID, slot)
	return slot
}

// close frees a slot, and returns the id that it had.
func (ps *parts) close(slot int32) int {
	id := ps.all[slot].ID
	at, _ := ps.find(id)
	ps.byID, ps.free = slices.Delete(ps.byID, at, at+1), append(ps.free, slot)
	return id
}

func (ps *parts) find(id int) (int, bool) {
	return slices.BinarySearchFunc(ps.byID, id, func(slot int32, id int) int { return cmp.Compare(ps.all[slot].ID, id) })
}

// outranks reports whether a part is larger than another, or as large and older. Slot 0 outranks none.
func (ps *parts) outranks(slot, other int32) bool {
	a, b := &ps.all[slot], &ps.all[other]
	return a.Size > b.Size || a.Size == b.Size && a.ID < b.ID
}

// Slots returns those of all parts, in order of id, until the next edit.
func (l *Labels) Slots() []int32 { return l.parts.byID }

// Find returns the slot of the part with an id, or 0.
func (l *Labels) Find(id int) int32 {
	if at, ok := l.parts.find(id); ok {
		return l.parts.byID[at]
	}
	return 0
}

// ID returns that of the part in a slot, and 0 for slot 0.
func (l *Labels) ID(slot int32) int { return l.parts.all[slot].ID }

// LastID returns the highest id that has been given out.
func (l *Labels) LastID() int { return l.parts.lastID }

// Renumber gives every part another id. Slots must list each once, in order of the new ids.
func (l *Labels) Renumber(slots []int32, id func(n int) int, last int) {
	l.parts.byID, l.parts.lastID = append(l.parts.byID[:0], slots...), last
	for n, slot := range slots {
		l.parts.all[slot].ID = id(n)
	}
}

// Part returns the part in a slot. Its bounds are drawn in only now, so that no edit pays for the larger side.
func (l *Labels) Part(slot int32) Part {
	p := &l.parts.all[slot]
	if !p.loose {
		return *p
	}
	firstIn := func(from, to cell) (cell, bool) {
		for y := from.Y; y <= to.Y; y++ {
			for x := from.X; x <= to.X; x++ {
				if l.Work++; l.labels[l.index(cell{x, y})] == slot {
					return cell{x, y}, true
				}
			}
		}
		return cell{}, false
	}
	empty := func(from, to cell) bool {
		_, found := firstIn(from, to)
		return !found
	}
	p.First, _ = firstIn(p.Min, p.Max)
	p.Min.Y, p.loose = p.First.Y, false
	for empty(cell{p.Min.X, p.Max.Y}, p.Max) {
		p.Max.Y--
	}
	for empty(p.Min, cell{p.Min.X, p.Max.Y}) {
		p.Min.X++
	}
	for empty(cell{p.Max.X, p.Min.Y}, p.Max) {
		p.Max.X--
	}
	return *p
}
