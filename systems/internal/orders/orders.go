// Package orders owns what a player has told groups of navigators to do: the spot that each member is
// to stand on, the waypoints before that, and whose way it takes.
//
// It writes each member's Goal, and forgets a member as soon as the game writes another. It reads
// routes from nav, and tells traffic which members may exchange their spots.
//
//   - orders.go: giving an order, and going from one waypoint to the next.
//   - deal.go: dealing spots round a place. ground.go ranks the cells there, points.go finds the nearest,
//     and aisles.go leaves ways in.
//   - blocked.go: moving a spot that is blocked after it was dealt.
package orders

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

// Orders is the orders of all navigators that have one.
type Orders struct {
	world  *ecs.World       `state:"given"`
	occ    *occupancy.Map   `state:"given"`
	routes *nav.Routes      `state:"given"`
	worker *parallel.Worker `state:"given"`

	all     []Order // in order of their entities
	dealing dealing `state:"scratch"`
}

// Order is one navigator's stops. Snapshot files hold it by the names of its fields.
type Order struct {
	Entity donburi.Entity
	Stops  []Stop
	// Next is the stop that it is going to. The last Round of them are a patrol.
	Next, Round int
	// PassedIn is the cell in which it last passed a stop, and Passed how many it has passed there.
	PassedIn search.Cell
	Passed   int
	// GuidedAt is one more than the tick of the route that was last compared with its guide's.
	GuidedAt int
}

// Stop is a navigator's part in one order to a group.
type Stop struct {
	Goal components.Goal
	// Dealt is the spot that it was first given. A game that writes that goal again has not changed its mind.
	Dealt search.Cell
	// Place is where the group was sent, and Group is one of its members, which names it.
	Place search.Cell
	Group donburi.Entity
	// Guide is the member whose way it takes, if any. Alone is set if there is no other member.
	Guide donburi.Entity
	Alone bool
	// Ground, if it has a radius, is where the member takes a spot as it comes.
	Ground Disc
	// Widest is the size of the widest member.
	Widest uint8
	// Scout is the member whose ground says where the chokes are.
	Scout donburi.Entity
}

// Command is how a group is sent.
type Command struct {
	Place         search.Cell
	Pace          components.Fixed
	Queue, Patrol bool
}

// New returns no orders yet.
func New(world *ecs.World, occ *occupancy.Map, routes *nav.Routes, worker *parallel.Worker) *Orders {
	return &Orders{world: world, occ: occ, routes: routes, worker: worker}
}

func byEntity(a, b Order) int { return cmp.Compare(a.Entity, b.Entity) }

func (os *Orders) find(entity donburi.Entity) *Order {
	if i, ok := slices.BinarySearchFunc(os.all, entity, func(o Order, e donburi.Entity) int { return cmp.Compare(o.Entity, e) }); ok {
		return &os.all[i]
	}
	return nil
}

// current returns a navigator's order, unless the game has given it another goal since.
func (os *Orders) current(entity donburi.Entity) *Order {
	if o := os.find(entity); o != nil && o.stands(ecs.Get(os.world, components.Navigator, entity)) {
		return o
	}
	return nil
}

func (o *Order) stop() *Stop { return &o.Stops[o.Next] }

func (o *Order) isLast() bool { return o.Round == 0 && o.Next == len(o.Stops)-1 }

// stands reports whether a navigator's component, if any, still has the goal that the order gave it.
func (o *Order) stands(data *components.NavigatorData) bool {
	if data == nil {
		return false
	}
	goal, stop := data.Goal, o.stop()
	if goal.Cell == stop.Dealt {
		goal.Cell = stop.Goal.Cell
	}
	return occupancy.SameGoal(&goal, &stop.Goal)
}

// Give sends some navigators to spots round a place, now or after their other stops. It reorders them.
func (os *Orders) Give(members []Member, c Command) {
	if os.repeats(members, c) {
		return
	}
	for i := range members {
		m := &members[i]
		m.order = os.orderToExtend(m, c)
		if last := len(m.order.Stops) - 1; last >= 0 && m.order.Stops[last].Goal.Kind == components.CellGoal {
			m.At = geom.Waypoint(m.order.Stops[last].Goal.Cell, m.size)
		}
	}
	os.withoutBodies(members, func() { os.deal(members, c.Place) })
	var added []Order
	for i := range members {
		m := &members[i]
		stop := Stop{
			Goal: components.To(m.spot), Dealt: m.spot, Place: c.Place, Group: members[0].Entity, Guide: m.guide, Alone: len(members) == 1,
			Ground: m.ground, Widest: uint8(min(members[0].size, math.MaxUint8)), Scout: m.scout.Entity,
		}
		stop.Goal.Pace = c.Pace
		m.order.add(stop, c, os.homeOf(m))
		m.Data.Goal = m.order.stop().Goal
		if old := os.find(m.Entity); old != nil {
			*old = m.order
		} else {
			added = append(added, m.order)
		}
	}
	if len(added) > 0 {
		os.all = append(os.all, added...)
		slices.SortFunc(os.all, byEntity)
	}
}

