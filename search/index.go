package search

import (
	"slices"
	"weak"
)

// index is the part of a [Hierarchy] or a [Reach] that follows a grid's edits, for as long as that is in use.
type index struct {
	edited func(Cell)
	reset  func()
}

func (g *Grid) addIndex(x *index) {
	x.reset()
	g.indexes = append(slices.DeleteFunc(g.indexes, func(p weak.Pointer[index]) bool { return p.Value() == nil }), weak.Make(x))
	g.hasDependents = true
}

// eachIndex yields those of a grid that are still in use.
func (g *Grid) eachIndex(yield func(*index) bool) {
	for _, p := range g.indexes {
		if x := p.Value(); x != nil && !yield(x) {
			return
		}
	}
}

func (g *Grid) editIndexes(c, far Cell) {
	for v := range g.family {
		for x := range v.eachIndex {
			if x.edited(c); far != c {
				x.edited(far)
			}
		}
	}
}

// resetIndexes follows a change to all of a grid, which for a map is one to its views too.
func (g *Grid) resetIndexes() {
	for v := range g.family {
		for x := range v.eachIndex {
			if v == g || g.source == nil {
				x.reset()
			}
		}
	}
}
