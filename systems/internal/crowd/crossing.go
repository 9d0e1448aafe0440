package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Crossings returns who set out over a link, or came off one, in the latest Run.
func (cr *Followers) Crossings() []components.Crossing { return cr.crossed.Events }

// cross begins, calls off or ends a follower's crossing, by whether its way still leads over a link.
func (cr *Followers) cross(v *visit, a *agent, walks bool) {
	var link search.Link
	wanted := a.way == byLink && walks && (a.mode == flowing || a.mode == escaping) && cr.speedOf(v.data, a.cell) > 0
	switch {
	case wanted && v.gait == steers:
		link, wanted = cr.flows.linkFrom(&cr.flows.all[a.flow], a.cell.Cell())
	case wanted && v.gait == detours:
		link, wanted = cr.flows.all[a.flow].Link(a.cell.Cell(), cr.solids.At(v.solid).detour.ahead())
	default:
		wanted = false
	}
	slot := cr.crossings.Mark(v.entity)
	crossing := cr.crossings.At(slot)
	if cr.crossed.Review(crossing, v.entity, link, wanted, cr.clock.Now()) && cr.canLand(v, a, link.To) {
		cr.jump(v, a, cr.crossed.Land(crossing, v.entity))
	} else if wanted && !crossing.UnderWay() {
		cr.crossed.Begin(crossing, v.entity, link, cr.clock.Now())
	}
	if !crossing.UnderWay() {
		cr.crossings.Drop(slot)
	}
}

// linkFrom returns the link that a follower takes from a cell in which its way is byLink.
func (fs *Flows) linkFrom(f *flow, c search.Cell) (search.Link, bool) {
	if !f.Fits(c) {
		next, shared := fs.stepBack(f, c)
		if !shared {
			next = fs.firstStepOut(f, c)
		}
		return f.Link(c, next)
	}
	field, grid := fs.guideAt(f, c)
	if next, ok := field.Seek(grid, c); ok && grid.Step(c, next, search.Four, 1).Link {
		return grid.Link(c, next)
	}
	return search.Link{}, false
}

// canLand reports whether the far end is free.
func (cr *Followers) canLand(v *visit, a *agent, to search.Cell) bool {
	m := cr.moverOf(v, cr.flows.all[a.flow].Model)
	_, open := m.model.Link(a.cell.Cell(), to)
	return open && (v.solid == 0 || !m.blocks(to))
}

// jump puts a follower in the middle of the far end, unswept. It stays there for the rest of the tick.
func (cr *Followers) jump(v *visit, a *agent, to search.Cell) {
	*v.position = components.Center(to)
	cr.tallies.remove(a)
	a.cell, a.place, a.edition = geom.Pack(to), placeOf(*v.position), 0
	cr.tallies.add(a)
	if b := cr.occ.Find(v.entity); b != nil {
		cr.occ.Teleport(b, *v.position)
	}
}
