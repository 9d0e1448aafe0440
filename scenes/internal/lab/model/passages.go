package model

import (
	"errors"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// AddLink joins one open cell to another, one way.
func (b *Board) AddLink(from, to search.Cell, cost int) error {
	if b.Grid.Blocked(from.X, from.Y) || b.Grid.Blocked(to.X, to.Y) {
		return errors.New("a link cannot end in a wall")
	}
	if err := b.Grid.SetLink(search.Link{From: from, To: to, Cost: cost}); err != nil {
		return err
	}
	b.noteEdit()
	return nil
}

// TurnArrow makes an open cell one-way to the east, or turns its arrow clockwise, or after a whole turn takes it away.
func (b *Board) TurnArrow(c search.Cell) {
	order := []search.Sides{search.AllSides}
	for next := range b.Grid.Layout().Neighbours(c) {
		order = append(order, b.SidesToward(c, next))
	}
	if !b.Grid.Blocked(c.X, c.Y) {
		b.setExits(c, order[(slices.Index(order, b.Grid.Exits(c.X, c.Y))+1)%len(order)])
	}
}

// HasLinks reports whether the map has any.
func (l *Layout) HasLinks() bool {
	for range l.Grid.Links() {
		return true
	}
	return false
}

// HasArrows reports whether the map has any one-way cell.
func (l *Layout) HasArrows() bool {
	for range l.Grid.OneWayCells() {
		return true
	}
	return false
}

// Directed reports whether the map has links or one-way cells.
func (l *Layout) Directed() bool { return l.HasLinks() || l.HasArrows() }

func (b *Board) setExits(c search.Cell, exits search.Sides) {
	if b.Grid.Exits(c.X, c.Y) != exits {
		b.Grid.SetExits(c.X, c.Y, exits)
		b.noteEdit()
	}
}

// clearPassages takes a cell's arrow away, and the links that end on it.
func (b *Board) clearPassages(c search.Cell) {
	b.setExits(c, search.AllSides)
	for _, link := range slices.Collect(b.Grid.Links()) {
		if (link.From == c || link.To == c) && b.Grid.RemoveLink(link.From, link.To) {
			b.noteEdit()
		}
	}
}

// SidesToward returns the exits that a step to a neighbour needs: two, if it is slanted.
func (l *Layout) SidesToward(from, neighbour search.Cell) search.Sides {
	x, y := offset(l.Grid, from, neighbour)
	sign := func(v float64) int { return int(math.Round(1.5 * v / max(1, math.Abs(1.5*v)))) }
	return [...]search.Sides{search.West, 0, search.East}[sign(x)+1] | [...]search.Sides{search.North, 0, search.South}[sign(y)+1]
}

// Link returns the link that the run crosses between two cells in a row of its path or its waypoints, if it does.
func (r *Run) Link(from, to search.Cell) (search.Link, bool) {
	g, rules := r.board.Grid, r.board.Rules
	link, ok := g.Link(from, to)
	return link, ok && len(r.Path) > 0 && g.Step(from, to, rules.Moves, rules.Size).Link
}
