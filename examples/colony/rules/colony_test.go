package rules_test

import (
	"bytes"
	"testing"

	"github.com/hud-asteroids/engine/examples/colony/rules"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const side = 32

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) *rules.Colony {
	c, err := rules.New(systems.Config{Seed: 1}, side, 6)
	must(t, err)
	return c
}

// settle plays until no job or load is left or a minute has gone, and returns how many jobs remain.
func settle(c *rules.Colony) (jobs int) {
	for end, busy := c.Ticks()+60*systems.TicksPerSecond, true; busy && c.Ticks() < end; {
		c.Tick()
		jobs, busy = 0, false
		for range systems.All(c.Engine, rules.Job) {
			jobs, busy = jobs+1, true
		}
		for _, pawn := range systems.All(c.Engine, rules.Pawn) {
			busy = busy || pawn.Carries
		}
	}
	return jobs
}

func TestPawnsDigATunnelInTheCellarAndHaulTheStoneUp(t *testing.T) {
	c := start(t)
	face := search.Cell{X: side + 1 + side/2 - 3, Y: side / 2}
	if c.Tick(); c.Visibility(0, face) != search.Visible {
		t.Error("the player cannot see where to dig")
	}
	for i := range 2 * 5 { // each twice, which orders it once
		c.Mark(rules.Dig, search.Cell{X: face.X - i/2, Y: face.Y})
	}
	c.Mark(rules.Dig, search.Cell{X: face.X, Y: 2}) // which nobody can get to
	if jobs := settle(c); jobs != 1 || c.Stone != 25 || c.Map().Blocked(face.X-4, face.Y) || c.Visibility(0, search.Cell{X: face.X - 4, Y: face.Y}) != search.Explored {
		t.Errorf("%d jobs are left, with %d stone, on\n%v", jobs, c.Stone, c.Map())
	}
}

// orderHut orders walls round 3×3 cells of floor, with a door.
func orderHut(c *rules.Colony) {
	c.Mark(rules.Door, search.Cell{X: 13, Y: 15})
	for i := range 25 {
		at, task := search.Cell{X: 11 + i%5, Y: 11 + i/5}, rules.Floor
		if i%5%4 == 0 || i/5%4 == 0 {
			task = rules.Wall
		}
		c.Mark(task, at)
	}
}

func TestPawnsBuildARoomWithTheStoneThatTheyHave(t *testing.T) {
	c := start(t)
	orderHut(c)
	if jobs := settle(c); jobs != 5 || c.Stone != 0 {
		t.Fatalf("20 stone leaves %d of 25 jobs, and %d stone", jobs, c.Stone)
	}
	c.Stone = 5
	jobs := settle(c)
	if room, _ := c.Rooms().Room(c.Rooms().At(13, 13)); jobs != 0 || room.Size != 9 || c.News != "a new room of 9 cells" {
		t.Errorf("%d jobs are left, the room is %+v, and the news %q", jobs, room, c.News)
	}
}

func TestNoEntryAndCancelLeaveJobsUndone(t *testing.T) {
	c := start(t)
	for i := range 9 {
		c.SetZones(11+i%3, 11+i/3, rules.KeepOut)
	}
	c.Mark(rules.Floor, search.Cell{X: 12, Y: 12})
	c.Mark(rules.Wall, search.Cell{X: 20, Y: 12})
	c.Tick()
	c.Cancel(search.Cell{X: 20, Y: 12})
	c.Cancel(search.Cell{X: 1, Y: 1})
	if jobs := settle(c); jobs != 1 || c.Stone != 20 {
		t.Errorf("%d jobs are left, with %d stone", jobs, c.Stone)
	}
	for hen := range systems.All(c.Engine, rules.Hen) {
		if at := rules.CellOf(c.Engine, hen); c.Map().Zones(at.X, at.Y) != rules.Pasture {
			t.Errorf("a hen is on %v, out of its pasture", at)
		}
	}
}

func TestASavedColonyGoesOnAlike(t *testing.T) {
	c, loaded := start(t), start(t)
	orderHut(c)
	for range 150 {
		c.Tick()
	}
	var snapshot systems.Snapshot
	var file bytes.Buffer
	must(t, c.Snapshot(&snapshot))
	_, err := snapshot.WriteTo(&file)
	must(t, err)
	read, err := systems.ReadSnapshot(&file)
	must(t, err)
	must(t, loaded.Restore(read))
	for range 400 {
		c.Tick()
		loaded.Tick()
	}
	if difference, differ := c.Diff(loaded.Engine); differ {
		t.Error(difference)
	}
}

func TestNothingIsBuiltOnTheStairs(t *testing.T) {
	c := start(t)
	for link := range c.Map().Links() {
		beside := search.Cell{X: link.From.X, Y: link.From.Y + 1}
		if c.Mark(rules.Wall, link.From) || c.Mark(rules.Door, link.From) || !c.Mark(rules.Wall, beside) {
			t.Errorf("want an order beside %v, and none on it", link.From)
		}
	}
	if settle(c); c.Stone != 18 {
		t.Errorf("%d stone are left, want 18", c.Stone)
	}
}
