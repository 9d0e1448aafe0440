package crowd

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Saved is what a snapshot file holds of the followers for good. The names of the fields, here and below, are its keys.
type Saved struct {
	Flows []SavedFlow
	// Followers is in order of slots, with no entity in a free one.
	Followers []SavedFollower
	Crossings []SavedCrossing
	Solids    []SavedSolid
	Waits     []SavedWait
}

// SavedFlow is a goal that followers share.
type SavedFlow struct {
	Goal    components.Goal
	Ignores layers
	Class   uint8
	// GoalSum is a digest of the goal's cells, as the followers last knew them.
	GoalSum uint32
	Landing SavedLanding
	// ProgressAt is when one of its followers that could be held up last got nearer.
	ProgressAt int
}

// SavedLanding is the area round a goal in which followers stop.
type SavedLanding struct {
	Radius, Room, Extra, Fruitless int
	GoalShifted                    bool
}

// SavedFollower is a follower. It is small, as there may be millions.
type SavedFollower struct {
	Entity donburi.Entity
	// Flow is its place in Flows, unless Mode is 0.
	Flow           int32
	Course, Facing SavedDirection
	RestsAt        uint16
	Mode           mode
	Way            heading
	// Turns is how often the map has lately turned it back.
	Turns uint8
	// Arrived is set once the event has been sent.
	Arrived bool
}

// SavedDirection is a course in 256ths of a follower's speed, or a facing in 64ths.
type SavedDirection struct{ X, Y int16 }

// SavedCrossing is a follower's time on a link.
type SavedCrossing struct {
	Entity   donburi.Entity
	From, To packed
	EndsAt   int
}

// SavedSolid is a solid follower that is going round another body, or making way for one.
type SavedSolid struct {
	Entity          donburi.Entity
	Hand, HandTicks uint8
	// Home is the place to return to, for Patience more ticks, after it has stood in PassingPlace for Waits.
	Home            vec
	PassingPlace    packed
	Waits, Patience uint16
	// Evictions is how often it has had to leave its place, which it forgets after Memory more ticks.
	Evictions uint8
	Memory    uint16
	HeldUp    bool
	// Detour is the cells that are left of a way round, the next last.
	Detour      []packed
	DetourCut   bool
	DetourTicks int32
	// NearSearch and FarSearch are the first ticks for the next of each, which Failures put off.
	NearSearch, FarSearch int
	Failures              uint8
}

// SavedWait is a follower that has got no nearer its goal than Best for some Ticks, or has balked for some.
type SavedWait struct {
	Entity donburi.Entity
	// Cell is the one that it was last seen in, which it may just have left.
	Best, Cell    packed
	Ticks, Balked int32
	// Told is set once the event has been sent.
	Stalled, Told, CutOff bool
	// The rest is how it has fared as the anchor of a ring of chasers.
	Nearest         uint16
	Fruitless       uint8
	Retried, GaveUp bool
}

// Save describes the followers of some flows. It reads only state, so it works on a snapshot's copy.
func (cr *Followers) Save(flows *Flows) (s Saved) {
	for i := range flows.all {
		f := &flows.all[i]
		s.Flows = append(s.Flows, SavedFlow{f.goal, f.ignores, f.class, f.goalSum, SavedLanding{f.radius, f.room, f.extra, f.fruitless, f.goalShifted}, f.progressAt})
	}
	for i, a := range cr.agents.Records()[1:] {
		s.Followers = append(s.Followers, SavedFollower{
			cr.agents.Entity(int32(i + 1)), a.flow, SavedDirection{a.course.x, a.course.y}, SavedDirection{int16(a.facing.x), int16(a.facing.y)},
			a.restsAt, a.mode, a.way, a.turns, a.arrived,
		})
	}
	for slot, c := range cr.crossings.Records() {
		if c.UnderWay() {
			s.Crossings = append(s.Crossings, SavedCrossing{cr.crossings.Entity(int32(slot)), c.From, c.To, c.EndsAt})
		}
	}
	for slot, b := range cr.solids.Records() {
		if b.busy() || b.handTicks > 0 || b.memory > 0 || b.heldUp {
			s.Solids = append(s.Solids, SavedSolid{
				cr.solids.Entity(int32(slot)), uint8(b.hand), b.handTicks, b.home, b.passingPlace, b.waits, b.patience, b.evictions, b.memory, b.heldUp,
				slices.Clone(b.detour.cells[:min(b.detour.left, detourCells)]), b.detour.cut, b.detour.ticks, b.retry.near.next, b.retry.far.next, b.retry.failures,
			})
		}
	}
	for slot, w := range cr.waits.Records() {
		entity := cr.waits.Entity(int32(slot))
		if !w.begun {
			w.best = cr.agents.At(cr.agents.Slot(entity)).cell
			w.cell = w.best
		}
		if w.begun || w.told || w.balked > 0 || w.ring.nearest > 0 {
			s.Waits = append(s.Waits, SavedWait{entity, w.best, w.cell, w.ticks, w.balked, w.stalled, w.told, w.cutOff, w.ring.nearest, w.ring.fruitless, w.ring.retried, w.ring.gaveUp})
		}
	}
	return s
}

