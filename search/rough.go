package search

import "slices"

// box is the cells from low to high, both included.
type box struct{ low, high Cell }

func (b box) has(c Cell) bool {
	return uint(c.X-b.low.X) <= uint(b.high.X-b.low.X) && uint(c.Y-b.low.Y) <= uint(b.high.Y-b.low.Y)
}

func (b box) grown(by int) box {
	return box{Cell{b.low.X - by, b.low.Y - by}, Cell{b.high.X + by, b.high.Y + by}}
}

func (b box) with(c Cell) box {
	return box{Cell{min(b.low.X, c.X), min(b.low.Y, c.Y)}, Cell{max(b.high.X, c.X), max(b.high.Y, c.Y)}}
}

// Past these A* is the better bet.
const (
	maxRough    = 24 // boxes
	widestRough = 64 // cells
)

// addRoughGround puts a box round the odd ground at each flaw of the path, and reports
// whether it could. The rim of a box is even, and so is the ring of cells outside it:
// a jump ends on the first, and a step out of the box pays what a jump would.
//
//	. . . . . . .
//	. r r r r r .    5 is the odd ground, r the rim of its box
//	. r 5 5 . r .
//	. r . 5 5 r .
//	. r r r r r .
//	. . . . . . .
func (q *query) addRoughGround(flaw int) bool {
	g, path, known := q.grid, q.result.Path, len(q.rough)
	for ; flaw < len(path); flaw = q.nextFlaw(path, flaw+1) {
		c := path[flaw]
		if before := path[flaw-1]; g.Exits(before.X, before.Y) != AllSides && !q.isRough(before) {
			c = before
		}
		if q.isRough(c) {
			continue
		}
		odd := box{c, c}
		for searched := (box{Cell{-1, -1}, Cell{-1, -1}}); searched != odd.grown(2); {
			inner := searched
			searched = odd.grown(2)
			low, high := searched.low, searched.high
			if high.X-low.X > widestRough || high.Y-low.Y > widestRough ||
				g.topology == Torus && (!g.contains(low.X, low.Y) || !g.contains(high.X, high.Y)) {
				return false
			}
			for y := max(low.Y, 0); y <= min(high.Y, g.height-1); y++ {
				for x := max(low.X, 0); x <= min(high.X, g.width-1); x++ {
					if inner.has(Cell{x, y}) {
						x = inner.high.X
					} else if g.isOdd(x, y) {
						odd = odd.with(Cell{x, y})
					}
				}
			}
		}
		if len(q.rough) == maxRough {
			return false
		}
		q.rough = append(q.rough, odd.grown(1))
	}
	return len(q.rough) > known
}

func (q *query) isRough(c Cell) bool {
	return slices.ContainsFunc(q.rough, func(b box) bool { return b.has(c) })
}
