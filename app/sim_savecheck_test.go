package app

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/swarm"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASwarmTooLargeToSaveIsRefusedBeforeItRuns(t *testing.T) {
	var out bytes.Buffer
	// The run would never end.
	args := append(strings.Fields("sim --scene swarm --agents 1100000 --ticks 2000000000 --save"), filepath.Join(t.TempDir(), "s"))
	const want = "game: --save cannot hold 1100000 agents: a snapshot of this map has room for 1015208\n"
	if code := Run(t.Context(), args, &out, &out, Options{}); code != exitBadInput || out.String() != want {
		t.Errorf("exit code %d after %q", code, &out)
	}
}

func TestAnAgentTakesNoMoreOfASnapshotThanIsAllowedFor(t *testing.T) {
	lastingSize := func(agents int) int {
		wide, err := search.NewGrid(search.MaxSide, 8, search.Torus) // for large coordinates
		must(t, err)
		crowd, err := swarm.New(swarm.Config{Map: wide, Agents: agents})
		must(t, err)
		for range 300 {
			crowd.Engine().Tick()
		}
		var s systems.Snapshot
		var file bytes.Buffer
		must(t, crowd.Engine().Snapshot(&s))
		_, err = s.WriteTo(&file)
		must(t, err)
		unpacker, err := zstd.NewReader(nil)
		must(t, err)
		defer unpacker.Close()
		body, err := unpacker.DecodeAll(file.Bytes()[20:file.Len()-8], nil)
		must(t, err)
		var optional struct{ Cache []byte }
		must(t, cbor.Unmarshal(body, &optional))
		return len(body) - len(optional.Cache)
	}
	const agents = 20_000
	if each := (lastingSize(2*agents) - lastingSize(agents)) / agents; each > bytesPerAgent {
		t.Errorf("%d bytes an agent, want at most %d", each, bytesPerAgent)
	}
}

func TestADestinationThatCannotBeWrittenIsRefusedBeforeTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o700))
	must(t, os.WriteFile("file", nil, 0o600))
	refused := map[string]bool{"absent/s": true, "folder": true, "file/s": true, "file": false, "folder/s": false, "new": false}
	for link, target := range map[string]string{"astray": "absent/s", "loop": "loop", "folder/ahead": "../folder/later"} {
		if os.Symlink(target, link) == nil {
			refused[link] = link != "folder/ahead"
		}
	}
	for path, want := range refused {
		ticks := 0
		count := systems.System{Name: "count", Run: func(*systems.Engine) { ticks++ }}
		opts := Options{Setup: func(e *systems.Engine) error { return e.Add(count) }}
		var out bytes.Buffer
		code := Run(t.Context(), []string{"sim", "--ticks", "3", "--save", path}, &out, &out, opts)
		if said := strings.Contains(out.String(), "--save cannot write "+path+": "); said != want || (ticks == 0) != want || (code != 0) != want {
			t.Errorf("%s: exit code %d after %d ticks and %q", path, code, ticks, &out)
		}
	}
	if left, _ := filepath.Glob("new*"); len(left) != 1 {
		t.Errorf("saving to new left %q", left)
	}
}
