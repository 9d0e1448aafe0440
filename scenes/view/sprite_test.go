package view

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestSpritesAreSortedAsTheyStandOnTheScreen(t *testing.T) {
	grid, _ := search.NewGrid(100, 100, search.Torus)
	e, err := systems.New(systems.Config{Map: grid})
	if err != nil {
		t.Fatal(err)
	}
	picture, looks := ebiten.NewImage(8, 8), map[donburi.Entity]Sprite{}
	for _, c := range []struct{ y, depth int }{{1, 0}, {98, 1}, {50, 0}, {99, 0}, {0, 0}} {
		entity := e.Create(systems.With(e, components.Position, components.Center(search.Cell{Y: c.y})))
		looks[entity] = Sprite{Image: picture, Depth: c.depth, Rotation: float64(c.y)}
	}
	e.Create(systems.With(e, components.Position, components.Vec{}))
	var camera Camera
	camera.SetMap(100, 100, search.Torus)
	camera.SetViewport(Rect{W: 1000, H: 600})
	camera.SetZoom(50)
	camera.Follow(Point{}, 1)
	_, hud := begin(1)
	canvas := hud.Through(&camera)

	var list spriteList
	list.collect(&canvas, e, func(_ *systems.Engine, entity donburi.Entity) Sprite { return looks[entity] })
	got := ""
	for _, place := range list.places {
		got += fmt.Sprintf("row %v at %v, ", list.sprites[place.sprite].Rotation, place.pixel.Y)
	}
	if want := "row 99 at 275, row 0 at 325, row 1 at 375, row 98 at 225, "; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestASpriteIsFlippedThenTurnedAboutItsMiddle(t *testing.T) {
	for topRight, s := range map[Point]Sprite{
		{105, 90}: {}, {95, 90}: {Flip: level.FlipX}, {95, 110}: {Flip: level.SwapXY}, {110, 95}: {Flip: level.FlipX, Rotation: math.Pi / 2},
		{120, 85}: {Size: Point{4, 1}, Offset: Point{0, -1}},
	} {
		s.Image = ebiten.NewImage(8, 16)
		m := s.geometry(Point{100, 100}, 10)
		if got := Pt(m.Apply(8, 0)); got.Sub(topRight).Len() > 1e-6 {
			t.Errorf("%+v: the top right corner is at %v, want %v", s, got, topRight)
		}
	}
}

func TestThePhaseAdvancesEvenlyAtAnyFrameRate(t *testing.T) {
	const frame = time.Second / 144
	var p phase
	start, ticks, last := time.Unix(1, 0), 0, 0.0
	for i := range time.Duration(1000) {
		now := start.Add(i * frame)
		for ; time.Duration(ticks)*tickTime <= i*frame; ticks++ {
			p.tick(now)
		}
		shown := float64(ticks) + p.fraction(now)
		if step := shown - last; i > 100 && math.Abs(step-60.0/144) > 0.02 {
			t.Fatalf("frame %d moved on by %.3f ticks", i, step)
		}
		last = shown
	}
}
