package search

import (
	"math"
	"slices"
)

// tree grows cheapest paths from the sources one cell at a time, and serves every
// grid and option. It is Dijkstra's algorithm, and with a goal to aim at it is A*.
// Its queue sorts roughly, so a cell whose cost falls is simply queued again.
type tree struct {
	rules
	guide   guide
	costs   []inverted
	origins []origin
	touched []int32 // the cells to wipe
	queue   bucketQueue
	work    int

	ceiling          Cost // the greatest cost, with its estimate, that is worth exploring
	prices           *[256]uint8
	links, oneWay    bool
	slack            int // how far past the goal a straight jump may lead
	aimed, needsCare bool
}

// rules are what one search asks of a tree.
type rules struct {
	FieldOptions
	grid    *Grid
	watch   func(Cell)
	ordered bool // each cell must be taken once, cheapest first
}

// inverted is a cost with every bit flipped: the greater the cheaper, and 0 for a cell not yet seen.
type inverted uint64

func invert(c Cost) inverted  { return ^inverted(c) }
func (v inverted) cost() Cost { return Cost(^v) }

// origin says how a cell was reached: a direction, and a number of steps or the link's place in its list.
type origin uint32

const queued origin = 1 << 4 // the cell waits in the queue

func comingBy(d direction, n int) origin { return origin(d) | origin(n)<<5 }
func (o origin) direction() direction    { return direction(o & 15) }
func (o origin) number() int             { return int(o >> 5) }

var unitPrices = [256]uint8(slices.Repeat([]uint8{1}, 256))

func (t *tree) reserve(s *shape) {
	t.costs, t.origins = atLeast(t.costs, s.indexes()), atLeast(t.origins, s.indexes())
	t.touched = withRoom(t.touched, s.area())
	t.queue.reserve(s.area())
}

// start begins Dijkstra's algorithm.
func (t *tree) start(r rules, sources ...Cell) {
	g := r.grid
	t.rules, t.work, t.ceiling, t.aimed = r, 0, math.MaxInt64, false
	if r.Limit > 0 {
		t.ceiling = min(Cost(r.Limit), math.MaxInt64/Straight) * Straight
	}
	t.links, t.oneWay, t.prices = r.usesLinks(g), r.usesExits(g), &g.prices
	t.needsCare = t.links || t.oneWay
	if r.IgnoreCosts {
		t.prices = &unitPrices
	}
	t.queue.reset(g.area())
	t.queue.shift, t.queue.exact = wholeStep, false
	if freeSteps := t.links || g.lowest == 0; r.Moves != Four && (r.ordered || freeSteps) {
		t.queue.shift, t.queue.exact = fineStep, true
	}
	for _, source := range sources {
		if c, ok := g.wrap(source); ok {
			t.offer(c, 0, comingBy(nowhere, 0))
		}
	}
}

// aim turns a tree that has no sources yet into A*, by what its guide says.
func (t *tree) aim(from Cell) {
	t.aimed, t.queue.exact = true, false
	if t.Moves != Four {
		t.queue.shift = fineStep
	}
	t.offer(from, 0, comingBy(nowhere, 0))
}

func (t *tree) wipe() {
	if t.grid == nil {
		return
	}
	if len(t.touched) > t.grid.area()/8 {
		clear(t.costs[:t.grid.indexes()])
	} else {
		for _, i := range t.touched {
			t.costs[i] = 0
		}
	}
	t.rules, t.touched, t.prices, t.guide.grid = rules{}, t.touched[:0], nil, nil
}

func (t *tree) cost(c Cell) Cost     { return t.costs[t.grid.index(c.X, c.Y)].cost() }
func (t *tree) origin(c Cell) origin { return t.origins[t.grid.index(c.X, c.Y)] }

// record notes a way to the cell at index i, which is the cheapest yet.
func (t *tree) record(i int, cost Cost, how origin) {
	if t.costs[i] == 0 {
		t.touched = append(t.touched, int32(i))
	}
	t.costs[i], t.origins[i] = invert(cost), how
}

// offer queues c, unless a way as cheap is known.
func (t *tree) offer(c Cell, cost Cost, how origin) {
	if i := t.grid.index(c.X, c.Y); invert(cost) > t.costs[i] {
		t.enqueue(c, i, cost, how)
	}
}

func (t *tree) enqueue(c Cell, i int, cost Cost, how origin) {
	key := cost
	if t.aimed {
		key += t.guide.estimate(c)
	}
	if key > t.ceiling {
		return
	}
	if t.queue.full() {
		t.requeue()
	}
	t.record(i, cost, how|queued)
	t.queue.push(key, c)
}

