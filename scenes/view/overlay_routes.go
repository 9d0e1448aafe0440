package view

import (
	"image/color"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	// mostRoutes is how many navigators are shown besides the watched one. More would hide the map.
	mostRoutes = 200
	flashTicks = 45
)

// routes remembers navigators' routes, to flash each one that is thrown away.
type routes struct {
	shown  []trail
	spare  []trail
	buffer []search.Cell
}

// trail is a navigator's route, and the one that it had before its latest search.
type trail struct {
	entity       donburi.Entity
	cells, stale []search.Cell
	route        systems.Route
	planned      bool
}

// record notes the routes after a tick.
func (r *routes) record(e *systems.Engine, watched donburi.Entity) {
	before := r.shown
	r.shown, r.spare = r.spare[:0], before
	note := func(entity donburi.Entity) {
		t := trail{entity: entity}
		if i := slices.IndexFunc(before, func(t trail) bool { return t.entity == entity }); i >= 0 {
			t = before[i]
		}
		if t.route, t.planned = e.Route(entity); t.planned && t.route.Tick == e.Ticks()-1 {
			t.cells, t.stale = t.stale, t.cells
		}
		t.cells = e.AppendRoute(t.cells[:0], entity)
		r.shown = append(r.shown, t)
	}
	for entity := range systems.All(e, components.Navigator) {
		if len(r.shown) < mostRoutes || entity == watched {
			note(entity)
		}
	}
}

func (r *routes) draw(c *Canvas, e *systems.Engine, s *survey) {
	line := Stroke{Color: routeGreen, Width: 2.5, Glow: 6}
	for goal := range e.Flows() {
		c.markGoal(goal)
	}
	for _, t := range r.shown {
		if t.entity == s.agent.entity {
			c.Route(t.cells, line)
		} else {
			c.Route(t.cells, Stroke{Color: Fade(routeGreen, 0.7)})
		}
	}
	if follower := systems.Get(e, components.Follower, s.agent.entity); follower != nil && s.agent.follows {
		r.buffer = e.AppendFlowPath(r.buffer[:0], *follower, s.agent.cell)
		c.Route(r.buffer, line)
	}
	if s.agent.entity != donburi.Null {
		c.markGoal(s.agent.goal)
		c.mark(s.agent.cell, routeGreen)
	}
	for _, t := range r.shown {
		if age := e.Ticks() - 1 - t.route.Tick; t.planned && age < flashTicks {
			t.flash(c, e, 1-float64(age)/flashTicks)
		}
	}
}

func (t trail) flash(c *Canvas, e *systems.Engine, strength float64) {
	ink, at, pixel := Fade(flashOrange, 2*strength), c.Position(e, t.entity), 1/c.camera.zoom
	c.Route(t.stale, Stroke{Color: Fade(flashOrange, strength*strength), Width: 2, Glow: 10})
	c.Circle(at, 0.5+(6+14*(1-strength))*pixel, Stroke{Color: Fade(flashOrange, strength), Width: 1.5})

	frame, over := c.camera.Frame(), c.camera.ToPixel(c.camera.Nearest(at, c.camera.center))
	if !frame.Contains(over) {
		return
	}
	hud, label, style := c.HUD(), t.route.Reason.String(), TextStyle{Color: ink, Size: 12, Bold: true, Align: AlignCenter}
	tag := Rect{W: c.TextWidth(label, style) + 12, H: 18}
	tag.X = clamp(over.X-tag.W/2, frame.X, frame.X+frame.W-tag.W)
	tag.Y = max(over.Y-c.camera.zoom/2-35, frame.Y)
	hud.Fill(tag, 4, Fade(plate, 1.7*strength))
	hud.Text(tag.Center(), label, style)
}

func (c *Canvas) markGoal(goal components.Goal) {
	if goal.Kind == components.CellGoal || goal.Kind == components.BesideGoal {
		c.mark(goal.Cell, targetYellow)
	}
}

// mark fills a cell, or as much around it as can be seen from afar.
func (c *Canvas) mark(cell search.Cell, fill color.NRGBA) {
	area := around(Center(cell), max(0.5, 4/c.camera.zoom))
	c.Fill(area, 0, Fade(fill, 0.8))
	c.Box(area, Stroke{Color: fill, Glow: 6})
}
