package arcade

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/hud"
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

	hasGames   bool // there is a game to continue
	sinceCheck time.Duration
}

// Title returns the title screen, which takes over the engine once it is shown.
func (a *Arcade) Title() screen.Screen { return &title{Arcade: a} }

func (t *title) beginBackdrop() {
	t.restart(asteroids.Config{Map: t.levels[t.level].Map, Seed: t.nextSeed, Pilot: asteroids.Forecast})
	t.stage = stage.New(t.game.Engine(), func(sound.Effect) {})
}

func (t *title) Update() {
	if t.stage == nil {
		t.beginBackdrop()
		t.checkGames()
	}
	if t.sinceCheck += t.host.Elapsed; t.sinceCheck >= screen.SyncInterval {
		t.checkGames()
	}
	switch in := t.host.Input; {
	case t.prompt != nil:
		t.updatePrompt()
	case t.dialog != noDialog:
		if t.dismissed() {
			t.dialog = noDialog
		}
	case in.Pressed(helpKey):
		t.showHelp()
	case in.Repeated(input.Left):
		t.changeLevel(-1)
	case in.Repeated(input.Right):
		t.changeLevel(1)
	}
}

// checkGames brings the menu up to date with the saved games, which other windows change too.
func (t *title) checkGames() {
	before := t.items()
	selected := before[min(t.menu.Selected, len(before)-1)].label
	t.hasGames, t.sinceCheck = t.host.Store.HasGames(), 0
	if t.menu.Selected > 0 { // the first item is the default, whichever that now is
		t.menu.Selected = max(0, slices.IndexFunc(t.items(), func(it item) bool { return it.label == selected }))
	}
}

func (t *title) quit() {
	if _ = t.host.Store.Sync(); t.host.Store.HasUnsavedGames() {
		t.ask("NOT SAVED", "A game could not be saved. Quit, and lose it?", "QUIT ANYWAY", t.host.Quit)
		return
	}
	t.host.Quit()
}

func (t *title) changeLevel(by int) {
	t.level = (t.level + by + len(t.levels)) % len(t.levels)
	name := t.levels[t.level].Name
	t.host.Warn(t.host.Store.ChangeSettings(func(s *store.Settings) { s.Level = name }))
	t.host.Sound.Play(sound.Blip)
	t.beginBackdrop()
}

func (t *title) turnLevel() {
	if t.menu.Leftward {
		t.changeLevel(-1)
	} else {
		t.changeLevel(1)
	}
}

func (t *title) showHelp() { t.dialog, t.helpPage = helpDialog, 0 }

func (t *title) Step() {
	t.game.Engine().Tick()
	t.stage.Step()
}

