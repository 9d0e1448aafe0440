package nav

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Saved is what a snapshot file holds of the navigators for good. The names of the fields, here and below, are its keys.
type Saved struct {
	// Navigators is in order of slots, with no entity in a free one.
	Navigators []SavedNavigator
	// Facings is of those whose goals have been taken away.
	Facings []SavedFacing
}

// SavedFacing is the mean of a navigator's last headings.
type SavedFacing struct {
	Entity donburi.Entity
	Facing vec
}

// SavedNavigator is a navigator as pathing last read it, from which its components may since have changed.
type SavedNavigator struct {
	Entity     donburi.Entity
	At, Facing vec
	Cell       search.Cell
	// Goal is the place to return to, if it is Idle.
	Goal  components.Goal
	Rules SavedRules
	State State
	// Announced and Stalled say which events have been sent, and Short that the end announced was not the goal.
	Idle, Announced, Short, Stalled bool

	Route      SavedRoute
	Review     SavedReview
	Step       SavedStep
	Line       SavedLine
	Crossing   SavedCrossing
	Chase      SavedChase
	Timing     SavedTiming
	Commitment SavedCommitment
}

// SavedRules is how a navigator may move.
type SavedRules struct {
	Ignores                  layers
	Moves                    search.Moves
	Partial, AnyAngle        bool
	Class, Team              uint8
	Size, Horizon, StepTicks int
	// Unit is set if its body is an obstacle.
	Unit bool
}

// SavedRoute is a route, and the progress along it.
type SavedRoute struct {
	Cells               []packed
	At, Next, FirstFree int32
	Status              search.Status
	Reason              Reason
	PlannedAt           int
	End, Wanted, Toward search.Cell
	Remaining           search.Cost
	// Rough is how many of its last steps have yet to be refined.
	Rough int32
	// Via is the steps from the end to a cell that it keeps to, or 0.
	Via int32
}

// SavedReview is what may call for a search.
type SavedReview struct {
	Due                                      Reason
	Improvable, Reopened, Sealed, Obstructed bool
	// KnownEdits is how many of the saved edits came before the game handed it the route.
	KnownEdits int
	// Work is that of its last search. The more, the longer until it is tried again.
	Work int32
}

// SavedStep is a solid navigator's part in the traffic.
type SavedStep struct {
	To search.Cell
	// Outdated is set if a new route has come since the step began.
	UnderWay, Along, Outdated, HoldsEnd bool
	PlainSteps                          int32
}

// SavedLine is a straight stretch. It has no Pieces unless one is being walked.
type SavedLine struct {
	From, To           search.Cell
	Pieces, Done, Last int32
}

// SavedCrossing is a time on a link. EndsAt is 0 unless one is being crossed.
type SavedCrossing struct {
	From, To search.Cell
	EndsAt   int
}

// SavedChase is where the entity of a goal is, and where it was when the route was planned.
type SavedChase struct {
	Quarry, PlannedFor SavedQuarry
	// Target is the body that a seeker of the nearest has its route to.
	Target   donburi.Entity
	Pursuing bool
	// The rest is how it has fared in a circle of chasers.
	LeastGap         search.Cost
	Fruitless, Waits int32
	WaitedAt         int
}

// SavedQuarry is where the entity of a goal is.
type SavedQuarry struct {
	Place  geom.Area
	Exists bool
}

// SavedTiming is what only a navigator with a horizon has.
type SavedTiming struct {
	Hindered, HeldUp, Expires, Worsened, Wary, Stirred bool
	StepTick, NearestAt, RefusedAt                     int
	Nearest                                            search.Cost
}

// SavedCommitment is how a navigator has been turned back.
type SavedCommitment struct {
	TurnedBack, Since, TurnedAt, Period, HaltedFor int
	Closest                                        search.Cost
}

// Bookmark returns how far the routes have read the log of changes.
func (rs *Routes) Bookmark() occupancy.Bookmark { return rs.bookmark }

// Save describes the navigators on a map. It reads only state, so it works on a snapshot's copy.
func (rs *Routes) Save(occ *occupancy.Map) (s Saved) {
	for slot := int32(1); int(slot) < len(rs.table.Records()); slot++ {
		s.Navigators = append(s.Navigators, SavedNavigator{})
		if n := rs.At(slot); n.entity != donburi.Null {
			s.Navigators[slot-1] = rs.saveNavigator(n, occ)
		}
	}
	for slot, facing := range rs.facings.Records() {
		if entity := rs.facings.Entity(int32(slot)); entity != donburi.Null {
			s.Facings = append(s.Facings, SavedFacing{entity, facing})
		}
	}
	return s
}

