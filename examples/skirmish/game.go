package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/systems"
)

// The whole game is in these components, so a snapshot of the engine is a saved game.
var (
	unit  = donburi.NewComponentType[unitData]()
	shot  = donburi.NewComponentType[shotData]()
	flag  = donburi.NewComponentType[flagData]()
	fire  = donburi.NewComponentType[fireData]()
	match = donburi.NewComponentType[matchData]()
)

type matchData struct {
	armies      [red + 1]army
	winner      uint8
	waves, next int // the enemy's attacks so far, and the ticks to its next
}

func matchOf(e *systems.Engine) *matchData {
	_, m := systems.First(e, match)
	return m
}

func placeOf(e *systems.Engine, entity donburi.Entity) components.Vec {
	return *systems.Get(e, components.Position, entity)
}

func newEngine(start app.Start) (*systems.Engine, error) {
	if start.Level == nil {
		return nil, errors.New("the skirmish needs a Tiled or LDtk level")
	}
	start.Config.Classes = classes
	e, err := systems.New(start.Config)
	if err != nil {
		return nil, err
	}
	return e, errors.Join(
		e.Register(systems.Component("unit", unit), systems.Component("shot", shot), systems.Component("flag", flag),
			systems.Component("fire", fire), systems.Component("match", match)),
		e.Add(
			systems.System{Name: "flags", Phase: systems.Input, Run: whilePlaying(takeFlags)},
			systems.System{Name: "economy", Phase: systems.Resolve, Run: whilePlaying(produce)},
			systems.System{Name: "enemy", Phase: systems.Input, Run: whilePlaying(commandRed)},
			systems.System{Name: "fight", Before: systems.PathingSystem, Run: whilePlaying(fight)},
			systems.System{Name: "shots", Before: systems.ExplosionsSystem, Run: flyShots},
			systems.System{Name: "losses", After: systems.ExplosionsSystem, Run: countLosses}),
		deploy(e, start.Level))
}

func whilePlaying(run func(*systems.Engine)) func(*systems.Engine) {
	return func(e *systems.Engine) {
		if matchOf(e).winner == nobody {
			run(e)
		}
	}
}

// deploy turns the level's objects into flags, buildings and units.
func deploy(e *systems.Engine, lv *level.Level) error {
	m := matchData{armies: [...]army{blue: {gold: 100}, red: {gold: 100}}, next: 40 * second}
	err := lv.Spawn(func(o *level.Object) error {
		of := slices.IndexFunc(kinds[:], func(k kind) bool { return strings.EqualFold(k.name, o.Class) })
		side, at := o.Properties["side"].Int(), components.Center(o.Cell)
		switch {
		case of < 0 && o.Class != "flag":
			return nil
		case side < nobody || side > red || of >= 0 && side == nobody:
			return fmt.Errorf("its side is %d, but blue is 1 and red is 2", side)
		case of < 0:
			e.Spawn(systems.With(e, components.Position, at), systems.With(e, flag, flagData{owner: uint8(side)}))
		case of == base:
			m.armies[side].base, m.armies[side].home = e.Create(parts(e, of, uint8(side), at)...), at
		case of == tank: // two cells wide, so its middle is on a corner
			at = at.Sub(components.Vec{X: one / 2, Y: one / 2})
			fallthrough
		default:
			e.Spawn(parts(e, of, uint8(side), at)...)
		}
		o.Hidden = true
		return nil
	})
	if err == nil && (!e.Alive(m.armies[blue].base) || !e.Alive(m.armies[red].base)) {
		err = errors.New(`the level needs an object of class "base" for each side`)
	}
	e.Spawn(systems.With(e, match, m))
	return err
}

// parts returns what makes a unit or a building.
func parts(e *systems.Engine, of int, side uint8, at components.Vec) []systems.Part {
	k := &kinds[of]
	all := []systems.Part{
		systems.With(e, unit, unitData{kind: of, side: side, aim: forward(side)}),
		systems.With(e, components.Position, at),
		systems.With(e, components.Body, components.BodyData{Shape: k.shape(), Layer: layersOf(side, k.height)}),
		systems.With(e, components.Health, k.health),
		systems.With(e, components.Explosive, components.ExplosiveData{Spares: components.AllLayers, Kind: of}),
	}
	if k.speed > 0 {
		all = append(all, systems.With(e, components.Navigator, navigator(of, side)))
	}
	return all
}

// troops returns a side's units that can move.
func troops(e *systems.Engine, side uint8) (all []donburi.Entity) {
	for entity, nav := range systems.All(e, components.Navigator) {
		if nav.Team == side {
			all = append(all, entity)
		}
	}
	return all
}
