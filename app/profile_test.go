//go:build unix

package app_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func wantCompleteProfiles(t *testing.T) {
	t.Helper()
	for file, sampleType := range map[string]string{"cpu.prof": "nanoseconds", "mem.prof": "alloc_space"} {
		packed, _ := os.ReadFile(file)
		var profile []byte
		unpacker, err := gzip.NewReader(bytes.NewReader(packed))
		if err == nil {
			profile, err = io.ReadAll(unpacker) // this checks the length and checksum at the end
		}
		if err != nil || !bytes.Contains(profile, []byte(sampleType)) {
			t.Errorf("%s is not a whole profile: %v", file, err)
		}
	}
	// The table of function names is the last thing that a trace gets.
	if trace, _ := os.ReadFile("run.trace"); !bytes.HasPrefix(trace, []byte("go 1.")) || !bytes.Contains(trace, []byte("app.Run")) {
		t.Error("run.trace is not a whole trace")
	}
}

const profileFlags = " --cpuprofile cpu.prof --memprofile mem.prof --trace run.trace"

func TestProfilesAreWrittenWhateverTheAnswer(t *testing.T) {
	inFolder(t, pathMaps)
	if got := run(t, "path wall.txt --from 0,0 --to 4,0"+profileFlags); got.code != 1 || got.stderr != "" {
		t.Errorf("got %+v", got)
	}
	wantCompleteProfiles(t)
}

func TestCtrlCLeavesCompleteProfiles(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// Every row floods half a million cells in vain, so the run takes minutes.
	inFolder(t, map[string]string{
		"big.txt":  strings.Repeat(strings.Repeat(".", 512)+"#"+strings.Repeat(".", 511)+"\n", 1024),
		"big.scen": "version 1\n" + strings.Repeat("0 big.txt 1024 1024 0 0 1023 0 0\n", 20_000),
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	program := exec.CommandContext(ctx, self, strings.Fields("scen big.scen --algo dijkstra --pprof 0"+profileFlags)...)
	program.Env = append(os.Environ(), asProgram+"=1")
	pipe, _ := program.StderrPipe()
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)

	line, _ := stderr.ReadString('\n')
	url := strings.TrimSpace(strings.TrimPrefix(line, "profiles at "))
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("a bare port is not on loopback: %q", line)
	}
	response, err := http.Get(url + "heap")
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("live profile: %v, %v", response, err)
	}
	_ = response.Body.Close()
	wantRefusal(t, "scen big.scen --pprof "+response.Request.URL.Port(), "--pprof: listen tcp 127.0.0.1:")

	for range 2 { // as timeout does
		_ = program.Process.Signal(os.Interrupt)
	}
	rest, _ := io.ReadAll(stderr)
	_ = program.Wait()
	if code := program.ProcessState.ExitCode(); code != 130 || string(rest) != "game: interrupted\n" {
		t.Errorf("exit code %d after %q", code, rest)
	}
	wantCompleteProfiles(t)
}
