package level

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const maxFileBytes = 128 << 20

var errFileTooLarge = fmt.Errorf("the file is too large: the limit is %d MiB", maxFileBytes>>20)

// disk is the computer's own files. Unlike [os.DirFS] it takes any path, as levels often climb with "..".
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(filepath.FromSlash(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// folder finds and reads the files that a level refers to.
type folder struct{ fs.FS }

// beside returns the name of the file that another refers to.
func beside(from, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if hasDrive := strings.Index(reference, ":/") == 1; hasDrive || path.IsAbs(reference) {
		return path.Clean(reference)
	}
	return path.Join(path.Dir(from), reference)
}

// find checks that a name is that of a plain file, and corrects its case, which Windows and macOS let slip.
func (f folder) find(name string) (string, error) {
	if _, anyPath := f.FS.(disk); !anyPath && !fs.ValidPath(name) {
		return "", fmt.Errorf("it lies outside the folder that was given: %w", fs.ErrNotExist)
	}
	info, err := fs.Stat(f.FS, name)
	if errors.Is(err, fs.ErrNotExist) && len(name) < 1024 {
		name = f.inAnyCase(name)
		info, err = fs.Stat(f.FS, name)
	}
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("not a plain file")
	}
	return name, cause(err)
}

func (f folder) inAnyCase(name string) string {
	parent := path.Dir(name)
	if _, err := fs.Stat(f.FS, name); err == nil || parent == name {
		return name
	}
	parent = f.inAnyCase(parent)
	if info, err := fs.Stat(f.FS, parent); err != nil || !info.IsDir() {
		return name
	}
	entries, _ := fs.ReadDir(f.FS, parent) // opening the result reports any trouble
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), path.Base(name)) {
			return path.Join(parent, entry.Name())
		}
	}
	return name
}

// above returns the folder of a file, and then each folder that holds the last.
func (f folder) above(name string) []string {
	folders := []string{path.Dir(name)}
	for range min(strings.Count(f.whole(name), "/"), maxNesting) {
		if next := path.Join(folders[len(folders)-1], ".."); !slices.Contains(folders, next) {
			folders = append(folders, next)
		}
	}
	if _, onDisk := f.FS.(disk); onDisk && len(folders) > strings.Count(f.whole(name), "/") {
		folders = folders[:len(folders)-1] // the last is the root again
	}
	return folders
}

// whole returns a name from the top of the file system.
func (f folder) whole(name string) string {
	if _, onDisk := f.FS.(disk); onDisk {
		if absolute, err := filepath.Abs(filepath.FromSlash(name)); err == nil {
			return filepath.ToSlash(absolute)
		}
	}
	return name
}

// list returns the files in a folder that have an extension, or all for "". A folder that cannot be read has none.
func (f folder) list(dir, extension string) (names []string) {
	entries, _ := fs.ReadDir(f.FS, dir)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, "._") && (extension == "" || strings.EqualFold(path.Ext(name), extension)) {
			names = append(names, path.Join(dir, name))
		}
	}
	return names
}

func (f folder) read(name string) ([]byte, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = file.Close() }()
	var content bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > maxFileBytes {
			return nil, errFileTooLarge
		}
		content.Grow(int(max(info.Size(), 0)) + bytes.MinRead)
	}
	if _, err := content.ReadFrom(io.LimitReader(file, maxFileBytes+1)); err != nil {
		return nil, cause(err)
	}
	if content.Len() > maxFileBytes {
		return nil, errFileTooLarge
	}
	return content.Bytes(), nil
}

// cause drops the path from an error, as the message names the file already.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// printable keeps a name that came from a file to one short line.
func printable(name string) string {
	if len(name) > 300 || strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name[:min(len(name), 300)])
	}
	return name
}
