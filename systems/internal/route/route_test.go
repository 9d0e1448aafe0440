package route_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/route"
	. "github.com/hud-asteroids/engine/systems/internal/scenetest"
	"github.com/hud-asteroids/engine/systems/internal/step"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// trip is one route on a scene, for a mover that keeps off lakes.
type trip struct {
	*Scene
	model    step.Model
	pool     route.Pool
	progress route.Progress
	repair   route.Repair
}

func tripOn(s *Scene, moves search.Moves) *trip {
	s.ForbidLakes()
	return &trip{Scene: s, model: s.View(OnFoot).Model(moves, 1), pool: store.NewPool[geom.Packed](8), repair: route.NewRepair(parallel.New(1).Main())}
}

// alongTheTop returns a trip from end to end of a picture's top row, of which so many steps are its way out.
func alongTheTop(t *testing.T, picture string, escape int32) *trip {
	t.Helper()
	p := tripOn(New(t, search.Bounded, picture), search.Four)
	var cells []search.Cell
	for x := range p.Map.Width {
		cells = append(cells, At(x, 0))
	}
	p.set(escape, cells...)
	return p
}

func (p *trip) set(escape int32, cells ...search.Cell) {
	p.progress.Set(&p.pool, route.AppendPacked(nil, cells), escape)
	p.progress.Remaining = p.route().CostTo(p.progress.Last())
}

func (p *trip) route() route.Route { return p.progress.On(&p.pool, p.model) }

func unpacked(packed []geom.Packed) (cells []search.Cell) {
	for _, c := range packed {
		cells = append(cells, c.Cell())
	}
	return cells
}

func (p *trip) ahead() []search.Cell { return unpacked(p.route().Cells[p.progress.At:]) }

func TestOnlyTheStepsAheadMustBeOpen(t *testing.T) {
	p := alongTheTop(t, ".....", 0)
	r := p.route()
	p.Build(At(2, 0))
	Equal(t, "short of the block", r.StretchOpen(0, r.Start+1), true)
	Equal(t, "up to it", r.StretchOpen(0, r.Start+2), false)
	r.AdvanceTo(r.Start + 2)
	Equal(t, "from on top of it", r.StretchOpen(0, r.Last()+5), true)
}

func TestAWaitIsFreeAndNeedsOnlyItsCell(t *testing.T) {
	p := alongTheTop(t, "3", 0)
	p.set(0, At(0, 0), At(0, 0))
	r := p.route()
	Equal(t, "its cost", r.Remaining, 0)
	Equal(t, "open", r.Open(r.Last()), true)
	p.Build(At(0, 0))
	Equal(t, "open under a building", r.Open(r.Last()), false)
}

func TestAWayOutCostsNothingAndClosesIfItGetsWorse(t *testing.T) {
	for x, what := range map[int]string{1: "on the way", 2: "on the shore"} {
		p := alongTheTop(t, "22.3", 2)
		r := p.route()
		Equal(t, "the cost", r.Remaining, 3*search.Straight)
		Equal(t, "open", r.Escaping() && r.StretchOpen(0, r.Last()), true)
		p.Build(At(x, 0))
		Equal(t, "open with a building "+what, r.StretchOpen(0, r.Last()), false)
	}
	p := alongTheTop(t, "22.", 2)
	p.Map.Level().SetCost(2, 0, Lake)
	Equal(t, "open with its shore flooded", p.route().Open(p.progress.Last()), false)
}

func TestAWayOutEndsAtItsFirstFreeCell(t *testing.T) {
	p := alongTheTop(t, "2234", 2)
	r := p.route()
	Equal(t, "shortened with nothing changed", r.ShortenEscape(), false)
	p.Map.Level().SetCost(1, 0, 1)
	Equal(t, "shortened", r.ShortenEscape(), true)
	Equal(t, "its steps", r.FirstFree-r.At, 1)
	Equal(t, "the cost from there", r.Remaining, 7*search.Straight)
}

func TestTrackingFindsAMoverAheadOrBesideADiagonal(t *testing.T) {
	for here, left := range map[search.Cell]int{At(1, 0): 3, At(3, 1): 1, At(2, 0): 3, At(1, 1): 3, At(0, 1): 0} {
		p := tripOn(New(t, search.Bounded, ".... ...."), search.Eight)
		p.set(0, At(0, 0), At(1, 0), At(2, 1), At(3, 1))
		if Equal(t, fmt.Sprint(here, " is on the route"), p.route().Track(here), left > 0); left > 0 {
			Equal(t, fmt.Sprint("the cells left from ", here), len(p.ahead()), left)
		}
	}
}

func TestACutIsClearOnFootAndNoDearer(t *testing.T) {
	round := []search.Cell{At(0, 0), At(0, 1), At(1, 1), At(2, 1), At(2, 0)}
	for picture, want := range map[string]bool{"... ...": true, ".3. ...": true, ".4. ...": false, ".#. ...": false} {
		p := tripOn(New(t, search.Bounded, picture), search.Four)
		p.set(0, round...)
		Equal(t, picture, p.route().CanCut(p.progress.Last()), want)
	}
	p := tripOn(New(t, search.Bounded, "..."), search.Four)
	Must(t, p.Map.Level().SetLink(search.Link{From: At(0, 0), To: At(2, 0), Cost: 9}))
	p.set(0, At(0, 0), At(2, 0))
	Equal(t, "in place of a link", p.route().CanCut(p.progress.Last()), false)
}

