package lab

import (
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// user works a lab that has no window.
type user struct{ *Lab }

func openLab(t *testing.T, opts Options) user {
	t.Helper()
	host := screen.NewHost(&store.Store{}, io.Discard)
	l, err := New(host, opts)
	if err != nil {
		t.Fatal(err)
	}
	host.Show(l)
	return user{l}
}

func emptyLab(t *testing.T, shelf model.Shelf) user {
	t.Helper()
	grid, _ := search.NewGrid(16, 8, search.Bounded)
	u := openLab(t, Options{Map: grid, Shelf: shelf})
	u.frame(view.Point{})
	return u
}

func newUser(t *testing.T) user { return emptyLab(t, model.Shelf{}) }

func (u user) frame(cursor view.Point, held ...input.Action) {
	u.host.Input.Simulate(time.Millisecond, cursor, held...)
	u.host.Update(time.Millisecond, 1)
}

// finishJobs returns the signs that it saw on the way.
func (u user) finishJobs() (signs []string) {
	var surface view.Surface
	for target := ebiten.NewImage(screen.Width, screen.Height); u.job != nil; runtime.Gosched() {
		signs = append(signs, u.job.doing)
		u.host.Draw(surface.Begin(target, 1), 0)
		u.frame(view.Point{})
	}
	return slices.Compact(signs)
}

func (u user) press(keys ...ebiten.Key) {
	for _, key := range keys {
		u.frame(view.Point{}, input.Keys(key))
		u.frame(view.Point{})
	}
}

// drag presses on one cell of a pane, and lets go on another within a frame.
func (u user) drag(pane int, from, to search.Cell) {
	camera := u.panes[pane].camera
	u.frame(camera.ToPixel(view.Center(from)), input.Click)
	u.frame(camera.ToPixel(view.Center(to)))
}

func TestSourcesAreAddedMovedAndErased(t *testing.T) {
	u, a, b := newUser(t), search.Cell{X: 8, Y: 1}, search.Cell{X: 9, Y: 5}
	u.press(ebiten.KeyDigit4)
	u.drag(0, a, a)
	u.press(ebiten.KeyDigit1)
	u.drag(0, a, b)
	if got := u.board.Markers[model.FirstSource:]; !slices.Equal(got, []search.Cell{b}) || u.board.Grid.OpenCells() != 16*8 {
		t.Errorf("sources %v on\n%v", got, u.board.Grid)
	}
	u.press(ebiten.KeyDigit3)
	u.drag(0, b, b)
	if len(u.board.Markers) != model.FirstSource {
		t.Errorf("markers %v after erasing", u.board.Markers)
	}
}

func TestSideBySideSharesTheMapAndTheView(t *testing.T) {
	u := newUser(t)
	u.press(ebiten.KeyV, ebiten.KeyArrowDown, ebiten.KeyEqual, ebiten.KeyEqual)
	left, right := &u.panes[0], &u.panes[1]
	if left.run.Method.Name != "Dijkstra" || right.run.Method.Name != "Contour" || u.board.Rules.Moves != search.Four {
		t.Errorf("%s beside %s with moves %v", left.run.Method.Name, right.run.Method.Name, u.board.Rules.Moves)
	}
	if seen := left.camera.Visible(); seen != right.camera.Visible() || seen.Dx() >= 16 {
		t.Errorf("the sides show %v and %v", seen, right.camera.Visible())
	}
	u.press(ebiten.KeyF)
	u.drag(1, search.Cell{X: 8}, search.Cell{X: 8, Y: 30})
	if !left.run.Failed || !right.run.Failed || !u.playback.AtEnd() {
		t.Errorf("after a wall across the map: %q and %q", left.run.Status, right.run.Status)
	}
}

func TestDroppedFiles(t *testing.T) {
	u := newUser(t)
	drop := func(name, text string) {
		u.host.Input.Dropped = fstest.MapFS{name: {Data: []byte(text)}}
		u.host.Update(0, 0)
		u.finishJobs()
	}
	if drop("bad.txt", ".?\n"); !strings.Contains(u.host.Message(), "bad.txt") || u.board.Grid.Width() != 16 {
		t.Errorf("message %q", u.host.Message())
	}
	if drop("good.txt", ".3.\n"); u.panes[0].run.Cost != 4 || u.camera().Visible().Dx() != 3 {
		t.Errorf("got %+v", u.panes[0].run.Outcome)
	}
}

func TestEscapeClosesTheHelpAndThenGoesHome(t *testing.T) {
	u, home := newUser(t), newUser(t).Lab
	u.press(ebiten.KeyEscape) // with no home to go to
	u.host.Home = func() screen.Screen { return home }
	if u.press(ebiten.KeyH, ebiten.KeyEscape); u.help || u.host.Current() != u.Lab {
		t.Error("Esc should only have closed the help")
	}
	if u.press(ebiten.KeyEscape); u.host.Current() != home {
		t.Error("Esc did not go home")
	}
}

func TestTheValuesUnderTheCursor(t *testing.T) {
	grid, _ := search.ParseGrid(search.Bounded, ".3.#")
	run := model.NewRun(model.NewBoard("", grid, nil), model.Methods[slices.Index(model.Methods, model.Hierarchy)+1])
	run.Refresh()
	for x, want := range map[int]string{1: "1, 0  ·  cost 3  ·  distance 3  ·  visit 2  ·  path step 1", 3: "3, 0  ·  wall"} {
		if got := describe(grid, run, search.Cell{X: x}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDurationsHaveThreeDigits(t *testing.T) {
	for d, want := range map[time.Duration]string{12: "12 ns", 85_432: "85.4 µs", 999_700: "1 ms", 2500 * time.Millisecond: "2.5 s"} {
		if got := duration(d); got != want {
			t.Errorf("%v: got %q, want %q", d, got, want)
		}
	}
}

func TestAGoodDropTakesAwayTheWarningAboutABadOne(t *testing.T) {
	u := newUser(t)
	for _, text := range []string{"..\n.\n", "..\n..\n"} {
		u.open(fstest.MapFS{"map.txt": {Data: []byte(text)}})
		if u.finishJobs(); (u.host.Message() == "") != (u.board.Name == "map.txt") {
			t.Errorf("on %s the message is %q", u.board.Name, u.host.Message())
		}
	}
	if u.board.Name != "map.txt" {
		t.Error("the good map did not open")
	}
}
