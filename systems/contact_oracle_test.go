package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// actor is a body of a random scene, and what the engine did with it in the latest tick.
type actor struct {
	BodyData
	entity       donburi.Entity
	walks        bool
	from, launch Vec
	path         [tinySteps + 1]fine
}

// fray is a random scene of navigators, sliders and bouncers.
type fray struct {
	stage
	dice
	actors []*actor
}

func newFray(t *testing.T, seed int, fastest Fixed) *fray {
	d := roll(t, seed, 14)
	f := &fray{stage: stageOn(t, d.level), dice: d}
	for i := range min(10, d.level.Width()*d.level.Height()/12+2) {
		a := &actor{walks: i%5 == 4, BodyData: BodyData{
			Shape:    []Shape{Circle(One/4 + d.upTo(One/3)), Box(One/4+d.upTo(One), One/4+d.upTo(One))}[d.IntN(3)/2],
			Layer:    rocks << d.IntN(2),
			Collides: []Layers{0, rocks, AllLayers}[d.IntN(3)], Bounces: d.IntN(2) == 0,
		}}
		if !a.walks {
			a.StoppedBy = Walls | []Layers{0, rocks, rocks | walkers}[d.IntN(3)]
		}
		a.entity = f.body(d.place(), Vec{}, a.BodyData)
		if a.walks {
			f.Attach(a.entity, systems.With(f.Engine, Navigator, NavigatorData{Speed: d.upTo(fastest), Diagonal: d.IntN(2) == 0, Ignores: rocks | walkers}))
		}
		f.actors = append(f.actors, a)
	}
	f.system("launch", systems.Input, func(e *systems.Engine) {
		for _, a := range f.actors {
			if a.walks && d.IntN(4) == 0 {
				systems.Get(e, Navigator, a.entity).Goal = To(d.cell())
			} else if !a.walks && d.IntN(3) == 0 {
				*f.velocity(a.entity) = d.vec(fastest)
			}
			a.from, a.launch = *f.at(a.entity), *f.velocity(a.entity)
		}
	})
	must(t, f.Add(systems.System{Name: "trace", Before: systems.CollisionSystem, Run: func(e *systems.Engine) {
		for _, a := range f.actors {
			for step := range a.path {
				a.path[step] = finely(f.at(a.entity).Sub(e.MotionAfter(a.entity, Fixed(step)*(One/tinySteps))))
			}
		}
	}}))
	return f
}

func (a *actor) stoppedBy(b *actor) bool { return a != b && a.StoppedBy&b.Layer != 0 }

// replay moves the drifters through the tick in tiny steps, each a little shrunk or grown, and
// returns where they end. It is no judge of those that are ever covered or turned often, nor of
// any that meet those, which it marks with more turns than that.
func (f *fray) replay(margin Fixed) (ends []fine, turns []int) {
	const unsure = 100
	at, velocity := make([]fine, len(f.actors)), make([]fine, len(f.actors))
	turns = make([]int, len(f.actors))
	for i, a := range f.actors {
		at[i], velocity[i] = finely(a.from), perStep(a.launch)
	}
	for step := range tinySteps {
		for i, a := range f.actors {
			if a.walks {
				at[i], velocity[i] = a.path[step], a.path[step+1].less(a.path[step])
			}
		}
		before := slices.Clone(velocity)
		for i, a := range f.actors {
			meet := func(normal, surface fine) {
				if velocity[i].dot(normal) < 0 && velocity[i].less(surface).dot(normal) < -2*max(normal.x, -normal.x, normal.y, -normal.y) {
					velocity[i] = turned(velocity[i], normal, surface, a.Bounces)
					turns[i]++
				}
			}
			next := at[i].plus(before[i])
			if normal, in := inWalls(f.level, a.Shape, next, margin); in && !a.walks {
				meet(normal, fine{})
				if _, deep := inWalls(f.level, a.Shape, at[i], -One/100); deep {
					turns[i] = unsure
				}
			}
			for j, b := range f.actors {
				d := apart(f.level, next, at[j].plus(before[j]))
				if _, near := overlap(a.Shape, b.Shape, d, 3*One); near && a.stoppedBy(b) && turns[j] > 3 {
					turns[i] = unsure
				}
				if normal, in := overlap(a.Shape, b.Shape, d, margin); in && a.stoppedBy(b) {
					meet(normal, before[j])
					if _, deep := overlap(a.Shape, b.Shape, d, -One/100); deep {
						turns[i] = unsure
					}
				}
			}
		}
		for i := range at {
			at[i] = at[i].plus(velocity[i])
		}
	}
	return at, turns
}

