// Package step is the engine's one answer to "may this mover go from here to there?". Routes,
// handed routes, traffic and followers all ask a [Model].
//
// On free cells the rule is that of search.Mover. A mover can also find itself on a bad cell: under
// an obstacle, where its class may not be, or in a wall. It may then cross cells that are
// bad in no other way than its own, until it is on a free one.
//
//   - model.go: the rule, for steps between cells and for motion within them.
//   - finder.go: a small A* over the model. escape.go finds the ways off a bad cell with it.
//   - gather.go: the places to settle round a goal.
//   - crossing.go: a step over a link, which takes time.
package step

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Model is how one kind of mover may step on the map as it is now.
type Model struct {
	// Mover steps among the free cells: its grid has the obstacles on it.
	search.Mover
	*Layers
}

// Layers tells apart the things that block a mover's grid.
type Layers struct {
	geom.Space
	// Walls has only the walls that stop the mover. Ground adds the terrain, zones and doors that are closed to its class.
	Walls, Ground *search.Grid
	// Unconfined is the mover's own grid as it would be if its class were kept to no zone or, if it only avoids some, avoided none.
	// It is nil for a class that heeds no zones.
	Unconfined *search.Grid
	// Denial says whether terrain, zones or a door close a cell of the map.
	Denial func(search.Cell) Trouble
	// Obstructed reports whether an obstacle that stops the mover is in a cell of the map.
	Obstructed func(search.Cell) bool
	// Span returns the width of the widest such obstacle, in cells.
	Span func(search.Cell) int
}

// Trouble is the ways in which a cell is bad for a mover. It is 0 for a free cell.
type Trouble uint8

const (
	// Covered is an obstacle on the mover's square.
	Covered Trouble = 1 << iota
	// Outside is a cell under its square that is in none of the zones that its class is kept to.
	Outside
	// Avoided is a zone that its class avoids. Like the next two it includes Outside, so that to leave it the mover may stray.
	Avoided = 4 | Outside
	// Forbidden is terrain that its class may not enter.
	Forbidden = 8 | Outside
	// Barred is a door that it may not pass.
	Barred = 16 | Outside
	// Cramped is a wall or a fence under its square. It includes all those above, as anywhere is better.
	Cramped = 32 | Covered | Avoided | Forbidden | Barred
	// Buried is a wall in its own cell.
	Buried = 64 | Cramped
)

// Trouble returns what is wrong with standing in a cell.
func (m Model) Trouble(c search.Cell) Trouble {
	switch {
	case m.Fits(c):
		return 0
	case m.Ground.Fits(c.X, c.Y, m.Size):
		return Covered
	case m.Walls.Blocked(c.X, c.Y):
		return Buried
	case !m.Walls.Fits(c.X, c.Y, m.Size):
		return Cramped
	}
	var trouble Trouble
	for under := range m.Cells(geom.Square(c, m.Size)) {
		if trouble |= m.Denial(under); m.Obstructed(under) {
			trouble |= Covered
		}
	}
	return trouble
}

// CanWalk reports whether a mover may walk from a cell through one of its sides, which are
// numbered as in geom.Around. That holds on bad cells as on free ones.
func (m Model) CanWalk(from search.Cell, side int) bool {
	to := geom.Around(from)[side]
	return (m.Grid.Exits(from.X, from.Y)&^m.Grid.Fences(from.X, from.Y))>>side&1 != 0 && (m.Fits(to) || m.Has(to) && m.Trouble(to)&^m.Trouble(from) == 0)
}

// CanEscape reports whether a mover on a bad cell may step to another cell.
func (m Model) CanEscape(from, to search.Cell) bool {
	for side, next := range geom.Around(from) {
		if next, _ = m.Cell(next.X, next.Y); next == to && m.CanWalk(from, side) {
			return true
		}
	}
	step := m.Step(from, to)
	return step.Open || step.Link && m.strays(from, to) || m.Moves != search.Four && m.CanSlant(from, to)
}

// strays reports whether a link leads a mover that is out of its zone to a cell that is no worse, as the zone may be floors away.
func (m Model) strays(from, to search.Cell) bool {
	trouble := m.Trouble(from)
	return trouble != 0 && trouble&^Avoided == 0 && m.Trouble(to)&^trouble == 0
}

// CanSlant reports whether a diagonal is as good as two straight steps, taken in either order.
// A mover with four directions may then cut across it, as one does that walks in straight lines.
func (m Model) CanSlant(from, to search.Cell) bool {
	dx, dy := m.Offset(from, to)
	across, down := sideOfX(dx), sideOfY(dy)
	return dx*dx == 1 && dy*dy == 1 &&
		m.CanWalk(from, across) && m.CanWalk(geom.Around(from)[across], down) &&
		m.CanWalk(from, down) && m.CanWalk(geom.Around(from)[down], across)
}

func sideOfX(dx int) int {
	if dx < 0 {
		return 2
	}
	return 0
}

func sideOfY(dy int) int { return sideOfX(dy) + 1 }

