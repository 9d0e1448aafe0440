package savefile

import (
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestZonesAndDoorsMustBeInOrderAndOnTheMap(t *testing.T) {
	for _, m := range []Map{
		{Zones: []ZoneRun{{First: 3, Cells: 1 << 30}}}, {Zones: []ZoneRun{{First: -1, Cells: 1}}}, {Zones: []ZoneRun{{0, 2, 1}, {1, 1, 2}}},
		{Doors: []Door{{Cell: search.Cell{X: 2}}}}, {Doors: []Door{{}, {}}},
	} {
		if m.Width, m.Height = 2, 2; m.checkAccess() == nil {
			t.Errorf("%+v and %+v are accepted", m.Zones, m.Doors)
		}
	}
}
