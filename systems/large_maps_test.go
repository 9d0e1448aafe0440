package systems_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// country returns a map that is too large for every search to be exact: patches of ground, long walls and rubble.
func country(t *testing.T, seed int) dice {
	random := rand.New(rand.NewPCG(uint64(seed), 21))
	d := dice{random, blank(t, 150+random.IntN(60), 120+random.IntN(40), search.Topology(random.IntN(4)/3))}
	for range 200 {
		corner, terrain, side := d.cell(), []uint8{2, 2, 2, mud, mud, water}[d.IntN(6)], 3+d.IntN(12)
		for i := range side * side {
			d.level.SetCost(corner.X+i%side, corner.Y+i/side, terrain)
		}
	}
	for range 14 {
		c, across := d.cell(), d.IntN(2)
		for i := range d.IntN(70) {
			d.level.SetBlocked(c.X+i*across, c.Y+i*(1-across), true)
		}
	}
	for range 300 {
		c := d.cell()
		d.level.SetBlocked(c.X, c.Y, true)
	}
	return d
}

// tight is a budget under which even a lone navigator's long route comes from the hierarchy.
const tight = 40_000

func (d dice) open(g *search.Grid, size int) search.Cell {
	for {
		if c := d.cell(); g.Fits(c.X, c.Y, size) {
			return c
		}
	}
}

// campaign is navigators of every kind on a large map that is edited until a tick.
type campaign struct {
	stage
	walkers []donburi.Entity
}

const campaignEdits = 120

func newCampaign(t *testing.T, seed, workers int) campaign {
	d := country(t, seed)
	c := campaign{stage: newStage(t, systems.Config{Map: d.level, Classes: someClasses(), Budget: tight * (1 + seed%2*3), Workers: workers})}
	pen := d.cell()
	for i := range 49 {
		c.SetWall(pen.X+i%7-3, pen.Y+i/7-3, i%7%6 == 0 || i/7%6 == 0)
	}
	for range 3 {
		at := d.cell()
		c.snack(at.X, at.Y)
	}
	quarry := c.Create(systems.With(c.Engine, Position, Center(d.open(d.level, 3))))
	shared := d.cell()
	for i := range 12 {
		nav := NavigatorData{
			Speed: One / 2, Size: 1 + d.IntN(4)/3, Class: uint8(d.IntN(3) / 2 * infantry), Team: uint8(1 + i%2),
			Diagonal: d.IntN(2) == 0, AnyAngle: d.IntN(4) == 0, Partial: d.IntN(3) == 0, Horizon: d.IntN(8) / 7 * 8,
			Goal: []Goal{To(d.cell()), To(d.cell()), To(shared), To(pen), ToNearest(food), c.GoalSet(d.cell(), d.cell()), ToEntity(quarry, d.IntN(12))}[d.IntN(7)],
		}
		at := standOn(d.cell(), nav.Size)
		if nav.Goal.Kind == CellGoal && nav.Goal.Cell != shared && nav.Goal.Cell != pen && nav.Size == 1 {
			c.walkers = append(c.walkers, c.unit(at, nav))
		} else {
			c.walkers = append(c.walkers, c.navigator(at, nav))
		}
	}
	for range 30 * (seed % 3) {
		c.rock(Center(d.cell()), d.vec(One/8), d.upTo(2*One))
	}
	c.system("edits", systems.Input, func(e *systems.Engine) {
		d.Rand = e.Rand()
		switch at := d.cell(); {
		case e.Ticks() == campaignEdits:
			for rock, body := range systems.All(e, Body) {
				if body.Layer == rocks {
					e.Remove(rock)
				}
			}
			e.SetWall(pen.X, pen.Y-3, seed%2 == 0)
		case e.Ticks() > campaignEdits:
		case d.IntN(40) == 0 && seed%4 > 1:
			_ = e.SetLink(search.Link{From: at, To: d.cell(), Cost: d.IntN(60), Ticks: 3}) // one with equal ends is refused
		case d.IntN(10) == 0 && seed%4 > 1:
			e.SetExits(at.X, at.Y, search.Sides(1+d.IntN(15)))
		case d.IntN(2) == 0:
			e.SetCost(at.X, at.Y, uint8(1+d.IntN(4)))
		default:
			across, wall := d.IntN(2), d.IntN(2) == 0
			for i := range d.IntN(20) {
				e.SetWall(at.X+i*across, at.Y+i*(1-across), wall)
			}
		}
	})
	return c
}

