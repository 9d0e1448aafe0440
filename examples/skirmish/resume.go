package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/hud-asteroids/engine/scenes/saves"
)

// leftMatch keeps a match that its window closed on. It has a store of its own, so it never replaces a quick save.
type leftMatch struct {
	store *saves.Store
	label string // the level and the seed that the window was opened with
	file  []byte // as this window last stored or resumed it
}

// resume goes on with the match that this tab left, or else the newest with the same level and seed.
func (s *screen) resume(seed uint64) (err error) {
	if s.left.store, err = saves.Open("skirmish-left"); err != nil {
		return err
	}
	s.left.label, s.Suspend = fmt.Sprint(s.level, ", seed ", seed), s.suspend
	all, err := s.left.store.List()
	if own := slices.IndexFunc(all, func(save saves.Save) bool { return save.Own }); own > 0 {
		all = slices.Insert(all, 0, all[own])
	}
	for _, save := range all {
		if s.restore(save.Data, s.left.label) == nil {
			s.left.file = save.Data
			s.say("this is the match that you left")
			return nil
		}
	}
	return err
}

// suspend keeps the match if any of it is unsaved. Otherwise it deletes the one that this window kept or resumed.
func (s *screen) suspend() {
	var file []byte
	var err error
	if s.unsaved() {
		file, err = s.snapshot(s.left.label)
	}
	if err == nil {
		err = s.left.store.Replace(s.left.file, file)
	}
	if err != nil {
		s.say("not kept: " + err.Error())
		fmt.Fprintln(os.Stderr, "skirmish:", s.note) // the window may be gone
		return
	}
	s.left.file = file
}
