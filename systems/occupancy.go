package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Map returns the walls, costs, exits and links. An edit of it is as good as the engine's own call, such as
// [Engine.SetWall]. To replace it, or change its class or topology, use [Engine.Reset].
func (e *Engine) Map() *search.Grid { return e.occupancy.Level() }

// Grid returns the map with every obstacle on it, except those on the layers to
// ignore. It is for reading and searching, and the engine keeps it up to date until
// the next Reset. The first call for a set of layers allocates it. Its bodies block sight
// like walls, so ask [Engine.Map] what a viewer would see.
func (e *Engine) Grid(ignores components.Layers) *search.Grid { return e.occupancy.Grid(ignores) }

// SetWall builds or clears a wall. Routes, flows and bodies in its way respond.
func (e *Engine) SetWall(x, y int, wall bool) { e.Map().SetBlocked(x, y, wall) }

// SetCost sets a cell's byte: the cost of entering it or, to a [Class], its terrain. Costs steer
// routes and flows, and only a class's Speeds slow anybody.
func (e *Engine) SetCost(x, y int, cost uint8) { e.Map().SetCost(x, y, cost) }

// Contents is what a cell holds. The zero Contents is an empty cell.
type Contents struct {
	// Obstacles is the layers of the obstacles there, with components.Walls for a wall.
	Obstacles components.Layers
	// Targets is the layers of the targets there.
	Targets components.Layers
}

// At returns a cell's contents. Beyond a bounded map everything is wall.
func (e *Engine) At(x, y int) Contents {
	c, ok := e.occupancy.Cell(x, y)
	if !ok {
		return Contents{Obstacles: components.Walls}
	}
	sum := e.occupancy.ContentsOf(c)
	return Contents{sum.Obstacles(), sum.Targets}
}

// Occupants appends the entities whose bodies are in a cell, of any role.
func (e *Engine) Occupants(buf []donburi.Entity, x, y int) []donburi.Entity {
	if c, ok := e.occupancy.Cell(x, y); ok {
		for b := range e.occupancy.BodiesIn(c) {
			buf = append(buf, b.Entity)
		}
	}
	return buf
}

// Changed returns the cells whose contents or cost changed between the last two
// Occupancy phases, each once. The slice is good until the next.
func (e *Engine) Changed() []search.Cell { return e.occupancy.Changed() }

// Footprint appends the cells that a body of this shape would fill at a position.
func (e *Engine) Footprint(buf []search.Cell, s components.Shape, at components.Vec) []search.Cell {
	return e.occupancy.Footprint(buf, geom.LimitShape(s), e.occupancy.Confine(at))
}

// Wrap returns a position moved onto a torus, by any number of laps. On a bounded
// map it returns the position as it is.
func (e *Engine) Wrap(position components.Vec) components.Vec { return e.occupancy.Wrap(position) }

// Delta returns the offset from one position to another, the short way round a torus.
func (e *Engine) Delta(from, to components.Vec) components.Vec { return e.occupancy.Delta(from, to) }

func appendCells(buf []search.Cell, cells []geom.Packed) []search.Cell {
	for _, c := range cells {
		buf = append(buf, c.Cell())
	}
	return buf
}
