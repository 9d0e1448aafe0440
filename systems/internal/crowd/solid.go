package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// solid is the further record of a follower whose body is an obstacle. Such a follower keeps out of the cells
// that others like it are in, and out of those that solid navigators claim, as they keep out of its own.
type solid struct {
	// hand is the way that it turns to get round a body, 1 or 7 eighths, for handTicks more ticks.
	hand      heading
	handTicks uint8
	heldUp    bool // that has not got it any nearer, so it looks for a detour
	detour    detour
	retry     retry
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

func (cr *Followers) moverOf(v *visit, model step.Model) mover {
	return mover{cr, cr.workers.Main(), cr.occ.Find(v.entity), model, v.data.Ignores, *v.position, cr.speedOf(v.data, cellOf(*v.position))}
}

// setOut readies a solid follower for a new goal.
func (cr *Followers) setOut(s *solid, f *flow) {
	s.yielding = yielding{}
	s.noteProgress()
	cr.occ.ViewOf(f.viewer(occupancy.Travelling)) // so that its first detour allocates nothing
}

// moveSolids moves them one at a time, so that each sees where the others have gone.
func (cr *Followers) moveSolids(p *piece) {
	for i := range p.visits {
		v := &p.visits[i]
		a, s := cr.agents.At(v.slot), cr.solids.At(v.solid)
		if v.solid == 0 || a.mode == idle && !s.busy() {
			continue
		}
		var m mover
		if s.busy() {
			m = cr.moverOf(v, cr.flows.modelOf(s.view))
		} else {
			m = cr.moverOf(v, cr.flows.all[a.flow].Model)
		}
		switch {
		case s.busy():
			a.motion = m.turnTo(a, m.yield(s))
		case v.gait == detours && a.way != byLink:
			a.motion = m.turnTo(a, m.stepAlong(&s.detour))
		case v.gait == steers:
			a.motion = m.avoid(a, s, cr.stepOf(v, a))
		default:
			a.motion = m.stepBy(cr.stepOf(v, a))
		}
		cr.move(p, v, a)
		cr.occ.SyncPosition(m.body, *v.position)
	}
}

// turnTo has a follower face a step that it did not steer for.
func (m *mover) turnTo(a *agent, step vec) vec {
	if a.course = (force{}); step != (vec{}) {
		a.face(int32(step.X*fullSpeed/m.speed), int32(step.Y*fullSpeed/m.speed))
	}
	return step
}

func (cr *Followers) isSolid(v *visit) bool {
	b := cr.occ.Find(v.entity)
	return b != nil && b.Role == components.Obstacle
}

// holder returns the navigator or the follower that keeps this one out of a cell of the map, or nil.
func (m *mover) holder(c search.Cell) *occupancy.Body {
	if b := m.cr.occ.Body(m.cr.traffic.Claimant(c)); b.Layer&^m.ignores != 0 && b != m.body {
		return b
	}
	for b := range m.cr.occ.BodiesIn(c) {
		if m.minds(b) {
			return b
		}
	}
	return nil
}

// minds reports whether a body is that of another solid follower, which this one does not ignore.
func (m *mover) minds(b *occupancy.Body) bool {
	return b != m.body && b.Mobility == occupancy.Travelling && b.Stance == occupancy.Loose && b.Role == components.Obstacle && b.Layer&^m.ignores != 0
}

// obstructor returns who holds a cell that a step would take the body into, or nil.
func (m *mover) obstructor(step vec) *occupancy.Body {
	b, _ := m.obstruction(step)
	return b
}

// blocks reports whether another keeps the body from standing in the middle of a cell.
func (m *mover) blocks(c search.Cell) bool {
	return m.obstructor(m.cr.occ.Delta(m.from, components.Center(c))) != nil
}

// obstruction is obstructor, and the cell.
func (m *mover) obstruction(step vec) (*occupancy.Body, search.Cell) {
	w, occ, to := m.worker, m.cr.occ, m.cr.occ.Wrap(m.from.Add(step))
	w.Cells = occ.Footprint(w.Cells[:0], m.body.Shape, to)
	for _, c := range w.Cells {
		if b := m.holder(c); b == nil {
			continue
		} else if !m.isIn(c) {
			return b, c
		}
		// Those that were put in one cell may move about in it, but not into each other.
		for b := range occ.BodiesIn(c) {
			if both := geom.Combine(m.body.Shape, b.Shape); m.minds(b) && geom.Inside(both, occ.Delta(b.At, to)) && !geom.Inside(both, occ.Delta(b.At, m.from)) {
				return b, c
			}
		}
	}
	return nil, search.Cell{}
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
	return ok && open && m.holder(c) == nil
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

// stepBy returns a step straight along an offset, or along one of its axes, whichever is clear.
func (m *mover) stepBy(offset vec) vec {
	straight := offset
	if straight.Length() > m.speed {
		straight = straight.WithLength(m.speed)
	}
	for _, step := range [3]vec{straight, {X: clamp(offset.X, m.speed)}, {Y: clamp(offset.Y, m.speed)}} {
		if step = m.model.Slide(m.from, step); step != (vec{}) && m.obstructor(step) == nil {
			return step
		}
	}
	return vec{}
}

func (m *mover) stepTo(to vec) vec { return m.stepBy(m.cr.occ.Delta(m.from, to)) }

// avoid returns a step that keeps out of others' cells: the one wanted, or else the least turn from the follower's way.
func (m *mover) avoid(a *agent, s *solid, wanted vec) vec {
	other := m.obstructor(wanted)
	if other == nil {
		s.handTicks -= min(s.handTicks, 1)
		return wanted
	}
	if a.way >= noHeading {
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
	for turn := range heading(3) {
		way := (a.way + turn*s.hand) % 8
		if step := m.stepToward(way); step != (vec{}) {
			if to := headings[way]; turn > 1 && fixed(to.X)*other.Motion.X+fixed(to.Y)*other.Motion.Y > 0 {
				return vec{} // the other is stepping round on that side, and they would dance
			}
			a.course = drives[way]
			return step
		}
	}
	s.hand = 8 - s.hand
	return vec{}
}
