// Package astar is Dijkstra's algorithm and A* cell by cell, for any costs, moves and links.
package astar

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
	"github.com/hud-asteroids/engine/search/internal/queue"
)

// Tree grows cheapest paths from the sources cell by cell, and serves every grid
// and option. It is Dijkstra's algorithm, and with a heuristic it is A*.
//
// The textbook loop takes a cell, relaxes its neighbours and queues them, and each
// of those waits for the memory of the last. So this one takes a batch of equally
// promising cells and does each job for them all, which the processor can overlap.
// The order is then only roughly right, and a cell whose cost falls is queued again.
type Tree struct {
	grid.Rules
	Grid      *grid.Map
	watch     func(layout.Cell)
	heuristic heuristic
	costs     []inverted
	origins   []origin
	touched   []uint32 // the cells to wipe
	Queue     queue.Buckets
	Work      int

	batchSize  int
	batch      [queue.MaxBatch]uint32
	exits      [queue.MaxBatch]grid.Directions
	gained     [queue.MaxGains]uint32 // the cells whose cost the batch has lowered
	arrivals   [queue.MaxGains]grid.Direction
	offers     [queue.MaxGains]uint32 // likewise, those lowered one by one
	offerCount int
	keys       [queue.MaxGains]grid.Cost

	// A step pays for the cell that it enters, or in an inward search for the one that it leaves.
	entering, leaving [256]uint8
	plain             bool // see grid.Pricing.IsPlain
	custom                 // if it is not

	ceiling       grid.Cost // the greatest cost, with its estimate, that is worth exploring
	links, oneWay bool
	closed        []uint8 // grid.Borders.Closed, if there are fences to heed
	aimed         bool
	// Where a diagonal costs no more than a straight step, a wide V ties with a straight line. A* takes the
	// newest of equal cells, so it then queues the straight steps last. The exact order takes the oldest.
	straightFirst bool
}

// inverted is a cost with every bit flipped: the greater the cheaper, and 0 for a cell not yet seen.
type inverted uint64

func invert(c grid.Cost) inverted  { return ^inverted(c) }
func (v inverted) cost() grid.Cost { return grid.Cost(^v) }

// origin says how a cell was reached: a direction, and a number of steps or the
// link's place in its list. It is 0 for a cell not yet seen.
type origin uint32

const (
	queued origin = 16 << iota // the cell waits in the queue
	seen
)

// ComingBy returns the origin of a cell reached by n steps in a direction, or by the link at place n.
func ComingBy(d grid.Direction, n int) origin { return origin(d) | seen | origin(n)<<6 }
func (o origin) direction() grid.Direction    { return grid.Direction(o & 15) }
func (o origin) number() int                  { return int(o >> 6) }

// Reserve makes room for a grid.
func (t *Tree) Reserve(s *layout.Shape) {
	t.costs, t.origins = hot.AtLeast(t.costs, s.Indexes()), hot.AtLeast(t.origins, s.Indexes())
	t.touched = hot.WithRoom(t.touched, s.Area()+1)
	t.Queue.Reserve(s.Area())
	t.heuristic.rests, t.heuristic.coned = hot.WithRoom(t.heuristic.rests, query.FewLinks), hot.WithRoom(t.heuristic.coned, query.FewLinks)
}

// Order says how strictly a tree takes its cells.
type Order bool

// With CheapestFirst each cell is taken once, in order, and alone.
const (
	AnyOrder      Order = false
	CheapestFirst Order = true
)

