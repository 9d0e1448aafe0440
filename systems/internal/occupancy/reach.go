package occupancy

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// reach is the search.Reach of one kind of mover. It is a pure function of the map, so nothing of it is saved or charged for.
type reach struct {
	search.Mover
	*search.Reach
}

// ReachOf returns that of a mover on a lasting view, making it on first use. Only the goroutine that ticks may use it.
func (m *Map) ReachOf(mover search.Mover) *search.Reach {
	i := slices.IndexFunc(m.reaches, func(r reach) bool { return r.Mover == mover })
	if i < 0 {
		i, m.reaches = len(m.reaches), append(m.reaches, reach{mover, search.NewReach(mover)})
	}
	return m.reaches[i].Reach
}

func (m *Map) restoreReaches() {
	m.edition++
	m.reaches = slices.DeleteFunc(m.reaches, func(r reach) bool {
		return !slices.ContainsFunc(m.views, func(v View) bool { return v.grid == r.Grid && v.Team == everyTeam })
	})
}

// shores is the answer to the latest call of Shores, as a game asks about one mover many times over.
type shores struct {
	of    search.Mover
	from  search.Cell
	asOf  int // the map's edition
	exits []step.Exit
	work  int
}

// Shores returns the free cells from which a mover on a cell of the map could set out, nearest first, and the work
// of finding them. For one on a free cell that is the cell itself. They are good until the next call.
func (m *Map) Shores(f *step.Finder, model step.Model, from search.Cell) (exits []step.Exit, work int) {
	s := &m.shores
	if s.of == model.Mover && s.from == from && s.asOf == m.edition {
		return s.exits, s.work
	}
	*s = shores{of: model.Mover, from: from, asOf: m.edition, exits: s.exits[:0]}
	if model.Fits(from) {
		s.exits = append(s.exits, step.Exit{Cell: from})
		return s.exits, 0
	}
	s.exits = append(s.exits, f.Exits(model, from, func(search.Cell) search.Cost { return 0 })...)
	s.work = f.Work()
	return s.exits, s.work
}
