package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

const (
	// saveOdds is the mean number of ticks between two saves.
	saveOdds = 1000
	// A hash costs several ticks, and games that have parted stay apart. So they are compared only so often.
	compareEvery = 16
)

// play runs some ticks beside a twin, which it replaces now and then.
func (p *player) play(ticks int, saves *rand.Rand) (err error) {
	var twin *player
	for ; ticks > 0 && err == nil; ticks-- {
		if twin == nil || saves.IntN(saveOdds) == 0 {
			if twin, err = p.twin(); err != nil {
				return err
			}
		}
		err = p.tickWith(twin)
	}
	return err
}

// twin returns a player who will do as p does, on a fresh engine with two workers that has p's game from a file.
func (p *player) twin() (*player, error) {
	var s systems.Snapshot
	var file bytes.Buffer
	if err := p.game.Engine().Snapshot(&s); err != nil {
		return nil, err
	}
	if _, err := s.WriteTo(&file); err != nil {
		return nil, err
	}
	saved, err := systems.ReadSnapshot(&file)
	if err != nil {
		return nil, err
	}
	twin, err := newPlayer(asteroids.Levels()[0].Map, 0, 2)
	if err != nil {
		return nil, err
	}
	twin.source, twin.fixtures = p.source, p.fixtures
	return twin, twin.game.Engine().Restore(saved)
}

// tickWith runs a tick of the player and of its twin, which must then be in the same state.
func (p *player) tickWith(twin *player) error {
	if err := p.tick(); err != nil {
		return err
	}
	if err := twin.act(); err != nil {
		return err
	}
	e, restored := p.game.Engine(), twin.game.Engine()
	if restored.Tick(); e.Ticks()%compareEvery == 0 && e.Hash() != restored.Hash() {
		difference, _ := e.Diff(restored)
		return fmt.Errorf("a restored game differs in %v", difference)
	}
	return nil
}
