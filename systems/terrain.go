package systems

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
)

// Class is how one kind of unit moves. To it a cell's byte is a terrain, which it prices or
// forbids. Navigators and followers name theirs by its number. One whose number has no
// class stands still until it has, and [Engine.Err] names it.
//
// A class takes about 3 bytes a cell for each team and set of ignored layers that uses it. On a large map, each of
// its sizes may also get a hierarchy, which teams share.
type Class struct {
	search.Class
	// Speeds multiplies an agent's Speed on its way into each terrain, by 1/256 to 16. Where
	// each is One divided by the terrain's cost, the cheapest route is the quickest.
	Speeds map[uint8]components.Fixed
}

// SetClass defines or changes a class, from 1, until the next Reset: see [Config.Classes].
// Only the routes to which it makes a difference are searched for again. After an error
// nothing has changed.
//
// It has every route of the class checked, so it is meant for upgrades, and not for every tick of a large game.
func (e *Engine) SetClass(number uint8, class Class) error {
	if err := e.occupancy.SetClass(number, class.Class, class.Speeds); err != nil {
		return fmt.Errorf("systems: class %d: %w", number, err)
	}
	return nil
}

// Err returns an error that names an entity that stands still because its class is not defined,
// or nil. It looks at every navigator and follower, so call it after spawning, or in a test.
func (e *Engine) Err() error {
	undefined := func(entity donburi.Entity, class uint8) error {
		return fmt.Errorf("systems: %v has class %d, which is not defined: add it to Config.Classes, or call SetClass", entity, class)
	}
	for entity, n := range All(e, components.Navigator) {
		if !e.occupancy.Defines(n.Class) {
			return undefined(entity, n.Class)
		}
	}
	for entity, f := range All(e, components.Follower) {
		if !e.occupancy.Defines(f.Class) {
			return undefined(entity, f.Class)
		}
	}
	return nil
}

// ClassGrid is [Engine.Grid] as a class sees it.
func (e *Engine) ClassGrid(class uint8, ignores components.Layers) *search.Grid {
	return e.occupancy.View(e.occupancy.ViewOf(occupancy.Viewer{Ignores: ignores, UpTo: occupancy.Travelling, Class: class})).Grid()
}

// SetExits says by which sides routes may leave a cell, for a ledge or a lane. It stops no
// drifting body, blast or line of sight.
//
// A unit that makes way is not pushed over a ledge from which it finds no short way back.
func (e *Engine) SetExits(x, y int, exits search.Sides) { e.Map().SetExits(x, y, exits) }

// SetZones says which zones a cell is in, for the classes that are kept Within some or that Avoid some.
//
// It causes searches only for the classes that name the zones. An agent outside its zone walks back in by the
// fewest steps, whatever they cost. It takes links and opens doors, but enters no wall, building, forbidden
// terrain, avoided zone or door that bars it. It does this even with no goal, unless it has a velocity.
func (e *Engine) SetZones(x, y int, zones search.Zones) { e.Map().SetZones(x, y, zones) }

// SetLink adds a link, or replaces the one with the same ends: that is how to shut, open or
// reprice it. After an error nothing has changed.
func (e *Engine) SetLink(link search.Link) error {
	if err := e.Map().SetLink(link); err != nil {
		return fmt.Errorf("systems: %w", err)
	}
	return nil
}

// RemoveLink removes the link from one cell to another, and reports whether there was one.
func (e *Engine) RemoveLink(from, to search.Cell) bool { return e.Map().RemoveLink(from, to) }

// Crossing is the event of an agent setting out over a link and, with Done, of its coming off
// it. In between it stands on From: for Ticks ticks, or until the far end is free. If the
// crossing is called off, as by a new goal or the link shutting, Done comes with To equal to From.
type Crossing = components.Crossing
