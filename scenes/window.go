package scenes

import (
	"context"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/internal/page"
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

// leastSide is that of the smallest window.
const leastSide = 360

// window is the ebiten.Game that runs a host's screens.
type window struct {
	done    <-chan struct{}
	host    *screen.Host
	clock   clock
	surface view.Surface
	focused bool
	probe   probe
}

func runWindow(ctx context.Context, host *screen.Host) error {
	ebiten.SetWindowTitle("HUD-Asteroids")
	ebiten.SetWindowSize(openingSize(ebiten.Monitor().Size()))
	ebiten.SetWindowSizeLimits(leastSide, leastSide, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// A browser goes fullscreen only in answer to a key or a click.
	ebiten.SetFullscreen(host.Store.Settings().Fullscreen && runtime.GOOS != "js")
	ebiten.SetScreenClearedEveryFrame(false)
	// One Update a frame: the steps are counted by our own clock, which also knows the fraction left over.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	page.OnHidden(host.Suspend)
	return ebiten.RunGame(&window{done: ctx.Done(), host: host})
}

// openingSize returns the size of the HUD, or less on a monitor that is too small for it.
func openingSize(monitorWidth, monitorHeight int) (width, height int) {
	share := min(1, float64(monitorWidth)/screen.Width, float64(monitorHeight)/screen.Height)
	share = max(share, 0.5)
	return int(screen.Width * share), int(screen.Height * share)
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
	focused := ebiten.IsFocused()
	if w.focused && !focused {
		w.host.Suspend()
	}
	w.focused = focused
	w.host.Input.Poll(elapsed, w.host.Screen)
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
		host.ToggleSound()
	}
}

func (w *window) Draw(target *ebiten.Image) {
	target.Fill(theme.Background)
	w.host.Draw(w.surface.Begin(target, w.host.Scale), w.clock.fraction())
	w.surface.End()
	w.probe.frameDrawn(w)
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	return w.host.Layout(width, height)
}

// Layout is required by ebiten.Game, but LayoutF is called in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }
