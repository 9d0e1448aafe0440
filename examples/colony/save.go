package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/scenes/saves"
	"github.com/hud-asteroids/engine/systems"
)

// leftLabel marks a save that was made because the window closed.
const leftLabel = "left"

// keeping is what a window knows of its saves. It replaces these two, and no others.
type keeping struct {
	saved, left []byte // by Save, and by leaving
	loaded      []byte // until the next Save
	unsaved     bool   // an order has been given since Save or Load
	work        work   // as of then
	sure        bool   // Load has been pressed once
}

// work changes as pawns get on with their orders.
type work struct{ jobs, stone int }

func (s *screen) workNow() work {
	now := work{stone: s.colony.Stone}
	for range systems.All(s.Engine, rules.Job) {
		now.jobs++
	}
	return now
}

func storedSaves() ([]saves.Save, error) {
	store, err := saves.Open("colony")
	if err != nil {
		return nil, err
	}
	return store.List()
}

func replace(old, data []byte) error {
	store, err := saves.Open("colony")
	if err != nil {
		return err
	}
	return store.Replace(old, data)
}

// saveOver stores the game in place of one of this window's saves.
func (s *screen) saveOver(old *[]byte, label string) error {
	snapshot, file := systems.Snapshot{Label: label}, bytes.Buffer{}
	err := s.Engine.Snapshot(&snapshot)
	if err == nil {
		_, err = snapshot.WriteTo(&file)
	}
	if err == nil {
		err = replace(*old, file.Bytes())
	}
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	*old = file.Bytes()
	return nil
}

func (s *screen) save() error {
	if err := s.saveOver(&s.saved, ""); err != nil {
		return err
	}
	left := s.left
	s.keeping, s.note = keeping{saved: s.saved, work: s.workNow()}, "Saved."
	return replace(left, nil)
}

// suspend keeps a colony that would otherwise be lost with its window, beside what Save has stored.
func (s *screen) suspend() {
	if !s.unsaved && s.left == nil && (s.saved == nil || s.work == s.workNow()) {
		return
	}
	if err := s.saveOver(&s.left, leftLabel); err != nil {
		s.note = err.Error()
		fmt.Fprintln(os.Stderr, "colony:", err) // the window may be gone
	}
}

// load opens this window's save, or else the newest. Loading again before giving an order opens the one before it.
func (s *screen) load() error {
	all, err := storedSaves()
	if len(all) == 0 {
		return errors.Join(err, errors.New("nothing is saved yet"))
	}
	if s.sure = s.unsaved && !s.sure; s.sure {
		s.note = "Press Load again to lose your unsaved orders."
		return nil
	}
	find := func(data []byte) int {
		return slices.IndexFunc(all, func(save saves.Save) bool { return bytes.Equal(save.Data, data) })
	}
	first := max(find(s.saved), 0)
	if s.loaded != nil && !s.unsaved {
		first = find(s.loaded) + 1
	}
	for step := range all { // it passes over a save that does not open
		i := (first + step) % len(all)
		if err = s.restore(all[i].Data); err == nil {
			if s.note = "Loaded."; len(all) > 1 {
				s.note = fmt.Sprintf("Save %d of %d. Load again for the next.", i+1, len(all))
			}
			return nil
		}
	}
	return err
}

func (s *screen) restore(file []byte) error {
	snapshot, err := systems.ReadSnapshot(bytes.NewReader(file))
	if err == nil {
		err = s.Engine.Restore(snapshot)
	}
	if err != nil {
		return err
	}
	if s.keeping = (keeping{loaded: file, work: s.workNow()}); snapshot.Label == leftLabel {
		s.left = file
	} else {
		s.saved = file
	}
	return nil
}
