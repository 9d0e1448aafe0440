package systems_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// partition puts a border on the east side of a column, but for some rows.
func (s stage) partition(x int, b search.Border, gaps ...int) {
	for y := range s.Map().Height() {
		if !slices.Contains(gaps, y) {
			must(s.t, s.SetBorder(x, y, search.East, b))
		}
	}
}

func TestNoDriftingBodyLeavesItsPen(t *testing.T) {
	for seed := range seeds(150) {
		d := roll(t, seed, 9)
		s := stageOn(t, blank(t, 12, 12, search.Topology(seed%2)))
		inPen := map[search.Cell]bool{}
		for range 6 {
			left, top := d.IntN(8), d.IntN(8)
			for i := range 16 {
				inPen[cell(left+i%4, top+i/4)] = true
			}
		}
		var bodies []donburi.Entity
		for i := range 144 {
			c := cell(i%12, i/12)
			for side, next := range [...]search.Cell{cell((c.X+1)%12, c.Y), cell(c.X, (c.Y+1)%12)} {
				if inPen[c] != inPen[next] {
					must(t, s.SetBorder(c.X, c.Y, 1<<side, search.Fence))
				}
			}
			if d.IntN(10) == 0 {
				shape := []Shape{{}, Circle(One / 3), Box(One*3/4, One/2), Circle(One / 2)}[d.IntN(4)]
				bodies = append(bodies, s.body(Center(c), d.vec(One<<d.IntN(4)/4), BodyData{Shape: shape, Layer: rocks, StoppedBy: Walls | rocks*Layers(seed/2%2), Bounces: d.IntN(2) == 0}))
			}
		}
		var began []bool
		for _, b := range bodies {
			began = append(began, inPen[s.at(b).Cell()])
		}
		for range 80 {
			s.Tick()
			for i, b := range bodies {
				at, shape := *s.at(b), systems.Get(s.Engine, Body, b).Shape
				for _, way := range [...]Vec{{}, {X: One}, {X: -One}, {Y: One}, {Y: -One}} {
					rim := at.Add(Vec{X: way.X.Mul(max(shape.Half.X+shape.Radius-hair, 0)), Y: way.Y.Mul(max(shape.Half.Y+shape.Radius-hair, 0))})
					if c, _ := s.Map().Wrap(rim.Cell()); inPen[c] != began[i] {
						t.Fatalf("seed %d, tick %d: %+v at %s is over a fence", seed, s.Ticks(), shape, inCells(at))
					}
				}
			}
		}
	}
}

// The bodies meet it just beside the joint between two borders.
func TestAFenceIsOneFlatFace(t *testing.T) {
	for i := range Fixed(64) {
		s := stageOn(t, blank(t, 4, 30, search.Bounded))
		s.partition(1, search.Fence)
		ball := s.body(Vec{X: One, Y: 2*One + (i-32)*16}, Vec{X: One / 4, Y: One / 2}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls, Bounces: true})
		slider := s.body(Vec{X: One, Y: 2*One + (i-32)*16}, Vec{X: One / 4, Y: One / 2}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls})
		s.run(4)
		equal(t, "the bounce", *systems.Get(s.Engine, Velocity, ball), Vec{X: -One / 4, Y: One / 2})
		s.run(30)
		equal(t, "the slide", *systems.Get(s.Engine, Velocity, slider), Vec{Y: One / 2})
	}
}

func TestAFenceBuiltThroughABodyPushesItToItsOwnSide(t *testing.T) {
	s := stageOn(t, blank(t, 6, 6, search.Bounded))
	west := s.body(Vec{X: 3*One - One/8, Y: One}, Vec{}, BodyData{Shape: Circle(One / 2), StoppedBy: Walls})
	east := s.body(Vec{X: 3*One + One/8, Y: 4 * One}, Vec{}, BodyData{Shape: Box(One, One), StoppedBy: Walls})
	s.run(2)
	s.partition(2, search.Fence)
	s.Tick()
	equal(t, "the places", [2]Vec{*s.at(west), *s.at(east)}, [2]Vec{{X: 5 * One / 2, Y: One}, {X: 7 * One / 2, Y: 4 * One}})
}

