package crowd

import (
	"image/color"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

var goalColors = [...]color.NRGBA{
	theme.Cyan, theme.Magenta, theme.Yellow, theme.Green, theme.Blue, theme.Orange, theme.Violet, theme.Red,
}

// gatheredColors are several, so that the grain of a packed crowd shows.
var gatheredColors = [...]color.NRGBA{theme.Yellow, theme.Orange, theme.Orange}

const (
	// dartZoom is the side of a cell, in HUD pixels, from which an agent is a shape and not just a spark.
	dartZoom = 6
	// mostDarts is the most agents in view that are drawn as shapes.
	mostDarts = 20_000
	// tailTicks is how far back a dart's tail reaches.
	tailTicks = 5
)

// agents draws the followers, and counts them as it goes.
type agents struct {
	trails         trails
	inView         []agent
	byGoal         [len(goalColors)]int
	total, inSight int
}

type agent struct {
	entity donburi.Entity
	at     view.Point
	tint   color.NRGBA
}

// draw takes the time in ticks, which fades the trails.
func (a *agents) draw(c view.Canvas, e *systems.Engine, goals []search.Cell, f *fog, now float64) {
	a.collect(c, e, goals, f)
	zoom := c.Camera().Zoom()
	if zoom < dartZoom || len(a.inView) > mostDarts {
		a.trails.begin(c, now)
		for _, agent := range a.inView {
			a.trails.spark(agent.at, agent.tint)
		}
		a.trails.show(c)
		return
	}
	for _, agent := range a.inView {
		tail := agent.at.Sub(view.PointOf(e.Motion(agent.entity)).Mul(tailTicks))
		c.Line(tail, agent.at, view.Stroke{Color: view.Fade(agent.tint, 0.4), Width: 0.2 * zoom})
	}
	for _, agent := range a.inView {
		c.Dot(agent.at, 0.19, agent.tint)
	}
}

func (a *agents) collect(c view.Canvas, e *systems.Engine, goals []search.Cell, f *fog) {
	a.byGoal, a.total, a.inSight, a.inView = [len(goalColors)]int{}, 0, 0, a.inView[:0]
	camera, seen := c.Camera(), c.Bounds().Inset(-1)
	middle := seen.Center()
	for entity, follower := range systems.All(e, components.Follower) {
		a.total++
		tint := gatheredColors[int(entity.Id())%len(gatheredColors)]
		if goal := slices.Index(goals, follower.Goal.Cell); goal >= 0 {
			a.byGoal[goal%len(goalColors)]++
			tint = goalColors[goal%len(goalColors)]
		}
		at := c.Position(e, entity)
		if !f.shows(int(math.Floor(at.X)), int(math.Floor(at.Y))) {
			continue
		}
		a.inSight++
		if at = camera.Nearest(at, middle); seen.Contains(at) {
			a.inView = append(a.inView, agent{entity, at, tint})
		}
	}
}
