package systems_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// A moment is a small scene in which something is under way that no component shows.
type moment struct {
	name, rows string
	// set places the actors, and saveAt is a tick in the thick of it at a speed of a quarter.
	set    func(s stage, y symmetry, speed Fixed)
	saveAt int
}

func (m moment) upright() symmetry {
	rows := strings.Split(m.rows, "/")
	return symmetry{width: len(rows[0]), height: len(rows)}
}

func (m moment) level(t testing.TB, y symmetry) *search.Grid {
	return y.level(t, search.Bounded, drawn(t, m.rows).Blocked)
}

var moments = []moment{
	{"link", "..#../#####/..#..", func(s stage, y symmetry, speed Fixed) {
		for _, row := range []int{0, 2} {
			must(s.t, s.SetLink(search.Link{From: y.cell(1, row), To: y.cell(3, row), Cost: 2, Ticks: 100}))
		}
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed, Team: 1})
		s.follower(y.mid(0, 2), FollowerData{Goal: To(y.cell(4, 2)), Speed: speed})
	}, 90},
	{"doors that swing", "......./#######/.......", func(s stage, y symmetry, speed Fixed) {
		for i, ticks := range []int{2, 60} {
			must(s.t, s.SetDoor(y.cell(1, 2*i).X, y.cell(1, 2*i).Y, search.Door{Ticks: ticks}))
			s.unit(y.mid(0, 2*i), NavigatorData{Goal: Beside(y.cell(6, 1)), Speed: speed, Team: 1})
		}
	}, 20},
	{"a zone that has just been cleared", ".....", func(s stage, y symmetry, speed Fixed) {
		must(s.t, s.SetClass(1, systems.Class{Class: search.Class{Avoids: 2}}))
		s.SetZones(y.cell(2, 0).X, y.cell(2, 0).Y, 2)
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed, Class: 1})
		s.run(3)
		s.SetZones(y.cell(2, 0).X, y.cell(2, 0).Y, 0)
	}, 0},
	{"aside", "......../######.#", func(s stage, y symmetry, speed Fixed) {
		s.unit(y.mid(1, 0), NavigatorData{Speed: speed, Team: 1})
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(7, 0)), Speed: speed, Team: 1})
	}, 22},
	{"a patrol", "........../........../..........", func(s stage, y symmetry, speed Fixed) {
		units := s.block(y, 0, 0, 1, 3, NavigatorData{Speed: speed})
		s.SendGroup(units, systems.GroupOrder{To: y.cell(5, 1)})
		s.SendGroup(units[:2], systems.GroupOrder{To: y.cell(9, 1), Queue: true, Patrol: true})
	}, 9},
	{"a plan", "........./##.######", func(s stage, y symmetry, speed Fixed) {
		s.unit(y.mid(4, 0), NavigatorData{Goal: To(y.cell(8, 0)), Speed: speed})
		s.unit(y.mid(5, 0), NavigatorData{Goal: To(y.cell(0, 0)), Speed: speed})
		s.unit(y.mid(6, 0), NavigatorData{Goal: To(y.cell(1, 0)), Speed: speed})
	}, 6},
	{"handed", ".../.#./...", func(s stage, y symmetry, speed Fixed) {
		unit := s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(2, 0)), Speed: speed, Team: 1})
		must(s.t, s.SetRoute(unit, []search.Cell{y.cell(0, 0), y.cell(0, 1), y.cell(0, 2), y.cell(1, 2), y.cell(2, 2), y.cell(2, 1), y.cell(2, 0)}))
	}, 3},
	{"touch", "......../......../........", func(s stage, y symmetry, speed Fixed) {
		s.body(y.mid(1, 1), Vec{}, BodyData{Shape: Circle(One), Role: Passive, Layer: food})
		s.body(y.mid(1, 1), y.vec(speed.Float64(), 0), BodyData{Role: Passive, Collides: food, StoppedBy: Walls})
	}, 4},
	{"rally", "............/............/............/............/............/............", func(s stage, y symmetry, speed Fixed) {
		for i := range 10 {
			s.unit(y.mid(i%2, i/2), NavigatorData{Goal: To(y.cell(8, 3)), Speed: speed, Team: 1, Partial: true})
		}
	}, 400},
	{"a door that has just opened", "..#../..#..", func(s stage, y symmetry, speed Fixed) {
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
		s.run(3)
		s.SetWall(y.cell(2, 1).X, y.cell(2, 1).Y, false)
	}, 0},
	{"a fence that has just gone", ".....", func(s stage, y symmetry, speed Fixed) {
		c := y.cell(2, 0)
		must(s.t, s.SetBorder(c.X, c.Y, search.AllSides, search.Fence))
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
		s.run(3)
		must(s.t, s.SetBorder(c.X, c.Y, search.AllSides, search.NoBorder))
	}, 0},
	{"a link that has just been made", "..#..", func(s stage, y symmetry, speed Fixed) {
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
		s.run(3)
		must(s.t, s.SetLink(search.Link{From: y.cell(1, 0), To: y.cell(3, 0)}))
	}, 0},
	{"a link that has just been shut", "..#..", func(s stage, y symmetry, speed Fixed) {
		link := search.Link{From: y.cell(1, 0), To: y.cell(3, 0), Ticks: 100}
		must(s.t, s.SetLink(link))
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
		s.run(50)
		link.Shut = true
		must(s.t, s.SetLink(link))
	}, 0},
	{"a building that has just gone", ".....", func(s stage, y symmetry, speed Fixed) {
		building := s.body(y.mid(2, 0), Vec{}, BodyData{Shape: Circle(One / 3)})
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(4, 0)), Speed: speed})
		s.run(3)
		s.World().Remove(building)
	}, 0},
	{"a route handed after an edit", ".#./.#./...", func(s stage, y symmetry, speed Fixed) {
		unit := s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(2, 0)), Speed: speed / 4})
		s.SetWall(y.cell(1, 0).X, y.cell(1, 0).Y, false)
		must(s.t, s.SetRoute(unit, []search.Cell{y.cell(0, 0), y.cell(0, 1), y.cell(0, 2), y.cell(1, 2), y.cell(2, 2), y.cell(2, 1), y.cell(2, 0)}))
	}, 0},
	{"a goal taken away", ".../.../...", func(s stage, y symmetry, speed Fixed) {
		walker := s.navigator(y.mid(2, 0), NavigatorData{Goal: To(y.cell(0, 2)), Speed: speed, Diagonal: true})
		s.run(30)
		s.orders(walker).Goal = Goal{}
	}, 2},
	{"a follower pushed aside", "......./###.###", func(s stage, y symmetry, speed Fixed) {
		follower := s.follower(y.mid(3, 0), FollowerData{Speed: speed, Team: 1})
		s.Attach(follower, systems.With(s.Engine, Body, BodyData{Shape: Circle(unitRadius), Layer: walkers}))
		s.unit(y.mid(0, 0), NavigatorData{Goal: To(y.cell(6, 0)), Speed: speed})
	}, 15},
}

