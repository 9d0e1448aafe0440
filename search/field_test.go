package search_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func checkField(g *search.Grid, f *search.Field, want map[cell]search.Cost) (err error) {
	eachCell(g, func(c cell) {
		wantCost, wantReached := want[c]
		wantDistance := search.Unreached
		if wantReached {
			wantDistance = int(wantCost / search.Straight)
		}
		if cost, reached := f.Cost(c.X, c.Y); cost != wantCost || reached != wantReached || f.Distance(c.X, c.Y) != wantDistance {
			err = fmt.Errorf("%v has cost %d and distance %d, want %d and %d", c, cost, f.Distance(c.X, c.Y), wantCost, wantDistance)
		}
	})
	return err
}

func TestFieldMatchesDijkstra(t *testing.T) {
	var w search.Workspace
	var f search.Field
	trials(t, 2500, func(d dice, g *search.Grid) error {
		sources, o := d.cells(g), d.fieldOptions()
		want := plainDijkstra(g, sources, o)
		w.Field(&f, g, sources, o)
		if err := checkField(g, &f, want); err != nil {
			return fmt.Errorf("from %v with %+v: %w", sources, o, err)
		}
		if d.IntN(2) == 0 { // the next trial finds the field as a sweep left it
			return nil
		}
		visits := 0
		w.Watch(func(cell) { visits++ })
		defer w.Watch(nil)
		if w.Field(&f, g, sources, o); visits != len(want) {
			return fmt.Errorf("from %v with %+v: %d visits to %d cells", sources, o, visits, len(want))
		}
		return checkField(g, &f, want)
	})
}

// On maps of this size a field passes from one kernel to the next.
func TestLargeFieldsMatchDijkstra(t *testing.T) {
	var w search.Workspace
	var f search.Field
	trials(t, 60, func(d dice, pattern *search.Grid) error {
		g := newGrid(130+d.IntN(70), 100+d.IntN(50), pattern.Topology())
		eachCell(g, func(c cell) {
			x, y := c.X%pattern.Width(), c.Y%pattern.Height()
			g.SetBlocked(c.X, c.Y, pattern.Blocked(x, y))
			g.SetCost(c.X, c.Y, pattern.Cost(x, y))
		})
		sources, o := d.cells(g), d.fieldOptions()
		o.Moves, o.Size = search.Four, 1
		w.Field(&f, g, sources, o)
		return checkField(g, &f, plainDijkstra(g, sources, o))
	})
}

func TestSeekTakesABestWayAndFleeTheFarthestStep(t *testing.T) {
	var w search.Workspace
	var f search.Field
	trials(t, 1000, func(d dice, g *search.Grid) error {
		sources, o := d.cells(g), d.fieldOptions()
		costs := plainDijkstra(g, sources, o)
		w.Field(&f, g, sources, o)
		for range 10 {
			from := cell{d.IntN(g.Width()), d.IntN(g.Height())}
			for _, err := range []error{checkSeek(g, &f, from, o, costs), checkFlee(g, &f, from, o, costs)} {
				if err != nil {
					return fmt.Errorf("from %v, sources %v, %+v: %w", from, sources, o, err)
				}
			}
		}
		return nil
	})
}

func checkSeek(g *search.Grid, f *search.Field, from cell, o search.FieldOptions, costs map[cell]search.Cost) error {
	path := f.Path(nil, g, from)
	want, reached := costs[from]
	if !reached {
		besideField := false
		plainSteps(g, from, o, func(next cell, _ search.Cost) {
			_, ok := costs[next]
			besideField = besideField || ok
		})
		if besideField != (len(path) > 1) {
			return fmt.Errorf("unreached, beside the field: %v, but the path is %v", besideField, path)
		}
		return nil
	}
	if len(path) == 0 || path[0] != from {
		return fmt.Errorf("the path is %v", path)
	}
	slices.Reverse(path)
	if got, err := walk(g, path, o); err != nil || got != want || costs[path[0]] != 0 {
		return fmt.Errorf("the path %v costs %d, want %d (%w)", path, got, want, err)
	}
	return nil
}

func checkFlee(g *search.Grid, f *search.Field, from cell, o search.FieldOptions, costs map[cell]search.Cost) error {
	height := func(c cell) search.Cost {
		if cost, ok := costs[c]; ok {
			return cost
		}
		return 1 << 62
	}
	want := height(from)
	plainSteps(g, from, o, func(next cell, _ search.Cost) {
		if plainFits(g, next, o.Size) {
			want = max(want, height(next))
		}
	})
	next, ok := f.Flee(g, from)
	if ok != (want > height(from)) || height(next) != want {
		return fmt.Errorf("fled to %v, %v; want a cell at %d", next, ok, want)
	}
	if ok {
		_, err := walk(g, []cell{from, next}, o)
		return err
	}
	return nil
}

func TestSeekAvoidsCellsBlockedSinceTheFill(t *testing.T) {
	for _, picture := range []string{"S./.G", "S2/2G"} {
		g, from, goal := drawn(search.Bounded, picture)
		var f search.Field
		new(search.Workspace).Field(&f, g, []cell{goal}, search.FieldOptions{})
		first, _ := f.Seek(g, from)
		g.SetBlocked(first.X, first.Y, true)
		second, ok := f.Seek(g, from)
		if !ok || second == first {
			t.Errorf("%s: went to %v, %v with %v blocked", picture, second, ok, first)
		}
		g.SetBlocked(second.X, second.Y, true)
		if path := f.Path(nil, g, from); len(path) != 0 {
			t.Errorf("%s: walled in, but the path is %v", picture, path)
		}
	}
}

