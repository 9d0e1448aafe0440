package wave

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// board is the memory of a search that works on whole tiles: a [Wave] or a
// [contours]. It copies a tile from the grid only when the search comes next to
// it, and wipes only the tiles it entered, so its cost follows the work.
type board struct {
	grid   *grid.Map
	size   int // of the agent, or ThroughWalls
	pitch  int
	fences grid.FenceTiles // nil if there are none to heed

	tiles   []tile
	entered []int32 // the tiles with a cell that is seen
	waiting []int32 // the tiles with a cell that is pending
}

// ThroughWalls is the size of an agent that fits on every cell of the grid.
const ThroughWalls = -1

type tile struct {
	fresh     uint64    // the agent fits and the search has not been; valid beside an entered tile
	seen      uint64    // the search has been
	pending   uint64    // the search is about to go
	phase     [3]uint64 // seen, split by round of the search modulo 3; see backtrack
	left, top int32     // valid whenever fresh is
	flooded   int       // one more than the last round in which contours flooded it
}

func (t *tile) corner() layout.Cell { return layout.Cell{int(t.left), int(t.top)} }

// patch is some cells of one tile.
type patch struct {
	tile  int
	cells uint64
}

func (b *board) reserve(s *layout.Shape) {
	n := s.TileCount()
	if len(b.tiles) < n {
		b.tiles, b.entered, b.waiting = make([]tile, n), make([]int32, 0, n), make([]int32, 0, n)
	}
}

func (b *board) start(g *grid.Map, size int) {
	b.grid, b.size, b.pitch, b.fences = g, size, g.TilePitch(), g.HeededTiles()
}

// Wipe leaves no cell seen or pending.
func (b *board) Wipe() {
	if b.grid == nil {
		return
	}
	for _, i := range b.entered {
		b.tiles[i] = tile{}
	}
	for _, i := range b.waiting {
		b.tiles[i].pending = 0
	}
	b.grid, b.fences, b.entered, b.waiting = nil, nil, b.entered[:0], b.waiting[:0]
}

// seed makes a cell pending, whether or not the agent fits there.
func (b *board) seed(c layout.Cell) {
	i := b.grid.TileIndex(c)
	if b.tiles[i].pending == 0 {
		b.load(i, c.X&^7, c.Y&^7)
	}
	b.postpone(patch{i, layout.TileBit(c)})
}

// postpone makes some cells pending, and lists their tile if it is not yet waiting.
func (b *board) postpone(p patch) {
	t := &b.tiles[p.tile]
	if t.pending == 0 && p.cells != 0 {
		b.waiting = append(b.waiting, int32(p.tile))
	}
	t.pending |= p.cells
}

// offer is postpone for the cells that are fresh, without the branches that a
// ragged front would keep mispredicting. It writes to waiting[n], and returns the new n.
func offer(tiles []tile, i int, cells uint64, waiting []int32, n int) int {
	t := &tiles[i]
	before := t.pending
	cells &= t.fresh
	t.pending = before | cells
	waiting[n] = int32(i)
	return n + hot.OneIf(before < uint64(hot.OneIf(cells != 0))) // there were none, and now there are some
}

// enter prepares a tile for its first seen cell, by loading the tiles that the search may step into next.
func (b *board) enter(i int) {
	b.entered = append(b.entered, int32(i))
	g, t := b.grid, &b.tiles[i]
	if b.size == 1 {
		b.tiles[i+1].reset(g.Tiles[i+1], t.left+8, t.top)
		b.tiles[i-1].reset(g.Tiles[i-1], t.left-8, t.top)
		b.tiles[i+b.pitch].reset(g.Tiles[i+b.pitch], t.left, t.top+8)
		b.tiles[i-b.pitch].reset(g.Tiles[i-b.pitch], t.left, t.top-8)
	} else {
		for _, step := range grid.Steps[:4] {
			b.load(i+step.X+step.Y*b.pitch, int(t.left)+8*step.X, int(t.top)+8*step.Y)
		}
	}
	if b.onSeam(t) {
		b.loadOverSeams(t.corner())
	}
}

