package scenetest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// Random is a small scene made from a seed, with walls, lakes, dear cells, buildings, one-way cells and links.
type Random struct {
	*Scene
	*rand.Rand
	Built map[search.Cell]bool
}

// NewRandom returns the scene of a seed, with [OnFoot] defined. Each cell is drawn from some glyphs.
func NewRandom(t testing.TB, seed int, glyphs string) Random {
	t.Helper()
	r := Random{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), Built: map[search.Cell]bool{}}
	var picture strings.Builder
	width := 5 + r.IntN(5)
	for range 5 + r.IntN(5) {
		for range width {
			picture.WriteByte(glyphs[r.IntN(len(glyphs))])
		}
		picture.WriteByte(' ')
	}
	r.Scene = New(t, search.Topology(r.IntN(2)), picture.String())
	r.ForbidLakes()
	for range r.IntN(8) {
		c := r.AnyCell()
		r.Build(c)
		r.Built[c] = true
	}
	for range r.IntN(2) * 3 {
		c, from, to := r.AnyCell(), r.AnyCell(), r.AnyCell()
		r.Map.Level().SetExits(c.X, c.Y, search.Sides(r.IntN(16)))
		if from != to {
			Must(t, r.Map.Level().SetLink(search.Link{From: from, To: to, Cost: 1 + r.IntN(4)}))
		}
	}
	return r
}

// AnyCell returns a cell of the map.
func (r Random) AnyCell() search.Cell { return At(r.IntN(r.Map.Width), r.IntN(r.Map.Height)) }

// Cheapest returns the least cost from a cell to each that it leads to. It relaxes every step until
// nothing changes, so that it shares nothing with the searches that it checks.
func (r Random) Cheapest(from search.Cell, price func(from, to search.Cell) (search.Cost, bool)) map[search.Cell]search.Cost {
	costs := map[search.Cell]search.Cost{from: 0}
	for queue := []search.Cell{from}; len(queue) > 0; queue = queue[1:] {
		for to := range r.Map.Cells(r.Map.All()) {
			cost, ok := price(queue[0], to)
			cost += costs[queue[0]]
			if known, seen := costs[to]; ok && (!seen || cost < known) {
				costs[to], queue = cost, append(queue, to)
			}
		}
	}
	return costs
}
