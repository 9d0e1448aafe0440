// Package rules is the colony with no window: its map, its jobs and its pawns.
package rules

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// The terrains. Paving costs less, and is twice as quick.
const (
	Paving = 1
	Dirt   = 2
)

// The zones: where pawns may not go, and where hens must stay.
const (
	KeepOut search.Zones = 1 << iota
	Pasture
)

const (
	jobs = components.FirstLayer << iota
	stores
)

const (
	colonists, hens = 1, 2 // classes
	animal          = 1    // a tag
)

var classes = map[uint8]systems.Class{
	colonists: {Class: search.Class{Avoids: KeepOut}, Speeds: map[uint8]components.Fixed{Dirt: components.One / 2}},
	hens:      {Class: search.Class{Within: Pasture, Tags: animal}},
}

// Colony is a game. All of it is in the engine and in Books, so a snapshot is a saved game.
type Colony struct {
	*systems.Engine
	Books
}

// Books is what no entity holds.
type Books struct {
	Stone  int
	Stores []search.Cell
	// Opening has the tick on which each door that is not at rest began to open, and News is the latest of the rooms.
	Opening map[search.Cell]int
	News    string
}

// New lays out two floors side by side, each so many cells square, with a camp and its stairs about every 50 cells.
func New(config systems.Config, side, pawns int) (*Colony, error) {
	level, err := search.NewGrid(2*side+1, side, search.Bounded)
	if err != nil {
		return nil, err
	}
	new(search.Workspace).Cave(level, config.Seed)
	c, camps := &Colony{Books: Books{Stone: 20, Opening: map[search.Cell]int{}}}, max(side/50, 1)
	for i := range level.Width() * side {
		x, y := i%level.Width(), i/level.Width()
		level.SetBlocked(x, y, x >= side || level.Blocked(x, y))
		level.SetCost(x, y, Dirt)
	}
	for i := range camps * camps {
		camp := search.Cell{X: (2*(i%camps) + 1) * side / (2 * camps), Y: (2*(i/camps) + 1) * side / (2 * camps)}
		c.Stores, err = append(c.Stores, camp), errors.Join(err, clearCamp(level, camp, side+1))
	}
	if config.Map, config.Classes, config.Rooms = level, classes, true; err != nil {
		return nil, err
	}
	if c.Engine, err = systems.New(config); err != nil {
		return nil, err
	}
	c.settle(pawns)
	return c, errors.Join(
		c.Register(systems.Component("pawn", Pawn), systems.Component("job", Job), systems.Component("hen", Hen), systems.Resource("books", &c.Books)),
		c.Add(
			systems.System{Name: "work", Phase: systems.Input, Run: c.work},
			systems.System{Name: "hens", Phase: systems.Input, Run: wander},
			systems.System{Name: "news", Phase: systems.Resolve, Run: c.listen}))
}

// clearCamp makes a clearing with a pasture in it, and stairs to a cellar on the floor that lies so far to the right.
func clearCamp(level *search.Grid, camp search.Cell, below int) error {
	for i := range 13 * 13 {
		dx, dy := i%13-6, i/13-6
		level.SetBlocked(camp.X+dx, camp.Y+dy, false)
		level.SetBlocked(camp.X+below+dx/3, camp.Y+dy/3, false)
		if dx > 2 && dy > 2 {
			level.SetZones(camp.X+dx, camp.Y+dy, Pasture)
		}
	}
	top, bottom := search.Cell{X: camp.X + 2, Y: camp.Y}, search.Cell{X: camp.X + 2 + below, Y: camp.Y}
	return errors.Join(
		level.SetLink(search.Link{From: top, To: bottom, Cost: 4, Ticks: 20}),
		level.SetLink(search.Link{From: bottom, To: top, Cost: 4, Ticks: 20}))
}

func (c *Colony) settle(pawns int) {
	e := c.Engine
	for _, camp := range c.Stores {
		at := systems.With(e, components.Position, components.Center(camp))
		e.Create(at, systems.With(e, components.Body, components.BodyData{Role: components.Target, Layer: stores}))
		e.Create(at, systems.With(e, Hen, struct{}{}), systems.With(e, components.Navigator, components.NavigatorData{Speed: components.One / 24, Class: hens, Partial: true}))
		cellar := components.Center(search.Cell{X: camp.X + e.Map().Height() + 1, Y: camp.Y})
		e.Create(systems.With(e, components.Position, cellar), systems.With(e, components.Vision, components.VisionData{Radius: 5})) // a lamp
	}
	for i := range pawns {
		e.Create(
			systems.With(e, Pawn, PawnData{}),
			systems.With(e, components.Position, components.Center(c.Stores[i%len(c.Stores)])),
			systems.With(e, components.Vision, components.VisionData{Radius: 10}),
			systems.With(e, components.Navigator, components.NavigatorData{Speed: components.One / 5, Diagonal: true, Class: colonists}))
	}
}

// Hen marks a bird that strolls about its pasture, and cannot open doors.
var Hen = donburi.NewComponentType[struct{}]()

func wander(e *systems.Engine) {
	for hen := range systems.All(e, Hen) {
		if at := CellOf(e, hen); e.Rand().IntN(120) == 0 {
			systems.Get(e, components.Navigator, hen).Goal = components.To(search.Cell{X: at.X + e.Rand().IntN(5) - 2, Y: at.Y + e.Rand().IntN(5) - 2})
		}
	}
}

func (c *Colony) listen(e *systems.Engine) {
	for _, swing := range systems.Events[systems.DoorSwing](e) {
		if c.Opening[swing.Cell] = e.Ticks(); !swing.Opens {
			delete(c.Opening, swing.Cell)
		}
	}
	for _, change := range systems.Events[systems.RoomChange](e) {
		if room, ok := e.Rooms().Room(change.Other); ok && change.Kind == search.RoomSplit {
			c.News = fmt.Sprintf("a new room of %d cells", room.Size)
		} else if change.Kind == search.RoomMerged {
			c.News = "two rooms are one"
		}
	}
}

// CellOf returns the cell that an entity is in.
func CellOf(e *systems.Engine, entity donburi.Entity) search.Cell {
	return systems.Get(e, components.Position, entity).Cell()
}
