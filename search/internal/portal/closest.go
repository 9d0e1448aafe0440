package portal

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// reach is the goals as they were given, and the cells that stand in for them when they cannot be reached.
type reach struct {
	goals []cell
	// standsIn is set while the search leads to standIns, the closest cells to toward from where it last began.
	standsIn bool
	toward   cell
	standIns []cell

	chunks []reachedChunk
	index  map[*chunk]int
	stack  []packed
}

type reachedChunk struct {
	*chunk
	cells cellSet // the doors and the start, as far as they are reached
	gap   grid.Cost
}

// Path appends a way to the nearest goal from a wrapped cell on which the agent fits. If there is none and partial is set,
// it appends one to a cell that is as close to a goal as any. It builds no more once its work is past a cap, unless that is 0.
func (g *Graph) Path(path []cell, from cell, partial bool, maxWork int) ([]cell, grid.Cost, Outcome) {
	g.Work, g.maxWork, g.Building = 0, maxWork, 0
	how := g.findOrFallShort(from, partial && len(g.reach.goals) > 0)
	if how == NoWay || how == OutOfWork {
		return path, 0, how
	}
	path, cost := g.trace(path)
	return path, cost, how
}

func (g *Graph) findOrFallShort(from cell, partial bool) Outcome {
	r := &g.reach
	var toward cell
	if partial {
		toward = slices.MinFunc(r.goals, func(a, b cell) int { return cmp.Compare(g.gap(from, a), g.gap(from, b)) })
	}
	// Where every step can be taken back, whoever gets to the same stand-in is shut in with it.
	if r.standsIn && g.search.begun && partial && toward == r.toward && g.Grid.OpenLinks == 0 && !g.Grid.HasOneWay() {
		if how := g.findStandIn(from); how != NoWay {
			return how
		}
	}
	if r.standsIn || !g.search.begun {
		r.standsIn = false
		g.begin(r.goals)
	}
	if how := g.find(from); how != NoWay || !partial {
		return how
	}
	r.standsIn, r.toward = true, toward
	if g.listNearestFitting(toward); len(r.goals) == 1 && len(r.standIns) > 0 {
		g.begin(r.standIns)
		if how := g.findStandIn(from); how != NoWay {
			return how
		}
	}
	if !g.flood(from) {
		g.search.forget()
		return OutOfWork
	}
	r.standIns = append(r.standIns[:0], g.closest())
	g.begin(r.standIns)
	return g.findStandIn(from)
}

func (g *Graph) findStandIn(from cell) Outcome {
	if how := g.find(from); how != Arrived {
		return how
	}
	return FellShort
}

func (g *Graph) gap(from, to cell) grid.Cost {
	to, _ = g.Grid.Wrap(to)
	return g.Grid.Estimate(from, to, g.Moves)
}

// listNearestFitting makes the stand-ins the nearest cells on which the agent fits, if a blocked goal has any close by.
func (g *Graph) listNearestFitting(goal cell) {
	r, nearest := &g.reach, grid.Cost(math.MaxInt64)
	r.standIns = r.standIns[:0]
	for ring := 1; grid.Cost(ring)*grid.Straight <= nearest && !g.Fits(goal); ring++ {
		if ring > ChunkSide {
			r.standIns = r.standIns[:0]
			return
		}
		for i := range 8 * ring {
			side := grid.Direction(i / (2 * ring))
			c, inside := g.Grid.Wrap(((side + 1) % 4).From(side.From(goal, ring), i%(2*ring)-ring))
			if gap := g.gap(c, goal); inside && gap <= nearest && g.Fits(c) {
				if gap < nearest {
					nearest, r.standIns = gap, r.standIns[:0]
				}
				r.standIns = append(r.standIns, c)
			}
		}
		g.Work += 4 * ring
	}
}

// flood finds every door that a cell leads to, and is false if there is no work left for that.
func (g *Graph) flood(from cell) bool {
	r := &g.reach
	clear(r.index)
	r.chunks, r.stack = r.chunks[:0], append(r.stack[:0], pack(from))
	for len(r.stack) > 0 {
		at := r.stack[len(r.stack)-1].cell()
		r.stack = r.stack[:len(r.stack)-1]
		c, i := g.clusterOf(at), localIndex(at)
		if !g.needChunk(c, chunkIndex(at)) {
			return false
		}
		k := g.reached(&c.chunks[chunkIndex(at)])
		if g.Work += 2; k.cells.has(i) || !g.Fits(at) {
			continue
		}
		before := k.cells
		k.cells.add(i)
		for door, to := range k.doors {
			if k.ways[door].at(i) != noWay {
				k.cells.add(to)
			}
		}
		for _, a := range k.arcs {
			if a.out != never && k.cells.has(uint8(a.near)) && !before.has(uint8(a.near)) {
				r.stack = append(r.stack, a.far)
			}
		}
		g.Work += len(k.doors)
	}
	return true
}

func (g *Graph) reached(k *chunk) *reachedChunk {
	r := &g.reach
	i, ok := r.index[k]
	if !ok {
		i = len(r.chunks)
		r.index[k], r.chunks = i, append(r.chunks, reachedChunk{chunk: k, gap: g.gapTo(k)})
	}
	return &r.chunks[i]
}

// gapTo returns a distance from the goal that no cell of a chunk is under.
func (g *Graph) gapTo(k *chunk) grid.Cost {
	corner := k.corner.cell()
	goal, _ := g.Grid.Wrap(g.reach.toward)
	along := func(at, first, side int) int {
		last := min(first+ChunkSide, side) - 1
		gap := max(first-at, at-last, 0)
		if g.Grid.Topology == layout.Torus {
			gap = min(gap, first+side-at, at+side-last)
		}
		return gap
	}
	return g.Grid.Estimate(cell{}, cell{along(goal.X, corner.X, g.Grid.Width), along(goal.Y, corner.Y, g.Grid.Height)}, g.Moves)
}

// closest returns the cell nearest the goal of all that the flood has led to.
func (g *Graph) closest() (best cell) {
	r, t, nearest := &g.reach, &g.cells, grid.Cost(math.MaxInt64)
	slices.SortFunc(r.chunks, func(a, b reachedChunk) int { return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.corner, b.corner)) })
	for _, k := range r.chunks {
		if k.gap >= nearest {
			break
		}
		t.read(g.Mover, k.corner.cell(), false)
		t.begin()
		for i := range chunkCells {
			if k.cells.has(uint8(i)) {
				t.addRoot(uint8(i))
			}
		}
		t.grow()
		for i, cost := range t.costs {
			if c := k.cell(uint8(i)); cost != never && g.gap(c, r.toward) < nearest {
				best, nearest = c, g.gap(c, r.toward)
			}
		}
		g.Work += 2*readWork + chunkCells*cellWork
	}
	return best
}
