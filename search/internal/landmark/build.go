package landmark

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/queue"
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
	queue   queue.Buckets
	ticks   []uint32 // inverted, so that 0 is a cell not reached
	nearest []uint16 // in units, the distance to the nearest landmark so far
	islands []uint32 // the next landmark of each

	batch  [queue.MaxBatch]uint32
	exits  [queue.MaxBatch]grid.Directions
	gained [queue.MaxGains]uint32
	keys   [queue.MaxGains]grid.Cost

	pass    int       // 0 to find the islands, and then one for each landmark
	storing bool      // the pass is measured, and is being moved to the tables
	cursor  int       // the next cell to try, island to measure or row to store
	longest grid.Cost // in ticks, the longest way from an island's first cell

	// Of the island that is being measured:
	cells    int
	farthest uint32
	score    grid.Cost
}

// smallestIsland is the number of cells under which a search needs no help.
const smallestIsland = 64

// Start copies a map to measure, and reports whether it is of squares and there is memory for a landmark.
func (t *Tables) Start(g *grid.Map, opts Options) bool {
	opts.Moves, opts.Size = grid.Named(opts.Moves), g.BoundSize(opts.Size)
	if opts.BytesPerCell <= 0 || opts.BytesPerCell > 64 {
		opts.BytesPerCell = 64
	}
	t.Opts, t.Ready, t.slack, t.measured = opts, false, 0, 0
	t.Generation++
	front := g.Area()/8 + 1024 // entries of the queue
	scratch := int64(9*g.Indexes()+g.Indexes()/8+12*g.Height) + 16*int64(queue.Room(front))
	room := int64(opts.BytesPerCell)*int64(g.Area()) + 28<<10 - scratch
	if t.landmarks = int(min(max(room, 0)/int64(2*g.Indexes()), maxLandmarks)); t.landmarks == 0 || g.Lattice != layout.Square {
		t.Base.Width, t.builder = 0, nil
		return false
	}
	t.Base.CopyFrom(g)
	t.Base.Passages.ClearBorders() // the bounds then hold whichever fences come and go
	t.distances = hot.AtLeast(t.distances, g.Indexes()*t.landmarks+maxLandmarks)
	if t.builder == nil {
		t.builder = new(builder)
	}
	b := t.builder
	if b.pass >= 0 { // the last build did not finish
		clear(b.ticks)
	}
	b.ticks, b.nearest = hot.AtLeast(b.ticks, g.Indexes()), hot.AtLeast(b.nearest, g.Indexes())
	b.islands, b.pass, b.storing, b.cursor, b.longest, b.cells = b.islands[:0], 0, false, 0, 0, 0
	b.queue.Reserve(front)
	b.queue.Reset(front)
	b.queue.Shift = uint(bits.Len(2*halfStep*uint(max(g.Lowest, 1))) - 1)
	for l := range g.EachOpenLink {
		t.slack += max(-t.linkTicks(l), 0)
	}
	return true
}

// Build does about so much work, and returns how much it did and whether that was all.
func (t *Tables) Build(work int) (spent int, done bool) {
	b := t.builder
	for b != nil && b.pass >= 0 && spent < work {
		switch {
		case b.queue.Ready(math.MaxInt64):
			spent += t.measure()
		case b.cells > 0:
			b.finishIsland()
		case b.storing:
			spent += t.storeRow()
		case b.pass == 0:
			spent += t.findIsland()
		case b.cursor < len(b.islands):
			b.begin(&t.Base, b.islands[b.cursor])
		default:
			b.storing, b.cursor = true, 0
		}
	}
	return spent, b == nil || b.pass < 0
}

func (b *builder) begin(g *grid.Map, from uint32) {
	b.queue.Reset(g.Area()/8 + 1024)
	b.ticks[from] = math.MaxUint32
	b.queue.Push(from, 0)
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
	g, b := &t.Base, t.builder
	y, first := b.cursor/g.Width, b.cursor%g.Width
	if y == g.Height {
		// No two cells of an island are farther apart than by way of its first cell.
		t.unitShift = uint(max(bits.Len64(uint64(2*b.longest))-16, 0))
		exact := 1
		if t.Opts.Moves == grid.Four {
			exact = halfStep
		}
		t.slack += max(1<<t.unitShift-exact, 0)
		b.storing, b.cursor = true, 0
		return 1
	}
	x := first
	for x < g.Width && (b.ticks[g.Index(x, y)] != 0 || !g.Fits(x, y, t.Opts.Size)) {
		x++
	}
	if b.cursor += x - first; x < g.Width {
		b.begin(g, uint32(g.Index(x, y)))
	}
	return 1 + (x-first)/2
}