func TestDriftIsThatOfTinySteps(t *testing.T) {
	t.Parallel()
	judged := 0
	for seed := range seeds(40) {
		f := newFray(t, seed, One)
		for range 8 {
			f.Tick()
			small, turns := f.replay(-One / 300)
			large, _ := f.replay(One / 300)
			for i, a := range f.actors {
				// Where a hair's breadth changes the outcome, as at a sharp corner, either is right.
				if a.walks || turns[i] > 3 || small[i].less(large[i]).coarse().Length() > One/25 {
					continue
				}
				judged += min(turns[i], 1)
				what := fmt.Sprintf("seed %d, tick %d: %+v from %v at %v is off by", seed, f.Ticks(), a.BodyData, a.from, a.launch)
				about(t, what, apart(f.level, a.path[tinySteps], small[i]).coarse(), Vec{}, 0.05)
			}
		}
	}
	if judged < share(200) {
		t.Errorf("only %d turns were judged", judged)
	}
}

func TestCollisionsAreThoseOfTinySteps(t *testing.T) {
	reported := 0
	for seed := range seeds(40) {
		f := newFray(t, seed, One<<(seed%4))
		for range 10 {
			f.Tick()
			reported += len(f.collisions())
			for i, a := range f.actors {
				f.checkTouch(seed, a, nil)
				for _, b := range f.actors[:i] {
					f.checkTouch(seed, a, b)
				}
			}
		}
	}
	if reported < share(400) {
		t.Errorf("only %d collisions", reported)
	}
}

// checkTouch holds the report of a pair, or of a body and the walls, to their paths.
func (f *fray) checkTouch(seed int, a, b *actor) {
	other, watched := donburi.Null, a.Collides&Walls != 0
	if b != nil {
		other, watched = b.entity, a.Collides&b.Layer|b.Collides&a.Layer != 0
	}
	touches := func(step int, margin Fixed) (fine, bool) {
		if b == nil {
			return inWalls(f.level, a.Shape, a.path[step], margin)
		}
		return overlap(a.Shape, b.Shape, apart(f.level, a.path[step], b.path[step]), margin)
	}
	hits := slices.DeleteFunc(slices.Clone(f.collisions()), func(c systems.Collision) bool {
		return (c.A != a.entity || c.B != other) && (c.A != other || c.B != a.entity)
	})
	clear := tinySteps + 1
	if len(hits) > 0 {
		clear = int(hits[0].Time / (One / tinySteps))
		if _, near := touches(clear, One/30); !near || !watched || len(hits) > 1 {
			f.t.Fatalf("seed %d, tick %d: %+v is false", seed, f.Ticks(), hits)
		}
	}
	offMap := func(a *actor) bool {
		return a != nil && f.level.Topology() == search.Bounded && f.level.Blocked(a.from.X.Floor(), a.from.Y.Floor())
	}
	for step := 0; step < clear && watched && !offMap(a) && !offMap(b) && (b != nil || a.walks); step++ {
		if _, in := touches(step, -One/1000); in {
			f.t.Fatalf("seed %d, tick %d: %v and %v touch at step %d, but got %+v", seed, f.Ticks(), a.entity, other, step, hits)
		}
	}
}

