package systems_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// stillLife is a random scene at rest, and a random filter.
func stillLife(t *testing.T, seed int) (*fray, systems.Filter) {
	d := roll(t, seed, 25)
	f := &fray{stage: stageOn(t, d.level), dice: d}
	for range 1 + d.IntN(40) {
		a := &actor{from: d.place(), BodyData: BodyData{Shape: d.shape(One), Role: Role(d.IntN(3)), Layer: rocks << d.IntN(2)}}
		a.from = Vec{X: min(a.from.X, Fixed(d.level.Width())*One-1), Y: min(a.from.Y, Fixed(d.level.Height())*One-1)}
		a.entity = f.body(a.from, Vec{}, a.BodyData)
		f.actors = append(f.actors, a)
	}
	return f, systems.Filter{Layers: []Layers{0, rocks, Walls | walkers}[d.IntN(3)], Except: f.actors[0].entity}
}

// under returns the actors that a filter admits and that a shape overlaps.
func (f *fray) under(filter systems.Filter, s Shape, at fine, margin Fixed) (found []donburi.Entity) {
	for _, a := range f.actors {
		_, in := overlap(s, a.Shape, apart(f.level, at, finely(a.from)), margin)
		if in && a.Layer&cmp.Or(filter.Layers, AllLayers) != 0 && a.entity != filter.Except {
			found = append(found, a.entity)
		}
	}
	return found
}

