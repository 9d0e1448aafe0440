// Adopt is a plain donburi and Ebitengine program that takes only occupancy and pathing from the engine.
// A left click sends the robot to a cell, and a right click adds or removes a crate.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

const tile, footer = 32, 24 // pixels

func main() {
	w, err := newWarehouse()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Warehouse")
	ebiten.SetWindowSize(w.Layout(0, 0))
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

func (w *warehouse) Update() error {
	x, y := ebiten.CursorPosition()
	switch cell := (search.Cell{X: x / tile, Y: y / tile}); {
	case cell.Y >= rows:
	case inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft):
		w.sendTo(cell)
	case inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight):
		w.toggleCrate(cell)
	}
	w.step()
	return nil
}

func (w *warehouse) Draw(screen *ebiten.Image) {
	square := func(cell search.Cell, side float32, fill color.RGBA) {
		margin := (tile - side) / 2
		vector.FillRect(screen, float32(cell.X*tile)+margin, float32(cell.Y*tile)+margin, side, side, fill, false)
	}
	screen.Fill(color.RGBA{24, 28, 40, 255})
	for entry := range crate.Iter(w.world) {
		square(components.Position.Get(entry).Cell(), tile-4, color.RGBA{176, 124, 70, 255})
	}
	for _, cell := range w.route {
		square(cell, 6, color.RGBA{70, 230, 120, 255})
	}
	robot := w.world.Entry(w.robot)
	square(components.Navigator.Get(robot).Goal.Cell, 14, color.RGBA{255, 225, 70, 255})
	square(components.Position.Get(robot).Cell(), 22, color.RGBA{90, 190, 255, 255})

	route, _ := w.engine.Route(w.robot)
	status := fmt.Sprintf("left click: go   right click: crate   route: %v   searches: %d, the last for %v",
		route.Status, w.engine.Stats().Searches, route.Reason)
	ebitenutil.DebugPrintAt(screen, status, 8, rows*tile+4)
}

func (*warehouse) Layout(_, _ int) (int, int) { return columns * tile, rows*tile + footer }