// ground returns the map as a navigator sees it, without the other units.
func (s stage) ground(walker donburi.Entity) search.Mover {
	nav := s.orders(walker)
	m := search.Mover{Grid: s.ClassGrid(nav.Class, walkers), Size: max(nav.Size, 1)}
	if nav.Diagonal && nav.Horizon == 0 {
		m.Moves = search.Eight
	}
	return m
}

func (s stage) cellOf(walker donburi.Entity) search.Cell {
	c, _ := s.Map().Wrap(cellUnder(*s.at(walker), max(s.orders(walker).Size, 1)))
	return c
}

func TestOnALargeMapEveryStepIsLegalAndEveryEndIsRight(t *testing.T) {
	t.Parallel()
	for seed := range seeds(24) {
		c := newCampaign(t, seed, 1)
		var stood []search.Cell
		for quiet := 0; quiet < 150; quiet++ {
			stood = stood[:0]
			for _, walker := range c.walkers {
				stood = append(stood, c.cellOf(walker))
			}
			work := c.Stats().Work
			if c.Tick(); c.Stats().Work-work > 12*tight || c.Ticks() > 6000 {
				t.Fatalf("seed %d, tick %d: %d work", seed, c.Ticks(), c.Stats().Work-work)
			}
			for i, walker := range c.walkers {
				walls := search.Mover{Grid: c.ClassGrid(c.orders(walker).Class, walkers|rocks), Size: c.orders(walker).Size}
				if now := c.cellOf(walker); now != stood[i] && walls.Fits(stood[i]) && c.ground(walker).Fits(stood[i]) && !walls.Fits(now) {
					t.Fatalf("seed %d, tick %d: %+v steps from %v into %v", seed, c.Ticks(), *c.orders(walker), stood[i], now)
				} else if route, _ := c.Route(walker); now != stood[i] || c.Ticks() < campaignEdits || route.Waiting && c.orders(walker).Horizon == 0 {
					quiet = 0
				}
			}
		}
		for _, walker := range c.walkers {
			if err := c.checkEnd(walker); err != nil {
				t.Fatalf("seed %d: %+v is on %v with %+v: %v", seed, *c.orders(walker), c.cellOf(walker), c.route(walker), err)
			}
		}
	}
}

func (c campaign) checkEnd(walker donburi.Entity) error {
	nav, m, here := c.orders(walker), c.ground(walker), c.cellOf(walker)
	if c.route(walker).Arrived || !m.Fits(here) {
		return nil
	}
	if nav.Goal.Kind == CellGoal {
		best := c.Workspace().Path(nil, m.Grid, here, nav.Goal.Cell, search.PathOptions{Moves: m.Moves, Size: m.Size, Partial: nav.Partial})
		if len(best.Path) > 0 && m.Grid.Estimate(best.Path[best.Steps()], nav.Goal.Cell, m.Moves) < m.Grid.Estimate(here, nav.Goal.Cell, m.Moves) {
			return fmt.Errorf("it could get to %v", best.Path[best.Steps()])
		}
		return nil
	}
	// A fresh navigator with exact routes knows whether any other kind of goal can be reached.
	exact := newStage(c.t, systems.Config{Map: c.Map(), Classes: someClasses(), Budget: systems.Unlimited})
	must(c.t, exact.load(c.file()))
	twin := exact.navigator(*c.at(walker), *nav)
	if exact.Tick(); exact.route(twin).Status == search.Found {
		return fmt.Errorf("it could go by %v", exact.AppendRoute(nil, twin))
	}
	return nil
}

func TestOnALargeMapTheStateIsTheSameForAnyWorkersAndThroughSnapshots(t *testing.T) {
	t.Parallel()
	for seed := range seeds(8) {
		unbroken, guessing, loaded := newCampaign(t, seed, 1), newCampaign(t, seed, 3), newCampaign(t, seed, 1)
		for round := range 8 {
			saved := guessing.snapshot()
			guessing.Rand().Uint64()
			guessing.run(7)
			must(t, guessing.Restore(saved))
			must(t, loaded.load(unbroken.file()))
			for _, c := range []campaign{unbroken, guessing, loaded} {
				c.run(3 + 5*round)
				agree(t, fmt.Sprint("seed ", seed, ", round ", round), unbroken.stage, c.stage)
				equal(t, "work", c.Stats().Work, unbroken.Stats().Work)
			}
		}
	}
}