func (b *board) loadOverSeams(corner layout.Cell) {
	g, x, y := b.grid, corner.X, corner.Y
	for _, beyond := range [...]layout.Cell{{min(x+8, g.Width), y}, {x - 1, y}, {x, min(y+8, g.Height)}, {x, y - 1}} {
		if !g.Contains(beyond.X, beyond.Y) {
			c, _ := g.Wrap(beyond)
			b.load(g.TileIndex(c), c.X&^7, c.Y&^7)
		}
	}
}

// load works out a tile's fresh cells, unless it has been entered and they are known.
func (b *board) load(i, left, top int) {
	t := &b.tiles[i]
	switch {
	case t.seen != 0:
	case b.size == 1:
		t.reset(b.grid.Tiles[i], int32(left), int32(top))
	case b.size == ThroughWalls:
		t.reset(b.grid.InsideTile(left, top), int32(left), int32(top))
	default:
		t.reset(b.grid.FittingTile(left, top, b.size), int32(left), int32(top))
	}
}

func (t *tile) reset(fits uint64, left, top int32) { t.fresh, t.left, t.top = fits&^t.seen, left, top }

// see marks cells as reached in a round whose number modulo 3 is phase.
func (t *tile) see(cells uint64, phase int) {
	t.fresh &^= cells
	t.seen |= cells
	t.phase[phase] |= cells
}

func (b *board) HasSeen(c layout.Cell) bool {
	return b.tiles[b.grid.TileIndex(c)].seen&layout.TileBit(c) != 0
}

// unfenced returns, for each straight direction, the cells of a patch that have no fence on that side.
func (b *board) unfenced(p patch) [4]uint64 {
	if b.fences == nil {
		return [4]uint64{p.cells, p.cells, p.cells, p.cells}
	}
	f := &b.fences[p.tile]
	return [4]uint64{p.cells &^ f[0], p.cells &^ f[1], p.cells &^ f[2], p.cells &^ f[3]}
}

// stepped returns the cells of a tile that are one step from others, given those that step in each direction.
func stepped(cells *[4]uint64) uint64 {
	return cells[grid.East]<<1&^layout.FirstColumn | cells[grid.West]>>1&^layout.LastColumn | cells[grid.South]<<8 | cells[grid.North]>>8
}

// overSeam returns the fresh cells that p reaches by one step over the edge of a torus.
func (b *board) overSeam(p patch, d grid.Direction) patch {
	g, corner := b.grid, b.tiles[p.tile].corner()
	lastX, lastY := g.Width-1, g.Height-1
	across, down := lastX>>3, (lastY>>3)*b.pitch // from the first tiles to the last
	column, row := lastX&7, 8*(lastY&7)          // the shifts to the last cells in those
	switch {
	case d == grid.East && corner.X == lastX&^7:
		p = patch{p.tile - across, (p.cells >> column) & layout.FirstColumn}
	case d == grid.West && corner.X == 0:
		p = patch{p.tile + across, (p.cells & layout.FirstColumn) << column}
	case d == grid.South && corner.Y == lastY&^7:
		p = patch{p.tile - down, (p.cells >> row) & layout.FirstRow}
	case d == grid.North && corner.Y == 0:
		p = patch{p.tile + down, (p.cells & layout.FirstRow) << row}
	default:
		return patch{}
	}
	p.cells &= b.tiles[p.tile].fresh
	return p
}

// onSeam reports whether a step from a tile can wrap round a torus.
func (b *board) onSeam(t *tile) bool {
	g := b.grid
	return g.Topology == layout.Torus && (t.left == 0 || t.top == 0 || int(t.left)+8 >= g.Width || int(t.top)+8 >= g.Height)
}

// show reports the cells of p to a watcher.
func (b *board) show(p patch, visit func(layout.Cell)) {
	for corner := b.tiles[p.tile].corner(); p.cells != 0; p.cells &= p.cells - 1 {
		visit(layout.FirstCell(corner, p.cells))
	}
}
