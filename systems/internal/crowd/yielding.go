package crowd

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

// yielding is a solid follower's part in making way for a team-mate. Each time that it is pressed it moves to a
// neighbouring cell. It waits there, and then goes on its way or, if it was at rest, back.
type yielding struct {
	home         vec
	view         occupancy.ViewID
	passingPlace packed
	waits        uint16 // ticks before it leaves the passing place
	patience     uint16 // ticks for which it will try to get home
	// What it has had to do lately, which it forgets once nobody has pressed it for so many ticks.
	upsets
	memory uint16
	asked  request
}

// upsets is a follower's making way, since it was first pressed on a cell.
type upsets struct {
	first     packed
	evictions uint8 // from its place of rest
	moves     int32
	farthest  int32 // from first
}

// isShuffled reports whether it has only been pushed to and fro, so that to make way again would be of no use.
func (u *upsets) isShuffled() bool { return u.moves > 12+4*u.farthest }

// request is a follower's pressing on another.
type request struct {
	by     int32   // the slot of the one who wants to pass, -1 for a navigator, or 0 for no request
	cell   packed  // which is to be cleared
	onward heading // the way that it will be crossed
	relays uint8   // how many have passed the request on, as they could not move
}

const (
	asideTicks  = 20
	homingTicks = 20 * store.TicksPerSecond
	// After mostEvictions, each within memoryTicks of the last, a follower rests in its passing place instead.
	mostEvictions, memoryTicks = 3, 20 * store.TicksPerSecond
	mostRelays                 = 16
)

func (y *yielding) busy() bool { return y.waits > 0 || y.patience > 0 }

// makeWay decides where a solid follower is going, and reports whether that is out of the way or home.
func (cr *Followers) makeWay(v *visit, a *agent) bool {
	s := cr.solids.At(v.solid)
	if cr.speedOf(v.data, cellOf(*v.position)) == 0 {
		s.yielding = yielding{}
		return false
	}
	asked, pressed := cr.pressing(v, a, s)
	if pressed || s.busy() {
		s.view = cr.occ.ViewOf(keyOf(v.data).viewer(occupancy.Drifting))
	}
	if pressed {
		if s.memory == 0 {
			s.upsets = upsets{first: cellOf(*v.position)}
		}
		s.memory, s.farthest = memoryTicks, max(s.farthest, int32(cr.occ.Apart(s.first.Cell(), v.position.Cell())))
		if m := cr.moverOf(v, cr.flows.modelOf(s.view)); !s.isShuffled() {
			m.seekPassingPlace(v, a, s, asked)
		}
	} else if a.mode == escaping && s.patience > 0 {
		s.patience, s.detour = 0, detour{}
	}
	if s.waits == 0 && s.patience > 0 {
		cr.goHome(v, a, s)
	} else if !s.busy() && s.memory > 0 {
		s.memory--
	}
	return s.busy()
}

// goHome has a follower that has made way return, once there is a free way.
func (cr *Followers) goHome(v *visit, a *agent, s *solid) {
	m, home := cr.moverOf(v, cr.flows.modelOf(s.view)), s.home.Cell()
	switch s.patience--; {
	case *v.position == s.home || s.patience == 0 || s.evictions >= mostEvictions:
		if s.patience, s.detour = 0, (detour{}); *v.position != s.home && a.rests() {
			cr.lodge(v, a)
		}
	case v.position.Cell() == home || m.keepsTo(s):
	case s.retry.near.isDue(cr.stirs, cr.clock.Now()) && cr.flows.local.Allows():
		s.retry.noteNear(v.slot, cr.stirs, cr.clock.Now())
		reach := search.FieldOptions{Limit: detourRange + cr.occ.Apart(v.position.Cell(), home), IgnoreLinks: true}
		m.findDetour(v, s, reach, func(c search.Cell) bool { return c == home }, nil)
	}
}

// pressing returns the request, if any, that a follower is to heed on this tick: that of a navigator, or else of a follower.
func (cr *Followers) pressing(v *visit, a *agent, s *solid) (asked request, pressed bool) {
	asked, s.asked = s.asked, request{}
	w := cr.workers.Main()
	w.Cells = cr.occ.Footprint(w.Cells[:0], cr.occ.Find(v.entity).Shape, *v.position)
	for _, c := range w.Cells {
		if team, ok := cr.traffic.Pressed(c); ok && obliges(a, v.data, team) {
			return request{by: -1, cell: geom.Pack(c), onward: cr.onwardFrom(c)}, true
		}
	}
	return asked, asked.by != 0
}

// obliges reports whether a follower makes way for a team. On a link it does for any, as one who waits at the far end could never leave that.
func obliges(a *agent, data *components.FollowerData, team uint8) bool {
	return team == data.Team || a.way == byLink && a.mode == flowing
}

