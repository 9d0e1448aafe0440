package crowd

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// heading is one of eight directions, clockwise from the right, or none, or a link.
type heading uint8

const (
	noHeading heading = 8 + iota
	byLink
)

var headings = [16]search.Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// sides is a set of a cell's sides, with the two along each axis together.
type sides uint8

const (
	left sides = 1 << iota
	right
	above
	below
)

// sidesByWay is in the order of the straight headings, which is also that of the bits of search.Sides.
var sidesByWay = [4]sides{right, below, left, above}

// shutSides returns the sides by which a cell cannot be left.
func shutSides(grid *search.Grid, c search.Cell) (shut sides) {
	exits := grid.Exits(c.X, c.Y) &^ grid.Fences(c.X, c.Y)
	for way, side := range sidesByWay {
		shut |= side * sides(^exits>>way&1)
	}
	return shut
}

// hint is all that a follower needs of its cell.
type hint struct {
	steps uint16 // to the goal, whatever they cost
	way   heading
	walls sides // and any others that it must keep away from
}

// farAway is the steps of a cell with no way to the goal. Any other has fewer.
const farAway = math.MaxUint16

func stepsOf(distance int) uint16 {
	if distance == search.Unreached {
		return farAway
	}
	return uint16(min(distance, farAway-1))
}

// contour is a field's distances in the 3×3 square round a cell.
type contour [9]int

func (k *contour) read(field *search.Field, c search.Cell) { field.Around((*[9]int)(k), c.X, c.Y) }
func (k *contour) reached() bool                           { return k[middle] != search.Unreached }

// heedFences hides the cells that a fence parts from the middle, and reports whether there is one at hand.
func (k *contour) heedFences(f *flow, c search.Cell) bool {
	if !geom.FenceIn(f.Grid, geom.Square(c, 3)) {
		return false
	}
	for i := range k {
		if i != middle && f.Parted(c, search.Cell{X: c.X + i%3 - 1, Y: c.Y + i/3 - 1}) {
			k[i] = search.Unreached
		}
	}
	return true
}

// toward returns the distance of the cell that lies a way from the middle.
func (k *contour) toward(way heading) int { return k[squares[way&15]] }

var squares = [16]uint8{east, south + 1, south, south - 1, west, north - 1, north, north + 1, middle}

// downhill gives a heading for each set of the sides that are a step nearer the goal. The
// field has four directions, so where two sides lead down alike the corner between them
// is tried, as that looks more natural.
var downhill = func() (table [16]heading) {
	for set := range table {
		table[set] = noHeading
		for side := 3; side >= 0; side-- {
			if set>>side&1 != 0 {
				table[set] = heading(2 * side)
			}
		}
		for side := 3; side >= 0; side-- {
			if set>>side&(set>>((side+1)%4))&1 != 0 {
				table[set] = heading(2*side + 1)
			}
		}
	}
	return table
}()

// readHint fills in the hint of a cell that the field reaches. Workers may call it.
func (fs *Flows) readHint(h *hint, f *flow, k *contour, c search.Cell) {
	h.walls = 0
	if k[north]|k[west]|k[east]|k[south] < 0 {
		h.walls = wallsAround(f.Ground, c)
	}
	if f.Grid.Fenced() && k.heedFences(f, c) {
		h.walls |= shutSides(f.Grid, c)
	}
	if f.directed {
		h.walls |= shutSides(f.Grid, c)
		// Nor may it be jostled over a ledge, to where there is no way on.
		for way, side := range sidesByWay {
			// A rough field cannot tell, so there it takes no step that it could not take back.
			h.walls |= side * sides(store.Bit(k.toward(heading(2*way)) == search.Unreached || f.grade == rough && !f.CanWalk(geom.Around(c)[way], way^2)))
		}
	}
	if f.weighted {
		h.steps, h.way = stepsOf(f.steps.Distance(c.X, c.Y)), fs.seek(f.field, f.Grid, k, c)
		return
	}
	h.steps, h.way = uint16(min(k[middle], farAway-1)), noHeading
	if down := k[middle] - 1; down >= 0 {
		way := downhill[store.Bit(k[east] == down)|store.Bit(k[south] == down)<<1|store.Bit(k[west] == down)<<2|store.Bit(k[north] == down)<<3]
		h.way = way &^ heading(store.Bit(uint(k.toward(way)) >= uint(down))) // a corner that is no lower gives way to its side
		if f.directed && f.grade == rough {
			h.steps = farAway // the field does not know them, so nobody arrives by it
		}
	}
}

