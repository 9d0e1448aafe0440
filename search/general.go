package search

import "slices"

// Moves says which steps an agent may take.
type Moves uint8

const (
	// Four allows steps along the axes.
	Four Moves = iota
	// Eight adds diagonal steps that have both cells beside them open.
	Eight
	// EightCutCorners adds diagonal steps past one wall, but never between two.
	EightCutCorners
)

var directions = [8]Cell{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}

const atSource = 8

func (o FieldOptions) directions() []Cell {
	if o.Moves == Four {
		return directions[:4]
	}
	return directions[:]
}

// step returns the neighbour, if the corner rule allows the move. It may be blocked.
func (o FieldOptions) step(g *Grid, c, d Cell) (Cell, bool) {
	n, ok := g.Wrap(Cell{c.X + d.X, c.Y + d.Y})
	if ok && d.X != 0 && d.Y != 0 {
		a, b := g.Fits(n.X, c.Y, o.Size), g.Fits(c.X, n.Y, o.Size)
		ok = a && b || o.Moves == EightCutCorners && (a || b)
	}
	return n, ok
}

type tree struct {
	cost    []Cost
	back    []uint8 // 0 unseen, else 1 + direction
	touched []int32
}

func (t *tree) reserve(n int) {
	if len(t.cost) < n {
		*t = tree{make([]Cost, n), make([]uint8, n), make([]int32, 0, n)}
	}
}

func (t *tree) path(buf []Cell, g *Grid, c Cell) []Cell {
	for buf = append(buf, c); t.back[g.index(c)]-1 != atSource; buf = append(buf, c) {
		d := directions[t.back[g.index(c)]-1]
		c, _ = g.Wrap(Cell{c.X - d.X, c.Y - d.Y})
	}
	return buf
}

type entry struct {
	key  Cost
	x, y int16
}