// ask has a body make way, if it is a follower that would, and reports whether it is.
func (cr *Followers) ask(b *occupancy.Body, team uint8, r request) bool {
	slot, data, s := cr.agents.Slot(b.Entity), ecs.Get(cr.world, components.Follower, b.Entity), cr.solids.Find(b.Entity)
	if s == nil || slot == r.by || data == nil {
		return false
	}
	a := cr.agents.At(slot)
	yields := a.mode == idle || a.rests()
	if !yields && (s.heldUp || s.busy()) {
		asker := cr.agents.At(max(r.by, 0))
		if r.by < 0 || a.flow != asker.flow {
			// Of two crowds that hold each other up the later gives way, unless the other has given up.
			yields = r.by < 0 || a.flow > asker.flow || cr.hasStalled(slot) && !cr.hasStalled(r.by)
		} else if geom.Span(geom.Reach(b.Shape)) > one/2 {
			// Wide bodies can wedge each other on their way to one goal. The farther from it gives way.
			yields = cmp.Or(cmp.Compare(a.hint.steps, asker.hint.steps), cmp.Compare(slot, r.by)) > 0
		}
	}
	if yields = yields && obliges(a, data, team); yields {
		s.asked = r
	}
	return yields
}

func (cr *Followers) hasStalled(slot int32) bool {
	return cr.waits.At(cr.waits.Slot(cr.agents.Entity(slot))).stalled
}

// seekPassingPlace picks the cell to move to: across the other's path rather than along it, then the emptier, then the one that it leans to.
func (m *mover) seekPassingPlace(v *visit, a *agent, s *solid, asked request) {
	occ, here, pressed := m.cr.occ, m.from.Cell(), asked.cell.Cell()
	if s.waits > 0 && s.passingPlace.Cell() != here && m.stepTo(components.Center(s.passingPlace.Cell())) != (vec{}) {
		return // it is on its way to one
	}
	off, onward := occ.Delta(components.Center(pressed), m.from), headings[asked.onward&15]
	best, bestRank := noHeading, [4]int{}
	for way := heading(0); way < noHeading; way += 2 {
		to := headings[way]
		along, leaning := to.X*onward.X+to.Y*onward.Y, fixed(to.X)*off.X+fixed(to.Y)*off.Y
		if along < 0 || leaning < -one/2 || m.stepToward(way) == (vec{}) {
			continue
		}
		next, _ := occ.Cell(here.X+to.X, here.Y+to.Y)
		// Chance settles a tie, or a navigator that goes round could meet it at every turn.
		crowd, chance := min(m.cr.tallies.cells[occ.Index(next)].count(), 2), store.Scramble(uint32(m.cr.clock.Now())*8+uint32(way))
		rank := [4]int{along, int(crowd), -int(clamp(leaning, 1)), -int(chance >> 8 % 4)}
		if (best == noHeading || slices.Compare(rank[:], bestRank[:]) < 0) && next != here { // a torus may be one cell across
			best, bestRank = way, rank
		}
	}
	// One that is only partly in the cell need only draw itself in.
	passingPlace := here
	if m.covers(pressed, components.Center(here)) {
		if best == noHeading {
			m.relay(v, asked)
			return
		}
		passingPlace, _ = occ.Cell(here.X+headings[best].X, here.Y+headings[best].Y)
	}
	if s.waits == 0 && (a.mode == idle || a.rests()) {
		if s.patience == 0 {
			s.home = m.from
		}
		s.evictions, s.patience = min(s.evictions+1, mostEvictions), homingTicks
	}
	s.moves += int32(store.Bit(passingPlace != here || s.waits == 0))
	s.passingPlace, s.waits, s.detour = geom.Pack(passingPlace), asideTicks, detour{}
	s.retry.forget()
}

// relay passes a request on to a follower that hems this one in.
func (m *mover) relay(v *visit, asked request) {
	here := m.from.Cell()
	for _, turn := range [3]heading{0, 2, 6} {
		way := (asked.onward&^1 + turn) % 8
		next, _ := m.cr.occ.Cell(here.X+headings[way].X, here.Y+headings[way].Y)
		if asked.relays >= mostRelays || !m.model.CanWalk(here, int(way/2)) {
			continue
		}
		if b := m.holder(next); b != nil && m.cr.ask(b, v.data.Team, request{asked.by, geom.Pack(next), way, asked.relays + 1}) {
			return
		}
	}
}

// covers reports whether the body would be in a cell at a position.
func (m *mover) covers(c search.Cell, at vec) bool {
	m.worker.Cells = m.cr.occ.Footprint(m.worker.Cells[:0], m.body.Shape, at)
	return slices.Contains(m.worker.Cells, c)
}

// onwardFrom returns the way that the navigator beside a cell would cross it.
func (cr *Followers) onwardFrom(pressed search.Cell) heading {
	for _, way := range [8]heading{0, 2, 4, 6, 1, 3, 5, 7} {
		if c, ok := cr.occ.Cell(pressed.X-headings[way].X, pressed.Y-headings[way].Y); ok && cr.traffic.Claimant(c) != 0 {
			return way
		}
	}
	return noHeading
}

// yield returns the step of a follower that is making way.
func (m *mover) yield(s *solid) vec {
	switch {
	case s.waits > 0:
		step := m.stepTo(components.Center(s.passingPlace.Cell()))
		if step == (vec{}) || s.passingPlace.Cell() == m.from.Cell() {
			s.waits--
		}
		return step
	case m.from.Cell() == s.home.Cell():
		return m.stepTo(s.home)
	case s.detour.left > 0:
		return m.stepAlong(&s.detour)
	}
	return vec{}
}
