package query

import (
	"cmp"
	"math"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// A link that costs no less than a walk over open ground leaves every estimate true, and helps only
// where something is in the way. So a first search lists just the other links, the short cuts,
// and a second follows only if one that was left out could beat its answer.

// ListShortCuts lists, in buf, the links that the agent can take for less than any walk between their ends.
func (q *Query) ListShortCuts(buf []*grid.Link) {
	if q.Links = buf[:0]; !q.Grid.MayOutrun(q.Lowest) {
		return
	}
	for l := range q.Grid.EachOpenLink {
		if q.isShortCut(l) && q.Fits(l.From) && q.Fits(l.To) {
			q.Links = append(q.Links, l)
		}
	}
}

func (q *Query) isShortCut(l *grid.Link) bool { return l.Price() < q.LeastWalk(l.From, l.To) }

// ListRivals adds the other links that could be part of a better answer, and reports whether there are any.
func (q *Query) ListRivals(a *Answer) bool {
	const far = math.MaxInt64 / 4
	ceiling, toFirst, fromLast, known := grid.Cost(far), grid.Cost(far), grid.Cost(far), len(q.Links)
	if a.Outcome == Arrived {
		ceiling = a.Cost + q.Gap*grid.Cost(q.Lowest)
	}
	if known == 0 && ceiling <= q.LeastWalk(q.From, q.To) {
		return false
	}
	for _, l := range q.Links {
		toFirst, fromLast = min(toFirst, q.LeastWalk(q.From, l.From)+l.Price()), min(fromLast, l.Price()+q.LeastWalk(l.To, q.To))
	}
	for l := range q.Grid.EachOpenLink {
		if l.Price() < ceiling && min(q.LeastWalk(q.From, l.From), toFirst)+l.Price()+min(q.LeastWalk(l.To, q.To), fromLast) < ceiling &&
			!q.isShortCut(l) && q.Fits(l.From) && q.Fits(l.To) && !q.isMatchedOnFoot(l, a) {
			q.Links = append(q.Links, l)
		}
	}
	return len(q.Links) > known
}

// isMatchedOnFoot reports whether a short walk straight from one end of a link to the other costs no more.
func (q *Query) isMatchedOnFoot(l *grid.Link, a *Answer) bool {
	const longest = 32 * grid.Straight
	if q.Grid.Estimate(l.From, l.To, q.Moves) > longest {
		return false
	}
	for c, left := l.From, l.Price(); c != l.To; a.Work++ {
		next := layout.Cell{c.X + cmp.Compare(l.To.X, c.X), c.Y + cmp.Compare(l.To.Y, c.Y)}
		if q.Moves == grid.Four && next.X != c.X {
			next.Y = c.Y
		}
		step, _ := q.Between(c, next)
		if c, left = next, left-step.Cost; !step.Open || step.Way == grid.ByLink || left < 0 {
			return false
		}
	}
	return true
}
