package search_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// plainAnswer is what every algorithm must say, given no cap on work.
type plainAnswer struct {
	status search.Status
	cost   search.Cost
	gap    search.Cost // the estimate from the end of the path to the goal
}

func plainPath(g *search.Grid, from, to cell, o search.PathOptions) plainAnswer {
	from, fromInside := g.Wrap(from)
	to, toInside := g.Wrap(to)
	switch {
	case !fromInside || !toInside:
		return plainAnswer{status: search.OutOfBounds}
	case !plainFits(g, from, o.Size):
		return plainAnswer{status: search.StartBlocked}
	case !plainFits(g, to, o.Size) && !o.Partial:
		return plainAnswer{status: search.GoalBlocked}
	}
	costs := plainDijkstra(g, []cell{from}, search.FieldOptions{Moves: o.Moves, Size: o.Size})
	if cost, ok := costs[to]; ok {
		return plainAnswer{status: search.Found, cost: cost}
	}
	if !o.Partial {
		return plainAnswer{status: search.Unreachable}
	}
	best := plainAnswer{status: search.Partial, gap: g.Estimate(from, to, o.Moves)}
	for c, cost := range costs {
		if gap := g.Estimate(c, to, o.Moves); gap < best.gap || gap == best.gap && cost < best.cost {
			best.gap, best.cost = gap, cost
		}
	}
	return best
}

// checkResult verifies that a result's path is walkable and costs what it says, and sums it up.
func checkResult(g *search.Grid, from, to cell, o search.PathOptions, r search.Result) (plainAnswer, error) {
	got := plainAnswer{status: r.Status, cost: r.Cost}
	if hasPath := r.Status == search.Found || r.Status == search.Partial; hasPath != (len(r.Path) > 0) {
		return got, fmt.Errorf("%v with %d cells", r.Status, len(r.Path))
	} else if !hasPath {
		return got, nil
	}
	got.gap = g.Estimate(r.Path[r.Steps()], to, o.Moves)
	cost, err := walk(g, r.Path, search.FieldOptions{Moves: o.Moves, Size: o.Size})
	if from, _ = g.Wrap(from); err == nil && (r.Path[0] != from || cost != r.Cost) {
		err = fmt.Errorf("path %v costs %d, not %d, or starts elsewhere", r.Path, cost, r.Cost)
	}
	return got, err
}

func (d dice) pathOptions() search.PathOptions {
	o := d.fieldOptions()
	return search.PathOptions{Moves: o.Moves, Size: o.Size, Partial: d.IntN(3) == 0}
}

func TestEveryAlgorithmMatchesDijkstra(t *testing.T) {
	var w search.Workspace
	ran := map[search.Algorithm]int{}
	trials(t, 3000, func(d dice, g *search.Grid) error {
		from, to, o := d.cell(g), d.cell(g), d.pathOptions()
		want := plainPath(g, from, to, o)
		for _, o.Algorithm = range search.Algorithms() {
			r := w.Path(nil, g, from, to, o)
			ran[r.Algorithm]++
			if got, err := checkResult(g, from, to, o, r); err != nil || got != want {
				return errors.Join(err, fmt.Errorf("%v to %v with %+v by %v: got %+v, want %+v", from, to, o, r.Algorithm, got, want))
			}
		}
		return nil
	})
	for _, a := range search.Algorithms() {
		if (ran[a] > 0) == (a == search.Auto) {
			t.Errorf("%v ran %d times", a, ran[a])
		}
	}
}

// roomyMap is large enough for Auto to change its mind, and for runs longer than a word.
func (d dice) roomyMap() *search.Grid {
	g := newGrid(100+d.IntN(250), 60+d.IntN(60), oneOf(d, search.Bounded, search.Bounded, search.Torus))
	switch d.IntN(4) {
	case 0:
		new(search.Workspace).Maze(g, d.Uint64())
	case 1:
		new(search.Workspace).Cave(g, d.Uint64())
	}
	for range d.IntN(40) {
		c, step, wall := d.cell(g), oneOf(d, cell{1, 0}, cell{0, 1}), d.IntN(4) > 0
		for i := range d.IntN(150) {
			g.SetBlocked(c.X+i*step.X, c.Y+i*step.Y, wall)
		}
	}
	return g
}

