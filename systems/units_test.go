package systems_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/audit"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const unitRadius = 2 * One / 5

// unit makes a solid navigator, of team 1 unless it names another.
func (s stage) unit(at Vec, nav NavigatorData) donburi.Entity {
	return s.sizedUnit(at, nav, unitRadius)
}

func (s stage) sizedUnit(at Vec, nav NavigatorData, radius Fixed) donburi.Entity {
	nav.Team = max(nav.Team, 1)
	return s.solidNavigator(at, nav, radius)
}

func (s stage) orders(unit donburi.Entity) *NavigatorData {
	return systems.Get(s.Engine, Navigator, unit)
}

// runApart ticks until a condition holds, and fails if that takes too long or two units ever overlap.
func (s stage) runApart(ticks int, done func() bool) {
	s.t.Helper()
	var auditor audit.Auditor
	for end := s.Ticks() + ticks; done == nil || !done(); {
		if s.Ticks() == end {
			if done != nil {
				s.t.Fatalf("not done by tick %d:\n%s", end, s.picture())
			}
			return
		}
		s.Tick()
		if err := auditor.Units(s.Engine); err != nil {
			s.t.Fatalf("tick %d: %v\n%s", s.Ticks(), err, s.picture())
		}
	}
}

func (s stage) allArrived(units ...donburi.Entity) func() bool {
	return func() bool {
		return !slices.ContainsFunc(units, func(unit donburi.Entity) bool {
			route, _ := s.Route(unit)
			return !route.Arrived
		})
	}
}

// quietFor is true once no navigator has moved for so many ticks.
func (s stage) quietFor(ticks int) func() bool {
	lastMove := s.Ticks()
	return func() bool {
		for entity := range systems.All(s.Engine, Navigator) {
			if s.Motion(entity) != (Vec{}) {
				lastMove = s.Ticks()
			}
		}
		return s.Ticks()-lastMove > ticks
	}
}

// picture draws navigators as letters, in capitals until they arrive, and lists those.
func (s stage) picture() string {
	rows, notes, i := bytes.Fields([]byte(s.Map().String())), "", 0
	for entity, nav := range systems.All(s.Engine, Navigator) {
		route, _ := s.Route(entity)
		letter := byte('a' + i%26)
		if i++; !route.Arrived && nav.Goal.Kind != NoGoal {
			letter -= 'a' - 'A'
			notes += fmt.Sprintf("\n%c at %v, team %d, to %v: %+v", letter, s.at(entity).Cell(), nav.Team, nav.Goal.Cell, route)
		}
		if body := systems.Get(s.Engine, Body, entity); body != nil {
			for _, c := range s.Footprint(nil, body.Shape, *s.at(entity)) {
				rows[c.Y][c.X] = letter
			}
		}
	}
	return string(bytes.Join(rows, []byte("\n"))) + notes
}

var unitSpeeds = []Fixed{One / 8, One / 5, One / 3, 3 * One / 2}

// eachTurnAndSpeed runs a test in all eight symmetries, with four directions and eight, and at several speeds.
func eachTurnAndSpeed(t *testing.T, width, height int, wall func(x, y int) bool, test func(s stage, y symmetry, nav NavigatorData)) {
	t.Helper()
	eachSymmetry(t, width, height, func(t *testing.T, y symmetry) {
		for i, speed := range unitSpeeds {
			test(stageOn(t, y.level(t, search.Bounded, wall)), y, NavigatorData{Speed: speed, Diagonal: i%2 == 1 != y.flipX})
		}
	})
}

func (y symmetry) to(nav NavigatorData, cx, cy int) NavigatorData {
	nav.Goal = To(y.cell(cx, cy))
	return nav
}

