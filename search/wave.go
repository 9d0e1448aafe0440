package search

// wave is breadth-first search in four directions, a tile at a time. The
// textbook's queue of cells is a list of patches, and a few shifts find all the
// neighbours of a patch at once.
type wave struct {
	board
	front    []patch // the cells at distance
	distance int
	work     int
	watch    func(Cell)
}

func (v *wave) reserve(s *shape) {
	v.board.reserve(s)
	v.front = withRoom(v.front, s.tileCount())
}

// start makes the sources the front, at distance 0.
func (v *wave) start(g *Grid, size int, watch func(Cell), sources ...Cell) {
	v.board.start(g, size)
	v.work, v.watch = 0, watch
	v.restart(sources...)
}

// restart is start that remembers the cells already seen.
func (v *wave) restart(sources ...Cell) {
	for _, source := range sources {
		if c, ok := v.grid.wrap(source); ok {
			v.seed(c)
		}
	}
	v.distance = 0
	v.settle()
}

// advance moves the front one step on. It is empty once nothing more can be reached.
func (v *wave) advance() {
	v.spread()
	v.distance++
	v.settle()
}

// spread makes the fresh neighbours of the front pending.
func (v *wave) spread() {
	tiles, pitch := v.tiles, v.pitch
	waiting, n := v.waiting[:cap(v.waiting)], len(v.waiting)
	for _, p := range v.front {
		n = offer(tiles, p.tile, neighbours(p.cells), waiting, n)
		n = offer(tiles, p.tile+1, crossEast(p.cells), waiting, n)
		n = offer(tiles, p.tile-1, crossWest(p.cells), waiting, n)
		n = offer(tiles, p.tile+pitch, crossSouth(p.cells), waiting, n)
		n = offer(tiles, p.tile-pitch, crossNorth(p.cells), waiting, n)
	}
	v.waiting = v.waiting[:n]
	if v.grid.topology == Torus {
		for _, p := range v.front {
			v.spreadOverSeams(p.tile, [4]uint64{p.cells, p.cells, p.cells, p.cells})
		}
	}
}

// spreadOverSeams steps over the edges of a torus, from the given cells of a tile for each direction.
func (v *wave) spreadOverSeams(i int, cells [4]uint64) {
	if v.onSeam(&v.tiles[i]) {
		for d := range direction(4) {
			v.postpone(v.overSeam(patch{i, cells[d]}, d))
		}
	}
}

// settle makes the pending cells the front.
func (v *wave) settle() {
	waiting, phase := v.waiting, v.distance%3
	v.front, v.waiting = v.front[:len(waiting)], v.waiting[:0]
	for k, i := range waiting {
		t := &v.tiles[i]
		if t.seen == 0 {
			v.enter(int(i))
		}
		v.front[k] = patch{int(i), t.pending}
		t.see(t.pending, phase)
		t.pending = 0
	}
	v.work += len(waiting) * workPerPatch
	if v.watch != nil {
		for _, p := range v.front {
			v.show(p, v.watch)
		}
	}
}

// advanceWithin is advance that stops at limit, where 0 is no limit.
func (v *wave) advanceWithin(limit int) {
	if limit > 0 && v.distance >= limit {
		v.front = v.front[:0]
		return
	}
	v.advance()
}

// meets returns a cell of the front that the other board has seen.
func (v *wave) meets(other *board) (Cell, bool) {
	for _, p := range v.front {
		if both := p.cells & other.tiles[p.tile].seen; both != 0 {
			return firstCell(v.tiles[p.tile].corner(), both), true
		}
	}
	return Cell{}, false
}

// appendFront appends the cells of the front.
func (v *wave) appendFront(cells []Cell) []Cell {
	for _, p := range v.front {
		v.show(p, func(c Cell) { cells = append(cells, c) })
	}
	return cells
}

// appendPath appends the way from a source to a cell at the given distance.
func (v *wave) appendPath(path []Cell, end Cell, distance int) []Cell {
	return v.backtrack(path, end, distance, distance, nil)
}
