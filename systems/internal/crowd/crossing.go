package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// crossing is a follower's time on a link. It stands on the near end until that is up.
type crossing struct {
	from, to packed
	endsAt   int
}

// Crossings returns who set out over a link, or came off one, in the latest Run.
func (cr *Followers) Crossings() []occupancy.Crossing { return cr.crossed }

// cross begins, calls off or ends a follower's crossing, by whether its way still leads over a link.
func (cr *Followers) cross(v *visit, a *agent, walks bool) {
	var link search.Link
	wanted := walks && a.mode == flowing && a.way == byLink && v.data.Speed > 0
	if wanted {
		link, wanted = cr.flows.linkFrom(&cr.flows.all[a.flow], a.cell.Cell())
	}
	if slot := cr.crossings.Slot(v.entity); slot != 0 {
		if now := cr.crossings.At(slot); !wanted || now.from != a.cell || now.to != geom.Pack(link.To) {
			cr.endCrossing(v, slot, now.from)
		} else if cr.clock.Now() >= now.endsAt && cr.canLand(v, a, link.To) {
			cr.jump(v, a, link.To)
			cr.endCrossing(v, slot, now.to)
			return
		} else {
			cr.crossings.Mark(v.entity)
			return
		}
	}
	if wanted {
		ticks := max(link.Ticks, 1)
		*cr.crossings.At(cr.crossings.Mark(v.entity)) = crossing{a.cell, geom.Pack(link.To), cr.clock.Now() + ticks}
		cr.crossed = append(cr.crossed, occupancy.Crossing{Entity: v.entity, From: link.From, To: link.To, Ticks: ticks})
	}
}

func (cr *Followers) endCrossing(v *visit, slot int32, at packed) {
	cr.crossed = append(cr.crossed, occupancy.Crossing{Entity: v.entity, From: cr.crossings.At(slot).from.Cell(), To: at.Cell(), Done: true})
	cr.crossings.Drop(slot)
}

// linkFrom returns the link that a flow takes from a cell whose hint is byLink.
func (fs *Flows) linkFrom(f *flow, c search.Cell) (search.Link, bool) {
	field, grid := f.field, f.grid
	if field.Distance(c.X, c.Y) == search.Unreached {
		field, grid = fs.lasting(f), fs.occ.View(f.stillView).Grid()
	}
	if next, ok := field.Seek(grid, c); ok && grid.Step(c, next, search.Four, 1).Link {
		return grid.Link(c, next)
	}
	return search.Link{}, false
}

// canLand reports whether the far end is free. Other followers never take it, as they are soft.
func (cr *Followers) canLand(v *visit, a *agent, to search.Cell) bool {
	ground := cr.flows.all[a.flow].grid
	if v.solid != 0 {
		m := cr.moverOf(cr.workers.Main(), v, ground)
		if m.obstructor(components.Center(to).Sub(m.from)) != nil {
			return false
		}
	}
	return !ground.Blocked(to.X, to.Y)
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
