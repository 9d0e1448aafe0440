package contact_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

// In each map a ball goes from a to z in one tick.
func TestWhereADriftEnds(t *testing.T) {
	for name, c := range map[string]struct {
		picture         string
		topology        search.Topology
		body            BodyData
		velocity, after Vec
	}{
		"stops":       {"a..z#..", search.Bounded, BodyData{StoppedBy: Walls}, Vec{X: 6 * One}, Vec{}},
		"at the edge": {"a..z", search.Bounded, BodyData{StoppedBy: Walls}, Vec{X: 6 * One}, Vec{}},
		"passes":      {"a...#.z", search.Bounded, BodyData{}, Vec{X: 6 * One}, Vec{X: 6 * One}},
		"bounces":     {"az.#", search.Bounded, BodyData{StoppedBy: Walls, Bounces: true}, Vec{X: 3 * One}, Vec{X: -3 * One}},
		"slides":      {"a.... ....z #####", search.Bounded, BodyData{StoppedBy: Walls}, Vec{X: 4 * One, Y: 4 * One}, Vec{X: 4 * One}},
		"wraps":       {".z#.a.", search.Torus, BodyData{StoppedBy: Walls}, Vec{X: 5 * One}, Vec{}},
		"in a corner": {"a..# ..z# ####", search.Bounded, BodyData{StoppedBy: Walls}, Vec{X: 5 * One, Y: 5 * One}, Vec{}},
	} {
		s := newTable(t, c.topology, c.picture)
		c.body.Shape = Circle(One / 2)
		ball := s.Add(s.Mark('a'), c.velocity, c.body)
		s.tick()
		about(t, name+": place", *s.Position(ball), s.Mark('z'))
		about(t, name+": velocity", *s.Velocity(ball), c.after)
	}
}

func TestOnlyObstaclesOfTheLayersNamedStopABody(t *testing.T) {
	s := newTable(t, search.Bounded, "a.p.b.zr..")
	s.Add(s.Mark('p'), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks, Role: Passive})
	s.Add(s.Mark('b'), Vec{}, BodyData{Shape: Box(One, One), Layer: balls})
	s.Add(s.Mark('r'), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks})
	ball := s.Add(s.Mark('a'), Vec{X: 9 * One}, BodyData{Shape: Circle(One / 2), StoppedBy: rocks})
	s.tick()
	about(t, "place", *s.Position(ball), s.Mark('z'))
}

func TestAPredictionEndsWhereTheDriftDoes(t *testing.T) {
	s := newTable(t, search.Bounded, "..a.z.r#")
	ball := s.Add(s.Mark('a'), Vec{X: One / 2}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls, Bounces: true})
	sweep, middle, end, velocity := s.Predict(s.Map.Find(ball), s.Mark('a'), Vec{X: One / 2}, 12)
	for range 12 {
		s.tick()
	}
	about(t, "the drift", *s.Position(ball), s.Mark('z'))
	about(t, "the prediction", end, s.Mark('z'))
	Equal(t, "velocity", velocity, Vec{X: -One / 2})
	about(t, "the far end of the sweep", middle.Add(sweep.Half), s.Mark('r'))
}

func TestAWallBuiltOnABodyPushesItToTheNearestRoom(t *testing.T) {
	s := newTable(t, search.Bounded, `
		#####
		.#az.
		#####`)
	ball := s.Add(s.Mark('a'), Vec{}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls})
	ghost := s.Add(s.Mark('a'), Vec{}, BodyData{Shape: Circle(One / 2)})
	s.tick()
	s.Map.Level().SetBlocked(2, 1, true)
	s.tick()
	about(t, "one that walls stop", *s.Position(ball), s.Mark('z'))
	about(t, "one that they do not", *s.Position(ghost), s.Mark('a'))
}
