package systems

import (
	"iter"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Flow returns the distance to a goal from every cell: the same cached field that
// followers with this goal use. It is kept fresh for as long as it is asked for on every
// tick, and is good until the next. Asking changes the cache, so renderers use [Engine.Flows].
//
// A field that you ask for is always filled whole, whatever [Config.Budget] is.
func (e *Engine) Flow(goal components.Goal, ignores components.Layers) *search.Field {
	return e.flows.Field(goal, ignores, 0)
}

// ClassFlow is [Engine.Flow] for the followers of a class.
func (e *Engine) ClassFlow(class uint8, goal components.Goal, ignores components.Layers) *search.Field {
	return e.flows.Field(goal, ignores, class)
}

// Flows yields the flow fields in use, with their goals.
func (e *Engine) Flows() iter.Seq2[components.Goal, *search.Field] {
	return func(yield func(components.Goal, *search.Field) bool) { e.flows.InUse(yield) }
}

// AppendFlowPath appends the cells that a lone follower would pass from a cell to its goal. Followers cut across open
// ground, so this is the path to draw, where [search.Field.Path] goes in four directions. It appends nothing if the flow is
// not in use or does not reach the cell. It changes nothing, so a renderer may call it.
func (e *Engine) AppendFlowPath(buf []search.Cell, follower components.FollowerData, from search.Cell) []search.Cell {
	return e.flows.AppendPath(buf, follower, from)
}

func (e *Engine) runCrowds() {
	e.announce(e.followers.Run())
	e.announceStalls(e.followers.Stalls())
	for _, crossing := range e.followers.Crossings() {
		Emit(e, crossing)
	}
}
