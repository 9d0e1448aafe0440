package crowd

import (
	"slices"

	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Restored has each flow find its grids again, once the state has been restored.
func (fs *Flows) Restored() {
	for i := range fs.all {
		f := &fs.all[i]
		f.Model = fs.modelOf(f.view)
		f.directed = f.Grid.Directed()
	}
}

// Valid reports whether state from a file is safe to use.
func (fs *Flows) Valid() bool {
	return fs.occ.Reached(fs.bookmark) && fs.meter.Valid() && fs.local.Valid() &&
		(fs.job.part == noPart || store.In(fs.job.flow, fs.all)) && fs.occ.Suits(&fs.job.field) && fs.occ.Suits(&fs.job.steps) && !slices.ContainsFunc(fs.all, func(f flow) bool {
		return !fs.occ.HasView(f.view) || !fs.occ.HasView(f.stillView) ||
			f.field == nil || !fs.occ.Suits(f.field) || !fs.occ.Suits(&f.steps) || !fs.occ.Suits(&f.still) || !fs.occ.Suits(&f.back.field)
	})
}

// Restored counts the followers again, once the state has been restored.
func (cr *Followers) Restored() {
	if cr.started {
		cr.reserve()
	}
	clear(cr.tallies.cells)
	agents := cr.agents.Records()
	for i := range agents {
		if a := &agents[i]; a.mode != idle {
			cr.tallies.add(a)
		}
	}
}

// Valid reports whether state from a file is safe to use.
func (cr *Followers) Valid() bool {
	return cr.occ.Reached(cr.bookmark) && cr.agents.Valid() && cr.crossings.Valid() && cr.solids.Valid() && cr.waits.Valid() &&
		!slices.ContainsFunc(cr.agents.Records(), func(a agent) bool {
			return a.mode > balking || a.way > byLink || a.hint.way > byLink ||
				(a.mode != idle || a.cruises) && (!cr.started || !store.In(a.flow, cr.flows.all) || !cr.occ.Holds(a.cell))
		}) &&
		!slices.ContainsFunc(cr.solids.Records(), func(s solid) bool {
			return !cr.occ.HasView(s.view) || s.detour.left > detourCells || !cr.occ.Holds(s.asked.cell) || s.asked.by >= int32(len(cr.agents.Records()))
		})
}
