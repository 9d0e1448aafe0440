package systems

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// contents sums up a cell.
type contents struct {
	obstacles [gaits]layers // a wall is a resting obstacle
	targets   layers
	cost      uint8
}

func (c contents) anyObstacles() layers {
	return c.obstacles[resting] | c.obstacles[drifting] | c.obstacles[travelling]
}

func (o *occupancy) contentsOf(c search.Cell) contents {
	sum := contents{cost: costAt(o.level, c)}
	if o.level.Blocked(c.X, c.Y) {
		sum.obstacles[resting] = components.Walls
	}
	for b := range o.bodiesIn(c) {
		switch b.Role {
		case components.Obstacle:
			sum.obstacles[b.gait] |= b.Layer
		case components.Target:
			sum.targets |= b.Layer
		case components.Passive:
		}
	}
	return sum
}

// change is the net effect of some edits on one cell.
type change struct {
	cell          packed
	before, after contents
}

// journal turns edits into a log of net changes, which each reader follows at its own pace.
type journal struct {
	edits   []change // cells edited since the last publish, with only before filled in
	edited  []uint64 // a bit for each of them
	log     []change
	dropped int // how many changes have left the front of the log
	handed  int // how long the log was at the last hand-over
	changed []search.Cell
}

func newJournal(s space, capacity int) journal {
	return journal{
		edits: make([]change, 0, capacity), edited: make([]uint64, (s.width*s.height+63)/64),
		log: make([]change, 0, capacity), changed: make([]search.Cell, 0, capacity),
	}
}

// markEdited sets a cell's bit, and reports whether it was clear.
func (o *occupancy) markEdited(c search.Cell) bool {
	i := o.index(c)
	word, bit := &o.edited[i/64], uint64(1)<<(i%64)
	first := *word&bit == 0
	*word |= bit
	return first
}

// willChange must come before every edit of a cell.
func (o *occupancy) willChange(c search.Cell) {
	if o.markEdited(c) {
		o.edits = append(o.edits, change{cell: pack(c), before: o.contentsOf(c)})
	}
}

// publish logs the edits that did not cancel out.
func (o *occupancy) publish() {
	for _, edit := range o.edits {
		c := edit.cell.cell()
		o.edited[o.index(c)/64] = 0
		if edit.after = o.contentsOf(c); edit.after != edit.before {
			o.log = append(o.log, edit)
		}
	}
	o.edits = o.edits[:0]
}

// handOver ends the Occupancy phase: it drops what every reader has had a tick to
// read, and lists the rest for Changed.
func (o *occupancy) handOver() {
	o.publish()
	o.log = slices.Delete(o.log, 0, o.handed)
	o.dropped += o.handed
	o.handed = len(o.log)
	o.changed = o.changed[:0]
	for _, c := range o.log {
		if c.before.public() != c.after.public() && o.markEdited(c.cell.cell()) {
			o.changed = append(o.changed, c.cell.cell())
		}
	}
	for _, c := range o.changed {
		o.edited[o.index(c)/64] = 0
	}
}

// public forgets gaits, which users cannot see.
func (c contents) public() contents {
	c.obstacles = [gaits]layers{c.anyObstacles()}
	return c
}

// since returns the changes after a reader's bookmark, and moves it to the end. If the
// reader was switched off and some are gone, whole is false and it must assume the worst.
func (o *occupancy) since(bookmark *int) (changes []change, whole bool) {
	o.publish()
	start := *bookmark - o.dropped
	*bookmark = o.dropped + len(o.log)
	return o.log[max(start, 0):], start >= 0
}
