// Package audit checks an engine's incremental state against plain rebuilds, for
// tests and the soak run. It uses only what the engine exports.
package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// Auditor holds the scratch of the checks. The zero value is ready.
type Auditor struct {
	contents  []systems.Contents
	occupants [][]donburi.Entity
	found     []donburi.Entity
	cells     []search.Cell
	route     []search.Cell
	grid      *search.Grid
	workspace search.Workspace
	starts    []start
	tooFast   error
}

// Occupancy reports a cell in which the engine differs from a rebuild.
func (a *Auditor) Occupancy(e *systems.Engine) error {
	level := e.Map()
	width, cells := level.Width(), level.Width()*level.Height()
	if len(a.contents) != cells {
		a.contents, a.occupants = make([]systems.Contents, cells), make([][]donburi.Entity, cells)
	}
	for i := range cells {
		a.contents[i], a.occupants[i] = systems.Contents{}, a.occupants[i][:0]
		if level.Blocked(i%width, i/width) {
			a.contents[i].Obstacles = components.Walls
		}
	}
	a.eachBodyCell(e, func(entity donburi.Entity, body *components.BodyData, c search.Cell) {
		i, layer := c.Y*width+c.X, cmp.Or(body.Layer, components.DefaultLayer)
		a.occupants[i] = append(a.occupants[i], entity)
		switch body.Role {
		case components.Obstacle:
			a.contents[i].Obstacles |= layer
		case components.Target:
			a.contents[i].Targets |= layer
		case components.Passive:
		}
	})

	grid := e.Grid(0)
	for i, want := range a.contents {
		x, y := i%width, i/width
		if got := e.At(x, y); got != want || grid.Blocked(x, y) != (want.Obstacles != 0) {
			return fmt.Errorf("cell (%d, %d) holds %+v, blocked %t; a rebuild has %+v", x, y, got, grid.Blocked(x, y), want)
		}
		a.found = e.Occupants(a.found[:0], x, y)
		slices.Sort(a.found)
		slices.Sort(a.occupants[i])
		if !slices.Equal(a.found, slices.Compact(a.occupants[i])) {
			return fmt.Errorf("cell (%d, %d) lists %v; a rebuild has %v", x, y, a.found, a.occupants[i])
		}
	}
	return nil
}

// eachBodyCell reads donburi's own tables, which also hold those whose removal is queued.
func (a *Auditor) eachBodyCell(e *systems.Engine, visit func(donburi.Entity, *components.BodyData, search.Cell)) {
	for _, archetype := range e.World().Archetypes() {
		for _, entity := range archetype.Entities() {
			body, at := systems.Get(e, components.Body, entity), systems.Get(e, components.Position, entity)
			if body == nil || at == nil {
				continue
			}
			a.cells = e.Footprint(a.cells[:0], body.Shape, *at)
			for _, c := range a.cells {
				visit(entity, body, c)
			}
		}
	}
}

// Walls reports a follower, or a body that walls stop, that is in one.
func (a *Auditor) Walls(e *systems.Engine) (err error) {
	a.eachBodyCell(e, func(entity donburi.Entity, body *components.BodyData, c search.Cell) {
		if body.StoppedBy&components.Walls != 0 && e.Map().Blocked(c.X, c.Y) {
			err = fmt.Errorf("%v is in the wall at %v", entity, c)
		}
	})
	for entity, follower := range systems.All(e, components.Follower) {
		c := systems.Get(e, components.Position, entity).Cell()
		if follower.Ignores&components.Walls == 0 && e.Map().Blocked(c.X, c.Y) {
			return fmt.Errorf("follower %v is in the wall at %v", entity, c)
		}
	}
	return err
}

// Routes reports a route that needs a blocked cell with no search due, and with fresh
// also one that a new search would better. Call it just after pathing.
func (a *Auditor) Routes(e *systems.Engine, fresh bool) error {
	for entity, nav := range systems.All(e, components.Navigator) {
		route, ok := e.Route(entity)
		if !ok || route.Waiting || route.Status == search.OutOfBounds || route.Status == search.StartBlocked {
			continue
		}
		a.rebuildFor(e, nav)
		a.route = e.AppendRoute(a.route[:0], entity)
		size := sizeOf(e, entity, nav)
		if len(a.route) == 1 && size == 1 && a.route[0] != systems.Get(e, components.Position, entity).Cell() {
			continue // it is finishing a step out of that cell, and so has no need of it
		}
		if err := a.checkRoute(e, entity, nav, size, route.Status, fresh && nav.Horizon == 0); err != nil {
			return fmt.Errorf("%v at %v with %+v has %+v by %v: %w\n%v", entity, *systems.Get(e, components.Position, entity), *nav, route, a.route, err, a.grid)
		}
	}
	return nil
}

