package main

// The tests lay this file over examples/skirmish, so that the game reports each frame as the demo does.

import (
	"encoding/json"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/probe"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

func init() {
	options.Game.Window = func(w *view.Game, start app.Start) error {
		s, err := resumedScreen(w, start)
		requests := probe.Requests()
		w.Renderers = append(w.Renderers, func(*view.Canvas, *systems.Engine) {
			select {
			case answer := <-requests:
				answer(s.report())
			default:
			}
		})
		return err
	}
}

func (s *screen) report() []byte {
	e, l := s.Engine, layOut(s.Screen)
	controls := map[string]view.Rect{"Field": l.field, "Minimap": l.minimap}
	for i, b := range s.buttons {
		controls[b.label] = l.button(i)
	}
	if s.question != nil {
		controls["No"], controls["Yes"] = l.answer(0), l.answer(1)
	}
	counts := map[string]int{}
	for entity, u := range systems.All(e, unit) {
		if nav := systems.Get(e, components.Navigator, entity); nav != nil && u.side == blue {
			counts[kinds[u.kind].name]++
			counts[map[bool]string{true: "holding"}[nav.Hold]]++
			counts[map[bool]string{true: "attacking"}[e.Alive(u.order.Entity)]]++
		}
	}
	for _, f := range systems.All(e, flag) {
		counts[map[bool]string{true: "flags"}[f.owner == blue]]++
	}
	text, _ := json.Marshal(map[string]any{
		"Screen": "skirmish", "Message": s.note, "Controls": controls, "Scale": s.Screen.Scale, "Bounds": s.Screen.Bounds,
		"Touch": s.Pointer.Touch, "Focused": ebiten.IsFocused(),
		"State": map[string]any{
			"Ticks": e.Ticks(), "Hash": e.Hash(), "Paused": s.Paused, "Selected": len(s.selected), "Counts": counts,
			"Origin": s.Camera.ToPixel(view.Point{}), "Zoom": s.Camera.Zoom(),
		},
	})
	return text
}
