package geom

import (
	"cmp"
	"sort"
)

// Sweep follows a point from an offset, at a velocity, for up to a tick. If the point is
// ever inside a shape before the limit, it returns the last time at which it was still
// outside, or 0. The line is followed exactly, so the thinnest graze counts.
func Sweep(s shape, from, velocity vec, limit fixed) (time fixed, touches bool) {
	if Inside(s, from) {
		return 0, true
	}
	x, y := int64(from.X), int64(from.Y)
	reach := Reach(s)
	if time = enterBox(reach, x, y, velocity, limit); time == limit || s.Radius == 0 {
		return time, time < limit
	}
	if s.Half == (vec{}) {
		time = enterDisc(s.Radius, x, y, velocity, limit)
		return time, time < limit
	}
	// A rounded box is two boxes in a cross, and a disc at each corner.
	time = enterBox(vec{X: reach.X, Y: s.Half.Y}, x, y, velocity, limit)
	time = enterBox(vec{X: s.Half.X, Y: reach.Y}, x, y, velocity, time)
	cornersX, cornersY := [2]int64{x - int64(s.Half.X), x + int64(s.Half.X)}, [2]int64{y - int64(s.Half.Y), y + int64(s.Half.Y)}
	for _, x := range cornersX[:1+sign(s.Half.X)] {
		for _, y := range cornersY[:1+sign(s.Half.Y)] {
			time = enterDisc(s.Radius, x, y, velocity, time)
		}
	}
	return time, time < limit
}

// ratio is a time as a fraction of a tick, whose denominator may be 0 for never or always.
type ratio struct{ over, under int64 }

func (r ratio) before(s ratio) bool { return r.over*s.under < s.over*r.under }

// slab returns when a point enters and leaves the band within half of zero.
func slab(half fixed, at int64, speed fixed) (enters, leaves ratio, ever bool) {
	if speed == 0 {
		return ratio{-1, 0}, ratio{1, 0}, abs(at) < uint64(half)
	}
	at *= int64(sign(speed))
	return ratio{-int64(half) - at, int64(speed.Abs())}, ratio{int64(half) - at, int64(speed.Abs())}, half > 0 && at < int64(half)
}

// enterBox returns when a point enters a box, rounded down, or the limit if that is sooner.
func enterBox(half vec, x, y int64, velocity vec, limit fixed) fixed {
	entersX, leavesX, everX := slab(half.X, x, velocity.X)
	entersY, leavesY, everY := slab(half.Y, y, velocity.Y)
	if !everX || !everY || !entersX.before(leavesY) || !entersY.before(leavesX) {
		return limit
	}
	enters := entersX
	if enters.before(entersY) {
		enters = entersY
	}
	if !enters.before(ratio{int64(limit), int64(one)}) {
		return limit
	}
	return fixed(max(enters.over, 0) * int64(one) / enters.under)
}

// enterDisc is enterBox for a disc that the point starts outside.
func enterDisc(radius fixed, x, y int64, velocity vec, limit fixed) fixed {
	vx, vy, r := int64(velocity.X), int64(velocity.Y), int64(radius)
	closing, speed := -(x*vx + y*vy), Dot(velocity, velocity)
	if closing <= 0 || !square(x*vy-y*vx).less(product(uint64(speed), uint64(r*r))) {
		return limit
	}
	// The line does enter, before its closest approach. Up to then, inside is for good.
	entered := func(time int) bool {
		t, unit := int64(time), int64(one)
		return square(x*unit+vx*t).plus(square(y*unit+vy*t)).less(square(r*unit)) ||
			!product(uint64(speed), uint64(t)).less(product(uint64(closing), uint64(unit)))
	}
	if !entered(int(limit)) {
		return limit
	}
	// In a jam most impacts are at once.
	const soon = 8
	if limit > soon && entered(soon) {
		limit = soon
	}
	return fixed(sort.Search(int(limit), entered) - 1)
}

// Sweep is the function [Sweep] for an offset that Delta gave. On a torus it tries each
// image of the shape that is the nearest for some part of the way.
func (s Space) Sweep(touch shape, from, velocity vec, limit fixed) (time fixed, touches bool) {
	width, height := fixed(s.Width)*one, fixed(s.Height)*one
	for time = limit; ; {
		if t, ok := Sweep(touch, from, velocity, time); ok {
			time, touches = t, true
		}
		if !s.Torus {
			return time, touches
		}
		_, leavesX, _ := slab(width/2, int64(from.X), velocity.X)
		_, leavesY, _ := slab(height/2, int64(from.Y), velocity.Y)
		switch end := (ratio{int64(time), int64(one)}); {
		case !leavesX.before(end) && !leavesY.before(end):
			return time, touches
		case leavesX.before(leavesY):
			from.X -= sign(velocity.X) * width
		default:
			from.Y -= sign(velocity.Y) * height
		}
	}
}

// Normal returns the direction out of a shape at an offset on or near its edge, at any length.
// From inside it is the shortest way out, and from the very middle it is zero. The velocity
// says which side of a sharp corner is about to be met.
func Normal(s shape, offset, velocity vec) vec {
	dx, dy := offset.X.Abs()-s.Half.X, offset.Y.Abs()-s.Half.Y
	normal := vec{X: sign(offset.X), Y: sign(offset.Y)}
	side := cmp.Compare(dx, dy)
	switch vx, vy := int64(velocity.X.Abs()), int64(velocity.Y.Abs()); {
	case s.Radius > 0 && dx > 0 && dy > 0:
		return vec{X: normal.X * dx, Y: normal.Y * dy}
	case s.Radius == 0 && dx >= 0 && dy >= 0:
		// The side that is reached last or, dead on the corner, the one that takes less speed away.
		side = cmp.Or(cmp.Compare(int64(dx)*vy, int64(dy)*vx), cmp.Compare(vy, vx))
	}
	if side > 0 {
		normal.Y = 0
	} else if side < 0 {
		normal.X = 0
	}
	return normal
}

// Along covers the way of a shape, at a velocity for a time, with areas that hug it, so
// that a long diagonal costs its length and not its bounding box. It passes each to visit
// with the time at which its stretch begins, in order, until visit returns false. On a torus
// an area reaches no further than it must to hold the nearest image of every cell.
func (s Space) Along(body shape, from, velocity vec, duration fixed, visit func(area Area, begins fixed) bool) {
	reach := Reach(body).Add(vec{X: 2, Y: 2}) // for rounding
	if s.Torus {
		reach = vec{X: min(reach.X, fixed(s.Width+1)*(one/2)), Y: min(reach.Y, fixed(s.Height+1)*(one/2))}
	}
	step := duration
	if stride, speed := max(2*one, min(reach.X, reach.Y)), Span(velocity); speed > stride {
		step = fixed(int64(stride) * int64(one) / int64(speed))
	}
	for begins, a := fixed(0), from; ; {
		ends := min(begins+step, duration)
		b := from.Add(velocity.Scale(ends))
		area := Area{
			(min(a.X, b.X) - reach.X).Floor(), (min(a.Y, b.Y) - reach.Y).Floor(),
			(max(a.X, b.X) + reach.X).Floor(), (max(a.Y, b.Y) + reach.Y).Floor(),
		}
		if !visit(area, begins) || ends == duration {
			return
		}
		begins, a = ends, b
	}
}
