package search_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/hud-asteroids/engine/search"
)

// fickle is a rule whose answers differ by step and by direction, and may be out of range.
type fickle struct{ salt, odds int }

func (d dice) rule() search.Rule { return &fickle{d.IntN(1000), oneOf(d, 6, 6, 30)} }

func (r *fickle) Cost(from, to cell, cost int) (int, bool) {
	switch n := (r.salt + from.X*7 + from.Y*13 + to.X*to.Y*5 + to.X*3 + to.Y) % r.odds; n {
	case 0:
		return 1, false
	case 1:
		return cost - 2, true
	case 2:
		return cost + 3, true
	case 3:
		return []int{1, math.MaxInt}[r.salt%5/4], true
	default:
		return cost, true
	}
}

func (d dice) turnOptions() search.FieldOptions {
	o := d.fieldOptions()
	o.Moves, o.Diagonals = oneOf(d, search.Four, search.Eight, search.EightCutCorners), search.Diagonals(d.IntN(4))
	if d.IntN(2) == 0 {
		o.Rule = d.rule()
	}
	return o
}

// doubled returns the graph for some diagonals and a rule. Its costs are doubled, so that 1½ is exact.
func (m *model) doubled(class *search.Class, o search.FieldOptions) graph {
	all := m.graph(class, o)
	for from, edges := range all {
		all[from] = nil
		for _, e := range edges {
			price, length := int(e.cost/search.Straight), 2*search.Straight
			if e.diagonal {
				price, length = int(e.cost/search.Diagonal), []search.Cost{2 * search.Diagonal, 2 * search.Straight, 3 * search.Straight}[o.Diagonals%3]
			}
			if o.Rule != nil {
				asked, allowed := o.Rule.Cost(from, e.to, price)
				if !allowed {
					continue
				} else if !e.link {
					price = min(price, 1)
				}
				price = min(max(asked, price), search.MaxLinkCost)
			}
			e.cost = search.Cost(price) * length
			all[from] = append(all[from], e)
		}
	}
	return all
}

func halved(costs map[cell]search.Cost) map[cell]search.Cost {
	for c := range costs {
		costs[c] >>= 1
	}
	return costs
}

func TestPathsByRulesMatchTheGraph(t *testing.T) {
	var w search.Workspace
	editedTrials(t, 120, func(d dice, m *model, k kind) error {
		g, o := k.grid, d.turnOptions()
		o.IgnoreCosts = false
		all := m.doubled(&k.class, o)
		if len(all) == 0 {
			return nil
		} else if d.IntN(8) == 0 {
			g = g.Clone()
			g.Prepare(search.PrepareOptions{Moves: search.EightCutCorners, BytesPerCell: 20})
		}
		from := oneOf(d, all.places()...)
		costs := halved(all.dijkstra(0, from))
		open := newGrid(g.Width(), g.Height(), g.Topology())
		_ = must(0, open.SetLayout(g.Layout()))
		for range 3 {
			to, opts := d.inside(g), search.PathOptions{Moves: o.Moves, Size: o.Size, Diagonals: o.Diagonals, Rule: o.Rule, Partial: true}
			var gaps search.Field
			w.Field(&gaps, open, []cell{to}, search.FieldOptions{Moves: o.Moves, Diagonals: o.Diagonals})
			want := plainAnswer{status: search.Partial, gap: math.MaxInt64}
			for c, cost := range costs {
				if gap, _ := gaps.Cost(c.X, c.Y); gap < want.gap || gap == want.gap && cost < want.cost {
					want.gap, want.cost = gap, cost
				}
			}
			if want.gap == 0 {
				want.status, opts.Partial = search.Found, d.IntN(2) == 0
			}
			for _, opts.Algorithm = range search.Algorithms() {
				r := w.Path(nil, g, from, to, opts)
				end := r.Path[r.Steps()]
				if gap, _ := gaps.Cost(end.X, end.Y); (plainAnswer{r.Status, r.Cost, gap}) != want || all.price(r.Path)>>1 != r.Cost || r.Path[0] != from {
					return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, opts, r, want)
				}
			}
			opts.MaxWork = 1 + d.IntN(400)
			if r := w.Path(nil, g, from, to, opts); all.price(r.Path)>>1 != r.Cost || r.Status != search.Partial && r.Cost != want.cost {
				return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, opts, r, want)
			}
		}
		return nil
	})
}

