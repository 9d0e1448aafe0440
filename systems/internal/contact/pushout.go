package contact

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// wedge remembers that a body found room nowhere, which took a flood of the map to learn.
type wedge struct {
	entity  donburi.Entity
	until   int                // no retry before this tick
	changes occupancy.Bookmark // nor while the log ends here
}

// PushOut moves every body that is inside what stops it to the nearest free place.
func (c *Contacts) PushOut() {
	bodies, wallsBuilt := c.occ.Bodies(), c.occ.TakeWallsBuilt()
	c.wedges = store.Extend(c.wedges, len(bodies))
	for i := range bodies {
		if b := &bodies[i]; b.StoppedBy&^components.Walls != 0 || b.StoppedBy != 0 && (b.Placed || wallsBuilt) {
			c.pushOut(b)
		}
	}
}

func (c *Contacts) pushOut(b *occupancy.Body) {
	wedged := &c.wedges[b.Slot]
	c.occ.SetPlaced(b, c.obstructed(b.Shape, b.At, obstruction{b.StoppedBy, b.Entity}))
	if !b.Placed {
		*wedged = wedge{}
		return
	}
	if wedged.entity == b.Entity && (c.clock.Now() < wedged.until || c.occ.Latest() == wedged.changes) {
		return
	}
	spot, ok := c.NearestSpot(b.Shape, b.At, b.StoppedBy, b.Entity, func(search.Cell) bool { return true })
	if position := ecs.Get(c.world, components.Position, b.Entity); ok && position != nil {
		// Redrawn now, so that the next body pushed out does not land in the same place.
		*position, *wedged = spot, wedge{}
		c.occ.Place(b, spot)
	} else {
		*wedged = wedge{b.Entity, c.clock.Now() + store.TicksPerSecond, c.occ.Latest()}
	}
}
