package systems

import "github.com/hud-asteroids/engine/components"

// wedge remembers that a body found room nowhere, which took a flood of the map to learn.
type wedge struct {
	until   int // no retry before this tick; 0 if it is not wedged
	changes int // nor while the journal is this long
}

func (c *collision) pushOutAll() {
	for i := range c.occ.bodies.items {
		if b := &c.occ.bodies.items[i]; b.StoppedBy&^components.Walls != 0 || b.StoppedBy != 0 && (b.placed || c.occ.wallsBuilt) {
			c.pushOut(b)
		}
	}
	c.occ.wallsBuilt = false
}

func (c *collision) pushOut(b *body) {
	by, changes := obstruction{b.StoppedBy, b.entity}, c.occ.dropped+len(c.occ.log)
	if b.placed = c.occ.obstructed(b.Shape, b.at, by); !b.placed {
		b.wedged = wedge{}
		return
	}
	if b.wedged.until > 0 && (c.engine.tick < b.wedged.until || changes == b.wedged.changes) {
		return
	}
	spot, ok := c.occ.nearestSpot(b.Shape, b.at, by, anywhere)
	if position := Get(c.engine, components.Position, b.entity); ok && position != nil {
		// Redrawn now, so that the next body pushed out does not land in the same place.
		*position, b.motion, b.wedged = spot, vec{}, wedge{}
		c.occ.update(c.occ.bodies.slot(b.entity), b.BodyData, spot, b.velocity, b.gait)
	} else {
		b.wedged = wedge{c.engine.tick + TicksPerSecond, changes}
	}
}
