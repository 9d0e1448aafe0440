package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestServesTheBuiltSiteOnLoopback(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stdout, stdoutWriter := io.Pipe()
	cmd := command()
	cmd.SetArgs([]string{"--port", "0", "./testdata/empty"})
	cmd.SetOut(stdoutWriter)
	cmd.SetErr(t.Output())
	done := make(chan error, 1)
	go func() {
		err := cmd.ExecuteContext(ctx)
		_ = stdoutWriter.CloseWithError(err)
		done <- err
	}()

	url, err := bufio.NewReader(stdout).ReadString('\n')
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("got the address %q, and %v", url, err)
	}
	for file, want := range map[string]string{"": "game.wasm.gzip", "game.wasm.gzip": "\x1f\x8b", "wasm_exec.js": "globalThis.Go", "game.wasm": "\x00asm"} {
		response, err := http.Get(strings.TrimSpace(url) + file)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if !strings.Contains(string(body), want) {
			t.Errorf("/%s lacks %q", file, want)
		}
		if kind := response.Header.Get("Content-Type"); file == "game.wasm" && kind != "application/wasm" {
			t.Errorf("browsers refuse to stream wasm served as %s", kind)
		}
	}
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
