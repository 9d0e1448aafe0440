package orders

import (
	"iter"

	"github.com/hud-asteroids/engine/search"
)

// aisles are lanes left free among a group's spots, so that each can be reached with nobody moved:
//
//	    a b c d
//	→   . . . .
//	    e f g h
//	    i j k l
//	→   . . . .
type aisles struct {
	width   int // 0 for none
	upright bool
}

// aislesFor returns the aisles that some alike members need. They come in any order once walls
// have broken their ranks, and those that hold their ground cannot sort that out by exchanging spots.
func (os *Orders) aislesFor(members iter.Seq[*Member], place search.Cell) aisles {
	const enoughToEnclose = 9
	var stiff, size, across, down int
	broken := false
	for m := range members {
		if m.Body == nil || !m.Data.Hold {
			continue
		}
		from, _ := os.occ.StandingIn(m.At, m.size)
		dx, dy := os.occ.Offset(from, place)
		stiff, size, across, down = stiff+1, m.size, across+dx, down+dy
		broken = broken || !m.model.Fits(m.wish) || !os.occ.Walls(m.Data.Ignores).LineOfFire(from, m.wish)
	}
	if stiff < enoughToEnclose || !broken {
		return aisles{}
	}
	return aisles{size, max(down, -down) > max(across, -across)}
}

// meet reports whether a member at an offset from the group's place would be out of its row.
func (a aisles) meet(dx, dy int) bool {
	if a.upright {
		dy = dx
	}
	return a.width > 0 && (dy%a.width != 0 || dy%(3*a.width) == 0)
}
