package crowd

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// No field shows the bodies that move, so a solid follower that they hold up searches for itself: for the
// nearest cell that would be progress. It looks nearby at first, and over the whole map before it stalls.
const (
	// briefTicks is how long a follower sidesteps, beyond the time of two steps, before it searches.
	briefTicks = 8
	// detourRange is how many steps away is nearby, and detourCells how many steps of a detour are kept.
	detourRange, detourCells = 12, 16
	// mostDoublings bounds the delay between searches.
	mostDoublings = 4
	// mostSticks is how many detours in a row may fail with nobody in the way, as when push-out keeps a wide body out
	// of a door. After that only a new field is cause for another.
	mostSticks = 3
)

// detour is the next cells of a way round, the first last.
type detour struct {
	cells [detourCells]packed
	left  uint8
	cut   bool  // the way goes on beyond them
	ticks int32 // spent on the present step
}

func (d *detour) ahead() search.Cell { return d.cells[max(d.left, 1)-1].Cell() }

// retry says when a follower searches again: once something has changed, and later each time that a detour fails.
// The delays are uneven, so that two who keep thwarting each other fall out of step.
type retry struct {
	near, far        look
	failures, sticks uint8
	pleas            int32 // ticks on which it has asked another to make way, since it stalled
}

// look is a search that has been made.
type look struct {
	made  bool
	stamp uint32
	next  int // the first tick for another
}

func (l *look) isDue(stamp uint32, now int) bool {
	return (!l.made || l.stamp != stamp) && now >= l.next
}

func (r *retry) forget() { r.near.made, r.far = false, look{next: r.near.next} }

func (r *retry) noteNear(slot int32, stamp uint32, now int) {
	delay := uint32(4) << min(r.failures, mostDoublings)
	r.near = look{true, stamp, now + int(delay+store.Scramble(uint32(slot)+store.Scramble(uint32(now)))%delay)}
}

func (s *solid) noteProgress() { s.heldUp, s.retry, s.detour = false, retry{}, detour{} }

func briefAt(speed fixed) int32 { return briefTicks + ticksToWalk(2, speed) }

// getRound counts the wait of a solid follower, and gives it its gait.
func (cr *Followers) getRound(v *visit, a *agent, f *flow, w *wait) {
	s, m, now := cr.solids.At(v.solid), cr.moverOf(v, f.Model), cr.clock.Now()
	if m.touchesQuarry(a, f) {
		cr.lodge(v, a)
		v.gait, f.progressAt = w.centre(m.from, m.speed), now
		return
	}
	if crossing := cr.crossings.Find(v.entity); crossing != nil && now <= crossing.EndsAt {
		s.detour.ticks = 0
	} else if s.detour.left == 0 && !w.stalled {
		w.ticks++
	}
	if s.heldUp = w.ticks > briefAt(m.speed); !s.heldUp {
		w.centring, s.detour = 0, detour{}
		return
	}
	// While others of its crowd get on, it is most likely in a queue.
	patience := patienceAt(m.speed)
	overdue := w.stalled || w.ticks > patience && (now-f.progressAt > int(patience) || w.ticks > 4*patience) && cr.isInformed(a, f, w)
	stamp := cr.stamp(f)
	if s.retry.sticks >= mostSticks {
		stamp = f.edition
	}
	switch {
	case m.keepsTo(s), !cr.flows.local.Allows():
	case s.detour.cut || overdue && s.retry.far.isDue(stamp, now):
		s.retry.noteNear(v.slot, stamp, now)
		s.retry.far = look{true, stamp, now + stallTicks/2}
		m.seekProgress(v, a, f, w, 0)
	case s.retry.near.isDue(stamp, now):
		s.retry.noteNear(v.slot, stamp, now)
		m.seekProgress(v, a, f, w, detourRange+cr.occ.Apart(a.cell.Cell(), w.best.Cell()))
	}
	if s.detour.left > 0 {
		if v.gait, a.way, w.stalled, w.centring = detours, noHeading, false, 0; f.Grid.Directed() && f.Step(a.cell.Cell(), s.detour.ahead()).Link {
			a.way = byLink
		}
		return
	}
	hopeless := overdue && s.retry.far.made
	asleep := w.stalled && a.mode == escaping // as to tell where its way leads may take a search
	if s.retry.near.made && !asleep && m.meetBlockers(v, a, f, w, hopeless) {
		cr.lodge(v, a)
		f.progressAt = now
	} else if hopeless && !w.stalled {
		cr.stall(v, a, w, m.causeOf(a, f, w))
	}
	v.gait = w.centre(m.from, m.speed)
}

