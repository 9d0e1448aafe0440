package search

import (
	"math"
	"math/bits"
)

// Landmarks are measured in ticks, on a map where every move leads both ways at one
// price, so that one number bounds both the way to a landmark and the way from it.
// A straight step pays half of each of its cells, which over a whole path differs
// from the truth only at the ends. A diagonal adds the rest of √2 at the cheaper
// cell's cost, which is never too much.
const (
	halfStep     = 128
	diagonalRest = 106 // 2 × halfStep × (√2 − 1), rounded down
)

// builder is the scratch memory and the progress of Tables.Build. It measures the map
// once to find its islands and their sizes, and then once for each landmark. Every
// island has landmarks of its own, each as far as can be from those before.
type builder struct {
	queue   bucketQueue
	ticks   []uint32 // inverted, so that 0 is a cell not reached
	nearest []uint16 // in units, the distance to the nearest landmark so far
	islands []uint32 // the next landmark of each

	batch  [maxBatch]uint32
	exits  [maxBatch]directions
	gained [maxGains]uint32
	keys   [maxGains]Cost

	pass    int  // 0 to find the islands, and then one for each landmark
	storing bool // the pass is measured, and is being moved to the tables
	cursor  int  // the next cell to try, island to measure or row to store
	longest Cost // in ticks, the longest way from an island's first cell

	// Of the island that is being measured:
	cells    int
	farthest uint32
	score    Cost
}

// smallestIsland is the number of cells under which a search needs no help.
const smallestIsland = 64

// Start copies the map, and makes the tables ready to be built for it. It reuses
// their memory, so the grids that used them do so no longer. The finished tables
// depend only on the map as it is now and on the options. It reports false, and there
// is nothing to build, if those leave too little memory for even one landmark.
func (t *Tables) Start(g *Grid, opts PrepareOptions) bool {
	opts.Moves, opts.Size = opts.Moves.named(), g.boundSize(opts.Size)
	if opts.BytesPerCell <= 0 || opts.BytesPerCell > 64 {
		opts.BytesPerCell = 64
	}
	t.opts, t.ready, t.slack, t.measured = opts, false, 0, 0
	t.generation++
	front := g.area()/8 + 1024 // entries of the queue
	scratch := int64(9*g.indexes()+g.indexes()/8) + 16*int64(queueRoom(front))
	room := int64(opts.BytesPerCell)*int64(g.area()) + 28<<10 - scratch
	if t.landmarks = int(min(max(room, 0)/int64(2*g.indexes()), maxLandmarks)); t.landmarks == 0 {
		t.base.width, t.builder = 0, nil
		return false
	}
	t.base.CopyFrom(g)
	t.base.tables = nil
	t.distances = atLeast(t.distances, g.indexes()*t.landmarks+maxLandmarks)
	if t.builder == nil {
		t.builder = new(builder)
	}
	b := t.builder
	if b.pass >= 0 { // the last build did not finish
		clear(b.ticks)
	}
	b.ticks, b.nearest = atLeast(b.ticks, g.indexes()), atLeast(b.nearest, g.indexes())
	b.islands, b.pass, b.storing, b.cursor, b.longest, b.cells = b.islands[:0], 0, false, 0, 0, 0
	b.queue.reserve(front)
	b.queue.reset(front)
	b.queue.shift = uint(bits.Len(2*halfStep*uint(max(g.lowest, 1))) - 1)
	for i := range g.passages.leaving {
		if l := &g.passages.leaving[i]; g.canTake(l) {
			t.slack += max(-t.linkTicks(l), 0)
		}
	}
	return true
}

// Build does about so much work on the tables, in the units of [Result.Work], and
// returns how much it did and whether there is no more to do. It reads only its
// own copy of the map, so the grid may be edited between calls.
func (t *Tables) Build(work int) (spent int, done bool) {
	b := t.builder
	for b != nil && b.pass >= 0 && spent < work {
		switch {
		case b.queue.ready(math.MaxInt64):
			spent += t.measure()
		case b.cells > 0:
			b.finishIsland()
		case b.storing:
			spent += t.storeRow()
		case b.pass == 0:
			spent += t.findIsland()
		case b.cursor < len(b.islands):
			b.begin(&t.base, b.islands[b.cursor])
		default:
			b.storing, b.cursor = true, 0
		}
	}
	return spent, b == nil || b.pass < 0
}

func (b *builder) begin(g *Grid, from uint32) {
	b.queue.reset(g.area()/8 + 1024)
	b.ticks[from] = math.MaxUint32
	b.queue.push(from, 0)
	b.score = -1
}

func (b *builder) finishIsland() {
	if b.pass > 0 {
		b.islands[b.cursor] = b.farthest
		b.cursor++
	} else if b.cells >= smallestIsland {
		b.islands, b.longest = append(b.islands, b.farthest), max(b.longest, b.score)
	}
	b.cells = 0
}

// findIsland looks along one row for a cell that has not been measured, and begins there.
func (t *Tables) findIsland() (work int) {
	g, b := &t.base, t.builder
	y, first := b.cursor/g.width, b.cursor%g.width
	if y == g.height {
		// No two cells of an island are farther apart than by way of its first cell.
		t.unitShift = uint(max(bits.Len64(uint64(2*b.longest))-16, 0))
		exact := 1
		if t.opts.Moves == Four {
			exact = halfStep
		}
		t.slack += max(1<<t.unitShift-exact, 0)
		b.storing, b.cursor = true, 0
		return 1
	}
	x := first
	for x < g.width && (b.ticks[g.index(x, y)] != 0 || !g.Fits(x, y, t.opts.Size)) {
		x++
	}
	if b.cursor += x - first; x < g.width {
		b.begin(g, uint32(g.index(x, y)))
	}
	return 1 + (x-first)/2
}

