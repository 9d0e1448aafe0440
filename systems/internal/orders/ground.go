package orders

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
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

// A scout is a member whose ground says where the chokes are for another.
type scout struct {
	donburi.Entity
	step.Model
}

// appointScouts has each member go by the chokes of a narrower one, if there is one on the same ground. A gap between
// woods that only tanks cannot enter is no reason for the army to gather elsewhere.
func appointScouts(members []Member, place search.Cell) {
	narrowest := &members[0]
	rank := func(m *Member) [3]int {
		g := m.model.Ground
		return [3]int{int(store.Bit(g.Blocked(place.X, place.Y) || g.OpenCells() == g.Width()*g.Height())), m.size, g.OpenCells()}
	}
	for i := range members {
		if a, b := rank(&members[i]), rank(narrowest); slices.Compare(a[:], b[:]) < 0 {
			narrowest = &members[i]
		}
	}
	for i := range members {
		m := &members[i]
		if m.scout = (scout{m.Entity, m.model}); m.size > narrowest.size && rank(narrowest)[0] == 0 {
			m.scout = scout{narrowest.Entity, narrowest.model}
		}
	}
}

// chokeRange is how far from a place in a choke open ground is looked for. With none so near, the place is in a corridor.
const chokeRange = 4

// gather visits the cells that a member fits on, nearest a place first, until visit has had enough.
// It starts on the nearest ground that the member may enter, so that members of all sizes take one side of a wall.
func (os *Orders) gather(m *Member, place search.Cell, outsideChokes bool, visit func(search.Cell) bool) {
	w, ground := os.worker, m.model.Ground
	place, _ = os.occ.NearestCell(w, os.occ.Walls(m.Data.Ignores), place, func(c search.Cell) bool { return !ground.Blocked(c.X, c.Y) })
	var sources [1]search.Cell
	var found bool
	if sources[0], found = os.occ.NearestCell(w, ground, place, func(c search.Cell) bool { return m.model.Fits(c) && (!outsideChokes || !m.scout.InChoke(c)) }); !found {
		sources[0], _ = os.occ.NearestCell(w, os.occ.Walls(m.Data.Ignores), place, m.model.Fits)
	}
	seen := 0
	flood := m.model.Gather(&w.Workspace, w.Path, sources[:], func(c search.Cell) bool {
		seen++
		return visit(c)
	})
	w.Path = flood.Path
	os.routes.Charge(flood.Work + 16*seen)
}

// outOfChoke moves a place that lies in a choke, or in a wall beside one, to the nearest open ground, or of two as near to the one farther from a cell.
func (os *Orders) outOfChoke(m *Member, place, from search.Cell) search.Cell {
	point := *m
	point.size, point.model.Size, point.model.Grid = 1, 1, m.scout.Ground
	point.model.Layers = m.scout.Layers
	best, first := place, true
	os.gather(&point, place, false, func(c search.Cell) bool {
		if first && !m.scout.InChoke(c) || os.occ.Apart(c, place) > chokeRange {
			return true
		}
		first = false
		if !m.scout.InChoke(c) {
			if nearer := os.distanceSquared(best, place) - os.distanceSquared(c, place); best == place || nearer > 0 || nearer == 0 && os.distanceSquared(c, from) > os.distanceSquared(best, from) {
				best = c
			}
		}
		return false
	})
	return best
}

// survey ranks the cells round a place, until so many are on its side, or there seem to be no more.
// With no margin to leave round chokes, it does not look for them.
func (os *Orders) survey(m *Member, place search.Cell, count, margin int) {
	g, onItsSide := &os.dealing.ground, 0
	heedChokes := margin > 0 && (m.scout.Ground.Blocked(place.X, place.Y) || !m.scout.InChoke(place))
	clear(g.ranks)
	g.cells = g.cells[:0]
	os.gather(m, place, heedChokes && !m.scout.Ground.Blocked(place.X, place.Y), func(c search.Cell) bool {
		r := inSight
		if len(g.cells) == 0 {
			heedChokes = heedChokes && !m.scout.InChoke(c)
		} else if heedChokes && m.scout.InChoke(c) {
			r = choke
		} else if heedChokes && !g.bordersItsSide(m.model, c) {
			r = beyond
		} else if !m.model.Ground.LineOfFire(g.cells[0], c) {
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
		for near := range os.occ.Cells(geom.StandsCovering(c, m.size).Grown(margin)) {
			if r := g.ranks[near]; r != 0 && r < mouth {
				g.ranks[near] = mouth
			}
		}
	}
}

func (g *ground) bordersItsSide(m step.Model, c search.Cell) bool {
	for _, next := range geom.Around(c) {
		if wrapped, _ := m.Cell(next.X, next.Y); (g.ranks[wrapped] == inSight || g.ranks[wrapped] == hidden) && !m.Parted(c, next) {
			return true
		}
	}
	return false
}

// Disc is the cells within Radius of Centre.
type Disc struct {
	Centre search.Cell
	Radius uint8
}

// discFor returns the disc round the start of the latest survey that holds so many of the cells in sight. Among
// obstacles that could be far too wide, so it is at most half a disc of that many, beyond a margin.
func (os *Orders) discFor(count, margin int) (d Disc) {
	g := &os.dealing.ground
	var distances []int
	for _, c := range g.cells {
		if d.Centre = g.cells[0]; g.ranks[c] == inSight {
			distances = append(distances, os.distanceSquared(c, d.Centre))
		}
	}
	slices.Sort(distances)
	for r := 1; len(distances) > 0 && r <= math.MaxUint8 && (r-1)*(r-1) < distances[min(count, len(distances)-1)] && 3*(r-margin)*max(r-margin, 0) <= 2*count; r++ {
		d.Radius = uint8(r)
	}
	return d
}

// withoutBodies takes the members off the grids while something is done. Those that are new, or hold their ground, are on them.
func (os *Orders) withoutBodies(members []Member, do func()) {
	for i := range members {
		if b := os.occ.Find(members[i].Entity); b != nil && b.Mobility == occupancy.Resting && b.ParkedFor == 0 {
			defer os.occ.SetStance(b, b.Stance, 0)
			os.occ.SetStance(b, occupancy.EnRoute, 0)
		}
	}
	do()
}
