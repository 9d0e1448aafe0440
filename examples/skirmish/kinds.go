package main

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	second = systems.TicksPerSecond
	one    = components.One
	onFoot = 1 // the tag of the teleporters
)

// The terrains, which are the bytes of the map's cells.
const grass, road, forest, water, bridge = 1, 2, 3, 4, 5

// A side is a team, and a row of the sheet of units.
const nobody, blue, red = 0, 1, 2

// Blue's layers are these, and red's are the next three. Units pass over and under those at other heights.
const (
	land = components.FirstLayer << iota
	sea
	air
)

func layersOf(side uint8, heights components.Layers) components.Layers {
	return heights << (3 * (side - blue))
}

func forward(side uint8) components.Angle {
	return components.Angle(side-blue) * 2 * components.QuarterTurn
}

// A kind is an index of kinds, a pair of columns of the sheet and, plus 1, a movement class.
const infantry, tank, boat, flier, tower, base = 0, 1, 2, 3, 4, 5

type kind struct {
	name                  string
	price, health, size   int
	speed                 components.Fixed
	height, hits          components.Layers
	reach, reload, splash int             // cells, ticks and damage
	damage                [base + 1]uint8 // to each kind
}

var kinds = [...]kind{
	infantry: {"Infantry", 20, 40, 1, one / 28, land, land | sea | air, 3, 35, 0, [...]uint8{6, 3, 3, 8, 3, 3}},
	tank:     {"Tank", 70, 190, 2, one / 34, land, land | sea, 4, 90, 9, [...]uint8{14, 28, 28, 0, 30, 30}},
	boat:     {"Boat", 60, 110, 1, one / 22, sea, land | sea | air, 6, 75, 0, [...]uint8{14, 18, 18, 20, 12, 12}},
	flier:    {"Flier", 60, 70, 1, one / 14, air, land | sea | air, 3, 45, 0, [...]uint8{6, 24, 12, 10, 8, 8}},
	tower:    {"Tower", 0, 400, 1, 0, land, land | sea | air, 4, 40, 0, [...]uint8{14, 14, 14, 14, 0, 0}},
	base:     {"Base", 0, 2000, 3, 0, land, land | sea | air, 4, 40, 0, [...]uint8{12, 12, 12, 12, 0, 0}},
}

// classes makes roads quick and forest slow. Costs are in step with times, so the cheapest route is the quickest.
var classes = map[uint8]systems.Class{
	1 + infantry: {
		Class:  search.Class{Costs: map[uint8]int{grass: 4, road: 3, bridge: 3, forest: 6}, Others: search.Forbidden, Tags: onFoot},
		Speeds: map[uint8]components.Fixed{road: one * 4 / 3, bridge: one * 4 / 3, forest: one * 2 / 3},
	},
	1 + tank: {
		Class:  search.Class{Costs: map[uint8]int{grass: 3, road: 2, bridge: 2}, Others: search.Forbidden},
		Speeds: map[uint8]components.Fixed{road: one * 3 / 2, bridge: one * 3 / 2},
	},
	1 + boat:  {Class: search.Class{Costs: map[uint8]int{water: 1, bridge: 1}, Others: search.Forbidden}},
	1 + flier: {Class: search.Class{Others: 1, IgnoreWalls: true}},
}

func (k *kind) shape() components.Shape {
	return components.Circle(components.Fixed(k.size)*one/2 - one/8)
}

func navigator(of int, side uint8) components.NavigatorData {
	others := (land | sea | air) &^ kinds[of].height
	return components.NavigatorData{
		Speed: kinds[of].speed, Class: uint8(1 + of), Team: side, Ignores: layersOf(blue, others) | layersOf(red, others),
		Diagonal: true, AnyAngle: true, Partial: true, FirstFacing: forward(side),
	}
}
