package systems

import (
	"context"
	"fmt"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// Tick runs every system once. A panic in one is passed on as an error value that
// names the system and the tick. Tick leaves the goroutine with no pprof labels.
func (e *Engine) Tick() {
	e.mustBeBetweenTicks("Tick", "a system cannot tick its own engine")
	s := &e.schedule
	defer e.endTick()

	e.events.dropBefore(s.firstTurnOfTick)
	s.firstTurnOfTick = s.turn + 1
	for _, system := range s.systems {
		system.timing.Last = 0
	}
	s.spawning.timing.Last = 0
	e.occupancy.beginTick()

	next := 0
	for s.phase = Input; s.phase <= Resolve; s.phase++ {
		for ; next < len(s.systems) && s.systems[next].Phase == s.phase; next++ {
			e.runSystem(s.systems[next])
		}
		e.endPhase()
	}
	e.tick++
}

func (e *Engine) endPhase() {
	switch s := &e.schedule; s.phase {
	case Input:
	case Occupancy:
		e.followWorld()
		e.measure(s.occupancy, func(e *Engine) { e.occupancy.handOver() })
	case Decide, Move:
		e.followWorld()
	case Resolve:
		spawns := e.stats.Spawns
		e.measure(s.spawning, s.spawning.Run)
		e.followWorld()
		if e.stats.Spawns > spawns && s.collision.runsStock() {
			// So that nothing ends even its first tick in a wall.
			e.measure(s.collision, func(e *Engine) { e.collision.pushOutAll() })
		}
	}
}

func (e *Engine) runSystem(system *scheduled) {
	if system.off {
		return
	}
	if system.stock && system != e.schedule.occupancy {
		e.followWorld()
	}
	e.schedule.turn++
	e.measure(system, system.Run)
	system.lastTurn = e.schedule.turn
	if !system.stock {
		e.occupancy.behind = true
		e.world.Repair()
	}
}

// followWorld syncs the grid if anything may have written to a body since the last sync.
func (e *Engine) followWorld() {
	if system := e.schedule.occupancy; e.occupancy.behind && system.runsStock() {
		e.measure(system, system.Run)
	}
}

// measure charges work to a system in timings, CPU profiles and traces.
func (e *Engine) measure(system *scheduled, work func(*Engine)) {
	e.schedule.running = system
	pprof.SetGoroutineLabels(system.labels)
	region := trace.StartRegion(system.labels, system.Name)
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
	pprof.SetGoroutineLabels(context.Background())

	if cause := recover(); cause != nil {
		err, ok := cause.(error)
		if !ok {
			err = fmt.Errorf("%v", cause)
		}
		panic(fmt.Errorf("system %q panicked on tick %d: %w", system.Name, e.tick, err))
	}
}

func (e *Engine) inTick() bool { return e.schedule.running != nil }

func (e *Engine) mustBeBetweenTicks(call, remedy string) {
	if e.inTick() {
		panic("systems: " + call + " during a tick: " + remedy)
	}
}
