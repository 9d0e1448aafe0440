//go:build e2e

package scenes

import (
	"bufio"
	"encoding/json"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

// probe answers each line on standard input with one line of JSON on standard output: the state of the next frame
// drawn. Package e2e is the other end.
type probe struct {
	requests chan struct{}
	frames   int
}

type report struct {
	Frame      int
	Screen     string
	State      any
	Message    string
	Controls   map[string]view.Rect
	Scale      float64
	Muted      bool
	Fullscreen bool
	Focused    bool
}

func (p *probe) frameDrawn(w *window) {
	p.frames++
	if p.requests == nil {
		p.requests = make(chan struct{})
		go func() {
			for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
				p.requests <- struct{}{}
			}
		}()
	}
	select {
	case <-p.requests:
	default:
		return
	}
	r := report{
		Frame: p.frames, Message: w.host.Message(), Controls: w.host.UI.Controls(), Scale: w.scale,
		Muted: w.host.Sound.Muted(), Fullscreen: ebiten.IsFullscreen(), Focused: ebiten.IsFocused(),
	}
	r.Screen, r.State = w.host.Current().Report()
	w.host.Warn(json.NewEncoder(os.Stdout).Encode(r))
}