func TestCastsAndBlastsStopAtWhatIsSolid(t *testing.T) {
	for b := search.NoBorder; b <= search.ThinWall; b++ {
		s, solid := stageOn(t, blank(t, 6, 3, search.Bounded)), b&search.Fence != 0
		s.partition(2, b)
		hit, hits := s.Cast(Circle(One/4), mid(0, 1), Vec{X: 4 * One}, systems.Filter{})
		equal(t, fmt.Sprint("a cast meets a ", b), hits && (hit.Distance-9*One/4).Abs() < hair && hit.Normal == Vec{X: -One}, solid)

		// The bomb and its victim both lean over the border.
		bomb := s.body(Vec{X: 3*One - One/8, Y: One / 2}, Vec{}, BodyData{Shape: Circle(One / 3), Role: Passive})
		victim := s.body(Vec{X: 3*One + One/8, Y: 5 * One / 2}, Vec{}, BodyData{Shape: Circle(One / 3), Role: Passive})
		s.Attach(bomb, systems.With(s.Engine, Explosive, ExplosiveData{Radius: 6, Damage: 9}))
		struck := collect[systems.BlastHit](s, "hits")
		s.Tick()
		s.Detonate(bomb)
		s.run(9)
		equal(t, fmt.Sprint("a blast passes a ", b), slices.ContainsFunc(*struck, func(h systems.BlastHit) bool { return h.Entity == victim }), !solid)
	}
}

func TestTheEngineSeesWhatTheGridSees(t *testing.T) {
	for seed := range seeds(60) {
		d := roll(t, seed, 9)
		level := blank(t, 9, 7, search.Topology(seed%2))
		for range 12 {
			x, y := d.IntN(9), d.IntN(7)
			level.SetBlocked(x, y, d.IntN(3) == 0)
			must(t, level.SetOpacity(x, y, search.Opacity(d.IntN(3))))
			must(t, level.SetBorder(d.IntN(9), d.IntN(7), 1<<d.IntN(4), search.Border(d.IntN(4))))
		}
		s, eye := stageOn(t, level), cell(d.IntN(9), d.IntN(7))
		s.SetWall(eye.X, eye.Y, false)
		s.Create(systems.With(s.Engine, Position, Center(eye)), systems.With(s.Engine, Vision, VisionData{Radius: 20}))
		snacks := map[search.Cell]donburi.Entity{}
		for i := range 9 * 7 {
			if !s.Map().Blocked(i%9, i/9) {
				snacks[cell(i%9, i/9)] = s.snack(i%9, i/9)
			}
		}
		s.Tick()
		near := s.Nearest(nil, Center(eye), systems.Filter{}, systems.NearestOptions{HiddenBy: Walls})
		for c, snack := range snacks {
			want, found := s.Map().LineOfSight(eye, c), slices.ContainsFunc(near, func(n systems.Neighbor) bool { return n.Entity == snack })
			if found != want || s.Visibility(0, c) == search.Visible != want || s.Grid(0).LineOfSight(eye, c) != want {
				t.Fatalf("seed %d: from %v to %v there is sight: %t; Nearest says %t, and the fog %v", seed, eye, c, want, found, s.Visibility(0, c))
			}
		}
	}
}

func TestAChaserStopsAtAWindowAndWakesWhenACurtainGoes(t *testing.T) {
	for name, hide := range map[string]func(s stage, hidden uint8) error{
		"a curtain": func(s stage, hidden uint8) error {
			return s.SetBorder(3, 0, search.East, search.Curtain*search.Border(hidden))
		},
		"smoke": func(s stage, hidden uint8) error { return s.SetOpacity(4, 0, search.Opaque*search.Opacity(hidden)) },
	} {
		s := stageOn(t, blank(t, 7, 1, search.Bounded))
		s.partition(2, search.Fence)
		must(t, hide(s, 1))
		goal := ToEntity(s.snack(5, 0), 2)
		goal.InSight = true
		chaser := s.navigator(mid(0, 0), NavigatorData{Speed: One / 4, Goal: goal})
		s.run(60)
		equal(t, "hidden by "+name, *s.at(chaser), mid(0, 0))
		must(t, hide(s, 0))
		s.run(60)
		equal(t, "with no "+name, s.at(chaser).Cell(), cell(2, 0))
	}
}

func TestNobodyReachesOverAFence(t *testing.T) {
	s := stageOn(t, blank(t, 2, 5, search.Bounded))
	s.partition(0, search.Fence, 4)
	chaser := s.navigator(mid(0, 0), NavigatorData{Speed: One / 4, Goal: ToEntity(s.snack(1, 0), 0)})
	s.run(90)
	equal(t, "it has gone round", s.at(chaser).Cell(), cell(1, 1))
}

