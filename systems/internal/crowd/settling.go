package crowd

import (
	"cmp"
	"math"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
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
	// wanderSpeed is the least speed at which twice that long is time enough to find one.
	wanderSpeed = one / 8
)

// landing is the area around a flow's goal in which followers stop.
type landing struct {
	settled      int
	radius, room int   // in steps, and in cells
	measured     bool  // the radius is that of the room, on the field as it is
	tolerance    int   // how many more followers may settle or leave, anywhere, before it is measured again
	extra        int   // cells beyond what the settled need
	cramped      bool  // there are fewer cells than room
	roaming      fixed // the speed of the slowest who is, or 0
	fruitless    int   // ticks of roaming since anyone settled
	full         bool  // there is no free cell to be found
	goalShifted  bool  // since the followers last moved
}

// holder tells the flows apart, as owners of a cell in which a follower has settled. It is 0 for none.
type holder uint16

func holderOf(flow int32) holder { return holder(flow%math.MaxUint16) + 1 }

// area returns how many steps from the goal count as arriving.
func (l *landing) area(data *components.FollowerData) int32 {
	return min(max(int32(l.radius), data.Within), farAway-1)
}

// approach notes a follower's arrival, and gives it its way. If it is where it may settle, it is listed, and the result is true.
func (cr *Followers) approach(v *visit, a *agent, f *flow) bool {
	s, steps := cr.solids.At(v.solid), int(a.hint.steps)
	unmoved := f.goalShifted && a.hint.steps == a.restsAt
	keeps := a.rests() && unmoved || a.mode == settled && steps <= f.radius+settleSlack || a.mode == lodged && steps <= int(a.restsAt)+settleSlack
	if a.arrived && !unmoved && (f.goalShifted || !keeps && steps != farAway && steps > int(f.area(v.data))+leaveSlack) {
		a.arrived, a.mode, a.turns, keeps = false, flowing, 0, false
	}
	if steps <= int(f.area(v.data)) {
		cr.arrive(v, a)
	}
	if a.arrived && (a.mode != lodged || !keeps) {
		a.restsAt = a.hint.steps
	}
	// A solid follower goes in as far as it can, as nobody could get past it.
	goesIn := v.solid != 0 && a.mode == flowing && a.hint.way < noHeading && !s.heldUp && (steps > 1 || f.chasers == 0 && cr.isFreeAhead(v, a, f))
	if steps != farAway && (keeps || steps <= f.radius && !goesIn) {
		if a.way == byLink {
			a.way = noHeading
		}
		if a.mode == lodged && !keeps {
			a.mode = flowing
		}
		cr.near = append(cr.near, v)
		return true
	}
	if a.way = a.hint.way; a.mode == flowing && !a.arrived && !s.heldUp && f.refreshedAt == cr.clock.Now() && a.balks(f) {
		a.mode = balking
	} else if a.mode != balking {
		a.mode = flowing
	}
	return false
}

func (cr *Followers) isFreeAhead(v *visit, a *agent, f *flow) bool {
	m := cr.moverOf(v, f.Model)
	return m.isOpen(a.hint.way)
}

func (cr *Followers) arrive(v *visit, a *agent) {
	if !a.arrived {
		a.arrived, cr.arrivals = true, append(cr.arrivals, v.entity)
	}
}

// lodge ends a follower's trip where it is.
func (cr *Followers) lodge(v *visit, a *agent) {
	cr.arrive(v, a)
	a.mode, a.way, a.restsAt = lodged, noHeading, a.hint.steps
}

