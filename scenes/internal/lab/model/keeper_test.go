package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
	"github.com/hud-asteroids/engine/search"
)

// tab is a lab in one of several tabs, which share a shelf's items.
type tab struct {
	*Board
	*Keeper
	t     *testing.T
	shelf Shelf
}

func openTab(t *testing.T, shelf Shelf, anyMap bool) tab {
	t.Helper()
	b := boardOf(t, "S......G")
	opened := tab{b, NewKeeper(shelf, "", b), t, shelf}
	must(t, opened.Resume(anyMap))
	return opened
}

func firstTab(t *testing.T) tab {
	return openTab(t, Shelf{Maps: storage.Memory{}, Session: storage.Memory{}}, true)
}

func (a tab) another(anyMap bool) tab {
	return openTab(a.t, Shelf{Maps: a.shelf.Maps, Session: storage.Memory{}}, anyMap)
}

func (a tab) files() storage.Memory { return a.shelf.Maps.(storage.Memory) }

func (a tab) reload() tab {
	must(a.t, a.Store())
	return openTab(a.t, a.shelf, false)
}

func (a tab) paint(x int) {
	wall(a.Board, x)
	must(a.t, a.Store())
}

func (a tab) newMap(name string) {
	a.Notice()
	grid, _ := search.NewGrid(8, 1, search.Bounded)
	a.Replace(a.Prepare(name, grid, nil))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryEditSurvivesAFileAndAReload(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(r, "number") }
		cell := func() search.Cell { return at(number(0, 6), number(0, 4)) }
		a := firstTab(t)
		grid, _ := search.NewGrid(7, 5, search.Bounded)
		a.Replace(a.Prepare(rapid.StringN(0, 40, -1).Draw(r, "name"), grid, nil))
		for range number(0, 20) {
			switch a.Checkpoint(); number(0, 7) {
			case 0:
				_ = a.AddLink(cell(), cell(), number(0, 255)) // a refusal is no edit
			case 1:
				a.Move(number(0, len(a.Markers)-1), cell())
			case 2:
				a.AddSource(cell())
			case 3:
				_ = a.ToggleWrap()
			case 4:
				a.Rules = Rules{search.Moves(number(0, 2)), number(1, 5), number(0, 1) == 1, number(0, 256)}
			case 5:
				must(t, a.Store())
			default:
				a.Paint(cell(), cell(), Brush{Ink: Ink(number(0, 3)), Cost: uint8(number(0, 255)), Size: number(1, 2)})
			}
		}
		files, opened := fstest.MapFS{}, boardOf(t, "SG")
		_ = opened.ToggleWrap()
		_, err := a.Save(func(name string, data []byte) (string, error) {
			files[name] = &fstest.MapFile{Data: data}
			return name, nil
		})
		if err = errors.Join(err, load(opened, files)); err != nil || contents(opened) != contents(a.Board) {
			r.Fatalf("saved %s\nand opened %s, %v", contents(a.Board), contents(opened), err)
		}
		if back := a.reload(); snapshot(back.Board) != snapshot(a.Board) || back.Undo() {
			r.Fatalf("left %s\nand came back to %s", snapshot(a.Board), snapshot(back.Board))
		}
	})
}

func TestTwoTabsEachKeepTheirOwnEdits(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	b := a.another(true)
	b.paint(2)
	b.paint(3)
	wantMap(t, openTab(t, a.shelf, false).Board, ".#......") // as after a crash, with no last word
	a.paint(4)
	wantMap(t, a.reload().Board, ".#..#...")
	wantMap(t, b.reload().Board, ".###....")
	wantMap(t, a.another(true).Board, ".#..#...")
	wantMap(t, a.another(false).Board, "........")
	if len(a.files()) != 2 {
		t.Errorf("the shelf holds %d versions of two maps", len(a.files()))
	}
}

func TestATabThatOnlyLooksKeepsItsMapAndDoesNotMakeItTheNewest(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	b := a.another(true)
	a.paint(2)
	wantMap(t, b.reload().Board, ".#......")
	wantMap(t, a.another(true).Board, ".##.....")
}

