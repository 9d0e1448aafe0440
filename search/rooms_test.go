package search_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// plainRooms floods the model's graph, and returns the cells of each room, row by row.
func (m *model) plainRooms() (rooms [][]cell) {
	all := m.graph(&m.kinds[0].class, search.FieldOptions{IgnoreExits: true, IgnoreLinks: true})
	for c := range m.doors {
		delete(all, c)
	}
	done := map[cell]bool{}
	for _, first := range all.places() {
		room := graph{}
		for open := []cell{first}; len(open) > 0; open = open[1:] {
			if edges, isFloor := all[open[0]]; isFloor && !done[open[0]] {
				done[open[0]], room[open[0]] = true, nil
				for _, e := range edges {
					open = append(open, e.to)
				}
			}
		}
		if len(room) > 0 {
			rooms = append(rooms, room.places())
		}
	}
	return rooms
}

// roomBook is what a game would know of the rooms, from their changes alone.
type roomBook struct {
	live  map[search.RoomID]bool
	last  search.RoomID
	wrong error
}

func (b *roomBook) note(c search.RoomChange) {
	born, gone, stays := c.Room, search.RoomID(0), search.RoomID(0)
	switch c.Kind {
	case search.RoomSplit:
		born, stays = c.Other, c.Room
	case search.RoomMerged:
		born, gone, stays = 0, c.Other, c.Room
	case search.RoomGone:
		born, gone = 0, c.Room
	case search.RoomMade:
	}
	if born != 0 && born <= b.last || gone != 0 && !b.live[gone] || stays != 0 && !b.live[stays] {
		b.wrong = fmt.Errorf("%+v makes no sense with the rooms %v", c, b.live)
	}
	if delete(b.live, gone); born != 0 {
		b.live[born], b.last = true, born
	}
}

// checkRooms returns the room of each cell, if the rooms are as the model has them.
func checkRooms(m *model, rooms *search.Rooms, book *roomBook) (map[cell]search.RoomID, error) {
	of, ids := map[cell]search.RoomID{}, map[search.RoomID]bool{}
	for _, cells := range m.plainRooms() {
		want := search.Room{ID: rooms.At(cells[0].X, cells[0].Y), Size: len(cells), First: cells[0], Min: cells[0], Max: cells[0]}
		for _, c := range cells {
			of[c], want.Min, want.Max = want.ID, cell{min(want.Min.X, c.X), min(want.Min.Y, c.Y)}, cell{max(want.Max.X, c.X), max(want.Max.Y, c.Y)}
		}
		if got, ok := rooms.Room(want.ID); !ok || got != want || ids[want.ID] {
			return nil, fmt.Errorf("got the room %+v, want %+v", got, want)
		}
		ids[want.ID] = true
	}
	err := book.wrong
	eachCell(m.grid, func(c cell) {
		if got := rooms.At(c.X, c.Y); got != of[c] {
			err = fmt.Errorf("%v is in room %d, want %d", c, got, of[c])
		}
	})
	var listed []search.RoomID
	for room := range rooms.All() {
		listed = append(listed, room.ID)
	}
	if !maps.Equal(ids, book.live) || !slices.Equal(listed, slices.Sorted(maps.Keys(ids))) {
		err = errors.Join(err, fmt.Errorf("the rooms are %v, the changes tell of %v, and All yields %v", ids, book.live, listed))
	}
	return of, err
}

// checkIDsLast wants each room that an edit of one cell left to have the id of the largest room that it has cells of, unless
// a room at least as large has that.
func checkIDsLast(before, after map[cell]search.RoomID) error {
	sizes := [2]map[search.RoomID]int{{}, {}}
	for i, of := range [...]map[cell]search.RoomID{before, after} {
		for _, id := range of {
			sizes[i][id]++
		}
	}
	for c, was := range before {
		is, stays := after[c]
		split, merged := sizes[0][is] == 0 && sizes[1][was] >= sizes[1][is], sizes[1][was] == 0 && sizes[0][is] >= sizes[0][was]
		if stays && is != was && !split && !merged {
			return fmt.Errorf("%v went from room %d to %d, with the sizes %v", c, was, is, sizes)
		}
	}
	return nil
}

