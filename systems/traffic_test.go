package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

func TestWalksRoundAStandingNavigator(t *testing.T) {
	for name, standing := range map[string]NavigatorData{
		"arrived with a horizon": {Goal: To(cell(5, 2)), Speed: One / 4, Horizon: 8},
		"speed zero":             {Goal: To(cell(5, 4))},
	} {
		s := field(t, 11, 5)
		hits := collect[systems.Collision](s, "c")
		s.solidNavigator(mid(5, 2), standing, One/3)
		s.solidNavigator(mid(0, 2), NavigatorData{Goal: To(cell(10, 2)), Speed: One / 4}, One/3)
		s.run(400)
		if len(*hits) > 0 {
			t.Errorf("%s: %d collisions in an open field", name, len(*hits))
		}
	}
}

func TestHeadOnWithMovingGoals(t *testing.T) {
	s := stageOn(t, drawn(t, "................/#####.##########"))
	a := s.solidNavigator(mid(0, 0), NavigatorData{Speed: One / 8}, One/3)
	b := s.solidNavigator(mid(15, 0), NavigatorData{Speed: One / 8}, One/3)
	s.system("chase", systems.Input, func(e *systems.Engine) {
		wobble := e.Ticks() / 10 % 2
		systems.Get(e, Navigator, a).Goal = To(cell(15-wobble, 0))
		systems.Get(e, Navigator, b).Goal = To(cell(wobble, 0))
	})
	s.run(3000)
	if s.at(a).X < s.at(b).X {
		t.Fatalf("never passed: %v and %v", s.at(a).Cell(), s.at(b).Cell())
	}
}

func TestSolidNavigatorsPassWithoutTouching(t *testing.T) {
	t.Parallel()
	for _, rows := range []string{"...../##.##", "............/#########.##", "............/#.##########", "......./......."} {
		for variant := range 12 {
			level := drawn(t, rows)
			s, end := stageOn(t, level), level.Width()-1
			speeds := [2]Fixed{One / 8, One / Fixed(3+5*(variant/2))}
			east := s.solidNavigator(mid(0, 0), NavigatorData{Goal: To(cell(end, 0)), Speed: speeds[variant%2], Diagonal: variant%3 == 0}, One/2)
			west := s.solidNavigator(mid(end, 0), NavigatorData{Goal: To(cell(0, 0)), Speed: speeds[1-variant%2], Diagonal: variant%3 == 0}, One/2)
			collisions := collect[systems.Collision](s, "collisions")
			s.run(1200)
			if !s.route(east).Arrived || !s.route(west).Arrived || len(*collisions) > 0 {
				t.Fatalf("%s, variant %d: at %v and %v after %d collisions", rows, variant, s.at(east).Cell(), s.at(west).Cell(), len(*collisions))
			}
		}
	}
}

func TestSolidNavigatorsNeverDeadlock(t *testing.T) {
	for seed := range seeds(40) {
		d := roll(t, seed, 4)
		s := stageOn(t, d.level)
		middle := d.cell()
		if d.level.Blocked(middle.X, middle.Y) {
			continue
		}
		region := s.Workspace().Flood(nil, d.level, middle)
		d.Shuffle(len(region), func(i, j int) { region[i], region[j] = region[j], region[i] })
		for _, start := range region[:min(len(region)/4, 12)] {
			s.solidNavigator(Center(start), NavigatorData{Goal: To(region[d.IntN(len(region))]), Speed: One / 4, Diagonal: seed%2 == 0}, One/2)
		}
		s.system("exit", systems.Decide, func(e *systems.Engine) {
			for _, arrival := range systems.Events[systems.Arrival](e) {
				e.Remove(arrival.Entity)
			}
		})
		for s.World().Len() > 0 && s.Ticks() < 6000 {
			s.Tick()
		}
		if entity, at := systems.First(s.Engine, Position); at != nil {
			t.Fatalf("seed %d: one is stuck at %v with %+v in\n%v", seed, at.Cell(), s.route(entity), d.level)
		}
	}
}
