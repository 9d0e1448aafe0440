package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// Bodies reports a body that is inside another that stops it, although there is room elsewhere.
func (a *Auditor) Bodies(e *systems.Engine) error {
	for entity, body := range systems.All(e, components.Body) {
		at := systems.Get(e, components.Position, entity)
		if at == nil || body.StoppedBy&^components.Walls == 0 {
			continue
		}
		for other, obstacle := range systems.All(e, components.Body) {
			place := systems.Get(e, components.Position, other)
			solid := obstacle.Role == components.Obstacle && cmp.Or(obstacle.Layer, components.DefaultLayer)&body.StoppedBy != 0
			if place == nil || other == entity || !solid || !overlap(body.Shape, obstacle.Shape, e.Delta(*place, *at)) {
				continue
			}
			if _, room := e.FreeSpot(body.Shape, *at, 0, entity); room {
				return fmt.Errorf("%v at %v is inside %v at %v", entity, *at, other, *place)
			}
		}
	}
	return nil
}

func overlap(a, b components.Shape, apart components.Vec) bool {
	x, y, r := int64(apart.X.Abs()-a.Half.X-b.Half.X), int64(apart.Y.Abs()-a.Half.Y-b.Half.Y), int64(a.Radius+b.Radius)
	const hair = int64(components.One / 1024) // that a jam may leave
	if r -= hair; r < 0 {
		x, y, r = x-r, y-r, 0
	}
	return x < 0 && y < 0 || max(x, 0)*max(x, 0)+max(y, 0)*max(y, 0) < r*r
}

// start is where a body began the Move phase, and how far it may go in it.
type start struct {
	entity donburi.Entity
	at     components.Vec
	speed  components.Fixed
}

// WatchSpeeds adds systems before and after the stock movement, for Speeds to report on.
func (a *Auditor) WatchSpeeds(e *systems.Engine) error {
	return e.Add(
		systems.System{Name: "audit starts", Before: systems.MovementSystem, Run: a.noteStarts},
		systems.System{Name: "audit speeds", After: systems.MovementSystem, Run: a.checkSpeeds},
	)
}

// Speeds reports a body that drifted or navigated further than its speed in the latest tick.
func (a *Auditor) Speeds() error { return a.tooFast }

func (a *Auditor) noteStarts(e *systems.Engine) {
	a.starts = a.starts[:0]
	for entity := range systems.All(e, components.Body) {
		s := start{entity: entity}
		nav, velocity := systems.Get(e, components.Navigator, entity), systems.Get(e, components.Velocity, entity)
		if nav != nil && (nav.Goal.Kind != components.NoGoal || velocity == nil) {
			s.speed = nav.Speed
		} else if velocity != nil {
			s.speed = velocity.Length()
		}
		if at := systems.Get(e, components.Position, entity); at != nil {
			s.at = *at
			a.starts = append(a.starts, s)
		}
	}
}

func (a *Auditor) checkSpeeds(e *systems.Engine) {
	const rounding = 16
	a.tooFast = nil
	for _, s := range a.starts {
		if slices.ContainsFunc(systems.Events[systems.Crossing](e), func(c systems.Crossing) bool { return c.Entity == s.entity && c.Done }) {
			continue
		}
		if moved := e.Delta(s.at, *systems.Get(e, components.Position, s.entity)).Length(); moved > s.speed+rounding {
			a.tooFast = fmt.Errorf("%v moved %.5f cells at a speed of %.5f", s.entity, moved.Float64(), s.speed.Float64())
		}
	}
}
