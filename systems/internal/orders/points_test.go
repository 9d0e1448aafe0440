package orders

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAPointSetGivesUpItsPointsNearestFirst(t *testing.T) {
	var set pointSet
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		set.points = set.points[:0]
		for i := range r.IntN(40) {
			set.points = append(set.points, point{r.IntN(9) - 4, r.IntN(9) - 4, i})
		}
		left := slices.Clone(set.points)
		for set.index(); len(left) > 0; left = left[1:] {
			x, y := r.IntN(21)-10, r.IntN(21)-10
			distance := func(p point) int { return (2*p.x-x)*(2*p.x-x) + (2*p.y-y)*(2*p.y-y) }
			slices.SortFunc(left, func(a, b point) int { return cmp.Or(distance(a)-distance(b), a.number-b.number) })
			if got, _ := set.takeNearestHalf(x, y); got != left[0] {
				t.Fatalf("seed %d: got %v, want %v", seed, got, left[0])
			}
		}
		if p, ok := set.takeNearestHalf(0, 0); ok {
			t.Fatalf("seed %d: %v comes twice", seed, p)
		}
	}
}