// storeRow moves a row of the pass to the tables, and leaves it clear for the next.
func (t *Tables) storeRow() (work int) {
	g, b := &t.base, t.builder
	first := g.index(0, b.cursor)
	ticks, nearest := b.ticks[first:][:g.width], b.nearest[first:][:g.width]
	distances := t.distances[first*t.landmarks:]
	for x, inverse := range ticks {
		if b.pass == 0 {
			nearest[x] = math.MaxUint16
		} else if g.rows.has(first + x) {
			distances[x*t.landmarks+b.pass-1] = uint16(min(^inverse>>t.unitShift, math.MaxUint16))
		}
	}
	clear(ticks)
	if b.cursor++; b.cursor == g.height {
		b.storing, b.cursor = false, 0
		t.measured = b.pass
		if b.pass++; b.pass > t.landmarks {
			b.pass, t.ready = -1, true
		}
	}
	return 1 + g.width/2
}

// linkTicks is the price of a link in both directions. What it lacks of 0 is slack.
func (t *Tables) linkTicks(l *Link) int {
	return (2*l.Cost + int(t.base.Cost(l.From.X, l.From.Y)) - int(t.base.Cost(l.To.X, l.To.Y))) * halfStep
}

// measure is a step of Dijkstra's algorithm, on a batch of cells as in a tree.
func (t *Tables) measure() (work int) {
	g, b := &t.base, t.builder
	batch := b.queue.pop(b.batch[:], math.MaxInt64)
	b.cells += len(batch)
	for _, i := range batch {
		score := Cost(^b.ticks[i])
		if b.pass > 0 {
			score = min(Cost(b.nearest[i]), score>>(t.unitShift&63))
			b.nearest[i] = uint16(score)
		}
		if score > b.score {
			b.farthest, b.score = i, score
		}
	}
	for k, i := range batch {
		if t.opts.Size == 1 {
			b.exits[k] = exitsFrom[t.opts.Moves][g.rows.square(uint(i), uint(g.pitch))]
		}
		if t.opts.Size > 1 || g.topology == Torus || g.openLinks > 0 && g.passages.marks[i] != 0 {
			b.exits[k] = t.takeCare(g.cellAt(i))
		}
	}
	n := b.relax(g, batch, 0, east, 0)
	if t.opts.Moves != Four {
		n = b.relax(g, batch, n, southEast, diagonalRest)
	}
	if b.queue.spare() < maxGains { // only a vast plain of cost 0 has so long a front: make do with the landmarks so far
		b.pass, t.ready = -1, true
		clear(b.ticks)
		return 1
	}
	for k, i := range b.gained[:n] {
		b.keys[k] = Cost(^b.ticks[i])
	}
	b.queue.pushAll(b.gained[:n], b.keys[:n])
	return len(batch) * workPerNode * (1 + oneIf(t.opts.Moves != Four))
}

// relax is like that of a tree, in four directions from the first. A distance too great for 32 bits stays at the greatest.
func (b *builder) relax(g *Grid, batch []uint32, n uint, first direction, rest int64) uint {
	terrain := g.terrain
	ticks := b.ticks[:len(terrain)]
	offsets := g.offsets(first)
	for k, i := range batch {
		exits, own := b.exits[k&(maxBatch-1)]>>(first&4), int64(g.prices[terrain[i]])
		here := int64(ticks[i]) - own*halfStep
		step := func(d direction) {
			to := i + offsets[d]
			known, other := int64(ticks[to]), int64(g.prices[terrain[to]])
			offered := (here - other*halfStep - min(own, other)*rest) & exits.mask(d)
			ticks[to], b.gained[uint8(n)] = uint32(max(known, offered)), to
			n += uint(oneIf(offered > known))
		}
		step(0)
		step(1)
		step(2)
		step(3)
	}
	return n
}

// takeCare offers what lies over a seam or a link from a cell, and returns its other exits.
func (t *Tables) takeCare(c Cell) directions {
	g, b := &t.base, t.builder
	offer := func(to Cell, ticks int) {
		i := g.index(to.X, to.Y)
		if offered := int64(b.ticks[g.index(c.X, c.Y)]) - int64(ticks); offered > int64(b.ticks[i]) && b.queue.spare() > 0 {
			b.ticks[i] = uint32(offered)
			b.queue.push(uint32(i), Cost(^b.ticks[i]))
		}
	}
	for _, backwards := range [...]bool{false, true} {
		links, _ := g.linksAt(c, backwards)
		for k := range links {
			if _, far := links[k].ends(backwards); g.canTake(&links[k]) && g.Fits(far.X, far.Y, t.opts.Size) {
				offer(far, max(t.linkTicks(&links[k]), 0))
			}
		}
	}
	exits := g.exits(c, t.opts.Size, t.opts.Moves)
	for ; exits != 0 && g.onSeam(c); exits = exits.rest() {
		next, _ := g.wrap(exits.first().from(c, 1))
		own, other := int(g.Cost(c.X, c.Y)), int(g.Cost(next.X, next.Y))
		offer(next, (own+other)*halfStep+min(own, other)*diagonalRest*oneIf(exits.first().diagonal()))
	}
	return exits
}
