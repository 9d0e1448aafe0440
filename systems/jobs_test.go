package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestEveryMoverCanStandBesideRock(t *testing.T) {
	eachTrueCourse(t, "........./........./........./...###.../...###.../...###...", allMovers, func(c *course) {
		rock := c.y.cell(5, 4)
		c.start(0, 3, 0, aim{kind: BesideGoal, at: rock})
		c.until("stands beside it", func() bool { return c.arrived() && c.isBeside(c.level, c.mover.cell, c.model.size, rock) })
	})
}

func TestOneThatIsOnTheCellStepsOffIt(t *testing.T) {
	eachTrueCourse(t, "......./......./......./......./......./......./.......", allMovers, func(c *course) {
		c.start(2, 2, 0, aim{kind: BesideGoal, at: c.y.cell(2, 2)})
		c.until("stands beside it", func() bool { return c.arrived() && c.isBeside(c.level, c.mover.cell, c.model.size, c.y.cell(2, 2)) })
	})
}

func TestNobodyWorksThroughAFence(t *testing.T) {
	eachCourse(t, ".../.#./...", allMovers, func(c *course) {
		rock := c.y.cell(c.scale, c.scale)
		c.start(0, 1, 0, aim{kind: BesideGoal, at: rock})
		c.arrives(0, 1)
		c.apply(event{kind: setBorder, at: rock, sides: search.Sides(c.sides(search.West)), value: int(search.Fence)})
		c.until("goes round", func() bool { return c.isBeside(c.level, c.mover.cell, c.model.size, rock) })
	})
}

// quarry returns a large map whose right half is rock, with a cave in that.
func quarry(t *testing.T) stage {
	level := blank(t, 300, 300, search.Bounded)
	for i := range 300 * 300 {
		x, y := i%300, i/300
		level.SetBlocked(x, y, x >= 150 && (x != 152 || y < 100))
		level.SetCost(x, y, uint8(1+i%7/6))
	}
	return stageOn(t, level)
}

func TestAGoalDeepInTheRockCostsNoSearchUntilItIsDugTo(t *testing.T) {
	s := quarry(t)
	miner := s.navigator(mid(140, 200), NavigatorData{Goal: Beside(cell(151, 200)), Speed: One})
	s.run(3)
	if work := s.Stats().Work; s.route(miner).Status != search.Unreachable || work > 200 {
		t.Errorf("%+v after %d work", s.route(miner), work)
	}
	s.SetWall(150, 200, false)
	s.run(15)
	equal(t, "its place", *s.at(miner), mid(150, 200))
}

func TestAMissDoesNotFloodTheMap(t *testing.T) {
	s := quarry(t)
	seeker := s.navigator(mid(20, 20), NavigatorData{Diagonal: true})
	for y := range 200 {
		s.snack(151, 100+y) // open only to the cave
	}
	refused := s.snack(150, 290)
	s.run(1)
	_, _, status := s.NearestTarget(seeker, food, func(target donburi.Entity) bool { return target != refused })
	if work := s.Stats().Work; status != search.Unreachable || work > 6000 {
		t.Errorf("%v after %d work", status, work)
	}
}

func TestTheNearestTargetIsFoundWithinTheBudget(t *testing.T) {
	s := quarry(t)
	seeker := s.navigator(mid(0, 0), NavigatorData{Diagonal: true})
	far := s.snack(150, 290)
	s.snack(151, 0)
	found, goal, status := donburi.Null, Goal{}, search.Partial
	for tick := 0; status == search.Partial && tick < 30; tick++ {
		s.run(1)
		before := s.Stats().Work
		for range 1000 {
			if f, g, st := s.NearestTarget(seeker, food, nil); st != search.Partial {
				found, goal, status = f, g, st
			}
		}
		if work := s.Stats().Work - before; work > 120_000 {
			t.Errorf("tick %d took %d work", tick, work)
		}
	}
	if status != search.Found || found != far || goal != Beside(cell(150, 290)) {
		t.Errorf("got %v, %+v and %v", found, goal, status)
	}
}

