package region

import (
	"testing"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

func TestAnEditCostsWhatTheSmallerSideDoes(t *testing.T) {
	const hut = 10
	for _, corner := range []cell{{0, 0}, {200, 200}, {500 - hut - 2, 500 - hut - 2}} {
		var g grid.Map
		var l Labels
		g.Reset(500, 500, layout.Bounded)
		l.Reset(g.NewMover(grid.Four, 1), true)
		set := func(x, y int, open bool) (work int) {
			c, before := cell{corner.X + x, corner.Y + y}, l.Work
			g.SetOpen(c, open)
			l.Edited(c)
			return l.Work - before
		}
		worst := 0
		for i := range hut + 1 {
			worst = max(worst, set(i, 0, false), set(hut+1, i, false), set(hut+1-i, hut+1, false), set(0, hut+1-i, false))
		}
		if len(l.Slots()) != 2 || l.Part(l.Find(1)).Size != 500*500-(hut+2)*(hut+2) {
			t.Fatalf("at %v there are %d parts, and the outdoors is %+v", corner, len(l.Slots()), l.Part(l.Find(1)))
		}
		worst = max(worst, set(0, 5, true), set(hut+1, 5, true))
		if len(l.Slots()) != 1 || worst > 10*hut*hut {
			t.Errorf("at %v there are %d parts, and an edit took %d cells", corner, len(l.Slots()), worst)
		}
	}
}
