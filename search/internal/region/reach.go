package region

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Reach says whether there is a way between two cells. Within a part there always is. Between
// parts it searches the few steps that no label shows: links, and those beside one-way cells.
type Reach struct {
	mover    grid.Mover
	labels   Labels
	labelled bool

	arcs   []arc // in order
	listed bool  // they are as the map is
	// The parts that the latest start leads to, as a list and by slot.
	reached   []int32
	isReached []bool
}

// arc leads from the slot in its high half to that in its low.
type arc uint64

// Reset has the map labelled afresh at the next question.
func (r *Reach) Reset(m grid.Mover) { r.mover, r.labelled, r.listed = m, false, false }

// Edited follows a change to a cell, or to a link that ends there.
func (r *Reach) Edited(at cell) {
	if r.listed = false; r.labelled {
		r.labels.Edited(at)
	}
}

// Connects reports whether the mover fits on two cells, and can get from the first to the second.
func (r *Reach) Connects(from, to cell) bool {
	if !r.labelled {
		r.labels.Reset(r.mover, false)
		r.labelled = true
	}
	start, end := r.labels.At(from), r.labels.At(to)
	if start == 0 || end == 0 || start == end {
		return start != 0 && end != 0
	}
	if !r.listed {
		r.listArcs()
		r.spread(start)
	} else if r.reached[0] != start {
		r.spread(start)
	}
	return r.isReached[end]
}

func (r *Reach) listArcs() {
	g := r.mover.Grid
	r.arcs, r.listed = r.arcs[:0], true
	for link := range g.EachOpenLink {
		r.addArc(link.From, link.To)
	}
	// A neighbour's steps count too, as its diagonal may pass between two one-way cells.
	for c := range g.EachOneWay {
		for y := c.Y - 1; y <= c.Y+1; y++ {
			for x := c.X - 1; x <= c.X+1; x++ {
				if near, _ := g.Wrap(cell{x, y}); r.labels.At(near) != 0 {
					for ways := r.mover.Walks(near, false); ways != 0; ways = ways.Rest() {
						r.addArc(near, grid.Neighbour(g.Lattice, near, ways.First()))
					}
				}
			}
		}
	}
	slices.Sort(r.arcs)
	r.arcs = slices.Compact(r.arcs)
}

func (r *Reach) addArc(from, to cell) {
	if a, b := r.labels.At(from), r.labels.At(to); a != 0 && b != 0 && a != b {
		r.arcs = append(r.arcs, arc(a)<<32|arc(b))
	}
}

// spread finds the parts that one leads to.
func (r *Reach) spread(start int32) {
	for _, slot := range r.reached {
		r.isReached[slot] = false
	}
	for len(r.isReached) < len(r.labels.parts.all) {
		r.isReached = append(r.isReached, false)
	}
	r.reached, r.isReached[start] = append(r.reached[:0], start), true
	for n := 0; n < len(r.reached); n++ {
		from := arc(r.reached[n])
		for i, _ := slices.BinarySearch(r.arcs, from<<32); i < len(r.arcs) && r.arcs[i]>>32 == from; i++ {
			if to := int32(r.arcs[i]); !r.isReached[to] {
				r.reached, r.isReached[to] = append(r.reached, to), true
			}
		}
	}
}
