package arcade

import (
	"fmt"
	"math"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// binding is a line of help: keys, parted by commas, and what they do.
type binding struct{ keys, does string }

type section struct {
	heading  string
	bindings []binding
}

var helpColumns = [...][]section{{
	{"KEYBOARD", []binding{
		{"←,→", "Turn"}, {"↑", "Thrust"}, {"Space", "Fire"}, {"B", fmt.Sprintf("Bomb, for %d energy", asteroids.BombCost)},
		{"A", "Autopilot on or off"}, {"P,Esc", "Pause"}, {"H,F1", "Help"}, {"M", "Sound on or off"}, {"F11,Alt+Enter", "Fullscreen"},
	}},
	{"MOUSE", []binding{{"Left", "Fly to that cell"}, {"Right", "Aim and fire"}, {"Middle", "Bomb"}}},
}, {
	{"GAMEPAD", []binding{
		{"L stick,D-pad", "Turn and thrust"}, {"LT", "Thrust"}, {"A,RT", "Fire"}, {"R stick", "Aim and fire"},
		{"X,RB", "Bomb"}, {"Y", "Autopilot on or off"}, {"Start,Back", "Pause, help"},
	}},
	{"DEBUG OVERLAY", []binding{
		{"D", "Overlay on or off"}, {"1–7", "Choose the view"}, {"Tab", "Watch the next agent"}, {"K", "Freeze"}, {".", "Run one tick"},
	}},
}}

var keyHints = []binding{
	{"←,→", "turn"}, {"↑", "thrust"}, {"Space", "fire"}, {"B", "bomb"}, {"A", "autopilot"}, {"Click", "set a goal"},
	{"D", "overlay"}, {"P", "pause"}, {"H", "help"},
}

var capStyle = view.TextStyle{Color: theme.Text, Size: 11, Bold: true, Align: view.AlignCenter}

func capWidth(canvas view.Canvas, key string) float64 {
	return max(20, canvas.TextWidth(key, capStyle)+12)
}

const capGap = 4

// drawKeys draws key caps rightward from a point, and returns where they end.
func drawKeys(canvas view.Canvas, at view.Point, keys string) float64 {
	for key := range strings.SplitSeq(keys, ",") {
		face := view.Rect{X: at.X, Y: at.Y - 10, W: capWidth(canvas, key), H: 20}
		canvas.Fill(face, 4, theme.Border)
		canvas.Fill(face.Inset(1), 3, theme.Control)
		canvas.Text(face.Center(), key, capStyle)
		at.X += face.W + capGap
	}
	return at.X
}

// drawKeyHints centres the main keys along the bottom of the window.
func drawKeyHints(canvas view.Canvas) {
	const lead, between = 3, 22
	width := -float64(between)
	for _, hint := range keyHints {
		for key := range strings.SplitSeq(hint.keys, ",") {
			width += capWidth(canvas, key) + capGap
		}
		width += lead + canvas.TextWidth(hint.does, ui.Note) + between
	}
	at := view.Pt((canvas.Bounds().W-width)/2, canvas.Bounds().H-29)
	for _, hint := range keyHints {
		at.X = drawKeys(canvas, at, hint.keys) + lead
		canvas.Text(at, hint.does, ui.Note)
		at.X += canvas.TextWidth(hint.does, ui.Note) + between
	}
}

func (a *Arcade) drawHelp(canvas view.Canvas) {
	const columnWidth, margin, pitch = 330, 44, 29
	plate := a.openDialog(canvas, 1080, 620, "HELP", theme.Cyan)
	for i, column := range helpColumns {
		at := view.Pt(plate.X+margin+columnWidth*float64(i), plate.Y+116)
		for _, s := range column {
			canvas.Text(at, s.heading, ui.Tinted(ui.Heading, theme.Cyan))
			for _, b := range s.bindings {
				at.Y += pitch
				drawKeys(canvas, at, b.keys)
				canvas.Text(at.Add(view.Pt(122, 0)), b.does, ui.Body)
			}
			at.Y += pitch + 16
		}
	}
	drawFieldGuide(canvas, view.Pt(plate.X+margin+2*columnWidth, plate.Y+116))
	drawCloseHint(canvas, plate)
}

func drawFieldGuide(canvas view.Canvas, at view.Point) {
	rock := func(size asteroids.Size, kind asteroids.AsteroidKind, radius float64) func(view.Point) {
		return func(at view.Point) {
			stage.Rock(canvas, stage.Pose{At: at, Radius: radius}, stage.RockLook{AsteroidData: asteroids.AsteroidData{Size: size, Kind: kind}, Seed: 4, Throb: 0.5})
		}
	}
	pickup := func(kind asteroids.PickupKind) func(view.Point) {
		return func(at view.Point) { stage.Pickup(canvas, stage.Pose{At: at, Radius: 11}, kind) }
	}
	canvas.Text(at, "OUT THERE", ui.Tinted(ui.Heading, theme.Cyan))
	for i, entry := range []struct {
		draw       func(view.Point)
		name, note string
	}{
		{func(at view.Point) {
			stage.Ship(canvas, stage.Pose{At: at, Radius: 14, Angle: -math.Pi / 2}, theme.Cyan)
		},
			"Your ship", "Red cells warn of an asteroid close by."},
		{rock(asteroids.Large, asteroids.Plain, 21), "Asteroid", "Splits in two. The smallest score the most."},
		{rock(asteroids.Medium, asteroids.Volatile, 18), "Volatile", "Its blast chains. Walls shelter you from it."},
		{rock(asteroids.Small, asteroids.Hunter, 10), "Hunter", "Finds its way to you round walls."},
		{pickup(asteroids.EnergyPickup), "Energy", "Pays for bombs."},
		{pickup(asteroids.ShieldPickup), "Shield", "Nothing can harm you for a while."},
		{pickup(asteroids.SpreadPickup), "Triple fire", "Three shots at a time, for a while."},
	} {
		row := at.Add(view.Pt(0, 44+60*float64(i)))
		entry.draw(row.Add(view.Pt(24, 0)))
		canvas.Text(row.Add(view.Pt(64, -9)), entry.name, view.TextStyle{Color: theme.White, Size: 14, Bold: true})
		canvas.Text(row.Add(view.Pt(64, 10)), entry.note, ui.Note)
	}
}
