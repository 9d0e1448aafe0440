package systems_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// logbook is a stage that keeps what each follower has said.
type logbook struct {
	stage
	said map[donburi.Entity][]string
}

func logbookOn(t testing.TB, level *search.Grid) logbook {
	return logbook{stageOn(t, level), map[donburi.Entity][]string{}}
}

// sketch turns a map whose rows are separated by slashes, and runs a test on it.
func sketch(t *testing.T, picture string, test func(t *testing.T, l logbook, y symmetry)) {
	t.Helper()
	rows := strings.Split(picture, "/")
	eachSymmetry(t, len(rows[0]), len(rows), func(t *testing.T, y symmetry) {
		test(t, logbookOn(t, y.level(t, search.Bounded, func(x, y int) bool { return rows[y][x] == '#' })), y)
	})
}

func (l logbook) words(follower donburi.Entity) string { return strings.Join(l.said[follower], " ") }

func (l logbook) lastWord(follower donburi.Entity) string {
	words := l.words(follower)
	return words[strings.LastIndex(words, " ")+1:]
}

// step ticks, and says what stirred, if anything. It fails if two obstacles come to overlap.
func (l logbook) step() (stirred string) {
	l.t.Helper()
	before, places := l.Stats(), map[donburi.Entity]Vec{}
	var movers []donburi.Entity
	for entity, data := range systems.All(l.Engine, Follower) {
		if data.Speed > 0 {
			movers, places[entity] = append(movers, entity), *l.at(entity)
		}
	}
	for entity := range systems.All(l.Engine, Body) {
		places[entity] = *l.at(entity)
	}
	l.Tick()
	if now := l.Stats(); now.CrowdWork != before.CrowdWork || now.FlowRefreshes != before.FlowRefreshes {
		stirred = "a search"
	}
	for _, e := range systems.Events[systems.Arrival](l.Engine) {
		l.said[e.Entity], stirred = append(l.said[e.Entity], "arrived"), "an arrival"
	}
	for _, e := range systems.Events[systems.Stall](l.Engine) {
		l.said[e.Entity], stirred = append(l.said[e.Entity], e.Cause.String()), "a stall"
	}
	for _, entity := range movers {
		if !l.Alive(entity) || *l.at(entity) == places[entity] {
			continue
		}
		at, body := *l.at(entity), systems.Get(l.Engine, Body, entity)
		stirred = fmt.Sprint(entity, " at ", inCells(at))
		for other, its := range systems.All(l.Engine, Body) {
			if body == nil || other == entity || body.Role != Obstacle || its.Role != Obstacle || systems.Get(l.Engine, Follower, entity).Ignores != 0 {
				continue
			}
			if apart := body.Shape.Radius + its.Shape.Radius - hair; l.Delta(at, *l.at(other)).Length() < apart && l.Delta(places[entity], places[other]).Length() >= apart {
				l.t.Fatalf("tick %d: %s overlaps %v", l.Ticks(), stirred, other)
			}
		}
	}
	return stirred
}

func (l logbook) steps(ticks int) {
	l.t.Helper()
	for range ticks {
		l.step()
	}
}

// rest fails unless everything stirs for the last time within so many ticks.
func (l logbook) rest(within int) {
	l.t.Helper()
	const quiet = 300
	for start, last := l.Ticks(), l.Ticks(); l.Ticks() < last+quiet; {
		if stirred := l.step(); stirred != "" {
			if last = l.Ticks(); last > start+within {
				l.t.Fatalf("tick %d: %s", last, stirred)
			}
		}
	}
}

func (s stage) walker(solid bool, at Vec, goal Goal) donburi.Entity {
	if solid {
		return s.solidFollower(at, FollowerData{Goal: goal, Speed: One / 4})
	}
	return s.follower(at, FollowerData{Goal: goal, Speed: One / 4})
}

func (s stage) dataOf(follower donburi.Entity) *FollowerData {
	return systems.Get(s.Engine, Follower, follower)
}

func solidOrNot(t *testing.T, test func(t *testing.T, solid bool)) {
	t.Helper()
	t.Run("bodiless", func(t *testing.T) { test(t, false) })
	t.Run("solid", func(t *testing.T) { test(t, true) })
}

func TestAFollowerRestsBesideTheFollowerThatItChases(t *testing.T) {
	solidOrNot(t, func(t *testing.T, solid bool) {
		sketch(t, strings.Repeat("........./", 6)+".........", func(t *testing.T, l logbook, y symmetry) {
			leader := l.walker(solid, y.mid(1, 1), To(y.cell(6, 6)))
			chaser := l.walker(solid, y.mid(0, 0), ToEntity(leader, 0))
			l.rest(100)
			equal(t, "the leader's place", *l.at(leader), y.mid(6, 6))
			equal(t, "the gap", l.at(chaser).Sub(*l.at(leader)).Length(), One)
			equal(t, "the chaser's word", l.lastWord(chaser), "arrived")
		})
	})
}

