package search

import (
	"fmt"
	"iter"
	"math"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// MaxLinkCost is the greatest cost of a [Link].
const MaxLinkCost = grid.MaxPrice // 65,535

// Link is a way from one cell straight to another, such as a teleporter, stairs
// or a jump. It leads one way, so stairs are two links. An agent can take it if it fits on To.
type Link struct {
	From, To Cell
	// Cost is the whole price of crossing, in straight steps of cost 1: 0 to
	// [MaxLinkCost]. The cost of the cell To is not added.
	Cost int
	// Only, unless it is 0, keeps the link for the classes whose [Class.Tags] share a bit with it.
	Only uint32
	// Shut closes the link to everybody, and keeps it on the map.
	Shut bool
	// Ticks is how long the engine's agents take to cross; 0 means 1. Searches ignore it.
	Ticks int
}

// SetLink adds a link, or replaces the one with the same ends: that is how to shut,
// open or reprice it. It takes time in proportion to the number of links. After an
// error nothing has changed.
func (g *Grid) SetLink(link Link) error {
	from, fromInside := g.m.Wrap(link.From)
	to, toInside := g.m.Wrap(link.To)
	switch {
	case !fromInside || !toInside:
		return fmt.Errorf("the link from %v to %v has an end outside the grid of %d×%d cells", link.From, link.To, g.m.Width, g.m.Height)
	case from == to:
		return fmt.Errorf("the link from %v to %v ends where it starts", link.From, link.To)
	case link.Cost < 0 || link.Cost > MaxLinkCost:
		return fmt.Errorf("the link from %v to %v costs %d: want 0 to %d straight steps", link.From, link.To, link.Cost, MaxLinkCost)
	case link.Ticks < 0 || link.Ticks > math.MaxInt32:
		return fmt.Errorf("the link from %v to %v takes %d ticks: want 0 to %d", link.From, link.To, link.Ticks, math.MaxInt32)
	}
	link.From, link.To = from, to
	l, old := grid.Link(link), g.m.LinkBetween(from, to)
	if old != nil && *old == l {
		return nil
	}
	g.announce(LinkEdit, from, to, false)
	if old != nil {
		g.removeLink(*old)
	}
	g.m.Insert(l)
	for v := range g.family {
		v.tally(&l, +1)
	}
	g.announce(LinkEdit, from, to, true)
	return nil
}

// RemoveLink removes the link from one cell to another, and reports whether there was one.
func (g *Grid) RemoveLink(from, to Cell) bool {
	link, ok := g.Link(from, to)
	if ok {
		g.announce(LinkEdit, link.From, link.To, false)
		g.removeLink(grid.Link(link))
		g.announce(LinkEdit, link.From, link.To, true)
	}
	return ok
}

func (g *Grid) removeLink(l grid.Link) {
	g.m.Remove(l)
	for v := range g.family {
		v.tally(&l, -1)
	}
}

// Link returns the link from one cell to another, open or not, and whether there is one.
func (g *Grid) Link(from, to Cell) (Link, bool) {
	if l := g.m.LinkBetween(from, to); l != nil {
		return Link(*l), true
	}
	return Link{}, false
}

// Links yields every link, open or not, row by row of From. Do not add or remove one meanwhile.
func (g *Grid) Links() iter.Seq[Link] {
	links := g.m.Passages.Leaving
	return func(yield func(Link) bool) {
		for i := 0; i < len(links) && yield(Link(links[i])); {
			i++
		}
	}
}

// CanTake reports whether a link is open, and meant for the grid's [Class].
func (g *Grid) CanTake(link Link) bool { return g.m.CanTake((*grid.Link)(&link)) }

// tally counts a link in or out.
func (g *Grid) tally(l *grid.Link, change int) {
	if !g.m.CanTake(l) {
		return
	}
	g.m.CountLink(l, change)
	if g.tracksTables() {
		known := g.tables.t.Base.OpenLink(l.From, l.To)
		g.shortcuts += change * hot.OneIf(known == nil || l.Cost < known.Cost)
	}
}

func (g *Grid) countLinks() {
	g.m.ForgetLinks()
	for i := range g.m.Passages.Leaving {
		g.tally(&g.m.Passages.Leaving[i], +1)
	}
}

// LowerBound returns a cost that no path between two cells can be under, whatever
// walls and exits come or go. It allows for the grid's lowest cost and its open
// links, and takes time in proportion to the number of links.
func (g *Grid) LowerBound(from, to Cell, moves Moves) Cost {
	return Mover{g, moves, 1}.LowerBound(from, to)
}