// checkTurnField compares every cell, and follows the field from each.
func checkTurnField(g *search.Grid, f *search.Field, all graph, want map[cell]search.Cost, lowest int) (err error) {
	eachCell(g, func(c cell) {
		cost, reached := want[c]
		distance := search.Unreached
		if reached {
			distance = int((cost - search.Cost(lowest)*search.Straight) / search.Straight)
		}
		if got, ok := f.Cost(c.X, c.Y); got != cost || ok != reached || f.Distance(c.X, c.Y) != distance {
			err = fmt.Errorf("%v has %v and %d, want %v and %d", c, got, f.Distance(c.X, c.Y), cost, distance)
		} else if reached && (c.X+c.Y*5)%11 == 0 {
			path := f.Path(nil, g, c)
			if slices.Reverse(path); len(path) == 0 || want[path[0]]+all.price(path)>>1 != cost {
				err = fmt.Errorf("the way from %v is %v", c, path)
			}
		}
	})
	return err
}

func TestFieldsByRulesAndValuesMatchTheGraph(t *testing.T) {
	var w search.Workspace
	var f, other search.Field
	editedTrials(t, 120, func(d dice, m *model, k kind) error {
		g, o := k.grid, d.turnOptions()
		forward := m.doubled(&k.class, o)
		all, places := forward, forward.places()
		if len(places) == 0 {
			return nil
		} else if o.Inward {
			all = forward.reversed()
		}
		sources, want, lowest := []search.Source{}, map[cell]search.Cost{}, 0
		for range 1 + d.IntN(4) {
			s := search.Source{Cell: oneOf(d, places...), Value: oneOf(d, 0, 0, 1, 5, -1, -4, -9, -100_000, math.MaxInt32)}
			sources, lowest = append(sources, s), min(lowest, s.Value)
			for c, cost := range halved(all.dijkstra(0, s.Cell)) {
				cost += search.Cost(s.Value) * search.Straight
				if known, ok := want[c]; (!ok || cost < known) && (o.Limit == 0 || cost <= search.Cost(o.Limit)*search.Straight) {
					want[c] = cost
				}
			}
		}
		if g.Topology() == search.Bounded {
			sources = append(sources, search.Source{Cell: cell{-1, 0}, Value: math.MinInt})
		}
		w.FieldFrom(&f, g, sources, o)
		data, err := f.MarshalBinary()
		if other.CopyFrom(&f); (err != nil) != (o.Rule != nil) || err == nil && d.IntN(2) == 0 && other.UnmarshalBinary(data) != nil {
			return fmt.Errorf("%+v: encoding: %w", o, err)
		}
		if err := checkTurnField(g, &other, all, want, lowest); err != nil {
			return fmt.Errorf("from %v with %+v: %w", sources, o, err)
		}

		from, target := sources[0].Cell, oneOf(d, places...)
		want = halved(all.dijkstra(2*o.Limit, from))
		if w.Field(&f, g, []cell{from}, o); d.IntN(3) == 0 {
			for front := w.BeginField(&f, g, nil, []cell{from}, o); len(front) > 0; {
				front = w.ExtendField(&f, g, front, 20)
			}
		}
		if err := checkTurnField(g, &f, all, want, 0); err != nil {
			return fmt.Errorf("from %v with %+v: %w", from, o, err)
		}
		if next, ok := f.Flee(g, target); ok && !forward.step(target, next).Open {
			return fmt.Errorf("%+v: fled from %v to %v", o, target, next)
		}
		cost, reached := want[target]
		if r := w.Nearest(nil, g, from, []cell{target}, o); r.Cost != cost || (r.Status == search.Found) != reached || all.price(r.Path)>>1 != cost {
			return fmt.Errorf("%v to %v with %+v: got %+v, want %v", from, target, o, r, cost)
		}
		return nil
	})
}

