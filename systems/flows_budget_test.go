package systems_test

import (
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// leastFlowWork is what flows may spend on a tick under the smallest Budget.
const leastFlowWork = 100_000

// dearMap is terrain on which a field costs several times that. A wall down the middle has a door at each end.
func dearMap(t testing.TB, oneWay bool) *search.Grid {
	const side = 400
	level := blank(t, side, side, search.Bounded)
	for i := range side * side {
		x, y := i%side, i/side
		level.SetCost(x, y, uint8(1+(x/9*7+y/11*3)%5))
		level.SetBlocked(x, y, x == side/2 && y != 5 && y != side-5)
	}
	if oneWay {
		level.SetExits(100, 100, search.East)
	}
	return level
}

func (s stage) flowTo(goal Goal) (found *search.Field) {
	for its, field := range s.Flows() {
		if its == goal {
			found = field
		}
	}
	return found
}

func (s stage) isExact(field *search.Field, goal Goal) bool {
	var fresh search.Field
	s.Workspace().Field(&fresh, s.Grid(0), []search.Cell{goal.Cell}, search.FieldOptions{Inward: true})
	for i := range s.Map().Width() * s.Map().Height() {
		if x, y := i%s.Map().Width(), i/s.Map().Width(); field.Distance(x, y) != fresh.Distance(x, y) {
			return false
		}
	}
	return true
}

func TestDearFlowsAreSpreadOverTicksAndEndExact(t *testing.T) {
	t.Parallel()
	for _, oneWay := range []bool{false, true} {
		s := newStage(t, systems.Config{Map: dearMap(t, oneWay), Budget: 1})
		goals := []Goal{To(cell(210, 5)), To(cell(300, 300)), To(cell(20, 380))}
		var followers []donburi.Entity
		for _, goal := range goals {
			followers = append(followers, s.follower(mid(197, 5), FollowerData{Goal: goal, Speed: One / 4}))
		}
		stalls := collect[systems.Stall](s, "stalls")
		for tick := range 110 {
			if tick < 9 {
				s.SetCost(210+tick, 6, 9)
				s.SetWall(200, 5, tick > 2)
			}
			before := s.Stats().CrowdWork
			s.Tick()
			if work := s.Stats().CrowdWork - before; work > 3*leastFlowWork/2 {
				t.Fatalf("tick %d takes %d", tick, work)
			}
			equal(t, "it has set out", tick > 0 || s.Motion(followers[0]).X > 0, true)
			equal(t, "it is on its side of the shut door", s.at(followers[0]).Cell().X < 200, true)
		}
		for _, goal := range goals {
			equal(t, "the field is exact", s.isExact(s.flowTo(goal), goal), true)
		}
		before := s.Stats().CrowdWork
		s.run(5)
		equal(t, "further work", s.Stats().CrowdWork, before)
		equal(t, "stalls", len(*stalls), 0)
	}
}

func TestManyNewGoalsShareTheBudget(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 400, 400, search.Bounded), Budget: 1})
	var followers []donburi.Entity
	for i := range 24 {
		followers = append(followers, s.follower(mid(0, 8*i), FollowerData{Goal: To(cell(399, 8*i)), Speed: One / 4}))
	}
	s.Tick()
	equal(t, "work on the first tick", s.Stats().CrowdWork <= 3*leastFlowWork+100, true)
	s.run(6)
	for _, follower := range followers {
		equal(t, "it is under way", s.Motion(follower).X > 0, true)
	}
}

func TestAFlowThatTheGameAsksForIsNeverSpread(t *testing.T) {
	goal := To(cell(210, 5))
	for _, budget := range []int{1, systems.Unlimited} {
		s := newStage(t, systems.Config{Map: dearMap(t, false), Budget: budget})
		s.follower(mid(197, 5), FollowerData{Goal: goal})
		s.run(2)
		equal(t, "the followers' field is exact", s.isExact(s.flowTo(goal), goal), budget == systems.Unlimited)
		equal(t, "the game's is", s.isExact(s.Flow(goal, 0), goal), true)
		for range 4 {
			s.Tick()
			s.Flow(goal, 0)
		}
		s.SetWall(200, 5, true)
		s.Tick()
		equal(t, "after an edit", s.isExact(s.flowTo(goal), goal), true)
	}
}

func TestAFollowerCutOffOnADearMapWalksUpToTheRock(t *testing.T) {
	l := logbook{newStage(t, systems.Config{Map: dearMap(t, true), Budget: 1}), map[donburi.Entity][]string{}}
	l.SetWall(200, 395, true)
	l.body(mid(200, 5), Vec{X: 1}, BodyData{Shape: Circle(One / 4)})
	follower := l.walker(false, mid(196, 5), To(cell(210, 5)))
	l.rest(250)
	equal(t, "its cell", l.at(follower).Cell(), cell(199, 5))
	equal(t, "its words", l.words(follower), "held-up")
}

func TestARoughFieldLeadsNobodyOverALedge(t *testing.T) {
	s := newStage(t, systems.Config{Map: dearMap(t, false), Budget: 1})
	for _, c := range []search.Cell{cell(51, 50), cell(52, 50)} {
		s.SetExits(c.X, c.Y, search.Sides(0))
	}
	follower := s.follower(mid(50, 50), FollowerData{Goal: To(cell(54, 50)), Speed: One / 2})
	s.run(80)
	equal(t, "its cell", s.at(follower).Cell(), cell(54, 50))
}

