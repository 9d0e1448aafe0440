// Package screen is what the window and the screens shown in it know of each other.
package screen

import (
	"fmt"
	"io"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

// The size of a full HUD in the window as it opens.
const (
	Width  = 1280
	Height = 720
)

// StepsPerSecond is the rate of [Screen.Step].
const StepsPerSecond = 60

// SyncInterval is how soon the scores and saves of another running game show, and a save that failed is tried again.
const SyncInterval = time.Second

// Screen is one thing that the window can show. Each frame calls Update, then Step as often as is due, then Draw.
type Screen interface {
	// Update reads the frame's input.
	Update()
	// Step advances by one fixed step. A frame may have none, or several.
	Step()
	// Draw paints a HUD canvas and runs the controls. The fraction, from 0 to 1, is the time since the last step:
	// draw what moves that far from its previous place to its present one.
	Draw(canvas view.Canvas, fraction float64)
	// Report names the screen and gives its state, which end-to-end tests receive as JSON.
	Report() (name string, state any)
}

// Host is what the window offers to its screens.
type Host struct {
	Input *input.State
	Sound *sound.Player
	Store *store.Store
	UI    *ui.UI

	view.Screen
	Elapsed time.Duration // since the last frame

	// Home makes the screen that the others go back to. It is nil if there is none.
	Home func() Screen

	log           io.Writer
	current, next Screen
	quitting      bool
	sinceSync     time.Duration
	toast         toast
	onSuspend     []func()
}

// NewHost returns a muted host with no screen, which also writes its warnings to a log. It needs no display.
func NewHost(saved *store.Store, log io.Writer) *Host {
	in, player := &input.State{}, &sound.Player{}
	return &Host{
		Input: in, Sound: player, Store: saved, UI: ui.New(in, player),
		Screen: view.Screen{Adaptive: true, Bounds: view.Rect{W: Width, H: Height}, Scale: 1}, log: log,
	}
}

// Show switches to a screen when the next frame begins.
func (h *Host) Show(s Screen) { h.next = s }

// GoHome switches to the home screen, if there is one.
func (h *Host) GoHome() {
	if h.Home != nil {
		h.Show(h.Home())
	}
}

// Quit closes the window.
func (h *Host) Quit() { h.quitting = true }

// Suspend is for when the user has left, and may not come back: the window has lost the focus, or is hidden or closed.
// It tells the current screen, if that has a Suspend method.
func (h *Host) Suspend() {
	if s, ok := h.current.(interface{ Suspend() }); ok {
		s.Suspend()
	}
	for _, suspended := range h.onSuspend {
		suspended()
	}
	_ = h.Store.Sync() // as in Update
}

// OnSuspend has Suspend call a function too, whichever screen is on show.
func (h *Host) OnSuspend(suspended func()) { h.onSuspend = append(h.onSuspend, suspended) }

// Row returns the height of a control.
func (h *Host) Row() float64 {
	if h.Compact {
		return view.FingerSize
	}
	return 24
}

// ToggleSound switches the sound on or off, for later runs too.
func (h *Host) ToggleSound() {
	muted := !h.Sound.Muted()
	h.Sound.SetMuted(muted)
	if muted {
		h.Toast("Sound off")
	} else {
		h.Toast("Sound on")
	}
	h.Warn(h.Store.ChangeSettings(func(s *store.Settings) { s.Muted = muted }))
}

// SoundButton shows whether the sound is on, and switches it. Every screen draws one.
func (h *Host) SoundButton(canvas view.Canvas, r view.Rect) {
	at, label := r.Center().Add(view.Pt(5, 0)), "Sound on"
	if h.Sound.Muted() {
		label = "Sound off"
	}
	clicked := h.UI.Icon(r, label, ui.SpeakerIcon)
	if h.Sound.Muted() {
		for _, arm := range [...]view.Point{{X: 3.5, Y: 3.5}, {X: 3.5, Y: -3.5}} {
			canvas.Line(at.Add(arm), at.Sub(arm), view.Stroke{Color: theme.Red, Width: 2})
		}
	} else {
		for _, radius := range [...]float64{5, 9} {
			canvas.Arc(at.Sub(view.Pt(6, 0)), radius, -0.8, 0.8, view.Stroke{Color: theme.Text, Width: 1.5})
		}
	}
	if clicked {
		h.ToggleSound()
	}
}

// Quitting reports whether Quit has been called.
func (h *Host) Quitting() bool { return h.quitting }

// Current returns the screen being shown.
func (h *Host) Current() Screen { return h.current }

// Toast shows a message for a moment.
func (h *Host) Toast(message string) { h.toast = toast{message: message, left: toastTime} }

// Warn shows an error for long enough to read, and logs it. It ignores nil.
func (h *Host) Warn(err error) {
	if err != nil {
		h.toast = toast{message: err.Error(), left: warningTime, warning: true}
		fmt.Fprintln(h.log, err)
	}
}

// Dismiss takes away the toast or warning on show.
func (h *Host) Dismiss() { h.toast = toast{} }

// Message returns the toast or warning on show, or "".
func (h *Host) Message() string { return h.toast.message }

// Update runs the first part of a frame: the screen's Update, and some steps.
func (h *Host) Update(elapsed time.Duration, steps int) {
	h.Elapsed = elapsed
	h.toast.age(elapsed)
	if h.next != nil {
		h.current, h.next = h.next, nil
	}
	if h.sinceSync += elapsed; h.sinceSync >= SyncInterval {
		h.sinceSync = 0
		_ = h.Store.Sync() // its trouble was reported when the store was opened or changed
	}
	h.UI.Claim()
	h.current.Update()
	for range steps {
		h.current.Step()
	}
}

// Draw runs the rest of a frame.
func (h *Host) Draw(canvas view.Canvas, fraction float64) {
	h.UI.Begin(canvas)
	h.current.Draw(canvas, fraction)
	h.toast.draw(canvas, h.Compact)
}