func (t *title) items() []item {
	level := ui.Shorten(strings.ToUpper(t.levels[t.level].Name), 14)
	items := []item{
		{"PLAY", "Three ships against rising waves.", func() { t.host.Show(t.Play()) }},
		{"‹  " + level + "  ›", "The level to play.", t.turnLevel},
	}
	if t.hasGames {
		items = slices.Insert(items, 0, item{"CONTINUE", "The game that you left.", t.continueLast})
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
	if t.hasGames {
		items = append(items, item{"SAVED GAMES", "Every unfinished game, to continue or delete.", func() { t.showGames(0) }})
	}
	items = append(items,
		item{"HIGH SCORES", "The ten best games.", func() { t.dialog = scoresDialog }},
		item{"HELP", "The controls, and what is what.", t.showHelp})
	// A page has no window to close. The smallest window has no room for the item, but has its own button.
	if runtime.GOOS != "js" && ui.MenuRow*float64(len(items)+1) <= t.host.Bounds.H {
		items = append(items, item{"QUIT", "Close the window.", t.quit})
	}
	return items
}

func (t *title) Draw(canvas view.Canvas, fraction float64) {
	window, level := canvas.Bounds(), t.game.Engine().Map()
	// A little more than covers the window, so that the camera is free to follow.
	covering := 1.01 * max(window.W/float64(level.Width()), window.H/float64(level.Height()), hud.FullCellPixels)
	if t.stage.Aside = (view.Point{}); !t.host.Compact {
		t.stage.Aside.X = 260 // clear of the menu
	}
	t.render(t.stage.Draw(canvas, window, covering, fraction))

	if t.prompt != nil {
		t.drawPrompt(canvas)
	} else if t.dialog == noDialog {
		t.drawMenu(canvas)
	} else if t.dialog == helpDialog && t.drawHelp(canvas) || t.dialog == scoresDialog && t.drawScores(canvas) {
		t.dialog = noDialog
	}
}

// The logo's size at full scale, and the height of the lines below the menu.
const logoWidth, logoHeight, footHeight = 500, 200, 72

func (t *title) drawMenu(canvas view.Canvas) {
	window, items := canvas.Bounds(), t.items()
	t.menu.Selected = min(t.menu.Selected, len(items)-1) // the window may have shrunk
	menuHeight := ui.MenuRow * float64(len(items))
	// Stacked, the logo is above the menu and the foot below it. Otherwise those two are beside it.
	stacked, column := window.H > menuHeight+footHeight+logoHeight/2+60, window.Inset(8)
	if t.host.Compact {
		canvas.Fill(window, 0, view.Fade(theme.Background, 0.7))
	} else {
		column.X, column.W = 30, 540
		drawDusk(canvas)
	}
	var menu view.Rect
	if !stacked {
		menu, menuHeight = centered(column.CutRight(column.W/2, 0), menuHeight), 0
	}
	scale := min(1, column.W/(logoWidth+20), (column.H-menuHeight-footHeight)/logoHeight)
	column = centered(column, scale*logoHeight+menuHeight+footHeight)
	drawLogo(canvas, column.CutTop(scale*logoHeight, 0), scale)
	if stacked {
		menu = column.CutTop(menuHeight, 0)
	}

	t.runMenu(&t.menu, items, view.Pt(menu.Center().X, menu.Y), min(menu.W, 340))
	if !t.host.Input.Touch { // a finger chooses an item as it selects it
		ui.Write(canvas, column.Tile(0, 1, 2, 0), items[t.menu.Selected].blurb, ui.Aligned(ui.Body, view.AlignCenter))
	}
	if best := t.best(); best > 0 {
		ui.Write(canvas, column.Tile(1, 1, 2, 0), fmt.Sprintf("HIGH SCORE  %06d", best), ui.Tinted(spaced, theme.Yellow))
	}
	corner := window.Inset(8)
	corner = corner.CutBottom(view.FingerSize, 0)
	t.host.SoundButton(canvas, corner.CutLeft(view.FingerSize, 0))
	if corner.W -= 16; stacked {
		ui.Write(canvas, corner, "AUTOPILOT FLYING", view.TextStyle{Color: theme.Green, Size: 11, Spacing: 4, Bold: true, Align: view.AlignRight})
	}
}

var spaced = view.TextStyle{Color: theme.Dim, Size: 12, Spacing: 4, Bold: true, Align: view.AlignCenter}

func centered(r view.Rect, height float64) view.Rect {
	return view.Rect{X: r.X, Y: r.Center().Y - height/2, W: r.W, H: height}
}

// drawDusk darkens the left of the window.
func drawDusk(canvas view.Canvas) {
	const dusk, strip = 720, 8
	for x := 0.0; x < dusk; x += strip {
		shade := min(1, 2.4*(1-x/dusk))
		canvas.Fill(view.Rect{X: x, W: strip, H: canvas.Bounds().H}, 0, view.Fade(theme.Background, 0.86*shade*shade*(3-2*shade)))
	}
}

func drawLogo(canvas view.Canvas, area view.Rect, scale float64) {
	at := func(x, y float64) view.Point { return view.Pt(area.Center().X+x*scale, area.Y+y*scale) }
	neon.Style{Color: theme.Magenta, Height: 40 * scale, Align: view.AlignCenter, Slant: 0.18}.Write(canvas, at(0, 22), "HUD")
	for _, side := range [...]float64{-1, 1} {
		for i := range 3 {
			y, reach := 10+12*float64(i), 150+42*float64(i)
			canvas.Line(at(side*84, y), at(side*reach, y), view.Stroke{Color: theme.Magenta, Width: 1.5, Glow: 8})
		}
	}
	neon.Style{Color: theme.Cyan, Height: 50 * scale, Align: view.AlignCenter, Slant: 0.18}.Write(canvas, at(0, 94), "ASTEROIDS")
	canvas.Text(at(0, 154), "A GRID-GAME ENGINE AT PLAY", spaced)
}

func (t *title) Report() (string, any) { return "title", t.report(t.stage, t.dialog) }
