package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// moverKinds is every kind of mover that has code of its own.
var moverKinds = []struct {
	name string
	piece
}{
	{"bodiless", piece{kind: aNavigator}},
	{"unit", piece{kind: aNavigator, solid: true, team: 1}},
	{"diagonal unit", piece{kind: aNavigator, solid: true, team: 1, diagonal: true}},
	{"any-angle bodiless", piece{kind: aNavigator, anyAngle: true}},
	{"any-angle unit", piece{kind: aNavigator, solid: true, team: 1, anyAngle: true}},
	{"horizon bodiless", piece{kind: aNavigator, horizon: 8}},
	{"horizon unit", piece{kind: aNavigator, solid: true, team: 1, horizon: 8}},
	{"follower", piece{kind: aFollower}},
	{"solid follower", piece{kind: aFollower, solid: true, team: 1}},
}

func allMovers(piece) bool        { return true }
func onlyNavigators(p piece) bool { return p.kind == aNavigator }

// A course is one mover on a drawn map, in a trial that checks each of its moves. Its methods take
// the upright drawing's cells, each of which is a square of scale cells on the map.
type course struct {
	*trial
	y        symmetry
	scale    int
	model    piece
	mover    *player
	arrivals *[]systems.Arrival
}

// eachCourse runs a test for each kind of mover that it applies to, in each symmetry,
// at each size and several speeds. The map is magnified by the size, so that the puzzle stays the same.
func eachCourse(t *testing.T, rows string, applies func(piece) bool, test func(c *course)) {
	t.Helper()
	eachCourseAt(t, rows, applies, func(size int) int { return size }, test)
}

// eachTrueCourse is eachCourse on the map as it is drawn.
func eachTrueCourse(t *testing.T, rows string, applies func(piece) bool, test func(c *course)) {
	t.Helper()
	eachCourseAt(t, rows, applies, func(int) int { return 1 }, test)
}

func eachCourseAt(t *testing.T, rows string, applies func(piece) bool, scaleOf func(size int) int, test func(c *course)) {
	t.Helper()
	upright := drawn(t, rows)
	for _, kind := range moverKinds {
		for size := 1; size <= 3; size++ {
			model, scale := kind.piece, scaleOf(size)
			if model.name, model.size = 'a', size; !applies(model) || model.kind == aFollower && size > 1 {
				continue
			}
			t.Run(fmt.Sprint(kind.name, " of size ", size), func(t *testing.T) {
				eachSymmetry(t, upright.Width()*scale, upright.Height()*scale, func(t *testing.T, y symmetry) {
					// By the symmetry and not by a count, so that a case is the same whichever others run.
					if model.speed = []Fixed{One / 4, One / 3, 3 * One / 2}[(size+1+y.number)%3]; model.kind == aFollower {
						model.speed = min(model.speed, One/2)
					}
					c := &course{trial: newTrial(t, magnified(t, upright, y, scale), systems.Config{}), y: y, scale: scale, model: model}
					c.arrivals = collect[systems.Arrival](c.stage, "arrivals")
					test(c)
				})
			})
		}
	}
}

func magnified(t *testing.T, upright *search.Grid, y symmetry, scale int) *search.Grid {
	level := y.level(t, search.Bounded, func(x, y int) bool { return upright.Blocked(x/scale, y/scale) })
	for i := range y.width * y.height {
		c := y.cell(i%y.width, i/y.width)
		level.SetCost(c.X, c.Y, upright.Terrain(i%y.width/scale, i/y.width/scale))
	}
	return level
}

// spot returns the cell in which the mover stands with its upper left corner on that of a drawn cell.
func (c *course) spot(x, y int) search.Cell {
	half := float64(c.model.size) / 2
	return cellUnder(c.y.at(float64(x*c.scale)+half, float64(y*c.scale)+half), c.model.size)
}

func (c *course) to(x, y int) aim { return aim{kind: CellGoal, at: c.spot(x, y)} }

// sides turns a set of sides.
func (c *course) sides(upright search.Sides) (turned int) {
	ways := [][2]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	for i, way := range ways {
		if upright>>i&1 != 0 {
			turned |= 1 << slices.IndexFunc(ways, func(w [2]float64) bool { return symmetry{}.vec(w[0], w[1]) == c.y.vec(way[0], way[1]) })
		}
	}
	return turned
}

// edit applies an event to all of a drawn cell.
func (c *course) edit(x, y int, e event) {
	for i := range c.scale * c.scale {
		e.at = c.y.cell(x*c.scale+i%c.scale, y*c.scale+i/c.scale)
		c.apply(e)
	}
}

func (c *course) build(x, y int) {
	c.add(piece{name: 'b', kind: aBuilding, at: c.spot(x, y), size: c.model.size})
}

// mark puts a target on one cell of the map itself.
func (c *course) mark(name byte, x, y int) *player {
	return c.add(piece{name: name, kind: aTarget, at: c.y.cell(x, y), size: 1})
}

func (c *course) start(x, y int, class uint8, goal aim) {
	p := c.model
	p.at, p.class = c.spot(x, y), class
	c.mover = c.add(p)
	c.order(c.mover, goal)
}

func (c *course) fail(format string, args ...any) {
	c.t.Helper()
	c.t.Fatalf("%s\n%v\nnow at %s on\n%v", fmt.Sprintf(format, args...), c.mover.piece, inCells(c.mover.now), c.level)
}

func (c *course) pass(ticks int) {
	c.t.Helper()
	for range ticks {
		if b := c.tick(); b != nil {
			c.fail("%v", b)
		}
	}
}

func (c *course) until(what string, done func() bool) {
	c.t.Helper()
	for end := c.Ticks() + 600; !done(); c.pass(1) {
		if c.Ticks() == end {
			c.fail("it never %s", what)
		}
	}
}

func (c *course) arrived() bool {
	return slices.Contains(*c.arrivals, systems.Arrival{Entity: c.mover.entity})
}

// arrives runs until the mover has arrived, and is in a drawn cell.
func (c *course) arrives(x, y int) {
	c.t.Helper()
	c.until("arrives", func() bool { return c.arrived() && c.mover.cell == c.spot(x, y) })
}

// sees asks both queries whether a ray from the mover meets no wall before a target.
func (c *course) sees(target *player) bool {
	c.t.Helper()
	_, hit := c.Cast(Shape{}, c.mover.now, c.Delta(c.mover.now, target.now), systems.Filter{Layers: Walls})
	var found []donburi.Entity
	for _, n := range c.Nearest(nil, c.mover.now, systems.Filter{Layers: food}, systems.NearestOptions{HiddenBy: Walls}) {
		found = append(found, n.Entity)
	}
	equal(c.t, "Nearest finds it", slices.Contains(found, target.entity), !hit)
	return !hit
}

// again returns a new course like one that has not begun.
func (c *course) again() *course {
	fresh := &course{trial: newTrial(c.t, c.level, systems.Config{}), y: c.y, scale: c.scale, model: c.model}
	fresh.arrivals = collect[systems.Arrival](fresh.stage, "arrivals")
	return fresh
}
