//go:build e2e

package e2e

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

var inLab = []string{"play", "--scene", "lab"}

func TestTheGameRunsOnWithOrWithoutASoundDevice(t *testing.T) {
	for name, alsa := range map[string]string{"none": "", "null": "pcm.!default { type null }"} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			d.write("alsa.conf", alsa)
			g := d.launch(inLab...)
			g.choose("Flood") // a button blips
			if r := g.report(); r.Muted || r.Message != "" {
				t.Errorf("muted %v with message %q, want neither", r.Muted, r.Message)
			}
			if code := g.interrupt(); code != 130 {
				t.Errorf("exit code %d after Ctrl-C, want 130", code)
			}
		})
	}
}

func TestMuteAndFullscreenAreRemembered(t *testing.T) {
	d := newDesktop(t)
	g := d.launch(append(inLab, "--mute")...)
	if !g.report().Muted {
		t.Error("--mute did not mute")
	}
	g.interrupt()

	g = d.launch(inLab...)
	if g.report().Muted {
		t.Error("--mute was remembered")
	}
	g.press("m", "alt+Return")
	g.waitFor("mute and fullscreen", func(r report) bool { return r.Muted && r.Fullscreen })
	g.interrupt()

	g = d.launch(inLab...)
	if r := g.report(); !r.Muted || !r.Fullscreen {
		t.Errorf("muted %v and fullscreen %v after a restart, want both", r.Muted, r.Fullscreen)
	}
	g.press("F11")
	g.waitFor("a window", func(r report) bool { return !r.Fullscreen })
}

func TestADamagedSaveFileIsReportedAndKept(t *testing.T) {
	const damaged = `{"version": 1, "scores": [{"poi`
	d := newDesktop(t)
	d.write(saveFile, damaged)
	g := d.launch(inLab...)
	if message := g.report().Message; !strings.Contains(message, "save.json: damaged") {
		t.Errorf("message %q does not report the file", message)
	}
	g.press("m")
	g.waitFor("mute", func(r report) bool { return r.Muted })
	if got := d.read(saveFile); got != damaged {
		t.Errorf("the file now holds %q", got)
	}
}

func TestTheHUDScalesWithTheWindow(t *testing.T) {
	g := launch(t, inLab...)
	g.xdotool("windowsize", g.window, 1920, 1200)
	g.waitFor("the new scale", func(r report) bool { return r.Scale == 1.5 })
	g.choose("Rings")
	waitForLab(g, "rings", func(s labState) bool { return s.Panes[0].Method == "Rings" })
	if size := g.screenshot().whole(); size.W != 1280 || size.H != 800 {
		t.Errorf("the HUD is %v, want 1280 by 800", size)
	}
}

func TestPlayWithoutADisplaySaysSo(t *testing.T) {
	path, err := program()
	check(t, err)
	cmd := exec.Command(path, inLab...)
	cmd.Env = []string{"XDG_CONFIG_HOME=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || !strings.Contains(string(out), "no display") {
		t.Errorf("got %v and %q, want exit code 2 and a word on the display", err, out)
	}
}
