package view

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// agent is the navigator or follower that the overlay watches. Its entity is donburi.Null if the game has none.
type agent struct {
	entity  donburi.Entity
	cell    search.Cell
	goal    components.Goal
	ignores components.Layers
	class   uint8
	options search.FieldOptions
	follows bool
}

func agentOf(e *systems.Engine, entity donburi.Entity) (agent, bool) {
	at := systems.Get(e, components.Position, entity)
	if at == nil {
		return agent{}, false
	}
	a := agent{entity: entity, cell: at.Cell()}
	if n := systems.Get(e, components.Navigator, entity); n != nil {
		a.goal, a.ignores, a.class, a.options.Size = n.Goal, n.Ignores, n.Class, n.Size
		if n.Diagonal {
			a.options.Moves = search.Eight
		}
		return a, true
	}
	if f := systems.Get(e, components.Follower, entity); f != nil {
		a.goal, a.ignores, a.class, a.follows = f.Goal, f.Ignores, f.Class, true
		return a, true
	}
	return agent{}, false
}

// survey runs the searches behind the overlay's views, on a workspace and a grid of its own.
type survey struct {
	agent agent
	place int // of the agent, counting navigators and then followers

	workspace       search.Workspace
	grid            *search.Grid // as the agent sees it
	field           search.Field
	clearance       search.Clearance
	regions         search.Regions
	forecast        search.Forecast
	foresees        bool
	vision          *components.VisionData // of a viewer whose team the sight view shows
	portals         [][2]search.Cell
	lowest, highest int // of the values on screen, or search.Unreached
	cells           []search.Cell

	fresh bool
	tick  int
	rest  time.Time // until which there is no refresh
}

func (s *survey) forget() { s.fresh = false }

func (s *survey) watchNext() {
	s.agent, s.place = agent{}, s.place+1
	s.forget()
}

// findAgent keeps to the same agent for as long as it lives.
func (s *survey) findAgent(e *systems.Engine) {
	var ok bool
	if s.agent, ok = agentOf(e, s.agent.entity); ok {
		return
	}
	var all []donburi.Entity
	for entity := range systems.All(e, components.Navigator) {
		all = append(all, entity)
	}
	for entity := range systems.All(e, components.Follower) {
		all = append(all, entity)
	}
	if len(all) > 0 {
		s.place %= len(all)
		s.agent, _ = agentOf(e, all[s.place])
	}
}

// refresh brings a view up to date, and reports whether it had to. On a large map it skips ticks, to keep to an eighth
// of the time, unless it is told to be exact.
func (s *survey) refresh(e *systems.Engine, l lens, exact bool) bool {
	start := time.Now()
	if s.fresh && (s.tick == e.Ticks() || !exact && start.Before(s.rest)) {
		return false
	}
	s.copyGrid(e)
	switch l {
	case distanceLens:
		s.cells = s.cells[:0]
		if s.agent.entity != donburi.Null {
			s.cells = append(s.cells, s.agent.cell)
		}
		s.workspace.Field(&s.field, s.grid, s.cells, s.agent.options)
	case clearanceLens:
		s.workspace.Clearance(&s.clearance, s.grid)
	case flowLens:
		if s.sharedFlow(e) == nil {
			options := s.agent.options
			options.Inward = true
			s.workspace.Field(&s.field, s.grid, s.goalCells(e), options)
		}
	case regionsLens:
		s.workspace.Regions(&s.regions, s.grid, max(s.agent.options.Size, 1))
	case forecastLens:
		s.foresees = e.Forecast(&s.forecast, s.agent.entity)
	case portalsLens:
		s.portals = s.portals[:0]
		for from, to := range e.Portals() {
			s.portals = append(s.portals, [2]search.Cell{from, to})
		}
	}
	s.fresh, s.tick, s.rest = true, e.Ticks(), start.Add(8*time.Since(start))
	return true
}

// copyGrid takes the agent's view of the obstacles, in which it is not in its own way.
func (s *survey) copyGrid(e *systems.Engine) {
	if seen := e.ClassGrid(s.agent.class, s.agent.ignores); s.grid == nil {
		s.grid = seen.Clone()
	} else {
		s.grid.CopyFrom(seen)
	}
	body, at := systems.Get(e, components.Body, s.agent.entity), systems.Get(e, components.Position, s.agent.entity)
	if body == nil || body.Role != components.Obstacle {
		return
	}
	s.cells = e.Footprint(s.cells[:0], body.Shape, *at)
	for _, c := range s.cells {
		if !e.Map().Blocked(c.X, c.Y) {
			s.grid.SetBlocked(c.X, c.Y, false)
		}
	}
}

// sharedFlow returns the engine's own field to the agent's goal, or nil. With no agent, any will do.
func (s *survey) sharedFlow(e *systems.Engine) *search.Field {
	for goal, field := range e.Flows() {
		if goal == s.agent.goal || s.agent.entity == donburi.Null {
			return field
		}
	}
	return nil
}

func (s *survey) flow(e *systems.Engine) *search.Field {
	if shared := s.sharedFlow(e); shared != nil {
		return shared
	}
	return &s.field
}

// goalCells returns where the agent is going, or every target if it is going nowhere.
func (s *survey) goalCells(e *systems.Engine) []search.Cell {
	s.cells = s.cells[:0]
	targets := components.AllLayers
	switch goal := s.agent.goal; goal.Kind {
	case components.CellGoal:
		return append(s.cells, goal.Cell)
	case components.SetGoal, components.BesideGoal:
		s.cells = e.AppendRoute(s.cells, s.agent.entity)
		return s.cells[max(len(s.cells)-1, 0):]
	case components.TargetGoal:
		targets = goal.Targets
	case components.NoGoal:
	}
	for entity, body := range systems.All(e, components.Body) {
		if at := systems.Get(e, components.Position, entity); at != nil && body.Role == components.Target {
			if c := at.Cell(); e.At(c.X, c.Y).Targets&targets != 0 {
				s.cells = e.Footprint(s.cells, body.Shape, *at)
			}
		}
	}
	return s.cells
}
