package search

import "math/bits"

// Flood writes into buf[:0] the cells that can be reached from one in four
// directions, nearest first. It begins with from, which may be blocked. It
// obeys one-way cells, and takes links at their cost.
func (w *Workspace) Flood(buf []Cell, g *Grid, from Cell) []Cell {
	w.begin()
	defer w.end()
	opts := FieldOptions{Size: 1, IgnoreCosts: true}
	w.reserve(&g.shape, opts.kind(g))
	buf = buf[:0]
	if t := &w.tree; opts.directed(g) {
		t.start(rules{FieldOptions: opts, grid: g, watch: w.watch}, from)
		for batch := t.next(); len(batch) > 0; batch = t.next() {
			for _, i := range batch {
				buf = append(buf, g.cellAt(i))
			}
			t.expand(batch)
		}
		return buf
	}
	v := &w.waves[0].wave
	for v.start(g, 1, w.watch, from); len(v.front) > 0; v.advance() {
		buf = v.appendFront(buf)
	}
	return buf
}

// Regions says which cells are joined by a path, as the grid stood when
// [Workspace.Regions] filled it. The answer is the same for all [Moves], since no
// diagonal step squeezes between two walls. The zero value has no regions.
//
// Regions ignore which way things lead: a one-way step or an open link joins its
// cells as if it led both ways. So there is never a path between two regions, but
// on a grid that has those there may be none within one.
type Regions struct {
	shape
	labels []int32
	count  int
}

// Reserve makes room for grids up to this size. Growing forgets the regions.
func (r *Regions) Reserve(width, height int) {
	if s := shapeToReserve(width, height); len(r.labels) < s.indexes() {
		*r = Regions{labels: make([]int32, s.indexes())}
	}
}

// Count returns the number of regions.
func (r *Regions) Count() int { return r.count }

// Label returns the cell's region, from 1 to Count, or 0 where the agent does not fit.
func (r *Regions) Label(x, y int) int {
	c, ok := r.wrap(Cell{x, y})
	if !ok {
		return 0
	}
	return int(r.labels[r.index(c.X, c.Y)])
}

// Connected reports, in constant time, whether two cells are in one region: whether
// a path joins them, or would if one-way steps and links led both ways.
func (r *Regions) Connected(a, b Cell) bool {
	label := r.Label(a.X, a.Y)
	return label != 0 && label == r.Label(b.X, b.Y)
}

// Regions labels the connected regions for an agent size cells wide, where 0 means 1.
func (w *Workspace) Regions(r *Regions, g *Grid, size int) {
	w.begin()
	defer w.end()
	w.reserve(&g.shape, KindField)
	r.Reserve(g.width, g.height)
	r.shape, r.count = g.shape, 0
	clear(r.labels[:g.indexes()])
	v := &w.waves[0].wave
	v.start(g, g.boundSize(size), nil)
	for top := 0; top < g.height; top += 8 {
		for left := 0; left < g.width; left += 8 {
			i := g.tileIndex(Cell{left, top})
			v.load(i, left, top)
			for v.tiles[i].fresh != 0 {
				r.count++
				for v.restart(firstCell(Cell{left, top}, v.tiles[i].fresh)); len(v.front) > 0; v.advance() {
					r.labelFront(v, w.watch)
					if g.openLinks > 0 {
						v.joinLinks()
					}
				}
			}
		}
	}
}

// labelFront adds the front to the newest region. Distances do not matter here,
// so each patch first takes all of its tile that it can reach.
func (r *Regions) labelFront(v *wave, watch func(Cell)) {
	for k := range v.front {
		p := &v.front[k]
		t := &v.tiles[p.tile]
		for gained := p.cells; gained != 0; p.cells |= gained {
			gained = neighbours(gained) & t.fresh
			t.see(gained, 0)
		}
		labels := r.labels[r.index(int(t.left), int(t.top)):]
		for cells := p.cells; cells != 0; cells &= cells - 1 {
			bit := bits.TrailingZeros64(cells)
			labels[bit>>3*r.pitch+bit&7] = int32(r.count)
		}
		if watch != nil {
			v.show(*p, watch)
		}
	}
}

// joinLinks makes pending the other end of every open link that has one in the front.
func (v *wave) joinLinks() {
	g := v.grid
	for _, p := range v.front {
		v.show(p, func(c Cell) {
			for _, backwards := range [...]bool{false, true} {
				links, _ := g.linksAt(c, backwards)
				for k := range links {
					if _, far := links[k].ends(backwards); g.canTake(&links[k]) && g.Fits(far.X, far.Y, v.size) && !v.hasSeen(far) {
						v.seed(far)
					}
				}
			}
		})
	}
}