func TestAFenceDisturbsOnlyTheRoutesThatCare(t *testing.T) {
	s := stageOn(t, blank(t, 40, 9, search.Bounded))
	s.navigator(mid(0, 0), NavigatorData{Speed: One / 8, Goal: To(cell(39, 0))})
	s.navigator(mid(0, 0), NavigatorData{Speed: One / 8, Goal: To(cell(39, 0)), Ignores: Walls})
	s.run(2)
	for _, edit := range []struct {
		y        int
		border   search.Border
		searches int
	}{{8, search.ThinWall, 0}, {8, search.NoBorder, 0}, {0, search.Curtain, 0}, {0, search.ThinWall, 1}, {0, search.Fence, 0}, {0, search.NoBorder, 1}} {
		before := s.Stats().Searches
		must(t, s.SetBorder(30, edit.y, search.East, edit.border))
		s.run(35)
		equal(t, fmt.Sprint("searches after ", edit), s.Stats().Searches-before, edit.searches)
	}
}

func TestCrowdsAndArmiesPassAGapInAFence(t *testing.T) {
	for name, count := range map[string]int{"followers": 200, "cruising followers": 2500, "solid followers": 12, "units": 24} {
		s := stageOn(t, blank(t, 80, 30, search.Bounded))
		s.partition(12, search.Fence, 3, 4)
		var all []donburi.Entity
		for i := range count {
			at, data := mid(i%10, 29-i/10%20), FollowerData{Goal: To(cell(50, 20)), Speed: One / 2}
			if name == "units" {
				all = append(all, s.unit(at, NavigatorData{Speed: One / 2, Diagonal: true, AnyAngle: i%2 == 0}))
			} else if all = append(all, s.follower(at, data)); name == "solid followers" {
				s.Attach(all[i], systems.With(s.Engine, Body, BodyData{Shape: Circle(One / 3), Layer: walkers}))
			}
		}
		if name == "units" {
			s.SendGroup(all, systems.GroupOrder{To: cell(20, 20)})
		}
		crossed := make([]bool, count)
		for range 500 {
			s.Tick()
			for i, entity := range all {
				if c := s.at(entity).Cell(); c.X > 12 != crossed[i] {
					if crossed[i] = c.X > 12; c.Y != 3 && c.Y != 4 {
						t.Fatalf("one of the %s crossed to %v", name, c)
					}
				}
			}
		}
		equal(t, "some "+name+" stayed behind", slices.Contains(crossed, false), false)
	}
}

func TestJostledUnitsNeverLeanOverAFence(t *testing.T) {
	for seed := range seeds(100) {
		d, s := roll(t, seed, 9), stageOn(t, blank(t, 9, 9, search.Bounded))
		for range 12 {
			must(t, s.SetBorder(d.IntN(9), d.IntN(9), 1<<d.IntN(4), search.Fence))
		}
		var units []donburi.Entity
		for _, i := range d.Perm(81)[:20] {
			at, data := mid(i%9, i/9), NavigatorData{Goal: To(cell(8-i%9, 8-i/9)), Speed: One / 5, AnyAngle: true, Diagonal: true}
			if off := at.Add(Vec{X: -One / 3}); i%2 == 0 && i%9 > 0 && s.Map().Fences(i%9, i/9)&search.West == 0 {
				at, data.Goal = off, Goal{} // it stands between two cells, until it is asked to make way
			}
			units = append(units, s.unit(at, data))
		}
		for range 120 {
			s.Tick()
			for _, unit := range units {
				if cells := squareAt(*s.at(unit), 1); s.Map().FenceWithin(cells[0], cells[len(cells)-1]) {
					t.Fatalf("seed %d, tick %d: one at %s leans over a fence", seed, s.Ticks(), inCells(*s.at(unit)))
				}
			}
		}
	}
}

func TestALongRouteFollowsTheGapInAFence(t *testing.T) {
	level := blank(t, 300, 300, search.Bounded)
	for i := range 300 * 300 {
		level.SetCost(i%300, i/300, uint8(1+(i%300/7+i/300/5)%3))
	}
	s := stageOn(t, level)
	s.partition(159, search.ThinWall, 20)
	unit := s.unit(mid(5, 150), NavigatorData{Goal: To(cell(295, 150)), Speed: One, Diagonal: true})
	s.run(40)
	s.partition(159, search.ThinWall)
	s.run(40)
	must(t, s.SetBorder(159, 270, search.East, search.NoBorder))
	for range 1200 {
		was := s.at(unit).Cell()
		if s.Tick(); was.X <= 159 && s.at(unit).Cell().X > 159 && max(was.Y-270, 270-was.Y) > 1 {
			t.Fatalf("it crossed from %v", was)
		}
	}
	equal(t, "where it ends", *s.at(unit), mid(295, 150))
}

