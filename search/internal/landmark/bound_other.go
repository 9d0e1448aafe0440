//go:build !amd64 || purego

package landmark

func farthestOutside(dst []Cost, cells []uint32, distances []uint16, landmarks int, s *span) {
	farthestOutsidePortable(dst, cells, distances, landmarks, s)
}
