package search

// contours is A* in four directions with no priority queue, a tile at a time.
//
// A* visits cells in order of f, the steps taken plus the Manhattan distance
// left. A step toward the goal keeps f, and a step away adds 2. So the search
// goes in rounds, one for each f: flood by steps toward the goal alone, and put
// off the steps away until the next round. Each cell here shows its round:
//
//	2 1 1 1 1 1 1
//	1 0 0 0 # 1 1    from S, round 0 runs into the wall;
//	1 S 0 0 # 1 G    round 1 starts beside it and gets past
//
// Tiles are flooded depth first, so on open ground the search runs straight to
// the goal. On a torus both sides must be even, or a step could keep the distance.
type contours struct {
	*board
	from, goal Cell
	round      int
	work       int
	watch      func(Cell)
	closest    *closest // nil unless a partial path may be wanted
}

func (s *contours) start(b *board, q *query, from, goal Cell) {
	*s = contours{board: b, from: from, goal: goal, watch: q.watch}
	b.start(q.grid, q.Size)
	b.seed(from)
}

// toward holds, for each straight direction, the cells of a tile from which that step nears the goal.
type toward struct{ east, south, west, north uint64 }

func (s *contours) toward(t *tile) toward {
	x, y := s.goal.X-int(t.left), s.goal.Y-int(t.top)
	column, row := &aroundColumn[clamp(x, -1, 8)+1], &aroundRow[clamp(y, -1, 8)+1]
	return toward{column.before, row.before, column.after, row.after}
}

// aroundColumn and aroundRow split a tile about its column or row n-1.
var aroundColumn, aroundRow = func() (columns, rows [10]struct{ before, after uint64 }) {
	for n := range columns {
		columns[n].before, columns[n].after = firstColumns(n-1), ^firstColumns(n)
		rows[n].before, rows[n].after = firstRows(n-1), ^firstRows(n)
	}
	return columns, rows
}()

// towardOnTorus is toward where cells more than half way round go the other way.
func (s *contours) towardOnTorus(t *tile) toward {
	x, y := s.goal.X-int(t.left), s.goal.Y-int(t.top)
	halfX, halfY := s.grid.width/2, s.grid.height/2
	return toward{
		east:  firstColumns(x)&^firstColumns(x-halfX) | ^firstColumns(x+halfX),
		south: firstRows(y)&^firstRows(y-halfY) | ^firstRows(y+halfY),
		west:  firstColumns(x+1+halfX)&^firstColumns(x+1) | firstColumns(x+1-halfX),
		north: firstRows(y+1+halfY)&^firstRows(y+1) | firstRows(y+1-halfY),
	}
}

// slideUp moves cells towards higher bits, shift bits a step, for as long as they
// enter cells of track, and keeps every cell passed. It doubles its stride each
// time, so three moves cover the seven steps across a tile.
func slideUp(cells, track uint64, shift uint) uint64 {
	cells |= cells << shift & track
	track &= track << shift
	cells |= cells << (2 * shift) & track
	track &= track << (2 * shift)
	return cells | cells<<(4*shift)&track
}

// slideDown is slideUp towards lower bits.
func slideDown(cells, track uint64, shift uint) uint64 {
	cells |= cells >> shift & track
	track &= track >> shift
	cells |= cells >> (2 * shift) & track
	track &= track >> (2 * shift)
	return cells | cells>>(4*shift)&track
}

// flood returns cells, and the fresh cells of the tile that they reach by steps toward the goal.
func (to *toward) flood(cells, fresh uint64) uint64 {
	eastward, westward := to.east<<1&^firstColumn&fresh, to.west>>1&^lastColumn&fresh
	for {
		if to.east != 0 {
			cells = slideUp(cells, eastward, 1)
		}
		if to.west != 0 {
			cells = slideDown(cells, westward, 1)
		}
		if to.south != 0 {
			cells = slideUp(cells, to.south<<8&fresh, 8)
		}
		if to.north != 0 {
			cells = slideDown(cells, to.north>>8&fresh, 8)
		}
		if (cells<<1&eastward|cells>>1&westward)&^cells == 0 {
			return cells
		}
	}
}

// outcome is how a stretch of searching ended.
type outcome uint8

const (
	unfinished outcome = iota
	arrived
	exhausted
)

// floodRound floods the current contour, or as much of it as maxWork allows.
func (s *contours) floodRound(maxWork int) outcome {
	now, phase := s.round&1, s.round%3
	goalTile, goalBit := s.grid.tileIndex(s.goal), tileBit(s.goal)
	// cross passes the cells that step into tile i to this round or the next.
	cross := func(i int, cells, nearing uint64) {
		if cells &= s.tiles[i].fresh; cells != 0 {
			s.postpone(now^oneIf(nearing == 0), i, cells)
		}
	}
	for len(s.waiting[now]) > 0 {
		if s.work >= maxWork {
			return unfinished
		}
		last := len(s.waiting[now]) - 1
		i := int(s.waiting[now][last])
		s.waiting[now] = s.waiting[now][:last]
		t := &s.tiles[i]
		cells := t.pending[now] & t.fresh
		t.pending[now] = 0
		if cells == 0 {
			continue
		}
		if t.seen == 0 {
			s.enter(i)
		}
		to := s.toward(t)
		if s.grid.topology == Torus {
			to = s.towardOnTorus(t)
		}
		cells = to.flood(cells, t.fresh)
		t.see(cells, phase)
		s.work += workPerFlood
		if s.watch != nil {
			s.show(patch{i, cells}, s.watch)
		}
		if i == goalTile && cells&goalBit != 0 {
			return arrived
		}
		if s.closest != nil {
			s.closest.considerTile(t.corner(), to.tips(cells), s.round)
		}
		cross(i, neighbours(cells), 0)
		cross(i+1, crossEast(cells), crossEast(to.east))
		cross(i-1, crossWest(cells), crossWest(to.west))
		cross(i+s.pitch, crossSouth(cells), crossSouth(to.south))
		cross(i-s.pitch, crossNorth(cells), crossNorth(to.north))
		if s.onSeam(t) {
			for d, nearing := range [...]uint64{east: to.east, south: to.south, west: to.west, north: to.north} {
				beyond := s.overSeam(patch{i, cells}, direction(d))
				cross(beyond.tile, beyond.cells, s.overSeam(patch{i, nearing}, direction(d)).cells)
			}
		}
	}
	s.round++
	if len(s.waiting[now^1]) == 0 {
		return exhausted
	}
	return unfinished
}

// tips drops the cells that have a neighbour among cells that is nearer the goal.
func (to *toward) tips(cells uint64) uint64 {
	return cells &^ (cells>>1&^lastColumn&to.east | cells<<1&^firstColumn&to.west | cells>>8&to.south | cells<<8&to.north)
}

// appendPath appends the way to a cell that was seen in the given round.
func (s *contours) appendPath(path []Cell, end Cell, round int) []Cell {
	gained := (s.grid.estimate(s.from, s.goal, Four) - s.grid.estimate(end, s.goal, Four)) / Straight
	return s.backtrack(path, end, round, int(gained)+2*round, &s.goal)
}
