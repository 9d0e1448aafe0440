package search_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestViewsShowEveryEdit(t *testing.T) {
	editedTrials(t, 200, func(_ dice, m *model, k kind) (err error) {
		open, oneWay, lowest, highest := m.fitting(&k.class, 1), map[cell]search.Sides{}, 255, 0
		eachCell(m.grid, func(c cell) {
			price, exits := m.price(&k.class, c), search.AllSides
			if m.barred[c] != 0 && !k.class.IgnoreExits {
				exits &^= m.barred[c]
				oneWay[c] = exits
			}
			if price != search.Forbidden {
				lowest, highest = min(lowest, price), max(highest, price)
			}
			if g := k.grid; g.Blocked(c.X, c.Y) == open[c] || g.Terrain(c.X, c.Y) != m.terrain[c] || g.Exits(c.X, c.Y) != exits ||
				k.class.Cost(m.terrain[c]) != price || price != search.Forbidden && int(g.Cost(c.X, c.Y)) != price {
				err = fmt.Errorf("%v differs", c)
			}
		})
		zoned := maps.Clone(m.zones)
		maps.DeleteFunc(zoned, func(_ cell, zones search.Zones) bool { return zones == 0 })
		if !maps.Equal(maps.Collect(k.grid.Doors()), m.doors) || !maps.Equal(maps.Collect(k.grid.ZonedCells()), zoned) {
			return errors.New("the doors or the zones differ")
		}
		links := map[[2]cell]search.Link{}
		for link := range k.grid.Links() {
			links[[2]cell{link.From, link.To}] = link
		}
		if low, high := k.grid.CostRange(); lowest <= highest && (int(low) != lowest || int(high) != highest) || k.grid.OpenCells() != len(open) ||
			!maps.Equal(links, m.links) || !maps.Equal(maps.Collect(k.grid.OneWayCells()), oneWay) {
			return errors.New("the range of costs, the count of open cells, the links or the one-way cells differ")
		}
		return err
	})
}

// checkPaths holds every algorithm to the graph, between a few pairs of cells.
func checkPaths(d dice, w *search.Workspace, m *model, k kind, o search.PathOptions) error {
	all := m.graph(&k.class, search.FieldOptions{Moves: o.Moves, Size: o.Size})
	if len(all) == 0 {
		return nil
	}
	g, from := k.grid, oneOf(d, all.places()...)
	costs := all.dijkstra(0, from)
	for range 4 {
		to := cell{d.IntN(g.Width()), d.IntN(g.Height())}
		want := plainAnswer{status: search.Partial, gap: math.MaxInt64}
		for c, cost := range costs {
			if gap := g.Estimate(c, to, o.Moves); gap < want.gap || gap == want.gap && cost < want.cost {
				want.gap, want.cost = gap, cost
			}
		}
		if _, fits := all[to]; want.gap == 0 {
			want.status = search.Found
		} else if !o.Partial && fits {
			want = plainAnswer{status: search.Unreachable}
		} else if !o.Partial {
			want = plainAnswer{status: search.GoalBlocked}
		}
		if bound := g.LowerBound(from, to, o.Moves); want.status == search.Found && bound > want.cost {
			return fmt.Errorf("%v to %v costs %d, under the bound of %d", from, to, want.cost, bound)
		}
		for _, o.Algorithm = range search.Algorithms() {
			r := w.Path(nil, g, from, to, o)
			got := plainAnswer{status: r.Status, cost: r.Cost}
			if len(r.Path) > 0 {
				got.gap = g.Estimate(r.Path[r.Steps()], to, o.Moves)
			}
			if got != want || all.price(r.Path) != r.Cost || len(r.Path) > 0 && r.Path[0] != from {
				return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, o, r, want)
			}
			for i := 1; i < len(r.Path) && o.Algorithm == search.Auto; i++ {
				if got, want := g.Step(r.Path[i-1], r.Path[i], o.Moves, o.Size), all.step(r.Path[i-1], r.Path[i]); got != want {
					return fmt.Errorf("the step to %v is %+v, want %+v", r.Path[i], got, want)
				}
			}
		}
		capped := o
		capped.Algorithm, capped.MaxWork = search.Auto, 1+d.IntN(400)
		if r := w.Path(nil, g, from, to, capped); all.price(r.Path) != r.Cost || len(r.Path) > 0 && r.Path[0] != from ||
			r.Status != search.Partial && (r.Status != want.status || r.Cost != want.cost) {
			return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", from, to, capped, r, want)
		}
	}
	return nil
}

func TestPathsMatchTheGraph(t *testing.T) {
	var w search.Workspace
	editedTrials(t, 400, func(d dice, m *model, k kind) error { return checkPaths(d, &w, m, k, d.pathOptions()) })
}

