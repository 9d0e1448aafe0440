package systems

import "github.com/hud-asteroids/engine/search"

// Rooms returns the areas that the map's walls, fences and doors enclose, or nil without [Config.Rooms]. It is for
// reading. It follows each edit at once, and is good until the next Reset or Restore. Snapshots keep the ids.
func (e *Engine) Rooms() *search.Rooms { return e.occupancy.Rooms() }

// RoomChange is the event of a room being made, split, merged or gone. It is emitted by the edit that causes it.
type RoomChange = search.RoomChange
