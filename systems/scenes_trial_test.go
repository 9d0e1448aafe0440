package systems_test

import (
	"cmp"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A trial is a scene being played, with its own record of what the engine has been told.
type trial struct {
	stage
	config   systems.Config
	twin     *stage // restored from the engine, and told the same since
	level    *search.Grid
	classes  map[uint8]systems.Class
	players  []*player
	editedAt int
	explored map[teamCell]bool
	// busyAt is the latest tick on which anything moved, searched or was announced, and busyWith says what.
	busyAt   int
	busyWith string
	refusal  error // of a handed route that was legal
}

// A player is a piece in play. Its goal and its class are the present ones.
type player struct {
	piece
	entity, quarry donburi.Entity
	was, now       Vec // before and after the latest tick
	movedAt        int
	word
	rules *stepRules // nil after an edit
	// cell is the last that it was plainly in, on tick seenAt, and since has the rules in force from then on.
	seenAt  int
	cell    search.Cell
	since   []*stepRules
	covered bool
	// stacked has those that the scene put on its square, until they have stepped apart.
	stacked map[*player]bool
	// crossing is the link that it has set out over, and crossesAt when it may come off.
	crossing  *systems.Crossing
	crossesAt int
}

// A breach is a broken promise.
type breach struct {
	promise string
	tick    int
	cause   error
}

func (b *breach) String() string {
	return fmt.Sprintf("%q fails on tick %d: %v", b.promise, b.tick, b.cause)
}

func newTrial(t testing.TB, level *search.Grid, config systems.Config) *trial {
	config.Map, config.Classes = level, map[uint8]systems.Class{1: sceneClasses[1], 2: sceneClasses[2], 3: sceneClasses[3]}
	config.Capacity = systems.Capacity{Entities: 8, Followers: 8, RouteCells: 64, RingCells: 8, Events: 8} // quick to make
	return &trial{
		stage: newStage(t, config), config: config, level: level.Clone(),
		classes: map[uint8]systems.Class{1: sceneClasses[1], 2: sceneClasses[2], 3: sceneClasses[3]},
	}
}

// play returns the first promise that the scene breaks, or nil.
func (sc scene) play(t testing.TB) (b *breach) {
	level, err := search.ParseGrid(sc.topology, sc.rows...)
	must(t, err)
	tr := newTrial(t, level, systems.Config{Budget: sc.budget, Workers: sc.workers, Rooms: sc.rooms})
	defer func() {
		if cause := recover(); cause != nil {
			b = &breach{"nothing panics", tr.Ticks(), fmt.Errorf("%v\n%s", cause, debug.Stack())}
		}
	}()
	for tick := 0; tick <= sc.ticks && b == nil; tick++ {
		for _, p := range sc.pieces {
			if p.born == tick {
				tr.add(p)
			}
		}
		for _, p := range tr.players { // once all are there, as one may chase another
			if p.born == tick && p.walks() {
				tr.order(p, p.goal)
			}
		}
		for _, e := range sc.events {
			if e.tick == tick {
				tr.apply(e)
			}
		}
		b = tr.tick()
	}
	for _, p := range tr.players {
		if _, patrols := tr.AppendWaypoints(nil, p.entity); patrols {
			tr.order(p, aim{})
			tr.forgetRules()
		}
	}
	for tr.twin = nil; b == nil && tr.unfinished(); {
		b = tr.tick()
	}
	if b == nil {
		b = tr.check(finalPromises)
	}
	return b
}

// tick runs one tick, and checks it.
func (tr *trial) tick() *breach {
	for _, p := range tr.players {
		if p.was = p.now; p.walks() {
			p.since, p.covered = slices.Compact(append(p.since, tr.rulesOf(p))), p.covered || tr.underAnother(p)
		}
	}
	before := tr.Stats()
	tr.each(func(s stage) { s.Tick() })
	for _, p := range tr.players {
		if p.now = *tr.at(p.entity); p.now != p.was {
			p.movedAt = tr.Ticks()
		}
	}
	tr.followSwings()
	tr.listen(before)
	tr.followOrders()
	b := tr.check(tickPromises)
	for _, p := range tr.players {
		if c, plainly := tr.cellOf(p); plainly {
			p.cell, p.seenAt, p.since, p.covered = c, tr.Ticks(), p.since[:0], false
		}
		maps.DeleteFunc(p.stacked, func(other *player, _ bool) bool { return !tr.squaresMeet(p, other) })
	}
	return b
}

func (tr *trial) check(promises []promise) *breach {
	for _, p := range promises {
		if err := p.check(tr); err != nil {
			return &breach{p.name, tr.Ticks(), err}
		}
	}
	return nil
}

// cellOf returns the cell that a player is in. That is not plain for a navigator on a border, as
// at the corner that a diagonal step passes.
func (tr *trial) cellOf(p *player) (c search.Cell, plainly bool) {
	c, _ = tr.level.Wrap(cellUnder(p.now, p.size))
	by := Vec{X: hair, Y: hair}
	onWayOut := p.now == Center(c) && !tr.rulesOf(p).ground.Fits(c) // that leads by the middles of cells, at any size
	return c, p.kind == aFollower || onWayOut || cellUnder(p.now.Sub(by), p.size) == cellUnder(p.now.Add(by), p.size)
}

// underAnother reports whether the square of a solid mover that p heeds overlaps its own.
func (tr *trial) underAnother(p *player) bool {
	return p.ignores&walkers == 0 && slices.ContainsFunc(tr.players, func(other *player) bool {
		return other.solid && tr.squaresMeet(p, other)
	})
}

// squaresMeet reports whether the squares of two players overlap.
func (tr *trial) squaresMeet(p, other *player) bool {
	d := tr.Delta(p.now, other.now)
	return other != p && max(d.X.Abs(), d.Y.Abs()) < Fixed(p.size+other.size)*One/2-hair
}

func (tr *trial) each(do func(stage)) {
	if do(tr.stage); tr.twin != nil {
		do(*tr.twin)
	}
}

func (tr *trial) named(names string) []*player {
	return slices.DeleteFunc(slices.Clone(tr.players), func(p *player) bool { return strings.IndexByte(names, p.name) < 0 })
}

func (tr *trial) forgetRules() {
	tr.editedAt = tr.Ticks()
	for _, p := range tr.players {
		p.rules = nil
	}
}

func (p piece) radius() Fixed { return Fixed(p.size)*One/2 - One/10 }

func (p piece) parts(e *systems.Engine, at Vec) []systems.Part {
	parts := []systems.Part{systems.With(e, Position, at)}
	switch p.kind {
	case aNavigator:
		parts = append(parts, systems.With(e, Navigator, NavigatorData{
			Speed: p.speed, Ignores: p.ignores, Size: p.size, Horizon: p.horizon, Diagonal: p.diagonal, Partial: p.partial,
			AnyAngle: p.anyAngle, Team: p.team, Class: p.class, Hold: p.hold,
		}))
	case aFollower:
		parts = append(parts, systems.With(e, Follower, FollowerData{Speed: p.speed, Ignores: p.ignores, Team: p.team, Class: p.class}))
	case aBuilding:
		parts = append(parts, systems.With(e, Body, BodyData{Shape: Box(2*p.radius(), 2*p.radius()), Layer: rocks}))
	case aTarget:
		parts = append(parts, systems.With(e, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: food}))
	}
	if p.walks() {
		parts = append(parts, systems.With(e, Vision, VisionData{Radius: sightRadius, Team: p.team}))
	}
	if p.solid { // nothing stops it, so no push-out moves it
		parts = append(parts, systems.With(e, Body, BodyData{Shape: Circle(p.radius()), Layer: walkers}))
	} else if p.preyOn != 0 {
		parts = append(parts, systems.With(e, Body, BodyData{Shape: Circle(One / 4), Role: Target, Layer: p.preyOn}))
	}
	return parts
}