func TestWhatIsWalkedOnALargeMapCostsLittleOverTheBest(t *testing.T) {
	t.Parallel()
	if excess := excessOfWalks(t, 4*tight); slices.Max(excess) > 0.05 || meanOf(excess) > 0.01 {
		t.Errorf("the walks cost %.2f%% over the best in the mean, and %.1f%% at worst", 100*meanOf(excess), 100*slices.Max(excess))
	}
}

func TestWhileTheQueueIsLongAFewWalksCostMore(t *testing.T) {
	t.Parallel()
	excess := excessOfWalks(t, tight/2)
	slices.Sort(excess)
	if mean, dear := meanOf(excess), excess[len(excess)-1-len(excess)/50]; mean > 0.01 || mean == 0 || dear > 0.05 {
		t.Errorf("the walks cost %.2f%% over the best in the mean, and one in fifty %.1f%%", 100*mean, 100*dear)
	}
}

func meanOf(all []float64) (mean float64) {
	for _, x := range all {
		mean += x / float64(len(all))
	}
	return mean
}

// excessOfWalks returns by what part each of many walks costs more than the best.
func excessOfWalks(t *testing.T, budget int) (excess []float64) {
	const each = 20
	for seed := range seeds(8) {
		d := country(t, seed)
		for i := 1; i < d.level.Width()*d.level.Height(); i++ { // with roads at half the cost, far fewer routes are exact
			x, y := i%d.level.Width(), i/d.level.Width()
			d.level.SetCost(x, y, 2*d.level.Cost(x, y))
		}
		d.level.SetCost(0, 0, 1)
		s := newStage(t, systems.Config{Map: d.level, Budget: budget})
		var all []donburi.Entity
		var best, walked []search.Cost
		for len(all) < each {
			from, nav := d.open(d.level, 1), NavigatorData{Goal: To(d.open(d.level, 1)), Speed: One / 4, Diagonal: seed%2 == 0}
			way := s.Workspace().Path(nil, d.level, from, nav.Goal.Cell, search.PathOptions{Moves: search.Moves(1 - seed%2)})
			if way.Steps() > 60+len(all)%2*70 || way.Steps() > 60 && d.level.Topology() == search.Torus {
				all, best, walked = append(all, s.navigator(Center(from), nav)), append(best, way.Cost), append(walked, 0)
			}
		}
		last := make([]search.Cell, each)
		for i, walker := range all {
			last[i] = s.cellOf(walker)
		}
		for !s.allArrived(all...)() {
			s.Tick()
			for i, walker := range all {
				if ahead := s.AppendRoute(nil, walker); len(ahead) > 0 && ahead[0] != last[i] {
					walked[i], last[i] = walked[i]+d.level.Step(last[i], ahead[0], search.Eight, 1).Cost, ahead[0]
				}
			}
		}
		for i := range all {
			equal(t, "a walk beats the best", walked[i] < best[i], false)
			excess = append(excess, float64(walked[i])/float64(best[i])-1)
		}
	}
	return excess
}

// ridge returns uneven ground with a wall down the middle, which has a gap near each end.
func ridge(t *testing.T) *search.Grid { return ridgeOf(t, 240, 140) }

func ridgeOf(t *testing.T, width, height int) *search.Grid {
	level := blank(t, width, height, search.Bounded)
	for i := range width * height {
		x, y := i%width, i/width
		level.SetCost(x, y, uint8(2+(x/9+y/7)%2))
		level.SetBlocked(x, y, x == 120 && y != 20 && y != 130)
	}
	level.SetCost(0, 0, 1)
	return level
}

