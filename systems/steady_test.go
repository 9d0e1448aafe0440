package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func degreesBetween(a, b Vec) float64 {
	ax, ay, bx, by := a.X.Float64(), a.Y.Float64(), b.X.Float64(), b.Y.Float64()
	return math.Abs(math.Atan2(ax*by-ay*bx, ax*bx+ay*by)) * 180 / math.Pi
}

// The sizes of world in which followers think on every tick, on every second, and as seldom as they ever do.
var bystanderCounts = [...]int{0, 2048, 16384}

// addBystanders adds followers with no goal, which take no part but make the world's crowd a large one.
func (s stage) addBystanders(count int) {
	for range count {
		s.follower(Vec{}, FollowerData{})
	}
}

func TestACrowdHoldsASteadyHeading(t *testing.T) {
	t.Parallel()
	for i, trip := range [][2]search.Cell{
		{cell(3, 21), cell(72, 24)}, {cell(70, 21), cell(6, 24)}, {cell(38, 2), cell(40, 42)},
		{cell(70, 40), cell(8, 8)}, {cell(4, 3), cell(48, 42)}, {cell(4, 40), cell(70, 20)},
	} {
		s, speed := field(t, 80, 48), []Fixed{One / 10, One / 4}[i%2]
		s.addBystanders(bystanderCounts[i%3])
		var group [36]donburi.Entity
		for i := range group {
			group[i] = s.follower(mid(trip[0].X+i%6, trip[0].Y+i/6), FollowerData{Goal: To(trip[1]), Speed: speed})
		}
		// Turns are also counted over six ticks, so that a twitch cannot hide in several small ones.
		var last, sampled [len(group)]Vec
		var turns, slowTurns, moving float64
		for tick := range int(100 * One / speed) {
			s.Tick()
			for i, follower := range group {
				now := s.Motion(follower)
				if now != (Vec{}) {
					moving++
				}
				if degreesBetween(last[i], now) > 30 {
					turns++
				}
				if last[i] = now; tick%6 == 0 {
					if degreesBetween(sampled[i], now) > 30 {
						slowTurns++
					}
					sampled[i] = now
				}
			}
		}
		if rate := max(turns, slowTurns) / moving * systems.TicksPerSecond; !(rate < 2) {
			t.Errorf("%v at %.2f: %.1f sharp turns a second", trip, speed.Float64(), rate)
		}
		t.Logf("%v at %.2f: %.2f sharp turns a second", trip, speed.Float64(), turns/moving*systems.TicksPerSecond)
	}
}

func TestArrivalCountsStepsWhateverTheyCost(t *testing.T) {
	for name, c := range map[string]struct {
		cost   uint8
		rows   [2]int
		within int32
	}{"a free road": {0, [2]int{3, 3}, 0}, "dear ground": {9, [2]int{0, 6}, 5}, "a dear road": {2, [2]int{2, 4}, 3}} {
		for _, bystanders := range bystanderCounts[:2] {
			s := field(t, 40, 7)
			s.addBystanders(bystanders)
			for i := 40 * c.rows[0]; i < 40*(c.rows[1]+1); i++ {
				s.SetCost(i%40, i/40, c.cost)
			}
			follower := s.follower(mid(2, 3), FollowerData{Goal: To(cell(32, 3)), Speed: One / 4, Within: c.within})
			var from search.Cell
			for len(systems.Events[systems.Arrival](s.Engine)) == 0 && s.Ticks() < 300 {
				from = s.at(follower).Cell()
				s.Tick()
			}
			equal(t, name+": steps left on arriving", max(from.X-32, 32-from.X)+max(from.Y-3, 3-from.Y), int(c.within))
		}
	}
}

func TestACrowdSettlesAsCloselyOnAnyCosts(t *testing.T) {
	for _, cost := range []uint8{0, 1, 200} {
		s := field(t, 30, 30)
		for i := range 900 {
			s.SetCost(i%30, i/30, cost)
		}
		for i := range 20 {
			s.follower(mid(i, 0), FollowerData{Goal: To(cell(15, 20)), Speed: One / 4})
		}
		s.run(900)
		for follower := range systems.All(s.Engine, Follower) {
			if away := s.at(follower).Sub(mid(15, 20)).Length(); away > 5*One || s.Motion(follower) != (Vec{}) {
				t.Fatalf("at cost %d one is %.1f cells away, moving by %v", cost, away.Float64(), s.Motion(follower))
			}
		}
	}
}

