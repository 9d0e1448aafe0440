package model

// At normal speed a search spreads for this long, however many cells it visits, unless that would be a crawl.
// Then the result stays for a while before it starts again.
const (
	spreadSeconds  = 4.0
	holdSeconds    = 3.0
	slowestPerStep = 0.5
	stepsPerSecond = 60
)

// Playback is a place in the visits of the searches on show. All share it, so the one with fewer visits ends first.
type Playback struct {
	Playing bool
	Speed   float64 // 1 is normal

	length   int
	position float64
	held     int // steps spent at the end
}

// Length returns the number of visits in all.
func (p *Playback) Length() int { return p.length }

// Position returns the number of visits shown.
func (p *Playback) Position() int { return int(p.position) }

// AtEnd reports whether every visit is shown.
func (p *Playback) AtEnd() bool { return p.Position() == p.length }

// SetLength changes the number of visits in all. A playback that was paused at its end stays there.
func (p *Playback) SetLength(length int) {
	if p.AtEnd() && !p.Playing || p.Position() > length {
		p.position = float64(length)
	}
	p.length = length
}

// Restart plays from the beginning.
func (p *Playback) Restart() { p.position, p.held, p.Playing = 0, 0, true }

// Toggle pauses or plays. Playing from the end starts again.
func (p *Playback) Toggle() {
	if p.Playing = !p.Playing; p.Playing && p.AtEnd() {
		p.Restart()
	}
}

// Seek pauses at a position, or at the nearer end if it is outside.
func (p *Playback) Seek(position int) {
	p.position, p.held, p.Playing = float64(max(0, min(position, p.length))), 0, false
}

// Step advances by a sixtieth of a second.
func (p *Playback) Step() {
	switch {
	case !p.Playing:
	case !p.AtEnd():
		rate := max(float64(p.length)/(spreadSeconds*stepsPerSecond), slowestPerStep) * p.Speed
		p.position = min(p.position+rate, float64(p.length))
	case p.held < holdSeconds*stepsPerSecond:
		p.held++
	default:
		p.Restart()
	}
}
