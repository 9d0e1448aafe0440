package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestAFieldFilledInPartsEqualsOneFilledAtOnce(t *testing.T) {
	var w search.Workspace
	var whole, parts search.Field
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 3))
		width, height := 1+r.IntN(30), 1+r.IntN(30)
		if seed%10 == 0 { // far enough to pass what 16 bits hold
			width, height = 700, 2
		}
		g, _ := search.NewGrid(width, height, search.Topology(r.IntN(2)))
		cell := func() search.Cell { return search.Cell{X: r.IntN(width), Y: r.IntN(height)} }
		for range width * height * 2 {
			switch c, odds := cell(), r.IntN(40); {
			case seed%10 == 0:
				g.SetCost(c.X, c.Y, 255)
			case odds < 4:
				g.SetBlocked(c.X, c.Y, true)
			case odds == 4 && seed%2 == 0:
				g.SetExits(c.X, c.Y, search.Sides(r.IntN(16)))
			case odds == 5 && seed%3 == 0:
				_ = g.SetLink(search.Link{From: c, To: cell(), Cost: int(seed%2) + r.IntN(9)}) // one with equal ends is refused
			default:
				g.SetCost(c.X, c.Y, uint8(min(seed%4, 1))+uint8(r.IntN(9)))
			}
		}
		sources, opts := []search.Cell{cell(), cell()}[:1+seed%7/6], search.FieldOptions{Inward: seed%5 < 4, Moves: search.Moves(seed % 11 / 9), IgnoreCosts: seed%13 == 1}
		w.Field(&whole, g, sources, opts)
		for front := w.BeginField(&parts, g, nil, sources, opts); len(front) > 0; {
			front = w.ExtendField(&parts, g, front, r.IntN(60))
			if data, _ := parts.MarshalBinary(); r.IntN(4) == 0 && parts.UnmarshalBinary(data) != nil {
				t.Fatalf("seed %d: a part cannot be read back", seed)
			}
		}
		for i := range width * height {
			c := search.Cell{X: i % width, Y: i / width}
			got, reached := parts.Cost(c.X, c.Y)
			if want, ok := whole.Cost(c.X, c.Y); got != want || reached != ok {
				t.Fatalf("seed %d, %v: %d, want %d", seed, c, got, want)
			}
			if i%37 != 0 || !reached {
				continue
			}
			if way := parts.Path(nil, g, c); len(way) == 0 || !slices.Contains(sources, way[len(way)-1]) {
				t.Fatalf("seed %d: the way from %v is %v", seed, c, way)
			}
		}
	}
}
