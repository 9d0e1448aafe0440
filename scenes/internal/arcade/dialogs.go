package arcade

import (
	"fmt"
	"image/color"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/neon"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

// dialog names what is shown over a screen.
type dialog string

const (
	noDialog     dialog = ""
	pauseDialog  dialog = "pause"
	overDialog   dialog = "game over"
	helpDialog   dialog = "help"
	scoresDialog dialog = "high scores"

	// These name prompts.
	questionDialog dialog = "question"
	gamesDialog    dialog = "saved games"
	gameDialog     dialog = "saved game"
)

// item is a line of a menu.
type item struct {
	label, blurb string
	choose       func()
}

func (a *Arcade) runMenu(menu *ui.Menu, items []item, top view.Point, width float64) {
	menu.Items = menu.Items[:0]
	for _, it := range items {
		menu.Items = append(menu.Items, it.label)
	}
	if a.host.UI.Menu(menu, top, width) {
		items[menu.Selected].choose()
	}
}

// dismissed reports whether a key has asked to close a dialog that is only for reading.
func (a *Arcade) dismissed() bool {
	in := a.host.Input
	for _, action := range [...]input.Action{input.Back, input.Confirm, helpKey} {
		if in.Pressed(action) {
			in.Consume(action)
			a.host.Sound.Play(sound.Blip)
			return true
		}
	}
	return false
}

// openDialog dims the screen, draws a headed plate in the middle of it, and returns the room on the plate: as much as
// was asked for, or as the window has.
func (a *Arcade) openDialog(canvas view.Canvas, width, height float64, heading string, hue color.NRGBA) view.Rect {
	window, padding, letters := canvas.Bounds(), 32.0, 32.0
	if a.host.Compact {
		padding, letters = 12, 22
	}
	width, height = min(width+2*padding, window.W-12), min(height+2*padding+2*letters, window.H-12)
	plate := view.Rect{X: (window.W - width) / 2, Y: (window.H - height) / 2, W: width, H: height}
	canvas.Fill(window, 0, view.Fade(theme.Background, 0.6))
	a.host.UI.Panel(plate)
	room := plate.Inset(padding)
	neon.Style{Color: hue, Height: letters, Align: view.AlignCenter, Slant: 0.18}.Write(canvas, room.CutTop(1.3*letters, 0.7*letters).Center(), heading)
	return room
}

const hintHeight = 18

// runCloseHint says how to leave a dialog that is only for reading, and reports whether a click anywhere has.
func (a *Arcade) runCloseHint(canvas view.Canvas, line view.Rect, more bool) bool {
	hint := "ESC CLOSES"
	switch touch := a.host.Input.Touch; {
	case more && touch:
		hint = "TAP FOR MORE"
	case more:
		hint = "→ FOR MORE  ·  ESC CLOSES"
	case touch:
		hint = "TAP TO CLOSE"
	}
	ui.Write(canvas, line, hint, view.TextStyle{Color: theme.Dim, Size: 11, Spacing: 2, Bold: true, Align: view.AlignCenter})
	_, clicked := a.host.UI.Area(canvas.Bounds(), "Close")
	return clicked
}

func (p *play) drawPause(canvas view.Canvas) {
	items := []item{
		{label: "RESUME", choose: p.resume},
		{label: "RESTART", choose: p.askToRestart},
		{label: "HELP", choose: p.showHelp},
		{label: "TITLE", choose: p.goToTitle},
	}
	if p.host.Input.Touch {
		items = append(items, item{label: "DEBUG OVERLAY", choose: func() {
			p.overlay.Press(ebiten.KeyD)
			p.resume()
		}})
	}
	room := p.openDialog(canvas, 300, ui.MenuRow*float64(len(items)), "PAUSED", theme.Cyan)
	p.runMenu(&p.menu, items, view.Pt(room.Center().X, room.Y), room.W)
}

func (p *play) drawGameOver(canvas view.Canvas) {
	const rows, summary, menuHeight = 5, 76, 2 * ui.MenuRow
	const tall = summary + (rows+1)*tableRow + menuHeight + 24
	var room, table view.Rect
	if p.host.Bounds.H >= tall+100 {
		room = p.openDialog(canvas, 536, tall, "GAME OVER", theme.Red)
		table = view.Rect{X: room.X, Y: room.Y + summary + 8, W: room.W, H: (rows + 1) * tableRow}
	} else {
		room = p.openDialog(canvas, 720, (rows+1)*tableRow, "GAME OVER", theme.Red)
		table = room.CutRight(0.58*room.W, 12)
	}
	middle, state, place := room.Center().X, p.game.State(), p.host.Store.Place(p.recorded)
	neon.Style{Color: theme.White, Height: 28, Align: view.AlignCenter}.Write(canvas, view.Pt(middle, room.Y+20), strconv.Itoa(state.Score))
	verdict := fmt.Sprintf("WAVE %d", state.Wave)
	if place == 1 {
		verdict = "NEW HIGH SCORE"
	} else if place > 1 {
		verdict += fmt.Sprintf("  ·  NUMBER %d", place)
	}
	canvas.Text(view.Pt(middle, room.Y+60), verdict, view.TextStyle{Color: theme.Yellow, Size: 13, Spacing: 3, Bold: true, Align: view.AlignCenter})
	p.drawTable(canvas, table, max(0, place-rows), rows, place)
	if p.calmTicks < composure {
		p.host.UI.Hold(p.host.Bounds, "") // for awaitCalm
		return
	}
	p.runMenu(&p.menu, []item{
		{label: "PLAY AGAIN", choose: p.playAgain},
		{label: "TITLE", choose: p.goToTitle},
	}, view.Pt(middle, room.Y+room.H-menuHeight), min(room.W, 300))
}

// drawScores reports whether a click has closed them.
func (a *Arcade) drawScores(canvas view.Canvas) bool {
	const rows = 10
	room := a.openDialog(canvas, 536, (rows+1)*tableRow+8+hintHeight, "HIGH SCORES", theme.Yellow)
	hint := room.CutBottom(hintHeight, 8)
	a.drawTable(canvas, room, 0, rows, 0)
	return a.runCloseHint(canvas, hint, false)
}

const tableRow = 30

// drawTable lists some rows of the high scores in an area, and lights up the one in a place.
func (a *Arcade) drawTable(canvas view.Canvas, area view.Rect, first, rows, place int) {
	pitch, size, dated := area.H/float64(rows+1), 15.0, area.W >= 500
	if !dated {
		size = 13
	}
	line := func(style view.TextStyle, number, points, wave, level, date string) {
		row, right := area.CutTop(pitch, 0), ui.Aligned(style, view.AlignRight)
		ui.Write(canvas, row.CutLeft(1.8*size, 0), number, right)
		ui.Write(canvas, row.CutLeft(5*size, 0), points, right)
		ui.Write(canvas, row.CutLeft(4*size, size), wave, right)
		if row.W -= 8; dated {
			ui.Write(canvas, row.CutRight(90, 0), date, right)
		}
		ui.Write(canvas, row, level, style)
	}
	line(ui.Heading, "", "SCORE", "WAVE", "LEVEL", "DATE")
	scores := a.host.Store.Scores()
	for i := first; i < first+rows; i++ {
		style := view.TextStyle{Color: theme.Text, Size: size}
		if i >= len(scores) {
			line(ui.Tinted(style, theme.Faint), strconv.Itoa(i+1), "–", "", "", "")
			continue
		}
		if i+1 == place {
			style.Color = theme.Yellow
			canvas.Fill(view.Rect{X: area.X, Y: area.Y + 2, W: area.W, H: pitch - 4}, 2, view.Fade(theme.Yellow, 0.1))
		}
		score := scores[i]
		level := score.Level
		if score.Autopilot {
			level = ui.Shorten(level, 10) + " (autopilot)"
		}
		line(style, strconv.Itoa(i+1), strconv.Itoa(score.Points), strconv.Itoa(score.Wave), level, score.Date)
	}
}
