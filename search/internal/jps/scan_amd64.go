//go:build !purego

package jps

import "golang.org/x/sys/cpu"

func (f *fan) spread() (cells, hits int, open bool) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 {
		return f.spreadPortable()
	}
	return spreadBMI2(f)
}

//go:noescape
func spreadBMI2(f *fan) (cells, hits int, open bool)
