package main

import (
	"io"
	"strings"
	"testing"
)

func TestPeersAgreeWithEachOtherAndWithAnUnbrokenGame(t *testing.T) {
	for seed, net := range []network{{delay: 4, jitter: 3, loss: 0.1}, {delay: 12, jitter: 9, loss: 0.5}} {
		s := session{ticks: 400, seed: uint64(seed), net: net}
		if err := s.play(); err != nil {
			t.Fatal(err)
		}
		if err := s.report(t.Output()); err != nil {
			t.Fatal(err)
		}
		host, late := s.peers[0], s.peers[2]
		if host.rollbacks == 0 || host.deepest > window || len(late.hashes) < 150 || len(late.hashes) > 200 {
			t.Errorf("%d rollbacks of up to %d ticks, and the latecomer saw %d", host.rollbacks, host.deepest, len(late.hashes))
		}
		g, err := newGame(s.seed)
		if err != nil {
			t.Fatal(err)
		}
		for g.begin(); g.Ticks() < s.ticks; {
			g.inputs = host.guess(g.Ticks())
			if g.Tick(); g.Hash() != host.hashes[g.Ticks()] {
				t.Fatalf("an unbroken game differs on tick %d", g.Ticks())
			}
		}

		late.hashes[300]++
		if err := s.report(io.Discard); err == nil || !strings.Contains(err.Error(), "peer 2 disagrees from tick 300") {
			t.Errorf("a wrong hash gave %v", err)
		}
	}
}
