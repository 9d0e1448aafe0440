package search

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
)

// MaxLinkCost is the greatest cost of a [Link].
const MaxLinkCost = math.MaxUint16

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

func (l *Link) price() Cost { return Cost(l.Cost) * Straight }

// ends returns the end at which a search meets the link, and the other.
func (l *Link) ends(backwards bool) (near, far Cell) {
	if backwards {
		return l.To, l.From
	}
	return l.From, l.To
}

func compareCells(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// list returns the links in the order of their near ends, and the mark that those have.
func (p *passages) list(backwards bool) (*[]Link, uint8) {
	if backwards {
		return &p.arriving, linkArrives
	}
	return &p.leaving, linkLeaves
}

// find returns where in its list the link between two cells is, or would be.
func (p *passages) find(near, far Cell, backwards bool) (int, bool) {
	list, _ := p.list(backwards)
	return slices.BinarySearchFunc(*list, [2]Cell{near, far}, func(l Link, wanted [2]Cell) int {
		near, far := l.ends(backwards)
		return cmp.Or(compareCells(near, wanted[0]), compareCells(far, wanted[1]))
	})
}

// at returns the links whose near end is c, open or not, and where in their list they begin.
func (p *passages) at(c Cell, backwards bool) ([]Link, int) {
	list, _ := p.list(backwards)
	first, _ := p.find(c, Cell{}, backwards)
	end, _ := p.find(c, Cell{0, MaxSide}, backwards)
	return (*list)[first:end], first
}

// linksAt is at, but quick where there are none.
func (g *Grid) linksAt(c Cell, backwards bool) ([]Link, int) {
	if _, mark := g.passages.list(backwards); g.openLinks == 0 || g.passages.marks[g.index(c.X, c.Y)]&mark == 0 {
		return nil, 0
	}
	return g.passages.at(c, backwards)
}

// SetLink adds a link, or replaces the one with the same ends: that is how to shut,
// open or reprice it. It takes time in proportion to the number of links. After an
// error nothing has changed.
func (g *Grid) SetLink(link Link) error {
	from, fromInside := g.wrap(link.From)
	to, toInside := g.wrap(link.To)
	switch {
	case !fromInside || !toInside:
		return fmt.Errorf("the link from %v to %v has an end outside the grid of %d×%d cells", link.From, link.To, g.width, g.height)
	case from == to:
		return fmt.Errorf("the link from %v to %v ends where it starts", link.From, link.To)
	case link.Cost < 0 || link.Cost > MaxLinkCost:
		return fmt.Errorf("the link from %v to %v costs %d: want 0 to %d straight steps", link.From, link.To, link.Cost, MaxLinkCost)
	case link.Ticks < 0 || link.Ticks > math.MaxInt32:
		return fmt.Errorf("the link from %v to %v takes %d ticks: want 0 to %d", link.From, link.To, link.Ticks, math.MaxInt32)
	}
	link.From, link.To = from, to
	if old, ok := g.Link(from, to); ok && old == link {
		return nil
	}
	g.announce(LinkEdit, from, to, false)
	defer g.announce(LinkEdit, from, to, true)
	if old, ok := g.Link(from, to); ok {
		g.removeLink(old)
	}
	for _, backwards := range [...]bool{false, true} {
		list, mark := g.passages.list(backwards)
		near, far := link.ends(backwards)
		at, _ := g.passages.find(near, far, backwards)
		*list = slices.Insert(*list, at, link)
		*g.mark(near) |= mark
	}
	for v := range g.family {
		v.tally(&link, +1)
	}
	return nil
}

// RemoveLink removes the link from one cell to another, and reports whether there was one.
func (g *Grid) RemoveLink(from, to Cell) bool {
	link, ok := g.Link(from, to)
	if ok {
		g.announce(LinkEdit, link.From, link.To, false)
		g.removeLink(link)
		g.announce(LinkEdit, link.From, link.To, true)
	}
	return ok
}

func (g *Grid) removeLink(link Link) {
	for _, backwards := range [...]bool{false, true} {
		list, mark := g.passages.list(backwards)
		near, far := link.ends(backwards)
		at, _ := g.passages.find(near, far, backwards)
		*list = slices.Delete(*list, at, at+1)
		if others, _ := g.passages.at(near, backwards); len(others) == 0 {
			*g.mark(near) &^= mark
		}
	}
	for v := range g.family {
		v.tally(&link, -1)
	}
}

// Link returns the link from one cell to another, open or not, and whether there is one.
func (g *Grid) Link(from, to Cell) (Link, bool) {
	if len(g.passages.leaving) == 0 {
		return Link{}, false
	}
	from, fromInside := g.wrap(from)
	to, toInside := g.wrap(to)
	if at, ok := g.passages.find(from, to, false); ok && fromInside && toInside {
		return g.passages.leaving[at], true
	}
	return Link{}, false
}

// Links yields every link, open or not, row by row of From. Do not add or remove one meanwhile.
func (g *Grid) Links() iter.Seq[Link] { return slices.Values(g.passages.leaving) }

// CanTake reports whether a link is open, and meant for the grid's [Class].
func (g *Grid) CanTake(link Link) bool { return g.canTake(&link) }

func (g *Grid) canTake(l *Link) bool { return !l.Shut && (l.Only == 0 || l.Only&g.class.tags != 0) }

// openLink returns the link from one cell to another if the class can take it.
func (g *Grid) openLink(from, to Cell) (Link, bool) {
	if g.openLinks == 0 {
		return Link{}, false
	}
	link, ok := g.Link(from, to)
	return link, ok && g.canTake(&link)
}

// crossable is a link that the agent of a query can take.
type crossable struct {
	*Link
	rest Cost // the least that the way from its mouth to the goal by it can cost; see guide
	cone bool // the guide has dealt with it
}

func (g *Grid) appendCrossable(links []crossable, size int) []crossable {
	for i := range g.passages.leaving {
		if l := &g.passages.leaving[i]; g.canTake(l) && g.Fits(l.From.X, l.From.Y, size) && g.Fits(l.To.X, l.To.Y, size) {
			links = append(links, crossable{Link: l})
		}
	}
	return links
}

// tally counts a link in or out.
func (g *Grid) tally(l *Link, change int) {
	if !g.canTake(l) {
		return
	}
	g.openLinks += change
	if g.tracksTables() {
		known, ok := g.tables.base.openLink(l.From, l.To)
		g.shortcuts += change * oneIf(!ok || l.Cost < known.Cost)
	}
}

func (g *Grid) countLinks() {
	g.openLinks = 0
	for i := range g.passages.leaving {
		g.tally(&g.passages.leaving[i], +1)
	}
}

// LowerBound returns a cost that no path between two cells can be under, whatever
// walls and exits come or go. It allows for the grid's lowest cost and its open
// links, and takes time in proportion to the number of links.
func (g *Grid) LowerBound(from, to Cell, moves Moves) Cost {
	from, _ = g.wrap(from)
	to, _ = g.wrap(to)
	moves = moves.named()
	walk := func(a, b Cell) Cost { return Cost(g.lowest) * g.estimate(a, b, moves) }
	// A path with links walks to a first one, and takes a last one and walks from that.
	direct := walk(from, to)
	toFirst, fromLast := direct, direct
	for i := range g.passages.leaving {
		if l := &g.passages.leaving[i]; g.canTake(l) {
			toFirst, fromLast = min(toFirst, walk(from, l.From)), min(fromLast, l.price()+walk(l.To, to))
		}
	}
	return min(direct, toFirst+fromLast)
}
