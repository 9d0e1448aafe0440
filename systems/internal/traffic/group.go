package traffic

import (
	"cmp"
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
	open    map[search.Cell]bool              // the candidates that are in sight of the goal
	cells   []search.Cell                     // all of them, nearest the goal first
	// The candidates that may still be vacant: those in sight, in aisles and not, and then the rest.
	inRows, inAisles pointSet
	hidden           []search.Cell
	spots            []search.Cell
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
		t.sortCandidates(place, lanes)
		for m := range alike {
			t.place(m, t.nextBest(m, place))
		}
	}
	for rest := members; len(rest) > 0; {
		alike := 0
		for i := range rest {
			if rest[i].like(&rest[0]) {
				rest[alike], rest[i], alike = rest[i], rest[alike], alike+1
			}
		}
		t.uncross(rest[:alike], place, false)
		rest = rest[alike:]
	}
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
	flood := w.Workspace.NearestFunc(w.Path, m.grid, sources[:], func(c search.Cell) bool {
		if g.cells = append(g.cells, c); walls.LineOfSight(sources[0], c) {
			g.open[c] = true
		}
		return len(g.cells) == count
	}, search.FieldOptions{Size: m.size, IgnoreCosts: true, IgnoreLinks: true})
	w.Path = flood.Path
	t.spend(flood.Work + 8*len(g.cells))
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

// sortCandidates files the candidates by how good they are, and by their offsets from the place.
func (t *Traffic) sortCandidates(place search.Cell, lanes aisles) {
	g := &t.group
	g.inRows.points, g.inAisles.points, g.hidden = g.inRows.points[:0], g.inAisles.points[:0], g.hidden[:0]
	for i, c := range g.cells {
		dx, dy := t.occ.Offset(place, c)
		switch p := (point{dx, dy, i}); {
		case !g.open[c]:
			g.hidden = append(g.hidden, c)
		case lanes.meet(dx, dy):
			g.inAisles.points = append(g.inAisles.points, p)
		default:
			g.inRows.points = append(g.inRows.points, p)
		}
	}
	g.inRows.index()
	g.inAisles.index()
	slices.Reverse(g.hidden)
}

// nextBest returns the vacant cell nearest to halfway between a member's wish and the place. One out of sight
// of the place comes only after all that are in sight, and then by path, so nobody is left behind a wall.
func (t *Traffic) nextBest(m *Member, place search.Cell) search.Cell {
	g := &t.group
	dx, dy := t.occ.Offset(place, m.wish)
	for _, set := range [...]*pointSet{&g.inRows, &g.inAisles} {
		for p, ok := set.takeNearestHalf(dx, dy); ok; p, ok = set.takeNearestHalf(dx, dy) {
			if t.vacant(m, g.cells[p.number]) {
				return g.cells[p.number]
			}
		}
	}
	for len(g.hidden) > 0 {
		c := g.hidden[len(g.hidden)-1]
		if g.hidden = g.hidden[:len(g.hidden)-1]; t.vacant(m, c) {
			return c
		}
	}
	return place
}

// uncross swaps the spots of alike members wherever that lowers the sum of their squared distances. That
// leaves a shape that was kept as it is, and parts paths that would cross. Many are first halved, with their spots.
func (t *Traffic) uncross(members []Member, place search.Cell, upright bool) {
	const few, passes = 96, 8
	offsetOf := func(spot search.Cell) (offset search.Cell) {
		offset.X, offset.Y = t.occ.Offset(place, spot)
		return offset
	}
	if len(members) > few {
		order := func(a, b search.Cell) int {
			if upright {
				return cmp.Or(a.Y-b.Y, a.X-b.X)
			}
			return cmp.Or(a.X-b.X, a.Y-b.Y)
		}
		spots := t.group.spots[:0]
		for i := range members {
			spots = append(spots, members[i].Spot)
		}
		slices.SortFunc(spots, func(a, b search.Cell) int { return order(offsetOf(a), offsetOf(b)) })
		slices.SortFunc(members, func(a, b Member) int { return cmp.Or(order(a.offset, b.offset), cmp.Compare(a.Entity, b.Entity)) })
		for i := range members {
			members[i].Spot = spots[i]
		}
		t.group.spots = spots
		t.uncross(members[:len(members)/2], place, !upright)
		t.uncross(members[len(members)/2:], place, !upright)
		return
	}
	for pass, swapped := 0, true; pass < passes && swapped; pass++ {
		swapped = false
		for i := range members {
			for j := range i {
				a, b := &members[i], &members[j]
				if p, q := offsetOf(a.Spot), offsetOf(b.Spot); (a.offset.X-b.offset.X)*(p.X-q.X)+(a.offset.Y-b.offset.Y)*(p.Y-q.Y) < 0 {
					a.Spot, b.Spot, swapped = b.Spot, a.Spot, true
				}
			}
		}
	}
}
