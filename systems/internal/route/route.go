// Package route is a list of cells, a mover's progress along it, and the one way to repair it
// without a full search. It knows nothing of the engine but the model of a step.
//
// A route's cells lie at the far end of a block of a pool. So its start can be replaced while
// the rest stays where it is, and a repair costs only as much as it changes:
//
//	. . . . a b c d e f g h        a detour x y z from c to e
//	            ^ At               . . . c x y z e f g h
package route

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

type packed = geom.Packed

// Pool holds the cells of all routes.
type Pool = store.Pool[packed]

// Progress is the lasting part of a route. The zero value is no route.
type Progress struct {
	Block store.Span
	// These are indexes in the block: where the route began, the cell that the mover is in, the
	// one whose waypoint it is heading for, and the end of its way out of bad cells.
	Start, At, Next, FirstFree int32
	// Remaining is the cost from At, or from FirstFree if that is later.
	Remaining search.Cost
	// Via, unless it is 0, is the steps from the end to a cell that no repair may cut out.
	Via int32
}

// Planned reports whether there is a route. With no way to go, it is the start alone.
func (p *Progress) Planned() bool { return p.Block.Len() > 0 }

// Last returns the index of the last cell.
func (p *Progress) Last() int32 { return p.Block.Len() - 1 }

// HasStepsLeft reports whether the mover has cells still to enter.
func (p *Progress) HasStepsLeft() bool { return p.At < p.Last() }

// Escaping reports whether the mover is on its way out of bad cells.
func (p *Progress) Escaping() bool { return p.At < p.FirstFree }

// Origin returns the index that Remaining is counted from.
func (p *Progress) Origin() int32 { return max(p.At, p.FirstFree) }

// pastVia is how far beyond a route's Via a repair may aim. That leaves a choice of lanes, but not of doors.
const pastVia = 4

// RepairLimit returns the index of the farthest cell that a repair may aim for.
func (p *Progress) RepairLimit() int32 {
	if via := p.Last() - p.Via; p.At < via {
		return min(via+pastVia, p.Last())
	}
	return p.Last()
}

// Valid reports whether progress from a file has its start in its block.
func (p *Progress) Valid() bool {
	return 0 <= p.Start && p.Start <= max(p.Last(), 0) && p.FirstFree >= 0
}

// Drop frees the cells.
func (p *Progress) Drop(pool *Pool) {
	pool.Give(p.Block)
	*p = Progress{Remaining: p.Remaining}
}

// Set makes some cells the route. The mover is in the first, and so many steps lead out of bad ones.
func (p *Progress) Set(pool *Pool, cells []packed, escape int32) {
	p.Drop(pool)
	if len(cells) > 0 {
		p.Block = pool.Take(blockFor(len(cells)))
		p.lay(pool, cells, p.Last(), escape)
	}
}

func blockFor(cells int) int { return 1 << bits.Len(uint(max(cells, 8)-1)) }

// lay writes cells so that the last has an index, and starts the mover on the first.
func (p *Progress) lay(pool *Pool, cells []packed, last, escape int32) {
	p.Start = last + 1 - int32(len(cells))
	copy(pool.Of(p.Block)[p.Start:], cells)
	p.At, p.Next = p.Start, p.Start
	if p.FirstFree <= last {
		p.FirstFree = p.Start + escape
	}
}

// Route is a route at hand, on the map as it is. It is good until any route of its pool is set or spliced.
type Route struct {
	*Progress
	Cells []packed // the whole block
	Model step.Model
}

// On returns the route at hand.
func (p *Progress) On(pool *Pool, m step.Model) Route { return Route{p, pool.Of(p.Block), m} }

// Cell returns the cell with an index.
func (r Route) Cell(i int32) search.Cell { return r.Cells[i].Cell() }

// Open reports whether the step onto cell i can be taken now. A wait in one cell needs only that cell.
func (r Route) Open(i int32) bool {
	from, to := r.Cell(i-1), r.Cell(i)
	switch {
	case i < r.FirstFree:
		return r.Model.CanEscape(from, to)
	case i == r.FirstFree:
		return r.Model.Fits(to) && r.Model.CanEscape(from, to)
	case from == to:
		return r.Model.Fits(to)
	}
	return r.Model.Step(from, to).Open
}

// StretchOpen reports whether the steps onto cells first to last are open, as far as they lie ahead.
func (r Route) StretchOpen(first, last int32) bool {
	for i := max(first, r.At+1); i <= min(last, r.Last()); i++ {
		if !r.Open(i) {
			return false
		}
	}
	return true
}

// StepCost returns today's cost of the step onto cell i, be it open or not.
func (r Route) StepCost(i int32) search.Cost {
	from, to := r.Cell(i-1), r.Cell(i)
	if from == to {
		return 0
	}
	return r.Model.Price(from, to)
}

// CostTo adds up the steps from the origin to cell last, at today's costs.
func (r Route) CostTo(last int32) (cost search.Cost) {
	for i := r.Origin() + 1; i <= last; i++ {
		cost += r.StepCost(i)
	}
	return cost
}

// FreeFrom returns the index of the first free cell from index i on, or else that of the last.
func (r Route) FreeFrom(i int32) int32 {
	for i < r.Last() && !r.Model.Fits(r.Cell(i)) {
		i++
	}
	return i
}

// CanCut reports whether the straight line to cell i is clear, and no dearer than the route, which must be on foot that far.
func (r Route) CanCut(i int32) bool {
	cost, ok := r.Model.Grid.Line(r.Cell(r.At), r.Cell(i), r.Model.Size)
	for j := r.At + 1; ok && j <= i; j++ {
		_, linked := r.Model.Link(r.Cell(j-1), r.Cell(j))
		cost, ok = cost-r.StepCost(j), !linked
	}
	return ok && r.Cells[i] != r.Cells[r.At] && cost <= search.Cost(i-r.At) // each step's cost is rounded
}

// AdvanceTo moves progress on to cell i.
func (r Route) AdvanceTo(i int32) {
	r.Remaining = max(0, r.Remaining-r.CostTo(i))
	r.At = max(r.At, i)
	r.Next = max(r.Next, r.At)
}

// Track moves progress on to a cell that the mover has been put in, and reports whether the route leads there.
func (r Route) Track(here search.Cell) bool {
	for i := r.At + 1; i <= r.Last(); i++ {
		from, to := r.Cell(i-1), r.Cell(i)
		if to == here {
			r.AdvanceTo(i)
			return true
		}
		// A diagonal step passes by the corners of the two cells beside it.
		if (here == search.Cell{X: from.X, Y: to.Y} || here == search.Cell{X: to.X, Y: from.Y}) && r.Model.Apart(from, to) == 1 {
			r.AdvanceTo(i - 1)
			return true
		}
	}
	return false
}

// ShortenEscape ends the way out at its first free cell, as an obstacle may have moved off it, and reports whether that is sooner.
func (r Route) ShortenEscape() bool {
	for i := r.At; i < r.FirstFree; i++ {
		if r.Model.Fits(r.Cell(i)) {
			last := r.FirstFree
			r.FirstFree = i
			r.Remaining += r.CostTo(last)
			return true
		}
	}
	return false
}
