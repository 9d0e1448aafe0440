package search

import (
	"math"
	"slices"
)

// tree grows cheapest paths from the sources cell by cell, and serves every grid
// and option. It is Dijkstra's algorithm, and with a guide it is A*.
//
// The textbook loop takes a cell, relaxes its neighbours and queues them, and each
// of those waits for the memory of the last. So this one takes a batch of equally
// promising cells and does each job for them all, which the processor can overlap.
// The order is then only roughly right, and a cell whose cost falls is queued again.
type tree struct {
	rules
	guide   guide
	costs   []inverted
	origins []origin
	touched []uint32 // the cells to wipe
	queue   bucketQueue
	work    int

	batchSize  int
	batch      [maxBatch]uint32
	exits      [maxBatch]directions
	gained     [maxGains]uint32 // the cells whose cost the batch has lowered
	arrivals   [maxGains]direction
	offers     [maxGains]uint32 // likewise, those lowered one by one
	offerCount int
	keys       [maxGains]Cost

	// A step pays for the cell that it enters, or in an inward search for the one that it leaves.
	entering, leaving [256]uint8

	ceiling       Cost // the greatest cost, with its estimate, that is worth exploring
	links, oneWay bool
	aimed         bool
}

const (
	maxBatch = 32
	maxGains = 8 * maxBatch
)

// rules are what one search asks of a tree.
type rules struct {
	FieldOptions
	grid    *Grid
	watch   func(Cell)
	ordered bool // each cell must be taken once, cheapest first, and alone
}

// inverted is a cost with every bit flipped: the greater the cheaper, and 0 for a cell not yet seen.
type inverted uint64

func invert(c Cost) inverted  { return ^inverted(c) }
func (v inverted) cost() Cost { return Cost(^v) }

// origin says how a cell was reached: a direction, and a number of steps or the
// link's place in its list. It is 0 for a cell not yet seen.
type origin uint32

const (
	queued origin = 16 << iota // the cell waits in the queue
	seen
)

func comingBy(d direction, n int) origin { return origin(d) | seen | origin(n)<<6 }
func (o origin) direction() direction    { return direction(o & 15) }
func (o origin) number() int             { return int(o >> 6) }

var unitPrices = [256]uint8(slices.Repeat([]uint8{1}, 256))

func (t *tree) reserve(s *shape) {
	t.costs, t.origins = atLeast(t.costs, s.indexes()), atLeast(t.origins, s.indexes())
	t.touched = withRoom(t.touched, s.area()+1)
	t.queue.reserve(s.area())
}

// start begins Dijkstra's algorithm.
func (t *tree) start(r rules, sources ...Cell) {
	g := r.grid
	t.rules, t.work, t.ceiling, t.aimed, t.offerCount = r, 0, math.MaxInt64, false, 0
	if r.Limit > 0 {
		t.ceiling = min(Cost(r.Limit), math.MaxInt64/Straight) * Straight
	}
	t.links, t.oneWay = r.usesLinks(g), r.usesExits(g)
	if t.entering, t.leaving = g.prices, [256]uint8{}; r.IgnoreCosts {
		t.entering = unitPrices
	} else if r.Inward {
		t.entering, t.leaving = t.leaving, t.entering
	}
	t.queue.reset(g.area())
	t.queue.shift, t.batchSize = wholeStep, maxBatch
	if t.queue.exact = r.Moves != Four && (r.ordered || t.links || g.lowest == 0); t.queue.exact {
		t.queue.shift = fineStep
	}
	if t.queue.exact || r.ordered {
		t.batchSize = 1
	}
	for _, source := range sources {
		if c, ok := g.wrap(source); ok {
			t.offer(c, 0, comingBy(nowhere, 0))
		}
	}
}

// aim begins A*.
func (t *tree) aim(r rules, q *query) {
	t.start(r)
	t.guide.start(q)
	t.aimed, t.queue.exact, t.batchSize = true, false, maxBatch
	if q.ceiling > 0 {
		t.ceiling = q.ceiling
	}
	t.queue.shift = wholeStep - uint(oneIf(t.Moves != Four))
	t.offer(q.from, 0, comingBy(nowhere, 0))
}

func (t *tree) wipe() {
	if t.grid == nil {
		return
	}
	if len(t.touched) > t.grid.area()/8 {
		clear(t.costs[:t.grid.indexes()])
		clear(t.origins[:t.grid.indexes()])
	} else {
		for _, i := range t.touched {
			t.costs[i], t.origins[i] = 0, 0
		}
	}
	t.rules, t.touched = rules{}, t.touched[:0]
}

