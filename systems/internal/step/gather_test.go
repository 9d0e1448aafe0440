package step_test

import (
	"testing"

	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func TestGatherSpreadsOverTheGroundAlone(t *testing.T) {
	s, m := onFoot(t, "a9b.#c", 1, At(0, 0))
	Must(t, s.Map.Level().SetLink(search.Link{From: s.Cell('b'), To: s.Cell('c')}))
	s.Map.Level().SetExits(1, 0, 0)
	for most, want := range map[int][]search.Cell{2: {At(1, 0), At(2, 0)}, 9: {At(1, 0), At(2, 0), At(3, 0)}} {
		var got []search.Cell
		m.Gather(new(search.Workspace), nil, []search.Cell{s.Cell('a')}, func(c search.Cell) bool {
			got = append(got, c)
			return len(got) == most
		})
		Equal(t, "the cells round a covered source", got, want)
	}
}