// repeats reports whether the members have all had this very order last, and their spots are still open. If so it takes their new pace.
func (os *Orders) repeats(members []Member, c Command) bool {
	var group donburi.Entity
	for i := range members {
		m := &members[i]
		m.model = os.routes.ModelFor(m.Data, m.Body)
		m.size = m.model.Size
	}
	for i := range members {
		m, o := &members[i], os.current(members[i].Entity)
		if o == nil {
			return false
		}
		last := &o.Stops[len(o.Stops)-1]
		sameStops := c.Queue || o.isLast() || o.Round == len(o.Stops) && o.Round == 2
		if group = cmp.Or(group, last.Group); last.Group != group || last.Place != c.Place || c.Patrol != (o.Round > 0) || !sameStops ||
			last.Alone != (len(members) == 1) || !os.vacant(m, last.Goal.Cell, func(b *occupancy.Body) bool { return os.find(b.Entity) != nil }) {
			return false
		}
	}
	for i := range members {
		o := os.current(members[i].Entity)
		for j := len(o.Stops) - 1; j >= 0 && (!c.Queue || j == len(o.Stops)-1); j-- {
			o.Stops[j].Goal.Pace = c.Pace
		}
		members[i].Data.Goal = o.stop().Goal
	}
	return true
}

// orderToExtend returns the stops that a member keeps. A goal that the game gave it directly counts as one.
func (os *Orders) orderToExtend(m *Member, c Command) Order {
	switch o, goal := os.current(m.Entity), m.Data.Goal; {
	case c.Queue && o != nil:
		return *o
	case c.Queue && goal.Kind != components.NoGoal:
		return Order{Entity: m.Entity, Stops: []Stop{{Goal: goal, Dealt: goal.Cell, Place: goal.Cell, Alone: true}}}
	}
	return Order{Entity: m.Entity}
}

func (os *Orders) homeOf(m *Member) search.Cell {
	c, _ := os.occ.StandingIn(m.At, m.size)
	return c
}

// add appends a stop. A patrol that is new leads back to the stop before, or else home.
func (o *Order) add(stop Stop, c Command, home search.Cell) {
	switch {
	case !c.Patrol:
		o.Stops, o.Next, o.Round = slices.Delete(o.Stops, 0, o.Next), 0, 0
	case o.Round > 0:
		o.Round++
	case len(o.Stops) > 0 && o.Stops[len(o.Stops)-1].Goal.Kind == components.CellGoal:
		o.Round = 2
	default:
		back := stop
		back.Goal.Cell, back.Dealt = home, home
		if o.Stops, o.Round = append(o.Stops, back), 2; len(o.Stops) == 1 {
			o.Next = 1
		}
	}
	o.Stops, o.Passed = append(o.Stops, stop), 0
}

// Advance forgets the orders that are over, and sends those who are at a waypoint on to the next. It comes before pathing.
func (os *Orders) Advance() {
	kept := 0
	for i := range os.all {
		o := &os.all[i]
		data := ecs.Get(os.world, components.Navigator, o.Entity)
		if !o.stands(data) {
			continue
		}
		data.Goal.Cell = o.stop().Goal.Cell
		switch n := os.routes.Current(o.Entity); {
		case n == nil:
			os.moveOffWall(o, data)
		case !o.isLast() && os.passes(o, n):
			o.stop().Goal.Cell = o.stop().Dealt // for a patrol's next round
			if o.Next++; o.Next == len(o.Stops) {
				o.Next -= o.Round
			}
			os.moveOver(o, n)
			data.Goal, o.GuidedAt = o.stop().Goal, 0
		case !n.AtRest() && !n.Stalled(): // with another goal it could stall twice for one wait
			os.moveOver(o, n)
		}
		data.Goal.Cell = o.stop().Goal.Cell
		if kept != i {
			os.all[kept] = *o
		}
		kept++
	}
	os.all = slices.Delete(os.all, kept, len(os.all))
}

// passes reports whether a navigator is done with its waypoint. It turns before it gets to the middle of the cell, so that it
// never stops. A member of a group turns a little sooner, as it would only hold up the others to insist on its spot.
func (os *Orders) passes(o *Order, n *nav.Navigator) bool {
	const groupSlack = 2
	at := ecs.Get(os.world, components.Position, o.Entity)
	if at == nil {
		return false
	}
	here, _ := os.occ.StandingIn(*at, n.Size())
	end, _ := n.Ends()
	steps, leads := len(os.routes.Ahead(n))-1, n.LeadsAnywhere()
	switch kind := o.stop().Goal.Kind; {
	case kind != components.CellGoal && !n.AtRest():
		return false
	case kind == components.CellGoal && (!leads || steps > groupSlack || here != end && o.stop().Alone || os.linkAhead(n)):
		return false
	case here != o.PassedIn:
		o.PassedIn, o.Passed = here, 0
	case o.Passed >= len(o.Stops):
		return false // its patrol leads nowhere
	}
	o.Passed++
	return true
}

