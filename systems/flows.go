package systems

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

type flowKey struct {
	goal    components.Goal
	ignores layers
}

// flow is the distance to one goal from everywhere, shared by all who want it.
type flow struct {
	flowKey
	view     *view
	field    search.Field
	sources  []search.Cell
	hints    []hint // by cell, filled in as followers get there
	weighted bool   // the field was made over costs
	goalSum  uint32 // tells when the goal's cells have changed
	edition  uint32 // counts refreshes

	// still is the field with drifting obstacles left out, for followers that they cut off.
	still      search.Field
	stillView  *view
	stillFresh bool

	affected            bool
	refreshedAt, usedAt int

	landing
}

func (f *flow) serves(follower *components.FollowerData) bool {
	return sameGoal(&f.goal, &follower.Goal) && f.ignores == follower.Ignores
}

// flows keeps the flow fields that are in use fresh, and reuses the rest.
type flows struct {
	engine   *Engine
	occ      *occupancy
	all      []*flow
	due      []*flow
	bookmark int
}

func newFlows(e *Engine) *flows {
	return &flows{engine: e, occ: e.occupancy, due: make([]*flow, 0, 64)}
}

// inUse reports whether a flow was asked for on this tick or the last.
func (fs *flows) inUse(f *flow) bool { return f.usedAt >= fs.engine.tick-1 }

func (fs *flows) run() {
	fs.noteChanges()
	every := fs.engine.config.FlowEvery
	fs.due = fs.due[:0]
	for _, f := range fs.all {
		if !f.affected || !fs.inUse(f) || fs.engine.tick-f.refreshedAt < every {
			continue
		}
		if every == 1 || len(fs.due) == 0 {
			fs.due = append(fs.due, f)
		} else if f.refreshedAt < fs.due[0].refreshedAt {
			fs.due[0] = f
		}
	}
	fs.refreshDue()
}

func (fs *flows) refreshDue() {
	if len(fs.due) > 0 && fs.occ.weighted() {
		fs.engine.workers.reserveWeighted(fs.occ.space)
	}
	fs.engine.stats.FlowRefreshes += len(fs.due)
	fs.engine.workers.run(fs, len(fs.due))
}

func (fs *flows) do(w *worker, piece int) {
	f := fs.due[piece]
	grid := f.view.grid
	w.cells, f.sources = fs.engine.goalCells(w.cells[:0], f.goal, donburi.Null), f.sources[:0]
	var goalSum uint32
	for _, c := range w.cells {
		goalSum += scramble(uint32(pack(c)) + 1)
		if !grid.Blocked(c.X, c.Y) {
			f.sources = append(f.sources, c)
		}
	}
	if goalSum != f.goalSum {
		f.goalSum, f.goalShifted, f.radius = goalSum, true, 0
	}
	// If the whole goal is covered, the crowd makes for the nearest free cell.
	if len(f.sources) == 0 && len(w.cells) > 0 {
		if way := fs.occ.wayOut(w, f.view.walls, w.cells[0], 1, func(c search.Cell) bool { return !grid.Blocked(c.X, c.Y) }); way.Status == search.Found {
			f.sources = append(f.sources, way.Path[way.Steps()])
		}
	}
	w.workspace.Field(&f.field, grid, f.sources, search.FieldOptions{Inward: true})
	clear(f.hints)
	f.edition, f.weighted = f.edition+1, fs.occ.weighted()
	f.affected, f.refreshedAt, f.room = false, fs.engine.tick, 0
}

func (fs *flows) noteChanges() {
	changes, whole := fs.occ.since(&fs.bookmark)
	for _, f := range fs.all {
		f.affected, f.stillFresh = f.affected || !whole, f.stillFresh && whole
		for _, c := range changes {
			f.affected = f.affected || fs.affects(f, c)
			if f.stillFresh && (f.goalMoved(c) || c.before.cost != c.after.cost || f.stillView.blocks(c.before) != f.stillView.blocks(c.after)) {
				f.stillFresh, f.affected = false, true
			}
		}
	}
}

