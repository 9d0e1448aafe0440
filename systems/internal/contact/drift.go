package contact

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Drift adds Velocity to Position, as far as obstacles allow, for all but navigators with
// a goal. Those that only walls can stop go first, each by itself, and then the rest together.
func (c *Contacts) Drift() {
	c.stops, c.stopsTick = c.stops[:0], c.clock.Now()
	for table := range c.world.Tables(components.Position, components.Velocity) {
		positions, velocities, navigators := c.positions.Of(table), c.velocities.Of(table), c.navigators.Of(table)
		for row, entity := range table.Entities {
			position, velocity := positions[row], velocities[row]
			if navigators != nil && navigators[row].Goal.Kind != components.NoGoal {
				continue
			}
			switch b := c.occ.Find(entity); {
			case b == nil || *velocity == vec{}:
				*position = c.occ.Confine(c.occ.Confine(*position).Add(geom.LimitSpeed(*velocity)))
			case b.StoppedBy&c.occ.BodyLayers() == 0:
				c.driftAlone(b, position, velocity)
			default:
				c.movers.add(b, position, velocity)
			}
		}
	}
	if len(c.movers.all) > 0 {
		c.driftTogether()
	}
}

func (c *Contacts) driftAlone(b *body, position, velocity *vec) {
	k, legs := newCourse(b, b.At, geom.LimitSpeed(*velocity)), c.movers.legs[:0]
	for hit, hits := c.nextWall(b, &k); hits; hit, hits = c.nextWall(b, &k) {
		c.noteStop(b, nil, k.At(hit.time), vec{}, hit)
		legs = append(legs, k.turn(hit, vec{}))
	}
	c.arrive(b, &k, legs, position, velocity, true)
}

// arrive ends a body's tick, given the legs before its last.
func (c *Contacts) arrive(b *body, k *course, legs []leg, position, velocity *vec, foreseen bool) {
	if len(legs) > 0 {
		legs = append(legs, k.leg)
	}
	end := k.At(one)
	*position, *velocity = c.occ.Confine(end), k.velocity
	if !c.occ.Torus {
		end = *position
	}
	c.occ.Drifted(b, *position, end.Sub(b.At), legs, k.velocity, foreseen)
}

// noteStop keeps an impact of a body with another, or with a wall for nil, if either watches for it.
func (c *Contacts) noteStop(a, b *body, atA, atB vec, hit impact) {
	switch {
	case b == nil && a.Collides&walls != 0, b != nil && reports(a, b):
		c.stops = append(c.stops, c.touch(a, b, atA, hit))
	case b != nil && reports(b, a):
		c.stops = append(c.stops, c.touch(b, a, atB, impact{hit.time, geom.Reverse(hit.normal)}))
	}
}
