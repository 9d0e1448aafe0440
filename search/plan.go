package search

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/jps"
	"github.com/hud-asteroids/engine/search/internal/landmark"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/wave"
)

// plan is how [Workspace.Path] will answer a query.
type plan struct {
	attempt kernel // if there is one, it goes first and takes costs to be uniform: see uniform.go
	exact   kernel
	memory  Kind
	tables  *landmark.Tables // if any serve the query
}

// kernel is a search for a path, with the one that takes over if it gives up.
// The first are each an [Algorithm] and no more.
type kernel uint8

const (
	noKernel      = kernel(Auto)
	oneWave       = kernel(BFS)
	twoWaves      = kernel(Bidirectional)
	aStar         = kernel(AStar)
	contoursAlone = kernel(Contour)
	jumpPoints    = kernel(JPS)

	runsThenWaves = jumpPoints + iota
	contoursThenWaves
	contoursThenRuns
	linkGraphThenWaves
)

// choosePlan decides all that can be decided before searching.
func choosePlan(g *Grid, q *query.Query, asked Algorithm) plan {
	exact := chooseAlgorithm(q, asked, isUniform(q))
	p := plan{exact: kernelFor(q, exact, asked), memory: KindPath}
	slow := exact == AStar || exact == ZeroOne
	if slow || exact == Dijkstra || q.Moves != Four {
		p.memory = KindWeighted
	}
	// Where a link is listed, cheap cells anywhere could be on the way.
	if slow && exact != asked && (q.Usual == q.Lowest || len(q.Links) == 0) && isNearlyUniform(q) {
		if fast := chooseAlgorithm(q, asked, q.Usual > 0); fast != exact {
			p.attempt = kernelFor(q, fast, asked)
		}
	}
	if g.tables != nil && q.IsPlain(q.Grid) && g.Prepared() && g.tables.t.Serves(q.Mover) {
		p.tables = &g.tables.t
	}
	return p
}

// chooseAlgorithm returns the algorithm asked for if it serves, and else the fastest that does.
func chooseAlgorithm(q *query.Query, asked Algorithm, uniform bool) Algorithm {
	for _, a := range [...]Algorithm{asked, Contour, Bidirectional, JPS, ZeroOne} {
		if a != Auto && a.serves(q, uniform) {
			return a
		}
	}
	return AStar
}

// serves reports whether the algorithm finds the best cost for a query, on ground that is uniform or not.
func (a Algorithm) serves(q *query.Query, uniform bool) bool {
	if !q.IsPlain(q.Grid) {
		return a == Dijkstra || a == AStar
	}
	switch g := q.Grid; a {
	case BFS, Bidirectional:
		// A wave counts the cost of each link in its rounds.
		return uniform && q.Moves == Four && len(q.Links) <= query.FewLinks &&
			!slices.ContainsFunc(q.Links, func(l *grid.Link) bool { return l.Cost%int(q.Lowest) != 0 })
	case Contour:
		return uniform && q.Moves == Four && len(q.Links) == 0 && hasContours(g)
	case JPS:
		if q.Moves == Four {
			return uniform && q.Size <= jps.WidestJumper && len(q.Links) == 0 && g.Topology != Torus && !q.Partial
		}
		return uniform && q.Size <= jps.WidestJumper && len(q.Links) <= query.FewLinks && q.GoalCount <= query.MaxGoals
	case ZeroOne:
		return q.Moves == Four && q.Highest <= 1 && len(q.Links) == 0
	default:
		return a == Dijkstra || a == AStar
	}
}

// kernelFor returns the fastest way to run an algorithm. One that was asked for by name gets no help from another.
func kernelFor(q *query.Query, a, asked Algorithm) kernel {
	const longRun = 4 * 11 // the measured MeanRun from which jumping beats flooding
	switch g := q.Grid; {
	case a == Contour && a != asked && !q.Partial:
		if g.MeanRun() >= longRun && JPS.serves(q, true) {
			return contoursThenRuns
		}
		return contoursThenWaves
	case a == Bidirectional && a != asked && len(q.Links) > 0 && len(q.Links) <= wave.FewLegs && q.GoalOpen && hasContours(g):
		return linkGraphThenWaves
	case a == JPS && q.Moves == Four:
		return runsThenWaves
	}
	return kernel(a)
}

// isUniform reports whether every straight step costs the same, above 0, and no exit or fence bars one.
func isUniform(q *query.Query) bool {
	return q.Lowest > 0 && q.Lowest == q.Highest && !q.Grid.HasOneWay() && !q.Grid.HasFences()
}

func hasContours(g *grid.Map) bool { return g.Topology != Torus || g.Width%2 == 0 && g.Height%2 == 0 }
