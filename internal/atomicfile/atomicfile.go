// Package atomicfile writes a file in one step, so that it holds the old contents or the new and never a part.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces the file at a path, or the one that a symbolic link there leads to. The file
// keeps its mode, and a new one gets what the umask allows.
func Write(path string, data []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return create(path, data)
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // a device or a pipe must stay what it is
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}

// create makes a new file, which atomic.WriteFile would leave private.
func create(path string, data []byte) error {
	folder, _ := filepath.Split(path) // not cleaned, as ".." after a link is not what it seems
	if target, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(target) {
			target = folder + target
		}
		return create(target, data)
	}
	draft, err := os.OpenFile(folder+"."+rand.Text(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // the draft's name would only puzzle
	}
	defer func() { _ = os.Remove(draft.Name()) }() // it is gone already, unless something failed
	_, err = draft.Write(data)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft.Name(), path)
}
