//go:build e2e

package scenes

import (
	"encoding/json"

	"github.com/hajimehoshi/ebiten/v2"

	wire "github.com/hud-asteroids/engine/internal/probe"
	"github.com/hud-asteroids/engine/scenes/view"
)

// probe answers each request with the state of the next frame drawn, as JSON. Package e2e is the other end.
type probe struct {
	requests <-chan func(answer []byte)
	frames   int
}

type report struct {
	Frame      int
	Screen     string
	State      any
	Message    string
	Controls   map[string]view.Rect
	Scale      float64
	Bounds     view.Rect
	Touch      bool
	Muted      bool
	Fullscreen bool
	Focused    bool
}

func (p *probe) frameDrawn(w *window) {
	p.frames++
	if p.requests == nil {
		p.requests = wire.Requests()
	}
	var answer func([]byte)
	select {
	case answer = <-p.requests:
	default:
		return
	}
	r := report{
		Frame: p.frames, Message: w.host.Message(), Controls: w.host.UI.Controls(),
		Scale: w.host.Scale, Bounds: w.host.Bounds, Touch: w.host.Input.Touch,
		Muted: w.host.Sound.Muted(), Fullscreen: ebiten.IsFullscreen(), Focused: ebiten.IsFocused(),
	}
	r.Screen, r.State = w.host.Current().Report()
	text, err := json.Marshal(r)
	w.host.Warn(err)
	answer(text)
}
