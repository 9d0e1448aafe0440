package grid

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Moves says which steps an agent may take. It is public, so it has no exported methods.
type Moves uint8

// Each allows more steps than the last.
const (
	Four Moves = iota
	Eight
	EightCutCorners
)

// Named returns the constant that m stands for. The compiler accepts "Moves: 4",
// and whoever writes that does not want diagonals.
func Named(m Moves) Moves {
	switch m {
	case Four, 4:
		return Four
	case EightCutCorners:
		return EightCutCorners
	default:
		return Eight
	}
}

// Direction is one of the eight steps. Diagonal 4+d lies between the straight directions d and d+1.
type Direction uint8

// The directions, and two other ways to have reached a cell.
const (
	East Direction = iota
	South
	West
	North
	SouthEast
	SouthWest
	NorthWest
	NorthEast
	Nowhere // how a source was reached
	ByLink
)

// Steps is what each direction adds to a cell.
var Steps = [...]layout.Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, Nowhere: {}}

// Diagonal reports whether a step changes both X and Y.
func (d Direction) Diagonal() bool { return d >= SouthEast }

// Opposite returns the direction that undoes d.
func (d Direction) Opposite() Direction { return d ^ 2 }

// Length returns the cost of a step into a square of cost 1.
func (d Direction) Length() Cost {
	if d.Diagonal() {
		return Diagonal
	}
	return Straight
}

// IsDiagonal reports whether a step crosses a corner, which on hexes none does.
func (g *Map) IsDiagonal(d Direction) bool { return d.Diagonal() && g.Lattice == layout.Square }

// Length returns the cost of a step into a cell of cost 1.
func (g *Map) Length(d Direction) Cost {
	if g.IsDiagonal(d) {
		return Diagonal
	}
	return Straight
}

// From returns the square n steps from c, unwrapped.
func (d Direction) From(c layout.Cell, n int) layout.Cell {
	return layout.Cell{c.X + n*Steps[d].X, c.Y + n*Steps[d].Y}
}

// Directions is a set, with bit d for direction d.
type Directions uint8

// Has reports whether d is in the set.
func (s Directions) Has(d Direction) bool { return s>>d&1 != 0 }

// First returns the lowest direction in the set.
func (s Directions) First() Direction { return Direction(bits.TrailingZeros8(uint8(s))) }

// Rest returns the set without its first.
func (s Directions) Rest() Directions { return s & (s - 1) }

// Mask is all ones if the set has d, and else 0.
func (s Directions) Mask(d Direction) int64 { return int64(int8(s<<(7-d)) >> 7) }

// Offsets returns what a step adds to an index, for four directions from the first.
func (g *Map) Offsets(first Direction) (offsets [4]uint32) {
	for k, step := range Steps[first : first+4] {
		offsets[k] = uint32(step.X + step.Y*g.Pitch)
	}
	return offsets
}

