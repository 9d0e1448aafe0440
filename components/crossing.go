package components

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// Crossing is the event of an agent setting out over a link and, with Done, of its coming off
// it. In between it stands on From: for Ticks ticks, or until the far end is free. If the
// crossing is called off, as by a new goal or the link shutting, Done comes with To equal to From.
type Crossing struct {
	Entity   donburi.Entity
	From, To search.Cell
	Ticks    int
	Done     bool
}
