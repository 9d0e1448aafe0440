package nav

import (
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/route"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// TakeSameWay leads a navigator along another's route, if its own parts from that and is not far cheaper.
// It is false if it has to be asked again, as the budget is spent or one of the two is waiting for its route.
func (rs *Routes) TakeSameWay(n, guide *Navigator) (done bool) {
	if !rs.meter.Allows() || !n.Planned() || !guide.Planned() || !n.worthKeeping() || !guide.worthKeeping() {
		return false
	}
	if n.Timed() || guide.Timed() || n.Escaping() || n.Crossing() || n.status == search.OutOfBounds || guide.status == search.OutOfBounds {
		return true
	}
	way := rs.Ahead(guide)
	if n != guide && rs.beginRepair(n, rs.cell(n, n.At)) && !rs.walkAbreast(n, way) && rs.parts(n, rs.Ahead(n), way) && rs.walkBehind(n, way) && guide.rough > 0 {
		rs.roughen(n)
	}
	// Traffic would send it by any other door that is near, as soon as it had to queue.
	if n.Via == 0 {
		rs.keepToFirstChoke(n)
	}
	rs.spend(4*len(way) + rs.repair.TakeWork())
	return true
}

// walkAbreast gives a navigator a copy of a way, moved over to where it stands, if that is over open ground and as cheap as its own.
func (rs *Routes) walkAbreast(n *Navigator, way []packed) bool {
	if n.rough > 0 {
		return false
	}
	m, last := rs.Model(n), len(way)-1
	dx, dy := rs.occ.Offset(way[0].Cell(), rs.repair.End())
	moved := func(i int) search.Cell {
		c, _ := rs.occ.Cell(way[i].Cell().X+dx, way[i].Cell().Y+dy)
		return c
	}
	for i := 1; i <= last-2*rs.occ.Apart(moved(last), n.end); i++ {
		if _, open := m.Walk(rs.repair.End(), moved(i)); !open || m.InChoke(moved(i)) {
			return false
		}
		rs.repair.Add(moved(i))
	}
	return len(rs.repair.Cells) > 1 && rs.finishRepair(n, n.Remaining)
}

// walkBehind has a navigator join a way and leave it again, unless that is far dearer than its own.
func (rs *Routes) walkBehind(n *Navigator, way []packed) bool {
	const spareSteps = 16
	m, own := rs.Model(n), rs.Ahead(n)
	first, last := rs.nearestOn(way, own[0]), rs.nearestOn(way, own[len(own)-1])
	if first >= last {
		return false
	}
	via := first + (last-first)/2
	if i := rs.firstChoke(n, way[first:last+1]); i >= 0 {
		via = first + i
	}
	// It joins and leaves the way as far along that as it is from it, so that it makes no sharp turn.
	first, last = min(first+rs.occ.Apart(own[0].Cell(), way[first].Cell()), via), max(last-rs.occ.Apart(n.end, way[last].Cell()), via)
	if rs.repair.Begin(m, own[0].Cell()); !rs.repair.Lead(way[first].Cell(), 4*route.LocalWork) {
		return false
	}
	viaAt := len(rs.repair.Cells) - 1 + via - first
	for i := first + 1; i <= last; i++ {
		if m.Step(way[i-1].Cell(), way[i].Cell()).Open {
			rs.repair.Cells = append(rs.repair.Cells, way[i])
		} else if _, slants := m.Walk(way[i-1].Cell(), way[i].Cell()); slants {
			rs.repair.Add(way[i].Cell())
			viaAt += int(store.Bit(i <= via))
		} else {
			return false
		}
	}
	if !rs.finishRepair(n, n.Remaining+n.Remaining/2+spareSteps*n.Remaining/search.Cost(len(own))) {
		return false
	}
	n.Via = int32(len(rs.repair.Cells) - 1 - viaAt)
	return true
}

// finishRepair leads the repair on to a route's end, and makes it the route unless it costs over a limit.
func (rs *Routes) finishRepair(n *Navigator, most search.Cost) bool {
	if !rs.repair.Lead(n.end, 4*route.LocalWork) {
		return false
	}
	for i, c := range rs.repair.Cells[1:] {
		most -= rs.Model(n).Price(rs.repair.Cells[i].Cell(), c.Cell())
	}
	if most >= 0 {
		rs.splice(n, n.Last())
	}
	return most >= 0
}

// worthKeeping reports whether no search is due that would replace the route for certain.
func (n *Navigator) worthKeeping() bool { return n.due == noReason || n.due.canWait() }

// parts reports whether a route goes through another choke than a second does, or strays farther from that than it is at its ends.
func (rs *Routes) parts(n *Navigator, own, way []packed) bool {
	const slack = 4
	m := rs.Model(n)
	apart := func(i, j int) int { return rs.occ.Apart(own[i].Cell(), way[j].Cell()) }
	j, last := rs.nearestOn(way, own[0]), len(own)-1
	most := max(apart(0, j), apart(last, rs.nearestOn(way, own[last]))) + slack
	for i, c := range own {
		for ahead := j + 1; ahead < min(j+2*slack, len(way)); ahead++ {
			if apart(i, ahead) <= apart(i, j) {
				j = ahead
			}
		}
		if apart(i, j) > most {
			return true
		}
		if apart(i, j) > 2 && m.InChoke(c.Cell()) && !slices.ContainsFunc(way[max(j-2*slack, 0):min(j+2*slack, len(way))], func(theirs packed) bool {
			return m.InChoke(theirs.Cell()) && m.Ground.LineOfFire(c.Cell(), theirs.Cell())
		}) {
			return true
		}
	}
	return false
}

func (rs *Routes) keepToFirstChoke(n *Navigator) {
	own := rs.Ahead(n)
	if i := rs.firstChoke(n, own); i > 0 {
		n.Via = int32(len(own) - 1 - i)
	}
}

func (rs *Routes) firstChoke(n *Navigator, way []packed) int {
	m := rs.Model(n)
	return slices.IndexFunc(way, func(c packed) bool { return m.InChoke(c.Cell()) })
}

// nearestOn returns the index of a way's cell that is nearest another, as the crow flies.
func (rs *Routes) nearestOn(way []packed, c packed) (nearest int) {
	for i := range way {
		if rs.occ.Apart(way[i].Cell(), c.Cell()) < rs.occ.Apart(way[nearest].Cell(), c.Cell()) {
			nearest = i
		}
	}
	return nearest
}
