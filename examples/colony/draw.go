package main

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const lineHeight, largestRoom = 20, 150

var (
	night, white, gold = color.NRGBA{12, 15, 28, 255}, color.NRGBA{240, 244, 255, 255}, color.NRGBA{255, 190, 70, 255}
	dirt, paving, rock = color.NRGBA{112, 90, 60, 255}, color.NRGBA{176, 166, 146, 255}, color.NRGBA{66, 70, 88, 255}
	red, green, blue   = color.NRGBA{235, 70, 60, 255}, color.NRGBA{110, 220, 90, 255}, color.NRGBA{70, 170, 255, 255}
	taskInks           = [...]color.NRGBA{rules.Dig: gold, rules.Wall: blue, rules.Door: red, rules.Floor: paving}
	fogs               = [...]color.NRGBA{search.Unexplored: {22, 26, 42, 255}, search.Explored: view.Fade(night, 0.45), search.Visible: {}}
)

func square(c search.Cell, inset float64) view.Rect {
	return view.Rect{X: float64(c.X), Y: float64(c.Y), W: 1, H: 1}.Inset(inset)
}

func (s *screen) drawGround(c *view.Canvas, e *systems.Engine) {
	level := e.Map()
	c.Cells(&s.ground, func(x, y int) color.NRGBA {
		ink := dirt
		if level.Blocked(x, y) {
			return rock
		} else if level.Terrain(x, y) == rules.Paving {
			ink = paving
		}
		if room, ok := e.Rooms().Room(e.Rooms().At(x, y)); ok && room.Size <= largestRoom {
			return view.Mix(ink, [...]color.NRGBA{blue, gold, green, red}[room.ID%4], 0.25)
		}
		return ink
	})
	for at, door := range level.Doors() {
		leaf := square(at, 0.08)
		if since, opening := s.colony.Opening[at]; opening {
			leaf.W *= max(1-float64(e.Ticks()-since)/float64(door.Ticks), 0.15)
		}
		c.Fill(leaf, 0, view.Mix(red, gold, 0.4))
	}
	for link := range level.Links() {
		for step := range 3 {
			c.Fill(square(link.From, 0.1).Tile(step, 1, 3, 0.12), 0, white)
		}
	}
	for hen := range systems.All(e, rules.Hen) {
		if e.Visibility(0, rules.CellOf(e, hen)) == search.Visible {
			c.Dot(c.Position(e, hen), 0.22, white)
		}
	}
	c.Cells(&s.fog, func(x, y int) color.NRGBA {
		if x == level.Height() {
			return night // between the floors
		}
		return fogs[e.Visibility(0, search.Cell{X: x, Y: y})]
	})
	c.Outline(func(x, y int) bool { return level.Zones(x, y) == rules.KeepOut }, view.Stroke{Color: red, Width: 2})
	c.Outline(func(x, y int) bool { return level.Zones(x, y) == rules.Pasture }, view.Stroke{Color: green, Width: 2})
}

func (s *screen) drawThings(c *view.Canvas, e *systems.Engine) {
	for entity, job := range systems.All(e, rules.Job) {
		if at := rules.CellOf(e, entity); job.Task == rules.Haul {
			c.Fill(square(at, 0.33), 0.08, paving)
		} else {
			c.Box(square(at, 0.18), view.Stroke{Color: taskInks[job.Task], Width: 1.5})
		}
	}
	turn := 0.0
	for entity, pawn := range systems.All(e, rules.Pawn) {
		// Pawns share cells, so each is drawn off the middle in a direction of its own.
		at := c.Position(e, entity).Add(view.Polar(0.3, turn))
		turn += 2 * math.Pi / pawns
		c.Dot(at, 0.36, night)
		if c.Dot(at, 0.3, blue); pawn.Carries {
			c.Dot(at, 0.16, white)
		}
	}
	for _, store := range s.colony.Stores {
		c.Box(square(store, -0.1), view.Stroke{Color: gold, Width: 2})
	}
	if d := s.dragged; !d.Empty() {
		c.Box(view.Rect{X: float64(d.Min.X), Y: float64(d.Min.Y), W: float64(d.Dx()), H: float64(d.Dy())}, view.Stroke{Color: white, Width: 2})
	}
}

func (s *screen) message() string {
	for _, job := range systems.All(s.Engine, rules.Job) {
		if job.Task >= rules.Wall && s.colony.Stone == 0 {
			return cmp.Or(s.note, "Out of stone. Dig some more.")
		}
	}
	return cmp.Or(s.note, s.colony.News)
}

func (s *screen) drawHUD(c *view.Canvas, _ *systems.Engine) {
	hud, middle := c.HUD(), s.Screen.Bounds.Center().X
	hud.Text(view.Pt(middle, 14), fmt.Sprint("Ground floor and cellar · stone ", s.colony.Stone, " · speed ", s.Speed), view.TextStyle{Color: white, Align: view.AlignCenter, Bold: true})
	hud.Text(view.Pt(middle, 14+lineHeight), s.message(), view.TextStyle{Color: gold, Align: view.AlignCenter})
	for i, b := range buttons {
		hud.Button(&s.Pointer, s.place(i), b.label, i == s.tool)
	}
}
