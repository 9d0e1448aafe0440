package arcade

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// binding is a line of help: keys, parted by "|", and what they do.
type binding struct{ keys, does string }

func caps(keys string) iter.Seq[string] { return strings.SplitSeq(keys, "|") }

type section struct {
	heading  string
	bindings []binding
}

var keySections = []section{
	{"KEYBOARD", []binding{
		{"←|→", "Turn"}, {"↑", "Thrust"}, {"Space", "Fire"}, {"B", fmt.Sprintf("Bomb, for %d energy", asteroids.BombCost)},
		{"A", "Autopilot on or off"}, {"P|Esc", "Pause"}, {"H|F1", "Help"}, {"M", "Sound on or off"}, {"F11|Alt+Enter", "Fullscreen"},
	}},
	{"MOUSE", []binding{{"Left", "Fly to that cell"}, {"Right", "Aim and fire"}, {"Middle", "Bomb"}}},
	{"GAMEPAD", []binding{
		{"L stick|D-pad", "Turn and thrust"}, {"LT", "Thrust"}, {"A|RT", "Fire"}, {"R stick", "Aim and fire"},
		{"X|RB", "Bomb"}, {"Y", "Autopilot on or off"}, {"Start|Back", "Pause, help"},
	}},
	{"DEBUG OVERLAY", []binding{
		{"D", "Overlay on or off"}, {"1–9", "Choose the view"}, {"Tab", "Watch the next agent"}, {"K", "Freeze"}, {",|.", "Step back, or on"},
	}},
}

var touchSections = []section{{"CONTROLS", []binding{
	{"Inner ring", "Turn that way"}, {"Outer ring", "Turn and thrust"}, {"FIRE", "Hold to keep firing"},
	{"BOMB", fmt.Sprintf("Bomb, for %d energy", asteroids.BombCost)}, {"AUTO", "Autopilot on or off"}, {"Tap the field", "Fly to that cell"},
}}}

var keyHints = []binding{
	{"←|→", "turn"}, {"↑", "thrust"}, {"Space", "fire"}, {"B", "bomb"}, {"A", "autopilot"}, {"Click", "set a goal"},
	{"D", "overlay"}, {"P", "pause"}, {"H", "help"},
}

var capStyle = view.TextStyle{Color: theme.Text, Size: 11, Bold: true, Align: view.AlignCenter}

func capWidth(canvas view.Canvas, key string) float64 {
	return max(20, canvas.TextWidth(key, capStyle)+12)
}

const capGap = 4

// drawKeys draws key caps rightward from a point, and returns where they end.
func drawKeys(canvas view.Canvas, at view.Point, keys string) float64 {
	for key := range caps(keys) {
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
		for key := range caps(hint.keys) {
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

// The measures of the help, where there is room.
const helpColumn, helpHeight, helpRow, helpGap, guideRow = 330, 450, 29, 12, 58

// helpBlock is a part of the help that stays in one column.
type helpBlock struct {
	height float64
	draw   func(area view.Rect)
}

func (a *Arcade) helpBlocks(canvas view.Canvas) (blocks []helpBlock) {
	sections := keySections
	if a.host.Input.Touch {
		sections = touchSections
	}
	for _, s := range sections {
		blocks = append(blocks, helpBlock{helpRow * float64(1+len(s.bindings)), func(area view.Rect) { s.draw(canvas, area) }})
	}
	return append(blocks, helpBlock{helpRow + 7*guideRow, func(area view.Rect) { drawFieldGuide(canvas, area) }})
}

// drawHelp flows the help into as many columns and pages as it needs, and reports whether a click has closed it.
func (a *Arcade) drawHelp(canvas view.Canvas) bool {
	blocks := a.helpBlocks(canvas)
	columns := max(1, min(int((a.host.Bounds.W-36)/helpColumn), 3, len(blocks)))
	height := float64(helpHeight)
	if columns == 1 {
		height *= 1.5
	}
	room := a.openDialog(canvas, helpColumn*float64(columns), height+hintHeight, "HELP", theme.Cyan)
	hint := room.CutBottom(hintHeight, 0)
	column, free := 0, room.Tile(0, columns, 1, 0)
	for _, block := range blocks {
		if block.height > free.H && free.H < room.H {
			column++
			free = room.Tile(column%columns, columns, 1, 0)
		}
		if area := free.CutTop(min(block.height, room.H), helpGap); column/columns == a.helpPage {
			block.draw(area)
		}
	}
	last, in := column/columns, a.host.Input
	clicked := a.runCloseHint(canvas, hint, a.helpPage < last)
	if clicked && a.helpPage >= last {
		return true
	}
	if clicked || in.Pressed(input.Right) {
		a.helpPage++
	} else if in.Pressed(input.Left) {
		a.helpPage--
	}
	a.helpPage = max(0, min(a.helpPage, last))
	return false
}

func (s section) draw(canvas view.Canvas, area view.Rect) {
	pitch := area.H / float64(1+len(s.bindings))
	ui.Write(canvas, area.CutTop(pitch, 0), s.heading, ui.Tinted(ui.Heading, theme.Cyan))
	for _, b := range s.bindings {
		row := area.CutTop(pitch, 0)
		drawKeys(canvas, view.Pt(row.X, row.Center().Y), b.keys)
		row.CutLeft(122, 0)
		ui.Write(canvas, row, b.does, ui.Body)
	}
}

func drawFieldGuide(canvas view.Canvas, area view.Rect) {
	const entries = 7
	ui.Write(canvas, area.CutTop(helpRow, 0), "OUT THERE", ui.Tinted(ui.Heading, theme.Cyan))
	pitch := area.H / entries
	rock := func(size asteroids.Size, kind asteroids.AsteroidKind, radius float64) func(view.Point) {
		return func(at view.Point) {
			stage.Rock(canvas, stage.Pose{At: at, Radius: min(radius, pitch/2.2)}, stage.RockLook{AsteroidData: asteroids.AsteroidData{Size: size, Kind: kind}, Seed: 4, Throb: 0.5})
		}
	}
	pickup := func(kind asteroids.PickupKind) func(view.Point) {
		return func(at view.Point) { stage.Pickup(canvas, stage.Pose{At: at, Radius: 11}, kind) }
	}
	for i, entry := range [entries]struct {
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
		row := view.Pt(area.X, area.Y+pitch*(float64(i)+0.5))
		entry.draw(row.Add(view.Pt(24, 0)))
		canvas.Text(row.Add(view.Pt(58, -8)), entry.name, view.TextStyle{Color: theme.White, Size: 14, Bold: true})
		canvas.Text(row.Add(view.Pt(58, 9)), entry.note, ui.Note)
	}
}