func TestRoomsMatchAFloodAfterEveryEdit(t *testing.T) {
	trials(t, 80, func(d dice, g *search.Grid) error {
		for g.Width()*g.Height() > 300 {
			g = d.grid()
		}
		m, book := d.model(g, d.IntN(4) == 0), &roomBook{live: map[search.RoomID]bool{}}
		m.furnish(d)
		rooms := search.NewRooms(oneOf(d, m.kinds...).grid, book.note)
		for room := range rooms.All() {
			book.note(search.RoomChange{Kind: search.RoomMade, Room: room.ID})
		}
		var before map[cell]search.RoomID
		for round := range 40 {
			if c := (cell{d.IntN(g.Width()), d.IntN(g.Height())}); d.IntN(4) > 0 {
				m.walls[c] = d.IntN(2) == 0
				g.SetBlocked(c.X, c.Y, m.walls[c])
			} else {
				m.edit(d)
				before = nil // it may have been of the whole map
			}
			if d.IntN(4) == 0 {
				before = nil // and bounds stay loose through several edits
				continue
			}
			after, err := checkRooms(m, rooms, book)
			if err = errors.Join(err, checkIDsLast(before, after)); err != nil {
				return fmt.Errorf("round %d on\n%v: %w", round, g, err)
			}
			before = after
		}
		return nil
	})
}