// keepsTo moves a follower's detour on, or gives it up, and reports whether any of it is left.
func (m *mover) keepsTo(s *solid) bool {
	d, here := &s.detour, m.from.Cell()
	if d.left > 0 && d.ahead() == here {
		if d.left, d.ticks = d.left-1, 0; d.left == 0 {
			s.retry.forget()
		}
	}
	if d.left == 0 {
		return false
	}
	if d.ticks++; d.ticks > briefAt(m.speed) || !m.model.CanEscape(here, d.ahead()) {
		r := &s.retry
		if r.sticks = min(r.sticks+1, mostSticks); d.ticks <= briefAt(m.speed) || m.blocks(d.ahead()) {
			r.sticks = 0
		}
		if s.detour, r.failures = (detour{}), min(r.failures+1, mostDoublings); r.sticks < mostSticks {
			r.forget()
		}
	}
	return d.left > 0
}

// stepAlong returns the next step of a detour.
func (m *mover) stepAlong(d *detour) vec {
	here := m.from.Cell()
	way := headings[m.cr.flows.headingTo(m.model.Grid, here, d.ahead())]
	return m.stepBy(components.Center(search.Cell{X: here.X + way.X, Y: here.Y + way.Y}).Sub(m.from))
}

// seekProgress looks for a detour within so many steps, or with 0 any number.
func (m *mover) seekProgress(v *visit, a *agent, f *flow, w *wait, limit int) {
	cr, s, here := m.cr, m.cr.solids.At(v.solid), a.cell.Cell()
	if s.detour = (detour{}); a.mode == escaping {
		if exit, ok := cr.flows.bestExit(f, here, m.blocks); ok && !m.blocks(exit.Cell) {
			cr.way = m.worker.Finder.AppendWayTo(cr.way[:0], exit)
			m.takeDetour(s)
		}
		return
	}
	guide, grid := cr.flows.guideAt(f, here)
	least, reached := guide.Cost(here.X, here.Y)
	if cost, ok := guide.Cost(w.best.Cell().X, w.best.Cell().Y); ok {
		least = min(least, cost)
	}
	gains := func(c search.Cell) bool {
		cost, ok := guide.Cost(c.X, c.Y)
		return ok && c != here && (cost < least || uint(f.stepsFrom(c)) <= uint(f.radius))
	}
	if !reached {
		return
	}
	// The field's own way comes first. It needs no search, and may lead a wide body between walls where a search would not.
	cr.way = append(cr.way[:0], a.cell)
	for c, more := guide.Seek(grid, here); more && len(cr.way) <= detourCells; c, more = guide.Seek(grid, c) {
		if !f.Fits(c) || m.blocks(c) {
			break
		}
		if cr.way = append(cr.way, geom.Pack(c)); gains(c) {
			m.takeDetour(s)
			return
		}
	}
	m.findDetour(v, s, search.FieldOptions{Limit: limit}, gains, f.sources)
}

