package components

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// DoorSwing is the event of a door beginning to open for an agent, who waits Ticks ticks for it. Without
// Opens it is that of the door shutting by itself again, which takes no time, and there is no Entity.
type DoorSwing struct {
	Cell   search.Cell
	Opens  bool
	Entity donburi.Entity
	// Ticks is that of the door, either way.
	Ticks int
}
