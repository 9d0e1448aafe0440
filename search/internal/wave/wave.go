// Package wave searches ground of uniform cost in four directions, 64 cells to a word. A [Wave] is
// breadth-first search, and a [Pair] finds paths: by waves, or by A* on the same tiles.
package wave

import (
	"iter"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// Wave is breadth-first search in four directions, a tile at a time. The
// textbook's queue of cells is a list of patches, and a few shifts find all the
// neighbours of a patch at once.
type Wave struct {
	board
	front    []patch // the cells at distance
	Distance int
	Work     int
	watch    func(layout.Cell)
}

func (v *Wave) reserve(s *layout.Shape) {
	v.board.reserve(s)
	v.front = hot.WithRoom(v.front, s.TileCount())
}

// Start makes the sources the front, at distance 0.
func (v *Wave) Start(g *grid.Map, size int, watch func(layout.Cell), sources ...layout.Cell) {
	v.start(g, size)
	v.Work, v.watch = 0, watch
	v.restart(sources...)
}

// restart is Start that remembers the cells already seen.
func (v *Wave) restart(sources ...layout.Cell) {
	for _, source := range sources {
		if c, ok := v.grid.Wrap(source); ok {
			v.seed(c)
		}
	}
	v.Distance = 0
	v.settle()
}

// Advance moves the front one step on. It is empty once nothing more can be reached.
func (v *Wave) Advance() {
	v.spread()
	v.Distance++
	v.settle()
}

// spread makes the fresh neighbours of the front pending.
func (v *Wave) spread() {
	tiles, pitch := v.tiles, v.pitch
	waiting, n := v.waiting[:cap(v.waiting)], len(v.waiting)
	unfenced := v.front
	if v.fences != nil {
		n, unfenced = v.offerPastFences(waiting, n), nil
	}
	for _, p := range unfenced {
		n = offer(tiles, p.tile, layout.Neighbours(p.cells), waiting, n)
		n = offer(tiles, p.tile+1, layout.CrossEast(p.cells), waiting, n)
		n = offer(tiles, p.tile-1, layout.CrossWest(p.cells), waiting, n)
		n = offer(tiles, p.tile+pitch, layout.CrossSouth(p.cells), waiting, n)
		n = offer(tiles, p.tile-pitch, layout.CrossNorth(p.cells), waiting, n)
	}
	v.waiting = v.waiting[:n]
	if v.grid.Topology == layout.Torus {
		for _, p := range v.front {
			v.spreadOverSeams(p.tile, v.unfenced(p))
		}
	}
}

// offerPastFences is the loop of spread for a map that has fences.
func (v *Wave) offerPastFences(waiting []int32, n int) int {
	for _, p := range v.front {
		cells := v.unfenced(p)
		n = offer(v.tiles, p.tile, stepped(&cells), waiting, n)
		n = offer(v.tiles, p.tile+1, layout.CrossEast(cells[grid.East]), waiting, n)
		n = offer(v.tiles, p.tile-1, layout.CrossWest(cells[grid.West]), waiting, n)
		n = offer(v.tiles, p.tile+v.pitch, layout.CrossSouth(cells[grid.South]), waiting, n)
		n = offer(v.tiles, p.tile-v.pitch, layout.CrossNorth(cells[grid.North]), waiting, n)
	}
	return n
}

// spreadOverSeams steps over the edges of a torus, from the given cells of a tile for each direction.
func (v *Wave) spreadOverSeams(i int, cells [4]uint64) {
	if v.onSeam(&v.tiles[i]) {
		for d := range grid.Direction(4) {
			v.postpone(v.overSeam(patch{i, cells[d]}, d))
		}
	}
}

// settle makes the pending cells the front.
func (v *Wave) settle() {
	waiting, phase := v.waiting, v.Distance%3
	v.front, v.waiting = v.front[:len(waiting)], v.waiting[:0]
	for k, i := range waiting {
		t := &v.tiles[i]
		if t.seen == 0 {
			v.enter(int(i))
		}
		v.front[k] = patch{int(i), t.pending}
		t.see(t.pending, phase)
		t.pending = 0
	}
	v.Work += len(waiting) * query.WorkPerPatch
	if v.watch != nil {
		for _, p := range v.front {
			v.show(p, v.watch)
		}
	}
}

// AdvanceWithin is Advance that stops at limit, where 0 is no limit.
func (v *Wave) AdvanceWithin(limit int) {
	if limit > 0 && v.Distance >= limit {
		v.front = v.front[:0]
		return
	}
	v.Advance()
}

// Meets returns a cell of the front that the other wave has seen.
func (v *Wave) Meets(other *Wave) (layout.Cell, bool) {
	for _, p := range v.front {
		if both := p.cells & other.tiles[p.tile].seen; both != 0 {
			return layout.FirstCell(v.tiles[p.tile].corner(), both), true
		}
	}
	return layout.Cell{}, false
}

// Find returns the first cell of the front that accept likes.
func (v *Wave) Find(accept func(layout.Cell) bool) (layout.Cell, bool) {
	for _, p := range v.front {
		for corner := v.tiles[p.tile].corner(); p.cells != 0; p.cells &= p.cells - 1 {
			v.Work++
			if c := layout.FirstCell(corner, p.cells); accept(c) {
				return c, true
			}
		}
	}
	return layout.Cell{}, false
}

// Spreading reports whether the front has any cells.
func (v *Wave) Spreading() bool { return len(v.front) > 0 }

// FrontCells yields the cells of the front. Find and AppendFront repeat its loop, which measures 5 to 10% faster.
func (v *Wave) FrontCells() iter.Seq[layout.Cell] {
	return func(yield func(layout.Cell) bool) {
		for _, p := range v.front {
			for corner := v.tiles[p.tile].corner(); p.cells != 0; p.cells &= p.cells - 1 {
				if !yield(layout.FirstCell(corner, p.cells)) {
					return
				}
			}
		}
	}
}

// AppendFront appends the cells of the front.
func (v *Wave) AppendFront(cells []layout.Cell) []layout.Cell {
	for _, p := range v.front {
		for corner := v.tiles[p.tile].corner(); p.cells != 0; p.cells &= p.cells - 1 {
			cells = append(cells, layout.FirstCell(corner, p.cells))
		}
	}
	return cells
}

// StopAtWalls drops the blocked cells from the front of a wave that goes through walls.
func (v *Wave) StopAtWalls() {
	for i, p := range v.front {
		v.front[i].cells &= v.grid.Tiles[p.tile]
	}
}

// AppendPath appends the way from a source to a cell at the given distance.
func (v *Wave) AppendPath(path []layout.Cell, end layout.Cell, distance int) []layout.Cell {
	return v.backtrack(path, end, distance, distance, nil)
}
