package systems

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// view is the occupancy as one kind of mover sees it, kept as a grid to search.
type view struct {
	ignores layers
	upTo    gait // obstacles of later gaits are left out
	grid    *search.Grid
	walls   *search.Grid // only the walls that count here
}

func (v *view) blocks(c contents) bool {
	var in layers
	for _, obstacles := range c.obstacles[:v.upTo+1] {
		in |= obstacles
	}
	return in&^v.ignores != 0
}

// view returns the view with these rules, making it on first use.
func (o *occupancy) view(ignores layers, upTo gait) *view {
	for _, v := range o.views {
		if v.ignores == ignores && v.upTo == upTo {
			return v
		}
	}
	v := &view{ignores: ignores, upTo: upTo, grid: o.level.Clone(), walls: o.level}
	if ignores&components.Walls != 0 {
		v.walls = o.empty
		for c := range o.cells(area{0, 0, o.width, o.height}) {
			v.grid.SetBlocked(c.X, c.Y, false)
		}
	}
	for _, c := range o.appendCells(nil, func(*body) bool { return true }) {
		v.grid.SetBlocked(c.X, c.Y, v.blocks(o.contentsOf(c)))
	}
	o.views = append(o.views, v)
	return v
}

func (o *occupancy) refreshViews(c search.Cell) {
	now := o.contentsOf(c)
	for _, v := range o.views {
		v.grid.SetBlocked(c.X, c.Y, v.blocks(now))
	}
}

func (o *occupancy) weighted() bool {
	lowest, highest := o.level.CostRange()
	return lowest != 1 || highest != 1
}

// Map returns the walls and costs. Change them only through SetWall and SetCost.
func (e *Engine) Map() *search.Grid { return e.occupancy.level }

// Grid returns the map with every obstacle on it, except those on the layers to
// ignore. It is for reading and searching, and the engine keeps it up to date until
// the next Reset. The first call for a set of layers allocates it.
func (e *Engine) Grid(ignores components.Layers) *search.Grid {
	return e.occupancy.view(ignores, travelling).grid
}

// SetWall builds or clears a wall. Routes, flows and bodies in its way respond.
func (e *Engine) SetWall(x, y int, wall bool) {
	o := e.occupancy
	if c, ok := o.cell(x, y); ok && o.level.Blocked(x, y) != wall {
		o.willChange(c)
		o.level.SetBlocked(x, y, wall)
		o.wallsBuilt = o.wallsBuilt || wall
		o.refreshViews(c)
	}
}

// SetCost sets the cost of entering a cell, which steers routes and flows but slows nobody.
func (e *Engine) SetCost(x, y int, cost uint8) {
	o := e.occupancy
	if c, ok := o.cell(x, y); ok {
		o.willChange(c)
		o.level.SetCost(x, y, cost)
		for _, v := range o.views {
			v.grid.SetCost(x, y, cost)
		}
	}
}

// Contents is what a cell holds. The zero Contents is an empty cell.
type Contents struct {
	// Obstacles is the layers of the obstacles there, with components.Walls for a wall.
	Obstacles components.Layers
	// Targets is the layers of the targets there.
	Targets components.Layers
}

// At returns a cell's contents. Beyond a bounded map everything is wall.
func (e *Engine) At(x, y int) Contents {
	c, ok := e.occupancy.cell(x, y)
	if !ok {
		return Contents{Obstacles: components.Walls}
	}
	sum := e.occupancy.contentsOf(c)
	return Contents{sum.anyObstacles(), sum.targets}
}

// Occupants appends the entities whose bodies are in a cell, of any role.
func (e *Engine) Occupants(buf []donburi.Entity, x, y int) []donburi.Entity {
	if c, ok := e.occupancy.cell(x, y); ok {
		for b := range e.occupancy.bodiesIn(c) {
			buf = append(buf, b.entity)
		}
	}
	return buf
}

// Changed returns the cells whose contents or cost changed between the last two
// Occupancy phases, each once. The slice is good until the next.
func (e *Engine) Changed() []search.Cell { return e.occupancy.changed }
