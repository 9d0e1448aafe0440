package geom

import "math/bits"

// Dot returns the dot product, in units of 1/65,536 squared.
func Dot(a, b vec) int64 { return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) }

// Span returns a vector's length along its longer axis.
func Span(v vec) fixed { return max(v.X.Abs(), v.Y.Abs()) }

// Reverse returns −v.
func Reverse(v vec) vec { return vec{X: -v.X, Y: -v.Y} }

// Resize is Vec.WithLength, but as exact for a vector of a few units as for a long one.
func Resize(v vec, length fixed) vec {
	shift := max(29-bits.Len32(uint32(Span(v))), 0)
	return vec{X: v.X << shift, Y: v.Y << shift}.WithLength(length)
}

// Per returns the velocity that covers an offset in a time, up to MaxSpeed.
func Per(offset vec, time fixed) vec {
	axis := func(f fixed) fixed {
		return fixed(min(max(int64(f)*int64(one)/int64(time), -int64(MaxSpeed)), int64(MaxSpeed)))
	}
	return vec{X: axis(offset.X), Y: axis(offset.Y)}
}

func sign(f fixed) fixed { return min(max(f, -1), 1) }

func abs(n int64) uint64 { return uint64(max(n, -n)) }

// wide is an unsigned number of 128 bits.
type wide struct{ high, low uint64 }

func product(a, b uint64) wide {
	high, low := bits.Mul64(a, b)
	return wide{high, low}
}

func square(n int64) wide { return product(abs(n), abs(n)) }

func (w wide) plus(v wide) wide {
	low, carry := bits.Add64(w.low, v.low, 0)
	return wide{w.high + v.high + carry, low}
}

func (w wide) less(v wide) bool { return w.high < v.high || w.high == v.high && w.low < v.low }

// over returns w / n, rounded down, which must fit in 64 bits.
func (w wide) over(n uint64) uint64 {
	quotient, _ := bits.Div64(w.high, w.low, n)
	return quotient
}

// Deflect adds to a velocity along a normal of any length, until its dot product with
// that has risen to a target. Rounding never leaves it heading further in than both
// the target and zero, or it would meet the same surface again at once.
func Deflect(velocity, normal vec, target int64) vec {
	rise, scale := abs(target-Dot(velocity, normal)), uint64(Dot(normal, normal))
	rounded := func(bias uint64) vec {
		axis := func(n fixed) fixed {
			return sign(n) * fixed(product(rise, uint64(n.Abs())).plus(wide{low: bias}).over(scale))
		}
		return velocity.Add(vec{X: axis(normal.X), Y: axis(normal.Y)})
	}
	if nearest := rounded(scale / 2); Dot(nearest, normal) >= min(target, 0) {
		return nearest
	}
	return rounded(scale - 1)
}
