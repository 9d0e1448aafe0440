package grid

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Pricing is what a game changes about the steps of a [Mover], for one search. The zero value changes nothing.
type Pricing struct {
	Diagonals Diagonals
	Rule      Rule
}

// Rule is the public search.Rule.
type Rule interface {
	Cost(from, to layout.Cell, cost int) (int, bool)
}

// Diagonals is the length of a diagonal step. It is public, so it has no exported methods.
type Diagonals uint8

// The lengths.
const (
	RootTwo Diagonals = iota
	One
	OneAndAHalf
)

// twoDiagonals is the length of a pair, as half of Straight is no whole number.
var twoDiagonals = [...]Cost{RootTwo: 2 * Diagonal, One: 2 * Straight, OneAndAHalf: 3 * Straight}

// MaxPrice is the most that a link costs, or that a rule can ask.
const MaxPrice = math.MaxUint16

// NewPricing returns the pricing for a mover, given diagonals that nobody has checked.
func (m Mover) NewPricing(diagonals Diagonals, rule Rule) Pricing {
	if m.Moves == Four || diagonals > OneAndAHalf {
		diagonals = RootTwo
	}
	return Pricing{diagonals, rule}
}

// ChangesSteps reports whether any step may differ from the mover's.
func (p *Pricing) ChangesSteps() bool { return p.Diagonals != RootTwo || p.Rule != nil }

// IsPlain reports whether the steps are those that the fast kernels know: between squares, at the map's own prices.
func (p *Pricing) IsPlain(g *Map) bool { return g.Lattice == layout.Square && !p.ChangesSteps() }

// DoubleLength returns twice the cost of a walk into a cell of cost 1.
func (p *Pricing) DoubleLength(g *Map, d Direction) Cost {
	if g.IsDiagonal(d) {
		return twoDiagonals[p.Diagonals]
	}
	return 2 * Straight
}

// Add returns the sum of two costs. Half a step is rounded down, so two halves need a unit back to make a whole.
func (p *Pricing) Add(a, b Cost) Cost {
	if p.Diagonals == OneAndAHalf && (a+b)%Straight == Straight-1 {
		return a + b + 1
	}
	return a + b
}

// LeastPrice returns the least that a rule can make of a cell's price. A* needs such a bound.
func LeastPrice(price int) int { return min(price, 1) }

// Ask returns what the rule makes of a step that a search takes from near to far, or backwards from far to near.
func (p *Pricing) Ask(near, far layout.Cell, backwards bool, price, least int) (int, bool) {
	if backwards {
		near, far = far, near
	}
	price, allowed := p.Rule.Cost(near, far, price)
	return hot.Clamp(price, least, MaxPrice), allowed
}

// Reprice returns the cost of a move that [Mover.Around] gave, and whether it is allowed.
func (p *Pricing) Reprice(g *Map, near, far layout.Cell, backwards bool, m Move) (cost Cost, allowed bool) {
	if !p.ChangesSteps() {
		return m.Cost, true
	}
	price := int(m.Cost / Straight)
	least, length := price, 2*Straight
	if m.Way != ByLink {
		price = int(m.Cost / g.Length(m.Way))
		least, length = LeastPrice(price), p.DoubleLength(g, m.Way)
	}
	if allowed = true; p.Rule != nil {
		price, allowed = p.Ask(near, far, backwards, price, least)
	}
	return Cost(price) * length >> 1, allowed
}
