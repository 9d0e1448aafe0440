package field

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Sweep fills a field over much of the map, in four directions. It is textbook
// BFS on flat arrays with the branches taken out; with costs it is Dial's
// algorithm, which keeps a bucket of cells for each distance.
type Sweep struct {
	fresh []uint8  // 1 for an open cell that is not yet queued
	queue []uint32 // the front, and the cells that it reaches
	front []uint32 // part of queue

	buckets [256]uint32 // by distance modulo 256, the first cell of a list; 0 is a guard
	links   []uint32    // for each cell, the next in its bucket

	arrivals []arrival // by links, the soonest last
}

type arrival struct {
	distance int32
	cell     uint32
}

// sweptLinks is the most links that a sweep allows for.
const sweptLinks = 1024

// Reserve makes room for fronts that are lines, not for those that cover much of the map.
func (s *Sweep) Reserve(size *layout.Shape) {
	s.fresh = hot.AtLeast(s.fresh, size.Indexes())
	s.queue = hot.AtLeast(s.queue, size.Area()/8+4*(size.Width+size.Height)+256)
}

// ReserveForCosts makes room for FillCosts.
func (s *Sweep) ReserveForCosts(size *layout.Shape) {
	s.fresh = hot.AtLeast(s.fresh, size.Indexes())
	s.queue = hot.AtLeast(s.queue, size.Area()+8)
	s.arrivals = hot.WithRoom(s.arrivals, sweptLinks)
	s.links = hot.AtLeast(s.links, size.Indexes())
}

// start empties the field, which is about to be written all over, and makes the sources the front.
func (s *Sweep) start(f *Distances, g *grid.Map, sources []layout.Cell) {
	f.Empty()
	f.NoteEverything()
	g.Rows.Unpack(s.fresh)
	s.front = s.queue[:0]
	for _, source := range sources {
		c, ok := g.Wrap(source)
		if i := g.Index(c.X, c.Y); ok && f.Marks[i] == 0 {
			f.Marks[i], s.fresh[i], s.front = 1, 0, append(s.front, uint32(i))
		}
	}
}

// advance replaces the front by its fresh neighbours.
func (s *Sweep) advance(g *grid.Map) {
	next := s.queue // reuse the start of the queue if the new front cannot catch up with the old
	if before := cap(s.queue) - cap(s.front); before < 4*len(s.front)+4 {
		next = s.queue[before+len(s.front):]
	}
	var n int
	if g.HasFences() {
		n = claimPastFences(next, s.front, s.fresh, g)
	} else {
		n = claimNeighbours(next, s.front, s.fresh, uint(g.Pitch))
	}
	if g.Topology == layout.Torus {
		n += claimOverSeams(next[n:], s.front, s.fresh, g)
	}
	s.front = next[:n]
}

// claimNeighbours writes the fresh neighbours of front to next, and counts them.
// It stores all four of a cell, and moves on past only those that were fresh.
func claimNeighbours(next, front []uint32, fresh []uint8, pitch uint) int {
	n := uint(0)
	for _, index := range front {
		i, slots, found := uint(index), (*[4]uint32)(next[n:n+4]), uint(0)
		claim := func(i uint) {
			slots[found&3] = uint32(i)
			found += uint(fresh[i])
			fresh[i] = 0
		}
		claim(i - pitch)
		claim(i - 1)
		claim(i + 1)
		claim(i + pitch)
		n += found
	}
	return int(n)
}

// claimPastFences is claimNeighbours on a map with fences. It leaves to that each stretch of the front that has none.
func claimPastFences(next, front []uint32, fresh []uint8, g *grid.Map) (n int) {
	closed, offsets, first := g.Passages.Closed, g.Offsets(grid.East), 0
	for k, i := range front {
		if closed[i] == 0 {
			continue
		}
		n, first = n+claimNeighbours(next[n:], front[first:k], fresh, uint(g.Pitch)), k+1
		for open := grid.Directions(grid.AllSides &^ closed[i]); open != 0; open = open.Rest() {
			to := i + offsets[open.First()]
			next[n] = to
			n += int(fresh[to])
			fresh[to] = 0
		}
	}
	return n + claimNeighbours(next[n:], front[first:], fresh, uint(g.Pitch))
}

func claimOverSeams(next, front []uint32, fresh []uint8, g *grid.Map) (n int) {
	for _, index := range front {
		c := g.CellAt(index)
		if !g.OnSeam(c) {
			continue
		}
		for open := grid.Directions(grid.AllSides) &^ g.Fences(c); open != 0; open = open.Rest() {
			beyond, _ := g.Wrap(open.First().From(c, 1))
			i := g.Index(beyond.X, beyond.Y)
			next[n] = uint32(i)
			n += int(fresh[i])
			fresh[i] = 0
		}
	}
	return n
}

// stamp gives some cells a distance.
func (f *Distances) stamp(cells []uint32, distance int) {
	marks := f.Marks
	mark, laps := f.MarkFor(distance)
	for _, i := range cells {
		marks[i] = mark
	}
	if laps > 0 {
		for _, i := range cells {
			f.Laps[i] = laps
		}
	}
}

// FillSteps fills a field in which every step costs 1, and reports false if the front outgrows the queue.
func (s *Sweep) FillSteps(f *Distances, g *grid.Map, sources []layout.Cell) bool {
	longest := len(s.queue)/9 - 1 // then four times as many cells fit either before the front or after it
	if len(sources) > longest {
		return false
	}
	s.start(f, g, sources)
	for distance := 1; len(s.front) > 0 && f.Opts.Reaches(distance); distance++ {
		if len(s.front) > longest {
			return false
		}
		s.advance(g)
		f.stamp(s.front, distance)
	}
	return true
}

