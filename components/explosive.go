package components

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

var (
	// Health is the points that blasts take away. At zero or below, an Explosive
	// entity blows up; what becomes of any other is for the game to say.
	Health = donburi.NewComponentType[int]().SetName("Health")
	// Explosive describes the blast that an entity with a Position ends in. Its rings are fixed as it begins, from the
	// part of the footprint that no wall parts from the middle. Each hits whoever is in it when it is released, or moves
	// into it before the next. Obstacles take the hit and stop the wave. A body that only leans into a wall is not hit through it.
	Explosive = donburi.NewComponentType[ExplosiveData]().SetName("Explosive")
	// Fragment names the blast that an entity came from, which will not hit it.
	Fragment = donburi.NewComponentType[BlastID]().SetName("Fragment")
)

// BlastID numbers an engine's blasts from 1.
type BlastID uint32

// ExplosiveData is the value of [Explosive].
type ExplosiveData struct {
	// Radius is the last ring, in steps from the footprint.
	Radius int
	// Damage is dealt in ring 0 and falls evenly, never to nothing, toward the last.
	Damage int
	// TicksPerRing is the wave's pace. Zero means 1.
	TicksPerRing int
	// Spares is the layers that the wave does not hit.
	Spares Layers
	// Ignores is the layers whose obstacles do not stop the wave.
	Ignores Layers
	// Debris is how many free cells the blast picks for fragments to land in.
	Debris int
	// Kind is the game's own label. The blast's events carry it, as the owner is
	// gone by the time that they are read.
	Kind int
}

// Detonation is the event of a blast beginning.
type Detonation struct {
	Blast BlastID
	// Owner is what blew up, or donburi.Null. It is removed at the end of the tick.
	Owner donburi.Entity
	At    Vec
	Kind  int
}

// BlastHit is the event of a wave reaching a body, which happens once per blast. The
// damage has been taken from its Health, if it has any.
type BlastHit struct {
	Blast        BlastID
	Entity       donburi.Entity
	Ring, Damage int
	Kind         int
}

// Debris is the event of a blast picking a free cell for a fragment. Spawn one there,
// with [Fragment] set to Blast so that the rest of the wave spares it.
type Debris struct {
	Blast BlastID
	Cell  search.Cell
	// From is where the blast began.
	From Vec
	Kind int
}