func TestAGroupKeepsToItsSideOfAFenceAndOutOfTheGateway(t *testing.T) {
	s := stageOn(t, blank(t, 16, 11, search.Bounded))
	s.partition(7, search.Fence, 5)
	var group []donburi.Entity
	for i := range 16 {
		group = append(group, s.unit(mid(i%4, 3+i/4), NavigatorData{Speed: One / 4}))
	}
	s.SendGroup(group, systems.GroupOrder{To: cell(9, 4)})
	s.settle(900)
	for _, unit := range group {
		if c := s.at(unit).Cell(); c.X <= 7 || c == cell(8, 5) {
			t.Errorf("one rests on %v", c)
		}
	}
}

func TestAViewerTurnsChangesTeamAndGoes(t *testing.T) {
	s := stageOn(t, blank(t, 5, 1, search.Bounded))
	viewer := s.Create(systems.With(s.Engine, Position, mid(2, 0)), systems.With(s.Engine, Vision, VisionData{Radius: 1, Degrees: 90, Team: 200}))
	expect := func(when, want string) {
		t.Helper()
		s.Tick()
		var got strings.Builder
		for i := range 10 {
			got.WriteByte("?-o"[s.Visibility(uint8(200+i/5), cell(i%5, 0))])
		}
		equal(t, when, got.String(), want)
	}
	before := s.snapshot()
	expect("facing east", "??oo??????")
	systems.Get(s.Engine, Vision, viewer).Facing = 2 * QuarterTurn
	expect("facing west", "?oo-??????")
	systems.Get(s.Engine, Vision, viewer).Team = 201
	expect("on the other team", "?---??oo??")
	s.Remove(viewer)
	s.Tick()
	expect("gone", "?---??--??")
	file := s.file()
	must(t, s.Restore(before))
	equal(t, "rolled back", s.Visibility(200, cell(2, 0)), search.Unexplored)
	expect("played again", "??oo??????")
	must(t, s.load(withoutCache(t, file)))
	expect("from a file with no cache", "?---??--??")
}

func TestBordersOpacityAndFogAreHashed(t *testing.T) {
	s := stageOn(t, blank(t, 5, 1, search.Bounded))
	viewer := s.Create(systems.With(s.Engine, Position, mid(0, 0)), systems.With(s.Engine, Vision, VisionData{}))
	s.Tick()
	start := s.snapshot()
	hashes := map[uint64]bool{}
	for _, change := range []func(){
		func() {},
		func() { must(t, s.SetBorder(3, 0, search.East, search.Curtain)) },
		func() { must(t, s.SetBorder(3, 0, search.East, search.Fence)) },
		func() { must(t, s.SetOpacity(3, 0, search.Transparent)) },
		func() { systems.Get(s.Engine, Vision, viewer).Radius = 2 },
	} {
		must(t, s.Restore(start))
		change()
		s.Tick()
		systems.Get(s.Engine, Vision, viewer).Radius = 0
		s.run(3)
		hashes[s.Hash()] = true
	}
	equal(t, "different hashes", len(hashes), 5)
}

func TestAFileWithBadBordersOrFogIsRefused(t *testing.T) {
	s := stageOn(t, blank(t, 5, 1, search.Bounded))
	s.Create(systems.With(s.Engine, Position, mid(0, 0)), systems.With(s.Engine, Vision, VisionData{}))
	s.Tick()
	for want, spoil := range map[string]func(*savefile.Document){
		"fog of war":    func(d *savefile.Document) { d.Progress.Fog[0].Cells = []uint64{1} },
		"is no border":  func(d *savefile.Document) { d.Map.Borders = []savefile.Border{{Side: search.East, Border: 9}} },
		"is no opacity": func(d *savefile.Document) { d.Map.Opacities = []savefile.Opacity{{Opacity: 9}} },
	} {
		d, err := savefile.Read(strings.NewReader(string(s.file())))
		must(t, err)
		spoil(d)
		file, err := d.Encode()
		if err == nil {
			err = s.load(file)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWarmViewersAndFencesAllocateNothing(t *testing.T) {
	s := stageOn(t, blank(t, 30, 9, search.Torus))
	s.partition(20, search.ThinWall, 4)
	s.Create(systems.With(s.Engine, Position, mid(0, 4)), systems.With(s.Engine, Velocity, Vec{X: One, Y: One / 3}),
		systems.With(s.Engine, Body, BodyData{StoppedBy: Walls, Bounces: true}), systems.With(s.Engine, Vision, VisionData{Radius: 5}))
	tick := func() {
		_ = s.SetBorder(5, 5, search.East, search.Border(s.Ticks()%4))
		s.Tick()
	}
	for range 40 {
		tick()
	}
	equal(t, "allocations", testing.AllocsPerRun(60, tick), 0)
}