func TestFollowersWhoChaseEachOtherComeToRest(t *testing.T) {
	solidOrNot(t, func(t *testing.T, solid bool) {
		for count := 2; count <= 5; count++ {
			l := logbookOn(t, blank(t, 16, 16, search.Bounded))
			var ring []donburi.Entity
			for i := range count {
				ring = append(ring, l.walker(solid, mid(i*3, i*i%15), Goal{}))
			}
			for i, follower := range ring {
				l.dataOf(follower).Goal = ToEntity(ring[(i+1)%count], 0)
			}
			l.rest(300)
			for _, follower := range ring {
				equal(t, "its word", l.lastWord(follower), "arrived")
			}
		}
	})
}

func TestFollowersDoNotChaseEachOtherRoundAPillarForEver(t *testing.T) {
	level := blank(t, 12, 12, search.Bounded)
	for i := range 100 {
		level.SetBlocked(1+i%10, 1+i/10, true)
	}
	solidOrNot(t, func(t *testing.T, solid bool) {
		for _, bystanders := range bystanderCounts[:2] {
			l := logbookOn(t, level)
			l.addBystanders(bystanders)
			ring := []donburi.Entity{l.walker(solid, mid(0, 0), Goal{}), l.walker(solid, mid(11, 0), Goal{}), l.walker(solid, mid(11, 11), Goal{}), l.walker(solid, mid(0, 11), Goal{})}
			for i, follower := range ring {
				l.dataOf(follower).Goal = ToEntity(ring[(i+1)%4], 0)
				l.run(1)
			}
			l.run(500)
			l.rest(0)
		}
	})
}

func TestTwoArmiesOfFollowersRestAndThenGoOnToWhoIsLeft(t *testing.T) {
	l := logbookOn(t, blank(t, 20, 5, search.Bounded))
	soldier := func(at Vec, own, foes Layers) donburi.Entity {
		follower := l.walker(false, at, ToNearest(foes))
		l.Attach(follower, systems.With(l.Engine, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: own}))
		return follower
	}
	red, blue, other := soldier(mid(0, 2), rocks, food), soldier(mid(19, 2), food, rocks), soldier(mid(19, 4), food, rocks)
	l.rest(200)
	l.Remove(blue)
	l.dataOf(other).Speed, *l.at(other) = 0, l.at(red).Add(Vec{X: 2 * One})
	clear(l.said)
	l.rest(100)
	equal(t, "its word", l.words(red), "arrived")
}

func TestFollowersShareCellsOnlyWhereThereAreTooFew(t *testing.T) {
	for count, cells := range map[int]int{3: 3, 4: 4, 9: 4} {
		l := logbookOn(t, drawn(t, "../.."))
		var group []donburi.Entity
		for range count {
			group = append(group, l.walker(false, mid(0, 0), To(cell(1, 1))))
		}
		l.rest(400)
		taken := map[search.Cell]bool{}
		for _, follower := range group {
			taken[l.at(follower).Cell()] = true
			equal(t, "its words", l.words(follower), "arrived")
		}
		equal(t, "cells in use", len(taken), cells)
	}
}

func TestFollowersTrappedOnTheirGoalComeToRest(t *testing.T) {
	l := logbookOn(t, blank(t, 40, 40, search.Bounded))
	l.SetExits(5, 5, 0)
	l.walker(false, mid(5, 5), To(cell(5, 5)))
	l.walker(false, mid(5, 5), To(cell(5, 5)))
	l.rest(800)
	late := l.walker(false, mid(35, 35), To(cell(5, 5)))
	l.rest(400)
	equal(t, "the area has stayed small", l.at(late).Sub(mid(5, 5)).Length() < 7*One, true)
}

func TestACrowdSpreadsRoundTheOneTargetThatItCameTo(t *testing.T) {
	l := logbookOn(t, blank(t, 60, 20, search.Bounded))
	for i := range 40 {
		l.snack(40+i%20, i/20)
	}
	l.snack(8, 10)
	taken := map[search.Cell]bool{}
	for i := range 20 {
		l.walker(false, mid(0, i), ToNearest(food))
	}
	l.rest(250)
	for follower := range systems.All(l.Engine, Follower) {
		taken[l.at(follower).Cell()] = true
	}
	equal(t, "cells in use", len(taken), 20)
}

func TestALedgeBesideTheGoalDoesNotWidenItsArea(t *testing.T) {
	l := logbookOn(t, drawn(t, "............/.##########./............"))
	l.SetExits(0, 1, search.South)
	l.walker(false, mid(0, 0), To(cell(0, 0)))
	l.walker(false, mid(1, 0), To(cell(0, 0)))
	late := l.walker(false, mid(0, 2), To(cell(0, 0)))
	l.rest(300)
	equal(t, "it has come round", l.at(late).Cell().Y == 0 && l.at(late).Cell().X < 6, true)
}

