package step_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

func noEstimate(search.Cell) search.Cost { return 0 }

func exitsFrom(m step.Model, from search.Cell, estimate func(search.Cell) search.Cost) (cells []search.Cell) {
	finder := step.NewFinder()
	for _, exit := range finder.Exits(m, from, estimate) {
		cells = append(cells, exit.Cell)
	}
	return cells
}

func TestEachShoreHasOneExitAndTheBestComesFirst(t *testing.T) {
	_, m := onFoot(t, ".2222. .2222. .2222.", 1)
	Equal(t, "by cost", exitsFrom(m, At(2, 1), noEstimate), []search.Cell{At(0, 1), At(5, 1)})
	farFromTheCorner := func(c search.Cell) search.Cost { return 20 * m.Grid.Estimate(c, At(5, 0), search.Four) }
	Equal(t, "with an estimate", exitsFrom(m, At(2, 1), farFromTheCorner), []search.Cell{At(5, 0), At(0, 0)})
}

func TestALedgeOrASealedCornerPartsAShore(t *testing.T) {
	s, m := onFoot(t, "2. 2.", 1)
	s.Map.Level().SetExits(1, 1, search.East)
	Equal(t, "a ledge", exitsFrom(m, At(0, 0), noEstimate), []search.Cell{At(1, 0), At(1, 1)})
	_, m = onFoot(t, "2. .#", 1)
	Equal(t, "a corner", len(exitsFrom(m, At(0, 0), noEstimate)), 2)
	_, m = onFoot(t, "2. ..", 1)
	Equal(t, "an open corner", len(exitsFrom(m, At(0, 0), noEstimate)), 1)
}

func TestAWayOutDoesNotTunnel(t *testing.T) {
	for picture, want := range map[string]int{".##.": 2, ".###.": 1} {
		_, m := onFoot(t, picture, 1)
		Equal(t, picture, len(exitsFrom(m, At(1, 0), noEstimate)), want)
	}
	for length, want := range map[int]int{9: 2, 10: 1} {
		s, m := onFoot(t, strings.Repeat(".", length+2), 1)
		for x := range length {
			s.Build(At(1+x, 0))
		}
		Equal(t, fmt.Sprint("under ", length, " buildings"), len(exitsFrom(m, At(1, 0), noEstimate)), want)
	}
}

func TestAFarShoreIsFoundAcrossAGreatLake(t *testing.T) {
	row := strings.Repeat("2", 60)
	_, m := onFoot(t, strings.Repeat("."+row+". ", 60), 1)
	Equal(t, "along its row", exitsFrom(m, At(1, 30), noEstimate), []search.Cell{At(0, 30), At(61, 30)})
	_, m = onFoot(t, strings.Repeat(row+"2 ", 60)+row+".", 1)
	Equal(t, "on neither its row nor its column", exitsFrom(m, At(0, 0), noEstimate), []search.Cell{At(60, 60)})
}

// mayLeave is the rule of a way out as the docs give it, for a mover one cell wide.
func mayLeave(r Random, from, to search.Cell) (search.Cost, bool) {
	level := r.Map.Level()
	wall := func(c search.Cell) bool { return level.Blocked(c.X, c.Y) }
	lake := func(c search.Cell) bool { return level.Terrain(c.X, c.Y) == Lake }
	free := func(c search.Cell) bool { return !wall(c) && !lake(c) && !r.Built[c] }
	if free(from) {
		return 0, false
	}
	for side, next := range geom.Around(from) {
		if next, _ = level.Wrap(next); next == to && level.Exits(from.X, from.Y)>>side&1 != 0 &&
			(wall(from) || !wall(to) && (lake(from) || !lake(to)) && (r.Built[from] || !r.Built[to])) {
			return step.Penalty, true
		}
	}
	link, linked := level.Link(from, to)
	return step.Penalty + search.Cost(link.Cost)*search.Straight, linked && free(to)
}

func TestWaysOutAreThoseOfAPlainSearch(t *testing.T) {
	finder := step.NewFinder()
	for seed := range 300 {
		r := NewRandom(t, seed, "..2222#")
		m, from := r.View(OnFoot).Model(search.Four, 1), r.AnyCell()
		if m.Fits(from) {
			continue
		}
		costs := r.Cheapest(from, func(a, b search.Cell) (search.Cost, bool) { return mayLeave(r, a, b) })
		var want []search.Cost
		for c, cost := range costs {
			if m.Fits(c) {
				want = append(want, cost)
			}
		}
		what, exits := fmt.Sprint("seed ", seed, ": "), finder.Exits(m, from, noEstimate)
		Equal(t, what+"there is a way out", len(exits) > 0, len(want) > 0)
		for i, exit := range exits {
			if i == 0 {
				Equal(t, what+"the best cost", exit.Cost, slices.Min(want))
			}
			Equal(t, what+"an exit's cost", exit.Cost, costs[exit.Cell])
			way := finder.AppendWayTo(nil, exit)
			Equal(t, what+"the first, second and last cells", []search.Cell{way[0].Cell(), way[1].Cell(), way[len(way)-1].Cell()}, []search.Cell{from, finder.FirstStepTo(exit), exit.Cell})
			for j := 1; j < len(way); j++ {
				_, may := mayLeave(r, way[j-1].Cell(), way[j].Cell())
				Equal(t, what+"the rule and the model allow a step", may && m.CanEscape(way[j-1].Cell(), way[j].Cell()), true)
			}
		}
	}
}

func TestAWayWithTollsIsThatOfAPlainSearch(t *testing.T) {
	finder := step.NewFinder()
	for seed := range 200 {
		r := NewRandom(t, seed, "........32#")
		m, from, to := r.View(OnFoot).Model([]search.Moves{search.Four, search.Eight}[seed%2], 1+seed%5/4), r.AnyCell(), r.AnyCell()
		toll := func(a, b search.Cell) (search.Cost, bool) {
			n := (7*a.X + 3*b.X + 5*b.Y + seed) % 9
			return search.Cost(n/3) * search.Straight, n != 0
		}
		price := func(a, b search.Cell) (search.Cost, bool) {
			move := m.Step(a, b)
			extra, ok := toll(a, b)
			return move.Cost + extra, ok && move.Open && !move.Link
		}
		what := fmt.Sprint("seed ", seed, ": ")
		want, exists := r.Cheapest(from, price)[to]
		way, found := finder.Way(nil, m, from, &step.Aim{To: to, Toll: toll, Under: math.MaxInt64, Work: math.MaxInt})
		if Equal(t, what+"found", found, exists); !found || from == to {
			continue
		}
		var cost search.Cost
		for i := 1; i < len(way); i++ {
			paid, ok := price(way[i-1].Cell(), way[i].Cell())
			Equal(t, what+"a step is allowed", ok, true)
			cost += paid
		}
		Equal(t, what+"the cost", cost, want)
		work := finder.Work()
		_, found = finder.Way(nil, m, from, &step.Aim{To: to, Toll: toll, Under: math.MaxInt64, Work: work / 2})
		Equal(t, what+"found for half the work", found, false)
		_, found = finder.Way(nil, m, from, &step.Aim{To: to, Toll: toll, Under: want, Work: math.MaxInt})
		Equal(t, what+"found under its own cost", found, false)
	}
}
