package sound

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

func TestEveryEffectIsAudibleAndStartsAndEndsWithoutAClick(t *testing.T) {
	for effect, samples := range newMixer().effects {
		peak := max(slices.Max(samples), -slices.Min(samples))
		ends := math.Abs(float64(samples[0])) + math.Abs(float64(samples[len(samples)-1]))
		if !(peak > 0.1 && peak < 1.1) || ends > 0.001 {
			t.Errorf("effect %d: peak %v, ends %v", effect, peak, ends)
		}
	}
}

func TestMixing(t *testing.T) {
	m := newMixer()
	next := func(seconds float64) []byte {
		out := make([]byte, samplesIn(seconds)*bytesPerSample)
		if n, err := m.Read(out); n != len(out) || err != nil {
			t.Fatalf("read %d of %d bytes: %v", n, len(out), err)
		}
		return out
	}
	silence := next(1)
	m.start(SmallExplosion)
	one := next(1)
	if bytes.Equal(one, silence) || len(m.voices) != 0 {
		t.Error("an effect should sound, and end")
	}
	for range 100 {
		m.start(SmallExplosion)
	}
	if !bytes.Equal(append(next(0.1), next(0.9)...), one) {
		t.Error("a hundred starts at once, read in two parts, should sound like one")
	}
	m.start(Bomb)
	m.silence()
	if !bytes.Equal(next(1), silence) {
		t.Error("still sounding after silence")
	}
}
