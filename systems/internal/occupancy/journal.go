package occupancy

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Contents sums up a cell.
type Contents struct {
	obstacles [mobilities]layers // a wall is a resting obstacle
	parked    layers             // of the resting units that would make way for team
	// Targets is the layers of the targets there.
	Targets layers
	idSum   uint32 // changes with who they are, which matters to a seeker that is one of them
	Cost    uint8
	team    uint8
}

// Obstacles returns the layers of the obstacles there, however they move.
func (c Contents) Obstacles() layers {
	return c.parked | c.obstacles[Resting] | c.obstacles[Drifting] | c.obstacles[Travelling]
}

// public forgets what users cannot see.
func (c Contents) public() Contents {
	c.idSum = 0
	c.obstacles, c.parked, c.team = [mobilities]layers{c.Obstacles()}, 0, 0
	return c
}

// OtherTargets reports whether the targets are not the same bodies as before.
func (c Contents) OtherTargets(before Contents) bool { return c.idSum != before.idSum }

// ContentsOf sums up a cell of the map.
func (m *Map) ContentsOf(c search.Cell) Contents {
	sum := Contents{Cost: CostAt(m.level, c)}
	if m.level.Blocked(c.X, c.Y) {
		sum.obstacles[Resting] = components.Walls
	}
	for b := range m.BodiesIn(c) {
		switch b.Role {
		case components.Obstacle:
			if b.ParkedFor != 0 && (sum.team == 0 || sum.team == b.ParkedFor) {
				sum.parked, sum.team = sum.parked|b.Layer, b.ParkedFor
			} else {
				sum.obstacles[b.Mobility] |= b.Layer
			}
		case components.Target:
			sum.Targets |= b.Layer
			sum.idSum += store.Scramble(uint32(b.Slot))
		case components.Passive:
		}
	}
	return sum
}

// Change is the net effect of some edits on one cell.
type Change struct {
	At            geom.Packed
	Before, After Contents
}

// Bookmark is how far a reader has got in the log of changes. It starts at zero.
type Bookmark int

// journal turns edits into a log of net changes, which each reader follows at its own pace.
type journal struct {
	edits   []Change // cells edited since the last publish, with only Before filled in
	edited  []uint64 `state:"derived"` // a bit for each of them
	log     []Change
	dropped int // how many changes have left the front of the log
	handed  int // how long the log was at the last hand-over
	changed []search.Cell
}

func newJournal(s geom.Space, capacity int) journal {
	return journal{
		edits: make([]Change, 0, capacity), edited: make([]uint64, (s.Size()+63)/64),
		log: make([]Change, 0, capacity), changed: make([]search.Cell, 0, capacity),
	}
}

// mark sets a cell's bit, and reports whether it was clear.
func (j *journal) mark(index int) bool {
	word, bit := &j.edited[index/64], uint64(1)<<(index%64)
	first := *word&bit == 0
	*word |= bit
	return first
}

// willChange must come before every edit of a cell.
func (m *Map) willChange(c search.Cell) {
	if j := &m.journal; j.mark(m.Index(c)) {
		j.edits = append(j.edits, Change{At: geom.Pack(c), Before: m.ContentsOf(c)})
	}
}

// publish logs the edits that did not cancel out.
func (m *Map) publish() {
	j := &m.journal
	for _, edit := range j.edits {
		c := edit.At.Cell()
		j.edited[m.Index(c)/64] = 0
		edit.After = m.ContentsOf(c)
		if edit.After != edit.Before {
			j.log = append(j.log, edit)
		}
	}
	j.edits = j.edits[:0]
}

// HandOver ends the Occupancy phase: it drops what every reader has had a tick to
// read, and lists the rest for Changed.
func (m *Map) HandOver() {
	m.publish()
	j := &m.journal
	j.log = slices.Delete(j.log, 0, j.handed)
	j.dropped += j.handed
	j.handed = len(j.log)
	j.changed = j.changed[:0]
	for _, c := range j.log {
		if c.Before.public() != c.After.public() && j.mark(m.Index(c.At.Cell())) {
			j.changed = append(j.changed, c.At.Cell())
		}
	}
	for _, c := range j.changed {
		j.edited[m.Index(c)/64] = 0
	}
}

// Changed returns the cells that differ between the last two hand-overs.
func (m *Map) Changed() []search.Cell { return m.journal.changed }

// Latest returns the bookmark of the end of the log.
func (m *Map) Latest() Bookmark { return Bookmark(m.journal.dropped + len(m.journal.log)) }

// Reached reports whether a bookmark from a file is one that a reader could have.
func (m *Map) Reached(bookmark Bookmark) bool { return 0 <= bookmark && bookmark <= m.Latest() }

// NothingSince reports whether no cell has been edited after a bookmark.
func (m *Map) NothingSince(bookmark Bookmark) bool {
	return bookmark == m.Latest() && len(m.journal.edits) == 0
}

// Since returns the changes after a reader's bookmark, and moves it to the end. If the
// reader was switched off and some are gone, whole is false and it must assume the worst.
func (m *Map) Since(bookmark *Bookmark) (changes []Change, whole bool) {
	m.publish()
	start := int(*bookmark) - m.journal.dropped
	*bookmark = m.Latest()
	return m.journal.log[max(start, 0):], start >= 0
}
