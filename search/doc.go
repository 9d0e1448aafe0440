// Package search finds paths, distance fields and regions on grids. A reserved
// workspace allocates nothing, stays exact under any edit, and gives the
// same answers on every machine. It needs no other part of the engine.
//
// A [Grid] says what is where, on a bounded map or a torus. A [Workspace] is the
// scratch memory that every search runs on. Results go into storage that the
// caller owns, and last until the caller reuses it.
//
// # What to call
//
// Make a map:
//   - from code or a picture: [NewGrid], [ParseGrid], [Grid.SetBlocked], [Grid.SetCost]
//   - that each kind of unit sees its own way: [Class], [Grid.View]
//   - with thin walls, windows and smoke: [Grid.SetBorder], [Grid.SetOpacity]
//   - with ledges and teleporters: [Grid.SetExits], [Grid.SetLink]
//   - with doors, and zones to keep to: [Grid.SetDoor], [Grid.SetZones]
//   - of hexes: [Grid.SetLayout]; [Layout] and [Tiling] have their geometry
//   - with opposite edges joined: [Torus], [Grid.SetTopology]
//   - at random: [Workspace.Maze], [Workspace.Cave]
//   - that tells you when it changes: [Grid.OnEdit]
//   - from a file: package [github.com/hud-asteroids/engine/search/mapfile]
//
// Get somewhere:
//   - to one cell: [Workspace.Path]; [PathOptions] has diagonals, wide agents, partial paths and a cap on work
//   - far away, over terrain that keeps changing: [Hierarchy], then [Workspace.Refine]
//   - close by, over terrain: [Workspace.LocalPath]
//   - to the nearest of many: [Workspace.Nearest], or [Workspace.NearestFunc] for a test of your own
//   - with a crowd that shares a goal: [Workspace.Field], then [Field.Seek] or [Field.Path]
//   - away from danger: [Workspace.Field], then [Field.Flee]
//   - toward what is wanted most, or away round a corner: [Workspace.FieldFrom]
//   - by rules of your own: [Rule], [Diagonals]
//   - between moving obstacles: [Forecast], [Workspace.TimedPath]
//   - in straight lines: [Grid.Smooth], or [Grid.SmoothFor] for a body
//
// Ask about the map:
//   - how far every cell is: [Workspace.Field], [Field.Distance], [Field.Around]
//   - the same, a part on each frame: [Workspace.BeginField], [Workspace.ExtendField]
//   - how far one may be, with no search: [Grid.Estimate], [Grid.LowerBound]
//   - where a unit can move this turn: [Workspace.Range]
//   - what a blast reaches, and when: [Workspace.Rings]
//   - what is joined to what: [Workspace.Flood], [Workspace.Regions]
//   - the same, while the map is edited: [Reach], [Rooms]
//   - where a wide agent fits: [Grid.Fits], [Workspace.Clearance]
//   - what one move or one line costs: [Mover], [Grid.Line]
//   - what can be seen: [Grid.LineOfSight], [Workspace.FieldOfView], or [Workspace.Look] for a cone
//   - what a team sees and has seen: [Fog]
//   - what a shot can reach: [Grid.LineOfFire]
//
// Run it well:
//   - faster, on a map that seldom changes: [Grid.Prepare], or [Tables] to do that in slices
//   - without allocating: [Workspace.Reserve]
//   - with an algorithm of your choice: [Algorithm]
//   - where you can see it: [Workspace.Watch]
//
// # Reading the source
//
// Every search here is breadth-first search or A* at heart. Most are fast because
// they move many cells with one instruction. This package checks a request and chooses
// a kernel for it: plan.go for a path, and fill.go for a field. The kernels are
// packages under internal, and each of these builds on those before:
//
//   - layout: the ways that cells are packed into words.
//   - grid: the map as one class sees it, and the model of a step.
//   - query: a request for a path, and its answer.
//   - wave: BFS on tiles of 8×8 cells, for rings, floods, regions and paths, and A* on the same tiles.
//   - astar: Dijkstra and A* cell by cell, for any costs, moves and rules and for hexes, with the help of queue and landmark.
//   - jps: jump point search, in eight directions and in four.
//   - field: distances over whole maps.
//   - sight: straight lines.
//   - portal: the hierarchy.
//   - region: connected parts that follow edits.
package search