func TestARoughRouteGoesRoundTheEnemysParkedUnits(t *testing.T) {
	for _, partial := range []bool{false, true} {
		s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
		guard := s.unit(mid(120, 20), NavigatorData{Speed: One / 4, Team: 2})
		walker := s.unit(mid(5, 20), NavigatorData{Goal: To(cell(235, 20)), Speed: One / 2, Diagonal: true, Team: 1, Partial: partial})
		s.runApart(1200, s.allArrived(walker))
		equal(t, "the guard's place", *s.at(guard), mid(120, 20))

		s.unit(mid(120, 130), NavigatorData{Speed: One / 4, Team: 2})
		s.orders(walker).Goal = To(cell(5, 20))
		s.run(500)
		equal(t, "its status with both gaps held", s.route(walker).Status, map[bool]search.Status{false: search.Unreachable, true: search.Partial}[partial])
		s.Remove(guard)
		s.runApart(600, s.allArrived(walker))
	}
}

func TestAGroupSharesOneSearch(t *testing.T) {
	t.Parallel()
	work := func(goal func(i int) search.Cell) int64 {
		s := newStage(t, systems.Config{Map: ridgeOf(t, 480, 280)})
		var all []donburi.Entity
		for i := range 100 {
			all = append(all, s.navigator(mid(3+i%10, 60+i/10), NavigatorData{Goal: To(cell(470, i)), Diagonal: true}))
		}
		s.run(40) // builds the hierarchy
		before := s.Stats().Work
		for i, walker := range all {
			s.orders(walker).Goal = To(goal(i))
		}
		s.run(20)
		equal(t, "all have routes", slices.ContainsFunc(all, func(walker donburi.Entity) bool { return s.route(walker).Status != search.Found }), false)
		return s.Stats().Work - before
	}
	one, near := work(func(int) search.Cell { return cell(440, 70) }), work(func(i int) search.Cell { return cell(440+i%5, 70+i/5%5) })
	apart := work(func(i int) search.Cell { return cell(440+i%2*30, 40+i%3*30) })
	if 10*one > 7*apart || 10*near > 9*apart {
		t.Errorf("the work is %d to one cell, %d to cells side by side, and %d to cells apart", one, near, apart)
	}
}

func TestManyWhoSettleForLessShareOneFlood(t *testing.T) {
	level := ridge(t)
	for i := range 25 {
		level.SetBlocked(200+i%5, 70+i/5, i != 12)
	}
	s := stageOn(t, level)
	for i := range 100 {
		s.navigator(mid(3+i%10, 60+i/10), NavigatorData{Goal: To(cell(202, 72)), Diagonal: true, Partial: true})
	}
	s.run(20)
	flood := s.Workspace().Path(nil, level, cell(3, 60), cell(202, 72), search.PathOptions{Moves: search.Eight, Partial: true, Algorithm: search.Dijkstra})
	for walker := range systems.All(s.Engine, Navigator) {
		route := s.AppendRoute(nil, walker)
		equal(t, "its gap", level.Estimate(route[len(route)-1], cell(202, 72), search.Eight), 3*search.Straight)
	}
	if s.Stats().Work > 5*int64(flood.Work) {
		t.Errorf("the work is %d, and that of one flood %d", s.Stats().Work, flood.Work)
	}
}

func TestASmallGameGetsItsRouteAtOnce(t *testing.T) {
	s := stageOn(t, ridge(t))
	walker := s.navigator(mid(5, 20), NavigatorData{Goal: To(cell(235, 20))})
	s.Tick()
	equal(t, "its cost", s.route(walker).Cost, s.Workspace().Path(nil, s.Map(), cell(5, 20), cell(235, 20), search.PathOptions{}).Cost)
}

func TestAnAlcoveCausesNoSearch(t *testing.T) {
	s := stageOn(t, drawn(t, ".###./.###./.###./....."))
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0))})
	for x, searches := range []int{1, 1, 1, 2} {
		s.SetWall(x, 0, false)
		s.run(40)
		equal(t, fmt.Sprint("searches after digging ", x), s.Stats().Searches, searches)
	}
}

func TestAnIrrelevantLinkCausesNoSearch(t *testing.T) {
	s := stageOn(t, drawn(t, ".#.........../.#.........../............."))
	s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(2, 0))})
	for i := range 6 {
		must(t, s.SetLink(search.Link{From: cell(10, 0), To: cell(12, 2), Shut: i%2 == 1}))
		s.RemoveLink(cell(0, 0), cell(2, 0))
		s.run(40)
	}
	equal(t, "searches", s.Stats().Searches, 1)
}

