package systems

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unsafe"

	"github.com/hud-asteroids/engine/internal/atomicfile"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// WriteTo writes the snapshot as a file, which every later release will open. It first reads
// what it has encoded, and writes nothing if that fails.
func (s *Snapshot) WriteTo(w io.Writer) (int64, error) {
	file, err := s.encode()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(file).WriteTo(w)
}

// WriteFile is WriteTo for a path. That ends up with the whole of the new file, or as it was.
// If it is a symbolic link, the file that it leads to is replaced.
func (s *Snapshot) WriteFile(path string) error {
	file, err := s.encode()
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, file); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

// ReadSnapshot reads one snapshot, and nothing after it. A file that is cut short, damaged, from a
// newer version or over 256 MiB unpacked is an error.
func ReadSnapshot(r io.Reader) (*Snapshot, error) {
	file, err := savefile.Read(r)
	if err != nil {
		return nil, err
	}
	level, err := file.Map.Grid(nil)
	if err != nil {
		return nil, fmt.Errorf("the snapshot is not valid: %w", err)
	}
	return &Snapshot{Label: file.Label, level: level, file: file}, nil
}

// ReadSnapshotFile is ReadSnapshot for a path.
func ReadSnapshotFile(path string) (*Snapshot, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	s, err := ReadSnapshot(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (s *Snapshot) encode() ([]byte, error) {
	if s.file != nil {
		file := *s.file
		file.Label = s.Label
		return file.Encode()
	}
	if s.parts == nil {
		return nil, errEmptySnapshot
	}
	file := savefile.Document{
		Label: s.Label, Tick: s.Ticks(), Map: savefile.MapOf(s.level), GoalSets: s.goalSets.All,
		Classes: s.parts.occupancy.SaveClasses(), Blasts: s.parts.blasts.Save(),
		Tables: s.tables, Free: s.free, Schedule: s.schedule, Progress: s.parts.progress(), CacheVersion: cacheVersion(s.settings),
	}
	file.Random, _ = s.parts.source.MarshalBinary() // it never fails
	decoder := savefile.NewDecoder()
	for i := range s.values {
		v := &s.values[i]
		if v.list.Len() == 0 {
			continue
		}
		list, err := v.list.Plan().Marshal(v.list.Slice())
		if err == nil {
			err = decoder.UnmarshalList(v.list.Plan(), list, new(state.List), v.list.Len())
		}
		if err != nil {
			return nil, fmt.Errorf("systems: cannot save the %s %q: %w", v.kind, v.name, err)
		}
		file.Values = append(file.Values, savefile.Values{Name: v.name, Kind: v.kind, List: list, Turns: v.turns})
	}
	file.Cache, _ = partsPlan().Marshal(unsafe.Pointer(s.parts)) // a file can do without
	return file.Encode()
}

// restoreFile decodes the game before it changes anything, and undoes it if the game's own checks fail.
func (e *Engine) restoreFile(file *savefile.Document) error {
	decoder := savefile.NewDecoder()
	s, err := e.decodeGame(file, decoder)
	if err != nil {
		return err
	}
	classes, err := occupancy.LoadClasses(file.Classes)
	if err != nil {
		return fmt.Errorf("systems: the snapshot's classes: %w", err)
	}
	var before Snapshot
	if err := e.Snapshot(&before); err != nil {
		return err
	}
	e.restoreGame(s)
	if !e.adoptCache(file, s.level, classes, decoder) {
		e.loadProgress(file, s.level, classes)
	}
	_ = e.source.UnmarshalBinary(file.Random) // the reader has checked it
	if err := e.afterRestore(); err != nil {
		return errors.Join(err, e.Restore(&before))
	}
	return nil
}

// decodeGame returns a file's self-describing part, in the types that the engine has registered.
func (e *Engine) decodeGame(file *savefile.Document, decoder *state.Decoder) (*Snapshot, error) {
	s := &Snapshot{tables: file.Tables, free: file.Free, schedule: file.Schedule, goalSets: occupancy.GoalSets{All: file.GoalSets}}
	rows := map[string]int{}
	for _, t := range file.Tables {
		for _, name := range t.Components {
			if r := e.registry.named(name); (r == nil || r.kind != componentKind) && !slices.Contains(e.dropped, name) {
				return nil, errUnregistered(componentKind, name)
			}
			rows[name] += len(t.Entities)
		}
	}
	for _, saved := range file.Values {
		if slices.Contains(e.dropped, saved.Name) {
			continue
		}
		r := e.registry.named(saved.Name)
		if r == nil || r.kind != saved.Kind {
			return nil, errUnregistered(saved.Kind, saved.Name)
		}
		count := map[string]int{componentKind: rows[r.name], resourceKind: 1, eventKind: len(saved.Turns)}[r.kind]
		v := values{name: r.name, kind: r.kind, turns: saved.Turns}
		err := decoder.UnmarshalList(r.list, saved.List, &v.list, count)
		if err == nil && (!slices.IsSorted(v.turns) || len(v.turns) > 0 && slices.Max(v.turns) > file.Schedule.Turn ||
			slices.ContainsFunc(s.values, func(old values) bool { return old.name == v.name })) {
			err = errors.New("it is out of order")
		}
		if err != nil {
			return nil, fmt.Errorf("systems: the snapshot's %s %q: %w", r.kind, r.name, err)
		}
		s.values = append(s.values, v)
		delete(rows, r.name)
	}
	for _, r := range e.registry {
		if rows[r.name] > 0 {
			return nil, fmt.Errorf("systems: the snapshot has no values for its component %q", r.name)
		}
	}
	s.dropComponents(e.dropped)
	var err error
	s.level, err = file.Map.Grid(e.config.Map)
	return s, err
}
