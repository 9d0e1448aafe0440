package sound

import (
	"math"
	"math/rand/v2"
)

const sampleRate = 44100

// Effect is one of the game's sounds.
type Effect uint8

// The effects.
const (
	Fire   Effect = iota
	Thrust        // a short puff: play it on every step of thrust for a steady rumble
	SmallExplosion
	LargeExplosion
	Bomb
	Pickup
	Shield
	Hit
	NewWave
	GameOver
	Blip
	effectCount
)

// note is a pitch that slides, swells and dies away. Times are in seconds and pitches in hertz.
type note struct {
	wave          waveform
	start, length float64
	from, to      float64
	gain          float64
	attack        float64 // the share of the length spent swelling
}

type waveform uint8

const (
	sine waveform = iota
	square
	saw
	noise // a new random level on every cycle, so that pitch sets how dull it is
)

type recipe struct {
	notes []note
	rest  float64 // the least time between two starts, so that a chain reaction is not a hundred bangs at once
}

var recipes = [effectCount]recipe{
	Fire: {rest: 0.04, notes: []note{
		{wave: square, length: 0.14, from: 1500, to: 240, gain: 0.13},
		{wave: sine, length: 0.1, from: 760, to: 120, gain: 0.16},
	}},
	Thrust: {rest: 0.07, notes: []note{{wave: noise, length: 0.24, from: 520, to: 420, gain: 0.2, attack: 0.35}}},
	SmallExplosion: {rest: 0.05, notes: []note{
		{wave: noise, length: 0.35, from: 5200, to: 500, gain: 0.4},
		{wave: sine, length: 0.16, from: 190, to: 60, gain: 0.3},
	}},
	LargeExplosion: {rest: 0.08, notes: []note{
		{wave: noise, length: 0.9, from: 2600, to: 130, gain: 0.5},
		{wave: sine, length: 0.5, from: 110, to: 32, gain: 0.45},
	}},
	Bomb: {rest: 0.1, notes: []note{
		{wave: saw, length: 0.25, from: 1900, to: 90, gain: 0.18},
		{wave: noise, start: 0.06, length: 1.5, from: 1900, to: 70, gain: 0.45},
		{wave: sine, start: 0.06, length: 1.1, from: 90, to: 26, gain: 0.45},
	}},
	Pickup: {rest: 0.05, notes: melody(sine, 0.055, 0.18, 0.28, 784, 1047, 1568)},
	Shield: {rest: 0.1, notes: []note{
		{wave: saw, length: 0.55, from: 180, to: 900, gain: 0.14, attack: 0.3},
		{wave: sine, length: 0.55, from: 364, to: 1820, gain: 0.2, attack: 0.3},
	}},
	Hit: {rest: 0.1, notes: []note{
		{wave: saw, length: 0.6, from: 320, to: 40, gain: 0.35},
		{wave: noise, length: 0.7, from: 7000, to: 200, gain: 0.45},
	}},
	NewWave:  {rest: 0.5, notes: melody(square, 0.11, 0.35, 0.14, 392, 523, 659, 784, 1047)},
	GameOver: {rest: 1, notes: melody(saw, 0.3, 0.8, 0.22, 392, 311, 262, 196, 131)},
	Blip:     {rest: 0.03, notes: []note{{wave: sine, length: 0.07, from: 990, to: 1320, gain: 0.2}}},
}

func melody(wave waveform, beat, length, gain float64, pitches ...float64) []note {
	notes := make([]note, len(pitches))
	for i, pitch := range pitches {
		notes[i] = note{wave: wave, start: float64(i) * beat, length: length, from: pitch, to: pitch, gain: gain}
	}
	return notes
}

func (r recipe) synthesize() []float32 {
	end := 0
	for _, n := range r.notes {
		end = max(end, samplesIn(n.start)+samplesIn(n.length))
	}
	samples := make([]float32, end)
	for _, n := range r.notes {
		n.addTo(samples[samplesIn(n.start):][:samplesIn(n.length)])
	}
	return samples
}

func samplesIn(seconds float64) int { return int(seconds * sampleRate) }

func (n note) addTo(samples []float32) {
	random := rand.New(rand.NewPCG(1, 2))
	attack := max(n.attack, 0.003/n.length) // even a sharp start takes a moment, or it would click
	pitch, slide := n.from, math.Pow(n.to/n.from, 1/float64(len(samples)))
	var phase, last, next float64
	for i := range samples {
		if phase += pitch / sampleRate; phase >= 1 {
			phase--
			last, next = next, 2*random.Float64()-1
		}
		pitch *= slide

		var level float64
		switch n.wave {
		case sine:
			level = math.Sin(2 * math.Pi * phase)
		case square: // with soft shoulders, which alias less
			level = math.Tanh(5 * math.Sin(2*math.Pi*phase))
		case saw:
			level = 2*phase - 1
		case noise:
			level = last + (next-last)*phase
		}
		t := float64(i) / float64(len(samples))
		decay := min(1, (1-t)/(1-attack))
		samples[i] += float32(level * n.gain * min(1, t/attack) * decay * decay)
	}
}
