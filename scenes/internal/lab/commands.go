package lab

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

const (
	maxBrush   = 15
	zoomPerKey = 1.25
)

var helpKey = input.Keys(ebiten.KeyH, ebiten.KeyF1)

// command is one line of the help, and what its keys do.
type command struct {
	keys, help string
	actions    []input.Action
	repeats    bool
	run        func(l *Lab, action int)
}

func each(keys ...ebiten.Key) (actions []input.Action) {
	for _, key := range keys {
		actions = append(actions, input.Keys(key))
	}
	return actions
}

// sign turns the first of two actions into -1 and the second into 1.
func sign(action int) int { return 2*action - 1 }

var commands = []command{
	{keys: "Left drag", help: "paint, or move a marker"},
	{keys: "Right drag", help: "pan"},
	{"O, or drop", "open a map, or a Tiled or LDtk level", each(ebiten.KeyO), false, func(l *Lab, _ int) { l.pick() }},
	{"Wheel  -  +", "zoom", []input.Action{
		input.Keys(ebiten.KeyMinus, ebiten.KeyNumpadSubtract), input.Keys(ebiten.KeyEqual, ebiten.KeyNumpadAdd),
	}, true, func(l *Lab, i int) {
		l.camera().ZoomAt(l.camera().Frame().Center(), [...]float64{1 / zoomPerKey, zoomPerKey}[i])
	}},
	{"F", "fit the map", each(ebiten.KeyF), false, func(l *Lab, _ int) { l.camera().Fit() }},
	{"1 to 7", "wall, cost, erase, source, link, one-way, thin wall", each(
		ebiten.KeyDigit1, ebiten.KeyDigit2, ebiten.KeyDigit3, ebiten.KeyDigit4, ebiten.KeyDigit5, ebiten.KeyDigit6, ebiten.KeyDigit7,
	), false, func(l *Lab, i int) { l.tool = tool(i) }},
	{"[  ]", "smaller, larger brush", each(ebiten.KeyBracketLeft, ebiten.KeyBracketRight), true, func(l *Lab, i int) {
		l.brushSize = max(1, min(l.brushSize+sign(i), maxBrush))
	}},
	{"C  X  B  N", "new cave, maze, swamp, empty map", each(ebiten.KeyC, ebiten.KeyX, ebiten.KeyB, ebiten.KeyN),
		false, func(l *Lab, i int) { l.regenerate(terrains[i]) }},
	{"Z  Y", "undo, redo", each(ebiten.KeyZ, ebiten.KeyY), true, func(l *Lab, i int) { [...]func(){l.undo, l.redo}[i]() }},
	{"E", "go back through earlier maps", each(ebiten.KeyE), false, func(l *Lab, _ int) { l.recall() }},
	{"L", "pick a level's walls, or another level", each(ebiten.KeyL), false, func(l *Lab, _ int) { l.togglePanel() }},
	{"S", "save the map to a new file", each(ebiten.KeyS), false, func(l *Lab, _ int) { l.save() }},
	{"W", "wrap round the edges", each(ebiten.KeyW), false, func(l *Lab, _ int) { l.toggleWrap() }},
	{"D", "4 directions, 8, 8 cutting corners", each(ebiten.KeyD), false, func(l *Lab, _ int) {
		l.setMoves(movesChoices[(int(l.board.Rules.Moves)+1)%len(movesChoices)].moves)
	}},
	{"G", "hexes, in their four layouts", each(ebiten.KeyG), false, func(l *Lab, _ int) { l.nextHexes() }},

	{"↑  ↓", "previous, next search", []input.Action{input.Up, input.Down}, true, func(l *Lab, i int) {
		l.chooseNext(sign(i))
	}},
	{"Space", "play, pause", []input.Action{input.Keys(ebiten.KeySpace).OrPad(input.Confirm.Pad...)},
		false, func(l *Lab, _ int) { l.playback.Toggle() }},
	{"←  →", "step by a cell; with Shift, by 2%", []input.Action{input.Left, input.Right}, true, func(l *Lab, i int) {
		stride := 1
		if l.host.Input.Held(input.Shift) {
			stride = max(1, l.playback.Length()/50)
		}
		l.playback.Seek(l.playback.Position() + sign(i)*stride)
	}},
	{"Home  End", "go to the beginning, the result", each(ebiten.KeyHome, ebiten.KeyEnd), false, func(l *Lab, i int) {
		l.playback.Seek(i * l.playback.Length())
	}},
	{"R", "replay", each(ebiten.KeyR), false, func(l *Lab, _ int) { l.playback.Restart() }},
	{"V", "two searches side by side", each(ebiten.KeyV), false, func(l *Lab, _ int) { l.toggleSideBySide() }},
	{"Tab", "choose for the other side", each(ebiten.KeyTab), false, func(l *Lab, _ int) {
		l.active = (l.active + 1) % len(l.shown())
	}},
	{"P", "partial paths", each(ebiten.KeyP), false, func(l *Lab, _ int) { l.board.Rules.Partial = !l.board.Rules.Partial }},
	{"H  F1", "this help", []input.Action{helpKey}, false, func(l *Lab, _ int) { l.help = true }},
	{keys: "M", help: "mute"},
	{keys: "F11", help: "fullscreen"},
	{"Esc", "back", []input.Action{input.Back}, false, func(l *Lab, _ int) { l.leave() }},
}

var terrains = [...]model.Terrain{model.Cave, model.Maze, model.Swamp, model.Empty}

func (l *Lab) runCommands() {
	in := l.host.Input
	for _, c := range commands {
		for i, action := range c.actions {
			if l.job == nil && (in.Pressed(action) || c.repeats && in.Repeated(action)) {
				c.run(l, i)
			}
		}
	}
}

func (l *Lab) updateHelp() {
	for _, action := range []input.Action{helpKey, input.Back, input.Confirm} {
		if l.host.Input.Pressed(action) {
			l.host.Input.Consume(action)
			l.help = false
		}
	}
}

func (l *Lab) drawHelp(canvas view.Canvas) {
	const columnWidth, rowHeight, keysWidth = 390, 28, 104
	window, columns := l.host.Bounds, 2
	if l.host.Compact && l.host.Upright() {
		columns = 1
	}
	rows := (len(commands) + columns - 1) / columns
	width, height := min(float64(columns)*columnWidth, window.W-margin), min(float64(rows)*rowHeight+80, window.H-margin)
	plate := view.Rect{X: (window.W - width) / 2, Y: (window.H - height) / 2, W: width, H: height}
	canvas.Fill(window, 0, view.Fade(theme.Background, 0.75))
	l.host.UI.Panel(plate)
	area := plate.Inset(margin)
	ui.Write(canvas, area.CutTop(height/10, 0), "KEYS", ui.Aligned(ui.Title, view.AlignCenter))
	for i, c := range commands {
		row := area.Tile(i%rows*columns+i/rows, columns, rows, 0)
		ui.Write(canvas, row.CutLeft(keysWidth, margin), c.keys, view.TextStyle{Color: theme.Cyan, Size: ui.Body.Size, Bold: true, Align: view.AlignRight})
		ui.Write(canvas, row, c.help, ui.Body)
	}
	l.host.UI.Inert = false
	if _, clicked := l.host.UI.Area(window, "Close"); clicked {
		l.help = false
	}
}
