package search_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// contents is all that a map holds, each part under the edit that would change it.
type contents map[search.Edit]any

// contentsOf reads the cells through a view with no class, as the map's own class may hide walls and exits.
func contentsOf(g, plain *search.Grid) contents {
	all := contents{{Kind: search.GridEdit}: fmt.Sprint(g.Topology(), g.Class())}
	eachCell(plain, func(c cell) {
		door, isDoor := plain.Door(c.X, c.Y)
		all[search.Edit{Kind: search.CellEdit, Cell: c, To: c}] = [...]any{door.Bars, door.Ticks, door.State == search.DoorOpen, isDoor, plain.Zones(c.X, c.Y), plain.Blocked(c.X, c.Y), plain.Terrain(c.X, c.Y), plain.Exits(c.X, c.Y)}
		all[search.Edit{Kind: search.SightEdit, Cell: c, To: c}] = [...]any{plain.Opacity(c.X, c.Y), door.State == search.DoorAjar}
	})
	for at, b := range plain.Borders() {
		other, _ := plain.Wrap(across(at))
		e := inOrder(search.Edit{Kind: search.BorderEdit, Cell: at.Cell, To: other})
		all[e] = fmt.Sprint(all[e], at, b) // round a narrow torus two cells share two borders
	}
	for link := range plain.Links() {
		all[search.Edit{Kind: search.LinkEdit, Cell: link.From, To: link.To}] = link
	}
	return all
}

// inOrder names a border alike from both of its sides.
func inOrder(e search.Edit) search.Edit {
	if e.Kind == search.BorderEdit && e.To.X+e.To.Y < e.Cell.X+e.Cell.Y {
		e.Cell, e.To = e.To, e.Cell
	}
	return e
}

func TestAnObserverIsToldOfEveryChangeAndNothingElse(t *testing.T) {
	trials(t, 30, func(d dice, g *search.Grid) (err error) {
		m := d.model(g, false)
		m.furnish(d)
		plain := must(m.grid.View(search.Class{}))
		known := contentsOf(m.grid, plain)
		var begun *search.Edit
		oneOf(d, m.kinds...).grid.OnEdit(func(e search.Edit) {
			now, done := contentsOf(m.grid, plain), e.Done
			e = inOrder(e)
			switch e.Done = false; {
			case done != (begun != nil) || done && e != *begun:
				err = fmt.Errorf("%+v is not one of a pair", e)
			case done == maps.Equal(now, known):
				err = fmt.Errorf("%+v: whether the map has changed is not %v", e, done)
			case done && e.Kind != search.GridEdit:
				others := maps.Clone(now)
				if sight := (search.Edit{Kind: search.SightEdit, Cell: e.Cell, To: e.To}); e.Kind == search.CellEdit {
					others[sight] = known[sight] // a new door may be ajar
				}
				delete(others, e)
				if delete(known, e); !maps.Equal(others, known) {
					err = fmt.Errorf("%+v changed another place", e)
				}
			}
			if known, begun = now, &e; done {
				begun = nil
			}
		})
		for i := 0; i < 25 && err == nil; i++ {
			switch d.IntN(12) {
			case 0:
				_ = oneOf(d, m.kinds...).grid.SetTopology(oneOf(d, search.Bounded, search.Torus))
			case 1:
				m.grid.CopyFrom(m.grid.Clone())
			case 2:
				_ = m.grid.SetOpacity(0, 0, search.Opacity(d.IntN(3)))
			default:
				m.edit(d)
			}
			if begun != nil || !maps.Equal(known, contentsOf(m.grid, plain)) {
				return errors.New("the observer was not told of a change")
			}
		}
		return err
	})
}

func TestAnObserverBelongsToOneMapUntilItIsStopped(t *testing.T) {
	g := newGrid(3, 3, search.Bounded)
	var first, second int
	stopFirst := g.OnEdit(func(search.Edit) { first++ })
	g.Clone().SetBlocked(0, 0, true)
	g.SetBlocked(-1, 0, true)
	stopSecond := g.OnEdit(func(search.Edit) { second++ })
	g.OnEdit(nil)
	g.CopyFrom(newGrid(4, 4, search.Torus))
	stopFirst()
	stopFirst()
	g.SetBlocked(1, 1, true)
	stopSecond()
	g.SetBlocked(2, 2, true)
	if first != 2 || second != 4 {
		t.Errorf("the observers had %d and %d calls, want 2 and 4", first, second)
	}
}

func TestAnObserverThatStopsItselfCostsTheNextNoCall(t *testing.T) {
	g := newGrid(3, 3, search.Bounded)
	var stop func()
	var calls []string
	stop = g.OnEdit(func(search.Edit) {
		calls = append(calls, "first")
		stop()
	})
	g.OnEdit(func(search.Edit) { calls = append(calls, "second") })
	g.SetBlocked(1, 1, true)
	if want := []string{"first", "second", "second"}; !slices.Equal(calls, want) {
		t.Errorf("got %v, want %v", calls, want)
	}
}

func TestGeneratingAMapIsOneEdit(t *testing.T) {
	var w search.Workspace
	for _, generate := range []func(*search.Grid, uint64){w.Maze, w.Cave} {
		g := newGrid(20, 20, search.Bounded)
		_ = must(0, g.SetClass(search.Class{Others: 3}))
		var edits []search.Edit
		g.OnEdit(func(e search.Edit) {
			if edits = append(edits, e); g.Cost(0, 0) != 3 {
				t.Fatalf("at %+v the map has lost its class", e)
			}
		})
		generate(must(g.View(search.Class{})), 1)
		if want := []search.Edit{{Kind: search.GridEdit}, {Kind: search.GridEdit, Done: true}}; !slices.Equal(edits, want) {
			t.Errorf("got %d calls, want %v", len(edits), want)
		}
	}
}

func ExampleGrid_OnEdit() {
	grid := level("...")
	grid.OnEdit(func(e search.Edit) {
		if e.Kind == search.CellEdit {
			fmt.Println(e.Cell, e.Done, grid.Blocked(e.Cell.X, e.Cell.Y))
		}
	})
	grid.SetBlocked(1, 0, true)
	grid.SetBlocked(1, 0, true) // no change, so no call
	// Output:
	// {1 0} false false
	// {1 0} true true
}
