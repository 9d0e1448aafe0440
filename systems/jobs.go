package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/nav"
)

// CanReach reports whether a navigator could get from one cell to another, by its Class, Ignores, Size and Diagonal.
// It heeds the map and the obstacles that stay put, such as buildings, and not those that move or would make way.
//
// It makes no search, unless from is a bad cell that the navigator would have to find its way off, and it changes
// nothing, so a renderer may call it. The first call for a kind of navigator reads the whole map: see [search.Reach].
func (e *Engine) CanReach(navigator components.NavigatorData, from, to search.Cell) bool {
	return e.routes.CanReach(&navigator, from, to)
}

// NearestTarget finds the [components.Target] body on some layers that is nearest by path to an entity with a Navigator,
// of those that it can stand beside and that accept likes. It returns that, and the goal that leads there. It heeds what
// [Engine.CanReach] does. A target that is far off may be a few percent farther than the nearest.
//
// The status is search.Found, search.Unreachable if there is none, search.OutOfBounds for a seeker that is off the map or
// is no navigator, or search.Partial if these calls have used up the tick's budget: then ask again on a later tick.
// So only the simulation may call it.
//
// Accept may be nil. It may be asked about a target twice, and must change nothing and not search on [Engine.Workspace].
//
// A miss looks at the cells close by and once at each target, and never floods the map.
func (e *Engine) NearestTarget(seeker donburi.Entity, targets components.Layers, accept func(donburi.Entity) bool) (donburi.Entity, components.Goal, search.Status) {
	data, at := Get(e, components.Navigator, seeker), Get(e, components.Position, seeker)
	if data == nil || at == nil {
		return donburi.Null, components.Goal{}, search.OutOfBounds
	}
	seek := nav.Seek{Seeker: seeker, Data: *data, At: *at, Targets: targets}
	if b := e.occupancy.Find(seeker); b != nil {
		seek.Body = &b.BodyData
	}
	found, status := e.routes.Nearest(seek, accept)
	if status != search.Found {
		return donburi.Null, components.Goal{}, status
	}
	return found.Entity, components.Beside(found.Cell), status
}
