// Package region keeps the connected parts of a map labelled while it is edited.
//
// Where two parts join, the smaller is relabelled. Where an edit may have cut a part, two floods
// start from the sides of the cut and take turns, until they meet or one runs dry (Even and
// Shiloach, 1981). Either way the work follows the smaller side, and not the map.
//
//   - labels.go: the labels, and following an edit. parts.go: the id, size and bounds of each part.
//   - reach.go: the one-way steps and links between parts.
package region

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

type cell = layout.Cell

// Labels says which cells are joined by walks that can be taken both ways. Links join nothing.
type Labels struct {
	// Changes is what the latest edit did to the parts.
	Changes []Change
	// Work counts the cells that have been flooded or scanned since the last Reset.
	Work int

	mover   grid.Mover
	atDoors bool
	labels  []int32           // by index: the slot of the cell's part, or 0
	edges   []grid.Directions // by index: the walks from the cell, as they were when it was labelled
	parts   parts

	cuts   []uint32 // the cells that the edit took an edge from
	gains  []gain
	floods [2][]uint32
}

// gain is a cell that an edit has added, or given an edge.
type gain struct {
	at    uint32
	edges grid.Directions
}

// Reset labels the whole map for a mover, with new ids in order of the parts' first cells.
// With atDoors, a door is in no part.
func (l *Labels) Reset(m grid.Mover, atDoors bool) {
	g := m.Grid
	m.Moves = grid.Four // where a diagonal leads both ways, two straight steps do
	l.mover, l.atDoors, l.Changes = m, atDoors, l.Changes[:0]
	l.labels, l.edges = hot.WithRoom(l.labels, g.Indexes())[:g.Indexes()], hot.WithRoom(l.edges, g.Indexes())[:g.Indexes()]
	clear(l.labels)
	clear(l.edges)
	l.parts.reset()
	const unsorted = -1
	for y := range g.Height {
		for x := range g.Width {
			if c := (cell{x, y}); l.belongs(c) {
				l.labels[l.index(c)], l.edges[l.index(c)] = unsorted, l.edgesOf(c)
			}
		}
	}
	for i := range l.labels {
		if l.labels[i] == unsorted {
			l.relabel(uint32(i), l.parts.open())
		}
	}
	l.Work = 0
}

// At returns the slot of a cell's part, or 0. Unlike an id, a slot is used again.
func (l *Labels) At(c cell) int32 {
	if c, inside := l.mover.Grid.Wrap(c); inside {
		return l.labels[l.index(c)]
	}
	return 0
}

func (l *Labels) index(c cell) uint32 { return uint32(l.mover.Grid.Index(c.X, c.Y)) }

func (l *Labels) next(c cell, d grid.Direction) uint32 {
	g := l.mover.Grid
	c, _ = g.Wrap(grid.Neighbour(g.Lattice, c, d))
	return l.index(c)
}

func (l *Labels) parted(i uint32) bool {
	return l.atDoors && l.mover.Grid.Passages.Access.HasDoor(int(i))
}

func (l *Labels) belongs(c cell) bool { return l.mover.Fits(c) && !l.parted(l.index(c)) }

// edgesOf reads the edges of a cell that belongs to a part off the map.
func (l *Labels) edgesOf(c cell) grid.Directions {
	m := l.mover
	edges := m.Walks(c, false)
	if m.Grid.HasOneWay() {
		edges &= m.Walks(c, true)
	}
	for rest := edges; rest != 0 && l.atDoors; rest = rest.Rest() {
		if l.parted(l.next(c, rest.First())) {
			edges &^= 1 << rest.First()
		}
	}
	return edges
}

// Edited follows a change to a cell. It takes away what was lost before it adds what was gained, so
// that the labels are those of one graph at each stage.
func (l *Labels) Edited(at cell) {
	l.Changes, l.cuts, l.gains = l.Changes[:0], l.cuts[:0], l.gains[:0]
	g, reach := l.mover.Grid, l.mover.Size/2+1
	for y := at.Y - reach; y <= at.Y+reach; y++ {
		for x := at.X - reach; x <= at.X+reach; x++ {
			if c, inside := g.Wrap(cell{x, y}); inside {
				l.review(c)
			}
		}
	}
	for n, cut := range l.cuts {
		// The earlier cuts with one label are known to be joined, so any of them stands for the rest.
		for _, earlier := range l.cuts[:n] {
			if l.labels[earlier] == l.labels[cut] {
				l.separate(cut, earlier)
				break
			}
		}
	}
	for _, gain := range l.gains {
		l.edges[gain.at] = gain.edges
	}
	for _, gain := range l.gains {
		l.join(gain.at)
	}
}

