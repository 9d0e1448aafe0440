package arcade

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/neon"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// title is the menu, with the autopilot playing the chosen level behind it.
type title struct {
	*Arcade
	stage  *stage.Stage
	menu   ui.Menu
	dialog dialog
}

// Title returns the title screen, which takes over the engine once it is shown.
func (a *Arcade) Title() screen.Screen { return &title{Arcade: a} }

func (t *title) beginBackdrop() {
	t.restart(asteroids.Config{Map: t.levels[t.level].Map, Seed: t.nextSeed, Pilot: asteroids.Forecast})
	t.stage = stage.New(t.game.Engine(), func(sound.Effect) {})
	t.stage.Aside = view.Pt(260, 0) // clear of the menu
}

func (t *title) Update() {
	if t.stage == nil {
		t.beginBackdrop()
	}
	switch in := t.host.Input; {
	case t.dialog != noDialog:
		if t.dismissed() {
			t.dialog = noDialog
		}
	case in.Pressed(helpKey):
		t.dialog = helpDialog
	case in.Repeated(input.Left):
		t.changeLevel(-1)
	case in.Repeated(input.Right):
		t.changeLevel(1)
	}
}

func (t *title) changeLevel(by int) {
	t.level = (t.level + by + len(t.levels)) % len(t.levels)
	t.host.Sound.Play(sound.Blip)
	t.beginBackdrop()
}

func (t *title) start() {
	if name := t.levels[t.level].Name; name != cmp.Or(t.host.Store.Settings().Level, t.levels[0].Name) {
		t.host.Warn(t.host.Store.ChangeSettings(func(s *store.Settings) { s.Level = name }))
	}
	t.host.Show(t.Play())
}

func (t *title) Step() {
	t.game.Engine().Tick()
	t.stage.Step()
}

func (t *title) items() []item {
	level := ui.Shorten(strings.ToUpper(t.levels[t.level].Name), 14)
	items := []item{
		{"PLAY", "Three ships against rising waves.", t.start},
		{"‹  " + level + "  ›", "Left and Right choose the level.", func() { t.changeLevel(1) }},
	}
	for _, demo := range t.opts.Demos {
		items = append(items, item{demo.Name, demo.Blurb, func() {
			if next, err := demo.Open(); err != nil {
				t.host.Warn(err)
			} else {
				t.host.Show(next)
			}
		}})
	}
	items = append(items,
		item{"HIGH SCORES", "The ten best games.", func() { t.dialog = scoresDialog }},
		item{"HELP", "Every key, and what is what.", func() { t.dialog = helpDialog }})
	if runtime.GOOS != "js" { // a page has no window to close
		items = append(items, item{"QUIT", "Close the window.", t.host.Quit})
	}
	return items
}

func (t *title) Draw(canvas view.Canvas, fraction float64) {
	window, level := canvas.Bounds(), t.game.Engine().Map()
	// A little more than covers the window, so that the camera is free to follow.
	covering := 1.01 * max(window.W/float64(level.Width()), window.H/float64(level.Height()), cellPixels)
	t.render(t.stage.Draw(canvas, window, covering, fraction))

	switch t.dialog {
	case helpDialog:
		t.drawHelp(canvas)
	case scoresDialog:
		t.drawScores(canvas)
	default:
		t.drawMenu(canvas)
	}
}

func (t *title) drawMenu(canvas view.Canvas) {
	const middle, dusk, strip = 300, 720, 8
	window := canvas.Bounds()
	for x := 0.0; x < dusk; x += strip {
		shade := min(1, 2.4*(1-x/dusk))
		canvas.Fill(view.Rect{X: x, W: strip, H: window.H}, 0, view.Fade(theme.Background, 0.86*shade*shade*(3-2*shade)))
	}

	top := window.H/2 - screen.MinHeight/2
	small := neon.Style{Color: theme.Magenta, Height: 40, Align: view.AlignCenter, Slant: 0.18}
	small.Write(canvas, view.Pt(middle, top+98), "HUD")
	for _, side := range [...]float64{-1, 1} {
		for i := range 3 {
			y, reach := top+86+12*float64(i), 150+42*float64(i)
			canvas.Line(view.Pt(middle+side*84, y), view.Pt(middle+side*reach, y), view.Stroke{Color: theme.Magenta, Width: 1.5, Glow: 8})
		}
	}
	neon.Style{Color: theme.Cyan, Height: 50, Align: view.AlignCenter, Slant: 0.18}.Write(canvas, view.Pt(middle, top+170), "ASTEROIDS")
	centered := ui.Aligned(ui.Heading, view.AlignCenter)
	centered.Size, centered.Spacing = 12, 4
	canvas.Text(view.Pt(middle, top+230), "A GRID-GAME ENGINE AT PLAY", centered)

	items := t.items()
	t.runMenu(&t.menu, items, view.Pt(middle, top+282), 340)
	canvas.Text(view.Pt(middle, top+304+ui.MenuRow*float64(len(items))), items[t.menu.Selected].blurb, ui.Aligned(ui.Body, view.AlignCenter))
	if best := t.best(); best > 0 {
		canvas.Text(view.Pt(middle, window.H-40), fmt.Sprintf("HIGH SCORE  %06d", best), ui.Tinted(centered, theme.Yellow))
	}
	centered.Align, centered.Size = view.AlignRight, 11
	canvas.Text(view.Pt(window.W-32, window.H-32), "AUTOPILOT FLYING", ui.Tinted(centered, theme.Green))
}

func (t *title) Report() (string, any) { return "title", t.report(t.stage, t.dialog) }