func TestUnitsGivenOneCellSettleRoundIt(t *testing.T) {
	eachTurnAndSpeed(t, 36, 24, nil, func(s stage, y symmetry, nav NavigatorData) {
		arrivals, short := collect[systems.Arrival](s, "arrivals"), collect[systems.PartialArrival](s, "short")
		nav.Partial = true
		var units []donburi.Entity
		for i := range 30 {
			units = append(units, s.unit(y.mid(2+i%5, 8+i/5), y.to(nav, 25, 12)))
		}
		s.runApart(900, s.quietFor(130))
		for _, unit := range units {
			if away := s.at(unit).Sub(y.mid(25, 12)).Length(); away > 7*One {
				s.t.Fatalf("one rests %.1f cells away:\n%s", away.Float64(), s.picture())
			}
		}
		equal(s.t, "arrivals, and ends of partial routes", [2]int{len(*arrivals), len(*short)}, [2]int{1, 29})
		equal(s.t, "searches", s.Stats().Searches, 30)

		s.Remove((*arrivals)[0].Entity)
		s.runApart(900, func() bool { return len(*arrivals) == 2 })
	})
}

func TestUnitsCrossInAChoke(t *testing.T) {
	wall := func(x, y int) bool { return x == 15 && y != 6 && y != 7 }
	eachTurnAndSpeed(t, 31, 14, wall, func(s stage, y symmetry, nav NavigatorData) {
		var units []donburi.Entity
		for row := 5; row < 9; row++ {
			units = append(units, s.unit(y.mid(3, row), y.to(nav, 27, row)), s.unit(y.mid(27, row), y.to(nav, 3, row)))
		}
		touches := collect[systems.Collision](s, "touches")
		s.runApart(int(45*One/nav.Speed)+10, s.allArrived(units...))
		equal(s.t, "touches within ticks", len(*touches), 0)
	})
}

func TestAFastUnitOvertakes(t *testing.T) {
	eachTurnAndSpeed(t, 48, 9, nil, func(s stage, y symmetry, nav NavigatorData) {
		fast := s.unit(y.mid(2, 4), y.to(nav, 42, 4))
		slow := nav
		slow.Speed /= 5
		s.unit(y.mid(5, 4), y.to(slow, 46, 4))
		s.runApart(int(43*One/nav.Speed)+3, s.allArrived(fast))
	})
}

func TestAFriendInADoorStepsAsideAndReturns(t *testing.T) {
	wall := func(x, y int) bool { return x == 6 && y != 3 }
	for _, idle := range []bool{false, true} {
		eachTurnAndSpeed(t, 15, 7, wall, func(s stage, y symmetry, nav NavigatorData) {
			arrivals := collect[systems.Arrival](s, "arrivals")
			friend := s.unit(y.mid(6, 3), nav)
			if !idle {
				*s.orders(friend) = y.to(*s.orders(friend), 6, 3)
			}
			s.run(3)
			passer, madeWay := s.unit(y.mid(2, 3), y.to(nav, 12, 3)), false
			s.runApart(int(14*One/nav.Speed)+4, func() bool {
				for claim := range s.Claims() {
					madeWay = madeWay || claim.Entity == friend && claim.MakingWayFor == passer
				}
				return s.allArrived(passer)()
			})
			s.runApart(100, s.quietFor(30))
			equal(s.t, "the friend's place", *s.at(friend), y.mid(6, 3))
			equal(s.t, "it was shown making way", madeWay, true)
			_, routed := s.Route(friend)
			equal(s.t, "it has a route", routed, !idle)
			equal(s.t, "arrivals", len(*arrivals), map[bool]int{false: 2, true: 1}[idle])
		})
	}
}

func TestGuardsHoldAGapAndTheStallIsToldOnce(t *testing.T) {
	wall := func(x, y int) bool { return x == 6 && y != 3 && y != 4 }
	for _, guard := range []NavigatorData{{Team: 2, Speed: One / 4}, {Hold: true, Speed: One / 4}, {}} {
		eachTurnAndSpeed(t, 15, 7, wall, func(s stage, y symmetry, nav NavigatorData) {
			stalls := collect[systems.Stall](s, "stalls")
			first, second := s.unit(y.mid(6, 3), guard), s.unit(y.mid(6, 4), guard)
			passer := s.unit(y.mid(2, 3), y.to(nav, 12, 3))
			s.runApart(400, nil)
			equal(s.t, "the guards", [2]Vec{*s.at(first), *s.at(second)}, [2]Vec{y.mid(6, 3), y.mid(6, 4)})
			equal(s.t, "stalls and searches", [2]int{len(*stalls), s.Stats().Searches}, [2]int{1, 1})
			s.Remove(second)
			s.runApart(200, s.allArrived(passer))
		})
	}
}

