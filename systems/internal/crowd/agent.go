package crowd

// agent is the record of a follower. It is small, as a large crowd's tick is bound by memory.
type agent struct {
	motion vec    // in the latest tick
	course force  // what it steers by until it next thinks
	cell   packed // where it is counted, unless it is idle
	flow   int32  // which it follows, unless it is idle
	// edition is that of the flow when hint was read for the cell, or 0 if it must be read.
	edition uint32
	hint    hint
	restsAt uint16 // its hint's steps where it rests or, until it has arrived, the fewest at which it has turned back
	facing  facing
	place   place
	way     heading // its hint's, unless it is escaping or roaming
	beside  uint8   // the squares round its cell in which its hint also serves
	age     uint8   // ticks since it last thought
	turns   uint8   // how often a change of the map has turned it back, with little gained since
	mode    mode
	arrived bool
	cruises bool // it is flowing down a field that reaches it, and has not arrived
}

// cellOf packs the cell of a position. One off the map gives no cell of the map.
func cellOf(at vec) packed { return packed(at.X)>>16 | packed(at.Y)&^0xffff }

// mode is what a follower is doing.
type mode uint8

const (
	idle     mode = iota // it has no goal, or nowhere to stand
	flowing              // down the field
	escaping             // from under an obstacle
	roaming              // about the goal's area, for a free cell
	settled              // in a cell of its own
	lodged               // at rest where it is, as it can get no cell of its own in the area
	balking              // at being turned back yet again
)

func (a *agent) rests() bool { return a.mode == settled || a.mode == lodged }

// facing is a direction, a quarter of a course in length.
type facing struct{ x, y int8 }
