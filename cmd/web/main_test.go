package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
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
	for file, want := range map[string]string{"": "game.wasm.gzip", "index.html": "<title>Empty</title>", "game.wasm.gzip": "\x1f\x8b", "wasm_exec.js": "globalThis.Go", "game.wasm": "\x00asm"} {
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

func TestASiteHasTheDemoAndEveryExampleWithAWindow(t *testing.T) {
	cmd := command()
	cmd.SetContext(t.Context())
	all, err := listPrograms(cmd, []string{"../game", "../../examples/..."})
	if err == nil {
		all, err = withWindows(all)
	}
	site := t.TempDir()
	if err = errors.Join(err, writePage(site, "list.html", all)); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(site, "index.html"))
	if !bytes.Contains(page, []byte(`href="./game/"><strong>HUD-Asteroids<`)) {
		t.Errorf("the demo is not on\n%s", page)
	}
	mains, _ := filepath.Glob("../../examples/*/main.go")
	for _, path := range mains {
		source, _ := os.ReadFile(path)
		opens := bytes.Contains(source, []byte("app.Main(")) || bytes.Contains(source, []byte("ebiten.RunGame("))
		if linked := bytes.Contains(page, []byte(`href="./`+filepath.Base(filepath.Dir(path))+`/"`)); linked != opens {
			t.Errorf("%s opens a window: %v, and is linked: %v", path, opens, linked)
		}
	}
	if _, err := withWindows(append(all, all[0])); err == nil || len(mains) == 0 {
		t.Errorf("two programs may share a folder, or none of %v is an example", mains)
	}
}
