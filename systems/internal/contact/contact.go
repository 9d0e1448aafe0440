// Package contact owns what happens when bodies meet: it drifts them by their velocity,
// stops them at obstacles, finds who touched whom, pushes out those that are stuck, and
// answers casts and other queries.
//
// It reads Position and Velocity from the world, and bodies and their legs from occupancy.
// It hands on positions, velocities, legs, touches, and predictions for forecasts.
//
// Read walls.go and broad.go for what lies in a shape's way; course.go, drift.go and
// movers.go for the Move phase; then collision.go, pushout.go with escape.go and jam.go, and query.go.
package contact

import (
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
	body   = occupancy.Body
	leg    = occupancy.Leg
)

const (
	one   = components.One
	walls = components.Walls
)

// Contacts moves and collides the bodies of a map.
type Contacts struct {
	world  *ecs.World       `state:"given"`
	clock  *store.Clock     `state:"given"`
	occ    *occupancy.Map   `state:"given"`
	worker *parallel.Worker `state:"given"`

	// State that lasts from tick to tick.
	touching []pair  // as of the last Collide, in order of slots
	wedges   []wedge // by body

	// Scratch.
	stops                 []Touch // of drifting bodies with what stopped them, for Collide to report
	stopsTick             int
	found                 []Touch                               `state:"scratch"`
	ended                 []components.Separation               `state:"scratch"`
	broad                 broadPhase                            `state:"scratch"`
	movers                movers                                `state:"scratch"`
	escape                escape                                `state:"scratch"`
	neighbors             []components.Neighbor                 `state:"scratch"`
	positions, velocities *ecs.Column[vec]                      `state:"scratch"`
	navigators            *ecs.Column[components.NavigatorData] `state:"scratch"`
}

// New returns contacts with room for so many bodies, and touches in a tick.
func New(world *ecs.World, clock *store.Clock, occ *occupancy.Map, worker *parallel.Worker, bodies, touches int) *Contacts {
	return &Contacts{
		world: world, clock: clock, occ: occ, worker: worker,
		touching: make([]pair, 0, touches), wedges: make([]wedge, 0, bodies+1),
		stops: make([]Touch, 0, touches), found: make([]Touch, 0, touches), ended: make([]components.Separation, 0, touches),
		broad: newBroadPhase(occ, bodies), movers: newMovers(bodies), escape: newEscape(),
		neighbors:  make([]components.Neighbor, 0, bodies),
		positions:  ecs.NewColumn(components.Position, bodies),
		velocities: ecs.NewColumn(components.Velocity, bodies),
		navigators: ecs.NewColumn(components.Navigator, bodies),
	}
}

// stops reports whether an obstacle is one that a body cannot enter.
func stops(obstacle, b *body) bool {
	return obstacle.Role == components.Obstacle && obstacle.Layer&b.StoppedBy != 0 && obstacle != b
}
