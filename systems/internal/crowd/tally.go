package crowd

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// place is where in its cell a follower is counted, in 16ths: y in the high half and x in the low.
type place uint8

func placeOf(at vec) place { return place(at.X>>12&15 | at.Y>>8&0xf0) }

// tally sums up the followers in a cell, so that one addition counts one in and one
// subtraction counts it out.
//
//	31        24 23        16 15        0
//	| sum of y  | sum of x   | count     |
//
// The sums overflow when more than crowdFelt are there, and come right again as they leave.
type tally uint32

func (p place) share() tally { return 1 | tally(p&15)<<16 | tally(p>>4)<<24 }

func (t tally) count() int32 { return int32(t & 0xffff) }
func (t tally) x() int32     { return int32(t >> 16 & 0xff) }
func (t tally) y() int32     { return int32(t >> 24) }
func (t tally) felt() int32  { return min(t.count(), crowdFelt) }

const (
	// crowdPush is the push of one follower in a neighbouring cell, up to crowdFelt of them.
	crowdPush, crowdFelt = 32, 16
	// closePush is the push of one in the same cell, for each 16th of a cell between them.
	closePush, maxClosePush = 64, 112
)

// tallies is every cell's tally. Workers only read it, and list their recounts for later.
type tallies struct {
	geom.Space
	cells []tally
}

// recount is a follower's move from one cell and place to another.
type recount struct {
	from, to int32
	was, is  place
}

func (ts *tallies) index(c packed) int32 { return int32(c>>16)*int32(ts.Width) + int32(c&0xffff) }
func (ts *tallies) add(a *agent)         { ts.cells[ts.index(a.cell)] += a.place.share() }
func (ts *tallies) remove(a *agent)      { ts.cells[ts.index(a.cell)] -= a.place.share() }

func (ts *tallies) apply(recounts []recount) {
	cells := ts.cells
	for _, r := range recounts {
		cells[r.from] -= r.was.share()
		cells[r.to] += r.is.share()
	}
}

// surroundings is the tallies of a cell and those beside it, at their places in a 3×3 square.
// The corners are unused.
type surroundings [9]tally

// The places in a 3×3 square.
const north, west, middle, east, south = 1, 3, 4, 5, 7

func (s *surroundings) read(ts *tallies, c search.Cell) {
	cells, width := ts.cells, ts.Width
	if c.X < 1 || c.Y < 1 || c.X >= width-1 || c.Y >= ts.Height-1 {
		s.readAtEdge(ts, c)
		return
	}
	i := c.Y*width + c.X
	s[north], s[west], s[middle], s[east], s[south] = cells[i-width], cells[i-1], cells[i], cells[i+1], cells[i+width]
}

func (s *surroundings) readAtEdge(ts *tallies, c search.Cell) {
	*s = surroundings{}
	for _, i := range [...]int{north, west, middle, east, south} {
		if next, ok := ts.Cell(c.X+i%3-1, c.Y+i/3-1); ok {
			s[i] = ts.cells[ts.Index(next)]
		}
	}
}

// isLonePair reports whether two share the cell, with nobody beside it.
func (s *surroundings) isLonePair() bool {
	return s[north]|s[west]|s[east]|s[south]|tally(s[middle].count()^2) == 0
}

// push is toward the emptier cells, and away from the others in a follower's own.
func (s *surroundings) push(slot int32, p place) (x, y int32) {
	// The jitter parts followers that are at one place.
	others, jitter := (s[middle] - 1).count(), int32(store.Scramble(uint32(slot)))
	x, y = others*(jitter&63-32), others*(jitter>>6&63-32)
	if others < crowdFelt {
		// n × place − sum points away from the middle of the others, and is zero when alone.
		x += closePush * ((others+1)*int32(p&15) - s[middle].x())
		y += closePush * ((others+1)*int32(p>>4) - s[middle].y())
	}
	return crowdPush*(s[west].felt()-s[east].felt()) + clamp(x, maxClosePush), crowdPush*(s[north].felt()-s[south].felt()) + clamp(y, maxClosePush)
}
