package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// regions knows which cells certainly cannot reach each other, so that a sealed goal
// is flooded once and not on every change.
//
// It starts from an exact labelling. Opened cells join labels, as in union-find, and
// closed cells are ignored, so it errs only toward "may reach". When that error costs
// a failed search it is labelled afresh.
type regions struct {
	view     occupancy.ViewID
	size     int
	labelled bool
	exact    bool // no cell has closed since the labelling
	ground   ground

	labelling `state:"derived"`
}

// ground is all that labels follow from, and far smaller than they are.
type ground struct {
	// open has a bit for each cell in which the agent has fitted since the labelling.
	open []uint64
	// links is the ends of those that it could take then.
	links [][2]packed
}

func (g *ground) copyFrom(src *ground) {
	g.open, g.links = append(g.open[:0], src.open...), append(g.links[:0], src.links...)
}

// labelling is the regions of some ground.
type labelling struct {
	geom.Space
	of     ground
	labels search.Regions
	late   []int32 // the labels of cells that have opened since, by cell
	given  []int32 // those cells
	parent []int32 // by label
	joined []int   // by label: the last tick on which its region joined another
}

// regionsFor returns the number of a view's regions for a size. They are made with the first
// route, so that the first sealed goal does not allocate, and labelled only when one is met.
func (rs *Routes) regionsFor(view occupancy.ViewID, size int) int32 {
	for i := range rs.regions {
		if rs.regions[i].view == view && rs.regions[i].size == size {
			return int32(i)
		}
	}
	known := regions{view: view, size: size}
	if rs.occ.View(view).Class == 0 { // a game may have many classes, so theirs wait until they are needed
		known.reserve(rs.occ.Space)
	}
	rs.regions = append(rs.regions, known)
	return int32(len(rs.regions) - 1)
}

func (g *regions) reserve(s geom.Space) {
	if g.late != nil {
		return
	}
	room, words := min(s.Size(), 1<<16), (s.Size()+63)/64
	g.Space, g.of.open, g.ground.open = s, make([]uint64, 0, words), slices.Grow(g.ground.open, words-len(g.ground.open))
	g.late, g.given, g.parent, g.joined = make([]int32, s.Size()), make([]int32, 0, room), make([]int32, 0, room), make([]int, 0, room)
	g.labels.Reserve(s.Width, s.Height)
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
	rs.labelRegions(known, rs.Grid(n))
	return known.Size() / 4
}

// labelRegions makes regions exact for a grid.
func (rs *Routes) labelRegions(g *regions, grid *search.Grid) {
	rs.relabel(g, grid, g.size)
	open, links := store.Extend(g.ground.open[:0], (g.Size()+63)/64), g.ground.links[:0]
	for y, i := 0, 0; y < g.Height; y++ {
		for x := 0; x < g.Width; x, i = x+1, i+1 {
			open[i>>6] |= uint64(store.Bit(g.labels.Label(x, y) != 0)) << (i & 63)
		}
	}
	for link := range grid.Links() {
		if grid.CanTake(link) {
			links = append(links, [2]packed{geom.Pack(link.From), geom.Pack(link.To)})
		}
	}
	g.ground, g.labelled, g.exact = ground{open, links}, true, true
	g.of.copyFrom(&g.ground)
}

func (rs *Routes) relabel(g *regions, grid *search.Grid, size int) {
	g.reserve(rs.occ.Space)
	rs.workers.Main().Workspace.Regions(&g.labels, grid, size)
	for _, i := range g.given {
		g.late[i] = 0
	}
	g.given, g.parent, g.joined = g.given[:0], g.parent[:0], g.joined[:0]
	for range g.labels.Count() + 1 {
		g.newLabel()
	}
}

// restoreRegions labels the ground again, unless the labels at hand are of just that.
func (rs *Routes) restoreRegions(g *regions) {
	for label := range g.joined {
		g.joined[label] = -1
	}
	if !g.labelled || slices.Equal(g.of.open, g.ground.open) && slices.Equal(g.of.links, g.ground.links) {
		return
	}
	grid := rs.occ.Walls(components.Walls).Clone()
	for i := range rs.occ.Size() {
		if g.ground.open[i>>6]>>(i&63)&1 == 0 {
			grid.SetBlocked(i%rs.occ.Width, i/rs.occ.Width, true)
		}
	}
	for _, ends := range g.ground.links {
		_ = grid.SetLink(search.Link{From: ends[0].Cell(), To: ends[1].Cell()}) // one that it refuses joins nothing
	}
	rs.relabel(g, grid, 1)
	g.of.copyFrom(&g.ground)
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
	for i := 0; len(opened) > 0 && i < len(g.ground.links); i++ {
		if from, to := g.root(g.ground.links[i][0].Cell()), g.root(g.ground.links[i][1].Cell()); from != 0 && to != 0 && from != to {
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
	i := g.Index(c)
	g.late[i], g.given = own, append(g.given, int32(i))
	g.ground.open[i>>6] |= 1 << (i & 63)
	g.of.open[i>>6] = g.ground.open[i>>6]
}
