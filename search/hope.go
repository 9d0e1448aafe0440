package search

// A few dear or one-way cells need not slow every search. No path can cost less
// than it would if all the ground were as cheap as the cheapest and led every way.
// So search that ground, with the fast algorithms. If the path found pays no more
// on the real map, it is the best there too. Only if not does A* have to run.

// nearlyEven reports whether so few cells stand out that a path may well meet none.
func (g *Grid) nearlyEven() bool {
	odd := g.passages.oneWayCells * oneIf(g.hasOneWay())
	for terrain, count := range &g.cellsOf {
		odd += int(count) * oneIf(g.prices[terrain] != g.lowest)
	}
	return odd <= g.openCells/16
}

// hope tries a query on even ground, and reports whether that has answered it.
// If not, it may leave a path that can be walked, for a search that runs out of work to fall back on.
func (w *Workspace) hope(q *query) bool {
	from, to, strict := q.from, q.to, q.result.Algorithm
	q.hopeful = true
	if q.result.Algorithm = q.chooseAlgorithm(); q.result.Algorithm == strict {
		q.hopeful = false
		return false
	}
	w.answer(q)
	w.wipe()
	q.from, q.to, q.hopeful = from, to, false
	q.findGoals()
	r := &q.result
	if q.firstFlaw(r.Path, 1) == len(r.Path) || r.Status == Unreachable {
		return true
	}
	if q.budget() > 0 && w.mend(q) {
		return true
	}
	r.Path, r.Cost = q.walkable(r.Path[:r.Steps()])
	r.Status = Partial
	return q.budget() <= 0
}

// firstFlaw returns the first place in a path, from some place on, that is entered
// for more than the lowest cost or against an exit, and else its length.
func (q *query) firstFlaw(path []Cell, from int) int {
	g := q.grid
	for i := from; i < len(path); i++ {
		before, c := path[i-1], path[i]
		if g.costAt(g.index(c.X, c.Y)) == g.lowest && g.Exits(before.X, before.Y) == AllSides {
			continue
		}
		if step := g.Step(before, c, q.Moves, q.Size); !step.Open || step.Cost > q.evenCost(before, c) {
			return i
		}
	}
	return len(path)
}

// evenCost returns what a move of a path costs on even ground.
func (q *query) evenCost(from, to Cell) Cost {
	g := q.grid
	cost := g.estimate(from, to, q.Moves) * Cost(g.lowest)
	if link, ok := g.openLink(from, to); ok {
		for ways := g.exits(from, q.Size, q.Moves); ways != 0; ways = ways.rest() {
			if next, _ := g.wrap(ways.first().from(from, 1)); next == to {
				return min(cost, link.price())
			}
		}
		return link.price()
	}
	return cost
}

// walkable returns as much of a path as can be walked, and its cost.
func (q *query) walkable(path []Cell) ([]Cell, Cost) {
	total := Cost(0)
	for i := 1; i < len(path); i++ {
		step := q.grid.Step(path[i-1], path[i], q.Moves, q.Size)
		if !step.Open {
			return path[:i], total
		}
		total += step.Cost
	}
	return path, total
}

// mend leads a path round each of its flaws by a way that is just as short, and reports
// whether it could. Such a way is likeliest within a stretch that makes no detour,
// as that is one of many orders of the same steps:
//
//	a → → 5 → ↓        a → ↓ 5 . .
//	. . . . . b   to   . . → → → b
func (w *Workspace) mend(q *query) bool {
	g, path, t := q.grid, q.result.Path, &w.tree
	for flaw := q.firstFlaw(path, 1); flaw < len(path); {
		first, last, cost := flaw-1, flaw, g.estimate(path[flaw-1], path[flaw], q.Moves)
		for grew := true; grew; {
			grew = false
			if first > 0 {
				if whole := g.estimate(path[first-1], path[last], q.Moves); q.isStraightOn(path[first-1], path[first], whole-cost) {
					first, cost, grew = first-1, whole, true
				}
			}
			if last+1 < len(path) {
				if whole := g.estimate(path[first], path[last+1], q.Moves); q.isStraightOn(path[last], path[last+1], whole-cost) {
					last, cost, grew = last+1, whole, true
				}
			}
		}
		if !q.isStraightOn(path[flaw-1], path[flaw], g.estimate(path[flaw-1], path[flaw], q.Moves)) {
			return false
		}
		local := query{PathOptions: PathOptions{Moves: q.Moves, Size: q.Size, MaxWork: min(8*workPerNode*(last-first), q.budget())},
			grid: g, from: path[first], to: path[last], goalOpen: true, ceiling: cost * Cost(g.lowest)}
		local.findGoals()
		_, how := local.grow(t, nil, AStar)
		if q.result.Work += t.work; how != arrived || q.budget() <= 0 {
			w.wipe()
			return false
		}
		t.appendPath(path[:first], path[last])
		w.wipe()
		flaw = q.firstFlaw(path, last+1)
	}
	return true
}

// isStraightOn reports whether a move is a step, and all of it is headway.
func (q *query) isStraightOn(from, to Cell, headway Cost) bool {
	_, linked := q.grid.openLink(from, to)
	return !linked && q.grid.estimate(from, to, q.Moves) == headway
}
