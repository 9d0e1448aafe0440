package search

import (
	"fmt"
	"slices"
	"strings"
)

// Algorithm names a way to find a path. One that cannot give the best cost for
// the grid and the options is replaced by the choice of [Auto], so naming an
// algorithm changes the speed and the ties, never the cost or the status.
//
// Links narrow the choice, but only those that could help the query. [Contour] and [ZeroOne] take none.
// [BFS] and [Bidirectional] take up to 128 whose costs are multiples of a cell's, and [JPS] up to 128
// in eight directions. Only [Dijkstra] and [AStar] serve hexes, [Diagonals] and a [Rule].
type Algorithm uint8

const (
	// Auto picks the fastest algorithm that is exact for the query, and may
	// change its mind part way if the map proves to suit another.
	Auto Algorithm = iota
	// BFS is breadth-first search: four directions, all costs equal.
	BFS
	// Bidirectional is BFS from both ends at once.
	Bidirectional
	// ZeroOne is 0-1 BFS, which is what Dijkstra comes to on a bucket queue: four directions, costs of 0 and 1.
	ZeroOne
	// Dijkstra settles cells cheapest first, and serves every query.
	Dijkstra
	// AStar is Dijkstra drawn to the goal by [Grid.Estimate], and serves every query.
	AStar
	// Contour is A* on 64 cells at a time: four directions, all costs equal,
	// and on a torus even sides.
	Contour
	// JPS is jump point search: all costs equal, sizes 1 to 3, and eight directions,
	// or [Four] without Partial on a bounded grid.
	JPS
)

var algorithmNames = [...]string{"auto", "bfs", "bidirectional", "zero-one", "dijkstra", "astar", "contour", "jps"}

// Algorithms lists every algorithm, [Auto] first.
func Algorithms() []Algorithm {
	all := make([]Algorithm, len(algorithmNames))
	for i := range all {
		all[i] = Algorithm(i)
	}
	return all
}

// String returns the name that [Algorithm.UnmarshalText] reads.
func (a Algorithm) String() string {
	if int(a) >= len(algorithmNames) {
		return fmt.Sprintf("Algorithm(%d)", a)
	}
	return algorithmNames[a]
}

// MarshalText returns the same name as [Algorithm.String].
func (a Algorithm) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an algorithm's name, in any case. The error lists the names.
func (a *Algorithm) UnmarshalText(text []byte) error {
	i := slices.Index(algorithmNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("unknown algorithm %q: want one of %s", text, strings.Join(algorithmNames[:], ", "))
	}
	*a = Algorithm(i)
	return nil
}
