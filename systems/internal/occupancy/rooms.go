package occupancy

import "github.com/hud-asteroids/engine/search"

// KeepRooms has the map keep its rooms from now on, and tell of each change to them but for those of a restore.
func (m *Map) KeepRooms(changed func(search.RoomChange)) {
	m.rooms = search.NewRooms(m.level, func(c search.RoomChange) {
		if !m.restoring {
			changed(c)
		}
	})
}

// Rooms returns the rooms, or nil if they are not kept.
func (m *Map) Rooms() *search.Rooms { return m.rooms }

// NoteRooms must come before the state is copied or hashed.
func (m *Map) NoteRooms() {
	if m.rooms != nil {
		m.rooms.Save(&m.roomIDs)
	}
}

// restoreRooms numbers the rooms afresh if the ids are not theirs, as when they were saved by an engine that kept none.
func (m *Map) restoreRooms() {
	if m.rooms == nil {
		m.roomIDs = search.RoomIDs{}
	} else if m.rooms.Restore(&m.roomIDs) != nil {
		_ = m.rooms.Restore(&search.RoomIDs{}) // which suits any map
	}
}