func TestAFollowerComesUpToItsOwnSideOfWhatCoversItsGoal(t *testing.T) {
	sketch(t, "...........", func(t *testing.T, l logbook, y symmetry) {
		building := l.body(y.mid(5, 0), Vec{}, BodyData{Shape: y.box(3, 1)})
		west, east := l.walker(false, y.mid(0, 0), ToEntity(building, 0)), l.walker(false, y.mid(10, 0), To(y.cell(5, 0)))
		l.rest(50)
		equal(t, "places", [2]Vec{*l.at(west), *l.at(east)}, [2]Vec{y.mid(3, 0), y.mid(7, 0)})
		equal(t, "words", l.words(west)+" "+l.words(east), "arrived arrived")
	})
}

func TestAFollowerSaysOnceWhyItCannotGetOnAndGoesOnWhenItCan(t *testing.T) {
	lakes := pricing(map[uint8]int{lake: search.Forbidden})
	remove := func(l logbook, entity donburi.Entity) func() { return func() { l.Remove(entity) } }
	for name, c := range map[string]struct {
		block func(l logbook, follower donburi.Entity) (unblock func())
		word  string
		stops int
	}{
		"a wall": {func(l logbook, _ donburi.Entity) func() {
			l.SetWall(5, 0, true)
			return func() { l.SetWall(5, 0, false) }
		}, "no-way", 0},
		"a building": {func(l logbook, _ donburi.Entity) func() { return remove(l, l.body(mid(5, 0), Vec{}, BodyData{})) }, "no-way", 0},
		"a drifting rock": {func(l logbook, _ donburi.Entity) func() {
			return remove(l, l.body(mid(5, 0), Vec{X: 1}, BodyData{Shape: Circle(One / 4)}))
		}, "held-up", 4},
		"a parked unit": {func(l logbook, _ donburi.Entity) func() {
			return remove(l, l.unit(mid(5, 0), NavigatorData{Speed: One}))
		}, "held-up", 4},
		"no class": {func(l logbook, follower donburi.Entity) func() {
			l.dataOf(follower).Class = 1
			return func() { must(t, l.SetClass(1, lakes)) }
		}, "no-way", 0},
		"no shore": {func(l logbook, follower donburi.Entity) func() {
			must(t, l.SetClass(1, lakes))
			l.dataOf(follower).Class = 1
			l.SetCost(0, 0, lake)
			l.SetWall(1, 0, true)
			return func() { l.SetWall(1, 0, false) }
		}, "no-way", 0},
		"no ground": {func(l logbook, _ donburi.Entity) func() {
			build := func(wall bool) {
				for x := range 9 {
					l.SetWall(x, 0, wall)
				}
			}
			build(true)
			return func() { build(false) }
		}, "no-way", 0},
	} {
		t.Run(name, func(t *testing.T) {
			solidOrNot(t, func(t *testing.T, solid bool) {
				l := logbookOn(t, drawn(t, "........."))
				follower := l.walker(solid, mid(0, 0), To(cell(8, 0)))
				unblock := c.block(l, follower)
				l.rest(200)
				equal(t, "its words", l.words(follower), c.word)
				equal(t, "where it waits", l.at(follower).Cell().X, c.stops)
				must(t, l.load(withoutCache(t, l.file())))
				l.steps(200)
				unblock()
				l.rest(100)
				equal(t, "its words", l.words(follower), c.word+" arrived")
			})
		})
	}
}

func TestACrowdThatIsCutOffStopsJostling(t *testing.T) {
	for _, bystanders := range bystanderCounts[:2] {
		l := logbookOn(t, drawn(t, "......#./......../......#."))
		l.addBystanders(bystanders)
		l.body(mid(6, 1), Vec{X: 1}, BodyData{Shape: Circle(One / 4)})
		for i := range 30 {
			l.walker(false, mid(i%4, i%3), To(cell(7, 1)))
		}
		l.rest(400)
		equal(t, "how many have spoken", len(l.said), 30)
	}
}

func TestABodyTooWideForADoorStallsThere(t *testing.T) {
	for _, role := range []Role{Obstacle, Passive} {
		l := logbookOn(t, drawn(t, "....#..../....#..../........./....#..../....#...."))
		follower := l.walker(false, mid(1, 2), To(cell(8, 2)))
		l.Attach(follower, systems.With(l.Engine, Body, BodyData{Shape: Circle(9 * One / 10), Role: role, StoppedBy: Walls}))
		l.rest(600)
		equal(t, "its words", l.words(follower), "held-up")
		l.SetWall(4, 1, false)
		l.SetWall(4, 3, false)
		l.rest(300) // push-out keeps it from the middle of its goal
		equal(t, "its words", l.words(follower), "held-up arrived")
	}
}

