package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Danger returns each cell's steps, round walls, from the nearest obstacle on
// [Config.DangerLayers], as of the last Decide phase. Cells beyond [Config.DangerRange]
// are search.Unreached.
func (e *Engine) Danger() *search.Field { return e.danger.Field() }

// FreeSpot returns the nearest place, by path, where a shape touches no wall or obstacle
// and is more than margin steps from danger, as for a respawn. The margin is judged by
// [Engine.Danger], so it counts up to [Config.DangerRange]. The body of except,
// which may be donburi.Null, does not count.
func (e *Engine) FreeSpot(s components.Shape, near components.Vec, margin int, except donburi.Entity) (components.Vec, bool) {
	return e.contacts.NearestSpot(s, near, components.AllLayers, except, func(c search.Cell) bool {
		steps := e.Danger().Distance(c.X, c.Y)
		return margin <= 0 || steps == search.Unreached || steps > margin
	})
}
