package contact

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// obstruction says which obstacles a moving shape cannot enter.
type obstruction struct {
	layers layers
	except donburi.Entity
}

// obstacleHit is where a motion first meets an obstacle. Its layer is zero for none.
type obstacleHit struct {
	time   fixed
	layer  layers
	entity donburi.Entity // Null for a wall
}

// obstaclesNear yields the walls and bodies around a motion, each as the shape that the
// mover's centre must stay out of and the mover's offset from it. A body may come twice.
func (c *Contacts) obstaclesNear(s shape, from, motion vec, by obstruction, yield func(touch shape, offset vec, which obstacleHit)) {
	s = geom.Solid(s)
	box := geom.Bounds(geom.Swept(s, from, motion))
	if !c.occ.Torus {
		box = c.occ.Clip(box, 1)
	}
	walls, bodies := by.layers&components.Walls != 0, by.layers&^components.Walls != 0
	for y := box.Top; y <= box.Bottom; y++ {
		for x := box.Left; x <= box.Right; x++ {
			middle := components.Center(search.Cell{X: x, Y: y})
			if walls && c.occ.Level().Blocked(x, y) {
				yield(geom.Combine(s, geom.CellShape), from.Sub(middle), obstacleHit{layer: components.Walls})
			}
			if !bodies {
				continue
			}
			if cell, ok := c.occ.Cell(x, y); ok {
				for b := range c.occ.BodiesIn(cell) {
					if b.Role == components.Obstacle && b.Layer&by.layers != 0 && b.Entity != by.except {
						yield(geom.Combine(s, b.Shape), from.Sub(middle).Sub(c.occ.Delta(middle, b.At)), obstacleHit{layer: b.Layer, entity: b.Entity})
					}
				}
			}
		}
	}
}

// firstObstacle returns the first obstacle that a motion enters. Those that it starts
// in do not count, so that it can get out.
func (c *Contacts) firstObstacle(s shape, from, motion vec, by obstruction) (first obstacleHit, hits bool) {
	if by.layers == 0 || motion == (vec{}) {
		return first, false
	}
	c.obstaclesNear(s, from, motion, by, func(touch shape, offset vec, which obstacleHit) {
		if t, ok := geom.FirstTouch(touch, offset, motion); ok && t > 0 && (!hits || t < first.time) {
			first, first.time, hits = which, t, true
		}
	})
	return first, hits
}

// obstructed reports whether a shape at rest is in an obstacle.
func (c *Contacts) obstructed(s shape, at vec, by obstruction) (in bool) {
	if cell := at.Cell(); by.layers&components.Walls != 0 && c.occ.Level().Blocked(cell.X, cell.Y) {
		return true
	}
	c.obstaclesNear(s, at, vec{}, by, func(touch shape, offset vec, _ obstacleHit) { in = in || geom.Inside(touch, offset) })
	return in
}

// slide returns a body's motion for one tick and its velocity after it: straight to
// the first obstacle, and then along whichever axis is still free.
func (c *Contacts) slide(b *occupancy.Body, from, velocity vec, by obstruction) (motion, after vec, hit obstacleHit) {
	hit, hits := c.firstObstacle(b.Shape, from, velocity, by)
	if !hits {
		return velocity, velocity, hit
	}
	motion = velocity.Scale(hit.time - 1)
	rest := velocity.Sub(motion)
	_, stopsX := c.firstObstacle(b.Shape, from.Add(motion), vec{X: rest.X}, by)
	_, stopsY := c.firstObstacle(b.Shape, from.Add(motion), vec{Y: rest.Y}, by)
	if !stopsX && !stopsY { // square on to a corner
		stopsX, stopsY = true, true
	}
	after = velocity
	rebound := fixed(0)
	if b.Bounces {
		rebound = -1
	}
	if stopsX {
		after.X, rest.X = rebound*after.X, 0
	}
	if stopsY {
		after.Y, rest.Y = rebound*after.Y, 0
	}
	return motion.Add(rest), after, hit
}

// NearestSpot returns the nearest waypoint that will do, and at which a shape is clear of the
// obstacles on some layers. The body of except does not count.
func (c *Contacts) NearestSpot(s shape, near vec, solid layers, except donburi.Entity, willDo func(search.Cell) bool) (vec, bool) {
	size, by := geom.SizeOf(s), obstruction{solid, except}
	return c.occ.NearestSpot(c.worker, c.occ.Walls(^solid), near, size, func(cell search.Cell) bool {
		return willDo(cell) && !c.obstructed(s, geom.Waypoint(cell, size), by)
	})
}
