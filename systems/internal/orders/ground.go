package orders

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// A rank says how good a cell is to gather on. Spots are dealt in this order.
type rank uint8

const (
	inSight rank = iota + 1 // of the place, and on its side of every choke
	hidden                  // on its side
	beyond                  // a choke lies between
	mouth                   // beside a choke
	choke
)

// ground is the cells round a place that one kind of member could stand on.
type ground struct {
	cells []search.Cell // nearest first
	ranks map[search.Cell]rank
}

// chokeRange is how far from a place in a choke open ground is looked for. With none so near, the place is in a corridor.
const chokeRange = 4

// gather visits the cells that a member fits on, nearest a place first, until visit has had enough.
func (os *Orders) gather(m *Member, place search.Cell, visit func(search.Cell) bool) {
	w := os.worker
	start, _ := os.occ.NearestSpot(w, os.occ.Walls(m.Data.Ignores), geom.Waypoint(place, m.size), m.size, m.model.Fits)
	var sources [1]search.Cell
	sources[0], _ = os.occ.StandingIn(start, m.size)
	seen := 0
	flood := m.model.Gather(&w.Workspace, w.Path, sources[:], func(c search.Cell) bool {
		seen++
		return visit(c)
	})
	w.Path = flood.Path
	os.routes.Charge(flood.Work + 16*seen)
}

// outOfChoke moves a place that lies in a choke to the nearest open ground, or of two as near to the one farther from a cell.
func (os *Orders) outOfChoke(m *Member, place, from search.Cell) search.Cell {
	if !m.model.Ground.Fits(place.X, place.Y, 1) || !m.model.InChoke(place) {
		return place
	}
	point := *m
	point.size, point.model.Size = 1, 1
	best := place
	os.gather(&point, place, func(c search.Cell) bool {
		if os.occ.Apart(c, place) > chokeRange {
			return true
		}
		if !m.model.InChoke(c) {
			if nearer := os.distanceSquared(best, place) - os.distanceSquared(c, place); best == place || nearer > 0 || nearer == 0 && os.distanceSquared(c, from) > os.distanceSquared(best, from) {
				best = c
			}
		}
		return false
	})
	return best
}

// survey ranks the cells round a place, until so many are on its side, or there seem to be no more.
func (os *Orders) survey(m *Member, place search.Cell, count int, heedChokes bool) {
	g, onItsSide := &os.dealing.ground, 0
	clear(g.ranks)
	g.cells = g.cells[:0]
	os.gather(m, place, func(c search.Cell) bool {
		r := inSight
		if len(g.cells) == 0 {
			heedChokes = heedChokes && !m.model.InChoke(c)
		} else if heedChokes && m.model.InChoke(c) {
			r = choke
		} else if heedChokes && !g.bordersItsSide(os.occ.Space, c) {
			r = beyond
		} else if !m.model.Ground.LineOfSight(g.cells[0], c) {
			r = hidden
		}
		if g.cells, g.ranks[c] = append(g.cells, c), r; r <= hidden {
			onItsSide++
		}
		return onItsSide == count || len(g.cells) == 4*count
	})
	for _, c := range g.cells {
		if g.ranks[c] != choke {
			continue
		}
		for near := range os.occ.Cells(geom.StandsCovering(c, m.size).Grown(1)) {
			if r := g.ranks[near]; r != 0 && r < mouth {
				g.ranks[near] = mouth
			}
		}
	}
}

func (g *ground) bordersItsSide(s geom.Space, c search.Cell) bool {
	for _, next := range geom.Around(c) {
		if next, _ = s.Cell(next.X, next.Y); g.ranks[next] == inSight || g.ranks[next] == hidden {
			return true
		}
	}
	return false
}
