package orders

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// moveRange is how far a blocked spot may move.
const moveRange = 16

// moveOver puts a spot that has been built over or taken on a free cell nearby. One alone insists on its last.
func (os *Orders) moveOver(o *Order, n *nav.Navigator) {
	stop, m := o.stop(), os.routes.Model(n)
	spot := stop.Goal.Cell
	if stop.Goal.Kind != components.CellGoal || stop.Alone && o.isLast() || !os.occ.Has(spot) || m.Fits(spot) {
		return
	}
	here, _ := os.occ.StandingIn(n.Position(), m.Size)
	if !n.MakesWay() && os.occ.Apart(here, spot) <= m.Size && m.Ground.Fits(spot.X, spot.Y, m.Size) {
		return // what is in the way may be its own body
	}
	var best [4]int
	for reach, found := 2, false; reach <= moveRange && !found; reach *= 2 {
		for c := range os.occ.Cells(geom.Square(stop.Dealt, 2*reach+1)) {
			if !m.Fits(c) {
				continue
			}
			// In order: in sight of the group's place, nobody else's, near the spot, and on the navigator's side.
			rank := [4]int{int(store.Bit(!m.Ground.LineOfSight(c, stop.Place))), 0, os.distanceSquared(c, stop.Dealt), os.distanceSquared(c, here)}
			better := func() bool { return !found || slices.Compare(rank[:], best[:]) < 0 }
			if better() && o.isLast() && os.isAnothers(stop, c, m.Size) {
				rank[1] = 1
			}
			if better() {
				stop.Goal.Cell, best, found = c, rank, true
			}
		}
	}
}

// isAnothers reports whether another member of a stop's group is bound for the square of a cell.
func (os *Orders) isAnothers(stop *Stop, c search.Cell, size int) bool {
	for i := range os.all {
		if other := os.all[i].stop(); other != stop && other.sameGroup(stop) && os.occ.Apart(other.Goal.Cell, c) < size {
			return true
		}
	}
	return false
}
