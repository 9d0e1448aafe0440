package step

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// A zone may be floors away, or shut off. Where nothing else is wrong with a cell, the way back is a path
// on a grid, and a search of that is some fifty times as quick as the finder's own.

// returnToZone carries a flood that has found no exit on to the mover's zone, and reports whether that settles it.
func (f *Finder) returnToZone(m Model) bool {
	if m.Unconfined == nil {
		return false
	}
	first := slices.IndexFunc(f.nodes, func(n node) bool { return m.Trouble(n.cell.Cell()) == Outside })
	if first < 0 {
		return false
	}
	sources := [1]search.Cell{f.nodes[first].cell.Cell()}
	way := f.workspace.NearestFunc(f.way, m.Unconfined, sources[:], m.Fits, search.FieldOptions{Size: m.Size, IgnoreCosts: true})
	if f.way, f.work = way.Path, f.work+way.Work; way.Status != search.Found {
		return first == 0 // from a worse cell there may be other ways
	}
	last := int32(first)
	for i := 1; i < len(f.way)-1; i++ {
		link, _ := m.Link(f.way[i-1], f.way[i])
		f.reach(f.way[i], last, f.nodes[last].cost+Penalty+search.Cost(link.Cost)*search.Straight, 0)
		last = f.find(f.way[i])
	}
	// Only the end of the way is flooded, for the exits round it.
	f.open = append(f.open[:0], entry{cost: f.nodes[last].cost, node: last})
	f.spread(m, f.nodes[0].cell.Cell(), len(f.nodes)+escapeCells, nil)
	return true
}