// The reference here is the package's own Dijkstra, which the test above holds to the plain one.
func TestAlgorithmsAgreeOnLargerMaps(t *testing.T) {
	var w search.Workspace
	finished := map[search.Algorithm]bool{}
	trials(t, 60, func(d dice, _ *search.Grid) error {
		g := d.roomyMap()
		for range 6 {
			from, to := d.cell(g), d.cell(g)
			o := search.PathOptions{Moves: oneOf(d, search.Four, search.Four, search.Eight), Algorithm: search.Dijkstra}
			want, _ := checkResult(g, from, to, o, w.Path(nil, g, from, to, o))
			for _, o.Algorithm = range []search.Algorithm{search.JPS, search.Contour, search.Bidirectional, search.Auto} {
				r := w.Path(nil, g, from, to, o)
				if got, err := checkResult(g, from, to, o, r); err != nil || got != want {
					return errors.Join(err, fmt.Errorf("%v to %v with %+v: got %+v, want %+v on\n%v", from, to, o, got, want, g))
				}
				if o.Algorithm == search.Auto && o.Moves == search.Four {
					finished[r.Algorithm] = true
				}
			}
		}
		return nil
	})
	if !testing.Short() && len(finished) != 3 {
		t.Errorf("Auto finished by %v, want contours, jumps and two waves", finished)
	}
}

// Games hash their state, so ties and work must be the same on every machine.
func TestGoldenPathsAndWork(t *testing.T) {
	t.Parallel()
	var w search.Workspace
	hash := fnv.New64a()
	for seed := range uint64(120) {
		d := dice{rand.New(rand.NewPCG(seed, 4))}
		g := d.grid()
		if seed%8 == 0 {
			g = d.roomyMap()
		}
		from, to, o := d.cell(g), d.cell(g), d.pathOptions()
		for _, o.Algorithm = range search.Algorithms() {
			fmt.Fprint(hash, w.Path(nil, g, from, to, o))
		}
		var f search.Field
		w.Field(&f, g, d.cells(g), d.fieldOptions())
		fmt.Fprint(hash, f.Path(nil, g, from), w.Nearest(nil, g, from, d.cells(g), d.fieldOptions()))
	}
	for seed := range uint64(24) { // with classes, links, one-way cells, puddles and tables
		d := dice{rand.New(rand.NewPCG(seed, 5))}
		g, o := oneOf(d, d.modelWith(d.grid(), false, false).kinds...).grid, d.pathOptions()
		if seed%2 == 0 {
			g = oneOf(d, d.patchy, d.roomyMap)()
		}
		if seed%3 == 0 {
			g.Prepare(search.PrepareOptions{Moves: o.Moves, BytesPerCell: 24})
		}
		for range 6 {
			from, to := d.cell(g), d.cell(g)
			for range 2 {
				r := w.Path(nil, g, from, to, o)
				if len(r.Path) > 0 {
					g.SetCost(r.Path[r.Steps()/2].X, r.Path[r.Steps()/2].Y, 9)
				}
				fmt.Fprint(hash, r)
				fmt.Fprint(hash, g.SmoothFor(r.Path, o.Size))
			}
		}
	}
	if got := fmt.Sprintf("%016x", hash.Sum64()); got != "59fbd30212c0eddb" {
		t.Errorf("the hash is %s", got)
	}
}

