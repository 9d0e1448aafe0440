package theme

import (
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// BorderStroke returns how a kind of border is drawn.
func BorderStroke(b search.Border) view.Stroke {
	switch b {
	case search.Fence:
		return view.Stroke{Color: Orange, Width: 2}
	case search.Curtain:
		return view.Stroke{Color: White, Width: 2}
	default:
		return view.Stroke{Color: WallEdge, Width: 3, Glow: 6}
	}
}