// allowed returns the directions that an agent may take as far as corners are
// concerned, given the neighbouring cells on which it fits.
func (m Moves) allowed(fits Directions) Directions {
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

// fitsAround returns the neighbours of c on which an agent fits, fences aside. With Four it may leave out diagonals.
func (g *Map) fitsAround(c layout.Cell, size int, moves Moves) Directions {
	if g.Lattice != layout.Square {
		return g.fitsAroundHex(c, size)
	}
	if size == 1 && !g.OnSeam(c) {
		return AroundCentre[g.Rows.Square(uint(g.Index(c.X, c.Y)), uint(g.Pitch))]
	}
	if left, top := c.X-1-(size-1)/2, c.Y-1-(size-1)/2; size <= layout.WindowCells-2 && g.Contains(left, top) && g.Contains(left+size+1, top+size+1) {
		square, across := uint(511), hot.LowBits(size)
		for row := range size + 2 { // it lies under the agents on rows row-size+1 to row of the square
			run := g.Rows.Window(g.Index(left, top+row))
			fit := hot.OneIf(run&across == across) | hot.OneIf(run>>1&across == across)<<1 | hot.OneIf(run>>2&across == across)<<2
			square &^= uint(7&^fit*0o111) & uint(hot.LowBits(3*min(row+1, 3))&^hot.LowBits(3*max(row+1-size, 0)))
		}
		return AroundCentre[square]
	}
	var fits Directions
	for d := East; d < Nowhere && (moves != Four || !d.Diagonal()); d++ {
		n := d.From(c, 1)
		fits |= Directions(hot.OneIf(g.FitsWalls(n.X, n.Y, size))) << d
	}
	return fits
}

// Exits returns the steps that an agent can take from c, if there are no fences or one-way cells.
func (g *Map) Exits(c layout.Cell, size int, moves Moves) Directions {
	fits := g.fitsAround(c, size, moves)
	return fits & g.allowed(moves, fits)
}

// allowed is that of the moves, but hexes have no corners to pass.
func (g *Map) allowed(moves Moves, fits Directions) Directions {
	if g.Lattice != layout.Square {
		return Sides[g.Lattice]
	}
	return moves.allowed(fits)
}

// AroundCentre turns a square of 3×3 bits, row by row, into the directions of its set bits from its centre.
var AroundCentre = aroundCentre(&Steps, 0xff)

func aroundCentre(steps *[len(Steps)]layout.Cell, among Directions) (table [512]Directions) {
	for square := range table {
		for d, step := range steps[:Nowhere] {
			table[square] |= Directions(square>>(4+step.X+3*step.Y)&1) << d & among
		}
	}
	return table
}

// ExitsFrom is by Moves and then like AroundCentre: the steps that an agent can take.
var ExitsFrom = func() (table [EightCutCorners + 1][512]Directions) {
	for moves := range table {
		for square, fits := range AroundCentre {
			table[moves][square] = fits & Moves(moves).allowed(fits)
		}
	}
	return table
}()

// Estimate is search.Grid.Estimate for cells that are already wrapped.
func (g *Map) Estimate(from, to layout.Cell, moves Moves) Cost {
	return g.EstimateWith(from, to, moves, RootTwo)
}

// EstimateWith is Estimate for any length of diagonal. It rounds half a step up and a path rounds it
// down, so that their sum is never a unit short of a path that is as cheap.
func (g *Map) EstimateWith(from, to layout.Cell, moves Moves, diagonals Diagonals) Cost {
	if l := g.Lattice; l != layout.Square { // with no call, which would slow squares
		from, to = l.Doubled(from), l.Doubled(to)
		apart := layout.Cell{hot.Abs(from.X - to.X), hot.Abs(from.Y - to.Y)}
		if period := g.Period(); g.Topology == layout.Torus {
			apart = layout.Cell{min(apart.X, period.X-apart.X), min(apart.Y, period.Y-apart.Y)}
		}
		return Cost(layout.HexLength(apart)) * Straight
	}
	dx, dy := hot.Abs(from.X-to.X), hot.Abs(from.Y-to.Y)
	if g.Topology == layout.Torus {
		dx, dy = min(dx, g.Width-dx), min(dy, g.Height-dy)
	}
	if moves == Four {
		return Cost(dx+dy) * Straight
	}
	if diagonals == RootTwo {
		return Cost(max(dx, dy))*Straight + Cost(min(dx, dy))*(Diagonal-Straight)
	}
	return Cost(hot.Abs(dx-dy))*Straight + (Cost(min(dx, dy))*twoDiagonals[diagonals]+1)>>1
}

// directionsBetween returns the directions in which one wrapped cell is next to another.
// Only round a narrow torus is there more than one.
func (g *Map) directionsBetween(from, to layout.Cell) (ways Directions) {
	if !g.OnSeam(from) && g.Lattice == layout.Square {
		if x, y := uint(to.X-from.X+1), uint(to.Y-from.Y+1); x < 3 && y < 3 {
			return AroundCentre[1<<(x+3*y)]
		}
		return 0
	}
	for d := East; d < Nowhere; d++ {
		next, _ := g.Wrap(Neighbour(g.Lattice, from, d))
		ways |= Directions(hot.OneIf(next == to)) << d
	}
	return ways & g.allowed(Eight, 0xff)
}
