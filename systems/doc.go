// Package systems is the engine: a schedule of named systems over a donburi world,
// and the stock systems that keep a grid, find routes, move crowds, collide and
// explode, all on one search workspace.
//
//	to…                              use
//	start, step, restart             [New], [Engine.Tick], [Engine.Reset]
//	add, replace, switch a system    [Engine.Add], [Engine.Replace], [Engine.Around], [Engine.Enable]
//	make and remove entities         [Engine.Spawn], [Engine.Create], [With], [Engine.Remove]
//	read and write components        [All], [First], [Get]
//	tell other systems something     [Emit], [Events]
//	ask what is in a cell            [Engine.At], [Engine.Occupants], [Engine.Changed]
//	cast a ray or a shape            [Engine.Cast]
//	ask who is near                  [Engine.Overlapping], [Engine.Nearest]
//	search on an entity's behalf     [Engine.Standing], [Engine.GridWithout]
//	jump, or draw between ticks      [Engine.Teleport], [Engine.MotionAfter], [Engine.Facing]
//	edit the map                     [Engine.SetWall], [Engine.SetCost], [Engine.SetExits], [Engine.SetLink]
//	thin walls, smoke, fog of war    [Engine.SetBorder], [Engine.SetOpacity], [Engine.Visibility]
//	doors, zones and rooms           [Engine.SetDoor], [DoorSwing], [Engine.SetZones], [Engine.Rooms], [RoomChange]
//	find a way, or the nearest job   [Engine.CanReach], [Engine.NearestTarget]
//	give units terrain of their own  [Class], [Engine.SetClass], [Engine.ClassGrid]
//	run a search of your own         [Engine.Workspace], [Engine.Grid]
//	follow a navigator               [Engine.Route], [Engine.AppendRoute], [Arrival], [PartialArrival], [Stall], [Crossing]
//	order a group about              [Engine.SendGroup], [Engine.Claims]
//	plan its route yourself          [Engine.SetRoute]
//	share a goal among a crowd       [Engine.GoalSet], [Engine.Flow], [Engine.ClassFlow]
//	keep out of harm's way           [Engine.Danger], [Engine.FreeSpot]
//	react to a touch                 [Collision], [Separation]
//	blow something up                [Engine.Detonate], [Engine.Explode], [BlastHit], [Debris]
//	save, load and roll back         [Engine.Register], [Engine.Snapshot], [Engine.Restore], [ReadSnapshot]
//	check determinism and speed      [Engine.Hash], [Engine.Diff], [Engine.Stats], [Engine.Timings], [Engine.TickContext]
//
// A tick runs the five phases in the order of [Phase], then the queued spawns and
// removals. Given a seed and the same inputs it gives the same state on every
// platform, and reuses its memory: [Engine.Tick] says when it allocates. An Engine belongs to one
// goroutine at a time; separate engines share nothing.
package systems