// AppendPath appends the cells through which the hints lead from a cell, if the flow is in use. It changes nothing.
func (fs *Flows) AppendPath(buf []search.Cell, follower components.FollowerData, from search.Cell) []search.Cell {
	key := keyOf(&follower)
	i := slices.IndexFunc(fs.all, func(f flow) bool { return f.flowKey == key })
	if i < 0 || !fs.inUse(&fs.all[i]) {
		return buf
	}
	f := &fs.all[i]
	c, inside := fs.occ.Cell(from.X, from.Y)
	// The bound is for a field that was decoded from bad data, and leads in a circle.
	for left := f.Grid.Width() * f.Grid.Height(); inside && left > 0 && !f.cutsOff(c); left-- {
		buf = append(buf, c)
		switch way := fs.hintAt(f, c).way; way {
		case noHeading:
			return buf
		case byLink:
			c, inside = f.field.Seek(f.Grid, c)
		default:
			c, inside = fs.occ.Cell(c.X+headings[way].X, c.Y+headings[way].Y)
		}
	}
	return buf
}

// seek returns the way down any field.
func (fs *Flows) seek(field *search.Field, grid *search.Grid, k *contour, c search.Cell) heading {
	next, ok := field.Seek(grid, c)
	if !ok {
		return noHeading
	}
	if grid.Directed() && grid.Step(c, next, search.Four, 1).Link {
		return byLink
	}
	way := fs.headingTo(grid, c, next)
	if way == noHeading || grid.Exits(c.X, c.Y) != search.AllSides {
		return way
	}
	onward := k.toward(way)
	for _, turn := range [2]heading{1, 7} {
		if corner := (way + turn) % 8; onward < k[middle] && k.toward((corner+turn)%8) == onward && uint(k.toward(corner)) < uint(onward) {
			return corner
		}
	}
	return way
}

func wallsAround(walls *search.Grid, c search.Cell) sides {
	return left*sides(store.Bit(walls.Blocked(c.X-1, c.Y))) | right*sides(store.Bit(walls.Blocked(c.X+1, c.Y))) |
		above*sides(store.Bit(walls.Blocked(c.X, c.Y-1))) | below*sides(store.Bit(walls.Blocked(c.X, c.Y+1)))
}

// hintAt returns the hint for any open cell.
func (fs *Flows) hintAt(f *flow, c search.Cell) (h hint) {
	var k contour
	if !f.cutsOff(c) {
		k.read(f.field, c)
		fs.readHint(&h, f, &k, c)
		return h
	}
	// Perhaps only something that will move on is in the way, so it goes to wait next to that.
	h = hint{steps: farAway, way: noHeading, walls: wallsAround(f.Ground, c) | shutSides(f.Grid, c)}
	if fs.hasStill(f) {
		k.read(&f.still, c)
		k.heedFences(f, c)
		h.way = fs.seek(&f.still, fs.stillGrid(f), &k, c)
	}
	return h
}

// cutsOff reports whether the flow's field knows no way from a cell.
func (f *flow) cutsOff(c search.Cell) bool { return f.grade == missing || !reaches(f.field, c) }

// guideAt returns the field that leads a follower from an open cell, and its grid.
func (fs *Flows) guideAt(f *flow, c search.Cell) (*search.Field, *search.Grid) {
	if f.cutsOff(c) {
		return &f.still, fs.stillGrid(f)
	}
	return f.field, f.Grid
}

// headingTo returns the way to a neighbouring cell. On a narrow torus two may lead there, and only one be allowed.
func (fs *Flows) headingTo(ground *search.Grid, from, neighbour search.Cell) heading {
	exits := ground.Exits(from.X, from.Y) &^ ground.Fences(from.X, from.Y)
	for side, next := range geom.Around(from) {
		if next, _ = fs.occ.Cell(next.X, next.Y); next == neighbour && exits>>side&1 != 0 {
			return heading(2 * side)
		}
	}
	return noHeading
}
