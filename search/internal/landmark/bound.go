package landmark

import (
	"math"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// span is the least and greatest distance of any goal from each landmark.
type span struct{ least, most [maxLandmarks]uint16 }

// Bound is what the tables say of the goals of one search.
type Bound struct {
	Tables *Tables
	span   span
	offset int // in ticks: the cost of a goal cell, less the slack
}

// Start finds the range of distances from each landmark to the goals.
func (s *Bound) Start(t *Tables, goals []layout.Cell) {
	s.Tables, s.offset = t, math.MaxInt
	for k := range maxLandmarks {
		s.span.least[k], s.span.most[k] = 0, math.MaxUint16
		if k < t.measured {
			s.span.least[k], s.span.most[k] = math.MaxUint16, 0
		}
	}
	for _, goal := range goals {
		for k, distance := range t.distances[t.Base.Index(goal.X, goal.Y)*t.landmarks:][:t.measured] {
			s.span.least[k], s.span.most[k] = min(s.span.least[k], distance), max(s.span.most[k], distance)
		}
		s.offset = min(s.offset, int(t.Base.CostOf(goal.X, goal.Y))*halfStep-t.slack)
	}
}

// EstimateAll finds for each cell, by index, a cost that no way to a goal can be under.
// The tables charge half of each end cell, and a path all of its last and none of its first.
func (s *Bound) EstimateAll(g *grid.Map, cells []uint32, estimates []grid.Cost) {
	farthestOutside(estimates, cells, s.Tables.distances, s.Tables.landmarks, &s.span)
	shift, offset := s.Tables.unitShift&63, s.offset
	for k, i := range cells {
		ticks := estimates[k]<<shift + grid.Cost(offset-int(g.CostAt(int(i)))*halfStep)
		estimates[k] = grid.Cost(uint64(max(ticks, 0)*grid.Straight) / (2 * halfStep))
	}
}

// farthestOutsidePortable finds for each cell the most by which any of its distances
// lies outside its span. Those of a cell start at its index times the number of landmarks.
func farthestOutsidePortable(dst []grid.Cost, cells []uint32, distances []uint16, landmarks int, s *span) {
	for n, i := range cells {
		farthest := 0
		for k, distance := range distances[int(i)*landmarks:][:min(landmarks, maxLandmarks)] {
			farthest = max(farthest, int(distance)-int(s.most[k]), int(s.least[k])-int(distance))
		}
		dst[n] = grid.Cost(farthest)
	}
}
