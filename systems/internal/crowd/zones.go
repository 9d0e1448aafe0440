package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// One stroke of a brush can put a whole crowd outside its zone. A few followers each search for the
// way back. Once that is more than the budget allows, those of a flow share one field instead.

// wayBack is the steps to a flow's zone from the cells outside it.
type wayBack struct {
	field   search.Field
	edition uint32 // the flow's when the field was filled, or 0 for never
	wanted  bool   // since then, a follower has had to wait for a search
}

// strays reports whether a follower with no goal is to walk back into its zone. It is not while something else moves it.
func (cr *Followers) strays(v *visit) bool {
	if !cr.occ.OutOfZone(v.data.Class, cr.occ.Wrap(*v.position).Cell()) {
		return false
	}
	velocity := ecs.Get(cr.world, components.Velocity, v.entity)
	return (velocity == nil || *velocity == vec{}) && !cr.occ.HasGoal(v.entity)
}

// onlyOutOfZone reports whether nothing but zones closes a bad cell.
func (f *flow) onlyOutOfZone(c search.Cell) bool {
	return f.Unconfined != nil && !f.Unconfined.Blocked(c.X, c.Y)
}

// stepBack returns the next cell on the way into the zone, or c if there is none. It is false if the shared field cannot tell.
func (fs *Flows) stepBack(f *flow, c search.Cell) (search.Cell, bool) {
	b := &f.back
	if !f.onlyOutOfZone(c) {
		return c, false
	}
	if b.edition != f.edition && b.wanted && fs.local.Allows() {
		fs.fillWayBack(f)
	}
	fresh := b.edition == f.edition
	if b.edition == 0 || !fresh && fs.local.Allows() {
		return c, false
	}
	b.wanted = !fresh
	if next, ok := b.field.Seek(f.Unconfined, c); ok {
		return next, true
	}
	// With a goal, it may still get into a part of the zone from which that is out of reach.
	return c, f.goal.Kind == components.NoGoal
}

func (fs *Flows) fillWayBack(f *flow) {
	w := fs.workers.Main()
	w.Cells = w.Cells[:0]
	enter := func(from, to search.Cell) bool {
		enters := f.Grid.Blocked(from.X, from.Y) && f.onlyOutOfZone(from) && f.leadsOn(to)
		if enters {
			w.Cells = append(w.Cells, to)
		}
		return enters
	}
	for c := range fs.occ.Cells(fs.occ.All()) {
		if !f.Grid.Blocked(c.X, c.Y) {
			for _, from := range geom.Around(c) {
				if enter(from, c) {
					break
				}
			}
		}
	}
	for link := range f.Grid.Links() {
		enter(link.From, link.To)
	}
	w.Workspace.Field(&f.back.field, f.Unconfined, w.Cells, byStillSteps)
	f.back.edition, f.back.wanted = f.edition, false
	fs.spend(&fs.local, fs.occ.Size()+fillWork(f.Unconfined, !f.directed))
}

// leadsOn reports whether a way out may end in a cell: one from which the goal can be reached, or with no goal any that is free.
func (f *flow) leadsOn(c search.Cell) bool {
	return f.Fits(c) && (f.goal.Kind == components.NoGoal || !f.cutsOff(c))
}
