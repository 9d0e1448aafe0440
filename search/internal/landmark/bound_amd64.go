//go:build !purego

package landmark

import (
	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// farthestOutside reads maxLandmarks distances for each cell, so they must go on that far.
func farthestOutside(dst []grid.Cost, cells []uint32, distances []uint16, landmarks int, s *span) {
	if !cpu.X86.HasAVX2 || len(cells) == 0 {
		farthestOutsidePortable(dst, cells, distances, landmarks, s)
		return
	}
	farthestOutsideAVX2(&dst[:len(cells)][0], cells, &distances[0], landmarks, s)
}

//go:noescape
func farthestOutsideAVX2(dst *grid.Cost, cells []uint32, distances *uint16, landmarks int, s *span)
