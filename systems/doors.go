package systems

import (
	"fmt"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// SetDoor makes a cell a door, or changes the door that it is. Agents open a shut door as they come to it, and it shuts
// half a second after the last has left. It stops no drifting body or blast. After an error nothing has changed.
//
// A body in the doorway keeps it ajar too. A door that you set ajar stays so, as does one that was ajar on a map
// that you copied or wrote to a map file. A navigator waits in front of a door, and a follower on its edge.
// Whoever ignores walls ignores doors.
//
// A swing causes no search, except for a goal with InSight, whose navigator also keeps a door beside it ajar.
// Holding a door open, or letting it go, causes searches only for the classes that it bars.
func (e *Engine) SetDoor(x, y int, door search.Door) error {
	if err := e.Map().SetDoor(x, y, door); err != nil {
		return fmt.Errorf("systems: %w", err)
	}
	return nil
}

// RemoveDoor makes a door an ordinary cell, and reports whether there was one.
func (e *Engine) RemoveDoor(x, y int) bool { return e.Map().RemoveDoor(x, y) }

// DoorSwing is the event of a door beginning to open for an agent, who waits Ticks ticks for it. Without
// Opens it is that of the door shutting by itself again, which takes no time, and there is no Entity.
type DoorSwing = components.DoorSwing

func (e *Engine) swingDoors() {
	for _, swing := range e.occupancy.SwingDoors() {
		Emit(e, swing)
	}
}
