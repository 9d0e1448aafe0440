package main

import (
	"slices"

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

type kind struct {
	name          string
	health, reach int
}

var knight, archer = kind{"Knight", 5, 1}, kind{"Archer", 3, 3}

type unit struct {
	kind
	at            search.Cell
	hits          int // that it has taken
	red           bool
	moved, struck bool
}

func (u *unit) left() int { return u.health - u.hits }

// game is the rules. Its units are all that changes, so undo is a stack of copies.
type game struct {
	grid     *search.Grid
	units    []unit
	past     [][]unit
	redsTurn bool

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
			if k, ok := map[rune]kind{'K': knight, 'k': knight, 'A': archer, 'a': archer}[letter]; ok {
				g.units = append(g.units, unit{kind: k, at: search.Cell{X: x, Y: y}, red: letter >= 'a'})
			}
		}
	}
	return g, grid.SetLayout(layout)
}

// find returns the first living unit of a side that a test picks, or nil.
func (g *game) find(red bool, picks func(*unit) bool) *unit {
	for i := range g.units {
		if u := &g.units[i]; u.red == red && u.left() > 0 && picks(u) {
			return u
		}
	}
	return nil
}

func (g *game) unitAt(red bool, c search.Cell) *unit {
	return g.find(red, func(u *unit) bool { return u.at == c })
}

func (g *game) beaten(red bool) bool { return g.find(red, func(*unit) bool { return true }) == nil }

// inZone reports whether a cell is in the zone of control of a side.
func (g *game) inZone(red bool, c search.Cell) bool {
	return g.find(red, func(u *unit) bool { return layout.Distance(u.at, c) == 1 }) != nil
}

// movesOf returns where a unit can go. It lasts until the next call.
func (g *game) movesOf(u *unit) *search.Range {
	points := movePoints
	if u.moved {
		points = 0
	}
	g.workspace.Range(&g.moves, g.grid, u.at, points, search.RangeOptions{
		EndsMove: func(c search.Cell) bool { return g.inZone(!u.red, c) },
		PassOnly: func(c search.Cell) bool { return g.unitAt(u.red, c) != nil },
		Rule:     search.RuleFunc(func(_, to search.Cell, cost int) (int, bool) { return cost, g.unitAt(!u.red, to) == nil }),
	})
	return &g.moves
}

func (g *game) canStrike(u *unit, from search.Cell, foe *unit) bool {
	return !u.struck && layout.Distance(from, foe.at) <= u.reach && g.grid.LineOfSight(from, foe.at)
}

func (g *game) strike(u, foe *unit) {
	u.moved, u.struck = true, true
	if foe.hits++; u.kind == knight {
		foe.hits++
	}
}

func (g *game) remember() { g.past = append(g.past, slices.Clone(g.units)) }

// undo goes back by some of the player's actions, or to the start if there are fewer.
func (g *game) undo(actions int) {
	if first := max(len(g.past)-actions, 0); len(g.past) > 0 {
		g.units, g.past, g.redsTurn = g.past[first], g.past[:first], false
	}
}

func (g *game) endTurn() {
	for i := range g.units {
		g.units[i].moved, g.units[i].struck = false, false
	}
	g.redsTurn = !g.redsTurn
}
