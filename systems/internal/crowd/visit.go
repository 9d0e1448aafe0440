package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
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
func (cr *Followers) seeTo(v *visit, mayCruise bool) {
	if v.slot == 0 {
		v.slot = cr.agents.Add(v.entity)
		cr.agents.Keep(v.entity)
	}
	a := cr.agents.At(v.slot)
	if v.data.Goal.Kind == components.NoGoal {
		cr.retire(a)
		return
	}
	f, ok := cr.locate(v, a)
	if !ok {
		return
	}
	c := a.cell.Cell()
	if a.beside = 0; a.cruises {
		a.edition = 0 // its hint may be a neighbouring cell's
	}
	if f.grid.Blocked(c.X, c.Y) {
		a.mode, a.edition, a.cruises = escaping, 0, false
		a.hint = hint{steps: farAway, walls: wallsAround(f.walls, c)}
		a.way = cr.flows.escape(f, c)
		return
	}
	if a.mode == escaping {
		a.mode = flowing
	}
	if a.edition != f.edition {
		a.hint, a.edition = cr.flows.hintAt(f, c), f.edition
	}
	cr.approach(v, a, f)
	a.cruises = mayCruise && a.mode == flowing && !a.arrived
}

// locate puts a follower on the flow of its goal, and counts it in the cell that it is in.
// It is false if there is nowhere for it to stand.
func (cr *Followers) locate(v *visit, a *agent) (*flow, bool) {
	index := a.flow
	joins := a.mode == idle || !cr.flows.all[index].serves(v.data)
	if joins {
		index = cr.flows.acquire(flowKey{v.data.Goal, v.data.Ignores})
	}
	f := &cr.flows.all[index]
	if !cr.free(f.walls, v.position) {
		cr.retire(a)
		return nil, false
	}
	if joins {
		course := a.course // a goal that keeps moving must not make it twitch
		cr.retire(a)
		a.mode, a.flow, a.course, a.way = flowing, index, course, noHeading
		f.followers++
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
func (cr *Followers) free(walls *search.Grid, position *vec) (ok bool) {
	*position = cr.occ.Wrap(*position)
	if c := position.Cell(); !walls.Blocked(c.X, c.Y) {
		return true
	}
	*position, ok = cr.occ.NearestSpot(cr.workers.Main(), walls, *position, 1, func(c search.Cell) bool { return !walls.Blocked(c.X, c.Y) })
	return ok
}

// visiting is the second batch of a tick. A piece writes to its own followers and lists.
type visiting Followers

func (b *visiting) Do(_ *parallel.Worker, number int) {
	cr := (*Followers)(b)
	p := cr.pieces[number]
	for i := range p.visits {
		v := &p.visits[i]
		if a := cr.agents.At(v.slot); a.mode != idle {
			cr.move(&p, v, a)
		}
	}
	cr.pieces[number] = p
}

// move has a follower think and then step.
func (cr *Followers) move(p *piece, v *visit, a *agent) {
	f, from, speed := &cr.flows.all[a.flow], *v.position, speedOf(v.data)
	if a.mode == settled {
		each := speed * diagonalSpeed / fullSpeed
		a.motion = vec{X: clamp(one/2-from.X&(one-1), each), Y: clamp(one/2-from.Y&(one-1), each)}
		*v.position = from.Add(a.motion)
		if a.course = (force{}); placeOf(*v.position) != a.place {
			cr.recount(p, a, *v.position)
		}
		return
	}
	a.age = 1
	var crowd surroundings
	crowd.read(&cr.tallies, a.cell.Cell())
	a.think(v.slot, &crowd, speed)
	ground := f.grid
	if a.mode == escaping {
		ground = f.walls
	}
	step := vec{X: stride(from.X, a.course.x, speed, a.hint.walls), Y: stride(from.Y, a.course.y, speed, a.hint.walls>>2)}
	a.motion = stopShort(ground, from, step)
	*v.position = cr.occ.Wrap(from.Add(a.motion))
	if cellOf(*v.position) != a.cell {
		a.edition, a.cruises = 0, false
	}
	cr.recount(p, a, *v.position)
}
