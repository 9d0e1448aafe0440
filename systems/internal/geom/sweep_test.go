package geom

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// insideAt is Inside for a point on its way, in numbers of any size.
func insideAt(s shape, from, velocity vec, time fixed) bool {
	beyond := func(at, speed, half fixed) *big.Int {
		n := int64(at)*int64(one) + int64(speed)*int64(time)
		return big.NewInt(max(n, -n) - int64(half)*int64(one))
	}
	x, y := beyond(from.X, velocity.X, s.Half.X), beyond(from.Y, velocity.Y, s.Half.Y)
	if x.Sign() < 0 && y.Sign() < 0 {
		return true
	}
	sum, radius := new(big.Int), big.NewInt(int64(s.Radius)*int64(one))
	for _, n := range []*big.Int{x, y} {
		if n.Sign() > 0 {
			sum.Add(sum, n.Mul(n, n))
		}
	}
	return sum.Cmp(radius.Mul(radius, radius)) < 0
}

func TestASweepIsExactAtEveryScale(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 6000 {
		scale := []int32{4, 100, int32(one), int32(MaxExtent)}[round%4]
		size := func() fixed { return fixed(random.Int32N(scale) * random.Int32N(2)) }
		offset := func() fixed { return fixed(random.Int32N(4*scale+1) - 2*scale) }
		s, from, velocity := shape{Half: vec{X: size(), Y: size()}, Radius: size()}, vec{X: offset(), Y: offset()}, vec{X: offset(), Y: offset()}
		limit := 1 + fixed(random.Int32N(int32(one)))
		time, touches := Sweep(s, from, velocity, limit)
		if touches && !Inside(s, from) {
			hits++
			if insideAt(s, from, velocity, time) || !insideAt(s, from, velocity, time+1) {
				t.Fatalf("%+v from %v at %v is not entered just after %d", s, from, velocity, time)
			}
		}
		for sample := fixed(0); sample < time; sample += limit/16 + 1 {
			if insideAt(s, from, velocity, sample) {
				t.Fatalf("%+v from %v at %v is entered by %d, not %d", s, from, velocity, sample, time)
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d hits", hits)
	}
}

func TestOnlyWhatGoesInsideTouches(t *testing.T) {
	for _, s := range []shape{{Radius: one}, {Half: vec{X: one, Y: one}}, {Half: vec{X: one / 2, Y: one / 2}, Radius: one / 2}} {
		for y, want := range map[fixed]bool{one: false, one - 1: true} {
			if _, touches := Sweep(s, vec{X: -2000*one - 7, Y: y}, vec{X: MaxSpeed}, one); touches != want {
				t.Errorf("%+v passed at %d: %t", s, y, touches)
			}
		}
	}
}

func TestASharpCornerAnswersWithTheSideMet(t *testing.T) {
	box := shape{Half: vec{X: one, Y: one}}
	for _, c := range []struct{ offset, velocity, want vec }{
		{vec{X: one + 9, Y: one + 2}, vec{X: -100, Y: -1}, vec{Y: 1}},
		{vec{X: one, Y: -one}, vec{X: -1, Y: 5}, vec{X: 1}},
		{vec{X: one, Y: -one}, vec{X: -5, Y: 5}, vec{X: 1, Y: -1}},
	} {
		if got := Normal(box, c.offset, c.velocity); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestADeflectedVelocityNeverHeadsIn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	some := func() vec { return vec{X: fixed(random.Int32N(20001) - 10000), Y: fixed(random.Int32N(20001) - 10000)} }
	for range 2000 {
		velocity, normal := some(), some()
		if inward := Dot(velocity, normal); inward < 0 {
			slid, bounced := Deflect(velocity, normal, 0), Deflect(velocity, normal, -inward)
			if Dot(slid, normal) < 0 || Dot(bounced, normal) < 0 || (bounced.Length()-velocity.Length()).Abs() > 2 {
				t.Fatalf("%v off %v slides at %v and bounces at %v", velocity, normal, slid, bounced)
			}
		}
	}
}

func TestASweepRoundATorusMeetsTheFirstOfAllImages(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	some := func() vec {
		return vec{X: fixed(random.Int32N(int32(12*one))) - 6*one, Y: fixed(random.Int32N(int32(12*one))) - 6*one}
	}
	for range 500 {
		torus := Space{1 + random.IntN(4), 1 + random.IntN(4), true}
		s, from, velocity := shape{Radius: 1 + fixed(random.Int32N(int32(one)))}, torus.Delta(vec{}, some()), some()
		want := one
		for lap := range 17 * 17 {
			image := vec{X: fixed((lap%17-8)*torus.Width) * one, Y: fixed((lap/17-8)*torus.Height) * one}
			want, _ = Sweep(s, from.Add(image), velocity, want)
		}
		if got, _ := torus.Sweep(s, from, velocity, one); got != want {
			t.Fatalf("%+v: %+v from %v at %v is met at %d, want %d", torus, s, from, velocity, got, want)
		}
	}
}
