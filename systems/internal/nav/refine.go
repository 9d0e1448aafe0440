package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/route"
)

// refineWork caps the search of one stretch.
const refineWork = 32_000

// exactTo returns the index of the last cell that is known to be open among all that a navigator heeds.
func (p *path) exactTo() int32 { return p.Last() - p.rough }

// needsRefining reports whether a navigator is getting near the rough part of its route.
func (n *Navigator) needsRefining() bool {
	return n.rough > 0 && n.exactTo()-n.At < search.RefineSteps*3/4 && (n.due == noReason || n.due == Improvable || n.due == Dearer)
}

// refine searches again from a little before a route's rough part to a little into it. The navigator walks on undisturbed.
func (rs *Routes) refine(n *Navigator) {
	r := rs.route(n)
	first := max(n.exactTo()-search.RefineSteps/2, min(n.Next, n.Last()), n.Origin())
	if n.onLine {
		first = max(first, n.line.last)
	}
	last := r.FreeFrom(min(max(first+search.RefineSteps, n.exactTo()+1), r.Last()))
	rs.repair.Keep(r, last)
	open := r.StretchOpen(n.exactTo()+1, first) && rs.repair.Refine(int(min(first, last)-r.At), refineWork)
	if rs.spend(searchOverhead + rs.repair.TakeWork()); !open {
		n.obstructed = true
		n.invalidate(Blocked)
		return
	}
	at, next := n.At, n.Next
	rs.replaceStart(n, last)
	n.Next, n.line.last = next+n.At-at, n.line.last+n.At-at
}

// refineStart makes the first stretch of a new rough route exact, and is false if bodies leave no way along it.
func (q *query) refineStart(result search.Result) (_ search.Result, open bool) {
	if q.j.putOff || len(result.Path) < 2 {
		return result, true
	}
	m, rough := q.Model(q.n), q.setAside(result.Path)
	last := min(search.RefineSteps, len(rough)-1)
	for last+1 < len(rough) && !m.Fits(rough[last]) {
		last++
	}
	q.repair.Begin(m, q.start)
	q.repair.Cells = route.AppendPacked(q.repair.Cells, rough[1:last+1])
	open = q.repair.Refine(0, refineWork)
	if q.j.work += q.repair.TakeWork(); !open {
		return q.noWay(), false
	}
	path := q.w.Path[:0]
	for _, c := range q.repair.Cells {
		path = append(path, c.Cell())
	}
	path = append(path, rough[last+1:]...)
	q.j.rough = int32(len(rough) - 1 - last)
	q.w.Path, result.Path, result.Cost = path, path, m.PriceOf(path)
	return result, true
}

// setAside returns a copy of a path that outlasts searches on the worker.
func (q *query) setAside(path []search.Cell) []search.Cell {
	q.stretch = append(q.stretch[:0], path...)
	return q.stretch
}

// roughen makes the far part of a long exact route rough, and reports whether it did. Among moving
// bodies something is always crossing such a route, and will have gone by the time that it matters.
func (rs *Routes) roughen(n *Navigator) bool {
	rough := n.Last() - n.Origin() - search.RefineSteps
	if n.rough > 0 || rough < search.RefineSteps || n.Timed() || !rs.searches || !rs.meter.Limited() || rs.occ.Size() <= smallMap {
		return false
	}
	if n.onLine {
		rough = min(rough, n.Last()-n.line.last)
	}
	n.rough, n.lasting = rough, rs.occ.ViewOf(n.viewer().Lasting())
	rs.watchEllipse(n)
	return rough > 0
}

// mend leads a rough route round what has closed on its exact part, and reports whether it could. That spares it a long search.
func (rs *Routes) mend(n *Navigator) bool {
	if n.rough == 0 || n.Escaping() || !rs.stretchOpen(n, n.exactTo()+1, n.Last()) || !rs.beginRepair(n, rs.cell(n, n.At)) {
		return false
	}
	last := rs.route(n).FreeFrom(max(n.exactTo(), min(n.At+search.RefineSteps, n.Last())))
	found := rs.repair.Rejoin(rs.route(n), last, refineWork)
	if rs.spend(searchOverhead + rs.repair.TakeWork()); found {
		n.due = noReason
		rs.splice(n, last)
	}
	return found
}

// stretchOpen reports whether some steps of a route are open, as far as they lie ahead. In its rough part only what lasts counts.
func (rs *Routes) stretchOpen(n *Navigator, first, last int32) bool {
	r := rs.route(n)
	if !r.StretchOpen(first, min(last, n.exactTo())) {
		return false
	}
	if last > n.exactTo() && n.rough > 0 {
		r.Model = rs.occ.View(n.lasting).Model(n.moves, n.size)
		return r.StretchOpen(max(first, n.exactTo()+1), last)
	}
	return true
}
