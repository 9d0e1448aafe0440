package traffic

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/orders"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Traffic is the steps and claims of the solid navigators.
type Traffic struct {
	clock  *store.Clock     `state:"given"`
	occ    *occupancy.Map   `state:"given"`
	routes *nav.Routes      `state:"given"`
	orders *orders.Orders   `state:"given"`
	worker *parallel.Worker `state:"given"`

	agents []agent // by navigator slot
	steps  uint64  // begun so far
	pushes int
	meter  store.Meter
	moves  []move // of every plan

	Survey
	bookmark occupancy.Bookmark

	// The rest is made afresh on each tick.
	present   []int32
	claims    claims
	round     uint64
	choosers  []int32       `state:"scratch"`
	delays    *delays       `state:"scratch"`
	surplus   []surplus     `state:"scratch"`
	legs      []leg         `state:"scratch"`
	path      []vec         `state:"scratch"`
	followers bool          // some are solid
	knot      *knot         `state:"scratch"`
	closed    []search.Cell `state:"scratch"`
	changes   changes       `state:"scratch"`
}

// agent is a navigator's part in the traffic.
type agent struct {
	entity donburi.Entity
	orders uint32 // the navigator's, as of the last tick
	step   grantedStep
	// since is the tick on which it last stood at its goal. The earlier, the higher its priority.
	since int
	spot  spot
	Progress
	yieldsTo int32       // the agent that it last made way for, until it gets on again
	plan     uint64      // the latest that it has had a part in
	end      search.Cell // of its route, as of the last tick
	options  options

	turn
}

// grantedStep is a straight move to a waypoint, which lasts until it is reached or given up.
type grantedStep struct {
	to vec
	// order numbers the step. It keeps out of the way of earlier ones.
	order   uint64
	since   int
	partner int32 // the agent that it changes places with, over links
}

// turn is what an agent holds for one tick only.
type turn struct {
	slot     int32
	seenAt   int
	nextMove int32 // one more than the index of its next planned move, or 0
	// area is the cells that it claims, and rest those that it will when its step ends. Those
	// lie outside area only for a step over a link.
	area, rest   geom.Area
	crowded      bool // it shares a claim, so its moves need checking
	asking       bool // it is waiting for those in its way to choose
	invited      uint64
	chosen       uint64
	advanced     uint64
	travel       fixed // left in this tick
	lastLeg      int32
	straightOnly bool // it is so close to another that a bend in this tick could bring them together
	bent         bool // its legs in this tick do not all point one way
	start        vec  // where it began the tick
	low, high    vec  // the bounds of where it has been since, from start
}

// New returns the traffic of some routes, with room for so many navigators. It may search for so much work on a tick, or with 0 for any amount.
func New(clock *store.Clock, occ *occupancy.Map, routes *nav.Routes, orders *orders.Orders, worker *parallel.Worker, capacity, work int) *Traffic {
	return &Traffic{clock: clock, occ: occ, routes: routes, orders: orders, worker: worker, meter: store.Meter{PerTick: work}, present: make([]int32, 0, capacity)}
}

// reserve waits for the first solid navigator, so that a game with none does not pay for the map.
func (t *Traffic) reserve() {
	room := cap(t.present)
	t.agents, t.choosers = make([]agent, 0, room+1), make([]int32, 0, room)
	t.claims = newClaims(t.occ.Size(), 8*room)
	t.legs, t.path, t.delays = make([]leg, 0, 4*room), make([]vec, 0, 64), new(delays)
	t.knot, t.moves, t.closed = newKnot(), make([]move, 0, 1024), make([]search.Cell, 0, 2*room)
}

// Pushes returns how many steps have been taken off a route to make way.
func (t *Traffic) Pushes() int { return t.pushes }

func (t *Traffic) navigator(a *agent) *nav.Navigator { return t.routes.At(a.slot) }

func (t *Traffic) body(a *agent) *occupancy.Body { return t.occ.Body(t.navigator(a).Body()) }

// Run moves the solid navigators for one tick. A round lets those between steps choose, and
// then moves all. Those who finish a step with travel to spare go on in another round.
func (t *Traffic) Run(solidFollowers bool) {
	t.followers = solidFollowers
	t.meter.Refill()
	defer t.spend(0)
	t.begin()
	for again := len(t.present) > 0; again; {
		t.round++
		t.chooseAll()
		again = t.advanceAll()
	}
	for i := range t.routes.Solid() {
		if a := &t.agents[t.routes.SolidAt(i).Slot()]; a.lastLeg != 0 {
			t.routes.FinishSolid(i, t.legsOf(a), t.pace(a))
		}
	}
}

// spend counts the work of a search, and that of the repairs since the last call.
func (t *Traffic) spend(work int) { t.meter.Spend(t.routes.TakeWork(work)) }

