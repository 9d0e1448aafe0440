package contact

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Drift adds Velocity to Position, as far as obstacles allow, for all but navigators with a goal.
func (c *Contacts) Drift() {
	c.stops, c.stopsTick = c.stops[:0], c.clock.Now()
	for table := range c.world.Tables(components.Position, components.Velocity) {
		positions, velocities, navigators := c.positions.Of(table), c.velocities.Of(table), c.navigators.Of(table)
		for row, entity := range table.Entities {
			if navigators == nil || navigators[row].Goal.Kind == components.NoGoal {
				c.drift(entity, positions[row], velocities[row])
			}
		}
	}
}

func (c *Contacts) drift(entity donburi.Entity, position, velocity *vec) {
	b := c.occ.Find(entity)
	if b == nil {
		*position = c.occ.Wrap(position.Add(*velocity))
		return
	}
	motion, after, hit := c.slide(b, *position, *velocity, obstruction{b.StoppedBy, entity})
	if hit.layer&b.Collides != 0 {
		c.stops = append(c.stops, Touch{A: entity, B: hit.entity, Time: hit.time, At: c.occ.Wrap(position.Add(velocity.Scale(hit.time - 1)))})
	} else if other := c.occ.Find(hit.entity); other != nil && other.Collides&b.Layer != 0 {
		c.stops = append(c.stops, Touch{A: hit.entity, B: entity, Time: hit.time, At: other.At})
	}
	*position, *velocity = c.occ.Wrap(position.Add(motion)), after
	c.occ.Drifted(b, *position, motion, after, hit.entity == donburi.Null)
}

// Predict drifts a body for some ticks, off walls as Drift would. It returns a shape and a
// place that cover the whole trip, and the state at the end.
func (c *Contacts) Predict(b *occupancy.Body, at, velocity vec, ticks int) (sweep shape, middle, end, endVelocity vec) {
	walls := obstruction{layers: b.StoppedBy & components.Walls}
	trip := vec{X: velocity.X * fixed(ticks), Y: velocity.Y * fixed(ticks)}
	low, high := vec{X: min(trip.X, 0), Y: min(trip.Y, 0)}, vec{X: max(trip.X, 0), Y: max(trip.Y, 0)}
	if _, hits := c.firstObstacle(b.Shape, at, trip, walls); hits {
		trip, low, high = vec{}, vec{}, vec{}
		for range ticks {
			var motion vec
			motion, velocity, _ = c.slide(b, at.Add(trip), velocity, walls)
			trip = trip.Add(motion)
			low, high = vec{X: min(low.X, trip.X), Y: min(low.Y, trip.Y)}, vec{X: max(high.X, trip.X), Y: max(high.Y, trip.Y)}
		}
	}
	sweep, middle = geom.Swept(b.Shape, at.Add(low), high.Sub(low))
	return sweep, middle, c.occ.Wrap(at.Add(trip)), velocity
}
