package saves_test

import (
	"reflect"
	"testing"

	"github.com/hud-asteroids/engine/scenes/saves"
)

func TestNoTwoNamesShareASave(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	stores := map[string]*saves.Store{}
	for _, name := range []string{"slot", "slot-1", "slot-", "slot-1-1", "slot%2D1", "../slot"} {
		store, err := saves.Open(name)
		for _, which := range []string{" older", " newer"} {
			if err == nil {
				err = store.Replace(nil, []byte(name+which))
			}
		}
		if stores[name] = store; err != nil {
			t.Fatal(err)
		}
	}
	for name, store := range stores {
		want := []saves.Save{{Data: []byte(name + " newer"), Own: true}, {Data: []byte(name + " older")}}
		if got, err := store.List(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s lists %v, want %v: %v", name, got, want, err)
		}
	}
}

func TestTheDemosNameAndNoNameAreRefused(t *testing.T) {
	for _, name := range []string{"", "game", "Game"} {
		if _, err := saves.Open(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