// withoutCache returns a file as a later release sees it.
func withoutCache(t testing.TB, file []byte) []byte {
	t.Helper()
	document, err := savefile.Read(bytes.NewReader(file))
	must(t, err)
	document.Cache, document.CacheVersion = nil, 0
	file, err = document.Encode()
	must(t, err)
	return file
}

func TestAMomentOutlivesTheCache(t *testing.T) {
	t.Parallel()
	for _, m := range moments {
		t.Run(m.name, func(t *testing.T) {
			eachSymmetry(t, m.upright().width, m.upright().height, func(t *testing.T, y symmetry) {
				for _, speed := range []Fixed{One / 4, One / 7, 3 * One / 2} {
					unbroken, loaded := newStage(t, systems.Config{Map: m.level(t, y)}), field(t, 1, 1)
					m.set(unbroken, y, speed)
					unbroken.run(m.saveAt)
					must(t, loaded.load(withoutCache(t, unbroken.file())))
					if diff := cmp.Diff(outcome(unbroken.Engine, 150), outcome(loaded.Engine, 150)); diff != "" {
						t.Fatalf("at speed %v (-unbroken +loaded):\n%s", speed, diff)
					}
				}
			})
		})
	}
}

func TestWhenTrafficLastSawAChangeOutlivesTheCache(t *testing.T) {
	s := field(t, 4, 1)
	s.unit(mid(0, 0), NavigatorData{Goal: To(cell(2, 0)), Speed: One / 4})
	s.run(5)
	s.SetWall(3, 0, true)
	s.run(100)
	want := progressOf(s).Survey
	must(t, s.load(withoutCache(t, s.file())))
	equal(t, "the survey", progressOf(s).Survey, want)
	equal(t, "the tick of the edit", want.EditedAt, 5)
}

// observe describes all that a game can ask about its agents between two ticks.
func observe(e *systems.Engine) (lines []string) {
	for entity := range systems.All(e, Position) {
		route, _ := e.Route(entity)
		route.Cost, route.Waiting = 0, false // a load hears of the latest edits a little sooner
		lines = append(lines, fmt.Sprint(entity, e.Facing(entity), route, e.AppendRoute(nil, entity)))
	}
	return append(lines, fmt.Sprint(slices.Collect(e.Claims())))
}

func progressOf(s stage) savefile.Progress {
	document, err := savefile.Read(bytes.NewReader(s.file()))
	must(s.t, err)
	return document.Progress
}

// A tie may be broken the other way without the cache, as by a follower that is cut off from its
// goal. In so crowded a game that changes all that follows, so a few seeds may part.
func TestABusyGameOutlivesTheCache(t *testing.T) {
	t.Parallel()
	outlivesTheCache(t, seeds(40), seeds(40)/12, false)
}

// Doors and zones shut more navigators out. Such a one tries again after a time that follows the
// work of its last search, which is more while the hierarchies are being built again.
func TestABusyColonyOutlivesTheCache(t *testing.T) {
	t.Parallel()
	count := max(seeds(40), 24)
	outlivesTheCache(t, count, count/5, true)
}

func outlivesTheCache(t *testing.T, count, mayPart int, colony bool) {
	var parted []int
	for seed := range count {
		config := brawlConfig(t, seed)
		config.Budget, config.FlowEvery, config.Rooms = 0, 0, colony
		unbroken, loaded := newBrawl(t, config), newBrawl(t, config)
		unbroken.run(60 + seed*37%200)
		must(t, unbroken.Enable(systems.FlowsSystem, true))
		unbroken.Tick()
		must(t, loaded.load(withoutCache(t, unbroken.file())))
		equal(t, "the cache was dropped", loaded.Stats().CacheDropped, true)
		if diff := cmp.Diff(observe(unbroken.Engine), observe(loaded.Engine)); diff != "" {
			t.Fatalf("seed %d (-unbroken +loaded):\n%s", seed, diff)
		}
		was, is := progressOf(unbroken.stage), progressOf(loaded.stage)
		if diff := cmp.Diff(was.Routes, is.Routes); diff != "" {
			t.Fatalf("seed %d, saved again (-unbroken +loaded):\n%s", seed, diff)
		}
		if outcome(unbroken.Engine, 100) != outcome(loaded.Engine, 100) {
			parted = append(parted, seed)
		}
	}
	if len(parted) > mayPart {
		t.Errorf("these seeds of %d had another outcome: %v", count, parted)
	}
}
