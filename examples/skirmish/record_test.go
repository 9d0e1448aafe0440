package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/internal/clip"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

// TestMain makes the README's recording in place of testing, if $RECORD names its file. That needs a display.
func TestMain(m *testing.M) {
	if path := os.Getenv("RECORD"); path == "" {
		m.Run()
	} else if err := ebiten.RunGame(recording(path)); err != nil {
		log.Fatal(err)
	}
}

// recording runs once inside Ebitengine's loop, which is the only place where pixels can be read.
type recording string

func (recording) Draw(*ebiten.Image)         {}
func (recording) Layout(int, int) (int, int) { return 1, 1 }

// busiest plays four minutes, and returns when the stretch of so many ticks began in which red's troops fired most.
func busiest(e *systems.Engine, ticks int) (from int) {
	total, most := []int{0}, 0
	for player := general(); e.Ticks() < 240*second; {
		player.tick(e)
		sum := total[len(total)-1]
		for _, s := range systems.All(e, shot) {
			if s.side == red && s.kind <= flier {
				sum++
			}
		}
		total = append(total, sum)
		if begin := max(e.Ticks()-ticks, 0); sum-total[begin] > most {
			from, most = begin, sum-total[begin]
		}
	}
	return from
}

func (path recording) Update() error {
	const seed, frames, ticksPerFrame, maxBytes = 0, 200, 6, 1_500_000
	start, err := startOf(seed)
	if err != nil {
		return err
	}
	e, err := newEngine(start)
	if err != nil {
		return err
	}
	from := busiest(e, frames*ticksPerFrame) - 3*second
	if e, err = newEngine(start); err != nil {
		return err
	}
	s, err := newScreen(&view.Game{Engine: e}, start)
	if err != nil {
		return err
	}
	s.Paused = false
	width, height := s.Layout(916, 412) // a phone on its side, where a cell is just its 16 pixels
	target, player := ebiten.NewImage(width, height), general()
	var shots []*image.RGBA
	for len(shots) < frames {
		if player.tick(e); e.Ticks() >= from && e.Ticks()%ticksPerFrame == 0 {
			s.Draw(target)
			shots = append(shots, image.NewRGBA(target.Bounds()))
			target.ReadPixels(shots[len(shots)-1].Pix)
		}
	}
	var file bytes.Buffer
	if err := clip.WriteGIF(&file, shots, 7); err != nil || file.Len() > maxBytes {
		return errors.Join(err, fmt.Errorf("the recording has %d bytes, of at most %d", file.Len(), maxBytes))
	}
	return cmp.Or(os.WriteFile(string(path), file.Bytes(), 0o644), ebiten.Termination)
}
