package model

import (
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// Method is one of the library's searches, as the lab runs it.
type Method struct {
	Name, About string
	// Algorithm is the one asked for, if IsPath.
	Algorithm search.Algorithm
	IsPath    bool
	// Quantity names what [Run.Value] gives for a cell, or is "" if the search has no value for each.
	Quantity string
	// Labels says that the values tell groups apart, and have no order.
	Labels bool
	// UsesGoal and UsesSources say which markers matter besides the start.
	UsesGoal, UsesSources bool
	// UsesSize says that it heeds the agent's size.
	UsesSize bool
	// directedNote is for a map with links or one-way cells, if the search does not treat them as a path does.
	directedNote string
	squaresOnly  bool

	search func(*Run) // the library call alone, since this is what is timed
	sum    func(*Run) // fills in the outcome afterwards
	value  func(r *Run, x, y int) (float64, bool)
}

const ignoresDirected = "Ignores links and one-way cells."

// Methods lists every search, the path algorithms first.
var Methods = append(pathMethods(), []*Method{
	Hierarchy,
	{
		Name: "Field", About: "The cost from the nearest source to every cell.",
		Quantity: "distance", UsesSize: true, UsesGoal: true, UsesSources: true,
		search: func(r *Run) { r.workspace.Field(&r.field, r.board.Grid, r.sources, r.fieldOptions()) },
		sum: func(r *Run) {
			goal := r.board.Markers[Goal]
			cost, reached := r.field.Cost(goal.X, goal.Y)
			r.Status, r.Failed = "goal not reached", !reached
			if reached {
				r.Path = r.field.Path(r.Path, r.board.Grid, goal)
				slices.Reverse(r.Path)
				r.Status, r.Cost = "goal reached", cost.Float64()
			}
		},
		value: func(r *Run, x, y int) (float64, bool) {
			cost, ok := r.field.Cost(x, y)
			return cost.Float64(), ok
		},
	},
	{
		Name: "Nearest", About: "The way to the goal or a further marker, whichever is nearest.",
		UsesSize: true, UsesGoal: true, UsesSources: true,
		search: func(r *Run) {
			b := r.board
			r.result = r.workspace.Nearest(r.result.Path, b.Grid, b.Markers[Start], b.Markers[Goal:], r.fieldOptions())
		},
		sum: (*Run).sumResult,
	},
	{
		Name: "Rings", About: "Cells grouped by their steps from a source, as a blast spreads.",
		Quantity: "ring", UsesSources: true, directedNote: ignoresDirected,
		search: func(r *Run) {
			r.workspace.Rings(&r.rings, r.board.Grid, r.sources, search.RingOptions{Limit: r.board.Rules.Range})
		},
		sum: func(r *Run) {
			r.Status = count(r.rings.Len(), "ring")
			r.ringOf = resized(r.ringOf, len(r.rank))
			clear(r.ringOf)
			for i := range r.rings.Len() {
				for _, c := range r.rings.Ring(i) {
					r.ringOf[r.index(c.X, c.Y)] = int32(i + 1)
				}
			}
		},
		value: func(r *Run, x, y int) (float64, bool) {
			ring := r.ringOf[r.index(x, y)] - 1
			return float64(ring), ring >= 0
		},
	},
	{
		Name: "Flood", About: "Every cell that can be reached from the start.",
		search: func(r *Run) { r.cells = r.workspace.Flood(r.cells, r.board.Grid, r.board.Markers[Start]) },
		sum:    func(r *Run) { r.sumCells("connected") },
	},
	{
		Name: "Regions", About: "The parts of the map that an agent of this size cannot leave.",
		Quantity: "region", Labels: true, UsesSize: true, UsesGoal: true,
		directedNote: "Takes every way as two-way, so there may be no path.",
		search:       func(r *Run) { r.workspace.Regions(&r.regions, r.board.Grid, r.board.Rules.Size) },
		sum: func(r *Run) {
			r.Status = count(r.regions.Count(), "region") + ", goal cut off"
			if r.Failed = !r.regions.Connected(r.board.Markers[Start], r.board.Markers[Goal]); !r.Failed {
				r.Status = count(r.regions.Count(), "region") + ", goal connected"
			}
		},
		value: func(r *Run, x, y int) (float64, bool) { return positive(r.regions.Label(x, y)) },
	},
	{
		Name: "Clearance", About: "The largest agent that fits on each cell.",
		Quantity: "clearance", directedNote: ignoresDirected,
		search: func(r *Run) { r.workspace.Clearance(&r.clearance, r.board.Grid) },
		sum: func(r *Run) {
			start := r.board.Markers[Start]
			r.Status = fmt.Sprintf("size %d fits at the start", r.clearance.At(start.X, start.Y))
			if r.Failed = r.board.Grid.Blocked(start.X, start.Y); r.Failed {
				r.Status = "start is in a wall"
			}
		},
		value: func(r *Run, x, y int) (float64, bool) { return positive(r.clearance.At(x, y)) },
	},
	{
		Name: "Field of view", About: "What can be seen from the start.", directedNote: ignoresDirected,
		search: func(r *Run) {
			g, radius := r.board.Grid, r.board.Rules.Range
			if radius == 0 {
				radius = g.Width() + g.Height()
			}
			r.cells = r.workspace.FieldOfView(r.cells, g, r.board.Markers[Start], radius)
		},
		sum: func(r *Run) { r.sumCells("seen") },
	},
	{
		Name: "Line of sight", About: "Whether the start and the goal see each other.", directedNote: ignoresDirected,
		UsesGoal: true,
		search:   func(r *Run) { r.inSight = r.board.Grid.LineOfSight(r.board.Markers[Start], r.board.Markers[Goal]) },
		sum: func(r *Run) {
			start := r.board.Markers[Start]
			r.Waypoints = append(r.Waypoints, start, sightEnd(r.board.Grid, start, r.board.Markers[Goal]))
			r.Status, r.Failed = "in sight", !r.inSight
			if r.Failed {
				r.Status = "hidden"
			}
		},
	},
	{
		Name: "Smoothing", About: "A path pulled tight, to the waypoints that see each other.",
		UsesSize: true, UsesGoal: true, squaresOnly: true,
		search: func(r *Run) {
			r.findPath()
			r.cells = r.board.Grid.SmoothFor(append(r.cells[:0], r.result.Path...), r.board.Rules.Size)
		},
		sum: func(r *Run) {
			r.sumResult()
			if r.Waypoints = appendUnwrapped(r.Waypoints, r.board.Grid, r.cells); len(r.Waypoints) > 0 {
				r.Note = fmt.Sprintf("Cell by cell, the path costs %.2f.", r.Cost)
				r.Cost = r.costAlong(r.Waypoints)
				r.Status += ", " + count(len(r.Waypoints), "waypoint")
			}
		},
	},
}...)

var algorithmTexts = map[search.Algorithm]struct{ name, about string }{
	search.Auto:          {"Auto", "The fastest algorithm that is exact for this map and these rules."},
	search.BFS:           {"BFS", "Spreads evenly from the start."},
	search.Bidirectional: {"Bidirectional", "Spreads from both ends until they meet."},
	search.ZeroOne:       {"0-1 BFS", "Runs through free cells first."},
	search.Dijkstra:      {"Dijkstra", "Settles the cheapest cells first."},
	search.AStar:         {"A*", "Dijkstra, drawn toward the goal."},
	search.Contour:       {"Contour", "A* on 64 cells at a time."},
	search.JPS:           {"Jump points", "Leaps along straight lines."},
}

func pathMethods() (methods []*Method) {
	for _, a := range search.Algorithms() {
		methods = append(methods, &Method{
			Name: algorithmTexts[a].name, About: algorithmTexts[a].about, Algorithm: a, IsPath: true, UsesSize: true, UsesGoal: true,
			search: (*Run).findPath, sum: (*Run).sumResult,
		})
	}
	return methods
}

// PathMethod returns the method that asks for an algorithm.
func PathMethod(a search.Algorithm) *Method { return Methods[slices.Index(search.Algorithms(), a)] }

// Moves returns the directions nearest to the present ones in which the method can run.
func (m *Method) Moves(present search.Moves) search.Moves {
	switch m.Algorithm {
	case search.BFS, search.Bidirectional, search.ZeroOne, search.Contour:
		return search.Four
	default:
		return present
	}
}