func TestUnitsThatCannotPassWaitQuietly(t *testing.T) {
	for _, team := range []uint8{1, 2} {
		s := stageOn(t, drawn(t, ".........."))
		stalls := collect[systems.Stall](s, "stalls")
		east := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(9, 0)), Speed: One / 4})
		west := s.unit(mid(9, 0), NavigatorData{Goal: To(cell(0, 0)), Speed: One / 4, Team: team})
		s.runApart(400, s.quietFor(200))
		searches := s.Stats().Searches
		places := [2]Vec{*s.at(east), *s.at(west)}
		s.runApart(2000, nil)
		equal(t, "places", [2]Vec{*s.at(east), *s.at(west)}, places)
		equal(t, "further searches", s.Stats().Searches-searches, 0)
		equal(t, "stalls", len(*stalls), 2)
		s.Remove(west)
		s.runApart(100, s.allArrived(east))
	}
}

func TestEnemiesPassInTheOpenAndTakeTheOtherDoor(t *testing.T) {
	for _, rows := range []string{"............./............./.............", "...#######.../............./.###########./............."} {
		for _, speed := range unitSpeeds {
			s := stageOn(t, drawn(t, rows))
			east := s.unit(mid(0, 1), NavigatorData{Goal: To(cell(12, 1)), Speed: speed})
			west := s.unit(mid(12, 1), NavigatorData{Goal: To(cell(0, 1)), Speed: speed, Team: 2})
			s.runApart(1500, s.allArrived(east, west))
		}
	}
}

func TestUnitsChangePlacesInADeadEnd(t *testing.T) {
	for _, speed := range unitSpeeds {
		s := stageOn(t, drawn(t, "#.#######/........./#########"))
		inner := s.unit(mid(8, 1), NavigatorData{Goal: To(cell(6, 1)), Speed: speed})
		outer := s.unit(mid(3, 1), NavigatorData{Goal: To(cell(8, 1)), Speed: One / 4})
		s.runApart(1000, s.allArrived(inner, outer))
	}
}

func TestUnitsMadeInOnePlaceStepApart(t *testing.T) {
	s := field(t, 9, 9)
	for i := range 12 {
		s.unit(mid(4, 4).Add(Vec{X: Fixed(i%3) * One / 8}), NavigatorData{Speed: One / 4})
	}
	s.run(100)
	s.runApart(200, s.quietFor(60))
}

func TestUnitsWithAHorizonKeepApart(t *testing.T) {
	for _, horizon := range []int{0, 8} {
		s := field(t, 13, 5)
		east := s.unit(mid(0, 2), NavigatorData{Goal: To(cell(12, 2)), Speed: One / 4, Horizon: 8})
		west := s.unit(mid(12, 2), NavigatorData{Goal: To(cell(0, 2)), Speed: One / 4, Horizon: horizon})
		s.runApart(200, s.allArrived(east, west))
	}
}

func TestAUnitThatDoorsKeepTurningBackCommits(t *testing.T) {
	for _, bothShut := range []bool{false, true} {
		for _, period := range []int{25, 40, 70} {
			level := blank(t, 21, 41, search.Bounded)
			for y := 1; y < 40; y++ {
				level.SetBlocked(10, y, true)
			}
			s := stageOn(t, level)
			s.system("doors", systems.Input, func(e *systems.Engine) {
				odd := e.Ticks()/period%2 == 1
				e.SetWall(10, 0, odd)
				e.SetWall(10, 40, !odd && bothShut)
			})
			s.runApart(2000, s.allArrived(s.unit(mid(9, 14), NavigatorData{Goal: To(cell(11, 14)), Speed: One / 8})))
		}
	}
}

