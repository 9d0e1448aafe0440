package model

import "slices"

// Undo keeps this many maps, or fewer if they would hold more cells than this in all.
const (
	undoMaps  = 64
	undoCells = 1 << 26
)

// history is the layouts that Undo and Redo lead to, the nearest last.
type history struct {
	past, future []Layout
	marked       int      // the revision at the last checkpoint
	markedFuture []Layout // the future then, which Cancel brings back
}

// Checkpoint marks the present layout as one that Undo returns to.
func (b *Board) Checkpoint() {
	b.dropIdleCheckpoint()
	b.marked, b.markedFuture = b.revision, b.future
	present := b.Layout
	present.Grid, present.Markers = b.Grid.Clone(), slices.Clone(b.Markers)
	b.past = append(b.past, present)
	cells := 0
	for _, l := range b.past {
		cells += l.Cells()
	}
	for len(b.past) > undoMaps || cells > undoCells && len(b.past) > 1 {
		cells -= b.past[0].Cells()
		b.past = slices.Delete(b.past, 0, 1)
	}
}

// Replace takes over another map with its rules, in a way that Undo reverses.
func (b *Board) Replace(layout Layout) {
	b.Checkpoint()
	b.maps++
	layout.id = b.maps
	b.Layout, b.future = layout, nil
	b.revision++
}

// Undo returns to the last checkpoint, and reports whether there was one.
func (b *Board) Undo() bool { return b.travel(&b.past, &b.future) }

// Redo reverses the last Undo, unless an edit has followed it, and reports whether it did.
func (b *Board) Redo() bool { return b.travel(&b.future, &b.past) }

// Cancel takes back the edits since the last checkpoint, as if they had never begun.
func (b *Board) Cancel() {
	b.Undo()
	b.future = b.markedFuture
}

// travel moves to the last layout of one list, and leaves the present one on the other. The rules and the wrapping
// are no edits, so they change only along with the map.
func (b *Board) travel(from, to *[]Layout) bool {
	b.dropIdleCheckpoint()
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	next := (*from)[last]
	if next.id == b.id {
		next.Rules = b.Rules
		_ = next.Grid.SetTopology(b.Grid.Topology()) // one that cannot change stays as it is
	}
	*from, *to = slices.Delete(*from, last, last+1), append(*to, b.Layout)
	b.Layout = next
	b.revision++
	return true
}

// dropIdleCheckpoint forgets a checkpoint that no change has followed, so that every Undo has an effect.
func (b *Board) dropIdleCheckpoint() {
	if n := len(b.past); n > 0 && b.marked == b.revision {
		b.past = slices.Delete(b.past, n-1, n)
		b.marked = -1
	}
}
