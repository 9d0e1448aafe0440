package main

import (
	"bytes"
	"image"
	"io"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/clip"
	"github.com/hud-asteroids/engine/scenes/internal/arcade"
	"github.com/hud-asteroids/engine/scenes/internal/crowd"
	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const (
	second     = systems.TicksPerSecond
	clipTicks  = 5 * second
	frameTicks = 3
	clipScale  = 0.75
)

var bombKey = input.Keys(ebiten.KeyB)

func recordClip(s *studio, w io.Writer) error {
	if err := playToBest(s, arcade.Options{Level: asteroids.Levels()[1]}, clipTicks, action); err != nil {
		return err
	}
	frames := make([]*image.RGBA, clipTicks/frameTicks)
	for i := range frames {
		if i == len(frames)/2 {
			s.run(frameTicks, bombKey)
		} else {
			s.run(frameTicks)
		}
		frames[i] = s.frame(clipScale)
	}
	// A busier clip is a larger file, so it is cut short to fit.
	for {
		var file bytes.Buffer
		if err := clip.WriteGIF(&file, frames, 100*frameTicks/second); err != nil {
			return err
		}
		if file.Len() < maxBytes {
			_, err := file.WriteTo(w)
			return err
		}
		frames = frames[:len(frames)*maxBytes/file.Len()-1]
	}
}

func recordGame(s *studio, w io.Writer) error {
	const spread = 18 // ticks for a bomb's wave to bend round the walls
	if err := playToBest(s, arcade.Options{Level: asteroids.Levels()[1]}, spread, action); err != nil {
		return err
	}
	s.run(spread, bombKey)
	return s.still(w)
}

func recordOverlay(s *studio, w io.Writer) error {
	if err := playToBest(s, arcade.Options{Level: asteroids.Levels()[2], Debug: true}, 1, routing); err != nil {
		return err
	}
	s.run(1)
	return s.still(w)
}

func recordLab(s *studio, w io.Writer) error {
	first, err := lab.New(s.Host, lab.Options{Seed: 1})
	if err != nil {
		return err
	}
	s.Show(first)
	s.press(ebiten.KeyV, ebiten.KeyEnd)
	s.run(second)
	return s.still(w)
}

func recordSwarm(s *studio, w io.Writer) error {
	first, err := crowd.New(s.Host, crowd.Options{Seed: 1})
	if err != nil {
		return err
	}
	s.Show(first)
	s.run(15 * second)
	for range second / 2 { // the agents' trails build up as they are drawn
		s.run(1)
		s.frame(1)
	}
	return s.still(w)
}

// rating says how well a tick would look. Moments are chosen by it, so the pictures survive a change in the rules.
type rating func(e *systems.Engine) int

// action likes shock waves of several kinds at once, among rocks of every colour, with a route to be seen.
func action(e *systems.Engine) int {
	rings := map[int]int{}
	for wave := range e.Waves() {
		if central(e, wave.At) && wave.Ring < wave.Rings-1 {
			rings[wave.Kind] = max(rings[wave.Kind], wave.Ring+1)
		}
	}
	colorful := 0
	for _, rock := range systems.All(e, asteroids.Asteroid) {
		if rock.Kind != asteroids.Plain {
			colorful++
		}
	}
	return 8*rings[asteroids.VolatileBlast] + 2*rings[asteroids.LargeBlast] + 3*colorful + routing(e)
}

// routing likes a long route among many rocks.
func routing(e *systems.Engine) int {
	rocks := 0
	for range systems.All(e, asteroids.Asteroid) {
		rocks++
	}
	ship, _ := systems.First(e, asteroids.Ship)
	ahead := slices.DeleteFunc(e.AppendRoute(nil, ship), func(c search.Cell) bool { return !central(e, components.Center(c)) })
	return min(rocks, 24) + 2*len(slices.Compact(ahead))
}

// central reports whether a place is well clear of the map's edges.
func central(e *systems.Engine, at components.Vec) bool {
	const margin = 6
	return image.Point(at.Cell()).In(image.Rect(0, 0, e.Map().Width(), e.Map().Height()).Inset(margin))
}

// playToBest tries some seeds unseen, and plays the autopilot's game up to the stretch of ticks that rates highest.
func playToBest(s *studio, opts arcade.Options, stretch int, rate rating) error {
	const seeds, ticks, banner = 16, 100 * second, 2 * second
	opts.Pilot = asteroids.Forecast
	var best, start int
	for seed := range uint64(seeds) {
		game, err := asteroids.New(asteroids.Config{Map: opts.Level.Map, Seed: seed, Pilot: opts.Pilot, Lives: arcade.Lives})
		if err != nil {
			return err
		}
		e, totals, waveBegan := game.Engine(), []int{0}, 0
		for e.Ticks() < ticks && game.State().Hits == 0 {
			e.Tick()
			if len(systems.Events[asteroids.WaveBegan](e)) > 0 {
				waveBegan = e.Ticks()
			}
			totals = append(totals, totals[len(totals)-1]+rate(e))
			if from := e.Ticks() - stretch; from > waveBegan+banner && totals[e.Ticks()]-totals[from] > best {
				best, start, opts.Seed = totals[e.Ticks()]-totals[from], from, seed
			}
		}
	}
	games, err := arcade.New(s.Host, opts)
	if err != nil {
		return err
	}
	s.Show(games.Play())
	s.run(start)
	return nil
}
