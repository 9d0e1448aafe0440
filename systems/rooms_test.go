package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestRoomsKeepTheirIDsThroughEverySortOfRestore(t *testing.T) {
	config := systems.Config{Map: drawn(t, "........."), Rooms: true}
	s := newStage(t, config)
	changes := collect[systems.RoomChange](s, "changes")
	s.SetWall(1, 0, true)
	must(t, s.SetDoor(7, 0, search.Door{}))
	s.SetWall(0, 0, true)
	s.run(1)
	want := []systems.RoomChange{{Kind: search.RoomSplit, Room: 1, Other: 2}, {Kind: search.RoomSplit, Room: 1, Other: 3}, {Kind: search.RoomGone, Room: 2}}
	equal(t, "the events", fmt.Sprint(*changes), fmt.Sprint(want))
	s.run(1)

	for name, restore := range map[string]func(stage) error{
		"a snapshot":           func(to stage) error { return to.Restore(s.snapshot()) },
		"a file":               func(to stage) error { return to.load(s.file()) },
		"a file with no cache": func(to stage) error { return to.load(withoutCache(t, s.file())) },
	} {
		other := newStage(t, config)
		must(t, restore(other))
		equal(t, name+": the events", len(systems.Events[systems.RoomChange](other.Engine)), 0)
		equal(t, name+": the rooms", fmt.Sprint(slices.Collect(other.Rooms().All())), fmt.Sprint(slices.Collect(s.Rooms().All())))
		other.SetWall(0, 0, false)
		equal(t, name+": the next id", other.Rooms().At(0, 0), 4)
	}
}

func TestRoomIDsAreInTheHash(t *testing.T) {
	config := systems.Config{Map: drawn(t, "....."), Rooms: true}
	a, b := newStage(t, config), newStage(t, config)
	for _, wall := range []bool{true, false} {
		a.SetWall(1, 0, wall)
		b.SetWall(0, 0, wall)
	}
	a.run(3)
	b.run(3)
	if difference, _ := a.Diff(b.Engine); a.Hash() == b.Hash() || difference.Field != "roomIDs.Last" {
		t.Errorf("only one has used an id up, and they differ by %v", difference)
	}
}

func TestAGameSavedWithoutRoomsOpensWithThem(t *testing.T) {
	plain := stageOn(t, drawn(t, "..#.."))
	if plain.Rooms() != nil {
		t.Error("there are rooms that nobody asked for")
	}
	s := newStage(t, systems.Config{Map: drawn(t, "#.#.#"), Rooms: true})
	must(t, s.load(plain.file()))
	equal(t, "the rooms", [2]search.RoomID{s.Rooms().At(0, 0), s.Rooms().At(4, 0)}, [2]search.RoomID{1, 2})
	must(t, plain.load(s.file()))
}
