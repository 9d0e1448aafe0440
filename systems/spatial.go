package systems

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Filter says what a query may find. The zero Filter finds everything.
//
// Queries find bodies of any role, where the grid has them: as of the end of the last phase
// or the start of the last stock system. They leave out those that are not [Engine.Alive],
// reach across the edges of a torus, and allocate only to grow the buffer that they are given.
type Filter struct {
	// Layers is the layers to look on, with components.Walls for a cast to meet walls.
	// Zero means all of them.
	Layers components.Layers
	// Except is an entity to leave out, such as the one that asks.
	Except donburi.Entity
}

func (f Filter) layers() components.Layers { return cmp.Or(f.Layers, components.AllLayers) }

func (e *Engine) finds(f Filter, entity donburi.Entity) bool {
	// Asking the world costs more than the rest of a query, on a map too large for the cache.
	return entity != f.Except && !e.pending.Going(e.world, entity) && (e.occupancy.AllExist() || e.Alive(entity))
}

// Hit is the first thing in the way of a cast. [components.Hit] describes its fields.
type Hit = components.Hit

// Cast moves a shape from a place by a motion, and returns the first thing that it would
// touch, if any. The zero Shape casts a ray. A cast ends after 4,096 cells along either axis.
func (e *Engine) Cast(s components.Shape, from, motion components.Vec, f Filter) (Hit, bool) {
	return e.contacts.Cast(s, from, motion, f.layers(), func(b *occupancy.Body) bool { return e.finds(f, b.Entity) })
}

// Overlapping appends the bodies that overlap a shape at a place, each once, in an order that
// repeats from run to run. Use a circle for a radius, a box for a selection, and the zero
// Shape for what is under a pointer.
func (e *Engine) Overlapping(buf []donburi.Entity, s components.Shape, at components.Vec, f Filter) []donburi.Entity {
	return e.contacts.Overlapping(buf, s, at, f.layers(), func(b *occupancy.Body) bool { return e.finds(f, b.Entity) })
}

// Neighbor is a body that [Engine.Nearest] found. [components.Neighbor] describes its fields.
type Neighbor = components.Neighbor

// NearestOptions narrows [Engine.Nearest]. The zero value finds every body.
type NearestOptions struct {
	// Count is the most bodies to find, and Within is the greatest Distance. Zero is no limit.
	Count  int
	Within components.Fixed
	// HiddenBy is the layers whose obstacles hide a body, by lying on the line to its middle. With
	// components.Walls, so does all that stops search.Grid.LineOfSight. The filter's Except hides nothing.
	HiddenBy components.Layers
}

// Nearest appends the bodies nearest a place in a straight line, nearest first. For the nearest by path, use
// [Engine.NearestTarget] or [components.ToNearest].
func (e *Engine) Nearest(buf []Neighbor, at components.Vec, f Filter, opts NearestOptions) []Neighbor {
	left := cmp.Or(opts.Count, math.MaxInt)
	if left < 0 {
		return buf
	}
	e.contacts.Nearest(at, cmp.Or(opts.Within, math.MaxInt32), opts.Count > 0, f.layers(), func(n Neighbor) bool {
		if e.finds(f, n.Entity) && !e.hidden(at, n, f, opts.HiddenBy) {
			buf, left = append(buf, n), left-1
		}
		return left > 0
	})
	return buf
}

func (e *Engine) hidden(from components.Vec, n Neighbor, f Filter, by components.Layers) bool {
	if by&components.Walls != 0 && !e.contacts.InSight(from, e.occupancy.Confine(from).Add(n.Offset)) {
		return true
	}
	return e.contacts.MeetsBody(from, n.Offset, by, func(b *occupancy.Body) bool {
		return b.Role == components.Obstacle && b.Entity != n.Entity && e.finds(f, b.Entity)
	})
}

// Standing returns the cell that an entity counts as standing in and its width in cells,
// which are the start and the Size for a search on its behalf. One of even width stands on
// the lower right corner of its cell. It is false for an entity off the map, or with no Position.
func (e *Engine) Standing(entity donburi.Entity) (cell search.Cell, size int, ok bool) {
	at := Get(e, components.Position, entity)
	if at == nil {
		return cell, 0, false
	}
	size = 1
	if Get(e, components.Follower, entity) == nil { // which is routed as a point
		if body := Get(e, components.Body, entity); body != nil {
			size = geom.SizeOf(geom.LimitShape(body.Shape))
		}
		if navigator := Get(e, components.Navigator, entity); navigator != nil {
			size = max(size, navigator.Size)
		}
	}
	cell, ok = e.occupancy.StandingIn(e.occupancy.Confine(*at), size)
	return cell, size, ok
}

// GridWithout calls use with [Engine.Grid] as it would be without an entity's body, so that a
// search on its behalf is not blocked by it. The body is back when use returns. The cost is that
// of its footprint, as nothing is copied.
func (e *Engine) GridWithout(entity donburi.Entity, ignores components.Layers, use func(*search.Grid)) {
	e.occupancy.Without(entity, ignores, 0, use)
}
