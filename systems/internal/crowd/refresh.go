package crowd

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
)

// How the fields of a flow are filled.
var (
	byCost        = search.FieldOptions{Inward: true}
	bySteps       = search.FieldOptions{Inward: true, IgnoreCosts: true, IgnoreLinks: true}
	byStillSteps  = search.FieldOptions{Inward: true, IgnoreCosts: true}
	overTheGround = search.FieldOptions{IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true}
)

// overdraft is how many ticks' work may be borrowed, so that a field can be filled at once.
const overdraft = 2

// refresh is a field to fill at once.
type refresh struct {
	flow  int32
	grade grade
}

// fillWork returns about what a field costs, in the units of search.Result.Work. Plain steps are counted many to a word.
func fillWork(grid *search.Grid, plain bool) int {
	if plain {
		return grid.OpenCells() / 8
	}
	return grid.OpenCells() * 3 / 2
}

// isWeighted reports whether the flow's distances may differ from counts of steps.
func (f *flow) isWeighted() bool {
	lowest, highest := f.Grid.CostRange()
	return lowest != 1 || highest != 1 || f.directed
}

func (f *flow) workFor(g grade) int {
	work := fillWork(f.Grid, g == rough || !f.isWeighted())
	if g == exact && f.directed {
		work *= 2 // for its steps
	}
	if g == exact && f.stillWanted {
		work += fillWork(f.Grid, !f.directed)
	}
	return work
}

func (fs *Flows) affords(work int) bool {
	return !fs.meter.Limited() || fs.meter.Allows() && work <= fs.meter.Credit+overdraft*fs.meter.PerTick
}

// isDear reports whether a flow is to be refreshed over several ticks.
func (fs *Flows) isDear(f *flow) bool {
	return fs.meter.Limited() && f.isWeighted() && f.workFor(exact) > overdraft*fs.meter.PerTick && fs.clock.Now() >= f.lentUntil
}

// Run refreshes the fields that are in use and that a change has affected, the stalest first, as far as its work allows.
func (fs *Flows) Run() {
	fs.noteChanges()
	fs.refill()
	fs.due = fs.due[:0]
	for i := range fs.all {
		f := &fs.all[i]
		if !fs.inUse(f) {
			fs.cancelJobOf(f)
		} else if f.affected && !fs.isFilling(f) && (f.grade != exact || fs.clock.Now()-f.refreshedAt >= fs.every) {
			fs.due = append(fs.due, refresh{int32(i), exact})
		}
	}
	slices.SortStableFunc(fs.due, func(a, b refresh) int { return cmp.Compare(fs.all[a.flow].refreshedAt, fs.all[b.flow].refreshedAt) })
	stalest := fs.due
	fs.due = fs.due[:0]
	for _, r := range stalest {
		switch f := &fs.all[r.flow]; {
		case !fs.meter.Allows(), f.grade == exact && fs.every > 1 && len(fs.due) > 0:
		case !fs.isDear(f):
			fs.list(r)
		case f.grade == missing:
			fs.list(refresh{r.flow, rough})
		case fs.job.part == noPart:
			fs.beginJob(r.flow)
		}
	}
	fs.refreshDue()
	fs.advanceJob()
}

// begin gives a flow the best field that there is work for now, if any, or else an exact one whatever that takes.
func (fs *Flows) begin(i int32, atOnce bool) {
	fs.due = fs.due[:0]
	if f := &fs.all[i]; atOnce || !fs.isDear(f) && fs.affords(f.workFor(exact)) {
		fs.list(refresh{i, exact})
	} else if fs.affords(f.workFor(rough)) {
		fs.list(refresh{i, rough})
	}
	fs.refreshDue()
}

// reserve makes room for all of a flow's fields when it gets its first, so that no later tick allocates.
func (fs *Flows) reserve(f *flow) {
	kind := search.KindField
	if f.directed {
		kind |= search.KindWeighted
	}
	f.still.Reserve(fs.occ.Width, fs.occ.Height, kind)
	if fs.occ.Weighted() {
		f.steps.Reserve(fs.occ.Width, fs.occ.Height, kind)
		kind |= search.KindWeighted
	}
	f.field.Reserve(fs.occ.Width, fs.occ.Height, kind)
}

func (fs *Flows) list(r refresh) {
	if f := &fs.all[r.flow]; f.grade == missing {
		fs.reserve(f)
	}
	fs.spend(&fs.meter, fs.all[r.flow].workFor(r.grade))
	fs.due = append(fs.due, r)
}

func (fs *Flows) refreshDue() {
	if len(fs.due) > 0 && fs.occ.Weighted() {
		fs.workers.ReserveWeighted()
	}
	fs.refreshes += len(fs.due)
	// Only the filling is shared out. To find a goal may read an entity, and donburi writes as it is read.
	w := fs.workers.Main()
	for _, r := range fs.due {
		f := &fs.all[r.flow]
		before := f.aim
		fs.takeAim(w, f, &f.aim)
		f.noteShift(before)
	}
	fs.workers.Run(fs, len(fs.due))
	for _, r := range fs.due {
		if f := &fs.all[r.flow]; r.grade == exact && f.stillWanted {
			fs.fillStill(w, f)
		}
	}
}

// Do refreshes one field that is due.
func (fs *Flows) Do(w *parallel.Worker, piece int) {
	r := fs.due[piece]
	f := &fs.all[r.flow]
	f.affected = r.grade == rough
	if r.grade == rough {
		w.Workspace.Field(f.field, f.Grid, f.sources, overTheGround)
	} else {
		w.Workspace.Field(f.field, f.Grid, f.sources, byCost)
	}
	if fs.publish(f, r.grade, r.grade == exact && f.isWeighted()); f.weighted {
		w.Workspace.Field(&f.steps, f.Grid, f.sources, bySteps)
	}
}

// publish tells a flow's followers that it has a new field.
func (fs *Flows) publish(f *flow, g grade, weighted bool) {
	f.rerouted, f.edited = f.edited, f.edited && f.affected
	f.grade, f.weighted, f.edition, f.refreshedAt, f.measured = g, weighted, f.edition+1, fs.clock.Now(), false
}

// stillSources includes the goal's own cells, as what covers them may move away.
func (fs *Flows) stillSources(w *parallel.Worker, f *flow) []search.Cell {
	w.Cells = fs.occ.GoalCells(append(w.Cells[:0], f.sources...), f.Grid, f.goal, donburi.Null)
	return w.Cells
}

func (fs *Flows) stillGrid(f *flow) *search.Grid { return fs.occ.View(f.stillView).Grid() }

func (fs *Flows) fillStill(w *parallel.Worker, f *flow) {
	w.Workspace.Field(&f.still, fs.stillGrid(f), fs.stillSources(w, f), byStillSteps)
	f.stillGrade, f.stillWanted = exact, false
}

// hasStill reports whether a flow has a still field. It fills or orders one if that is missing or out of date.
func (fs *Flows) hasStill(f *flow) bool {
	if f.grade == exact && f.stillGrade != exact && !f.stillWanted {
		if work := fillWork(f.Grid, !f.directed); fs.affords(work) && !fs.isFilling(f) {
			fs.spend(&fs.meter, work)
			fs.fillStill(fs.workers.Main(), f)
		} else {
			f.stillWanted, f.affected = true, true
		}
	}
	return f.grade == exact && f.stillGrade != missing
}