func TestEditsOutlastAnyNumberOfNewMaps(t *testing.T) {
	a := firstTab(t)
	wall(a.Board, 1) // not yet stored when the map goes
	a.newMap("first")
	for i := range 2 * keptEdited {
		a.newMap(fmt.Sprint(i))
		must(t, a.Store())
	}
	a = a.reload()
	var names []string
	for range keptUnedited + 1 {
		must(t, a.Recall())
		if names = append(names, a.Name); a.Name == "test" {
			wantMap(t, a.Board, ".#......")
		}
	}
	if want := []string{"38", "37", "36", "test", "39"}; !slices.Equal(names, want) {
		t.Errorf("the earlier maps are %q, want %q", names, want)
	}
}

func TestOnlyTheOldestEditedMapsLeaveTheShelf(t *testing.T) {
	a := firstTab(t)
	a.files()["notes"] = []byte("not the lab's")
	for i := range keptEdited + 2 {
		a.newMap(fmt.Sprint(i))
		a.paint(3)
	}
	for range keptEdited - 1 {
		must(t, a.Recall())
	}
	if a.Name != "2" || len(a.files()) != keptEdited+1 || a.files()["notes"] == nil {
		t.Errorf("the oldest of %d items is %q", len(a.files()), a.Name)
	}
}

func TestAnUntouchedLabStoresNothing(t *testing.T) {
	a := firstTab(t).reload()
	if err := a.Recall(); !errors.Is(err, ErrNoEarlierMap) || len(a.files()) > 0 {
		t.Errorf("got %v, and %d items", err, len(a.files()))
	}
}

func TestADamagedMapIsReportedAndPassedOver(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	a.newMap("damaged")
	a.paint(2)
	key := a.items[a.id].key + mapSuffix
	a.files()[key] = a.files()[key][:len(a.files()[key])-4]

	b := boardOf(t, "SG")
	k := NewKeeper(a.shelf, "", b)
	if err := k.Resume(true); err == nil || !strings.Contains(err.Error(), "cannot be read") {
		t.Errorf("got %v", err)
	}
	wantMap(t, b, "..")
	must(t, k.Recall())
	wantMap(t, b, ".#......")
}

func TestAReloadAfterACrashFindsARecalledMap(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	a.newMap("second")
	a.paint(3)
	must(t, a.Recall())
	wantMap(t, openTab(t, a.shelf, true).Board, ".#......")
}

func TestAChangeOfRulesAloneIsStored(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	a.Rules.Size = 3
	if got := a.reload().Rules.Size; got != 3 {
		t.Errorf("the size came back as %d", got)
	}
}

func TestEveryKindOfEditOutlastsANewMap(t *testing.T) {
	for name, edit := range map[string]func(tab){
		"link":   func(a tab) { must(t, a.AddLink(at(1, 0), at(5, 0), 1)) },
		"arrow":  func(a tab) { a.TurnArrow(at(1, 0)) },
		"marker": func(a tab) { a.Move(Goal, at(1, 0)) },
		"source": func(a tab) { a.AddSource(at(1, 0)) },
	} {
		a := firstTab(t)
		a.newMap("edited")
		edit(a)
		want := snapshot(a.Board)
		a.newMap("next")
		a = a.reload()
		if err := a.Recall(); err != nil || snapshot(a.Board) != want {
			t.Errorf("%s: got %s, %v; want %s", name, snapshot(a.Board), err, want)
		}
	}
}

func TestAnotherRequestInTheSameTabDoesNotResume(t *testing.T) {
	a := firstTab(t)
	a.paint(1)
	b := boardOf(t, "SG")
	must(t, NewKeeper(a.shelf, "2x1", b).Resume(false))
	wantMap(t, b, "..")
}

func TestAnUnusableShelfIsReportedOnceThereIsAnEdit(t *testing.T) {
	blocked := errors.New("blocked")
	a := openTab(t, Shelf{Unusable: blocked}, true)
	must(t, a.Store())
	if wall(a.Board, 1); !errors.Is(a.Store(), blocked) || !errors.Is(a.Recall(), blocked) {
		t.Error("it was not reported")
	}
}