func TestImprovementsAreSpreadOverTicks(t *testing.T) {
	s := stageOn(t, ridge(t))
	for i := range 300 {
		s.navigator(mid(3+i%10, 50+i/10), NavigatorData{Goal: To(cell(180+i%3*25, 40+i%7*10)), Diagonal: true})
	}
	s.run(60)
	s.SetWall(120, 70, false)
	most := int64(0)
	for range 200 {
		before := s.Stats().Work
		s.Tick()
		most = max(most, s.Stats().Work-before)
	}
	equal(t, "improvements", s.Stats().ByReason[systems.Improvable], 300)
	if most > 120_000 {
		t.Errorf("one tick does %d work", most)
	}
}

// post puts an enemy in each gap of a ridge.
func (s stage) post(gaps ...int) (guards []donburi.Entity) {
	for _, y := range gaps {
		guards = append(guards, s.unit(mid(120, y), NavigatorData{Speed: One / 4, Team: 2}))
	}
	return guards
}

func TestARouteThatBodiesBarFromItsStartHasNoRoughPart(t *testing.T) {
	for _, horizon := range []int{0, 8} {
		s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
		guards := s.post(20, 130)
		walker := s.unit(mid(110, 20), NavigatorData{Goal: To(cell(235, 20)), Speed: One / 2, Horizon: horizon})
		s.run(100)
		equal(t, "its status", s.route(walker).Status, search.Unreachable)
		must(t, s.load(s.file()))
		equal(t, "the cache is dropped", s.Stats().CacheDropped, false)
		s.Remove(guards[0])
		s.runApart(600, s.allArrived(walker))
	}
}

func TestARoughRouteFromAFileMayHeadForACellBehind(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	walker := s.navigator(mid(5, 20), NavigatorData{Goal: To(cell(235, 20)), Speed: One / 2})
	s.run(60)
	document, err := savefile.Read(bytes.NewReader(withoutCache(t, s.file())))
	must(t, err)
	saved := &document.Progress.Routes.Navigators[0].Route
	saved.At, saved.Next, saved.Rough = 5, 0, int32(len(saved.Cells)-1)
	document.Progress.Routes.Navigators[0].Cell = saved.Cells[5].Cell()
	file, err := document.Encode()
	must(t, err)
	must(t, s.load(file))
	*s.at(walker) = Center(saved.Cells[5].Cell())
	s.runApart(900, s.allArrived(walker))
}

func TestASmallBudgetStillBuildsTheHierarchy(t *testing.T) {
	level := blank(t, 640, 640, search.Bounded)
	for i := 1; i < 640*640; i++ {
		level.SetCost(i%640, i/640, 8)
	}
	s := newStage(t, systems.Config{Map: level, Budget: tight / 2})
	walker := s.navigator(mid(5, 5), NavigatorData{Goal: To(cell(630, 630)), Diagonal: true})
	s.run(900)
	if route := s.route(walker); route.Waiting {
		t.Errorf("its route is %+v", route)
	}
}

func TestEditsThatOutrunTheHierarchyLeaveNobodyWaitingForEver(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	s.system("weather", systems.Input, func(e *systems.Engine) {
		for range 30 {
			e.SetCost(e.Rand().IntN(240), e.Rand().IntN(140), uint8(2+e.Rand().IntN(2)))
		}
	})
	s.runApart(1000, s.allArrived(s.navigator(mid(5, 70), NavigatorData{Goal: To(cell(235, 70)), Speed: One, Diagonal: true})))
}

func TestARouteRoundBodiesHeedsCostsAgainOncePastThem(t *testing.T) {
	level := ridge(t)
	for x := 130; x < 236; x++ {
		level.SetCost(x, 75, 1)
		for y := range 140 {
			if y != 75 && x > 165 {
				level.SetCost(x, y, 20)
			}
		}
	}
	s := newStage(t, systems.Config{Map: level, Budget: 2 * tight})
	s.post(20)
	walker := s.unit(mid(110, 20), NavigatorData{Goal: To(cell(235, 75)), Speed: One / 2, Diagonal: true})
	s.runApart(1500, func() bool { return s.cellOf(walker).X == 200 })
	equal(t, "its row", s.cellOf(walker).Y, 75)
}

