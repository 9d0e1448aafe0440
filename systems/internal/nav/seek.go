package nav

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// The game's own questions: is there a way, and which target is nearest? Both go by what lasts.

const (
	// nearWork caps the flood that looks for a target close by, before all targets are listed.
	nearWork = 4_000
	// listedWork caps the flood toward those that are listed, before the hierarchy is asked.
	listedWork = 16_000
	// listWork is charged for each target that is listed.
	listWork = 2
)

// seeking is the part of Routes that finds targets for the game.
type seeking struct {
	meter    store.Meter
	refilled int  // the tick after the latest on which it was
	begun    bool // the game has sought a target

	stands  []search.Cell `state:"scratch"`
	targets []Target      `state:"scratch"` // that each of those is beside
}

// Target is a body, and a cell of it.
type Target struct {
	Entity donburi.Entity
	Cell   search.Cell
}

// newSeeking gives the game's searches a quarter as much as routes have, and enough to build a hierarchy.
func newSeeking(budget int) seeking {
	return seeking{meter: store.Meter{PerTick: min(budget, 1) * max(budget/4, leastBuilding)}}
}

// CanReach reports whether a navigator with these components could get from one cell to another, past what stays put.
func (rs *Routes) CanReach(data *components.NavigatorData, from, to search.Cell) bool {
	from, inside := rs.occ.Cell(from.X, from.Y)
	if !inside || !rs.occ.Defines(data.Class) {
		return false
	}
	var r rules
	r.read(data, nil)
	model := rs.lastingModel(&r)
	shores, _ := rs.occ.Shores(&rs.workers.Main().Finder, model, from)
	reach := rs.occ.ReachOf(model.Mover)
	return slices.ContainsFunc(shores, func(shore step.Exit) bool { return reach.Connects(shore.Cell, to) })
}

// Seek is a request for the nearest target that a navigator can stand beside.
type Seek struct {
	Seeker  donburi.Entity
	Data    components.NavigatorData
	Body    *components.BodyData
	At      vec
	Targets layers
}

// seeker is a Seek under way.
type seeker struct {
	*Routes
	Seek
	rules
	model step.Model
	work  int
}

// test is the game's say on a target. It is passed along and never stored, so that a closure need not be allocated.
type test func(donburi.Entity) bool

func (t test) passes(entity donburi.Entity) bool { return t == nil || t(entity) }

// Nearest answers a Seek. The status is Partial if the tick's work ran out first.
func (rs *Routes) Nearest(seek Seek, accept test) (Target, search.Status) {
	k := &rs.seeking
	if now := rs.clock.Now(); k.refilled <= now {
		k.meter.Refill()
		k.refilled, k.begun = now+1, true
	}
	s := seeker{Routes: rs, Seek: seek}
	s.rules.read(&seek.Data, seek.Body)
	here, inside := rs.occ.StandingIn(seek.At, s.size)
	switch {
	case !inside:
		return Target{}, search.OutOfBounds
	case !rs.occ.Defines(s.class):
		return Target{}, search.Unreachable
	case !k.meter.Allows():
		return Target{}, search.Partial
	}
	s.model = rs.lastingModel(&s.rules)
	if s.moves != search.Four || rs.occ.Weighted() {
		rs.workers.ReserveWeighted()
	}
	s.work = searchOverhead
	found, status := s.seek(here, accept)
	k.meter.Spend(s.work)
	rs.stats.Work += int64(s.work)
	return found, status
}

// seek tries each shore, as a seeker that is on a bad cell may have a choice of sides to leave by.
func (s *seeker) seek(here search.Cell, accept test) (best Target, status search.Status) {
	if s.holdsGround(here) {
		if found, ok := s.targetBeside(here, accept); ok {
			return found, search.Found
		}
	}
	shores, work := s.occ.Shores(&s.workers.Main().Finder, s.model, here)
	s.work, status = s.work+work, search.Unreachable
	var few [8]step.Exit
	var least search.Cost
	for i, shore := range append(few[:0], shores...) { // a copy, as accept may ask CanReach
		if status == search.Found && i >= shoresOnceFound {
			break
		}
		found, way := s.from(shore.Cell, accept)
		if way.Status == search.Partial {
			return Target{}, search.Partial
		}
		if cost := shore.Cost + way.Cost; way.Status == search.Found && (status != search.Found || cost < least) {
			best, status, least = found, search.Found, cost
		}
	}
	return best, status
}

