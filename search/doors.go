package search

import (
	"fmt"
	"iter"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// MaxDoorTicks is the longest that a [Door] may take to open.
const MaxDoorTicks = 1 << 16

// Door is a cell that parts [Rooms], that some classes cannot pass, and that blocks sight while it is shut. To
// the other classes it costs what its terrain does. To lock it against everybody, make the cell a wall.
type Door struct {
	// Bars keeps out the classes whose [Class.Tags] share a bit with it, unless they ignore walls.
	Bars  uint32
	State DoorState
	// Ticks is how long the engine's agents wait for it to open, up to [MaxDoorTicks]. Searches ignore it.
	Ticks int
}

// DoorState is how far a [Door] is open. Snapshot files hold the numbers.
type DoorState uint8

const (
	// DoorShut blocks sight, and has to be opened.
	DoorShut DoorState = iota
	// DoorAjar is open for those who may pass, and still bars the rest. So a door that swings for each passer-by changes no path.
	DoorAjar
	// DoorOpen is held open, and bars nobody.
	DoorOpen DoorState = grid.HeldOpen
)

// SetDoor makes a cell a door, or changes the door that it is. A wall there stays until it is cleared.
// After an error nothing has changed.
func (g *Grid) SetDoor(x, y int, door Door) error {
	c, inside := g.m.Wrap(Cell{x, y})
	switch {
	case !inside:
		return g.errOutside(c)
	case door.State > DoorOpen:
		return fmt.Errorf("the door at %v has state %d: want DoorShut, DoorAjar or DoorOpen", c, door.State)
	case door.Ticks < 0 || door.Ticks > MaxDoorTicks:
		return fmt.Errorf("the door at %v takes %d ticks: want 0 to %d", c, door.Ticks, MaxDoorTicks)
	}
	old, exists := g.Door(x, y)
	kind := CellEdit
	if exists && old == door {
		return nil
	} else if exists && old.Bars == door.Bars && old.Ticks == door.Ticks && max(old.State, door.State) == DoorAjar {
		kind = SightEdit
	}
	g.announce(kind, c, c, false)
	g.m.SetDoor(grid.Door{Index: g.m.Index(c.X, c.Y), Bars: door.Bars, State: uint8(door.State), Ticks: door.Ticks})
	g.m.MarkSight(c, grid.ShutDoor, grid.ShutDoor*uint8(hot.OneIf(door.State == DoorShut)))
	g.accessEdited(kind, c)
	return nil
}

// RemoveDoor makes a door an ordinary cell, and reports whether there was one.
func (g *Grid) RemoveDoor(x, y int) bool {
	_, exists := g.Door(x, y)
	if c, _ := g.m.Wrap(Cell{x, y}); exists {
		g.announce(CellEdit, c, c, false)
		g.m.Passages.Access.RemoveDoor(g.m.Index(c.X, c.Y))
		g.m.MarkSight(c, grid.ShutDoor, 0)
		g.accessEdited(CellEdit, c)
	}
	return exists
}

// Door returns a cell's door, and whether it has one.
func (g *Grid) Door(x, y int) (Door, bool) {
	if c, inside := g.m.Wrap(Cell{x, y}); inside {
		if d := g.m.Passages.Access.DoorAt(g.m.Index(c.X, c.Y)); d != nil {
			return doorOf(d), true
		}
	}
	return Door{}, false
}

func doorOf(d *grid.Door) Door { return Door{d.Bars, DoorState(d.State), d.Ticks} }

// Doors yields every door, row by row. Do not add or remove one meanwhile.
func (g *Grid) Doors() iter.Seq2[Cell, Door] {
	doors := g.m.Passages.Access.Doors
	return func(yield func(Cell, Door) bool) {
		for i := 0; i < len(doors) && yield(g.m.CellAt(uint32(doors[i].Index)), doorOf(&doors[i])); {
			i++
		}
	}
}

// accessEdited ends an edit of a cell's door or zones. It spares the indexes of the classes to which that makes no difference.
func (g *Grid) accessEdited(kind EditKind, c Cell) {
	i := g.m.Index(c.X, c.Y)
	wall := !g.origin().floor().Has(i)
	for v := range g.family {
		wasOpen := v.m.Rows.Has(i)
		if v.update(c, wall, g.m.Terrain[i]); v.m.Rows.Has(i) != wasOpen {
			for x := range v.eachIndex {
				x.edited(c)
			}
		}
	}
	g.tellObservers(Edit{kind, c, c, true})
}
