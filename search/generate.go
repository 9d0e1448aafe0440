package search

import (
	"math/bits"
	"math/rand/v2"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// Maze overwrites g with a maze of corridors one cell wide, in which exactly
// one way joins any two open cells. Cell (0, 0) is open and every cost is 1.
// Corridors cross the even sides of a torus. A seed, size, layout and topology give the
// same maze on every machine.
func (w *Workspace) Maze(g *Grid, seed uint64) {
	gen := w.startGenerator(g, seed)
	defer gen.end()
	gen.fill(true)
	if g.Layout() == Square {
		gen.digMaze()
	} else {
		gen.digHexMaze()
	}
	gen.finish(Cell{})
}

// Cave overwrites g with one connected cave that fills at least two fifths of
// it, without seams on a torus. Every cost is 1. A seed, size, layout and topology give
// the same cave on every machine.
func (w *Workspace) Cave(g *Grid, seed uint64) {
	gen := w.startGenerator(g, seed)
	defer gen.end()
	for rockPercent := uint64(46); rockPercent > 20; rockPercent -= 2 {
		gen.growRock(rockPercent)
		if cave, size := gen.largestRegion(); 5*size >= 2*g.Width()*g.Height() {
			gen.keepRegion(cave)
			gen.finish(cave)
			return
		}
	}
	gen.fill(false) // the grid is too thin to hold both rock and a cave
}

// generator overwrites the walls, borders and costs of a whole grid, so it keeps its working notes in the
// grid's costs, which needs no other memory, and erases them when it is done.
type generator struct {
	workspace *Workspace
	grid      *Grid
	class     grid.Class    // the grid's, set aside so that the notes read as they were written
	observers []*func(Edit) // likewise, so that they see one GridEdit and none of the notes
	random    rand.PCG
}

// The notes that the cave generator leaves on cells.
const (
	noteNone uint8 = 1 + iota
	noteRock
	noteCounted
	noteKept
)

func (w *Workspace) startGenerator(g *Grid, seed uint64) generator {
	// A call from another search's callback must fail before it spoils the grid.
	w.begin()
	w.end()
	gen := generator{workspace: w, grid: g.origin(), class: g.origin().m.Class, random: *rand.NewPCG(seed, 0)}
	gen.grid.announceWhole(false)
	gen.observers, gen.grid.observers = gen.grid.observers, nil
	gen.grid.setCompiledClass(new(grid.Class))
	for at := range g.Borders() {
		_ = g.SetBorder(at.Cell.X, at.Cell.Y, at.Side, NoBorder) // which every cell takes
	}
	return gen
}

// end gives the grid back its class and its observers.
func (gen *generator) end() {
	gen.grid.setCompiledClass(&gen.class)
	gen.grid.observers = gen.observers
	gen.grid.announceWhole(true)
}

func (gen *generator) eachCell(visit func(x, y int)) {
	for y := range gen.grid.Height() {
		for x := range gen.grid.Width() {
			visit(x, y)
		}
	}
}

func (gen *generator) fill(blocked bool) {
	gen.eachCell(func(x, y int) {
		gen.grid.SetBlocked(x, y, blocked)
		gen.grid.SetCost(x, y, noteNone)
	})
}

// noteRegion leaves a note on every cell that can be reached from one, and counts them.
func (gen *generator) noteRegion(from Cell, note uint8) (size int) {
	w, g := gen.workspace, gen.grid
	defer w.Watch(w.watch)
	w.Watch(nil)
	w.NearestFunc(nil, g, []Cell{from}, func(c Cell) bool {
		g.SetCost(c.X, c.Y, note)
		size++
		return false
	}, FieldOptions{IgnoreCosts: true, IgnoreLinks: true, IgnoreExits: true})
	return size
}

// finish erases the notes, and verifies that every open cell can be reached from one.
func (gen *generator) finish(from Cell) {
	gen.eachCell(func(x, y int) { gen.grid.SetCost(x, y, noteNone) })
	if gen.noteRegion(from, noteNone) != gen.grid.OpenCells() {
		panic("search: a generated map is not connected; please report its seed, size and topology")
	}
}

// mazeSteps is ordered so that step i^1 undoes step i.
var mazeSteps = [4]Cell{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// digMaze walks depth first between rooms, the cells with even coordinates.
// Each room's note is the step that leads back, in place of a stack.
func (gen *generator) digMaze() {
	g := gen.grid
	g.SetBlocked(0, 0, false)
	for room := (Cell{}); ; {
		var choices [len(mazeSteps)]uint8
		count := uint64(0)
		for i, step := range mazeSteps {
			if next, ok := gen.nextRoom(room, step); ok && g.Blocked(next.X, next.Y) {
				choices[count] = uint8(i)
				count++
			}
		}
		switch {
		case count > 0:
			i := choices[gen.random.Uint64()%count]
			g.SetBlocked(room.X+mazeSteps[i].X, room.Y+mazeSteps[i].Y, false)
			room, _ = gen.nextRoom(room, mazeSteps[i])
			g.SetBlocked(room.X, room.Y, false)
			g.SetCost(room.X, room.Y, i^1)
		case room == Cell{}:
			return
		default:
			room, _ = gen.nextRoom(room, mazeSteps[g.Cost(room.X, room.Y)])
		}
	}
}

// digHexMaze walks depth first into the walls that touch no other open cell. Each cell's note is the direction that leads back.
func (gen *generator) digHexMaze() {
	g, m := gen.grid, gen.grid.m.NewMover(Four, 1)
	m.Ignores.Exits = true
	g.SetBlocked(0, 0, false)
	for at := (Cell{}); ; {
		count, best, way := uint64(0), at, grid.Nowhere
		for next, step := range m.Around(at, false) {
			if step.Open || step.Way == grid.ByLink || bits.OnesCount8(uint8(g.m.Exits(next, 1, Four))) != 1 {
				continue
			}
			if count++; gen.random.Uint64()%count == 0 {
				best, way = next, step.Way
			}
		}
		switch {
		case count > 0:
			at = best
			g.SetBlocked(at.X, at.Y, false)
			g.SetCost(at.X, at.Y, uint8(way.Opposite()))
		case at == Cell{}:
			return
		default:
			at, _ = g.Wrap(grid.Neighbour(g.m.Lattice, at, grid.Direction(g.Cost(at.X, at.Y))))
		}
	}
}

func (gen *generator) nextRoom(room, step Cell) (Cell, bool) {
	g := gen.grid
	next, ok := g.Wrap(Cell{room.X + 2*step.X, room.Y + 2*step.Y})
	// On an odd side of a torus the last line would touch the first, and make loops.
	touches := g.Topology() == Torus && (step.X != 0 && next.X == g.Width()-1 || step.Y != 0 && next.Y == g.Height()-1)
	return next, ok && !touches && next.X%2 == 0 && next.Y%2 == 0
}

// growRock scatters rock, then lets each cell follow the majority of the 3×3
// square around it a few times, which clumps the rock into walls.
func (gen *generator) growRock(percent uint64) {
	const rounds = 4
	g := gen.grid
	gen.eachCell(func(x, y int) { g.SetBlocked(x, y, gen.random.Uint64()%100 < percent) })
	for range rounds {
		gen.eachCell(func(x, y int) {
			g.SetCost(x, y, noteNone)
			if gen.rockAround(x, y) >= 5 {
				g.SetCost(x, y, noteRock)
			}
		})
		gen.eachCell(func(x, y int) { g.SetBlocked(x, y, g.Cost(x, y) == noteRock) })
	}
}

func (gen *generator) rockAround(x, y int) (count int) {
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if gen.grid.Blocked(x+dx, y+dy) {
				count++
			}
		}
	}
	return count
}

// largestRegion returns a cell of the largest open region, and its size.
func (gen *generator) largestRegion() (largest Cell, size int) {
	gen.eachCell(func(x, y int) {
		if gen.grid.Cost(x, y) == noteNone {
			if n := gen.noteRegion(Cell{x, y}, noteCounted); n > size {
				largest, size = Cell{x, y}, n
			}
		}
	})
	return largest, size
}

// keepRegion fills in every region but the one that holds a cell.
func (gen *generator) keepRegion(of Cell) {
	gen.noteRegion(of, noteKept)
	gen.eachCell(func(x, y int) { gen.grid.SetBlocked(x, y, gen.grid.Cost(x, y) != noteKept) })
}
