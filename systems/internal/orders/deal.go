package orders

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Member is a navigator in a group order.
type Member struct {
	Entity donburi.Entity
	Data   *components.NavigatorData
	// Body is the component, or nil. The grid may not have heard of it yet.
	Body *components.BodyData
	At   components.Vec

	order  Order
	model  step.Model
	size   int
	layer  components.Layers
	offset search.Cell // from the middle of the group
	wish   search.Cell // where it would stand in the group's shape
	spot   search.Cell
	placed bool
	guide  donburi.Entity
	ground Disc
	scout  scout
}

// dealing is the scratch of deal.
type dealing struct {
	members map[donburi.Entity]bool
	taken   map[search.Cell]components.Layers // by the members that are to stand there
	ground  ground
	// The cells that may still be vacant: those in sight, in aisles and not, and then the rest, best last.
	inRows, inAisles pointSet
	others           []search.Cell
	spots            []search.Cell
}

// deal gives each member of a group a spot of its own round a place, and a guide. It reorders them.
func (os *Orders) deal(members []Member, place search.Cell) {
	g := &os.dealing
	if g.members == nil {
		*g = dealing{members: map[donburi.Entity]bool{}, taken: map[search.Cell]components.Layers{}, ground: ground{ranks: map[search.Cell]rank{}}}
	}
	defer clear(g.taken)
	clear(g.members)
	need, widest := 0, &members[0]
	for i := range members {
		m := &members[i]
		if m.layer = components.DefaultLayer; m.Body != nil {
			m.layer = cmp.Or(m.Body.Layer, m.layer)
		}
		if g.members[m.Entity], need = true, need+m.size*m.size; m.size > widest.size {
			widest = m
		}
	}
	appointScouts(members, place)
	// One alone goes just where it is sent.
	middle, margin := os.centre(members), 0
	if len(members) > 1 {
		place, margin = os.outOfChoke(widest, place, middle), widest.size
	}
	straight := widest.scout.OnOneSide(middle, place)
	radius := os.shape(members, place, need, straight)

	// The widest choose first, as they fit in fewest places. Then those in the middle.
	slices.SortStableFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(os.distanceSquared(a.wish, place), os.distanceSquared(b.wish, place)))
	})
	// Members of different sizes take their spots as they come. The spot of one that makes way for nobody must stay its own.
	stiff := func(m Member) bool { return m.Body == nil || m.Data.Hold || m.Data.Horizon > 0 }
	asTheyCome := !straight && members[0].size != members[len(members)-1].size && !slices.ContainsFunc(members, stiff)
	for i := range members {
		if members[i].placed {
			continue
		}
		os.survey(&members[i], place, 4*need+2*(radius+2)*(radius+2), margin)
		alike := func(yield func(*Member) bool) {
			for j := i; j < len(members); j++ {
				if members[j].like(&members[i]) && !members[j].placed && !yield(&members[j]) {
					return
				}
			}
		}
		lanes := os.aislesFor(alike, place)
		var ground Disc
		if asTheyCome {
			ground = os.discFor(need+need/8, margin)
		}
		for m := range alike {
			if m.ground = ground; g.ground.ranks[m.wish] == inSight && lanes.width == 0 && os.vacant(m, m.wish, os.isMember) {
				os.place(m, m.wish)
			}
		}
		os.sortCandidates(place, lanes)
		for m := range alike {
			os.place(m, os.nextBest(m, place))
		}
	}
	var leader donburi.Entity
	for rest := members; len(rest) > 0; {
		alike := 0
		for i := range rest {
			if rest[i].like(&rest[0]) {
				rest[alike], rest[i], alike = rest[i], rest[alike], alike+1
			}
		}
		os.uncross(rest[:alike], place, false)
		leader = appointGuide(rest[:alike], leader)
		rest = rest[alike:]
	}
}

// appointGuide has some alike members take the way of the one nearest the group's middle, who takes that of the leader.
// It returns the leader, who is the first guide, and its own.
func appointGuide(alike []Member, leader donburi.Entity) donburi.Entity {
	spread := func(m Member) int { return m.offset.X*m.offset.X + m.offset.Y*m.offset.Y }
	guide := slices.MinFunc(alike, func(a, b Member) int { return spread(a) - spread(b) }).Entity
	for i := range alike {
		if alike[i].guide = guide; alike[i].Entity == guide {
			alike[i].guide = cmp.Or(leader, guide)
		}
	}
	return cmp.Or(leader, guide)
}

func (m *Member) like(other *Member) bool {
	return m.model.Grid == other.model.Grid && m.size == other.size && m.layer == other.layer
}

func (os *Orders) distanceSquared(a, b search.Cell) int {
	dx, dy := os.occ.Offset(a, b)
	return dx*dx + dy*dy
}

// centre returns the middle of a group, and gives each member its offset from that.
func (os *Orders) centre(members []Member) search.Cell {
	first, sumX, sumY := geom.CellOf(members[0].At, members[0].size), 0, 0
	for i := range members {
		m := &members[i]
		m.offset.X, m.offset.Y = os.occ.Offset(first, geom.CellOf(m.At, m.size))
		sumX, sumY = sumX+m.offset.X, sumY+m.offset.Y
	}
	dx, dy := divide(sumX, len(members)), divide(sumY, len(members))
	for i := range members {
		members[i].offset.X -= dx
		members[i].offset.Y -= dy
	}
	middle, _ := os.occ.Cell(first.X+dx, first.Y+dy)
	return middle
}

