// Package hot holds the small helpers of inner loops: arithmetic without branches, and slices that grow only once.
package hot

import "math/bits"

// Modulo is a % n, but never negative.
func Modulo(a, n int) int { return (a%n + n) % n }

// Abs has no branch to mispredict.
func Abs(n int) int {
	sign := n >> (bits.UintSize - 1)
	return n ^ sign - sign
}

// Clamp returns the value in a range that is nearest to v.
func Clamp(v, lowest, highest int) int { return max(lowest, min(v, highest)) }

// OneIf compiles without a branch. Inner loops use it to append to a list
// conditionally: always store, then grow the list by OneIf(wanted).
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// AtLeast returns s if it has n elements or more, and else n zeroes.
func AtLeast[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return make([]T, n)
}

// WithRoom returns s if it has capacity for n elements, and else a copy that has.
func WithRoom[T any](s []T, n int) []T {
	if cap(s) >= n {
		return s
	}
	return append(make([]T, 0, n), s...)
}

// LowBits returns a word with its n lowest bits set.
func LowBits(n int) uint64 { return 1<<uint(n) - 1 }