func TestAFollowerWithABodyCrossesFreeGroundAndSlowLinksWithoutStalling(t *testing.T) {
	for _, role := range []Role{Obstacle, Passive} {
		l := logbookOn(t, drawn(t, strings.Repeat("0", 60)+"#.."))
		must(t, l.SetLink(search.Link{From: cell(59, 0), To: cell(61, 0), Ticks: 200}))
		follower := l.walker(true, mid(0, 0), To(cell(62, 0)))
		systems.Get(l.Engine, Body, follower).Role = role
		l.rest(470)
		equal(t, "its words", l.words(follower), "arrived")
	}
}

func TestDoorsThatOpenByTurnsKeepNoFollowerPacing(t *testing.T) {
	t.Parallel()
	for _, period := range []int{20, 33, 400} {
		level := blank(t, 41, 3, search.Bounded)
		for x := 1; x < 40; x++ {
			level.SetBlocked(x, 1, true)
		}
		for _, bystanders := range bystanderCounts[:2] {
			s := stageOn(t, level)
			s.addBystanders(bystanders)
			follower := s.follower(mid(20, 0), FollowerData{Goal: To(cell(20, 2)), Speed: 8 * One / Fixed(period+20)})
			turns, last := 0, Fixed(0)
			for s.at(follower).Cell().Y == 0 {
				if s.Ticks() > 14*period {
					t.Fatalf("at period %d it is still at %s", period, inCells(*s.at(follower)))
				}
				s.SetWall(0, 1, s.Ticks()/period%2 == 0)
				s.SetWall(40, 1, s.Ticks()/period%2 == 1)
				s.Tick()
				if x := s.Motion(follower).X; x != 0 {
					turns, last = turns+max(-int(clampSign(x)*clampSign(last)), 0), x
				}
			}
			equal(t, "it turned only a few times", turns <= 4, true)
		}
	}
}

func clampSign(f Fixed) Fixed { return min(max(f, -1), 1) }

func TestAFollowerThatBalksGivesInIfTheDoorStaysShut(t *testing.T) {
	l := logbookOn(t, drawn(t, "...................../.###################./....................."))
	follower := l.walker(false, mid(10, 0), To(cell(10, 2)))
	for turn := range 4 {
		l.SetWall(0, 1, turn%2 == 0)
		l.SetWall(20, 1, turn%2 == 1)
		l.steps(10)
	}
	equal(t, "its motion", l.Motion(follower), Vec{})
	l.rest(400)
	equal(t, "its words", l.words(follower), "arrived")
}

func TestSolidFollowersOfTwoTeamsDoNotPassInACorridor(t *testing.T) {
	sketch(t, ".........", func(t *testing.T, l logbook, y symmetry) {
		red, blue := l.walker(true, y.mid(0, 0), To(y.cell(8, 0))), l.walker(true, y.mid(8, 0), To(y.cell(0, 0)))
		l.dataOf(blue).Team = 1
		l.rest(200)
		equal(t, "words", l.words(red)+" "+l.words(blue), "held-up held-up")
		l.dataOf(red).Ignores = food
		l.rest(100)
		equal(t, "words", l.words(red)+" "+l.words(blue), "held-up arrived held-up arrived")
	})
}

func TestSolidTeamMatesBackOutOfACorridorForEachOther(t *testing.T) {
	sketch(t, "...#######.../............./...#######...", func(t *testing.T, l logbook, y symmetry) {
		var all []donburi.Entity
		for i := range 2 {
			all = append(all, l.walker(true, y.mid(2+i, 1), To(y.cell(12, 0))), l.walker(true, y.mid(10-i, 1), To(y.cell(0, 0))))
		}
		l.rest(900)
		for i, follower := range all {
			equal(t, "its word", l.lastWord(follower), "arrived")
			equal(t, "it is through", l.at(follower).Sub(y.mid(12*(1-i%2), 0)).Length() < 3*One, true)
		}
	})
}

func TestASolidFollowerGoesTheLongWayRoundAGuard(t *testing.T) {
	open, wall := strings.Repeat(".", 40), "."+strings.Repeat("#", 38)+"."
	sketch(t, open+"/"+wall+"/"+open, func(t *testing.T, l logbook, y symmetry) {
		l.solidFollower(y.mid(0, 1), FollowerData{Speed: One / 4, Team: 1})
		follower := l.walker(true, y.mid(3, 0), To(y.cell(3, 2)))
		l.rest(520)
		equal(t, "its words", l.words(follower), "arrived")
		equal(t, "its place", *l.at(follower), y.mid(3, 2))
	})
}

func TestASolidFollowerWaitsBesideAGoalThatAnotherHolds(t *testing.T) {
	sketch(t, "...../...../.....", func(t *testing.T, l logbook, y symmetry) {
		guard := l.solidFollower(y.mid(3, 1), FollowerData{Speed: One / 4, Team: 1})
		follower := l.walker(true, y.mid(0, 1), To(y.cell(3, 1)))
		l.rest(200)
		equal(t, "its words", l.words(follower), "goal-taken")
		l.Remove(guard)
		l.rest(100)
		equal(t, "its place", *l.at(follower), y.mid(3, 1))
	})
}