func TestRoomsTellWhatADoorAndAWallDo(t *testing.T) {
	g, _, _ := drawn(search.Bounded, "..#..../......./..#....")
	var got []search.RoomChange
	rooms := search.NewRooms(g, func(c search.RoomChange) { got = append(got, c) })
	_ = must(0, g.SetDoor(2, 1, search.Door{}))
	_ = must(0, g.SetDoor(2, 1, search.Door{State: search.DoorOpen}))
	_ = must(0, g.SetLink(search.Link{From: cell{0, 0}, To: cell{6, 0}}))
	if room, _ := rooms.Room(2); room != (search.Room{ID: 2, Size: 6, Max: cell{1, 2}}) || rooms.At(2, 1) != 0 || rooms.At(-1, 0) != 0 {
		t.Errorf("the small room is %+v", room)
	}
	g.RemoveDoor(2, 1)
	if _, ok := rooms.Room(2); ok {
		t.Error("a room that has merged is still there")
	}
	rooms.Stop()
	g.SetBlocked(2, 1, true)
	if want := []search.RoomChange{{Kind: search.RoomSplit, Room: 1, Other: 2}, {Kind: search.RoomMerged, Room: 1, Other: 2}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRoomIDsAreRestoredOrRefused(t *testing.T) {
	g, _, _ := drawn(search.Bounded, "........")
	rooms := search.NewRooms(g, nil)
	g.SetBlocked(1, 0, true)
	g.SetBlocked(3, 0, true)
	g.SetBlocked(2, 0, true)
	var saved search.RoomIDs
	rooms.Save(&saved)
	other := g.Clone()
	loaded := search.NewRooms(other, nil)
	for _, bad := range []search.RoomIDs{
		{Last: 3}, {Last: 1, IDs: saved.IDs, Cells: saved.Cells}, {Last: 3, IDs: []search.RoomID{2, 2}, Cells: saved.Cells},
		{Last: 3, IDs: saved.IDs, Cells: []cell{{4, 0}, {5, 0}}}, {Last: 3, IDs: saved.IDs, Cells: []cell{{4, 0}, {1, 0}}},
	} {
		if loaded.Restore(&bad) == nil || loaded.At(0, 0) != 1 {
			t.Errorf("%+v was taken", bad)
		}
	}
	_ = must(0, loaded.Restore(&saved))
	g.SetBlocked(6, 0, true)
	other.SetBlocked(6, 0, true)
	if got, want := slices.Collect(loaded.All()), slices.Collect(rooms.All()); !slices.Equal(got, want) || loaded.At(7, 0) != 4 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if loaded.Restore(&search.RoomIDs{}) != nil || loaded.At(0, 0) != 1 || loaded.At(7, 0) != 3 {
		t.Errorf("numbered afresh, they are %+v", slices.Collect(loaded.All()))
	}
}

func TestReachMatchesTheGraphThroughEdits(t *testing.T) {
	editedTrials(t, 120, func(d dice, m *model, _ kind) error {
		k, o := &m.kinds[d.IntN(len(m.kinds))], d.fieldOptions()
		reach := search.NewReach(search.Mover{Grid: k.grid, Moves: o.Moves, Size: o.Size})
		for round := range 4 {
			all := m.graph(&k.class, o)
			for range 2 {
				from, _ := m.grid.Wrap(d.cell(m.grid))
				_, fits := all[from]
				costs, err := all.dijkstra(0, from), error(nil)
				eachCell(m.grid, func(to cell) {
					if _, reached := costs[to]; reach.Connects(from, to) != (fits && reached) {
						err = fmt.Errorf("round %d, %v to %v with %+v and %+v: want %t", round, from, to, o, k.class, fits && reached)
					}
				})
				if err != nil {
					return err
				}
			}
			for range oneOf(d, 1, 3, 40) {
				m.edit(d)
			}
		}
		return nil
	})
}

func TestADiagonalBetweenTwoOneWayCellsIsAWay(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S./.G")
	g.SetExits(1, 0, 0)
	g.SetExits(0, 1, 0)
	if four, eight := search.NewReach(search.Mover{Grid: g}), search.NewReach(search.Mover{Grid: g, Moves: search.Eight}); four.Connects(from, to) || !eight.Connects(from, to) {
		t.Error("only the diagonal should lead there")
	}
}

func TestRoomsReachDoorsAndZonesDoNotAllocateOnceWarm(t *testing.T) {
	g, from, to := drawn(search.Bounded, "S.#..../......./..#...G")
	rooms, reach := search.NewRooms(g, func(search.RoomChange) {}), search.NewReach(search.Mover{Grid: must(g.View(search.Class{Tags: 1, Avoids: 1}))})
	var saved search.RoomIDs
	if allocs := testing.AllocsPerRun(10, func() {
		_ = g.SetDoor(2, 1, search.Door{Bars: 1})
		barred := !reach.Connects(from, to)
		rooms.Save(&saved)
		_ = rooms.Restore(&saved)
		g.RemoveDoor(2, 1)
		g.SetZones(2, 1, 1)
		avoided := !reach.Connects(from, to)
		if g.SetZones(2, 1, 0); !barred || !avoided || !reach.Connects(from, to) {
			t.Fatal("the door or the zone made no difference")
		}
	}); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestSenselessDoorsAndZonesAreRefusedAndChangeNothing(t *testing.T) {
	g := newGrid(3, 3, search.Bounded)
	g.OnEdit(func(e search.Edit) { t.Errorf("%+v", e) })
	for _, err := range []error{
		g.SetDoor(3, 0, search.Door{}), g.SetDoor(0, 0, search.Door{State: 3}), g.SetDoor(0, 0, search.Door{Ticks: -1}),
		g.SetDoor(0, 0, search.Door{Ticks: search.MaxDoorTicks + 1}), g.SetClass(search.Class{Within: 1, Avoids: 3}),
	} {
		if err == nil {
			t.Error("no error")
		}
	}
	if g.SetZones(0, -1, 1); g.RemoveDoor(1, 1) || g.Zones(0, -1) != 0 {
		t.Error("a door or a zone came from nowhere")
	}
}

func TestADoorOrAZoneSpoilsOnlyTheHierarchiesOfClassesThatCare(t *testing.T) {
	g := newGrid(100, 100, search.Bounded)
	free, barred := search.NewHierarchy(g, search.Four, 1), search.NewHierarchy(must(g.View(search.Class{Tags: 1})), search.Four, 1)
	building := func(h *search.Hierarchy) int {
		h.Path(nil, cell{0, 0}, cell{99, 99}, search.HierarchyOptions{})
		return h.BuildingWork()
	}
	building(free)
	building(barred)
	g.SetZones(5, 5, 1)
	_ = must(0, g.SetDoor(6, 6, search.Door{Bars: 1}))
	if building(free) != 0 || building(barred) == 0 {
		t.Error("a new door should cost only the class that it bars")
	}
	if _ = must(0, g.SetDoor(6, 6, search.Door{Bars: 1, State: search.DoorAjar})); building(free)+building(barred) != 0 {
		t.Error("a door's swing was paid for")
	}
}