func TestOverlappingIsEveryBodyTested(t *testing.T) {
	t.Parallel()
	total := 0
	for seed := range seeds(300) {
		f, filter := stillLife(t, seed)
		s, at := f.shape(6*One), f.place()
		got, want := f.Overlapping(nil, s, at, filter), f.under(filter, s, finely(at), 0)
		if total += len(got); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
	equal(t, "enough found", total > share(300), true)
}

func TestACastIsThatOfTinySteps(t *testing.T) {
	t.Parallel()
	hitCount := 0
	for seed := range seeds(400) {
		f, filter := stillLife(t, seed)
		s, from, motion := f.shape(One), f.place(), f.vec(Fixed(1+seed%12)*One)
		touched := func(at fine, margin Fixed) []donburi.Entity {
			found := f.under(filter, s, at, margin)
			if _, in := inWalls(f.level, s, at, margin); in && filter.Layers != rocks {
				found = append(found, donburi.Null)
			}
			return found
		}
		hit, hits := f.Cast(s, from, motion, filter)
		at := finely(from)
		for step := 0; step <= tinySteps && (!hits || at.less(finely(from)).coarse().Length() < hit.Distance); step++ {
			if c := at.coarse().Cell(); len(touched(at, -8)) > 0 && (f.level.Topology() == search.Torus || !f.level.Blocked(c.X, c.Y)) {
				t.Fatalf("seed %d: step %d touches %v, but got %+v", seed, step, touched(at, -8), hit)
			}
			at = at.plus(perStep(motion))
		}
		if !hits {
			continue
		}
		about(t, "At against Distance", f.Delta(hit.At, from.Add(motion.WithLength(hit.Distance))), Vec{}, 0.001)
		equal(t, "it is touching", slices.Contains(touched(finely(hit.At), 16), hit.Entity), true)
		if hit.Distance > 0 {
			hitCount++
			equal(t, "it is still outside", len(touched(finely(hit.At), -1)), 0)
			equal(t, "the normal is one long", (hit.Normal.Length()-One).Abs() < 4, true)
			if a := slices.IndexFunc(f.actors, func(a *actor) bool { return a.entity == hit.Entity }); a >= 0 {
				out := finely(hit.At.Add(hit.Normal.Scale(One / 16)))
				_, near := overlap(s, f.actors[a].Shape, apart(f.level, out, finely(f.actors[a].from)), One/16-32)
				equal(t, "the normal is not the quickest way off", near && f.level.Width() > 3, false)
			}
		}
	}
	equal(t, "enough hits", hitCount > share(60), true)
}

func TestNearestIsEveryBodySorted(t *testing.T) {
	hiddenCount := 0
	for seed := range seeds(120) {
		f, filter := stillLife(t, seed)
		at := f.place()
		opts := systems.NearestOptions{Count: f.IntN(4) * 2, Within: Fixed(f.IntN(3)) * 7 * One, HiddenBy: []Layers{0, Walls, Walls | rocks}[seed%3]}
		var want []systems.Neighbor
		for _, a := range f.actors[1:] {
			offset := apart(f.level, finely(a.from), finely(at)).coarse()
			if a.Layer&cmp.Or(filter.Layers, AllLayers) == 0 || opts.Within > 0 && offset.Length() > opts.Within {
				continue
			}
			if f.hides(opts.HiddenBy, a, at, offset) {
				hiddenCount++
			} else {
				want = append(want, systems.Neighbor{Entity: a.entity, Offset: offset, Distance: offset.Length()})
			}
		}
		slices.SortStableFunc(want, func(a, b systems.Neighbor) int { return cmp.Compare(a.Distance, b.Distance) })
		if got := f.Nearest(nil, at, filter, opts); !slices.Equal(got, want[:min(cmp.Or(opts.Count, 99), len(want))]) {
			t.Fatalf("seed %d: got %v, want the first %d of %v", seed, got, opts.Count, want)
		}
	}
	equal(t, "enough hidden", hiddenCount > share(100), true)
}

// hides casts at one obstacle at a time, as casts have an oracle of their own.
func (f *fray) hides(by Layers, target *actor, from, offset Vec) bool {
	if by == 0 {
		return false
	}
	s := newStage(f.t, systems.Config{Map: f.level, Capacity: systems.Capacity{Entities: 1, Followers: 1, RouteCells: 1, RingCells: 1, Events: 1}})
	for _, a := range f.actors[1:] {
		if a != target && a.Role == Obstacle {
			s.body(a.from, Vec{}, a.BodyData)
		}
	}
	_, hits := s.Cast(Shape{}, from, offset, systems.Filter{Layers: by})
	return hits
}

func TestALongRayIsExactAndOneFromInsideHitsAtOnce(t *testing.T) {
	eachSymmetry(t, 3000, 3, func(t *testing.T, y symmetry) {
		s := stageOn(t, y.level(t, search.Bounded, nil))
		rock := s.rock(y.mid(2900, 1), Vec{}, One/2)
		hit, _ := s.Cast(Shape{}, y.mid(0, 1), y.vec(30000, 0), systems.Filter{})
		equal(t, "entity and normal", systems.Hit{Entity: hit.Entity, Normal: hit.Normal}, systems.Hit{Entity: rock, Normal: y.vec(-1, 0)})
		about(t, "place", hit.At, y.at(2900, 1.5), 0.0002)
		for _, from := range []Vec{y.mid(2900, 1), y.mid(-50, 1)} {
			hit, hits := s.Cast(Shape{}, from, y.vec(3, 0), systems.Filter{})
			equal(t, "from inside", hits && hit.Distance == 0, true)
		}
	})
}

func TestQueriesSkipTheRemovedAndAllocateNothing(t *testing.T) {
	s := field(t, 40, 40)
	going, staying := s.rock(mid(5, 5), Vec{}, One), s.rock(mid(30, 5), Vec{}, One)
	entities, neighbors := make([]donburi.Entity, 0, 4), make([]systems.Neighbor, 0, 4)
	s.system("ask", systems.Input, func(e *systems.Engine) {
		e.Remove(going)
		var hit systems.Hit
		equal(t, "allocations", testing.AllocsPerRun(5, func() {
			hit, _ = e.Cast(Circle(One/4), mid(1, 5), Vec{X: 38 * One}, systems.Filter{})
			entities = e.Overlapping(entities[:0], Circle(40*One), mid(1, 5), systems.Filter{})
			neighbors = e.Nearest(neighbors[:0], mid(1, 5), systems.Filter{}, systems.NearestOptions{HiddenBy: AllLayers})
			e.GridWithout(staying, 0, func(*search.Grid) {})
		}), 0)
		equal(t, "found", [3]donburi.Entity{hit.Entity, entities[0], neighbors[0].Entity}, [3]donburi.Entity{staying, staying, staying})
	})
	s.Tick()
	s.World().Remove(staying)
	equal(t, "after a direct removal", len(s.Overlapping(nil, Circle(40*One), mid(1, 5), systems.Filter{})), 0)
}

func TestAWideBodySearchesFromItsOwnCell(t *testing.T) {
	eachSymmetry(t, 14, 9, func(t *testing.T, y symmetry) {
		for size := 1; size <= 4; size++ {
			s := stageOn(t, y.level(t, search.Bounded, nil))
			shift := float64(size%2) / 2
			wide := s.solidNavigator(y.at(4+shift, 4+shift), NavigatorData{}, Fixed(size)*One/2)
			from, gotSize, ok := s.Standing(wide)
			equal(t, "size", gotSize, size)
			systems.Get(s.Engine, Navigator, wide).Goal = To(from)
			s.Tick()
			equal(t, "it stands there", ok && s.route(wide).Arrived && s.Motion(wide) == Vec{}, true)

			step := y.vec(6, 0).Cell()
			before := s.Grid(0).String()
			find := func() (steps int) {
				s.GridWithout(wide, 0, func(g *search.Grid) {
					if !g.Fits(from.X, from.Y, size) {
						steps = -1
						return
					}
					steps = s.Workspace().Path(nil, g, from, cell(from.X+step.X, from.Y+step.Y), search.PathOptions{Size: size}).Steps()
				})
				return steps
			}
			equal(t, "steps", find(), 6)
			equal(t, "the grid afterwards", s.Grid(0).String(), before)
			rock := s.rock(Center(from), Vec{}, 0)
			equal(t, "under another body", find(), -1)
			s.World().Remove(rock)
			s.SetWall(from.X, from.Y, true)
			s.Tick()
			equal(t, "under a wall", find(), -1)
		}
	})
}
