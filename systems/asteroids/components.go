package asteroids

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
)

// The game's layers.
const (
	Rocks = components.FirstLayer << iota
	Ships
	Bullets
	Pickups
	// FreeLayer is the lowest layer that an extension can use.
	FreeLayer
)

// The game's components.
var (
	// State is on one entity of its own.
	State = donburi.NewComponentType[StateData]()
	// Ship is on the player's ship, which is gone once the game is over.
	Ship = donburi.NewComponentType[ShipData]()
	// Asteroid is on every rock. Take its components.Health to 0 to destroy it.
	Asteroid = donburi.NewComponentType[AsteroidData]()
	// Bullet holds the ticks that a bullet has left.
	Bullet = donburi.NewComponentType[int]().SetName("Bullet")
	// Pickup is on energy blocks and power-ups.
	Pickup = donburi.NewComponentType[PickupKind]()
)

const (
	// MaxEnergy is what the ship can hold.
	MaxEnergy = 100
	// BombCost is the energy that a bomb takes.
	BombCost = 50
	// DangerRange is how many steps from an asteroid the engine's danger field reaches.
	DangerRange = 8
)

// StateData is the value of [State].
type StateData struct {
	Score, Wave, Energy int
	// Lives includes the ship in play. It stays 0 in a game with no limit.
	Lives int
	// Hits counts the ships lost, and Pickups the energy blocks collected.
	Hits, Pickups int
	Pilot         Pilot
	Over          bool

	nextWave int // the earliest tick for it
}

// ShipData is the value of [Ship].
type ShipData struct {
	Facing    components.Angle
	Thrusting bool
	// Shield and Spread are the ticks left of safety and of triple fire.
	Shield, Spread int
	// Locked is the asteroid that the sights are on, or donburi.Null, and LockedSteps its
	// distance round walls.
	Locked      donburi.Entity
	LockedSteps int

	reload, bombReload int
}

// Size is an asteroid's size. Each but the smallest splits into two of the next.
type Size uint8

// The sizes.
const (
	Small Size = iota
	Medium
	Large
)

// AsteroidKind is how an asteroid behaves.
type AsteroidKind uint8

const (
	// Plain drifts.
	Plain AsteroidKind = iota
	// Hunter turns toward the ship twice a second.
	Hunter
	// Volatile ends in a blast that harms everything, other volatile asteroids included.
	Volatile
)

// AsteroidData is the value of [Asteroid].
type AsteroidData struct {
	Size Size
	Kind AsteroidKind
}

// PickupKind is the value of [Pickup].
type PickupKind uint8

// The pick-ups.
const (
	EnergyPickup PickupKind = iota
	ShieldPickup
	SpreadPickup
)

// The Kind of each of the game's blasts. They are negative, which leaves the rest to extensions.
const (
	SmallBlast = -1 - iota
	MediumBlast
	LargeBlast
	VolatileBlast
	BombBlast
	WreckBlast
)

// Fired is the event of the gun firing.
type Fired struct{ At components.Vec }

// Struck is the event of something hitting the ship.
type Struck struct {
	At       components.Vec
	Shielded bool
}

// Collected is the event of the ship taking a pick-up.
type Collected struct {
	Kind PickupKind
	At   components.Vec
}

// Destroyed is the event of an asteroid blowing up.
type Destroyed struct {
	AsteroidData
	At     components.Vec
	Points int
}

// WaveBegan is the event of a new wave of asteroids.
type WaveBegan struct{ Wave int }
