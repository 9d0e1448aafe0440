// Package field fills [Distances] over a whole map, by [Blocks] or a [Sweep], and measures [Clearance].
package field

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Distances holds every cell's distance from the nearest of some sources.
//
// A game may keep one in its snapshots, so the names of these fields are keys of stored files.
type Distances struct {
	layout.Shape `was:"shape"`
	Opts         grid.Rules `was:"opts"`
	Form         Form       `was:"form"`
	Base         grid.Cost  // the lowest starting value if that is negative, from which the distances count
	CutShort     bool       // by the cap on work

	Marks []uint16    `was:"marks"` // 0 for an unreached cell; the rest depends on the form
	Laps  []uint16    `was:"laps"`
	Costs []grid.Cost `was:"costs"`

	// written lists the corners of the squares of marks to clear next time.
	// If it has mostWritten, they are all cleared.
	written     []int32
	writtenSide int
}

// Form says how a field stores distances. The smallest that will do is the fastest.
type Form uint8

// The forms.
const (
	ShortForm Form = iota // distance = mark - 1
	longForm              // distance = mark - 1 + laps × Lap
	ExactForm             // in costs; mark - 1 is the direction in which the cell was reached
)

// LinkMark and above stand for a cell that an exact field reached by a link.
// The other end's Y is the mark less this, and its X is in laps.
const LinkMark = uint16(grid.ByLink) + 1

// Lap is the number of distances that a mark can tell apart.
const Lap = math.MaxUint16

// ReserveShort makes room for a field in ShortForm.
func (f *Distances) ReserveShort(s *layout.Shape) {
	n := s.Indexes() + layout.BlockSide*s.Pitch // a block may overhang the last row
	if len(f.Marks) < n {
		f.Allocate(n)
	}
}

// Allocate replaces the field by an empty one with so many marks.
func (f *Distances) Allocate(marks int) {
	*f = Distances{Marks: make([]uint16, marks)}
	f.written = make([]int32, 0, f.mostWritten())
}

func (f *Distances) mostWritten() int { return len(f.Marks) >> 5 }

// Reserve makes room for any field of whole steps and, if weighted, for one in ExactForm.
func (f *Distances) Reserve(s *layout.Shape, weighted bool) {
	f.ReserveShort(s)
	if weighted || s.Area() > Lap {
		f.Laps = hot.AtLeast(f.Laps, len(f.Marks))
	}
	if weighted {
		f.Costs = hot.AtLeast(f.Costs, len(f.Marks))
	}
}

// Empty leaves every cell unreached, at a cost in proportion to those that were reached.
func (f *Distances) Empty() {
	switch {
	case len(f.written) >= f.mostWritten() || len(f.written)*f.writtenSide*f.writtenSide > f.Area()/4:
		clear(f.Marks[:f.Indexes()])
	case f.writtenSide == 1:
		for _, i := range f.written {
			f.Marks[i] = 0
		}
	default:
		for _, corner := range f.written {
			for y := range layout.BlockSide {
				*(*[layout.BlockSide]uint16)(f.Marks[int(corner)+y*f.Pitch:]) = [layout.BlockSide]uint16{}
			}
		}
	}
	f.written, f.writtenSide, f.Form, f.Base, f.CutShort = f.written[:0], 1, ShortForm, 0, false
}

// note records that the square of marks at index i needs clearing.
func (f *Distances) note(i int) {
	if len(f.written) < f.mostWritten() {
		f.written = append(f.written, int32(i))
	}
}

// NoteEverything has the next Empty clear every mark.
func (f *Distances) NoteEverything() {
	f.written = hot.WithRoom(f.written, f.mostWritten())[:f.mostWritten()]
}

// MarkFor returns the mark for a whole distance, and the laps that go with it.
func (f *Distances) MarkFor(distance int) (mark, laps uint16) {
	if distance < Lap {
		return uint16(distance + 1), 0
	}
	if f.Form == ShortForm {
		f.Form = longForm
		clear(f.Laps[:f.Indexes()])
	}
	return uint16(distance%Lap + 1), uint16(distance / Lap)
}

// Unreached is the distance of a cell that no source reaches.
const Unreached grid.Cost = math.MaxInt64

// At returns the distance at an index, or Unreached.
func (f *Distances) At(i int) grid.Cost {
	switch mark := grid.Cost(f.Marks[i]); {
	case mark == 0:
		return Unreached
	case f.Form == ShortForm:
		return (mark - 1) * grid.Straight
	case f.Form == longForm:
		return (mark - 1 + grid.Cost(f.Laps[i])*Lap) * grid.Straight
	default:
		return f.Costs[i]
	}
}

// Parent returns the cell from which an exact field reached one that is no source.
func (f *Distances) Parent(c layout.Cell) layout.Cell {
	i := f.Index(c.X, c.Y)
	if mark := f.Marks[i]; mark >= LinkMark {
		return layout.Cell{int(f.Laps[i]), int(mark - LinkMark)}
	}
	c, _ = f.Wrap(grid.Neighbour(f.Lattice, c, grid.Direction(f.Marks[i]-1).Opposite()))
	return c
}

// IsSource reports whether the field began at a wrapped cell.
func (f *Distances) IsSource(c layout.Cell) bool {
	i := f.Index(c.X, c.Y)
	if f.Form == ExactForm {
		return f.Marks[i] == uint16(grid.Nowhere)+1
	}
	return f.Marks[i] == 1 && (f.Form == ShortForm || f.Laps[i] == 0)
}
