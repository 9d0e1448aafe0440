package search

import "math/bits"

// Moves says which steps an agent may take. The plain numbers 4 and 8 mean
// [Four] and [Eight], and any other unnamed value means Eight.
type Moves uint8

const (
	// Four allows steps along the axes.
	Four Moves = iota
	// Eight adds diagonal steps that have both cells beside them open.
	Eight
	// EightCutCorners adds diagonal steps past one wall, but never between two.
	EightCutCorners
)

// named returns the constant that m stands for. The compiler accepts "Moves: 4",
// and whoever writes that does not want diagonals.
func (m Moves) named() Moves {
	switch m {
	case Four, 4:
		return Four
	case EightCutCorners:
		return EightCutCorners
	default:
		return Eight
	}
}

// direction is one of the eight steps. Diagonal 4+d lies between the straight directions d and d+1.
type direction uint8

const (
	east direction = iota
	south
	west
	north
	southEast
	southWest
	northWest
	northEast
	nowhere // how a source was reached
	byLink
)

var steps = [...]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, nowhere: {}}

func (d direction) diagonal() bool      { return d >= southEast }
func (d direction) opposite() direction { return d ^ 2 }

// length returns the cost of a step into a cell of cost 1.
func (d direction) length() Cost {
	if d.diagonal() {
		return Diagonal
	}
	return Straight
}

// from returns the cell n steps from c, unwrapped.
func (d direction) from(c Cell, n int) Cell { return Cell{c.X + n*steps[d].X, c.Y + n*steps[d].Y} }

// directions is a set, with bit d for direction d.
type directions uint8

func (s directions) has(d direction) bool { return s>>d&1 != 0 }
func (s directions) first() direction     { return direction(bits.TrailingZeros8(uint8(s))) }
func (s directions) rest() directions     { return s & (s - 1) }

// mask is all ones if the set has d, and else 0.
func (s directions) mask(d direction) int64 { return int64(int8(s<<(7-d)) >> 7) }

// offsets returns what a step adds to an index, for four directions from the first.
func (s *shape) offsets(first direction) (offsets [4]uint32) {
	for k, step := range steps[first : first+4] {
		offsets[k] = uint32(step.X + step.Y*s.pitch)
	}
	return offsets
}

// allowed returns the directions that an agent may take as far as corners are
// concerned, given the neighbouring cells on which it fits.
func (m Moves) allowed(fits directions) directions {
	const straight = 0b1111
	oneSide := fits & straight
	otherSide := (oneSide>>1 | oneSide<<3) & straight
	switch m {
	case Four:
		return straight
	case EightCutCorners:
		return straight | (oneSide|otherSide)<<4
	default:
		return straight | (oneSide&otherSide)<<4
	}
}

// fitsAround returns the neighbours of c on which an agent fits. With Four it may leave out diagonals.
func (g *Grid) fitsAround(c Cell, size int, moves Moves) directions {
	if size == 1 && !g.onSeam(c) {
		return aroundCentre[g.rows.square(uint(g.index(c.X, c.Y)), uint(g.pitch))]
	}
	if left, top := c.X-1-(size-1)/2, c.Y-1-(size-1)/2; size <= windowCells-2 && g.contains(left, top) && g.contains(left+size+1, top+size+1) {
		square, across := uint(511), lowBits(size)
		for row := range size + 2 { // it lies under the agents on rows row-size+1 to row of the square
			run := g.rows.window(g.index(left, top+row))
			fit := oneIf(run&across == across) | oneIf(run>>1&across == across)<<1 | oneIf(run>>2&across == across)<<2
			square &^= uint(7&^fit*0o111) & uint(lowBits(3*min(row+1, 3))&^lowBits(3*max(row+1-size, 0)))
		}
		return aroundCentre[square]
	}
	var fits directions
	for d := east; d < nowhere && (moves != Four || !d.diagonal()); d++ {
		n := d.from(c, 1)
		fits |= directions(oneIf(g.Fits(n.X, n.Y, size))) << d
	}
	return fits
}

// exits returns the steps that an agent can take from c.
func (g *Grid) exits(c Cell, size int, moves Moves) directions {
	fits := g.fitsAround(c, size, moves)
	return fits & moves.allowed(fits)
}

// aroundCentre turns a square of 3×3 bits, row by row, into the directions of its set bits from its centre.
var aroundCentre = func() (table [512]directions) {
	for square := range table {
		for d, step := range steps[:nowhere] {
			table[square] |= directions(square>>(4+step.X+3*step.Y)&1) << d
		}
	}
	return table
}()

// exitsFrom is by Moves and then like aroundCentre: the steps that an agent can take.
var exitsFrom = func() (table [EightCutCorners + 1][512]directions) {
	for moves := range table {
		for square, fits := range aroundCentre {
			table[moves][square] = fits & Moves(moves).allowed(fits)
		}
	}
	return table
}()
