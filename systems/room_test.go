package systems_test

import (
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

func TestANewUnitGetsRoomOnItsOwnGround(t *testing.T) {
	const air = FirstLayer << 9
	s := classedStage(t, drawn(t, "....99/....99/....99"))
	s.unit(mid(1, 1), NavigatorData{})
	s.Tick()
	for name, c := range map[string]struct {
		nav        NavigatorData
		radius     Fixed
		near, want Vec
	}{
		"a boat":     {NavigatorData{Class: boats}, unitRadius, mid(1, 1), mid(4, 1)},
		"infantry":   {NavigatorData{Class: infantry}, unitRadius, mid(5, 2), mid(3, 2)},
		"a wide one": {NavigatorData{Class: infantry}, 7 * One / 8, Vec{X: One, Y: One}, Vec{X: 3 * One, Y: One}},
		"a flier":    {NavigatorData{Class: fliers, Ignores: AllLayers &^ air}, unitRadius, mid(1, 1), mid(1, 1)},
	} {
		got, _ := s.RoomFor(c.nav, Circle(c.radius), c.near)
		equal(t, name, got, c.want)
	}
	_, found := s.RoomFor(NavigatorData{Class: boats}, Circle(7*One/5), mid(1, 1))
	equal(t, "room for a boat wider than the river", found, false)
}

func TestUnitsMadeInTrafficNeverOverlap(t *testing.T) {
	for seed := range seeds(20) {
		d := roll(t, seed, 12)
		s, door, made := classedStage(t, d.level), Center(d.cell()), 0
		s.system("factory", systems.Resolve, func(e *systems.Engine) {
			nav := NavigatorData{Goal: To(d.cell()), Speed: unitSpeeds[made%4], Team: 1, Diagonal: true, AnyAngle: seed%4 >= 2}
			body := BodyData{Shape: Circle(unitRadius + Fixed(made%3/2)*One/2)}
			if at, ok := e.RoomFor(nav, body.Shape, door); ok && made < 20 && e.Ticks()%3 == 0 {
				e.Spawn(systems.With(e, Position, at), systems.With(e, Navigator, nav), systems.With(e, Body, body))
				made++
			}
		})
		s.runApart(120, nil)
	}
}

func TestANewUnitFacesAsToldUntilItMoves(t *testing.T) {
	s := field(t, 9, 3)
	unit := s.unit(mid(1, 1), NavigatorData{Goal: To(cell(1, 1)), Speed: One / 8, FirstFacing: QuarterTurn})
	s.run(5)
	equal(t, "at rest", s.Facing(unit), QuarterTurn)
	s.orders(unit).Goal = To(cell(8, 1))
	s.run(70)
	equal(t, "after a walk east", s.Facing(unit), 0)
}