// Slide returns as much of a point's motion, of at most a cell, as crosses only sides that it may.
// It takes the axes in turn, so that the point slides along what stops it. Among one-way
// cells and at the end of a fence it crosses one side at a time, so that its owner can think again in between.
func (m Model) Slide(at, motion components.Vec) components.Vec {
	from, to := at.Cell(), at.Add(motion).Cell()
	if to.X != from.X {
		parted := to.Y != from.Y && m.Parted(from, to)
		if !m.CanWalk(from, sideOfX(to.X-from.X)) {
			motion.X = 0
		} else if from.X = to.X; parted || to.Y != from.Y && m.Grid.Directed() {
			motion.Y = 0
		}
	}
	if to.Y != from.Y && !m.CanWalk(from, sideOfY(to.Y-from.Y)) {
		motion.Y = 0
	}
	return motion
}

// CanGlide reports whether a mover at a position may go straight by a motion of at most a cell each way:
// whether every cell round the sweep of its square is free, and it crosses only sides that it may.
func (m Model) CanGlide(from, motion components.Vec) bool {
	side := components.Fixed(m.Size) * components.One
	square := components.Box(side, side)
	area := geom.Bounds(square, from).Union(geom.Bounds(square, from.Add(motion)))
	for y := area.Top; y <= area.Bottom; y++ {
		for x := area.Left; x <= area.Right; x++ {
			if m.Grid.Blocked(x, y) {
				return false
			}
		}
	}
	if geom.FenceIn(m.Grid, area) {
		return false
	}
	if !m.Grid.Directed() {
		return true
	}
	a, b := geom.CellOf(from, m.Size), geom.CellOf(from.Add(motion), m.Size)
	switch {
	case a == b:
		return true
	case a.Y == b.Y:
		return m.CanWalk(a, sideOfX(b.X-a.X))
	case a.X == b.X:
		return m.CanWalk(a, sideOfY(b.Y-a.Y))
	}
	return m.CanSlant(a, b)
}

// Walk returns the cost of going on foot to a free cell next door, by a step or a slant, and whether the mover may.
func (m Model) Walk(from, to search.Cell) (search.Cost, bool) {
	if step := m.Step(from, to); step.Open {
		return step.Cost, !step.Link
	}
	if from.X == to.X || from.Y == to.Y || m.Moves != search.Four || !m.Fits(to) || !m.CanSlant(from, to) {
		return 0, false
	}
	return m.Price(from, to), true
}

// Reaches reports whether at most so many cells lie between the mover's square on a cell and an
// area, as the crow flies. With none between, the two must touch other than across a fence, or a corner that walls seal.
func (m Model) Reaches(c search.Cell, area geom.Area, gap int) bool {
	own := geom.Square(c, m.Size)
	columns, rows := m.Gap(own, area)
	if gap == 0 && max(columns, rows) == 0 && geom.FenceIn(m.Grid, own.Grown(1)) {
		return m.touchesPastFences(own, area)
	}
	if gap > 0 || columns != 0 || rows != 0 {
		columns, rows = max(columns, 0), max(rows, 0)
		return columns*columns+rows*rows <= gap*gap
	}
	for _, x := range [2][2]int{{own.Left, own.Left - 1}, {own.Right, own.Right + 1}} {
		for _, y := range [2][2]int{{own.Top, own.Top - 1}, {own.Bottom, own.Bottom + 1}} {
			sealed := m.Walls.Blocked(x[0], y[1]) && m.Walls.Blocked(x[1], y[0])
			if beyond, ok := m.Cell(x[1], y[1]); ok && m.Contains(area, beyond) && !sealed {
				return true
			}
		}
	}
	return false
}

// Link returns the link that the step between two cells crosses, if it is one and is open.
func (m Model) Link(from, to search.Cell) (search.Link, bool) {
	if m.Grid.Directed() {
		if step := m.Step(from, to); step.Link && (step.Open || m.strays(from, to)) {
			return m.Grid.Link(from, to)
		}
	}
	return search.Link{}, false
}

// Price returns what a step that was once open costs at today's prices, though it may have closed since.
func (m Model) Price(from, to search.Cell) search.Cost {
	if m.Grid.Directed() {
		if step := m.Step(from, to); step.Link {
			return step.Cost
		}
	}
	length := search.Straight
	if from.X != to.X && from.Y != to.Y {
		length = search.Diagonal
	}
	if lowest, highest := m.Grid.CostRange(); lowest == highest {
		return length * search.Cost(lowest) // which spares a cache miss
	}
	return length * search.Cost(m.Grid.Cost(to.X, to.Y))
}

// CanFollow reports whether every step of a way is open.
func (m Model) CanFollow(way []search.Cell) bool {
	for i := 1; i < len(way); i++ {
		if !m.Step(way[i-1], way[i]).Open {
			return false
		}
	}
	return true
}

// LeadsNowhere reports whether no way passes through a cell of the map, or by its corner, so that opening it shortens none.
func (m Model) LeadsNowhere(c search.Cell) bool {
	if m.Size > 1 {
		for stand := range m.Cells(geom.StandsCovering(c, m.Size)) {
			if m.Fits(stand) {
				return false
			}
		}
		return true
	}
	if m.Grid.Directed() {
		for _, step := range m.StepsFrom(c) {
			if step.Link {
				return false
			}
		}
		for _, step := range m.StepsInto(c) {
			if step.Link {
				return false
			}
		}
	}
	open := 0
	for _, next := range geom.Around(c) {
		if m.Fits(next) {
			open++
		}
	}
	return open <= 1
}

// PriceOf adds up the steps of a way.
func (m Model) PriceOf(way []search.Cell) (cost search.Cost) {
	for i := 1; i < len(way); i++ {
		cost += m.Price(way[i-1], way[i])
	}
	return cost
}
