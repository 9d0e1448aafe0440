//go:build !purego

package jps

import "golang.org/x/sys/cpu"

func (f *fan) spread() (cells, hits int, open bool) {
	switch east, south := f.rows.step > 0, f.columns.step > 0; {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2:
		return f.spreadPortable()
	case east && south:
		return spreadSouthEast(f)
	case east:
		return spreadNorthEast(f)
	case south:
		return spreadSouthWest(f)
	default:
		return spreadNorthWest(f)
	}
}

//go:noescape
func spreadSouthEast(f *fan) (cells, hits int, open bool)

//go:noescape
func spreadNorthEast(f *fan) (cells, hits int, open bool)

//go:noescape
func spreadSouthWest(f *fan) (cells, hits int, open bool)

//go:noescape
func spreadNorthWest(f *fan) (cells, hits int, open bool)
