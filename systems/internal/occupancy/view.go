package occupancy

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Viewer is a kind of mover, by what it leaves out of the map.
type Viewer struct {
	// Ignores is the layers that it passes through.
	Ignores layers
	// UpTo is the most mobile obstacles that it plans around.
	UpTo Mobility
	// Team is whose parked units would make way for it.
	Team Team
	// Class is the number of its class.
	Class uint8
}

// Team numbers the teams of units from 1. What is no unit has none, which is 0.
type Team uint16

// TeamOf returns the Team that a navigator's component names.
func TeamOf(number uint8) Team { return Team(number) + 1 }

// everyTeam is the Team of a viewer that sees no parked unit.
const everyTeam = 257

// View is the map as one kind of mover sees it, kept as a grid to search.
type View struct {
	Viewer
	grid   *search.Grid `state:"derived"`
	layers *step.Layers `state:"derived"`
	// solid is the layers that block it, and costs its price for each terrain.
	solid          layers       `state:"derived"`
	costs          [256]int16   `state:"derived"`
	ignoresExits   bool         `state:"derived"`
	tags           uint32       `state:"derived"`
	within, avoids search.Zones `state:"derived"`
}

// ViewID numbers a map's views from 0.
type ViewID int32

// Unhashed keeps the number out of the hash, as a renderer may ask for a view that a peer never does.
func (ViewID) Unhashed() {}

// Grid returns the walls and obstacles that count in the view, for reading.
func (v *View) Grid() *search.Grid { return v.grid }

// Model returns how a mover with the view may step. It stays good, and follows every edit.
func (v *View) Model(moves search.Moves, size int) step.Model {
	return step.Model{Mover: search.Mover{Grid: v.grid, Moves: moves, Size: size}, Layers: v.layers}
}

// Blocks reports whether a cell with these contents is blocked in the view.
func (v *View) Blocks(c Contents) bool { return v.Obstructs(c) || v.denial(&c) != 0 }

// Obstructs reports whether a wall or an obstacle blocks such a cell, whatever the class may enter.
func (v *View) Obstructs(c Contents) bool { return v.obstaclesTo(v.Viewer, &c)&v.solid != 0 }

func (v *View) obstaclesTo(viewer Viewer, c *Contents) (in layers) {
	if c.team != viewer.Team && viewer.Team != everyTeam {
		in = c.parked
	}
	for _, obstacles := range c.obstacles[:viewer.UpTo+1] {
		in |= obstacles
	}
	return in
}

// Cost returns what a cell with these contents costs in the view, unless it is blocked.
func (v *View) Cost(c Contents) int { return int(v.costs[c.Cost]) }

func (v *View) price(c Contents) search.Cost {
	if v.Blocks(c) {
		return Closed
	}
	return search.Cost(v.costs[c.Cost])
}

// Shows reports whether a body blocks its cells in the view.
func (v *View) Shows(b *Body) bool {
	return b.Role == components.Obstacle && b.Mobility <= v.UpTo && b.Layer&^v.Ignores != 0 && (b.ParkedFor == 0 || b.ParkedFor != v.Team && v.Team != everyTeam)
}

// View returns a view. The pointer is good until the next ViewOf, and its grids for good.
func (m *Map) View(id ViewID) *View { return &m.views[id] }

// ViewOf returns a kind of mover's view, making it on first use.
func (m *Map) ViewOf(viewer Viewer) ViewID {
	for id := range m.views {
		if m.views[id].Viewer == viewer {
			return ViewID(id)
		}
	}
	m.views = append(m.views, View{Viewer: viewer})
	m.drawView(ViewID(len(m.views) - 1))
	return ViewID(len(m.views) - 1)
}

// drawView makes a view's grids afresh. Bodies are drawn as walls, so a view that ignores
// the map's own walls has them cleared.
func (m *Map) drawView(id ViewID) {
	v := m.View(id)
	if v.grid == nil {
		obstructed := func(c search.Cell) bool { return m.View(id).Obstructs(m.ContentsOf(c)) }
		span := func(c search.Cell) (widest int) {
			for b := range m.BodiesIn(c) {
				if m.View(id).Shows(b) {
					widest = max(widest, geom.SizeOf(b.Shape))
				}
			}
			return widest
		}
		denial := func(c search.Cell) step.Trouble {
			return m.View(id).denial(&Contents{Cost: m.terrainAt(c), access: m.accessAt(c)})
		}
		v.grid, v.layers = new(search.Grid), &step.Layers{Obstructed: obstructed, Span: span, Denial: denial}
	}
	class := m.Class(v.Class)
	if v.Class == 0 {
		class = &m.ownClass
	}
	v.costs, v.solid, v.ignoresExits = class.costs, ^v.Ignores, class.ignoresExits
	v.tags, v.within, v.avoids = class.tags, class.within, class.avoids
	if class.ignoresWalls {
		v.solid &^= components.Walls
	}
	grid := v.grid
	defer v.unconfine()
	if v.Team == everyTeam { // drawn aside, so that its hierarchies keep what they have built if nothing has changed
		grid = m.base
		defer v.grid.CopyFrom(grid)
	}
	grid.CopyFrom(m.level)
	walls := m.Walls(^v.solid)
	v.layers.Space, v.layers.Walls, v.layers.Ground = m.Space, walls, walls
	if walls != m.level {
		for c := range m.Cells(m.All()) {
			grid.SetBlocked(c.X, c.Y, false)
			grid.RemoveDoor(c.X, c.Y)
		}
		m.clearBorders(grid)
	}
	if v.Class != 0 {
		// The rules were checked when the class was set.
		rules := class.Rules()
		rules.IgnoreWalls = walls != m.level
		v.layers.Ground = m.groundOf(v.Class, rules)
		rules.IgnoreWalls = false
		_ = grid.SetClass(rules)
	}
	for _, c := range m.AppendCells(nil, func(*Body) bool { return true }) {
		grid.SetBlocked(c.X, c.Y, v.Obstructs(m.ContentsOf(c)))
	}
}

