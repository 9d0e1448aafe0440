package crowd

import (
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
	radius, room int // in steps, and in cells
	extra        int // cells beyond what the settled need
	roaming      bool
	fruitless    int  // ticks of roaming since anyone settled
	goalShifted  bool // since the followers last moved
}

// approach handles a follower that is in or near its goal's area.
func (cr *Followers) approach(a *agent, f *flow) {
	distance := a.hint.distance()
	if distance == farAway {
		distance = f.field.Distance(a.position.X.Floor(), a.position.Y.Floor())
	}
	if distance == search.Unreached {
		a.settled = false
		return
	}
	area, stays := max(f.radius, int(a.within)), f.goalShifted && a.hint.distance() == int(a.restsAt)
	if !stays && (f.goalShifted || distance > area+leaveSlack) {
		a.arrived, a.settled = false, false
	}
	if !a.arrived && distance <= area {
		a.arrived = true
		cr.arrivals = append(cr.arrivals, a.entity)
	}
	a.restsAt = uint8(a.hint.distance())
	a.settled = a.settled && (stays || distance <= f.radius+settleSlack)
	if a.settled || distance <= f.radius {
		cr.near = append(cr.near, uint32(a.entity.Id()))
	}
}

// settle gives each cell near a goal to one follower: whoever had it, or else the first
// to come. The others roam the area until they find a free one.
func (cr *Followers) settle() {
	flows := cr.flows
	for i := range flows.all {
		f := &flows.all[i]
		f.settled, f.roaming, f.goalShifted = 0, false, false
	}
	for _, holders := range [2]bool{true, false} {
		for _, id := range cr.near {
			a := &cr.agents[id]
			if a.mode == parking || holders && !a.settled {
				continue
			}
			f := &flows.all[a.flow]
			a.settled = !cr.taken[a.cell]
			if a.settled {
				cr.taken[a.cell], a.mode = true, parking
				f.settled++
				if !holders {
					f.fruitless = 0
				}
			} else {
				f.roaming = f.roaming || a.speed > 0
				a.way = heading(store.Scramble(id+store.Scramble((uint32(cr.clock.Now())+id)/wanderTicks)) % 8)
			}
		}
	}
	for i := range flows.all {
		f := &flows.all[i]
		if f.usedAt == cr.clock.Now() {
			flows.makeRoom(f)
		}
	}
}

// makeRoom widens the area that a flow's crowd settles in, to stay a quarter ahead of it.
func (fs *Flows) makeRoom(f *flow) {
	// Another crowd may hold some of the area, which shows as roaming that comes to nothing.
	f.fruitless++
	if !f.roaming {
		f.fruitless, f.extra = 0, f.extra*min(f.settled, 1)
	} else if f.fruitless > 2*wanderTicks {
		f.fruitless, f.extra = 0, min(f.extra+f.room/2+4, len(f.hints))
	}
	need := f.settled + f.settled/4 + 1 + f.extra
	if need <= f.room && need >= f.room/2 {
		return
	}
	f.room, f.radius = need+need/8, 0
	w, counted := fs.workers.Main(), 0
	w.Path = w.Workspace.NearestFunc(w.Path, fs.viewOf(f).Grid(), f.sources, func(c search.Cell) bool {
		f.radius = max(f.radius, f.field.Distance(c.X, c.Y))
		counted++
		return counted == f.room
	}, search.FieldOptions{IgnoreCosts: true}).Path
}