func TestAFollowerOfTeamZeroMakesWayAndReturns(t *testing.T) {
	for _, unit := range []bool{false, true} {
		sketch(t, "........./####.####", func(t *testing.T, l logbook, y symmetry) {
			idler := l.walker(true, y.mid(4, 0), Goal{})
			var passer donburi.Entity
			if unit {
				passer = l.solidNavigator(y.mid(0, 0), NavigatorData{Goal: To(y.cell(8, 0)), Speed: One / 4}, troopRadius)
			} else {
				passer = l.walker(true, y.mid(0, 0), To(y.cell(8, 0)))
			}
			l.rest(200)
			equal(t, "places", [2]Vec{*l.at(idler), *l.at(passer)}, [2]Vec{y.mid(4, 0), y.mid(8, 0)})
		})
	}
}

func TestAFollowerThatIsAlwaysInTheWayTakesANewPlace(t *testing.T) {
	sketch(t, "........./####.####", func(t *testing.T, l logbook, y symmetry) {
		follower := l.walker(true, y.mid(4, 0), To(y.cell(4, 0)))
		unit := l.solidNavigator(y.mid(0, 0), NavigatorData{Speed: One / 4}, troopRadius)
		var places []search.Cell
		for trip := range 4 {
			l.orders(unit).Goal = To(y.cell(8-trip%2*8, 0))
			l.steps(150)
			places = append(places, l.at(follower).Cell())
		}
		equal(t, "its places", fmt.Sprint(places), fmt.Sprint([]search.Cell{y.cell(4, 0), y.cell(4, 0), y.cell(4, 1), y.cell(4, 1)}))
		equal(t, "its words", l.words(follower), "arrived")
	})
}

func TestASolidCrowdAllArrivesThroughADoorOrAlongADeadEnd(t *testing.T) {
	for _, c := range []struct {
		count, door int
		radius      Fixed
	}{{30, 1, troopRadius}, {30, 2, One / 2}, {9, 5, One}, {8, 0, troopRadius}} {
		level := blank(t, 36, 15, search.Bounded)
		for y := range 15 {
			for x := 14; x == 14 || x < 36 && c.door == 0; x++ {
				level.SetBlocked(x, y, y < 7-c.door/2 || y >= 7-c.door/2+max(c.door, 1))
			}
		}
		l, gap := logbookOn(t, level), 1
		if c.radius > One/2 {
			gap = 3
		}
		for i := range c.count {
			systems.Get(l.Engine, Body, l.walker(true, mid(1+i/5*gap, 1+i%5*gap), To(cell(25, 7)))).Shape = Circle(c.radius)
		}
		l.rest(1200)
		for follower := range systems.All(l.Engine, Follower) {
			if at := l.at(follower).Cell(); l.lastWord(follower) != "arrived" || at.X <= 14 {
				t.Errorf("%+v: one is on %v, having said %q", c, at, l.words(follower))
			}
		}
	}
}

// The oracle is a search on the map with every other body on it.
func TestSolidCrowdsComeToRestAndNoneStallsWithAFreeWay(t *testing.T) {
	for seed := range seeds(40) {
		d := roll(t, seed, 5)
		if d.level.Width()*d.level.Height() > 600 {
			continue
		}
		l, goals, width := logbookOn(t, d.level), [4]Goal{To(d.cell()), To(d.cell()), To(d.cell())}, d.level.Width()
		spots := slices.DeleteFunc(d.Perm(width*d.level.Height()), func(i int) bool { return d.level.Blocked(i%width, i/width) })
		for _, i := range spots[:min(len(spots)/(2+seed%4), 24)] {
			follower := l.solidFollower(mid(i%width, i/width), FollowerData{Goal: goals[d.IntN(4)], Speed: One/6 + d.upTo(One/3), Team: uint8(d.IntN(1 + seed%2))})
			systems.Get(l.Engine, Body, follower).Shape.Radius = One/5 + d.upTo(3*One/10)
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			l.t = t
			l.rest(3600)
			for follower, data := range systems.All(l.Engine, Follower) {
				if data.Goal.Kind == NoGoal || l.lastWord(follower) == "arrived" {
					continue
				}
				l.GridWithout(follower, 0, func(g *search.Grid) {
					if way := l.Workspace().Path(nil, g, l.at(follower).Cell(), data.Goal.Cell, search.PathOptions{}); way.Status == search.Found || l.words(follower) == "" {
						t.Errorf("%v has said %q on %v, with the way %v in\n%v", follower, l.words(follower), l.at(follower).Cell(), way.Path, g)
					}
				})
			}
		})
	}
}

