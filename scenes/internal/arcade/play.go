package arcade

import (
	"cmp"
	"time"

	"github.com/hud-asteroids/engine/components"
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
	// mourning is the ticks between the last ship's end and the dialog, in which to see the wreck and let go of the keys.
	mourning = 70
	// composure is the ticks without a press before that dialog shows its menu. Until then clicks are meant for the field.
	composure = 45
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

	assisted  bool // an autopilot has flown, or a click has had one fly
	overTicks int
	calmTicks int         // since the last press, up to composure
	recorded  store.Score // this game's entry in the high scores

	id       string     // the same in all its saves, and in its score
	kept     store.Game // its save, as this window last wrote or read it
	keptHash uint64     // the engine's hash at that time
}

// Play returns the screen of a new game, which takes over the engine once it is shown.
func (a *Arcade) Play() screen.Screen { return &play{Arcade: a, id: store.NewID()} }

func (p *play) begin() {
	if !p.fresh && p.kept == nil {
		p.restart(p.nextGame())
	}
	p.fresh = false
	p.nextSeed++
	p.overlay.SetPaused(false)
	p.stage = stage.New(p.game.Engine(), p.host.Sound.Play)
	p.hud = hud.New(p.game, p.host.UI, p.levels[p.level].Name, p.best())
}