func (f *flow) goalMoved(c change) bool {
	return (c.before.targets&f.goal.Targets == 0) != (c.after.targets&f.goal.Targets == 0)
}

// lasting returns a flow's field among the obstacles that are at rest, with its grid.
func (fs *flows) lasting(f *flow) (*search.Field, *search.Grid) {
	if w := fs.engine.workers.all[0]; !f.stillFresh {
		w.cells = fs.engine.goalCells(w.cells[:0], f.goal, donburi.Null)
		w.workspace.Field(&f.still, f.stillView.grid, w.cells, search.FieldOptions{Inward: true})
		f.stillFresh = true
	}
	return &f.still, f.stillView.grid
}

func (fs *flows) affects(f *flow, c change) bool {
	if f.goalMoved(c) {
		return true
	}
	cell, was, is := c.cell.cell(), f.view.blocks(c.before), f.view.blocks(c.after)
	if was == is && (is || c.before.cost == c.after.cost) {
		return false
	}
	reaches := func(c search.Cell) bool { return f.field.Distance(c.X, c.Y) != search.Unreached }
	if !was {
		return reaches(cell)
	}
	for _, next := range around(cell) {
		if reaches(next) {
			return true
		}
	}
	// An opening out of the field's reach matters only if it uncovers the goal.
	w := fs.engine.workers.all[0]
	w.cells = fs.engine.goalCells(w.cells[:0], f.goal, donburi.Null)
	for _, goal := range w.cells {
		if !reaches(goal) && !f.view.grid.Blocked(goal.X, goal.Y) {
			return true
		}
	}
	return false
}

func (fs *flows) freshen(f *flow) {
	if fs.noteChanges(); f.affected {
		fs.due = append(fs.due[:0], f)
		fs.refreshDue()
	}
}

// acquire returns the number of the flow for a key, computing it if need be.
func (fs *flows) acquire(key flowKey) int32 {
	chosen := -1
	for i, f := range fs.all {
		if f.flowKey == key {
			chosen = i
			break
		}
		if !fs.inUse(f) && (chosen < 0 || f.usedAt < fs.all[chosen].usedAt) {
			chosen = i
		}
	}
	if chosen < 0 {
		f := &flow{hints: make([]hint, fs.occ.width*fs.occ.height), sources: make([]search.Cell, 0, 64)}
		kind := search.KindField
		if fs.occ.weighted() {
			kind |= search.KindWeighted
		}
		f.field.Reserve(fs.occ.width, fs.occ.height, kind)
		f.still.Reserve(fs.occ.width, fs.occ.height, kind)
		chosen, fs.all = len(fs.all), append(fs.all, f)
	}
	f := fs.all[chosen]
	if isNew := f.view == nil || f.flowKey != key; isNew || !fs.inUse(f) {
		if isNew {
			f.flowKey, f.view, f.affected = key, fs.occ.view(key.ignores, drifting), true
			f.stillView, f.stillFresh = fs.occ.view(key.ignores, resting), false
		}
		f.landing = landing{}
		fs.freshen(f)
	}
	f.usedAt = fs.engine.tick
	return int32(chosen)
}

// Flow returns the distance to a goal from every cell: the same cached field that
// followers with this goal use. It is kept fresh for as long as it is asked for on every
// tick, and is good until the next. Asking changes the cache, so renderers use [Engine.Flows].
func (e *Engine) Flow(goal components.Goal, ignores components.Layers) *search.Field {
	i := e.flows.acquire(flowKey{goal, ignores})
	if e.config.FlowEvery == 1 {
		e.flows.freshen(e.flows.all[i]) // the caller may run before the flows system
	}
	return &e.flows.all[i].field
}

// Flows yields the flow fields in use, with their goals.
func (e *Engine) Flows() iter.Seq2[components.Goal, *search.Field] {
	return func(yield func(components.Goal, *search.Field) bool) {
		for _, f := range e.flows.all {
			if e.flows.inUse(f) && !yield(f.goal, &f.field) {
				return
			}
		}
	}
}
