package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

const bytesPerSample = 2

// mixer is an endless stream of the effects that are sounding, as 16-bit mono.
type mixer struct {
	effects [effectCount][]float32

	mu     sync.Mutex
	voices []voice
}

type voice struct {
	effect Effect
	played int // samples
}

func newMixer() *mixer {
	var m mixer
	for i, r := range recipes {
		m.effects[i] = r.synthesize()
	}
	return &m
}

func (m *mixer) start(effect Effect) {
	m.mu.Lock()
	defer m.mu.Unlock()
	rest := samplesIn(recipes[effect].rest)
	if !slices.ContainsFunc(m.voices, func(v voice) bool { return v.effect == effect && v.played < rest }) {
		m.voices = append(m.voices, voice{effect: effect})
	}
}

func (m *mixer) silence() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = m.voices[:0]
}

func (m *mixer) Read(out []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	n := len(out) / bytesPerSample
	for i := range n {
		var sum float32
		for _, v := range m.voices {
			if samples := m.effects[v.effect]; v.played+i < len(samples) {
				sum += samples[v.played+i]
			}
		}
		// tanh rounds off a loud sum where clipping would crackle.
		binary.LittleEndian.PutUint16(out[i*bytesPerSample:], uint16(int16(math.Tanh(float64(sum))*math.MaxInt16)))
	}
	for i := range m.voices {
		m.voices[i].played += n
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.played >= len(m.effects[v.effect]) })
	return n * bytesPerSample, nil
}
