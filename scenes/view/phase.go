package view

import (
	"time"

	"github.com/hud-asteroids/engine/systems"
)

const tickTime = time.Second / systems.TicksPerSecond

// phase knows how far a frame is from one tick to the next. Ebitengine runs a tick at the first frame after it
// falls due, so the time of the call is late by a varying amount. Counting in whole ticks takes that out.
type phase struct{ due time.Time } // of the latest tick

func (p *phase) tick(now time.Time) {
	p.due = p.due.Add(tickTime)
	if late := now.Sub(p.due); late < 0 || late > tickTime {
		p.due = now
	} else {
		p.due = p.due.Add(late / 64) // it creeps forward until a punctual call stops it, and so follows a drifting clock
	}
}

func (p *phase) fraction(now time.Time) float64 {
	return clamp(float64(now.Sub(p.due))/float64(tickTime), 0, 1)
}
