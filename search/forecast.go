package search

import "github.com/hud-asteroids/engine/search/internal/hot"

// MaxHorizon is the most steps that a [Forecast] looks ahead.
const MaxHorizon = 31

// windowSide is the side of the square that MaxHorizon steps can reach.
const windowSide = 2*MaxHorizon + 1

// window is a set of cells around a centre, a row to a word. Bit x of row y is the
// cell at (x−MaxHorizon, y−MaxHorizon) from the centre. A torus is unrolled into it,
// so a small one appears several times over and nothing else need know about wrap.
type window [windowSide]uint64

func (w *window) has(x, y int) bool {
	return uint(y) < windowSide && uint(x) < windowSide && w[y]>>x&1 != 0
}

// Forecast says where moving obstacles will be during each of an agent's next steps,
// for [Workspace.TimedPath]. It covers only what the agent could reach, so its size
// and cost do not depend on the map. Call Reset first; nothing about it allocates.
type Forecast struct {
	from          Cell
	horizon, size int
	width, height int // of a torus, or 0
	hazards       [MaxHorizon]window
}

// Reset empties the forecast, for an agent of a size (0 means 1) that stands in a
// cell of g. The horizon is cut to the range 1 to MaxHorizon.
func (f *Forecast) Reset(g *Grid, from Cell, horizon, size int) {
	clear(f.hazards[:f.horizon])
	f.from, _ = g.Wrap(from)
	f.horizon, f.size = min(max(horizon, 1), MaxHorizon), g.m.BoundSize(size)
	f.width, f.height = 0, 0
	if g.Topology() == Torus {
		f.width, f.height = g.Width(), g.Height()
	}
}

// Horizon returns how many steps the forecast covers.
func (f *Forecast) Horizon() int { return f.horizon }

// Block records that an obstacle is in a cell at some moment of a step, counted from
// 0. Block every cell that the obstacle sweeps during the step, both ends included:
// that is what stops an agent from swapping places with it.
func (f *Forecast) Block(x, y, step int) {
	if uint(step) >= uint(f.horizon) {
		return
	}
	var columns uint64
	for dx := -(f.size / 2); dx <= (f.size-1)/2; dx++ {
		columns |= images(x+dx-f.from.X, f.width)
	}
	for dy := -(f.size / 2); columns != 0 && dy <= (f.size-1)/2; dy++ {
		for row := range windowBits(images(y+dy-f.from.Y, f.height)) {
			f.hazards[step][row] |= columns
		}
	}
}

// Blocked reports whether an obstacle will touch the agent if it is in a cell during
// a step. It is false beyond the horizon, and more than MaxHorizon cells away.
func (f *Forecast) Blocked(x, y, step int) bool {
	if uint(step) >= uint(f.horizon) {
		return false
	}
	return f.meets(&f.hazards[step], Cell{x, y})
}

// meets reports whether any image of a cell is in a window.
func (f *Forecast) meets(w *window, c Cell) bool {
	columns := images(c.X-f.from.X, f.width)
	for row := range windowBits(images(c.Y-f.from.Y, f.height)) {
		if w[row]&columns != 0 {
			return true
		}
	}
	return false
}

// images returns a bit for each place along a window where an offset from the centre
// falls, on an axis that repeats with a period, or does not if that is 0.
func images(offset, period int) (places uint64) {
	place := offset + MaxHorizon
	if period == 0 {
		period = windowSide
	} else {
		place = hot.Modulo(place, period)
	}
	for ; place >= 0 && place < windowSide; place += period {
		places |= 1 << place
	}
	return places
}
