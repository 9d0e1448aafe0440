package search

import "math/bits"

// dense fills a field whose front is everywhere at once, as with many sources.
// Each step dilates the bitmap of reached cells over the whole map.
//
// Distances are counted in bitmaps too, one for each binary digit. The count is
// in Gray code, where one digit changes a step, so a step flips the reached cells
// in just one bitmap. A cell reached later has missed the earlier flips, and that
// records when it joined.
type dense struct {
	reached [2]bitmap // now, and a step ago
	digits  [denseDigits]bitmap
}

const denseDigits = 6

func (d *dense) reserve(s *shape) {
	n := s.bitmapBytes()
	if len(d.reached[0]) >= n {
		return
	}
	for i := range d.reached {
		d.reached[i] = make(bitmap, n)
	}
	for i := range d.digits {
		d.digits[i] = make(bitmap, n)
	}
}

// pays reports whether dilating the whole map is faster than queueing a front of so many cells.
func (d *dense) pays(front int, s *shape) bool {
	cellsInTheTimeOfOne := 256
	if useVectors() && s.topology != Torus {
		cellsInTheTimeOfOne = 1024
	}
	return front > s.area()/cellsInTheTimeOfOne
}

// fill writes the whole of f, up to the distance at which the front grows thin.
// It returns that distance, and leaves the front in rest to carry on from.
func (d *dense) fill(f *Field, g *Grid, sources []Cell, rest *sweep) (distance int) {
	n := g.bitmapBytes()
	now, before := d.reached[0][:n], d.reached[1][:n]
	clear(now)
	clear(before)
	clear(d.digits[0][:n])
	for _, source := range sources {
		if c, ok := g.wrap(source); ok {
			now.set(g.index(c.X, c.Y))
		}
	}
	rows := g.rowSpan()
	mark, growing := uint(1), len(sources)
	for ; mark < 1<<denseDigits-1 && f.opts.reaches(int(mark)) && d.pays(growing, &g.shape); mark++ {
		digit := d.digits[bits.TrailingZeros(mark+1)][:n]
		if mark&(mark+1) == 0 { // its first flip
			clear(digit)
		}
		now, before = before, now
		growing = dilate(now, before, g.rows, digit, rows, g.pitch/8)
		if g.topology == Torus {
			dilateOverSeams(now, before, g)
		}
	}

	// A cell that joined at mark m was flipped from Gray(m) to Gray(mark). Digit i
	// of a Gray code stands for bits 0 to i of the number, so these layers xor to m.
	layers := [denseDigits + 1]layer{{now, uint8(mark)}}
	used := bits.Len(mark)
	for i := range used {
		layers[i+1] = layer{d.digits[i], 2<<i - 1}
	}
	f.written = f.written[:cap(f.written)]
	paint(f.marks, layers[:used+1], rows)

	rest.front = rest.queue[:0]
	if f.opts.reaches(int(mark)) {
		rest.resume(g, now, before)
	}
	return int(mark) - 1
}

// dilateOverSeams adds the steps over the edges of a torus, which dilate leaves out.
func dilateOverSeams(next, reached bitmap, g *Grid) {
	for y := range g.height {
		first, last := g.index(0, y), g.index(g.width-1, y)
		next[first>>3] |= reached[last>>3] >> (last & 7) & g.rows[first>>3] & 1
		next[last>>3] |= reached[first>>3] & 1 << (last & 7) & g.rows[last>>3]
	}
	top, bottom := g.index(0, 0)/8, g.index(0, g.height-1)/8
	for i := range g.pitch / 8 {
		next[top+i] |= reached[bottom+i] & g.rows[top+i]
		next[bottom+i] |= reached[top+i] & g.rows[bottom+i]
	}
}

// resume takes over from a dense fill, whose bitmaps it spoils.
func (s *sweep) resume(g *Grid, now, before bitmap) {
	rows := g.rowSpan()
	for at := rows.start; at < rows.end; at += 8 {
		reached := now.word(at)
		for front := reached &^ before.word(at); front != 0; front &= front - 1 {
			s.front = append(s.front, uint32(8*at+bits.TrailingZeros64(front)))
		}
		now.putWord(at, g.rows.word(at)&^reached)
	}
	if len(s.front) > 0 {
		now.unpack(s.fresh)
	}
}
