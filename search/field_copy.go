package search

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/field"
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// A field outlives the map that it was filled from, so one that must last is copied or encoded.

// Size returns the width and height of the grid that the field was filled from, or zeros if it is empty.
func (f *Field) Size() (width, height int) { return f.d.Width, f.d.Height }

// CopyFrom makes f equal to src. It does not allocate if f has held as much before.
func (f *Field) CopyFrom(src *Field) {
	if len(f.d.Marks) < len(src.d.Marks) {
		f.d.Allocate(len(src.d.Marks))
	}
	clear(f.d.Marks[copy(f.d.Marks, src.d.Marks):])
	f.d.Laps, f.d.Costs = hot.AtLeast(f.d.Laps, len(src.d.Laps)), hot.AtLeast(f.d.Costs, len(src.d.Costs))
	if src.d.Form != field.ShortForm {
		copy(f.d.Laps, src.d.Laps)
	}
	if src.d.Form == field.ExactForm {
		copy(f.d.Costs, src.d.Costs)
	}
	f.d.Shape, f.d.Opts, f.d.Form, f.d.Base, f.d.CutShort = src.d.Shape, src.d.Opts, src.d.Form, src.d.Base, src.d.CutShort
	f.d.NoteEverything()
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

// fieldTrailer follows the cells, unless it is all zeros.
type fieldTrailer struct {
	Base      grid.Cost
	Lattice   layout.Lattice
	Diagonals Diagonals
	CutShort  bool
}

// An exactCell is a mark, the laps that go with a link, and a cost.
const exactCellSize = 2 + 2 + 8

// maxFieldCost is more than any way costs, and leaves room to add a step.
const maxFieldCost grid.Cost = 1 << 62

var littleEndian = binary.LittleEndian

// MarshalBinary encodes the field, in the same bytes on every platform. They are for a cache:
// another version of this package may refuse them. It fails only for a field with a [Rule].
func (f *Field) MarshalBinary() ([]byte, error) {
	if f.d.Area() == 0 {
		return nil, nil
	}
	if f.d.Opts.Rule != nil {
		return nil, errors.New("search: a field with a Rule cannot be encoded; fill it again after loading")
	}
	o, exact := &f.d.Opts, f.d.Form == field.ExactForm
	data, err := binary.Append(nil, littleEndian, fieldHeader{
		uint16(f.d.Width), uint16(f.d.Height), uint16(o.Size), int64(o.Limit), f.d.Topology, o.Moves,
		o.Inward, o.IgnoreCosts, o.IgnoreLinks, o.IgnoreExits, exact,
	})
	data = slices.Grow(data, f.d.Area()*encodedCellSize(exact))
	for y := range f.d.Height {
		for x := range f.d.Width {
			if !exact {
				data = littleEndian.AppendUint32(data, uint32(f.Distance(x, y)+1))
				continue
			}
			i := f.d.Index(x, y)
			data = littleEndian.AppendUint16(data, f.d.Marks[i])
			data = littleEndian.AppendUint16(data, f.d.Laps[i]*uint16(hot.OneIf(f.d.Marks[i] >= field.LinkMark)))
			data = littleEndian.AppendUint64(data, uint64(f.d.Costs[i])*uint64(hot.OneIf(f.d.Marks[i] != 0)))
		}
	}
	if t := (fieldTrailer{f.d.Base, f.d.Lattice, o.Diagonals, f.d.CutShort}); t != (fieldTrailer{}) {
		return binary.Append(data, littleEndian, t)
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
	s, cellSize := layout.NewShape(int(h.Width), int(h.Height), h.Topology), encodedCellSize(h.Exact)
	if err != nil || s.Area() == 0 || max(s.Width, s.Height) > MaxSide || h.Topology > Torus || h.Moves > EightCutCorners ||
		h.Size == 0 || len(data)-n < s.Area()*cellSize {
		return errNoField
	}
	var t fieldTrailer
	if rest := data[n+s.Area()*cellSize:]; len(rest) > 0 {
		size, err := binary.Decode(rest, littleEndian, &t)
		if s.Lattice = t.Lattice; err != nil || size != len(rest) || t.Lattice >= layout.Lattices || !s.EdgesMesh() ||
			t.Diagonals > DiagonalOneAndAHalf || t.Base > 0 || t.Base < -maxFieldCost || !h.Exact && t != (fieldTrailer{CutShort: true}) {
			return errNoField
		}
	}
	f.d.Reserve(&s, h.Exact)
	f.d.Shape, f.d.Base, f.d.CutShort = s, t.Base, t.CutShort
	f.d.Opts = grid.Rules{
		Moves: h.Moves, Size: int(h.Size), Limit: int(h.Limit), Pricing: grid.Pricing{Diagonals: t.Diagonals},
		Inward: h.Inward, IgnoreCosts: h.IgnoreCosts, IgnoreLinks: h.IgnoreLinks, IgnoreExits: h.IgnoreExits,
	}
	if f.d.NoteEverything(); h.Exact {
		f.d.Form = field.ExactForm
	}
	for cell := range s.Area() {
		if !f.decodeCell(s.Index(cell%s.Width, cell/s.Width), data[n+cell*cellSize:]) {
			*f = Field{}
			return errNoField
		}
	}
	return nil
}

// decodeCell reports whether the cell is one that a search could have left.
func (f *Field) decodeCell(i int, data []byte) bool {
	if f.d.Form == field.ExactForm {
		mark, laps, cost := littleEndian.Uint16(data), littleEndian.Uint16(data[2:]), grid.Cost(littleEndian.Uint64(data[4:]))
		f.d.Marks[i], f.d.Laps[i], f.d.Costs[i] = mark, laps, cost
		return 0 <= cost && cost < maxFieldCost && (mark < field.LinkMark || f.d.Contains(int(laps), int(mark-field.LinkMark)))
	}
	distance := int(int32(littleEndian.Uint32(data))) - 1
	if distance >= field.Lap {
		f.d.Laps = hot.AtLeast(f.d.Laps, len(f.d.Marks))
	}
	if distance >= 0 {
		mark, laps := f.d.MarkFor(distance)
		if f.d.Marks[i] = mark; laps > 0 {
			f.d.Laps[i] = laps
		}
	}
	return distance >= Unreached
}