// Start begins Dijkstra's algorithm.
func (t *Tree) Start(g *grid.Map, r grid.Rules, order Order, watch func(layout.Cell), sources ...layout.Cell) {
	t.Grid, t.Rules, t.watch = g, r, watch
	t.Work, t.ceiling, t.aimed, t.straightFirst, t.offerCount = 0, math.MaxInt64, false, false, 0
	if r.Limit > 0 {
		t.ceiling = min(grid.Cost(r.Limit), math.MaxInt64/grid.Straight) * grid.Straight
	}
	t.links, t.oneWay = r.UsesLinks(g), r.UsesExits(g)
	if t.closed = nil; g.HasFences() {
		t.closed = g.Passages.Closed
	}
	if t.entering, t.leaving = g.Prices, [256]uint8{}; r.IgnoreCosts {
		t.entering = grid.UnitPrices
	} else if r.Inward {
		t.entering, t.leaving = t.leaving, t.entering
	}
	if t.plain = r.IsPlain(g); !t.plain {
		t.startCustom()
	}
	t.Queue.Reset(g.Area())
	t.Queue.Shift, t.batchSize = queue.WholeStep, queue.MaxBatch
	if t.Queue.Exact = r.Moves != grid.Four && (order == CheapestFirst || t.links || g.Lowest == 0); t.Queue.Exact {
		t.Queue.Shift = queue.FineStep
	}
	if t.Queue.Exact || order == CheapestFirst {
		t.batchSize = 1
	}
	for _, source := range sources {
		if c, ok := g.Wrap(source); ok {
			t.Offer(c, 0, ComingBy(grid.Nowhere, 0))
		}
	}
}

// Wipe leaves no cell seen, and lets go of the map.
func (t *Tree) Wipe() {
	t.heuristic.grid, t.heuristic.landmarks.Tables, t.heuristic.steps = nil, nil, nil
	if t.Grid == nil {
		return
	}
	if len(t.touched) > t.Grid.Area()/8 {
		clear(t.costs[:t.Grid.Indexes()])
		clear(t.origins[:t.Grid.Indexes()])
	} else {
		for _, i := range t.touched {
			t.costs[i], t.origins[i] = 0, 0
		}
	}
	t.Grid, t.Rule, t.watch, t.closed, t.touched = nil, nil, nil, nil, t.touched[:0]
}

// Cost returns that of the cheapest way found so far to a cell that has been seen.
func (t *Tree) Cost(c layout.Cell) grid.Cost { return t.costs[t.Grid.Index(c.X, c.Y)].cost() }
func (t *Tree) origin(c layout.Cell) origin  { return t.origins[t.Grid.Index(c.X, c.Y)] }

// Next takes a batch of the most promising cells from the queue, by index. It is empty when none is left.
func (t *Tree) Next() []uint32 {
	t.fileOffers()
	n, origins := 0, t.origins
	for n == 0 && t.Queue.Ready(t.ceiling) {
		for _, i := range t.Queue.Pop(t.batch[:t.batchSize], t.ceiling) {
			// An entry is stale if its cell was queued again, and has been taken since.
			how := origins[i]
			origins[i], t.batch[n&(queue.MaxBatch-1)] = how&^queued, i
			n += int(how / queued & 1)
		}
	}
	t.Work += n * query.WorkPerNode
	for k := 0; t.watch != nil && k < n; k++ {
		t.watch(t.Grid.CellAt(t.batch[k]))
	}
	return t.batch[:n]
}

// file puts cells in the queue by their cost and estimate.
func (t *Tree) file(cells []uint32) {
	if t.Queue.Spare() < len(cells) {
		t.requeue()
		return
	}
	keys, costs := t.keys[:len(cells)], t.costs
	if t.aimed {
		t.heuristic.estimateAll(cells, keys)
	} else {
		clear(keys)
	}
	for k, i := range cells {
		keys[k] += costs[i].cost()
	}
	t.Queue.PushAll(cells, keys)
}

// Record notes a way to the cell at index i, unless one as cheap is known, and reports whether it did.
func (t *Tree) Record(i int, cost grid.Cost, how origin) bool {
	if invert(cost) <= t.costs[i] {
		return false
	}
	if t.costs[i] == 0 {
		t.touched = append(t.touched, uint32(i))
	}
	t.costs[i], t.origins[i] = invert(cost), how
	return true
}

// Offer has c queued, unless a way as cheap is known.
func (t *Tree) Offer(c layout.Cell, cost grid.Cost, how origin) {
	t.OfferAt(t.Grid.Index(c.X, c.Y), cost, how)
}

// OfferAt is Offer by index.
func (t *Tree) OfferAt(i int, cost grid.Cost, how origin) {
	if t.Record(i, cost, how|queued) {
		t.offers[uint8(t.offerCount)] = uint32(i)
		if t.offerCount++; t.offerCount == len(t.offers) {
			t.fileOffers()
		}
	}
}

