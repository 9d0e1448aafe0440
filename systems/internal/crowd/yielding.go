package crowd

import (
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// yielding is a solid follower's part in making way for a navigator of its team. Each time
// that it is pressed it moves to a neighbouring cell. It waits there, and then goes on its
// way or, if it was at rest, back.
type yielding struct {
	home     vec
	view     occupancy.ViewID
	refuge   packed
	waits    uint16 // ticks before it leaves the refuge
	patience uint16 // ticks for which it will try to get home
	homeward heading
}

const (
	refugeTicks = 20
	homingTicks = 20 * 60
)

func (y *yielding) busy() bool { return y.waits > 0 || y.patience > 0 }

// makeWay decides where a solid follower is going, and reports whether that is out of the way or home.
func (cr *Followers) makeWay(v *visit, a *agent, s *solid) bool {
	// On a link it makes way for anyone, as one who waits at the far end could never leave that.
	anyTeam := a.way == byLink && a.mode == flowing
	if v.data.Team == 0 && !anyTeam && !s.busy() || cr.speedOf(v.data, cellOf(*v.position)) == 0 || a.mode == escaping {
		s.yielding = yielding{}
		return false
	}
	if pressed, ok := cr.pressedCell(v, anyTeam); ok {
		s.view = cr.occ.ViewOf(keyOf(v.data).viewer(occupancy.Drifting))
		m := cr.moverOf(cr.workers.Main(), v, cr.flows.modelOf(s.view))
		m.seekRefuge(a, s, pressed)
	}
	if s.waits == 0 && s.patience > 0 {
		s.patience, s.homeward = s.patience-1, noHeading
		home := s.home.Cell()
		if here := v.position.Cell(); here != home {
			s.homeward = cr.flows.wayTo(cr.occ.View(s.view).Grid(), here, func(c search.Cell) bool { return c == home })
			if s.homeward == noHeading {
				s.patience = 0
			}
		} else if *v.position == s.home {
			s.patience = 0
		}
	}
	return s.busy()
}

// pressedCell returns a cell in which a follower's body holds up a team-mate, or a navigator of any team.
func (cr *Followers) pressedCell(v *visit, anyTeam bool) (search.Cell, bool) {
	w := cr.workers.Main()
	w.Cells = cr.occ.Footprint(w.Cells[:0], cr.occ.Find(v.entity).Shape, *v.position)
	for _, c := range w.Cells {
		if team, ok := cr.traffic.Pressed(c); ok && (anyTeam || team != 0 && team == v.data.Team) {
			return c, true
		}
	}
	return search.Cell{}, false
}

// seekRefuge picks the cell to move to: across the navigator's path if it can, or else along it.
func (m *mover) seekRefuge(a *agent, s *solid, pressed search.Cell) {
	occ, here := m.cr.occ, m.from.Cell()
	if s.waits > 0 && s.refuge.Cell() != here && m.stepTo(components.Center(s.refuge.Cell())) != (vec{}) {
		return // it is on its way to one
	}
	off, onward := occ.Delta(components.Center(pressed), m.from), m.onwardFrom(pressed)
	best, bestScore := noHeading, 0
	for way := heading(0); way < noHeading; way += 2 {
		to := headings[way]
		along, leaning := to.X*onward.X+to.Y*onward.Y, fixed(to.X)*off.X+fixed(to.Y)*off.Y
		if along < 0 || leaning < -one/2 || m.stepToward(way) == (vec{}) {
			continue
		}
		next, _ := occ.Cell(here.X+to.X, here.Y+to.Y)
		// Chance settles a tie, or a navigator that goes round could meet it at every turn.
		crowd, chance := min(m.cr.tallies.cells[occ.Index(next)].count(), 2), store.Scramble(uint32(m.cr.clock.Now())*8+uint32(way))
		score := 64 - 32*along - 8*int(crowd) + 4*int(clamp(leaning, 1)) + int(chance>>8%4)
		if score > bestScore {
			best, bestScore = way, score
		}
	}
	// One that is only partly in the cell need only draw itself in.
	refuge := here
	if m.covers(pressed, components.Center(here)) {
		if best == noHeading {
			return
		}
		refuge, _ = occ.Cell(here.X+headings[best].X, here.Y+headings[best].Y)
	}
	if !s.busy() && (a.mode == idle || a.mode == settled) {
		s.home, s.patience = m.from, homingTicks
	}
	s.refuge, s.waits = cellOf(components.Center(refuge)), refugeTicks
}

// covers reports whether the body would be in a cell at a position.
func (m *mover) covers(c search.Cell, at vec) bool {
	m.worker.Cells = m.cr.occ.Footprint(m.worker.Cells[:0], m.body.Shape, at)
	return slices.Contains(m.worker.Cells, c)
}

// onwardFrom returns the way that the navigator beside a cell would cross it.
func (m *mover) onwardFrom(pressed search.Cell) search.Cell {
	for _, way := range [8]heading{0, 2, 4, 6, 1, 3, 5, 7} {
		if c, ok := m.cr.occ.Cell(pressed.X-headings[way].X, pressed.Y-headings[way].Y); ok && m.cr.traffic.Claimant(c) != 0 {
			return headings[way]
		}
	}
	return search.Cell{}
}

// stepTo returns a step straight toward a position, or as much of it along one axis as is clear.
func (m *mover) stepTo(to vec) vec {
	step := m.cr.occ.Delta(m.from, to)
	if step.Length() > m.speed {
		step = step.WithLength(m.speed)
	}
	for _, step := range [3]vec{step, {X: step.X}, {Y: step.Y}} {
		if step = m.model.Slide(m.from, step); step != (vec{}) && m.obstructor(step) == nil {
			return step
		}
	}
	return vec{}
}

// yield returns the step of a follower that is making way.
func (m *mover) yield(y *yielding) vec {
	switch {
	case y.waits > 0:
		step := m.stepTo(components.Center(y.refuge.Cell()))
		if step == (vec{}) {
			y.waits--
		}
		return step
	case y.homeward != noHeading:
		return m.stepToward(y.homeward)
	}
	return m.stepTo(y.home)
}
