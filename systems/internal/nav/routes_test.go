package nav_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

// course is routes on a scene, with all that they have reported.
type course struct {
	*Scene
	*nav.Routes
	arrived, stalled []donburi.Entity
	crossings        []Crossing
}

func newCourse(t *testing.T, picture string, budget int) *course {
	t.Helper()
	s, workers := New(t, search.Bounded, picture), parallel.New(1)
	s.ForbidLakes()
	workers.Reserve(s.Map.Width, s.Map.Height)
	return &course{Scene: s, Routes: nav.New(nav.Config{
		World: s.World, Clock: &s.Clock, Map: s.Map, Workers: workers, Budget: budget, ImproveEvery: 1, Navigators: Capacity, Cells: 256,
	})}
}

// send makes a navigator that goes from a to z, at a cell a tick.
func (c *course) send() donburi.Entity {
	return Put(c.Scene, c.Mark('a'), Navigator, NavigatorData{Goal: To(c.Cell('z')), Speed: One, Class: OnFoot})
}

func (c *course) run(ticks int) {
	for range ticks {
		c.Tick(func() { c.Run(); c.Walk() }, func() {})
		events := c.TakeEvents()
		c.arrived, c.crossings = append(c.arrived, events.Arrived...), append(c.crossings, events.Crossings...)
		for _, stall := range events.Stalled {
			c.stalled = append(c.stalled, stall.Entity)
		}
	}
}

func TestOnlyAWallAheadCausesASearch(t *testing.T) {
	c := newCourse(t, "a....z ......", 0)
	walker := c.send()
	c.run(2)
	c.Map.Level().SetBlocked(1, 0, true)
	c.Map.Level().SetBlocked(0, 1, true)
	c.run(1)
	Equal(t, "searches", c.Stats().Searches, 1)
	c.Map.Level().SetBlocked(4, 0, true)
	c.run(1)
	report, _ := c.Report(walker)
	Equal(t, "the reason", report.Reason, nav.Blocked)
	Equal(t, "its place", *c.Position(walker), Center(At(3, 1)))
	c.run(9)
	Equal(t, "arrivals", c.arrived, []donburi.Entity{walker})
}

func TestASealedGoalIsOneStallUntilItOpens(t *testing.T) {
	c := newCourse(t, "a.2z", 0)
	walker := c.send()
	c.run(5)
	c.Map.Level().SetCost(2, 0, 1)
	c.run(5)
	Equal(t, "stalls and arrivals", slices.Concat(c.stalled, c.arrived), []donburi.Entity{walker, walker})
}

func TestALinkThatShutsCallsItsCrossingOff(t *testing.T) {
	c := newCourse(t, "a#z", 0)
	walker, link := c.send(), search.Link{From: c.Cell('a'), To: c.Cell('z'), Cost: 1, Ticks: 5}
	for _, link.Shut = range []bool{false, true, false} {
		Must(t, c.Map.Level().SetLink(link))
		c.run(3)
		Equal(t, "its place", *c.Position(walker), c.Mark('a'))
	}
	c.run(3)
	begun := Crossing{Entity: walker, From: link.From, To: link.To, Ticks: 5}
	Equal(t, "crossings", c.crossings, []Crossing{
		begun, {Entity: walker, From: link.From, To: link.From, Done: true}, begun, {Entity: walker, From: link.From, To: link.To, Done: true},
	})
	Equal(t, "its place", *c.Position(walker), c.Mark('z'))
}

func TestAHandedRouteIsCheckedByTheModel(t *testing.T) {
	c := newCourse(t, "a2.2z ##...", 0)
	c.Map.Level().SetCost(0, 0, Lake)
	walker, out := c.send(), []search.Cell{At(0, 0), At(1, 0), At(2, 0)}
	for what, cells := range map[string][]search.Cell{
		"back into a lake": append(out, At(3, 0)), "into a wall": {At(0, 0), At(0, 1)}, "with a gap": {At(0, 0), At(2, 0)}, "from elsewhere": out[1:],
	} {
		Equal(t, "refused "+what, c.Set(walker, cells) != nil, true)
	}
	Must(t, c.Set(walker, append(out, At(2, 1), At(3, 1), At(4, 1), At(4, 0))))
	report, _ := c.Report(walker)
	Equal(t, "the report", report, nav.Report{Status: search.Found, Reason: nav.GoalChanged, Steps: 6, Cost: 4 * search.Straight})
}

