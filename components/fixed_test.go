package components

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestCellsRoundDownBelowZero(t *testing.T) {
	got := Vec{X: -1, Y: -One - 1}.Cell()
	if want := (search.Cell{X: -1, Y: -2}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLengthIsTheFloorOfTheRoot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		span := int64(1) << (1 + random.IntN(30))
		x, y := random.Int64N(2*span)-span, random.Int64N(2*span)-span
		length := int64(Vec{Fixed(x), Fixed(y)}.Length())
		if square := x*x + y*y; length*length > square || (length+1)*(length+1) <= square {
			t.Fatalf("length of (%d, %d) is %d", x, y, length)
		}
	}
}

func TestEveryAngleAgreesWithFloats(t *testing.T) {
	const length = 1000 * One
	for turn := range 1 << 16 {
		a := Angle(turn)
		v := a.Vec(length)
		sin, cos := math.Sincos(float64(turn) * 2 * math.Pi / (1 << 16))
		if off := math.Hypot(v.X.Float64()-1000*cos, v.Y.Float64()-1000*sin); off > 1e-4 {
			t.Fatalf("angle %d gives %v, off by %g", a, v, off)
		}
		if off := int16(v.Angle() - a); off < -1 || off > 1 {
			t.Fatalf("angle %d comes back as %d", a, v.Angle())
		}
	}
}