func TestNearestMatchesDijkstra(t *testing.T) {
	var w search.Workspace
	trials(t, 1500, func(d dice, g *search.Grid) error {
		sources, targets, o := d.cells(g), d.cells(g), d.fieldOptions()
		costs, isTarget := plainDijkstra(g, sources, o), map[cell]bool{}
		want := search.Result{Status: search.Unreachable}
		for _, target := range targets {
			target, _ = g.Wrap(target)
			isTarget[target] = true
			if cost, ok := costs[target]; ok && (want.Status != search.Found || cost < want.Cost) {
				want = search.Result{Status: search.Found, Cost: cost}
			}
		}
		asked, last, inOrder := map[cell]bool{}, search.Cost(0), true
		results := []search.Result{w.NearestFunc(nil, g, sources, func(c cell) bool {
			cost, reached := costs[c]
			inOrder = inOrder && reached && !asked[c] && cost >= last
			asked[c], last = true, cost
			return isTarget[c]
		}, o)}
		if !inOrder || want.Status == search.Unreachable && len(asked) != len(costs) {
			return fmt.Errorf("%+v: accept was not asked once about each cell, nearest first", o)
		}
		if len(sources) == 1 {
			results = append(results, w.Nearest(nil, g, sources[0], targets, o))
		}
		for _, r := range results {
			cost, err := walk(g, r.Path, o)
			endsRight := len(r.Path) > 0 && costs[r.Path[0]] == 0 && isTarget[r.Path[r.Steps()]]
			if err != nil || r.Status != want.Status || r.Cost != want.Cost || cost != want.Cost || endsRight != (r.Status == search.Found) {
				return fmt.Errorf("%v to %v with %+v: got %+v, want %+v (%w)", sources, targets, o, r, want, err)
			}
		}
		return nil
	})
}

func TestRingsAndFloodMatchBFS(t *testing.T) {
	var w search.Workspace
	var rings search.Rings
	trials(t, 1000, func(d dice, g *search.Grid) error {
		sources, o := d.cells(g), search.RingOptions{Limit: oneOf(d, 0, 1, 2, 9), Obstacles: d.IntN(2) == 0}
		w.Rings(&rings, g, sources, o)
		got := map[cell]int{}
		for i := range rings.Len() {
			if len(rings.Ring(i)) == 0 {
				return fmt.Errorf("ring %d is empty", i)
			}
			for _, c := range rings.Ring(i) {
				got[c] = i
			}
		}
		if want := plainBFS(g, sources, o); !maps.Equal(got, want) || len(rings.Cells()) != len(want) {
			return fmt.Errorf("from %v with %+v: got %v, want %v", sources, o, got, want)
		}
		from := d.cell(g)
		flood, want := w.Flood(nil, g, from), plainBFS(g, []cell{from}, search.RingOptions{})
		nearestFirst := slices.IsSortedFunc(flood, func(a, b cell) int { return want[a] - want[b] })
		size := len(want)
		for _, c := range flood {
			delete(want, c)
		}
		if len(flood) != size || len(want) > 0 || !nearestFirst {
			return fmt.Errorf("the flood from %v is %v", from, flood)
		}
		return nil
	})
}

func TestRegionsMatchDijkstra(t *testing.T) {
	var w search.Workspace
	var regions search.Regions
	trials(t, 400, func(d dice, g *search.Grid) (err error) {
		o := d.fieldOptions()
		o.Limit = 0
		w.Regions(&regions, g, o.Size)
		done, labels := map[cell]bool{}, map[int]bool{}
		eachCell(g, func(c cell) {
			label := regions.Label(c.X, c.Y)
			if fits := plainFits(g, c, o.Size); fits != (label > 0) || fits != regions.Connected(c, c) || label > regions.Count() {
				err = fmt.Errorf("size %d: %v has label %d of %d", o.Size, c, label, regions.Count())
			}
			if label == 0 || done[c] {
				return
			}
			if labels[label] {
				err = fmt.Errorf("size %d: two regions have label %d", o.Size, label)
			}
			labels[label] = true
			for other := range plainDijkstra(g, []cell{c}, o) {
				if done[other] = true; !regions.Connected(c, other) {
					err = fmt.Errorf("size %d: %v and %v are not connected", o.Size, c, other)
				}
			}
		})
		if len(labels) != regions.Count() {
			return fmt.Errorf("size %d: counted %d regions, want %d", o.Size, regions.Count(), len(labels))
		}
		return err
	})
}

func checkClearance(g *search.Grid, clearance *search.Clearance, c cell) error {
	size := clearance.At(c.X, c.Y)
	if size > 0 && !plainFits(g, c, size) || size < search.MaxClearance && plainFits(g, c, size+1) || size > search.MaxClearance {
		return fmt.Errorf("%v has clearance %d", c, size)
	}
	return nil
}

func TestClearanceIsTheLargestSizeThatFits(t *testing.T) {
	var w search.Workspace
	var clearance search.Clearance
	trials(t, 300, func(d dice, g *search.Grid) error {
		if d.IntN(10) == 0 { // wide open, for the largest sizes
			g = newGrid(100+d.IntN(300), 100+d.IntN(300), g.Topology())
			wall := d.cell(g)
			g.SetBlocked(wall.X, wall.Y, true)
		}
		w.Clearance(&clearance, g)
		for range 30 {
			if err := checkClearance(g, &clearance, d.cell(g)); err != nil {
				return err
			}
		}
		return nil
	})
}
