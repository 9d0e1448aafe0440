package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/scenes/saves"
	"github.com/hud-asteroids/engine/systems"
)

// mostSaves is how many matches are kept before Save asks to replace the oldest.
const mostSaves = 10

// saved is the match as this window last saved or loaded it. It is zero for a match that has not been.
type saved struct {
	file   []byte
	hash   uint64
	loaded bool
}

// storedSaves returns the saves that can be read, the newest first, and the place of this match's among them or -1.
func (s *screen) storedSaves() (all []saves.Save, mine int, err error) {
	if s.store == nil {
		if s.store, err = saves.Open("skirmish"); err != nil {
			return nil, -1, err
		}
	}
	all, err = s.store.List()
	mine = slices.IndexFunc(all, func(save saves.Save) bool { return s.saved.file != nil && bytes.Equal(save.Data, s.saved.file) })
	return all, mine, err
}

func (s *screen) underWay() bool { return s.Engine.Ticks() > 0 && matchOf(s.Engine).winner == nobody }

// save replaces this match's earlier save, and no other without asking.
func (s *screen) save() error {
	if !s.underWay() {
		return errors.New("there is no match under way to save")
	}
	all, mine, err := s.storedSaves()
	switch {
	case s.store == nil:
		return err
	case mine < 0 && len(all) >= mostSaves:
		text := fmt.Sprintf("There are %d saved matches already.", len(all))
		s.ask("Replace the oldest?", text, "Replace", func() error { return s.saveOver(all[len(all)-1].Data) })
		return nil
	}
	return s.saveOver(s.saved.file)
}

func (s *screen) snapshot(label string) ([]byte, error) {
	snapshot, file := systems.Snapshot{Label: label}, bytes.Buffer{}
	if err := s.Engine.Snapshot(&snapshot); err != nil {
		return nil, err
	}
	_, err := snapshot.WriteTo(&file)
	return file.Bytes(), err
}

func (s *screen) saveOver(old []byte) error {
	file, err := s.snapshot(s.level)
	if err != nil {
		return err
	}
	if err := s.store.Replace(old, file); err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	s.saved = saved{file: file, hash: s.Engine.Hash()}
	s.say("saved")
	return nil
}

// unsaved reports whether leaving the match now would lose any of it.
func (s *screen) unsaved() bool {
	_, mine, _ := s.storedSaves() // another window may have replaced the save
	return s.underWay() && (mine < 0 || s.saved.hash != s.Engine.Hash())
}

// giveUp leaves the match for another, and asks first if that would lose any of it.
func (s *screen) giveUp(title string, leave func() error) error {
	if !s.unsaved() {
		return leave()
	}
	s.ask(title+"?", "What you have not saved will be lost.", title, leave)
	return nil
}

// load opens this window's save, or else the newest. Loading again before playing on opens the one before it.
// It passes over saves that it cannot open, such as those of other levels, and leaves the match paused.
func (s *screen) load() error {
	all, first, err := s.storedSaves()
	if first < 0 {
		first = max(0, slices.IndexFunc(all, func(save saves.Save) bool { return save.Own }))
	} else if s.saved.loaded && s.saved.hash == s.Engine.Hash() {
		first++
	}
	for step := range all {
		i := (first + step) % len(all)
		if failure := s.restore(all[i].Data, s.level); failure != nil {
			err = cmp.Or(err, failure)
			continue
		}
		s.saved = saved{file: all[i].Data, hash: s.Engine.Hash(), loaded: true}
		s.selected, s.sent, s.Paused = nil, nil, true
		if s.say("loaded"); len(all) > 1 {
			s.say(fmt.Sprintf("save %d of %d: load again for the next", i+1, len(all)))
		}
		return nil
	}
	return cmp.Or(err, errors.New("nothing is saved yet"))
}

func (s *screen) restore(file []byte, label string) error {
	snapshot, err := systems.ReadSnapshot(bytes.NewReader(file))
	if err != nil {
		return err
	}
	if snapshot.Label != label {
		return errors.New("the saved match is on the level " + snapshot.Label)
	}
	return s.Engine.Restore(snapshot)
}
