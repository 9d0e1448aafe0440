package scenes

import (
	"context"
	"math"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

var (
	muteKey       = input.Keys(ebiten.KeyM)
	fullscreenKey = input.Keys(ebiten.KeyF11)
	enterKey      = input.Keys(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
)

// window is the ebiten.Game that runs a host's screens.
type window struct {
	done    <-chan struct{}
	host    *screen.Host
	clock   clock
	surface view.Surface
	scale   float64 // device pixels in a HUD pixel
	probe   probe
}

func runWindow(ctx context.Context, host *screen.Host) error {
	ebiten.SetWindowTitle("HUD-Asteroids")
	ebiten.SetWindowSize(openingSize(ebiten.Monitor().Size()))
	ebiten.SetWindowSizeLimits(screen.MinWidth/2, screen.MinHeight/2, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// A browser goes fullscreen only in answer to a key or a click.
	ebiten.SetFullscreen(host.Store.Settings().Fullscreen && runtime.GOOS != "js")
	ebiten.SetScreenClearedEveryFrame(false)
	// One Update a frame: the steps are counted by our own clock, which also knows the fraction left over.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&window{done: ctx.Done(), host: host, scale: 1})
}

// openingSize returns the size of the HUD, or less on a monitor that is too small for it.
func openingSize(monitorWidth, monitorHeight int) (width, height int) {
	share := min(1, float64(monitorWidth)/screen.MinWidth, float64(monitorHeight)/screen.MinHeight)
	share = max(share, 0.5)
	return int(screen.MinWidth * share), int(screen.MinHeight * share)
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	if w.host.Quitting() {
		return ebiten.Termination
	}
	elapsed, steps := w.clock.advance(time.Now())
	w.host.Input.Poll(elapsed, w.scale)
	w.handleWindowKeys()
	w.host.Update(elapsed, steps)
	return nil
}

func (w *window) handleWindowKeys() {
	host, in := w.host, w.host.Input
	if in.Pressed(fullscreenKey) || in.Held(input.Alt) && in.Pressed(enterKey) {
		in.Consume(enterKey)
		fullscreen := !ebiten.IsFullscreen()
		ebiten.SetFullscreen(fullscreen)
		host.Warn(host.Store.ChangeSettings(func(s *store.Settings) { s.Fullscreen = fullscreen }))
	}
	if in.Pressed(muteKey) {
		muted := !host.Sound.Muted()
		host.Sound.SetMuted(muted)
		if muted {
			host.Toast("Sound off")
		} else {
			host.Toast("Sound on")
		}
		host.Warn(host.Store.ChangeSettings(func(s *store.Settings) { s.Muted = muted }))
	}
}

func (w *window) Draw(target *ebiten.Image) {
	target.Fill(theme.Background)
	w.host.Draw(w.surface.Begin(target, w.scale), w.clock.fraction())
	w.surface.End()
	w.probe.frameDrawn(w)
}

// LayoutF asks for one pixel for each of the device's, so that nothing is stretched.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	width, height = max(1, math.Round(width*density)), max(1, math.Round(height*density))
	w.scale = min(width/screen.MinWidth, height/screen.MinHeight)
	w.host.Bounds = view.Rect{W: width / w.scale, H: height / w.scale}
	return width, height
}

// Layout is required by ebiten.Game, but LayoutF is called in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }
