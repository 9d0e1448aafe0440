package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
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
func (o *occupancy) obstaclesNear(s shape, from, motion vec, by obstruction, yield func(touch shape, offset vec, which obstacleHit)) {
	s = solid(s)
	box := bounds(swept(s, from, motion))
	if !o.torus {
		box = o.clip(box, 1)
	}
	walls, bodies := by.layers&components.Walls != 0, by.layers&^components.Walls != 0
	for y := box.top; y <= box.bottom; y++ {
		for x := box.left; x <= box.right; x++ {
			middle := components.Center(search.Cell{X: x, Y: y})
			if walls && o.level.Blocked(x, y) {
				yield(combine(s, cellShape), from.Sub(middle), obstacleHit{layer: components.Walls})
			}
			if !bodies {
				continue
			}
			if c, ok := o.cell(x, y); ok {
				for b := range o.bodiesIn(c) {
					if b.Role == components.Obstacle && b.Layer&by.layers != 0 && b.entity != by.except {
						yield(combine(s, b.Shape), from.Sub(middle).Sub(o.delta(middle, b.at)), obstacleHit{layer: b.Layer, entity: b.entity})
					}
				}
			}
		}
	}
}

// firstObstacle returns the first obstacle that a motion enters. Those that it starts
// in do not count, so that it can get out.
func (o *occupancy) firstObstacle(s shape, from, motion vec, by obstruction) (first obstacleHit, hits bool) {
	if by.layers == 0 || motion == (vec{}) {
		return first, false
	}
	o.obstaclesNear(s, from, motion, by, func(touch shape, offset vec, which obstacleHit) {
		if t, ok := firstTouch(touch, offset, motion); ok && t > 0 && (!hits || t < first.time) {
			first, first.time, hits = which, t, true
		}
	})
	return first, hits
}

// obstructed reports whether a shape at rest is in an obstacle.
func (o *occupancy) obstructed(s shape, at vec, by obstruction) (in bool) {
	if c := at.Cell(); by.layers&components.Walls != 0 && o.level.Blocked(c.X, c.Y) {
		return true
	}
	o.obstaclesNear(s, at, vec{}, by, func(touch shape, offset vec, _ obstacleHit) { in = in || inside(touch, offset) })
	return in
}

// slide returns a body's motion for one tick and its velocity after it: straight to
// the first obstacle, and then along whichever axis is still free.
func (o *occupancy) slide(b *body, from, velocity vec, by obstruction) (motion, after vec, hit obstacleHit) {
	hit, hits := o.firstObstacle(b.Shape, from, velocity, by)
	if !hits {
		return velocity, velocity, hit
	}
	motion = velocity.Scale(hit.time - 1)
	rest := velocity.Sub(motion)
	_, stopsX := o.firstObstacle(b.Shape, from.Add(motion), vec{X: rest.X}, by)
	_, stopsY := o.firstObstacle(b.Shape, from.Add(motion), vec{Y: rest.Y}, by)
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

func anywhere(search.Cell) bool { return true }

// nearestSpot returns the nearest waypoint at which a shape is clear and which will do.
func (o *occupancy) nearestSpot(s shape, near vec, by obstruction, willDo func(search.Cell) bool) (vec, bool) {
	size := sizeOf(s)
	start, _ := o.standingIn(near, size)
	start = search.Cell{X: min(max(start.X, 0), o.width-1), Y: min(max(start.Y, 0), o.height-1)}
	walls := o.empty
	if by.layers&components.Walls != 0 {
		walls = o.level
	}
	way := o.wayOut(o.engine.workers.all[0], walls, start, 1, func(c search.Cell) bool {
		return willDo(c) && !o.obstructed(s, waypoint(c, size), by)
	})
	if way.Status != search.Found {
		return near, false
	}
	return o.wrap(waypoint(way.Path[way.Steps()], size)), true
}

// FreeSpot returns the nearest place, by path, where a shape touches no wall or obstacle
// and is more than margin steps from danger, as for a respawn. The margin is judged by
// [Engine.Danger], so it counts up to [Config.DangerRange]. The body of except,
// which may be donburi.Null, does not count.
func (e *Engine) FreeSpot(s components.Shape, near components.Vec, margin int, except donburi.Entity) (components.Vec, bool) {
	return e.occupancy.nearestSpot(s, near, obstruction{components.AllLayers, except}, func(c search.Cell) bool {
		steps := e.Danger().Distance(c.X, c.Y)
		return margin <= 0 || steps == search.Unreached || steps > margin
	})
}
