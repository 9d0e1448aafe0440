package contact_test

import (
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
)

func anyBody(*occupancy.Body) bool { return true }

func TestACastFindsTheFirstThingThatCounts(t *testing.T) {
	s := newTable(t, search.Bounded, "a..b..r..#.")
	ball := s.Add(s.Mark('b'), Vec{}, BodyData{Shape: Circle(One / 2), Layer: balls})
	rock := s.Add(s.Mark('r'), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks})
	for _, c := range []struct {
		layers       Layers
		except, want donburi.Entity
		distance     Fixed
	}{{AllLayers, donburi.Null, ball, 2 * One}, {AllLayers, ball, rock, 5 * One}, {rocks, donburi.Null, rock, 5 * One}, {Walls, donburi.Null, donburi.Null, 8 * One}} {
		hit, hits := s.Cast(Circle(One/2), s.Mark('a'), Vec{X: 10 * One}, c.layers, func(b *occupancy.Body) bool { return b.Entity != c.except })
		Equal(t, "what was hit", []any{hits, hit.Entity, hit.Normal}, []any{true, c.want, Vec{X: -One}})
		about(t, "place", hit.At, s.Mark('a').Add(Vec{X: c.distance}))
		about(t, "distance", Vec{X: hit.Distance}, Vec{X: c.distance})
	}
	_, hits := s.Cast(Shape{}, s.Mark('a'), Vec{X: 2 * One}, AllLayers, anyBody)
	Equal(t, "a ray that stops short hits", hits, false)
}

func TestARayCannotSlipAlongAWallsEdge(t *testing.T) {
	s := newTable(t, search.Bounded, `
		....#....
		.........`)
	_, hits := s.Cast(Shape{}, Vec{X: One, Y: One}, Vec{X: 6 * One}, Walls, anyBody)
	Equal(t, "a ray along a wall's lower edge hits it", hits, true)
}

func TestQueriesReachRoundATorus(t *testing.T) {
	s := newTable(t, search.Torus, "o..b.....c..........d..................a.")
	var bodies []donburi.Entity
	for _, letter := range "dcba" {
		bodies = append(bodies, s.Add(s.Mark(letter), Vec{}, BodyData{Layer: rocks}))
	}
	s.Add(s.Mark('o'), Vec{}, BodyData{Layer: balls})
	Equal(t, "overlapping", s.Overlapping(nil, Circle(4*One), s.Mark('o'), rocks, anyBody), bodies[2:])
	for _, few := range []bool{false, true} {
		var got []Neighbor
		s.Nearest(s.Mark('o'), 9*One, few, rocks, func(n Neighbor) bool {
			got = append(got, n)
			return true
		})
		Equal(t, "nearest", got, []Neighbor{
			{Entity: bodies[3], Offset: Vec{X: -2 * One}, Distance: 2 * One},
			{Entity: bodies[2], Offset: Vec{X: 3 * One}, Distance: 3 * One},
			{Entity: bodies[1], Offset: Vec{X: 9 * One}, Distance: 9 * One},
		})
	}
}
