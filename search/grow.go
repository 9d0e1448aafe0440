package search

// growTree answers by a search that goes cell by cell, or jump point by jump point.
func (w *Workspace) growTree(q *query, algorithm Algorithm) {
	t, r := &w.tree, &q.result
	best, how := q.grow(t, &w.jumper, algorithm)
	// After a first attempt, a capped second one counts only if it got closer.
	worse := len(r.Path) > 0 && how == unfinished && best.estimate >= q.grid.estimate(r.Path[r.Steps()], q.to, q.Moves)
	if !q.conclude(how, t.work) {
		r.Path, r.Cost = r.Path[:0], 0
	} else if !worse {
		r.Algorithm = algorithm
		r.Path, r.Cost = t.appendPath(r.Path[:0], best.cell)
		if algorithm == JPS && how == arrived {
			r.Cost = t.cost(best.cell)
		} else if algorithm == JPS {
			r.Path = t.withoutLoops(r.Path)
			_, r.Cost = q.walkable(r.Path)
		}
	}
	if algorithm == JPS && how == exhausted && q.Partial { // the closest cell need not be a jump point
		w.wipe()
		r.Path, r.Cost = q.walkable(r.Path)
		q.hopeful = false
		w.growTree(q, AStar)
	}
}

// grow runs a tree until it has the best way to a goal, or has run out of cells or of work.
func (q *query) grow(t *tree, j *jumper, algorithm Algorithm) (best closest, how outcome) {
	r := rules{FieldOptions: FieldOptions{Moves: q.Moves, Size: q.Size}, grid: q.grid, watch: q.watch}
	if algorithm == AStar || algorithm == JPS {
		t.aim(r, q)
	} else {
		t.start(r, q.from)
	}
	if algorithm == JPS {
		j.start(t, q)
		t.queue.shift, t.batchSize = wholeStep, maxBatch/2
	}
	best = q.newClosest()
	goal, widening := uint32(q.grid.index(q.to.X, q.to.Y)), 3*workPerNode*(1+int(best.estimate/Straight))
	tables := t.guide.survey.tables != nil
	for how == arrived || t.work < q.budget() {
		if algorithm == AStar && (q.Moves == Four || !tables) {
			// Where the estimate is exact many ways tie, and a batch follows as many of them
			// side by side to the goal. It widens only as that becomes a small part of the work.
			t.batchSize = min(1+oneIf(tables)+t.work/widening, maxBatch)
		}
		batch := t.next()
		if len(batch) == 0 {
			if how != arrived {
				how = exhausted
			}
			break
		}
		for _, i := range batch {
			if i == goal || q.mayFallShort() {
				c := q.grid.cellAt(i)
				if best.considerInTree(c, t); c == best.cell && best.unbeatable() {
					how, t.ceiling = arrived, t.cost(c)-1 // the rest of this bucket may hold a cheaper way
					continue
				}
			}
			if algorithm == JPS {
				j.jump(i)
			}
		}
		if algorithm != JPS {
			t.expand(batch)
		}
	}
	return best, how
}
