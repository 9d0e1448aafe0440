package grid

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Link is a way from one cell straight to another. The public search.Link explains its fields.
type Link struct {
	From, To layout.Cell
	Cost     int
	Only     uint32
	Shut     bool
	Ticks    int
}

// linkCounts counts the links that a class can take.
type linkCounts struct {
	OpenLinks int
	byRate    [256]int32 // by their cost for each straight step that they span, with no wrap
}

// CountLink counts one in or out.
func (n *linkCounts) CountLink(l *Link, change int) {
	n.OpenLinks += change
	n.byRate[min(l.Cost/(hot.Abs(l.To.X-l.From.X)+hot.Abs(l.To.Y-l.From.Y)), len(n.byRate)-1)] += int32(change)
}

// ForgetLinks counts them all out.
func (n *linkCounts) ForgetLinks() { *n = linkCounts{} }

// MayOutrun reports whether any could cost less than a walk over open ground of some price.
func (n *linkCounts) MayOutrun(price uint8) bool {
	return slices.ContainsFunc(n.byRate[:price], func(count int32) bool { return count > 0 })
}

// Price returns the cost of crossing.
func (l *Link) Price() Cost { return Cost(l.Cost) * Straight }

// Ends returns the end at which a search meets the link, and the other.
func (l *Link) Ends(backwards bool) (near, far layout.Cell) {
	if backwards {
		return l.To, l.From
	}
	return l.From, l.To
}

func compareCells(a, b layout.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// list returns the links in the order of their near ends, and the mark that those have.
func (p *Passages) list(backwards bool) (*[]Link, uint8) {
	if backwards {
		return &p.arriving, LinkArrives
	}
	return &p.Leaving, linkLeaves
}

// find returns where in its list the link between two cells is, or would be.
func (p *Passages) find(near, far layout.Cell, backwards bool) (int, bool) {
	list, _ := p.list(backwards)
	return slices.BinarySearchFunc(*list, [2]layout.Cell{near, far}, func(l Link, wanted [2]layout.Cell) int {
		near, far := l.Ends(backwards)
		return cmp.Or(compareCells(near, wanted[0]), compareCells(far, wanted[1]))
	})
}

// at returns the links whose near end is c, open or not, and where in their list they begin.
func (p *Passages) at(c layout.Cell, backwards bool) ([]Link, int) {
	list, _ := p.list(backwards)
	first, _ := p.find(c, layout.Cell{}, backwards)
	end, _ := p.find(c, layout.Cell{0, layout.MaxSide}, backwards)
	return (*list)[first:end], first
}

// LinksAt is at, but quick where there are none.
func (g *Map) LinksAt(c layout.Cell, backwards bool) ([]Link, int) {
	if _, mark := g.Passages.list(backwards); g.OpenLinks == 0 || g.Passages.Marks[g.Index(c.X, c.Y)]&mark == 0 {
		return nil, 0
	}
	return g.Passages.at(c, backwards)
}

// Insert adds a link. There must be none with the same ends.
func (g *Map) Insert(l Link) {
	for _, backwards := range [...]bool{false, true} {
		list, mark := g.Passages.list(backwards)
		near, far := l.Ends(backwards)
		at, _ := g.Passages.find(near, far, backwards)
		*list = slices.Insert(*list, at, l)
		*g.mark(near) |= mark
	}
}

// Remove undoes Insert.
func (g *Map) Remove(l Link) {
	for _, backwards := range [...]bool{false, true} {
		list, mark := g.Passages.list(backwards)
		near, far := l.Ends(backwards)
		at, _ := g.Passages.find(near, far, backwards)
		*list = slices.Delete(*list, at, at+1)
		if others, _ := g.Passages.at(near, backwards); len(others) == 0 {
			*g.mark(near) &^= mark
		}
	}
}

// LinkBetween returns the link from one cell to another, open or not, or else nil. It lasts until the next edit.
func (g *Map) LinkBetween(from, to layout.Cell) *Link {
	if len(g.Passages.Leaving) == 0 {
		return nil
	}
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	if at, ok := g.Passages.find(from, to, false); ok && fromInside && toInside {
		return &g.Passages.Leaving[at]
	}
	return nil
}

// LinkOf returns the link that a step crosses, given its Place.
func (g *Map) LinkOf(place int, backwards bool) *Link {
	list, _ := g.Passages.list(backwards)
	return &(*list)[place]
}

// CanTake reports whether a link is open, and meant for the class.
func (g *Map) CanTake(l *Link) bool { return !l.Shut && (l.Only == 0 || l.Only&g.Class.Tags != 0) }

// OpenLink is LinkBetween for the links that the class can take.
func (g *Map) OpenLink(from, to layout.Cell) *Link {
	if l := g.LinkBetween(from, to); l != nil && g.CanTake(l) {
		return l
	}
	return nil
}

// EachOpenLink yields the links that the class can take, row by row of From.
func (g *Map) EachOpenLink(yield func(*Link) bool) {
	for i := range g.Passages.Leaving {
		if l := &g.Passages.Leaving[i]; g.CanTake(l) && !yield(l) {
			return
		}
	}
}
