package crowd

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

type flowKey struct {
	goal    components.Goal
	ignores layers
	class   uint8
}

func keyOf(follower *components.FollowerData) flowKey {
	return flowKey{follower.Goal, follower.Ignores, follower.Class}
}

func (k flowKey) viewer(upTo occupancy.Mobility) occupancy.Viewer {
	return occupancy.Viewer{Ignores: k.ignores, UpTo: upTo, Class: k.class}
}

// flow is the distance to one goal from everywhere, shared by all who want it.
type flow struct {
	flowKey
	view, stillView     occupancy.ViewID
	followers           int
	edition             uint32 // counts refreshes
	goalSum             uint32 // tells when the goal's cells have changed
	refreshedAt, usedAt int
	quarry              geom.Area // where the entity of its goal was last seen
	affected            bool
	landing

	// As of the latest refresh.
	field    *search.Field `state:"owned"` // on the heap, as users hold it while all grows
	sources  []search.Cell
	weighted bool         // the field was made over costs or passages
	steps    search.Field // of a weighted flow: the same with costs left out
	// still is the field with drifting obstacles left out, for followers that they cut off.
	still      search.Field
	stillFresh bool

	step.Model `state:"derived"`
	directed   bool `state:"derived"` // its grid has one-way cells or links
}

// stepsFrom returns how many steps a cell is from the goal, whatever they cost.
func (f *flow) stepsFrom(c search.Cell) int {
	if f.weighted {
		return f.steps.Distance(c.X, c.Y)
	}
	return f.field.Distance(c.X, c.Y)
}

func (f *flow) serves(follower *components.FollowerData) bool {
	return occupancy.SameGoal(&f.goal, &follower.Goal) && f.ignores == follower.Ignores && f.class == follower.Class
}

// Flows keeps the flow fields that are in use fresh, and reuses the rest.
type Flows struct {
	clock   *store.Clock      `state:"given"`
	occ     *occupancy.Map    `state:"given"`
	workers *parallel.Workers `state:"given"`
	every   int               `state:"given"`

	all       []flow
	bookmark  occupancy.Bookmark
	refreshes int
	meter     store.Meter
	due       []int32 `state:"scratch"`
}

// NewFlows returns a cache of fields, each refreshed at most once in so many ticks. Together they may take so much work on a tick, or with 0 any amount.
func NewFlows(clock *store.Clock, occ *occupancy.Map, workers *parallel.Workers, every, work int) *Flows {
	return &Flows{clock: clock, occ: occ, workers: workers, every: every, meter: store.Meter{PerTick: work}, due: make([]int32, 0, 64)}
}

// Refreshes returns how many fields have been computed.
func (fs *Flows) Refreshes() int { return fs.refreshes }

func (fs *Flows) modelOf(view occupancy.ViewID) step.Model {
	return fs.occ.View(view).Model(search.Four, 1)
}

// viewOf returns the map as a flow's followers see it.
func (fs *Flows) viewOf(f *flow) *occupancy.View { return fs.occ.View(f.view) }

// inUse reports whether a flow was asked for on this tick or the last.
func (fs *Flows) inUse(f *flow) bool { return f.usedAt >= fs.clock.Now()-1 }

// Run refreshes the fields that are in use and that a change has affected, the stalest first, as far as its work allows.
func (fs *Flows) Run() {
	fs.noteChanges()
	fs.meter.Refill()
	fs.due = fs.due[:0]
	for i := range fs.all {
		if f := &fs.all[i]; f.affected && fs.inUse(f) && fs.clock.Now()-f.refreshedAt >= fs.every {
			fs.due = append(fs.due, int32(i))
		}
	}
	slices.SortStableFunc(fs.due, func(a, b int32) int { return cmp.Compare(fs.all[a].refreshedAt, fs.all[b].refreshedAt) })
	count := 0
	for ; count < len(fs.due) && fs.meter.Allows() && (fs.every == 1 || count == 0); count++ {
		fs.meter.Spend(fs.all[fs.due[count]].work())
	}
	fs.due = fs.due[:count]
	fs.refreshDue()
}

// isWeightedOn reports whether the flow's distances on a grid may differ from counts of steps.
func (f *flow) isWeightedOn(grid *search.Grid) bool {
	lowest, highest := grid.CostRange()
	return lowest != 1 || highest != 1 || f.directed
}

// work returns about what a refresh costs, in the units of search.Result.Work.
func (f *flow) work() int {
	if f.isWeightedOn(f.Grid) {
		return f.Grid.OpenCells() * 3 / 2
	}
	return f.Grid.OpenCells() / 8
}

func (fs *Flows) refreshDue() {
	if len(fs.due) > 0 && fs.occ.Weighted() {
		fs.workers.ReserveWeighted()
	}
	fs.refreshes += len(fs.due)
	fs.workers.Run(fs, len(fs.due))
}

