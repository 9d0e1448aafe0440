package arcade

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/internal/input"
	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/storage"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// browser is the storage that tabs share.
type browser struct {
	storage.Memory
	t    *testing.T
	full string // the end of the names that cannot be written, if not empty
}

func newBrowser(t *testing.T) *browser { return &browser{Memory: storage.Memory{}, t: t} }

func (b *browser) Write(name string, data []byte) error {
	if b.full != "" && strings.HasSuffix(name, b.full) {
		return errors.New("full")
	}
	return b.Memory.Write(name, data)
}

type tab struct {
	*cabinet
	browser *browser
	session storage.Memory
}

func (b *browser) open(session storage.Memory, level int, first func(*Arcade) screen.Screen) tab {
	b.t.Helper()
	saved, err := store.New(b, session)
	if err != nil {
		b.t.Fatal(err)
	}
	c := cabinetWith(b.t, saved, Options{Level: asteroids.Levels()[level], Pilot: asteroids.Forecast}, first)
	c.tap(input.Action{})
	return tab{c, b, session}
}

func (b *browser) title() tab { return b.open(storage.Memory{}, 0, (*Arcade).Title) }

// play returns a tab that is paused after some ticks of a level, and has lost the focus.
func (b *browser) play(level, ticks int) (tab, report) {
	opened := b.open(storage.Memory{}, level, (*Arcade).Play)
	return opened, opened.playOn(ticks)
}

func (t tab) playOn(ticks int) report {
	if t.state().Dialog == pauseDialog {
		t.choose("RESUME")
	}
	played := t.run(ticks)
	t.host.Suspend()
	return played
}

func (t tab) reload() tab {
	t.host.Suspend()
	return t.browser.open(t.session, 0, (*Arcade).Title)
}

// choose clicks the controls whose labels begin with some words, in turn.
func (t tab) choose(starts ...string) {
	t.browser.t.Helper()
	for _, start := range starts {
		t.draw()
		labels := slices.Sorted(maps.Keys(t.host.UI.Controls()))
		i := slices.IndexFunc(labels, func(label string) bool { return strings.HasPrefix(label, start) })
		if i < 0 {
			t.browser.t.Fatalf("no %q among %q", start, labels)
		}
		t.click(t.control(labels[i]).Center())
		t.run(0)
	}
}

// second lets that long pass.
func (t tab) second() {
	t.host.Update(screen.SyncInterval, 0)
	t.draw()
}

// wantGame makes some choices, and expects to be in a game as it was.
func (t tab) wantGame(want report, choices ...string) {
	t.browser.t.Helper()
	t.choose(choices...)
	if got := t.state(); got.Hash != want.Hash || got.Level != want.Level {
		t.browser.t.Errorf("on tick %d of %s, want tick %d of %s", got.Tick, got.Level, want.Tick, want.Level)
	}
}

// wantStored expects so many saved games, and the points of the high scores.
func (b *browser) wantStored(games int, points ...int) {
	b.t.Helper()
	saved := b.title().host.Store
	var got []int
	for _, score := range saved.Scores() {
		got = append(got, score.Points)
	}
	slices.Sort(got)
	slices.Sort(points)
	if all, err := saved.Games(); err != nil || len(all) != games || !slices.Equal(got, points) {
		b.t.Errorf("%d games and the scores %v, want %d and %v: %v", len(all), got, games, points, err)
	}
}

func TestTwoTabsKeepTheirOwnGames(t *testing.T) {
	b := newBrowser(t)
	first, a := b.play(1, 400)
	second, other := b.play(2, 300)
	second.choose("TITLE")
	first = first.reload()
	first.wantGame(a, "CONTINUE")
	a = first.playOn(50)
	second.wantGame(other, "CONTINUE")
	second.choose("RESTART", "GIVE UP")
	b.wantStored(1, a.Score, other.Score)
	b.title().wantGame(a, "CONTINUE")
}

func TestAStaleTitleContinuesTheLatestSave(t *testing.T) {
	for _, choices := range [][2][]string{{nil, {"CONTINUE"}}, {{"SAVED GAMES", "1."}, {"CONTINUE"}}} {
		b := newBrowser(t)
		first, early := b.play(1, 300)
		stale := b.title()
		stale.choose(choices[0]...)
		late := first.playOn(400)
		if late.Score <= early.Score {
			t.Fatal("the score did not rise")
		}
		stale.wantGame(late, choices[1]...)
		b.wantStored(1, stale.playOn(200).Score)
	}
}

func TestTheTitleFollowsWhatOtherTabsSave(t *testing.T) {
	b := newBrowser(t)
	waiting := b.title()
	waiting.tap(input.Down, input.Down) // to HIGH SCORES
	other, _ := b.play(1, 10)
	if waiting.second(); waiting.control("CONTINUE").W == 0 {
		t.Error("the other tab's game is not offered")
	}
	if waiting.tap(input.Confirm); waiting.state().Dialog != scoresDialog {
		t.Errorf("the selection moved, and opened %q", waiting.state().Dialog)
	}
	waiting.tap(input.Back)
	other.choose("RESTART", "GIVE UP")
	if waiting.second(); waiting.control("CONTINUE").W > 0 {
		t.Error("a game that was given up is offered")
	}
}

