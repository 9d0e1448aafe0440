package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// The shared hierarchy is of no use where bodies that it does not know bar its way, or where edits spoil it as fast as
// it is built. A route then leaves out costs, as its search can then take 64 cells at a time. Refinement makes
// up for much of that, and the hierarchy is asked again from time to time. If even that search is too long for
// one tick, the navigator's own view gets a hierarchy, which knows the bodies and is built over many.

const (
	// A pocket is up to pocketCells that no way leads into. The cell closest to one is looked for within pocketRange.
	pocketCells, pocketRange = 4096, 32
	// floodWork caps each search that leaves out costs.
	floodWork = 100_000
	// buildWork is over the work for each cell of building all of a hierarchy.
	buildWork = 64
)

// swamped reports whether so much work has gone on searches that were put off that building cannot be getting anywhere.
func (rs *Routes) swamped() bool {
	return rs.unfinished > buildWork*int64(rs.occ.Size())*int64(max(rs.occ.CountHierarchies(), 1))
}

// canGetBy reports whether there is a short way round each body that stands on a rough route.
func (q *query) canGetBy(path []search.Cell) bool {
	const margin = 4
	m := q.Model(q.n)
	q.j.work += len(path)
	for i := 1; i < len(path); i++ {
		if m.Step(path[i-1], path[i]).Open {
			continue
		}
		from := path[i-1]
		for i = min(i+margin, len(path)-1); i+1 < len(path) && !m.Fits(path[i]); {
			i++
		}
		round := q.w.Workspace.LocalPath(q.stretch, q.grid, from, path[i], search.PathOptions{Moves: m.Moves, Size: m.Size, MaxWork: refineWork / 8}, nil)
		if q.stretch, q.j.work = round.Path, q.j.work+round.Work; round.Status != search.Found {
			return false
		}
	}
	return true
}

// roundBodies finds a route that heeds every body all the way.
func (q *query) roundBodies() search.Result {
	maxWork := floodWork * int(store.Bit(!q.swamped()))
	result, blind := q.noWay(), maxWork == 0 || !q.occ.HasHierarchy(q.n.viewer(), q.n.moves, q.n.size)
	if blind {
		result = q.withoutHierarchy(maxWork)
	}
	if q.j.blind = blind && !q.gaveUp; !q.j.blind {
		q.heedsBodies = true
		result = q.rough()
	}
	result, _ = q.refineStart(result)
	return result
}

// withoutHierarchy finds a route that may be far from the cheapest, unless one of its searches gives up for so much work.
func (q *query) withoutHierarchy(maxWork int) search.Result {
	clear(q.pocket)
	q.maxWork, q.gaveUp = maxWork, false
	result, goals := q.noWay(), slices.DeleteFunc(q.goalCells(q.n), func(c search.Cell) bool { return !q.fits(c) })
	if !q.shutOff(goals) {
		result = q.fewestSteps(goals)
	}
	toward, ok := q.toward()
	if result.Status == search.Found || q.gaveUp || !q.n.partial || !ok {
		return result
	}
	if closest, ok := q.closestOutsidePockets(toward); ok {
		result = q.wayTo(closest)
	}
	if result.Status != search.Found && !q.gaveUp {
		if closest := q.closestByFlood(toward); !q.gaveUp {
			result = q.wayTo(closest)
		}
	}
	result.Status, q.j.toward = search.Partial, toward
	return result
}

// shutOff reports whether some cells lie in a pocket, and if so notes all of that. It spares a flood from outside.
func (q *query) shutOff(cells []search.Cell) bool {
	if q.pocket == nil {
		q.pocket = map[search.Cell]bool{}
	}
	opts := q.waveOptions()
	opts.Inward, opts.MaxWork, q.stretch = true, 0, q.stretch[:0]
	flood := q.charge(q.w.Workspace.NearestFunc(q.w.Path, q.grid, cells, func(c search.Cell) bool {
		q.stretch = append(q.stretch, c)
		return c == q.start || len(q.stretch)+len(q.pocket) > pocketCells
	}, opts))
	if q.j.work += len(q.stretch); flood.Status == search.Found {
		return false
	}
	for _, c := range q.stretch {
		q.pocket[c] = true
	}
	return true
}

// closestOutsidePockets returns the free cell that is closest to another and in no pocket, if one is near.
func (q *query) closestOutsidePockets(toward search.Cell) (search.Cell, bool) {
	const mostPockets = 8
	for reach, pockets := 2, 0; reach <= pocketRange && pockets < mostPockets; {
		closest, least := [1]search.Cell{}, search.Cost(reach+1)*search.Straight
		found := false
		for c := range q.occ.Cells(geom.Square(toward, 2*reach+1)) {
			order := cmp.Compare(q.gap(c, toward), least)
			if found && order == 0 {
				order = cmp.Compare(q.gap(q.start, c), q.gap(q.start, closest[0]))
			}
			if q.j.work++; order < 0 && q.fits(c) && !q.pocket[c] {
				closest[0], least, found = c, q.gap(c, toward), true
			}
		}
		switch {
		case !found:
			reach *= 2
		case q.shutOff(closest[:]):
			pockets++
		default:
			return closest[0], true
		}
	}
	return search.Cell{}, false
}

func (q *query) closestByFlood(toward search.Cell) search.Cell {
	closest, least, sources := q.start, search.Cost(math.MaxInt64), [1]search.Cell{q.start}
	cells := 0
	q.capped(q.w.Workspace.NearestFunc(q.w.Path, q.grid, sources[:], func(c search.Cell) bool {
		if gap := q.gap(c, toward); gap < least {
			closest, least = c, gap
		}
		cells++
		return cells == q.maxWork
	}, q.waveOptions()))
	q.j.work, q.gaveUp = q.j.work+cells, q.gaveUp || cells == q.maxWork
	return closest
}

// wayTo finds the cheapest way to a cell that is near, and the shortest to any other.
func (q *query) wayTo(c search.Cell) search.Result {
	if near := *q; q.occ.Apart(q.start, c) <= farSteps {
		near.maxWork = unevenWork
		if result := near.pathTo(c, false); result.Status != search.Partial {
			return result
		}
	}
	goals := [1]search.Cell{c}
	return q.fewestSteps(goals[:])
}

// waveOptions reach all that the navigator can. Only by one-way cells does that take diagonal steps.
func (q *query) waveOptions() search.FieldOptions {
	opts := search.FieldOptions{Size: q.n.size, IgnoreCosts: true, MaxWork: q.maxWork}
	if q.grid.Directed() {
		opts.Moves = q.n.moves
	}
	return opts
}

func (q *query) fewestSteps(goals []search.Cell) search.Result {
	opts := search.FieldOptions{Size: q.n.size, IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true, MaxWork: q.maxWork}
	result := q.capped(q.w.Workspace.Nearest(q.w.Path, q.grid, q.start, goals, opts))
	// One-way cells and links take a far slower search, so it is made only if they matter.
	if q.grid.Directed() && !q.gaveUp && (result.Status != search.Found || !q.Model(q.n).CanFollow(result.Path)) {
		result = q.capped(q.w.Workspace.Nearest(q.w.Path, q.grid, q.start, goals, q.waveOptions()))
	}
	return result
}
