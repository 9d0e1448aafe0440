package field

import (
	"math"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Blocks fills a field in which every step costs 1, on blocks of 16×16 cells
// that fit one vector register. It works in stages of up to 15 steps:
//
//  1. List the blocks that the front can reach in this stage.
//  2. For each step, dilate: add the open neighbours of their reached cells.
//  3. Paint the distances of the cells that they gained into the field.
//
// During a stage the distances are bits too, a block for each binary digit. They
// count down the steps that remain in Gray code, where one digit changes a step,
// so a step flips the reached cells in just one digit. A cell reached later has
// missed the earlier flips, and that records when it joined:
//
//	steps remaining   4    3    2    1
//	digit flipped     100  001  010  001
//	joined at 3       -    001  011  010    which is 3 in Gray code
//	joined at 2       -    -    010  011    which is 2
type Blocks struct {
	layout layout.Shape // of a grid with a cell for each block
	all    []block      // by index in layout, less its margin
	active []int32      // likewise

	fronts   layout.Bitmap // the blocks that gained cells in the last step
	finished layout.Bitmap // those with no open cell left to gain
	touched  []int32       // those with a cell that is reached

	fenced []layout.Cell // the cells of the active blocks that have a fence

	first, last int // the least and greatest index that has been in fronts
}

// StageSteps is the most steps that four binary digits count.
const StageSteps = 15

const (
	topRow    uint64 = 0x0001_0001_0001_0001
	bottomRow        = topRow << 15
)

type block struct {
	open    layout.Lanes
	before  layout.Lanes    // reached when the stage began
	reached [2]layout.Lanes // [n%2] while n steps remain
	digits  [4]layout.Lanes
}

// Reserve makes room for a grid.
func (b *Blocks) Reserve(s *layout.Shape) {
	outline := s.BlockLayout()
	if n := outline.BlockCount(); len(b.all) < n {
		*b = Blocks{all: make([]block, n), active: make([]int32, 0, n), touched: make([]int32, 0, n), fenced: make([]layout.Cell, 0, FewFences)}
		b.fronts, b.finished = make(layout.Bitmap, outline.BitmapBytes()+8), make(layout.Bitmap, outline.BitmapBytes()+8)
	}
}

// Fill reports false, and leaves f spoilt, if the distances outgrow a short field.
func (b *Blocks) Fill(f *Distances, g *grid.Map, sources []layout.Cell) bool {
	b.layout, b.first, b.last = g.BlockLayout(), math.MaxInt, 0
	b.seed(f, g, sources)
	distance := 0
	for f.Opts.Reaches(distance+1) && distance+StageSteps < Lap && b.beginStage(g) {
		steps := StageSteps
		if f.Opts.Limit > 0 {
			steps = min(steps, f.Opts.Limit-distance)
		}
		b.listFenced(g)
		b.spread(g, steps)
		distance += steps
		b.endStage(f, distance)
	}
	b.wipe(f)
	return distance+StageSteps < Lap
}

func (b *Blocks) seed(f *Distances, g *grid.Map, sources []layout.Cell) {
	for _, source := range sources {
		if c, ok := g.Wrap(source); ok {
			i := b.layout.BlockIndex(c.X>>4, c.Y>>4)
			if !b.fronts.Has(layout.Margin + i) {
				b.fronts.Set(layout.Margin + i)
				b.touched = append(b.touched, int32(i))
			}
			b.all[i].reached[0].AddColumn(c.X, 1<<(c.Y&15))
			f.Marks[g.Index(c.X, c.Y)] = 1
		}
	}
	for _, i := range b.touched {
		b.markFront(i)
		block := &b.all[i]
		block.before = block.reached[0]
		block.reached[1] = block.reached[0]
	}
}

// beginStage makes active the unfinished blocks at or next to a front, and reports whether there are any.
func (b *Blocks) beginStage(g *grid.Map) bool {
	l, active := &b.layout, b.active[:0]
	start, end := b.span()
	for at := start; at < end; at += 6 {
		// Bytes 1 to 6 of each word have both their neighbours in it.
		column := b.fronts.Word(at-1) | b.fronts.Word(at-1-l.Pitch/8) | b.fronts.Word(at-1+l.Pitch/8)
		near := (column | column<<1 | column>>1) >> 8 &^ b.finished.Word(at) & hot.LowBits(8*min(6, end-at))
		for ; near != 0; near &= near - 1 {
			i := 8*at + bits.TrailingZeros64(near) - layout.Margin
			if block := &b.all[i]; g.Lanes[i].Exceeds(&block.before) {
				block.open = g.Lanes[i]
				block.digits = [4]layout.Lanes{}
				active = append(active, int32(i))
			} else {
				b.finished.Set(layout.Margin + i)
			}
		}
	}
	b.active = active
	clear(b.fronts[start:end])
	return len(active) > 0
}

// span returns the bytes of the bitmaps that the search has come near.
func (b *Blocks) span() (start, end int) {
	l := &b.layout
	end = min(b.last+l.Pitch+9, l.Index(0, l.Height)) / 8
	return min(max(b.first-l.Pitch-1, l.Index(0, 0))/8, end), end
}

// markFront notes that the front is in a block, and so may reach the blocks around it.
func (b *Blocks) markFront(block int32) {
	l, i := &b.layout, layout.Margin+int(block)
	overX, overY := 0, 0
	if l.Topology == layout.Torus {
		at := l.CellAt(uint32(i))
		overX, overY = toFarEdge(at.X, l.Width), toFarEdge(at.Y, l.Height)*l.Pitch
	}
	for _, i := range [...]int{i, i + overX, i + overY, i + overX + overY} {
		b.fronts.Set(i)
		b.first, b.last = min(b.first, i), max(b.last, i)
		if overX|overY == 0 {
			break
		}
	}
}

// toFarEdge returns the offset to the far edge of a torus, for a block from which a
// stage can get there, and else 0. The last block may be narrow, so the one before counts too.
func toFarEdge(at, count int) int {
	switch {
	case at == 0:
		return count - 1
	case at >= count-2:
		return -at
	}
	return 0
}

// spread takes the steps of one stage.
func (b *Blocks) spread(g *grid.Map, steps int) {
	for remaining := steps; remaining > 0; remaining-- {
		from, digit := remaining&1, bits.TrailingZeros(uint(remaining))
		dilate(b.all, b.active, b.layout.Pitch, from, digit)
		if g.Topology == layout.Torus {
			b.dilateOverSeams(g, from, digit)
		}
		b.undoFencedSteps(g, from, digit)
	}
}

// dilateOverSeams adds the steps over the edges of a torus, which dilate leaves out.
func (b *Blocks) dilateOverSeams(g *grid.Map, from, digit int) {
	lastX, lastY := g.Width-1, g.Height-1
	across, down := lastX>>4, (lastY>>4)*b.layout.Pitch
	for _, i := range b.active {
		at := b.layout.CellAt(uint32(layout.Margin + i))
		left, right, top, bottom := at.X == 0, at.X == lastX>>4, at.Y == 0, at.Y == lastY>>4
		if !left && !right && !top && !bottom {
			continue
		}
		beyond := func(offset int) *layout.Lanes { return &b.all[int(i)+offset].reached[from] }
		var entered layout.Lanes
		if left {
			entered.AddColumn(0, beyond(across).Column(lastX))
		}
		if right {
			entered.AddColumn(lastX, beyond(-across).Column(0))
		}
		for k, block := 0, &b.all[i]; k < len(entered); k++ {
			if top {
				entered[k] |= (beyond(down)[k] >> (lastY & 15)) & topRow
			}
			if bottom {
				entered[k] |= (beyond(-down)[k] & topRow) << (lastY & 15)
			}
			gained := entered[k] & block.open[k] &^ block.reached[from^1][k]
			block.reached[from^1][k] |= gained
			block.digits[digit][k] ^= gained
		}
	}
}

// endStage paints what the active blocks gained, up to a distance, and finds the new fronts.
func (b *Blocks) endStage(f *Distances, distance int) {
	for _, i := range b.active {
		block := &b.all[i]
		if !block.reached[0].Exceeds(&block.before) {
			continue
		}
		paint(f.Marks[b.corner(f, i):], f.Pitch, block, uint16(distance+2)) // one step remains at distance, whose mark is one more
		if block.before == (layout.Lanes{}) {
			b.touched = append(b.touched, i)
		}
		if block.reached[0].Exceeds(&block.reached[1]) {
			b.markFront(i)
		}
		block.before = block.reached[0]
		block.reached[1] = block.reached[0]
	}
}

// corner returns the index in f of a block's first cell.
func (b *Blocks) corner(f *Distances, i int32) int {
	at := b.layout.CellAt(uint32(layout.Margin + i))
	return f.Index(at.X*layout.BlockSide, at.Y*layout.BlockSide)
}

// wipe clears the blocks, and tells the field where it has been written.
func (b *Blocks) wipe(f *Distances) {
	f.writtenSide = layout.BlockSide
	for _, i := range b.touched {
		f.note(b.corner(f, i))
		block := &b.all[i]
		block.before = layout.Lanes{}
		block.reached = [2]layout.Lanes{}
	}
	b.touched = b.touched[:0]
	start, end := b.span()
	clear(b.fronts[start:end])
	clear(b.finished[start:end])
}