func sizeOf(e *systems.Engine, entity donburi.Entity, nav *components.NavigatorData) int {
	size := max(nav.Size, 1)
	if body := systems.Get(e, components.Body, entity); body != nil {
		width := 2 * (body.Shape.Radius + max(body.Shape.Half.X, body.Shape.Half.Y))
		size = max(size, (width + components.One - 1).Floor())
	}
	return size
}

// rebuildFor draws the obstacles that a navigator must plan around.
func (a *Auditor) rebuildFor(e *systems.Engine, nav *components.NavigatorData) {
	if a.grid == nil {
		a.grid = e.Map().Clone()
	}
	if nav.Class == 0 {
		a.grid.CopyFrom(e.Map())
	} else {
		a.grid.CopyFrom(e.ClassGrid(nav.Class, components.AllLayers&^components.Walls))
	}
	for i := 0; nav.Ignores&components.Walls != 0 && i < a.grid.Width()*a.grid.Height(); i++ {
		a.grid.SetBlocked(i%a.grid.Width(), i/a.grid.Width(), false)
	}
	a.eachBodyCell(e, func(entity donburi.Entity, body *components.BodyData, c search.Cell) {
		other, velocity := systems.Get(e, components.Navigator, entity), systems.Get(e, components.Velocity, entity)
		isAgent := other != nil || systems.Get(e, components.Follower, entity) != nil
		foreseen := nav.Horizon > 0 && velocity != nil && *velocity != components.Vec{}
		if body.Role == components.Obstacle && cmp.Or(body.Layer, components.DefaultLayer)&^nav.Ignores != 0 && !isAgent && !foreseen {
			a.grid.SetBlocked(c.X, c.Y, true)
		}
	})
}

func (a *Auditor) checkRoute(e *systems.Engine, entity donburi.Entity, nav *components.NavigatorData, size int, status search.Status, fresh bool) error {
	g, cells := a.grid, a.route
	// The way out from under an obstacle comes first, be that a unit.
	e.GridWithout(entity, nav.Ignores, func(withUnits *search.Grid) {
		for len(cells) > 1 && (!g.Fits(cells[0].X, cells[0].Y, size) || nav.Horizon == 0 && !withUnits.Fits(cells[0].X, cells[0].Y, size)) {
			cells, fresh = cells[1:], false
		}
	})
	var cost search.Cost
	for i, to := range cells {
		from := cells[max(i-1, 0)]
		step := g.Step(from, to, search.Eight, size)
		if _, linked := g.Link(from, to); linked && step.Open {
			cost += step.Cost
			continue
		}
		if i > 0 && from != to && !step.Open || !g.Fits(to.X, to.Y, size) || !g.Fits(from.X, to.Y, size) || !g.Fits(to.X, from.Y, size) {
			return fmt.Errorf("the step to %v is blocked", to)
		}
		cost += g.Estimate(from, to, search.Eight) * search.Cost(g.Cost(to.X, to.Y))
	}
	if !fresh {
		return nil
	}
	best := a.search(e, nav, size, cells[0])
	switch last := len(best.Path) - 1; {
	case (best.Status == search.Found) != (status == search.Found):
		return fmt.Errorf("a fresh search is %v", best.Status)
	case best.Status == search.Found && best.Cost != cost:
		return fmt.Errorf("it costs %v, and a fresh search %v", cost.Float64(), best.Cost.Float64())
	case best.Status == search.Partial &&
		g.Estimate(best.Path[last], nav.Goal.Cell, movesOf(nav)) < g.Estimate(cells[len(cells)-1], nav.Goal.Cell, movesOf(nav)):
		return fmt.Errorf("a fresh search ends nearer, at %v", best.Path[last])
	}
	return nil
}

func movesOf(nav *components.NavigatorData) search.Moves {
	if nav.Diagonal {
		return search.Eight
	}
	return search.Four
}

func (a *Auditor) search(e *systems.Engine, nav *components.NavigatorData, size int, from search.Cell) search.Result {
	if nav.Goal.Kind == components.CellGoal {
		options := search.PathOptions{Moves: movesOf(nav), Size: size, Partial: nav.Partial, Algorithm: search.Dijkstra}
		return a.workspace.Path(nil, a.grid, from, nav.Goal.Cell, options)
	}
	isTarget := func(c search.Cell) bool {
		for i := range size * size {
			x, y := c.X-(size-1)/2+i%size, c.Y-(size-1)/2+i/size
			if e.At(x, y).Targets&nav.Goal.Targets != 0 && (x == c.X && y == c.Y || !a.grid.Fits(x, y, size)) {
				return true
			}
		}
		return false
	}
	return a.workspace.NearestFunc(nil, a.grid, []search.Cell{from}, isTarget, search.FieldOptions{Moves: movesOf(nav), Size: size})
}