func TestTheNearestTargetMatchesAPlainSearch(t *testing.T) {
	t.Parallel()
	for seed := range seeds(200) {
		d := roll(t, seed, 3)
		for range 6 {
			c := d.cell()
			d.level.SetCost(c.X, c.Y, uint8(1+d.IntN(5)))
			d.level.SetExits(c.Y, c.X, search.Sides(d.IntN(16)))
			must(t, d.level.SetBorder(c.X, c.Y, search.Sides(d.IntN(16)), search.Fence))
			_ = d.level.SetLink(search.Link{From: d.cell(), To: d.cell(), Cost: d.IntN(5)}) // unless the ends are one
		}
		s, from, size := stageOn(t, d.level), d.cell(), 1+d.IntN(4)/3
		if !d.level.Fits(from.X, from.Y, size) {
			continue
		}
		seeker := s.navigator(s.Wrap(standOn(from, size)), NavigatorData{Size: size, Diagonal: seed%2 == 0})
		var wanted []donburi.Entity
		for i := range []int{3, 60}[seed/2%2] {
			c := d.cell()
			if target := s.snack(c.X, c.Y); i%3 != 1 {
				wanted = append(wanted, target)
			}
		}
		s.run(1)
		var field search.Field
		s.Workspace().Field(&field, d.level, []search.Cell{from}, search.FieldOptions{Size: size, Moves: []search.Moves{search.Eight, search.Four}[seed%2]})
		const never = search.Cost(1) << 60
		tr := &trial{stage: s, level: d.level}
		distance := func(target donburi.Entity) search.Cost {
			least := never
			for i := range d.level.Width() * d.level.Height() {
				stand := cell(i%d.level.Width(), i/d.level.Width())
				if cost, ok := field.Cost(stand.X, stand.Y); ok && tr.isBeside(d.level, stand, size, s.at(target).Cell()) {
					least = min(least, cost)
				}
			}
			return least
		}
		want, got := never, never
		for _, target := range wanted {
			want = min(want, distance(target))
		}
		found, goal, status := s.NearestTarget(seeker, food, func(target donburi.Entity) bool { return slices.Contains(wanted, target) })
		if status == search.Found && slices.Contains(wanted, found) && goal == Beside(s.at(found).Cell()) {
			got = distance(found)
		}
		if got != want || (status == search.Unreachable) != (want == never) {
			t.Fatalf("seed %d: %v at a cost of %d, want %d", seed, status, got, want)
		}
	}
}

func TestQuestionsFromOutsideAZoneGoByTheWayBackIn(t *testing.T) {
	s := stageOn(t, drawn(t, "......"))
	must(t, s.SetClass(1, systems.Class{Class: search.Class{Within: 1}}))
	s.SetZones(2, 0, 1)
	s.SetZones(3, 0, 1)
	pawn := NavigatorData{Class: 1}
	seeker, job := s.navigator(mid(0, 0), pawn), s.snack(4, 0)
	s.run(1)
	found, _, _ := s.NearestTarget(seeker, food, nil)
	equal(t, "the job", found, job)
	equal(t, "whether it can get in, and beyond", [2]bool{s.CanReach(pawn, cell(0, 0), cell(3, 0)), s.CanReach(pawn, cell(0, 0), cell(4, 0))}, [2]bool{true, false})
	s.SetWall(1, 0, true)
	equal(t, "whether it can get in past a wall", s.CanReach(pawn, cell(0, 0), cell(3, 0)), false)
}

func TestSenselessQuestionsGetPlainAnswers(t *testing.T) {
	s := stageOn(t, drawn(t, "..."))
	job := s.snack(2, 0)
	lost, classless := s.navigator(mid(-5, 0), NavigatorData{}), s.navigator(mid(0, 0), NavigatorData{Class: 9})
	s.run(1)
	for seeker, want := range map[donburi.Entity]search.Status{job: search.OutOfBounds, donburi.Null: search.OutOfBounds, lost: search.OutOfBounds, classless: search.Unreachable} {
		_, _, status := s.NearestTarget(seeker, food, nil)
		equal(t, "the status", status, want)
	}
	if s.CanReach(NavigatorData{}, cell(-1, 0), cell(0, 0)) || s.CanReach(NavigatorData{}, cell(0, 0), cell(3, 0)) || s.CanReach(NavigatorData{Class: 9}, cell(0, 0), cell(1, 0)) {
		t.Error("there is a way from or to nowhere, or for no class")
	}
}

