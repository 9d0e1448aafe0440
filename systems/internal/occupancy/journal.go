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
	access
	Cost uint8
	// Barred is the sides that are no exits.
	Barred search.Sides
	team   Team
	Borders
}

// Obstacles returns the layers of the obstacles there, however they move.
func (c Contents) Obstacles() layers {
	return c.parked | c.obstacles[Resting] | c.obstacles[Drifting] | c.obstacles[Travelling]
}

// public forgets what users cannot see.
func (c Contents) public() Contents {
	c.idSum, c.Barred, c.Borders, c.access = 0, 0, Borders{}, access{}
	c.obstacles, c.parked, c.team = [mobilities]layers{c.Obstacles()}, 0, 0
	return c
}

// OtherTargets reports whether the targets are not the same bodies as before.
func (c Contents) OtherTargets(before Contents) bool { return c.idSum != before.idSum }

// ContentsOf sums up a cell of the map.
func (m *Map) ContentsOf(c search.Cell) Contents {
	sum := Contents{Cost: m.terrainAt(c), Barred: search.AllSides &^ m.level.Exits(c.X, c.Y)}
	if m.level.Blocked(c.X, c.Y) {
		sum.obstacles[Resting], sum.Opaque = components.Walls, true
	}
	if m.bordered || m.hasDoors {
		sum.Borders = m.bordersOf(c)
	}
	if m.restricted {
		sum.access = m.accessAt(c)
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

// Change is an entry in the journal. Nothing else announces a change of the map.
type Change struct {
	// At is the cell of a CellChange, or the one that the link of a LinkChange leads from.
	At geom.Packed
	// Before and After are the net effect of some edits on a cell.
	Before, After Contents
	// To is a link's far end, and Was and Is are its terms.
	To      geom.Packed
	Was, Is Terms
	Kind    ChangeKind
	// Class is the number of the class that a ClassChange has redefined, and Effect what that did on this map.
	Class  uint8
	Effect Effect
}

// ChangeKind says what has changed. Snapshot files hold the numbers.
type ChangeKind uint8

// The kinds of change.
const (
	CellChange ChangeKind = iota
	LinkChange
	ClassChange
)

// Effect is what a change does to the steps of a kind of mover. Snapshot files hold the numbers.
type Effect uint8

// The effects, which combine as bits.
const (
	// Closes is a step that can no longer be taken, and Opens the opposite.
	Closes Effect = 1 << iota
	Opens
	// Dearer is a step that costs more, and Cheaper the opposite.
	Dearer
	Cheaper
)

// effectOf compares two prices, either of which may be Closed.
func effectOf(was, is search.Cost) Effect {
	switch {
	case was == is:
		return 0
	case is == Closed:
		return Closes
	case was == Closed:
		return Opens
	case is > was:
		return Dearer
	}
	return Cheaper
}

// EffectOf returns what a change does in the view.
func (v *View) EffectOf(c *Change) Effect {
	switch c.Kind {
	case LinkChange:
		return effectOf(v.Price(c.Was), v.Price(c.Is))
	case ClassChange:
		return c.Effect * Effect(store.Bit(c.Class == v.Class))
	default:
		effect := effectOf(v.price(c.Before), v.price(c.After)) | v.fenceEffect(c)
		if was, is := c.Before.Barred, c.After.Barred; was != is && !v.ignoresExits {
			effect |= Closes*Effect(store.Bit(is&^was != 0)) | Opens*Effect(store.Bit(was&^is != 0))
		}
		return effect
	}
}

// LastingEffectOf returns whether a change opens or closes a step in the view's lasting one.
func (v *View) LastingEffectOf(c *Change) Effect {
	if c.Kind != CellChange {
		return v.EffectOf(c) & (Opens | Closes)
	}
	blocks := func(in *Contents) bool {
		return v.obstaclesTo(v.Lasting(), in)&v.solid != 0 || v.denial(in) != 0
	}
	was, is := blocks(&c.Before), blocks(&c.After)
	return v.fenceEffect(c) | Opens*Effect(store.Bit(was && !is || c.Before.Barred&^c.After.Barred != 0)) | Closes*Effect(store.Bit(is && !was || c.After.Barred&^c.Before.Barred != 0))
}

// Clears reports whether a change takes a wall, an obstacle or what the class may not enter off a cell. That
// may open no step in the view, and still let a ray through, or a mover that is on a bad cell.
func (v *View) Clears(c *Change) bool {
	return c.Before.Obstacles()&^c.After.Obstacles()&components.Walls != 0 || v.Obstructs(c.Before) && !v.Obstructs(c.After) ||
		v.denial(&c.Before)&^v.denial(&c.After) != 0
}

// OfSteps reports whether a change is to the ways between cells: to exits, fences, a link or a class.
func (c *Change) OfSteps() bool {
	return c.Kind != CellChange || c.Before.Barred != c.After.Barred || c.Before.Fences != c.After.Fences
}

// OfTheMap reports whether a change is more than bodies coming and going.
func (c *Change) OfTheMap() bool {
	before, after := &c.Before, &c.After
	return c.OfSteps() || before.Cost != after.Cost || before.access != after.access || (before.Obstacles()^after.Obstacles())&components.Walls != 0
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
	// editsEnd is just past the last change of the map itself, unless one is pending.
	editsEnd    Bookmark
	editPending bool
	// repriced is past the start of the last change of a cost, a link or a class.
	repriced Bookmark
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
	m.edition++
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
	if j.editPending {
		j.editsEnd, j.editPending = m.Latest(), false
	}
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

// NothingSince reports whether nothing has changed after a bookmark.
func (m *Map) NothingSince(bookmark Bookmark) bool {
	return bookmark == m.Latest() && len(m.journal.edits) == 0
}

// EditedSince reports whether anything but bodies may have changed after a bookmark.
func (m *Map) EditedSince(bookmark Bookmark) bool {
	return m.journal.editPending || m.journal.editsEnd > bookmark
}

// RepricedSince reports whether any step may have come to cost something else after a bookmark.
func (m *Map) RepricedSince(bookmark Bookmark) bool { return m.journal.repriced > bookmark }

// Since returns the changes after a reader's bookmark, and moves it to the end. If the
// reader was switched off and some are gone, whole is false and it must assume the worst.
func (m *Map) Since(bookmark *Bookmark) (changes []Change, whole bool) {
	m.publish()
	start := int(*bookmark) - m.journal.dropped
	*bookmark = m.Latest()
	return m.journal.log[max(start, 0):], start >= 0
}
