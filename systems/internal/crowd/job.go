package crowd

import "github.com/hud-asteroids/engine/search"

// job is a refresh that is too dear for one tick. It fills fields of its own, a slice on each tick, and
// swaps them for the flow's when they are whole. Until then the followers keep the old ones. There is
// one job at a time, so only one flow's fields are held twice.
type job struct {
	flow int32
	part part
	aim
	field, steps search.Field
	front        []search.Cell
	spoilt       bool // the still field has gone out of date while it was being filled
}

// part is the field that a job is filling. They come in this order.
type part uint8

const (
	noPart part = iota
	stepsPart
	costPart
	stillPart
)

// workPerCell is what a cell of a slice costs.
const workPerCell = 4

func (fs *Flows) isFilling(f *flow) bool { return fs.job.part != noPart && f == &fs.all[fs.job.flow] }

func (fs *Flows) cancelJobOf(f *flow) {
	if fs.isFilling(f) {
		fs.job.part, f.affected = noPart, true
	}
}

func (fs *Flows) beginJob(i int32) {
	j, f, w := &fs.job, &fs.all[i], fs.workers.Main()
	fs.takeAim(w, f, &j.aim)
	j.flow, j.part, f.affected = i, stepsPart, false
	if f.directed {
		j.front = w.Workspace.BeginField(&j.steps, f.Grid, j.front, j.sources, bySteps)
		return
	}
	fs.spend(&fs.meter, fillWork(f.Grid, true))
	w.Workspace.Field(&j.steps, f.Grid, j.sources, bySteps)
	fs.endPart()
}

// advanceJob gives the job what is left of the tick's work, and a little if nothing is.
func (fs *Flows) advanceJob() {
	j := &fs.job
	if j.part == noPart {
		return
	}
	field, grid := &j.field, fs.all[j.flow].Grid
	if j.part == stepsPart {
		field = &j.steps
	}
	if j.part == stillPart {
		grid = fs.stillGrid(&fs.all[j.flow])
	}
	work := max(fs.meter.Credit, fs.meter.PerTick/4)
	fs.spend(&fs.meter, work)
	if j.front = fs.workers.Main().Workspace.ExtendField(field, grid, j.front, work/workPerCell); len(j.front) == 0 {
		fs.endPart()
	}
}

// endPart hands over what is whole, and begins the next part.
func (fs *Flows) endPart() {
	j, w := &fs.job, fs.workers.Main()
	switch f := &fs.all[j.flow]; j.part {
	case stepsPart:
		j.part, j.front = costPart, w.Workspace.BeginField(&j.field, f.Grid, j.front, j.sources, byCost)
	case costPart:
		*f.field, j.field, f.steps, j.steps, f.aim, j.aim = j.field, *f.field, j.steps, f.steps, j.aim, f.aim
		f.noteShift(j.aim)
		fs.publish(f, exact, true)
		fs.refreshes++
		if j.part = noPart; f.stillWanted {
			j.part, j.spoilt = stillPart, false
			j.front = w.Workspace.BeginField(&j.field, fs.stillGrid(f), j.front, fs.stillSources(w, f), byStillSteps)
		}
	default:
		f.still, j.field = j.field, f.still
		j.part, f.stillGrade, f.stillWanted, f.edition = noPart, exact, false, f.edition+1
		if j.spoilt {
			fs.spoilStill(f)
		}
	}
}
