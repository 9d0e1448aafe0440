package search

// sweep fills a field over much of the map, in four directions. It is textbook
// BFS on flat arrays with the branches taken out; with costs it is Dial's
// algorithm, which keeps a bucket of cells for each distance.
type sweep struct {
	fresh []uint8  // 1 for an open cell that is not yet queued
	queue []uint32 // the front, and the cells that it reaches
	front []uint32 // part of queue

	buckets [256]uint32 // by distance modulo 256, the first cell of a list; 0 is a guard
	links   []uint32    // for each cell, the next in its bucket
}

// reserve makes room for fronts that are lines, not for those that cover much of the map.
func (s *sweep) reserve(layout *shape) {
	s.fresh = atLeast(s.fresh, layout.indexes())
	s.queue = atLeast(s.queue, layout.area()/8+4*(layout.width+layout.height)+256)
}

func (s *sweep) reserveForCosts(layout *shape) {
	s.fresh = atLeast(s.fresh, layout.indexes())
	s.queue = atLeast(s.queue, layout.area()+8)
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

// fillCosts fills a field over cells of differing cost. A cell costs the same from
// every side, so the first neighbour to reach it is the best, and it waits in a
// bucket only once: for as long as it takes to cross.
func (s *sweep) fillCosts(f *Field, g *Grid, sources []Cell) {
	s.start(f, g, sources)
	s.buckets = [256]uint32{}
	if !f.opts.Inward { // nobody pays for entering a source
		s.advance(&g.shape)
	}
	waiting := s.file(g, 0)
	for distance := 1; waiting > 0 && f.opts.reaches(distance); distance++ {
		bucket := &s.buckets[uint8(distance)]
		if *bucket == 0 {
			continue
		}
		s.front = s.queue[:0]
		for i := *bucket; i != 0; i = s.links[i] {
			s.front = append(s.front, i)
		}
		*bucket, waiting = 0, waiting-len(s.front)
		if !f.opts.Inward {
			f.stamp(s.front, distance)
		}
		s.advance(&g.shape)
		if f.opts.Inward { // their own cost is paid by those who come after
			f.stamp(s.front, distance)
		}
		waiting += s.file(g, distance)
	}
}

// file puts the front, reached at some distance, into buckets, and counts it.
func (s *sweep) file(g *Grid, distance int) int {
	for _, i := range s.front {
		bucket := &s.buckets[uint8(distance)+g.costAt(int(i))]
		s.links[i], *bucket = *bucket, i
	}
	return len(s.front)
}
