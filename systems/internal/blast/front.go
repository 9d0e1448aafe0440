package blast

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// A ring hits whoever is in it when it is released. It then stands as the wave's front
// until the next one is, and hits whoever moves into it, so nobody can slip between two.

// crossing is a body that has moved into a wave's front.
type crossing struct{ wave, slot int32 }

// findCrossings returns this tick's crossings, by wave.
func (x *Blasts) findCrossings() []crossing {
	x.crossings = x.crossings[:0]
	x.fronts.Clear()
	var exposed components.Layers
	for i := range x.live {
		if b := &x.live[i]; b.age >= 0 {
			exposed |= ^b.Spares
			for _, c := range b.ring(&x.cells, b.age/b.TicksPerRing) {
				x.fronts.Add(x.occ.Index(c.Cell()), int32(i))
			}
		}
	}
	bodies := x.occ.Bodies()
	for i := 0; exposed != 0 && i < len(bodies); i++ {
		body := &bodies[i]
		for time := components.Fixed(0); time < components.One && body.Layer&exposed != 0 && body.Moved(); {
			leg := x.occ.LegAt(body, time)
			x.occ.Along(body.Shape, leg.From, leg.Velocity, leg.End-leg.Start, func(area geom.Area, _ components.Fixed) bool {
				x.crossIn(area, body, leg)
				return true
			})
			time = leg.End
		}
	}
	slices.SortFunc(x.crossings, func(a, b crossing) int { return cmp.Or(cmp.Compare(a.wave, b.wave), cmp.Compare(a.slot, b.slot)) })
	return x.crossings
}

// crossIn notes the fronts in an area that a body touches on a leg.
func (x *Blasts) crossIn(area geom.Area, body *occupancy.Body, leg occupancy.Leg) {
	for c := range x.occ.Cells(area) {
		for wave := range x.fronts.Values(x.occ.Index(c)) {
			touch := geom.Combine(geom.Solid(body.Shape), geom.CellShape)
			_, enters := x.occ.Sweep(touch, x.occ.Delta(components.Center(c), leg.From), leg.Velocity, leg.End-leg.Start)
			if enters && !x.sheltered(&x.live[wave], c, body, leg.From, leg.At(leg.End)) {
				x.crossings = append(x.crossings, crossing{wave, body.Slot})
			}
		}
	}
}

// advance moves a wave on by a tick.
func (x *Blasts) advance(b *wave, crossings []crossing) {
	front := b.age / b.TicksPerRing
	b.age++
	ring, releases := b.age/b.TicksPerRing, b.age%b.TicksPerRing == 0
	if !releases && len(crossings) == 0 || ring >= b.rings {
		return
	}
	x.turn++
	x.struck = store.Extend(x.struck, len(x.occ.Bodies()))
	for _, entity := range x.victims.Of(b.victims) {
		x.struck[x.occ.Slot(entity)] = x.turn
	}
	for _, c := range crossings {
		x.strike(b, x.occ.Body(c.slot), front)
	}
	if !releases {
		return
	}
	for _, c := range b.ring(&x.cells, ring) {
		for target := range x.occ.BodiesIn(c.Cell()) {
			if !x.sheltered(b, c.Cell(), target, target.At, target.At) {
				x.strike(b, target, ring)
			}
		}
	}
	if b.Debris > 0 && (ring > 0 || b.rings == 1) {
		x.scatter(b, ring)
	}
}

// sheltered reports whether a body only leans into a cell: into a wall, perhaps from the far side, or over a fence
// from both ends of its move.
func (x *Blasts) sheltered(b *wave, c search.Cell, target *occupancy.Body, from, to components.Vec) bool {
	walls, middle := x.occ.Walls(b.Ignores), target.At.Cell()
	fenced := func(at search.Cell) bool {
		return geom.FenceIn(walls, geom.Square(at, 1).Stretched(x.occ.Offset(at, c))) && !walls.LineOfFire(at, c)
	}
	return walls.Blocked(c.X, c.Y) && !walls.Blocked(middle.X, middle.Y) || walls.Fenced() && fenced(from.Cell()) && fenced(to.Cell())
}

// strike hits a body with a ring, unless the wave spares it or has hit it before.
func (x *Blasts) strike(b *wave, target *occupancy.Body, ring int) {
	if x.struck[target.Slot] == x.turn || target.Layer&^b.Spares == 0 || !x.queue.Alive(x.world, target.Entity) {
		return
	}
	if parent := ecs.Get(x.world, components.Fragment, target.Entity); parent != nil && *parent == b.id {
		return
	}
	x.struck[target.Slot], b.victims = x.turn, x.victims.Push(b.victims, target.Entity)
	// The share left falls by equal parts, and is rounded up.
	parts := int64(b.Radius) + 1
	damage := int((int64(b.Damage)*(parts-int64(ring)) + parts - 1) / parts)
	if health := ecs.Get(x.world, components.Health, target.Entity); health != nil {
		*health -= damage
	}
	x.events.Hits = append(x.events.Hits, components.BlastHit{Blast: b.id, Entity: target.Entity, Ring: ring, Damage: damage, Kind: b.Kind})
}