func TestARepairAimsWellPastABlock(t *testing.T) {
	for wall, want := range map[int]int32{3: route.LookAhead, route.LookAhead: route.LookAhead * 3 / 2} {
		p := alongTheTop(t, strings.Repeat(".", 60), 0)
		p.Map.Level().SetBlocked(wall, 0, true)
		Equal(t, fmt.Sprint("with a wall on ", wall), p.route().Rejoin()-p.progress.At, want)
	}
	p := alongTheTop(t, "...#", 0)
	Equal(t, "with a wall on its end", p.route().Rejoin()-p.progress.At, 2)
}

func TestASlantIsTwoStepsForFourDirections(t *testing.T) {
	for moves, want := range map[search.Moves][]search.Cell{search.Four: {At(0, 0), At(1, 0), At(1, 1)}, search.Eight: {At(0, 0), At(1, 1)}} {
		p := tripOn(New(t, search.Bounded, ".. .."), moves)
		p.repair.Begin(p.model, At(0, 0))
		p.repair.Add(At(0, 0))
		p.repair.Add(At(1, 1))
		Equal(t, "added", unpacked(p.repair.Cells), want)
		p.repair.Begin(p.model, At(0, 0))
		p.repair.LeadStraight(At(1, 1))
		Equal(t, "along a line", unpacked(p.repair.Cells), want)
	}
}

func TestALineIsLaidOverTheSeamButNotThroughAWall(t *testing.T) {
	p := tripOn(New(t, search.Torus, ".#..... ......."), search.Four)
	p.repair.Begin(p.model, At(0, 0))
	Equal(t, "laid", p.repair.LeadStraight(At(5, 0)), true)
	Equal(t, "its cells", unpacked(p.repair.Cells), []search.Cell{At(0, 0), At(6, 0), At(5, 0)})
	p.repair.Begin(p.model, At(0, 0))
	Equal(t, "laid through a wall", p.repair.LeadStraight(At(2, 0)), false)
}

func TestARepairLeavesTowardItsAimAndCountsItsWork(t *testing.T) {
	for _, shore := range []search.Cell{At(0, 0), At(4, 0)} {
		p := tripOn(New(t, search.Bounded, ".222."), search.Four)
		p.repair.Begin(p.model, At(2, 0))
		Equal(t, "it leaves", p.repair.Leave(shore), true)
		Equal(t, "its end", p.repair.End(), shore)
		Equal(t, "its steps out", p.repair.Escape, 2)
		left := p.repair.TakeWork()
		Equal(t, "it crosses back", p.repair.Lead(At(4-shore.X, 0), route.LocalWork), false)
		Equal(t, "both searches count", left > 0 && p.repair.TakeWork() > 0, true)
	}
}

// A plain slice is the oracle: a splice is its concatenation, whatever happens to the block.
func TestSplicesAreThoseOfAPlainList(t *testing.T) {
	free := func(_, _ search.Cell) (search.Cost, bool) { return 0, true }
	moved, escaped := 0, 0
	for seed := range 150 {
		r := NewRandom(t, seed, ".........32#")
		p := tripOn(r.Scene, []search.Moves{search.Four, search.Eight}[seed%2])
		want := []search.Cell{r.AnyCell()}
		if !p.model.Fits(want[0]) {
			continue
		}
		p.set(0, want...)
		for round := range 20 {
			what, keep := fmt.Sprint("seed ", seed, ", round ", round, ": "), r.IntN(len(want))
			p.repair.Begin(p.model, r.AnyCell())
			if via := r.AnyCell(); !p.repair.Leave(via) || !p.repair.LeadPaying(via, math.MaxInt, free, math.MaxInt64) || !p.repair.Lead(want[keep], 0) {
				continue
			}
			want = slices.Concat(unpacked(p.repair.Cells), want[keep+1:])
			block := p.progress.Block
			joint := p.repair.Splice(&p.pool, &p.progress, p.progress.At+int32(keep))
			moved, escaped = moved+int(store.Bit(block != p.progress.Block)), escaped+int(p.repair.Escape)
			Equal(t, what+"the cells", p.ahead(), want)
			Equal(t, what+"the joint", int(joint-p.progress.At), len(p.repair.Cells)-1)
			Equal(t, what+"open", p.route().StretchOpen(0, p.progress.Last()), true)
			Equal(t, what+"the cost", p.progress.Remaining, p.model.PriceOf(want[p.repair.Escape:]))

			steps := int(p.repair.Escape) + r.IntN(min(3, len(want)-int(p.repair.Escape)))
			p.route().AdvanceTo(p.progress.At + int32(steps))
			want = want[steps:]
			Equal(t, what+"the cost farther on", p.progress.Remaining, p.model.PriceOf(want))
		}
	}
	Equal(t, "some routes outgrew their blocks, and some began on bad cells", moved > 0 && escaped > 0, true)
}

func TestASpliceWithinAWayOutKeepsItsEnd(t *testing.T) {
	p := alongTheTop(t, "2222222. 2222222#", 7)
	p.repair.Begin(p.model, At(0, 1))
	p.repair.Add(At(0, 0))
	p.repair.Splice(&p.pool, &p.progress, p.progress.At)
	Equal(t, "the first free cell", p.route().Cell(p.progress.FirstFree), At(7, 0))
}
