package systems

// Stats counts what an engine has done since it was made or reset.
type Stats struct {
	// Searches is the route searches run for navigators, and ByReason splits them: index it by a [Reason].
	Searches int
	ByReason [16]int
	// CacheHits is the ticks, summed over navigators with a goal, in which one kept
	// its route with no search.
	CacheHits int
	// Work is all the search work done for navigators, that of the hierarchy and of traffic included, in the units of [Config.Budget].
	Work int64
	// LongestWait is the most ticks that a navigator has stood waiting for a search.
	LongestWait int
	// Pushes is the steps that solid navigators have taken off their way, to make way for others.
	Pushes int
	// FlowRefreshes is the flow fields computed.
	FlowRefreshes int
	// CrowdWork is the search work done for flow fields and followers, in the units of Work.
	CrowdWork int64
	// Explosions is the blasts begun.
	Explosions int
	// Spawns is the entities made by Spawn and Create.
	Spawns int
	// CacheDropped is set if the game came from a file whose cache could not be used, as when it is
	// from another release. The game goes on as it was, but the counters began again and the hash differs.
	CacheDropped bool
}

// Stats returns the counters.
func (e *Engine) Stats() Stats {
	routes := e.routes.Stats()
	return Stats{
		Searches: routes.Searches, ByReason: routes.ByReason, CacheHits: routes.CacheHits, Work: routes.Work, LongestWait: routes.LongestWait,
		Pushes: e.traffic.Pushes(), FlowRefreshes: e.flows.Refreshes(), Explosions: e.blasts.Begun(), Spawns: e.spawns,
		CrowdWork: e.flows.Work(), CacheDropped: e.cacheDropped,
	}
}
