package crowd

import (
	"math"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// lookRange is how far a follower looks for a straight way out.
const lookRange = 32

// escapeHint returns the hint of a bad cell, which keeps a follower from the sides that it may not cross.
// It is false if the way out needs a search or a fresh field, and that must wait for a later tick.
func (fs *Flows) escapeHint(f *flow, c search.Cell) (hint, bool) {
	h := hint{steps: farAway, way: noHeading}
	for way, side := range sidesByWay {
		h.walls |= side * sides(store.Bit(!f.CanWalk(c, way)))
	}
	next, shared := fs.stepBack(f, c)
	// A zone is often far off, so with no work left for a search a look would mostly be wasted.
	if !shared && (fs.local.Allows() || !f.onlyOutOfZone(c)) {
		h.way = f.straightOut(c)
	}
	if !shared && h.way == noHeading {
		if !fs.local.Allows() {
			f.back.wanted = true
			return h, false
		}
		next = fs.firstStepOut(f, c)
	}
	if _, linked := f.Link(c, next); linked {
		h.way = byLink
	} else if next != c {
		h.way = fs.headingTo(f.Grid, c, next)
	}
	// Jostled into a one-way cell beside its way, it could be sent round again and again.
	for way, next := range geom.Around(c) {
		if f.directed && heading(2*way) != h.way && f.Grid.Exits(next.X, next.Y) != search.AllSides {
			h.walls |= sidesByWay[way]
		}
	}
	return h, !shared || f.back.edition == f.edition
}

// straightOut returns the shortest straight way from a bad cell to one that leads on, if there
// is one nearby. Obstacles move between refreshes and can cover thousands of followers, so this comes before any search.
func (f *flow) straightOut(c search.Cell) heading {
	best, nearest, stopped := noHeading, math.MaxInt, 0
	for reach := 0; reach < lookRange && best == noHeading && stopped != 0b1111; reach++ {
		for side := range 4 {
			from := search.Cell{X: c.X + reach*headings[2*side].X, Y: c.Y + reach*headings[2*side].Y}
			if to := geom.Around(from)[side]; stopped>>side&1 != 0 || !f.CanWalk(from, side) {
				stopped |= 1 << side
			} else if f.Fits(to) {
				stopped |= 1 << side
				if distance := f.field.Distance(to.X, to.Y); f.leadsOn(to) && distance < nearest {
					best, nearest = heading(2*side), distance
				}
			}
		}
	}
	return best
}

// firstStepOut returns the next cell on the best way off a bad cell, or that cell if there is none.
func (fs *Flows) firstStepOut(f *flow, c search.Cell) search.Cell {
	exit, ok := fs.bestExit(f, c, func(search.Cell) bool { return false })
	if !ok {
		return c
	}
	return fs.workers.Main().Finder.FirstStepTo(exit)
}

// bestExit prefers a way off a bad cell that leads to the goal, and of those one whose end is not taken.
func (fs *Flows) bestExit(f *flow, c search.Cell, taken func(search.Cell) bool) (step.Exit, bool) {
	const lastResort = 1 << 30 * search.Straight
	finder := &fs.workers.Main().Finder
	exits := finder.Exits(f.Model, c, func(exit search.Cell) search.Cost {
		return lastResort * search.Cost(2*store.Bit(f.cutsOff(exit))+store.Bit(taken(exit)))
	})
	if fs.spend(&fs.local, finder.Work()); len(exits) == 0 {
		return step.Exit{}, false
	}
	return exits[0], true
}