func TestAGoalThatBodiesSurroundCostsNoFlood(t *testing.T) {
	for _, partial := range []bool{false, true} {
		level := blank(t, 600, 600, search.Bounded)
		level.SetCost(0, 0, 2)
		level.SetExits(1, 1, search.Sides(3))
		s := stageOn(t, level)
		for i := range 49 {
			if i%7%6 == 0 || i/7%6 == 0 {
				s.unit(mid(297+i%7, 297+i/7), NavigatorData{Speed: One / 4, Team: 2})
			}
		}
		walker := s.unit(mid(200, 300), NavigatorData{Goal: To(cell(300, 300)), Speed: One / 2, Diagonal: true, Partial: partial})
		for range 300 {
			before := s.Stats().Work
			if s.Tick(); s.Stats().Work-before > 400_000 {
				t.Fatalf("tick %d does %d work", s.Ticks(), s.Stats().Work-before)
			}
		}
		equal(t, "its status", s.route(walker).Status, map[bool]search.Status{false: search.Unreachable, true: search.Partial}[partial])
		if partial {
			equal(t, "its cell", s.cellOf(walker), cell(296, 300))
		}
	}
}

func TestAShortRouteIsExactHoweverCheapTheRoadsAre(t *testing.T) {
	level := ridge(t)
	for i := 1; i < 240*140; i++ {
		level.SetCost(i%240, i/240, 3*level.Cost(i%240, i/240))
	}
	s := newStage(t, systems.Config{Map: level, Budget: tight})
	walker := s.navigator(mid(3, 5), NavigatorData{Goal: To(cell(70, 31)), Diagonal: true})
	s.run(40)
	equal(t, "its cost", s.route(walker).Cost, s.Workspace().Path(nil, level, cell(3, 5), cell(70, 31), search.PathOptions{Moves: search.Eight}).Cost)
}

// crosser returns a navigator that has a rough route across a ridge, by its upper gap.
func crosser(t *testing.T, speed Fixed) (stage, donburi.Entity) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	walker := s.navigator(mid(5, 20), NavigatorData{Goal: To(cell(235, 20)), Speed: speed, Diagonal: true})
	s.run(40)
	return s, walker
}

func TestAWallOnTheRoughPartOfARouteIsNoticedAtOnce(t *testing.T) {
	s, walker := crosser(t, 0)
	s.SetWall(120, 20, true)
	s.run(40)
	equal(t, "it goes by the other gap", slices.Contains(s.AppendRoute(nil, walker), cell(120, 130)), true)
}

func TestAWallOnTheExactPartOfARouteTakesOnlyAShortSearch(t *testing.T) {
	s, walker := crosser(t, 0)
	ahead, before := s.AppendRoute(nil, walker)[10], s.Stats().Work
	s.SetWall(ahead.X, ahead.Y, true)
	if s.run(20); slices.Contains(s.AppendRoute(nil, walker), ahead) || s.Stats().Work-before > 8000 {
		t.Errorf("after %d work its route is %v", s.Stats().Work-before, s.AppendRoute(nil, walker))
	}
}

func TestARoughRouteIsKeptUnlessANewOneIsCheaper(t *testing.T) {
	s, walker := crosser(t, 0)
	route := s.route(walker)
	s.SetCost(60, 70, 1)
	s.run(80)
	equal(t, "searches for an improvement", s.Stats().ByReason[systems.Improvable], 1)
	equal(t, "the reason for its route", s.route(walker).Reason, route.Reason)
}

func TestARoughRouteIsStillRefinedAfterALoadWithoutTheCache(t *testing.T) {
	unbroken, walker := crosser(t, One/2)
	loaded := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	must(t, loaded.load(withoutCache(t, unbroken.file())))
	unbroken.run(200)
	loaded.run(200)
	equal(t, "its route", loaded.route(walker), unbroken.route(walker))
}

