package view

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestTheSightViewShowsTheWatchedAgentsTeam(t *testing.T) {
	e, agent := walker("........")
	e.Create(systems.With(e, components.Position, components.Center(search.Cell{X: 7})), systems.With(e, components.Vision, components.VisionData{}))
	e.Attach(agent, systems.With(e, components.Vision, components.VisionData{Radius: 1, Team: 3}))
	o, draw := debugging(e)
	o.Press(ebiten.KeyDigit9)
	for range 24 {
		o.Tick(e)
	}
	draw()
	shade := o.survey.shader(e, o.lens)
	for x, want := range map[int]search.Visibility{0: search.Explored, 3: search.Visible, 7: search.Unexplored} {
		if got := shade(x, 0); got != visibilityShades[want] {
			t.Errorf("cell %d is %v, want it %v", x, got, want)
		}
	}
}
