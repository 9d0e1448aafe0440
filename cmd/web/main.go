// Command web builds a game, or a site of several, for the browser, and serves it on loopback.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(2)
	}
}

func command() *cobra.Command {
	var (
		port uint16
		out  string
	)
	cmd := &cobra.Command{
		Use:   "web [PACKAGE...]",
		Short: "Build the game, or another main package, for the browser and serve it on loopback",
		Long: "Build the game, or another main package, for the browser and serve it on loopback.\n" +
			"Several packages, or a pattern, give a site with each that has a window, and a page that links them.",
		Example: "  go run ./cmd/web\n" +
			"  go run ./cmd/web ./examples/mines --port 9000\n" +
			"  go run ./cmd/web --out dist/web ./cmd/game ./examples/...",
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = []string{demo}
			}
			if out != "" {
				return buildSite(cmd, args, out)
			}
			return buildAndServe(cmd, args, port)
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cmd.Flags().Uint16Var(&port, "port", 8080, "serve on this `PORT` of 127.0.0.1; 0 picks a free one")
	cmd.Flags().StringVar(&out, "out", "", "write the site to this `FOLDER`, for any static host, and do not serve it")
	return cmd
}

// goForBrowser returns a go command that sees the packages as a browser's build does.
func goForBrowser(cmd *cobra.Command, args ...string) *exec.Cmd {
	run := exec.CommandContext(cmd.Context(), "go", args...)
	run.Env, run.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), cmd.ErrOrStderr()
	return run
}

// coldPackages read flags, files and fonts, or compile shaders. They are built without inlining, for a smaller download.
var coldPackages = []string{
	"github.com/spf13/...", "github.com/fxamacker/...", "github.com/go-text/typesetting/font/...", "github.com/srwiley/...",
	"github.com/hud-asteroids/engine/level", "golang.org/x/text/...", "golang.org/x/image/tiff/...", ebitengine + "/internal/shader...",
	"go/...", "text/...", "encoding/xml", "encoding/json", "encoding/gob", "math/big", "regexp/...",
}

// build writes one game's folder: the program, Go's loader for it, and the page.
func build(cmd *cobra.Command, p program, site string) error {
	cmd.PrintErrf("building %s\n", p.ImportPath)
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(site, "game.wasm")}
	for _, pattern := range coldPackages {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	compile := goForBrowser(cmd, append(args, p.ImportPath)...)
	if err := compile.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	// The loader must come from the very toolchain that compiled the program.
	goroot, err := exec.CommandContext(cmd.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		compress(filepath.Join(site, "game.wasm")),
		os.WriteFile(filepath.Join(site, "wasm_exec.js"), loader, 0o644),
		writePage(site, "index.html", p))
}

// compress writes the copy of the program that the page loads and unpacks itself, so that any static host sends it
// small. Its name does not end in .gz, which some hosts would have the browser unpack first.
func compress(path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(program)
	return errors.Join(err, packer.Close(), os.WriteFile(path+".gzip", packed.Bytes(), 0o644))
}

func buildAndServe(cmd *cobra.Command, packages []string, port uint16) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("--port: %w", err)
	}
	defer func() { _ = listener.Close() }()
	site, err := os.MkdirTemp("", "web")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(site) }()
	if err := buildSite(cmd, packages, site); err != nil {
		return err
	}
	return serve(cmd.Context(), listener, site, cmd.OutOrStdout())
}

// serve prints the site's address, and serves it until ctx ends.
func serve(ctx context.Context, listener net.Listener, site string, stdout io.Writer) error {
	files := http.FileServer(http.Dir(site))
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache") // a reload must show the latest build
			files.ServeHTTP(w, r)
		}),
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(stdout, "http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
