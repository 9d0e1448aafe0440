package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/route"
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
	own, way := rs.Ahead(n), rs.Ahead(guide)
	if rs.spend(len(own) + len(way)); !rs.parts(n, own, way) {
		return true
	}
	// It joins and leaves the way as far along that as it is from it, so that it makes no sharp turn.
	first, last := rs.nearestOn(way, own[0]), rs.nearestOn(way, own[len(own)-1])
	first, last = first+rs.occ.Apart(own[0].Cell(), way[first].Cell()), last-rs.occ.Apart(own[len(own)-1].Cell(), way[last].Cell())
	m := rs.Model(n)
	found := first < last && rs.beginRepair(n, own[0].Cell()) && rs.repair.Lead(way[first].Cell(), 4*route.LocalWork)
	for i := first + 1; found && i <= last; i++ {
		if _, found = m.Walk(way[i-1].Cell(), way[i].Cell()); found {
			rs.repair.Add(way[i].Cell())
		} else if found = m.Step(way[i-1].Cell(), way[i].Cell()).Open; found {
			rs.repair.Cells = append(rs.repair.Cells, way[i])
		}
	}
	found = found && rs.repair.Lead(n.end, 4*route.LocalWork)
	cost := search.Cost(0)
	for i := 1; found && i < len(rs.repair.Cells); i++ {
		cost += m.Price(rs.repair.Cells[i-1].Cell(), rs.repair.Cells[i].Cell())
	}
	if rs.spend(4*len(way) + rs.repair.TakeWork()); found && cost <= n.Remaining+n.Remaining/2 {
		if rs.splice(n, n.Last()); guide.rough > 0 {
			rs.roughen(n)
		}
	}
	return true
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
		if apart(i, j) > 2 && m.InChoke(c.Cell()) && !m.Ground.LineOfSight(c.Cell(), way[j].Cell()) {
			return true
		}
	}
	return false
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
