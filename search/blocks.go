package search

import (
	"math"
	"math/bits"
)

// blocks fills a field in which every step costs 1, on blocks of 16×16 cells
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
type blocks struct {
	layout shape   // of a grid with a cell for each block
	all    []block // by index in layout, less its margin
	active []int32 // likewise

	fronts   bitmap  // the blocks that gained cells in the last step
	finished bitmap  // those with no open cell left to gain
	touched  []int32 // those with a cell that is reached

	first, last int // the least and greatest index that has been in fronts
}

const (
	blockSide  = 16
	stageSteps = 15
)

// lanes is a block's cells: a lane of 16 bits for each column, with the top row lowest.
type lanes [4]uint64

const (
	topRow    uint64 = 0x0001_0001_0001_0001
	bottomRow        = topRow << 15
)

func (l *lanes) column(x int) uint64          { return l[x>>2&3] >> (x & 3 * 16) & 0xffff }
func (l *lanes) addColumn(x int, rows uint64) { l[x>>2&3] |= rows << (x & 3 * 16) }

func (l *lanes) flip(c Cell) { l[c.X>>2&3] ^= 1 << (c.X&3*16 + c.Y&15) }

// exceeds reports whether l has a cell that other lacks.
func (l *lanes) exceeds(other *lanes) bool {
	return l[0]&^other[0]|l[1]&^other[1]|l[2]&^other[2]|l[3]&^other[3] != 0
}

type block struct {
	open    lanes
	before  lanes    // reached when the stage began
	reached [2]lanes // [n%2] while n steps remain
	digits  [4]lanes
}

// blockLayout has a tighter pitch than newShape, as each of its cells is large.
func (s *shape) blockLayout() shape {
	across, down := (s.width+blockSide-1)>>4, (s.height+blockSide-1)>>4
	return shape{width: across, height: down, pitch: across&^7 + 8, topology: s.topology}
}

// blockCount and blockIndex are indexes and index without the margins, for a layout of blocks.
func (s *shape) blockCount() int         { return s.indexes() - 2*margin }
func (s *shape) blockIndex(x, y int) int { return (y+1)*s.pitch + x }

func (s *shape) filledLanes() []lanes {
	layout := s.blockLayout()
	all := make([]lanes, layout.blockCount())
	for top := 0; top < s.height; top += blockSide {
		for x := range s.width {
			all[layout.blockIndex(x>>4, top>>4)].addColumn(x, lowBits(min(s.height-top, blockSide)))
		}
	}
	return all
}

func (b *blocks) reserve(s *shape) {
	layout := s.blockLayout()
	if n := layout.blockCount(); len(b.all) < n {
		*b = blocks{all: make([]block, n), active: make([]int32, 0, n), touched: make([]int32, 0, n)}
		b.fronts, b.finished = make(bitmap, layout.bitmapBytes()+8), make(bitmap, layout.bitmapBytes()+8)
	}
}

// fill reports false, and leaves f spoilt, if the distances outgrow a short field.
func (b *blocks) fill(f *Field, g *Grid, sources []Cell) bool {
	b.layout, b.first, b.last = g.blockLayout(), math.MaxInt, 0
	b.seed(f, g, sources)
	distance := 0
	for f.opts.reaches(distance+1) && distance+stageSteps < lap && b.beginStage(g) {
		steps := stageSteps
		if f.opts.Limit > 0 {
			steps = min(steps, f.opts.Limit-distance)
		}
		b.spread(g, steps)
		distance += steps
		b.endStage(f, distance)
	}
	b.wipe(f)
	return distance+stageSteps < lap
}