func TestALinkOutOfReachKeepsNobodyFromSettling(t *testing.T) {
	l := logbookOn(t, drawn(t, "..#.."))
	l.walker(false, mid(0, 0), To(cell(1, 0)))
	second := l.walker(false, mid(0, 0), To(cell(1, 0)))
	l.step()
	must(t, l.SetLink(search.Link{From: cell(3, 0), To: cell(4, 0)}))
	l.rest(200)
	equal(t, "its words", l.words(second), "arrived")
}

func TestAStrandedFollowerWhoseLinkIsBlockedStopsSearching(t *testing.T) {
	l := logbookOn(t, drawn(t, ".#."))
	must(t, l.SetLink(search.Link{From: cell(0, 0), To: cell(2, 0)}))
	l.body(mid(0, 0), Vec{}, BodyData{})
	guard, follower := l.walker(true, mid(2, 0), Goal{}), l.walker(true, mid(0, 0), To(cell(2, 0)))
	l.rest(200)
	l.Remove(guard)
	l.rest(100)
	equal(t, "its words", l.words(follower), "held-up arrived")
}

func TestAFollowerThatIsTurnedBackAfterAWaitInVainSaysSo(t *testing.T) {
	l := logbookOn(t, drawn(t, "...................../.###################./....................."))
	follower := l.walker(false, mid(10, 0), To(cell(10, 2)))
	for turn, ticks := range []int{10, 10, 10, 250, 200} {
		l.SetWall(0, 1, turn%2 == 0)
		l.SetWall(20, 1, turn%2 == 1)
		l.steps(ticks)
	}
	equal(t, "its words", l.words(follower), "held-up")
	l.steps(450)
	equal(t, "its words", l.words(follower), "held-up arrived")
}

func TestAFollowerThatCanNeverClearTheWayHoldsItsGround(t *testing.T) {
	l := logbookOn(t, drawn(t, ".../..#"))
	follower := l.walker(true, mid(0, 1), Goal{})
	l.solidNavigator(standOn(cell(1, 0), 2), NavigatorData{Goal: To(cell(2, 1)), Speed: One / 4, Size: 2, Horizon: 6}, 9*One/10)
	l.run(700)
	for range 100 {
		l.Tick()
		equal(t, "its motion", l.Motion(follower), Vec{})
	}
}

func TestAStrandedFollowerTakesTheOtherShoreIfOneIsTaken(t *testing.T) {
	l := logbookOn(t, drawn(t, ".2222./.####."))
	must(t, l.SetClass(1, pricing(map[uint8]int{lake: search.Forbidden})))
	l.solidFollower(mid(0, 0), FollowerData{Speed: One / 4, Team: 1})
	must(t, l.SetLink(search.Link{From: cell(5, 1), To: cell(0, 1), Cost: 1}))
	follower := l.solidFollower(mid(1, 0), FollowerData{Goal: To(cell(0, 1)), Speed: One / 4, Class: 1})
	l.rest(150)
	equal(t, "its words", l.words(follower), "arrived")
}

func TestAFollowerHeedsANewClassWhileItMakesWay(t *testing.T) {
	l := logbookOn(t, drawn(t, "...../##2##"))
	must(t, l.SetClass(1, pricing(map[uint8]int{lake: search.Forbidden})))
	follower := l.solidFollower(mid(2, 0), FollowerData{Speed: One / 16})
	l.walker(true, mid(1, 0), To(cell(4, 0)))
	for l.Motion(follower).Y == 0 && l.Ticks() < 100 {
		l.step()
	}
	l.dataOf(follower).Class = 1
	for range 100 {
		l.step()
		equal(t, "its row", l.at(follower).Cell().Y, 0)
	}
}

func TestAFollowerDoesNotWaitForAUnitThatKeepsParkingInItsWay(t *testing.T) {
	l := logbookOn(t, drawn(t, "...................../.###################./....................."))
	follower, unit := l.walker(false, mid(10, 0), To(cell(10, 2))), l.unit(mid(0, 1), NavigatorData{Speed: One})
	for turn := range 6 {
		l.Teleport(unit, mid(turn%2*20, 1))
		l.steps(10)
		equal(t, "it is moving", l.Motion(follower) != Vec{}, true)
	}
}

func TestAFollowerThatIsAskedToMakeWayInVainStillStallsInTime(t *testing.T) {
	l := logbookOn(t, blank(t, 2, 1, search.Torus))
	first, second := l.walker(true, mid(0, 0), To(cell(1, 0))), l.walker(true, mid(1, 0), To(cell(0, 0)))
	l.steps(200)
	equal(t, "words", l.words(first)+" "+l.words(second), "goal-taken goal-taken")
}

func TestAFollowerThatIsSetBackGoesOnWithoutAWord(t *testing.T) {
	for _, role := range []Role{Obstacle, Passive} {
		l := logbookOn(t, blank(t, 90, 3, search.Bounded))
		follower := l.walker(true, mid(80, 1), To(cell(89, 1)))
		systems.Get(l.Engine, Body, follower).Role = role
		l.steps(10)
		l.Teleport(follower, mid(0, 1))
		work := l.Stats().CrowdWork
		l.steps(300)
		equal(t, "its searches", l.Stats().CrowdWork, work)
		l.rest(100)
		equal(t, "its words", l.words(follower), "arrived")
	}
}

