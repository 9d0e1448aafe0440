package search

import "math"

// FieldOptions adjusts [Workspace.Field] and the searches for a nearest cell.
// The zero value spreads without limit in four directions, one cell wide.
type FieldOptions struct {
	Moves Moves
	// Size is the agent's width in cells, as in [Grid.Fits]; 0 means 1.
	Size int
	// Limit is the greatest cost reached, in straight steps of cost 1; 0 is no limit.
	Limit int
	// Inward measures the cost of going to the nearest source, which is what a
	// seeker pays, and not of coming from it. They differ only where costs do,
	// and where there are one-way cells or links.
	Inward bool
	// IgnoreCosts treats every cell as costing 1. A link keeps its own cost.
	IgnoreCosts bool
	// IgnoreLinks and IgnoreExits leave out links and one-way cells, for what
	// spreads over the ground and takes no route, such as danger or scent.
	IgnoreLinks, IgnoreExits bool
}

func (o *FieldOptions) usesLinks(g *Grid) bool { return g.openLinks > 0 && !o.IgnoreLinks }
func (o *FieldOptions) usesExits(g *Grid) bool { return g.hasOneWay() && !o.IgnoreExits }
func (o *FieldOptions) directed(g *Grid) bool  { return o.usesLinks(g) || o.usesExits(g) }

// countsSteps reports whether a distance is simply a number of straight steps.
func (o *FieldOptions) countsSteps(g *Grid) bool {
	return o.Moves == Four && (o.IgnoreCosts || g.lowest == 1 && g.highest == 1) &&
		(len(g.passages.marks) == 0 || !o.directed(g))
}

func (o *FieldOptions) kind(g *Grid) Kind {
	if o.countsSteps(g) {
		return KindField
	}
	return KindWeighted
}

func (o *FieldOptions) reaches(distance int) bool { return o.Limit <= 0 || distance <= o.Limit }

// stepCost returns the cost of a step between neighbours, of which near is the nearer to a source.
func (o *FieldOptions) stepCost(g *Grid, near, far Cell, d direction) Cost {
	if o.IgnoreCosts {
		return d.length()
	}
	if o.Inward {
		far = near
	}
	return d.length() * Cost(g.costAt(g.index(far.X, far.Y)))
}

// Unreached is the distance of a cell that a field did not reach.
const Unreached = -1

// Field holds every cell's distance from the nearest of some sources, until
// [Workspace.Field] fills it again. The zero value is an empty field. Many
// goroutines may read one at once.
type Field struct {
	shape
	opts FieldOptions
	form fieldForm

	marks []uint16 // 0 for an unreached cell; the rest depends on the form
	laps  []uint16
	costs []Cost

	// written lists the corners of the squares of marks to clear next time.
	// If it has mostWritten, they are all cleared.
	written     []int32
	writtenSide int
}

// fieldForm says how a field stores distances. The smallest that will do is the fastest.
type fieldForm uint8

const (
	shortForm fieldForm = iota // distance = mark - 1
	longForm                   // distance = mark - 1 + laps × lap
	exactForm                  // in costs; mark - 1 is the direction in which the cell was reached
)

// linkMark and above stand for a cell that an exact field reached by a link.
// The other end's Y is the mark less this, and its X is in laps.
const linkMark = uint16(byLink) + 1

const lap = math.MaxUint16

// Reserve makes room for these kinds of field on grids up to this size.
// Growing a field empties it.
func (f *Field) Reserve(width, height int, kinds Kind) {
	s := shapeToReserve(width, height)
	f.reserve(&s, kinds&KindWeighted != 0)
}

func (f *Field) reserveShort(s *shape) {
	n := s.indexes() + blockSide*s.pitch // a block may overhang the last row
	if len(f.marks) < n {
		f.allocate(n)
	}
}

func (f *Field) allocate(marks int) {
	*f = Field{marks: make([]uint16, marks)}
	f.written = make([]int32, 0, f.mostWritten())
}

func (f *Field) mostWritten() int { return len(f.marks) >> 5 }

func (f *Field) reserve(s *shape, weighted bool) {
	f.reserveShort(s)
	if weighted || s.area() > lap {
		f.laps = atLeast(f.laps, len(f.marks))
	}
	if weighted {
		f.costs = atLeast(f.costs, len(f.marks))
	}
}

// empty leaves every cell unreached, at a cost in proportion to those that were reached.
func (f *Field) empty() {
	switch {
	case len(f.written) >= f.mostWritten() || len(f.written)*f.writtenSide*f.writtenSide > f.area()/4:
		clear(f.marks[:f.indexes()])
	case f.writtenSide == 1:
		for _, i := range f.written {
			f.marks[i] = 0
		}
	default:
		for _, corner := range f.written {
			for y := range blockSide {
				*(*[blockSide]uint16)(f.marks[int(corner)+y*f.pitch:]) = [blockSide]uint16{}
			}
		}
	}
	f.written, f.writtenSide, f.form = f.written[:0], 1, shortForm
}

// note records that the square of marks at index i needs clearing.
func (f *Field) note(i int) {
	if len(f.written) < f.mostWritten() {
		f.written = append(f.written, int32(i))
	}
}

func (f *Field) noteEverything() { f.written = withRoom(f.written, f.mostWritten())[:f.mostWritten()] }

// markFor returns the mark for a whole distance, and the laps that go with it.
func (f *Field) markFor(distance int) (mark, laps uint16) {
	if distance < lap {
		return uint16(distance + 1), 0
	}
	if f.form == shortForm {
		f.form = longForm
		clear(f.laps[:f.indexes()])
	}
	return uint16(distance%lap + 1), uint16(distance / lap)
}

// Distance returns the cell's distance in straight steps of cost 1, rounded down, or [Unreached].
func (f *Field) Distance(x, y int) int {
	if f.form == shortForm && f.contains(x, y) {
		return int(f.marks[f.index(x, y)]) - 1
	}
	if cost, ok := f.Cost(x, y); ok {
		return int(min(cost/Straight, math.MaxInt))
	}
	return Unreached
}

// Cost returns the cell's exact distance, and whether it was reached.
func (f *Field) Cost(x, y int) (Cost, bool) {
	c, ok := f.wrap(Cell{x, y})
	if !ok {
		return 0, false
	}
	if cost := f.at(f.index(c.X, c.Y)); cost != unreached {
		return cost, true
	}
	return 0, false
}

const unreached Cost = math.MaxInt64

// at returns the distance at an index, or unreached.
func (f *Field) at(i int) Cost {
	switch mark := Cost(f.marks[i]); {
	case mark == 0:
		return unreached
	case f.form == shortForm:
		return (mark - 1) * Straight
	case f.form == longForm:
		return (mark - 1 + Cost(f.laps[i])*lap) * Straight
	default:
		return f.costs[i]
	}
}
