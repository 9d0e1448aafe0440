package savefile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hud-asteroids/engine/search"
)

func drawn(t *testing.T, topology search.Topology, picture string) *search.Grid {
	t.Helper()
	g, err := search.ParseGrid(topology, strings.Fields(picture)...)
	must(t, err)
	return g
}

func TestAMapKeepsAllOfAGrid(t *testing.T) {
	g := drawn(t, search.Torus, `
		#....
		...##`)
	g.SetCost(2, 0, 7)
	g.SetExits(1, 1, search.East)
	link := search.Link{From: search.Cell{X: 1}, To: search.Cell{Y: 1}, Cost: 3}
	must(t, g.SetLink(link))
	class := search.Class{Costs: map[uint8]int{7: search.Forbidden}} // which must not be saved as a wall
	must(t, g.SetClass(class))
	want := Map{
		Width: 5, Height: 2, Torus: true, Walls: []byte{0b1, 0b11}, Terrain: []byte{1, 1, 7, 1, 1, 1, 1, 1, 1, 1},
		OneWay: []OneWay{{search.Cell{X: 1, Y: 1}, search.East}}, Links: []search.Link{link}, Class: class,
	}
	loaded, err := want.Grid(nil)
	must(t, err)
	if diff := cmp.Diff([]Map{want, want}, []Map{MapOf(g), MapOf(loaded)}); diff != "" {
		t.Errorf("saved, and loaded (-want +got):\n%s", diff)
	}
}

func TestAMapOfUnknownClassTakesThatOfTheGame(t *testing.T) {
	m := MapOf(drawn(t, search.Bounded, ".."))
	m.ClassUnknown = true
	games := drawn(t, search.Bounded, "..")
	must(t, games.SetClass(search.Class{Costs: map[uint8]int{1: 4}}))
	g, err := m.Grid(games)
	must(t, err)
	if got := g.Cost(0, 0); got != 4 {
		t.Errorf("a cell costs %d, want 4", got)
	}
}