func TestRangesMatchTheGraph(t *testing.T) {
	var w search.Workspace
	var r search.Range
	editedTrials(t, 120, func(d dice, m *model, k kind) (err error) {
		g, o, points := k.grid, d.turnOptions(), oneOf(d, -1, 0, 1, 2, 3, 3, 6, 9, 500, math.MaxInt)
		o.IgnoreCosts = false
		all := m.doubled(&k.class, o)
		if len(all) == 0 {
			return nil
		}
		from, zones, friends, asked := oneOf(d, all.places()...), map[cell]bool{}, map[cell]bool{}, map[cell]int{}
		opts := search.RangeOptions{Moves: o.Moves, Size: o.Size, Diagonals: o.Diagonals, Rule: o.Rule}
		if d.IntN(4) > 0 {
			eachCell(g, func(c cell) { zones[c], friends[c] = d.IntN(5) == 0, d.IntN(5) == 0 })
			opts.EndsMove, opts.PassOnly = func(c cell) bool { return zones[c] }, func(c cell) bool { asked[c]++; return friends[c] }
		}
		maps.DeleteFunc(all, func(c cell, _ []edge) bool { return points <= 0 || zones[c] && c != from })
		want := halved(all.dijkstra(2*min(max(points, 0), 1<<30), from))
		maps.DeleteFunc(want, func(c cell, _ search.Cost) bool { return friends[c] && c != from })

		w.Range(&r, g, from, points, opts)
		cheaper := func(a, b cell) int { return int(min(max(want[a]-want[b], -1), 1)) }
		if cells := r.Cells(); len(viewSet(t, cells)) != len(want) || cells[0] != from || !slices.IsSortedFunc(cells, cheaper) {
			return fmt.Errorf("%d points from %v with %+v reach %v, want %v", points, from, o, cells, want)
		}
		eachCell(g, func(c cell) {
			cost, can := want[c]
			got, ok := r.Cost(c)
			path := r.Path(nil, c)
			if got != cost || ok != can || asked[c] > 1 || (len(path) > 0) != can || can && (path[0] != from || path[len(path)-1] != c || all.price(path)>>1 != cost) {
				err = fmt.Errorf("%d points from %v with %+v: %v costs %v by %v, want %v", points, from, o, c, got, path, cost)
			}
		})
		return err
	})
}

func TestARangeOfNothing(t *testing.T) {
	var w search.Workspace
	var r search.Range
	g, _, _ := drawn(search.Bounded, "#0.")
	if _, ok := r.Cost(cell{}); ok || len(r.Path(nil, cell{})) > 0 {
		t.Error("the zero range has a cell")
	}
	for _, c := range []struct {
		from   cell
		points int
		want   string
	}{{cell{}, 0, "[{0 0}]"}, {cell{}, 1, "[{0 0} {1 0} {2 0}]"}, {cell{3, 0}, 5, "[]"}} {
		if w.Range(&r, g, c.from, c.points, search.RangeOptions{}); fmt.Sprint(r.Cells()) != c.want {
			t.Errorf("%+v: got %v", c, r.Cells())
		}
	}
}

