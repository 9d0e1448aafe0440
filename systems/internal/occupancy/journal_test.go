package occupancy_test

import (
	"fmt"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

const (
	closes, opens   = occupancy.Closes, occupancy.Opens
	dearer, cheaper = occupancy.Dearer, occupancy.Cheaper
	flier           = 2
)

func TestEachEditIsOneEntryWithAnEffectForEachClass(t *testing.T) {
	s := New(t, search.Bounded, "a.b")
	s.ForbidLakes()
	Must(t, s.Map.SetClass(flier, search.Class{Others: 1, IgnoreWalls: true, IgnoreExits: true, Tags: 1}, nil))
	level, bookmark := s.Map.Level(), s.Map.Latest()
	link := func(l search.Link) func() {
		l.From, l.To = s.Cell('a'), s.Cell('b')
		return func() { Must(t, level.SetLink(l)) }
	}
	class := func(c search.Class) func() { return func() { Must(t, s.Map.SetClass(OnFoot, c, nil)) } }
	type effects = [3]occupancy.Effect // by class
	for _, c := range []struct {
		name string
		edit func()
		want effects
	}{
		{"a wall", func() { level.SetBlocked(1, 0, true) }, effects{closes, closes, 0}},
		{"no wall", func() { level.SetBlocked(1, 0, false) }, effects{opens, opens, 0}},
		{"a lake", func() { level.SetCost(1, 0, Lake) }, effects{dearer, closes, 0}},
		{"a class that wades", class(search.Class{Costs: map[uint8]int{Lake: 5}}), effects{0, opens, 0}},
		{"one that swims", class(search.Class{Costs: map[uint8]int{Lake: 3}}), effects{0, cheaper, 0}},
		{"one that differs on absent terrain", class(search.Class{Costs: map[uint8]int{Lake: 3, 9: 1}}), effects{}},
		{"no lake", func() { level.SetCost(1, 0, 1) }, effects{cheaper, cheaper, 0}},
		{"a lane", func() { level.SetExits(1, 0, search.East) }, effects{closes, closes, 0}},
		{"the lane turned", func() { level.SetExits(1, 0, search.West) }, effects{closes | opens, closes | opens, 0}},
		{"no lane", func() { level.SetExits(1, 0, search.AllSides) }, effects{opens, opens, 0}},
		{"a link", link(search.Link{Cost: 2}), effects{opens, opens, opens}},
		{"a dearer link for fliers", link(search.Link{Cost: 3, Only: 1}), effects{closes, closes, dearer}},
		{"a class with the tag", class(search.Class{Tags: 1}), effects{0, closes | opens | dearer | cheaper, 0}},
		{"the link shut", link(search.Link{Cost: 3, Only: 1, Shut: true}), effects{0, closes, closes}},
	} {
		c.edit()
		Equal(t, c.name+": edited", s.Map.EditedSince(bookmark), true)
		before := bookmark
		changes, _ := s.Map.Since(&bookmark)
		Equal(t, c.name+": entries", len(changes), 1)
		var got effects
		for number := range got {
			got[number] = s.View(uint8(number)).EffectOf(&changes[0])
		}
		Equal(t, c.name, got, c.want)
		Equal(t, c.name+": of the map", changes[0].OfTheMap(), true)
		Equal(t, c.name+": edited before and after", []bool{s.Map.EditedSince(before), s.Map.EditedSince(bookmark)}, []bool{true, false})
	}
}

func TestEditsThatCancelOutAreNoEntryAndABodyIsNoEdit(t *testing.T) {
	s := New(t, search.Bounded, "a.")
	var bookmark occupancy.Bookmark
	s.Map.Level().SetBlocked(1, 0, true)
	s.Map.Level().SetBlocked(1, 0, false)
	changes, _ := s.Map.Since(&bookmark)
	Equal(t, "entries", len(changes), 0)

	s.Build(s.Cell('a'))
	Equal(t, "nothing has changed", s.Map.NothingSince(bookmark), false)
	Equal(t, "edited", s.Map.EditedSince(bookmark), false)
	changes, _ = s.Map.Since(&bookmark)
	Equal(t, "the effect", s.View(0).EffectOf(&changes[0]), closes)
	Equal(t, "of the map", changes[0].OfTheMap(), false)
}

func TestAReaderThatMissesATickIsToldSo(t *testing.T) {
	s := New(t, search.Bounded, "..")
	s.Map.Level().SetBlocked(1, 0, true)
	for _, want := range []bool{true, false} {
		s.Map.HandOver()
		_, whole := s.Map.Since(new(occupancy.Bookmark))
		Equal(t, "whole", whole, want)
		Equal(t, "the cell is listed", len(s.Map.Changed()) == 1, want)
	}
}

func TestAClassAllowsForTerrainThatReadersHaveYetToSeeGo(t *testing.T) {
	s := New(t, search.Bounded, ".2")
	s.ForbidLakes()
	bookmark := s.Map.Latest()
	s.Map.Level().SetCost(1, 0, 1)
	Must(t, s.Map.SetClass(OnFoot, search.Class{Others: 1}, nil))
	// The edit is judged by the new class, to which it is nothing.
	changes, _ := s.Map.Since(&bookmark)
	view := s.View(OnFoot)
	Equal(t, "the effects", []occupancy.Effect{view.EffectOf(&changes[0]), view.EffectOf(&changes[1])}, []occupancy.Effect{0, opens})
}

func TestACellThatStaysBlockedCanStillBeCleared(t *testing.T) {
	s := New(t, search.Bounded, ".")
	s.ForbidLakes()
	level, building := s.Map.Level(), s.Build(At(0, 0))
	var bookmark occupancy.Bookmark
	for i, c := range []struct {
		edit func()
		want bool
	}{
		{func() { level.SetCost(0, 0, Lake) }, false},
		{func() { level.SetBlocked(0, 0, true) }, false},
		{func() { level.SetBlocked(0, 0, false) }, true},
		{func() { level.SetCost(0, 0, 1) }, true},
		{func() { level.SetCost(0, 0, Lake) }, false},
		{func() { s.World.Remove(building); s.Map.Sync() }, true},
	} {
		s.Map.Since(&bookmark)
		c.edit()
		changes, _ := s.Map.Since(&bookmark)
		Equal(t, fmt.Sprint("edit ", i), s.View(OnFoot).Clears(&changes[0]), c.want)
	}
}

func TestUnreadEntriesOutliveASave(t *testing.T) {
	s := New(t, search.Bounded, "a.b")
	s.Map.Level().SetBlocked(1, 0, true)
	Must(t, s.Map.Level().SetLink(search.Link{From: s.Cell('a'), To: s.Cell('b'), Cost: 2}))
	s.ForbidLakes()
	s.Map.Level().SetExits(1, 0, search.East)
	saved := s.Map.Save(0)

	loaded := New(t, search.Bounded, "...")
	loaded.Map.SetLevel(s.Map.Level())
	loaded.Map.Restored()
	loaded.Map.Load(&saved)
	want, _ := s.Map.Since(new(occupancy.Bookmark))
	got, _ := loaded.Map.Since(new(occupancy.Bookmark))
	Equal(t, "the journal", fmt.Sprint(got), fmt.Sprint(want))
	Equal(t, "edited", loaded.Map.EditedSince(0), true)
}

func TestAViewThatFollowedEditsIsOneDrawnAfresh(t *testing.T) {
	classes := []search.Class{{Costs: map[uint8]int{Lake: search.Forbidden}}, {IgnoreWalls: true, Others: 2}, {IgnoreExits: true, Tags: 1}}
	for seed := range 40 {
		r := NewRandom(t, seed, "....32#")
		level, ignores := r.Map.Level(), []Layers{0, Walls, FirstLayer}[seed%3]
		early := r.Map.ViewOf(occupancy.Viewer{Ignores: ignores, Class: OnFoot})
		for range 30 {
			switch c, to := r.AnyCell(), r.AnyCell(); r.IntN(7) {
			case 0:
				level.SetBlocked(c.X, c.Y, r.IntN(2) == 0)
			case 1:
				level.SetCost(c.X, c.Y, uint8(r.IntN(4)))
			case 2:
				level.SetExits(c.X, c.Y, search.Sides(r.IntN(16)))
			case 3:
				_ = level.SetLink(search.Link{From: c, To: to, Cost: 1, Only: r.Uint32N(2)}) // one to its own cell is refused
			case 4:
				for link := range level.Links() {
					level.RemoveLink(link.From, link.To)
					break
				}
			case 5:
				r.Build(c)
			default:
				Must(t, r.Map.SetClass(OnFoot, classes[r.IntN(len(classes))], nil))
			}
		}
		late := r.Map.ViewOf(occupancy.Viewer{Ignores: ignores, Class: OnFoot, Team: 1})
		describe := func(id occupancy.ViewID) (lines []string) {
			m := r.Map.View(id).Model(search.Eight, 1)
			for c := range r.Map.Cells(r.Map.All()) {
				line := fmt.Sprint(c, m.Trouble(c))
				for to, step := range m.StepsFrom(c) {
					line += fmt.Sprint(to, step)
				}
				lines = append(lines, line)
			}
			return lines
		}
		Equal(t, fmt.Sprint("seed ", seed), describe(early), describe(late))
	}
}

func TestABadClassChangesNothingAndAnUndefinedOneHasNoSpeed(t *testing.T) {
	s := New(t, search.Bounded, ".3")
	for number, speeds := range map[uint8]map[uint8]Fixed{0: nil, 1: {3: 0}, 2: {3: 17 * One}} {
		Equal(t, "refused", s.Map.SetClass(number, search.Class{}, speeds) != nil, true)
	}
	Equal(t, "nothing has changed", s.Map.NothingSince(0), true)
	Must(t, s.Map.SetClass(2, search.Class{}, map[uint8]Fixed{3: One / 2}))
	var speeds []Fixed
	for class := range uint8(4) {
		speeds = append(speeds, s.Map.SpeedFactor(class, At(1, 0)))
	}
	Equal(t, "the speeds by class", speeds, []Fixed{One, 0, One / 2, 0})
}

func TestOnlyANewWallCountsAsBuilt(t *testing.T) {
	s := New(t, search.Bounded, "#.")
	level := s.Map.Level()
	level.SetCost(0, 0, 3)
	level.SetExits(0, 0, search.East)
	level.SetBlocked(0, 0, false)
	Equal(t, "built", s.Map.TakeWallsBuilt(), false)
	level.SetBlocked(1, 0, true)
	Equal(t, "built, asked twice", []bool{s.Map.TakeWallsBuilt(), s.Map.TakeWallsBuilt()}, []bool{true, false})
}

func TestTheJournalAndTheLevelAgreeOnWhatIsOpaque(t *testing.T) {
	for name, change := range map[string]func(*search.Grid) error{
		"only a wall":      func(*search.Grid) error { return nil },
		"smoke":            func(g *search.Grid) error { return g.SetOpacity(0, 0, search.Opaque) },
		"a door":           func(g *search.Grid) error { return g.SetDoor(0, 0, search.Door{}) },
		"forbidden ground": func(g *search.Grid) error { return g.SetClass(search.Class{Costs: map[uint8]int{1: search.Forbidden}}) },
		"ignored walls":    func(g *search.Grid) error { return g.SetClass(search.Class{IgnoreWalls: true}) },
	} {
		m := New(t, search.Bounded, ".#").Map
		level := m.Level().Clone()
		Must(t, change(level))
		m.SetLevel(level)
		for x := range 2 {
			if got := m.ContentsOf(search.Cell{X: x}).Opaque; got != level.BlocksSight(x, 0) {
				t.Errorf("with %s, cell %d is opaque: %t", name, x, got)
			}
		}
	}
}
