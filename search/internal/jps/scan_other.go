//go:build !amd64 || purego

package jps

func (f *fan) spread() (cells, hits int, open bool) { return f.spreadPortable() }
