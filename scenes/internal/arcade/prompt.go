package arcade

import (
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

// prompt is a dialog with a few words and a menu.
type prompt struct {
	name          dialog
	heading, text string
	items         []item
	back          func() // what Esc does
	menu          ui.Menu
}

// ask makes sure of a step that loses a game. CANCEL is selected, so a press that is repeated does no harm.
func (a *Arcade) ask(heading, text, yes string, proceed func()) {
	under := a.prompt
	cancel := func() { a.prompt = under }
	a.prompt = &prompt{
		name: questionDialog, heading: heading, text: text, back: cancel,
		items: []item{{label: "CANCEL", choose: cancel}, {label: yes, choose: func() {
			a.prompt = nil
			proceed()
		}}},
	}
}

func (a *Arcade) updatePrompt() {
	if a.host.Input.Pressed(input.Back) {
		a.host.Sound.Play(sound.Blip)
		a.prompt.back()
	}
}

func (a *Arcade) drawPrompt(canvas view.Canvas) {
	const width, lineHeight, gap = 400, 20, 12
	p, style := a.prompt, ui.Aligned(ui.Body, view.AlignCenter)
	lines, _ := ui.Wrap(canvas, p.text, style, min(width, canvas.Bounds().W-48))
	height := ui.MenuRow * float64(len(p.items))
	if len(lines) > 0 {
		height += lineHeight*float64(len(lines)) + gap
	}
	room := a.openDialog(canvas, width, height, p.heading, theme.Yellow)
	for _, line := range lines {
		ui.Write(canvas, room.CutTop(lineHeight, 0), line, style)
	}
	menu := room.CutBottom(ui.MenuRow*float64(len(p.items)), 0)
	a.runMenu(&p.menu, p.items, view.Pt(menu.Center().X, menu.Y), menu.W)
}
