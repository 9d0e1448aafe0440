//go:build !js

package lab

import (
	"io/fs"

	"github.com/hud-asteroids/engine/scenes/view"
)

// picker is a browser's file dialog. Ebitengine has none for a desktop, where files are dropped on the window.
type picker struct{}

func (*picker) show() bool             { return false }
func (*picker) cover(_, _ view.Rect)   {}
func (*picker) picked() (fs.FS, error) { return nil, nil }
