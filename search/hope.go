package search

// A few odd cells, dear or one-way, need not slow every search. No path can cost less
// than it would if all the ground were as cheap as the cheapest and led every way.
// So search that ground, with the fast algorithms. If the path found pays no more on
// the real map, it is the best there too. If it does pay more:
//
//   - in eight directions, jump again, but cross the odd ground that it met step by step;
//   - in four, look for a way round that is just as short, and failing that
//     run A* with the distances over even ground as its estimate.

// nearlyEven reports whether so few cells are odd that a path may well meet none.
func (g *Grid) nearlyEven() bool { return g.oddCells() <= g.openCells/16 }

func (g *Grid) oddCells() int {
	odd := g.passages.oneWayCells * oneIf(g.hasOneWay())
	for _, terrain := range g.present[:g.presentCount] {
		odd += int(g.cellsOf[terrain]) * oneIf(g.prices[terrain] != g.lowest)
	}
	return odd
}

func (g *Grid) isOdd(x, y int) bool {
	i := g.index(x, y)
	return g.costAt(i) != g.lowest || g.hasOneWay() && Sides(g.passages.marks[i])&AllSides != 0
}

// hope tries a query on even ground, and reports whether that has answered it.
// If not, it may leave a path that can be walked, for a search that runs out of work to fall back on.
func (w *Workspace) hope(q *query) bool {
	from, to, r := q.from, q.to, &q.result
	q.hopeful = true
	algorithm := q.chooseAlgorithm()
	defer func() { q.hopeful = false }()
	if algorithm == r.Algorithm {
		return false
	}
	for q.rough = w.rough[:0]; ; r.Path = r.Path[:0] {
		r.Algorithm = algorithm
		w.answer(q)
		w.wipe()
		if q.from != from { // it turned the search round
			q.from, q.to, q.goals[0] = from, to, to
		}
		flaw := q.nextFlaw(r.Path, 1)
		if flaw >= len(r.Path) || !q.hopeful { // the second, if it has had to run A* after all
			return true
		}
		if q.Moves == Four || q.budget() <= 0 || !q.addRoughGround(flaw) {
			break
		}
	}
	if q.hopeful = false; q.Moves == Four && q.budget() > 0 && q.grid.openLinks == 0 {
		if w.mend(q) {
			return true
		}
		w.measureEvenGround(q)
	}
	r.Path, r.Cost = q.walkable(r.Path[:max(r.Steps(), 1)])
	r.Status = Partial
	return q.budget() <= 0
}

// nextFlaw returns the first place in a path, from some place on, that is entered for
// more than the search allowed or against an exit, and else the path's length.
func (q *query) nextFlaw(path []Cell, from int) int {
	g := q.grid
	terrain, prices, oneWay := g.terrain, &g.prices, g.hasOneWay()
	for i := from; i < len(path); i++ {
		before, c := path[i-1], path[i]
		if prices[terrain[g.index(c.X, c.Y)]] == g.lowest && (!oneWay || !g.isOdd(before.X, before.Y)) {
			continue
		}
		step := g.Step(before, c, q.Moves, q.Size)
		paidInFull := q.isRough(before) && q.isRough(c)
		if !step.Open || !paidInFull && step.Cost > q.evenCost(before, c) {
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

// mend leads a path in four directions round each of its flaws by a way that is just as
// short, and reports whether it could. Such a way is likeliest within a stretch that
// makes no detour, as that is one of many orders of the same steps:
//
//	a → → 5 → ↓        a → ↓ 5 . .
//	. . . . . b   to   . . → → → b
func (w *Workspace) mend(q *query) bool {
	g, path, t := q.grid, q.result.Path, &w.tree
	isDirect := func(first, last int) bool {
		return g.estimate(path[first], path[last], Four) == Cost(last-first)*Straight
	}
	for flaw := q.nextFlaw(path, 1); flaw < len(path); {
		first, last := flaw-1, flaw
		for grew := true; grew; {
			earlier := first > 0 && isDirect(first-1, last)
			first -= oneIf(earlier)
			later := last+1 < len(path) && isDirect(first, last+1)
			last += oneIf(later)
			grew = earlier || later
		}
		local := query{grid: g, from: path[first], to: path[last], goalOpen: true, ceiling: Cost(last-first) * Straight * Cost(g.lowest)}
		local.Size, local.MaxWork = q.Size, min(8*workPerNode*(last-first), q.budget())
		local.findGoals()
		_, how := local.grow(t, nil, AStar)
		if q.result.Work += t.work; how == arrived {
			t.appendPath(path[:first], path[last])
		}
		if w.wipe(); how != arrived || q.budget() <= 0 {
			return false
		}
		flaw = q.nextFlaw(path, last+1)
	}
	return true
}

// measureEvenGround gives the query a field to its goals, a little beyond the path that it hoped for.
func (w *Workspace) measureEvenGround(q *query) {
	g, r, f := q.grid, &q.result, &w.evenGround
	limit := min(r.Steps()+blockSide, lap-2*stageSteps)
	work := min(limit*limit, g.openCells) / 16
	reached := g.estimate(r.Path[r.Steps()], q.to, Four) == q.gap
	if !reached || q.goalCount > maxGoals || work >= q.budget() || q.tablesFor() != nil {
		return
	}
	f.empty()
	f.shape, f.opts = g.shape, FieldOptions{Size: q.Size, Limit: limit, IgnoreCosts: true, IgnoreExits: true}
	w.fillSteps(f, g, q.goals[:q.goalCount], nil)
	q.evenGround, r.Work = f, r.Work+work
}
