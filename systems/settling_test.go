package systems_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestFollowerGoesOnToANearTarget(t *testing.T) {
	s := field(t, 12, 1)
	first := s.snack(4, 0)
	s.snack(6, 0)
	f := s.follower(mid(0, 0), FollowerData{Goal: ToNearest(food), Speed: One / 4})
	s.run(60)
	s.Remove(first)
	s.run(600)
	equal(t, "cell", s.at(f).Cell(), cell(6, 0))
}

func TestFollowerArrivesAgain(t *testing.T) {
	s := field(t, 30, 1)
	arrivals := collect[systems.Arrival](s, "a")
	first := s.snack(4, 0)
	s.snack(25, 0)
	s.follower(mid(0, 0), FollowerData{Goal: ToNearest(food), Speed: One / 4})
	s.run(60)
	s.Remove(first)
	s.run(600)
	equal(t, "arrivals", len(*arrivals), 2)
}

func TestRecycledFlowForgetsItsRadius(t *testing.T) {
	s := field(t, 60, 60)
	var crowd []donburi.Entity
	for i := range 300 {
		crowd = append(crowd, s.follower(mid(20+i%20, 20+i/20), FollowerData{Goal: To(cell(30, 30)), Speed: One / 4}))
	}
	s.run(600)
	for _, f := range crowd {
		s.Remove(f)
	}
	s.run(5)
	s.follower(mid(0, 0), FollowerData{Goal: To(cell(10, 0)), Speed: One / 4})
	s.run(1)
	equal(t, "arrivals 10 cells from the goal", len(systems.Events[systems.Arrival](s.Engine)), 0)
}

func TestSecondGroupSettlesBesideTheFirst(t *testing.T) {
	s := field(t, 40, 40)
	for i := range 50 {
		s.follower(mid(10+i%10, 10+i/10), FollowerData{Goal: To(cell(20, 20)), Speed: One / 4})
	}
	s.run(900)
	var second []donburi.Entity
	for i := range 20 {
		second = append(second, s.follower(mid(i, 0), FollowerData{Goal: To(cell(21, 20)), Speed: One / 4}))
	}
	s.run(3000)
	moving := 0
	for _, f := range second {
		if s.Motion(f) != (Vec{}) {
			moving++
		}
	}
	equal(t, "still milling", moving, 0)
}

func TestLoneFollowerAlwaysArrives(t *testing.T) {
	failures := 0
	for seed := 0; seed < seeds(200) && failures < 5; seed++ {
		d := roll(t, seed, 5)
		for range seed % 3 * 40 {
			c := d.cell()
			d.level.SetCost(c.X, c.Y, uint8(d.IntN(5)))
		}
		from, to := d.cell(), d.cell()
		if new(search.Workspace).Path(nil, d.level, from, to, search.PathOptions{}).Status != search.Found {
			continue
		}
		s := stageOn(t, d.level)
		f := s.follower(Center(from).Add(d.vec(One/3)), FollowerData{Goal: To(to), Speed: One/8 + d.upTo(One/2)})
		if seed%2 == 0 {
			s.Attach(f, systems.With(s.Engine, Body, BodyData{Shape: Circle(d.upTo(One / 2)), StoppedBy: Walls}))
		}
		arrived := false
		for tick := 0; tick < 2000 && !arrived; tick++ {
			s.Tick()
			arrived = len(systems.Events[systems.Arrival](s.Engine)) > 0
		}
		if !arrived {
			failures++
			t.Errorf("seed %d %dx%d topology %d: at %v of %v, %+v %+v", seed, d.level.Width(), d.level.Height(), d.level.Topology(), *s.at(f), to, systems.Get(s.Engine, Body, f), systems.Get(s.Engine, Follower, f))
		}
	}
}

func TestFollowersChaseAnEntity(t *testing.T) {
	s := field(t, 30, 5)
	quarry := s.Create(systems.With(s.Engine, Position, mid(8, 2)))
	follower := s.follower(mid(0, 2), FollowerData{Goal: ToEntity(quarry, 0), Speed: One / 4})
	s.run(10)
	*s.at(quarry) = mid(20, 4)
	s.run(120)
	equal(t, "cell", s.at(follower).Cell(), cell(20, 4))
	*s.at(quarry) = mid(0, 0)
	s.run(8)
	s.Remove(quarry)
	s.run(40)
	equal(t, "motion once it has gone", s.Motion(follower), Vec{})
}
