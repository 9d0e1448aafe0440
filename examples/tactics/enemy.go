package main

import "github.com/hud-asteroids/engine/search"

func (u *unit) flees() bool { return u.health == 1 }

// fillDesire makes the map that a red unit goes down: toward blue, and toward the weakest most of all.
func (g *game) fillDesire(u *unit) {
	opts := search.FieldOptions{Inward: true}
	var sources []search.Source
	for _, foe := range g.army(blue) {
		sources = append(sources, search.Source{Cell: foe.at, Value: foe.health})
	}
	if g.workspace.FieldFrom(&g.desire, g.grid, sources, opts); !u.flees() {
		return
	}
	// Far cells attract by more than it costs to get there, so it slips past rather than into the nearest corner.
	sources = sources[:0]
	for y, row := range board {
		for x := range row {
			if distance := g.desire.Distance(x, y); distance != search.Unreached {
				sources = append(sources, search.Source{Cell: search.Cell{X: x, Y: y}, Value: -distance * 3 / 2})
			}
		}
	}
	g.workspace.FieldFrom(&g.desire, g.grid, sources, opts)
}

// target returns a blue unit that u can strike from a cell, or nil.
func (g *game) target(u *unit, from search.Cell) *unit {
	return g.find(blue, func(foe *unit) bool { return g.canStrike(u, from, foe) })
}

// playRed takes red's next action: a strike, a move, or the end of the turn. For a move it returns the unit and its path.
func (g *game) playRed() (*unit, []search.Cell) {
	if u := g.find(red, func(u *unit) bool { return u.moved && g.target(u, u.at) != nil }); u != nil {
		g.strike(u, g.target(u, u.at))
		return nil, nil
	}
	u := g.find(red, func(u *unit) bool { return !u.moved })
	if u == nil {
		g.endTurn()
		return nil, nil
	}
	g.fillDesire(u)
	moves, best := g.movesOf(u), u.at
	for _, c := range moves.Cells() {
		if !u.flees() && g.target(u, c) != nil { // they come cheapest first, so an archer keeps its distance
			best = c
			break
		}
		if g.desire.Distance(c.X, c.Y) < g.desire.Distance(best.X, best.Y) {
			best = c
		}
	}
	u.at, u.moved = best, true
	return u, moves.Path(nil, best)
}
