package step_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// onFoot returns a scene with buildings on some cells, and the model of a mover that keeps off its lakes.
func onFoot(t *testing.T, picture string, size int, buildings ...search.Cell) (*Scene, step.Model) {
	t.Helper()
	s := New(t, search.Bounded, picture)
	s.ForbidLakes()
	for _, c := range buildings {
		s.Build(c)
	}
	return s, s.View(OnFoot).Model(search.Four, size)
}

func TestTroubleSaysWhatIsUnderTheSquare(t *testing.T) {
	for size, want := range map[int][]step.Trouble{
		1: {0, 0, step.Covered, step.Forbidden, 0, step.Forbidden | step.Covered, 0, step.Buried},
		2: {0, step.Covered, step.Forbidden | step.Covered, step.Forbidden, step.Forbidden | step.Covered, step.Forbidden | step.Covered, step.Cramped, step.Buried},
	} {
		_, m := onFoot(t, "...2.2.# ........", size, At(2, 0), At(5, 0))
		var got []step.Trouble
		for x := range want {
			got = append(got, m.Trouble(At(x, 0)))
		}
		Equal(t, "along the top row", got, want)
	}
}

func TestASlantNeedsBothWaysRound(t *testing.T) {
	for picture, want := range map[string]bool{".. ..": true, ".# ..": false, ".. #.": false, ".. .#": false, ".2 ..": false} {
		_, m := onFoot(t, picture, 1)
		_, open := m.Walk(At(0, 0), At(1, 1))
		Equal(t, picture, open, want)
	}
	for c, exits := range map[search.Cell]search.Sides{At(0, 0): search.East, At(1, 0): search.West, At(0, 1): search.North} {
		s, m := onFoot(t, ".. ..", 1)
		s.Map.Level().SetExits(c.X, c.Y, exits)
		Equal(t, "past a one-way cell", m.CanSlant(At(0, 0), At(1, 1)), false)
	}
}

func TestALinkIsAStepButNoWalk(t *testing.T) {
	s, m := onFoot(t, "a#b", 1)
	a, b := s.Cell('a'), s.Cell('b')
	link := search.Link{From: a, To: b, Cost: 5}
	Must(t, s.Map.Level().SetLink(link))
	_, walks := m.Walk(a, b)
	Equal(t, "it walks", walks, false)
	got, _ := m.Link(a, b)
	Equal(t, "the link", got, link)

	s.Build(b)
	_, open := m.Link(a, b)
	Equal(t, "it leads into a building", open, false)
	Equal(t, "its price even so", m.Price(a, b), 5*search.Straight)
}

func TestAWayIsPricedByTheCellsThatItEnters(t *testing.T) {
	_, m := onFoot(t, "93. ..4", 1)
	Equal(t, "the price", m.PriceOf([]search.Cell{At(0, 0), At(1, 0), At(2, 1)}), 3*search.Straight+4*search.Diagonal)
}

func TestAPointSlidesAlongWhatStopsIt(t *testing.T) {
	const most = 3 * One / 4
	for picture, want := range map[string]Vec{".. ..": {X: most, Y: most}, ".# ..": {Y: most}, ".. .#": {X: most}, ".2 #.": {}, "22 ##": {X: most}} {
		_, m := onFoot(t, picture, 1)
		Equal(t, picture, m.Slide(Center(At(0, 0)), Vec{X: most, Y: most}), want)
	}
	s, m := onFoot(t, "... ...", 1)
	s.Map.Level().SetExits(2, 0, search.West)
	Equal(t, "among one-way cells", m.Slide(Center(At(0, 0)), Vec{X: most, Y: most}), Vec{X: most})
}

func TestAGlideNeedsItsWholeSweepAndTheSidesThatItCrosses(t *testing.T) {
	s, m := onFoot(t, "a.. .b#", 1)
	Equal(t, "along the wall", m.CanGlide(Center(At(1, 0)), Vec{X: One}), true)
	Equal(t, "grazing it", m.CanGlide(Center(At(1, 0)), Vec{X: One, Y: One / 8}), false)
	s.Map.Level().SetExits(0, 0, search.South)
	s.Map.Level().SetExits(1, 1, search.West)
	for motion, want := range map[Vec]bool{{X: One / 4}: true, {X: One}: false, {Y: One}: true, {X: One, Y: One}: false} {
		Equal(t, "from a cell that leads south", m.CanGlide(s.Mark('a'), motion), want)
	}
	Equal(t, "north from one that leads west", m.CanGlide(s.Mark('b'), Vec{Y: -One}), false)
}

func TestReachIsAsTheCrowFliesExceptAcrossASealedCorner(t *testing.T) {
	for _, c := range []struct {
		picture string
		gap     int
		want    bool
	}{
		{"ab", 0, true}, {"a.b", 0, false}, {"a#b", 1, true},
		{"a# .b", 0, true}, {"a2 2b", 0, true}, {"a# #b", 0, false}, {"#b a#", 0, false}, {"a# #b", 1, true},
		{"a... .... ...b", 2, false}, {"a... .... ...b", 3, true},
	} {
		s, m := onFoot(t, c.picture, 1)
		Equal(t, c.picture, m.Reaches(s.Cell('a'), geom.Square(s.Cell('b'), 1), c.gap), c.want)
		Equal(t, c.picture+" backwards", m.Reaches(s.Cell('b'), geom.Square(s.Cell('a'), 1), c.gap), c.want)
	}
}
