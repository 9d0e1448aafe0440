package systems

import "github.com/hud-asteroids/engine/search"

// regions knows which cells certainly cannot reach each other, so that a sealed goal
// is flooded once and not on every change.
//
// It starts from an exact labelling. Opened cells join labels, as in union-find, and
// closed cells are ignored, so it errs only toward "may reach". When that error costs
// a failed search it is labelled afresh.
type regions struct {
	space
	size     int
	labels   search.Regions
	late     []int32 // the labels of cells that have opened since, by cell
	given    []int32 // those cells
	parent   []int32 // by label
	joined   []int   // by label: the last tick on which its region joined another
	labelled bool
	exact    bool // no cell has closed since the labelling
}

// regionsFor returns the regions of a size. They are made with the first route, so that
// the first sealed goal does not allocate, and labelled only when one is met.
func (rt *router) regionsFor(s space, size int) *regions {
	for _, known := range rt.regions {
		if known.size == size {
			return known
		}
	}
	room := min(s.width*s.height, 1<<16)
	known := &regions{
		space: s, size: size, late: make([]int32, s.width*s.height),
		given: make([]int32, 0, room), parent: make([]int32, 0, room), joined: make([]int, 0, room),
	}
	known.labels.Reserve(s.width, s.height)
	rt.regions = append(rt.regions, known)
	return known
}

// mayReach is false only if there is certainly no way from the agent to an open goal.
func (r *route) mayReach(goal search.Cell) bool {
	known := r.regions
	if !known.labelled {
		return true
	}
	from := known.root(r.here)
	return from == 0 || from == known.root(goal) || !r.fits(r.here)
}

// learnRegions makes the regions of a route that fell short exact, and returns the work done.
func (p *pathing) learnRegions(r *route) int {
	known := r.regions
	if known.labelled && known.exact {
		return 0
	}
	p.engine.Workspace().Regions(&known.labels, r.router.grid, r.size)
	for _, i := range known.given {
		known.late[i] = 0
	}
	known.given, known.parent, known.joined, known.exact = known.given[:0], known.parent[:0], known.joined[:0], true
	known.labelled = true
	for range known.labels.Count() + 1 {
		known.newLabel()
	}
	return known.width * known.height / 4
}

func (g *regions) newLabel() int32 {
	label := int32(len(g.parent))
	g.parent, g.joined = append(g.parent, label), append(g.joined, -1)
	return label
}

// root returns the region of a cell, or 0 if the agent has never fitted there.
func (g *regions) root(c search.Cell) int32 {
	c, ok := g.cell(c.X, c.Y)
	if !ok {
		return 0
	}
	label := int32(g.labels.Label(c.X, c.Y))
	if label == 0 {
		label = g.late[g.index(c)]
	}
	for g.parent[label] != label {
		g.parent[label] = g.parent[g.parent[label]]
		label = g.parent[label]
	}
	return label
}

func (g *regions) joinedOn(c search.Cell, tick int) bool {
	return g.labelled && g.joined[g.root(c)] == tick
}

// open takes in the cells that have just opened.
func (g *regions) open(rt *router, tick int) {
	if !g.labelled {
		return
	}
	for _, opened := range rt.opened {
		for c := range g.cells(standsCovering(opened, g.size)) {
			if g.root(c) == 0 && rt.grid.Fits(c.X, c.Y, g.size) {
				g.label(c, tick)
			}
		}
	}
}

// label gives a cell the region of its neighbours, and joins theirs. So labelled
// neighbours are always in one region, and a cell that opens again needs nothing.
func (g *regions) label(c search.Cell, tick int) {
	var own int32
	for _, next := range around(c) {
		switch other := g.root(next); {
		case other == 0 || other == own:
		case own == 0:
			own = other
		default:
			g.parent[other], g.joined[own] = own, tick
		}
	}
	if own == 0 {
		own = g.newLabel()
	}
	g.late[g.index(c)], g.given = own, append(g.given, int32(g.index(c)))
}

// around returns the cells right, below, left and above, unwrapped.
func around(c search.Cell) [4]search.Cell {
	return [4]search.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}, {X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}}
}