func (t *tree) cost(c Cell) Cost     { return t.costs[t.grid.index(c.X, c.Y)].cost() }
func (t *tree) origin(c Cell) origin { return t.origins[t.grid.index(c.X, c.Y)] }

// next takes a batch of the most promising cells from the queue, by index. It is empty when none is left.
func (t *tree) next() []uint32 {
	t.fileOffers()
	n, origins := 0, t.origins
	for n == 0 && t.queue.ready(t.ceiling) {
		for _, i := range t.queue.pop(t.batch[:t.batchSize], t.ceiling) {
			// An entry is stale if its cell was queued again, and has been taken since.
			how := origins[i]
			origins[i], t.batch[n&(maxBatch-1)] = how&^queued, i
			n += int(how / queued & 1)
		}
	}
	t.work += n * workPerNode
	for k := 0; t.watch != nil && k < n; k++ {
		t.watch(t.grid.cellAt(t.batch[k]))
	}
	return t.batch[:n]
}

// file puts cells in the queue by their cost and estimate.
func (t *tree) file(cells []uint32) {
	if t.queue.spare() < len(cells) {
		t.requeue()
		return
	}
	keys, costs := t.keys[:len(cells)], t.costs
	if t.aimed {
		t.guide.estimateAll(cells, keys)
	} else {
		clear(keys)
	}
	for k, i := range cells {
		keys[k] += costs[i].cost()
	}
	t.queue.pushAll(cells, keys)
}

// record notes a way to the cell at index i, unless one as cheap is known, and reports whether it did.
func (t *tree) record(i int, cost Cost, how origin) bool {
	if invert(cost) <= t.costs[i] {
		return false
	}
	if t.costs[i] == 0 {
		t.touched = append(t.touched, uint32(i))
	}
	t.costs[i], t.origins[i] = invert(cost), how
	return true
}

// offer has c queued, unless a way as cheap is known.
func (t *tree) offer(c Cell, cost Cost, how origin) {
	t.offerAt(t.grid.index(c.X, c.Y), cost, how)
}

func (t *tree) offerAt(i int, cost Cost, how origin) {
	if t.record(i, cost, how|queued) {
		t.offers[uint8(t.offerCount)] = uint32(i)
		if t.offerCount++; t.offerCount == len(t.offers) {
			t.fileOffers()
		}
	}
}

func (t *tree) fileOffers() {
	if t.offerCount > 0 {
		t.file(t.offers[:t.offerCount])
		t.offerCount = 0
	}
}

// requeue makes room in the queue, by filing afresh each cell that waits, just once.
func (t *tree) requeue() {
	t.queue.reset(t.grid.area())
	for k, i := range t.touched {
		if t.origins[i]&queued != 0 {
			t.file(t.touched[k : k+1])
		}
	}
}

// stepCost returns the cost of a step between neighbours, of which near is the nearer to a source.
func (t *tree) stepCost(near, far Cell, d direction) Cost {
	g := t.grid
	return d.length() * Cost(t.leaving[g.terrain[g.index(near.X, near.Y)]]+t.entering[g.terrain[g.index(far.X, far.Y)]])
}

// link returns the link that an origin names.
func (t *tree) link(how origin) *Link {
	list, _ := t.grid.passages.list(t.Inward)
	return &(*list)[how.number()]
}

// appendPath appends the way from a source to end, and returns its cost.
func (t *tree) appendPath(path []Cell, end Cell) ([]Cell, Cost) {
	g, first, cost := t.grid, len(path), Cost(0)
	c := end
	for how := t.origin(c); how.direction() != nowhere; how = t.origin(c) {
		if how.direction() == byLink {
			path, cost = append(path, c), cost+t.link(how).price()
			c, _ = t.link(how).ends(t.Inward)
			continue
		}
		d, n := how.direction(), how.number()
		back := steps[d.opposite()]
		for k := range n { // a jump is on even ground, and only a single step can cross a seam
			path = append(path, Cell{c.X + k*back.X, c.Y + k*back.Y})
		}
		parent, _ := g.wrap(d.from(c, -n))
		c, cost = parent, cost+Cost(n)*t.stepCost(parent, c, d)
	}
	path = append(path, c)
	slices.Reverse(path[first:])
	return path, cost
}