// shape moves the group's shape to a place, and returns its radius in steps. On a straight way it may span
// as much as a line with gaps. Any other way breaks its ranks, and it gathers closely.
func (os *Orders) shape(members []Member, place search.Cell, need int, straight bool) (radius int) {
	extent, span, area := 1, 0, need/4
	for i := range members {
		m := &members[i]
		extent, span = max(extent, m.offset.X, -m.offset.X, m.offset.Y, -m.offset.Y), span+m.size
	}
	if straight {
		area = 4 * need
	}
	most := 1
	for most < min(span, extent) && most*most < area {
		most++
	}
	for i := range members {
		m := &members[i]
		dx, dy := divide(m.offset.X*most, extent), divide(m.offset.Y*most, extent)
		m.wish, _ = os.occ.Cell(place.X+dx, place.Y+dy)
		radius = max(radius, max(dx, -dx)+max(dy, -dy))
	}
	return radius
}

// divide rounds to the nearest, and halves away from zero.
func divide(n, by int) int { return (2*n + cmp.Compare(n, 0)*by) / (2 * by) }

func (os *Orders) isMember(b *occupancy.Body) bool { return os.dealing.members[b.Entity] }

// vacant reports whether a member could stand in a cell without moving anyone but those who are to leave.
func (os *Orders) vacant(m *Member, c search.Cell, leaves func(*occupancy.Body) bool) bool {
	for under := range os.occ.Cells(geom.Square(c, m.size)) {
		if os.dealing.taken[under]&^m.Data.Ignores != 0 {
			return false
		}
		for b := range os.occ.BodiesIn(under) {
			if b.Role == components.Obstacle && b.Mobility == occupancy.Resting && b.Layer&^m.Data.Ignores != 0 && !leaves(b) {
				return false
			}
		}
	}
	return m.model.Ground.Fits(c.X, c.Y, m.size)
}

func (os *Orders) place(m *Member, c search.Cell) {
	m.spot, m.placed = c, true
	for under := range os.occ.Cells(geom.Square(c, m.size)) {
		os.dealing.taken[under] |= m.layer
	}
}

// sortCandidates files the candidates by how good they are, and by their offsets from the place.
func (os *Orders) sortCandidates(place search.Cell, lanes aisles) {
	g := &os.dealing
	g.inRows.points, g.inAisles.points, g.others = g.inRows.points[:0], g.inAisles.points[:0], g.others[:0]
	for i, c := range g.ground.cells {
		dx, dy := os.occ.Offset(place, c)
		switch p := (point{dx, dy, i}); {
		case g.ground.ranks[c] != inSight:
			g.others = append(g.others, c)
		case lanes.meet(dx, dy):
			g.inAisles.points = append(g.inAisles.points, p)
		default:
			g.inRows.points = append(g.inRows.points, p)
		}
	}
	g.inRows.index()
	g.inAisles.index()
	slices.SortStableFunc(g.others, func(a, b search.Cell) int { return cmp.Compare(g.ground.ranks[a], g.ground.ranks[b]) })
	slices.Reverse(g.others)
}

// nextBest returns the vacant cell nearest to halfway between a member's wish and the place. One out of sight
// of the place comes only after all that are in sight, and then by rank and by path, so nobody is left behind a wall.
func (os *Orders) nextBest(m *Member, place search.Cell) search.Cell {
	g := &os.dealing
	dx, dy := os.occ.Offset(place, m.wish)
	for _, set := range [...]*pointSet{&g.inRows, &g.inAisles} {
		for p, ok := set.takeNearestHalf(dx, dy); ok; p, ok = set.takeNearestHalf(dx, dy) {
			if os.vacant(m, g.ground.cells[p.number], os.isMember) {
				return g.ground.cells[p.number]
			}
		}
	}
	for len(g.others) > 0 {
		c := g.others[len(g.others)-1]
		if g.others = g.others[:len(g.others)-1]; os.vacant(m, c, os.isMember) {
			return c
		}
	}
	return place
}

// uncross swaps the spots of alike members wherever that lowers the sum of their squared distances. That
// leaves a shape that was kept as it is, and parts paths that would cross. Many are first halved, with their spots.
func (os *Orders) uncross(members []Member, place search.Cell, upright bool) {
	const few, passes = 96, 8
	offsetOf := func(spot search.Cell) (offset search.Cell) {
		offset.X, offset.Y = os.occ.Offset(place, spot)
		return offset
	}
	if len(members) > few {
		order := func(a, b search.Cell) int {
			if upright {
				return cmp.Or(a.Y-b.Y, a.X-b.X)
			}
			return cmp.Or(a.X-b.X, a.Y-b.Y)
		}
		spots := os.dealing.spots[:0]
		for i := range members {
			spots = append(spots, members[i].spot)
		}
		slices.SortFunc(spots, func(a, b search.Cell) int { return order(offsetOf(a), offsetOf(b)) })
		slices.SortFunc(members, func(a, b Member) int { return cmp.Or(order(a.offset, b.offset), cmp.Compare(a.Entity, b.Entity)) })
		for i := range members {
			members[i].spot = spots[i]
		}
		os.dealing.spots = spots
		os.uncross(members[:len(members)/2], place, !upright)
		os.uncross(members[len(members)/2:], place, !upright)
		return
	}
	for pass, swapped := 0, true; pass < passes && swapped; pass++ {
		swapped = false
		for i := range members {
			for j := range i {
				a, b := &members[i], &members[j]
				if p, q := offsetOf(a.spot), offsetOf(b.spot); (a.offset.X-b.offset.X)*(p.X-q.X)+(a.offset.Y-b.offset.Y)*(p.Y-q.Y) < 0 {
					a.spot, b.spot, swapped = b.spot, a.spot, true
				}
			}
		}
	}
}
