package store

// Bit returns 1 for true and 0 for false, with no branch.
func Bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// Scramble is a cheap hash, for choices that must not depend on the order of entities.
func Scramble(n uint32) uint32 {
	n = (n ^ n>>15) * 0x9e3779b1
	return n ^ n>>13
}
