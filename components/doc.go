// Package components is the plain data that the engine's systems read and write,
// with a donburi component type for each piece.
//
//	to make an entity…            give it
//	exist somewhere               [Position]
//	drift                         [Velocity]
//	fill cells, collide, be hit   [Body]
//	find its own way to a goal    [Navigator]
//	move with a crowd             [Follower]
//	take damage from blasts       [Health]
//	blow up                       [Explosive]
//	lift the fog of war           [Vision]
//
// What the systems report is here too, such as [Collision], [BlastHit] and [Hit]. Package systems
// has an alias for each.
//
// Lengths are in cells and speeds in cells per tick, as [Fixed] numbers. There are
// no floats here, because their last bits differ between processors.
package components