// add makes a piece, as yet with no goal.
func (tr *trial) add(pc piece) *player {
	p := &player{piece: pc, stacked: map[*player]bool{}}
	tr.place(p, pc.at)
	tr.each(func(s stage) { p.entity = s.Create(pc.parts(s.Engine, p.now)...) })
	tr.players = append(tr.players, p)
	return p
}

// place notes that a player is put on a cell, or as near as keeps all of it on a bounded map.
func (tr *trial) place(p *player, c search.Cell) {
	if tr.level.Topology() == search.Bounded {
		c.X = min(max(c.X, (p.size-1)/2), tr.level.Width()-1-p.size/2)
		c.Y = min(max(c.Y, (p.size-1)/2), tr.level.Height()-1-p.size/2)
	}
	p.cell, p.now, p.seenAt, p.movedAt = c, tr.Wrap(standOn(c, p.size)), tr.Ticks(), tr.Ticks()
	for _, other := range tr.players {
		if tr.squaresMeet(p, other) {
			p.stacked[other], other.stacked[p] = true, true
		}
	}
	tr.forgetRules()
}

// steer changes the goal or the class of a navigator or a follower.
func (tr *trial) steer(p *player, change func(s stage, goal *Goal, class *uint8)) {
	tr.each(func(s stage) {
		if n := s.orders(p.entity); n != nil {
			change(s, &n.Goal, &n.Class)
		} else if f := systems.Get(s.Engine, Follower, p.entity); f != nil {
			change(s, &f.Goal, &f.Class)
		}
	})
}

