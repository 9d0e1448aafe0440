package engine

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func (y yard) unit(at Vec) donburi.Entity {
	return y.Create(
		systems.With(y.Engine, Position, at), systems.With(y.Engine, Body, BodyData{Shape: Circle(One / 3)}),
		systems.With(y.Engine, Navigator, NavigatorData{Speed: agentSpeed, Diagonal: true, Team: 1}),
	)
}

// block returns a square of units, on a map with rubble beyond them.
func block(b *testing.B, n int) (yard, []donburi.Entity) {
	y, side := newYard(b, 512, 512, search.Bounded), int(math.Ceil(math.Sqrt(float64(n))))
	for range 512 * 400 / 100 {
		y.SetWall(112+y.IntN(400), y.IntN(512), true)
	}
	units := make([]donburi.Entity, n)
	for i := range units {
		units[i] = y.unit(Center(search.Cell{X: 110 - i%side, Y: 220 + i/side}))
	}
	y.Tick()
	return y, units
}

// BenchmarkCrowding measures how the cost of units that are close together grows with their number.
//
// Target: at most 14 times as long for ten times as many.
func BenchmarkCrowding(b *testing.B) {
	order := systems.GroupOrder{To: search.Cell{X: 400, Y: 256}}
	growth(b, "order", 500, 5000, func(b *testing.B, n int) func() float64 {
		y, units := block(b, n)
		turn := order
		return timed(func() {
			turn.To.Y ^= 1 // to repeat an order would cost next to nothing
			y.SendGroup(units, turn)
		})
	})
	growth(b, "march", 500, 5000, func(b *testing.B, n int) func() float64 {
		y, units := block(b, n)
		y.SendGroup(units, order)
		y.ticks(150)()
		return y.ticks(16)
	})
	growth(b, "stacked", 100, 1000, func(b *testing.B, n int) func() float64 {
		return func() float64 {
			y := newYard(b, 128, 128, search.Bounded)
			for range n {
				y.unit(Center(search.Cell{X: 64, Y: 64}))
			}
			return y.ticks(10)()
		}
	})
}

// BenchmarkJam times a tick of 300 bodies that stop each other, all pressing toward one point.
//
// Target: 0.5 ms.
func BenchmarkJam(b *testing.B) {
	y := newYard(b, 64, 64, search.Bounded)
	for i := range 300 {
		y.body(Center(search.Cell{X: 14 + i%18*2, Y: 14 + i/18*2}), Vec{}, BodyData{Shape: Circle(2 * One / 5), Layer: stones, StoppedBy: stones | Walls})
	}
	must(b, y.Add(systems.System{Name: "press", Run: func(e *systems.Engine) {
		for entity, velocity := range systems.All(e, Velocity) {
			*velocity = Center(search.Cell{X: 32, Y: 32}).Sub(*systems.Get(e, Position, entity)).WithLength(One / 8)
		}
	}}))
	y.ticks(300)()
	for b.Loop() {
		y.Tick()
	}
}
