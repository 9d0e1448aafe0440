package step

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

const (
	// Penalty is the cost of a step off a bad cell. It makes a mover leave by the nearest edge,
	// unless that is much the longer way to its goal.
	Penalty = 8 * search.Straight
	// escapeCells is how many cells a search for ways out tries in all directions, unless it finds none.
	escapeCells = 1024
)

// slack returns how many steps longer than the shortest a way off a bad cell may be. It is small where
// a longer one would let a mover tunnel through walls, or through a row of obstacles.
func (m Model) slack(c search.Cell) int {
	switch trouble := m.Trouble(c); {
	case trouble&Cramped == Cramped:
		return 1
	case trouble&Covered != 0:
		steps := 8
		for under := range m.Cells(geom.Square(c, m.Size)) {
			steps = max(steps, m.Span(under)+m.Size) // enough for the far end of what covers it
		}
		return steps
	default:
		return search.MaxSide
	}
}

// Exit is the first free cell of a way out.
type Exit struct {
	Cell search.Cell
	// Cost is that of getting there, with the [Penalty], and Rank adds the caller's estimate from there on.
	Cost, Rank search.Cost

	node int32
}

// Exits finds the ways off a bad cell, and returns the best one to each shore, best first. A
// shore is a stretch of exits that lead to each other, so whatever one can reach, all can.
func (f *Finder) Exits(m Model, from search.Cell, estimate func(search.Cell) search.Cost) []Exit {
	if f.links = f.links[:0]; m.Grid.Directed() && m.strays(from, from) {
		for link := range m.Grid.Links() {
			f.links = append(f.links, link)
		}
	}
	if f.flood(m, from, escapeCells, nil); len(f.exits) == 0 && len(f.nodes) >= escapeCells && !f.returnToZone(m) {
		f.floodFar(m, from)
	}
	for i := range f.exits {
		f.exits[i].Rank = f.exits[i].Cost + estimate(f.exits[i].Cell)
	}
	return f.bestOfEachShore(m)
}

// floodFar lists the exits of a mover that has none nearby. If any length of way will do, it heads for the nearest free cell.
func (f *Finder) floodFar(m Model, from search.Cell) {
	if m.slack(from) < search.MaxSide {
		f.flood(m, from, math.MaxInt, nil)
	} else if free, looked, ok := m.nearestFree(from); ok {
		f.flood(m, from, math.MaxInt, &free)
		f.work += looked / 2
	}
}

// nearestFree returns a free cell that is about the nearest as the crow flies, and how many cells it looked at.
func (m Model) nearestFree(from search.Cell) (nearest search.Cell, looked int, ok bool) {
	for side := 64; !ok && side < 4*max(m.Width, m.Height) && m.Grid.OpenCells() > 0; side *= 2 {
		for c := range m.Cells(geom.Square(from, side)) {
			if looked++; m.Fits(c) && (!ok || m.Apart(from, c) < m.Apart(from, nearest)) {
				nearest, ok = c, true
			}
		}
	}
	return nearest, looked, ok
}

// flood lists the exits, toward a cell unless that is nil. After so many cells, or escapeCells more than led to the first exit, it looks only along its row and column.
func (f *Finder) flood(m Model, from search.Cell, cells int, toward *search.Cell) {
	f.begin(from)
	f.exits = f.exits[:0]
	f.spread(m, from, cells, toward)
}

// spread goes on with a flood from the cells that are queued.
func (f *Finder) spread(m Model, from search.Cell, cells int, toward *search.Cell) {
	slack := search.Cost(m.slack(from)) * Penalty
	for i := f.next(); i >= 0; i = f.next() {
		switch c, cost := f.nodes[i].cell.Cell(), f.nodes[i].cost; {
		case len(f.exits) > 0 && cost > f.exits[0].Cost+slack:
			return
		case m.Fits(c):
			f.exits, cells = append(f.exits, Exit{Cell: c, Cost: cost, node: i}), min(cells, len(f.nodes)+escapeCells)
		case len(f.nodes) < cells || c.X == from.X || c.Y == from.Y:
			f.stepOff(m, i, toward)
		}
	}
}

func (f *Finder) stepOff(m Model, i int32, toward *search.Cell) {
	c, cost := f.nodes[i].cell.Cell(), f.nodes[i].cost+Penalty
	reach := func(next search.Cell, cost search.Cost) {
		var rest search.Cost
		if toward != nil {
			rest = m.Grid.Estimate(next, *toward, search.Four) * (Penalty / search.Straight)
		}
		f.reach(next, i, cost, rest)
	}
	for side, next := range geom.Around(c) {
		if next, _ = m.Cell(next.X, next.Y); m.CanWalk(c, side) {
			reach(next, cost)
		}
	}
	if m.Grid.Directed() {
		for next, step := range m.StepsFrom(c) {
			if step.Link {
				reach(next, cost+step.Cost)
			}
		}
	}
	at, _ := slices.BinarySearchFunc(f.links, geom.Pack(c), func(l search.Link, c geom.Packed) int { return cmp.Compare(geom.Pack(l.From), c) })
	for ; at < len(f.links) && f.links[at].From == c; at++ {
		if link, ok := m.Link(c, f.links[at].To); ok {
			reach(link.To, cost+search.Cost(link.Cost)*search.Straight)
		}
	}
}

func (f *Finder) bestOfEachShore(m Model) []Exit {
	slices.SortFunc(f.exits, func(a, b Exit) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.node, b.node)) })
	// The search is over, so a node's cost is free to say whether it is an exit that no shore has yet.
	const unclaimed = -1
	for _, exit := range f.exits {
		f.nodes[exit.node].cost = unclaimed
	}
	return slices.DeleteFunc(f.exits, func(exit Exit) bool {
		if f.nodes[exit.node].cost != unclaimed {
			return true
		}
		f.nodes[exit.node].cost, f.open = 0, append(f.open[:0], entry{node: exit.node})
		for at := 0; at < len(f.open); at++ {
			c := f.nodes[f.open[at].node].cell.Cell()
			for next := range m.Cells(geom.Square(c, 3)) {
				if i := f.find(next); i >= 0 && f.nodes[i].cost == unclaimed && m.joins(c, next) {
					f.nodes[i].cost, f.open = 0, append(f.open, entry{node: i})
				}
			}
		}
		return false
	})
}

// joins reports whether the mover can go either way between two free cells that touch.
func (m Model) joins(a, b search.Cell) bool {
	twoWay := func(a, b search.Cell) bool { return a == b || m.Step(a, b).Open && m.Step(b, a).Open }
	by := func(corner search.Cell) bool { return twoWay(a, corner) && twoWay(corner, b) }
	return by(search.Cell{X: a.X, Y: b.Y}) || by(search.Cell{X: b.X, Y: a.Y})
}

// AppendWayTo appends the cells that lead to an exit of the latest search, both ends included.
func (f *Finder) AppendWayTo(buf []geom.Packed, exit Exit) []geom.Packed {
	return f.appendWay(buf, exit.node)
}

// FirstStepTo returns the second of those cells.
func (f *Finder) FirstStepTo(exit Exit) search.Cell {
	i := exit.node
	for f.nodes[i].parent > 0 {
		i = f.nodes[i].parent
	}
	return f.nodes[i].cell.Cell()
}
