package systems_test

import (
	"bytes"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A brawl is a game that uses every part of the engine at once, and keeps nothing outside a snapshot.
type brawl struct {
	stage
	tally brawlTally
}

type brawlTally struct {
	Arrivals, Touches, Shouts int
	favourite                 donburi.Entity
	byCell                    map[search.Cell]int
}

type grudgeData struct {
	against donburi.Entity
	Trail   []search.Cell
}

type shout struct{ by donburi.Entity }

type glowData struct {
	Alpha   float32
	Picture *string
}

var (
	grudge = donburi.NewComponentType[grudgeData]()
	glow   = donburi.NewComponentType[glowData]()
	badges = []*donburi.ComponentType[int]{donburi.NewComponentType[int](), donburi.NewComponentType[int]()}
)

// brawlConfig gives a map and settings that vary with the seed.
func brawlConfig(t testing.TB, seed int) systems.Config {
	d := roll(t, seed, 9)
	for range seed % 3 * 20 {
		c := d.cell()
		d.level.SetCost(c.X, c.Y, uint8(1+d.IntN(5)))
	}
	return systems.Config{Map: d.level, Seed: uint64(seed), Budget: seed % 2 * 60, FlowEvery: 1 + seed%4/2*5, ImproveEvery: 4, DangerLayers: rocks, Rooms: seed%3 != 1}
}

func newBrawl(t testing.TB, config systems.Config) *brawl {
	b := &brawl{stage: newStage(t, config)}
	must(t, b.Register(systems.Component("grudge", grudge), systems.Component("glow", glow).Cosmetic(),
		systems.Resource("tally", &b.tally), systems.Event[shout]("shout")))
	must(t, b.Register(systems.Component("badge", badges[0]), systems.Component("second badge", badges[1])))
	b.system("listen", systems.Input, b.listen)
	b.system("meddle", systems.Decide, b.meddle)
	if config.Rooms {
		b.system("colonize", systems.Input, b.colonize)
	}
	return b
}

// listen runs first, so that all it reads was emitted in the tick before.
func (b *brawl) listen(e *systems.Engine) {
	b.tally.Touches += len(systems.Events[systems.Collision](e))
	for _, s := range systems.Events[shout](e) {
		b.tally.Shouts++
		b.tally.favourite = s.by
	}
	for _, arrival := range systems.Events[systems.Arrival](e) {
		if at := b.at(arrival.Entity); at != nil {
			if b.tally.Arrivals++; b.tally.byCell == nil {
				b.tally.byCell = map[search.Cell]int{}
			}
			b.tally.byCell[at.Cell()]++
		}
	}
	for _, g := range systems.All(e, grudge) {
		if at := b.at(g.against); at != nil {
			g.Trail = append(g.Trail[:len(g.Trail)%4], at.Cell())
		}
	}
}

func (b *brawl) meddle(e *systems.Engine) {
	d := dice{e.Rand(), e.Map()}
	anyone, count := donburi.Null, 0
	for entity := range systems.All(e, Position) {
		if systems.Get(e, Cosmetic, entity) == nil {
			if count++; d.IntN(count) == 0 {
				anyone = entity
			}
		}
	}
	goal := []Goal{To(d.cell()), To(cell(0, 1)), ToNearest(food), ToEntity(anyone, 2), {}}[d.IntN(5)]
	if d.IntN(30) == 0 {
		goal = e.GoalSet(d.cell(), d.cell())
	}
	c := d.cell()
	switch roll := d.IntN(24); {
	case roll < 8 && count < 40:
		b.spawn(d, roll, goal, anyone)
	case roll < 10:
		e.Remove(anyone)
	case roll == 10 && e.Ticks()%2 == 1:
		_ = e.SetBorder(c.X, c.Y, 1<<d.IntN(4), search.Border(d.IntN(4))) // the cell may be off the map
		_ = e.SetOpacity(c.X, c.Y, search.Opacity(d.IntN(3)))
	case roll < 12:
		e.SetWall(c.X, c.Y, d.IntN(3) == 0)
	case roll == 12 && e.Ticks()%2 == 0:
		e.SetCost(c.X, c.Y, uint8(1+d.IntN(3)))
	case roll == 13:
		e.Explode(Center(c), ExplosiveData{Radius: 4, Damage: 2, TicksPerRing: 3, Debris: 1})
	case roll == 14:
		e.Attach(anyone, systems.With(e, badges[d.IntN(2)], count))
	case roll == 15:
		systems.Emit(e, shout{anyone})
	case roll == 16:
		e.ReleaseGoalSet(goal)
		b.meddleWithRules(d)
	default:
		if n := systems.Get(e, Navigator, anyone); n != nil {
			n.Goal = goal
		} else if f := systems.Get(e, Follower, anyone); f != nil && goal.Kind != EntityGoal {
			f.Goal = goal
		}
	}
}

// colonize builds doors, paints zones, and sends navigators to the nearest food.
func (b *brawl) colonize(e *systems.Engine) {
	d := dice{e.Rand(), e.Map()}
	switch c := d.cell(); d.IntN(12) {
	case 0, 1:
		must(b.t, e.SetDoor(c.X, c.Y, search.Door{Bars: uint32(d.IntN(2)), Ticks: d.IntN(9)}))
	case 2:
		e.SetZones(c.X, c.Y, search.Zones(d.IntN(2)))
	case 3:
		must(b.t, e.SetClass(uint8(1+d.IntN(2)), systems.Class{Class: search.Class{Tags: uint32(d.IntN(2)), Avoids: 1}}))
	case 4:
		for entity, n := range systems.All(e, Navigator) {
			if d.IntN(8) == 0 {
				_, n.Goal, _ = e.NearestTarget(entity, food, nil)
			}
		}
	}
}

func (b *brawl) meddleWithRules(d dice) {
	must(b.t, b.Enable(systems.FlowsSystem, d.IntN(4) != 0))
	switch from, to := d.cell(), d.cell(); d.IntN(4) {
	case 0:
		b.SetExits(from.X, from.Y, search.Sides(1+d.IntN(15)))
	case 1:
		_ = b.SetLink(search.Link{From: from, To: to, Cost: d.IntN(3)}) // refused if they are one cell
	case 2:
		must(b.t, b.SetClass(uint8(1+d.IntN(2)), systems.Class{
			Class:  search.Class{Costs: map[uint8]int{2: search.Forbidden, 3: 1}, IgnoreWalls: d.IntN(3) == 0},
			Speeds: map[uint8]Fixed{uint8(d.IntN(3)): One / 2},
		}))
	}
}

func (b *brawl) spawn(d dice, kind int, goal Goal, other donburi.Entity) {
	e := b.Engine
	parts := []systems.Part{systems.With(e, Position, Center(d.cell()))}
	solid := systems.With(e, Body, BodyData{Shape: Circle(One * 2 / 5), Layer: walkers, Collides: rocks})
	switch kind {
	case 0:
		parts = append(parts, systems.With(e, Velocity, d.vec(One/4)), systems.With(e, Health, 3),
			systems.With(e, Explosive, ExplosiveData{Radius: 3, Damage: 3, TicksPerRing: 2}),
			systems.With(e, Body, BodyData{Shape: d.shape(One), Layer: rocks, StoppedBy: Walls | rocks, Collides: AllLayers, Bounces: true}))
	case 1:
		parts = append(parts, systems.With(e, Body, BodyData{Role: Target, Layer: food}), systems.With(e, grudge, grudgeData{against: other}))
	case 2, 3:
		parts = append(parts, systems.With(e, Follower, FollowerData{Goal: To(cell(0, 1)), Speed: One / 5, Class: uint8(d.IntN(6) / 4), Team: uint8(d.IntN(2))}))
		if kind == 3 && d.IntN(2) == 0 {
			parts = append(parts, solid)
		}
	default:
		parts = append(parts, systems.With(e, Navigator, NavigatorData{
			Goal: goal, Speed: One/8 + d.upTo(One/3), Diagonal: d.IntN(2) == 0, Partial: d.IntN(2) == 0, AnyAngle: d.IntN(3) == 0,
			Class: uint8(d.IntN(4)), Team: uint8(d.IntN(3)), Horizon: d.IntN(5) / 4 * 6, Size: 1 + d.IntN(8)/7, Ignores: Layers(d.IntN(4)/3) * rocks,
		}))
		parts = append(parts, systems.With(e, Vision, VisionData{Radius: 4, Team: uint8(d.IntN(3)), Degrees: 90 * d.IntN(2)}))
		if kind > 4 {
			parts = append(parts, solid)
		}
	}
	e.Spawn(parts...)
}

func (s stage) snapshot() *systems.Snapshot {
	s.t.Helper()
	snapshot := new(systems.Snapshot)
	must(s.t, s.Snapshot(snapshot))
	return snapshot
}

func (s stage) file() []byte {
	s.t.Helper()
	var file bytes.Buffer
	_, err := s.snapshot().WriteTo(&file)
	must(s.t, err)
	return file.Bytes()
}

func (s stage) load(file []byte) error {
	snapshot, err := systems.ReadSnapshot(bytes.NewReader(file))
	if err != nil {
		return err
	}
	return s.Restore(snapshot)
}

// agree fails unless two engines are in one state, and says where they are not.
func agree(t testing.TB, when string, a, b stage) {
	t.Helper()
	if a.Hash() != b.Hash() {
		d, _ := a.Diff(b.Engine)
		t.Fatalf("%s, on tick %d: %v", when, a.Ticks(), d)
	}
}