func TestACappedFieldHasTheNearestCells(t *testing.T) {
	var w search.Workspace
	var whole, capped search.Field
	trials(t, 300, func(d dice, g *search.Grid) (err error) {
		o, sources, visits := oneOf(d, d.fieldOptions(), d.turnOptions()), []cell{d.inside(g), d.inside(g)}, 0
		if d.IntN(4) == 0 {
			d.makeHexes(g)
		}
		w.Field(&whole, g, sources, o)
		o.MaxWork = oneOf(d, 1, 50, 400, 3000, 1_000_000)
		w.Field(&capped, g, sources, o)
		if o.Rule == nil {
			_ = must(0, capped.UnmarshalBinary(must(capped.MarshalBinary())))
		}
		farthest, nearestMissed := search.Cost(0), search.Cost(math.MaxInt64)
		eachCell(g, func(c cell) {
			want, reached := whole.Cost(c.X, c.Y)
			if got, ok := capped.Cost(c.X, c.Y); ok && (!reached || got != want) {
				err = fmt.Errorf("%+v: %v has %v, want %v", o, c, got, want)
			} else if ok {
				farthest, visits = max(farthest, got), visits+1
			} else if reached {
				nearestMissed = min(nearestMissed, want)
			}
		})
		lastStep := 4 * (g.Width() + g.Height())
		if err == nil && (visits == 0 || visits > o.MaxWork+lastStep || farthest-search.Straight >= nearestMissed || capped.Complete() != (nearestMissed == math.MaxInt64) || !whole.Complete()) {
			return fmt.Errorf("%+v: %d cells as far as %v, but none at %v; complete: %v", o, visits, farthest, nearestMissed, capped.Complete())
		}
		return err
	})
}

func TestCapsBoundTheWorkOnALargeMap(t *testing.T) {
	var w search.Workspace
	var f search.Field
	for _, l := range []search.Layout{search.Square, search.FlatOdd} {
		g, o, visits := newGrid(512, 512, search.Bounded), search.FieldOptions{MaxWork: 2000}, 0
		_ = must(0, g.SetLayout(l))
		w.Watch(func(cell) { visits++ })
		r := w.Nearest(nil, g, cell{}, []cell{{511, 511}}, o)
		w.FieldFrom(&f, g, []search.Source{{Value: -3}}, o)
		if r.Status != search.Partial || r.Work > 2100 || f.Complete() || visits > 20_000 {
			t.Errorf("%v: %+v after %d visits; the field is complete: %v", l, r, visits, f.Complete())
		}
	}
}

func TestWarmTurnsDoNotAllocate(t *testing.T) {
	for seed := range uint64(40) {
		d := dice{rand.New(rand.NewPCG(seed, 5))}
		g := d.grid()
		if seed%4 > 0 {
			d.makeHexes(g)
		}
		from, to, o, area := d.inside(g), d.inside(g), d.turnOptions(), g.Width()*g.Height()
		_ = g.SetLink(search.Link{From: d.inside(g), To: d.inside(g)}) // its ends may be one
		count, _ := allocations(func() func() {
			w, f, r, rings, regions := new(search.Workspace), new(search.Field), new(search.Range), new(search.Rings), new(search.Regions)
			w.Reserve(g.Width(), g.Height(), search.KindWeighted)
			f.Reserve(g.Width(), g.Height(), search.KindWeighted)
			r.Reserve(area)
			rings.Reserve(area)
			regions.Reserve(g.Width(), g.Height())
			buf, move := make([]cell, area+1), search.RangeOptions{
				Moves: o.Moves, Diagonals: o.Diagonals, Rule: o.Rule,
				EndsMove: func(c cell) bool { return g.Layout().Distance(c, to) == 1 }, PassOnly: func(c cell) bool { return c == to },
			}
			return func() {
				w.Path(buf, g, from, to, search.PathOptions{Moves: o.Moves, Size: o.Size, Diagonals: o.Diagonals, Rule: o.Rule, Partial: true})
				w.Field(f, g, []cell{from}, o)
				w.FieldFrom(f, g, []search.Source{{Cell: from, Value: -4}, {Cell: to}}, o)
				f.Path(buf, g, to)
				f.Flee(g, to)
				w.Nearest(buf, g, from, []cell{to}, o)
				w.Range(r, g, from, 7, move)
				r.Path(buf, to)
				w.Rings(rings, g, []cell{from}, search.RingOptions{Obstacles: true})
				w.Regions(regions, g, o.Size)
				w.Flood(buf, g, from)
				w.FieldOfView(buf, g, from, 9)
				g.LineOfSight(from, to)
				g.Layout().Line(buf, from, to)
			}
		})
		if count != 0 {
			t.Fatalf("seed %d, %v, %+v: %d allocations", seed, g.Layout(), o, count)
		}
	}
}

