package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestABlastDoesNotLeakThroughAWall(t *testing.T) {
	eachSymmetry(t, 12, 7, func(t *testing.T, y symmetry) {
		for _, bomb := range []struct{ x, radius float64 }{{5.61, 0.4}, {5.99, 0.4}, {5.5, 2.2}, {6.2, 1}} {
			s := stageOn(t, y.level(t, search.Bounded, func(x, _ int) bool { return x == 6 }))
			beyond, leaning := s.victim(y.mid(7, 3), BodyData{Role: Passive}), s.victim(y.at(7.2, 2.5), BodyData{Shape: Circle(One / 2)})
			within, before := s.victim(y.mid(6, 4), BodyData{}), s.victim(y.mid(3, 3), BodyData{})
			s.Detonate(s.bomb(y.at(bomb.x, 3.5), Circle(decimal(bomb.radius)), ExplosiveData{Radius: 4, Damage: 50}))
			s.run(8)
			if *beyond != 100 || *leaning != 100 || *within == 100 || *before == 100 {
				t.Fatalf("%+v: health %d and %d beyond the wall, %d in it and %d before it", bomb, *beyond, *leaning, *within, *before)
			}
		}
	})
}

func TestNobodySlipsThroughAWave(t *testing.T) {
	eachSymmetry(t, 60, 9, func(t *testing.T, y symmetry) {
		for _, pace := range []int{1, 3} {
			for _, velocity := range [][2]float64{{-0.5, 0}, {-0.9, 0.05}, {-1.7, 0}, {-23, 0}} {
				s := stageOn(t, y.level(t, search.Bounded, nil))
				for i := range 20 {
					s.body(y.at(40+float64(i)/4, 4.5), y.vec(velocity[0], velocity[1]), BodyData{Role: Passive, StoppedBy: Walls, Bounces: true})
				}
				hits := collect[systems.BlastHit](s, "hits")
				s.Explode(y.mid(30, 4), ExplosiveData{Radius: 20, TicksPerRing: pace})
				s.run(25 * pace)
				equal(t, "hits", len(*hits), 20)
			}
		}
	})
}

func TestAWaveSparesWhatStaysAheadOrBehind(t *testing.T) {
	eachSymmetry(t, 60, 1, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		hits := collect[systems.BlastHit](s, "hits")
		s.body(y.at(1.1, 0.5), y.vec(1, 0), BodyData{Role: Passive})
		jumper := s.body(y.mid(30, 0), Vec{}, BodyData{Role: Passive})
		s.Explode(y.mid(0, 0), ExplosiveData{Radius: 40})
		s.run(5)
		s.body(y.mid(2, 0), y.vec(1, 0), BodyData{Role: Passive})
		s.Teleport(jumper, y.mid(1, 0))
		s.run(45)
		equal(t, "hits", len(*hits), 0)
	})
}

func TestAForecastHoldsARingForAsLongAsItIsTheFront(t *testing.T) {
	s := field(t, 20, 1)
	agent := s.solidNavigator(mid(9, 0), NavigatorData{Goal: To(cell(9, 0)), Speed: One / 2, Horizon: 12}, One/4)
	s.Explode(mid(0, 0), ExplosiveData{Radius: 3, TicksPerRing: 4})
	s.Tick()
	var forecast search.Forecast
	s.Forecast(&forecast, agent)
	for step := range 10 {
		// Ring 2 comes on the eighth tick from now, and gives way on the twelfth.
		equal(t, "ring 2", forecast.Blocked(2, 0, step), step >= 3 && step <= 5)
	}
}
