package lab

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/storage"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/search/mapfile"
)

// smallFolder can be full.
type smallFolder struct {
	storage.Memory
	full bool
}

func (s *smallFolder) Write(key string, data []byte) error {
	if s.full {
		return errors.New("no room")
	}
	return s.Memory.Write(key, data)
}

func newShelf() (model.Shelf, *smallFolder) {
	folder := &smallFolder{Memory: storage.Memory{}}
	return model.Shelf{Maps: folder, Session: storage.Memory{}}, folder
}

func (u user) paint(x int) { u.drag(0, search.Cell{X: x}, search.Cell{X: x}) }

// idle lets the lab's clock run on.
func (u user) idle(d time.Duration) {
	for range d / (100 * time.Millisecond) {
		u.host.Input.Simulate(0, view.Point{})
		u.host.Update(100*time.Millisecond, 0)
	}
}

func (u user) walls() int { return u.board.Cells() - u.board.Grid.OpenCells() }

func wantKeptWalls(t *testing.T, shelf model.Shelf, want int) {
	t.Helper()
	if u := openLab(t, Options{Shelf: shelf}); u.board.Cells() != 16*8 || u.walls() != want {
		t.Errorf("came back to %s with %d walls, want %d", u.board.Name, u.walls(), want)
	}
}

func TestAFailedStoreIsSaidAndTriedAgain(t *testing.T) {
	shelf, folder := newShelf()
	u := emptyLab(t, shelf)
	u.paint(1)
	u.idle(2 * storeDelay)
	wantKeptWalls(t, shelf, 1)

	folder.full = true
	u.paint(2)
	if u.idle(2 * storeDelay); !strings.Contains(u.host.Message(), "no room") {
		t.Errorf("message %q", u.host.Message())
	}
	wantKeptWalls(t, shelf, 1)
	u.host.Toast("other news")
	if u.host.Suspend(); u.host.Message() != "other news" {
		t.Error("the same warning came again")
	}
	folder.full = false
	if u.idle(retryDelay); !strings.Contains(u.host.Message(), "has kept") {
		t.Errorf("message %q", u.host.Message())
	}
	wantKeptWalls(t, shelf, 2)
}

func TestLeavingStoresAndSoDoesClosingOnAnotherScreen(t *testing.T) {
	shelf, folder := newShelf()
	home := newUser(t).Lab
	u := emptyLab(t, shelf)
	u.host.Home = func() screen.Screen { return home }
	u.paint(1)
	u.press(ebiten.KeyEscape)
	wantKeptWalls(t, shelf, 1)

	u.host.Show(u.Lab)
	u.paint(2)
	folder.full = true
	u.press(ebiten.KeyEscape)
	folder.full = false
	u.host.Suspend()
	wantKeptWalls(t, shelf, 2)
}

func TestNoKeyDiscardsAnEditForGood(t *testing.T) {
	for _, c := range commands {
		for _, action := range c.actions {
			u := emptyLab(t, model.Shelf{})
			t.Chdir(t.TempDir())
			u.paint(1)
			key := action.Keys[0]
			u.press(key)
			if kept := func() bool { return u.board.Cells() == 16*8 && u.walls() == 1 }; !kept() {
				if key == ebiten.KeyZ {
					u.press(ebiten.KeyY)
				} else {
					u.press(ebiten.KeyZ)
				}
				if !kept() {
					t.Errorf("%v cannot be taken back", key)
				}
			}
		}
	}
}

func TestEarlierFindsAnEditedMapAfterANewOneAndARestart(t *testing.T) {
	shelf, _ := newShelf()
	u := emptyLab(t, shelf)
	u.board.Paint(search.Cell{}, search.Cell{}, model.Brush{Ink: model.Wall, Size: 1})
	u.regenerate(model.Empty) // within the frame of the edit
	u.host.Suspend()
	u = openLab(t, Options{Shelf: shelf})
	if u.press(ebiten.KeyE); u.board.Name != "Map" || u.walls() != 1 {
		t.Errorf("the earlier map is %s, with %d walls", u.board.Name, u.walls())
	}
}

func TestTheFolderKeepsAMapUnlessAnotherIsAskedFor(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	u := emptyLab(t, model.UserShelf())
	for x := range 3 {
		u.paint(x)
		u.host.Suspend()
	}
	wantKeptWalls(t, model.UserShelf(), 3)
	if keys, err := model.UserShelf().Maps.Names(); len(keys) != 1 {
		t.Errorf("one map has the files %q, %v", keys, err)
	}
	grid, _ := search.NewGrid(3, 3, search.Bounded)
	for want, opts := range map[string]Options{"Map": {Seed: 1}, "Cave 7": {Seed: 7}, "Cave 0": {Width: 9, Height: 9}, "a.txt": {Map: grid, MapName: "a.txt"}} {
		opts.Shelf = model.UserShelf()
		if got := openLab(t, opts).board.Name; got != want {
			t.Errorf("opened on %s, want %s", got, want)
		}
	}
}

func TestAFilesDirectionsBecomeTheUsers(t *testing.T) {
	u := newUser(t)
	u.host.Input.Dropped = fstest.MapFS{"a.txt": {Data: []byte("...\nmoves 8 cut-corners\n")}}
	u.host.Update(0, 0)
	u.finishJobs()
	if u.press(ebiten.KeyArrowDown); u.board.Rules.Moves != search.EightCutCorners {
		t.Errorf("%s runs with moves %v", u.panes[0].run.Method.Name, u.board.Rules.Moves)
	}
}

func TestTheLabOpensOnAMapsSetup(t *testing.T) {
	grid, _ := search.NewGrid(3, 3, search.Bounded)
	start, goal := search.Cell{X: 1, Y: 1}, search.Cell{X: 2, Y: 2}
	u := openLab(t, Options{Map: grid, MapSetup: &mapfile.Setup{Start: &start, Goal: &goal}})
	if !slices.Equal(u.board.Markers, []search.Cell{start, goal}) || u.moves != search.Four {
		t.Errorf("markers %v, moves %v", u.board.Markers, u.moves)
	}
}
