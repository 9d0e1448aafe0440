package search_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

func TestFogIsWhatItsEyesSeeAndHaveSeen(t *testing.T) {
	var w search.Workspace
	trials(t, 200, func(d dice, g *search.Grid) (err error) {
		if d.IntN(5) == 0 {
			d.makeHexes(g)
		}
		fog, eyes, explored, before := search.NewFog(g), map[int]search.Eye{}, map[cell]bool{}, g.Clone()
		for round := range 25 {
			switch id, c := d.IntN(6), d.cell(g); d.IntN(10) {
			case 0:
				fog.RemoveEye(id)
				delete(eyes, id)
			case 1:
				d.edit(g)
			case 2:
				d.scatterBorders(g)
			case 3:
				_ = g.SetBorder(c.X, c.Y, 1<<d.IntN(4), search.Curtain) // some are outside
			case 4:
				_ = g.SetOpacity(c.X, c.Y, search.Opacity(d.IntN(3)))
			case 5:
				g.CopyFrom(before)
			case 6:
				clear(explored)
				_ = must(0, fog.SetState(nil))
			default:
				eyes[id] = search.Eye{Cell: c, Radius: d.IntN(12), Facing: cell{1, d.IntN(3)}, Degrees: oneOf(d, 0, 90)}
				fog.SetEye(id, eyes[id])
			}
			fog.Update(&w)
			want := map[cell]search.Visibility{}
			for c := range explored {
				want[c] = search.Explored
			}
			for _, eye := range eyes {
				for _, c := range w.Look(nil, g, eye) {
					want[c], explored[c] = search.Visible, true
				}
			}
			loaded := search.NewFog(g)
			_ = must(0, loaded.SetState(fog.State()))
			eachCell(g, func(c cell) {
				if got := fog.At(c.X, c.Y); got != want[c] || loaded.At(c.X, c.Y) != got {
					err = fmt.Errorf("round %d: %v is %v, want %v", round, c, got, want[c])
				}
			})
		}
		return err
	})
}

func TestFogLooksOnlyFromEyesThatAChangeConcerns(t *testing.T) {
	var w search.Workspace
	g := newGrid(200, 20, search.Torus)
	fog := search.NewFog(g)
	place := func(id, x int) { fog.SetEye(id, search.Eye{Cell: cell{x, 10}, Radius: 6}) }
	var got []int
	for _, change := range []func(){
		func() { place(0, 2); place(1, 50); place(2, 100) },
		func() { place(0, 2); place(1, 51) },
		func() { g.SetCost(50, 10, 3); g.SetBlocked(150, 10, true) },
		func() { g.SetBlocked(198, 10, true) },
		func() { _ = g.SetBorder(107, 10, search.West, search.Curtain) },
		func() { // many, of which the last matters
			for i := range 400 {
				g.SetBlocked(120+i%40, i/40, true)
			}
			g.SetBlocked(52, 10, true)
		},
		func() { // a cloud too large to list at once, whose first cells alone are near an eye
			for i := range 60 * 20 {
				_ = g.SetOpacity(105+i/20, i%20, search.Opaque)
			}
		},
	} {
		change()
		got = append(got, fog.Update(&w))
	}
	if want := []int{3, 1, 0, 1, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("%v eyes looked, want %v", got, want)
	}
	x := 0
	if n := testing.AllocsPerRun(50, func() { x++; place(1, x); g.SetBlocked(x, 3, true); fog.Update(&w) }); n != 0 {
		t.Errorf("an update allocates %v times", n)
	}
	if fog.SetState(make([]uint64, 3)) == nil {
		t.Error("it took the state of another map")
	}
	g.CopyFrom(newGrid(300, 30, search.Bounded))
	if fog.Update(&w); fog.At(299, 29) != search.Unexplored || fog.At(100, 10) != search.Visible {
		t.Error("it did not follow a change of size")
	}
}

func ExampleFog() {
	g, _ := search.NewGrid(8, 1, search.Bounded)
	_ = g.SetBorder(5, 0, search.East, search.ThinWall)

	var w search.Workspace
	fog := search.NewFog(g)
	for _, x := range []int{2, 4} {
		fog.SetEye(0, search.Eye{Cell: search.Cell{X: x}, Radius: 2})
		fog.Update(&w)
	}
	fmt.Println(fog.At(0, 0), fog.At(5, 0), fog.At(6, 0))
	// Output: explored visible unexplored
}
