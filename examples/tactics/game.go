package main

import (
	"slices"
	"unicode"

	"github.com/hud-asteroids/engine/search"
)

// Rocks (#) stop moves and sight, and a wood (2) costs 2 to enter.
// Knights and archers are K and A for blue, and k and a for red.
var board = []string{
	"..a...a..",
	"2..k.k..2",
	"22.....#.",
	"..#..2...",
	".##.22...",
	"...22.##.",
	"...2..#..",
	".#.....22",
	"2..K.K..2",
	"..A...A..",
}

const (
	layout     = search.PointyOdd
	movePoints = 4
	sightRange = 5
)

// A side's opponent is !side.
type side bool

const blue, red side = false, true

type unit struct {
	name                  string
	health, damage, reach int
	side                  side
	at                    search.Cell
	moved, struck         bool
}

var kinds = map[rune]unit{
	'K': {name: "Knight", health: 5, damage: 2, reach: 1},
	'A': {name: "Archer", health: 3, damage: 1, reach: 3},
}

// blow is a strike, for the window to show.
type blow struct {
	from, to search.Cell
	damage   int
	age      int // in frames
}

// game is the rules. Its units are all that changes, so undo is a stack of copies.
type game struct {
	grid  *search.Grid
	units []unit
	past  [][]unit
	turn  side
	blow  *blow // the latest, until it has been shown

	workspace search.Workspace
	moves     search.Range
	desire    search.Field
}

func newGame() (*game, error) {
	grid, err := search.ParseGrid(search.Bounded, board...)
	if err != nil {
		return nil, err
	}
	g := &game{grid: grid}
	for y, row := range board {
		for x, letter := range row {
			if u, ok := kinds[unicode.ToUpper(letter)]; ok {
				u.at, u.side = search.Cell{X: x, Y: y}, side(unicode.IsLower(letter))
				g.units = append(g.units, u)
			}
		}
	}
	return g, grid.SetLayout(layout)
}

// army returns the living units of a side.
func (g *game) army(s side) (alive []*unit) {
	for i := range g.units {
		if u := &g.units[i]; u.side == s && u.health > 0 {
			alive = append(alive, u)
		}
	}
	return alive
}

// find returns the first of an army that a test picks, or nil.
func (g *game) find(s side, picks func(*unit) bool) *unit {
	if i := slices.IndexFunc(g.army(s), picks); i >= 0 {
		return g.army(s)[i]
	}
	return nil
}

func (g *game) unitAt(s side, c search.Cell) *unit {
	return g.find(s, func(u *unit) bool { return u.at == c })
}

func (g *game) over() bool { return g.army(blue) == nil || g.army(red) == nil }

// inZone reports whether a cell is in the zone of control of a side.
func (g *game) inZone(s side, c search.Cell) bool {
	return g.find(s, func(u *unit) bool { return layout.Distance(u.at, c) == 1 }) != nil
}

// movesOf returns where a unit can go. It lasts until the next call.
func (g *game) movesOf(u *unit) *search.Range {
	points := movePoints
	if u.moved {
		points = 0
	}
	g.workspace.Range(&g.moves, g.grid, u.at, points, search.RangeOptions{
		EndsMove: func(c search.Cell) bool { return g.inZone(!u.side, c) },
		PassOnly: func(c search.Cell) bool { return g.unitAt(u.side, c) != nil },
		Rule:     search.RuleFunc(func(_, to search.Cell, cost int) (int, bool) { return cost, g.unitAt(!u.side, to) == nil }),
	})
	return &g.moves
}

func (g *game) canStrike(u *unit, from search.Cell, foe *unit) bool {
	return !u.struck && layout.Distance(from, foe.at) <= u.reach && g.grid.LineOfSight(from, foe.at)
}

func (g *game) strike(u, foe *unit) {
	u.moved, u.struck = true, true
	foe.health -= u.damage
	g.blow = &blow{from: u.at, to: foe.at, damage: u.damage}
}

func (g *game) remember() { g.past = append(g.past, slices.Clone(g.units)) }

// undo goes back by some of the player's actions, or to the start if there are fewer.
func (g *game) undo(actions int) {
	if first := max(len(g.past)-actions, 0); len(g.past) > 0 {
		g.units, g.past, g.turn, g.blow = g.past[first], g.past[:first], blue, nil
	}
}

func (g *game) endTurn() {
	for i := range g.units {
		g.units[i].moved, g.units[i].struck = false, false
	}
	g.turn = !g.turn
}
