package orders

import (
	"cmp"
	"slices"
)

// point is an offset with a number, of which the lower wins a tie.
type point struct{ x, y, number int }

// pointSet gives up its points nearest first. It is a k-d tree laid out in a list: the middle
// point of each stretch splits the rest, by x and by y in turn.
type pointSet struct {
	points []point
	left   []int32 // how many remain in the stretch that each point splits
	taken  []bool
}

// index arranges the points, and makes them all remain.
func (s *pointSet) index() {
	n := len(s.points)
	s.left, s.taken = slices.Grow(s.left[:0], n)[:n], slices.Grow(s.taken[:0], n)[:n]
	clear(s.taken)
	s.split(0, n, false)
}

func (s *pointSet) split(first, end int, byY bool) {
	if first == end {
		return
	}
	slices.SortFunc(s.points[first:end], func(a, b point) int { return cmp.Or(a.along(byY)-b.along(byY), a.number-b.number) })
	middle := (first + end) / 2
	s.left[middle] = int32(end - first)
	s.split(first, middle, !byY)
	s.split(middle+1, end, !byY)
}

func (p point) along(y bool) int {
	if y {
		return p.y
	}
	return p.x
}

// nearest is the best that a search has seen. Its distance is squared, and in half cells.
type nearest struct{ at, distance int }

// takeNearestHalf removes and returns the point nearest to half of an offset, if any remains.
func (s *pointSet) takeNearestHalf(x, y int) (point, bool) {
	best := nearest{at: -1}
	if s.search(0, len(s.points), false, point{x: x, y: y}, &best); best.at < 0 {
		return point{}, false
	}
	for first, end := 0, len(s.points); !s.taken[best.at]; {
		middle := (first + end) / 2
		if s.left[middle]--; best.at < middle {
			end = middle
		} else {
			first, s.taken[best.at] = middle+1, best.at == middle
		}
	}
	return s.points[best.at], true
}

func (s *pointSet) search(first, end int, byY bool, twice point, best *nearest) {
	middle := (first + end) / 2
	if first == end || s.left[middle] == 0 {
		return
	}
	p := s.points[middle]
	dx, dy := 2*p.x-twice.x, 2*p.y-twice.y
	if d := dx*dx + dy*dy; !s.taken[middle] && (best.at < 0 || d < best.distance || d == best.distance && p.number < s.points[best.at].number) {
		*best = nearest{middle, d}
	}
	across, halves := 2*p.along(byY)-twice.along(byY), [2][2]int{{first, middle}, {middle + 1, end}}
	if across < 0 {
		halves[0], halves[1] = halves[1], halves[0]
	}
	s.search(halves[0][0], halves[0][1], !byY, twice, best)
	if best.at < 0 || across*across <= best.distance {
		s.search(halves[1][0], halves[1][1], !byY, twice, best)
	}
}
