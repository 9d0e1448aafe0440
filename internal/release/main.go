// Command release builds the game's release archives, and prints their paths.
// Run it from the root of the checkout:
//
//	go run ./internal/release [-version v1.2.3] [-out dist] [GOOS/GOARCH ...]
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const program = "./cmd/game"

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	version := flag.String("version", "", "the version to stamp (default: what git describe says)")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()

	if *version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			log.Fatalf("%v: give -version", err)
		}
		*version = described
	}
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	for _, target := range targets {
		archive, err := release(target, *version, *out)
		if err != nil {
			log.Fatalf("%s: %v", target, err)
		}
		fmt.Println(archive)
	}
}

func release(target, version, out string) (archive string, err error) {
	goos, goarch, ok := strings.Cut(target, "/")
	if !ok {
		return "", errors.New("want a target as GOOS/GOARCH, such as linux/amd64")
	}
	stage, err := os.MkdirTemp("", "release")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()

	name := strings.Join([]string{"hud-asteroids", version, goos, goarch}, "-")
	folder := filepath.Join(stage, name)
	env := []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}
	_, err = output(env, "go", "build", "-trimpath", "-ldflags", "-X main.version="+version, "-o", folder+"/", program)
	if err != nil {
		return "", err
	}
	if err := errors.Join(writeLicences(folder, env), os.MkdirAll(out, 0o755)); err != nil {
		return "", err
	}

	extension, pack := ".tar.gz", packTar
	if goos == "windows" {
		extension, pack = ".zip", packZip
	}
	archive = filepath.Join(out, name+extension)
	file, err := os.Create(archive)
	if err != nil {
		return "", err
	}
	return archive, errors.Join(pack(file, os.DirFS(stage)), file.Close())
}

// writeLicences gathers the licence of every module in the program, as those licences ask.
func writeLicences(folder string, env []string) error {
	listing, err := output(env, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{else}}Go {{.Root}}{{end}}", program)
	if err != nil {
		return err
	}
	var all []byte
	done := map[string]bool{}
	for line := range strings.Lines(listing) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if done[module] {
			continue
		}
		done[module] = true
		for _, pattern := range []string{"LICEN[CS]E*", "COPYING*", "NOTICE*"} {
			names, _ := fs.Glob(os.DirFS(dir), pattern) // only a bad pattern fails
			for _, name := range names {
				text, err := os.ReadFile(filepath.Join(dir, name))
				if err != nil {
					return err
				}
				all = fmt.Appendf(all, "==== %s: %s ====\n\n%s\n", module, name, text)
			}
		}
	}
	return os.WriteFile(filepath.Join(folder, "LICENSES.txt"), all, 0o644)
}

func packTar(file *os.File, content fs.FS) error {
	compressed := gzip.NewWriter(file)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(content), archive.Close(), compressed.Close())
}

func packZip(file *os.File, content fs.FS) error {
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(content), archive.Close())
}

// output runs a command with some more environment, and returns what it prints.
func output(env []string, name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.TrimSpace(string(printed)), nil
}
