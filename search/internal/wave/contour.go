package wave

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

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
	*Wave      // its distance is the round, and its front is the tiles flooded in that round
	from, goal layout.Cell
	closest    *query.Closest // nil unless a partial path may be wanted
}

func startContours(v *Wave, q *query.Query, from, goal layout.Cell) contours {
	v.Start(q.Grid, q.Size, q.Watch)
	v.seed(from)
	return contours{Wave: v, from: from, goal: goal}
}

// flood goes on until the search ends, its work reaches maxWork, or its round reaches maxRound.
func (s *contours) flood(maxWork, maxRound int) query.Outcome {
	goal, goalBit := &s.tiles[s.grid.TileIndex(s.goal)], layout.TileBit(s.goal)
	for phase := s.Distance % 3; s.Work < maxWork && s.Distance < maxRound; {
		s.floodTile(phase)
		if goal.seen&goalBit != 0 || s.closest != nil && s.closest.Unbeatable() {
			return query.Arrived
		}
		if len(s.waiting) == 0 {
			if s.seedNextRound(); len(s.waiting) == 0 {
				return query.Exhausted
			}
			phase = s.Distance % 3
		}
	}
	return query.Unfinished
}

func (s *contours) seedNextRound() {
	for k := range s.front {
		s.front[k].cells = s.tiles[s.front[k].tile].seen
	}
	s.spread()
	s.front = s.front[:0]
	s.Distance++
}

// floodTile floods the tile that began to wait last, and passes the flood on to the tiles nearer the goal.
func (s *contours) floodTile(phase int) {
	v := s.Wave
	n := len(v.waiting) - 1
	i := int(v.waiting[n])
	t := &v.tiles[i]
	if t.seen == 0 {
		v.enter(i)
	}
	x, y := s.goal.X-int(t.left), s.goal.Y-int(t.top)
	to := &towardOnPlane[hot.Clamp(y, -1, 8)+1][hot.Clamp(x, -1, 8)+1]
	if v.grid.Topology == layout.Torus {
		wrapped := towardOnTorus(x, y, &v.grid.Shape)
		to = &wrapped
	}
	if v.fences != nil {
		f := &v.fences[i]
		to = &toward{to.east &^ f[grid.East], to.south &^ f[grid.South], to.west &^ f[grid.West], to.north &^ f[grid.North]}
	}
	cells := to.flood(t.pending, t.fresh)
	t.pending = 0
	t.see(cells, phase)
	v.Work += query.WorkPerFlood

	v.front[:cap(v.front)][len(v.front)].tile = i
	v.front = v.front[:len(v.front)+hot.OneIf(t.flooded <= v.Distance)]
	t.flooded = v.Distance + 1

	tiles, waiting := v.tiles, v.waiting[:cap(v.waiting)]
	if layout.CrossEast(to.east) != 0 {
		n = offer(tiles, i+1, layout.CrossEast(cells&to.east), waiting, n)
	}
	if layout.CrossWest(to.west) != 0 {
		n = offer(tiles, i-1, layout.CrossWest(cells&to.west), waiting, n)
	}
	if layout.CrossSouth(to.south) != 0 {
		n = offer(tiles, i+v.pitch, layout.CrossSouth(cells&to.south), waiting, n)
	}
	if layout.CrossNorth(to.north) != 0 {
		n = offer(tiles, i-v.pitch, layout.CrossNorth(cells&to.north), waiting, n)
	}
	v.waiting = v.waiting[:n]
	if v.grid.Topology == layout.Torus {
		v.spreadOverSeams(i, [4]uint64{cells & to.east, cells & to.south, cells & to.west, cells & to.north})
	}
	if v.watch != nil {
		v.show(patch{i, cells}, v.watch)
	}
	if s.closest != nil {
		s.closest.ConsiderTile(t.corner(), to.tips(cells), v.Distance)
	}
}

// gained returns how many steps nearer the goal a cell is than the start.
func (s *contours) gained(c layout.Cell) int {
	return int((s.grid.Estimate(s.from, s.goal, grid.Four) - s.grid.Estimate(c, s.goal, grid.Four)) / grid.Straight)
}

// appendPath appends the way to a cell that was seen in the given round.
func (s *contours) appendPath(path []layout.Cell, end layout.Cell, round int) []layout.Cell {
	return s.backtrack(path, end, round, s.gained(end)+2*round, &s.goal)
}

// toward holds, for each straight direction, the cells of a tile from which that step nears the goal.
type toward struct{ east, south, west, north uint64 }

// towardOnPlane is by the goal's row and column within the tile, each from -1 to 8, plus 1.
var towardOnPlane = func() (table [10][10]toward) {
	for y := -1; y <= 8; y++ {
		for x := -1; x <= 8; x++ {
			table[y+1][x+1] = toward{layout.FirstColumns(x), layout.FirstRows(y), ^layout.FirstColumns(x + 1), ^layout.FirstRows(y + 1)}
		}
	}
	return table
}()

// towardOnTorus is for a goal at (x, y) from the tile's corner. Cells more than half way round go the other way.
func towardOnTorus(x, y int, torus *layout.Shape) toward {
	halfX, halfY := torus.Width/2, torus.Height/2
	return toward{
		east:  layout.FirstColumns(x)&^layout.FirstColumns(x-halfX) | ^layout.FirstColumns(x+halfX),
		south: layout.FirstRows(y)&^layout.FirstRows(y-halfY) | ^layout.FirstRows(y+halfY),
		west:  layout.FirstColumns(x+1+halfX)&^layout.FirstColumns(x+1) | layout.FirstColumns(x+1-halfX),
		north: layout.FirstRows(y+1+halfY)&^layout.FirstRows(y+1) | layout.FirstRows(y+1-halfY),
	}
}

// flood returns cells, and the fresh cells of the tile that they reach by steps toward the goal.
func (to *toward) flood(cells, fresh uint64) uint64 {
	eastward, westward := to.east<<1&^layout.FirstColumn&fresh, to.west>>1&^layout.LastColumn&fresh
	for {
		if to.east != 0 {
			cells = layout.SlideUp(cells, eastward, 1)
		}
		if to.west != 0 {
			cells = layout.SlideDown(cells, westward, 1)
		}
		if to.south != 0 {
			cells = layout.SlideUp(cells, to.south<<8&fresh, 8)
		}
		if to.north != 0 {
			cells = layout.SlideDown(cells, to.north>>8&fresh, 8)
		}
		if (cells<<1&eastward|cells>>1&westward)&^cells == 0 {
			return cells
		}
	}
}

// tips drops the cells that have a neighbour among cells that is nearer the goal.
func (to *toward) tips(cells uint64) uint64 {
	return cells &^ (cells>>1&^layout.LastColumn&to.east | cells<<1&^layout.FirstColumn&to.west | cells>>8&to.south | cells<<8&to.north)
}