// army makes units of mixed speeds, sizes and manners wherever they fit apart.
func (d dice) army(s stage, count, teams, widest int) (units []donburi.Entity) {
	for range count {
		size, c := 1+d.IntN(widest)*d.IntN(2), d.cell()
		if !s.Grid(0).Fits(c.X, c.Y, size) || size >= min(d.level.Width(), d.level.Height()) {
			continue
		}
		at := Center(c).Add(Vec{X: Fixed(1-size%2) * One / 2, Y: Fixed(1-size%2) * One / 2})
		radius := Fixed(size)*One/2 - Fixed(d.IntN(3))*One/10
		units = append(units, s.sizedUnit(s.Wrap(at), NavigatorData{
			Speed: unitSpeeds[d.IntN(len(unitSpeeds))], Team: uint8(1 + d.IntN(teams)), Diagonal: d.IntN(2) == 0, AnyAngle: d.IntN(3) == 0,
		}, radius))
	}
	return units
}

func TestUnitsNeverOverlapWhateverHappens(t *testing.T) {
	t.Parallel()
	for seed := range seeds(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			var hashes [2]uint64
			for i := range hashes {
				d := roll(t, seed, 8)
				s := newStage(t, systems.Config{Map: d.level, Workers: 1 + 2*i, Budget: seed % 3 * 300, ImproveEvery: seed % 2})
				units := d.army(s, d.level.OpenCells()/5, 3, 3)
				if len(units) == 0 {
					return
				}
				touches := collect[systems.Collision](s, "touches")
				s.system("turmoil", systems.Input, func(e *systems.Engine) { d.meddle(s, units) })
				s.runApart(250, nil)
				for _, touch := range *touches {
					if touch.B != donburi.Null {
						t.Fatalf("%+v touched within a tick:\n%s", touch, s.picture())
					}
				}
				hashes[i] = s.Hash()
			}
			equal(t, "the hash with more workers", hashes[1], hashes[0])
		})
	}
}

// meddle changes the map or an order.
func (d dice) meddle(s stage, units []donburi.Entity) {
	nav, c := s.orders(units[d.IntN(len(units))]), d.cell()
	switch d.IntN(12) {
	case 0:
		s.SetWall(c.X, c.Y, d.IntN(3) == 0 && len(s.Occupants(nil, c.X, c.Y)) == 0)
	case 1:
		s.SetCost(c.X, c.Y, uint8(1+d.IntN(4)))
	case 2:
		nav.Hold, nav.Speed = d.IntN(3) == 0, unitSpeeds[d.IntN(len(unitSpeeds))]*Fixed(min(d.IntN(6), 1))
	case 3:
		nav.Goal = ToEntity(units[d.IntN(len(units))], d.IntN(3))
	case 4:
		s.SendGroup(units[d.IntN(len(units)):], systems.GroupOrder{To: c, March: d.IntN(2) == 0})
	case 5:
		nav.Goal, nav.Horizon = Goal{}, d.IntN(4)/3*6
	default:
		nav.Goal, nav.Partial = To(c), d.IntN(2) == 0
	}
}

func TestATeamOfAnySpeedsAndSizesAllArrives(t *testing.T) {
	for seed := range seeds(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := dice{rand.New(rand.NewPCG(uint64(seed), 1)), blank(t, 24, 20, search.Topology(seed%2))}
			widest := 1 + seed/2%3
			for range 70 / (widest * widest) {
				c := d.cell()
				d.level.SetBlocked(c.X, c.Y, true)
			}
			s := stageOn(t, d.level)
			units := d.army(s, 100/widest, 1, widest)
			// Each goes to where another of its size stood, so that all can stand at their goals at once.
			var sent []donburi.Entity
			taken := map[donburi.Entity]bool{}
			for _, unit := range units {
				from, size := s.standsIn(unit)
				for _, i := range d.Perm(len(units)) {
					to, theirs := s.standsIn(units[i])
					if !taken[units[i]] && theirs == size && s.Workspace().Path(nil, d.level, from, to, search.PathOptions{Size: size}).Status == search.Found {
						s.orders(unit).Goal, taken[units[i]], sent = To(to), true, append(sent, unit)
						break
					}
				}
			}
			s.runApart(4000, s.allArrived(sent...))
		})
	}
}

func (s stage) standsIn(unit donburi.Entity) (search.Cell, int) {
	size := (2*systems.Get(s.Engine, Body, unit).Shape.Radius + One - 1).Floor()
	c, _ := s.Map().Wrap(s.at(unit).Sub(Vec{X: One / 4, Y: One / 4}).Cell())
	return c, size
}
