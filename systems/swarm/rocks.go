package swarm

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

func (s *Swarm) spawnRock() {
	e := s.engine
	body := components.BodyData{Layer: Rocks, StoppedBy: components.Walls, Bounces: true}
	body.Shape = components.Circle(one/2 + components.Fixed(e.Rand().Int32N(int32(one))))
	c := s.arena.RandomCell(e.Rand())
	if !e.Map().Fits(c.X, c.Y, 3) {
		body.Shape = components.Circle(2 * one / 5)
	}
	e.Spawn(
		systems.With(e, components.Position, components.Center(c)),
		systems.With(e, components.Velocity, components.Angle(e.Rand().Uint32()).Vec(one/16)),
		systems.With(e, components.Body, body),
	)
}

// blast sets off a blast somewhere four times a second, which throws the asteroids that
// it reaches off course.
func (s *Swarm) blast(e *systems.Engine) {
	if e.Ticks()%blastEvery == 0 {
		e.Explode(components.Center(s.arena.RandomCell(e.Rand())), components.ExplosiveData{Radius: 20, TicksPerRing: 2})
	}
	for _, hit := range systems.Events[systems.BlastHit](e) {
		at, velocity := systems.Get(e, components.Position, hit.Entity), systems.Get(e, components.Velocity, hit.Entity)
		for wave := range e.Waves() {
			if wave.Blast == hit.Blast && velocity != nil && *at != wave.At {
				*velocity = e.Delta(wave.At, *at).WithLength(one / 16)
			}
		}
	}
}