func TestAskingWhetherThereIsAWayChangesNothing(t *testing.T) {
	a, b := quarry(t), quarry(t)
	equal(t, "whether there is a way", a.CanReach(NavigatorData{Ignores: rocks, Size: 2}, cell(0, 0), cell(100, 200)), true)
	for _, s := range []stage{a, b} {
		s.navigator(mid(0, 0), NavigatorData{Goal: Beside(cell(150, 290)), Speed: One})
		s.run(5)
	}
	equal(t, "the hash", a.Hash(), b.Hash())
}

func TestJobsDoorsAndRoomsDoNotAllocateOnceWarm(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "...#..../......../...#...."), Rooms: true})
	must(t, s.SetDoor(3, 1, search.Door{Ticks: 2}))
	pawn, jobs, trips := s.navigator(mid(0, 0), NavigatorData{Speed: One}), []donburi.Entity{s.snack(7, 0), s.snack(0, 2)}, 0
	if allocs := testing.AllocsPerRun(4, func() {
		for range 2 {
			s.run(50)
			_, s.orders(pawn).Goal, _ = s.NearestTarget(pawn, food, func(job donburi.Entity) bool { return job == jobs[trips%2] })
			s.SetWall(6, 2, trips%2 == 0)
			s.SetWall(7, 1, trips%2 == 0)
			trips++
		}
	}); allocs > 0 || s.Stats().Searches < trips-1 {
		t.Errorf("%v allocations in %d searches", allocs, s.Stats().Searches)
	}
}

func TestAPartialRouteGoesAsNearAsItCanToRockThatIsWalledIn(t *testing.T) {
	s := stageOn(t, drawn(t, "...###"))
	miner := s.navigator(mid(0, 0), NavigatorData{Goal: Beside(cell(5, 0)), Speed: One, Partial: true})
	s.run(5)
	equal(t, "its place", *s.at(miner), mid(2, 0))
}

func TestATargetOnAnotherLayerIsPassedOver(t *testing.T) {
	s := stageOn(t, drawn(t, "........"))
	seeker := s.navigator(mid(0, 0), NavigatorData{})
	s.body(mid(1, 0), Vec{}, BodyData{Role: Target, Layer: rocks})
	for range 40 { // so many that it looks round itself first
		s.snack(7, 0)
	}
	_, goal, _ := s.NearestTarget(seeker, food, nil)
	equal(t, "the goal", goal, Beside(cell(7, 0)))
}

func TestInAGameOfJobsASealedGoalIsTriedAgainWithNoSearch(t *testing.T) {
	s := quarry(t)
	walker := s.navigator(mid(140, 200), NavigatorData{Goal: To(cell(152, 200))})
	s.NearestTarget(walker, food, nil)
	s.run(100)
	before := s.Stats().Work
	s.SetWall(150, 200, false)
	s.run(100)
	if work := s.Stats().Work - before; s.route(walker).Status != search.Unreachable || work == 0 || work > 200 {
		t.Errorf("%+v after %d work", s.route(walker), work)
	}
}

func TestAUnitThatHoldsItsGroundIsNotInItsOwnWay(t *testing.T) {
	for name, c := range map[string]struct{ nearest, other search.Cell }{
		"at its elbow":     {cell(4, 0), cell(0, 0)},
		"behind it":        {cell(2, 0), cell(8, 0)},
		"in front of it":   {cell(6, 0), cell(0, 0)},
		"beside it, alone": {cell(4, 0), cell(4, 3)},
	} {
		s := stageOn(t, drawn(t, "#########/........./#########/#########"))
		miner, want := s.unit(mid(4, 1), NavigatorData{Speed: One / 4, Hold: true}), s.snack(c.nearest.X, c.nearest.Y)
		s.snack(c.other.X, c.other.Y)
		s.run(5)
		got, _, _ := s.NearestTarget(miner, food, nil)
		equal(t, "the job "+name, got, want)
	}
}
