//go:build !amd64 || purego

package landmark

import "github.com/hud-asteroids/engine/search/internal/grid"

func farthestOutside(dst []grid.Cost, cells []uint32, distances []uint16, landmarks int, s *span) {
	farthestOutsidePortable(dst, cells, distances, landmarks, s)
}
