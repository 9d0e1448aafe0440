package search

import (
	"cmp"
	"math"
	"slices"
)

// sweep fills a field over much of the map, in four directions. It is textbook
// BFS on flat arrays with the branches taken out; with costs it is Dial's
// algorithm, which keeps a bucket of cells for each distance.
type sweep struct {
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

// reserve makes room for fronts that are lines, not for those that cover much of the map.
func (s *sweep) reserve(layout *shape) {
	s.fresh = atLeast(s.fresh, layout.indexes())
	s.queue = atLeast(s.queue, layout.area()/8+4*(layout.width+layout.height)+256)
}

func (s *sweep) reserveForCosts(layout *shape) {
	s.fresh = atLeast(s.fresh, layout.indexes())
	s.queue = atLeast(s.queue, layout.area()+8)
	s.arrivals = withRoom(s.arrivals, sweptLinks)
	s.links = atLeast(s.links, layout.indexes())
}

// start empties the field, which is about to be written all over, and makes the sources the front.
func (s *sweep) start(f *Field, g *Grid, sources []Cell) {
	f.empty()
	f.noteEverything()
	g.rows.unpack(s.fresh)
	s.front = s.queue[:0]
	for _, source := range sources {
		c, ok := g.wrap(source)
		if i := g.index(c.X, c.Y); ok && f.marks[i] == 0 {
			f.marks[i], s.fresh[i], s.front = 1, 0, append(s.front, uint32(i))
		}
	}
}

// advance replaces the front by its fresh neighbours.
func (s *sweep) advance(layout *shape) {
	next := s.queue // reuse the start of the queue if the new front cannot catch up with the old
	if before := cap(s.queue) - cap(s.front); before < 4*len(s.front)+4 {
		next = s.queue[before+len(s.front):]
	}
	n := claimNeighbours(next, s.front, s.fresh, uint(layout.pitch))
	if layout.topology == Torus {
		n += claimOverSeams(next[n:], s.front, s.fresh, layout)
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

func claimOverSeams(next, front []uint32, fresh []uint8, layout *shape) (n int) {
	for _, index := range front {
		c := layout.cellAt(index)
		if !layout.onSeam(c) {
			continue
		}
		for d := range direction(4) {
			beyond, _ := layout.wrap(d.from(c, 1))
			i := layout.index(beyond.X, beyond.Y)
			next[n] = uint32(i)
			n += int(fresh[i])
			fresh[i] = 0
		}
	}
	return n
}

// stamp gives some cells a distance.
func (f *Field) stamp(cells []uint32, distance int) {
	marks := f.marks
	mark, laps := f.markFor(distance)
	for _, i := range cells {
		marks[i] = mark
	}
	if laps > 0 {
		for _, i := range cells {
			f.laps[i] = laps
		}
	}
}

// fillSteps fills a field in which every step costs 1, and reports false if the front outgrows the queue.
func (s *sweep) fillSteps(f *Field, g *Grid, sources []Cell) bool {
	longest := len(s.queue)/9 - 1 // then four times as many cells fit either before the front or after it
	if len(sources) > longest {
		return false
	}
	s.start(f, g, sources)
	for distance := 1; len(s.front) > 0 && f.opts.reaches(distance); distance++ {
		if len(s.front) > longest {
			return false
		}
		s.advance(&g.shape)
		f.stamp(s.front, distance)
	}
	return true
}

// canFillCosts reports whether Dial's algorithm serves. It needs moves that cost a whole
// number above zero, and distances that fit 31 bits.
func (o *FieldOptions) canFillCosts(g *Grid) bool {
	if o.Moves != Four || o.Size != 1 || g.lowest == 0 || g.area() > math.MaxInt32/2/int(g.highest) {
		return false
	}
	free := func(l Link) bool { return l.Cost == 0 && g.canTake(&l) }
	return !o.directed(g) || o.Inward && g.openLinks <= sweptLinks && !slices.ContainsFunc(g.passages.leaving, free)
}

// fillCosts fills a field over cells of differing cost. A cell costs the same from
// every side, so the first neighbour to reach it is the best, and it waits in a
// bucket only once: for as long as it takes to cross.
func (s *sweep) fillCosts(f *Field, g *Grid, sources []Cell) {
	s.start(f, g, sources)
	s.buckets, s.arrivals = [256]uint32{}, s.arrivals[:0]
	links, oneWay, prices := f.opts.usesLinks(g), f.opts.usesExits(g), &g.prices
	if f.opts.IgnoreCosts {
		prices = &unitPrices
	}
	if oneWay {
		for c := range g.OneWayCells() {
			s.fresh[g.index(c.X, c.Y)] = 0 // claimOneWay sees to these
		}
	}
	if !f.opts.Inward { // nobody pays for entering a source
		s.advance(&g.shape)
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
		if !f.opts.reaches(distance) {
			return
		}
		bucket, crossed := &s.buckets[uint8(distance)], s.queue[:0]
		for i := *bucket; i != 0; i = s.links[i] {
			crossed = append(crossed, i)
		}
		*bucket, waiting, s.front = 0, waiting-len(crossed), crossed
		if !f.opts.Inward {
			f.stamp(crossed, distance)
		}
		s.advance(&g.shape)
		if f.opts.Inward { // their own cost is paid by those who come after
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
func (s *sweep) file(g *Grid, prices *[256]uint8, distance int) int {
	for _, i := range s.front {
		bucket := &s.buckets[uint8(distance)+prices[g.terrain[i]]]
		s.links[i], *bucket = *bucket, i
	}
	return len(s.front)
}

// claim adds a cell to the front of an inward field, if it is open and has not been reached.
func (s *sweep) claim(f *Field, g *Grid, i uint32, distance int) {
	if f.marks[i] == 0 && g.rows.has(int(i)) {
		s.fresh[i], s.front = 0, append(s.front, i)
		f.stamp(s.front[len(s.front)-1:], distance)
	}
}

// claimOneWay claims the one-way cells that have an exit onto any of some cells.
func (s *sweep) claimOneWay(f *Field, g *Grid, cells []uint32, distance int) {
	marks, pitch := g.passages.marks, uint32(g.pitch)
	for _, i := range cells {
		if Sides(marks[i+1]|marks[i-1]|marks[i+pitch]|marks[i-pitch])&AllSides == 0 && (g.topology != Torus || !g.onSeam(g.cellAt(i))) {
			continue
		}
		c := g.cellAt(i)
		for ways := g.waysIn(c, directions(AllSides)); ways != 0; ways = ways.rest() {
			if next, ok := g.wrap(ways.first().from(c, 1)); ok {
				s.claim(f, g, uint32(g.index(next.X, next.Y)), distance)
			}
		}
	}
}

// enterLinks notes when an inward field will reach the mouths of the links that lead to the front.
func (s *sweep) enterLinks(g *Grid, distance int) {
	for _, i := range s.front {
		if g.passages.marks[i]&linkArrives == 0 {
			continue
		}
		links, _ := g.linksAt(g.cellAt(i), true)
		for k := range links {
			if l := &links[k]; g.canTake(l) {
				due := arrival{int32(distance + l.Cost), uint32(g.index(l.From.X, l.From.Y))}
				at, _ := slices.BinarySearchFunc(s.arrivals, due, func(a, b arrival) int { return cmp.Compare(b.distance, a.distance) })
				s.arrivals = slices.Insert(s.arrivals, at, due)
			}
		}
	}
}

func (s *sweep) isDue(distance int) bool {
	return len(s.arrivals) > 0 && int(s.arrivals[len(s.arrivals)-1].distance) == distance
}