func (tr *trial) order(p *player, a aim) {
	p.goal, p.quarry = a, donburi.Null
	tr.steer(p, func(s stage, goal *Goal, _ *uint8) {
		switch *goal = (Goal{}); a.kind {
		case CellGoal:
			*goal = To(a.at)
		case BesideGoal:
			*goal = Beside(a.at)
		case SetGoal:
			*goal = s.GoalSet(a.at, a.or)
		case TargetGoal:
			*goal = ToNearest(food | a.prey)
		case EntityGoal:
			*goal = ToEntity(donburi.Null, a.within)
			for _, quarry := range tr.named(string(a.whom)) {
				goal.Entity, goal.InSight, p.quarry = quarry.entity, a.inSight, quarry.entity
			}
		}
	})
}

func (tr *trial) apply(e event) {
	tr.forgetRules()
	switch e.kind {
	case setWall, setTerrain, setExits, setBorder, setOpacity, setLink, removeLink, setDoor, removeDoor, setZones:
		e.edit(gridEditor{tr.level})
		tr.each(func(s stage) { e.edit(s.editor(e.via)) })
	case setClass:
		tr.classes[e.class] = sceneClasses[e.value]
		tr.each(func(s stage) { must(tr.t, s.SetClass(e.class, sceneClasses[e.value])) })
	case sendGroup:
		tr.sendGroup(e)
	case restore:
		tr.restoreTwin(e.value != 0)
	default:
		for _, p := range tr.named(e.who) {
			tr.applyTo(p, e)
		}
	}
}

func (tr *trial) applyTo(p *player, e event) {
	switch e.kind {
	case joinClass:
		p.class = e.class
		tr.steer(p, func(_ stage, _ *Goal, class *uint8) { *class = e.class })
	case setGoal:
		tr.order(p, e.goal)
	case handRoute, handLine:
		if p.kind == aNavigator && p.horizon == 0 && p.goal.kind == CellGoal {
			tr.hand(p, e)
		}
	case teleport:
		tr.place(p, e.to)
		tr.each(func(s stage) { s.Teleport(p.entity, p.now) })
	case removal:
		tr.each(func(s stage) { s.Remove(p.entity) })
		tr.players = slices.DeleteFunc(tr.players, func(other *player) bool { return other == p })
	}
}

func (tr *trial) sendGroup(e event) {
	members := slices.DeleteFunc(tr.named(e.who), func(p *player) bool { return p.kind != aNavigator })
	var group []donburi.Entity
	for _, p := range members {
		group = append(group, p.entity)
	}
	tr.each(func(s stage) {
		s.SendGroup(group, systems.GroupOrder{To: e.to, March: e.value&1 != 0, Queue: e.value&2 != 0, Patrol: e.value&4 != 0})
	})
	tr.followOrders()
}

