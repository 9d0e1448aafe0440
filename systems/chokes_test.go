package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A crossing is an army west of a wall or a river, and an order to a cell on or near the one way over.
type crossing struct {
	width, length int // of the gap
	sizes         []int
	nav           NavigatorData
	to            search.Cell
}

const gapX, gapY = 24, 13

func randomCrossing(seed int) crossing {
	r := rand.New(rand.NewPCG(uint64(seed), 22))
	c := crossing{width: 2 + r.IntN(3), length: 1 + 2*r.IntN(3)}
	c.nav = NavigatorData{Speed: One / 4, Diagonal: r.IntN(3) > 0, AnyAngle: r.IntN(2) == 0, Partial: r.IntN(2) == 0}
	widest, odds := 1+r.IntN(min(c.width, 3)), []int{1, 3, 5}[r.IntN(3)]
	for range 10 + r.IntN(31) {
		if c.sizes = append(c.sizes, 1); r.IntN(odds) == 0 {
			c.sizes[len(c.sizes)-1] += r.IntN(widest)
		}
	}
	c.to = cell(gapX-3+r.IntN(c.length+8), gapY-3+r.IntN(c.width+6))
	return c
}

// muster makes the army, in columns with the first nearest the gap.
func (c crossing) muster(t *testing.T, y symmetry) (s stage, units []donburi.Entity) {
	s = newStage(t, systems.Config{Map: y.level(t, search.Bounded, func(x, y int) bool {
		return x >= gapX && x < gapX+c.length && (y < gapY || y >= gapY+c.width)
	})})
	right, top, column := 14, 3, slices.Max(c.sizes)
	for _, size := range c.sizes {
		if top+size > 27 {
			right, top = right-column, 3
		}
		half := float64(size) / 2
		units, top = append(units, s.sizedUnit(y.at(float64(right)+half, float64(top)+half), c.nav, decimal(half-0.1))), top+size
	}
	return s, units
}

// need returns the ticks that the longest walk and the queue at the gap take.
func (c crossing) need(s stage, units []donburi.Entity) int {
	var walk search.Cost
	queue := 0.0
	for i, unit := range units {
		from, _ := s.standsIn(unit)
		opts := search.PathOptions{Size: c.sizes[i]}
		if c.nav.Diagonal {
			opts.Moves = search.Eight
		}
		walk = max(walk, s.Workspace().Path(nil, s.Map(), from, s.orders(unit).Goal.Cell, opts).Cost)
		queue += float64(c.sizes[i]) / float64(c.width/c.sizes[i])
	}
	return int((float64(walk)/float64(search.Straight) + queue) / c.nav.Speed.Float64())
}

func TestAGroupSentOverAChokeIsSoonAtRest(t *testing.T) {
	var sum, worst float64
	for seed := range seeds(150) {
		c, y := randomCrossing(seed), symmetry{50, 30, seed&1 != 0, seed&2 != 0, seed&4 != 0, seed % 8}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, units := c.muster(t, y)
			arrivals := collect[systems.Arrival](s, "arrivals")
			s.SendGroup(units, systems.GroupOrder{To: y.cell(c.to.X, c.to.Y)})
			need := c.need(s, units)
			t.Logf("%+v needs %d ticks", c, need)
			s.runApart(2*need, s.allArrived(units...))
			sum, worst = sum+float64(s.Ticks())/float64(need), max(worst, float64(s.Ticks())/float64(need))
			s.runApart(6, s.quietFor(4))
			equal(t, "arrivals", len(*arrivals), len(units))
			sides := map[int]bool{}
			for i, unit := range units {
				// The offset from the gap's middle, along the way over.
				off, along := s.at(unit).Sub(y.at(gapX+float64(c.length)/2, 0)), y.vec(1, 0)
				x := off.X.Mul(along.X) + off.Y.Mul(along.Y)
				if sides[int(min(max(x, -1), 1))] = true; 2*x.Abs() < Fixed(c.length+c.sizes[i])*One || len(sides) > 1 {
					t.Fatalf("they rest in the gap, or on both sides:\n%s", s.picture())
				}
			}
			if c.to.X < gapX && sides[1] || c.to.X >= gapX+c.length && sides[-1] {
				t.Fatalf("they rest on the wrong side:\n%s", s.picture())
			}
		})
	}
	t.Logf("time taken over time needed: %.2f in the mean, %.2f at worst", sum/float64(seeds(150)), worst)
}
