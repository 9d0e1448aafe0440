package systems_test

import (
	"bytes"
	"fmt"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

func TestNoTickFloodsTheMapWhereBodiesShutOffHalfOfIt(t *testing.T) {
	t.Parallel()
	const side, gap = 512, 300
	for _, kind := range []string{"partial", "one-way", "a link"} {
		t.Run(kind, func(t *testing.T) {
			level := blank(t, side, side, search.Bounded)
			for y := range side {
				level.SetBlocked(side/2, y, y != gap)
			}
			level.SetCost(0, 0, 2)
			switch kind {
			case "one-way":
				level.SetExits(1, 1, search.East)
			case "a link":
				must(t, level.SetLink(search.Link{From: cell(5, 5), To: cell(500, 5)}))
			}
			s := stageOn(t, level)
			guard := s.unit(mid(side/2, gap), NavigatorData{Speed: One / 4, Team: 2})
			walker := s.unit(mid(240, gap), NavigatorData{Goal: To(cell(420, 310)), Speed: One, Diagonal: true, Partial: kind == "partial"})
			play := func(ticks int) {
				for range ticks {
					before := s.Stats().Work
					if s.Tick(); s.Stats().Work-before > 550_000 {
						t.Fatalf("tick %d does %d work", s.Ticks(), s.Stats().Work-before)
					}
				}
			}
			play(100)
			want := map[string]search.Status{"partial": search.Partial, "one-way": search.Unreachable, "a link": search.Found}
			equal(t, "its status", s.route(walker).Status, want[kind])
			if kind == "partial" {
				equal(t, "its cell", s.cellOf(walker), cell(side/2-1, 310))
			}
			must(t, s.load(s.file()))
			s.Remove(guard)
			play(450)
			equal(t, "it has arrived", s.route(walker).Arrived, true)
		})
	}
}

func TestALoadBuildsWhatTheHierarchyHasPaidFor(t *testing.T) {
	unbroken, _ := crosser(t, 0)
	loaded := newStage(t, systems.Config{Map: ridge(t), Budget: tight})
	must(t, loaded.load(unbroken.file()))
	portals := func(s stage) (count int) {
		for range s.Portals() {
			count++
		}
		return count
	}
	equal(t, "portals before its first tick", portals(loaded), max(portals(unbroken), 1))
}

func TestOneUnderALongBuildingLeavesByTheEndThatLeadsToItsGoal(t *testing.T) {
	eachSymmetry(t, 30, 1, func(t *testing.T, y symmetry) {
		for _, length := range []float64{6, 12, 24} {
			s := stageOn(t, y.level(t, search.Bounded, nil))
			s.body(y.at(2+length/2, 0.5), Vec{}, BodyData{Shape: y.box(length, 1), Layer: rocks})
			s.runApart(200, s.allArrived(s.navigator(y.mid(2, 0), NavigatorData{Goal: To(y.cell(29, 0)), Speed: One / 4})))
		}
	})
}

func TestOneUnderARowOfBuildingsDoesNotTunnelAlongIt(t *testing.T) {
	s := field(t, 30, 1)
	for x := 2; x < 26; x++ {
		s.body(mid(x, 0), Vec{}, BodyData{Shape: Box(One, One), Layer: rocks})
	}
	walker := s.navigator(mid(2, 0), NavigatorData{Goal: To(cell(29, 0)), Speed: One / 4})
	s.run(200)
	equal(t, "its cell", s.cellOf(walker), cell(1, 0))
}

func TestASeekerThatIsATargetLeavesNoSearchThatLacksIt(t *testing.T) {
	s := newStage(t, systems.Config{Map: ridge(t), Budget: 3 * tight})
	near, far := s.snack(235, 20), s.snack(5, 130)
	plain := s.body(mid(150, 130), Vec{}, BodyData{Shape: Circle(One / 4), Role: Target, Layer: rocks})
	s.navigator(mid(5, 20), NavigatorData{Goal: To(cell(235, 130)), Diagonal: true}) // builds the hierarchy
	s.run(60)
	for round, goal := range []Goal{ToNearest(food), {}, ToNearest(food)} {
		s.Attach(near, systems.With(s.Engine, Navigator, NavigatorData{Goal: goal, Diagonal: true}))
		s.Attach(plain, systems.With(s.Engine, Navigator, NavigatorData{Goal: goal, Diagonal: true}))
		if s.run(40); goal.Kind != NoGoal {
			ends := [2][]search.Cell{s.AppendRoute(nil, near), s.AppendRoute(nil, plain)}
			equal(t, fmt.Sprint("the ends in round ", round), [2]search.Cell{ends[0][len(ends[0])-1], ends[1][len(ends[1])-1]}, [2]search.Cell{s.at(far).Cell(), s.at(near).Cell()})
		}
	}
}

func TestLinesFollowRefinementAndAreNearlyStraight(t *testing.T) {
	level := blank(t, 400, 140, search.Bounded)
	for i := 1; i < 400*140; i++ {
		level.SetCost(i%400, i/400, 2)
	}
	s := newStage(t, systems.Config{Map: level, Budget: tight})
	from, to := mid(3, 5), mid(396, 130)
	walker, walked := s.navigator(from, NavigatorData{Goal: To(to.Cell()), Speed: One / 2, Diagonal: true, AnyAngle: true}), Fixed(0)
	s.system("odometer", systems.Resolve, func(*systems.Engine) { walked += s.Motion(walker).Length() })
	s.runApart(100, func() bool { return walked > 0 })
	document, err := savefile.Read(bytes.NewReader(s.file()))
	must(t, err)
	if saved := document.Progress.Routes.Navigators[0]; saved.Line.Pieces < 2 || saved.Line.Pieces > search.RefineSteps || saved.Route.Rough < 300 {
		t.Errorf("its first line has %d pieces, and leaves %d steps rough", saved.Line.Pieces, saved.Route.Rough)
	}
	s.runApart(1200, s.allArrived(walker))
	if direct := to.Sub(from).Length(); walked > direct+direct/32 {
		t.Errorf("it walks %.0f cells, where a line has %.0f", walked.Float64(), direct.Float64())
	}
}
