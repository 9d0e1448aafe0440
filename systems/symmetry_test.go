package systems_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// symmetry is one of the eight turns and mirrorings of a map. A test describes its scene
// once, upright, and passes every cell, place and direction through it.
type symmetry struct {
	width, height      int // of the upright map
	flipX, flipY, swap bool
	number             int // from 0 to 7
}

// eachSymmetry runs a test in all eight turns and mirrorings of a map of this size. A quick run
// takes two that differ in every way, and the test's name chooses which, so that the suite covers all.
func eachSymmetry(t *testing.T, width, height int, test func(t *testing.T, y symmetry)) {
	t.Helper()
	chosen := int(crc32.ChecksumIEEE([]byte(t.Name())) % 8)
	for i := range 8 {
		if seedsTimes() == 0 && i != chosen && i != chosen^7 {
			continue
		}
		y := symmetry{width, height, i&1 != 0, i&2 != 0, i&4 != 0, i}
		t.Run(fmt.Sprint("symmetry", i), func(t *testing.T) { test(t, y) })
	}
}

// decimal returns the nearest Fixed.
func decimal(f float64) Fixed { return Fixed(math.Round(f * float64(One))) }

// vec turns an offset or a velocity.
func (y symmetry) vec(dx, dy float64) Vec {
	if y.flipX {
		dx = -dx
	}
	if y.flipY {
		dy = -dy
	}
	if y.swap {
		dx, dy = dy, dx
	}
	return Vec{X: decimal(dx), Y: decimal(dy)}
}

// at turns a position.
func (y symmetry) at(px, py float64) Vec {
	w, h := float64(y.width)/2, float64(y.height)/2
	return symmetry{swap: y.swap}.vec(w, h).Add(y.vec(px-w, py-h))
}

func (y symmetry) mid(cx, cy int) Vec          { return y.at(float64(cx)+0.5, float64(cy)+0.5) }
func (y symmetry) cell(cx, cy int) search.Cell { return y.mid(cx, cy).Cell() }

// box turns a box of this full width and height.
func (y symmetry) box(width, height float64) Shape {
	size := y.vec(width, height)
	return Box(size.X.Abs(), size.Y.Abs())
}

// level returns the turned map, with walls where the upright one has them. Nil is no walls.
func (y symmetry) level(t testing.TB, topology search.Topology, wall func(x, y int) bool) *search.Grid {
	t.Helper()
	size := y.vec(float64(y.width), float64(y.height))
	g := blank(t, size.X.Abs().Floor(), size.Y.Abs().Floor(), topology)
	for i := 0; wall != nil && i < y.width*y.height; i++ {
		c := y.cell(i%y.width, i/y.width)
		g.SetBlocked(c.X, c.Y, wall(i%y.width, i/y.width))
	}
	return g
}
