package contact_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/contact"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

const (
	rocks = FirstLayer << iota
	balls
)

// table is contacts on a scene, with what they reported in the latest tick.
type table struct {
	*Scene
	*contact.Contacts
	collisions  []Collision
	separations []Separation
}

func newTable(t *testing.T, topology search.Topology, picture string) *table {
	t.Helper()
	s := New(t, topology, picture)
	return &table{Scene: s, Contacts: contact.New(s.World, &s.Clock, s.Map, parallel.New(1).Main(), Capacity, Capacity)}
}

func (s *table) tick() {
	s.Tick(s.Drift, func() {
		touches, ended := s.Collide()
		s.collisions, s.separations = nil, append([]Separation(nil), ended...)
		for _, touch := range touches {
			s.collisions = append(s.collisions, touch.Collision)
		}
		s.PushOut()
	})
}

// about allows for rounding, of up to a thousandth of a cell.
func about(t *testing.T, what string, got, want Vec) {
	t.Helper()
	if got.Sub(want).Length() > One/1000 {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
