package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// solid is the further record of a follower whose body is an obstacle. Such a follower
// keeps out of the cells that solid navigators claim, as they keep out of those that it is in.
type solid struct {
	// hand is the way that it turns to get round a claim, 1 or 7 eighths, for handTicks more ticks.
	hand      heading
	handTicks uint8
	yielding
}

// keepHand is how many ticks a follower keeps to the side that it chose, so as not to dither.
const keepHand = 30

// mover is a solid follower about to step.
type mover struct {
	cr      *Followers
	worker  *parallel.Worker
	body    *occupancy.Body
	model   step.Model
	ignores layers
	from    vec
	speed   fixed
}

func (cr *Followers) moverOf(w *parallel.Worker, v *visit, model step.Model) mover {
	return mover{cr, w, cr.occ.Find(v.entity), model, v.data.Ignores, *v.position, cr.speedOf(v.data, cellOf(*v.position))}
}

func (cr *Followers) isSolid(v *visit) bool {
	b := cr.occ.Find(v.entity)
	return b != nil && b.Role == components.Obstacle
}

// claimant returns the navigator that keeps the follower out of a cell of the map, or nil.
func (m *mover) claimant(c search.Cell) *occupancy.Body {
	if b := m.cr.occ.Body(m.cr.traffic.Claimant(c)); b.Layer&^m.ignores != 0 && b != m.body {
		return b
	}
	return nil
}

// obstructor returns a navigator whose claim a step would take the body into, or nil.
func (m *mover) obstructor(step vec) *occupancy.Body {
	w, occ := m.worker, m.cr.occ
	w.Cells = occ.Footprint(w.Cells[:0], m.body.Shape, occ.Wrap(m.from.Add(step)))
	for _, c := range w.Cells {
		if b := m.claimant(c); b != nil && !m.isIn(c) {
			return b
		}
	}
	return nil
}

func (m *mover) isIn(c search.Cell) bool {
	for b := range m.cr.occ.BodiesIn(c) {
		if b == m.body {
			return true
		}
	}
	return false
}

// isOpen reports whether the cell that lies a way from the follower's is free of obstacles and claims,
// and may be entered from there.
func (m *mover) isOpen(way heading) bool {
	from := m.from.Cell()
	c, ok := m.cr.occ.Cell(from.X+headings[way].X, from.Y+headings[way].Y)
	_, open := m.model.Walk(from, c)
	return ok && open && m.claimant(c) == nil
}

// stepToward returns a step into the cell that lies a way off, or zero if it cannot take one.
// A straight step also makes for the middle of its lane, so that the body fits between claims.
func (m *mover) stepToward(way heading) vec {
	if !m.isOpen(way) {
		return vec{}
	}
	var aside vec
	switch middle := towardMiddle(m.from, m.speed/2); {
	case headings[way].X == 0:
		aside.X = middle.X
	case headings[way].Y == 0:
		aside.Y = middle.Y
	}
	ahead := vec{X: fixed(drives[way].x) * m.speed / fullSpeed, Y: fixed(drives[way].y) * m.speed / fullSpeed}
	for _, step := range [2]vec{ahead.Add(aside).WithLength(m.speed), aside} {
		if step = m.model.Slide(m.from, step); m.obstructor(step) == nil {
			return step
		}
	}
	return vec{}
}

// avoid returns a step that keeps out of claims: the one wanted, or else the least turn from the follower's way.
func (m *mover) avoid(a *agent, s *solid, wanted vec) vec {
	other := m.obstructor(wanted)
	if other == nil {
		s.handTicks -= min(s.handTicks, 1)
		return wanted
	}
	if a.way >= noHeading || a.mode == settled {
		return vec{}
	}
	if s.handTicks == 0 {
		// It passes on the side that it is on already, or else on the right.
		to, off := headings[a.way], m.cr.occ.Delta(other.At, m.from)
		if s.hand = 1; fixed(to.X)*off.Y < fixed(to.Y)*off.X {
			s.hand = 7
		}
	}
	s.handTicks = keepHand
	for turn := range heading(4) {
		way := (a.way + turn*s.hand) % 8
		if step := m.stepToward(way); step != (vec{}) {
			if to := headings[way]; turn > 1 && fixed(to.X)*other.Motion.X+fixed(to.Y)*other.Motion.Y > 0 {
				return vec{} // the navigator is stepping round on that side, and they would dance
			}
			a.course = drives[way]
			return step
		}
	}
	s.hand = 8 - s.hand
	return vec{}
}
