package components

import "github.com/yohamta/donburi"

var (
	// Health is the points that blasts take away. At zero or below, an Explosive
	// entity blows up; what becomes of any other is for the game to say.
	Health = donburi.NewComponentType[int]().SetName("Health")
	// Explosive describes the blast that an entity with a Position ends in.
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
