package systems

import "github.com/hud-asteroids/engine/search"

const (
	// settleSlack is how far outside the settling area a settled follower may find itself,
	// as the field changes, before it moves in again.
	settleSlack = 2
	// wanderTicks is how long a follower that is looking for a free cell keeps one heading.
	wanderTicks = 64
)

// approach handles a follower that is in or near its goal's area.
func (cr *crowds) approach(a *agent, f *flow) {
	distance := a.hint.distance()
	if distance == farAway {
		distance = f.field.Distance(a.position.X.Floor(), a.position.Y.Floor())
	}
	if distance == search.Unreached {
		a.settled = false
		return
	}
	if !a.arrived && distance <= max(f.radius, int(a.within)) {
		a.arrived = true
		Emit(cr.engine, Arrival{a.entity})
	}
	if a.settled = a.settled && distance <= f.radius+settleSlack; a.settled || distance <= f.radius {
		cr.near = append(cr.near, uint32(a.entity.Id()))
	}
}

// settle gives each cell near a goal to one follower: whoever had it, or else the first
// to come. The others roam the area until they find a free one.
func (cr *crowds) settle() {
	flows := cr.engine.flows
	for _, f := range flows.all {
		f.settled = 0
	}
	for _, holders := range [2]bool{true, false} {
		for _, id := range cr.near {
			a := &cr.agents[id]
			if a.manner == parking || holders && !a.settled {
				continue
			}
			if a.settled = !cr.taken[a.cell]; a.settled {
				cr.taken[a.cell], a.manner = true, parking
				flows.all[a.flow].settled++
			} else {
				a.way = heading(scramble(id+scramble((uint32(cr.engine.tick)+id)/wanderTicks)) % 8)
			}
		}
	}
	for _, f := range flows.all {
		if f.usedAt == cr.engine.tick {
			flows.makeRoom(f)
		}
	}
}

// scramble is a cheap hash, for choices that must not depend on the order of followers.
func scramble(n uint32) uint32 {
	n = (n ^ n>>15) * 0x9e3779b1
	return n ^ n>>13
}

// makeRoom widens the area that a flow's crowd settles in, to stay a quarter ahead of it.
func (fs *flows) makeRoom(f *flow) {
	need := f.settled + f.settled/4 + 1
	if need <= f.room && need >= f.room/2 {
		return
	}
	f.room, f.radius = need+need/8, 0
	w, counted := fs.engine.workers.all[0], 0
	w.path = w.workspace.NearestFunc(w.path, f.view.grid, f.sources, func(c search.Cell) bool {
		f.radius = max(f.radius, f.field.Distance(c.X, c.Y))
		counted++
		return counted == f.room
	}, search.FieldOptions{IgnoreCosts: true}).Path
}