func TestCappedSearchStopsAtTheClosestCellSeen(t *testing.T) {
	var w search.Workspace
	trials(t, 1000, func(d dice, g *search.Grid) error {
		from, to, o := d.cell(g), d.cell(g), d.pathOptions()
		o.Algorithm = oneOf(d, search.Algorithms()...)
		o.MaxWork = 1 << 30
		whole := w.Path(nil, g, from, to, o)
		o.MaxWork = 1 + d.IntN(2*whole.Work+1)
		var visits []cell
		w.Watch(func(c cell) { visits = append(visits, c) })
		r := w.Path(nil, g, from, to, o)
		w.Watch(nil)
		got, err := checkResult(g, from, to, o, r)
		const oneStep = 800 // the longest front, batch or diagonal on these grids
		switch {
		case err != nil:
			return err
		case r.Work > o.MaxWork+oneStep:
			return fmt.Errorf("%+v: did %d work", o, r.Work)
		case r.Work < o.MaxWork || o.MaxWork > whole.Work:
			if r.Status != whole.Status || r.Cost != whole.Cost {
				return fmt.Errorf("%+v: under the cap got %+v, want %+v", o, r, whole)
			}
		case r.Status != search.Partial && r.Status != whole.Status:
			return fmt.Errorf("%+v: at the cap got %v", o, r.Status)
		}
		closer := func(c cell) bool { return g.Estimate(c, to, o.Moves) < got.gap }
		if r.Status == search.Partial && r.Algorithm != search.Bidirectional && slices.ContainsFunc(visits, closer) {
			return fmt.Errorf("%+v: %v ends at %v but saw a closer cell", o, r.Algorithm, r.Path[r.Steps()])
		}
		return nil
	})
}

func TestPathDependsOnNeitherHistoryNorWatcher(t *testing.T) {
	var used search.Workspace
	used.Reserve(400, 400, search.KindAll)
	trials(t, 1000, func(d dice, g *search.Grid) error {
		from, to, o := d.cell(g), d.cell(g), d.pathOptions()
		o.Algorithm, o.MaxWork = oneOf(d, search.Algorithms()...), oneOf(d, 0, 0, 20, 200)
		visits := 0
		used.Watch(func(cell) { visits++ })
		got, want := used.Path(nil, g, from, to, o), new(search.Workspace).Path(nil, g, from, to, o)
		if got.Status != want.Status || got.Work != want.Work || !slices.Equal(got.Path, want.Path) {
			return fmt.Errorf("%+v: got %+v, but %+v on a new workspace", o, got, want)
		}
		if got.Steps() > 0 && visits == 0 {
			return fmt.Errorf("%v showed the watcher nothing", got.Algorithm)
		}
		return nil
	})
}

func TestAutoPicksTheFastestExactAlgorithm(t *testing.T) {
	for _, c := range []struct {
		picture  string
		topology search.Topology
		opts     search.PathOptions
		want     search.Algorithm
	}{
		{"S.../...G", search.Bounded, search.PathOptions{}, search.Contour},
		{"S.../...G", search.Torus, search.PathOptions{}, search.Contour},
		{"S../..G", search.Torus, search.PathOptions{}, search.Bidirectional},
		{"S../..G", search.Torus, search.PathOptions{Moves: search.Eight}, search.JPS},
		{"S../..G", search.Bounded, search.PathOptions{Moves: search.EightCutCorners}, search.JPS},
		{"S0./..G", search.Bounded, search.PathOptions{}, search.ZeroOne},
		{"S3./..G", search.Bounded, search.PathOptions{Algorithm: search.BFS}, search.AStar},
		{"S../..G", search.Bounded, search.PathOptions{Algorithm: 200}, search.Contour},
	} {
		g, from, to := drawn(c.topology, c.picture)
		if got := new(search.Workspace).Path(nil, g, from, to, c.opts).Algorithm; got != c.want {
			t.Errorf("%s with %+v ran %v, want %v", c.picture, c.opts, got, c.want)
		}
	}
}

func TestNames(t *testing.T) {
	for _, want := range search.Algorithms() {
		var got search.Algorithm
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s read as %v, %v", text, got, err)
		}
	}
	const want = `unknown algorithm "dfs": want one of auto, bfs, bidirectional, zero-one, dijkstra, astar, contour, jps`
	if err := new(search.Algorithm).UnmarshalText([]byte("dfs")); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	got := fmt.Sprint(search.Found, search.Unreachable, search.Partial, search.StartBlocked, search.GoalBlocked, search.OutOfBounds)
	if got != "found unreachable partial start-blocked goal-blocked out-of-bounds" {
		t.Errorf("the statuses are %s", got)
	}
}
