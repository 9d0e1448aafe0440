package nav

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// line is a straight stretch that an any-angle navigator is walking. The route's cells are
// laid along it, so they are watched and reported like any others.
type line struct {
	from, to     search.Cell
	pieces, done int32 // it is walked in pieces of at most a cell each way, one for each step of traffic
	last         int32 // the index of to in the route
}

// reviewLine starts a line if an any-angle navigator is free to, and gives up one that has closed.
func (rs *Routes) reviewLine(n *Navigator) {
	if !n.onLine && n.Next > n.At && !n.Escaping() && n.plainSteps == 0 && n.due == noReason && rs.occ.Delta(n.position, rs.waypoint(n, n.At)) == (vec{}) {
		rs.straighten(n)
	}
	if n.onLine && !rs.pieceOpen(n) {
		rs.leaveLine(n)
	}
}

// straighten starts a line from the waypoint that a navigator is on, to the farthest cell of
// its route that it can find a line to. It tries the end, and then bisects.
func (rs *Routes) straighten(n *Navigator) {
	r := rs.route(n)
	limit := n.exactTo() // a line need only beat what it cuts, and a rough route is too easy to beat
	reached, missed := r.At+1, limit+1
	for try := limit; try > reached; try = (reached + missed) / 2 {
		if !rs.cutsOutDetour(n, try) && r.CanCut(try) {
			reached = try
		} else {
			missed = try
		}
	}
	from, to := r.Cell(r.At), r.Cell(min(reached, r.Last()))
	if reached == r.At+1 || !rs.beginRepair(n, from) || !rs.repair.LeadStraight(to) {
		return
	}
	last := rs.splice(n, reached)
	n.onLine, n.line, n.Next = true, line{from: from, to: to, pieces: int32(rs.occ.Apart(from, to)), last: last}, n.At+1
}

// cutsOutDetour reports whether a line to a route's cell i would lead back through the block that the route goes round.
// That may have moved off only for a moment, so whether to turn back is left to a search.
func (rs *Routes) cutsOutDetour(n *Navigator, i int32) bool {
	dx, dy := rs.occ.Offset(rs.cell(n, n.At), rs.cell(n, i))
	return (n.reason == Blocked || n.Via != 0) && int(i-n.At) > max(dx, -dx)+max(dy, -dy)+slackSteps
}

// endOfPiece returns where the line's next piece ends.
func (rs *Routes) endOfPiece(n *Navigator) vec {
	l := &n.line
	dx, dy := rs.occ.Offset(l.from, l.to)
	part := func(d int) fixed { return fixed(int64(d) * int64(one) * int64(l.done+1) / int64(l.pieces)) }
	return rs.occ.Wrap(geom.Waypoint(l.from, n.size).Add(vec{X: part(dx), Y: part(dy)}))
}

// pieceOpen reports whether that can still be walked. Something may close beside the route, where no watch would notice.
func (rs *Routes) pieceOpen(n *Navigator) bool {
	if rs.Model(n).CanGlide(n.position, rs.occ.Delta(n.position, rs.endOfPiece(n))) {
		return true
	}
	_, open := rs.Grid(n).Line(n.line.from, n.line.to, n.size)
	return open
}

// Abreast reports whether two navigators are both on lines that lead about the same way.
func (rs *Routes) Abreast(a, b *Navigator) bool {
	if !a.onLine || !b.onLine {
		return false
	}
	ax, ay := rs.occ.Offset(a.line.from, a.line.to)
	bx, by := rs.occ.Offset(b.line.from, b.line.to)
	along, across := ax*bx+ay*by, ax*by-ay*bx
	return along > 2*max(across, -across)
}

// leaveLine sends a navigator to the middle of the cell that it is in.
func (rs *Routes) leaveLine(n *Navigator) {
	if n.onLine {
		rs.trackLine(n)
		n.onLine, n.Next = false, n.At
	}
}

// finishPiece moves progress on, once a navigator is at the end of a piece.
func (rs *Routes) finishPiece(n *Navigator) {
	n.line.done++
	rs.trackLine(n)
	if n.line.done == n.line.pieces {
		rs.route(n).AdvanceTo(n.line.last)
		n.onLine = false
	}
	n.Next = n.At + 1
}

// trackLine moves progress on to the line's cell that is nearest the navigator.
func (rs *Routes) trackLine(n *Navigator) {
	distance := func(i int32) fixed { return rs.occ.Delta(n.position, rs.waypoint(n, i)).Length() }
	for n.At < n.line.last && distance(n.At+1) <= distance(n.At) {
		rs.route(n).AdvanceTo(n.At + 1)
	}
}
