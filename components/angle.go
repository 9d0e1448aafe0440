package components

// Angle is a direction in 65,536ths of a turn, clockwise on screen from the
// positive X axis. It wraps by itself, and int16(b-a) is the short turn from a to b.
type Angle uint16

// QuarterTurn is a right angle.
const QuarterTurn Angle = 1 << 14

// Vec returns the vector of the given length that points along a.
func (a Angle) Vec(length Fixed) Vec {
	return Vec{
		X: Fixed(sine(a+QuarterTurn) * int64(length) / sineUnit),
		Y: Fixed(sine(a) * int64(length) / sineUnit),
	}
}

// Angle returns the direction of v, or 0 for the zero vector.
func (v Vec) Angle() Angle {
	var a Angle
	if v == (Vec{}) {
		return a
	}
	if v.Y < 0 || v.Y == 0 && v.X < 0 {
		a = 2 * QuarterTurn
	}
	// Bisect the half turn: keep each bit that does not carry a past v.
	for bit := QuarterTurn; bit > 0; bit /= 2 {
		if try := a + bit; sine(try+QuarterTurn)*int64(v.Y) >= sine(try)*int64(v.X) {
			a = try
		}
	}
	return a
}

const sineUnit = 1 << 30

// sine returns sin(a) × sineUnit by its Taylor series. It uses integers alone, as
// math.Sin gives different bits on different processors.
func sine(a Angle) int64 {
	const halfPi = 1686629713 // π/2 × sineUnit
	sign := int64(1)
	if a >= 2*QuarterTurn {
		a, sign = a-2*QuarterTurn, -1
	}
	a = min(a, 2*QuarterTurn-a)
	if a == QuarterTurn {
		return sign * sineUnit
	}
	x := int64(a) * halfPi / int64(QuarterTurn)
	square := x * x / sineUnit
	sum := int64(sineUnit)
	for n := int64(12); n > 0; n -= 2 {
		sum = sineUnit - square*sum/sineUnit/(n*(n+1))
	}
	return sign * x * sum / sineUnit
}
