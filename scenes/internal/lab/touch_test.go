package lab

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

func (u user) touch(fingers ...view.Point) {
	u.host.Input.SimulateFingers(time.Millisecond, fingers...)
	u.host.Update(time.Millisecond, 1)
}

func (u user) pixel(x, y int) view.Point {
	return u.camera().ToPixel(view.Center(search.Cell{X: x, Y: y}))
}

func TestOneFingerPaintsAndTwoZoomWithoutPainting(t *testing.T) {
	u := newUser(t)
	u.touch()
	from, to, other := u.pixel(6, 0), u.pixel(8, 0), u.pixel(10, 0)
	u.touch(from)
	u.touch(to)
	u.touch()
	if open := u.board.Grid.OpenCells(); open != 16*8-3 {
		t.Fatalf("a stroke of 3 cells left %d open", open)
	}
	fitted, down := u.camera().Zoom(), view.Pt(0, 200)
	u.touch(from.Add(down))
	u.touch(to.Add(down)) // it has begun to paint when the second comes
	u.touch(to.Add(down), other.Add(down))
	u.touch(from.Add(down), other.Add(down))
	u.touch(from.Add(down))
	u.touch()
	if open, zoom := u.board.Grid.OpenCells(), u.camera().Zoom(); open != 16*8-3 || zoom < 1.5*fitted {
		t.Errorf("a pinch left %d cells open, and zoomed from %v to %v", open, fitted, zoom)
	}
	if u.board.Redo() {
		t.Error("Redo brought back what the pinch had begun to paint")
	}
}

func TestTheDirectionsComeBackAfterAnAlgorithmThatNeedsFour(t *testing.T) {
	u := newUser(t)
	u.press(ebiten.KeyD)
	for range model.Methods {
		u.press(ebiten.KeyArrowDown)
		if run := u.panes[0].run; u.board.Rules.Moves != run.Method.Moves(search.EightCutCorners) {
			t.Errorf("%s runs with moves %v", run.Method.Name, u.board.Rules.Moves)
		}
	}
}

func TestTheRaceNamesWhatRanAndHasNoCostWithoutAPath(t *testing.T) {
	grid, _ := search.ParseGrid(search.Bounded, ".9..#.")
	board := model.NewBoard("", grid, nil)
	board.Move(model.Goal, search.Cell{X: 5})
	run := model.NewRun(board, model.PathMethod(search.BFS))
	run.Refresh()
	if _, _, cost := measures[2].of(run, 0); cost != "no path" || !strings.HasSuffix(run.Name(), " for BFS") {
		t.Errorf("%s: %s", run.Name(), cost)
	}
	run.Method = model.Methods[slices.IndexFunc(model.Methods, func(m *model.Method) bool { return m.Name == "Line of sight" })]
	run.Refresh()
	if _, _, cost := measures[2].of(run, 0); cost != "–" {
		t.Errorf("a line of sight has the cost %q", cost)
	}
}

func TestTheLegendListsWhatIsDrawn(t *testing.T) {
	u := newUser(t)
	listed := func(want string) {
		t.Helper()
		var names []string
		for _, s := range u.legendOf(&u.panes[0]) {
			names = append(names, s.after)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("the legend has %q, want %q", got, want)
		}
	}
	u.touch()
	listed("start goal path last")
	u.drag(0, search.Cell{X: 8}, search.Cell{X: 8, Y: 30})
	listed("start goal wall last")
	u.choose(model.Hierarchy)
	u.touch()
	listed("start goal chunk portal wall")
}

func TestAHugeMapIsMadeAndSearchedBehindASign(t *testing.T) {
	u := newUser(t)
	u.touch()
	u.choose(model.PathMethod(search.AStar))
	u.generate(model.Empty, 2100, 1000)
	if signs := u.finishJobs(); !slices.Equal(signs, []string{"Making a map", "Searching"}) || u.panes[0].run.Status != "found" {
		t.Errorf("signs %q, and then %s", signs, u.panes[0].run.Status)
	}
}