func TestNoPathIsTooFastAndNobodyEndsCovered(t *testing.T) {
	t.Parallel()
	for seed := range seeds(80) {
		f := newFray(t, seed, One<<(seed%5))
		for range 20 {
			f.Tick()
			for _, a := range f.actors {
				speed := a.launch.Length()
				if a.walks {
					speed = systems.Get(f.Engine, Navigator, a.entity).Speed
				}
				about(t, "where its path begins", apart(f.level, a.path[0], finely(a.from)).coarse(), Vec{}, 0)
				_, wasInWall := inWalls(f.level, a.Shape, a.path[0], 0)
				for step := range tinySteps {
					if moved := a.path[step+1].less(a.path[step]).coarse().Length(); moved > speed/tinySteps*9/8+16 {
						t.Fatalf("seed %d, tick %d: %+v at %v moves %d in step %d", seed, f.Ticks(), a.BodyData, speed, moved, step)
					}
					if _, in := inWalls(f.level, a.Shape, a.path[step], -32); in && !a.walks && !wasInWall {
						t.Fatalf("seed %d, tick %d: %+v from %v at %v is in a wall at %v\n%v", seed, f.Ticks(), a.BodyData, a.from, a.launch, a.path[step].coarse(), f.level)
					}
				}
				if !f.covered(a, *f.at(a.entity)) || f.level.Width() < 7 {
					continue
				}
				if _, room := f.FreeSpot(a.Shape, *f.at(a.entity), 0, a.entity); room {
					t.Fatalf("seed %d, tick %d: %+v ends covered", seed, f.Ticks(), a.BodyData)
				}
			}
		}
	}
}

// covered reports whether an actor would be in a wall that stops it, or in a body that does
// and that is not pushed out after it.
func (f *fray) covered(a *actor, at Vec) bool {
	_, in := inWalls(f.level, a.Shape, finely(at), 0)
	return in && !a.walks || slices.ContainsFunc(f.actors, func(b *actor) bool {
		_, in := overlap(a.Shape, b.Shape, apart(f.level, finely(at), finely(*f.at(b.entity))), 0)
		return in && a.stoppedBy(b)
	})
}

func TestNoFreePlaceIsNearerThanAPush(t *testing.T) {
	pushes := 0
	for seed := range seeds(300) {
		d := roll(t, seed, 7)
		f := &fray{stage: stageOn(t, d.level), dice: d}
		from := d.place()
		for range 4 {
			b := &actor{BodyData: BodyData{Shape: d.shape(One), Layer: rocks}}
			b.entity = f.body(from.Add(d.vec(2*One)), Vec{}, b.BodyData)
			f.actors = append(f.actors, b)
		}
		a := &actor{BodyData: BodyData{Shape: []Shape{Circle(One/8 + d.upTo(One/4)), Box(One/2, One/3)}[seed%2], StoppedBy: Walls | rocks}}
		a.entity = f.body(from, Vec{}, a.BodyData)
		f.Tick()
		push := f.Delta(from, *f.at(a.entity)).Length()
		if d.level.Width() < 7 || push == 0 {
			continue
		}
		pushes++
		equal(t, "covered", f.covered(a, *f.at(a.entity)), false)
		for range 2000 {
			offset := d.vec(push)
			if offset.Length() < push-One/1000 && !f.covered(a, from.Add(offset)) && !f.wallBetween(from, offset) {
				t.Fatalf("seed %d: pushed by %v, but %v is free", seed, f.Delta(from, *f.at(a.entity)), offset)
			}
		}
	}
	if pushes < share(100) {
		t.Errorf("only %d pushes", pushes)
	}
}

func (f *fray) wallBetween(from, offset Vec) bool {
	for step := Fixed(0); step <= One && !f.level.Blocked(from.X.Floor(), from.Y.Floor()); step += One / tinySteps {
		if c := from.Add(offset.Scale(step)).Cell(); f.level.Blocked(c.X, c.Y) {
			return true
		}
	}
	return false
}
