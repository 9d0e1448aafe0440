package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// applyChanges tells the routes near each changed cell about it.
func (p *pathing) applyChanges() {
	changes, whole := p.occ.since(&p.bookmark)
	for _, rt := range p.routers {
		rt.opened, rt.targetsIn = rt.opened[:0], rt.targetsIn[:0]
		for _, c := range changes {
			if rt.blocks(c.before) && !rt.blocks(c.after) {
				rt.opened = append(rt.opened, c.cell.cell())
			}
		}
		// Regions come first, as routes ask them about the cells that have opened.
		for _, regions := range rt.regions {
			regions.labelled = regions.labelled && whole
			regions.open(rt, p.engine.tick)
		}
		for _, c := range changes {
			p.applyChange(rt, c)
		}
	}
	if !whole {
		for _, slot := range p.active {
			p.routes.items[slot].invalidate(LeftRoute)
		}
	}
}

func (p *pathing) applyChange(rt *router, c change) {
	cell, was, is := c.cell.cell(), rt.blocks(c.before), rt.blocks(c.after)
	switch {
	case is && !was:
		p.closed(rt, cell)
	case !is && (was || c.after.cost < c.before.cost):
		p.eased(rt, cell)
	case !is && c.after.cost > c.before.cost:
		p.dearer(rt, cell)
	}
	if c.after.cost == 0 && c.before.cost != 0 {
		p.boundsLost(rt)
	}
	// A target under an obstacle is as good as none.
	if was {
		c.before.targets = 0
	}
	if c.after.targets&^c.before.targets != 0 && !is {
		rt.targetsIn = append(rt.targetsIn, c)
	}
}

func (p *pathing) closed(rt *router, c search.Cell) {
	for _, regions := range rt.regions {
		regions.exact = false
	}
	for w := range p.watching(rt, c) {
		if r := &p.routes.items[w.route]; r.due == noReason && !r.stretchClear(p.cells.of(r.cells), w.first, w.last) {
			// Unwatched until its turn comes, which keeps the tiles' lists short under a budget.
			r.due = Blocked
			p.unwatch(r, &r.tiles)
		}
	}
}

func (p *pathing) dearer(rt *router, c search.Cell) {
	for w := range p.watching(rt, c) {
		r := &p.routes.items[w.route]
		for i := max(w.first, r.at+1); i <= w.last; i++ {
			if p.cells.of(r.cells)[i] == pack(c) {
				r.invalidate(Dearer)
			}
		}
	}
}

// eased marks the routes that a cell, now open or cheaper, could shorten.
func (p *pathing) eased(rt *router, c search.Cell) {
	for level := 1; level < len(rt.index.levels); level++ {
		for i := rt.index.heads[rt.index.bucket(level, c)]; i != 0; {
			r := &p.routes.items[p.watches.items[i].route]
			i = p.watches.items[i].next
			if p.couldShorten(r, c) {
				p.markImprovable(r)
			}
		}
	}
}

func (p *pathing) markImprovable(r *route) {
	r.improvable = true
	p.unwatch(r, &r.ellipse) // nothing more to learn until the next search
}

// boundsLost handles a cell becoming free of cost, after which distance bounds nothing.
func (p *pathing) boundsLost(rt *router) {
	for _, slot := range p.active {
		if r := &p.routes.items[slot]; r.router == rt && r.remaining > 0 && r.yieldingTo == donburi.Null {
			p.markImprovable(r)
		}
	}
}

// lowerBound returns the least that going from one cell to another could cost.
func (r *route) lowerBound(from, to search.Cell) search.Cost {
	if lowest, _ := r.router.grid.CostRange(); lowest == 0 {
		return 0
	}
	return r.router.grid.Estimate(from, to, r.moves)
}

// origin is the cell that the remaining cost is counted from.
func (p *pathing) origin(r *route) search.Cell {
	return p.cells.of(r.cells)[max(r.at, r.firstFree)].cell()
}

// leeway is how much less than the bound through a cell a route can cost that only
// passes beside it: with a wide agent's side, or by its corner on a diagonal.
func (r *route) leeway() search.Cost {
	half := search.Cost(r.size / 2)
	if r.moves == search.Four {
		return 4 * half * search.Straight
	}
	return 2*half*search.Diagonal + 2*search.Straight - search.Diagonal
}

func (p *pathing) couldShorten(r *route, c search.Cell) bool {
	if r.status == search.Partial && p.couldEndNearer(r, c) {
		return true
	}
	origin := p.origin(r)
	spare := r.remaining - r.lowerBound(origin, c) + r.leeway()
	if spare <= 0 {
		return false
	}
	p.goals = p.goals[:0]
	if r.status == search.Found {
		p.goals = p.engine.goalCells(p.goals, r.goal, r.entity)
	} else {
		p.goals = append(p.goals, r.end)
	}
	for _, goal := range p.goals {
		if r.lowerBound(c, goal) < spare && r.lowerBound(origin, goal) < r.remaining {
			return true
		}
	}
	return false
}

// couldEndNearer reports whether an opened cell, on the agent's side, may be a better
// place for a partial route to stop.
func (p *pathing) couldEndNearer(r *route, c search.Cell) bool {
	g := r.router.grid
	for stand := range p.occ.cells(standsCovering(c, r.size)) {
		if g.Estimate(stand, r.goal.Cell, r.moves) <= g.Estimate(r.end, r.goal.Cell, r.moves) &&
			r.fits(stand) && r.mayReach(stand) {
			return true
		}
	}
	return false
}

// reviewTargets invalidates a route if its target has gone, or a new one may be nearer.
func (p *pathing) reviewTargets(r *route) {
	wanted := r.goal.Targets
	if r.status == search.Found && !p.hasTargetFor(r, r.end) {
		r.invalidate(TargetsChanged)
		r.arrived = false
	}
	for _, c := range r.router.targetsIn {
		if c.after.targets&wanted == 0 || c.before.targets&wanted != 0 || !p.hasTargetFor(r, c.cell.cell()) {
			continue
		}
		if r.stuck() && r.mayReach(c.cell.cell()) || !r.stuck() && r.lowerBound(p.origin(r), c.cell.cell()) < r.remaining {
			r.invalidate(TargetsChanged)
		}
	}
}

// reviewStuck invalidates a route that falls short once an opening may have changed that.
func (p *pathing) reviewStuck(r *route) {
	if len(r.router.opened) == 0 || r.status == search.OutOfBounds {
		return
	}
	if r.status == search.StartBlocked {
		r.improvable = true
		return
	}
	p.goals = p.engine.goalCells(p.goals[:0], r.goal, r.entity)
	for _, goal := range p.goals {
		if r.fits(goal) && (r.status == search.GoalBlocked || r.mayReach(goal)) {
			r.invalidate(Opened)
			return
		}
	}
	if r.status == search.Partial && r.regions.joinedOn(r.end, p.engine.tick) {
		r.invalidate(Opened)
	}
}
