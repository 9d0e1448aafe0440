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
		return create(follow(path), data)
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // a device or a pipe must stay what it is
	}
	return atomic.WriteFile(follow(path), bytes.NewReader(data))
}

// Check finds out early whether [Write] can put a regular file at a path. It leaves what is there.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(errors.Unwrap(err), err)
	}
	draft, err := draftBeside(follow(path))
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// follow returns the file that a path leads to, even one that does not exist yet, which EvalSymlinks refuses.
// Stat must come first, to rule out a loop of links.
func follow(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
		target = folder + target // not cleaned, as ".." after a link is not what it seems
	}
	return follow(target)
}

func draftBeside(path string) (*os.File, error) {
	folder, _ := filepath.Split(path)
	draft, err := os.OpenFile(folder+"."+rand.Text(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	return draft, cmp.Or(errors.Unwrap(err), err) // the draft's name would only puzzle
}

// create makes a new file, which atomic.WriteFile would leave private.
func create(path string, data []byte) error {
	draft, err := draftBeside(path)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // it is gone already, unless something failed
	_, err = draft.Write(data)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(draft.Name(), path)
}
