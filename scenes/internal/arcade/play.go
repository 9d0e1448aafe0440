package arcade

import (
	"cmp"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/arcade/hud"
	"github.com/hud-asteroids/engine/scenes/internal/arcade/stage"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const (
	// cellPixels is the least side of a cell in HUD pixels. A map that would need less scrolls.
	cellPixels = 20
	// mourning is the ticks between the last ship's end and the dialog, in which to see the wreck and let go of the keys.
	mourning = 70
)

// play is one game, from its first tick to its score.
type play struct {
	*Arcade
	stage *stage.Stage
	hud   *hud.HUD
	helm  helm

	dialog, underHelp dialog
	menu              ui.Menu
	fraction          float64 // kept while the game stands still

	assisted  bool // an autopilot has flown
	overTicks int
	recorded  bool
	place     int // in the high scores, or 0
}

// Play returns the screen of a new game, which takes over the engine once it is shown.
func (a *Arcade) Play() screen.Screen { return &play{Arcade: a} }

func (p *play) begin() {
	if !p.fresh {
		p.restart(p.nextGame())
	}
	p.fresh = false
	p.nextSeed++
	p.stage = stage.New(p.game.Engine(), p.host.Sound.Play)
	p.hud = hud.New(p.game, p.host.UI, p.levels[p.level].Name, p.best())
}

func (p *play) Update() {
	if p.stage == nil {
		p.begin()
	}
	p.overlay.Update()
	in := p.host.Input
	switch {
	case p.dialog == helpDialog:
		if p.dismissed() {
			p.dialog = p.underHelp
		}
	case in.Pressed(helpKey):
		p.showHelp()
	case p.dialog == overDialog:
		if in.Pressed(input.Back) {
			p.leave(p.Title())
		}
	case p.dialog == pauseDialog:
		if in.Pressed(pauseKey) || in.Pressed(input.Back) {
			p.resume()
		}
	case in.Pressed(pauseKey) && !p.game.State().Over:
		p.showMenu(pauseDialog)
	default:
		p.fly()
	}
}

func (p *play) showMenu(d dialog) {
	p.dialog, p.menu = d, ui.Menu{}
	p.host.Input.Consume(input.Up) // thrust that is still held would scroll it
}

func (p *play) showHelp() { p.dialog, p.underHelp = helpDialog, p.dialog }

func (p *play) resume() { p.dialog, p.helm = noDialog, helm{} }

// fly reads the controls of a game under way.
func (p *play) fly() {
	in := p.host.Input
	p.helm.read(in, in.Cursor.Sub(p.stage.ShipPixel()))
	switch manual := p.game.State().Pilot == asteroids.Manual; {
	case manual && in.Pressed(autopilotKey):
		p.game.SetPilot(cmp.Or(p.opts.Pilot, asteroids.Forecast))
		p.host.Sound.Play(sound.Blip)
	case !manual && (in.Pressed(autopilotKey) || in.Pressed(input.Left) || in.Pressed(input.Right) || in.Pressed(thrustKey)):
		p.game.SetPilot(asteroids.Manual)
		p.host.Sound.Play(sound.Blip)
	}
	if cell, inField := p.stage.Camera.CellAt(in.Cursor); inField && in.Pressed(input.Click) {
		p.game.SetGoal(cell)
		p.host.Sound.Play(sound.Blip)
	}
}

func (p *play) standsStill() bool { return p.dialog == pauseDialog || p.dialog == helpDialog }

func (p *play) Step() {
	if p.standsStill() {
		return
	}
	e := p.game.Engine()
	p.game.Steer(p.helm.controls())
	if !p.overlay.Tick(e) {
		return
	}
	p.helm.obeyed(len(systems.Events[asteroids.Fired](e)) > 0)
	p.stage.Step()
	p.hud.Step()

	state := p.game.State()
	p.assisted = p.assisted || state.Pilot != asteroids.Manual
	if state.Over {
		p.record()
		if p.overTicks++; p.overTicks == mourning {
			p.showMenu(overDialog)
			p.host.Sound.Play(sound.GameOver)
		}
	}
}

// record enters the game in the high scores, once.
func (p *play) record() {
	state := p.game.State()
	if p.recorded || state.Score == 0 {
		return
	}
	place, err := p.host.Store.AddScore(store.Score{
		Points: state.Score, Wave: state.Wave, Level: p.levels[p.level].Name,
		Date: time.Now().Format(time.DateOnly), Autopilot: p.assisted,
	})
	p.recorded, p.place = true, place
	p.host.Warn(err)
}

// Close keeps the score of a game that the window closes on.
func (p *play) Close() { p.record() }

func (p *play) leave(next screen.Screen) {
	p.record()
	p.host.Show(next)
}

func (p *play) Draw(canvas view.Canvas, fraction float64) {
	if p.overlay.Paused() {
		p.fraction = 1
	} else if !p.standsStill() {
		p.fraction = fraction
	}
	field := hud.Field(canvas.Bounds())
	world := p.stage.Draw(canvas, field, cellPixels, p.fraction)
	p.render(world)
	p.hud.Draw(canvas, p.stage, p.fraction, p.overlay.On)
	drawKeyHints(canvas)
	p.overlay.Area = view.Rect{Y: field.Y, W: canvas.Bounds().W, H: field.H} // the figures go beside the map
	p.overlay.Draw(&world, p.game.Engine())

	switch p.dialog {
	case pauseDialog:
		p.drawPause(canvas)
	case overDialog:
		p.drawGameOver(canvas)
	case helpDialog:
		p.drawHelp(canvas)
	default:
		p.hud.DrawBanner(canvas)
	}
}

func (p *play) Report() (string, any) { return "asteroids", p.report(p.stage, p.dialog) }