// unconfine gives a class that heeds zones the grid on which it finds its way back. That follows the view's edits by itself.
func (v *View) unconfine() {
	if v.within|v.avoids == 0 {
		v.layers.Unconfined = nil
		return
	}
	rules := v.grid.Class()
	if v.within == 0 {
		rules.Avoids = 0
	}
	if rules.Within = 0; v.layers.Unconfined == nil {
		v.layers.Unconfined, _ = v.grid.View(rules) // the grid has taken stricter rules
	} else {
		_ = v.layers.Unconfined.SetClass(rules)
	}
}

// ground is the level as a class sees it, with its walls or without. Views share it, and the level edits it.
type ground struct {
	class        uint8
	ignoresWalls bool
	grid         *search.Grid
}

func (m *Map) groundOf(class uint8, rules search.Class) *search.Grid {
	for _, g := range m.grounds {
		if g.class == class && g.ignoresWalls == rules.IgnoreWalls {
			_ = g.grid.SetClass(rules)
			return g.grid
		}
	}
	grid, _ := m.level.View(rules)
	m.grounds = append(m.grounds, ground{class, rules.IgnoreWalls, grid})
	return grid
}

// Grid returns the map with every obstacle on it, except those on the layers to ignore.
func (m *Map) Grid(ignores layers) *search.Grid {
	return m.View(m.ViewOf(Viewer{Ignores: ignores, UpTo: Travelling})).grid
}

// Walls returns the map's walls, or none if they are among the layers to ignore.
func (m *Map) Walls(ignores layers) *search.Grid {
	if ignores&components.Walls != 0 {
		return m.empty
	}
	return m.level
}

func (m *Map) refreshViews(c search.Cell) {
	now := m.ContentsOf(c)
	for i := range m.views {
		v := &m.views[i]
		v.grid.SetBlocked(c.X, c.Y, v.Obstructs(now))
	}
}

// NearestCell returns the nearest cell that will do, as a place to put something. It looks
// through obstacles, and through walls only from inside one. Then it prefers that side of any fence.
func (m *Map) NearestCell(w *parallel.Worker, walls *search.Grid, from search.Cell, willDo func(search.Cell) bool) (search.Cell, bool) {
	sources := [1]search.Cell{from}
	way := w.Workspace.NearestFunc(w.Path, walls, sources[:], willDo, search.FieldOptions{IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true})
	if way.Status != search.Found && walls.Blocked(from.X, from.Y) {
		way = m.nearestThroughWalls(w, walls, from, willDo)
	}
	if w.Path = way.Path; way.Status != search.Found {
		return from, false
	}
	return way.Path[way.Steps()], true
}

func (m *Map) nearestThroughWalls(w *parallel.Worker, walls *search.Grid, from search.Cell, willDo func(search.Cell) bool) search.Result {
	const farthest = 16 // for a cell on the same side
	sources := [1]search.Cell{from}
	if geom.FenceIn(walls, geom.Square(from, 2*farthest+1)) {
		way := w.Workspace.NearestFunc(w.Path, m.empty, sources[:], func(c search.Cell) bool {
			return !geom.FenceIn(walls, geom.Square(from, 1).Stretched(m.Offset(from, c))) && willDo(c)
		}, search.FieldOptions{Limit: farthest})
		if way.Status == search.Found {
			return way
		}
	}
	return w.Workspace.NearestFunc(w.Path, m.empty, sources[:], willDo, search.FieldOptions{})
}

// NearestSpot is NearestCell for the waypoints of an agent of a size.
func (m *Map) NearestSpot(w *parallel.Worker, walls *search.Grid, near vec, size int, willDo func(search.Cell) bool) (vec, bool) {
	start, _ := m.StandingIn(near, size)
	c, ok := m.NearestCell(w, walls, search.Cell{X: min(max(start.X, 0), m.Width-1), Y: min(max(start.Y, 0), m.Height-1)}, willDo)
	if !ok {
		return near, false
	}
	return m.Wrap(geom.Waypoint(c, size)), true
}
