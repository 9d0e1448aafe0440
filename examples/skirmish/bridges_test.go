package main

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// muster buys an army for blue, which comes out round its base.
func muster(t *testing.T, foot, tanks int) (drill, []donburi.Entity) {
	t.Helper()
	d := newDrill(t)
	d.Remove(matchOf(d.Engine).armies[red].base) // or it would shoot at them
	must(t, d.Enable("losses", false))
	for i := range foot + tanks {
		of := map[bool]int{true: infantry, false: tank}[i < foot]
		at, _ := d.RoomFor(navigator(of, blue), kinds[of].shape(), matchOf(d.Engine).armies[blue].home.Add(components.Vec{X: 3 * one}))
		hold(d.Engine, []donburi.Entity{d.Create(parts(d.Engine, of, blue, at)...)}, false)
		d.Tick()
	}
	return d, troops(d.Engine, blue)
}

// march plays an order until all are at rest, and returns each one's track.
func (d drill) march(t *testing.T, army []donburi.Entity, to search.Cell, seconds int) (tracks [][]components.Vec) {
	t.Helper()
	move(d.Engine, army, to, obeying)
	tracks = make([][]components.Vec, len(army))
	for away, end := true, d.Ticks()+seconds*second; away; {
		if d.Tick(); d.Ticks() > end {
			t.Errorf("sent to %v, they are not at rest in %d s", to, seconds)
			break
		}
		away = false
		for i, entity := range army {
			route, _ := d.Route(entity)
			away, tracks[i] = away || !route.Arrived, append(tracks[i], placeOf(d.Engine, entity))
		}
	}
	return tracks
}

func (d drill) terrainAt(at components.Vec) uint8 { return d.Map().Cost(at.Cell().X, at.Cell().Y) }

func TestAnArmyCrossesOneBridgeAndGathersBeyond(t *testing.T) {
	for _, c := range []struct{ foot, tanks, x, y int }{{16, 4, 28, 12}, {10, 2, 28, 4}, {8, 2, 27, 4}, {16, 4, 26, 4}, {16, 4, 30, 12}} {
		d, army := muster(t, c.foot, c.tanks)
		to := search.Cell{X: c.x, Y: c.y}
		tracks := d.march(t, army, to, 30)
		var crossings []components.Fixed
		var apart components.Fixed
		for _, track := range tracks {
			if i := slices.IndexFunc(track, func(at components.Vec) bool { return d.terrainAt(at) == bridge }); i >= 0 {
				crossings = append(crossings, track[i].Y)
			}
			end := track[len(track)-1]
			if apart += end.Sub(components.Center(to)).Length(); d.terrainAt(end) == bridge || end.Sub(components.Center(to)).Length() > 11*one || end.X < 24*one {
				t.Errorf("%+v: one rests on %v", c, end.Cell())
			}
		}
		if mean := apart / components.Fixed(len(army)); mean > 6*one {
			t.Errorf("%+v: they rest %.1f cells from the click in the mean", c, mean.Float64())
		}
		if len(crossings) != len(army) || slices.Max(crossings)-slices.Min(crossings) > 4*one {
			t.Errorf("%+v: they cross the river at %v", c, crossings)
		}
	}
}

func TestAWaypointFollowsAnAttack(t *testing.T) {
	for _, dies := range []bool{false, true} {
		d, army := muster(t, 1, 0)
		home := matchOf(d.Engine).armies[blue].home.Cell()
		foe, last := d.add(infantry, red, home.X+14, home.Y)[0], search.Cell{X: home.X + 4, Y: home.Y + 5}
		attack(d.Engine, army, foe)
		send(d.Engine, army, systems.GroupOrder{To: last, Queue: true}, obeying)
		if d.Tick(); dies {
			d.Remove(foe)
		}
		d.run(15)
		if at := placeOf(d.Engine, army[0]); at.Sub(components.Center(last)).Length() > 3*one {
			t.Errorf("it rests on %v, not by %v", at.Cell(), last)
		}
	}
}

func TestWaypointsOutlastTheFightSystem(t *testing.T) {
	d, army := muster(t, 3, 0)
	home := matchOf(d.Engine).armies[blue].home.Cell()
	first, last := search.Cell{X: home.X + 8, Y: home.Y}, search.Cell{X: home.X + 4, Y: home.Y + 5}
	move(d.Engine, army, first, obeying)
	send(d.Engine, army, systems.GroupOrder{To: last, Queue: true}, obeying)
	d.run(15)
	for _, entity := range army {
		if at := placeOf(d.Engine, entity); at.Sub(components.Center(last)).Length() > 3*one {
			t.Errorf("one rests on %v, not by %v", at.Cell(), last)
		}
	}
}
