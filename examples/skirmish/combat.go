package main

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	sight     = 7 * one
	shotSpeed = one / 3
	fireTicks = 25
)

// A stance says which enemies a unit leaves its way for. In any, it fires at what is in range.
const (
	obeying  = iota // none
	sweeping        // any that it sees
	guarding        // those in sight of its post
)

type unitData struct {
	kind   int
	side   uint8
	order  components.Goal // what it goes back to after a fight
	stance uint8
	wait   int // ticks until it can fire
	aim    components.Angle
}

type shotData struct {
	kind   int // that fired it
	side   uint8
	target donburi.Entity
	to     components.Vec
}

// fireData is a fireball, which only shows.
type fireData struct{ size, age int }

// move sends a group to a place, which it then guards.
func move(e *systems.Engine, group []donburi.Entity, to search.Cell, stance uint8) {
	send(e, group, systems.GroupOrder{To: to, March: stance == sweeping}, stance)
}

func send(e *systems.Engine, group []donburi.Entity, order systems.GroupOrder, stance uint8) {
	e.SendGroup(group, order)
	for _, entity := range group {
		u, nav := systems.Get(e, unit, entity), systems.Get(e, components.Navigator, entity)
		u.order, u.stance, nav.Hold = nav.Goal, stance, false
	}
}

// attack sends those of a group that can hit a target to within range of it, and returns them.
func attack(e *systems.Engine, group []donburi.Entity, target donburi.Entity) (sent []donburi.Entity) {
	for _, entity := range group {
		if u := systems.Get(e, unit, entity); kinds[u.kind].hits&kinds[systems.Get(e, unit, target).kind].height != 0 {
			u.order, u.stance = u.chase(target), obeying
			nav := systems.Get(e, components.Navigator, entity)
			nav.Goal, nav.Hold = u.order, false
			sent = append(sent, entity)
		}
	}
	return sent
}

// hold has a group stand its ground, or guard it.
func hold(e *systems.Engine, group []donburi.Entity, on bool) {
	for _, entity := range group {
		cell, _, _ := e.Standing(entity)
		u := systems.Get(e, unit, entity)
		nav := systems.Get(e, components.Navigator, entity)
		u.order, u.stance, nav.Goal, nav.Hold = components.To(cell), guarding, components.To(cell), on
	}
}

func (u *unitData) chase(target donburi.Entity) components.Goal {
	goal := components.ToEntity(target, kinds[u.kind].reach)
	goal.InSight = u.kind != flier
	return goal
}

func (u *unitData) goesFor(e *systems.Engine, from components.Vec, enemy donburi.Entity) bool {
	at := placeOf(e, enemy)
	return u.stance == sweeping && at.Sub(from).Length() <= sight+2*one ||
		u.stance == guarding && at.Sub(components.Center(u.order.Cell)).Length() <= sight
}

// fight has everyone pick a goal, and fire at it or at whatever else is in range.
func fight(e *systems.Engine) {
	var buf [1]systems.Neighbor
	var stops [8]search.Cell
	for entity, u := range systems.All(e, unit) {
		k, at, target := &kinds[u.kind], placeOf(e, entity), donburi.Null
		look := systems.NearestOptions{Count: 1, Within: sight, HiddenBy: components.Walls}
		if u.kind == flier {
			look.HiddenBy = 0
		}
		seen := e.Nearest(buf[:0], at, systems.Filter{Layers: layersOf(blue+red-u.side, k.hits)}, look)
		if len(seen) > 0 && seen[0].Distance <= components.Fixed(2*k.reach+k.size+2)*one/2 {
			target = seen[0].Entity
		}
		if nav := systems.Get(e, components.Navigator, entity); nav != nil {
			waypoints, _ := e.AppendWaypoints(stops[:0], entity)
			if len(waypoints) > 0 {
				u.order = nav.Goal // the engine moves it on from one waypoint to the next
			} else if u.order.Kind != components.CellGoal && !e.Alive(u.order.Entity) {
				hold(e, []donburi.Entity{entity}, false)
			}
			prey := nav.Goal.Entity // it keeps the one that it has, so that it does not dither
			if len(seen) > 0 && u.goesFor(e, at, seen[0].Entity) {
				prey = seen[0].Entity
			}
			if nav.Goal = u.order; !nav.Hold && e.Alive(prey) && u.goesFor(e, at, prey) {
				nav.Goal = u.chase(prey)
			}
			if route, planned := e.Route(entity); route.Arrived && nav.Goal.Kind == components.EntityGoal {
				target = nav.Goal.Entity
			} else if route.Steps == 0 && len(waypoints) <= 1 && planned && !route.Waiting && nav.Goal.Kind == components.CellGoal {
				u.stance = guarding
			}
		}
		u.wait = max(u.wait-1, 0)
		u.turnAndFire(e, entity, target)
	}
}

func (u *unitData) turnAndFire(e *systems.Engine, entity, target donburi.Entity) {
	const turn = int16(components.QuarterTurn / 6)
	at, want := placeOf(e, entity), u.aim
	if target != donburi.Null {
		want = e.Delta(at, placeOf(e, target)).Angle()
	} else if e.Motion(entity) != (components.Vec{}) {
		want = e.Facing(entity)
	}
	if u.aim += components.Angle(min(max(int16(want-u.aim), -turn), turn)); u.aim == want && target != donburi.Null && u.wait == 0 {
		u.wait = kinds[u.kind].reload + e.Rand().IntN(8)
		e.Spawn(systems.With(e, shot, shotData{u.kind, u.side, target, placeOf(e, target)}), systems.With(e, components.Velocity, components.Vec{}),
			systems.With(e, components.Position, at.Add(want.Vec(kinds[u.kind].shape().Radius))))
	}
}

// flyShots steers each shot at its target, and lands it.
func flyShots(e *systems.Engine) {
	for entity, s := range systems.All(e, shot) {
		if e.Alive(s.target) {
			s.to = placeOf(e, s.target)
		}
		left, k := e.Delta(placeOf(e, entity), s.to), &kinds[s.kind]
		if *systems.Get(e, components.Velocity, entity) = left.WithLength(shotSpeed); left.Length() > shotSpeed {
			continue
		}
		if u, cell := systems.Get(e, unit, s.target), s.to.Cell(); u != nil {
			damage := int(k.damage[u.kind])
			if u.kind == infantry && e.Map().Terrain(cell.X, cell.Y) == forest {
				damage /= 2
			}
			*systems.Get(e, components.Health, s.target) -= damage
		}
		if k.splash > 0 {
			e.Explode(s.to, components.ExplosiveData{Radius: 1, Damage: k.splash, Spares: ^layersOf(blue+red-s.side, k.hits), Kind: boat})
		}
		e.Remove(entity)
	}
}

// countLosses lights a fire for each blast, which is how a unit ends, and ends the match when a base falls.
func countLosses(e *systems.Engine) {
	for entity, f := range systems.All(e, fire) {
		if f.age++; f.age == fireTicks {
			e.Remove(entity)
		}
	}
	m := matchOf(e)
	for _, blast := range systems.Events[systems.Detonation](e) {
		e.Spawn(systems.With(e, components.Position, blast.At), systems.With(e, fire, fireData{size: kinds[blast.Kind].size}))
		if blast.Kind == base && m.winner == nobody {
			m.winner = map[bool]uint8{true: blue, false: red}[blast.Owner == m.armies[red].base]
		}
	}
}
