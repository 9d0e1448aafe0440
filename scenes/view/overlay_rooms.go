package view

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/hud-asteroids/engine/search"
)

// drawDoors draws a shut door solid and an open one hollow, crossed if it bars any class.
func drawDoors(c *Canvas, level *search.Grid) {
	for cell, door := range level.Doors() {
		area, stroke := around(Center(cell), 0.4), Stroke{Color: flashOrange, Width: 2}
		if door.State == search.DoorShut {
			c.Fill(area, 0, Fade(flashOrange, 0.6))
		}
		c.Box(area, stroke)
		if door.Bars != 0 && door.State != search.DoorOpen {
			c.Line(Pt(area.X, area.Y), Pt(area.X+area.W, area.Y+area.H), Stroke{Color: loudInk})
			c.Line(Pt(area.X+area.W, area.Y), Pt(area.X, area.Y+area.H), Stroke{Color: loudInk})
		}
	}
}

// drawZones outlines each zone that is in view, in a colour of its own.
func drawZones(c *Canvas, level *search.Grid) {
	if c.camera.zoom < minDetailZoom {
		return
	}
	var seen search.Zones
	cells := c.camera.Visible()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			seen |= level.Zones(x, y)
		}
	}
	for ; seen != 0; seen &= seen - 1 {
		number := bits.TrailingZeros32(uint32(seen))
		ink := Mix(wheel[(190+number*97)%len(wheel)], loudInk, 0.3)
		ink.A = 255
		c.Outline(func(x, y int) bool { return level.Zones(x, y)>>number&1 != 0 }, Stroke{Color: ink, Width: 2.5})
	}
}

// drawRooms frames the bounds of each room in view, and gives its id and size where there is space.
func drawRooms(c *Canvas, rooms *search.Rooms, torus bool) {
	const labelWidth = 48 // in HUD pixels
	for room := range rooms.All() {
		bounds := image.Rect(room.Min.X, room.Min.Y, room.Max.X+1, room.Max.Y+1)
		if !torus && !bounds.Overlaps(c.camera.Visible()) {
			continue
		}
		area := Rect{float64(bounds.Min.X), float64(bounds.Min.Y), float64(bounds.Dx()), float64(bounds.Dy())}
		c.Box(area.Inset(0.12), Stroke{Color: Fade(loudInk, 0.7)})
		if area.W*c.camera.zoom >= labelWidth {
			c.Text(Center(room.First), fmt.Sprintf("#%d: %d", room.ID, room.Size), TextStyle{Color: loudInk, Size: 11, Bold: true})
		}
	}
}