// findDetour looks for the nearest cell that will do, by a way on which the whole body fits among the others. If it has
// asked about too many, it looks for one of some goals instead, as that search takes 64 cells at a time.
func (m *mover) findDetour(v *visit, s *solid, opts search.FieldOptions, willDo func(search.Cell) bool, goals []search.Cell) {
	cr, w, sources := m.cr, m.worker, [1]search.Cell{m.from.Cell()}
	most, seen := math.MaxInt, 0
	if cr.flows.local.Limited() {
		most = cr.flows.local.PerTick
	}
	area := geom.Bounds(m.body.Shape, components.Center(sources[0]))
	opts.IgnoreCosts, opts.Size = true, max(area.Right-area.Left, area.Bottom-area.Top)+1
	cr.occ.Without(v.entity, v.data.Ignores, v.data.Class, func(grid *search.Grid) {
		way := w.Workspace.NearestFunc(w.Path, grid, sources[:], func(c search.Cell) bool {
			seen++
			return seen > most || willDo(c)
		}, opts)
		if cr.flows.spend(&cr.flows.local, way.Work+seen); seen > most {
			opts.IgnoreLinks, opts.IgnoreExits = true, true // which would make it far slower
			way = w.Workspace.Nearest(way.Path, grid, sources[0], goals, opts)
			if cr.flows.spend(&cr.flows.local, way.Work); !m.model.CanFollow(way.Path) {
				way.Path = way.Path[:0]
			}
		}
		w.Path, cr.way = way.Path, cr.way[:0]
	})
	for i := 0; i < min(len(w.Path), detourCells+2); i++ {
		cr.way = append(cr.way, geom.Pack(w.Path[i]))
	}
	m.takeDetour(s)
}

// takeDetour keeps the start of the way that has been found, if any, unless its first step is blocked, as by a claim.
func (m *mover) takeDetour(s *solid) {
	if s.detour = (detour{}); len(m.cr.way) < 2 || m.blocks(m.cr.way[1].Cell()) {
		return
	}
	d := &s.detour
	d.left, d.cut = uint8(copy(d.cells[:], m.cr.way[1:])), len(m.cr.way) > detourCells+1
	slices.Reverse(d.cells[:d.left])
}

// straightWays returns the two straight ways that make up a diagonal one, or a straight one twice.
func straightWays(way heading) [2]heading { return [2]heading{way &^ 1, (way + way&1) % 8} }

// touchesQuarry reports whether the entity of a follower's goal keeps it from the next cell.
func (m *mover) touchesQuarry(a *agent, f *flow) bool {
	if f.goal.Kind != components.EntityGoal || a.hint.steps == farAway || a.way >= noHeading {
		return false
	}
	ways := straightWays(a.way)
	return slices.ContainsFunc(ways[:], func(way heading) bool {
		next, _ := m.cr.ahead(a, f, way)
		b := m.obstructor(m.cr.occ.Delta(m.from, components.Center(next)))
		return b != nil && b.Entity == f.goal.Entity
	})
}

// meetBlockers deals with those who stand where a follower's way leads. It reports whether its trip is
// over, as it cannot get round the crowd that has settled on its goal. It asks any other to make way.
func (m *mover) meetBlockers(v *visit, a *agent, f *flow, w *wait, hopeless bool) bool {
	cr, s := m.cr, m.cr.solids.At(v.solid)
	for _, way := range straightWays(a.way) {
		next, ok := cr.ahead(a, f, way)
		if !ok || a.way == noHeading {
			break
		}
		b, cell := m.obstruction(cr.occ.Delta(m.from, components.Center(next)))
		if b == nil {
			continue
		}
		other, mayEnd := cr.agents.At(cr.agents.Slot(b.Entity)), a.hint.steps != farAway && a.way != byLink
		queue := f.radius + (2*geom.Reach(b.Shape).X.Floor()+2)*(f.settled+1) // the longest that they could make
		switch {
		case mayEnd && other.rests() && other.flow == a.flow && int(a.hint.steps) <= queue:
			return hopeless
		case a.way == byLink:
			way = noHeading
		}
		// Even once it has stalled it asks for a while, as the other may have stopped only since.
		if s.retry.pleas < patienceAt(m.speed) && cr.ask(b, v.data.Team, request{by: v.slot, cell: geom.Pack(cell), onward: way}) {
			s.retry.pleas += int32(store.Bit(w.stalled))
			break
		}
	}
	return false
}

func (m *mover) causeOf(a *agent, f *flow, w *wait) step.Cause {
	if !w.cutOff && a.mode != escaping && !slices.ContainsFunc(f.sources, func(c search.Cell) bool { return !m.cr.occ.Has(c) || m.holder(c) == nil }) {
		return step.GoalTaken
	}
	return m.cr.causeOf(a, f, w)
}
