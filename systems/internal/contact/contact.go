// Package contact owns what happens when bodies meet: it drifts them by their velocity,
// stops them at obstacles, finds who touched whom, and pushes out those that are stuck.
//
// It reads Position and Velocity from the world, and bodies and their motion from
// occupancy. It hands on positions, velocities, touches, and predictions for forecasts.
package contact

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

type (
	fixed  = components.Fixed
	vec    = components.Vec
	shape  = components.Shape
	layers = components.Layers
)

const one = components.One

// Touch is two bodies meeting, or a body and a wall. Package systems publishes it as Collision.
type Touch struct {
	A, B donburi.Entity
	Time fixed
	At   vec
}

// Contacts moves and collides the bodies of a map.
type Contacts struct {
	world  *ecs.World
	clock  *store.Clock
	occ    *occupancy.Map
	worker *parallel.Worker

	// stops is the touches of drifting bodies with what stopped them, for Collide to report.
	stops     []Touch
	stopsTick int
	wedges    []wedge // by body

	found                 []Touch
	positions, velocities *ecs.Column[vec]
	navigators            *ecs.Column[components.NavigatorData]
}

// New returns contacts with room for so many bodies, and touches in a tick.
func New(world *ecs.World, clock *store.Clock, occ *occupancy.Map, worker *parallel.Worker, bodies, touches int) *Contacts {
	return &Contacts{
		world: world, clock: clock, occ: occ, worker: worker,
		stops: make([]Touch, 0, touches), found: make([]Touch, 0, touches), wedges: make([]wedge, 0, bodies+1),
		positions:  ecs.NewColumn(components.Position, bodies),
		velocities: ecs.NewColumn(components.Velocity, bodies),
		navigators: ecs.NewColumn(components.Navigator, bodies),
	}
}
