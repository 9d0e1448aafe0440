// Colony is a small colony game on two floors, for a mouse or fingers. Drag over rock to have it dug, and over open
// ground to have walls, doors and floors built with the stone. Package rules is the game, and this is its window.
package main

import (
	"image"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const side, pawns = 32, 6

const smallestCell = 16 // in HUD pixels, at the start: a finger cannot pick out less

func main() {
	var colony *rules.Colony
	app.Main(app.Options{Name: "colony", Game: app.Game{
		Build: func(start app.Start) (_ *systems.Engine, err error) {
			if colony, err = rules.New(start.Config, side, pawns); err != nil {
				return nil, err
			}
			return colony.Engine, nil
		},
		Window: func(w *view.Game, _ app.Start) error {
			newScreen(w, colony)
			return nil
		},
	}})
}

// screen is the game in a window. Nothing in it decides the game.
type screen struct {
	*view.Game
	colony      *rules.Colony
	tool        int
	dragged     image.Rectangle // in cells
	bar         view.Rect
	ground, fog view.Layer
	note        string
	framed      bool // the camera has had its first place
	keeping
}

// A button is a tool, which is used on each cell that is dragged over, or else a command.
type button struct {
	label, hint string
	use         func(c *rules.Colony, at search.Cell) (done bool)
	command     func(s *screen) error
}

func marks(task rules.Task) func(*rules.Colony, search.Cell) bool {
	return func(c *rules.Colony, at search.Cell) bool { return c.Mark(task, at) }
}

func paints(zones search.Zones) func(*rules.Colony, search.Cell) bool {
	return func(c *rules.Colony, at search.Cell) bool {
		c.SetZones(at.X, at.Y, zones)
		return true
	}
}

func cancels(c *rules.Colony, at search.Cell) bool {
	c.Cancel(at)
	return true
}

var buttons = []button{
	{label: "Dig", use: marks(rules.Dig), hint: "Drag over grey rock to have it dug."},
	{label: "Wall", use: marks(rules.Wall), hint: "Drag a box on open ground. Order its door first."},
	{label: "Door", use: marks(rules.Door), hint: "A door needs open ground with no other order."},
	{label: "Floor", use: marks(rules.Floor), hint: "Pave bare ground, and pawns walk twice as fast."},
	{label: "Cancel", use: cancels, hint: "Drag over orders to take them back."},
	{label: "Speed", command: (*screen).hurry},
	{label: "No entry", use: paints(rules.KeepOut), hint: "Drag over where pawns may not go."},
	{label: "Pasture", use: paints(rules.Pasture), hint: "Drag over where the white hen may stroll."},
	{label: "No zone", use: paints(0), hint: "Drag over a zone to remove it."},
	{label: "Look", hint: "Drag to move the map. Pinch or scroll to zoom."},
	{label: "Save", command: (*screen).save},
	{label: "Load", command: (*screen).load},
}

func newScreen(w *view.Game, colony *rules.Colony) *screen {
	s := &screen{Game: w, colony: colony, note: buttons[0].hint}
	if all, _ := storedSaves(); len(all) > 0 { // Load reports any trouble
		s.note = "Press Load to go on with your last colony."
	}
	w.Speed, w.Input, w.Suspend = 1, s.input, s.suspend
	w.Renderers = append(w.Renderers, s.drawGround, s.drawThings, s.drawHUD)
	w.Viewport = func(screen view.Screen) view.Rect {
		area := screen.Bounds.Inset(4)
		area.CutTop(2*lineHeight, 0)
		s.bar = area.CutBottom(float64(len(buttons)/s.columns())*(view.FingerSize+4), 4)
		return area
	}
	return s
}

func (s *screen) columns() int {
	if s.Screen.Bounds.W < 560 {
		return 4
	}
	return 6
}

func (s *screen) place(button int) view.Rect {
	return s.bar.Tile(button, s.columns(), len(buttons)/s.columns(), 4)
}

func (s *screen) input() error {
	if !s.framed && s.Camera.Zoom() > 0 && s.Camera.Zoom() < smallestCell {
		s.Camera.SetZoom(smallestCell)
		s.Camera.Follow(view.Center(s.colony.Stores[0]), 1)
		if s.framed = true; s.note == buttons[0].hint {
			s.note = "Drag over rock to dig. Look moves the map."
		}
	}
	for i, b := range buttons {
		// Load asks to be pressed again, which a double click must not do.
		isLoad := b.label == "Load"
		if !s.Pointer.Clicked(s.place(i)) || isLoad && !s.Pointer.ClickedOnce(s.place(i)) {
			continue
		}
		if s.note, s.sure = b.hint, s.sure && isLoad; b.command == nil {
			s.tool = i
		} else if err := b.command(s); err != nil {
			s.note = err.Error()
		}
	}
	use := buttons[s.tool].use
	s.Camera.Steer(&s.Pointer, use == nil)
	press, pressed := s.Pointer.Press()
	from, onMap := s.Camera.CellAt(press.From)
	if !pressed || !onMap || use == nil {
		s.dragged = image.Rectangle{}
		return nil
	}
	if to, ok := s.Camera.CellAt(press.At); ok {
		s.dragged = image.Rect(min(from.X, to.X), min(from.Y, to.Y), max(from.X, to.X)+1, max(from.Y, to.Y)+1)
	}
	if press.Ended {
		s.apply(buttons[s.tool])
	}
	return nil
}

// apply uses a tool on the cells that were dragged over. If it suits none of them, its hint says why.
func (s *screen) apply(tool button) {
	s.note, s.sure = tool.hint, false
	for i := range s.dragged.Dx() * s.dragged.Dy() {
		at := s.dragged.Min.Add(image.Pt(i%s.dragged.Dx(), i/s.dragged.Dx()))
		if tool.label == "Wall" && at.In(s.dragged.Inset(1)) { // walls go round the edge
			continue
		}
		if tool.use(s.colony, search.Cell(at)) {
			s.note, s.unsaved = "", true
		}
	}
}

func (s *screen) hurry() error {
	s.Speed = s.Speed%3 + 1
	return nil
}
