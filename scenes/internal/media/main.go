// Command media remakes the pictures in docs/media by playing the game's own screens. Run it in the module's root. It
// needs a display, which may be a virtual one:
//
//	xvfb-run -a go run ./scenes/internal/media [FOLDER]
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
)

// maxBytes keeps each file quick to load on a front page.
const maxBytes = 2_900_000

var pictures = []struct {
	name   string
	record func(*studio, io.Writer) error
}{
	{"game.gif", recordClip}, {"game.png", recordGame}, {"overlay.png", recordOverlay},
	{"lab.png", recordLab}, {"swarm.png", recordSwarm},
}

func main() {
	folder := filepath.Join("docs", "media")
	if len(os.Args) > 1 {
		folder = os.Args[1]
	}
	if err := ebiten.RunGame(job(func() error { return recordAll(folder) })); err != nil {
		fmt.Fprintln(os.Stderr, "media:", err)
		os.Exit(1)
	}
}

func recordAll(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, picture := range pictures {
		var file bytes.Buffer
		path := filepath.Join(folder, picture.name)
		if err := picture.record(&studio{Host: screen.NewHost(&store.Store{}, os.Stderr)}, &file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if file.Len() > maxBytes {
			return fmt.Errorf("%s would be %d bytes, and the limit is %d", path, file.Len(), maxBytes)
		}
		if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Printf("%s: %d kB\n", path, file.Len()/1000)
	}
	return nil
}

// job runs a function once inside Ebitengine's loop, which is the only place where pixels can be read.
type job func() error

func (j job) Update() error            { return cmp.Or(j(), ebiten.Termination) }
func (job) Draw(*ebiten.Image)         {}
func (job) Layout(int, int) (int, int) { return 1, 1 }

// studio runs a screen by a clock of its own, so a slow renderer drops no frames.
type studio struct {
	*screen.Host
	surface view.Surface
}

// run plays some steps, with some actions held.
func (s *studio) run(steps int, held ...input.Action) {
	const step = time.Second / screen.StepsPerSecond
	for range steps {
		s.Input.Simulate(step, view.Point{}, held...)
		s.Update(step, 1)
	}
}

func (s *studio) press(keys ...ebiten.Key) {
	for _, key := range keys {
		s.run(1, input.Keys(key))
		s.run(1)
	}
}

// frame draws the screen at some device pixels to a HUD pixel.
func (s *studio) frame(scale float64) *image.RGBA {
	shot := image.NewRGBA(image.Rect(0, 0, int(s.Bounds.W*scale), int(s.Bounds.H*scale)))
	target := ebiten.NewImageWithOptions(shot.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer target.Deallocate()
	target.Fill(theme.Background)
	s.Draw(s.surface.Begin(target, scale), 1)
	s.surface.End()
	target.ReadPixels(shot.Pix)
	return shot
}

func (s *studio) still(w io.Writer) error {
	return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, s.frame(1))
}
