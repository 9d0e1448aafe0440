package search

import (
	"fmt"
	"iter"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/region"
)

// Rooms keeps the areas that walls, fences and doors enclose, while a map is edited. Links and one-way cells
// make no difference to it, nor does whether a door is open. The outdoors is a room too.
//
// An edit costs in proportion to the smaller side of what it splits or joins. It takes 5 bytes a cell. Asking for a [Room] counts as a write.
//
// A wall that cuts a loop and splits nothing costs as much as finding the way round.
type Rooms struct {
	grid    *Grid
	labels  region.Labels
	changed func(RoomChange)
	stop    func()
	slots   []int32
}

// RoomID names a room, from 1. It lasts through edits and is never used again. When rooms split or merge, the largest keeps its id.
type RoomID int

// Room describes one room.
type Room struct {
	ID RoomID
	// Size is how many cells it has.
	Size int
	// First is the first of them, row by row. Min and Max are the lowest and the highest X and Y of any, so the
	// bounds of a room that lies across the edge of a torus span the map.
	First, Min, Max Cell
}

// RoomChange is a room coming or going. One that only grows or shrinks makes none.
type RoomChange struct {
	Kind        RoomChangeKind
	Room, Other RoomID
}

// RoomChangeKind says what became of the rooms of a [RoomChange]. Snapshot files hold the numbers.
type RoomChangeKind uint8

const (
	// RoomMade is a new Room where there was none.
	RoomMade = RoomChangeKind(region.Made)
	// RoomSplit is a new room, Other, being cut off from Room.
	RoomSplit = RoomChangeKind(region.Split)
	// RoomMerged is Other becoming part of Room.
	RoomMerged = RoomChangeKind(region.Merged)
	// RoomGone is Room losing its last cell.
	RoomGone = RoomChangeKind(region.Gone)
)

// NewRooms finds the rooms of a map, or of the map that g is a view of, and follows its edits until [Rooms.Stop].
// It calls changed, unless that is nil, as [Grid.OnEdit] calls an observer, once the rooms are up to date.
// After a [GridEdit] every room is gone, and others are made.
func NewRooms(g *Grid, changed func(RoomChange)) *Rooms {
	r := &Rooms{grid: g.origin(), changed: changed}
	r.relabel()
	r.stop = g.OnEdit(r.onEdit)
	return r
}

// Stop lets go of the map. The rooms must not be used afterwards.
func (r *Rooms) Stop() { r.stop() }

func (r *Rooms) relabel() {
	m := r.grid.m.NewMover(Four, 1)
	m.Ignores.Exits = true
	r.labels.Reset(m, true)
}

func (r *Rooms) onEdit(e Edit) {
	l := &r.labels
	switch {
	case !e.Done || e.Kind == LinkEdit || e.Kind == SightEdit:
		return
	case e.Kind != GridEdit:
		l.Edited(e.Cell)
	default:
		changes := r.appendAll(l.Changes[:0], region.Gone)
		r.relabel()
		l.Changes = r.appendAll(changes, region.Made)
	}
	for i := 0; i < len(l.Changes) && r.changed != nil; i++ {
		c := l.Changes[i]
		r.changed(RoomChange{RoomChangeKind(c.Kind), RoomID(c.ID), RoomID(c.Other)})
	}
}

func (r *Rooms) appendAll(changes []region.Change, kind region.Kind) []region.Change {
	for _, slot := range r.labels.Slots() {
		changes = append(changes, region.Change{Kind: kind, ID: r.labels.ID(slot)})
	}
	return changes
}

// At returns the room of a cell, or 0 for a wall, a door or a cell outside the map.
func (r *Rooms) At(x, y int) RoomID { return RoomID(r.labels.ID(r.labels.At(Cell{x, y}))) }

// Room returns the room with an id, and whether there is one.
func (r *Rooms) Room(id RoomID) (Room, bool) {
	slot := r.labels.Find(int(id))
	return r.roomIn(slot), slot != 0
}

func (r *Rooms) roomIn(slot int32) Room {
	p := r.labels.Part(slot)
	return Room{RoomID(p.ID), p.Size, p.First, p.Min, p.Max}
}

// All yields every room, oldest first. Do not edit the map meanwhile.
func (r *Rooms) All() iter.Seq[Room] {
	return func(yield func(Room) bool) {
		for _, slot := range r.labels.Slots() {
			if !yield(r.roomIn(slot)) {
				return
			}
		}
	}
}

// RoomIDs is all that [Rooms] knows and its map does not show. It is plain data, to save beside the map.
type RoomIDs struct {
	// Last is the highest id that has been given out.
	Last RoomID
	// IDs is those in use, in order, and Cells a cell of each of those rooms.
	IDs   []RoomID
	Cells []Cell
}

// Save fills in the ids, in the memory that they have.
func (r *Rooms) Save(into *RoomIDs) {
	*into = RoomIDs{RoomID(r.labels.LastID()), into.IDs[:0], into.Cells[:0]}
	for room := range r.All() {
		into.IDs, into.Cells = append(into.IDs, room.ID), append(into.Cells, room.First)
	}
}

// Restore gives the rooms saved ids, once the map has been put back, and reports no change. The zero RoomIDs
// numbers them as [NewRooms] would. It fails, and changes nothing, for ids that are not of this map.
func (r *Rooms) Restore(saved *RoomIDs) error {
	const mostID = 1 << 60
	l := &r.labels
	if saved.Last == 0 && len(saved.IDs)+len(saved.Cells) == 0 {
		l.Renumber(nil, nil, 0)
		r.relabel()
		return nil
	}
	if count := len(l.Slots()); len(saved.IDs) != count || len(saved.Cells) != count {
		return fmt.Errorf("there are %d ids and %d cells for a map of %d rooms", len(saved.IDs), len(saved.Cells), count)
	}
	if saved.Last < 0 || int64(saved.Last) > mostID {
		return fmt.Errorf("the last room id, %d, is out of range", saved.Last)
	}
	r.slots = r.slots[:0]
	for n, id := range saved.IDs {
		if id < 1 || id > saved.Last || n > 0 && id <= saved.IDs[n-1] {
			return fmt.Errorf("room id %d is out of order: want ids that rise from 1 to at most %d", id, saved.Last)
		}
		r.slots = append(r.slots, l.At(saved.Cells[n]))
	}
	r.slots = append(r.slots, r.slots...)
	slots, sorted := r.slots[:len(saved.IDs)], r.slots[len(saved.IDs):]
	if slices.Sort(sorted); slices.Contains(sorted, 0) || len(slices.Compact(sorted)) < len(slots) {
		return fmt.Errorf("the %d cells are not one of each room of this map", len(slots))
	}
	l.Renumber(slots, func(n int) int { return int(saved.IDs[n]) }, int(saved.Last))
	return nil
}