// storeRow moves a row of the pass to the tables, and leaves it clear for the next.
func (t *Tables) storeRow() (work int) {
	g, b := &t.Base, t.builder
	first := g.Index(0, b.cursor)
	ticks, nearest := b.ticks[first:][:g.Width], b.nearest[first:][:g.Width]
	distances := t.distances[first*t.landmarks:]
	for x, inverse := range ticks {
		if b.pass == 0 {
			nearest[x] = math.MaxUint16
		} else if g.Rows.Has(first + x) {
			distances[x*t.landmarks+b.pass-1] = uint16(min(^inverse>>t.unitShift, math.MaxUint16))
		}
	}
	clear(ticks)
	if b.cursor++; b.cursor == g.Height {
		b.storing, b.cursor = false, 0
		t.measured = b.pass
		if b.pass++; b.pass > t.landmarks {
			b.pass, t.Ready = -1, true
		}
	}
	return 1 + g.Width/2
}

// linkTicks is the price of a link in both directions. What it lacks of 0 is slack.
func (t *Tables) linkTicks(l *grid.Link) int {
	return (2*l.Cost + int(t.Base.CostOf(l.From.X, l.From.Y)) - int(t.Base.CostOf(l.To.X, l.To.Y))) * halfStep
}

// measure is a step of Dijkstra's algorithm, on a batch of cells as in a tree.
func (t *Tables) measure() (work int) {
	g, b := &t.Base, t.builder
	batch := b.queue.Pop(b.batch[:], math.MaxInt64)
	b.cells += len(batch)
	for _, i := range batch {
		score := grid.Cost(^b.ticks[i])
		if b.pass > 0 {
			score = min(grid.Cost(b.nearest[i]), score>>(t.unitShift&63))
			b.nearest[i] = uint16(score)
		}
		if score > b.score {
			b.farthest, b.score = i, score
		}
	}
	for k, i := range batch {
		if t.Opts.Size == 1 {
			b.exits[k] = grid.ExitsFrom[t.Opts.Moves][g.Rows.Square(uint(i), uint(g.Pitch))]
		}
		if t.Opts.Size > 1 || g.Topology == layout.Torus || g.OpenLinks > 0 && g.Passages.Marks[i] != 0 {
			b.exits[k] = t.offerSeamsAndLinks(g.CellAt(i))
		}
	}
	n := b.relax(g, batch, 0, grid.East, 0)
	if t.Opts.Moves != grid.Four {
		n = b.relax(g, batch, n, grid.SouthEast, diagonalRest)
	}
	if b.queue.Spare() < queue.MaxGains { // only a vast plain of cost 0 has so long a front: make do with the landmarks so far
		b.pass, t.Ready = -1, true
		clear(b.ticks)
		return 1
	}
	for k, i := range b.gained[:n] {
		b.keys[k] = grid.Cost(^b.ticks[i])
	}
	b.queue.PushAll(b.gained[:n], b.keys[:n])
	return len(batch) * query.WorkPerNode * (1 + hot.OneIf(t.Opts.Moves != grid.Four))
}

// relax is like that of a tree, in four directions from the first. A distance too great for 32 bits stays at the greatest.
func (b *builder) relax(g *grid.Map, batch []uint32, n uint, first grid.Direction, rest int64) uint {
	terrain := g.Terrain
	ticks := b.ticks[:len(terrain)]
	offsets := g.Offsets(first)
	for k, i := range batch {
		exits, own := b.exits[k&(queue.MaxBatch-1)]>>(first&4), int64(g.Prices[terrain[i]])
		here := int64(ticks[i]) - own*halfStep
		step := func(d grid.Direction) {
			to := i + offsets[d]
			known, other := int64(ticks[to]), int64(g.Prices[terrain[to]])
			offered := (here - other*halfStep - min(own, other)*rest) & exits.Mask(d)
			ticks[to], b.gained[uint8(n)] = uint32(max(known, offered)), to
			n += uint(hot.OneIf(offered > known))
		}
		step(0)
		step(1)
		step(2)
		step(3)
	}
	return n
}

// offerSeamsAndLinks offers what lies over a seam or a link from a cell, and returns its other exits.
func (t *Tables) offerSeamsAndLinks(c layout.Cell) grid.Directions {
	g, b := &t.Base, t.builder
	offer := func(to layout.Cell, ticks int) {
		i := g.Index(to.X, to.Y)
		if offered := int64(b.ticks[g.Index(c.X, c.Y)]) - int64(ticks); offered > int64(b.ticks[i]) && b.queue.Spare() > 0 {
			b.ticks[i] = uint32(offered)
			b.queue.Push(uint32(i), grid.Cost(^b.ticks[i]))
		}
	}
	for _, backwards := range [...]bool{false, true} {
		for far, crossing := range g.NewMover(t.Opts.Moves, t.Opts.Size).Crossings(c, backwards) {
			if crossing.Open {
				offer(far, max(t.linkTicks(g.LinkOf(int(crossing.Place), backwards)), 0))
			}
		}
	}
	exits := g.Exits(c, t.Opts.Size, t.Opts.Moves)
	for ; exits != 0 && g.OnSeam(c); exits = exits.Rest() {
		next, _ := g.Wrap(exits.First().From(c, 1))
		own, other := int(g.CostOf(c.X, c.Y)), int(g.CostOf(next.X, next.Y))
		offer(next, (own+other)*halfStep+min(own, other)*diagonalRest*hot.OneIf(exits.First().Diagonal()))
	}
	return exits
}
