package stage

import (
	"image/color"
	"maps"
	"math"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// earshot is how far from the ship, in cells, a blast is heard and felt.
const earshot = 30

// blastLook is how a kind of blast looks, sounds and feels.
type blastLook struct {
	hue       color.NRGBA
	strength  float64 // of its light: the harmless ones are dim
	afterglow int     // in ticks: longer for a slower wave
	size      float64
	shake     float64
	sound     sound.Effect
}

func lookOfBlast(kind int) blastLook {
	switch kind {
	case asteroids.SmallBlast:
		return blastLook{theme.Violet, 0.45, 20, 1, 0, sound.SmallExplosion}
	case asteroids.MediumBlast:
		return blastLook{theme.Violet, 0.5, 20, 1.5, 0, sound.SmallExplosion}
	case asteroids.LargeBlast:
		return blastLook{theme.Violet, 0.6, 20, 2.2, 3.5, sound.LargeExplosion}
	case asteroids.BombBlast:
		return blastLook{theme.Cyan, 0.9, 16, 3, 8, sound.Bomb}
	case asteroids.WreckBlast:
		return blastLook{theme.Red, 1, 20, 3, 10, sound.Hit}
	default: // a volatile asteroid's, or an extension's
		return blastLook{theme.Orange, 1, 42, 2.4, 5, sound.LargeExplosion}
	}
}

// lightRings lights the open cells of each ring as the engine releases it.
func (s *Stage) lightRings() {
	oldest := components.BlastID(math.MaxUint32)
	for wave := range s.engine.Waves() {
		oldest = min(oldest, wave.Blast)
		if lit, begun := s.rings[wave.Blast]; begun && lit == wave.Ring {
			continue
		}
		s.rings[wave.Blast] = wave.Ring
		look := lookOfBlast(wave.Kind)
		s.cells = wave.AppendRing(s.cells[:0], wave.Ring)
		for _, cell := range s.cells {
			if !s.engine.Map().Blocked(cell.X, cell.Y) {
				add(&s.lights, light{span{life: look.afterglow}, cell, look.hue, look.strength})
			}
		}
	}
	maps.DeleteFunc(s.rings, func(blast components.BlastID, _ int) bool { return blast < oldest })
}

// react turns the latest tick's events into sparks and sounds.
func (s *Stage) react() {
	e := s.engine
	for _, blast := range systems.Events[systems.Detonation](e) {
		s.detonate(view.PointOf(blast.At), lookOfBlast(blast.Kind))
	}
	for _, rock := range systems.Events[asteroids.Destroyed](e) {
		hue := RockColor(rock.Kind)
		s.burst(shard, 4+3*int(rock.Size), view.PointOf(rock.At), 0.12+0.04*float64(rock.Size), hue)
		s.say(view.PointOf(rock.At), "+"+strconv.Itoa(rock.Points), view.Mix(hue, theme.White, 0.6))
	}
	for _, touch := range systems.Events[systems.Collision](e) {
		if !e.Alive(touch.A) { // a spent bullet
			s.burst(spark, 6, view.PointOf(touch.At), 0.16, theme.Cyan)
			s.flashes[touch.B] = e.Ticks()
		}
	}
	for range systems.Events[asteroids.Fired](e) {
		s.play(sound.Fire)
	}
	for _, hit := range systems.Events[asteroids.Struck](e) {
		if hit.Shielded {
			s.burst(spark, 5, view.PointOf(hit.At), 0.3, theme.Cyan)
		} else {
			s.burst(shard, 10, view.PointOf(hit.At), 0.2, theme.Cyan)
		}
	}
	for _, pickup := range systems.Events[asteroids.Collected](e) {
		s.collect(view.PointOf(pickup.At), pickup.Kind)
	}
	for range systems.Events[asteroids.WaveBegan](e) {
		s.play(sound.NewWave)
	}
}

func (s *Stage) detonate(at view.Point, look blastLook) {
	s.flare(at, 2.2*look.size, 20, look.hue)
	s.burst(spark, int(12*look.size), at, 0.14+0.1*look.size, look.hue)
	if away := s.Camera.Nearest(at, s.focus).Sub(s.focus).Len(); away < earshot {
		s.shake = max(s.shake, look.shake*(1-away/earshot))
		s.play(look.sound)
	}
}

func (s *Stage) collect(at view.Point, kind asteroids.PickupKind) {
	hue, word, chime := PickupColor(kind), "ENERGY", sound.Pickup
	switch kind {
	case asteroids.ShieldPickup:
		word, chime = "SHIELD", sound.Shield
	case asteroids.SpreadPickup:
		word, chime = "TRIPLE FIRE", sound.Shield
	}
	s.flare(at, 2, 16, hue)
	s.burst(spark, 12, at, 0.2, hue)
	s.say(at, word, hue)
	s.play(chime)
}

func (s *Stage) say(at view.Point, text string, hue color.NRGBA) {
	add(&s.labels, label{span{life: 50}, at, text, hue})
}

func (s *Stage) exhaust(entity donburi.Entity, ship *asteroids.ShipData) {
	back := s.thrustAngle(entity, ship) + math.Pi
	add(&s.particles, particle{
		span: span{life: 12 + s.random.IntN(14)}, at: s.ship.Add(view.Polar(0.8, back)),
		velocity: view.Polar(s.between(0.05, 0.14), back+s.between(-0.4, 0.4)),
		hue:      view.Mix(theme.Orange, theme.Magenta, s.between(0, 0.6)),
	})
	if !s.routed(entity) { // an autopilot never lets up, so its engine is not heard
		s.play(sound.Thrust)
	}
}