func (c *course) ahead(walker donburi.Entity) (cells []search.Cell) {
	for _, packed := range c.Ahead(c.Find(walker)) {
		cells = append(cells, packed.Cell())
	}
	return cells
}

func TestAWallOnTheWayOutIsHeededAtOnce(t *testing.T) {
	c := newCourse(t, "a2222z 22222.", 0)
	c.Map.Level().SetCost(0, 0, Lake)
	walker := c.send()
	c.run(1)
	c.Map.Level().SetBlocked(4, 0, true)
	c.run(1)
	Equal(t, "the route crosses the wall", slices.Contains(c.ahead(walker), At(4, 0)), false)
}

func TestALinkThatGetsDearerIsGivenUp(t *testing.T) {
	c := newCourse(t, "a.b#z .....", 0)
	walker, link := c.send(), search.Link{From: c.Cell('b'), To: c.Cell('z')}
	for _, link.Cost = range []int{1, 9} {
		Must(t, c.Map.Level().SetLink(link))
		c.run(1)
	}
	report, _ := c.Report(walker)
	Equal(t, "the reason", report.Reason, nav.Dearer)
	Equal(t, "it walks round", slices.Contains(c.ahead(walker), At(3, 1)), true)
}

func TestAWideSeekerTurnsToATargetThatItNeedNowOnlyCover(t *testing.T) {
	c := newCourse(t, "x....a...... ..........y. ............", 0)
	for _, letter := range "xy" {
		c.Add(c.Mark(letter), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: FirstLayer})
	}
	seeker := Put(c.Scene, c.Mark('a').Add(Vec{X: One / 2, Y: One / 2}), Navigator, NavigatorData{Goal: ToNearest(FirstLayer), Size: 2})
	for _, want := range []search.Cell{c.Cell('x'), At(9, 0)} {
		c.run(1)
		end, _ := c.Find(seeker).Ends()
		Equal(t, "the end of its route", end, want)
		c.Map.Level().SetBlocked(11, 1, true)
	}
}

func TestACutPastACellThatHasJustGotDearerKeepsTheCostRight(t *testing.T) {
	c := newCourse(t, "a.. "+strings.Repeat("... ", 20)+"##. z..", 0)
	walker := Put(c.Scene, c.Mark('a'), Navigator, NavigatorData{Goal: To(c.Cell('z')), Speed: One / 64, AnyAngle: true})
	cells := []search.Cell{At(0, 0), At(1, 0)}
	for y := range 23 {
		cells = append(cells, At(2, y))
	}
	Must(t, c.Set(walker, append(cells, At(1, 22), At(0, 22))))
	c.Map.Level().SetCost(2, 0, 3)
	c.Walk()
	c.Tend()
	report, _ := c.Report(walker)
	Equal(t, "it passes the dear cell", slices.Contains(c.ahead(walker), At(2, 0)), false)
	Equal(t, "the cost", report.Cost, 26*search.Straight)
}

func TestALineDoesNotCutOutAWayRoundOtherUnits(t *testing.T) {
	c := newCourse(t, "a.z ... ... ... ... ... ...", 0)
	walker := Put(c.Scene, c.Mark('a'), Navigator, NavigatorData{Goal: To(c.Cell('z')), Speed: One / 4, Class: OnFoot, AnyAngle: true})
	c.Tick(c.Run, func() {})
	units := []search.Cell{At(1, 0), At(1, 1), At(1, 2), At(1, 3), At(1, 4), At(1, 5)}
	Equal(t, "there is a way round", c.GoRound(c.Find(walker), units, func(search.Cell) bool { return true }), true)
	farthest := 0
	for range 80 {
		c.run(1)
		farthest = max(farthest, c.Position(walker).Cell().Y)
	}
	Equal(t, "arrivals", c.arrived, []donburi.Entity{walker})
	if farthest < 4 {
		t.Errorf("it turned back in row %d, with no search", farthest)
	}
}
