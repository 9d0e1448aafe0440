package systems_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
	"github.com/hud-asteroids/engine/systems/swarm"
)

// The files in testdata/version1 were written by the first release that had snapshots, and must never
// be written again. Each of these games lies beside the outcome of its unbroken run.
func TestVersion1GamesGoOnAsIfUnbroken(t *testing.T) {
	game, err := asteroids.New(asteroids.Config{})
	must(t, err)
	crowd, err := swarm.New(swarm.Config{Agents: 1})
	must(t, err)
	engines := map[string]*systems.Engine{"asteroids": game.Engine(), "swarm": crowd.Engine()}
	// Each strip of "strips" has one of these: a follower on a link, another pushed aside, a straight stretch,
	// a wall just removed, and a goal taken away. In "stalled" the Stall has been sent.
	for _, name := range []string{"link", "aside", "handed", "touch", "rally", "strips", "stalled"} {
		engines[name] = field(t, 1, 1).Engine
	}
	for name, e := range engines {
		saved, err := systems.ReadSnapshotFile("testdata/version1/" + name + ".snapshot")
		must(t, err)
		must(t, e.Restore(saved))
		want, err := os.ReadFile("testdata/version1/" + name + ".txt")
		must(t, err)
		got := outcome(e, 120)
		if name == "swarm" { // its flows were up to half a second old and are now fresh, so its agents soon take other ways
			got, _, _ = strings.Cut(got, "tick 203")
			want, _, _ = bytes.Cut(want, []byte("tick 203"))
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s (-unbroken +loaded):\n%s", name, diff)
		}
	}
}

// outcome runs an engine on, and lists all that a player could notice: how everything faces,
// each event with its tick, and where everything ends up.
func outcome(e *systems.Engine, ticks int) string {
	var lines []string
	places := func(when string) {
		for entity, at := range systems.All(e, Position) {
			lines = append(lines, fmt.Sprintf("%s: %d is at %d,%d facing %d", when, entity.Id(), at.X, at.Y, e.Facing(entity)))
		}
	}
	places("at first")
	for range ticks {
		e.Tick()
		lines = append(lines, eventsOfTick(e)...)
	}
	places("at last")
	return strings.Join(lines, "\n") + "\n"
}

// eventsOfTick describes the latest tick's stock events, in an order that depends on nothing else.
func eventsOfTick(e *systems.Engine) (lines []string) {
	say := func(who donburi.Entity, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("tick %d: %d ", e.Ticks(), who.Id())+fmt.Sprintf(format, args...))
	}
	for _, v := range systems.Events[systems.Arrival](e) {
		say(v.Entity, "arrives")
	}
	for _, v := range systems.Events[systems.PartialArrival](e) {
		say(v.Entity, "ends short")
	}
	for _, v := range systems.Events[systems.Stall](e) {
		say(v.Entity, "stalls")
	}
	for _, v := range systems.Events[systems.Crossing](e) {
		say(v.Entity, "crosses from %v to %v in %d, done %t", v.From, v.To, v.Ticks, v.Done)
	}
	for _, v := range systems.Events[systems.Collision](e) {
		say(v.A, "touches %d, began %t", v.B.Id(), v.Began)
	}
	for _, v := range systems.Events[systems.Separation](e) {
		say(v.A, "leaves %d", v.B.Id())
	}
	for _, v := range systems.Events[systems.Detonation](e) {
		say(v.Owner, "blows up")
	}
	for _, v := range systems.Events[systems.BlastHit](e) {
		say(v.Entity, "is hit")
	}
	slices.Sort(lines)
	return lines
}

// The first release could also name components itself: as donburi does, with a number where two are alike.
func TestAVersion1GameWithDonburisNamesOpens(t *testing.T) {
	type cargo struct{ Ore int }
	hold, fuel, ammo := donburi.NewComponentType[cargo](), donburi.NewComponentType[int](), donburi.NewComponentType[int]()
	crew, s := donburi.NewComponentType[int]().SetName("Crew"), field(t, 1, 1)
	must(t, s.Register(systems.Component(hold.Name(), hold), systems.Component(fuel.Name(), fuel),
		systems.Component("int#2", ammo), systems.Component(crew.Name(), crew)))
	saved, err := systems.ReadSnapshotFile("testdata/version1/donburi-names.snapshot")
	must(t, err)
	must(t, s.Restore(saved))
	ship, load := systems.First(s.Engine, hold)
	got := [4]int{load.Ore, *systems.Get(s.Engine, fuel, ship), *systems.Get(s.Engine, ammo, ship), *systems.Get(s.Engine, crew, ship)}
	equal(t, "ore, fuel, ammo and crew", got, [4]int{7, 20, 30, 4})
}

func TestTheUnreadEventsOfAVersion1GameOpenWhole(t *testing.T) {
	saved, err := systems.ReadSnapshotFile("testdata/version1/events.snapshot")
	must(t, err)
	e := field(t, 1, 1).Engine
	must(t, e.Restore(saved))
	var bodies []donburi.Entity
	for entity := range systems.All(e, Body) {
		bodies = append(bodies, entity)
	}
	got := []any{systems.Events[Collision](e), systems.Events[Separation](e), systems.Events[Detonation](e), systems.Events[BlastHit](e), systems.Events[Debris](e)}
	want := []any{
		[]Collision{{A: bodies[1], B: bodies[2], At: mid(4, 2).Add(Vec{X: -One / 4}), Normal: Vec{X: -One}, Began: true}},
		[]Separation{{A: bodies[0], B: bodies[1]}},
		[]Detonation{{Blast: 1, At: mid(4, 2), Kind: 5}},
		[]BlastHit{{Blast: 1, Entity: bodies[1], Damage: 9, Kind: 5}, {Blast: 1, Entity: bodies[2], Damage: 9, Kind: 5}},
		[]Debris{{Blast: 1, Cell: cell(4, 2), From: mid(4, 2), Kind: 5}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-saved +loaded):\n%s", diff)
	}
}