func (rs *Routes) saveNavigator(n *Navigator, occ *occupancy.Map) SavedNavigator {
	s := SavedNavigator{
		Entity: n.entity, At: n.position, Facing: n.facing, Cell: n.here, Goal: n.goal,
		State: n.state, Idle: n.idle, Announced: n.announced, Short: n.short, Stalled: n.stalled,
		Rules: SavedRules{n.ignores, n.moves, n.partial, n.anyAngle, n.class, uint8(max(n.team, 1) - 1), n.size, n.horizon, n.stepTicks, n.team != 0},
		Route: SavedRoute{
			append([]packed(nil), rs.cells.Of(n.Block)[n.Start:]...), n.At - n.Start, n.Next - n.Start, max(n.FirstFree-n.Start, 0),
			n.status, n.reason, n.plannedAt, n.end, n.wanted, n.toward, n.Remaining, n.rough, n.Via,
		},
		Review:     rs.saveReview(n, occ),
		Step:       SavedStep{n.steppingTo, n.stepping, n.stepsAlong, n.steppedOn != n.edition, n.holdsEnd, n.plainSteps},
		Chase:      SavedChase{SavedQuarry{n.quarry.place, n.quarry.exists}, SavedQuarry{n.plannedFor.place, n.plannedFor.exists}, n.target, n.pursuing, n.leastGap, n.fruitless, n.waits, n.waitedAt},
		Commitment: SavedCommitment{n.turnedBack, n.since, n.turnedAt, n.period, n.haltedFor, n.closest},
	}
	if n.Timed() {
		t := rs.Timed(n)
		s.Timing = SavedTiming{t.hindrance == hindered, t.hindrance == heldUp, t.expires, t.worsened, t.wary, t.stirred, t.stepTick, t.nearestAt, t.refusedAt, t.nearest}
	}
	if l := &n.line; n.onLine {
		s.Line = SavedLine{l.from, l.to, l.pieces, l.done, l.last - n.Start}
	}
	if n.Crossing() {
		s.Crossing = SavedCrossing{n.crossing.From.Cell(), n.crossing.To.Cell(), n.crossing.EndsAt}
	}
	return s
}

func (rs *Routes) saveReview(n *Navigator, occ *occupancy.Map) SavedReview {
	unread, pending := occ.Unread(rs.bookmark), n.ticket
	if unread != rs.bookmark {
		pending.invalidate(LeftRoute)
	}
	if n.Timed() && slices.ContainsFunc(occ.ForecastChanges(), func(c occupancy.ForecastChange) bool { return rs.Timed(n).surprisedBy(c, occ.Space) }) {
		pending.invalidate(ForecastChanged)
	}
	return SavedReview{pending.due, n.improvable, n.reopened, n.sealed, n.obstructed, max(int(n.handedAt-unread), 0), n.work}
}

// Valid reports whether all of it can be loaded on a map.
func (s *Saved) Valid(space geom.Space) bool {
	return !slices.ContainsFunc(s.Navigators, func(n SavedNavigator) bool { return n.Entity != donburi.Null && !n.valid(space) })
}

func (s *SavedNavigator) valid(space geom.Space) bool {
	r, rules, line := &s.Route, &s.Rules, &s.Line
	timed, last := rules.Horizon > 0, max(int32(len(r.Cells))-1, 0)
	within := func(i, most int32) bool { return 0 <= i && i <= most }
	return s.validEnds(space) && s.validStep() && s.State <= stopped && r.Reason < reasons && s.Review.Due < reasons &&
		rules.Moves <= search.Eight && rules.Size >= 1 && rules.Horizon <= search.MaxHorizon && (!timed || rules.StepTicks >= 1 && rules.StepTicks <= int(one)) &&
		!slices.ContainsFunc(r.Cells, func(c packed) bool { return !space.Holds(c) }) &&
		within(r.At, last) && within(r.Rough, last) && r.Via >= 0 && within(r.FirstFree, last) && within(r.Next, last+1) && (len(r.Cells) > 0 || s.Review.Due != noReason) &&
		space.Plausible(s.Cell, r.End, r.Wanted, s.Step.To, line.From, line.To, s.Crossing.From, s.Crossing.To) &&
		s.Chase.Quarry.Place.Plausible() && s.Chase.PlannedFor.Place.Plausible() &&
		(line.Pieces == 0 || len(r.Cells) > 0 && line.Pieces > 0 && within(line.Done, line.Pieces-1) && within(line.Last, last)) &&
		(s.Timing.StepTick == 0 || timed && s.Timing.StepTick > 0 && s.Timing.StepTick < rules.StepTicks && r.At < last)
}

