package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestRegionsAreLabelledAgainOnceAWallHasSplitOne(t *testing.T) {
	s := stageOn(t, drawn(t, ".......#./.......#."))
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(8, 0))})
	s.Tick()
	s.SetWall(3, 0, true)
	s.SetWall(3, 1, true)
	for range 5 {
		walker := s.navigator(mid(0, 1), NavigatorData{Goal: To(cell(5, 0))})
		s.Tick()
		equal(t, "status", s.route(walker).Status, search.Unreachable)
	}
	equal(t, "floods, one for each sealed goal", s.Stats().Searches, 2)
}

func TestRegionsThatMissedChangesAreNotTrusted(t *testing.T) {
	s := stageOn(t, drawn(t, "..#.."))
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0))})
	s.Tick()
	must(t, s.Enable(systems.PathingSystem, false))
	s.SetWall(2, 0, false)
	s.run(4)
	must(t, s.Enable(systems.PathingSystem, true))
	s.Tick()
	equal(t, "status", s.route(walker).Status, search.Found)
}