func TestANeighboursSearchIsNotBorrowedAtAGreatCost(t *testing.T) {
	level := ridge(t)
	for x := 121; x < 230; x++ { // each side of this wall has a gap of its own
		level.SetBlocked(x, 60, true)
	}
	s := newStage(t, systems.Config{Map: level, Budget: 2 * tight})
	var walker donburi.Entity
	for _, y := range []int{58, 58, 58, 58, 62} {
		walker = s.navigator(mid(5, 130), NavigatorData{Diagonal: true, Goal: To(cell(215, y))})
	}
	for _, from := range []search.Cell{cell(5, 130), cell(5, 78)} {
		s.run(60)
		for each := range systems.All(s.Engine, Navigator) {
			*s.at(each) = Center(from)
		}
	}
	s.run(60)
	best := s.Workspace().Path(nil, level, cell(5, 78), cell(215, 62), search.PathOptions{Moves: search.Eight}).Cost
	if cost := s.route(walker).Cost; cost > best+best/16 {
		t.Errorf("its route costs %.0f, and the best %.0f", cost.Float64(), best.Float64())
	}
}

func TestSeekersThatAreTargetsShareNoSearch(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: 3 * tight})
	ends := []search.Cell{cell(5, 20), cell(235, 20)}
	// The first is no target, and leaves a search that leads to both of the others.
	seekers := []donburi.Entity{s.body(mid(119, 139), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: rocks})}
	for _, end := range ends {
		seekers = append(seekers, s.snack(end.X, end.Y))
	}
	for _, goal := range []Goal{ToNearest(food), {}, ToNearest(food)} { // the second time, the hierarchy is built
		for _, seeker := range seekers {
			s.Attach(seeker, systems.With(s.Engine, Navigator, NavigatorData{Goal: goal, Diagonal: true}))
		}
		s.run(40)
	}
	for i, seeker := range seekers[1:] {
		route := s.AppendRoute(nil, seeker)
		equal(t, "the end of its route", route[len(route)-1], ends[1-i])
	}
}

func TestRefinementKeepsToTheBudget(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	var all []donburi.Entity
	for i := range 200 {
		all = append(all, s.navigator(mid(5, 20+i/2), NavigatorData{Goal: To(cell(235, 20)), Diagonal: true}))
	}
	s.run(100)
	for _, walker := range all {
		s.orders(walker).Speed = One
	}
	for range 40 {
		before := s.Stats().Work
		if s.Tick(); s.Stats().Work-before > 2*tight {
			t.Fatalf("tick %d does %d work", s.Ticks(), s.Stats().Work-before)
		}
	}
}

func TestOneThatOutrunsRefinementPassesThroughNobody(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	s.post(20, 130)
	walker := s.navigator(mid(5, 20), NavigatorData{Goal: To(cell(235, 20)), Speed: 150 * One, Diagonal: true})
	if s.run(60); s.cellOf(walker).X >= 120 {
		t.Errorf("it has got to %v", s.cellOf(walker))
	}
}

func TestRefinementLeavesAStraightLineAlone(t *testing.T) {
	for seed := range 3 {
		d := country(t, seed)
		s := newStage(t, systems.Config{Map: d.level, Budget: tight})
		var all []donburi.Entity
		for i := range 10 {
			from, to := cell(2, 5+10*i), cell(d.level.Width()-3, 110-10*i)
			all = append(all, s.navigator(Center(from), NavigatorData{Goal: To(to), Speed: One / 3, Diagonal: true, AnyAngle: true}))
		}
		for range 600 {
			s.Tick()
			for _, walker := range all {
				if ahead := s.AppendRoute(nil, walker); len(ahead) > 0 && d.level.Estimate(ahead[0], s.cellOf(walker), search.Eight) > search.Diagonal {
					t.Fatalf("seed %d, tick %d: it is on %v, and its route on %v", seed, s.Ticks(), s.cellOf(walker), ahead[0])
				}
			}
		}
	}
}

func TestARockThatCrossesALongRouteFarAheadCausesNoSearch(t *testing.T) {
	s := field(t, 300, 60)
	walker := s.navigator(mid(0, 30), NavigatorData{Goal: To(cell(299, 30)), Speed: One / 4})
	s.rock(mid(200, 26), Vec{Y: One / 8}, One)
	s.run(100)
	equal(t, "searches", s.Stats().Searches, 1)
	s.rock(mid(150, 30), Vec{Y: One / 4096}, 2*One)
	s.runApart(1300, func() bool {
		c := s.at(walker).Cell()
		equal(t, "it is in a rock", s.Grid(0).Blocked(c.X, c.Y), false)
		return s.allArrived(walker)()
	})
}
