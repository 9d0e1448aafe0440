package search

import "testing"

func TestPathRoundAWall(t *testing.T) {
	g, _ := ParseGrid(Bounded, "S#G", "...")
	var w Workspace
	if r := w.Path(nil, g, Cell{0, 0}, Cell{2, 0}, PathOptions{}); r.Status != Found || r.Steps() != 4 {
		t.Fatal(r)
	}
}