func TestAStarKeepsItsAimOnHexesAndByRules(t *testing.T) {
	var w search.Workspace
	same := search.RuleFunc(func(_, _ cell, cost int) (int, bool) { return cost, true })
	for i, l := range slices.Repeat(append(hexLayouts[:4:4], search.Square), 2) {
		g := newGrid(400, 400, search.Topology(i%2))
		_ = must(0, g.SetLayout(l))
		for _, o := range []search.PathOptions{{Rule: same}, {Moves: 8, Diagonals: search.DiagonalOne}, {Moves: 8, Diagonals: search.DiagonalOneAndAHalf}} {
			for _, to := range []cell{{170, 130}, {31, 190}, {171, 33}} {
				if r := w.Path(nil, g, cell{20, 30}, to, o); r.Work > 13*r.Steps() {
					t.Errorf("%v, topology %d, %+v: work %d for %d steps to %v", l, i%2, o, r.Work, r.Steps(), to)
				}
			}
		}
	}
}

func TestACappedPathByARuleCostsWhatItsStepsDo(t *testing.T) {
	var w search.Workspace
	// It is rare that the cap falls between the fall of a cell's cost and that of those beyond it.
	trials(t, 210, func(d dice, _ *search.Grid) error {
		g := newGrid(40, 40, search.Bounded)
		eachCell(g, func(c cell) { g.SetBlocked(c.X, c.Y, d.IntN(5) == 0) })
		o := search.PathOptions{Moves: search.Eight, Rule: search.RuleFunc(func(_, _ cell, cost int) (int, bool) { return cost, true })}
		from, to := cell{d.IntN(40), 0}, cell{d.IntN(40), 39}
		for o.MaxWork = 1; o.MaxWork < 2400; o.MaxWork += 12 {
			r := w.Path(nil, g, from, to, o)
			if walked, err := walk(g, r.Path, search.FieldOptions{Moves: o.Moves}); err != nil || walked != r.Cost {
				return fmt.Errorf("%v to %v with %+v: got %+v, which costs %d: %w", from, to, o, r, walked, err)
			}
		}
		return nil
	})
}

