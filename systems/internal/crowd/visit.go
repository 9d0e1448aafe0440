package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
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
	if v.data.Goal.Kind == components.NoGoal && !cr.strays(v) {
		cr.retire(a)
	} else if f, ok := cr.locate(v, a); ok {
		cr.orient(a, f)
	}
	yields, watched := v.solid != 0 && cr.makeWay(v, a), false
	if a.mode != idle {
		f := &cr.flows.all[a.flow]
		near := !yields && a.mode != escaping && cr.approach(v, a, f)
		// Little else can stop a follower with no body on a field that reaches it.
		watched = p.hasBodies || a.mode == escaping || a.mode == balking || f.anchor == v.entity || !cr.occ.Defines(v.data.Class) ||
			a.hint.steps == farAway && f.cutsOff(a.cell.Cell())
		if watched {
			if w := cr.waits.At(cr.waits.Mark(v.entity)); !yields {
				cr.watch(v, a, f, w, near)
			} else if a.mode == escaping && w.cell != a.cell {
				w.cell, w.setBack = a.cell, w.setBack+1
			} else if !a.rests() && !w.stalled && a.motion == (vec{}) {
				w.ticks++ // to stand aside is to wait too
			}
		}
	}
	if a.way == byLink || cr.crossings.Slot(v.entity) != 0 {
		cr.cross(v, a, !yields)
	}
	a.cruises = p.mayCruise && a.mode == flowing && !a.arrived && a.way != byLink && !watched
}

// orient reads a follower's hint or, if something covers it, finds its way out.
func (cr *Followers) orient(a *agent, f *flow) {
	c := a.cell.Cell()
	if f.Grid.Blocked(c.X, c.Y) {
		// What it may cross can change with no new edition, as the field reaches no bad cell.
		if a.mode != escaping || a.edition != f.edition || cr.groundChanged || cr.stirred && f.Trouble(c)&step.Covered != 0 {
			var known bool
			a.hint, known = cr.flows.escapeHint(f, c)
			a.edition = f.edition * uint32(store.Bit(known))
		}
		a.mode, a.way = escaping, a.hint.way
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
		index = cr.flows.acquire(keyOf(v.data), false)
	}
	f := &cr.flows.all[index]
	if joins && a.mode != idle {
		cr.waits.At(cr.waits.Slot(v.entity)).noteNewGoal()
	}
	if !cr.free(v, a, f) {
		cr.retire(a)
		return nil, false
	}
	if joins {
		course := a.course // a goal that keeps moving must not make it twitch
		cr.retire(a)
		a.mode, a.flow, a.course, a.way = flowing, index, course, noHeading
		f.followers++
		if v.solid != 0 {
			cr.setOut(cr.solids.At(v.solid), f)
		}
	} else if cellOf(*v.position) == a.cell {
		return f, true
	} else {
		cr.tallies.remove(a)
		if v.solid != 0 && cr.occ.Apart(a.cell.Cell(), v.position.Cell()) > 1 { // the game has moved it
			cr.waits.At(cr.waits.Slot(v.entity)).restart()
			cr.solids.At(v.solid).noteProgress()
		}
	}
	a.cell, a.place, a.edition = cellOf(*v.position), placeOf(*v.position), 0
	cr.tallies.add(a)
	return f, true
}

// free brings a follower that has been put off the map or in a wall back to open ground. If there is none, it stalls.
func (cr *Followers) free(v *visit, a *agent, f *flow) (ok bool) {
	*v.position = cr.occ.Wrap(*v.position)
	if c := v.position.Cell(); !f.Walls.Blocked(c.X, c.Y) {
		return true
	}
	if w := cr.waits.Find(v.entity); w == nil || a.mode != idle || cr.groundChanged {
		m := cr.moverOf(v, f.Model)
		for _, apart := range [2]bool{v.solid != 0, false} {
			*v.position, ok = cr.occ.NearestSpot(m.worker, f.Walls, *v.position, 1, func(c search.Cell) bool {
				return !f.Ground.Blocked(c.X, c.Y) && (!apart || m.holder(c) == nil)
			})
			if ok && apart {
				cr.occ.SyncPosition(m.body, *v.position)
			}
			if ok || !apart {
				break
			}
		}
	}
	if !ok {
		cr.stall(v, a, cr.waits.At(cr.waits.Mark(v.entity)), step.NoWay)
	}
	return ok
}

// visiting is the second batch of a tick. A piece writes to its own followers and lists.
type visiting Followers

func (b *visiting) Do(_ *parallel.Worker, number int) {
	cr := (*Followers)(b)
	p := cr.pieces[number]
	for i := range p.visits {
		v := &p.visits[i]
		if a := cr.agents.At(v.slot); a.mode != idle && v.solid == 0 {
			a.motion = cr.stepOf(v, a)
			cr.move(&p, v, a)
		}
	}
	cr.pieces[number] = p
}

// stepOf has a follower think, and returns its step. It takes no notice of solid bodies that move.
func (cr *Followers) stepOf(v *visit, a *agent) vec {
	from, speed := *v.position, cr.speedOf(v.data, a.cell)
	switch {
	case v.gait == stands:
		a.course = force{}
		return vec{}
	case v.gait == centres || a.way == byLink:
		a.course = force{}
		return towardMiddle(from, speed*diagonalSpeed/fullSpeed)
	}
	var crowd surroundings
	crowd.read(&cr.tallies, a.cell.Cell())
	a.age = 1
	a.think(v.slot, &crowd, speed)
	motion := vec{X: stride(from.X, a.course.x, speed, a.hint.walls), Y: stride(from.Y, a.course.y, speed, a.hint.walls>>2)}
	return cr.flows.all[a.flow].Slide(from, motion)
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
