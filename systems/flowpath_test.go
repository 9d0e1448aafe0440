package systems_test

import (
	"slices"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestAFlowPathCutsAcrossWrapsTakesLinksAndChangesNothing(t *testing.T) {
	linked := blank(t, 12, 12, search.Bounded)
	must(t, linked.SetLink(search.Link{From: cell(2, 1), To: cell(9, 10), Cost: 1}))
	for name, c := range map[string]struct {
		level *search.Grid
		want  []search.Cell
	}{
		"open":  {blank(t, 12, 12, search.Bounded), []search.Cell{cell(1, 1), cell(2, 2), cell(3, 3), cell(4, 3)}},
		"torus": {blank(t, 12, 12, search.Torus), []search.Cell{cell(1, 1), cell(0, 0), cell(11, 11), cell(10, 11)}},
		"link":  {linked, []search.Cell{cell(1, 1), cell(2, 1), cell(9, 10), cell(10, 10)}},
	} {
		s, follower := newStage(t, systems.Config{Map: c.level}), FollowerData{Goal: To(c.want[3])}
		equal(t, "cells before the flow is in use", len(s.AppendFlowPath(nil, follower, c.want[0])), 0)
		s.follower(mid(1, 1), follower)
		s.run(2)
		hash := s.Hash()
		if got := s.AppendFlowPath(nil, follower, c.want[0]); !slices.Equal(got, c.want) || s.Hash() != hash {
			t.Errorf("%s: %v, want %v and the same hash", name, got, c.want)
		}
	}
}