// followOrders notes the cells that the engine has sent the members of groups to.
func (tr *trial) followOrders() {
	for _, p := range tr.players {
		if n := tr.orders(p.entity); n != nil && n.Goal.Kind == CellGoal && (p.goal.kind != CellGoal || p.goal.at != n.Goal.Cell) {
			if p.goal.kind != CellGoal {
				p.stalledAgain, p.stalledAt = false, 0 // a goal that it has given up for a waypoint is another matter
			}
			p.goal = aim{kind: CellGoal, at: n.Goal.Cell}
		}
	}
}

func (tr *trial) hand(p *player, e event) {
	from, _ := tr.cellOf(p)
	cells := []search.Cell{from}
	if e.kind == handLine {
		for c, to := from, p.goal.at; c != to; cells = append(cells, c) {
			if c.X != to.X {
				c.X += cmp.Compare(to.X, c.X)
			} else {
				c.Y += cmp.Compare(to.Y, c.Y)
			}
		}
	} else {
		for _, stop := range []search.Cell{e.at, p.goal.at} {
			leg := tr.rulesOf(p).way(cells[len(cells)-1], func(c search.Cell) bool { return c == stop })
			if leg == nil {
				return
			}
			cells = append(cells, leg[1:]...)
		}
	}
	tr.each(func(s stage) {
		// Another mover may be in the way.
		if err := s.SetRoute(p.entity, cells); err != nil && e.kind == handRoute && tr.loner() == p {
			tr.refusal = fmt.Errorf("%v: %w", cells, err)
		}
	})
}

func (tr *trial) restoreTwin(throughFile bool) {
	twin := newStage(tr.t, tr.config)
	if tr.twin != nil {
		twin = *tr.twin // one that has a past of its own to forget
	}
	var err error
	if throughFile {
		err = twin.load(tr.file())
	} else {
		err = twin.Restore(tr.snapshot())
	}
	if err != nil {
		panic(err) // so that the scene is shrunk
	}
	tr.twin = &twin
}

// An editor is the engine, or a grid.
type editor interface {
	SetWall(x, y int, wall bool)
	SetCost(x, y int, cost uint8)
	SetExits(x, y int, exits search.Sides)
	SetBorder(x, y int, sides search.Sides, b search.Border) error
	SetOpacity(x, y int, o search.Opacity) error
	SetLink(link search.Link) error
	RemoveLink(from, to search.Cell) bool
	SetDoor(x, y int, door search.Door) error
	RemoveDoor(x, y int) bool
	SetZones(x, y int, zones search.Zones)
}

type gridEditor struct{ *search.Grid }

func (g gridEditor) SetWall(x, y int, wall bool) { g.SetBlocked(x, y, wall) }

func (s stage) editor(via string) editor {
	switch via {
	case viaMap:
		return gridEditor{s.Map()}
	case viaView:
		view, err := s.Map().View(search.Class{Others: 1})
		must(s.t, err)
		return gridEditor{view}
	}
	return s.Engine
}

func (e event) edit(on editor) {
	switch e.kind {
	case setWall:
		on.SetWall(e.at.X, e.at.Y, e.value != 0)
	case setTerrain:
		on.SetCost(e.at.X, e.at.Y, uint8(e.value))
	case setExits:
		on.SetExits(e.at.X, e.at.Y, search.Sides(e.value))
	case setBorder:
		_ = on.SetBorder(e.at.X, e.at.Y, e.sides, search.Border(e.value)) // every cell of a scene is on its map
	case setOpacity:
		_ = on.SetOpacity(e.at.X, e.at.Y, search.Opacity(e.value))
	case setLink:
		e.link.From, e.link.To = e.at, e.to
		_ = on.SetLink(e.link) // refused by all alike if the ends are one cell
	case removeLink:
		on.RemoveLink(e.at, e.to)
	default:
		e.editAccess(on)
	}
}
