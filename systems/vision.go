package systems

import (
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

// SetBorder puts a fence, a curtain or a thin wall on some sides of a cell, or takes it away. What
// is solid stops movers, casts, blasts and drifting bodies as a wall does. After an error nothing has changed.
//
// A body that a fence is built through is pushed out to the side that its middle is on. A body that a wall is
// built on stays on its side of a fence, if there is room.
func (e *Engine) SetBorder(x, y int, sides search.Sides, b search.Border) error {
	if err := e.Map().SetBorder(x, y, sides, b); err != nil {
		return fmt.Errorf("systems: %w", err)
	}
	return nil
}

// SetOpacity says whether a cell blocks sight, apart from its wall: for smoke, or glass. After an error nothing has changed.
func (e *Engine) SetOpacity(x, y int, o search.Opacity) error {
	if err := e.Map().SetOpacity(x, y, o); err != nil {
		return fmt.Errorf("systems: %w", err)
	}
	return nil
}

// Visibility returns whether the entities of a team that have components.Vision see a cell, or ever have, as of the last Resolve phase.
//
// If you set [Config.Only], name [ViewersSystem] in it. A viewer looks again only when it enters another cell,
// turns its cone, or has an edit within its radius. Each team takes a little over 4 bytes a cell, and each viewer
// 4 bytes for each cell of the square round its radius.
func (e *Engine) Visibility(team uint8, c search.Cell) search.Visibility { return e.vision.At(team, c) }
