package search_test

import (
	"container/heap"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// model is a map kept in plain tables, which spells itself out as an explicit graph
// for each class. It asks a grid for nothing but its size, layout, Wrap and Estimate.
type model struct {
	grid    *search.Grid
	walls   map[cell]bool
	terrain map[cell]uint8
	barred  map[cell]search.Sides
	fences  map[search.CellSide]bool // by the east or south side of a cell
	links   map[[2]cell]search.Link
	doors   map[cell]search.Door
	zones   map[cell]search.Zones
	kinds   []kind
	palette []uint8 // the terrains that edits use
	allowed struct{ links, exits, fences, access bool }
}

// kind is a grid and the class that it should show.
type kind struct {
	grid  *search.Grid
	class search.Class
}

type edge struct {
	to       cell
	cost     search.Cost
	link     bool
	diagonal bool
}

type graph map[cell][]edge

func (d dice) model(g *search.Grid, hexes bool) *model {
	return d.modelWith(g, hexes, !hexes && d.IntN(2) == 0)
}

func (d dice) modelWith(g *search.Grid, hexes, fences bool) *model {
	for g.Width()*g.Height() > 1100 { // its tables are slow
		g = d.grid()
	}
	if hexes {
		d.makeHexes(g)
	}
	m := &model{grid: g, walls: map[cell]bool{}, terrain: map[cell]uint8{}, barred: map[cell]search.Sides{}, links: map[[2]cell]search.Link{}}
	m.palette = oneOf(d, []uint8{1}, []uint8{1, 2}, []uint8{0, 1, 2, 3, 9, 255})
	m.allowed.links, m.allowed.exits = d.IntN(3) > 0, d.IntN(2) == 0
	m.allowed.fences, m.fences = fences, map[search.CellSide]bool{}
	m.doors, m.zones = map[cell]search.Door{}, map[cell]search.Zones{}
	eachCell(g, func(c cell) { m.walls[c], m.terrain[c] = g.Blocked(c.X, c.Y), g.Cost(c.X, c.Y) })
	m.kinds = []kind{{grid: g}}
	for range oneOf(d, 0, 3, 30, 300) {
		m.edit(d)
	}
	for range 2 {
		class := d.class()
		m.kinds = append(m.kinds, kind{must(oneOf(d, m.kinds...).grid.View(class)), class})
	}
	return m
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (d dice) class() search.Class {
	c := search.Class{Others: oneOf(d, 0, 0, 1, 3, search.Forbidden), IgnoreWalls: d.IntN(6) == 0, IgnoreExits: d.IntN(4) == 0, Tags: d.Uint32N(4)}
	c.Costs = map[uint8]int{1: oneOf(d, 1, 1, 3), 2: oneOf(d, 0, 1, 3, search.Forbidden), 3: oneOf(d, 1, 3, 255, search.Forbidden)}
	return c
}

// edit makes one change, through the map or any of its views.
func (m *model) edit(d dice) {
	k := &m.kinds[d.IntN(len(m.kinds))]
	c := cell{d.IntN(m.grid.Width()), d.IntN(m.grid.Height())}
	if m.allowed.fences && d.IntN(2) == 0 {
		at, b := search.CellSide{Cell: c, Side: oneOf(d, search.East, search.South)}, search.Border(d.IntN(4))
		other, inside := m.grid.Wrap(across(at))
		if m.fences[at] = inside && b&search.Fence != 0; inside && d.IntN(2) == 0 {
			at = search.CellSide{Cell: other, Side: at.Side << 2}
		}
		_ = must(0, k.grid.SetBorder(at.Cell.X, at.Cell.Y, at.Side, b))
		return
	}
	switch what := d.IntN(20); {
	case m.allowed.access && d.IntN(5) == 0:
		m.editAccess(d, k, c)
	case what < 4:
		m.walls[c] = d.IntN(2) == 0
		k.grid.SetBlocked(c.X, c.Y, m.walls[c])
	case what < 7:
		m.terrain[c] = oneOf(d, m.palette...)
		k.grid.SetCost(c.X, c.Y, m.terrain[c])
	case what < 11 && m.allowed.exits:
		m.barred[c] = search.Sides(d.IntN(16))
		k.grid.SetExits(c.X, c.Y, search.AllSides&^m.barred[c])
	case what < 17 && m.allowed.links:
		link := search.Link{From: c, To: oneOf(d, d.cell(m.grid), d.cell(m.grid), cell{c.X + 1, c.Y + d.IntN(2)})}
		if old := slices.Collect(m.grid.Links()); len(old) > 0 && d.IntN(3) == 0 {
			other := oneOf(d, old...)
			link.From, link.To = oneOf(d, other.From, other.To, c), oneOf(d, other.From, other.To, link.To)
		}
		link.Cost, link.Only, link.Shut = oneOf(d, 0, 1, 1, 2, 7, 40, search.MaxLinkCost), oneOf[uint32](d, 0, 0, 0, 1, 2), d.IntN(6) == 0
		if k.grid.SetLink(link) == nil {
			link.To, _ = m.grid.Wrap(link.To)
			m.links[[2]cell{link.From, link.To}] = link
		}
	case what == 17:
		if old := slices.Collect(m.grid.Links()); len(old) > 0 {
			link := oneOf(d, old...)
			delete(m.links, [2]cell{link.From, link.To})
			k.grid.RemoveLink(link.From, link.To)
		}
	case what == 18 && (k.grid != m.grid || d.IntN(8) == 0):
		k.class = d.class()
		_ = must(0, k.grid.SetClass(k.class))
	case what == 19: // roll back an edit
		saved := m.grid.Clone()
		m.grid.SetBlocked(c.X, c.Y, !m.walls[c])
		m.grid.SetCost(c.X, c.Y, 3)
		m.grid.SetExits(c.X, c.Y, 0)
		_ = m.grid.SetBorder(c.X, c.Y, search.AllSides, search.ThinWall) // hexes refuse it
		m.grid.CopyFrom(saved)
		m.grid.SetZones(c.X, c.Y, 4)
		m.grid.CopyFrom(saved)
		_ = m.grid.SetDoor(c.X, c.Y, search.Door{Bars: 3})
		m.grid.CopyFrom(saved)
	}
}

// furnish paints zones, and has doors, zones and the classes that heed them come and go from now on.
func (m *model) furnish(d dice) {
	m.allowed.access = true
	eachCell(m.grid, func(c cell) {
		m.zones[c] = oneOf[search.Zones](d, 0, 1, 1, 1, 1, 2, 2, 2, 3, 5)
		m.grid.SetZones(c.X, c.Y, m.zones[c])
	})
	for range 20 {
		m.editAccess(d, &m.kinds[1+d.IntN(2)], cell{d.IntN(m.grid.Width()), d.IntN(m.grid.Height())})
	}
}

func (m *model) editAccess(d dice, k *kind, c cell) {
	g := k.grid
	for old := range g.Doors() {
		if d.IntN(4) == 0 {
			c = old
		}
	}
	switch d.IntN(6) {
	case 2:
		k.class.Within, k.class.Avoids = oneOf[search.Zones](d, 0, 0, 1, 3), oneOf[search.Zones](d, 0, 0, 4, 6)
		_ = must(0, g.SetClass(k.class))
	case 0:
		m.zones[c] = search.Zones(d.IntN(8))
		g.SetZones(c.X, c.Y, m.zones[c])
	case 1:
		delete(m.doors, c)
		g.RemoveDoor(c.X, c.Y)
	default:
		m.doors[c] = search.Door{Bars: d.Uint32N(4), State: search.DoorState(d.IntN(3)), Ticks: d.IntN(9)}
		_ = must(0, g.SetDoor(c.X, c.Y, m.doors[c]))
	}
}

func (m *model) denies(class *search.Class, c cell) bool {
	door := m.doors[c]
	return class.Within != 0 && m.zones[c]&class.Within == 0 || m.zones[c]&class.Avoids != 0 ||
		door.State != search.DoorOpen && door.Bars&class.Tags != 0 && !class.IgnoreWalls
}

func (m *model) price(class *search.Class, c cell) int {
	if cost, listed := class.Costs[m.terrain[c]]; listed {
		return cost
	} else if class.Others != 0 {
		return class.Others
	}
	return int(m.terrain[c])
}

// fitting returns the cells on which an agent fits.
func (m *model) fitting(class *search.Class, size int) map[cell]bool {
	size, fits := max(size, 1), map[cell]bool{}
	eachCell(m.grid, func(c cell) {
		for _, part := range body(m.grid.Layout(), c, size) {
			part, inside := m.grid.Wrap(part)
			if !inside || m.walls[part] && !class.IgnoreWalls || m.price(class, part) == search.Forbidden || m.denies(class, part) {
				return
			}
		}
		if !m.fenceUnder(class, c, c, size) {
			fits[c] = true
		}
	})
	return fits
}

// fenceUnder reports whether a fence stands within the box round an agent on two cells.
func (m *model) fenceUnder(class *search.Class, a, b cell, size int) bool {
	size = max(size, 1)
	right, bottom := max(a.X, b.X)+size/2, max(a.Y, b.Y)+size/2
	for y := min(a.Y, b.Y) - (size-1)/2; y <= bottom && len(m.fences) > 0 && !class.IgnoreWalls; y++ {
		for x := min(a.X, b.X) - (size-1)/2; x <= right; x++ {
			c, _ := m.grid.Wrap(cell{x, y})
			if x < right && m.fences[search.CellSide{Cell: c, Side: search.East}] || y < bottom && m.fences[search.CellSide{Cell: c, Side: search.South}] {
				return true
			}
		}
	}
	return false
}

// across returns the cell beyond an east or south side, unwrapped.
func across(at search.CellSide) cell {
	if at.Side == search.East {
		return cell{at.Cell.X + 1, at.Cell.Y}
	}
	return cell{at.Cell.X, at.Cell.Y + 1}
}

// sidesOf returns the sides by which a step leaves its cell.
func sidesOf(step cell) search.Sides {
	return [3]search.Sides{search.West, 0, search.East}[step.X+1] | [3]search.Sides{search.North, 0, search.South}[step.Y+1]
}

// graph lists every move between the cells on which an agent fits.
func (m *model) graph(class *search.Class, o search.FieldOptions) graph {
	fits, all := m.fitting(class, o.Size), graph{}
	at := func(x, y int) cell { c, _ := m.grid.Wrap(cell{x, y}); return c }
	for c := range fits {
		all[c] = nil
		for _, side := range hexSides(m.grid.Layout(), c) {
			next, length := at(side.to.X, side.to.Y), search.Straight
			if !o.IgnoreCosts {
				length *= search.Cost(m.price(class, next))
			}
			if fits[next] && (side.exits&m.barred[c] == 0 || class.IgnoreExits || o.IgnoreExits) {
				all[c] = append(all[c], edge{to: next, cost: length})
			}
		}
		for i := 0; i < 9 && m.grid.Layout() == search.Square; i++ {
			dx, dy := i%3-1, i/3-1
			next, length := at(c.X+dx, c.Y+dy), search.Straight
			sides := sidesOf(cell{dx, dy})
			if !fits[next] || sides == 0 || sides&m.barred[c] != 0 && !class.IgnoreExits && !o.IgnoreExits || m.fenceUnder(class, c, cell{c.X + dx, c.Y + dy}, o.Size) {
				continue
			}
			if a, b := fits[at(c.X+dx, c.Y)], fits[at(c.X, c.Y+dy)]; dx != 0 && dy != 0 {
				if length = search.Diagonal; o.Moves == search.Four || !a && !b || o.Moves == search.Eight && a != b {
					continue
				}
			}
			if !o.IgnoreCosts {
				length *= search.Cost(m.price(class, next))
			}
			all[c] = append(all[c], edge{next, length, false, dx != 0 && dy != 0})
		}
	}
	for _, l := range m.links {
		if !o.IgnoreLinks && !l.Shut && (l.Only == 0 || l.Only&class.Tags != 0) && fits[l.From] && fits[l.To] {
			all[l.From] = append(all[l.From], edge{l.To, search.Cost(l.Cost) * search.Straight, true, false})
		}
	}
	return all
}

func (all graph) reversed() graph {
	back := graph{}
	for from, edges := range all {
		for _, e := range edges {
			back[e.to] = append(back[e.to], edge{from, e.cost, e.link, e.diagonal})
		}
	}
	return back
}

func (all graph) dijkstra(limit int, sources ...cell) map[cell]search.Cost {
	costs := map[cell]search.Cost{}
	var open plainHeap
	for _, c := range sources {
		heap.Push(&open, plainEntry{c, 0})
	}
	for len(open) > 0 {
		e := heap.Pop(&open).(plainEntry)
		if _, done := costs[e.cell]; !done && (limit == 0 || e.cost <= search.Cost(limit)*search.Straight) {
			costs[e.cell] = e.cost
			for _, next := range all[e.cell] {
				heap.Push(&open, plainEntry{next.to, e.cost + next.cost})
			}
		}
	}
	return costs
}

// step is what Grid.Step must say of two cells on which the agent fits.
func (all graph) step(from, to cell) (best search.Step) {
	for _, e := range all[from] { // links come last, so a walk wins a tie
		if e.to == to && (!best.Open || e.cost < best.Cost) {
			best = search.Step{Cost: e.cost, Link: e.link, Open: true}
		}
	}
	return best
}

// price returns the cost of a path, or -1 if it cannot be walked.
func (all graph) price(path []cell) (total search.Cost) {
	for i := 1; i < len(path); i++ {
		step := all.step(path[i-1], path[i])
		if total += step.Cost; !step.Open {
			return -1
		}
	}
	return total
}

// places returns the cells of a graph, in order.
func (all graph) places() []cell {
	return slices.SortedFunc(maps.Keys(all), func(a, b cell) int { return (a.Y-b.Y)*search.MaxSide + a.X - b.X })
}

// editedTrials runs a property on the grids of a model, with edits before each run: on squares, and half as often on hexes.
func editedTrials(t *testing.T, count int, property func(d dice, m *model, k kind) error) {
	t.Helper()
	t.Parallel()
	editedTrialsOn(t, false, count, property)
	editedTrialsOn(t, true, count/2, property)
}

func editedTrialsOn(t *testing.T, hexes bool, count int, property func(d dice, m *model, k kind) error) {
	t.Helper()
	runTrials(t, count, func(d dice, g *search.Grid) error {
		m := d.model(g, hexes)
		if d.IntN(3) == 0 {
			m.furnish(d)
		}
		for round := range 3 {
			for range d.IntN(12) {
				m.edit(d)
			}
			k := oneOf(d, m.kinds...)
			if d.IntN(4) == 0 {
				k.grid = k.grid.Clone()
			}
			if err := property(d, m, k); err != nil {
				return fmt.Errorf("round %d, %v, class %+v, links %v: %w", round, m.grid.Layout(), k.class, m.links, err)
			}
		}
		return nil
	})
}
