package main

import "github.com/hud-asteroids/engine/search"

func (u *unit) flees() bool { return u.red && u.left() == 1 }

// fillDesire makes the map that a red unit goes down: toward blue, and toward the weakest most of all.
func (g *game) fillDesire(u *unit) {
	opts := search.FieldOptions{Inward: true}
	var sources []search.Source
	for _, foe := range g.units {
		if !foe.red && foe.left() > 0 {
			sources = append(sources, search.Source{Cell: foe.at, Value: foe.left()})
		}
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

// playRed moves one red unit and has it strike, and returns it with its path. When none is left it ends the turn.
func (g *game) playRed() (*unit, []search.Cell) {
	u := g.find(true, func(u *unit) bool { return !u.moved })
	if u == nil {
		g.endTurn()
		return nil, nil
	}
	target := func(from search.Cell) *unit {
		return g.find(false, func(foe *unit) bool { return g.canStrike(u, from, foe) })
	}
	g.fillDesire(u)
	moves, best := g.movesOf(u), u.at
	for _, c := range moves.Cells() {
		if !u.flees() && target(c) != nil { // they come cheapest first, so an archer keeps its distance
			best = c
			break
		}
		if g.desire.Distance(c.X, c.Y) < g.desire.Distance(best.X, best.Y) {
			best = c
		}
	}
	if u.at, u.moved = best, true; target(best) != nil {
		g.strike(u, target(best))
	}
	return u, moves.Path(nil, best)
}
