// Package sound synthesizes the game's effects and plays them, if there is anything to play them on.
//
// It drives oto itself, because Ebitengine's audio package ends the game when there is no sound device.
package sound

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

// latency is the length of each of the two buffers between the mixer and the speaker.
const latency = 40 * time.Millisecond

// Player plays effects. Its zero value is muted, and leaves the sound device alone until it is first unmuted.
// A program can have only one that is ever unmuted.
type Player struct {
	audible bool
	opening sync.Once
	output  atomic.Pointer[output] // nil until the device is open, and for good if there is none
}

type output struct {
	mixer  *mixer
	stream *oto.Player // held because it stops when it is collected
}

// Play starts an effect, unless the same one has only just started. It never waits for the device.
func (p *Player) Play(effect Effect) {
	if out := p.output.Load(); out != nil && p.audible {
		out.mixer.start(effect)
	}
}

// Muted reports whether the player is muted.
func (p *Player) Muted() bool { return !p.audible }

// SetMuted mutes the player, cutting off what is sounding, or unmutes it.
func (p *Player) SetMuted(muted bool) {
	p.audible = !muted
	if !muted {
		// Opening can take seconds, and in a browser it waits for the first key or click.
		go p.opening.Do(p.open)
	} else if out := p.output.Load(); out != nil {
		out.mixer.silence()
	}
}

func (p *Player) open() {
	hushDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 1, Format: oto.FormatSignedInt16LE,
		BufferSize: latency, ApplicationName: "HUD-Asteroids",
	})
	if err != nil {
		return
	}
	<-ready
	if device.Err() != nil {
		return
	}
	mixer := newMixer()
	stream := device.NewPlayer(mixer)
	stream.SetBufferSize(2 * samplesIn(latency.Seconds()) * bytesPerSample)
	stream.Play()
	p.output.Store(&output{mixer, stream})
}
