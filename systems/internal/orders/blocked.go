package orders

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// moveRange is how far a blocked spot may move.
const moveRange = 16

// mayMove reports whether a navigator's spot may move. One alone insists on its last.
func (os *Orders) mayMove(o *Order) bool {
	stop := o.stop()
	return stop.Goal.Kind == components.CellGoal && (!stop.Alone || !o.isLast()) && os.occ.Has(stop.Goal.Cell)
}

// moveOffWall is moveOver for a navigator that has no route yet. It heeds no bodies, as those of its group may still be on the grid.
func (os *Orders) moveOffWall(o *Order, data *components.NavigatorData) {
	at := ecs.Get(os.world, components.Position, o.Entity)
	if at == nil || !os.mayMove(o) {
		return
	}
	m, spot := os.routes.ModelFor(data, ecs.Get(os.world, components.Body, o.Entity)), o.stop().Goal.Cell
	if !m.Ground.Fits(spot.X, spot.Y, m.Size) {
		here, _ := os.occ.StandingIn(*at, m.Size)
		os.moveTo(o, m, here, func(search.Cell) bool { return true })
	}
}

// moveOver puts a spot that has been built over or taken on a free cell nearby.
func (os *Orders) moveOver(o *Order, n *nav.Navigator) {
	m, spot := os.routes.Model(n), o.stop().Goal.Cell
	if !os.mayMove(o) || m.Fits(spot) {
		return
	}
	here, _ := os.occ.StandingIn(n.Position(), m.Size)
	if !n.MakesWay() && os.occ.Apart(here, spot) <= m.Size && m.Ground.Fits(spot.X, spot.Y, m.Size) {
		return // what is in the way may be its own body
	}
	os.moveTo(o, m, here, func(search.Cell) bool { return true })
}

// moveToEdge moves the spot of a member with a horizon once the others have settled all round it, as it asks nobody to make way.
func (os *Orders) moveToEdge(o *Order, n *nav.Navigator) {
	const pocketCells = 64
	if !n.Timed() || n.LeadsAnywhere() || os.routes.Current(o.Entity) == nil {
		return
	}
	m, w := os.routes.Model(n), os.worker
	here, _ := os.occ.StandingIn(n.Position(), m.Size)
	outside := func(from search.Cell) bool {
		sources, seen := [1]search.Cell{from}, 0
		flood := m.Gather(&w.Workspace, w.Path, sources[:], func(c search.Cell) bool {
			seen++
			return c == here || seen == pocketCells
		})
		w.Path = flood.Path
		os.routes.Charge(flood.Work)
		return flood.Status == search.Found
	}
	if spot := o.stop().Goal.Cell; os.occ.Has(spot) && m.Fits(spot) && !outside(spot) {
		os.moveTo(o, m, here, func(c search.Cell) bool { return m.Ground.LineOfFire(c, spot) && outside(c) })
		ecs.Get(os.world, components.Navigator, o.Entity).Goal.Cell = o.stop().Goal.Cell
	}
}

// moveTo puts a spot on the best free cell near the one that was dealt, if any suits.
func (os *Orders) moveTo(o *Order, m step.Model, here search.Cell, suits func(search.Cell) bool) {
	stop := o.stop()
	var best [4]int
	for reach, found := 2, false; reach <= moveRange && !found; reach *= 2 {
		for c := range os.occ.Cells(geom.Square(stop.Dealt, 2*reach+1)) {
			if !m.Fits(c) {
				continue
			}
			// In order: no wall between it and the group's place, nobody else's, near the spot, and on the navigator's side.
			rank := [4]int{int(store.Bit(!m.Ground.LineOfFire(c, stop.Place))), 0, os.distanceSquared(c, stop.Dealt), os.distanceSquared(c, here)}
			better := func() bool { return !found || slices.Compare(rank[:], best[:]) < 0 }
			if !better() || !suits(c) {
				continue
			}
			if o.isLast() && os.isAnothers(stop, c, m.Size) {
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
