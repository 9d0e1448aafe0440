package blast

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// Events is what one Run did. Package systems publishes each, and describes its fields.
type Events struct {
	Detonations []Detonation
	Hits        []Hit
	Debris      []Debris
}

// Detonation is a blast beginning.
type Detonation struct {
	Blast components.BlastID
	Owner donburi.Entity
	At    components.Vec
	Kind  int
}

// Hit is a wave reaching a body.
type Hit struct {
	Blast        components.BlastID
	Entity       donburi.Entity
	Ring, Damage int
	Kind         int
}

// Debris is a blast picking a free cell for a fragment.
type Debris struct {
	Blast components.BlastID
	Cell  search.Cell
	From  components.Vec
	Kind  int
}