func (w *Workspace) push(e entry) {
	w.heap = append(w.heap, e)
	for i, h := len(w.heap)-1, w.heap; i > 0 && h[i].key < h[(i-1)/2].key; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (w *Workspace) pop() entry {
	top, h := w.heap[0], w.heap[:len(w.heap)-1]
	w.heap[0] = w.heap[len(h)]
	w.heap = h
	for i, c := 0, 1; c < len(h); i, c = c, 2*c+1 {
		if c+1 < len(h) && h[c+1].key < h[c].key {
			c++
		}
		if h[i].key <= h[c].key {
			break
		}
		h[i], h[c] = h[c], h[i]
	}
	return top
}

func (w *Workspace) explore(t *tree, g *Grid, sources []Cell, o FieldOptions, bound func(Cell) Cost, stop func(Cell) bool) (Cell, bool, int) {
	t.reserve(g.width * g.height)
	for _, i := range t.touched {
		t.back[i] = 0
	}
	t.touched, w.heap = t.touched[:0], w.heap[:0]
	offer := func(c Cell, cost Cost, d int) {
		i := g.index(c)
		if t.back[i] == 0 {
			t.touched = append(t.touched, int32(i))
		} else if t.cost[i] <= cost {
			return
		}
		t.cost[i], t.back[i] = cost, uint8(d+1)
		w.push(entry{cost + bound(c), int16(c.X), int16(c.Y)})
	}
	for _, s := range sources {
		if s, ok := g.Wrap(s); ok {
			offer(s, 0, atSource)
		}
	}
	work := 0
	for len(w.heap) > 0 {
		e := w.pop()
		c := Cell{int(e.x), int(e.y)}
		here := t.cost[g.index(c)]
		if e.key != here+bound(c) {
			continue
		}
		work++
		if w.watch != nil {
			w.watch(c)
		}
		if stop(c) {
			return c, true, work
		}
		for i, d := range o.directions() {
			n, ok := o.step(g, c, d)
			if !ok || !g.Fits(n.X, n.Y, o.Size) {
				continue
			}
			price := Straight
			if i >= 4 {
				price = Diagonal
			}
			if !o.IgnoreCosts && o.Inward {
				price *= Cost(g.costs[g.index(c)])
			} else if !o.IgnoreCosts {
				price *= Cost(g.costs[g.index(n)])
			}
			if o.Limit <= 0 || (here+price+Straight-1)/Straight <= Cost(o.Limit) {
				offer(n, here+price, i)
			}
		}
	}
	return Cell{}, false, work
}

func noBound(Cell) Cost { return 0 }

// PathOptions adjusts [Workspace.Path].
type PathOptions struct {
	Moves     Moves
	Size      int
	Algorithm Algorithm
	Partial   bool
	MaxWork   int
}

// Path finds a cheapest path.
func (w *Workspace) Path(buf []Cell, g *Grid, from, to Cell, opts PathOptions) Result {
	w.begin()
	defer w.end()
	r := Result{Path: buf[:0], Algorithm: AStar}
	from, okFrom := g.Wrap(from)
	to, okTo := g.Wrap(to)
	switch {
	case !okFrom || !okTo:
		r.Status = OutOfBounds
	case !g.Fits(from.X, from.Y, opts.Size):
		r.Status = StartBlocked
	case !opts.Partial && !g.Fits(to.X, to.Y, opts.Size):
		r.Status = GoalBlocked
	}
	if r.Status != Found {
		return r
	}
	best, capped := from, false
	w.explore(&w.tree, g, []Cell{from}, FieldOptions{Moves: opts.Moves, Size: opts.Size},
		func(c Cell) Cost { return g.Estimate(c, to, opts.Moves) * Cost(g.lowest) },
		func(c Cell) bool {
			if g.Estimate(c, to, opts.Moves) < g.Estimate(best, to, opts.Moves) {
				best = c
			}
			r.Work++
			capped = r.Work == opts.MaxWork
			return c == to || capped
		})
	if best != to {
		r.Status = Partial
		if !capped && !opts.Partial {
			r.Status = Unreachable
			return r
		}
	}
	r.Path, r.Cost = w.tree.path(r.Path, g, best), w.tree.cost[g.index(best)]
	slices.Reverse(r.Path)
	return r
}

// FieldOptions adjusts fields and nearest-cell searches.
type FieldOptions struct {
	Moves       Moves
	Size        int
	Limit       int
	Inward      bool
	IgnoreCosts bool
}

// Unreached is the distance of a cell that a field did not reach.
const Unreached = -1

// Field holds every cell's distance from the nearest source.
type Field struct {
	shape Grid
	opts  FieldOptions
	tree  tree
}

// Reserve makes room.
func (f *Field) Reserve(width, height int, _ Kind) { f.tree.reserve(width * height) }

// Cost returns the exact distance.
func (f *Field) Cost(x, y int) (Cost, bool) {
	c, ok := f.shape.Wrap(Cell{x, y})
	if !ok || f.tree.back[f.shape.index(c)] == 0 {
		return 0, false
	}
	return f.tree.cost[f.shape.index(c)], true
}

// Distance returns the distance in whole steps, or Unreached.
func (f *Field) Distance(x, y int) int {
	if c, ok := f.Cost(x, y); ok {
		return int(c / Straight)
	}
	return Unreached
}

// Seek returns the next cell of a best way to a source.
func (f *Field) Seek(g *Grid, from Cell) (Cell, bool) {
	from, ok := f.shape.Wrap(from)
	if !ok {
		return from, false
	}
	if back := f.tree.back[g.index(from)]; back == atSource+1 {
		return from, false
	} else if back != 0 {
		return g.Wrap(Cell{from.X - directions[back-1].X, from.Y - directions[back-1].Y})
	}
	best, lowest := from, Cost(1<<63-1)
	for _, d := range f.opts.directions() {
		n, ok := f.opts.step(g, from, d)
		if c, reached := f.Cost(n.X, n.Y); ok && reached && c < lowest {
			best, lowest = n, c
		}
	}
	return best, best != from
}

// Flee returns the open neighbour that is farthest, if it is farther.
func (f *Field) Flee(g *Grid, from Cell) (Cell, bool) {
	from, _ = g.Wrap(from)
	best := from
	highest, ok := f.Cost(from.X, from.Y)
	if !ok {
		return from, false
	}
	for _, d := range f.opts.directions() {
		if n, ok := f.opts.step(g, from, d); ok && g.Fits(n.X, n.Y, f.opts.Size) {
			c, reached := f.Cost(n.X, n.Y)
			if !reached {
				return n, true
			}
			if c > highest {
				best, highest = n, c
			}
		}
	}
	return best, best != from
}

// Path returns the way from a cell to a source.
func (f *Field) Path(buf []Cell, g *Grid, from Cell) []Cell {
	from, _ = g.Wrap(from)
	buf = append(buf[:0], from)
	for c, ok := f.Seek(g, from); ok; c, ok = f.Seek(g, c) {
		buf = append(buf, c)
	}
	if len(buf) == 1 && f.Distance(from.X, from.Y) == Unreached {
		return buf[:0]
	}
	return buf
}

// Field fills f with the distances from the sources.
func (w *Workspace) Field(f *Field, g *Grid, sources []Cell, opts FieldOptions) {
	w.begin()
	defer w.end()
	f.shape.width, f.shape.height, f.shape.topology, f.opts = g.width, g.height, g.topology, opts
	w.explore(&f.tree, g, sources, opts, noBound, func(Cell) bool { return false })
}

// Nearest finds the path to the nearest target.
func (w *Workspace) Nearest(buf []Cell, g *Grid, from Cell, targets []Cell, opts FieldOptions) Result {
	return w.NearestFunc(buf, g, []Cell{from}, func(c Cell) bool {
		for _, t := range targets {
			if t, _ = g.Wrap(t); t == c {
				return true
			}
		}
		return false
	}, opts)
}

// NearestFunc finds the path to the nearest accepted cell.
func (w *Workspace) NearestFunc(buf []Cell, g *Grid, sources []Cell, accept func(Cell) bool, opts FieldOptions) Result {
	w.begin()
	defer w.end()
	c, ok, work := w.explore(&w.tree, g, sources, opts, noBound, accept)
	r := Result{Status: Unreachable, Path: buf[:0], Work: work, Algorithm: Dijkstra}
	if ok {
		r.Status, r.Path, r.Cost = Found, w.tree.path(r.Path, g, c), w.tree.cost[g.index(c)]
		slices.Reverse(r.Path)
	}
	return r
}

// RingOptions adjusts [Workspace.Rings].
type RingOptions struct {
	Limit     int
	Obstacles bool
}

// Rings holds cells grouped by distance.
type Rings struct {
	cells []Cell
	ends  []int32
}

// Reserve makes room.
func (r *Rings) Reserve(cells int) {
	r.cells, r.ends = slices.Grow(r.cells, max(0, cells-len(r.cells))), slices.Grow(r.ends, max(0, cells-len(r.ends)))
}

// Len returns the number of rings.
func (r *Rings) Len() int { return len(r.ends) }

// Cells returns every cell, nearest first.
func (r *Rings) Cells() []Cell { return r.cells }

// Ring returns the cells at distance i.
func (r *Rings) Ring(i int) []Cell {
	if i < 0 || i >= len(r.ends) {
		return nil
	}
	if i == 0 {
		return r.cells[:r.ends[0]]
	}
	return r.cells[r.ends[i-1]:r.ends[i]]
}

// Rings fills r.
func (w *Workspace) Rings(r *Rings, g *Grid, sources []Cell, opts RingOptions) {
	w.begin()
	defer w.end()
	t := &w.tree
	w.explore(t, g, nil, FieldOptions{}, noBound, nil)
	r.cells, r.ends = r.cells[:0], r.ends[:0]
	add := func(c Cell, solid bool) {
		if c, ok := g.Wrap(c); ok && t.back[g.index(c)] == 0 && (solid || !g.Blocked(c.X, c.Y)) {
			t.back[g.index(c)], t.touched, r.cells = 1, append(t.touched, int32(g.index(c))), append(r.cells, c)
			if w.watch != nil {
				w.watch(c)
			}
		}
	}
	for _, s := range sources {
		add(s, true)
	}
	for start := 0; start < len(r.cells); {
		ring := r.cells[start:]
		start = len(r.cells)
		r.ends = append(r.ends, int32(start))
		if opts.Limit > 0 && len(r.ends) > opts.Limit {
			break
		}
		for _, c := range ring {
			if len(r.ends) == 1 || !g.Blocked(c.X, c.Y) {
				for _, d := range directions[:4] {
					add(Cell{c.X + d.X, c.Y + d.Y}, opts.Obstacles)
				}
			}
		}
	}
}

// Flood returns the cells connected to from.
func (w *Workspace) Flood(buf []Cell, g *Grid, from Cell) []Cell {
	w.begin()
	defer w.end()
	buf = buf[:0]
	w.explore(&w.tree, g, []Cell{from}, FieldOptions{IgnoreCosts: true}, noBound, func(c Cell) bool { buf = append(buf, c); return false })
	return buf
}

// Regions labels connected areas.
type Regions struct {
	shape  Grid
	labels []int32
	count  int
}

// Reserve makes room.
func (r *Regions) Reserve(width, height int) {
	if len(r.labels) < width*height {
		*r = Regions{labels: make([]int32, width*height)}
	}
}

// Count returns the number of regions.
func (r *Regions) Count() int { return r.count }

// Label returns the cell's region.
func (r *Regions) Label(x, y int) int {
	if c, ok := r.shape.Wrap(Cell{x, y}); ok {
		return int(r.labels[r.shape.index(c)])
	}
	return 0
}

// Connected reports whether a path joins a and b.
func (r *Regions) Connected(a, b Cell) bool {
	return r.Label(a.X, a.Y) != 0 && r.Label(a.X, a.Y) == r.Label(b.X, b.Y)
}

// Regions fills r.
func (w *Workspace) Regions(r *Regions, g *Grid, size int) {
	w.begin()
	defer w.end()
	r.Reserve(g.width, g.height)
	r.shape.width, r.shape.height, r.shape.topology, r.count = g.width, g.height, g.topology, 0
	clear(r.labels)
	for i := range g.width * g.height {
		if c := (Cell{i % g.width, i / g.width}); r.labels[i] == 0 && g.Fits(c.X, c.Y, size) {
			r.count++
			w.explore(&w.tree, g, []Cell{c}, FieldOptions{Size: size, IgnoreCosts: true}, noBound, func(c Cell) bool { r.labels[g.index(c)] = int32(r.count); return false })
		}
	}
}

// Clearance holds the largest size that fits on each cell.
type Clearance struct{ sizes Regions }

// Reserve makes room.
func (c *Clearance) Reserve(width, height int) { c.sizes.Reserve(width, height) }

// At returns the largest size that fits.
func (c *Clearance) At(x, y int) int { return c.sizes.Label(x, y) }

// Clearance fills c.
func (w *Workspace) Clearance(c *Clearance, g *Grid) {
	w.begin()
	defer w.end()
	r := &c.sizes
	r.Reserve(g.width, g.height)
	r.shape.width, r.shape.height, r.shape.topology = g.width, g.height, g.topology
	for i := range g.width * g.height {
		r.labels[i] = 0
		for r.labels[i] < 16 && g.Fits(i%g.width, i/g.width, int(r.labels[i])+1) {
			r.labels[i]++
		}
	}
}
