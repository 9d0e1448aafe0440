package search

import (
	"math"
	"slices"
)

// tree grows cheapest paths from the sources one cell at a time, and serves every
// grid and option. It is Dijkstra's algorithm; with a goal to aim at it is A*;
// and with a two-ended queue it is 0-1 BFS.
type tree struct {
	rules
	nodes   []node
	touched []int32 // the nodes to wipe
	queue   radixQueue
	ends    deque
	work    int
	slack   int // how far past the goal a straight jump may lead
}

// rules are what one search asks of a tree.
type rules struct {
	FieldOptions
	grid     *Grid
	watch    func(Cell)
	goal     Cell
	pull     Cost // the estimate to the goal counts this many times; 0 ignores the goal
	twoEnded bool
	ceiling  Cost // the greatest cost to explore
}

type node struct {
	cost    Cost
	ticket  ticket    // unseen, settled or a place in the queue
	stride  uint16    // how many steps away the parent is
	arrival direction // from the parent
}

const (
	unseen  ticket = 0
	settled ticket = -1
	inDeque ticket = -2
)

func (t *tree) reserve(s *shape) {
	t.nodes = atLeast(t.nodes, s.indexes())
	t.touched = withRoom(t.touched, s.area())
	t.queue.reserve(s.area())
	t.ends.cells = atLeast(t.ends.cells, s.area())
}

func (t *tree) start(r rules, sources ...Cell) {
	t.rules, t.work, t.ceiling = r, 0, math.MaxInt64
	if r.Limit > 0 {
		t.ceiling = min(Cost(r.Limit), math.MaxInt64/Straight) * Straight
	}
	t.queue.reset(r.grid.area())
	t.ends.first, t.ends.length = 0, 0
	for _, source := range sources {
		if c, ok := r.grid.wrap(source); ok {
			t.offer(c, 0, nowhere, 0)
		}
	}
}

func (t *tree) wipe() {
	if t.grid == nil {
		return
	}
	for _, i := range t.touched {
		t.nodes[i].ticket = unseen
	}
	t.rules, t.touched = rules{}, t.touched[:0]
}

func (t *tree) node(c Cell) *node { return &t.nodes[t.grid.index(c.X, c.Y)] }

// improve records a way to c, unless one as cheap is known, and returns the node or nil.
// The node is settled unless the caller queues it.
func (t *tree) improve(c Cell, cost Cost, arrival direction, stride int) *node {
	i := t.grid.index(c.X, c.Y)
	n := &t.nodes[i]
	switch {
	case n.ticket == unseen:
		t.touched = append(t.touched, int32(i))
	case n.cost <= cost:
		return nil
	case n.ticket > 0:
		t.queue.cancel(n.ticket)
	}
	n.cost, n.ticket, n.stride, n.arrival = cost, settled, uint16(stride), arrival
	return n
}

// offer queues c, unless a way as cheap is known.
func (t *tree) offer(c Cell, cost Cost, arrival direction, stride int) {
	n := t.improve(c, cost, arrival, stride)
	switch {
	case n == nil:
	case t.twoEnded:
		n.ticket = inDeque
		t.ends.push(c, t.grid.Cost(c.X, c.Y) == 0)
	case t.pull == 0:
		n.ticket = t.queue.push(cost, c)
	default:
		n.ticket = t.queue.push(cost+t.pull*t.grid.estimate(c, t.goal, t.Moves), c)
	}
}

// next settles and returns the most promising cell. Its cost is then final.
func (t *tree) next() (c Cell, ok bool) {
	if t.twoEnded {
		c, ok = t.ends.pop()
	} else {
		c, ok = t.queue.pop()
	}
	if !ok {
		return c, false
	}
	t.node(c).ticket = settled
	t.work += workPerNode
	if t.watch != nil {
		t.watch(c)
	}
	return c, true
}

// expand offers every neighbour of a settled cell.
func (t *tree) expand(c Cell) {
	g, here, wraps := t.grid, t.node(c).cost, t.grid.onSeam(c)
	t.work += workPerNode * oneIf(t.Moves != Four)
	for exits := g.exits(c, t.Size, t.Moves); exits != 0; exits = exits.rest() {
		d := exits.first()
		next := d.from(c, 1)
		if wraps {
			next, _ = g.wrap(next)
		}
		if n := t.node(next); n.ticket == settled && n.cost <= here {
			continue
		}
		if cost := here + t.stepCost(g, c, next, d); cost <= t.ceiling {
			t.offer(next, cost, d, 1)
		}
	}
}

// appendPath appends the way from a source to end, and returns its cost.
func (t *tree) appendPath(path []Cell, end Cell) ([]Cell, Cost) {
	g, first, cost := t.grid, len(path), Cost(0)
	c := end
	for n := t.node(c); n.arrival != nowhere; n = t.node(c) {
		for range n.stride {
			path = append(path, c)
			parent, _ := g.wrap(n.arrival.from(c, -1))
			cost += t.stepCost(g, parent, c, n.arrival)
			c = parent
		}
	}
	path = append(path, c)
	slices.Reverse(path[first:])
	return path, cost
}

// deque is the queue of 0-1 BFS, in a ring. A cell that is free to enter goes to
// the front and any other to the back, which keeps them in order of cost. As the
// cost of a step depends only on the cell entered, no cell is queued twice.
type deque struct {
	cells         [][2]int16
	first, length int
}

func (q *deque) push(c Cell, front bool) {
	at := (q.first + q.length) % len(q.cells)
	if front {
		at = (q.first + len(q.cells) - 1) % len(q.cells)
		q.first = at
	}
	q.cells[at] = [2]int16{int16(c.X), int16(c.Y)}
	q.length++
}

func (q *deque) pop() (Cell, bool) {
	if q.length == 0 {
		return Cell{}, false
	}
	c := q.cells[q.first]
	q.first, q.length = (q.first+1)%len(q.cells), q.length-1
	return Cell{int(c[0]), int(c[1])}, true
}
