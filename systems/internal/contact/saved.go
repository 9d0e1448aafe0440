package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"
)

// SavedTouch is a pair that touched in the latest tick, as a snapshot file holds it for good. The
// names of the fields are its keys.
type SavedTouch struct{ A, B donburi.Entity }

// Save lists the pairs that touch.
func (c *Contacts) Save() (saved []SavedTouch) {
	for _, p := range c.touching {
		saved = append(saved, SavedTouch{p.A, p.B})
	}
	return saved
}

// Load has pairs touch, once their bodies are on the map.
func (c *Contacts) Load(saved []SavedTouch) {
	for _, t := range saved {
		p, a, b := pair{t.A, t.B, math.MaxUint64}, c.occ.Find(t.A), c.occ.Find(t.B) // one with a body that is gone can only end
		if a != nil && (b != nil || t.B == donburi.Null) {
			p = pairOf(a, b)
		}
		c.touching = append(c.touching, p)
	}
	slices.SortStableFunc(c.touching, func(x, y pair) int { return cmp.Compare(x.slots, y.slots) })
}
