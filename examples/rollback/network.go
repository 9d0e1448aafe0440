package main

import (
	"math/rand/v2"
	"slices"
)

// packet repeats every input that its reader has not acknowledged, so that a lost one needs no resending.
type packet struct {
	from, to  int
	firstTick int
	inputs    []input
	// ack is how many of the reader's inputs the sender has.
	ack int

	arrives int
}

// network delays, reorders and loses packets. Its times are in frames.
type network struct {
	delay, jitter int
	loss          float64
	random        *rand.Rand
	flying        []packet
}

func (n *network) send(now int, p packet) {
	if n.random.Float64() >= n.loss {
		p.arrives = now + n.delay + n.random.IntN(n.jitter+1)
		n.flying = append(n.flying, p)
	}
}

// deliver hands over the packets that have arrived.
func (n *network) deliver(now int, read func(packet)) {
	n.flying = slices.DeleteFunc(n.flying, func(p packet) bool {
		if p.arrives <= now {
			read(p)
		}
		return p.arrives <= now
	})
}