func TestAFollowerThatAWindBlowsBackGoesOnWhenThatDrops(t *testing.T) {
	l := logbookOn(t, blank(t, 90, 3, search.Bounded))
	follower := l.walker(true, mid(80, 1), To(cell(89, 1)))
	systems.Get(l.Engine, Body, follower).Role = Passive
	for l.at(follower).X > 2*One {
		l.at(follower).X -= One / 2
		l.step()
	}
	l.rest(400)
	equal(t, "its last word", l.lastWord(follower), "arrived")
}

func TestASolidFollowerArrivesAtItsQuarryFromAnySide(t *testing.T) {
	for _, speed := range []Fixed{One / 8, One / 5, One / 3} {
		for i := range 25 {
			l := logbookOn(t, blank(t, 5, 5, search.Bounded))
			quarry := l.walker(true, mid(0, 1), Goal{})
			chaser := l.solidFollower(mid(i%5, i/5), FollowerData{Goal: ToEntity(quarry, 0), Speed: speed})
			l.rest(100)
			equal(t, fmt.Sprint("the words from ", i), l.words(chaser), "arrived")
			equal(t, "it is beside its quarry", l.at(chaser).Sub(mid(0, 1)).Length() <= One, true)
		}
	}
}

// followerRing returns followers who each chase the next, spread along a torus one cell high.
func followerRing(t *testing.T, count, gap int, oneWay bool) (logbook, []donburi.Entity) {
	l := logbookOn(t, blank(t, count*gap, 1, search.Torus))
	for x := 0; oneWay && x < count*gap; x++ {
		l.SetExits(x, 0, search.East)
	}
	var all []donburi.Entity
	for i := range count {
		all = append(all, l.walker(false, mid(i*gap, 0), Goal{}))
	}
	for i, follower := range all {
		l.dataOf(follower).Goal = ToEntity(all[(i+1)%count], 0)
	}
	return l, all
}

func TestARingOfFollowersClosesWhereItCan(t *testing.T) {
	l, all := followerRing(t, 4, 12, false)
	for range 4 { // each time, they have all their patience again
		l.rest(600)
		for i, follower := range all {
			equal(t, "its words", strings.ReplaceAll(l.words(follower), "arrived ", ""), "arrived")
			l.Teleport(follower, mid(12*i, 0))
		}
		clear(l.said)
	}
}

func TestRingsOfFollowersThatSeekEachOtherClose(t *testing.T) {
	l := logbookOn(t, blank(t, 48, 3, search.Torus))
	for x := range 48 {
		l.SetWall(x, 1, true)
		must(t, l.SetBorder(x, 0, search.North, search.Fence))
	}
	var rings [2][]donburi.Entity // which share their flows
	for i := range 8 {
		rings[i/4] = append(rings[i/4], l.walker(false, mid(i%4*12, i/4*2), Goal{}))
	}
	seekEachOther(l.stage, rings[0])
	seekEachOther(l.stage, rings[1])
	l.rest(900)
	for _, follower := range slices.Concat(rings[:]...) {
		equal(t, "its words", strings.ReplaceAll(l.words(follower), "arrived ", ""), "arrived")
	}
}

func TestTargetsThatMoveFarOffDoNotHoldUpARingOfFollowers(t *testing.T) {
	l := logbookOn(t, blank(t, 80, 80, search.Bounded))
	pair := []donburi.Entity{l.walker(false, mid(0, 0), Goal{}), l.walker(false, mid(20, 0), Goal{})}
	seekEachOther(l.stage, pair)
	l.dataOf(pair[0]).Speed, l.dataOf(pair[1]).Speed = One/16, 0
	for i := range 8 { // one of them enters a cell on each tick
		l.body(mid(0, 70+i).Add(Vec{X: Fixed(i) * One / 8}), Vec{X: One / 8}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: preyLayer(1)})
	}
	l.steps(20*16 + 10)
	equal(t, "its words", l.words(pair[0]), "arrived")
}

func TestOneOfARingOfFollowersThatCannotCloseStalls(t *testing.T) {
	for _, count := range []int{3, 40} {
		l, all := followerRing(t, count, 800/count/count+12, true)
		l.rest(3600)
		must(t, l.load(withoutCache(t, l.file())))
		said := l.words(all[0])
		l.rest(1)
		equal(t, "the anchor's words", said+"/"+l.words(all[0]), "held-up/held-up")
		l.dataOf(all[1]).Goal = Goal{}
		l.rest(3600)
		equal(t, "its word once the ring is broken", l.lastWord(all[0]), "arrived")
	}
}