// requeue makes room in the queue, by leaving each cell in it only once.
func (t *tree) requeue() {
	t.queue.reset(t.grid.area())
	for _, i := range t.touched {
		if c, key := t.grid.cellAt(uint32(i)), t.costs[i].cost(); t.origins[i]&queued != 0 {
			if t.aimed {
				key += t.guide.estimate(c)
			}
			t.queue.push(key, c)
		}
	}
}

// next takes the most promising cell from the queue.
func (t *tree) next() (Cell, bool) {
	for {
		e := t.queue.pop(t.ceiling)
		if e == nil {
			return Cell{}, false
		}
		c := Cell{int(e.x), int(e.y)}
		if how := &t.origins[t.grid.index(c.X, c.Y)]; *how&queued != 0 && e.key <= t.ceiling {
			*how &^= queued
			t.work += workPerNode
			if t.watch != nil {
				t.watch(c)
			}
			return c, true
		}
	}
}

// expand offers every neighbour of a cell. It first finds those that gain, with
// no branch, because whether one does is too hard for the processor to guess.
func (t *tree) expand(c Cell) {
	g := t.grid
	i, exits := g.index(c.X, c.Y), g.exits(c, t.Size, t.Moves)
	here := t.costs[i].cost()
	if t.needsCare {
		exits = t.takePassages(c, here, exits)
	}
	t.work += workPerNode * oneIf(t.Moves != Four)
	if g.onSeam(c) {
		for ; exits != 0; exits = exits.rest() {
			d := exits.first()
			next, _ := g.wrap(d.from(c, 1))
			t.offer(next, here+t.stepCost(g, c, next, d), comingBy(d, 1))
		}
		return
	}
	above, below := i-g.pitch, i+g.pitch
	known := [3]*[3]inverted{(*[3]inverted)(t.costs[above-1:]), (*[3]inverted)(t.costs[i-1:]), (*[3]inverted)(t.costs[below-1:])}
	paid := [3]*[3]uint8{(*[3]uint8)(g.terrain[above-1:]), (*[3]uint8)(g.terrain[i-1:]), (*[3]uint8)(g.terrain[below-1:])}
	if t.Inward {
		own := [3]uint8{g.terrain[i], g.terrain[i], g.terrain[i]}
		paid = [3]*[3]uint8{&own, &own, &own}
	}
	var costs [8]Cost
	prices := t.prices
	gains := func(d direction, length Cost, terrain uint8, known inverted) directions {
		costs[d] = here + length*Cost(prices[terrain])
		return directions(oneIf(invert(costs[d]) > known)) << d
	}
	gaining := gains(east, Straight, paid[1][2], known[1][2]) | gains(south, Straight, paid[2][1], known[2][1]) |
		gains(west, Straight, paid[1][0], known[1][0]) | gains(north, Straight, paid[0][1], known[0][1])
	if t.Moves != Four {
		gaining |= gains(southEast, Diagonal, paid[2][2], known[2][2]) | gains(southWest, Diagonal, paid[2][0], known[2][0]) |
			gains(northWest, Diagonal, paid[0][0], known[0][0]) | gains(northEast, Diagonal, paid[0][2], known[0][2])
	}
	for exits &= gaining; exits != 0; exits = exits.rest() {
		d := exits.first() & 7
		t.enqueue(d.from(c, 1), i+steps[d].X+steps[d].Y*g.pitch, costs[d], comingBy(d, 1))
	}
}

// takePassages offers the far ends of a cell's links, and returns those of its exits that one-way cells allow.
func (t *tree) takePassages(c Cell, here Cost, exits directions) directions {
	g := t.grid
	if t.links {
		links, first := g.linksAt(c, t.Inward)
		for k := range links {
			if _, far := links[k].ends(t.Inward); g.canTake(&links[k]) && g.Fits(far.X, far.Y, t.Size) {
				t.offer(far, here+links[k].price(), comingBy(byLink, first+k))
			}
		}
	}
	switch {
	case !t.oneWay:
		return exits
	case t.Inward:
		return g.waysIn(c, exits)
	}
	return exits & g.waysOut(c)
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
		for range how.number() {
			path = append(path, c)
			parent, _ := g.wrap(how.direction().from(c, -1))
			cost += t.stepCost(g, parent, c, how.direction())
			c = parent
		}
	}
	path = append(path, c)
	slices.Reverse(path[first:])
	return path, cost
}