func (p *play) Update() {
	if p.stage == nil {
		p.begin()
	}
	in := p.host.Input
	in.Work(&p.overlay)
	switch {
	case p.prompt != nil:
		p.updatePrompt()
	case p.dialog == helpDialog:
		if p.dismissed() {
			p.dialog = p.underHelp
		}
	case in.Pressed(helpKey):
		p.showHelp()
	case p.dialog == overDialog:
		if in.Pressed(input.Back) {
			p.goToTitle()
		}
		p.awaitCalm()
	case p.dialog == pauseDialog:
		if in.Pressed(pauseKey) || in.Pressed(input.Back) || p.overlay.On && in.Pressed(stepKey) {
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

// awaitCalm keeps the menu of a lost game back from a player who is still flying, but not from one who asks for it.
func (p *play) awaitCalm() {
	in := p.host.Input
	if _, pressing := in.Claim(p.host.Bounds); p.calmTicks < composure && (pressing || in.Held(fireKey)) {
		p.calmTicks = 0
	} else if in.Pressed(input.Confirm) || in.Pressed(input.Down) {
		p.calmTicks = composure
	}
}

func (p *play) showHelp() { p.dialog, p.underHelp, p.helpPage = helpDialog, p.dialog, 0 }

func (p *play) resume() { p.dialog, p.helm = noDialog, helm{} }

// fly reads the controls of a game under way.
func (p *play) fly() {
	in, thumbs := p.host.Input, p.readThumbs()
	p.helm.read(in, in.At.Sub(p.stage.ShipPixel()), thumbs)
	steers := in.Pressed(input.Left) || in.Pressed(input.Right) || in.Pressed(thrustKey)
	if thumbs.Aim != (components.Vec{}) {
		p.game.SetPilot(asteroids.Manual) // which also ends a flight to a cell
	} else if in.Pressed(autopilotKey) || steers && p.game.State().Pilot != asteroids.Manual {
		p.switchPilot()
	}
	if press, _ := in.Press(); press.Began && !p.game.State().Over {
		if cell, inField := p.stage.Camera.CellAt(press.At); inField {
			p.game.SetGoal(cell)
			p.assisted = true
			p.host.Sound.Play(sound.Blip)
		}
	}
}

func (p *play) switchPilot() {
	if p.game.State().Pilot == asteroids.Manual {
		p.game.SetPilot(cmp.Or(p.opts.Pilot, asteroids.Forecast))
	} else {
		p.game.SetPilot(asteroids.Manual)
	}
	p.host.Sound.Play(sound.Blip)
}

func (p *play) standsStill() bool { return p.dialog == pauseDialog || p.dialog == helpDialog }

func (p *play) Step() {
	if p.standsStill() {
		return
	}
	if p.dialog == overDialog {
		p.calmTicks = min(p.calmTicks+1, composure)
	}
	e := p.game.Engine()
	p.game.Steer(p.helm.controls())
	if before := e.Ticks(); !p.overlay.Tick(e) {
		if e.Ticks() < before {
			p.steppedBack()
		}
		return
	}
	p.helm.obeyed(len(systems.Events[asteroids.Fired](e)) > 0)
	p.stage.Step()
	p.hud.Step()

	state := p.game.State()
	p.assisted = p.assisted || state.Pilot != asteroids.Manual
	if state.Over {
		p.record()
		p.forget()
		if p.overTicks++; p.overTicks == mourning {
			p.showMenu(overDialog)
			p.host.Sound.Play(sound.GameOver)
		}
	}
}

// steppedBack drops what was shown of the ticks that the overlay has undone. The score is no longer the player's alone.
func (p *play) steppedBack() {
	p.stage, p.assisted = stage.New(p.game.Engine(), p.host.Sound.Play), true
	p.hud = hud.New(p.game, p.host.UI, p.levels[p.level].Name, p.best())
	p.dialog, p.overTicks = noDialog, 0
}

// record enters the game in the high scores, or brings its entry up to date.
func (p *play) record() {
	state := p.game.State()
	if state.Score <= p.recorded.Points {
		return
	}
	earlier := p.recorded
	p.recorded = store.Score{
		Points: state.Score, Wave: state.Wave, Level: p.levels[p.level].Name,
		Date: time.Now().Format(time.DateOnly), Autopilot: p.assisted, Game: p.id,
	}
	p.host.Warn(p.host.Store.AddScore(p.recorded, earlier))
}

// Suspend pauses the game, and keeps it and its score in case the window never comes back.
func (p *play) Suspend() {
	p.record()
	if p.host.Warn(p.keep()); p.dialog == noDialog && !p.game.State().Over {
		p.showMenu(pauseDialog)
	}
}

func (p *play) askToRestart() {
	p.ask("RESTART", "Give this game up? Only its score will be kept.", "GIVE UP", p.playAgain)
}

func (p *play) playAgain() {
	p.record()
	p.forget()
	p.host.Show(p.Play())
}

func (p *play) goToTitle() {
	p.record()
	leave := func() { p.host.Show(p.Title()) }
	if err := p.keep(); err != nil {
		p.host.Warn(err)
		p.ask("NOT SAVED", "This game cannot be saved. Give it up?", "GIVE UP", leave)
		return
	}
	leave()
}

func (p *play) Draw(canvas view.Canvas, fraction float64) {
	if p.overlay.Paused() {
		p.fraction = 1
	} else if !p.standsStill() {
		p.fraction = fraction
	}
	layout := p.layOut()
	field := layout.Field
	if layout.Brief {
		field = p.overlay.Reserve(field)
	} else { // the panels go beside the map
		p.overlay.Reserve(view.Rect{Y: field.Y, W: p.host.Bounds.W, H: p.host.Bounds.H - field.Y})
	}
	world := p.stage.Draw(canvas, field, layout.CellPixels, p.fraction)
	p.render(world)
	p.hud.Draw(canvas, layout, p.stage, p.fraction, p.overlay.On)
	p.host.UI.Inert = p.dialog != noDialog
	p.drawControls(canvas, layout)
	p.host.UI.Inert = false
	p.overlay.Draw(&world, p.game.Engine())

	if p.prompt != nil {
		p.drawPrompt(canvas)
		return
	}
	switch p.dialog {
	case pauseDialog:
		p.drawPause(canvas)
	case overDialog:
		p.drawGameOver(canvas)
	case helpDialog:
		if p.drawHelp(canvas) {
			p.dialog = p.underHelp
		}
	default:
		p.hud.DrawBanner(canvas, field)
	}
}

func (p *play) layOut() hud.Layout { return hud.LayOut(p.host.Screen, p.host.Input.Touch) }

func (p *play) Report() (string, any) { return "asteroids", p.report(p.stage, p.dialog) }