func TestAFlowThatIsHalfFilledSurvivesSnapshotsAndWorkers(t *testing.T) {
	t.Parallel()
	var stages [4]stage
	for i := range stages {
		stages[i] = newStage(t, systems.Config{Map: dearMap(t, true), Budget: 1, Workers: 1 + i%2})
	}
	for _, s := range stages[:2] {
		s.follower(mid(197, 5), FollowerData{Goal: To(cell(210, 5)), Speed: One / 4})
		s.follower(mid(197, 9), FollowerData{Goal: To(cell(10, 5)), Speed: One / 4})
		s.run(10)
	}
	must(t, stages[2].Restore(stages[0].snapshot()))
	must(t, stages[3].load(stages[0].file()))
	for _, s := range stages {
		s.SetWall(205, 5, true)
		s.run(10)
		agree(t, "later", stages[0], s)
	}
}

func TestNewGoalsGetFieldsWhileTheFlowsSystemIsOff(t *testing.T) {
	s := newStage(t, systems.Config{Map: blank(t, 400, 400, search.Bounded), Budget: 1})
	must(t, s.Enable(systems.FlowsSystem, false))
	follower := s.follower(mid(200, 0), FollowerData{Speed: One / 4})
	for i := range 40 {
		s.dataOf(follower).Goal = To(cell(399*(i%2), i))
		s.run(2)
		equal(t, "the way that it goes", clampSign(s.Motion(follower).X), Fixed(2*(i%2)-1))
	}
	for i := range 24 { // more than one tick's worth
		follower = s.follower(mid(0, 8*i), FollowerData{Goal: To(cell(398, 8*i)), Speed: One / 4})
	}
	s.run(6)
	equal(t, "the last is under way", s.Motion(follower).X > 0, true)
}

func TestAGoalThatWaitsForItsFieldTakesNoMemory(t *testing.T) {
	const side, goals = 400, 60
	s := newStage(t, systems.Config{Map: dearMap(t, false), Budget: 1})
	s.follower(mid(0, 0), FollowerData{Goal: To(cell(1, 1))})
	s.run(30)
	for i := range goals {
		s.follower(mid(0, i), FollowerData{Goal: To(cell(399, i))})
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.Tick()
	runtime.ReadMemStats(&after)
	if perCell := (after.TotalAlloc - before.TotalAlloc) / (side * side); perCell > 6*24 {
		t.Errorf("the tick allocates %d bytes for each cell", perCell)
	}
}

func TestAnEditBeyondTheOldFieldCountsWhileANewOneIsFilled(t *testing.T) {
	s, goal := newStage(t, systems.Config{Map: dearMap(t, false), Budget: 1}), To(cell(210, 5))
	s.SetWall(200, 5, true)
	s.SetWall(200, 395, true)
	s.follower(mid(220, 5), FollowerData{Goal: goal})
	s.run(20)
	s.SetWall(200, 5, false)
	s.run(2)
	s.SetWall(197, 5, true)
	s.run(30)
	equal(t, "the field is exact", s.isExact(s.flowTo(goal), goal), true)
}

func TestAWallBuiltUnderARockCountsWhileTheWayToThatIsFilled(t *testing.T) {
	l := logbook{newStage(t, systems.Config{Map: dearMap(t, true), Budget: 1}), map[donburi.Entity][]string{}}
	l.SetWall(200, 395, true)
	l.body(mid(200, 5), Vec{X: 1}, BodyData{Shape: Circle(One / 4)})
	follower := l.walker(false, mid(196, 5), To(cell(210, 5)))
	for l.Stats().FlowRefreshes < 3 && l.Ticks() < 100 { // the rough field, the exact one, and that again before the still one
		l.step()
	}
	l.step()
	l.SetWall(200, 5, true)
	l.rest(250)
	equal(t, "its words", l.words(follower), "no-way")
}

func TestNobodyArrivesByARoughFieldAmongOneWayCells(t *testing.T) {
	l := logbook{newStage(t, systems.Config{Map: dearMap(t, false), Budget: 1}), map[donburi.Entity][]string{}}
	for y := 40; y <= 60; y++ {
		l.SetExits(51, y, search.West)
	}
	follower := l.follower(mid(50, 50), FollowerData{Goal: To(cell(52, 50)), Speed: One / 4, Within: 3})
	l.steps(30)
	equal(t, "its words", l.words(follower), "")
	l.rest(150)
	equal(t, "its words", l.words(follower), "arrived")
}

// guardedDoor returns a solid follower before a door in which another stands, in a wall down the middle of a large map.
func guardedDoor(t *testing.T, side int) (logbook, donburi.Entity) {
	level := blank(t, side, side, search.Bounded)
	for y := range side {
		level.SetBlocked(side/2, y, y != 5)
	}
	l := logbook{newStage(t, systems.Config{Map: level, Budget: 1}), map[donburi.Entity][]string{}}
	l.solidFollower(mid(side/2, 5), FollowerData{Team: 1})
	return l, l.solidFollower(mid(side/2-3, 5), FollowerData{Goal: To(cell(side/2+3, 5)), Speed: One / 2})
}

func TestASolidFollowerFindsAFarDoor(t *testing.T) {
	t.Parallel()
	l, follower := guardedDoor(t, 400)
	l.SetWall(200, 395, false)
	l.rest(2000)
	equal(t, "its words", l.words(follower), "arrived")
}

func TestASolidFollowerDoesNotAskAboutEveryCellOfALargeMap(t *testing.T) {
	l, follower := guardedDoor(t, 800)
	l.step()
	before := l.Stats().CrowdWork
	l.rest(200)
	equal(t, "its words", l.words(follower), "held-up")
	if work := l.Stats().CrowdWork - before; work > 800*800/2 {
		t.Errorf("it has taken %d", work)
	}
}
