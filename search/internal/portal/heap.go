package portal

// heap is a binary heap of items by their keys, each pair in one word.
type heap []uint64

const itemBits = 22

func (h heap) lowestKey() uint64 { return h[0] >> itemBits }

func entryOf(key uint64, item int32) uint64 { return key<<itemBits | uint64(item) }

func (h *heap) push(key uint64, item int32) { h.add(entryOf(key, item)) }

func (h *heap) add(entry uint64) {
	*h = append(*h, entry)
	h.lift(len(*h)-1, entry)
}

func (h heap) lift(at int, entry uint64) {
	for ; at > 0 && entry < h[(at-1)/2]; at = (at - 1) / 2 {
		h[at] = h[(at-1)/2]
	}
	h[at] = entry
}

// pop sinks the hole to the bottom, which needs no branch that is hard to guess, and fills it there.
func (h *heap) pop() (key uint64, item int32) {
	all := *h
	top, last := all[0], len(all)-1
	at := 0
	for child := 1; child < last; child = 2*at + 1 {
		child += int((all[child+1] - all[child]) >> 63)
		all[at], at = all[child], child
	}
	all.lift(at, all[last])
	*h = all[:last]
	return top >> itemBits, int32(top & (1<<itemBits - 1))
}
