package rules

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// Task is a kind of job.
type Task uint8

// The tasks. Digging leaves a stone to haul, and each of those from Wall on uses one up.
const (
	Haul Task = iota
	Dig
	Wall
	Door
	Floor
)

// DoorTicks is how long a door takes to open.
const DoorTicks = 20

var workTicks = [...]int{Haul: 5, Dig: 45, Wall: 30, Door: 30, Floor: 15}

// JobData is work that waits in a cell, and who has taken it.
type JobData struct {
	Task   Task
	Worker donburi.Entity
}

// PawnData is a colonist. Worked is its ticks on its Job so far, and it looks for no other before RestsUntil.
type PawnData struct {
	Job                donburi.Entity
	Worked, RestsUntil int
	Carries            bool
}

// The components of jobs and of colonists.
var (
	Job  = donburi.NewComponentType[JobData]()
	Pawn = donburi.NewComponentType[PawnData]()
)

// Mark orders a task in a cell. It reports false if the task makes no sense there, or the cell has an order already.
func (c *Colony) Mark(task Task, at search.Cell) bool {
	_, isDoor := c.Map().Door(at.X, at.Y)
	_, inside := c.Map().Wrap(at)
	suits := c.Map().Blocked(at.X, at.Y) || isDoor
	if task != Dig {
		suits = !suits && !slices.Contains(c.Stores, at) && !c.isStairs(at) && (task != Floor || c.Map().Terrain(at.X, at.Y) != Paving)
	}
	if !suits || !inside || at.X == c.Map().Height() || c.orderAt(at) != donburi.Null { // the rock between the floors stays
		return false
	}
	c.addJob(task, at)
	return true
}

func (c *Colony) isStairs(at search.Cell) bool {
	for link := range c.Map().Links() {
		if link.From == at {
			return true
		}
	}
	return false
}

// Cancel takes back the order in a cell.
func (c *Colony) Cancel(at search.Cell) { c.Remove(c.orderAt(at)) }

func (c *Colony) orderAt(at search.Cell) donburi.Entity {
	for _, entity := range c.Occupants(nil, at.X, at.Y) {
		if job := systems.Get(c.Engine, Job, entity); job != nil && job.Task != Haul {
			return entity
		}
	}
	return donburi.Null
}

// A job is a target, which may lie inside rock.
func (c *Colony) addJob(task Task, at search.Cell) {
	c.Spawn(
		systems.With(c.Engine, Job, JobData{Task: task}),
		systems.With(c.Engine, components.Position, components.Center(at)),
		systems.With(c.Engine, components.Body, components.BodyData{Role: components.Target, Layer: jobs}))
}

func (c *Colony) work(e *systems.Engine) {
	for entity, pawn := range systems.All(e, Pawn) {
		nav, job := systems.Get(e, components.Navigator, entity), systems.Get(e, Job, pawn.Job)
		route, planned := e.Route(entity)
		cutOff := planned && route.Status != search.Found
		switch {
		case pawn.Carries && route.Arrived:
			c.Stone, pawn.Carries = c.Stone+1, false
		case pawn.Carries && cutOff:
			c.addJob(Haul, CellOf(e, entity))
			pawn.Carries, pawn.RestsUntil = false, e.Ticks()+systems.TicksPerSecond
		case pawn.Carries:
		case job == nil:
			c.findJob(entity, pawn, nav)
		case cutOff || job.Task >= Wall && c.Stone == 0:
			job.Worker, *pawn = donburi.Null, PawnData{RestsUntil: e.Ticks() + systems.TicksPerSecond}
		case route.Arrived:
			if pawn.Worked++; pawn.Worked >= workTicks[job.Task] {
				c.finish(pawn, nav, job.Task)
			}
		}
	}
}

func (c *Colony) findJob(entity donburi.Entity, pawn *PawnData, nav *components.NavigatorData) {
	e := c.Engine
	if e.Ticks() < pawn.RestsUntil {
		return
	}
	canStore := slices.ContainsFunc(c.Stores, func(store search.Cell) bool { return e.CanReach(*nav, CellOf(e, entity), store) })
	found, goal, status := e.NearestTarget(entity, jobs, func(target donburi.Entity) bool {
		job := systems.Get(e, Job, target)
		return job.Worker == donburi.Null && (job.Task != Haul || canStore) && (job.Task < Wall || c.Stone > 0)
	})
	switch status {
	case search.Found:
		systems.Get(e, Job, found).Worker, *pawn, nav.Goal = entity, PawnData{Job: found}, goal
	case search.Partial: // the tick's budget is spent, so it asks again on the next
	default:
		pawn.RestsUntil, nav.Goal = e.Ticks()+systems.TicksPerSecond, components.ToNearest(stores)
	}
}

func (c *Colony) finish(pawn *PawnData, nav *components.NavigatorData, task Task) {
	at := CellOf(c.Engine, pawn.Job)
	c.Remove(pawn.Job)
	if *pawn = (PawnData{}); task >= Wall {
		c.Stone--
	}
	switch task {
	case Haul:
		pawn.Carries, nav.Goal = true, components.ToNearest(stores)
	case Dig:
		c.SetWall(at.X, at.Y, false)
		c.RemoveDoor(at.X, at.Y)
		delete(c.Opening, at)
		c.addJob(Haul, at)
	case Wall:
		c.SetWall(at.X, at.Y, true)
	case Door:
		_ = c.SetDoor(at.X, at.Y, search.Door{Bars: animal, Ticks: DoorTicks}) // the cell is on the map
	case Floor:
		c.SetCost(at.X, at.Y, Paving)
	}
}