func (b *blocks) seed(f *Field, g *Grid, sources []Cell) {
	for _, source := range sources {
		if c, ok := g.wrap(source); ok {
			i := b.layout.blockIndex(c.X>>4, c.Y>>4)
			if !b.fronts.has(margin + i) {
				b.fronts.set(margin + i)
				b.touched = append(b.touched, int32(i))
			}
			b.all[i].reached[0].addColumn(c.X, 1<<(c.Y&15))
			f.marks[g.index(c.X, c.Y)] = 1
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
func (b *blocks) beginStage(g *Grid) bool {
	l, active := &b.layout, b.active[:0]
	start, end := b.span()
	for at := start; at < end; at += 6 {
		// Bytes 1 to 6 of each word have both their neighbours in it.
		column := b.fronts.word(at-1) | b.fronts.word(at-1-l.pitch/8) | b.fronts.word(at-1+l.pitch/8)
		near := (column | column<<1 | column>>1) >> 8 &^ b.finished.word(at) & lowBits(8*min(6, end-at))
		for ; near != 0; near &= near - 1 {
			i := 8*at + bits.TrailingZeros64(near) - margin
			if block := &b.all[i]; g.lanes[i].exceeds(&block.before) {
				block.open = g.lanes[i]
				block.digits = [4]lanes{}
				active = append(active, int32(i))
			} else {
				b.finished.set(margin + i)
			}
		}
	}
	b.active = active
	clear(b.fronts[start:end])
	return len(active) > 0
}

// span returns the bytes of the bitmaps that the search has come near.
func (b *blocks) span() (start, end int) {
	l := &b.layout
	end = min(b.last+l.pitch+9, l.index(0, l.height)) / 8
	return min(max(b.first-l.pitch-1, l.index(0, 0))/8, end), end
}

// markFront notes that the front is in a block, and so may reach the blocks around it.
func (b *blocks) markFront(block int32) {
	l, i := &b.layout, margin+int(block)
	overX, overY := 0, 0
	if l.topology == Torus {
		at := l.cellAt(uint32(i))
		overX, overY = toFarEdge(at.X, l.width), toFarEdge(at.Y, l.height)*l.pitch
	}
	for _, i := range [...]int{i, i + overX, i + overY, i + overX + overY} {
		b.fronts.set(i)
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
func (b *blocks) spread(g *Grid, steps int) {
	for remaining := steps; remaining > 0; remaining-- {
		from, digit := remaining&1, bits.TrailingZeros(uint(remaining))
		dilate(b.all, b.active, b.layout.pitch, from, digit)
		if g.topology == Torus {
			b.dilateOverSeams(g, from, digit)
		}
	}
}

// dilateOverSeams adds the steps over the edges of a torus, which dilate leaves out.
func (b *blocks) dilateOverSeams(g *Grid, from, digit int) {
	lastX, lastY := g.width-1, g.height-1
	across, down := lastX>>4, (lastY>>4)*b.layout.pitch
	for _, i := range b.active {
		at := b.layout.cellAt(uint32(margin + i))
		left, right, top, bottom := at.X == 0, at.X == lastX>>4, at.Y == 0, at.Y == lastY>>4
		if !left && !right && !top && !bottom {
			continue
		}
		beyond := func(offset int) *lanes { return &b.all[int(i)+offset].reached[from] }
		var entered lanes
		if left {
			entered.addColumn(0, beyond(across).column(lastX))
		}
		if right {
			entered.addColumn(lastX, beyond(-across).column(0))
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
func (b *blocks) endStage(f *Field, distance int) {
	for _, i := range b.active {
		block := &b.all[i]
		if !block.reached[0].exceeds(&block.before) {
			continue
		}
		paint(f.marks[b.corner(f, i):], f.pitch, block, uint16(distance+2)) // one step remains at distance, whose mark is one more
		if block.before == (lanes{}) {
			b.touched = append(b.touched, i)
		}
		if block.reached[0].exceeds(&block.reached[1]) {
			b.markFront(i)
		}
		block.before = block.reached[0]
		block.reached[1] = block.reached[0]
	}
}

// corner returns the index in f of a block's first cell.
func (b *blocks) corner(f *Field, i int32) int {
	at := b.layout.cellAt(uint32(margin + i))
	return f.index(at.X*blockSide, at.Y*blockSide)
}

// wipe clears the blocks, and tells the field where it has been written.
func (b *blocks) wipe(f *Field) {
	f.writtenSide = blockSide
	for _, i := range b.touched {
		f.note(b.corner(f, i))
		block := &b.all[i]
		block.before = lanes{}
		block.reached = [2]lanes{}
	}
	b.touched = b.touched[:0]
	start, end := b.span()
	clear(b.fronts[start:end])
	clear(b.finished[start:end])
}
