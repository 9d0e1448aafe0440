package components

import "github.com/yohamta/donburi"

var (
	// Position is where an entity's centre is. Write to it freely: the engine notices.
	// On a bounded map it saturates at −4,096 and 12,288 cells.
	// A write in the Move phase is swept for collisions, and the engine's Teleport never is.
	Position = donburi.NewComponentType[Vec]().SetName("Position")
	// Velocity is added to Position every tick, unless a Navigator has a goal.
	// It saturates at 4,096 cells along each axis.
	Velocity = donburi.NewComponentType[Vec]().SetName("Velocity")
	// Body puts an entity with a Position on the grid.
	Body = donburi.NewComponentType[BodyData]().SetName("Body")
	// Cosmetic leaves a whole entity out of the state hash, as for a spark with a Position and a
	// Velocity. Nothing in the simulation may depend on it, so give it no Body, Navigator or Follower.
	Cosmetic = donburi.NewComponentType[struct{}]().SetName("Cosmetic")
)

// Layers is a set of up to 32 kinds of thing. Declare your own from [FirstLayer]:
//
//	const (
//		Rocks = components.FirstLayer << iota
//		Ships
//	)
type Layers uint32

const (
	// Walls is the layer of the map's walls.
	Walls Layers = 1 << iota
	// DefaultLayer is the layer of a body that names none.
	DefaultLayer
	// FirstLayer is the lowest layer that is free for a game to use.
	FirstLayer
	// AllLayers is every layer.
	AllLayers = ^Layers(0)
)

// Role is what a body makes of the cells under it.
type Role uint8

const (
	// Obstacle blocks its cells for routes and blasts.
	Obstacle Role = iota
	// Target marks its cells as somewhere to go: see [ToNearest].
	Target
	// Passive leaves its cells empty. It can still collide and be hit.
	Passive
)

// Shape is a box of half-size Half, grown by Radius all round. The zero Shape is a point.
// Each size saturates at 4,096 cells, and a negative one counts as zero.
type Shape struct {
	Half   Vec
	Radius Fixed
}

// Circle returns a circle.
func Circle(radius Fixed) Shape { return Shape{Radius: radius} }

// Box returns an upright rectangle of the given full width and height.
func Box(width, height Fixed) Shape { return Shape{Half: Vec{width / 2, height / 2}} }

// BodyData is the value of [Body]. Its zero value is a point obstacle.
type BodyData struct {
	Shape Shape
	Role  Role
	// Bounces makes the body rebound from what stops it, rather than slide along it.
	Bounces bool
	// Layer is what the body is. Zero means DefaultLayer.
	Layer Layers
	// Collides is the layers whose touch is reported as a collision. What stops the body touches it only in the
	// ticks when it runs into that. Touches beyond the edge of a bounded map are not looked for.
	Collides Layers
	// StoppedBy is the layers whose obstacles the body cannot drift into, and is
	// pushed out of. With Walls, the edge of a bounded map stops it too.
	//
	// Two that move meet on their relative motion. A body that is run into from behind keeps its velocity, and is pushed out.
	// After 8 turns in a tick a body only slides, and after 16 it stands still.
	//
	// It is pushed out by the least distance, on the side where they met if there is room within 8 cells. With no room
	// anywhere it stays until the map changes. In a tight jam two bodies may overlap by under 1/1,024 of a cell.
	StoppedBy Layers
}
