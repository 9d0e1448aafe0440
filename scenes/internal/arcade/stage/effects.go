package stage

import (
	"image/color"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// maxEffects bounds each kind of effect, so that a long chain reaction cannot slow the drawing down.
const maxEffects = 4000

// span is the life of an effect, in ticks.
type span struct{ age, life int }

func (s span) over() bool { return s.age >= s.life }

// left is the share of the life that remains, a fraction of a tick after the last.
func (s span) left(fraction float64) float64 {
	return max(0, 1-(float64(s.age)+fraction)/float64(s.life))
}

type particleKind uint8

const (
	spark particleKind = iota // a streak along its way
	shard                     // a tumbling piece of outline
	flare                     // a soft light
)

type particle struct {
	span
	kind         particleKind
	at, velocity view.Point
	size, spin   float64
	hue          color.NRGBA
}

// label is a word or a score that floats up from where it was earned.
type label struct {
	span
	at   view.Point
	text string
	hue  color.NRGBA
}

// light is a cell that a shock wave has crossed.
type light struct {
	span
	cell     search.Cell
	hue      color.NRGBA
	strength float64
}

func add[T any](effects *[]T, effect T) {
	if len(*effects) < maxEffects {
		*effects = append(*effects, effect)
	}
}

func (s *Stage) ageEffects() {
	const drag = 0.955
	for i := range s.particles {
		p := &s.particles[i]
		p.age++
		p.at, p.velocity = p.at.Add(p.velocity), p.velocity.Mul(drag)
	}
	for i := range s.labels {
		s.labels[i].age++
	}
	for i := range s.lights {
		s.lights[i].age++
	}
	s.particles = slices.DeleteFunc(s.particles, particle.over)
	s.labels = slices.DeleteFunc(s.labels, label.over)
	s.lights = slices.DeleteFunc(s.lights, light.over)
	for rock, hit := range s.flashes {
		if s.engine.Ticks() > hit+flashTicks {
			delete(s.flashes, rock)
		}
	}
}

func (s *Stage) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

// burst throws particles out from a place in all directions, at up to some speed in cells a tick.
func (s *Stage) burst(kind particleKind, count int, at view.Point, speed float64, hue color.NRGBA) {
	for range count {
		velocity := view.Polar(speed*s.between(0.25, 1), s.between(0, 2*math.Pi))
		add(&s.particles, particle{
			span: span{life: 18 + s.random.IntN(26) + 20*int(kind)}, kind: kind, at: at.Add(velocity.Mul(2)), velocity: velocity,
			size: s.between(0.15, 0.4), spin: s.between(-0.2, 0.2), hue: hue,
		})
	}
}

func (s *Stage) flare(at view.Point, radius float64, life int, hue color.NRGBA) {
	add(&s.particles, particle{span: span{life: life}, kind: flare, at: at, size: radius, hue: hue})
}

func (s *Stage) drawParticles(c view.Canvas, fraction float64) {
	for _, p := range s.particles {
		at, left := p.at.Add(p.velocity.Mul(fraction)), p.left(fraction)
		switch p.kind {
		case spark:
			hue := view.Fade(view.Mix(p.hue, theme.White, 2*left-1.3), 1.5*left)
			c.Line(at, at.Sub(p.velocity.Mul(2.2)), view.Stroke{Color: hue, Width: 1.5, Glow: 4})
		case shard:
			half := view.Polar(p.size, p.spin*(s.now+100))
			c.Line(at.Add(half), at.Sub(half), view.Stroke{Color: view.Fade(p.hue, 1.5*left), Width: 1.6, Glow: 7})
		case flare:
			c.Glow(at, p.size*(1.2-0.5*left), view.Fade(p.hue, left*left))
			c.Glow(at, p.size*0.5, view.Fade(theme.White, left*left*left))
		}
	}
}

func (s *Stage) drawLabels(c view.Canvas, fraction float64) {
	for _, l := range s.labels {
		left := l.left(fraction)
		c.Text(l.at.Add(view.Pt(0, 0.9*left*left-2.2)), l.text,
			view.TextStyle{Color: view.Fade(l.hue, 2.5*left), Size: 13, Spacing: 1, Bold: true, Align: view.AlignCenter})
	}
}

func (s *Stage) drawLights(c view.Canvas, fraction float64) {
	for _, l := range s.lights {
		left := l.left(fraction)
		tile := view.Rect{X: float64(l.cell.X), Y: float64(l.cell.Y), W: 1, H: 1}.Inset(0.07 + 0.3*(1-left)*(1-left))
		cooled := view.Mix(l.hue, theme.Magenta, 0.8*(1-left)) // a dimmed orange would be brown
		c.Fill(tile, 0.08, view.Fade(cooled, l.strength*(0.55*left*left*left+0.25*left)))
		if front := 3*left - 1.8; front > 0 {
			c.Box(tile, view.Stroke{Color: view.Fade(view.Mix(l.hue, theme.White, 0.2), front*l.strength*1.4), Width: 1.4, Glow: 10})
		}
	}
}
