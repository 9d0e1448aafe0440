package components

import "github.com/yohamta/donburi"

// VisionData makes an entity a viewer. It looks from the middle of the cell that its Position is in.
// Walls, opaque cells and curtains hide things from it, and bodies do not.
type VisionData struct {
	// Radius is how many cells it sees, as the crow flies. With 0 it sees only its own.
	Radius int
	// Degrees is the width of its cone of vision, about Facing. With 0 it sees all round.
	Degrees int
	Facing  Angle
	// Team is who shares what it sees.
	Team uint8
}

// Vision lifts a team's fog of war round an entity that has a [Position].
var Vision = donburi.NewComponentType[VisionData]().SetName("Vision")
