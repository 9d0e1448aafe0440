// Package screen is what the window and the screens shown in it know of each other.
package screen

import (
	"fmt"
	"io"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/sound"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

// The HUD scales with the window, so that a screen always has at least this many HUD pixels, and exactly this many in
// one of the two directions.
const (
	MinWidth  = 1280
	MinHeight = 720
)

// StepsPerSecond is the rate of [Screen.Step].
const StepsPerSecond = 60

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

	Bounds  view.Rect     // of the window, in HUD pixels
	Elapsed time.Duration // since the last frame

	// Home makes the screen that the others go back to. It is nil if there is none.
	Home func() Screen

	log           io.Writer
	current, next Screen
	quitting      bool
	toast         toast
}

// NewHost returns a muted host with no screen, which also writes its warnings to a log. It needs no display.
func NewHost(saved *store.Store, log io.Writer) *Host {
	in, player := &input.State{}, &sound.Player{}
	return &Host{
		Input: in, Sound: player, Store: saved, UI: ui.New(in, player),
		Bounds: view.Rect{W: MinWidth, H: MinHeight}, log: log,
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

// Close tells the current screen that the window has gone, if it has a Close method for that.
func (h *Host) Close() {
	if closer, ok := h.current.(interface{ Close() }); ok {
		closer.Close()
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

// Message returns the toast or warning on show, or "".
func (h *Host) Message() string { return h.toast.message }

// Update runs the first part of a frame: the screen's Update, and some steps.
func (h *Host) Update(elapsed time.Duration, steps int) {
	h.Elapsed = elapsed
	h.toast.age(elapsed)
	if h.next != nil {
		h.current, h.next = h.next, nil
	}
	h.current.Update()
	for range steps {
		h.current.Step()
	}
}

// Draw runs the rest of a frame.
func (h *Host) Draw(canvas view.Canvas, fraction float64) {
	h.UI.Begin(canvas)
	h.current.Draw(canvas, fraction)
	h.toast.draw(canvas)
}