// review takes from a cell what it has lost, and lists what it has gained.
func (l *Labels) review(c cell) {
	i := l.index(c)
	slot, was := l.labels[i], l.edges[i]
	if !l.belongs(c) {
		if l.labels[i], l.edges[i] = 0, 0; slot != 0 {
			if l.parts.all[slot].remove(c); l.parts.all[slot].Size == 0 {
				l.Changes = append(l.Changes, Change{Gone, l.parts.close(slot), 0})
			}
		}
		return
	}
	now := l.edgesOf(c)
	if l.edges[i] &= now; was&^now != 0 {
		l.cuts = append(l.cuts, i)
	}
	if slot == 0 || now&^was != 0 {
		l.gains = append(l.gains, gain{i, now})
	}
}

// separate makes a new part of the smaller side, if two cells of one part are no longer joined.
func (l *Labels) separate(a, b uint32) {
	slot, g := l.labels[a], l.mover.Grid
	marks := [2]int32{-1, -2} // the floods borrow the labels
	l.floods[0], l.floods[1] = append(l.floods[0][:0], a), append(l.floods[1][:0], b)
	l.labels[a], l.labels[b] = marks[0], marks[1]
	met, turn := false, 0
	for ; !met && turn/2 < len(l.floods[turn&1]); turn++ {
		side := turn & 1
		i := l.floods[side][turn/2]
		for c, edges := g.CellAt(i), l.edges[i]; edges != 0; edges = edges.Rest() {
			next := l.next(c, edges.First())
			if met = met || l.labels[next] == marks[side^1]; l.labels[next] == slot {
				l.labels[next], l.floods[side] = marks[side], append(l.floods[side], next)
			}
		}
	}
	l.Work += turn
	for _, flood := range l.floods {
		for _, i := range flood {
			l.labels[i] = slot
		}
	}
	if !met {
		split := l.parts.open()
		l.relabel(l.floods[turn&1][0], split)
		l.Changes = append(l.Changes, Change{Split, l.parts.all[slot].ID, l.parts.all[split].ID})
	}
}

// join makes one part of a cell and all that it has edges to. The largest keeps its id.
func (l *Labels) join(i uint32) {
	c, largest := l.mover.Grid.CellAt(i), l.labels[i]
	for edges := l.edges[i]; edges != 0; edges = edges.Rest() {
		if slot := l.labels[l.next(c, edges.First())]; l.parts.outranks(slot, largest) {
			largest = slot
		}
	}
	if largest == 0 {
		largest = l.parts.open()
		l.Changes = append(l.Changes, Change{Made, l.parts.all[largest].ID, 0})
	}
	if l.absorb(i, largest); l.labels[i] == 0 {
		l.labels[i] = largest
		l.parts.all[largest].add(c)
	}
	for edges := l.edges[i]; edges != 0; edges = edges.Rest() {
		l.absorb(l.next(c, edges.First()), largest)
	}
}

// absorb merges a cell's part, if it has one, into another.
func (l *Labels) absorb(i uint32, into int32) {
	if slot := l.labels[i]; slot != 0 && slot != into {
		l.relabel(i, into)
		l.Changes = append(l.Changes, Change{Merged, l.parts.all[into].ID, l.parts.close(slot)})
	}
}

// relabel moves a cell to a part, with all of its own label that it is joined to.
func (l *Labels) relabel(first uint32, to int32) {
	from, flood := l.labels[first], append(l.floods[0][:0], first)
	l.labels[first] = to
	for n := 0; n < len(flood); n++ {
		c := l.mover.Grid.CellAt(flood[n])
		if l.parts.all[to].add(c); from > 0 {
			l.parts.all[from].remove(c)
		}
		for edges := l.edges[flood[n]]; edges != 0; edges = edges.Rest() {
			if next := l.next(c, edges.First()); l.labels[next] == from {
				l.labels[next], flood = to, append(flood, next)
			}
		}
	}
	l.floods[0], l.Work = flood, l.Work+len(flood)
}