func TestNobodyRunsForEverFromAChaserThatParksOnIt(t *testing.T) {
	for _, follows := range []bool{false, true} {
		s := stageOn(t, blank(t, 9, 5, search.Bounded))
		prey := s.navigator(mid(6, 2), NavigatorData{Goal: To(cell(6, 2)), Speed: One / 8, Size: 3})
		if follows {
			prey = s.walker(false, mid(6, 2), To(cell(6, 2)))
		}
		s.Attach(prey, systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: food}))
		hunter := s.unit(mid(0, 2), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
		s.run(60)
		must(t, s.load(withoutCache(t, s.file())))
		for range 100 {
			s.Tick()
			equal(t, "the prey's place", *s.at(prey), mid(6, 2))
			equal(t, "the hunter has arrived", s.route(hunter).Arrived, true)
		}
		s.orders(hunter).Goal = To(s.cellOf(hunter))
		s.run(30)
		equal(t, "it leaves one that is no chaser", *s.at(prey) != mid(6, 2), true)
	}
}

func TestAFollowerThatStalledBeforeItSetOutIsSavedWhereItStands(t *testing.T) {
	l := logbookOn(t, blank(t, 90, 1, search.Bounded))
	follower := l.solidFollower(mid(89, 0), FollowerData{Goal: To(cell(0, 0)), Speed: One / 4, Class: 1})
	l.steps(5)
	must(t, l.load(withoutCache(t, l.file())))
	must(t, l.SetClass(1, systems.Class{}))
	l.steps(2)
	work := l.Stats().CrowdWork
	l.steps(300)
	equal(t, "its searches", l.Stats().CrowdWork, work)
	l.rest(100)
	equal(t, "its words", l.words(follower), "no-way arrived")
}

func TestARingOfFollowersClosesWhileTheMapIsEdited(t *testing.T) {
	l, all := followerRing(t, 4, 12, false)
	for tick := range 400 {
		l.SetCost(40, 0, uint8(1+tick%2))
		l.step()
	}
	for _, follower := range all {
		equal(t, "its word", l.lastWord(follower), "arrived")
	}
}

func TestAnEditHasTheAnchorOfARingTryAgain(t *testing.T) {
	l, all := followerRing(t, 3, 12, true)
	l.rest(900)
	l.SetCost(0, 0, 2)
	l.steps(2)
	equal(t, "it is under way", l.Motion(all[0]).X > 0, true)
}

func TestAFollowerDoesNotStallWhileItsQueueMoves(t *testing.T) {
	l := logbookOn(t, drawn(t, "...#...../...#...../...#....."))
	must(t, l.SetLink(search.Link{From: cell(1, 1), To: cell(4, 1), Ticks: 80}))
	for _, at := range []Vec{mid(1, 1), mid(0, 1), mid(1, 0), mid(2, 1), mid(1, 2)} {
		l.walker(true, at, To(cell(8, 1)))
	}
	l.rest(1200)
	for follower := range systems.All(l.Engine, Follower) {
		equal(t, "its words", l.words(follower), "arrived")
	}
}

func TestAFollowerDoesNotStallWhileItWaitsForAField(t *testing.T) {
	l := logbook{newStage(t, systems.Config{Map: drawn(t, "......./.#####./......."), FlowEvery: 300}), map[donburi.Entity][]string{}}
	follower := l.walker(true, mid(1, 0), To(cell(6, 0)))
	systems.Get(l.Engine, Body, follower).Role = Passive
	l.step()
	l.SetWall(3, 0, true)
	l.rest(400)
	equal(t, "its words", l.words(follower), "arrived")
}

func TestAFollowerThatGainsBetweenItsTurnsNeverBalks(t *testing.T) {
	open := strings.Repeat(".", 121)
	l := logbookOn(t, drawn(t, open+"/"+strings.Repeat("."+strings.Repeat("#", 19), 6)+"./"+open))
	follower := l.walker(false, mid(0, 0), To(cell(120, 1)))
	for x := 6; x < 120; x += 20 {
		for start := l.Ticks(); l.at(follower).Cell().X < x; l.step() {
			if l.Ticks() > start+160 {
				t.Fatalf("it is still at %s", inCells(*l.at(follower)))
			}
		}
		l.SetWall(x+4, l.at(follower).Cell().Y, true)
	}
}

func TestAFollowerGoesThroughADoorThatWidensJustAsItStalls(t *testing.T) {
	for ticks := 120; ticks < 150; ticks++ {
		l := logbookOn(t, drawn(t, "....#..../....#..../........./....#..../....#...."))
		follower := l.walker(false, mid(1, 2), To(cell(7, 2)))
		l.Attach(follower, systems.With(l.Engine, Body, BodyData{Shape: Circle(9 * One / 10), Role: Passive, StoppedBy: Walls}))
		l.steps(ticks)
		l.SetWall(4, 1, false)
		l.SetWall(4, 3, false)
		l.steps(60)
		equal(t, fmt.Sprint("its word, after ", ticks), l.lastWord(follower), "arrived")
	}
}
