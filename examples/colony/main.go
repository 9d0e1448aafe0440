// Colony is a small colony game on two floors, for a mouse or fingers. Drag over rock to have it dug, and over open
// ground to have walls, doors and floors built with the stone. Package rules is the game, and this is its window.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/scenes/saves"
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
	file        []byte // the save that this window made or loaded
	sure        bool   // Load has been pressed once
	framed      bool   // the camera has had its first place
}

// A button is a tool, which is used on each cell that is dragged over, or else a command.
type button struct {
	label   string
	use     func(c *rules.Colony, at search.Cell)
	command func(s *screen) error
}

func marks(task rules.Task) func(*rules.Colony, search.Cell) {
	return func(c *rules.Colony, at search.Cell) { c.Mark(task, at) }
}

func paints(zones search.Zones) func(*rules.Colony, search.Cell) {
	return func(c *rules.Colony, at search.Cell) { c.SetZones(at.X, at.Y, zones) }
}

var buttons = []button{
	{label: "Dig", use: marks(rules.Dig)}, {label: "Wall", use: marks(rules.Wall)}, {label: "Door", use: marks(rules.Door)},
	{label: "Floor", use: marks(rules.Floor)}, {label: "Cancel", use: (*rules.Colony).Cancel}, {label: "Speed", command: (*screen).hurry},
	{label: "No entry", use: paints(rules.KeepOut)}, {label: "Pasture", use: paints(rules.Pasture)}, {label: "No zone", use: paints(0)},
	{label: "Look"}, {label: "Save", command: (*screen).save}, {label: "Load", command: (*screen).load},
}

func newScreen(w *view.Game, colony *rules.Colony) *screen {
	s := &screen{Game: w, colony: colony, note: "Drag over rock to have it dug."}
	w.Speed, w.Input = 1, s.input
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
		s.note, s.framed = "Drag over rock to dig. Look moves the map.", true
	}
	for i, b := range buttons {
		if !s.Pointer.Clicked(s.place(i)) {
			continue
		}
		if s.note, s.sure = "", s.sure && b.label == "Load"; b.command == nil {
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
	for i := 0; press.Ended && i < s.dragged.Dx()*s.dragged.Dy(); i++ {
		at := s.dragged.Min.Add(image.Pt(i%s.dragged.Dx(), i/s.dragged.Dx()))
		if buttons[s.tool].label != "Wall" || !at.In(s.dragged.Inset(1)) { // walls go round the edge
			use(s.colony, search.Cell(at))
		}
		s.note, s.sure = "", false
	}
	return nil
}

func (s *screen) hurry() error {
	s.Speed = s.Speed%3 + 1
	return nil
}

// save replaces the save that this window made or loaded, and no other.
func (s *screen) save() error {
	var snapshot systems.Snapshot
	var file bytes.Buffer
	store, err := saves.Open("colony")
	if err = errors.Join(err, s.Engine.Snapshot(&snapshot)); err == nil {
		_, err = snapshot.WriteTo(&file)
	}
	if err == nil {
		err = store.Replace(s.file, file.Bytes())
	}
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	s.file, s.note = file.Bytes(), "Saved."
	return nil
}

// load opens the newest save, on the second press.
func (s *screen) load() error {
	if s.sure = !s.sure; s.sure {
		s.note = "Press Load again to leave this game."
		return nil
	}
	store, err := saves.Open("colony")
	if err != nil {
		return err
	}
	all, err := store.List()
	if len(all) == 0 {
		return errors.Join(err, errors.New("nothing is saved yet"))
	}
	snapshot, err := systems.ReadSnapshot(bytes.NewReader(all[0].Data))
	if err == nil {
		err = s.Engine.Restore(snapshot)
	}
	if err == nil {
		s.file, s.note = all[0].Data, "Loaded."
	}
	return err
}
