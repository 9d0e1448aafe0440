package search

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/jps"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// widestBox is the side, in cells, past which A* is the better bet.
const widestBox = 64

// addBoxes puts a box round the irregular ground at each underpaid step from some place on, and reports
// whether it could. The rim of a box is uniform, and so is the ring of cells outside it:
// a jump ends on the first, and a step out of the box pays what a jump would.
//
//	. . . . . . .
//	. r r r r r .    5 is the irregular ground, r the rim of its box
//	. r 5 5 . r .
//	. r . 5 5 r .
//	. r r r r r .
//	. . . . . . .
func addBoxes(q *query.Query, path []Cell, at int, boxes []layout.Box) ([]layout.Box, bool) {
	g, known := q.Grid, len(boxes)
	for ; at < len(path); at = nextUnderpaid(q, path, at+1, boxes) {
		c := path[at]
		if before := path[at-1]; q.IsHindered(before) && !inAny(boxes, before) {
			c = before
		}
		if inAny(boxes, c) {
			continue
		}
		found := layout.Box{Low: c, High: c}
		for searched := (layout.Box{Low: Cell{-1, -1}, High: Cell{-1, -1}}); searched != found.Grown(2); {
			inner := searched
			searched = found.Grown(2)
			low, high := searched.Low, searched.High
			if high.X-low.X > widestBox || high.Y-low.Y > widestBox ||
				g.Topology == Torus && (!g.Contains(low.X, low.Y) || !g.Contains(high.X, high.Y)) {
				return boxes, false
			}
			for y := max(low.Y, 0); y <= min(high.Y, g.Height-1); y++ {
				for x := max(low.X, 0); x <= min(high.X, g.Width-1); x++ {
					if inner.Has(Cell{x, y}) {
						x = inner.High.X
					} else if q.IsIrregular(Cell{x, y}, q.Lowest) {
						found = found.With(Cell{x, y})
					}
				}
			}
		}
		if len(boxes) == jps.MaxBoxes {
			return boxes, false
		}
		boxes = append(boxes, found.Grown(1))
	}
	return boxes, len(boxes) > known
}

func inAny(boxes []layout.Box, c Cell) bool {
	return slices.ContainsFunc(boxes, func(b layout.Box) bool { return b.Has(c) })
}