// maySearch reports whether over so many quarters of the tick's work are left. What can wait best asks for most.
func (t *Traffic) maySearch(quarters int) bool {
	t.spend(0)
	return !t.meter.Limited() || t.meter.Credit > quarters*t.meter.PerTick/4
}

// gather visits the cells that an agent fits on, nearest another first, until visit has had enough.
func (t *Traffic) gather(n *nav.Navigator, round search.Cell, visit func(search.Cell) bool) {
	sources, w := [1]search.Cell{round}, t.worker
	result := t.routes.Model(n).Gather(&w.Workspace, w.Path, sources[:], visit)
	w.Path = result.Path
	t.spend(result.Work)
}

// pace returns the speed at which an agent went in this tick, or 0 if its legs fill the tick,
// as those of a timed step do, and as was assumed to keep it clear of others.
func (t *Traffic) pace(a *agent) fixed {
	if n := t.navigator(a); !a.crowded && !n.Timed() && !n.Paced() {
		return n.Speed()
	}
	return 0
}

func (t *Traffic) begin() {
	if t.claims.heads == nil && t.routes.Solid() > 0 {
		t.reserve()
	}
	t.claims.clear()
	were := len(t.present)
	t.present, t.legs = t.present[:0], store.Extend(t.legs[:0], min(t.routes.Solid(), 1))
	for i := range t.routes.Solid() {
		if n := t.routes.SolidAt(i); !t.joinsDeepPile(n, i) {
			t.enter(n)
		}
	}
	t.spreadPiles()
	t.reviewPlans()
	t.survey()
	t.spreadChanges(were)
	for _, slot := range t.present {
		if a := &t.agents[slot]; t.navigator(a).Crossing() {
			t.reviewCrossing(a)
		} else if t.navigator(a).Stepping() {
			t.reviewStep(a)
		}
	}
}

// enter begins an agent's tick.
func (t *Traffic) enter(n *nav.Navigator) {
	if int(n.Slot()) >= len(t.agents) {
		t.agents = store.Extend(t.agents, int(n.Slot())+1)
	}
	a := &t.agents[n.Slot()]
	if a.entity != n.Entity() {
		*a = agent{entity: n.Entity()}
	}
	if a.orders != n.Orders() {
		t.StirredAt = t.clock.Now()
		a.orders, a.since, a.spot, a.Progress = n.Orders(), t.clock.Now(), spot{}, newProgress(t.clock.Now())
		t.changes.add(geom.Square(geom.CellOf(n.Position(), 1), 1))
		if end, _ := n.Ends(); !n.Planned() || t.occ.Apart(end, a.end) > 2 { // a goal that only wavers keeps its part in a plan
			a.plan = 0
		}
	}
	a.end, _ = n.Ends()
	a.turn = turn{slot: n.Slot(), seenAt: t.clock.Now(), start: n.Position(), travel: max(n.Speed(), 0)}
	t.noteRoute(a)
	t.wake(a)
	if n.AtRest() {
		a.since, a.yieldsTo, a.Returning, a.Told = t.clock.Now(), 0, true, false
	}
	t.present = append(t.present, a.slot)
	to := n.Position()
	if n.Crossing() && (!n.Stepping() || !t.byLink(a, a.step.to)) {
		t.routes.CallOffCrossing(n)
	}
	if n.Stepping() {
		to = a.step.to
	} else if n.Timed() && !t.routes.Timed(n).BetweenSteps() {
		to, _ = t.routes.Timed(n).NextWaypoint()
	}
	t.claim(a, to)
	if n.HoldEnd(false); a.spot.held {
		t.keepSpot(a)
	}
}

// reviewStep gives up a step that leads into something that has closed. It also lets one that
// is alone turn at once for a new route.
func (t *Traffic) reviewStep(a *agent) {
	n := t.navigator(a)
	if n.Speed() <= 0 || n.Timed() || !t.routes.StepOpen(n, a.step.to) || !a.crowded && t.routes.StepOutdated(n) {
		t.endStep(a, false)
	}
}

func (t *Traffic) endStep(a *agent, reached bool) {
	t.routes.EndStep(t.navigator(a), reached)
	t.standStill(a)
}

// standStill shrinks an agent's claim to where it is.
func (t *Traffic) standStill(a *agent) {
	a.step.partner = 0
	a.rest = t.placeAt(a, t.navigator(a).Position())
	a.area = a.rest
}

// Claim is what an overlay shows of an agent.
type Claim struct {
	Entity, YieldsTo donburi.Entity
	Area             geom.Area
}

// Claims yields the claim of every solid navigator, as the latest Run left it.
func (t *Traffic) Claims(yield func(Claim) bool) {
	for _, slot := range t.present {
		if a := &t.agents[slot]; !yield(Claim{a.entity, t.agents[a.yieldsTo].entity, a.area}) {
			return
		}
	}
}
