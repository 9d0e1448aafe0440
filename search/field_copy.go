package search

import (
	"encoding/binary"
	"errors"
	"slices"
)

// A field outlives the map that it was filled from, so one that must last is copied or encoded.

// Size returns the width and height of the grid that the field was filled from, or zeros if it is empty.
func (f *Field) Size() (width, height int) { return f.width, f.height }

// CopyFrom makes f equal to src. It does not allocate if f has held as much before.
func (f *Field) CopyFrom(src *Field) {
	if len(f.marks) < len(src.marks) {
		f.allocate(len(src.marks))
	}
	clear(f.marks[copy(f.marks, src.marks):])
	f.laps, f.costs = atLeast(f.laps, len(src.laps)), atLeast(f.costs, len(src.costs))
	if src.form != shortForm {
		copy(f.laps, src.laps)
	}
	if src.form == exactForm {
		copy(f.costs, src.costs)
	}
	f.shape, f.opts, f.form = src.shape, src.opts, src.form
	f.noteEverything()
}

// fieldHeader begins an encoded field. The cells follow row by row, with zeros for one that is
// unreached: each is its distance plus 1 in four bytes or, if Exact, an exactCell.
type fieldHeader struct {
	Width, Height, Size                           uint16
	Limit                                         int64
	Topology                                      Topology
	Moves                                         Moves
	Inward, IgnoreCosts, IgnoreLinks, IgnoreExits bool
	Exact                                         bool
}

// An exactCell is a mark, the laps that go with a link, and a cost.
const exactCellSize = 2 + 2 + 8

// maxFieldCost is more than any way costs, and leaves room to add a step.
const maxFieldCost Cost = 1 << 62

var littleEndian = binary.LittleEndian

// MarshalBinary encodes the field, in the same bytes on every platform. They are for a cache:
// another version of this package may refuse them. It never fails.
func (f *Field) MarshalBinary() ([]byte, error) {
	if f.area() == 0 {
		return nil, nil
	}
	o, exact := &f.opts, f.form == exactForm
	data, err := binary.Append(nil, littleEndian, fieldHeader{
		uint16(f.width), uint16(f.height), uint16(o.Size), int64(o.Limit), f.topology, o.Moves,
		o.Inward, o.IgnoreCosts, o.IgnoreLinks, o.IgnoreExits, exact,
	})
	data = slices.Grow(data, f.area()*encodedCellSize(exact))
	for y := range f.height {
		for x := range f.width {
			if !exact {
				data = littleEndian.AppendUint32(data, uint32(f.Distance(x, y)+1))
				continue
			}
			i := f.index(x, y)
			data = littleEndian.AppendUint16(data, f.marks[i])
			data = littleEndian.AppendUint16(data, f.laps[i]*uint16(oneIf(f.marks[i] >= linkMark)))
			data = littleEndian.AppendUint64(data, uint64(f.costs[i])*uint64(oneIf(f.marks[i] != 0)))
		}
	}
	return data, err
}

func encodedCellSize(exact bool) int {
	if exact {
		return exactCellSize
	}
	return 4
}

var errNoField = errors.New("search: the data is not an encoded field")

// UnmarshalBinary makes f the field that [Field.MarshalBinary] encoded. After an error it is empty.
func (f *Field) UnmarshalBinary(data []byte) error {
	if *f = (Field{}); len(data) == 0 {
		return nil
	}
	var h fieldHeader
	n, err := binary.Decode(data, littleEndian, &h)
	s, cellSize := newShape(int(h.Width), int(h.Height), h.Topology), encodedCellSize(h.Exact)
	if err != nil || s.area() == 0 || max(s.width, s.height) > MaxSide || h.Topology > Torus || h.Moves > EightCutCorners ||
		h.Size == 0 || len(data)-n != s.area()*cellSize {
		return errNoField
	}
	f.reserve(&s, h.Exact)
	f.shape, f.opts = s, FieldOptions{h.Moves, int(h.Size), int(h.Limit), h.Inward, h.IgnoreCosts, h.IgnoreLinks, h.IgnoreExits}
	if f.noteEverything(); h.Exact {
		f.form = exactForm
	}
	for cell := range s.area() {
		if !f.decodeCell(s.index(cell%s.width, cell/s.width), data[n+cell*cellSize:]) {
			*f = Field{}
			return errNoField
		}
	}
	return nil
}

// decodeCell reports whether the cell is one that a search could have left.
func (f *Field) decodeCell(i int, data []byte) bool {
	if f.form == exactForm {
		mark, laps, cost := littleEndian.Uint16(data), littleEndian.Uint16(data[2:]), Cost(littleEndian.Uint64(data[4:]))
		f.marks[i], f.laps[i], f.costs[i] = mark, laps, cost
		return 0 <= cost && cost < maxFieldCost && (mark < linkMark || f.contains(int(laps), int(mark-linkMark)))
	}
	distance := int(int32(littleEndian.Uint32(data))) - 1
	if distance >= lap {
		f.laps = atLeast(f.laps, len(f.marks))
	}
	if distance >= 0 {
		mark, laps := f.markFor(distance)
		if f.marks[i] = mark; laps > 0 {
			f.laps[i] = laps
		}
	}
	return distance >= Unreached
}
