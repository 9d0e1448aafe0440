package systems_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// searchState has every type of package search that a game can register.
type searchState struct {
	Steps, Costs search.Field
	Room         search.Clearance
	Regions      search.Regions
	Rings        search.Rings
	Forecast     search.Forecast
	Result       search.Result
	Path         search.PathOptions
	Spread       search.FieldOptions
}

func (s *searchState) fill() *search.Grid {
	g, _ := search.NewGrid(20, 6, search.Torus)
	for y := range 6 {
		g.SetBlocked(4, y, true)
		g.SetBlocked(9, y, true)
	}
	var w search.Workspace
	s.Path, s.Spread = search.PathOptions{Moves: search.Eight, Partial: true}, search.FieldOptions{Moves: search.Eight, Inward: true, Limit: 9}
	w.Field(&s.Steps, g, []search.Cell{{}}, search.FieldOptions{})
	w.Field(&s.Costs, g, []search.Cell{{X: 1, Y: 2}}, s.Spread)
	w.Clearance(&s.Room, g)
	w.Regions(&s.Regions, g, 1)
	w.Rings(&s.Rings, g, []search.Cell{{}}, search.RingOptions{Limit: 2})
	s.Forecast.Reset(g, search.Cell{}, 4, 1)
	s.Result = search.Result{Path: []search.Cell{{}, {X: 1}}, Cost: search.Straight}
	return g
}

func (s *searchState) answers(g *search.Grid) string {
	answers := fmt.Sprint(s.Rings.Len(), s.Rings.Ring(1), s.Regions.Count(), s.Forecast, s.Result, s.Path, s.Spread)
	for i := range g.Width() * g.Height() {
		c := cell(i%g.Width(), i/g.Width())
		cost, _ := s.Costs.Cost(c.X, c.Y)
		answers += fmt.Sprintln(c, s.Steps.Distance(c.X, c.Y), cost, len(s.Costs.Path(nil, g, c)), s.Room.At(c.X, c.Y), s.Regions.Connected(c, cell(0, 0)))
	}
	return answers
}

// The private fields of those types are keys of such a file.
func TestAGamesOwnSearchResultsOpenFromVersion1AndFromNow(t *testing.T) {
	var want, old searchState
	g, s := want.fill(), field(t, 1, 1)
	must(t, s.Register(systems.Resource("it", &old)))
	saved, err := systems.ReadSnapshotFile("testdata/version1/search.snapshot")
	must(t, err)
	must(t, s.Restore(saved))
	equal(t, "the answers from version 1", old.answers(g), want.answers(g))

	now, err := reloaded[searchState](t, want, false)
	must(t, err)
	equal(t, "the answers", now.answers(g), want.answers(g))
	new(search.Workspace).Field(&now.Steps, g, []search.Cell{{}}, search.FieldOptions{Limit: 2})
	equal(t, "a cell that a new search does not reach", now.Steps.Distance(3, 3), search.Unreached)
}

func TestARuleIsRolledBackButNeverLeftOutOfAFile(t *testing.T) {
	s, opts := field(t, 1, 1), search.PathOptions{Rule: search.RuleFunc(func(_, _ search.Cell, _ int) (int, bool) { return 7, true })}
	must(t, s.Register(systems.Resource("it", &opts)))
	saved := s.snapshot()
	opts.Rule = nil
	must(t, s.Restore(saved))
	cost, _ := opts.Rule.Cost(cell(0, 0), cell(1, 0), 1)
	equal(t, "the rule's answer", cost, 7)
	_, err := saved.WriteTo(io.Discard)
	contains(t, fmt.Sprint(err), "search.Rule", `"it"`)
}
