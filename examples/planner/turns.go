package main

import (
	"cmp"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

// fewestTurns returns a route across a bounded grid with the fewest corners, or nil if there is none.
// It is breadth-first search in which a move is a whole straight run.
func fewestTurns(grid *search.Grid, from, to search.Cell) []search.Cell {
	cornerBefore := map[search.Cell]search.Cell{from: from}
	for queue := []search.Cell{from}; len(queue) > 0; queue = queue[1:] {
		corner := queue[0]
		if corner == to {
			return retrace(cornerBefore, to)
		}
		for _, step := range []search.Cell{{X: 1}, {Y: -1}, {X: -1}, {Y: 1}} {
			for x, y := corner.X+step.X, corner.Y+step.Y; !grid.Blocked(x, y); x, y = x+step.X, y+step.Y {
				c := search.Cell{X: x, Y: y}
				if _, seen := cornerBefore[c]; !seen {
					cornerBefore[c], queue = corner, append(queue, c)
				}
			}
		}
	}
	return nil
}

// retrace lists every cell of the runs that led to one.
func retrace(cornerBefore map[search.Cell]search.Cell, c search.Cell) []search.Cell {
	route := []search.Cell{c}
	for corner := cornerBefore[c]; c != corner; corner = cornerBefore[c] {
		for c != corner {
			c = search.Cell{X: c.X + cmp.Compare(corner.X, c.X), Y: c.Y + cmp.Compare(corner.Y, c.Y)}
			route = append(route, c)
		}
	}
	slices.Reverse(route)
	return route
}