// CanSweepCosts reports whether Dial's algorithm serves. It needs moves that cost a whole
// number above zero, and distances that fit 31 bits.
func CanSweepCosts(g *grid.Map, o *grid.Rules) bool {
	if o.Moves != grid.Four || !o.IsPlain(g) || o.Size != 1 || g.Lowest == 0 || g.Area() > math.MaxInt32/2/int(g.Highest) {
		return false
	}
	free := func(l grid.Link) bool { return l.Cost == 0 && g.CanTake(&l) }
	return !o.Directed(g) || o.Inward && g.OpenLinks <= sweptLinks && !slices.ContainsFunc(g.Passages.Leaving, free)
}

// FillCosts fills a field over cells of differing cost. A cell costs the same from
// every side, so the first neighbour to reach it is the best, and it waits in a
// bucket only once: for as long as it takes to cross.
func (s *Sweep) FillCosts(f *Distances, g *grid.Map, sources []layout.Cell) {
	s.start(f, g, sources)
	s.buckets, s.arrivals = [256]uint32{}, s.arrivals[:0]
	links, oneWay, prices := f.Opts.UsesLinks(g), f.Opts.UsesExits(g), &g.Prices
	if f.Opts.IgnoreCosts {
		prices = &grid.UnitPrices
	}
	if oneWay {
		for c := range g.EachOneWay {
			s.fresh[g.Index(c.X, c.Y)] = 0 // claimOneWay sees to these
		}
	}
	if !f.Opts.Inward { // nobody pays for entering a source
		s.advance(g)
	}
	for distance, waiting := 0, 0; ; {
		waiting += s.file(g, prices, distance)
		if links {
			s.enterLinks(g, distance)
		}
		if waiting == 0 && len(s.arrivals) == 0 {
			return
		}
		for distance++; s.buckets[uint8(distance)] == 0 && !s.isDue(distance); {
			distance++
		}
		if !f.Opts.Reaches(distance) {
			return
		}
		bucket, crossed := &s.buckets[uint8(distance)], s.queue[:0]
		for i := *bucket; i != 0; i = s.links[i] {
			crossed = append(crossed, i)
		}
		*bucket, waiting, s.front = 0, waiting-len(crossed), crossed
		if !f.Opts.Inward {
			f.stamp(crossed, distance)
		}
		s.advance(g)
		if f.Opts.Inward { // their own cost is paid by those who come after
			f.stamp(s.front, distance)
		}
		if oneWay {
			s.claimOneWay(f, g, crossed, distance)
		}
		for ; s.isDue(distance); s.arrivals = s.arrivals[:len(s.arrivals)-1] {
			s.claim(f, g, s.arrivals[len(s.arrivals)-1].cell, distance)
		}
	}
}

// file puts the front, reached at some distance, into buckets, and counts it.
func (s *Sweep) file(g *grid.Map, prices *[256]uint8, distance int) int {
	for _, i := range s.front {
		bucket := &s.buckets[uint8(distance)+prices[g.Terrain[i]]]
		s.links[i], *bucket = *bucket, i
	}
	return len(s.front)
}

// claim adds a cell to the front of an inward field, if it is open and has not been reached.
func (s *Sweep) claim(f *Distances, g *grid.Map, i uint32, distance int) {
	if f.Marks[i] == 0 && g.Rows.Has(int(i)) {
		s.fresh[i], s.front = 0, append(s.front, i)
		f.stamp(s.front[len(s.front)-1:], distance)
	}
}

// claimOneWay claims the one-way cells that have an exit onto any of some cells.
func (s *Sweep) claimOneWay(f *Distances, g *grid.Map, cells []uint32, distance int) {
	marks, pitch := g.Passages.Marks, uint32(g.Pitch)
	for _, i := range cells {
		if (marks[i+1]|marks[i-1]|marks[i+pitch]|marks[i-pitch])&grid.BarredSides == 0 && (g.Topology != layout.Torus || !g.OnSeam(g.CellAt(i))) {
			continue
		}
		c := g.CellAt(i)
		for ways := g.WaysIn(c, grid.Directions(grid.BarredSides)&^g.Fences(c)); ways != 0; ways = ways.Rest() {
			if next, ok := g.Wrap(ways.First().From(c, 1)); ok {
				s.claim(f, g, uint32(g.Index(next.X, next.Y)), distance)
			}
		}
	}
}

// enterLinks notes when an inward field will reach the mouths of the links that lead to the front.
func (s *Sweep) enterLinks(g *grid.Map, distance int) {
	for _, i := range s.front {
		if g.Passages.Marks[i]&grid.LinkArrives == 0 {
			continue
		}
		for mouth, crossing := range g.NewMover(grid.Four, 1).Crossings(g.CellAt(i), true) {
			if crossing.Open {
				due := arrival{int32(distance + int(crossing.Cost/grid.Straight)), uint32(g.Index(mouth.X, mouth.Y))}
				at, _ := slices.BinarySearchFunc(s.arrivals, due, func(a, b arrival) int { return cmp.Compare(b.distance, a.distance) })
				s.arrivals = slices.Insert(s.arrivals, at, due)
			}
		}
	}
}

func (s *Sweep) isDue(distance int) bool {
	return len(s.arrivals) > 0 && int(s.arrivals[len(s.arrivals)-1].distance) == distance
}