func TestEveryCellMayBeASourceThatIsBeaten(t *testing.T) {
	g, sources := newGrid(100, 100, search.Bounded), []search.Source{{Value: -1}}
	_ = must(0, g.SetLayout(search.PointyOdd))
	eachCell(g, func(c cell) {
		sources = append(sources, search.Source{Cell: c, Value: 1000}, search.Source{Cell: c, Value: 999})
	})
	var f search.Field
	for extra := range 40 { // so that the queue is full, to within a few entries
		new(search.Workspace).FieldFrom(&f, g, sources[:min(10_500+extra*250, len(sources))], search.FieldOptions{})
		if got, want := f.Distance(99, 99), g.Layout().Distance(cell{}, cell{99, 99}); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func TestAFieldWithABadLayoutIsNotDecoded(t *testing.T) {
	g := newGrid(4, 3, search.Bounded)
	_ = must(0, g.SetLayout(search.FlatEven))
	var f search.Field
	new(search.Workspace).Field(&f, g, []cell{{}}, search.FieldOptions{})
	data := must(f.MarshalBinary())
	for _, fromEnd := range []int{2, 3, 4} { // its diagonals, its layout and its lowest value
		bad := slices.Clone(data)
		if bad[len(bad)-fromEnd] = 5; f.UnmarshalBinary(bad) == nil || f.UnmarshalBinary(data[:len(data)-fromEnd]) == nil {
			t.Errorf("byte %d from the end may be wrong or missing", fromEnd)
		}
	}
}

func TestCheapDiagonalsMakeNoNeedlessSwerves(t *testing.T) {
	var w search.Workspace
	var r search.Range
	var f search.Field
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		g, from := newGrid(19, 19, topology), cell{6, 0}
		o := search.FieldOptions{Moves: search.Eight, Diagonals: search.DiagonalOne}
		w.Range(&r, g, from, 99, search.RangeOptions{Moves: o.Moves, Diagonals: o.Diagonals})
		w.Field(&f, g, []cell{from}, o)
		eachCell(g, func(to cell) {
			for name, path := range map[string][]cell{
				"A*":       w.Path(nil, g, from, to, search.PathOptions{Moves: o.Moves, Diagonals: o.Diagonals}).Path,
				"Dijkstra": w.Path(nil, g, from, to, search.PathOptions{Moves: o.Moves, Diagonals: o.Diagonals, Algorithm: search.Dijkstra}).Path,
				"Nearest":  w.Nearest(nil, g, from, []cell{to}, o).Path, "Range": r.Path(nil, to), "Field": f.Path(nil, g, to),
			} {
				if length, err := walk(g, path, search.FieldOptions{Moves: o.Moves}); err != nil || length != g.Estimate(from, to, o.Moves) {
					t.Fatalf("topology %d: %s goes by %v: %v", topology, name, path, err)
				}
			}
		})
	}
}

func TestExtremeValuesAndLimitsDoNotOverflow(t *testing.T) {
	var f search.Field
	g := newGrid(3, 1, search.Bounded)
	for _, limit := range []int{0, math.MaxInt} {
		new(search.Workspace).FieldFrom(&f, g, []search.Source{{Value: math.MinInt}, {Cell: cell{2, 0}, Value: math.MaxInt}}, search.FieldOptions{Limit: limit})
		if got, _ := f.Cost(2, 0); got != (math.MinInt32+2)*search.Straight || f.Distance(2, 0) != 2 {
			t.Errorf("limit %d: a cost of %v and a distance of %d", limit, got.Float64(), f.Distance(2, 0))
		}
	}
}

func TestARangeWrapsItsCellsAndIsWatched(t *testing.T) {
	var w search.Workspace
	var r search.Range
	var visits []cell
	w.Watch(func(c cell) { visits = append(visits, c) })
	w.Range(&r, newGrid(6, 6, search.Torus), cell{6, 0}, 1, search.RangeOptions{})
	if path := r.Path(nil, cell{-1, 6}); !slices.Equal(path, []cell{{0, 0}, {5, 0}}) || !slices.Equal(visits, r.Cells()) {
		t.Errorf("the path is %v, and the visits to %v are %v", path, r.Cells(), visits)
	}
}

func TestACappedFieldIsIncompleteUntilItIsFilledAgain(t *testing.T) {
	var w search.Workspace
	var f, kept search.Field
	g := newGrid(40, 40, search.Bounded)
	w.Field(&f, g, []cell{{}}, search.FieldOptions{MaxWork: 1})
	kept.CopyFrom(&f)
	if w.BeginField(&f, g, nil, []cell{{}}, search.FieldOptions{}); kept.Complete() || !f.Complete() {
		t.Errorf("the copy is complete: %v; the new field: %v", kept.Complete(), f.Complete())
	}
}

func TestAWorkspaceLetsGoOfARule(t *testing.T) {
	var w search.Workspace
	rule := &struct {
		fickle
		world *int // so that it shares its memory with nothing
	}{fickle: fickle{1, 6}}
	left := weak.Make(rule)
	w.Path(nil, newGrid(3, 3, search.Bounded), cell{}, cell{2, 2}, search.PathOptions{Rule: rule})
	if runtime.GC(); left.Value() != nil {
		t.Error("the rule is kept")
	}
	runtime.KeepAlive(&w)
}
