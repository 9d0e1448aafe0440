package portal

import "unsafe"

// arena deals out memory from large blocks, so that building a part seldom allocates.
type arena struct {
	free       []uint64
	blockWords int
	bytes      int // dealt out so far
}

// plain is the types that hold no pointer, and so may lie in a block.
type plain interface {
	~uint8 | ~uint16 | ~uint32 | bool | arc | wayMap | node | hop | gate
}

// resize gives a list some length, with any contents. One that outgrows its
// memory gets half as much again, so all that it ever leaves behind is in proportion.
func resize[T plain](a *arena, list *[]T, length int) {
	if cap(*list) < length {
		room := max(length, cap(*list)*3/2)
		words := (room*int(unsafe.Sizeof(*new(T))) + 7) / 8
		if words > len(a.free) {
			a.free = make([]uint64, max(words, a.blockWords))
		}
		*list = unsafe.Slice((*T)(unsafe.Pointer(&a.free[0])), room)
		a.free, a.bytes = a.free[words:], a.bytes+8*words
	}
	*list = (*list)[:length]
}