// Load adds followers to crowds that have none, once the bodies are on the map. One that makes no sense starts afresh.
func (cr *Followers) Load(s *Saved) {
	loaded := make([]int32, len(s.Flows)) // each one's number from 1, once a follower needs it
	for _, saved := range s.Followers {
		cr.reserve()
		slot := cr.agents.Append(saved.Entity)
		if slot == 0 {
			continue
		}
		a, at := cr.agents.At(slot), ecs.Get(cr.world, components.Position, saved.Entity)
		a.facing = facing{int8(saved.Facing.X), int8(saved.Facing.Y)}
		if at == nil || !cr.occ.Has(at.Cell()) || saved.Mode == idle || saved.Mode > balking || saved.Way > byLink || !store.In(saved.Flow, loaded) {
			continue
		}
		if loaded[saved.Flow] == 0 {
			loaded[saved.Flow] = cr.flows.load(&s.Flows[saved.Flow]) + 1
		}
		a.flow, a.course, a.restsAt = loaded[saved.Flow]-1, force{saved.Course.X, saved.Course.Y}, saved.RestsAt
		a.mode, a.way, a.turns, a.arrived = saved.Mode, saved.Way, saved.Turns, saved.Arrived
		a.cell, a.place = geom.Pack(cr.occ.Wrap(*at).Cell()), placeOf(*at)
		cr.flows.all[a.flow].followers++
		cr.tallies.add(a)
	}
	for _, saved := range s.Crossings {
		if slot := cr.crossings.Append(saved.Entity); slot != 0 {
			*cr.crossings.At(slot) = step.Crossing{From: saved.From, To: saved.To, EndsAt: saved.EndsAt}
		}
	}
	for _, saved := range s.Solids {
		data := ecs.Get(cr.world, components.Follower, saved.Entity)
		if data == nil {
			continue
		}
		if slot := cr.solids.Append(saved.Entity); slot != 0 {
			*cr.solids.At(slot) = saved.solid(cr.occ.ViewOf(keyOf(data).viewer(occupancy.Drifting)))
		}
	}
	for _, saved := range s.Waits {
		if slot := cr.waits.Append(saved.Entity); slot != 0 {
			*cr.waits.At(slot) = wait{
				begun: true, best: saved.Best, cell: saved.Cell,
				ticks: saved.Ticks, balked: saved.Balked, stalled: saved.Stalled, told: saved.Told, cutOff: saved.CutOff,
				ring: ring{nearest: saved.Nearest, fruitless: saved.Fruitless, retried: saved.Retried, gaveUp: saved.GaveUp},
			}
		}
	}
}

func (s *SavedSolid) solid(view occupancy.ViewID) solid {
	way := detour{cut: s.DetourCut, ticks: s.DetourTicks}
	way.left = uint8(copy(way.cells[:], s.Detour))
	return solid{
		hand: heading(s.Hand), handTicks: s.HandTicks, heldUp: s.HeldUp, detour: way,
		retry: retry{near: look{made: s.HeldUp, next: s.NearSearch}, far: look{next: s.FarSearch}, failures: s.Failures},
		yielding: yielding{
			home: s.Home, view: view, passingPlace: s.PassingPlace, waits: s.Waits, patience: s.Patience, upsets: upsets{evictions: s.Evictions, first: s.PassingPlace}, memory: s.Memory,
		},
	}
}

// load computes a flow, gives it back its landing, and returns its number.
func (fs *Flows) load(s *SavedFlow) int32 {
	i, l := fs.acquire(flowKey{s.Goal, s.Ignores, s.Class}, true), &s.Landing
	f := &fs.all[i]
	f.extra, f.fruitless, f.progressAt = l.Extra, l.Fruitless, s.ProgressAt
	if f.goalShifted = f.goalSum != s.GoalSum && f.chasers == 0; !f.goalShifted {
		f.radius, f.room, f.goalShifted = l.Radius, l.Room, l.GoalShifted
	}
	return i
}