// validEnds reports whether the cells in which a route looks for its target are on the map.
func (s *SavedNavigator) validEnds(space geom.Space) bool {
	r := &s.Route
	return s.Goal.Kind != components.TargetGoal || len(r.Cells) == 0 || r.Status == search.OutOfBounds ||
		space.Has(r.End) && space.Has(r.Wanted) && (r.Status != search.Partial || space.Has(r.Toward) && space.Plausible(r.Toward))
}

// validStep reports whether a step along the route has a waypoint to end on.
func (s *SavedNavigator) validStep() bool {
	along := s.Step.UnderWay && s.Step.Along && !s.Step.Outdated && s.Line.Pieces == 0
	return !along || len(s.Route.Cells) == 0 || int(s.Route.Next) < len(s.Route.Cells)
}

// Load adds the valid navigators to routes that have none, once their bodies are on the map.
func (rs *Routes) Load(s *Saved) {
	for i := range s.Navigators {
		saved, entity := &s.Navigators[i], donburi.Null
		if saved.valid(rs.occ.Space) {
			entity = saved.Entity
		}
		if slot := rs.table.Append(entity); slot != 0 {
			rs.loadNavigator(slot, saved)
		}
	}
	for _, saved := range s.Facings {
		if slot := rs.facings.Append(saved.Entity); slot != 0 {
			*rs.facings.At(slot) = saved.Facing
		}
	}
}

func (rs *Routes) loadNavigator(slot int32, s *SavedNavigator) {
	n, r, way := rs.At(slot), &s.Rules, &s.Route
	*n = Navigator{entity: s.Entity, slot: slot, body: rs.occ.Slot(s.Entity), position: s.At, here: s.Cell, facing: s.Facing, idle: s.Idle}
	var team occupancy.Team
	if r.Unit {
		team = occupancy.TeamOf(r.Team)
	}
	rs.retarget(n, s.Goal, rules{r.Ignores, r.Moves, r.Partial, r.AnyAngle, r.Class, team, r.Size, r.Horizon, r.StepTicks})
	n.state, n.announced, n.short, n.stalled = s.State, s.Announced, s.Short, s.Stalled
	n.ticket = ticket{due: s.Review.Due, improvable: s.Review.Improvable, reopened: s.Review.Reopened, sealed: s.Review.Sealed, obstructed: s.Review.Obstructed, work: max(s.Review.Work, 0)}
	n.path = path{
		status: way.Status, reason: way.Reason, plannedAt: way.PlannedAt, end: way.End, wanted: way.Wanted, toward: way.Toward,
		onLine: s.Line.Pieces > 0, handedAt: occupancy.Bookmark(s.Review.KnownEdits),
	}
	n.Set(&rs.cells, way.Cells, way.FirstFree)
	n.At, n.Next, n.Remaining, n.Via = n.Start+way.At, n.Start+way.Next, way.Remaining, way.Via
	if n.rough = way.Rough; n.rough > 0 {
		n.lasting = rs.occ.ViewOf(n.viewer().Lasting())
	}

	n.stepping, n.steppingTo, n.stepsAlong, n.holdsEnd, n.plainSteps = s.Step.UnderWay, s.Step.To, s.Step.Along, s.Step.HoldsEnd, s.Step.PlainSteps
	n.steppedOn = n.edition - uint32(store.Bit(s.Step.Outdated))
	n.line = line{s.Line.From, s.Line.To, s.Line.Pieces, s.Line.Done, n.Start + s.Line.Last}
	n.crossing = step.Crossing{From: geom.Pack(s.Crossing.From), To: geom.Pack(s.Crossing.To), EndsAt: s.Crossing.EndsAt}
	n.chase = chase{quarry{s.Chase.Quarry.Place, s.Chase.Quarry.Exists}, quarry{s.Chase.PlannedFor.Place, s.Chase.PlannedFor.Exists}, vec{}, s.Chase.Target, s.Chase.Pursuing,
		circling{s.Chase.LeastGap, s.Chase.Fruitless, s.Chase.Waits, s.Chase.WaitedAt}}
	if t := &s.Timing; n.Timed() {
		how := max(hindered*hindrance(store.Bit(t.Hindered)), heldUp*hindrance(store.Bit(t.HeldUp)))
		rs.timings[slot] = timing{t.StepTick, t.Expires, t.Worsened, caution{t.Nearest, t.NearestAt, t.Wary, how, t.RefusedAt, t.Stirred}}
	}
	c := &s.Commitment
	n.commitment = commitment{turnedBack: c.TurnedBack, since: c.Since, turnedAt: c.TurnedAt, period: c.Period, haltedFor: c.HaltedFor, closest: c.Closest}

	if n.Planned() {
		rs.watchCells(n, n.Last())
		rs.watchEllipse(n)
	}
}