// linkAhead reports whether a navigator has yet to cross a link, which may lead far in one step.
func (os *Orders) linkAhead(n *nav.Navigator) bool {
	m, ahead := os.routes.Model(n), os.routes.Ahead(n)
	for i := 1; i < len(ahead); i++ {
		if _, onFoot := m.Walk(ahead[i-1].Cell(), ahead[i].Cell()); !onFoot {
			return true
		}
	}
	return n.Crossing()
}

// KeepTogether has the members whose routes are new take the way of their guides. It comes after pathing.
func (os *Orders) KeepTogether() {
	for i := range os.all {
		os.follow(&os.all[i])
	}
}

// follow reports whether a member's route is settled.
func (os *Orders) follow(o *Order) bool {
	stop, n := o.stop(), os.routes.Find(o.Entity)
	if stop.Alone || n == nil {
		return true
	}
	_, tick := n.Searched()
	if o.GuidedAt == tick+1 {
		return true
	}
	guide, guiding := os.routes.Find(stop.Guide), os.find(stop.Guide)
	if guide != nil && guiding != nil && guiding.stop().sameGroup(stop) {
		// The guide goes first, unless that is the leader, whose route will not change.
		leader := os.find(guiding.stop().Guide)
		if leader != nil && leader != guiding && leader.stop().Guide == leader.Entity && !os.follow(guiding) || !os.routes.TakeSameWay(n, guide) {
			return false
		}
	}
	o.GuidedAt = tick + 1
	os.moveToEdge(o, n)
	return true
}

// Gathers reports whether a navigator is bound for its last spot as one of several, to whom any near there will do.
func (os *Orders) Gathers(n *nav.Navigator) bool {
	o := os.find(n.Entity())
	return o != nil && o.isLast() && !o.stop().Alone && n.Entitled() && occupancy.SameGoal(n.Goal(), &o.stop().Goal)
}

// Ground returns the disc in which a navigator is to take a spot as it comes, or a radius of 0 if it keeps the one that it was dealt.
func (os *Orders) Ground(n *nav.Navigator) (centre search.Cell, radius int) {
	if !os.Gathers(n) {
		return centre, 0
	}
	disc := os.find(n.Entity()).stop().Ground
	return disc.Centre, int(disc.Radius)
}

// Chokes returns the model that says where the chokes are for a navigator, and the room to leave in front of one.
func (os *Orders) Chokes(n *nav.Navigator) (m step.Model, margin int) {
	if m, margin = os.routes.Model(n), n.Size(); os.find(n.Entity()) != nil {
		stop := os.find(n.Entity()).stop()
		if scout := os.routes.Find(stop.Scout); scout != nil {
			m.Layers = os.routes.Model(scout).Layers
		}
		margin = max(margin, int(stop.Widest))
	}
	return m, margin
}

// Interchangeable reports whether two navigators are alike, and gather round one place.
func (os *Orders) Interchangeable(a, b *nav.Navigator) bool {
	return a.Like(b) && os.Gathers(a) && os.Gathers(b) && os.find(a.Entity()).stop().sameGroup(os.find(b.Entity()).stop())
}

func (s *Stop) sameGroup(other *Stop) bool { return s.Group == other.Group && s.Place == other.Place }

// Reassign makes the new end of a gathering navigator's route its goal.
func (os *Orders) Reassign(n *nav.Navigator) {
	o := os.current(n.Entity())
	if os.routes.Reassign(n); o != nil {
		o.stop().Goal.Cell = n.Goal().Cell
		ecs.Get(os.world, components.Navigator, n.Entity()).Goal.Cell = n.Goal().Cell
	}
}

// AppendStops appends the cells that a navigator has yet to go to, in order. Those of a patrol come once each.
func (os *Orders) AppendStops(buf []search.Cell, entity donburi.Entity) (_ []search.Cell, patrols bool) {
	o := os.current(entity)
	if o == nil {
		return buf, false
	}
	for _, stops := range [2][]Stop{o.Stops[o.Next:], o.Stops[min(len(o.Stops)-o.Round, o.Next):o.Next]} {
		for i := range stops {
			if stops[i].Goal.Kind == components.CellGoal {
				buf = append(buf, stops[i].Goal.Cell)
			}
		}
	}
	return buf, o.Round > 0
}

// Save returns a copy of every order.
func (os *Orders) Save() (saved []Order) {
	for _, o := range os.all {
		o.Stops = slices.Clone(o.Stops)
		saved = append(saved, o)
	}
	return saved
}

// Load takes the valid ones of some orders.
func (os *Orders) Load(saved []Order) {
	os.all = slices.DeleteFunc((&Orders{all: saved}).Save(), Order.invalid)
	slices.SortStableFunc(os.all, byEntity)
}

// Valid reports whether state from a file is safe to use.
func (os *Orders) Valid() bool { return !slices.ContainsFunc(os.all, Order.invalid) }

func (o Order) invalid() bool {
	return o.Next < 0 || o.Next >= len(o.Stops) || o.Round < 0 || o.Round > len(o.Stops)
}
