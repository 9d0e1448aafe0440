package systems

import (
	"context"
	"fmt"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// Tick runs every system once. A panic in one is passed on as an error value that
// names the system and the tick. Tick leaves the goroutine with no pprof labels: to keep
// yours, use [Engine.TickContext].
//
// A tick allocates for each spawn, which costs donburi 3 allocations and 1 for each component. Otherwise it allocates only for
// what is new: a pool that outgrows its [Capacity], the first use of a feature, of an event type or of a kind of agent, a
// part of the map that no long route has come to, and more flow fields than ever before.
func (e *Engine) Tick() { e.TickContext(context.Background()) }

// TickContext is Tick under the pprof labels and the trace task of ctx. Each system's
// label is added to those, and the goroutine is left with the labels of ctx. It allocates
// only when they differ from the last tick's, and is not cut short if ctx is cancelled.
func (e *Engine) TickContext(ctx context.Context) {
	e.mustBeBetweenTicks("Tick", "a system cannot tick its own engine")
	s := &e.schedule
	s.adopt(ctx)
	defer e.endTick()

	e.events.dropBefore(s.firstTurnOfTick)
	s.firstTurnOfTick = s.turn + 1
	for _, system := range s.systems {
		system.timing.Last = 0
	}
	s.spawning.timing.Last = 0
	e.occupancy.BeginTick()

	next := 0
	for s.phase = Input; s.phase <= Resolve; s.phase++ {
		e.occupancy.SetMoving(s.phase == Move)
		for ; next < len(s.systems) && s.systems[next].Phase == s.phase; next++ {
			e.runSystem(s.systems[next])
		}
		e.endPhase()
	}
	e.clock.Advance()
}

func (e *Engine) endPhase() {
	switch s := &e.schedule; s.phase {
	case Input:
	case Occupancy:
		e.followWorld()
		e.measure(s.occupancy, func(e *Engine) { e.occupancy.HandOver() })
	case Decide:
		e.followWorld()
	case Move:
		e.followWorld()
		e.swingDoors()
	case Resolve:
		e.pending.spawnedBody = false
		e.measure(s.spawning, s.spawning.Run)
		e.followWorld()
		if e.pending.spawnedBody && s.collision.runsStock() {
			// So that nothing ends even its first tick in a wall.
			e.measure(s.collision, func(e *Engine) { e.contacts.PushOut() })
		}
	}
}

func (e *Engine) runSystem(system *scheduled) {
	s := &e.schedule
	if system.off {
		return
	}
	if system.stock != nil && system != s.occupancy || system == s.pathing {
		e.followWorld()
	}
	if system.stock == nil && system == s.pathing {
		s.turn++ // a turn of its own, so that the replacement reads these arrivals at once
		e.measure(system, (*Engine).tendRoutes)
	}
	s.turn++
	e.measure(system, system.Run)
	system.lastTurn = s.turn
	if system.stock == nil {
		e.afterUsersCode()
	}
}

// afterUsersCode allows for whatever that may have done to the world.
func (e *Engine) afterUsersCode() {
	e.occupancy.MarkStale()
	e.world.Repair()
}

// followWorld syncs the grid if anything may have written to a body since the last sync.
func (e *Engine) followWorld() {
	if system := e.schedule.occupancy; e.occupancy.Stale() && system.runsStock() {
		e.measure(system, system.stock)
	}
}

// measure charges work to a system in timings, CPU profiles and traces.
func (e *Engine) measure(system *scheduled, work func(*Engine)) {
	e.schedule.running = system
	pprof.SetGoroutineLabels(system.labels)
	region := trace.StartRegion(e.schedule.caller.ctx, system.Name)
	start := time.Now()
	work(e)
	took := time.Since(start)
	region.End()
	system.timing.Last += took
	system.timing.Total += took
}

func (e *Engine) endTick() {
	system := e.schedule.running
	e.schedule.running = nil
	e.schedule.turn++
	e.occupancy.SetMoving(false)
	pprof.SetGoroutineLabels(e.schedule.caller.ctx)
	e.schedule.caller.ctx = nil

	if cause := recover(); cause != nil {
		err, ok := cause.(error)
		if !ok {
			err = fmt.Errorf("%v", cause)
		}
		panic(fmt.Errorf("system %q panicked on tick %d: %w", system.Name, e.Ticks(), err))
	}
}

func (e *Engine) inTick() bool { return e.schedule.running != nil }

func (e *Engine) mustBeBetweenTicks(call, remedy string) {
	if e.inTick() {
		panic("systems: " + call + " during a tick: " + remedy)
	}
}
