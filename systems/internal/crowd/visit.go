package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// retire takes a follower off its flow and out of the tallies.
func (cr *Followers) retire(a *agent) {
	if a.mode != idle {
		cr.flows.all[a.flow].followers--
		cr.tallies.remove(a)
	}
	*a = agent{facing: a.facing}
}

// seeTo brings a follower's record up to date with its components, and gives it a way.
func (cr *Followers) seeTo(v *visit, p *piece) {
	if v.slot == 0 {
		v.slot = cr.agents.Add(v.entity)
		cr.agents.Keep(v.entity)
	}
	a := cr.agents.At(v.slot)
	if p.hasBodies && cr.isSolid(v) {
		v.solid = cr.solids.Mark(v.entity)
	}
	if a.cruises {
		a.cruises, a.beside, a.edition = false, 0, 0 // its hint may be a neighbouring cell's
	}
	if v.data.Goal.Kind == components.NoGoal {
		cr.retire(a)
	} else if f, ok := cr.locate(v, a); ok {
		cr.orient(a, f)
	}
	walks := (v.solid == 0 || !cr.makeWay(v, a, cr.solids.At(v.solid))) && a.mode != idle && a.mode != escaping
	if walks {
		cr.approach(v, a, &cr.flows.all[a.flow])
	}
	if a.way == byLink || cr.crossings.Slot(v.entity) != 0 {
		cr.cross(v, a, walks)
	}
	a.cruises = p.mayCruise && a.mode == flowing && !a.arrived && a.way != byLink
}

// orient reads a follower's hint or, if something covers it, finds its way out.
func (cr *Followers) orient(a *agent, f *flow) {
	c := a.cell.Cell()
	if f.Grid.Blocked(c.X, c.Y) {
		// Only a cover can go with no new edition, or change while the follower stays in its cell.
		if a.mode != escaping || a.edition != f.edition || cr.groundChanged || f.Trouble(c)&step.Covered != 0 {
			a.hint = cr.flows.escapeHint(f, c)
		}
		a.mode, a.way, a.edition = escaping, a.hint.way, f.edition
		return
	}
	if a.mode == escaping {
		a.mode, a.edition = flowing, 0
	}
	if a.edition != f.edition {
		a.hint, a.edition = cr.flows.hintAt(f, c), f.edition
	}
}

// locate puts a follower on the flow of its goal, and counts it in the cell that it is in.
// It is false if there is nowhere for it to stand.
func (cr *Followers) locate(v *visit, a *agent) (*flow, bool) {
	index := a.flow
	joins := a.mode == idle || !cr.flows.all[index].serves(v.data)
	if joins {
		index = cr.flows.acquire(keyOf(v.data))
	}
	f := &cr.flows.all[index]
	if !cr.free(f, v.position) {
		cr.retire(a)
		return nil, false
	}
	if joins {
		course := a.course // a goal that keeps moving must not make it twitch
		cr.retire(a)
		a.mode, a.flow, a.course, a.way = flowing, index, course, noHeading
		f.followers++
		cr.solids.At(v.solid).yielding = yielding{}
	} else if cellOf(*v.position) == a.cell {
		return f, true
	} else {
		cr.tallies.remove(a)
	}
	a.cell, a.place, a.edition = cellOf(*v.position), placeOf(*v.position), 0
	cr.tallies.add(a)
	return f, true
}

// free brings a follower that has been put off the map or in a wall back to open ground.
func (cr *Followers) free(f *flow, position *vec) (ok bool) {
	*position = cr.occ.Wrap(*position)
	if c := position.Cell(); !f.Walls.Blocked(c.X, c.Y) {
		return true
	}
	*position, ok = cr.occ.NearestSpot(cr.workers.Main(), f.Walls, *position, 1, func(c search.Cell) bool { return !f.Ground.Blocked(c.X, c.Y) })
	return ok
}

// visiting is the second batch of a tick. A piece writes to its own followers and lists.
type visiting Followers

func (b *visiting) Do(w *parallel.Worker, number int) {
	cr := (*Followers)(b)
	p := cr.pieces[number]
	for i := range p.visits {
		v := &p.visits[i]
		if a := cr.agents.At(v.slot); a.mode != idle || cr.solids.At(v.solid).busy() {
			a.motion = cr.stepOf(w, v, a)
			cr.move(&p, v, a)
		}
	}
	cr.pieces[number] = p
}

// stepOf has a follower think, and returns its step.
func (cr *Followers) stepOf(w *parallel.Worker, v *visit, a *agent) (motion vec) {
	s := cr.solids.At(v.solid)
	if s.busy() {
		m := cr.moverOf(w, v, cr.flows.modelOf(s.view))
		motion = m.yield(&s.yielding)
		a.course = force{}
		a.face(int32(motion.X*fullSpeed/m.speed), int32(motion.Y*fullSpeed/m.speed))
		return motion
	}
	f := &cr.flows.all[a.flow]
	from, speed := *v.position, cr.speedOf(v.data, a.cell)
	if a.mode == settled || a.way == byLink {
		a.course, motion = force{}, towardMiddle(from, speed*diagonalSpeed/fullSpeed)
	} else {
		var crowd surroundings
		crowd.read(&cr.tallies, a.cell.Cell())
		a.age = 1
		a.think(v.slot, &crowd, speed)
		motion = vec{X: stride(from.X, a.course.x, speed, a.hint.walls), Y: stride(from.Y, a.course.y, speed, a.hint.walls>>2)}
		motion = f.Slide(from, motion)
	}
	if v.solid != 0 && motion != (vec{}) {
		m := cr.moverOf(w, v, f.Model)
		motion = m.avoid(a, s, motion)
	}
	return motion
}

// towardMiddle returns a step toward the middle of a position's cell, of at most so far along each axis.
func towardMiddle(at vec, most fixed) vec {
	return vec{X: clamp(one/2-at.X&(one-1), most), Y: clamp(one/2-at.Y&(one-1), most)}
}

// move takes a follower's step.
func (cr *Followers) move(p *piece, v *visit, a *agent) {
	to := cr.occ.Wrap(v.position.Add(a.motion))
	*v.position = to
	if cellOf(to) != a.cell {
		a.edition, a.cruises = 0, false
	}
	if a.mode != idle && (cellOf(to) != a.cell || placeOf(to) != a.place) {
		cr.recount(p, a, to)
	}
}