func (t *Tree) fileOffers() {
	if t.offerCount > 0 {
		if t.straightFirst {
			slices.Reverse(t.offers[:t.offerCount])
		}
		t.file(t.offers[:t.offerCount])
		t.offerCount = 0
	}
}

// requeue makes room in the queue, by filing afresh each cell that waits, just once.
func (t *Tree) requeue() {
	t.Queue.Reset(t.Grid.Area())
	for k, i := range t.touched {
		if t.origins[i]&queued != 0 {
			t.file(t.touched[k : k+1])
		}
	}
}

// stepCost returns the cost of a step between neighbours, of which near is the nearer to a source.
func (t *Tree) stepCost(near, far layout.Cell, d grid.Direction) grid.Cost {
	g := t.Grid
	if g.Lowest == g.Highest && !t.IgnoreCosts { // spares a cache miss
		return g.Length(d) * grid.Cost(g.Lowest)
	}
	return g.Length(d) * grid.Cost(t.leaving[g.Terrain[g.Index(near.X, near.Y)]]+t.entering[g.Terrain[g.Index(far.X, far.Y)]])
}

// appendBack appends n cells, from c backwards.
func appendBack(path []layout.Cell, c layout.Cell, d grid.Direction, n int) []layout.Cell {
	step, first := grid.Steps[d], len(path)
	path = slices.Grow(path, n)[:first+n]
	for k := range path[first:] {
		path[first+k], c = c, layout.Cell{c.X - step.X, c.Y - step.Y}
	}
	return path
}

// AppendPath appends the way from a source to end, and returns its cost.
func (t *Tree) AppendPath(path []layout.Cell, end layout.Cell) ([]layout.Cell, grid.Cost) {
	if !t.plain {
		return t.appendCustomPath(path, end)
	}
	g, first, cost := t.Grid, len(path), grid.Cost(0)
	c := end
	for how := t.origin(c); how.direction() != grid.Nowhere; how = t.origin(c) {
		if how.direction() == grid.ByLink {
			l := g.LinkOf(how.number(), t.Inward)
			path, cost = append(path, c), cost+l.Price()
			c, _ = l.Ends(t.Inward)
			continue
		}
		d, n := how.direction(), how.number()
		parent, _ := g.Wrap(d.From(c, -n))
		path = appendBack(path, c, d, n) // a jump is on even ground, and only a single step can cross a seam
		c, cost = parent, cost+grid.Cost(n)*t.stepCost(parent, c, d)
	}
	path = append(path, c)
	slices.Reverse(path[first:])
	return path, cost
}

// Reached says how the cell at an index was reached: at what cost, and from what direction.
func (t *Tree) Reached(i uint32) (grid.Cost, grid.Direction) {
	return t.costs[i].cost(), t.origins[i].direction()
}

// Queued yields the index of each cell that waits in the queue, and is within the limit.
func (t *Tree) Queued(yield func(uint32) bool) {
	for _, i := range t.touched {
		if t.origins[i]&queued != 0 && t.costs[i].cost() <= t.ceiling && !yield(i) {
			return
		}
	}
}

// Parent returns the cell from which one step reached c, or c if it is a source.
func (t *Tree) Parent(c layout.Cell) layout.Cell {
	switch how := t.origin(c); how.direction() {
	case grid.Nowhere:
	case grid.ByLink:
		c, _ = t.Grid.LinkOf(how.number(), t.Inward).Ends(t.Inward)
	default:
		c, _ = t.Grid.Wrap(grid.Neighbour(t.Grid.Lattice, c, how.direction().Opposite()))
	}
	return c
}

// WithoutLoops cuts the loops out of a path, in place. Only the way to the goal is sure
// to be cheapest: the way to another jump point can run past it and turn back.
// This ends the search, as it reuses the tree's memory.
func (t *Tree) WithoutLoops(path []layout.Cell) []layout.Cell {
	lastVisit := func(c layout.Cell) *origin { return &t.origins[t.Grid.Index(c.X, c.Y)] }
	for i, c := range path {
		t.Record(t.Grid.Index(c.X, c.Y), 0, 0) // so that it is wiped
		*lastVisit(c) = origin(i)
	}
	kept := path[:0]
	for i := 0; i < len(path); i++ {
		i = int(*lastVisit(path[i]))
		kept = append(kept, path[i])
	}
	return kept
}