// Do refreshes one field that is due.
func (fs *Flows) Do(w *parallel.Worker, piece int) {
	f := &fs.all[fs.due[piece]]
	grid := f.Grid
	w.Cells, f.sources = fs.occ.GoalCells(w.Cells[:0], f.goal, donburi.Null), f.sources[:0]
	// The order of targets follows from their history, which must not break ties.
	slices.SortFunc(w.Cells, func(a, b search.Cell) int { return cmp.Compare(geom.Pack(a), geom.Pack(b)) })
	var goalSum uint32
	for _, c := range w.Cells {
		goalSum += store.Scramble(uint32(geom.Pack(c)) + 1)
		if !grid.Blocked(c.X, c.Y) {
			f.sources = append(f.sources, c)
		}
	}
	if goalSum != f.goalSum {
		f.goalSum, f.goalShifted, f.radius, f.room = goalSum, true, 0, 0
	}
	// If the whole goal is covered, the crowd makes for the nearest free cell.
	if len(f.sources) == 0 && len(w.Cells) > 0 {
		if c, ok := fs.occ.NearestCell(w, f.Walls, w.Cells[0], f.Fits); ok {
			f.sources = append(f.sources, c)
		}
	}
	w.Workspace.Field(f.field, grid, f.sources, search.FieldOptions{Inward: true})
	f.edition, f.weighted = f.edition+1, f.isWeightedOn(grid)
	if f.weighted {
		w.Workspace.Field(&f.steps, grid, f.sources, search.FieldOptions{Inward: true, IgnoreCosts: true, IgnoreLinks: true})
	}
	f.affected, f.refreshedAt, f.measured = false, fs.clock.Now(), false
}

// lasting returns a flow's field among the obstacles that are at rest.
func (fs *Flows) lasting(f *flow) *search.Field {
	if w := fs.workers.Main(); !f.stillFresh {
		w.Cells = fs.occ.GoalCells(w.Cells[:0], f.goal, donburi.Null)
		w.Workspace.Field(&f.still, fs.occ.View(f.stillView).Grid(), w.Cells, search.FieldOptions{Inward: true})
		f.stillFresh = true
	}
	return &f.still
}

func (fs *Flows) freshen(i int32) {
	fs.noteChanges()
	if fs.all[i].affected {
		fs.meter.Spend(fs.all[i].work())
		fs.due = append(fs.due[:0], i)
		fs.refreshDue()
	}
}

// acquire returns the number of the flow for a key, computing it if need be.
func (fs *Flows) acquire(key flowKey) int32 {
	chosen := -1
	for i := range fs.all {
		f := &fs.all[i]
		if f.flowKey == key {
			chosen = i
			break
		}
		if !fs.inUse(f) && (chosen < 0 || f.usedAt < fs.all[chosen].usedAt) {
			chosen = i
		}
	}
	if chosen < 0 {
		f := flow{field: new(search.Field), sources: make([]search.Cell, 0, 64)}
		kind := search.KindField
		if fs.occ.Weighted() {
			f.steps.Reserve(fs.occ.Width, fs.occ.Height, kind)
			kind |= search.KindWeighted
		}
		f.field.Reserve(fs.occ.Width, fs.occ.Height, kind)
		f.still.Reserve(fs.occ.Width, fs.occ.Height, kind)
		chosen, fs.all = len(fs.all), append(fs.all, f)
	}
	f := &fs.all[chosen]
	if isNew := f.edition == 0 || f.flowKey != key; isNew || !fs.inUse(f) {
		if isNew {
			f.flowKey, f.affected, f.stillFresh = key, true, false
			f.view, f.stillView = fs.occ.ViewOf(key.viewer(occupancy.Drifting)), fs.occ.ViewOf(key.viewer(occupancy.Resting))
			f.Model = fs.modelOf(f.view)
		}
		f.landing = landing{}
		fs.freshen(int32(chosen))
	}
	f.usedAt = fs.clock.Now()
	return int32(chosen)
}

// review readies the flows for their followers, and reports whether any has one-way cells or
// links. It freshens those that fell out of use while crowds were off.
func (fs *Flows) review() (directed bool) {
	fs.noteChanges()
	for i := range fs.all {
		if f := &fs.all[i]; f.followers > 0 && !fs.inUse(f) {
			fs.acquire(f.flowKey)
		}
		directed = directed || fs.all[i].directed
	}
	return directed
}

// keepFollowed marks the flows that have followers as used.
func (fs *Flows) keepFollowed() {
	for i := range fs.all {
		if f := &fs.all[i]; f.followers > 0 {
			f.usedAt = fs.clock.Now()
		}
	}
}

// Field returns the field of a goal, which stays fresh while it is asked for on every tick.
func (fs *Flows) Field(goal components.Goal, ignores layers, class uint8) *search.Field {
	i := fs.acquire(flowKey{goal, ignores, class})
	if fs.every == 1 && fs.meter.Allows() {
		fs.freshen(i) // the caller may run before the flows system
	}
	return fs.all[i].field
}

// InUse yields the fields in use, with their goals.
func (fs *Flows) InUse(yield func(components.Goal, *search.Field) bool) {
	for i := range fs.all {
		if f := &fs.all[i]; fs.inUse(f) && !yield(f.goal, f.field) {
			return
		}
	}
}