func TestOneGameInTwoTabs(t *testing.T) {
	begin := func() (b *browser, first, second tab, was report) {
		b = newBrowser(t)
		first, was = b.play(1, 300)
		second = b.title()
		second.choose("CONTINUE")
		return b, first, second, was
	}

	b, idle, busy, _ := begin()
	ahead := busy.playOn(400)
	idle.reload().wantGame(ahead, "CONTINUE")
	b.wantStored(1, ahead.Score)

	b, first, second, _ := begin()
	ahead, behind := second.playOn(700), first.playOn(300)
	b.wantStored(2, ahead.Score)
	second.reload().wantGame(ahead, "CONTINUE")
	first.reload().wantGame(behind, "CONTINUE")

	_, first, second, was := begin()
	second.choose("RESTART", "GIVE UP")
	first.reload().wantGame(was, "CONTINUE")
}

func TestAFailedSaveIsTriedAgain(t *testing.T) {
	for name, again := range map[string]func(tab){"when hidden": func(t tab) { t.host.Suspend() }, "by itself": tab.second} {
		t.Run(name, func(t *testing.T) {
			b := newBrowser(t)
			playing, early := b.play(1, 300)
			b.full = ".snapshot"
			playing.playOn(100)
			late := playing.playOn(300)
			if !strings.Contains(playing.host.Message(), "not saved: full") {
				t.Errorf("the message is %q", playing.host.Message())
			}
			b.title().wantGame(early, "CONTINUE")
			b.full = ""
			again(playing)
			b.wantStored(1, late.Score)
			b.title().wantGame(late, "CONTINUE")
		})
	}
}

func TestAGameThatWasNotWrittenIsOfferedAndQuitAsks(t *testing.T) {
	b := newBrowser(t)
	b.full = ".snapshot"
	playing, was := b.play(1, 300)
	playing.wantGame(was, "TITLE", "CONTINUE")
	if playing.choose("TITLE", "QUIT", "CANCEL"); playing.host.Quitting() {
		t.Fatal("it quit")
	}
	b.full = ""
	if playing.choose("QUIT"); !playing.host.Quitting() {
		t.Error("it did not quit")
	}
	b.wantStored(1, was.Score)
}

func TestAScoreThatIsAheadOfItsSaveIsListedOnce(t *testing.T) {
	b := newBrowser(t)
	crashed, _ := b.play(1, 300)
	b.full = ".snapshot"
	best := crashed.playOn(700)
	b.full = ""
	next := b.title()
	next.choose("CONTINUE")
	next.playOn(300)
	b.wantStored(1, best.Score)
}

func TestNoSinglePressLosesAGame(t *testing.T) {
	b := newBrowser(t)
	playing, was := b.play(1, 300)
	playing.choose("TITLE", "PLAY")
	playing.host.Suspend()
	playing.wantGame(was, "TITLE", "CONTINUE") // a game with no tick is not kept
	playing.choose("TITLE", "PLAY")
	playing.playOn(1)
	playing.wantGame(was, "TITLE", "SAVED GAMES", "2. BASTION", "CONTINUE")

	playing.choose("RESTART")
	playing.tap(input.Confirm)
	playing.choose("RESTART")
	playing.tap(input.Back)
	if playing.wantGame(was); playing.state().Dialog != pauseDialog {
		t.Errorf("cancelling led to %q", playing.state().Dialog)
	}
	playing.choose("TITLE", "SAVED GAMES", "2.", "DELETE", "CANCEL")
	b.wantStored(2, was.Score)
	playing.choose("DELETE", "DELETE IT", "BACK")
	b.wantStored(1, was.Score)
	playing.wantGame(was, "CONTINUE")
}

func TestLeavingAGameThatCannotBeSavedAsks(t *testing.T) {
	type unregistered struct{}
	playing := newBrowser(t).open(storage.Memory{}, 0, (*Arcade).Play)
	systems.Emit(playing.Engine(), unregistered{})
	was := playing.playOn(1)
	playing.wantGame(was, "TITLE", "CANCEL")
	playing.choose("TITLE", "GIVE UP")
	if name, _ := playing.host.Current().Report(); name != "title" {
		t.Errorf("on %q", name)
	}
}

func TestAnUnreadableGameIsReportedAndKeptUntilItIsDeleted(t *testing.T) {
	for _, damaged := range []string{"HUDSNAP\ncut short", ""} {
		b := newBrowser(t)
		b.Memory["game.snapshot"] = []byte(damaged)
		opened := b.title()
		if opened.choose("CONTINUE"); !strings.HasPrefix(opened.host.Message(), "cannot continue") {
			t.Errorf("the message is %q", opened.host.Message())
		}
		opened.choose("BACK", "PLAY")
		opened.playOn(5)
		if data, ok := b.Memory["game-1.snapshot"]; !ok || string(data) != damaged {
			t.Errorf("it became %q", data)
		}
		opened.choose("TITLE", "SAVED GAMES", "2. UNREADABLE", "DELETE", "DELETE IT")
		b.wantStored(1)
	}
}

// These files must never be written again.
func TestWhatVersion1StoredOpensWhole(t *testing.T) {
	b := newBrowser(t)
	for _, name := range []string{"save.json", "game.snapshot"} {
		data, err := os.ReadFile("testdata/version1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		b.Memory[name] = data
	}
	b.wantStored(1, 12400, 315)
	first, second := b.title(), b.title()
	first.choose("CONTINUE")
	second.choose("CONTINUE")
	if got := first.state(); got.Tick != 400 || got.Level != "Bastion" || got.Score != 315 || got.Lives != 3 || got.Energy != 30 || got.Pickups != 3 {
		t.Errorf("came back to %+v", got)
	}
	first.playOn(1)
	best := first.playOn(900)
	second.playOn(300)
	if b.wantStored(2, 12400, best.Score); best.Score <= 315 {
		t.Error("the score did not rise")
	}
	if got := b.title().host.Store.Settings(); got != (store.Settings{Muted: true, Level: "Pinwheel"}) {
		t.Errorf("the settings are %+v", got)
	}
}
