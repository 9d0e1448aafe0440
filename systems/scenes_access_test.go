package systems_test

import (
	"fmt"
	"slices"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// The part of a scene that is doors, zones, rooms and goals beside a cell.

const (
	setDoor    eventKind = "door"        // at, door
	removeDoor eventKind = "remove door" // at
	setZones   eventKind = "zones"       // at, value
)

const (
	home search.Zones = 1 << iota
	hazard
)

// The entries of sceneClasses that heed zones. They come last.
const (
	keptHome = 6 + iota
	shunsHazards
)

// addAccess furnishes a scene that is otherwise whole.
func (a *author) addAccess() {
	width, height := len(a.rows[0]), len(a.rows)
	if a.oneIn(2) {
		from, to := a.cell(), a.cell()
		for i := range width * height {
			if c := cell(i%width, i/width); c.X >= min(from.X, to.X)-1 && c.Y <= max(from.Y, to.Y)+1 {
				a.events = append(a.events, event{kind: setZones, at: c, value: int(oneOf(a, home, home, home, home, home, home, home|hazard, hazard))})
			}
		}
		for range 3 {
			a.events = append(a.events, event{tick: a.IntN(2) * a.IntN(a.ticks/2), kind: setClass, class: uint8(1 + a.IntN(3)), value: oneOf(a, keptHome, shunsHazards)})
		}
	}
	doors := []search.Cell{a.cell(), a.cell(), a.cell(), a.cell(), a.cell(), a.cell()}
	for i := range 12 {
		e := event{tick: a.IntN(a.ticks * 2 / 3), kind: oneOf(a, setDoor, setDoor, removeDoor, setZones, setGoal), at: doors[i%len(doors)], via: oneOf(a, "", viaMap, viaView)}
		if i < len(doors) {
			e.tick, e.kind = 0, setDoor
		}
		e.door = search.Door{Bars: oneOf[uint32](a, 0, 0, 1, 2), State: oneOf(a, search.DoorShut, search.DoorShut, search.DoorShut, search.DoorOpen), Ticks: oneOf(a, 0, 3, 20)}
		e.value, e.who, e.goal = a.IntN(4), string(a.anyone()), aim{kind: BesideGoal, at: a.cell()}
		a.events = append(a.events, e)
	}
}

func (e event) editAccess(on editor) {
	switch e.kind {
	case setDoor:
		_ = on.SetDoor(e.at.X, e.at.Y, e.door) // it is valid
	case removeDoor:
		on.RemoveDoor(e.at.X, e.at.Y)
	case setZones:
		on.SetZones(e.at.X, e.at.Y, search.Zones(e.value))
	}
}

// The ways in which a cell may be closed, walls apart.
const (
	strays = 1 << iota
	trespasses
	intrudes
	wades
	collides
)

// faultsOf returns the ways in which each cell is closed to a class.
func (tr *trial) faultsOf(class search.Class, buildings []search.Cell) map[search.Cell]int {
	faults := map[search.Cell]int{}
	for i := range tr.level.Width() * tr.level.Height() {
		c := cell(i%tr.level.Width(), i/tr.level.Width())
		door, _ := tr.level.Door(c.X, c.Y)
		zones := tr.level.Zones(c.X, c.Y)
		for fault, has := range map[int]bool{
			strays:              class.Within != 0 && zones&class.Within == 0,
			strays | trespasses: zones&class.Avoids != 0,
			strays | intrudes:   door.State != search.DoorOpen && door.Bars&class.Tags != 0 && !class.IgnoreWalls,
			strays | wades:      class.Cost(tr.level.Terrain(c.X, c.Y)) == search.Forbidden,
		} {
			if has {
				faults[c] |= fault
			}
		}
	}
	for _, c := range buildings {
		c, _ = tr.level.Wrap(c)
		faults[c] |= collides
	}
	return faults
}

// getsNoWorse reports whether a step off a bad cell brings no new kind of fault. It is asked only of scenes with doors or zones.
func (r *stepRules) getsNoWorse(from, to search.Cell, covered bool) bool {
	fresh := r.faultsUnder(to) &^ r.faultsUnder(from)
	if fresh != 0 && (fresh != collides || !covered) {
		return false
	}
	if from.X == to.X || from.Y == to.Y || r.faults == nil {
		return true
	}
	by := func(corner search.Cell) bool {
		return r.walls.Step(from, corner).Open && r.walls.Step(corner, to).Open && r.getsNoWorse(from, corner, covered) && r.getsNoWorse(corner, to, covered)
	}
	return by(cell(from.X, to.Y)) || by(cell(to.X, from.Y))
}

// waitsForDoors wants no navigator's square to move onto a door that was shut all through the tick, and no follower to move in one.
func waitsForDoors(tr *trial, p *player) error {
	if p.now == p.was || tr.classes[p.class].IgnoreWalls || tr.jumped(p) {
		return nil
	}
	entered := slices.DeleteFunc(squareAt(p.now, p.size), func(c search.Cell) bool {
		return slices.ContainsFunc(squareAt(p.was, p.size), func(old search.Cell) bool { return tr.Delta(Center(old), Center(c)) == Vec{} })
	})
	if p.kind == aFollower {
		entered = []search.Cell{p.was.Cell()}
	}
	for _, c := range entered {
		door, _ := tr.Map().Door(c.X, c.Y)
		if door.State == search.DoorShut && door.Ticks > 0 && door.Bars&tr.classes[p.class].Tags == 0 && tr.editedAt < tr.Ticks()-8 {
			return fmt.Errorf("does not wait for the door at %v", c)
		}
	}
	return nil
}

// reachAgrees holds CanReach to a plain search, from where each navigator stands, when something has changed.
func reachAgrees(tr *trial, p *player) error {
	r := tr.rulesOf(p)
	solid := slices.ContainsFunc(tr.players, func(other *player) bool { return other.solid }) // one that holds its ground would count
	if p.kind != aNavigator || tr.Err() != nil || tr.editedAt != tr.Ticks()-1 || !r.ground.Fits(p.cell) || solid && p.ignores&walkers == 0 {
		return nil
	}
	for i := range 4 {
		to := cell((i*7+tr.Ticks())%tr.level.Width(), (i*3+tr.Ticks())%tr.level.Height())
		data := *tr.orders(p.entity)
		data.Horizon, data.Diagonal = 0, r.ground.Moves != search.Four
		if want := r.way(p.cell, func(c search.Cell) bool { return c == to }) != nil; tr.CanReach(data, p.cell, to) != want {
			return fmt.Errorf("has a way to %v: %t, but CanReach differs", to, want)
		}
	}
	return nil
}

// roomsAgree holds the engine's rooms, which have followed every edit, to those of the map as it is.
func roomsAgree(tr *trial) error {
	if tr.Rooms() == nil || tr.editedAt != tr.Ticks()-1 {
		return nil
	}
	fresh := search.NewRooms(tr.level, nil)
	defer fresh.Stop()
	for want := range fresh.All() {
		got, _ := tr.Rooms().Room(tr.Rooms().At(want.First.X, want.First.Y))
		if want.ID = got.ID; got != want {
			return fmt.Errorf("got %+v, want %+v", got, want)
		}
	}
	return nil
}

// isBeside reports whether a square of a size that stands on one cell shares a side with another, with no fence there, and does not cover it.
func (tr *trial) isBeside(on *search.Grid, stand search.Cell, size int, c search.Cell) bool {
	touches := false
	for _, under := range squareAt(standOn(stand, size), size) {
		d := tr.Delta(Center(under), Center(c))
		if d == (Vec{}) {
			return false
		}
		side := map[Vec]search.Sides{{X: One}: search.East, {Y: One}: search.South, {X: -One}: search.West, {Y: -One}: search.North}[d]
		touches = touches || side&^on.Fences(under.X, under.Y) != 0
	}
	return touches
}

func (tr *trial) doorsSwing() bool { return len(systems.Events[systems.DoorSwing](tr.Engine)) > 0 }

func (r *stepRules) faultsUnder(at search.Cell) (faults int) {
	for _, c := range squareAt(standOn(at, r.ground.Size), r.ground.Size) {
		c, _ = r.ground.Grid.Wrap(c)
		faults |= r.faults[c]
	}
	return faults
}

// followSwings notes which doors the engine has opened and shut, as that decides what can be seen.
func (tr *trial) followSwings() {
	for c, door := range tr.level.Doors() {
		if swung, _ := tr.Map().Door(c.X, c.Y); door.State != swung.State && max(door.State, swung.State) == search.DoorAjar {
			door.State, tr.busyAt, tr.busyWith = swung.State, tr.Ticks(), "doors"
			must(tr.t, tr.level.SetDoor(c.X, c.Y, door))
		}
	}
}
