package crowd

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// settleSlack is how far outside the settling area a settled follower may find itself,
	// as the field changes, before it moves in again.
	settleSlack = 2
	// leaveSlack is how far outside the area one must get before it can arrive again.
	leaveSlack = 8
	// wanderTicks is how long a follower that is looking for a free cell keeps one heading.
	wanderTicks = 64
)

// landing is the area around a flow's goal in which followers stop.
type landing struct {
	settled      int
	radius, room int  // in steps, and in cells
	measured     bool // the radius is that of the room, on the field as it is
	extra        int  // cells beyond what the settled need
	roaming      bool
	fruitless    int  // ticks of roaming since anyone settled
	goalShifted  bool // since the followers last moved
}

// area returns how many steps from the goal count as arriving.
func (l *landing) area(data *components.FollowerData) int32 {
	return min(max(int32(l.radius), data.Within), farAway-1)
}

// approach notes a follower's arrival, and lists it if it is where it may settle.
func (cr *Followers) approach(v *visit, a *agent, f *flow) {
	if steps := int(a.hint.steps); steps != farAway {
		area, stays := int(f.area(v.data)), f.goalShifted && a.hint.steps == a.restsAt
		if !stays && (f.goalShifted || steps > area+leaveSlack) && a.arrived {
			a.arrived, a.mode = false, flowing
		}
		if !a.arrived && steps <= area {
			a.arrived = true
			cr.arrivals = append(cr.arrivals, v.entity)
		}
		a.restsAt = a.hint.steps
		if steps <= f.radius || a.mode == settled && (stays || steps <= f.radius+settleSlack) {
			if a.way == byLink {
				a.way = noHeading
			}
			cr.near = append(cr.near, v)
			return
		}
	}
	a.mode = flowing
	a.way = a.hint.way
}

// settle gives each cell near a goal to one follower: whoever had it, or else the first
// to come. The others roam the area until they find a free one.
func (cr *Followers) settle() {
	flows := cr.flows
	for i := range flows.all {
		f := &flows.all[i]
		f.settled, f.roaming, f.goalShifted = 0, false, false
	}
	newcomers := cr.near[:0]
	for _, v := range cr.near {
		if a := cr.agents.At(v.slot); a.mode != settled || !cr.take(a) {
			newcomers = append(newcomers, v)
		}
	}
	for _, v := range newcomers {
		a := cr.agents.At(v.slot)
		if f := &flows.all[a.flow]; cr.take(a) {
			f.fruitless = 0
		} else {
			f.roaming = f.roaming || v.data.Speed > 0
			a.roam(uint32(v.slot), uint32(cr.clock.Now()))
		}
	}
	for _, cell := range cr.takenCells {
		cr.taken[cell] = false
	}
	cr.takenCells = cr.takenCells[:0]
	for i := range flows.all {
		f := &flows.all[i]
		if f.followers > 0 {
			flows.makeRoom(f)
		} else {
			f.landing = landing{}
		}
	}
}

// take settles a follower in its cell, if that is free.
func (cr *Followers) take(a *agent) bool {
	cell := cr.tallies.index(a.cell)
	if cr.taken[cell] {
		return false
	}
	cr.taken[cell], cr.takenCells, a.mode = true, append(cr.takenCells, cell), settled
	cr.flows.all[a.flow].settled++
	return true
}

// roam takes a follower on across the area much as it came in, and now and then another way.
func (a *agent) roam(slot, tick uint32) {
	chance := store.Scramble(slot + store.Scramble(tick))
	switch {
	case a.way >= noHeading || (tick+slot)%wanderTicks == 0:
		a.way = heading(chance % 8)
	case a.mode != roaming:
		a.way = (a.way + 7 + heading(chance%3)) % 8
	}
	a.mode = roaming
}

// makeRoom widens the area that a flow's crowd settles in, to stay a quarter ahead of it.
func (fs *Flows) makeRoom(f *flow) {
	// Another crowd may hold some of the area, which shows as roaming that comes to nothing.
	f.fruitless++
	if !f.roaming {
		f.fruitless, f.extra = 0, f.extra*min(f.settled, 1)
	} else if f.fruitless > 2*wanderTicks {
		f.fruitless, f.extra = 0, min(f.extra+f.room/2+4, fs.occ.Size())
	}
	need := f.settled + f.settled/4 + 1 + f.extra
	if need > f.room || need < f.room/2 {
		f.room = need + need/8
	} else if f.measured {
		return
	}
	f.radius, f.measured = 0, true
	w, counted := fs.workers.Main(), 0
	w.Path = f.Gather(&w.Workspace, w.Path, f.sources, func(c search.Cell) bool {
		if steps := f.stepsFrom(c); steps != search.Unreached {
			f.radius, counted = max(f.radius, steps), counted+1
		}
		return counted == f.room
	}).Path
}
