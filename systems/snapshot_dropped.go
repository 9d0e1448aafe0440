package systems

import (
	"slices"

	"github.com/hud-asteroids/engine/systems/internal/savefile"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// dropComponents takes some components off the entities of a decoded file. Tables that then have
// the same components become one, and an entity that is left with none is removed.
func (s *Snapshot) dropComponents(dropped []string) {
	isDropped := func(name string) bool { return slices.Contains(dropped, name) }
	if !slices.ContainsFunc(s.tables, func(t savefile.Table) bool { return slices.ContainsFunc(t.Components, isDropped) }) {
		return
	}
	old, target := s.tables, make([]int, len(s.tables))
	s.tables, s.free = nil, slices.Clone(s.free)
	for i, t := range old {
		kept := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(t.Components), isDropped)))
		if len(kept) == 0 {
			for _, entity := range t.Entities {
				s.free = append(s.free, entity.IncVersion())
			}
			continue
		}
		if target[i] = slices.IndexFunc(s.tables, func(t savefile.Table) bool { return slices.Equal(t.Components, kept) }); target[i] < 0 {
			target[i], s.tables = len(s.tables), append(s.tables, savefile.Table{Components: kept})
		}
		s.tables[target[i]].Entities = append(s.tables[target[i]].Entities, t.Entities...)
	}
	if len(s.tables) == 0 {
		s.tables = []savefile.Table{{Components: []string{stockPrefix + "Position"}}} // a world makes its free handles in a table
	}
	for i := range s.values {
		if v := &s.values[i]; v.kind == componentKind {
			v.regroup(old, target)
		}
	}
}

// regroup puts a component's values in the order of the tables that theirs have become.
func (v *values) regroup(old []savefile.Table, target []int) {
	type run struct{ table, first, count int }
	var runs []run
	rows := 0
	for i, t := range old {
		if slices.Contains(t.Components, v.name) {
			runs = append(runs, run{target[i], rows, len(t.Entities)})
			rows += len(t.Entities)
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return a.table - b.table })
	var list state.List
	list.Reset(v.list.Plan(), rows)
	row := 0
	for _, r := range runs {
		for i := range r.count {
			list.Plan().Elem().Copy(list.At(row), v.list.At(r.first+i))
			row++
		}
	}
	v.list = list
}
