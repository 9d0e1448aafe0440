package systems

// The names of the stock systems, in order.
const (
	OccupancySystem  = "occupancy"
	DangerSystem     = "danger"
	PathingSystem    = "pathing"
	FlowsSystem      = "flows"
	MovementSystem   = "movement"
	CrowdsSystem     = "crowds"
	CollisionSystem  = "collision"
	ExplosionsSystem = "explosions"
	ViewersSystem    = "viewers"
)

// stockSystem is a system of the engine's own, and the one that it cannot work without.
type stockSystem struct {
	name  string
	phase Phase
	needs string
	run   func(*Engine)
}

func stockSystems() []stockSystem {
	return []stockSystem{
		{OccupancySystem, Occupancy, "", func(e *Engine) { e.occupancy.Sync() }},
		{DangerSystem, Decide, OccupancySystem, func(e *Engine) { e.danger.Refresh() }},
		{PathingSystem, Decide, OccupancySystem, (*Engine).runPathing},
		{FlowsSystem, Decide, OccupancySystem, func(e *Engine) { e.flows.Run() }},
		{MovementSystem, Move, OccupancySystem, (*Engine).runMovement},
		{CrowdsSystem, Move, FlowsSystem, (*Engine).runCrowds},
		{CollisionSystem, Resolve, OccupancySystem, (*Engine).runCollision},
		{ExplosionsSystem, Resolve, OccupancySystem, (*Engine).runExplosions},
		{ViewersSystem, Resolve, "", func(e *Engine) { e.vision.Run() }},
	}
}
