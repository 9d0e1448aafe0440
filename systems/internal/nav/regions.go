package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// regions knows which cells certainly cannot reach each other, so that a sealed goal
// is flooded once and not on every change.
//
// It starts from an exact labelling. Opened cells join labels, as in union-find, and
// closed cells are ignored, so it errs only toward "may reach". When that error costs
// a failed search it is labelled afresh.
type regions struct {
	geom.Space
	view     occupancy.ViewID
	size     int
	labels   search.Regions `state:"unhashed"`
	late     []int32        `state:"unhashed"` // the labels of cells that have opened since, by cell
	given    []int32        // those cells
	parent   []int32        `state:"unhashed"` // by label
	joined   []int          // by label: the last tick on which its region joined another
	labelled bool
	exact    bool // no cell has closed since the labelling
}

// regionsFor returns the number of a view's regions for a size. They are made with the first
// route, so that the first sealed goal does not allocate, and labelled only when one is met.
func (rs *Routes) regionsFor(view occupancy.ViewID, size int) int32 {
	for i := range rs.regions {
		if rs.regions[i].view == view && rs.regions[i].size == size {
			return int32(i)
		}
	}
	s := rs.occ.Space
	known := regions{Space: s, view: view, size: size}
	if rs.occ.View(view).Class == 0 { // a game may have many classes, so theirs wait until they are needed
		known.reserve()
	}
	rs.regions = append(rs.regions, known)
	return int32(len(rs.regions) - 1)
}

func (g *regions) reserve() {
	room := min(g.Size(), 1<<16)
	g.late, g.given, g.parent, g.joined = make([]int32, g.Size()), make([]int32, 0, room), make([]int32, 0, room), make([]int, 0, room)
	g.labels.Reserve(g.Width, g.Height)
}

// mayReach is false only if there is certainly no way from the agent to an open goal.
func (rs *Routes) mayReach(n *Navigator, goal search.Cell) bool {
	known := &rs.regions[n.regions]
	if !known.labelled {
		return true
	}
	from := known.root(n.here)
	return from == 0 || from == known.root(goal) || !rs.fits(n, n.here)
}

// learnRegions makes the regions of a route that fell short exact, and returns the work done.
func (rs *Routes) learnRegions(n *Navigator) int {
	known := &rs.regions[n.regions]
	if known.labelled && known.exact {
		return 0
	}
	if len(known.late) == 0 {
		known.reserve()
	}
	rs.workers.Main().Workspace.Regions(&known.labels, rs.Grid(n), n.size)
	for _, i := range known.given {
		known.late[i] = 0
	}
	known.given, known.parent, known.joined, known.exact = known.given[:0], known.parent[:0], known.joined[:0], true
	known.labelled = true
	for range known.labels.Count() + 1 {
		known.newLabel()
	}
	return known.Size() / 4
}

func (g *regions) newLabel() int32 {
	label := int32(len(g.parent))
	g.parent, g.joined = append(g.parent, label), append(g.joined, -1)
	return label
}

// root returns the region of a cell, or 0 if the agent has never fitted there.
func (g *regions) root(c search.Cell) int32 {
	c, ok := g.Cell(c.X, c.Y)
	if !ok {
		return 0
	}
	label := int32(g.labels.Label(c.X, c.Y))
	if label == 0 {
		label = g.late[g.Index(c)]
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
func (g *regions) open(grid *search.Grid, opened []search.Cell, tick int) {
	if !g.labelled {
		return
	}
	for _, cell := range opened {
		for c := range g.Cells(geom.StandsCovering(cell, g.size)) {
			if g.root(c) == 0 && grid.Fits(c.X, c.Y, g.size) {
				g.label(c, tick)
			}
		}
	}
	for link := range grid.Links() {
		if len(opened) == 0 {
			break
		}
		if from, to := g.root(link.From), g.root(link.To); from != 0 && to != 0 && from != to && grid.CanTake(link) {
			g.parent[to], g.joined[from] = from, tick
		}
	}
}

// label gives a cell the region of its neighbours, and joins theirs. So labelled
// neighbours are always in one region, and a cell that opens again needs nothing.
func (g *regions) label(c search.Cell, tick int) {
	var own int32
	for _, next := range geom.Around(c) {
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
	g.late[g.Index(c)], g.given = own, append(g.given, int32(g.Index(c)))
}