func TestFieldsAndNearestMatchTheGraph(t *testing.T) {
	var w search.Workspace
	var f search.Field
	editedTrials(t, 300, func(d dice, m *model, k kind) error {
		g, o := k.grid, d.fieldOptions()
		o.IgnoreLinks, o.IgnoreExits = d.IntN(8) == 0, d.IntN(8) == 0
		forward := m.graph(&k.class, o)
		all, places := forward, forward.places()
		if len(places) == 0 {
			return nil
		} else if o.Inward {
			all = forward.reversed()
		}
		sources, targets := []cell{oneOf(d, places...), oneOf(d, places...)}, []cell{oneOf(d, places...), oneOf(d, places...)}
		costs := all.dijkstra(o.Limit, sources...)
		w.Field(&f, g, sources, o)
		if err := checkField(g, &f, costs); err != nil {
			return fmt.Errorf("from %v with %+v: %w", sources, o, err)
		}
		for _, c := range targets {
			path := f.Path(nil, g, c)
			slices.Reverse(path)
			if want, reached := costs[c]; reached && (len(path) == 0 || all.price(path) != want) {
				return fmt.Errorf("from %v with %+v: seeking from %v takes %v", sources, o, c, path)
			}
			if next, ok := f.Flee(g, c); ok && !forward.step(c, next).Open {
				return fmt.Errorf("%+v: fled from %v to %v", o, c, next)
			}
		}
		want := search.Result{Status: search.Unreachable}
		for c, cost := range all.dijkstra(o.Limit, sources[0]) {
			if slices.Contains(targets, c) && (want.Status != search.Found || cost < want.Cost) {
				want = search.Result{Cost: cost}
			}
		}
		if r := w.Nearest(nil, g, sources[0], targets, o); r.Status != want.Status || r.Cost != want.Cost || all.price(r.Path) != r.Cost {
			return fmt.Errorf("%v to %v with %+v: got %+v, want %+v", sources[0], targets, o, r, want)
		}
		return nil
	})
}

func TestRegionsAndFloodMatchTheGraph(t *testing.T) {
	var w search.Workspace
	var regions search.Regions
	editedTrials(t, 150, func(d dice, m *model, k kind) error {
		size := oneOf(d, 1, 1, 2, 3)
		all := m.graph(&k.class, search.FieldOptions{Size: size, IgnoreExits: true})
		for from, edges := range all.reversed() {
			all[from] = append(all[from], edges...)
		}
		w.Regions(&regions, k.grid, size)
		done, count := map[cell]search.Cost{}, 0
		for _, c := range all.places() {
			if _, seen := done[c]; !seen {
				count++
				for other := range all.dijkstra(0, c) {
					if done[other] = 0; !regions.Connected(c, other) {
						return fmt.Errorf("size %d: %v and %v are not connected", size, c, other)
					}
				}
			}
		}
		if regions.Count() != count {
			return fmt.Errorf("size %d: %d regions, want %d", size, regions.Count(), count)
		}
		if all = m.graph(&k.class, search.FieldOptions{IgnoreCosts: true}); len(all) > 0 {
			from := oneOf(d, all.places()...)
			flood, want := w.Flood(nil, k.grid, from), all.dijkstra(0, from)
			unreached := func(c cell) bool { _, ok := want[c]; return !ok }
			nearer := func(a, b cell) int { return int((want[a] - want[b]) / search.Straight) }
			if len(flood) != len(want) || slices.ContainsFunc(flood, unreached) || !slices.IsSortedFunc(flood, nearer) {
				return fmt.Errorf("the flood from %v is %v", from, flood)
			}
		}
		return nil
	})
}

// The reference here is the package's own Dijkstra, which the tests above hold to the graph.
func TestNearlyEvenGroundOnLargerMaps(t *testing.T) {
	var w search.Workspace
	trials(t, 60, func(d dice, _ *search.Grid) error {
		g := d.roomyMap()
		for range oneOf(d, 0, 0, 4, 20, 50, 200) {
			_ = g.SetLink(search.Link{From: d.cell(g), To: d.cell(g), Cost: d.IntN(30)}) // some are outside
		}
		if d.IntN(4) == 0 {
			g.Prepare(search.PrepareOptions{Moves: search.EightCutCorners, BytesPerCell: 20})
		}
		for range 12 {
			from, to, o := d.cell(g), d.cell(g), d.pathOptions()
			for range 3 { // each time with more in the way of the last path
				got := w.Path(nil, g, from, to, o)
				want := w.Path(nil, g, from, to, search.PathOptions{Moves: o.Moves, Size: o.Size, Partial: o.Partial, Algorithm: search.Dijkstra})
				walked := search.Cost(0)
				for i := range got.Steps() {
					step := g.Step(got.Path[i], got.Path[i+1], o.Moves, o.Size)
					if walked += step.Cost; !step.Open {
						return fmt.Errorf("%v to %v with %+v: no step leads to %v on\n%v", from, to, o, got.Path[i+1], g)
					}
				}
				if got.Status != want.Status || got.Cost != want.Cost || walked != want.Cost {
					return fmt.Errorf("%v to %v with %+v: got %+v, want %+v on\n%v", from, to, o, got, want, g)
				} else if len(got.Path) == 0 {
					break
				}
				c, side, cost := oneOf(d, got.Path...), 1+d.IntN(4), oneOf[uint8](d, 2, 3, 4, 4, 50)
				for i := range side * side {
					if x, y := c.X+i%side-side/2, c.Y+i/side-side/2; cost == 3 {
						g.SetExits(x, y, search.Sides(d.IntN(16)))
					} else if cost == 4 {
						_ = g.SetBorder(x, y, search.Sides(d.IntN(16)), search.Fence) // some are outside
					} else {
						g.SetCost(x, y, cost)
					}
				}
			}
		}
		return nil
	})
}
