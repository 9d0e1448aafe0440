package traffic

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Member is a navigator in a group order.
type Member struct {
	Entity donburi.Entity
	Data   *components.NavigatorData
	// Body is the component, or nil. The grid may not have heard of it yet.
	Body *components.BodyData
	At   vec
	// Spot is where Deal sends it.
	Spot search.Cell

	grid   *search.Grid
	size   int
	layer  components.Layers
	offset search.Cell // from the middle of the group
	wish   search.Cell // where it would stand in the group's shape
	placed bool
}

// group is the scratch of a group order.
type group struct {
	members map[donburi.Entity]bool
	taken   map[search.Cell]components.Layers // by the members that are to stand there
	open    map[search.Cell]bool              // whether each candidate is in sight of the goal
	cells   []search.Cell                     // the candidates, nearest the goal first
}

// Deal gives each member of a group a spot of its own round a place. It reorders them.
func (t *Traffic) Deal(members []Member, place search.Cell) {
	g := &t.group
	if g.members == nil {
		*g = group{members: map[donburi.Entity]bool{}, taken: map[search.Cell]components.Layers{}, open: map[search.Cell]bool{}}
	}
	clear(g.members)
	clear(g.taken)
	need := 0
	for i := range members {
		m := &members[i]
		m.grid, m.size = t.routes.Mover(m.Data, m.Body)
		m.layer, m.Spot = components.DefaultLayer, place
		if m.Body != nil {
			m.layer = cmp.Or(m.Body.Layer, m.layer)
		}
		g.members[m.Entity] = true
		need += m.size * m.size
	}
	radius := t.shape(members, place, need)

	// The widest choose first, as they fit in fewest places. Then those in the middle.
	slices.SortStableFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(t.distanceSquared(a.wish, place), t.distanceSquared(b.wish, place)))
	})
	for i := range members {
		if members[i].placed {
			continue
		}
		t.survey(&members[i], place, 4*need+2*(radius+2)*(radius+2))
		alike := func(yield func(*Member) bool) {
			for j := i; j < len(members); j++ {
				if members[j].like(&members[i]) && !members[j].placed && !yield(&members[j]) {
					return
				}
			}
		}
		lanes := t.aislesFor(alike, place)
		for m := range alike {
			if g.open[m.wish] && lanes.width == 0 && t.vacant(m, m.wish) {
				t.place(m, m.wish)
			}
		}
		for m := range alike {
			t.place(m, t.nextBest(m, place, lanes))
		}
	}
	t.uncross(members, place)
}

func (m *Member) like(other *Member) bool {
	return m.grid == other.grid && m.size == other.size && m.layer == other.layer
}

func (t *Traffic) distanceSquared(a, b search.Cell) int {
	dx, dy := t.occ.Offset(a, b)
	return dx*dx + dy*dy
}

// shape moves the group's shape to a place, and returns its radius in steps. A scattered group
// is drawn together, to no more than it would span as a line with gaps.
func (t *Traffic) shape(members []Member, place search.Cell, need int) (radius int) {
	first, sumX, sumY, span := geom.CellOf(members[0].At, members[0].size), 0, 0, 0
	for i := range members {
		m := &members[i]
		m.offset.X, m.offset.Y = t.occ.Offset(first, geom.CellOf(m.At, m.size))
		sumX, sumY, span = sumX+m.offset.X, sumY+m.offset.Y, span+m.size
	}
	extent := 1
	for i := range members {
		m := &members[i]
		m.offset.X, m.offset.Y = m.offset.X-divide(sumX, len(members)), m.offset.Y-divide(sumY, len(members))
		extent = max(extent, m.offset.X, -m.offset.X, m.offset.Y, -m.offset.Y)
	}
	most := 1
	for most < min(span, extent) && most*most < 4*need {
		most++
	}
	for i := range members {
		m := &members[i]
		dx, dy := divide(m.offset.X*most, extent), divide(m.offset.Y*most, extent)
		m.wish, _ = t.occ.Cell(place.X+dx, place.Y+dy)
		radius = max(radius, max(dx, -dx)+max(dy, -dy))
	}
	return radius
}

// divide rounds to the nearest, and halves away from zero.
func divide(n, by int) int { return (2*n + cmp.Compare(n, 0)*by) / (2 * by) }

// survey lists so many of the cells that a kind of member could get to from a place.
func (t *Traffic) survey(m *Member, place search.Cell, count int) {
	g, w := &t.group, t.worker
	clear(g.open)
	g.cells = g.cells[:0]
	walls := t.occ.Walls(m.Data.Ignores)
	start, _ := t.occ.NearestSpot(w, walls, geom.Waypoint(place, m.size), m.size, func(c search.Cell) bool { return m.grid.Fits(c.X, c.Y, m.size) })
	sources := [1]search.Cell{}
	sources[0], _ = t.occ.StandingIn(start, m.size)
	w.Path = w.Workspace.NearestFunc(w.Path, m.grid, sources[:], func(c search.Cell) bool {
		g.cells, g.open[c] = append(g.cells, c), walls.LineOfSight(sources[0], c)
		return len(g.cells) == count
	}, search.FieldOptions{Size: m.size, IgnoreCosts: true, IgnoreLinks: true}).Path
}

// vacant reports whether a member could stand in a cell without moving anyone.
func (t *Traffic) vacant(m *Member, c search.Cell) bool {
	for under := range t.occ.Cells(geom.Square(c, m.size)) {
		if t.group.taken[under]&^m.Data.Ignores != 0 {
			return false
		}
		for b := range t.occ.BodiesIn(under) {
			if b.Role == components.Obstacle && b.Mobility == occupancy.Resting && b.Layer&^m.Data.Ignores != 0 && !t.group.members[b.Entity] {
				return false
			}
		}
	}
	return m.grid.Fits(c.X, c.Y, m.size)
}

func (t *Traffic) place(m *Member, c search.Cell) {
	m.Spot, m.placed = c, true
	for under := range t.occ.Cells(geom.Square(c, m.size)) {
		t.group.taken[under] |= m.layer
	}
}

// nextBest returns the vacant cell nearest a member's wish. One out of sight of the place
// comes only after all that are in sight, and then by path, so nobody is left behind a wall.
func (t *Traffic) nextBest(m *Member, place search.Cell, lanes aisles) search.Cell {
	const inAisle, outOfSight = 1 << 20, 1 << 30
	best, lowest := place, math.MaxInt
	for i, c := range t.group.cells {
		score := t.distanceSquared(c, m.wish) + t.distanceSquared(c, place)
		if score >= lowest {
			continue
		}
		if !t.group.open[c] {
			score = outOfSight + i
		} else if lanes.meet(t.occ.Offset(place, c)) {
			score += inAisle
		}
		if score < lowest && t.vacant(m, c) {
			best, lowest = c, score
		}
	}
	return best
}

// uncross swaps the spots of two alike members wherever that lowers the sum of their squared
// distances. That leaves a shape that was kept as it is, and parts paths that would cross.
func (t *Traffic) uncross(members []Member, place search.Cell) {
	const passes = 8
	for range passes {
		swapped := false
		for i := range members {
			a := &members[i]
			for j := range i {
				b := &members[j]
				ax, ay := t.occ.Offset(place, a.Spot)
				bx, by := t.occ.Offset(place, b.Spot)
				if (a.offset.X-b.offset.X)*(ax-bx)+(a.offset.Y-b.offset.Y)*(ay-by) < 0 && a.like(b) {
					a.Spot, b.Spot, swapped = b.Spot, a.Spot, true
				}
			}
		}
		if !swapped {
			return
		}
	}
}
