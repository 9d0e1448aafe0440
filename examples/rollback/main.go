// Command rollback plays one game on two peers that exchange only inputs, over a simulated network
// with delay, jitter and loss. Each guesses the other's input, and rolls back when it was wrong. A
// third joins late from a snapshot, to watch. All must agree on the hash of every confirmed tick.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/hud-asteroids/engine/systems"
)

func main() {
	var s session
	flag.IntVar(&s.ticks, "ticks", 1800, "how long to play")
	flag.Uint64Var(&s.seed, "seed", 1, "the seed of the game, the players and the network")
	flag.IntVar(&s.net.delay, "delay", 4, "the frames that a packet takes")
	flag.IntVar(&s.net.jitter, "jitter", 3, "the most frames more that it may take")
	flag.Float64Var(&s.net.loss, "loss", 0.1, "the share of packets that are lost")
	flag.Parse()
	if err := errors.Join(s.play(), s.report(os.Stdout)); err != nil {
		log.Fatal(err)
	}
}

// session is everything outside the peers: their players, and the network between them.
type session struct {
	ticks int
	seed  uint64
	net   network

	peers []*peer                   // the players, and then the latecomer
	acked [players][players + 1]int // how many of a player's inputs it knows each peer to have
	hands [players]input
}

func (s *session) play() error {
	if s.ticks < 2 || s.net.jitter < 0 || !(s.net.loss < 1) {
		return errors.New("it takes at least 2 ticks, a jitter of 0 or more, and a loss below 1")
	}
	s.net.random = rand.New(rand.NewPCG(s.seed, 1))
	for range players {
		if err := s.join(nil); err != nil {
			return err
		}
	}
	unfinished := func(p *peer) bool { return p.confirmed < s.ticks }
	for now := 0; slices.ContainsFunc(s.peers, unfinished); now++ {
		s.net.deliver(now, s.read)
		for i := range s.peers {
			if err := s.runFrame(i); err != nil {
				return err
			}
			s.broadcast(now, i)
		}
		if host := s.peers[0]; len(s.peers) == players && host.confirmed >= s.ticks/2 {
			var file bytes.Buffer // in a real game, a stream that loses nothing
			_, err := host.frame(host.confirmed).snapshot.WriteTo(&file)
			if err := errors.Join(err, s.join(&file)); err != nil {
				return err
			}
		}
	}
	return nil
}

// join adds a peer: at the start, or where a snapshot leaves off.
func (s *session) join(file io.Reader) error {
	g, err := newGame(s.seed)
	if err != nil {
		return err
	}
	if file == nil {
		g.begin()
	} else if saved, err := systems.ReadSnapshot(file); err != nil {
		return err
	} else if err := g.Restore(saved); err != nil {
		return err
	}
	p, err := newPeer(g)
	s.peers = append(s.peers, p)
	return err
}

// runFrame is what one peer does 60 times a second.
func (s *session) runFrame(i int) error {
	p := s.peers[i]
	if err := p.correct(); err != nil {
		return err
	}
	if p.confirm(); p.game.Ticks() == s.ticks {
		return nil
	}
	if !p.mayStep() {
		p.stalls++
		return nil
	}
	if i < players {
		if random := s.net.random; random.IntN(15) == 0 {
			s.hands[i] = input{DX: int8(random.IntN(3) - 1), DY: int8(random.IntN(3) - 1), Bomb: random.IntN(3) == 0}
		}
		p.known[i] = append(p.known[i], s.hands[i])
	}
	return p.step()
}

func (s *session) broadcast(now, from int) {
	for to := range s.peers {
		out := packet{from: from, to: to}
		if from < players {
			out.firstTick = s.acked[from][to]
			out.inputs = s.peers[from].known[from][out.firstTick:]
		}
		if to < players {
			out.ack = len(s.peers[from].known[to])
		}
		if to != from {
			s.net.send(now, out)
		}
	}
}

func (s *session) read(in packet) {
	if in.from < players {
		s.peers[in.to].learn(in.from, in.firstTick, in.inputs)
	}
	if in.to < players {
		s.acked[in.to][in.from] = max(s.acked[in.to][in.from], in.ack)
	}
}

// report compares every hash that each peer confirmed with the first peer's.
func (s *session) report(out io.Writer) error {
	for i, p := range s.peers {
		for tick := p.confirmed - len(p.hashes) + 1; tick <= p.confirmed; tick++ {
			if host := s.peers[0]; p.hashes[tick] != host.hashes[tick] {
				difference, _ := host.game.Diff(p.game.Engine)
				return fmt.Errorf("peer %d disagrees from tick %d; at the end, in %v", i, tick, difference)
			}
		}
		fmt.Fprintf(out, "peer %d: %d hashes agree, the last %016x; scores %v; %d rollbacks of up to %d ticks; %d frames stalled\n",
			i, len(p.hashes), p.hashes[p.confirmed], p.game.scores, p.rollbacks, p.deepest, p.stalls)
	}
	return nil
}
