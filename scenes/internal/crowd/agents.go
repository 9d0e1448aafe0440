package crowd

import (
	"image/color"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

var goalColors = [...]color.NRGBA{
	theme.Cyan, theme.Magenta, theme.Yellow, theme.Green, theme.Blue, theme.Orange, theme.Violet, theme.Red,
}

const (
	// dotZoom is the side of a cell, in HUD pixels, from which an agent is a shape and not just a spark.
	dotZoom = 6
	// mostDots bounds the shapes in a frame. The agents beyond it are still sparks.
	mostDots = 30_000
)

// agents draws the followers, and counts them as it goes.
type agents struct {
	trails         trails
	dots           []dot
	byGoal         [len(goalColors)]int
	total, inSight int
}

type dot struct {
	at    view.Point
	color color.NRGBA
}

// draw takes the time in ticks, which fades the trails.
func (a *agents) draw(c view.Canvas, e *systems.Engine, goals []search.Cell, f *fog, now float64) {
	a.byGoal, a.total, a.inSight, a.dots = [len(goalColors)]int{}, 0, 0, a.dots[:0]
	a.trails.begin(c, now)
	camera, seen := c.Camera(), c.Bounds().Inset(-1)
	middle, near := seen.Center(), camera.Zoom() >= dotZoom

	for entity, follower := range systems.All(e, components.Follower) {
		goal := slices.Index(goals, follower.Goal.Cell)
		if a.total++; goal >= 0 {
			a.byGoal[goal%len(goalColors)]++
		} else {
			goal = int(entity.Id()) % 2 * 4 // a gathered crowd is two blues, so that its grain shows
		}
		at := c.Position(e, entity)
		if !f.shows(int(math.Floor(at.X)), int(math.Floor(at.Y))) {
			continue
		}
		a.inSight++
		if at = camera.Nearest(at, middle); seen.Contains(at) {
			tint := goalColors[goal%len(goalColors)]
			a.trails.spark(at, tint)
			if near && len(a.dots) < mostDots {
				a.dots = append(a.dots, dot{at, tint})
			}
		}
	}
	a.trails.show(c)
	for _, d := range a.dots {
		c.Dot(d.at, 0.2, view.Mix(d.color, theme.White, 0.15))
	}
}