// settle gives each cell near a goal to one follower: whoever had it, or else the first
// to come. The others roam the area until they find a free one, or until there proves to be none.
func (cr *Followers) settle() {
	flows := cr.flows.all
	for i := range flows {
		flows[i].settled, flows[i].roaming, flows[i].goalShifted = 0, 0, false
	}
	newcomers := cr.near[:0]
	for _, v := range cr.near {
		if a := cr.agents.At(v.slot); !a.rests() || !cr.take(v, a) {
			newcomers = append(newcomers, v)
		}
	}
	kept := len(cr.takenCells)
	for _, v := range newcomers {
		a := cr.agents.At(v.slot)
		switch f := &flows[a.flow]; {
		case cr.take(v, a):
			f.fruitless = 0
		case a.mode == lodged:
			v.gait = stands // off the middle, which another has
		case f.full:
			cr.lodge(v, a)
		default:
			if speed := cr.speedOf(v.data, a.cell); speed > 0 {
				f.roaming = min(cmp.Or(f.roaming, speed), speed)
			}
			v.gait = steers
			a.roam(uint32(v.slot), uint32(cr.clock.Now()))
			f.keepOffLedges(a)
		}
	}
	for i := range flows {
		if f := &flows[i]; f.followers > 0 && f.grade != missing {
			f.tolerance -= max(cr.holders-kept, 0) + len(cr.takenCells) - kept
			cr.makeRoom(f, holderOf(int32(i)))
		} else {
			f.landing = landing{}
		}
	}
	for _, cell := range cr.takenCells {
		cr.taken[cell] = 0
	}
	cr.holders, cr.takenCells = len(cr.takenCells), cr.takenCells[:0]
}

// take settles a follower in its cell, if that is free.
func (cr *Followers) take(v *visit, a *agent) bool {
	cell := cr.tallies.index(a.cell)
	if cr.taken[cell] != 0 {
		return false
	}
	cr.taken[cell], cr.takenCells = holderOf(a.flow), append(cr.takenCells, cell)
	if a.mode != lodged {
		a.mode = settled
	}
	cr.flows.all[a.flow].settled++
	v.gait = max(v.gait, centres)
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

// keepOffLedges shuts, for one tick, the sides by which a roamer would have a long way back.
func (f *flow) keepOffLedges(a *agent) {
	for way := 0; f.directed && way < len(sidesByWay); way++ {
		if uint(f.stepsFrom(geom.Around(a.cell.Cell())[way])) > uint(a.hint.steps)+1 {
			a.hint.walls, a.edition = a.hint.walls|sidesByWay[way], 0
		}
	}
}

// widen makes more room while roaming comes to nothing, up to about four times the crowd's. After that the area is full.
func (l *landing) widen(now int) {
	if l.settled == 0 && l.roaming == 0 {
		l.extra = 0
	}
	if l.full = false; l.roaming == 0 || now%int(max(wanderSpeed/l.roaming, 1)) != 0 {
		return
	}
	if l.fruitless++; l.fruitless > 2*wanderTicks {
		most := 3*l.settled + 24
		l.fruitless, l.full, l.extra = 0, l.cramped || l.extra >= most, min(l.extra+l.room/2+4, most)
	}
}

// makeRoom sizes the area that a flow's crowd settles in, to stay a quarter ahead of it. The cells of other crowds do not count.
func (cr *Followers) makeRoom(f *flow, own holder) {
	f.widen(cr.clock.Now())
	need := f.settled + f.settled/4 + 1 + f.extra
	if need > f.room || need < f.room/2 {
		f.room = need + need/8
	} else if f.measured && f.tolerance >= 0 {
		return
	}
	// Of a goal with many cells, a crowd may have come to only a few.
	w := cr.workers.Main()
	w.Cells = w.Cells[:0]
	for _, c := range f.sources {
		if cr.occ.Has(c) && cr.taken[cr.occ.Index(c)] != 0 {
			w.Cells = append(w.Cells, c)
		}
	}
	if len(w.Cells) == 0 {
		w.Cells = append(w.Cells, f.sources...)
	}
	f.radius, f.measured = int(min(f.chasers, 1)), true // two who chase each other could swap cells on every tick
	counted, seen, skipped := 0, 0, 0
	w.Path = f.Gather(&w.Workspace, w.Path, w.Cells, func(c search.Cell) bool {
		seen++
		if steps := f.stepsFrom(c); uint(steps) > uint(f.radius+1) { // it is beyond a one-way cell
			skipped++
		} else if holder := cr.taken[cr.occ.Index(c)]; holder == 0 || holder == own {
			f.radius, counted = max(f.radius, steps), counted+1
		} else {
			f.radius = max(f.radius, steps)
		}
		return counted == f.room || skipped > 4*f.room+64
	}).Path
	f.cramped, f.tolerance = counted < f.room, seen/8
	cr.flows.work += int64(seen)
}
