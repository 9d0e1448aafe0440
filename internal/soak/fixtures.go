package main

import (
	"errors"
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

// The classes of the player's agents, beside 0.
const (
	landlubber = 1 + iota // it keeps out of swamps and zones, and some doors bar it
	flier
	classes
)

const swamp = 5

// A fixture is something that the player has put on the map, and will move again.
type fixture struct{ at, to search.Cell }

// The kinds of fixture. Each has a few places in the player's list.
const (
	aWall = iota
	aSwamp
	aLink
	aLane
	aBorder
	aSmoke
	aDoor
	aZone
	kinds
)

// rebuild moves a fixture to another open cell.
func (p *player) rebuild(i int) error {
	f, level := &p.fixtures[i], p.game.Engine().Map()
	var err error
	if f.at != f.to { // it has been placed
		err = p.fit(i%kinds, *f, 0)
	}
	for f.at, f.to = p.cell(), p.cell(); level.Blocked(f.at.X, f.at.Y) || f.at == f.to; {
		f.at = p.cell()
	}
	return errors.Join(err, p.fit(i%kinds, *f, 1+p.random.IntN(15)))
}

// fit puts a fixture on the map in a variant from 1 to 15, or with 0 takes it away.
func (p *player) fit(kind int, f fixture, variant int) error {
	e, x, y, on := p.game.Engine(), f.at.X, f.at.Y, min(variant, 1)
	switch {
	case kind == aWall:
		e.SetWall(x, y, variant > 0)
	case kind == aSwamp:
		e.SetCost(x, y, uint8(max(1, swamp*on)))
	case kind == aLink && variant > 0:
		return e.SetLink(search.Link{From: f.at, To: f.to, Cost: variant % 4, Ticks: variant})
	case kind == aLink:
		e.RemoveLink(f.at, f.to)
	case kind == aLane:
		e.SetExits(x, y, search.AllSides&^search.Sides(variant%15))
	case kind == aBorder && variant > 0:
		return e.SetBorder(x, y, 1<<(variant%4), search.Border(1+variant%3))
	case kind == aBorder:
		return e.SetBorder(x, y, search.AllSides, search.NoBorder)
	case kind == aSmoke:
		return e.SetOpacity(x, y, search.Opaque*search.Opacity(on))
	case kind == aDoor && variant > 0:
		return e.SetDoor(x, y, search.Door{Bars: uint32(variant % 2), Ticks: variant})
	case kind == aDoor:
		e.RemoveDoor(x, y)
	default:
		e.SetZones(x, y, search.Zones(on))
	}
	return nil
}

// checkRooms makes sure that the rooms hold every open cell but the doors.
func (p *player) checkRooms() error {
	level, cells := p.game.Engine().Map(), 0
	for room := range p.rooms.All() {
		cells += room.Size
	}
	for c := range level.Doors() {
		if !level.Blocked(c.X, c.Y) {
			cells++
		}
	}
	if cells != level.OpenCells() {
		return fmt.Errorf("the rooms and doors have %d cells, and %d are open", cells, level.OpenCells())
	}
	return nil
}
