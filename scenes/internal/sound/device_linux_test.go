package sound

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebitengine/purego"
)

// A process can open the device only once, so each case runs this test binary again with its own ALSA set-up.
const caseVariable = "SOUND_TEST_CASE"

func inOwnProcess(t *testing.T, alsaConfig string) (isChild bool) {
	t.Helper()
	if os.Getenv(caseVariable) != "" {
		return true
	}
	dir := t.TempDir()
	config := filepath.Join(dir, "alsa.conf")
	if err := os.WriteFile(config, []byte(alsaConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(os.Args[0], fmt.Sprintf("-test.run=^%s$", t.Name()), "-test.timeout=1m")
	cmd.Env = append(os.Environ(), caseVariable+"=1", "ALSA_CONFIG_PATH="+config, "PULSE_SERVER=unix:"+filepath.Join(dir, "none"))
	if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("ALSA lib")) {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

func openedPlayer() *Player {
	var p Player
	p.SetMuted(false)
	p.opening.Do(p.open)
	return &p
}

func TestWithNoDeviceThePlayerIsSilent(t *testing.T) {
	if !inOwnProcess(t, "") {
		return
	}
	p := openedPlayer()
	p.Play(Fire)
	p.SetMuted(true)
	if p.output.Load() != nil {
		t.Error("a device was opened")
	}
}

func TestADeviceTakesTheSound(t *testing.T) {
	if _, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY); err != nil {
		t.Skip("needs ALSA's library (libasound2)")
	}
	if !inOwnProcess(t, "pcm.!default { type null }") {
		return
	}
	p := openedPlayer()
	out := p.output.Load()
	if out == nil {
		t.Fatal("the null device was not opened")
	}
	sounding := func() bool {
		out.mixer.mu.Lock()
		defer out.mixer.mu.Unlock()
		return len(out.mixer.voices) > 0
	}
	out.stream.PauseAndStopReading()
	p.SetMuted(true)
	if p.Play(Fire); sounding() {
		t.Fatal("an effect started while muted")
	}
	p.SetMuted(false)
	if p.Play(Fire); !sounding() {
		t.Fatal("the effect did not start")
	}
	for out.stream.Play(); sounding(); {
		time.Sleep(time.Millisecond) // until the device has taken all of it, or the test times out
	}
}
