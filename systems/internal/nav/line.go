package nav

import (
	"cmp"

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

// straighten starts a line from the waypoint that a navigator is on, to the farthest cell of
// its route that it can find a line to. It tries the end, and then bisects.
func (rs *Routes) straighten(n *Navigator) {
	cells := rs.cellsOf(n)
	from := cells[n.at].Cell()
	reached, missed := n.at+1, n.cells.Len()
	for try := missed - 1; try > reached; try = (reached + missed) / 2 {
		if rs.lineWillDo(n, try) {
			reached = try
		} else {
			missed = try
		}
	}
	if reached == n.at+1 {
		return
	}
	to := cells[reached].Cell()
	dx, dy := rs.occ.Offset(from, to)
	rs.layLine(n, from, dx, dy)
	last := int32(len(rs.spliced) - 1)
	rs.spliceOn(n, nil, reached)
	n.onLine, n.line, n.next = true, line{from: from, to: to, pieces: int32(max(dx, -dx, dy, -dy)), last: last}, 1
}

// lineWillDo reports whether the line to the route's cell i is clear, and no dearer than the route.
func (rs *Routes) lineWillDo(n *Navigator, i int32) bool {
	cells := rs.cellsOf(n)
	cost, ok := rs.Grid(n).Line(cells[n.at].Cell(), cells[i].Cell(), n.size)
	for j := n.at + 1; ok && j <= i; j++ {
		cost, ok = cost-rs.stepCost(n, j), !rs.isLink(n, cells[j-1].Cell(), cells[j].Cell())
	}
	return ok && cells[i] != cells[n.at] && cost <= search.Cost(i) // each step's cost is rounded
}

// layLine puts in rs.spliced the cells that a line's centre passes through, as steps that the navigator may take.
func (rs *Routes) layLine(n *Navigator, from search.Cell, dx, dy int) {
	across, down := max(dx, -dx), max(dy, -dy)
	rs.spliced = append(rs.spliced[:0], geom.Pack(from))
	for x, y := 0, 0; x < across || y < down; {
		// Which edge of the cell the line meets first, or 0 for its corner.
		switch side := (2*x+1)*down - (2*y+1)*across; {
		case side == 0 && n.moves != search.Four:
			x, y = x+1, y+1
		case side <= 0:
			x++
		default:
			y++
		}
		c, _ := rs.occ.Cell(from.X+x*cmp.Compare(dx, 0), from.Y+y*cmp.Compare(dy, 0))
		rs.spliced = append(rs.spliced, geom.Pack(c))
	}
}

// nextOnLine returns the end of the line's next piece. If something has closed beside the
// route, where no watch would notice, it gives the line up.
func (rs *Routes) nextOnLine(n *Navigator) (vec, bool) {
	l := &n.line
	dx, dy := rs.occ.Offset(l.from, l.to)
	part := func(d int) fixed { return fixed(int64(d) * int64(one) * int64(l.done+1) / int64(l.pieces)) }
	to := rs.occ.Wrap(geom.Waypoint(l.from, n.size).Add(vec{X: part(dx), Y: part(dy)}))
	if !rs.sweepClear(n, n.position, rs.occ.Delta(n.position, to)) {
		if _, ok := rs.Grid(n).Line(l.from, l.to, n.size); !ok {
			rs.leaveLine(n)
		}
	}
	return to, n.onLine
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
		n.onLine, n.next = false, n.at
	}
}

// finishPiece moves progress on, once a navigator is at the end of a piece.
func (rs *Routes) finishPiece(n *Navigator) {
	n.line.done++
	rs.trackLine(n)
	if n.line.done == n.line.pieces {
		rs.advanceTo(n, n.line.last)
		n.onLine = false
	}
	n.next = n.at + 1
}

// trackLine moves progress on to the line's cell that is nearest the navigator.
func (rs *Routes) trackLine(n *Navigator) {
	distance := func(i int32) fixed { return rs.occ.Delta(n.position, rs.waypoint(n, i)).Length() }
	for n.at < n.line.last && distance(n.at+1) <= distance(n.at) {
		rs.advanceTo(n, n.at+1)
	}
}