// throng fills a changing map with followers, enough to cruise, some of whom come, go and are moved.
func throng(s stage, d dice, check func(group []donburi.Entity)) {
	goals := []Goal{To(d.cell()), To(d.cell()), ToNearest(food), {}}
	spawn := func() donburi.Entity {
		return s.follower(d.place(), FollowerData{Goal: goals[d.IntN(3)], Speed: d.upTo(3 * One / 4), Ignores: rocks * Layers(d.IntN(2))})
	}
	group := make([]donburi.Entity, 4500)
	for i := range group {
		group[i] = spawn()
	}
	s.snack(d.cell().X, d.cell().Y)
	s.rock(d.place(), d.vec(One/4), One)
	for range 60 {
		c, i := d.cell(), d.IntN(len(group))
		s.SetWall(c.X, c.Y, d.IntN(2) == 0)
		s.Remove(group[i])
		group[i] = spawn()
		*s.at(group[d.IntN(len(group))]) = d.place().Add(d.vec(3 * One))
		systems.Get(s.Engine, Follower, group[d.IntN(len(group))]).Goal = goals[d.IntN(3)]
		s.Tick()
		check(group)
	}
}

func TestAThrongKeepsOutOfWallsAndToItsSpeed(t *testing.T) {
	for seed := range seeds(8) {
		d := roll(t, seed, 5)
		s := stageOn(t, d.level)
		throng(s, d, func(group []donburi.Entity) {
			for _, follower := range group {
				at, speed := *s.at(follower), min(systems.Get(s.Engine, Follower, follower).Speed, One/2)
				if c := at.Cell(); s.Map().Blocked(c.X, c.Y) || s.Wrap(at) != at {
					t.Fatalf("seed %d, tick %d: one is at %v", seed, s.Ticks(), at)
				}
				// Keeping off a wall may add to a step.
				if step := s.Motion(follower); max(step.X.Abs(), step.Y.Abs()) > speed+1 {
					t.Fatalf("seed %d, tick %d: a step of %v at a speed of %v", seed, s.Ticks(), step, speed)
				}
			}
		})
	}
}

func TestAThrongDependsOnNeitherWorkersNorEntityIDs(t *testing.T) {
	for seed := range seeds(4) {
		var ends [2][]Vec
		for run := range ends {
			d := roll(t, seed, 5)
			s := newStage(t, systems.Config{Map: d.level, Workers: 1 + 2*run})
			s.World().CreateMany(77*run, Health)
			throng(s, d, func(group []donburi.Entity) {
				for i := 0; i < len(group) && s.Ticks() == 60; i++ {
					ends[run] = append(ends[run], *s.at(group[i]))
				}
			})
		}
		equal(t, fmt.Sprint("alike for seed ", seed), slices.Equal(ends[0], ends[1]), true)
	}
}

func TestFollowersThatHaveGoneLeaveNoPushBehind(t *testing.T) {
	for seed := range seeds(4) {
		d := dice{roll(t, seed, 5).Rand, blank(t, 30, 20, search.Topology(seed%2))}
		s := stageOn(t, d.level)
		throng(s, d, func([]donburi.Entity) {})
		for follower, data := range systems.All(s.Engine, Follower) {
			if data.Goal = (Goal{}); d.IntN(2) == 0 {
				s.Remove(follower)
			}
		}
		for rock := range systems.All(s.Engine, Body) {
			s.Remove(rock)
		}
		for i := range 600 {
			s.SetWall(i%30, i/30, false)
		}
		lone := s.follower(mid(8, 9), FollowerData{Goal: To(cell(21, 9)), Speed: One / 4})
		for range 40 {
			s.Tick()
			equal(t, "motion", s.Motion(lone), Vec{X: One / 4})
		}
	}
}

func TestAFollowersFacingIsSteadyAndLastsAtRest(t *testing.T) {
	s := field(t, 20, 60)
	var group []donburi.Entity
	for i := range 20 {
		group = append(group, s.follower(mid(8+i%5, i/5), FollowerData{Goal: To(cell(10, 55)), Speed: One / 10}))
	}
	s.run(100)
	changes := 0
	for range 300 {
		before := s.Facing(group[7])
		s.Tick()
		if s.Facing(group[7]) != before {
			changes++
		}
	}
	if off := degreesBetween(s.Facing(group[7]).Vec(One), Vec{Y: One}); changes > 20 || off > 50 {
		t.Errorf("its facing changed on %d ticks of 300, and is %.0f° off its way", changes, off)
	}
	lone := s.follower(mid(19, 0), FollowerData{Goal: To(cell(12, 0)), Speed: One / 4})
	s.run(60)
	systems.Get(s.Engine, Follower, lone).Goal = Goal{}
	s.run(2)
	equal(t, "facing at rest", s.Facing(lone), Vec{X: -One}.Angle())
}
