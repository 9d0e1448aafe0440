//go:build !js

package lab

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/hud-asteroids/engine/internal/atomicfile"
)

// createFile writes a new file in the working folder and returns its path. It never replaces one.
func createFile(name string, data []byte) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	// An empty file claims the name, so that a crash cannot leave the top rows, which would pass for a map.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if err = errors.Join(file.Close(), atomicfile.Write(path, data)); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}
