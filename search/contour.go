package search

// contours is A* in four directions with no priority queue, a tile at a time.
//
// A* visits cells in order of f, the steps taken plus the Manhattan distance
// left. A step toward the goal keeps f, and a step away adds 2. So the search
// goes in rounds, one for each f: flood by steps toward the goal alone, then take
// one step in any direction to seed the next round. Each cell here shows its round:
//
//	2 1 1 1 1 1 1
//	1 S 0 0 # 1 G    round 0 runs into the wall;
//	2 1 1 1 1 1 1    round 1 starts beside it and gets past
//
// Tiles are flooded depth first, so on open ground the search runs straight to
// the goal. On a torus both sides must be even, or a step could keep the distance.
type contours struct {
	*wave      // its distance is the round, and its front is the tiles flooded in that round
	from, goal Cell
	closest    *closest // nil unless a partial path may be wanted
}

func startContours(v *wave, q *query, from, goal Cell) contours {
	v.start(q.grid, q.Size, q.watch)
	v.seed(from)
	return contours{wave: v, from: from, goal: goal}
}

// flood goes on until the search ends, its work reaches maxWork, or its round reaches maxRound.
func (s *contours) flood(maxWork, maxRound int) outcome {
	goal, goalBit := &s.tiles[s.grid.tileIndex(s.goal)], tileBit(s.goal)
	for phase := s.distance % 3; s.work < maxWork && s.distance < maxRound; {
		s.floodTile(phase)
		if goal.seen&goalBit != 0 || s.closest != nil && s.closest.unbeatable() {
			return arrived
		}
		if len(s.waiting) == 0 {
			if s.seedNextRound(); len(s.waiting) == 0 {
				return exhausted
			}
			phase = s.distance % 3
		}
	}
	return unfinished
}

func (s *contours) seedNextRound() {
	for k := range s.front {
		s.front[k].cells = s.tiles[s.front[k].tile].seen
	}
	s.spread()
	s.front = s.front[:0]
	s.distance++
}

// floodTile floods the tile that began to wait last, and passes the flood on to the tiles nearer the goal.
func (s *contours) floodTile(phase int) {
	v := s.wave
	n := len(v.waiting) - 1
	i := int(v.waiting[n])
	t := &v.tiles[i]
	if t.seen == 0 {
		v.enter(i)
	}
	x, y := s.goal.X-int(t.left), s.goal.Y-int(t.top)
	to := &towardOnPlane[clamp(y, -1, 8)+1][clamp(x, -1, 8)+1]
	if v.grid.topology == Torus {
		wrapped := towardOnTorus(x, y, &v.grid.shape)
		to = &wrapped
	}
	cells := to.flood(t.pending, t.fresh)
	t.pending = 0
	t.see(cells, phase)
	v.work += workPerFlood

	v.front[:cap(v.front)][len(v.front)].tile = i
	v.front = v.front[:len(v.front)+oneIf(t.flooded <= v.distance)]
	t.flooded = v.distance + 1

	tiles, waiting := v.tiles, v.waiting[:cap(v.waiting)]
	if crossEast(to.east) != 0 {
		n = offer(tiles, i+1, crossEast(cells), waiting, n)
	}
	if crossWest(to.west) != 0 {
		n = offer(tiles, i-1, crossWest(cells), waiting, n)
	}
	if crossSouth(to.south) != 0 {
		n = offer(tiles, i+v.pitch, crossSouth(cells), waiting, n)
	}
	if crossNorth(to.north) != 0 {
		n = offer(tiles, i-v.pitch, crossNorth(cells), waiting, n)
	}
	v.waiting = v.waiting[:n]
	if v.grid.topology == Torus {
		v.spreadOverSeams(i, [4]uint64{cells & to.east, cells & to.south, cells & to.west, cells & to.north})
	}
	if v.watch != nil {
		v.show(patch{i, cells}, v.watch)
	}
	if s.closest != nil {
		s.closest.considerTile(t.corner(), to.tips(cells), v.distance)
	}
}

// gained returns how many steps nearer the goal a cell is than the start.
func (s *contours) gained(c Cell) int {
	return int((s.grid.estimate(s.from, s.goal, Four) - s.grid.estimate(c, s.goal, Four)) / Straight)
}

// appendPath appends the way to a cell that was seen in the given round.
func (s *contours) appendPath(path []Cell, end Cell, round int) []Cell {
	return s.backtrack(path, end, round, s.gained(end)+2*round, &s.goal)
}

// toward holds, for each straight direction, the cells of a tile from which that step nears the goal.
type toward struct{ east, south, west, north uint64 }

// towardOnPlane is by the goal's row and column within the tile, each from -1 to 8, plus 1.
var towardOnPlane = func() (table [10][10]toward) {
	for y := -1; y <= 8; y++ {
		for x := -1; x <= 8; x++ {
			table[y+1][x+1] = toward{firstColumns(x), firstRows(y), ^firstColumns(x + 1), ^firstRows(y + 1)}
		}
	}
	return table
}()

// towardOnTorus is for a goal at (x, y) from the tile's corner. Cells more than half way round go the other way.
func towardOnTorus(x, y int, torus *shape) toward {
	halfX, halfY := torus.width/2, torus.height/2
	return toward{
		east:  firstColumns(x)&^firstColumns(x-halfX) | ^firstColumns(x+halfX),
		south: firstRows(y)&^firstRows(y-halfY) | ^firstRows(y+halfY),
		west:  firstColumns(x+1+halfX)&^firstColumns(x+1) | firstColumns(x+1-halfX),
		north: firstRows(y+1+halfY)&^firstRows(y+1) | firstRows(y+1-halfY),
	}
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

// tips drops the cells that have a neighbour among cells that is nearer the goal.
func (to *toward) tips(cells uint64) uint64 {
	return cells &^ (cells>>1&^lastColumn&to.east | cells<<1&^firstColumn&to.west | cells>>8&to.south | cells<<8&to.north)
}