// holdsGround reports whether the seeker's own body is among what lasts, and so seems to be in its way.
func (s *seeker) holdsGround(here search.Cell) bool {
	b := s.occ.Find(s.Seeker)
	return b != nil && s.occ.View(s.occ.ViewOf(s.viewer().Lasting())).Shows(b) && s.model.Trouble(here) == step.Covered
}

// targetBeside returns a target that will do, and that the seeker would be beside if it stood on a cell.
func (s *seeker) targetBeside(stand search.Cell, accept test) (Target, bool) {
	for c := range s.occ.Cells(geom.Square(stand, s.size).Grown(1)) {
		for b := range s.occ.BodiesIn(c) {
			if b.IsTarget(s.Targets, s.Seeker) && s.occ.IsBeside(s.model.Grid, stand, s.size, c) && accept.passes(b.Entity) {
				return Target{b.Entity, c}, true
			}
		}
	}
	return Target{}, false
}

// from pays for what is near if a target is, and otherwise for how many there are. It searches farther only for one that it can get to.
func (s *seeker) from(start search.Cell, accept test) (Target, search.Result) {
	k, count := &s.seeking, s.occ.CountTargets(s.Targets)
	if count > fewTargets {
		if found, way := s.nearby(start, accept); way.Status != search.Partial {
			return found, way
		}
	}
	s.list(start, accept)
	if s.work += listWork * count; len(k.stands) == 0 {
		return Target{}, search.Result{Status: search.Unreachable}
	}
	way := s.wayToStand(start)
	if way.Status != search.Found {
		return Target{}, way
	}
	return k.targets[slices.Index(k.stands, way.Path[way.Steps()])], way
}

func (s *seeker) charge(r search.Result) search.Result {
	s.work, s.workers.Main().Path = s.work+r.Work, r.Path
	return r
}

func (s *seeker) nearby(start search.Cell, accept test) (found Target, _ search.Result) {
	w, sources := s.workers.Main(), [1]search.Cell{start}
	way := w.Workspace.NearestFunc(w.Path, s.model.Grid, sources[:], func(stand search.Cell) (ok bool) {
		found, ok = s.targetBeside(stand, accept)
		return ok
	}, search.FieldOptions{Moves: s.moves, Size: s.size, MaxWork: nearWork})
	return found, s.charge(way)
}

// list finds every cell that is beside a target that will do, and that there is a way to.
func (s *seeker) list(start search.Cell, accept test) {
	k, reach := &s.seeking, s.occ.ReachOf(s.model.Mover)
	k.stands, k.targets = k.stands[:0], k.targets[:0]
	for entity, c := range s.occ.TargetCells(s.Targets, s.Seeker) {
		first := len(k.stands)
		k.stands = s.occ.AppendBeside(k.stands, s.model.Grid, c, s.size)
		open := slices.DeleteFunc(k.stands[first:], func(stand search.Cell) bool { return !reach.Connects(start, stand) })
		if len(open) > 0 && !accept.passes(entity) {
			open = nil
		}
		k.stands = k.stands[:first+len(open)]
		for range open {
			k.targets = append(k.targets, Target{entity, c})
		}
	}
}

// wayToStand finds a way to the nearest of the listed cells: exactly where that is cheap, and else by the hierarchy.
func (s *seeker) wayToStand(start search.Cell) search.Result {
	k, w := &s.seeking, s.workers.Main()
	opts := search.FieldOptions{Moves: s.moves, Size: s.size}
	if k.meter.Limited() && s.occ.Size() > smallMap {
		opts.MaxWork = listedWork
	}
	if way := s.charge(w.Workspace.Nearest(w.Path, s.model.Grid, start, k.stands, opts)); way.Status != search.Partial {
		return way
	}
	h := s.occ.Hierarchy(s.occ.ViewOf(s.viewer().Lasting()), s.moves, s.size)
	h.Aim(k.stands)
	s.aimed = aim{}
	return s.charge(h.PathFrom(w.Path, start, search.HierarchyOptions{MaxWork: max(k.meter.Credit-s.work, leastBuilding)}))
}
