package arcade

import (
	"fmt"
	"image/color"
	"strconv"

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

// dismissed reports whether the player has asked to close a dialog that is only for reading.
func (a *Arcade) dismissed() bool {
	in := a.host.Input
	for _, action := range [...]input.Action{input.Back, input.Confirm, input.Click, helpKey} {
		if in.Pressed(action) {
			in.Consume(action)
			a.host.Sound.Play(sound.Blip)
			return true
		}
	}
	return false
}

// openDialog dims the screen, and returns a headed plate in the middle of it.
func (a *Arcade) openDialog(canvas view.Canvas, width, height float64, heading string, hue color.NRGBA) view.Rect {
	window := canvas.Bounds()
	plate := view.Rect{X: (window.W - width) / 2, Y: (window.H - height) / 2, W: width, H: height}
	canvas.Fill(window, 0, view.Fade(theme.Background, 0.6))
	a.host.UI.Panel(plate)
	neon.Style{Color: hue, Height: 32, Align: view.AlignCenter, Slant: 0.18}.Write(canvas, view.Pt(window.W/2, plate.Y+52), heading)
	return plate
}

func drawCloseHint(canvas view.Canvas, plate view.Rect) {
	canvas.Text(view.Pt(plate.Center().X, plate.Y+plate.H-22), "ESC CLOSES", ui.Aligned(ui.Heading, view.AlignCenter))
}

func (p *play) drawPause(canvas view.Canvas) {
	plate := p.openDialog(canvas, 380, 296, "PAUSED", theme.Cyan)
	p.runMenu(&p.menu, []item{
		{label: "RESUME", choose: p.resume},
		{label: "RESTART", choose: func() { p.leave(p.Play()) }},
		{label: "HELP", choose: p.showHelp},
		{label: "TITLE", choose: func() { p.leave(p.Title()) }},
	}, view.Pt(plate.Center().X, plate.Y+100), 300)
}

func (p *play) drawGameOver(canvas view.Canvas) {
	const rows = 5
	plate := p.openDialog(canvas, 600, 500, "GAME OVER", theme.Red)
	middle, state := plate.Center().X, p.game.State()
	neon.Style{Color: theme.White, Height: 28, Align: view.AlignCenter}.Write(canvas, view.Pt(middle, plate.Y+118), strconv.Itoa(state.Score))
	verdict := fmt.Sprintf("WAVE %d", state.Wave)
	if p.place == 1 {
		verdict = "NEW HIGH SCORE"
	} else if p.place > 1 {
		verdict += fmt.Sprintf("  ·  NUMBER %d", p.place)
	}
	canvas.Text(view.Pt(middle, plate.Y+158), verdict, view.TextStyle{Color: theme.Yellow, Size: 13, Spacing: 3, Bold: true, Align: view.AlignCenter})
	p.drawTable(canvas, view.Rect{X: plate.X + 32, Y: plate.Y + 204, W: plate.W - 64}, max(0, p.place-rows), rows, p.place)
	p.runMenu(&p.menu, []item{
		{label: "PLAY AGAIN", choose: func() { p.leave(p.Play()) }},
		{label: "TITLE", choose: func() { p.leave(p.Title()) }},
	}, view.Pt(middle, plate.Y+392), 300)
}

func (a *Arcade) drawScores(canvas view.Canvas) {
	plate := a.openDialog(canvas, 600, 490, "HIGH SCORES", theme.Yellow)
	a.drawTable(canvas, view.Rect{X: plate.X + 32, Y: plate.Y + 116, W: plate.W - 64}, 0, 10, 0)
	drawCloseHint(canvas, plate)
}

// drawTable lists some rows of the high scores, downward from the top of an area, and lights up the one in a place.
func (a *Arcade) drawTable(canvas view.Canvas, area view.Rect, first, rows, place int) {
	const pitch = 30
	line := func(y float64, style view.TextStyle, cells ...string) {
		columns := [...]struct {
			x     float64
			align view.Align
		}{{30, view.AlignRight}, {122, view.AlignRight}, {184, view.AlignRight}, {214, view.AlignLeft}, {area.W - 12, view.AlignRight}}
		for i, cell := range cells {
			canvas.Text(view.Pt(area.X+columns[i].x, y), cell, ui.Aligned(style, columns[i].align))
		}
	}
	line(area.Y, ui.Heading, "", "SCORE", "WAVE", "LEVEL", "DATE")
	scores := a.host.Store.Scores()
	for i := first; i < first+rows; i++ {
		y, style := area.Y+pitch*float64(1+i-first), view.TextStyle{Color: theme.Text, Size: 15}
		if i >= len(scores) {
			line(y, ui.Tinted(style, theme.Faint), strconv.Itoa(i+1), "–")
			continue
		}
		if i+1 == place {
			style.Color = theme.Yellow
			canvas.Fill(view.Rect{X: area.X, Y: y - pitch/2 + 2, W: area.W, H: pitch - 4}, 2, view.Fade(theme.Yellow, 0.1))
		}
		score := scores[i]
		level := ui.Shorten(score.Level, 14)
		if score.Autopilot {
			level += " (autopilot)"
		}
		line(y, style, strconv.Itoa(i+1), strconv.Itoa(score.Points), strconv.Itoa(score.Wave), level, score.Date)
	}
}
